//! Fits the ranker's weights: a softmax over each anaphor's candidates, by maximum likelihood.

use std::sync::Arc;

use referent_resolver::{Analysis, Evidence, Feature, Language, Read, Settings, Side, Weights, softmax};

use crate::{analyse, corpus::Labelled};

/// Evidence depends on earlier decisions, so fitting and resolving take turns this many times.
const ROUNDS: usize = 4;
/// How strongly the weights of all languages together are held near 0, and each language's near those.
const SHARED_PULL: f32 = 0.5;
const OWN_PULL: f32 = 12.0;

/// The candidates of one anaphor, each with whether it is right. At least one is.
struct Example {
    language: Language,
    candidates: Vec<(Evidence, bool)>,
}

/// Weights for `texts`, starting from those in `settings`. A language that they lack keeps its weights.
pub fn fit(texts: &[Labelled], mut settings: Settings, reader: &dyn Read) -> Weights {
    for _ in 0..ROUNDS {
        let examples: Vec<Example> =
            analyse(texts, &Arc::new(settings.clone()), reader, examples).into_iter().flatten().collect();
        let shared = descend(&examples.iter().collect::<Vec<_>>(), Evidence::default(), SHARED_PULL);
        for language in Language::ALL {
            let own: Vec<&Example> = examples.iter().filter(|example| example.language == language).collect();
            if !own.is_empty() {
                *settings.weights.of_mut(language) = descend(&own, shared, OWN_PULL);
            }
        }
    }
    settings.weights
}

fn examples(labelled: &Labelled, analysis: &Analysis) -> Vec<Example> {
    let cases = labelled.cases();
    let example = |(anaphor, scored): (referent_resolver::MentionRef, Vec<referent_resolver::Scored>)| {
        let case = cases.iter().find(|case| case.anaphor.0 == anaphor.span().start)?;
        let judged = scored
            .iter()
            .map(|candidate| (candidate.evidence, labelled.is_right(case.expected, candidate.sense.as_ref())));
        let candidates: Vec<(Evidence, bool)> = judged.collect();
        candidates.iter().any(|&(_, right)| right).then_some(Example { language: anaphor.language(), candidates })
    };
    analysis.candidates().filter_map(example).collect()
}

/// Minimizes the loss plus `pull` times half the squared distance from `prior`, by resilient steps (Rprop).
fn descend(examples: &[&Example], prior: Evidence, pull: f32) -> Evidence {
    const STEPS: usize = 250;
    let (mut weights, mut last) = (prior, Evidence::default());
    let mut steps = prior.0.map(|_| 0.05_f32);
    for _ in 0..STEPS {
        let mut slope = gradient(examples, &weights);
        for (index, step) in steps.iter_mut().enumerate() {
            let slope = &mut slope.0[index];
            *slope += pull * (weights.0[index] - prior.0[index]);
            if *slope * last.0[index] < 0.0 {
                (*step, *slope) = (*step * 0.5, 0.0);
            } else if *slope != 0.0 {
                *step = (*step * 1.2).min(0.5);
                let moved = weights.0[index] - step.copysign(*slope);
                weights.0[index] = match Feature::ALL[index].side() {
                    Side::For => moved.max(0.0),
                    Side::Against => moved.min(0.0),
                    Side::Either => moved,
                };
            }
        }
        last = slope;
    }
    weights
}

/// Of the negative log of the probability that goes to right candidates.
fn gradient(examples: &[&Example], weights: &Evidence) -> Evidence {
    let mut total = Evidence::default();
    for Example { candidates, .. } in examples {
        let scores: Vec<f32> = candidates.iter().map(|(evidence, _)| evidence.dot(weights)).collect();
        let right =
            scores.iter().zip(candidates).map(|(&score, &(_, right))| if right { score } else { f32::NEG_INFINITY });
        let wanted = softmax(right.collect());
        for (((evidence, _), given), wanted) in candidates.iter().zip(softmax(scores)).zip(wanted) {
            total.0.iter_mut().zip(evidence.0).for_each(|(total, value)| *total += (given - wanted) * value);
        }
    }
    total
}
