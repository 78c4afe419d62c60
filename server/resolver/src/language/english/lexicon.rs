//! English word lists and tables.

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
    pub only_english: Words,
    pub also_english: Words,
    pub foreign: Words,
    pub function: Words,
    pub indefinite: Words,
    pub clause_openers: Words,
    pub impersonal: Words,
    pub weather: Words,
    pub weather_auxiliaries: Words,
    pub participles: Words,
    pub invariant_verbs: Words,
    pub conjunctions: Words,
    pub abbreviations: Words,
    pub name_particles: Words,
    pub name_suffixes: Words,
    pub company_suffixes: Words,
    pub not_names: Words,
    pub institution_words: Words,
    pub titles: Words,
    pub married_titles: Words,
    pub collective: Words,
    pub plural: Words,
    pub gendered_titles: Gendered,
    pub gendered_nouns: Gendered,
    pub nicknames: BTreeMap<String, Words>,
    pub pronouns: Vec<Pronouns>,
}

pub(super) static LISTS: LazyLock<Lists> = LazyLock::new(|| lists(include_str!("../../../data/en/words.toml")));

/// Given names, with the share of their bearers who are female.
pub(super) static GIVEN_NAMES: LazyLock<Table<f32>> =
    LazyLock::new(|| table(include_str!("../../../data/en/given-names.tsv"), |row| row.number()));

/// Words usually written in lower case, with what they name if they are nouns of one clear kind.
pub(super) static COMMON_WORDS: LazyLock<Table<Option<Category>>> =
    LazyLock::new(|| table(include_str!("../../../data/en/common-words.tsv"), |row| row.category()));

pub(super) fn is_title(word: &str) -> bool {
    LISTS.titles.has(word) || LISTS.gendered_titles.of(word).is_some()
}
