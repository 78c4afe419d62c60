//! The subcommands other than the server.

mod books;
pub mod cast;
pub mod check;
pub mod compare;
mod found;
pub mod learn;
mod places;
mod report;
pub mod resolve;
pub mod workbench;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Result, ensure};

use indicatif::{ProgressBar, ProgressStyle};
use referent_resolver::Analysis;

/// Prints an error, and gives the exit code for it. A reader that stops reading our output is no error.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("referent: {error:#}");
    ExitCode::from(2)
}

/// A bar on standard error, if that is a terminal.
fn progress_bar(length: usize, message: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)").expect("the template is valid");
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Reads a whole book, with a progress bar if that takes a while.
fn settle(analysis: &mut Analysis, book: &books::Book) {
    let bar = progress_bar(analysis.progress().1, format!("Reading {}", book.name()));
    let read = AtomicU64::new(0);
    analysis.settle_reporting(&book.reader(analysis), book.threads(), &|| {
        let read = read.fetch_add(1, Relaxed);
        if bar.elapsed() > Duration::from_millis(500) {
            bar.set_position(read);
        }
    });
}

/// In bytes, or 0 for a file that is not there.
fn size(file: &Path) -> usize {
    file.metadata().map_or(0, |metadata| metadata.len() as usize)
}

/// Refuses an output file that is also an input.
fn check_output(output: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    let output = output.and_then(|path| path.canonicalize().ok());
    ensure!(
        output.is_none() || inputs.iter().all(|input| input.canonicalize().ok() != output),
        "the output would overwrite an input"
    );
    Ok(())
}

pub fn write_output(path: Option<&Path>, text: &str) -> Result<ExitCode> {
    match path {
        Some(path) => crate::files::write(path, text)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}
