//! `referent resolve`: texts with their referents.

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::{Args, ValueEnum};
use referent_prose::Format;
use referent_resolver::{Analysis, Language};

use super::{books::Books, json::Report};
use crate::project::Config;

#[derive(Args)]
pub struct Arguments {
    /// Plain text or Markdown files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
    /// Read the input as this, whatever its extension
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// The text, with each referent in brackets after its pronoun
    Text,
    /// Entities, mentions, offsets and probabilities: one object for each file, on one line
    Json,
}

pub fn run(arguments: &Arguments, flags: Config) -> Result<ExitCode> {
    let mut books = Books::new(flags);
    arguments.files.iter().try_for_each(|file| books.add(file))?;
    let mut out = BufWriter::new(stdout().lock());
    let mut code = ExitCode::SUCCESS;
    for book in &books.books {
        let (mut analysis, errors) = book.open(arguments.from);
        code = errors.iter().fold(code, |_, (_, error)| super::report(error));
        super::settle(&mut analysis, book);
        for (part, file) in book.wanted.iter().filter(|(part, _)| errors.iter().all(|(unread, _)| unread != part)) {
            let name = file.display().to_string();
            match arguments.format {
                Output::Text if arguments.files.len() > 1 => {
                    writeln!(out, "==> {name} <==\n{}\n", annotated(&analysis, *part).trim_end())?
                }
                Output::Text => out.write_all(annotated(&analysis, *part).as_bytes())?,
                Output::Json => writeln!(out, "{}", serde_json::to_string(&Report::new(&name, &analysis, *part))?)?,
            }
        }
        out.flush()?;
    }
    Ok(code)
}

fn annotated(analysis: &Analysis, part: usize) -> String {
    let text = analysis.source(part).to_string();
    let (mut result, mut done) = (String::new(), 0);
    // A footnote is read after its paragraph, but stands inside it.
    let mut mentions: Vec<_> = analysis.mentions_in_part(part).collect();
    mentions.sort_by_cached_key(|mention| mention.span().end);
    for anaphor in mentions {
        let Some(resolution) = anaphor.resolution() else { continue };
        if let Some(best) = resolution.best.as_ref().filter(|best| !best.antecedent.is_empty()) {
            let end = anaphor.span().end;
            let space = if anaphor.language() == Language::English { " " } else { "" };
            let doubt = if resolution.is_doubtful() { "?" } else { "" };
            result.extend([&text[done..end], space, "[", &best.entity.name(), doubt, "]"]);
            done = end;
        }
    }
    result + &text[done..]
}
