//! What answers depend on besides the text.

use std::{str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Declared, Language, Tables, Weights};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ranker {
    /// The reader and salience together.
    #[default]
    Default,
    Reader,
    /// The papers' methods alone.
    Salience,
}

impl Ranker {
    pub const ALL: [Self; 3] = [Self::Default, Self::Reader, Self::Salience];

    pub fn name(self) -> &'static str {
        ["default", "reader", "salience"][self as usize]
    }

    /// Salience takes its phrases and their roles from the reader, except in Chinese.
    pub fn needs_reader(self, language: Language) -> bool {
        (self, language) != (Self::Salience, Language::Chinese)
    }
}

impl FromStr for Ranker {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|ranker| ranker.name() == name).ok_or("the rankers are default, reader and salience")
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub ranker: Ranker,
    pub weights: Weights,
    pub tables: Tables,
    /// Takes every paragraph to be in this language.
    pub language: Option<Language>,
    pub declared: Declared,
}

impl Settings {
    /// For the source of a translation, which is not in the language that the translator has set.
    pub fn for_source(self: &Arc<Self>) -> Arc<Self> {
        if self.language.is_none() { self.clone() } else { Arc::new(Self { language: None, ..Self::clone(self) }) }
    }

    /// Whether a text read under these settings need not be read again under `other`.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        (self.ranker, &self.weights, &self.tables, self.language)
            == (other.ranker, &other.weights, &other.tables, other.language)
            && self.declared.own_pronouns() == other.declared.own_pronouns()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ranker: Ranker::Default,
            weights: Weights::built_in(),
            tables: Tables::default(),
            language: None,
            declared: Declared::default(),
        }
    }
}
