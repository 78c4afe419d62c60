//! Korean and foreign names of people, with the titles that follow them.

use super::{
    Korean, Word, describe,
    lexicon::{FAMILY_NAMES, GIVEN_NAMES, LISTS, NOT_NOUNS, NOUNS, is_title},
    particles::final_consonant,
};
use crate::{
    cast::{Name, Title},
    lexicon::leaning,
    mention::{Category, Mention},
    text::Span,
};

impl Korean<'_> {
    /// The name in a noun phrase that is known to be a person and ends in `word`: 김수희 대표, 김씨, 메릴 뉴먼.
    pub(super) fn person_ending(&self, index: usize, word: Word, phrase: Span) -> Option<Mention> {
        // The bare words before it, nearest first.
        let before = (0..index).rev().take(4).take_while(|&at| self.following(at).is_some()).map(|at| self.words[at]);
        let before = before.map(|word| (word.span, &self.text[word.span]));
        let is_in_phrase = |span: Span| span.start() >= phrase.start();

        let (mut parts, title, start) = if is_title(word.stem) || is_office(word.stem) {
            // 오바마 전 미국 대통령: what the title is of stands between.
            let mut before =
                before.clone().enumerate().take_while(|(_, (_, text))| is_bare(text) || is_full_name(text));
            let (_, (span, name)) = before.find(|&(distance, (span, text))| {
                let is_family = FAMILY_NAMES.contains_key(text) && !LISTS.title_modifiers.has(text) && distance < 2;
                is_family || is_full_name(text) || (is_in_phrase(span) && may_be_name(text) && !is_place(text))
            })?;
            (vec![name], Some(word.stem), span)
        } else {
            let (name, title) =
                attached_title(word.stem).or_else(|| may_be_name(word.stem).then_some((word.stem, None)))?;
            (vec![name], title, word.span)
        };
        let mut first = start;
        for (span, text) in before.filter(|&(span, _)| span.start() < start.start()) {
            let is_native = is_full_name(parts[0]) || FAMILY_NAMES.contains_key(parts[0]);
            if is_native || !is_in_phrase(span) || !is_bare(text) || !may_be_name(text) || is_place(text) {
                break;
            }
            parts.insert(0, text);
            first = span;
        }
        let span = Span::new(first.start(), word.stem_span().end());
        Some(Mention::named(span, span, personal_name(&parts, title), Some(Category::Person)))
    }
}

/// Whether a word has no particle or ending, as a name before its title has none.
fn is_bare(word: &str) -> bool {
    super::particles::split(word, 0).1.is_empty() && !word.ends_with(['한', '된', '던'])
}

/// A title made of another noun and a listed one: 국무장관.
fn is_office(word: &str) -> bool {
    LISTS.titles.ending(word).is_some_and(|title| {
        title.len() > 3
            && NOUNS.get(&word[..word.len() - title.len()]).is_some_and(|noun| noun.category != Some(Category::Person))
    })
}

fn is_place(word: &str) -> bool {
    NOUNS.get(word).is_some_and(|noun| noun.category == Some(Category::Location))
}

fn is_common(word: &str) -> bool {
    NOUNS.get(word).is_some_and(|noun| noun.proper == Some(false))
}

fn split_family(name: &str) -> Option<(&str, &str)> {
    let given = name.char_indices().rev().nth(1).map(|(at, _)| at)?;
    Some(name.split_at(given)).filter(|(family, _)| FAMILY_NAMES.contains_key(family))
}

/// A family name and a given name that people are known to bear.
pub(super) fn is_full_name(word: &str) -> bool {
    split_family(word).is_some_and(|(_, given)| GIVEN_NAMES.contains_key(given)) && !is_common(word)
}

/// A full name, a listed person, or a name with its title attached.
pub(super) fn is_known_name(word: &str) -> bool {
    let is_listed =
        NOUNS.get(word).is_some_and(|noun| noun.proper == Some(true) && noun.category == Some(Category::Person));
    is_full_name(word) || is_office(word) || (is_listed && word.len() > 6) || attached_title(word).is_some()
}

fn may_be_name(word: &str) -> bool {
    let (lemma, traits) = describe(word);
    match NOUNS.get(word).and_then(|noun| Some((noun.proper?, noun.category))) {
        // The reader has taken it for a person, and many places are named after one.
        Some((proper, category)) => {
            proper && lemma == word && matches!(category, Some(Category::Person | Category::Location))
        }
        None => {
            // Of the nouns in our table, only those that behave as people do can be names.
            let is_described = traits.gender.is_some()
                || match NOUNS.get(word) {
                    Some(noun) => noun.category != Some(Category::Person) && !GIVEN_NAMES.contains_key(word),
                    None => traits.category.is_some(),
                };
            let is_derived =
                LISTS.person_endings.ending(word).is_some_and(|ending| is_common(&word[..word.len() - ending.len()]));
            let is_noun = NOT_NOUNS.contains_key(word) || lemma != word || is_title(word) || is_described || is_derived;
            is_full_name(word)
                || (!is_noun && word.chars().count() > 1 && !word.starts_with(|c: char| c.is_ascii_digit()))
        }
    }
}

/// A name and a title written as one word: 김씨, 김첨지, 수희씨.
fn attached_title(word: &str) -> Option<(&str, Option<&str>)> {
    let cuts = word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
    let mut titled = cuts.filter(|&(name, title)| {
        let is_sure = title == "씨" || title.len() > 3;
        let is_name = if name.len() > 3 {
            is_sure && may_be_name(name) || is_full_name(name)
        } else {
            FAMILY_NAMES.contains_key(name) || name.is_ascii()
        };
        is_title(title) && is_name && (title == "씨" || !is_common(word))
    });
    titled
        .next()
        .map(|(name, title)| (name.strip_suffix('모').filter(|family| family.len() == 3).unwrap_or(name), Some(title)))
}

fn personal_name(parts: &[&str], title: Option<&str>) -> Name {
    let (name, given) = match *parts {
        [given, .., family] => (Name::full(&parts.join(" "), given, family), ""),
        _ => {
            // 이 only rounds off a name that ends in a consonant: 상훈이 is 상훈.
            let is_closed = |name: &&str| {
                name.len() > 3 && name.chars().next_back().and_then(final_consonant).is_some_and(|last| last != 0)
            };
            let word = parts[0].strip_suffix('이').filter(is_closed).unwrap_or(parts[0]);
            split_family(word)
                .map_or((Name::single(word), word), |(family, given)| (Name::full(word, given, family), given))
        }
    };
    let title = title.map(|word| Title {
        word: word.into(),
        gender: LISTS.gendered_titles.of(word),
        married: LISTS.married_titles.has(word),
    });
    name.with_leaning(leaning(GIVEN_NAMES.get(given))).with_title(title)
}
