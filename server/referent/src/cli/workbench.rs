//! `referent eval` and `referent fit`: score labelled text, read the errors, and learn new weights.

use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Result, ensure};
use clap::Args;
use referent_resolver::{Reader, Settings};
use referent_workbench::{
    Remembering, analyse,
    corpus::{self, Labelled},
    misses::evaluate,
};

#[derive(Args)]
pub struct Eval {
    /// Labelled text: JSON Lines, or CorefUD (.conllu), either of them gzipped or not
    #[arg(required = true, value_name = "CORPUS")]
    corpora: Vec<PathBuf>,
    /// Print only the scores, without the wrong answers
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Args)]
pub struct Fit {
    /// Labelled text, as for eval
    #[arg(required = true, value_name = "CORPUS")]
    corpora: Vec<PathBuf>,
    /// Where to write the weights, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn eval(arguments: &Eval, settings: Settings) -> Result<ExitCode> {
    let corpora: Vec<Vec<Labelled>> = arguments.corpora.iter().map(|path| corpus::read(path)).collect::<Result<_>>()?;
    let (settings, mut out) = (Arc::new(settings), stdout().lock());
    let mut scores = Vec::new();
    for (path, texts) in arguments.corpora.iter().zip(corpora) {
        ensure!(!texts.is_empty(), "{} holds no documents", path.display());
        let bar = super::progress_bar(texts.len(), format!("Reading {}", path.display()));
        let (score, report) = evaluate(&texts, &settings, &Reader, !arguments.quiet, &|| bar.inc(1));
        bar.finish_and_clear();
        out.write_all(report.as_bytes())?;
        scores.push(format!("{}: {score}", path.display()));
    }
    writeln!(out, "{}", scores.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

pub fn fit(arguments: &Fit, settings: Settings) -> Result<ExitCode> {
    super::check_output(arguments.output.as_deref(), &arguments.corpora)?;
    let texts = arguments.corpora.iter().map(|path| corpus::read(path)).collect::<Result<Vec<_>>>()?.concat();
    ensure!(texts.iter().any(|labelled| !labelled.cases().is_empty()), "there are no labelled anaphors in these files");
    let (reader, bar) = (Remembering::default(), super::progress_bar(texts.len(), "Reading".into()));
    analyse(&texts, &Arc::new(settings.clone()), &reader, |_, _| bar.inc(1));
    bar.finish_and_clear();
    super::write_output(
        arguments.output.as_deref(),
        &referent_workbench::fit::fit(&texts, settings, &reader).to_string(),
    )
}
