//! `referent resolve`: texts with their referents.

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use anyhow::Result;
use clap::{Args, ValueEnum};
use referent_prose::Format;
use referent_resolver::{Analysis, Language, Settings};

use crate::files;

/// Below this confidence a referent is shown with a question mark.
const DOUBTFUL: f32 = 0.6;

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

pub fn run(arguments: &Arguments, settings: Settings) -> Result<ExitCode> {
    let settings = Arc::new(settings);
    let mut out = BufWriter::new(stdout().lock());
    let mut code = ExitCode::SUCCESS;
    for path in &arguments.files {
        let text = match files::read(path) {
            Ok(text) => text,
            Err(error) => {
                code = super::report(&error);
                continue;
            }
        };
        let name = path.display().to_string();
        let mut analysis = Analysis::new(&text, arguments.from.unwrap_or(Format::of_path(path)), settings.clone());
        super::settle(&mut analysis, &name);
        match arguments.format {
            Output::Text if arguments.files.len() > 1 => {
                writeln!(out, "==> {name} <==\n{}\n", annotated(&text, &analysis).trim_end())?
            }
            Output::Text => out.write_all(annotated(&text, &analysis).as_bytes())?,
            Output::Json => writeln!(out, "{}", serde_json::to_string(&super::json::Report::new(&name, &analysis))?)?,
        }
        out.flush()?;
    }
    Ok(code)
}

fn annotated(text: &str, analysis: &Analysis) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for anaphor in analysis.mentions() {
        let Some(best) = anaphor.resolution().and_then(|resolution| resolution.best) else { continue };
        if !best.antecedent.is_empty() {
            let end = anaphor.span().end;
            let space = if anaphor.language() == Language::English { " " } else { "" };
            let doubt = if best.probability < DOUBTFUL { "?" } else { "" };
            result.extend([&text[done..end], space, "[", &best.entity.name(), doubt, "]"]);
            done = end;
        }
    }
    result + &text[done..]
}
