//! Fits a ranker's weights to labelled text, and learns the context patterns of Korean common nouns.

use std::{collections::BTreeMap, sync::Arc};

use referent_resolver::{
    Analysis, Evidence, Feature, Kind, Language, MentionRef, Ranker, Read, Scored, Settings, Weights,
};

use crate::{
    analyse,
    corpus::Labelled,
    descent::{descend, sharpened},
    score::Expected,
};

/// Evidence depends on earlier decisions, so fitting and resolving take turns this many times.
const ROUNDS: usize = 3;
/// How strongly the weights of all languages together are held near 0, and each language's near those.
const SHARED_PULL: f32 = 2.0;
const OWN_PULL: f32 = 12.0;
/// A context pattern is kept if it is seen this often, around antecedents at this share of their overall rate.
const PATTERN_SIGHTINGS: usize = 5;
const PATTERN_RATE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Judged {
    pub evidence: Evidence,
    pub is_right: bool,
    pub is_out: bool,
    /// Under the salience ranker, where the mention ends.
    pub place: Option<usize>,
}

/// The candidates of one labelled anaphor.
pub struct Example {
    pub language: Language,
    pub candidates: Vec<Judged>,
}

/// The tables of the settings' ranker, and for salience the context patterns, for each language that `texts` have.
pub fn fit(texts: &[Labelled], mut settings: Settings, reader: &dyn Read) -> Weights {
    let (ranker, mut fitted) = (settings.ranker, Weights::default());
    if ranker == Ranker::Salience && texts.iter().any(|labelled| labelled.language == Language::Korean) {
        fitted.set_patterns(Language::Korean, &context_patterns(texts, &settings, reader));
    }
    let mut examples: Vec<Example> = Vec::new();
    for round in 1..=ROUNDS {
        settings.weights.overlay(fitted.clone());
        // Fitted to one round's examples alone, the weights swing between two solutions, each mending the other's errors.
        examples.extend(analyse(texts, &Arc::new(settings.clone()), reader, self::examples).into_iter().flatten());
        let (shared_pull, own_pull) = (SHARED_PULL * round as f32, OWN_PULL * round as f32);
        let shared = descend(&examples.iter().collect::<Vec<_>>(), Evidence::default(), shared_pull);
        for language in Language::ALL {
            let own: Vec<&Example> = examples.iter().filter(|example| example.language == language).collect();
            match (ranker, language) {
                _ if own.is_empty() => {}
                (Ranker::Salience, Language::Chinese) => {
                    fitted.set(ranker, language, sharpened(entropy_weights(&own), &own))
                }
                (Ranker::Salience, _) => fitted.set(ranker, language, descend(&own, Evidence::default(), shared_pull)),
                _ => fitted.set(ranker, language, descend(&own, shared, own_pull)),
            }
        }
    }
    fitted
}

/// Judges the salience ranker's candidates as the papers do:
/// a mention is right if it is in the labelled chain, even as a pronoun.
pub fn judge(labelled: &Labelled, expected: Expected, candidates: &[Scored]) -> Vec<Judged> {
    let is_in_chain = |mention: MentionRef| match expected {
        Expected::Chain(chain) => {
            labelled.chains[chain].iter().any(|&gold| labelled.matches(mention.span().into(), gold))
        }
        _ => false,
    };
    let judged = |candidate: &Scored| Judged {
        evidence: candidate.evidence,
        is_right: match (candidate.mention, expected) {
            (Some(mention), Expected::Chain(_)) if !candidate.evidence.has(Feature::Nameless) => is_in_chain(mention),
            _ => labelled.is_right(expected, candidate.sense.as_ref()),
        },
        is_out: candidate.is_out,
        place: candidate.mention.map(|mention| mention.span().end),
    };
    candidates.iter().map(judged).collect()
}

fn examples(labelled: &Labelled, analysis: &Analysis) -> Vec<Example> {
    let cases = labelled.cases();
    let example = |(anaphor, scored): (MentionRef, Vec<Scored>)| {
        let case = cases.iter().find(|case| case.anaphor.0 == anaphor.span().start)?;
        Some(Example { language: anaphor.language(), candidates: judge(labelled, case.expected, &scored) })
    };
    analysis.candidates().filter_map(example).collect()
}

/// The Chinese paper's Equation 4. The nearest right candidate is a positive instance, and those between it and the
/// anaphor are negative ones.
pub fn entropy_weights(examples: &[&Example]) -> Evidence {
    let instances: Vec<&Judged> = (examples.iter())
        .flat_map(|example| {
            let nearest =
                example.candidates.iter().filter(|candidate| candidate.is_right).filter_map(|right| right.place).max();
            example.candidates.iter().filter(move |candidate| nearest.is_some() && candidate.place >= nearest)
        })
        .collect();
    let weight = |feature: Feature| {
        let entropy = |value: bool| {
            let subset = || instances.iter().filter(|instance| instance.evidence.has(feature) == value);
            let (all, positive) =
                (subset().count() as f32, subset().filter(|instance| instance.is_right).count() as f32);
            let bits = |part: f32| if part > 0.0 { -part * (part / all).log2() } else { 0.0 };
            bits(positive) + bits(all - positive)
        };
        1.0 - (entropy(true) + entropy(false)) / instances.len().max(1) as f32
    };
    Feature::chinese_paper().iter().map(|&feature| (feature, weight(feature))).collect()
}

/// The bigrams and trigrams that stand around names and labelled antecedents about as often as around other nouns.
fn context_patterns(texts: &[Labelled], settings: &Settings, reader: &dyn Read) -> Vec<String> {
    let sightings = |labelled: &Labelled, analysis: &Analysis| {
        let nouns = analysis.mentions().filter(|mention| {
            mention.language() == Language::Korean && matches!(mention.kind(), Kind::Name | Kind::Noun)
        });
        let is_antecedent =
            |noun: &MentionRef| noun.kind() == Kind::Name || labelled.chain_of(noun.span().into()).is_some();
        nouns.map(|noun| (noun.context_patterns(), is_antecedent(&noun))).collect::<Vec<_>>()
    };
    let sightings: Vec<_> =
        analyse(texts, &Arc::new(settings.clone()), reader, sightings).into_iter().flatten().collect();
    let overall =
        sightings.iter().filter(|(_, is_antecedent)| *is_antecedent).count() as f32 / sightings.len().max(1) as f32;
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (patterns, is_antecedent) in &sightings {
        // At the edge of a sentence, one pattern repeats another.
        for pattern in patterns.iter().filter(|pattern| !pattern.starts_with('+') && !pattern.ends_with('+')) {
            let (hits, all) = counts.entry(pattern).or_default();
            (*hits, *all) = (*hits + usize::from(*is_antecedent), *all + 1);
        }
    }
    let is_telling =
        |&(hits, all): &(usize, usize)| all >= PATTERN_SIGHTINGS && hits as f32 >= PATTERN_RATE * overall * all as f32;
    counts.into_iter().filter(|(_, counts)| is_telling(counts)).map(|(pattern, _)| pattern.to_owned()).collect()
}
