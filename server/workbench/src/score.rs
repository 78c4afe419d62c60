//! What each labelled anaphor should resolve to, and how often it does.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

use referent_resolver::{Analysis, MentionRef, Sense};

use crate::corpus::{Labelled, Question, Span, Usage};

/// The lines of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Pronouns,
    Phrases,
    Others,
    Empty,
    ExactSpans,
    Groups,
    /// Anaphors of something that no noun phrase names.
    Unnamed,
}

impl Measure {
    pub fn name(self) -> &'static str {
        ["pronouns", "phrases", "others", "empty", "exact spans", "groups", "unnamed"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Expected<'a> {
    Chain(usize),
    Nothing,
    Group(&'a [Span]),
    Answer(&'a Question),
}

/// One labelled anaphor.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub anaphor: Span,
    pub measure: Measure,
    pub expected: Expected<'a>,
}

/// The span that holds an antecedent, or all the members of a group.
pub fn extent(antecedent: &[MentionRef]) -> Option<Span> {
    let spans = || antecedent.iter().map(MentionRef::span);
    Some(Span(spans().min()?.start, spans().max()?.end))
}

impl Labelled {
    /// Each anaphor with an earlier noun phrase in its chain, each that has no antecedent, and each question.
    pub fn cases(&self) -> Vec<Case<'_>> {
        let mut cases = Vec::new();
        for (index, chain) in self.chains.iter().enumerate() {
            let first = chain.iter().filter(|&&span| self.is_noun(span)).map(|span| span.0).min().unwrap_or(usize::MAX);
            if first == usize::MAX && self.anaphors.is_some() {
                let unnamed = |&anaphor| Case { anaphor, measure: Measure::Unnamed, expected: Expected::Nothing };
                cases.extend(chain.iter().map(unnamed));
            }
            for &anaphor in chain.iter().filter(|span| span.0 > first) {
                let measure = match anaphor {
                    _ if self.is_demonstrative(anaphor) => Measure::Phrases,
                    _ if self.is_third_person(anaphor) => Measure::Pronouns,
                    _ if self.anaphors.iter().flatten().any(|&marked| marked == anaphor) => Measure::Others,
                    _ => continue,
                };
                cases.push(Case { anaphor, measure, expected: Expected::Chain(index) });
            }
        }
        for other in &self.others {
            let (measure, expected) = match other.usage {
                Usage::None | Usage::NotAnaphor => (Measure::Empty, Expected::Nothing),
                Usage::Group => (Measure::Groups, Expected::Group(&other.referents)),
                Usage::Ambiguous => continue,
            };
            cases.push(Case { anaphor: other.span, measure, expected });
        }
        let asked = self.questions.iter();
        cases.extend(asked.map(|asked| Case {
            anaphor: asked.pronoun,
            measure: Measure::Pronouns,
            expected: Expected::Answer(asked),
        }));
        cases
    }

    /// Whether a sense, or no antecedent, is the labelled answer.
    pub fn is_right(&self, expected: Expected, sense: Option<&Sense>) -> bool {
        let antecedent = sense.map_or(&[][..], |sense| &sense.antecedent);
        match expected {
            Expected::Chain(chain) => {
                extent(antecedent).and_then(|found| self.chain_of(found)).is_some_and(|(found, _)| found == chain)
            }
            Expected::Nothing => antecedent.is_empty(),
            Expected::Group(members) => {
                let is_member = |member: &MentionRef| self.holds_any(member.entity().mentions(), members) > 0;
                antecedent.len() == members.len() && antecedent.iter().all(is_member)
            }
            Expected::Answer(asked) => sense.is_some_and(|sense| {
                self.holds_any(sense.entity.mentions(), &asked.right) > 0
                    && self.holds_any(sense.entity.mentions(), &asked.wrong) == 0
            }),
        }
    }

    /// How many of the labelled spans are among these mentions.
    fn holds_any<'a>(&self, mentions: impl Iterator<Item = MentionRef<'a>>, labelled: &[Span]) -> usize {
        let found: Vec<Span> = mentions.map(|mention| mention.span().into()).collect();
        labelled.iter().filter(|&&gold| found.iter().any(|&span| self.matches(span, gold))).count()
    }
}

/// What go-to-definition gives at a labelled anaphor.
pub fn answer<'a>(analysis: &'a Analysis, anaphor: Span) -> Option<Sense<'a>> {
    analysis.mention_at(anaphor.0)?.definition()
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// How many were right, of how many.
    pub measures: BTreeMap<Measure, (usize, usize)>,
    /// Over the candidates of questions: rightly taken, wrongly taken, and wrongly left.
    candidates: [usize; 3],
}

impl Score {
    pub fn of(labelled: &Labelled, analysis: &Analysis) -> Self {
        let mut score = Self::default();
        for Case { anaphor, measure, expected } in labelled.cases() {
            let sense = answer(analysis, anaphor);
            let right = labelled.is_right(expected, sense.as_ref());
            if let Expected::Answer(asked) = expected {
                let held = |spans| sense.as_ref().map_or(0, |sense| labelled.holds_any(sense.entity.mentions(), spans));
                let found = held(&asked.right) > 0;
                score += Self {
                    candidates: [found.into(), held(&asked.wrong), (!found && !asked.right.is_empty()).into()],
                    ..Self::default()
                };
                if asked.right.is_empty() {
                    continue;
                }
            }
            score.count(measure, right);
            if let (Expected::Chain(_), Some(sense), true) = (expected, sense, right && labelled.anaphors.is_some()) {
                let exact = extent(&sense.antecedent)
                    .and_then(|found| labelled.chain_of(found))
                    .is_some_and(|(_, exact)| exact);
                score.count(Measure::ExactSpans, exact);
            }
        }
        score
    }

    pub fn count(&mut self, measure: Measure, right: bool) {
        let (hits, total) = self.measures.entry(measure).or_default();
        (*hits, *total) = (*hits + usize::from(right), *total + 1);
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        for (measure, (hits, total)) in other.measures {
            let ours = self.measures.entry(measure).or_default();
            *ours = (ours.0 + hits, ours.1 + total);
        }
        self.candidates.iter_mut().zip(other.candidates).for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        let mut total = Self::default();
        scores.for_each(|score| total += score);
        total
    }
}

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let part = |(measure, &(hits, total)): (&Measure, &(usize, usize))| {
            format!("{} {:.1}% of {total}", measure.name(), percent(hits, total))
        };
        let mut parts: Vec<String> = self.measures.iter().map(part).collect();
        let [taken, wrong, left] = self.candidates;
        parts.extend((taken > 0).then(|| format!("F1 {:.1}", percent(2 * taken, 2 * taken + wrong + left))));
        out.write_str(&parts.join(", "))
    }
}
