//! English: words, pronouns and noun phrases.

mod lexicon;
mod names;
pub(crate) mod verbs;

use std::{ops::RangeInclusive, sync::LazyLock};

use lexicon::{COMMON_WORDS, GIVEN_NAMES, LISTS};

use super::{Grammar, Joint, pronoun};
use crate::{
    Settings,
    cast::Clue,
    mention::{Category, Form, Mention, Number, Role, Traits},
    reader::Sighting,
    text::{Span, plain_mark, runs, trimmed},
};

struct Word {
    span: Span,
    lower: String,
    capitalized: bool,
    /// First in a sentence or a quotation, where any word has a capital.
    opens: bool,
}

pub(crate) struct English<'a> {
    text: &'a str,
    words: Vec<Word>,
}

impl<'a> English<'a> {
    pub fn new(text: &'a str, sentences: &[Span]) -> Self {
        LazyLock::force(&COMMON_WORDS);
        LazyLock::force(&GIVEN_NAMES);
        let mut words: Vec<Word> = Vec::new();
        for span in runs(text, |c| c.is_alphanumeric() || c == '&') {
            let last_end = words.last().map_or(0, |last| last.span.end());
            let gap: String = text[last_end..span.start()].chars().map(plain_mark).collect();
            let capitalized = text[span].starts_with(char::is_uppercase);
            // O'Brien and well-known are one word each, and Ann's is two.
            if let Some(last) = words.last_mut().filter(|_| gap == "-" || (gap == "'" && capitalized && span.len() > 2))
            {
                last.span = last.span.join(span);
                last.lower = [&last.lower, &gap, &text[span].to_lowercase()].map(String::as_str).concat();
                continue;
            }
            let after_stop = sentences.iter().any(|sentence| (last_end..=span.start()).contains(&sentence.start()));
            let opens = after_stop || gap.ends_with(['"', '(']) || gap.ends_with(" '") || gap.contains(':');
            words.push(Word { span, lower: text[span].to_lowercase(), capitalized, opens });
        }
        Self { text, words }
    }

    /// What stands between a word and the one before it.
    fn gap_before(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.words[previous].span.end());
        &self.text[start..self.words[index].span.start()]
    }

    fn span_of(&self, words: RangeInclusive<usize>) -> Span {
        self.words[*words.start()].span.join(self.words[*words.end()].span)
    }

    /// The words of `reach` around `head`, less any that cannot start or end a noun phrase.
    fn extent(&self, head: usize, reach: Span) -> RangeInclusive<usize> {
        let mut first = self.words[..head].partition_point(|word| word.span.end() <= reach.start());
        let mut last = head + self.words[head + 1..].partition_point(|word| word.span.start() < reach.end());
        while last > head && LISTS.function.has(&self.words[last].lower) {
            last -= 1;
        }
        while first < head && ["and", "or", "but", "of", "s"].contains(&self.words[first].lower.as_str()) {
            first += 1;
        }
        first..=last
    }

    /// The span of some words, with the backticks and quotes that they leave open.
    fn phrase_span(&self, words: RangeInclusive<usize>, reach: Span) -> Span {
        let span = self.span_of(words);
        let outer = trimmed(self.text, span.join(reach));
        let ticks = |span: Span| self.text[span].matches('`').count();
        trimmed(self.text, if ticks(span) % 2 == 1 && ticks(outer).is_multiple_of(2) { outer } else { span })
    }

    fn noun(&self, head: usize, span: Span, seen: Option<Category>) -> Mention {
        let word = self.words[head].lower.as_str();
        let singular = singular(word);
        let lemma = singular.as_deref().unwrap_or(word);
        let number = match singular.is_some() || LISTS.plural.has(word) {
            true => Some(Number::Plural),
            false => (!LISTS.collective.has(word) && !word.ends_with('s') && COMMON_WORDS.contains_key(word))
                .then_some(Number::Singular),
        };
        let gender = LISTS.gendered_nouns.of(lemma.split('-').next().unwrap_or(lemma));
        // The table knows one sense of a word, and the reader sees which is meant: a moor is not always a Moor.
        let is_person = |category| category == Some(Category::Person);
        let listed = COMMON_WORDS
            .get(lemma)
            .copied()
            .flatten()
            .filter(|&listed| is_person(Some(listed)) == is_person(seen) || listed == Category::Animal);
        let category = if gender.is_some() { Some(Category::Person) } else { listed.or(seen) };
        let mut mention =
            Mention::new(span, self.words[head].span, lemma, Form::Noun, Traits { gender, number, category });
        let first = self.words.iter().find(|word| word.span.overlaps(span));
        mention.indefinite = first.is_some_and(|word| LISTS.indefinite.has(&word.lower));
        mention
    }
}

