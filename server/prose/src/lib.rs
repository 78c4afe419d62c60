//! File formats as paragraphs of prose that know their place in the source.
//!
//! A [`Document`] has two coordinate systems. The *source* is the file as saved, addressed by [`SourceSpan`].
//! The *prose* is its paragraphs without markup or hard wraps, each ended by `\n`, addressed by plain byte ranges.
//! A footnote follows the paragraph that it stands in, so the two do not always run in the same order.

mod assemble;
mod bilingual;
mod document;
mod formats;
mod marks;
mod paragraph;
mod passages;
mod rewrite;
mod scanner;
mod tags;
mod tokens;

use std::ops::Range;

pub use bilingual::{Side, Unit};
pub use document::{Change, Document};
pub use formats::Format;

/// A range of UTF-8 bytes in the untouched source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceSpan {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for SourceSpan {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// Whether `c` is a Chinese character.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3007}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}
