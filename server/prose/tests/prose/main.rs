//! What counts as prose in each format, and that edits keep it right.

mod bilingual;
mod edits;
mod markup;
mod rewrites;
mod text;

use referent_prose::{Document, Format, SourceSpan};

fn open(format: Format, source: &str) -> Document {
    let mut document = Document::new(format);
    document.edit(SourceSpan { start: 0, end: 0 }, source);
    document
}

fn prose(document: &Document) -> String {
    document.prose(0..document.prose_len())
}

#[track_caller]
fn check(format: Format, source: &str, expected: &str) {
    assert_eq!(prose(&open(format, source)), expected);
}

/// The source behind the first `word` of the prose.
fn written<'a>(format: Format, source: &'a str, word: &str) -> &'a str {
    let document = open(format, source);
    let start = prose(&document).find(word).unwrap();
    let span = document.source_span(start..start + word.len());
    assert_eq!(document.prose_offset(span.start), Some(start));
    &source[span.start..span.end]
}
