//! Places as the command line names them. Lines and columns count from 1, and columns are code points.

use referent_prose::{Document, Format};
use ropey::Rope;

pub fn position(source: &Rope, offset: usize) -> (usize, usize) {
    let line = source.byte_to_line(offset);
    (line + 1, source.byte_to_char(offset) - source.line_to_char(line) + 1)
}

/// A Word file has no lines. Each of its paragraphs counts as one, and is called what it is.
pub fn has_lines(document: &Document) -> bool {
    document.format() != Format::Docx
}
