//! Trains the Chinese name tagger, an averaged perceptron.

use std::{ops::Range, path::Path, sync::Arc};

use anyhow::Result;
use referent_resolver::{Category, Features, Kind, NameTagger, Read, simplify};
use referent_workbench::{
    analyse,
    corpus::{self, Labelled},
};

const EPOCHS: usize = 8;
/// This share of the steps hides each name's own spelling, so that the tagger learns to find names it has not seen.
const BLINDED: f32 = 0.7;
/// Features with only smaller weights than this are dropped.
const LEAST_WEIGHT: i8 = 6;

struct Sample {
    features: Vec<Features>,
    labels: Vec<usize>,
    /// Only people are labelled.
    is_partial: bool,
}

/// A fifth of the name corpus is kept for measuring.
pub fn is_held_out(labelled: &Labelled) -> bool {
    labelled.id.ends_with(['0', '5'])
}

/// The phrases of the chains that any of these pronouns refer to.
pub fn called(labelled: &Labelled, pronouns: &[&str]) -> Vec<Range<usize>> {
    let chains = labelled
        .chains
        .iter()
        .filter(|chain| chain.iter().any(|&span| pronouns.contains(&&*simplify(labelled.words(span)))));
    chains.flatten().filter(|&&span| labelled.is_noun(span)).map(|span| span.0..span.1).collect()
}

pub fn train(corpora: &Path, reader: &dyn Read) -> Result<Vec<u8>> {
    let sample = |labelled: &Labelled, names: Vec<(Range<usize>, Category)>, is_partial| Sample {
        features: NameTagger::features(&labelled.text),
        labels: NameTagger::labels(&labelled.text, &names),
        is_partial,
    };
    let mut samples = Vec::new();
    for labelled in corpus::read(&corpora.join("zh/tags.train.jsonl.gz"))?
        .iter()
        .filter(|text| !text.kinds.is_empty() && !is_held_out(text))
    {
        let category = |kind: &str| {
            [("person", Category::Person), ("organization", Category::Organization)]
                .into_iter()
                .find(|(name, _)| *name == kind)
        };
        samples.push(sample(
            labelled,
            labelled.kinds.iter().filter_map(|(start, end, kind)| Some((*start..*end, category(kind)?.1))).collect(),
            false,
        ));
    }
    // The passages label only the people whom pronouns refer to, so the reader supplies the other names.
    let passages = corpus::read(&corpora.join("zh/passages.train.jsonl.gz"))?;
    samples.extend(analyse(&passages, &Arc::default(), reader, |labelled, analysis| {
        let read = analysis
            .mentions()
            .filter(|mention| mention.kind() == Kind::Name && mention.category() == Some(Category::Person));
        let people: Vec<_> = called(labelled, &["他", "她"])
            .into_iter()
            .chain(read.map(|name| name.span().start..name.span().end))
            .collect();
        let mut names: Vec<(Range<usize>, Category)> = Vec::new();
        for name in NameTagger::names_in(&labelled.text, &people) {
            if names.iter().all(|(known, _)| known.end <= name.start || name.end <= known.start) {
                names.push((name, Category::Person));
            }
        }
        sample(labelled, names, true)
    }));

    // The mean of the weights over all steps is the last weights, less each update scaled by how late it came.
    let (mut current, mut mean) = (NameTagger::default(), NameTagger::default());
    let (mut random, steps) = (fastrand::Rng::with_seed(1), EPOCHS * samples.len());
    for step in 0..steps {
        if step % samples.len() == 0 {
            random.shuffle(&mut samples);
        }
        let Sample { features, labels, is_partial } = &samples[step % samples.len()];
        let mut features = features.clone();
        if random.f32() < BLINDED {
            features.iter_mut().for_each(NameTagger::blind);
        }
        for ((features, &right), given) in features.iter().zip(labels).zip(current.decode(&features)) {
            if right == given || (*is_partial && right == 0 && given >= 5) {
                continue;
            }
            for (tagger, size) in [(&mut current, 1.0), (&mut mean, (steps - step) as f32 / steps as f32)] {
                for &feature in features.iter().filter(|&&feature| feature != 0) {
                    let weights = tagger.0.entry(feature).or_default();
                    weights[right] += size;
                    weights[given] -= size;
                }
            }
        }
    }
    Ok(mean.to_bytes(LEAST_WEIGHT))
}
