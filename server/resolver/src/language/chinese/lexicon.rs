//! Chinese word lists and tables.

use std::sync::LazyLock;

use serde::Deserialize;

use super::words::Tag;
use crate::{
    language::Pronouns,
    lexicon::{Gendered, Table, Words, lists, table},
    mention::Category,
};

#[derive(Deserialize)]
pub(super) struct Lists {
    pub relays: Words,
    pub not_pronouns: Words,
    pub before_qi: Words,
    pub conjunctions: Words,
    pub demonstratives: Words,
    pub collective_classifiers: Words,
    pub plural_words: Words,
    pub plural_nouns: Words,
    pub generic_people: Words,
    pub classifiers: Words,
    pub person_endings: Words,
    pub organization_endings: Words,
    pub name_prefixes: Words,
    pub by_birth_order: Words,

    pub place_endings: Words,

    pub degree_adverbs: Words,
    pub prepositions: Words,
    pub speech_verbs: Words,
    pub light_verbs: Words,
    pub causative_verbs: Words,
    pub taking_verbs: Words,
    pub wives: Words,
    pub husbands: Words,

    pub title_prefixes: Words,
    pub titles: Words,
    pub married_titles: Words,
    pub gendered_titles: Gendered,
    pub gendered_nouns: Gendered,
    pub pronouns: Vec<Pronouns>,
}

pub(super) static LISTS: LazyLock<Lists> = LazyLock::new(|| lists(include_str!("../../../data/zh/words.toml")));

/// Words whose tag in the segmenter's dictionary is wrong, and nouns for people, animals and organizations.
pub(super) static WORDS: LazyLock<Table<(Tag, Option<Category>)>> = LazyLock::new(|| {
    table(include_str!("../../../data/zh/word-classes.tsv"), |row| (Tag::parse(row.text()), row.category()))
});

/// How a character is used in names. Each use is the natural log of its count there, or 0.
#[derive(Clone, Copy, Default)]
pub(super) struct NameCharacter {
    pub family: f32,
    pub given: f32,
    pub foreign: f32,
    /// The log odds that a given name with this character is a woman's.
    pub female: f32,
}

pub(super) static NAME_CHARACTERS: LazyLock<Table<NameCharacter>> = LazyLock::new(|| {
    table(include_str!("../../../data/zh/name-characters.tsv"), |row| NameCharacter {
        family: row.number(),
        given: row.number(),
        foreign: row.number(),
        female: row.number(),
    })
});

/// The uses in names of one character, or of a two-character family name.
pub(super) fn in_names(characters: &str) -> NameCharacter {
    NAME_CHARACTERS.get(characters).copied().unwrap_or_default()
}
