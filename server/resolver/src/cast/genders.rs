//! The gender of each name, from its title, from this text, and from who usually bears it.

use serde::Serialize;

use super::{
    Name,
    counts::{Counts, Entry},
};
use crate::mention::Gender;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClueKind {
    /// A pronoun that the reader linked to the name.
    Pronoun,
    /// The Chinese paper's patterns GP1 and GP3 to GP5.
    Pattern,
    /// Its GP2 and GP6: a partner or a modifier, which suggests a gender and never rules one out.
    Hint,
}

/// What one place in the text says about the gender of the name with this key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clue {
    pub name: u64,
    pub gender: Gender,
    pub kind: ClueKind,
}

/// How a gender is known, most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GenderSource {
    Cast,
    Title,
    /// The meaning of the noun: "sister", 父亲.
    Noun,
    Pronouns,
    Pattern,
    /// Who usually has that given name.
    Name,
    /// The same patterns, counted in other texts.
    Corpus,
    Hint,
}

#[derive(Debug, Default)]
pub(crate) struct Genders {
    clues: Counts<Clue>,
    /// The names whose clues have changed their verdict since this was last emptied.
    pub changed: Vec<u64>,
}

impl Genders {
    pub fn enter(&mut self, clues: &[Clue], entry: Entry) {
        for &clue in clues {
            let before = self.by_clues(clue.name, clue.kind);
            self.clues.enter(clue, entry);
            if self.by_clues(clue.name, clue.kind) != before {
                self.changed.push(clue.name);
            }
        }
    }

    /// Patterns go by their majority, as in the paper's Equation 2. One or two pronouns may be the very links that
    /// are in doubt, so those take a clear majority of several.
    fn by_clues(&self, name: u64, kind: ClueKind) -> Option<Gender> {
        let [male, female] = [Gender::Male, Gender::Female].map(|gender| self.clues.get(&Clue { name, gender, kind }));
        let wins =
            |ours: i32, theirs: i32| if kind == ClueKind::Pronoun { ours >= 3 + 3 * theirs } else { ours > theirs };
        wins(male, female).then_some(Gender::Male).or(wins(female, male).then_some(Gender::Female))
    }

    pub fn with_source(&self, name: &Name) -> Option<(Gender, GenderSource)> {
        if let Some(called) = name.called() {
            return called.gender().map(|gender| (gender, GenderSource::Cast));
        }
        let by_clues = |kind, source| self.by_clues(name.key(), kind).map(|gender| (gender, source));
        (name.title_gender().map(|gender| (gender, GenderSource::Title)))
            .or_else(|| by_clues(ClueKind::Pronoun, GenderSource::Pronouns))
            .or_else(|| by_clues(ClueKind::Pattern, GenderSource::Pattern))
            .or(name.usual_gender().map(|gender| (gender, GenderSource::Name)))
            .or(name.counted_gender().map(|gender| (gender, GenderSource::Corpus)))
            .or_else(|| by_clues(ClueKind::Hint, GenderSource::Hint))
    }

    fn known_by(&self, name: &Name, weakest: GenderSource) -> Option<Gender> {
        self.with_source(name).filter(|&(_, source)| source <= weakest).map(|(gender, _)| gender)
    }

    /// Firmly enough to rule the other gender out.
    pub fn of(&self, name: &Name) -> Option<Gender> {
        self.known_by(name, GenderSource::Corpus)
    }

    /// By its title or by this text, and not by who usually has such a name.
    pub fn stated(&self, name: &Name) -> Option<Gender> {
        self.known_by(name, GenderSource::Pattern)
    }
}
