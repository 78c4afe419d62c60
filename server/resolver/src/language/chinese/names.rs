//! Chinese and transliterated names of people, with their titles.

use referent_prose::is_han;

use super::{
    Chinese,
    lexicon::{LISTS, in_names},
    words::{Tag, Word},
};
use crate::{
    cast::{Name, Title},
    mention::{Category, Mention},
    text::{Span, plain_mark},
};

/// From these log counts on, a character is a usual family name, a usual sound in foreign names, or usual in given names.
const FAMILY: f32 = 2.5;
const FOREIGN: f32 = 1.5;
const GIVEN: f32 = 7.5;

impl Chinese<'_> {
    /// The name that ends a noun phrase known to be a person: 蔡英文總統 in 中華民國的蔡英文總統.
    pub(super) fn person_ending(&self, phrase: Span) -> Option<Mention> {
        let (core, title) = self.person_parts(phrase)?;
        Some(self.person(core, title))
    }

    /// The mention for a whole name, which may end in a title.
    pub(super) fn tagged_person(&self, span: Span) -> Mention {
        let title =
            title_ending(&self.text[span]).find(|title| title.len() > 3 || span.len() <= 6 || !is_foreign(title));
        self.person(Span::new(span.start(), span.end() - title.map_or(0, str::len)), title)
    }

    fn person(&self, core: Span, title: Option<&str>) -> Mention {
        let span = Span::new(core.start(), core.end() + title.map_or(0, str::len));
        Mention::named(span, span, personal_name(&self.text[core], title), Some(Category::Person))
    }

    /// That name without its title, and the title.
    pub(super) fn person_parts(&self, phrase: Span) -> Option<(Span, Option<&str>)> {
        let start = self.text[phrase].rfind('的').map_or(0, |at| at + '的'.len_utf8()) + phrase.start();
        let tail = Span::new(start, phrase.end());
        let last = self.word_at(phrase.end() - 1);
        let is_noun = (last.category == Some(Category::Person) && last.tag != Tag::PersonName)
            || LISTS.by_birth_order.has(&self.text[last.span]);
        let titled = title_ending(&self.text[tail])
            .filter(|title| !is_noun || last.span.len() <= title.len())
            .find_map(|title| {
                let core = self.name_ending(Span::new(start, tail.end() - title.len()), true)?;
                Some((core, Some(title)))
            });
        let is_plural = self.text[tail].ends_with(['们', '俩']);
        titled.or_else(|| Some((self.name_ending(tail, false).filter(|_| !is_noun && !is_plural)?, None)))
    }

    /// The part of `within` that is a name and reaches its end.
    fn name_ending(&self, within: Span, titled: bool) -> Option<Span> {
        let words = self.words_in(within);
        let last = words.last().filter(|_| within.len() > 0)?;
        let from = |start: usize| Span::new(start.max(within.start()), within.end());
        let starts = words.iter().map(|word| from(word.span.start()));
        // Whatever follows the last word that cannot be part of a name.
        let after_ordinary = |words: &[Word]| {
            let ordinary = words.iter().rfind(|word| self.is_ordinary(word) && word.span.end() <= within.end());
            from(ordinary.map_or(0, |word| word.span.end()))
        };
        if let Some(dot) = words.iter().position(|word| self.text[word.span].chars().map(plain_mark).eq(['·'])) {
            return Some(after_ordinary(&words[..dot.saturating_sub(1)]));
        }
        if last.tag == Tag::Latin {
            let is_latin = |c: char| c.is_ascii_alphabetic() || " .-".contains(c);
            let rest = self.text[within].trim_end_matches(is_latin).len();
            let name = self.text[within][rest..].trim_start();
            return Some(from(within.end() - name.len())).filter(|span| span.len() > 0);
        }
        let foreign = starts.clone().find(|&span| span.len() > 9 && is_foreign(&self.text[span]));
        let is_whole_word =
            |span: Span| self.is_ordinary(last) && last.span.covers(span) && last.span.end() <= within.end();
        let native = || {
            starts.clone().find(|&span| {
                split_family(&self.text[span]).is_some() && (titled || span.len() > 3) && !is_whole_word(span)
            })
        };
        let by_elimination = || Some(after_ordinary(words)).filter(|span| (4..=24).contains(&span.len()));
        // People are also named with ordinary words: 金枝, 长顺.
        let plain_word = || {
            let is_person_noun = LISTS.person_endings.ending(&self.text[within]).is_some();
            Some(within).filter(|_| {
                words.len() == 1
                    && matches!(last.tag, Tag::Noun | Tag::Adjective | Tag::PlaceName | Tag::Verb)
                    && !titled
                    && !is_person_noun
                    && (6..=9).contains(&within.len())
            })
        };
        let name = foreign.or_else(native).or_else(by_elimination).or_else(plain_word)?;
        let prefix = LISTS.name_prefixes.ending(&self.text[within.start()..name.start()]).filter(|_| name.len() == 3);
        Some(from(name.start() - prefix.map_or(0, str::len)))
    }

    /// Whether a word is too plainly something else to be part of a name.
    fn is_ordinary(&self, word: &Word) -> bool {
        match word.tag {
            Tag::PersonName | Tag::OtherName | Tag::Latin => false,
            Tag::Punctuation | Tag::Determiner | Tag::Pronoun | Tag::De | Tag::Aspect => true,
            _ if word.span.len() == 3 => LISTS.classifiers.has(&self.text[word.span]) || word.category.is_some(),
            _ => word.known || LISTS.person_endings.ending(&self.text[word.span]).is_some(),
        }
    }

    /// Whether the character at `at` is followed by more of a transliteration, or ends one.
    pub(super) fn is_in_foreign_name(&self, at: usize) -> bool {
        let sounds = |characters: &mut dyn Iterator<Item = char>| {
            characters.take_while(|&c| is_foreign(c.encode_utf8(&mut [0; 4]))).count()
        };
        let word = self.word_at(at);
        let (before, after) =
            (sounds(&mut self.text[..at].chars().rev()), sounds(&mut self.text[at..].chars().skip(1)));
        before + after >= 2 || (before + after == 1 && word.span.len() > 3 && word.tag.is_proper())
    }
}

