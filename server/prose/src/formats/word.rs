//! The text of a Word file: a line for each paragraph, with a tab before each of its footnotes.

use crate::tokens::{Kind, Tokens, lines};

pub(super) fn read(tokens: &mut Tokens) {
    for (span, line) in lines(tokens.source).filter(|(_, line)| !line.is_empty()) {
        tokens.mark(span.start, Kind::Boundary);
        let mut start = span.start;
        for paragraph in line.split('\t') {
            tokens.push(start..start + paragraph.len(), Kind::Text);
            tokens.mark(start + paragraph.len(), Kind::Break);
            start += paragraph.len() + 1;
        }
    }
}
