//! `referent resolve`: texts with their referents.

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::{Args, ValueEnum};
use maud::html;
use referent_prose::{Format, Side};

use super::{
    books::Books,
    report::{Text, conllu, html, json::Report, table, text},
};
use crate::project::Outside;

#[derive(Args)]
pub struct Arguments {
    /// Texts in any format that Referent reads, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
    /// Read the input as this, whatever its extension
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    /// The text, with each referent in brackets after its pronoun
    Text,
    /// Entities, mentions, offsets and probabilities: one object for each text, on one line
    Json,
    /// One page with coloured chains, doubtful pronouns, the cast and where each character appears
    Html,
    /// A row for each anaphor, for a spreadsheet
    Csv,
    /// The chains as CorefUD
    Conllu,
    /// The text, with names in place of the pronouns that are beyond doubt
    Resolved,
}

pub fn run(Arguments { files, format, from }: &Arguments, outside: Outside) -> Result<ExitCode> {
    let mut books = Books::new(outside);
    files.iter().try_for_each(|file| books.add(file))?;
    let (mut out, mut code) = (BufWriter::new(stdout().lock()), ExitCode::SUCCESS);
    let (mut corefud, mut sections) = (conllu::Writer::default(), Vec::new());
    if *format == Output::Csv {
        out.write_all(table::HEADER.as_bytes())?;
    }
    for book in &books.books {
        let (mut analysis, errors) = book.open(*from);
        code = errors.iter().fold(code, |_, (_, error)| super::report(error));
        super::settle(&mut analysis, book);
        let readable = book.wanted.iter().filter(|(part, _)| errors.iter().all(|(unread, _)| unread != part));
        let names: Vec<(usize, String)> = readable.map(|(part, file)| (*part, file.display().to_string())).collect();
        let by_file: Vec<Vec<Text>> = names.iter().map(|(part, name)| Text::sides(name, &analysis, *part)).collect();
        let (mut texts, config) = (by_file.iter().flatten(), &book.project.config);
        match format {
            Output::Text | Output::Resolved => {
                for sides in &by_file {
                    let text = if *format == Output::Text {
                        text::annotated(sides)
                    } else {
                        text::resolved(sides, config.limits())
                    };
                    match files.len() {
                        1 => out.write_all(text.as_bytes())?,
                        _ => writeln!(out, "==> {} <==\n{}\n", sides[0].file, text.trim_end())?,
                    }
                }
            }
            Output::Json => texts
                .try_for_each(|text| anyhow::Ok(writeln!(out, "{}", serde_json::to_string(&Report::new(text))?)?))?,
            Output::Csv => texts.try_for_each(|text| table::write(text, &mut out))?,
            Output::Conllu => texts.try_for_each(|text| corefud.write(text, &mut out))?,
            Output::Html => {
                let (sources, others): (Vec<Text>, Vec<Text>) = texts.partition(|text| text.side == Some(Side::Source));
                for texts in [sources, others].iter().filter(|texts| !texts.is_empty()) {
                    sections.push(html::section(
                        texts,
                        config.limits(),
                        config.locale.unwrap_or_default(),
                        sections.len(),
                    ));
                }
            }
        }
        out.flush()?;
    }
    if !sections.is_empty() {
        let (book, body) = (&books.books[0], html! { @for section in sections { (section) } });
        out.write_all(html::page(&book.name(), book.project.config.locale.unwrap_or_default(), body).as_bytes())?;
    }
    out.flush()?;
    Ok(code)
}
