//! `referent compare`: a translation against its source.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use referent_resolver::{Analysis, Comparison, Finding};
use serde::Serialize;
use serde_json::json;

use super::{
    books::{Book, Books},
    found::{self, Found},
    places,
    report::{Text, side_by_side::side_by_side},
};
use crate::project::{Outside, Project, resolved};

#[derive(Args)]
pub struct Arguments {
    /// The original, or an XLIFF, TMX or PO file that has both sides
    source: PathBuf,
    /// Its translation, which may be a partial draft
    target: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// Each finding in its text, and then what could not be paired
    Text,
    Json,
    /// One page with the two side by side
    Html,
}

/// Text that has no counterpart, and so was not checked.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Unpaired<'a> {
    file: &'a str,
    side: &'static str,
    line: usize,
    end_line: usize,
    opening: String,
    #[serde(skip)]
    unit: &'static str,
}

pub fn run(Arguments { source, target, format }: &Arguments, outside: Outside) -> Result<ExitCode> {
    let file = target.as_ref().unwrap_or(source);
    ensure!(target.is_none() || resolved(source) != resolved(file), "the source and the translation are the same file");
    let project = Books::new(outside).project_of(file)?.0.clone();
    let original = target.as_ref().map(|_| read(source, Arc::new(project.for_source()))).transpose()?;
    let translation = read(file, project.clone())?;
    let names = [source, file].map(|file| file.display().to_string());
    let own = Text { file: &names[1], side: None, analysis: &translation, part: 0 };
    let (source, comparison) = match &original {
        Some(original) => (original, Comparison::of_texts(original, &translation)),
        None => {
            let originals = translation
                .originals_of(0)
                .context("name the translation too: only XLIFF, TMX and PO files hold both sides")?;
            (originals, Comparison::of_units(originals, &translation, 0, 0..usize::MAX))
        }
    };
    ensure!(
        !comparison.pairs().is_empty(),
        "nothing in {} could be paired with its source, so nothing was checked",
        names[1]
    );
    let texts = [Text { file: &names[0], analysis: source, ..own }, own];

    let (limits, locale) = (project.config.limits(), project.config.locale.unwrap_or_default());
    let rated = project.rated(comparison.findings(limits));
    let found: Vec<Found> =
        rated.iter().map(|(finding, severity)| Found::new(finding, *severity, file.as_path().into())).collect();
    let sides = texts.iter().zip(["source", "target"]).zip(comparison.unpaired());
    let unpaired: Vec<Unpaired> = sides
        .flat_map(|((text, side), gaps)| gaps.into_iter().map(move |gap| Unpaired::new(text, side, gap)))
        .collect();
    let output = match format {
        Output::Text => found::as_text(&found, 1) + &unpaired.iter().map(Unpaired::sentence).collect::<String>(),
        Output::Json => format!("{:#}\n", json!({"findings": found::as_json(&found), "unpaired": unpaired})),
        Output::Html => {
            let findings: Vec<Finding> = rated.into_iter().map(|(finding, _)| finding).collect();
            side_by_side(texts, &comparison, &findings, limits, locale)
        }
    };
    super::write_output(None, &output)?;
    Ok(u8::from(!found.is_empty()).into())
}

/// A file by itself, since the other chapters of its manuscript may have no counterparts.
fn read(file: &Path, project: Arc<Project>) -> Result<Analysis> {
    Book { project, chapters: vec![resolved(file)], wanted: vec![(0, file.to_owned())] }.read()
}

impl<'a> Unpaired<'a> {
    fn new(text: &Text<'a>, side: &'static str, prose: Range<usize>) -> Self {
        let document = text.analysis.document(text.part);
        let words = document.prose(prose.clone());
        let start = prose.start + words.len() - words.trim_start().len();
        let span = document.source_span(start..start + words.trim().len());
        let [line, end_line] = [span.start, span.end].map(|edge| places::position(document.source(), edge).0);
        let opening = words.trim().chars().take_while(|&c| c != '\n').take(40).collect();
        let unit = if places::has_lines(document) { "line" } else { "paragraph" };
        Self { file: text.file, side, line, end_line, opening, unit }
    }

    fn sentence(&self) -> String {
        let Self { file, side, line, end_line, opening, unit } = self;
        let place = if line == end_line { format!("{unit} {line}") } else { format!("{unit}s {line} to {end_line}") };
        let lack = if *side == "source" { "finished translation" } else { "source" };
        format!("not checked: {file}, {place} (“{opening}…”), for which no {lack} was found\n")
    }
}
