//! Korean word lists and tables.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{
    language::Pronouns,
    lexicon::{Gendered, Table, Words, lists, table},
    mention::Category,
};

#[derive(Deserialize)]
pub(super) struct Lists {
    pub relays: Words,
    pub demonstratives: Words,
    pub not_pronouns: Words,
    pub not_pronoun_starts: Words,
    pub after_bare_pronoun: Words,
    pub idioms: Words,
    pub confidence: Words,
    pub sleeping: Words,
    pub not_things: Words,
    pub counters: Words,
    pub modifiers: Words,
    pub adnominal_endings: Words,
    pub person_endings: Words,
    pub conjunctions: Words,
    pub organization_endings: Words,
    pub place_endings: Words,
    pub national_prefixes: Words,
    pub categories: BTreeMap<Category, Words>,
    pub titles: Words,
    pub title_modifiers: Words,
    pub married_titles: Words,
    pub particles: Particles,
    pub gendered_titles: Gendered,
    pub gendered_nouns: Gendered,
    pub contractions: BTreeMap<String, Words>,
    pub pronouns: Vec<Pronouns>,
}

#[derive(Deserialize)]
pub(super) struct Particles {
    pub closed: Words,
    pub open: Words,
    pub any: Words,
    pub inner: Words,
    pub closed_copula: Words,
    pub open_copula: Words,
    pub doubtful: Words,
}

pub(super) static LISTS: LazyLock<Lists> = LazyLock::new(|| lists(include_str!("../../../data/ko/words.toml")));

#[derive(Clone, Copy)]
pub(super) struct Noun {
    /// `Some(true)` for a name and `Some(false)` for a common noun, where the counts tell.
    pub proper: Option<bool>,
    pub category: Option<Category>,
}

pub(super) static NOUNS: LazyLock<Table<Noun>> = LazyLock::new(|| {
    let proper = |kind: &str| (!kind.is_empty()).then_some(kind == "proper");
    table(include_str!("../../../data/ko/nouns.tsv"), |row| Noun {
        proper: proper(row.text()),
        category: row.category(),
    })
});

/// Frequent words that never take a case particle: adverbs and verb forms.
pub(super) static NOT_NOUNS: LazyLock<Table<()>> =
    LazyLock::new(|| table(include_str!("../../../data/ko/not-nouns.tsv"), |_| ()));

/// Given names, with the share of their bearers who are female.
pub(super) static GIVEN_NAMES: LazyLock<Table<f32>> =
    LazyLock::new(|| table(include_str!("../../../data/ko/given-names.tsv"), |row| row.number()));

/// Family names, with how often they start the name of a person in running text.
pub(super) static FAMILY_NAMES: LazyLock<Table<f32>> =
    LazyLock::new(|| table(include_str!("../../../data/ko/family-names.tsv"), |row| row.number()));

pub(super) fn is_title(word: &str) -> bool {
    LISTS.titles.has(word) || LISTS.gendered_titles.of(word).is_some()
}
