//! What the Chinese paper asks a search engine for, counted ahead of time: collocations, and the gender of names.

mod learn;

use std::sync::LazyLock;

pub use learn::Counter;
use rustc_hash::FxHashMap;

use crate::{mention::Gender, text::fingerprint};

const HEADER: &str = "# Referent count tables, version 1";
/// A name's gender is taken from a corpus on this many sightings, if four in five agree.
const LEAST_SIGHTINGS: u32 = 2;

static BUILT_IN: LazyLock<Counts> = LazyLock::new(|| {
    Counts::parse(include_str!("../../data/zh/counts.tsv")).expect("the embedded counts are malformed")
});

/// How a noun and another word go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    /// The noun does the verb.
    Agent,
    /// The verb is done to the noun.
    Patient,
    /// The noun owns the other noun.
    Possessor,
}

impl Relation {
    const ALL: [Self; 3] = [Self::Agent, Self::Patient, Self::Possessor];

    fn name(self) -> &'static str {
        ["agent", "patient", "possessor"][self as usize]
    }
}

/// The word that a mention depends on, by its fingerprint.
pub(crate) type Collocate = (Relation, u64);

/// One file of counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    /// By relation, noun and other word. With 0 for either or both, the sum over them.
    collocations: FxHashMap<(Relation, u64, u64), u32>,
    genders: FxHashMap<(u64, Gender), u32>,
    modifiers: FxHashMap<u64, Gender>,
}

impl Counts {
    /// Reads what `referent learn` writes. An error starts with its line number.
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut lines = source.lines().zip(1..);
        if lines.next().is_none_or(|(line, _)| line.trim_end() != HEADER) {
            return Err(format!("line 1: expected `{HEADER}`"));
        }
        let mut counts = Self::default();
        for (line, number) in lines.filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#')) {
            counts
                .add_row(line.trim_end())
                .ok_or_else(|| format!("line {number}: expected a kind, two words and a count, with tabs between"))?;
        }
        Ok(counts)
    }

    fn add_row(&mut self, row: &str) -> Option<()> {
        let mut cells = row.split('\t');
        let (kind, first, second, count) =
            (cells.next()?, fingerprint(cells.next()?), cells.next()?, cells.next()?.parse::<u32>().ok()?);
        let gender = || [Gender::Male, Gender::Female].into_iter().find(|gender| gender.name() == second);
        let add = |total: &mut u32| *total = total.saturating_add(count);
        match kind {
            "gender" => add(self.genders.entry((first, gender()?)).or_default()),
            "modifier" => _ = self.modifiers.insert(first, gender()?),
            _ => {
                let (relation, second) =
                    (Relation::ALL.into_iter().find(|relation| relation.name() == kind)?, fingerprint(second));
                for (noun, other) in [(first, second), (first, 0), (0, second), (0, 0)] {
                    add(self.collocations.entry((relation, noun, other)).or_default());
                }
            }
        }
        Some(())
    }
}

/// The built-in counts, and any that the user adds to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables(pub Vec<Counts>);

impl Tables {
    fn all(&self) -> impl Iterator<Item = &Counts> {
        self.0.iter().chain([&*BUILT_IN])
    }

    pub(crate) fn warm_up() {
        LazyLock::force(&BUILT_IN);
    }

    /// The paper's Equation 3: the pointwise mutual information of a noun and a collocate, if they were seen together.
    pub(crate) fn compatibility(&self, noun: u64, (relation, other): Collocate) -> Option<f32> {
        let count = |noun, other| {
            self.all()
                .filter_map(|counts| counts.collocations.get(&(relation, noun, other)))
                .map(|&count| count as f32)
                .sum::<f32>()
        };
        let together = Some(count(noun, other)).filter(|&together| together > 0.0 && noun != 0)?;
        Some((together * count(0, 0) / (count(noun, 0) * count(0, other))).ln())
    }

    /// The paper's Equation 2 over a corpus, for a name.
    pub(crate) fn gender(&self, name: &str) -> Option<Gender> {
        let count = |gender| {
            self.all()
                .filter_map(|counts| counts.genders.get(&(fingerprint(name), gender)))
                .map(|&count| u64::from(count))
                .sum::<u64>()
        };
        let wins = |ours, theirs| count(ours) >= u64::from(LEAST_SIGHTINGS).max(4 * count(theirs));
        wins(Gender::Male, Gender::Female)
            .then_some(Gender::Male)
            .or(wins(Gender::Female, Gender::Male).then_some(Gender::Female))
    }

    /// The gender that a modifier suggests.
    pub(crate) fn modifier(&self, word: &str) -> Option<Gender> {
        self.all().find_map(|counts| counts.modifiers.get(&fingerprint(word)).copied())
    }
}
