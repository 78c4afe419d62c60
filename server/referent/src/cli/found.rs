//! Findings as text, JSON, SARIF and GitHub annotations.

use std::{
    io::{IsTerminal, stdout},
    path::Path,
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use referent_prose::SourceSpan;
use referent_resolver::{Finding, MentionRef, Rule};
use ropey::Rope;
use serde_json::{Value, json};

use super::places;
use crate::{
    project::{Severity, key_within},
    wording::{Locale, counted},
};

/// How far from its pronoun a candidate is still shown, and how much of a long line around them, in bytes.
const NEAR: usize = 400;
const MARGIN: usize = 60;
const NOT_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A finding that has outlived its analysis.
pub struct Found {
    pub file: Arc<Path>,
    source: Rope,
    has_lines: bool,
    pub span: SourceSpan,
    pub rule: Rule,
    pub severity: Severity,
    message: String,
    /// Its sentence, with the word in brackets.
    pub sentence: String,
    /// In a translation, the same of the source.
    original: Option<String>,
    /// The name and the place of each candidate in the same file.
    candidates: Vec<(String, SourceSpan)>,
}

/// Each in its source, and then how many there are in so many files.
pub fn as_text(found: &[Found], files: usize) -> String {
    let is_coloured = stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() }.term_width(usize::MAX / 4);
    let snippets: String = found.iter().map(|found| annotated(found, &renderer) + "\n\n").collect();
    format!("{snippets}{} in {}\n", counted(found.len(), "finding"), counted(files, "file"))
}

impl Found {
    pub fn new(finding: &Finding, severity: Severity, file: Arc<Path>) -> Self {
        let (anaphor, (before, after)) = (finding.anaphor, finding.anaphor.sentence());
        let is_here = |member: &&MentionRef| member.part() == anaphor.part();
        let candidates = finding.candidates.iter().flat_map(|sense| {
            sense.antecedent.iter().filter(is_here).map(|member| (sense.entity.name(), member.span()))
        });
        Self {
            file,
            source: anaphor.document().source().clone(),
            has_lines: places::has_lines(anaphor.document()),
            span: anaphor.span(),
            rule: finding.problem.rule(),
            severity,
            message: Locale::English.finding(finding),
            sentence: format!("{before}[{}]{after}", anaphor.text()),
            original: finding.original.as_ref().map(|own| {
                let (before, after) = own.mention.sentence();
                format!("{before}[{}]{after}", own.mention.text())
            }),
            candidates: candidates.collect(),
        }
    }

    /// The line and column of a span's start and of its end.
    fn corners(&self, span: SourceSpan) -> [usize; 4] {
        let [(line, column), (end_line, end_column)] =
            [span.start, span.end].map(|edge| places::position(&self.source, edge));
        [line, column, end_line, end_column]
    }

    fn path(&self) -> String {
        key_within(None, &self.file)
    }

    /// One of the names for an error, a warning and anything less.
    fn level<T: Copy>(&self, names: [T; 3]) -> T {
        names[usize::from(self.severity < Severity::Error) + usize::from(self.severity < Severity::Warning)]
    }
}

