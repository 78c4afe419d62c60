//! English names: which capitals make one, and its title, given name and family name.

use std::ops::RangeInclusive;

use super::{
    English, Word, is_abbreviation, is_shouted,
    lexicon::{COMMON_WORDS, GIVEN_NAMES, LISTS, is_title},
    singular,
};
use crate::{
    cast::{Name, Title},
    lexicon::leaning,
    mention::{Category, Mention, Number},
    reader::Sighting,
    text::trimmed,
};

impl English<'_> {
    /// The name around the word at `head`, within a noun phrase that the reader saw at `extent`.
    pub(super) fn name(&self, head: usize, extent: RangeInclusive<usize>, sighting: &Sighting) -> Option<Mention> {
        let is_person = sighting.category == Some(Category::Person);
        let is_within = |index: usize| self.is_name_word(index, is_person && extent.contains(&index));
        if !is_within(head) {
            return None;
        }
        let (mut first, mut last) = (head, head);
        while let Some(previous) = self.neighbour(first, false).filter(|&index| is_within(index)) {
            first = previous;
        }
        while let Some(next) = self.neighbour(last, true).filter(|&index| is_within(index)) {
            last = next;
        }
        // "Poor Rosamond" and "Black-eyed Susan" have an epithet, not a given name.
        let is_epithet = |word: &Word| {
            let is_common = COMMON_WORDS.contains_key(&*word.lower)
                || self.text[word.span]
                    .split('-')
                    .skip(1)
                    .any(|part| part.starts_with(char::is_lowercase) && COMMON_WORDS.contains_key(part));
            is_common
                && !is_title(&word.lower)
                && !GIVEN_NAMES.contains_key(&*word.lower)
                && !LISTS.institution_words.has(&word.lower)
        };
        while is_person
            && first < head
            && is_epithet(&self.words[first])
            && GIVEN_NAMES.contains_key(&*self.words[first + 1].lower)
        {
            first += 1;
        }
        let words: Vec<&str> = self.words[first..=last].iter().map(|word| word.lower.as_str()).collect();
        let titled = words[..words.len() - 1].iter().rposition(|word| is_title(word));
        let (title, core) = titled.map_or((None, &words[..]), |at| (Some(words[at]), &words[at + 1..]));
        let determined =
            first > 0 && ["the", "a", "an", "his", "her", "my", "our"].contains(&&*self.words[first - 1].lower);
        if title.is_none() && is_common_noun(core, determined) {
            return None;
        }

        // "Duke of York" and "Bank of England" are names as wholes.
        let of =
            self.words.get(last + 1).is_some_and(|word| word.lower == "of") && self.words[*extent.end()].capitalized;
        let end = if of { last.max(*extent.end()) } else { last };
        let institution =
            title.is_none() && core.len() > 1 && core.iter().any(|word| LISTS.institution_words.has(word));
        let name = if end > last || core.len() > 4 || (institution && !GIVEN_NAMES.contains_key(core[0])) {
            Name::single(&self.words[first..=end].iter().map(|word| word.lower.as_str()).collect::<Vec<_>>().join(" "))
        } else {
            personal_name(title, core)
        };
        let first = first + titled.filter(|_| end == last).unwrap_or(0);
        let start = if is_person { first } else { first.min(*extent.start()) };
        let span = trimmed(self.text, self.span_of(start..=end));
        let mut mention = Mention::named(span, self.span_of(first..=last), name, sighting.category);
        if determined && singular(core[core.len() - 1]).is_some() {
            mention.traits.number = is_person.then_some(Number::Plural);
        }
        Some(mention)
    }

    /// Whether a word's capital marks it as part of a name.
    fn is_name_word(&self, index: usize, in_person: bool) -> bool {
        let word = &self.words[index];
        let lower = word.lower.as_str();
        let is_initial = lower.len() == 1 && self.text[word.span.end()..].starts_with('.') && lower != "i";
        if !word.capitalized || LISTS.not_names.has(lower) || LISTS.relays.has(lower) && lower != "us" {
            false
        } else if is_initial || is_title(lower) {
            true
        } else if word.opens || (is_shouted(&self.text[word.span]) && lower.len() > 3) {
            let starts_institution = LISTS.institution_words.has(lower) && self.neighbour(index, true).is_some();
            let is_common = COMMON_WORDS.contains_key(singular(lower).as_deref().unwrap_or(lower))
                || COMMON_WORDS.contains_key(lower);
            !LISTS.function.has(lower)
                && (!is_common || starts_institution || (in_person && GIVEN_NAMES.contains_key(lower)))
        } else {
            !LISTS.function.has(lower) || self.words[index].lower == "don"
        }
    }

    /// The capitalized word next to this one that could belong to the same name, across "van" or "de la".
    fn neighbour(&self, mut index: usize, forward: bool) -> Option<usize> {
        loop {
            let next = if forward { index + 1 } else { index.checked_sub(1)? };
            let word = self.words.get(next)?;
            let gap = self.gap_before(index.max(next));
            let abbreviated =
                matches!(gap, ". " | ".") && is_abbreviation(&self.text[self.words[index.min(next)].span]);
            if (gap != " " && !abbreviated) || !(word.capitalized || LISTS.name_particles.has(&word.lower)) {
                return None;
            }
            if word.capitalized {
                return Some(next);
            }
            index = next;
        }
    }
}

/// "Mamma" and "the Rector" have capitals, but mean whoever is at hand.
fn is_common_noun(words: &[&str], determined: bool) -> bool {
    let last = words[words.len() - 1];
    let names_person = LISTS.gendered_nouns.of(last).is_some() || is_title(last);
    let is_role = COMMON_WORDS.get(last) == Some(&Some(Category::Person));
    (names_person && (determined || words.len() == 1) && (determined || !GIVEN_NAMES.contains_key(last)))
        || (determined && is_role)
}

fn personal_name(title: Option<&str>, mut words: &[&str]) -> Name {
    if let [rest @ .., suffix] = words
        && !rest.is_empty()
        && LISTS.company_suffixes.has(suffix)
    {
        words = rest;
    }
    let whole = words.join(" ");
    let unsuffixed = words.iter().rposition(|word| !LISTS.name_suffixes.has(word)).unwrap_or(0);
    let name = match words[..=unsuffixed] {
        [given, .., family] if !LISTS.name_particles.has(given) => Name::full(&whole, given, family),
        [_, .., family] => Name::single(family),
        _ => Name::single(&whole),
    };
    let formal = LISTS.nicknames.iter().find(|(_, short)| short.has(words[0])).map(|(formal, _)| formal.as_str());
    // After "Mr." or "Dr." a single word is a family name, and says nothing of gender.
    let given = GIVEN_NAMES.get(words[0]).filter(|_| title.is_none() || words.len() > 1);
    let title = title.map(|word| Title {
        word: word.into(),
        gender: LISTS.gendered_titles.of(word),
        married: LISTS.married_titles.has(word),
    });
    name.with_formal_given(formal).with_leaning(leaning(given)).with_title(title)
}
