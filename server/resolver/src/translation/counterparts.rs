//! Which of the source's words each mention of the target translates.

use std::ops::Range;

use super::{Comparison, Pair};
use crate::{
    Category, Gender, Kind, Language, MentionRef, Number,
    mention::{Class, agree},
};

/// Past this many mentions on a side, a pair is a page rather than a sentence, and nothing in it can be matched.
const MOST_MENTIONS: usize = 200;

/// A mention, and how far through its side of a pair it stands.
type Placed<'a> = (MentionRef<'a>, f32);

impl<'a> Comparison<'a> {
    /// The mentions in a pair's target, each with its counterpart if it has one. The surest are matched first, and a
    /// pronoun that fits none of those left is one that the translator added.
    pub(super) fn counterparts(&self, pair: &Pair) -> Vec<(MentionRef<'a>, Option<MentionRef<'a>>)> {
        let placed = |mentions: &[MentionRef<'a>], prose: &Range<usize>| -> Vec<Placed<'a>> {
            let place =
                |mention: &MentionRef<'a>| (*mention, (mention.head().start - prose.start) as f32 / prose.len() as f32);
            mentions.iter().map(place).filter(|_| mentions.len() <= MOST_MENTIONS).collect()
        };
        let sources = placed(self.source.mentions_in(&pair.source), &pair.source);
        let targets = placed(self.target.mentions_in(&pair.target), &pair.target);
        let mut offers: Vec<(f32, usize, usize)> = Vec::new();
        for (theirs, target) in targets.iter().enumerate() {
            let least = if self.is_accounted_for(&target.0, pair) { 1.5 } else { 0.3 };
            let offer =
                |(ours, source)| Some((self.affinity(source, target).filter(|&fit| fit > least)?, ours, theirs));
            offers.extend(sources.iter().enumerate().filter_map(offer));
        }
        offers.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut matched: Vec<_> = targets.iter().map(|&(target, _)| (target, None)).collect();
        let mut is_taken = vec![false; sources.len()];
        for (_, ours, theirs) in offers {
            if !is_taken[ours] && matched[theirs].1.is_none() {
                (is_taken[ours], matched[theirs].1) = (true, Some(sources[ours].0));
            }
        }
        matched
    }

    /// Whether a pronoun reads as somebody whom the source has here too, and who can be called so.
    fn is_accounted_for(&self, pronoun: &MentionRef<'a>, pair: &Pair) -> bool {
        let Some(original) = self.people.original(pronoun.entity()).filter(|_| pronoun.kind() == Kind::Pronoun) else {
            return false;
        };
        let mut here = self.source.mentions_in(&pair.source).iter().filter(|mention| mention.entity() == original);
        here.next()
            .is_some_and(|mention| agree(self.likely_gender(mention), pronoun.data().traits.gender) == Some(true))
    }

    /// Of a mention in the source, by its own words or by what the source establishes.
    pub(super) fn gender(&self, mention: &MentionRef<'a>) -> Option<Gender> {
        let is_sure = mention.resolution().map_or(!mention.is_shared_name(), |resolution| resolution.confidence >= 0.8);
        mention.data().traits.gender.or_else(|| self.people.gender(mention.entity()).filter(|_| is_sure))
    }

    pub(super) fn likely_gender(&self, mention: &MentionRef<'a>) -> Option<Gender> {
        mention.data().traits.gender.or_else(|| self.people.likely_gender(mention.entity()))
    }

    /// How well two mentions stand for each other, unless they cannot.
    fn affinity(&self, (source, here): &Placed<'a>, (target, there): &Placed<'a>) -> Option<f32> {
        let is_same = self.people.original(target.entity()) == Some(source.entity());
        let (ours, theirs) = (source.data(), target.data());
        let gender = agree(self.likely_gender(source), theirs.traits.gender);
        let kinship = match (ours.anaphor(), theirs.anaphor()) {
            (Some(a), Some(b)) => match (sort(source), sort(target)) {
                _ if a.reflexive != b.reflexive && a.class != Class::Open && b.class != Class::Open => 0.5,
                (a, b) if a == b => 2.0,
                (Class::Open, _) | (_, Class::Open) => 1.5,
                _ => 0.6,
            },
            (None, Some(_)) => (fits(target, source) && gender != Some(false)).then_some(0.6)?,
            (Some(_), None) if target.kind() == Kind::Name => {
                (fits(source, target) && ours.role == theirs.role).then_some(0.6)?
            }
            (Some(_), None) => fits(source, target).then_some(0.2)?,
            (None, None) if is_same => 4.0,
            (None, None) => {
                (source.kind() == target.kind() && is_person(source) == is_person(target)).then_some(1.5)?
            }
        };
        let agreement = match gender {
            Some(false) => -0.4,
            gender => 1.2 * f32::from(gender.is_some()) + f32::from(is_same),
        };
        let role = if ours.role == theirs.role { 0.5 } else { 0.0 };
        let speech = if ours.syntax.is_quoted == theirs.syntax.is_quoted { 0.0 } else { -0.7 };
        Some(kinship + agreement + role + speech - 1.5 * (here - there).abs())
    }
}

pub(super) fn is_person(mention: &MentionRef) -> bool {
    mention.category() == Some(Category::Person) || mention.data().impression.person > 0.5
}

/// An anaphor's class, as other languages would have it: 它们 is plural, and 그 사람 is personal.
pub(super) fn sort(anaphor: &MentionRef) -> Class {
    match anaphor.data().anaphor().map_or(Class::Open, |anaphor| anaphor.class) {
        _ if anaphor.data().traits.number == Some(Number::Plural) => Class::Plural,
        Class::Demonstrative if is_person(anaphor) => Class::Personal,
        Class::Demonstrative => Class::Neuter,
        class => class,
    }
}

pub(super) fn is_one_person(phrase: &MentionRef) -> bool {
    is_person(phrase) && phrase.data().traits.number != Some(Number::Plural)
}

/// Whether a pronoun could stand for a noun phrase. Only English must mark a plural.
fn fits(pronoun: &MentionRef, phrase: &MentionRef) -> bool {
    match sort(pronoun) {
        Class::Personal => is_one_person(phrase),
        Class::Plural => {
            phrase.data().traits.number != Some(Number::Singular) || phrase.language() != Language::English
        }
        Class::Neuter => !is_person(phrase),
        _ => true,
    }
}
