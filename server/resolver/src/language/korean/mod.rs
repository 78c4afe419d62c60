//! Korean: words, and what a noun phrase's wording says of it.

mod anaphors;
mod lexicon;
mod names;
mod particles;

use std::sync::LazyLock;

use lexicon::{LISTS, NOUNS};

use super::{Grammar, Joint};
use crate::{
    cast::Name,
    mention::{Category, Form, Mention, Number, Traits},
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
    let category = if gender.is_some() { Some(Category::Person) } else { listed };
    (lemma, Traits { gender, number: singular.map(|_| Number::Plural), category })
}

impl Grammar for Korean<'_> {
    fn pronouns(&self) -> Vec<Mention> {
        (0..self.words.len()).filter_map(|index| self.pronoun(index).or_else(|| self.demonstrative(index))).collect()
    }

    fn joint(&self, gap: Span) -> Option<Joint> {
        Joint::find(self.text, gap, &LISTS.conjunctions)
    }

    fn phrase(&self, sighting: &Sighting, reach: Span) -> Option<Mention> {
        if let Some(coordination) = self.coordination(sighting.anchor, reach) {
            return Some(coordination);
        }
        let (index, word) = self.word_ending(sighting.anchor)?;
        let is_particle = word.stem.len() > self.words[index].stem.len()
            && self.words[index].stem_span().end() <= sighting.anchor.start();
        if is_particle && sighting.wanted < 0.3 {
            return None;
        }
        let head = word.stem_span();
        let span = trimmed(self.text, Span::new(self.word_start(reach.start().min(head.start())), head.end()));
        if let Some(name) = (sighting.impression.person > 0.4).then(|| self.person_ending(index, word, span)).flatten()
        {
            return Some(name);
        }
        let (lemma, traits) = describe(word.stem);
        let traits = traits.or(Traits { category: sighting.category, ..Traits::default() });
        let is_listed = NOUNS.get(lemma).is_some_and(|noun| noun.proper == Some(true));
        Some(if is_listed || !lemma.contains(is_hangul) && lemma.contains(char::is_alphabetic) {
            Mention::named(
                span,
                head,
                Name::single(lemma),
                traits.category.filter(|&category| category != Category::Person),
            )
        } else {
            Mention::new(span, head, lemma, Form::Noun, traits)
        })
    }
}
