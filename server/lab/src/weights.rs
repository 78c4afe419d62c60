//! Refits the weights that ship with the program.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use referent_resolver::{Language, Ranker, Read, Settings};
use referent_workbench::{analyse, corpus, fit::fit, score::Score};

/// The reader was trained on the train sets, and is too sure of itself there to be weighed on them. Salience takes no
/// links from it, and so also learns from the Chinese and Korean train passages.
pub fn refit(corpora: &Path, rankers: &[Ranker], data: &Path, reader: &dyn Read) -> Result<()> {
    let mut sets = Vec::new();
    for language in Language::ALL {
        for path in crate::files(corpora, language, |name| name.ends_with(".dev.jsonl.gz"))? {
            sets.push((path.strip_prefix(corpora)?.display().to_string(), corpus::read(&path)?));
        }
    }
    let mut settings = Settings::default();
    for &ranker in rankers {
        let mut texts: Vec<_> = sets.iter().flat_map(|(_, texts)| texts.clone()).collect();
        for language in ["zh", "ko"].into_iter().filter(|_| ranker == Ranker::Salience) {
            texts.extend(corpus::read(&corpora.join(language).join("passages.train.jsonl.gz"))?);
        }
        settings.ranker = ranker;
        settings.weights.overlay(fit(&texts, settings.clone(), reader));
        if ranker == Ranker::Default {
            crate::ambiguity::fit(corpora, &mut settings, reader)?;
        }
        println!("{}", ranker.name());
        for (name, texts) in &sets {
            println!(
                "{name}: {}",
                analyse(texts, &Arc::new(settings.clone()), reader, Score::of).into_iter().sum::<Score>()
            );
        }
    }
    Ok(std::fs::write(data.join("weights.toml"), settings.weights.to_string())?)
}
