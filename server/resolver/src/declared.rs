//! What the writer has said of their own text: the cast, and corrections. It overrides every ranker.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Rule,
    cast::Name,
    mention::Gender,
    text::{fingerprint, plain_mark, simplified},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Character {
    /// The name that hovers and hints show.
    pub name: String,
    /// Other names and phrases that always mean this character.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Such as "she", "he/they", "她", or a whole set: "xe/xem/xyr/xyrs/xemself".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub pronouns: String,
}

impl Character {
    pub fn has_name(&self) -> bool {
        !self.name.trim().is_empty()
    }
}

/// A place in a file, by the words around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Anchor {
    pub file: String,
    pub before: String,
    pub word: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Correction {
    /// An anaphor means a named character, or else the nearest such phrase, or with neither, nothing.
    Pin {
        #[serde(flatten)]
        at: Anchor,
        #[serde(skip_serializing_if = "Option::is_none")]
        character: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        phrase: Option<String>,
    },
    Ignore {
        rule: Rule,
        #[serde(flatten)]
        at: Anchor,
    },
    /// `name` means the character that `other` does, everywhere or from one of its mentions on.
    Same {
        name: String,
        other: String,
        #[serde(flatten)]
        from: Option<Anchor>,
    },
    Different {
        name: String,
        other: String,
        #[serde(flatten)]
        from: Option<Anchor>,
    },
}

impl Correction {
    pub fn anchor(&self) -> Option<&Anchor> {
        match self {
            Self::Pin { at, .. } | Self::Ignore { at, .. } => Some(at),
            Self::Same { from, .. } | Self::Different { from, .. } => from.as_ref(),
        }
    }
}

/// The pronouns that a character is declared to have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Called {
    pub genders: Vec<Gender>,
    pub they: bool,
    pub it: bool,
    /// Any other forms, in the order subject, object, possessive, standalone possessive, reflexive.
    pub own: Vec<String>,
}

impl Called {
    fn parse(pronouns: &str) -> Option<Self> {
        let mut called = Self::default();
        for form in pronouns.split(['/', ',', ' ']).filter(|form| !form.is_empty()).map(comparable) {
            match &*form {
                "he" | "him" | "his" | "himself" | "他" => called.genders.push(Gender::Male),
                "she" | "her" | "hers" | "herself" | "她" | "그녀" => called.genders.push(Gender::Female),
                "they" | "them" | "their" | "theirs" | "themself" | "themselves" => called.they = true,
                "it" | "its" | "itself" | "它" | "그것" => called.it = true,
                "그" => {}
                _ => called.own.push(form),
            }
        }
        called.genders.dedup();
        (called != Self::default()).then_some(called)
    }

    /// The one gender, if there is one.
    pub fn gender(&self) -> Option<Gender> {
        if let [gender] = self.genders[..] { Some(gender) } else { None }
    }
}

/// A correction that applies at one mention.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Character(Arc<Name>),
    Phrase(u64),
    Nothing,
    Ignore(Rule),
    /// From here on, this mention's name means that character.
    Turn(Arc<Name>),
}

#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// By the fingerprints of their names and aliases.
    characters: FxHashMap<u64, Arc<Name>>,
    /// Those with pronouns of their own, in the order of the cast.
    with_own_pronouns: Vec<Arc<Name>>,
    /// By the fingerprint of the anchor's word, oldest first, with the anchor in comparable form.
    marks: FxHashMap<u64, Vec<(Anchor, Mark)>>,
}

/// Text without the differences of case, script, quotes and line breaks.
pub(crate) fn comparable(text: &str) -> String {
    let plain = |c: char| if c == '\n' { ' ' } else { plain_mark(simplified(c)) };
    text.chars().flat_map(char::to_lowercase).map(plain).collect()
}

pub(crate) fn wording(text: &str) -> u64 {
    fingerprint(comparable(text).trim())
}

