//! The shapes of our data files: word lists that we write, and tables that the lab counts.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{
    Deserialize,
    de::{
        DeserializeOwned,
        value::{Error, StrDeserializer},
    },
};

use crate::mention::{Category, Gender};

/// A set of words, written in TOML as one string with spaces between them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Words(FxHashSet<Box<str>>);

impl From<String> for Words {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(Box::from).collect())
    }
}

impl Words {
    pub fn none() -> &'static Self {
        static NONE: Words = Words(FxHashSet::with_hasher(FxBuildHasher));
        &NONE
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn sorted(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.0.iter().map(|word| &**word).collect();
        words.sort_unstable();
        words
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    /// The longest of these words that `text` ends with.
    pub fn ending<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.char_indices().map(|(at, _)| &text[at..]).find(|ending| self.has(ending))
    }

    /// The longest of these words, of up to six characters, that `text` starts with.
    pub fn beginning<'a>(&self, text: &'a str) -> Option<&'a str> {
        let beginnings = text.char_indices().take(6).map(|(at, c)| &text[..at + c.len_utf8()]);
        beginnings.filter(|beginning| self.has(beginning)).last()
    }
}

/// Words for men and words for women.
#[derive(Deserialize)]
pub(crate) struct Gendered {
    pub male: Words,
    pub female: Words,
}

impl Gendered {
    pub fn of(&self, word: &str) -> Option<Gender> {
        [(&self.male, Gender::Male), (&self.female, Gender::Female)]
            .into_iter()
            .find_map(|(words, gender)| words.has(word).then_some(gender))
    }

    /// The gender of the longest listed word that `text` ends with.
    pub fn of_ending(&self, text: &str) -> Option<Gender> {
        text.char_indices().find_map(|(at, _)| self.of(&text[at..]))
    }
}

pub(crate) fn lists<T: DeserializeOwned>(source: &str) -> T {
    toml::from_str(source).expect("an embedded word list is malformed")
}

pub(crate) type Table<T> = FxHashMap<&'static str, T>;

/// Reads tab-separated rows that start with a word, below a line of column names.
pub(crate) fn table<T>(source: &'static str, row: impl Fn(&mut Cells) -> T) -> Table<T> {
    let entry = |line: &'static str| {
        let mut cells = Cells(line.split('\t'));
        (cells.text(), row(&mut cells))
    };
    source.lines().skip(1).map(entry).collect()
}

pub(crate) struct Cells(std::str::Split<'static, char>);

impl Cells {
    pub fn text(&mut self) -> &'static str {
        self.0.next().unwrap_or("")
    }

    pub fn category(&mut self) -> Option<Category> {
        let name = Some(self.text()).filter(|name| !name.is_empty())?;
        Category::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    pub fn number(&mut self) -> f32 {
        self.text().parse().expect("an embedded table is malformed")
    }
}

/// The log odds of a share of bearers who are female, or 0 for an unknown name.
pub(crate) fn leaning(female_share: Option<&f32>) -> f32 {
    female_share.map_or(0.0, |share| ((share + 0.005) / (1.005 - share)).ln())
}
