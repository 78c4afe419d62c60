//! A name in its parts, and when one name can be short for another.

use std::hash::{Hash, Hasher};

use crate::{declared::Called, mention::Gender, text::fingerprint};

#[derive(Clone, Debug)]
pub(crate) struct Title {
    pub word: Box<str>,
    pub gender: Option<Gender>,
    /// Mrs., 太太: the family name may be a spouse's.
    pub married: bool,
}

/// Names are equal when they have the same title and words. Everything else here follows from those.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    key: u64,
    untitled_key: u64,
    whole: Box<str>,
    /// The given and the family name, if it has both.
    parts: Option<(Box<str>, Box<str>)>,
    /// "william" for "will".
    formal_given: Option<&'static str>,
    title: Option<Title>,
    /// The log odds that a bearer of its given name is female, or 0.
    leaning: f32,
    /// By the count tables.
    counted_gender: Option<Gender>,
    /// An organization's name, which may be abbreviated.
    is_organization: bool,
    /// For a character that the writer declared, their name as written and their pronouns.
    declared: Option<Box<(String, Option<Called>)>>,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key);
    }
}

impl Name {
    /// A given or a family name alone, or the whole name of a thing.
    pub fn single(whole: &str) -> Self {
        Self {
            key: fingerprint(whole),
            untitled_key: 0,
            counted_gender: None,
            is_organization: false,
            declared: None,
            whole: whole.into(),
            parts: None,
            formal_given: None,
            title: None,
            leaning: 0.0,
        }
    }

    pub fn organization(whole: &str) -> Self {
        Self { is_organization: true, ..Self::single(whole) }.keyed("organization")
    }

    /// `number` tells apart two characters of one name.
    pub fn declared(label: &str, number: u64, called: Option<Called>) -> Self {
        Self { declared: Some(Box::new((label.into(), called))), ..Self::single("") }
            .keyed(&format!("{number} {label}"))
    }

    pub fn label(&self) -> Option<&str> {
        Some(&self.declared.as_ref()?.0)
    }

    pub fn called(&self) -> Option<&Called> {
        self.declared.as_ref()?.1.as_ref()
    }

    pub fn title_word(&self) -> Option<&str> {
        Some(&self.title.as_ref()?.word)
    }

    pub fn full(whole: &str, given: &str, family: &str) -> Self {
        Self { parts: Some((given.into(), family.into())), ..Self::single(whole) }.keyed("full")
    }

    pub fn with_title(self, title: Option<Title>) -> Self {
        let Some(title) = title else { return self };
        Self { title: Some(title.clone()), untitled_key: self.key, ..self.keyed(&title.word) }
    }

    pub fn with_formal_given(self, formal_given: Option<&'static str>) -> Self {
        Self { formal_given, ..self.keyed(formal_given.unwrap_or("")) }
    }

    pub fn with_leaning(self, leaning: f32) -> Self {
        Self { leaning, ..self.keyed(&leaning.to_string()) }
    }

