//! `referent learn`: count tables from the user's own Chinese texts.

use std::{fs::File, path::PathBuf, process::ExitCode, thread};

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use parking_lot::Mutex;
use referent_prose::Format;
use referent_resolver::{Counter, cores};
use referent_workbench::corpus;

use crate::files;

#[derive(Args)]
pub struct Arguments {
    /// Texts, or JSON Lines (.jsonl or .jsonl.gz) with a "text" on each line
    #[arg(required = true, value_name = "CORPUS")]
    corpora: Vec<PathBuf>,
    /// Where to write the tables, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out collocations seen fewer times than this
    #[arg(long, default_value_t = 2, value_name = "COUNT")]
    least: u32,
}

type Texts = Box<dyn Iterator<Item = Result<(String, Format)>> + Send>;

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    super::check_output(arguments.output.as_deref(), &arguments.corpora)?;

    let bar = super::progress_bar(arguments.corpora.iter().map(|path| super::size(path)).sum(), "Counting".into());
    let texts = arguments
        .corpora
        .iter()
        .flat_map(|path| texts(path, &bar).unwrap_or_else(|error| Box::new([Err(error)].into_iter())));
    let texts = Mutex::new(texts);
    let count = || {
        let mut counter = Counter::default();
        for text in std::iter::from_fn(|| texts.lock().next()) {
            let (text, format) = text?;
            counter.add(&text, format);
        }
        anyhow::Ok(counter)
    };
    let mut total = Counter::default();
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores().min(4)).map(|_| scope.spawn(count)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().expect("counting panicked").map(|counter| total.merge(counter)))
    })?;
    bar.finish_and_clear();
    ensure!(!total.is_empty(), "there is no Chinese prose to count in these files");
    super::write_output(arguments.output.as_deref(), &total.table(arguments.least))
}

fn texts(path: &PathBuf, bar: &ProgressBar) -> Result<Texts> {
    if !path.to_string_lossy().trim_end_matches(".gz").ends_with(".jsonl") {
        let text = files::read(path)?;
        bar.inc(text.len() as u64);
        return Ok(Box::new([Ok((text, Format::of_path(path)))].into_iter()));
    }
    let file = bar.wrap_read(File::open(path).with_context(|| format!("cannot open {}", path.display()))?);
    Ok(Box::new(corpus::documents(path, file).map(|labelled| Ok((labelled?.text, Format::Plain)))))
}
