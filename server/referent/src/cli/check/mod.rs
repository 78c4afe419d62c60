//! `referent check`: the findings in files and folders.

mod baseline;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use referent_prose::Format;
use referent_resolver::in_parallel;

use super::{
    books::{Book, Books},
    found::{self, Found},
};
use crate::project::{Outside, Preset, Severity, resolved};

/// A book with more windows than this is read on all cores, and a smaller one on one, beside others.
const LONG: usize = 40;

#[derive(Args)]
pub struct Arguments {
    /// Files, and folders to search for texts that git does not ignore
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
    /// In place of the preset in referent.toml
    #[arg(long, value_enum)]
    preset: Option<Preset>,
    /// Exit with 1 only for findings at least this severe; with off, never
    #[arg(long, value_enum, default_value_t = Severity::Hint, value_name = "SEVERITY")]
    fail_on: Severity,
    /// Leave out the findings that this file accepts
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept all present findings, by writing them to this file
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// Each finding in its source
    Text,
    Json,
    /// For code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(arguments: &Arguments, mut outside: Outside) -> Result<ExitCode> {
    outside.flags.preset = arguments.preset;
    let accepted = arguments.baseline.as_deref().map(baseline::read).transpose()?;
    let (books, mut errors) = gather(&arguments.paths, outside);
    let bar = super::progress_bar(
        books.iter().flat_map(|book| &book.chapters).map(|file| super::size(file)).sum(),
        "Checking".into(),
    );
    let (mut found, mut files) = (Vec::new(), 0);
    for (findings, unread) in
        in_parallel(&books, books.iter().map(Book::threads).min().unwrap_or(1), |book| check(book, &bar))
    {
        files += findings.len();
        found.extend(findings.into_iter().flatten());
        errors.extend(unread);
    }
    bar.finish_and_clear();
    found.sort_by(|a, b| (&a.file, a.span).cmp(&(&b.file, b.span)));
    accepted.into_iter().for_each(|accepted| accepted.remove_from(&mut found));

    match &arguments.write_baseline {
        // Written from half the files, it would drop what was accepted in the rest.
        Some(_) if !errors.is_empty() => {}
        Some(path) => baseline::write(path, &std::mem::take(&mut found))?,
        None => {
            let output = match arguments.format {
                Output::Text => found::as_text(&found, files),
                Output::Json => format!("{:#}\n", found::as_json(&found)),
                Output::Sarif => format!("{:#}\n", found::as_sarif(&found)),
                Output::Github => found.iter().map(found::as_annotation).collect(),
            };
            super::write_output(None, &output)?;
        }
    }
    let fails = found.iter().any(|found| found.severity >= arguments.fail_on);
    Ok(errors.iter().fold(u8::from(fails).into(), |_, error| super::report(error)))
}

fn gather(paths: &[PathBuf], outside: Outside) -> (Vec<Book>, Vec<anyhow::Error>) {
    let (mut books, mut errors) = (Books::new(outside), Vec::<anyhow::Error>::new());
    let mut add = |file: &Path| {
        let (project, _) = books.project_of(file)?;
        if project.is_excluded(&resolved(file)) { Ok(()) } else { books.add(file) }
    };
    for path in paths {
        let outcomes: Vec<Result<()>> = match path.is_dir() {
            true => {
                let entries = ignore::WalkBuilder::new(path).require_git(false).sort_by_file_name(Ord::cmp).build();
                let is_text = |entry: &ignore::DirEntry| entry.path().is_file() && Format::is_known(entry.path());
                entries.filter(|entry| entry.as_ref().map_or(true, is_text)).map(|entry| add(entry?.path())).collect()
            }
            false => vec![add(path)],
        };
        errors.extend(outcomes.into_iter().filter_map(Result::err));
    }
    // One broken settings file is met once for each text under it.
    errors.dedup_by_key(|error| error.to_string());
    (books.books, errors)
}

/// The findings of each file that could be read.
fn check(book: &Book, bar: &ProgressBar) -> (Vec<Vec<Found>>, Vec<anyhow::Error>) {
    let (mut analysis, errors) = book.open(None);
    let (bytes, windows) = (book.chapters.iter().map(|file| super::size(file)).sum::<usize>(), analysis.progress().1);
    let threads = if windows > LONG { book.threads() } else { 1 };
    analysis.settle_reporting(&book.reader(&analysis), threads, &|| bar.inc((bytes / windows.max(1)) as u64));
    let in_part = |(part, file): &(usize, PathBuf)| {
        let file: Arc<Path> = file.strip_prefix(".").unwrap_or(file).into();
        let findings = book.project.findings(&analysis, *part).into_iter();
        findings.map(|(finding, severity)| Found::new(&finding, severity, file.clone())).collect::<Vec<_>>()
    };
    let read = book.wanted.iter().filter(|(part, _)| errors.iter().all(|(unread, _)| unread != part));
    (read.map(in_part).collect(), errors.into_iter().map(|(_, error)| error).collect())
}
