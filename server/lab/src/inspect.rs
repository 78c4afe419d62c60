//! Shows what the resolver makes of a corpus or a novel.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use referent_prose::Format;
use referent_resolver::{
    Analysis, Entity, Finding, Kind, Language, Limits, Ranker, Read, Rule, Settings, Weights, cores,
};
use referent_workbench::{corpus, misses::evaluate, score::percent};

pub fn eval(corpora: &[PathBuf], data: &Path, ranker: Ranker, quiet: bool, reader: &dyn Read) -> Result<()> {
    // Read afresh, so that a refit can be scored without a build.
    let weights = Weights::parse(&std::fs::read_to_string(data.join("weights.toml"))?).map_err(anyhow::Error::msg)?;
    let settings = Arc::new(Settings { ranker, weights, ..Settings::default() });
    for path in corpora {
        let (score, report) = evaluate(&corpus::read(path)?, &settings, reader, !quiet, &|| ());
        println!("{report}{}: {score}", path.display());
    }
    Ok(())
}

/// A text, or each document of a corpus as a part.
fn analyse_text(path: &Path, reader: &dyn Read) -> Result<Analysis> {
    let texts = match path.to_string_lossy().contains(".jsonl") {
        true => corpus::read(path)?.into_iter().map(|labelled| labelled.text).collect(),
        false => vec![corpus::lines(path)?.collect::<Result<Vec<_>>>()?.join("\n")],
    };
    let mut analysis = Analysis::empty(Arc::default());
    texts.iter().for_each(|text| _ = analysis.add_part("", text, Format::Plain));
    analysis.settle(reader, cores());
    Ok(analysis)
}

/// Counts the findings of the default rules, and prints `shown` of them, evenly spread.
pub fn findings(path: &Path, shown: usize, reader: &dyn Read) -> Result<()> {
    let analysis = analyse_text(path, reader)?;
    let all = (0..analysis.parts()).flat_map(|part| analysis.findings(part, Limits::default()));
    let all: Vec<Finding> = all.filter(|finding| finding.problem.rule() != Rule::Vague).collect();
    for Finding { problem, anaphor, candidates, .. } in
        all.iter().step_by(all.len().div_ceil(shown.max(1)).max(1)).take(shown)
    {
        let (source, start) = (analysis.source(anaphor.part()), anaphor.span().start);
        let reach = if anaphor.language() == Language::English { 260 } else { 90 };
        let before = source
            .slice(source.byte_to_char(start).saturating_sub(reach)..source.byte_to_char(start))
            .to_string()
            .replace('\n', "¶");
        let names: Vec<String> = candidates.iter().map(|sense| sense.entity.name()).collect();
        println!(
            "{problem:?} {names:?}: {before}⟦{}⟧{}",
            anaphor.text(),
            anaphor.sentence().1.chars().take(reach / 4).collect::<String>()
        );
    }
    let anaphors = analysis.mentions().filter(|mention| mention.kind() == Kind::Pronoun).count();
    let count =
        |rule: Rule| format!("{} {}", rule.name(), all.iter().filter(|finding| finding.problem.rule() == rule).count());
    let counts = Rule::ALL.map(count)[..4].join(", ");
    println!("{}: {:.2} for each 100 of {anaphors} pronouns ({counts})", path.display(), percent(all.len(), anaphors));
    Ok(())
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