impl Declared {
    /// Of corrections that contradict each other, the later wins.
    pub fn new(cast: &[Character], corrections: &[Correction]) -> Self {
        let mut declared = Self::default();
        for Character { name, aliases, pronouns } in cast {
            let character = Arc::new(Name::declared(name, 0, Called::parse(pronouns)));
            declared.characters.extend(aliases.iter().chain([name]).map(|alias| (wording(alias), character.clone())));
            declared
                .with_own_pronouns
                .extend(character.called().is_some_and(|called| !called.own.is_empty()).then_some(character));
        }
        for (correction, number) in corrections.iter().zip(1..) {
            if let Correction::Same { name, other, from: None } = correction {
                declared.join(name, other);
            } else if let Correction::Different { name, other, from: None } = correction {
                declared.part(name, other, number);
            }
        }
        for (correction, number) in corrections.iter().zip(1..) {
            let Some(Anchor { file, before, word, after }) = correction.anchor() else { continue };
            let mark = match correction {
                Correction::Pin { character: Some(name), .. } => Mark::Character(declared.named(name)),
                Correction::Pin { phrase, .. } => {
                    phrase.as_deref().map_or(Mark::Nothing, |phrase| Mark::Phrase(wording(phrase)))
                }
                Correction::Ignore { rule, .. } => Mark::Ignore(*rule),
                Correction::Same { other, .. } => Mark::Turn(declared.named(other)),
                Correction::Different { name, .. } => Mark::Turn(Arc::new(Name::declared(name, number, None))),
            };
            let anchor = Anchor {
                file: file.clone(),
                before: comparable(before),
                word: comparable(word),
                after: comparable(after),
            };
            declared.marks.entry(wording(word)).or_default().push((anchor, mark));
        }
        declared
    }

    /// The character with this name, who is made up if there is none.
    fn named(&mut self, name: &str) -> Arc<Name> {
        self.characters.entry(wording(name)).or_insert_with(|| Arc::new(Name::declared(name, 0, None))).clone()
    }

    fn join(&mut self, name: &str, other: &str) {
        let (ours, theirs) = (self.named(name), self.named(other));
        let (from, into) =
            if ours.called().is_some() && theirs.called().is_none() { (theirs, ours) } else { (ours, theirs) };
        self.characters
            .values_mut()
            .filter(|character| **character == from)
            .for_each(|character| *character = into.clone());
    }

    fn part(&mut self, name: &str, other: &str, number: u64) {
        let shared = self.named(other);
        if self.named(name) == shared {
            let leaving =
                if shared.label().is_some_and(|label| wording(label) == wording(name)) { other } else { name };
            self.characters.insert(wording(leaving), Arc::new(Name::declared(leaving, number, None)));
        }
    }

    pub(crate) fn character(&self, words: &str) -> Option<&Arc<Name>> {
        if self.characters.is_empty() { None } else { self.characters.get(&wording(words)) }
    }

    /// The characters who have a pronoun that is none of the usual ones.
    pub(crate) fn bearers(&self, pronoun: &str) -> impl Iterator<Item = &Arc<Name>> {
        let has = move |character: &&Arc<Name>| {
            character.called().is_some_and(|called| called.own.iter().any(|own| own.eq_ignore_ascii_case(pronoun)))
        };
        self.with_own_pronouns.iter().filter(has)
    }

    /// These must be looked for when the text is read, so a change to them means reading it again.
    pub(crate) fn own_pronouns(&self) -> Vec<&[String]> {
        self.with_own_pronouns.iter().filter_map(|character| Some(&character.called()?.own[..])).collect()
    }

    pub(crate) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The marks on a word of a file. `around` gives the prose before and after it.
    pub(crate) fn marks(
        &self,
        file: &str,
        word: &str,
        around: impl Fn() -> [String; 2],
    ) -> impl Iterator<Item = &Mark> {
        let marks = self.marks.get(&wording(word)).map_or(&[][..], Vec::as_slice);
        let [before, after] =
            if marks.is_empty() { Default::default() } else { around().map(|side| comparable(&side)) };
        let here = marks
            .iter()
            .filter(move |(at, _)| at.file == file && before.ends_with(&at.before) && after.starts_with(&at.after));
        here.map(|(_, mark)| mark)
    }
}
