//! Korean: words, and what a noun phrase's wording says of it.

mod anaphors;
mod entities;
mod lexicon;
mod names;
pub(crate) mod particles;

use std::sync::LazyLock;

use lexicon::{LISTS, NOT_NOUNS, NOUNS, is_title};

use super::{Grammar, Joint};
use crate::{
    Settings,
    cast::Clue,
    mention::{Category, Form, Marker, Mention, Number, Role, Traits},
    reader::Sighting,
    text::{Span, is_hangul, runs, trimmed},
};

/// A run of letters, cut where its particles begin if it is a noun.
#[derive(Clone, Copy)]
struct Word<'a> {
    span: Span,
    stem: &'a str,
    tail: &'a str,
}

impl Word<'_> {
    fn stem_span(self) -> Span {
        Span::new(self.span.start(), self.span.start() + self.stem.len())
    }
}

pub(crate) struct Korean<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
}

impl<'a> Korean<'a> {
    pub fn new(text: &'a str) -> Self {
        LazyLock::force(&NOUNS);
        let word = |span: Span| {
            let (stem, tail) = particles::split(&text[span], 0);
            Word { span, stem, tail }
        };
        Self { text, words: runs(text, |c| c.is_alphanumeric() || c == '_').map(word).collect() }
    }

    /// The next word, if only a space, or a space and an opening quote, comes before it.
    fn following(&self, index: usize) -> Option<Word<'a>> {
        let next = *self.words.get(index + 1)?;
        let gap = self.text[self.words[index].span.end()..next.span.start()].strip_prefix(' ')?;
        (gap.chars().count() <= 1).then_some(next)
    }

    /// The word that holds the end of `span`, cut so that its stem reaches into the span.
    fn word_ending(&self, span: Span) -> Option<(usize, Word<'a>)> {
        let index = self.words.iter().rposition(|word| word.span.overlaps(span))?;
        let word = self.words[index];
        if NOUNS.contains_key(word.stem) {
            return Some((index, word));
        }
        let (stem, tail) = particles::split(&self.text[word.span], span.start().saturating_sub(word.span.start()));
        Some((index, Word { stem, tail, ..word }))
    }

    fn coordination(&self, anchor: Span, reach: Span) -> Option<Mention> {
        let word = self.words.iter().rfind(|word| word.span.overlaps(anchor))?;
        let joint = LISTS
            .conjunctions
            .ending(&self.text[word.span])
            .filter(|joint| word.tail.is_empty() || word.tail == *joint)?;
        let joint = Span::new(word.span.end() - joint.len(), word.span.end());
        let last = self.words.iter().rfind(|word| word.span.overlaps(reach))?;
        let is_whole = joint.overlaps(anchor) && reach.start() < joint.start() && last.span.start() > joint.end();
        let span =
            is_whole.then(|| trimmed(self.text, Span::new(self.word_start(reach.start()), last.stem_span().end())))?;
        Some(Mention::coordination(span, joint, self.text))
    }

    /// The case of the particles after a phrase, across any closing quote or aside in brackets.
    fn marker(&self, phrase: Span) -> Option<Marker> {
        let after =
            self.text[phrase.end()..].trim_start_matches(|c: char| !c.is_alphanumeric() && !" \n(,.".contains(c));
        let after = after.strip_prefix('(').and_then(|aside| Some(aside.split_once(')')?.1)).unwrap_or(after);
        particles::marker(after.split(|c| !is_hangul(c)).next()?)
    }

    /// A phrase does not reach back over a comma just before its head, nor over a noun that goes with the verb: 시장에서 시계.
    fn may_follow_modifier(&self, head: usize) -> bool {
        let Some(previous) = head.checked_sub(1).map(|at| self.words[at]) else { return true };
        let goes_with_verb = previous.stem.len() > 3
            && NOUNS.contains_key(previous.stem)
            && !previous.tail.ends_with('의')
            && matches!(particles::marker(previous.tail), Some(Marker::Subject | Marker::Object | Marker::Oblique));
        let gap = &self.text[previous.span.end()..self.words[head].span.start()];
        !goes_with_verb && !gap.ends_with(", ")
    }

    fn word_start(&self, offset: usize) -> usize {
        self.words.iter().find(|word| word.span.contains(offset)).map_or(offset, |word| word.span.start())
    }
}

