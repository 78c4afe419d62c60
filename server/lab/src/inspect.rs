//! Shows what the resolver makes of a corpus or a novel.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use referent_prose::Format;
use referent_resolver::{Analysis, Entity, Ranker, Read, Settings, cores};
use referent_workbench::{corpus, misses::evaluate};

pub fn eval(corpora: &[PathBuf], ranker: Ranker, quiet: bool, reader: &dyn Read) -> Result<()> {
    let settings = Arc::new(Settings { ranker, ..Settings::default() });
    for path in corpora {
        let (score, report) = evaluate(&corpus::read(path)?, &settings, reader, !quiet, &|| ());
        println!("{report}{}: {score}", path.display());
    }
    Ok(())
}

pub fn analyse_text(path: &Path, reader: &dyn Read) -> Result<Analysis> {
    let lines: Vec<String> = corpus::lines(path)?.collect::<Result<_>>()?;
    let mut analysis = Analysis::new(&lines.join("\n"), Format::Plain, Arc::default());
    analysis.settle(reader, cores());
    Ok(analysis)
}

pub fn cast(path: &Path, reader: &dyn Read) -> Result<()> {
    let analysis = analyse_text(path, reader)?;
    let mut words: HashMap<Entity, BTreeMap<&str, usize>> = HashMap::new();
    analysis
        .mentions()
        .for_each(|mention| *words.entry(mention.entity()).or_default().entry(mention.text()).or_default() += 1);
    let mut cast: Vec<_> = words
        .into_iter()
        .map(|(entity, words)| (Reverse(words.values().sum::<usize>()), entity.name(), words))
        .collect();
    cast.sort();
    for (Reverse(count), name, words) in cast.into_iter().take(25) {
        let mut words: Vec<_> = words.into_iter().map(|(word, count)| (Reverse(count), word)).collect();
        words.sort();
        let words = words.iter().take(16).map(|(Reverse(count), word)| format!("{word} {count}"));
        println!("{name} ({count}): {}", words.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
