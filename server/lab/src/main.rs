//! The developers' tool: makes the resolver's tables and weights from a folder of corpora.

mod readings;
mod tables;

use std::{cmp::Reverse, collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use clap::Parser;
use readings::Readings;
use referent_prose::Format;
use referent_resolver::{Analysis, Entity, Language, Settings, Weights, cores};
use referent_workbench::{analyse, corpus, fit::fit, misses::misses, score::Score};

/// Where the resolver's data files are.
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../resolver/data");

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Remake the word tables in server/resolver/data
    Tables { corpora: PathBuf },
    /// Refit server/resolver/data/weights.toml on the dev sets, and score the result on them
    Weights { corpora: PathBuf },
    /// List the wrong answers on a corpus, with stored readings
    Misses { corpus: PathBuf },
    /// List the main characters of a text with their names and pronouns, with stored readings
    Cast { text: PathBuf },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Tables { corpora } => tables::make(&corpora, Path::new(DATA)),
        Command::Weights { corpora } => refit(&corpora),
        Command::Misses { corpus } => list_misses(&corpus),
        Command::Cast { text } => list_cast(&text),
    }
}

/// The files of one language whose names pass `test`, in order.
fn files(corpora: &Path, language: Language, test: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let paths = corpora.join(language.code()).read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<Result<_>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| test(&name.to_string_lossy())));
    paths.sort();
    Ok(paths)
}

fn list_misses(path: &Path) -> Result<()> {
    let (settings, readings) = (Arc::<Settings>::default(), Readings::open());
    let found = analyse(&corpus::read(path)?, &settings, &readings, |labelled, analysis| {
        misses(labelled, analysis, &settings.weights)
    });
    found.iter().flatten().for_each(|miss| println!("{:?} {}", miss.kind, miss.report));
    readings.save()
}

fn list_cast(path: &Path) -> Result<()> {
    let text: Vec<String> = corpus::lines(path)?.collect::<Result<_>>()?;
    let (mut analysis, readings) = (Analysis::new(&text.join("\n"), Format::Plain, Arc::default()), Readings::open());
    analysis.settle(&readings, cores());
    let mut words: HashMap<Entity, BTreeMap<&str, usize>> = HashMap::new();
    analysis.mentions().for_each(|mention| *words.entry(mention.entity()).or_default().entry(mention.text()).or_default() += 1);
    let mut cast: Vec<_> = words.into_iter().map(|(entity, words)| (Reverse(words.values().sum::<usize>()), entity.name(), words)).collect();
    cast.sort();
    for (Reverse(count), name, words) in cast.into_iter().take(40) {
        let mut words: Vec<_> = words.into_iter().map(|(word, count)| (Reverse(count), word)).collect();
        words.sort();
        let words = words.iter().take(16).map(|(Reverse(count), word)| format!("{word} {count}"));
        println!("{name} ({count}): {}", words.collect::<Vec<_>>().join(", "));
    }
    readings.save()
}

/// The reader was trained on the train sets, and is too sure of itself there to be weighed on them.
fn refit(corpora: &Path) -> Result<()> {
    let mut sets = Vec::new();
    for language in Language::ALL {
        for path in files(corpora, language, |name| name.ends_with(".dev.jsonl.gz"))? {
            sets.push((path.strip_prefix(corpora)?.display().to_string(), corpus::read(&path)?));
        }
    }
    let readings = Readings::open();
    let texts: Vec<_> = sets.iter().flat_map(|(_, texts)| texts.clone()).collect();
    let weights: Weights = fit(&texts, Settings::default(), &readings);
    readings.save()?;
    let header = "# Made by `referent-lab weights`. Each feature is described in src/link/evidence.rs.\n";
    std::fs::write(Path::new(DATA).join("weights.toml"), format!("{header}{weights}"))?;
    let settings = Arc::new(Settings { weights });
    for (name, texts) in &sets {
        println!("{name}: {}", analyse(texts, &settings, &readings, Score::of).into_iter().sum::<Score>());
    }
    Ok(())
}
