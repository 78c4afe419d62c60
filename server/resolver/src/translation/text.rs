//! One side of a comparison: its mentions by their place in the prose, and its sentences as the aligner sees them.

use std::ops::Range;

use referent_prose::{Document, is_han};

use super::{align::Sentence, sounds::sounds};
use crate::{
    Analysis, Entity, Kind, MentionRef,
    mention::Role,
    text::{fingerprint, is_hangul, plain_mark, runs},
};

/// How far back, in bytes, a mention still bears on a pronoun.
pub(super) const REACH: usize = 1500;

pub(super) struct Text<'a> {
    pub document: &'a Document,
    /// In the order of their heads.
    pub mentions: Vec<MentionRef<'a>>,
}

impl<'a> Text<'a> {
    /// With the mentions in and near some of a part's prose.
    pub fn new(analysis: &'a Analysis, part: usize, prose: Range<usize>) -> Self {
        Self { document: analysis.document(part), mentions: analysis.mentions_near(part, prose).collect() }
    }

    pub fn mentions_in(&self, prose: &Range<usize>) -> &[MentionRef<'a>] {
        let [from, to] =
            [prose.start, prose.end].map(|edge| self.mentions.partition_point(|one| one.head().start < edge));
        &self.mentions[from..to]
    }

    /// Who was last named as a subject before a mention, and who was last named at all, of those that `among` knows.
    pub fn leads(
        &self,
        mention: &MentionRef,
        among: impl Fn(Entity<'a>) -> Option<Entity<'a>>,
    ) -> [Option<Entity<'a>>; 2] {
        let earlier = self.mentions_in(&(mention.head().start.saturating_sub(REACH)..mention.head().start));
        let names = || earlier.iter().rev().filter(|name| name.kind() == Kind::Name);
        let subjects = names().filter(|name| name.data().role == Role::Subject);
        [subjects.into_iter().find_map(|name| among(name.entity())), names().find_map(|name| among(name.entity()))]
    }

    /// `identity` gives the anchor, if there is one, by which both sides know an entity.
    pub fn sentence(&self, range: &Range<usize>, identity: impl Fn(Entity<'a>) -> Option<u64>) -> Sentence {
        let text: String = self.document.prose(range.clone()).chars().map(plain_mark).collect();
        let words = runs(&text, |c| c.is_ascii_alphanumeric()).map(|span| &text[span]);
        let kept = words.filter(|word| !word.starts_with(char::is_lowercase));
        let mut anchors: Vec<u64> =
            kept.chain(["?", "!", "\""].into_iter().filter(|mark| text.contains(mark))).map(fingerprint).collect();
        for (mention, name) in self.mentions_in(range).iter().filter_map(|one| Some((one, one.data().name()?))) {
            match identity(mention.entity()) {
                Some(identity) => anchors.push(identity),
                None => anchors.extend(sounds(name.whole()).iter().map(|sound| fingerprint(sound))),
            }
        }
        anchors.sort_unstable();
        anchors.dedup();
        Sentence { length: length(&text), ends_paragraph: text.ends_with('\n'), anchors }
    }
}

/// In Latin letters: a Chinese character says about as much as 2.8 of them, and a Korean syllable as 2.1.
pub(super) fn length(text: &str) -> f32 {
    let worth = |c: char| {
        if is_han(c) {
            2.8
        } else if is_hangul(c) {
            2.1
        } else {
            f32::from(c.is_alphanumeric())
        }
    };
    text.chars().map(worth).sum()
}