/// Whether a word that no dictionary has is made of the characters of names.
pub(super) fn looks_like_name(word: &str) -> bool {
    is_foreign(word)
        || (word.len() <= 9 && word.char_indices().all(|(at, c)| in_names(&word[at..at + c.len_utf8()]).given >= GIVEN))
}

pub(super) fn is_foreign(text: &str) -> bool {
    text.char_indices().all(|(at, c)| in_names(&text[at..at + c.len_utf8()]).foreign >= FOREIGN)
}

/// The titles that a text may end with, longest first: 老太太, then 太太.
fn title_ending(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices()
        .skip(1)
        .map(|(at, _)| &text[at..])
        .filter(|ending| ending.len() <= 15 && bare_title(ending).is_some())
}

pub(super) fn bare_title(title: &str) -> Option<&str> {
    let is_title = |word: &&str| LISTS.titles.has(word) || LISTS.gendered_titles.of(word).is_some();
    Some(title).filter(is_title).or_else(|| bare_title(&title[LISTS.title_prefixes.beginning(title)?.len()..]))
}

/// A family name and a given name of up to two characters, which may be missing.
fn split_family(name: &str) -> Option<(&str, &str)> {
    let ends = name.char_indices().take(2).map(|(at, c)| at + c.len_utf8());
    let (family, given) =
        ends.map(|end| name.split_at(end)).filter(|(family, _)| in_names(family).family >= FAMILY).last()?;
    (given.chars().count() <= 2).then_some((family, given))
}

fn personal_name(core: &str, title: Option<&str>) -> Name {
    let core: String = core.chars().map(plain_mark).collect();
    let prefix = LISTS.name_prefixes.beginning(&core).filter(|prefix| {
        split_family(&core[prefix.len()..])
            .is_some_and(|(family, given)| given.is_empty() && in_names(family).family >= 2.0 * FAMILY)
    });
    let core = &core[prefix.map_or(0, str::len)..];
    let parts: Vec<&str> = core.split(['·', ' ']).filter(|part| !part.is_empty()).collect();
    let (name, given) = match (&parts[..], split_family(core)) {
        ([given, .., family], _) => (Name::full(&parts.join(" "), given, family), ""),
        (_, Some((_, ""))) => (Name::single(core), ""),
        _ if core.len() > 6 && is_foreign(core) => (Name::single(core), ""),
        (_, Some((family, given))) => (Name::full(core, given, family), given),
        _ if core.len() == 9 && core.chars().all(is_han) => (Name::full(core, &core[3..], &core[..3]), &core[3..]),
        _ => (Name::single(core), if core.len() == 6 { core } else { "" }),
    };
    let female: f32 = given.char_indices().map(|(at, c)| in_names(&given[at..at + c.len_utf8()]).female).sum();
    let title = title.or(prefix).map(|word| {
        let bare = bare_title(word).unwrap_or(word);
        Title { word: word.into(), gender: LISTS.gendered_titles.of(bare), married: LISTS.married_titles.has(bare) }
    });
    name.with_leaning(female).with_title(title)
}
