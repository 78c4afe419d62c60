//! Maximum likelihood for a softmax over each anaphor's candidates.

use referent_resolver::{Evidence, Feature, Side, softmax};

use crate::fit::{Example, Judged};

/// The candidates that a veto left in, of each example where a right one is among them.
fn contests<'a>(examples: &[&'a Example]) -> Vec<Vec<&'a Judged>> {
    let contests = examples
        .iter()
        .map(|example| example.candidates.iter().filter(|candidate| !candidate.is_out).collect::<Vec<_>>());
    contests.filter(|contest| contest.iter().any(|candidate| candidate.is_right)).collect()
}

/// Minimizes the loss plus `pull` times half the squared distance from `prior`, by resilient steps (Rprop).
pub fn descend(examples: &[&Example], prior: Evidence, pull: f32) -> Evidence {
    const STEPS: usize = 150;
    let contests = contests(examples);
    let is_seen = |feature| contests.iter().flatten().any(|candidate| candidate.evidence[feature] != 0.0);
    let (mut weights, mut last) = (prior, Evidence::default());
    let mut steps = Evidence(prior.0.map(|_| 0.05));
    for _ in 0..STEPS {
        let mut slope = gradient(&contests, &weights);
        for &feature in Feature::ALL {
            slope[feature] += pull * (weights[feature] - prior[feature]);
            if slope[feature] * last[feature] < 0.0 {
                (steps[feature], slope[feature]) = (steps[feature] * 0.5, 0.0);
            } else if slope[feature] != 0.0 {
                steps[feature] = (steps[feature] * 1.2).min(0.5);
                let moved = weights[feature] - steps[feature].copysign(slope[feature]);
                weights[feature] = match feature.side() {
                    Side::For => moved.max(0.0),
                    Side::Against => moved.min(0.0),
                    Side::Either => moved,
                };
            }
        }
        last = slope;
    }
    // A feature that these examples never show is kept only where the prior has seen it count against a candidate.
    Feature::ALL
        .iter()
        .filter(|&&feature| is_seen(feature) || feature.side() == Side::Against)
        .map(|&feature| (feature, weights[feature]))
        .collect()
}

/// The multiple of `weights` that gives the truest probabilities. The order of the candidates stays as it is.
pub fn sharpened(weights: Evidence, examples: &[&Example]) -> Evidence {
    let contests = contests(examples);
    let scaled = |scale: f32| Evidence(weights.0.map(|weight| weight * scale));
    let (mut low, mut high) = (0.1, 30.0);
    for _ in 0..16 {
        let middle = f32::midpoint(low, high);
        *(if gradient(&contests, &scaled(middle)).dot(&weights) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    scaled(low)
}

/// Of the negative log of the probability that goes to right candidates.
fn gradient(contests: &[Vec<&Judged>], weights: &Evidence) -> Evidence {
    let mut total = Evidence::default();
    for candidates in contests {
        let scores: Vec<f32> = candidates.iter().map(|candidate| candidate.evidence.dot(weights)).collect();
        let right = scores
            .iter()
            .zip(candidates)
            .map(|(&score, candidate)| if candidate.is_right { score } else { f32::NEG_INFINITY });
        let wanted = softmax(right.collect());
        for ((candidate, given), wanted) in candidates.iter().zip(softmax(scores)).zip(wanted) {
            total.0.iter_mut().zip(candidate.evidence.0).for_each(|(total, value)| *total += (given - wanted) * value);
        }
    }
    total
}
