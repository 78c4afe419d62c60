//! The few pronouns that will trip a reader.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Analysis, MentionRef, Sense};
use crate::{Comparison, Gender, Number, declared::Mark, link::Flaw, mention::agree};

/// Named more often than this, an entity's gender does not rest on the pronoun that is in question.
const WELL_KNOWN: i32 = 5;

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
    /// A translation's pronoun means somebody else than its source does, or has another gender or number.
    TranslationMismatch,
    /// The source leaves open who is meant, or their gender, and the translation had to choose.
    TranslationChoice,
}

impl Rule {
    pub const ALL: [Self; 7] = [
        Self::Ambiguous,
        Self::NoAntecedent,
        Self::Distant,
        Self::Disagreement,
        Self::Vague,
        Self::TranslationMismatch,
        Self::TranslationChoice,
    ];

    pub fn name(self) -> &'static str {
        ["ambiguous", "no-antecedent", "distant", "disagreement", "vague", "translation-mismatch", "translation-choice"]
            [self as usize]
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
    Distant {
        sentences: u32,
    },
    Gender,
    Number,
    Animacy,
    Vague,
    /// In a translation, each with what the source has instead.
    OtherGender(Gender),
    OtherNumber(Number),
    OtherPerson,
    ChosenPerson,
    ChosenGender,
}

impl Problem {
    pub fn rule(self) -> Rule {
        match self {
            Self::Ambiguous => Rule::Ambiguous,
            Self::NoAntecedent => Rule::NoAntecedent,
            Self::Distant { .. } => Rule::Distant,
            Self::Gender | Self::Number | Self::Animacy => Rule::Disagreement,
            Self::Vague => Rule::Vague,
            Self::OtherGender(_) | Self::OtherNumber(_) | Self::OtherPerson => Rule::TranslationMismatch,
            Self::ChosenPerson | Self::ChosenGender => Rule::TranslationChoice,
        }
    }
}

pub struct Finding<'a> {
    pub problem: Problem,
    pub anaphor: MentionRef<'a>,
    /// What it may mean, likeliest first.
    pub candidates: Vec<Sense<'a>>,
    pub original: Option<Original<'a>>,
}

/// For a finding in a translation, the source's words and what they may mean. These belong to the source's analysis.
pub struct Original<'a> {
    pub mention: MentionRef<'a>,
    pub senses: Vec<Sense<'a>>,
}

impl<'a> Finding<'a> {
    /// Its candidates, and then what its original may mean.
    pub fn senses(&self) -> impl Iterator<Item = &Sense<'a>> {
        self.candidates.iter().chain(self.original.iter().flat_map(|original| &original.senses))
    }

    /// Whether the writer has ignored it, or switched findings off around it.
    pub(crate) fn is_silenced(&self) -> bool {
        let Self { anaphor, problem, .. } = self;
        anaphor.marks().any(|mark| *mark == Mark::Ignore(problem.rule()))
            || anaphor.analysis.document(anaphor.part()).is_switched_off(anaphor.span().start)
    }
}

impl Analysis {
    /// The findings of every rule in one part, in order, less those that the writer has ignored or switched off.
    /// A bilingual file's targets are checked against its sources, where only ambiguity concerns the translator.
    pub fn findings(&self, part: usize, limits: Limits) -> Vec<Finding<'_>> {
        let mut findings = self.own_findings(part, limits);
        if let Some(originals) = self.originals_of(part) {
            findings.extend(Comparison::of_units(originals, self, part, 0..usize::MAX).findings(limits));
            findings.extend(
                originals.own_findings(part, limits).into_iter().filter(|own| own.problem == Problem::Ambiguous),
            );
            findings.sort_by_cached_key(|finding| (finding.anaphor.span(), finding.original.is_none()));
        }
        findings
    }

    fn own_findings(&self, part: usize, limits: Limits) -> Vec<Finding<'_>> {
        let suspects = self.segments_of(part).flat_map(|segment| {
            let suspects = self.segments[segment].links.iter().flat_map(|links| &links.suspects);
            suspects.filter_map(move |&index| self.mention(segment, index))
        });
        suspects.filter_map(|anaphor| anaphor.finding(limits)).filter(|finding| !finding.is_silenced()).collect()
    }
}

impl<'a> MentionRef<'a> {
    pub(crate) fn finding(self, limits: Limits) -> Option<Finding<'a>> {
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
                if candidates.first().and_then(fits) == Some(true) && self.entity().times_named() > WELL_KNOWN =>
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
        Some(Finding { problem, anaphor: self, candidates, original: None })
    }
}
