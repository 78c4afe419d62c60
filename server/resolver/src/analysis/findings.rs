//! The few pronouns that will trip a reader.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Analysis, MentionRef, Sense};
use crate::{declared::Mark, link::Flaw, mention::agree};

/// With more mentions than this, an entity's gender does not rest on the pronoun that is in question.
const WELL_KNOWN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// A reader could take a pronoun two ways.
    Ambiguous,
    /// There is nothing that a pronoun could mean.
    NoAntecedent,
    /// A pronoun's referent was last mentioned long ago.
    Distant,
    /// A pronoun contradicts its referent's gender or number.
    Disagreement,
    /// A bare "This" points at a whole statement.
    Vague,
}

impl Rule {
    pub const ALL: [Self; 5] = [Self::Ambiguous, Self::NoAntecedent, Self::Distant, Self::Disagreement, Self::Vague];

    pub fn name(self) -> &'static str {
        ["ambiguous", "no-antecedent", "distant", "disagreement", "vague"][self as usize]
    }
}

/// Where the two rules that are matters of degree begin.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The detector's score, from 0.05 to 1.
    pub ambiguity: f32,
    /// Sentences since the last mention, from 3.
    pub distance: u32,
}

impl Limits {
    /// For manuals and requirements, where a second reading costs more than a false alarm.
    pub fn technical() -> Self {
        Self { ambiguity: 0.25, ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { ambiguity: 0.5, distance: 10 }
    }
}

/// What exactly is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Ambiguous,
    NoAntecedent,
    Distant { sentences: u32 },
    Gender,
    Number,
    Animacy,
    Vague,
}

impl Problem {
    pub fn rule(self) -> Rule {
        match self {
            Self::Ambiguous => Rule::Ambiguous,
            Self::NoAntecedent => Rule::NoAntecedent,
            Self::Distant { .. } => Rule::Distant,
            Self::Gender | Self::Number | Self::Animacy => Rule::Disagreement,
            Self::Vague => Rule::Vague,
        }
    }
}

pub struct Finding<'a> {
    pub problem: Problem,
    pub anaphor: MentionRef<'a>,
    /// What it may mean, likeliest first.
    pub candidates: Vec<Sense<'a>>,
}

impl Analysis {
    /// The findings of every rule in one part, in order, less those that the writer has ignored or switched off.
    pub fn findings(&self, part: usize, limits: Limits) -> Vec<Finding<'_>> {
        let suspects = self.segments_of(part).flat_map(|segment| {
            let suspects = self.segments[segment].links.iter().flat_map(|links| &links.suspects);
            suspects.filter_map(move |&index| self.mention(segment, index))
        });
        suspects.filter_map(|anaphor| anaphor.finding(limits)).collect()
    }
}

impl<'a> MentionRef<'a> {
    fn finding(self, limits: Limits) -> Option<Finding<'a>> {
        let is_ambiguous = self.resolved.ambiguity >= limits.ambiguity;
        let flaw = self
            .resolved
            .flaw
            .filter(|&flaw| !matches!(flaw, Flaw::Distant(sentences) if (sentences as u32) < limits.distance));
        let resolution = (is_ambiguous || flaw.is_some()).then(|| self.resolution())?;
        let senses = resolution.into_iter().flat_map(|resolution| resolution.best.into_iter().chain(resolution.others));
        let mut candidates: Vec<Sense> = senses.filter(|sense| !sense.antecedent.is_empty()).collect();
        // The whole text may know a gender that the sentence did not.
        let fits = |sense: &Sense| agree(sense.entity.gender().map(|(gender, _)| gender), self.data().traits.gender);
        let problem = match flaw {
            Some(Flaw::Gender)
                if candidates.first().and_then(fits) == Some(true)
                    && self.entity().mentions().nth(WELL_KNOWN).is_some() =>
            {
                return None;
            }
            Some(Flaw::Gender) => Problem::Gender,
            Some(Flaw::Number) => Problem::Number,
            Some(Flaw::Animacy) => Problem::Animacy,
            Some(Flaw::Vague) => Problem::Vague,
            // A later name may have claimed it.
            Some(Flaw::NoAntecedent) => Some(Problem::NoAntecedent).filter(|_| self.definition().is_none())?,
            Some(Flaw::Distant(sentences)) => Problem::Distant { sentences: sentences as u32 },
            // Two readings may have turned out to be two names of one person.
            None => Some(Problem::Ambiguous).filter(|_| candidates.len() > 1)?,
        };
        match problem {
            Problem::Ambiguous => {
                let (best, rival) = (candidates[0].entity, self.find(self.resolved.rival?)?.entity());
                candidates.retain(|sense| [best, rival].contains(&sense.entity) || sense.probability >= 0.15);
                candidates.retain(|sense| sense.entity == best || fits(sense) != Some(false));
                candidates.get(1)?;
            }
            Problem::NoAntecedent | Problem::Vague => candidates.clear(),
            _ => candidates = vec![candidates.into_iter().next()?],
        }
        let is_ignored = self.marks().any(|mark| *mark == Mark::Ignore(problem.rule()));
        let is_off = self.analysis.parts[self.part()].document.is_switched_off(self.span().start);
        (!is_ignored && !is_off).then_some(Finding { problem, anaphor: self, candidates })
    }
}
