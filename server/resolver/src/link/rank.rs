//! Scores the things that an anaphor could mean, and picks one.

use super::{Choice, Evidence, Feature, MentionId, Referent, Resolved, discourse::Discourse};
use crate::{
    Language, Ranker,
    mention::{Anaphor, Class},
    reader::softmax,
};

/// A guess with its confidence helps more than silence, so "no antecedent" counts for this share of its probability.
/// Under the salience ranker, whose papers always pick a candidate, it counts for less still.
const RETICENCE: [f32; 2] = [0.4, 0.1];
/// How many readings are kept, for hover and for later pronouns to take on.
const KEPT: usize = 4;

pub(crate) struct Candidate {
    /// `None` for "no antecedent".
    pub choice: Option<Choice>,
    /// Under the salience ranker, the mention that was weighed.
    pub mention: Option<MentionId>,
    pub evidence: Evidence,
    /// Whether a veto leaves it no chance.
    pub is_out: bool,
    /// What the writer's cast adds to its score.
    pub bias: f32,
    pub probability: f32,
}

impl Candidate {
    pub fn new(choice: Option<Choice>, evidence: Evidence) -> Self {
        Self { choice, mention: None, evidence, is_out: false, bias: 0.0, probability: 0.0 }
    }
}

/// A probability in coarse steps, so that a small change upstream soon stops changing anything.
pub(super) fn rounded(probability: f32) -> f32 {
    (probability * 200.0).floor() / 200.0
}

/// A log scale that is 0 for no mass at all.
pub(super) fn log_mass(mass: f32) -> f32 {
    (mass.max(0.0) / 0.01).ln_1p()
}

pub(super) fn log_odds(probability: f32) -> f32 {
    log_mass(probability) - log_mass(1.0 - probability)
}

/// 1 for each feature that a ranker has in a language, and 0 for the rest.
pub(super) fn features_of(ranker: Ranker, language: Language) -> Evidence {
    let is_papers = |feature: Feature| {
        Feature::chinese_paper().contains(&feature)
            || Feature::korean_paper().any(|own| own == feature)
            || feature == Feature::SameCategory
    };
    let has = |feature: Feature| match ranker {
        Ranker::Reader => feature.is_readers(),
        Ranker::Salience => language.has_feature(feature) || feature.is_prior() || Feature::vetoes().contains(&feature),
        Ranker::Default => language.has_feature(feature) || !is_papers(feature),
    };
    Feature::ALL.iter().map(|&feature| (feature, f32::from(has(feature)))).collect()
}

impl Discourse<'_> {
    /// The candidates for the current mention, with the answer first and the rest by their probability.
    pub fn rank(&mut self, anaphor: Anaphor) -> Vec<Candidate> {
        let (mut candidates, unseen) = match self.context.settings.ranker {
            Ranker::Salience => (self.salient(anaphor), 0.0),
            Ranker::Default | Ranker::Reader => self.supported(anaphor),
        };
        candidates.push(self.nothing(anaphor, unseen));
        self.apply_cast(anaphor, &mut candidates);
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.evidence.combine(&self.features, |value, has| value * has));
        let score = |candidate: &Candidate| {
            if candidate.is_out { f32::NEG_INFINITY } else { candidate.evidence.dot(&self.weights) + candidate.bias }
        };
        let probabilities = softmax(candidates.iter().map(score).collect());
        candidates
            .iter_mut()
            .zip(probabilities)
            .for_each(|(candidate, probability)| candidate.probability = probability);
        let reticence = RETICENCE[usize::from(self.context.settings.ranker == Ranker::Salience)];
        let standing =
            |candidate: &Candidate| candidate.probability * if candidate.choice.is_none() { reticence } else { 1.0 };
        candidates.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
        candidates
    }

    /// Takes the first candidate, and keeps the likely ones and the one at `rival`.
    pub fn decide(&mut self, anaphor: Anaphor, mut candidates: Vec<Candidate>, rival: Option<usize>) -> Resolved {
        if let Some(choice) = candidates[0].choice.as_mut().filter(|_| anaphor.class == Class::Demonstrative) {
            self.widen_set(choice);
        }
        let taken = candidates[0].choice.as_ref().map(|choice| choice.referent.clone());
        // Doubt would grow with every link of a long chain, so what is passed on leans to the winner and to the reader.
        let squares: f32 = candidates.iter().map(|candidate| candidate.probability.powi(2)).sum();
        let mut choices: Vec<Choice> = Vec::new();
        for (index, Candidate { choice, probability, .. }) in candidates.into_iter().enumerate() {
            let Some(choice) = choice else { continue };
            let belief = f32::midpoint(choice.belief, probability * probability / squares);
            let has_room = choices.len() < KEPT && (probability >= 0.01 || (choices.is_empty() && taken.is_some()));
            match choices.iter_mut().find(|known| {
                known.referent == choice.referent
                    && (known.antecedent.len() < 2 || known.antecedent == choice.antecedent)
            }) {
                Some(known) => known.probability += probability,
                None if has_room || rival == Some(index) => {
                    choices.push(Choice { probability, belief: rounded(belief), ..choice })
                }
                None => {}
            }
        }
        choices.iter_mut().for_each(|choice| choice.probability = rounded(choice.probability));
        let linked = taken.is_some();
        Resolved {
            linked,
            choices: choices.into(),
            ..Resolved::settled(taken.unwrap_or(Referent::Unnamed(self.current().id)))
        }
    }

    fn nothing(&self, anaphor: Anaphor, unseen: f32) -> Candidate {
        use Feature::*;
        let mention = self.current().mention;
        let mut evidence = Evidence::default();
        evidence[Nothing] = 1.0;
        evidence.flag(NothingForPerson, anaphor.class == Class::Personal);
        evidence.flag(NothingForPlural, anaphor.class == Class::Plural);
        evidence.flag(NothingForOpen, anaphor.class == Class::Open);
        evidence.flag(NothingForDemonstrative, anaphor.class == Class::Demonstrative);
        evidence.flag(NothingIdiom, mention.syntax.is_idiom);
        evidence[NothingEmpty] = log_odds(mention.impression.empty);
        evidence[NothingInSight] = log_mass(unseen);
        Candidate::new(None, evidence)
    }
}