/// A noun without its plural ending, and what the word alone says of its referent.
fn describe(noun: &str) -> (&str, Traits) {
    let singular = noun.strip_suffix('들').filter(|stem| !stem.is_empty());
    let lemma = singular.unwrap_or(noun);
    // A compound is what its last noun is, if that has two syllables or more.
    let endings =
        lemma.char_indices().map(|(at, _)| &lemma[at..]).filter(|ending| ending.len() > 3 || *ending == lemma);
    let gender = endings.clone().find_map(|ending| LISTS.gendered_nouns.of(ending));
    let listed = endings
        .clone()
        .find_map(|ending| NOUNS.get(ending).filter(|noun| ending == lemma || noun.proper != Some(true))?.category);
    let generic = endings.clone().find_map(|ending| LISTS.categories.iter().find(|(_, nouns)| nouns.has(ending)));
    let category =
        if gender.is_some() { Some(Category::Person) } else { generic.map(|(&category, _)| category).or(listed) };
    (lemma, Traits { gender, number: singular.map(|_| Number::Plural), category })
}

impl Grammar for Korean<'_> {
    fn marked(&self) -> Vec<Mention> {
        let anaphors =
            (0..self.words.len()).filter_map(|index| self.pronoun(index).or_else(|| self.demonstrative(index)));
        self.titles().chain(anaphors).collect()
    }

    fn joint(&self, gap: Span) -> Option<Joint> {
        Joint::find(self.text, gap, &LISTS.conjunctions)
    }

    fn phrase(&self, sighting: &Sighting, reach: Span) -> Option<Mention> {
        if let Some(coordination) = self.coordination(sighting.anchor, reach) {
            return Some(coordination);
        }
        let (index, word) = self.word_ending(sighting.anchor)?;
        if NOT_NOUNS.contains_key(&self.text[word.span]) && sighting.wanted < 0.5 {
            return None;
        }
        let head = word.stem_span();
        let start = if self.may_follow_modifier(index) { reach.start().min(head.start()) } else { head.start() };
        let span = trimmed(self.text, Span::new(self.word_start(start), head.end()));
        let is_listed_thing = NOUNS
            .get(word.stem)
            .is_some_and(|noun| noun.proper == Some(true) && noun.category != Some(Category::Person));
        // The reader takes many Korean nouns for people, so a word must be titled, or a known name, or its sure choice.
        let is_known = is_title(word.stem) || names::is_known_name(word.stem);
        let is_sure = sighting.impression.person > if is_listed_thing { 0.95 } else { 0.75 };
        let is_person = is_known && sighting.impression.person > 0.15 || sighting.is_person() && is_sure;
        if let Some(name) = is_person.then(|| self.person_ending(index, word, span)).flatten() {
            return Some(name);
        }
        let (lemma, traits) = describe(word.stem);
        let traits = traits.or(Traits {
            category: sighting.category.filter(|&seen| seen != Category::Person || is_sure),
            ..Traits::default()
        });
        Some(match entities::thing(word.stem, sighting.category).filter(|_| lemma == word.stem) {
            Some((name, category)) => Mention::named(span, head, name, category),
            None => Mention::new(span, head, lemma, Form::Noun, traits),
        })
    }

    /// 철수가 그를: an object or a companion is not the subject next to it.
    fn separates(&self, phrase: &Mention, gap: Span, pronoun: &Mention) -> bool {
        let is_next = self.text[gap].trim_end().chars().all(is_hangul) && self.text[gap].ends_with(' ');
        let is_dependent =
            matches!(self.marker(pronoun.span), Some(Marker::Object | Marker::Oblique | Marker::Conjunct));
        is_next
            && (self.marker(phrase.span) == Some(Marker::Conjunct) && pronoun.role != Role::Possessor
                || self.marker(phrase.span) == Some(Marker::Subject) && is_dependent)
    }

    fn annotate(&self, mentions: &mut [Mention], _: &Settings) -> Vec<Clue> {
        for mention in mentions {
            mention.syntax.marker = self.marker(mention.span);
            mention.role = match mention.syntax.marker {
                Some(Marker::Subject) => Role::Subject,
                Some(Marker::Object) => Role::Object,
                Some(Marker::Genitive) => Role::Possessor,
                _ => mention.role,
            };
        }
        Vec::new()
    }
}