fn annotated(found: &Found, renderer: &Renderer) -> String {
    let Found { source, span, .. } = found;
    let near: Vec<_> = found.candidates.iter().filter(|(_, other)| other.start.abs_diff(span.start) <= NEAR).collect();
    let edges = || near.iter().map(|(_, other)| other).chain([span]).flat_map(|span| [span.start, span.end]);
    let (first, last) = (edges().min().unwrap_or(0), edges().max().unwrap_or(0));
    // A paragraph is often one long line, so only the part around the marks is shown.
    let whole = |offset: usize| source.char_to_byte(source.byte_to_char(offset));
    let start = whole(first.saturating_sub(MARGIN).max(source.line_to_byte(source.byte_to_line(first))));
    let end = whole((last + MARGIN).min(source.line_to_byte(source.byte_to_line(last) + 1)));
    let text: String = source
        .byte_slice(start..end)
        .chars()
        .map(|c| if c.is_control() && !"\n\r\t".contains(c) && c.len_utf8() == 1 { ' ' } else { c })
        .collect();
    let mark = |kind: AnnotationKind, span: &SourceSpan| kind.span(span.start - start..span.end - start);
    let snippet = Snippet::source(text.trim_end())
        .line_start(source.byte_to_line(start) + 1)
        .annotation(mark(AnnotationKind::Primary, span));
    let snippet = snippet.annotations(near.iter().map(|(_, span)| mark(AnnotationKind::Context, span)));
    let [line, column, ..] = found.corners(*span);
    let level = [Level::ERROR, Level::WARNING, Level::INFO][found.level([0, 1, 2])].clone();
    let title = level.primary_title(&found.message).id(found.rule.name());
    let origin = match found.has_lines {
        true => Origin::path(found.path()).line(line).char_column(column),
        false => Origin::path(format!("{}, paragraph {line}", found.path())),
    };
    let original = found.original.iter().map(|sentence| Level::NOTE.with_name("source").message(sentence));
    let rendered = renderer.render(&[title.element(origin).element(snippet).elements(original)]);
    // The snippet may start within a line, so its place is given apart. The renderer then adds an empty second one.
    let lines = rendered.lines().enumerate().filter(|&(index, line)| index != 3 || !line.contains(":::"));
    lines.map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

pub fn as_json(found: &[Found]) -> Value {
    found.iter().map(as_object).collect()
}

fn as_object(found: &Found) -> Value {
    let place = |span: SourceSpan| {
        let [line, column, end_line, end_column] = found.corners(span);
        json!({"line": line, "column": column, "endLine": end_line, "endColumn": end_column})
    };
    let text = found.source.byte_slice(found.span.start..found.span.end).to_string();
    let candidates = found.candidates.iter().map(|(name, span)| json!({"name": name, "range": place(*span)}));
    let mut object = json!({
        "file": found.path(),
        "range": place(found.span),
        "text": text,
        "rule": found.rule,
        "severity": found.severity,
        "message": found.message,
        "candidates": Value::from_iter(candidates),
    });
    found.original.iter().for_each(|sentence| object["source"] = sentence.as_str().into());
    if !found.has_lines {
        object["paragraph"] = object["range"]["line"].clone();
    }
    object
}

pub fn as_sarif(found: &[Found]) -> Value {
    let result = |found: &Found| {
        let location = |span: SourceSpan| {
            let [line, column, end_line, end_column] = found.corners(span);
            json!({
                "artifactLocation": {"uri": utf8_percent_encode(&found.path(), NOT_IN_PATHS).to_string()},
                "region": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
            })
        };
        // Square brackets make links in a SARIF message.
        let message = |text: &str| json!({"text": text.replace('[', "\\[").replace(']', "\\]")});
        let related = found
            .candidates
            .iter()
            .map(|(name, span)| json!({"physicalLocation": location(*span), "message": message(name)}));
        json!({
            "ruleId": found.rule,
            "level": found.level(["error", "warning", "note"]),
            "message": message(&found.message),
            "locations": [{"physicalLocation": location(found.span)}],
            "relatedLocations": Value::from_iter(related),
        })
    };
    let driver = json!({"name": "Referent", "version": env!("CARGO_PKG_VERSION"), "rules": Rule::ALL.map(|rule| json!({"id": rule}))});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": Value::from_iter(found.iter().map(result))}],
    })
}

pub fn as_annotation(found: &Found) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let ([line, column, end_line, end_column], level) =
        (found.corners(found.span), found.level(["error", "warning", "notice"]));
    let (file, rule) = (escape(&found.path()).replace(':', "%3A").replace(',', "%2C"), found.rule.name());
    format!(
        "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={rule}::{}\n",
        escape(&found.message)
    )
}
