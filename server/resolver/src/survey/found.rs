//! Gathers a segment's mentions from its code spans, its grammar and its reading, so that no two share a head.

use super::lists::coordinations;
use crate::{
    Declared,
    cast::Name,
    language::Grammar,
    mention::{Anaphor, Category, Class, Form, Mention, Traits},
    reader::{Reading, Sighting},
    text::{Span, code_spans, runs},
};

/// A token is tried as a mention's head from this probability on, by its role or by a link to it.
const POSSIBLE: f32 = 0.12;
const WANTED: f32 = 0.02;

pub(super) struct Found<'a> {
    sightings: &'a [Sighting],
    mentions: Vec<Mention>,
    taken: Vec<bool>,
}

impl Found<'_> {
    /// In the order of their heads.
    pub fn in_segment(
        text: &str,
        sentences: &[Span],
        grammar: &dyn Grammar,
        reading: Option<&Reading>,
        declared: &Declared,
    ) -> Vec<Mention> {
        let sightings = reading.map_or(&[][..], |reading| &reading.0);
        let mut found = Found { sightings, mentions: Vec::new(), taken: vec![false; text.len()] };
        for span in code_spans(text) {
            found.add(Mention::named(span, span, Name::single(&text[span]), Some(Category::Artifact)));
        }
        for span in runs(text, |c| c.is_alphabetic() && c < '\u{250}') {
            found.add_own_pronoun(span, &text[span], declared);
        }
        // What looks like a pronoun may be part of a name, as 伊 is in 邱伊翎, and then the reader sees no mention in it.
        let is_sure =
            |mention: &Mention| found.sighting(mention).is_some_and(|seen| seen.impression.mention > POSSIBLE);
        let (sure, doubtful): (Vec<_>, Vec<_>) =
            grammar.marked().into_iter().partition(|mention| mention.is_noun_phrase() || is_sure(mention));
        sure.into_iter().for_each(|mention| found.add(mention));
        match reading {
            Some(_) => found.add_phrases(grammar, sentences, &doubtful),
            None => {
                // A name may hold a pronoun's character within it, but does not start or end with one.
                let swallows = |phrase: &Mention, pronoun: &Mention| {
                    pronoun.head.overlaps(phrase.head)
                        && (phrase.name().is_none()
                            || pronoun.head.start() == phrase.head.start()
                            || pronoun.head.end() == phrase.head.end())
                };
                let chunks = grammar.chunks().into_iter().filter(|phrase| {
                    !doubtful.iter().any(|pronoun| pronoun.anaphor().is_some() && swallows(phrase, pronoun))
                });
                chunks.for_each(|mention| found.add(mention));
            }
        }
        doubtful.into_iter().for_each(|mention| found.add(mention));
        if reading.is_none() {
            found.mentions.iter_mut().for_each(|mention| mention.role = grammar.role(mention.span));
        }
        coordinations(&found.mentions, grammar, text).into_iter().for_each(|whole| found.add_coordination(whole));

        found.mentions.sort_by_key(|mention| mention.head);
        found.mentions.shrink_to_fit();
        found.mentions
    }

    /// The token that holds the last character of a mention's head.
    fn sighting(&self, mention: &Mention) -> Option<&Sighting> {
        self.sightings.get(self.sightings.partition_point(|sighting| sighting.anchor.end() < mention.head.end()))
    }

    fn add(&mut self, mention: Mention) {
        let mention = match self.sighting(&mention) {
            Some(sighting) => sighting.describe(mention),
            None => mention,
        };
        self.claim(mention);
    }

    fn claim(&mut self, mention: Mention) {
        let head = &mut self.taken[mention.head.range()];
        if !head.is_empty() && !head.contains(&true) {
            head.fill(true);
            self.mentions.push(mention);
        }
    }

    /// Adds the noun phrases that the reader saw. Where several tokens claim one head, the surest has it.
    fn add_phrases(&mut self, grammar: &dyn Grammar, sentences: &[Span], pronouns: &[Mention]) {
        let is_possible = |sighting: &&Sighting| sighting.impression.mention > POSSIBLE || sighting.wanted > WANTED;
        let mut sightings: Vec<&Sighting> = self.sightings.iter().filter(is_possible).collect();
        sightings.sort_by(|a, b| (b.impression.mention + b.wanted).total_cmp(&(a.impression.mention + a.wanted)));
        for sighting in sightings {
            let last = sighting.anchor.end() - 1;
            let sentence = sentences[sentences.partition_point(|sentence| sentence.end() <= last)];
            let may_hold =
                |phrase: &Mention, pronoun: &Mention| phrase.name().is_some() && !pronoun.head.contains(last);
            if !self.taken[last]
                && let Some(phrase) = grammar.phrase(sighting, sighting.reach.clamp_to(sentence))
                && pronouns.iter().all(|pronoun| !pronoun.head.overlaps(phrase.head) || may_hold(&phrase, pronoun))
            {
                self.claim(sighting.describe(phrase));
            }
        }
    }

    /// A neopronoun from the cast.
    fn add_own_pronoun(&mut self, span: Span, word: &str, declared: &Declared) {
        let Some(called) = declared.bearers(word).find_map(|bearer| bearer.called()) else { return };
        let is = |form: usize| called.own.get(form).is_some_and(|own| own.eq_ignore_ascii_case(word));
        let anaphor = Anaphor { class: Class::Personal, reflexive: is(4), possessive: is(2) || is(3) };
        self.add(Mention::new(span, span, &word.to_lowercase(), Form::Anaphor(anaphor), Traits::person(None)));
    }

    fn add_coordination(&mut self, whole: Mention) {
        match self.mentions.iter_mut().find(|seen| seen.form == Form::Coordination && whole.span.covers(seen.head)) {
            Some(seen) => (seen.span, seen.traits) = (seen.span.join(whole.span), whole.traits),
            None => self.claim(whole),
        }
    }
}