impl Grammar for English<'_> {
    fn marked(&self) -> Vec<Mention> {
        let shouts = |index: usize| self.words.get(index).is_some_and(|word| is_shouted(&self.text[word.span]));
        let find = |(index, word): (usize, &Word)| {
            // "IT" and "US" among lower-case words are abbreviations.
            if shouts(index)
                && !shouts(index + 1)
                && !shouts(index.wrapping_sub(1))
                && ["it", "us"].contains(&&*word.lower)
            {
                return None;
            }
            let relay = || LISTS.relays.has(&word.lower).then(|| Mention::relay(word.span, &word.lower));
            pronoun(&LISTS.pronouns, &word.lower, word.span).or_else(relay)
        };
        self.words.iter().enumerate().filter_map(find).collect()
    }

    /// An object is not the subject of its own verb: "Ann saw her", "Tom spoke to him".
    fn separates(&self, phrase: &Mention, gap: Span, pronoun: &Mention) -> bool {
        let words = || self.words.iter().filter(|word| gap.covers(word.span)).map(|word| word.lower.as_str());
        let is_object = pronoun.role != Role::Possessor
            && ["him", "her", "them", "it"].contains(&self.text[pronoun.span].to_lowercase().as_str());
        let is_one_clause = (1..=4).contains(&words().count()) && !words().any(|word| LISTS.clause_openers.has(word));
        phrase.role == Role::Subject && pronoun.role != Role::Subject && is_object && is_one_clause
    }

    fn annotate(&self, mentions: &mut [Mention], _: &Settings) -> Vec<Clue> {
        for mention in mentions {
            let first = self.words.partition_point(|word| word.span.end() <= mention.span.start());
            let words: Vec<&str> = self.words[first..].iter().take(7).map(|word| word.lower.as_str()).collect();
            mention.syntax.is_definite =
                mention.form == Form::Noun && matches!(words[..], ["the" | "this" | "that" | "these" | "those", ..]);
            let is_weather = is_weather_it(&words);
            mention.syntax.is_idiom = is_weather || is_empty_it(&words);
            if is_weather {
                (mention.impression.links, mention.impression.empty) = (Default::default(), 1.0);
            }
            if let (Form::Anaphor(anaphor), ["her", ..]) = (&mut mention.form, &words[..]) {
                anaphor.possessive = mention.role == Role::Possessor;
            }
        }
        Vec::new()
    }

    fn joint(&self, gap: Span) -> Option<Joint> {
        Joint::find(self.text, gap, &LISTS.conjunctions)
    }

    fn phrase(&self, sighting: &Sighting, reach: Span) -> Option<Mention> {
        let head = self.words.iter().rposition(|word| word.span.overlaps(sighting.anchor))?;
        let (word, extent) = (&self.words[head], self.extent(head, reach));
        let span = self.phrase_span(extent.clone(), reach);
        if LISTS.conjunctions.has(&word.lower) {
            let both_sides = *extent.start() < head && head < *extent.end();
            return both_sides.then(|| Mention::coordination(span, word.span, self.text));
        }
        let is_function = LISTS.function.has(&word.lower) && (word.opens || !word.capitalized);
        (!is_function)
            .then(|| self.name(head, extent, sighting).unwrap_or_else(|| self.noun(head, span, sighting.category)))
    }
}

/// "It is noon", "it seems that", "it was hard to".
fn is_empty_it(words: &[&str]) -> bool {
    let ["it", rest @ ..] = words else { return false };
    let predicate = rest.iter().position(|word| !LISTS.function.has(word) && *word != "will");
    let is_copular =
        rest.iter().take(3).any(|word| matches!(*word, "is" | "was" | "s" | "be" | "been" | "seems" | "seemed"));
    predicate.is_some_and(|at| {
        let opens_clause =
            rest[at + 1..].iter().take(2).any(|word| matches!(*word, "that" | "to" | "whether" | "if" | "how"));
        LISTS.impersonal.has(rest[at]) || (is_copular && opens_clause && !rest[at].ends_with("ed"))
    })
}

/// "It is raining", "it had snowed". Nothing else does so, whatever the reader says.
fn is_weather_it(words: &[&str]) -> bool {
    let ["it", rest @ ..] = words else { return false };
    rest.iter().find(|word| !LISTS.weather_auxiliaries.has(word)).is_some_and(|verb| LISTS.weather.has(verb))
}

pub(crate) fn is_common_word(word: &str) -> bool {
    COMMON_WORDS.contains_key(word)
}

fn is_shouted(word: &str) -> bool {
    word.len() > 1 && !word.contains(char::is_lowercase) && word.contains(char::is_uppercase)
}

/// The singular of a regular plural.
fn singular(word: &str) -> Option<String> {
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u', 'i']))?;
    let respelled = [("ie", "y"), ("ve", "fe"), ("ve", "f"), ("e", "")];
    let others = respelled.iter().filter_map(|(ending, instead)| Some([stem.strip_suffix(ending)?, instead].concat()));
    let known = std::iter::once(stem.to_owned()).chain(others).find(|stem| COMMON_WORDS.contains_key(stem.as_str()));
    known.or_else(|| (!COMMON_WORDS.contains_key(word)).then(|| stem.to_owned()))
}

/// Whether a full stop after this word need not end the sentence.
pub(crate) fn is_abbreviation(word: &str) -> bool {
    (word.chars().count() == 1 && word != "I") || (word.len() <= 6 && LISTS.abbreviations.has(&word.to_lowercase()))
}

/// Whether a text's Latin words look English, and how strongly they count against another script.
pub(crate) fn evidence(text: &str) -> (bool, f32) {
    let (mut words, mut english, mut foreign) = (0.0, 0.0, 0.0);
    let mut lower = String::new();
    for span in runs(text, |c| c.is_alphabetic() && c < '\u{250}').take(80) {
        lower.clear();
        lower.extend(text[span].chars().flat_map(char::to_lowercase));
        let is_plain = lower == text[span];
        // Names and terms with capitals turn up in any language.
        words += if is_plain { 1.0 } else { 0.2 };
        if LISTS.only_english.has(&lower) {
            english += 1.0;
        } else if LISTS.also_english.has(&lower) {
            english += 0.5;
        } else if is_plain && LISTS.foreign.has(&lower) {
            foreign += 1.0;
        }
    }
    (english >= foreign && english * 16.0 >= words - 10.0, 2.0 * english + 0.3 * words)
}