    fn keyed(self, detail: &str) -> Self {
        if detail.is_empty() {
            self
        } else {
            Self { key: xxhash_rust::xxh3::xxh3_64_with_seed(detail.as_bytes(), self.key), ..self }
        }
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    /// For a titled name, the key of the same name without its title.
    pub fn untitled_key(&self) -> u64 {
        self.untitled_key
    }

    pub fn whole(&self) -> &str {
        &self.whole
    }

    pub fn counted_gender(&self) -> Option<Gender> {
        self.counted_gender
    }

    pub fn set_counted_gender(&mut self, gender: Option<Gender>) {
        self.counted_gender = gender;
    }

    /// What an organization's abbreviations share with it.
    pub fn initial(&self) -> Option<&str> {
        self.is_organization.then(|| &self.whole[..self.whole.ceil_char_boundary(1)])
    }

    /// Three syllables of a much longer name, in order and from its first: 국토부 for 국토교통부.
    pub fn abbreviates(&self, other: &Self) -> bool {
        let mut rest = other.whole.chars();
        let is_shaped = self.whole.chars().count() == 3 && other.whole.chars().count() >= 5;
        self.initial().is_some()
            && self.initial() == other.initial()
            && is_shaped
            && self.whole.chars().all(|c| rest.any(|other| other == c))
            && !other.whole.starts_with(&*self.whole)
    }

    pub fn has_title(&self) -> bool {
        self.title.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.parts.is_some()
    }

    pub fn is_married(&self) -> bool {
        self.title.as_ref().is_some_and(|title| title.married)
    }

    pub fn title_gender(&self) -> Option<Gender> {
        self.title.as_ref()?.gender
    }

    pub fn leaning(&self) -> f32 {
        self.leaning
    }

    /// The gender of nine in ten bearers of the given name.
    pub fn usual_gender(&self) -> Option<Gender> {
        (self.leaning.abs() >= 9.0_f32.ln()).then_some(if self.leaning > 0.0 { Gender::Female } else { Gender::Male })
    }

    /// The family name: a word alone counts as one after a title.
    pub fn family(&self) -> Option<&str> {
        self.parts.as_ref().map(|(_, family)| &**family).or(self.has_title().then_some(&*self.whole))
    }

    fn given(&self) -> &str {
        self.parts.as_ref().map_or(&self.whole, |(given, _)| given)
    }

    fn has_given_of(&self, other: &Self) -> bool {
        self.given() == other.given()
            || self.formal_given.unwrap_or(self.given()) == other.formal_given.unwrap_or(other.given())
    }

    /// The words by which shorter forms of this name can find it.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let mut words = vec![&*self.whole, self.given()];
        words.extend(self.parts.as_ref().map(|(_, family)| &**family).into_iter().chain(self.formal_given));
        words.extend(self.initial());
        words.sort_unstable();
        words.dedup();
        words.into_iter()
    }

    /// The words of which every longer form of this name has one.
    pub fn search_words(&self) -> impl Iterator<Item = &str> {
        let others = [self.parts.as_ref().map(|(_, family)| &**family), self.formal_given.filter(|_| !self.is_full())];
        std::iter::once(&*self.whole).chain(others.into_iter().flatten())
    }

    pub fn given_words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.given()).chain(self.formal_given)
    }

    /// Orders names so that a fuller one, which makes the better label, comes later. No two names tie.
    pub fn fullness(&self) -> impl Ord + use<> {
        (self.is_full(), self.whole.len(), self.has_title() != self.is_full(), self.key)
    }

    /// Whether this can be a shorter way to write `other`, by its words and its title.
    pub fn is_short_for(&self, other: &Self) -> bool {
        self.shortens(other) && !self.has_rival_title(other)
    }

    /// Whether this can be a shorter way to write `other`, by its words alone.
    pub fn shortens(&self, other: &Self) -> bool {
        if self.fullness() >= other.fullness() || self.whole.is_empty() || other.whole.is_empty() {
            return false;
        }
        match (&self.parts, &other.parts) {
            _ if self.whole == other.whole => true,
            (None, None) => self.has_given_of(other) && !self.has_title(),
            (None, Some((_, family))) => self.whole == *family || self.has_given_of(other),
            (Some((given, family)), Some((other_given, other_family))) => {
                let has_no_middle = self.whole.len() <= given.len() + family.len() + 1;
                // 高第 looks like a full name, and is also the given name of 冠高第.
                (family == other_family && self.has_given_of(other) && has_no_middle) || self.whole == *other_given
            }
            (Some(_), None) => false,
        }
    }

    /// Whether this is the given name of `other`, which relatives do not share.
    pub fn is_given_name_of(&self, other: &Self) -> bool {
        !self.has_title() && other.is_full() && (self.has_given_of(other) || self.whole.as_ref() == other.given())
    }

    /// Miss and Mrs. Vincy are two people.
    pub fn has_rival_title(&self, other: &Self) -> bool {
        self.title
            .as_ref()
            .zip(other.title.as_ref())
            .is_some_and(|(a, b)| a.word != b.word && a.gender.is_some() && b.gender.is_some())
    }
}
