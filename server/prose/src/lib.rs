//! File formats as paragraphs of prose that know their place in the source.
//!
//! A [`Document`] has two coordinate systems. The *source* is the file as saved, addressed by [`SourceSpan`].
//! The *prose* is its paragraphs without markup or hard wraps, each ended by `\n`, addressed by plain byte ranges.

mod document;
mod markdown;
mod paragraph;
mod plain;

use std::{path::Path, str::FromStr};

pub use document::{Change, Document};
use paragraph::Paragraph;

/// A range of UTF-8 bytes in the untouched source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceSpan {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Plain,
    Markdown,
    /// A file to keep in step with, none of which is prose.
    Opaque,
}

impl Format {
    fn by_extension(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "md" | "markdown" | "mdown" | "mkd" => Some(Self::Markdown),
            "txt" | "text" => Some(Self::Plain),
            _ => None,
        }
    }

    /// The format that a file's extension stands for. Anything unknown is plain text.
    pub fn of_path(path: &Path) -> Self {
        Self::by_extension(path).unwrap_or(Self::Plain)
    }

    /// Whether a file found in a folder is prose, by its extension.
    pub fn is_known(path: &Path) -> bool {
        Self::by_extension(path).is_some()
    }

    /// Text as it must be written in this format to read as itself. Code spans are left as they are.
    pub fn escape(self, text: &str) -> String {
        match self {
            Self::Plain | Self::Opaque => text.to_owned(),
            Self::Markdown => markdown::escape(text),
        }
    }

    /// Splits `source`, which begins at a block boundary, into blocks.
    fn blocks(self, source: &str, at_top: bool) -> Vec<Block> {
        match self {
            Self::Opaque => Vec::new(),
            Self::Plain => plain::blocks(source),
            Self::Markdown => markdown::blocks(source, at_top),
        }
    }
}

impl FromStr for Format {
    type Err = String;

    /// By its name, which is also what editors call its language.
    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "text" => Ok(Self::Plain),
            "markdown" => Ok(Self::Markdown),
            _ => Err("the formats are text and markdown".into()),
        }
    }
}

/// A stretch of source at whose start parsing can begin afresh.
struct Block {
    start: usize,
    /// Each with the source offset that its own offsets count from.
    paragraphs: Vec<(usize, Paragraph)>,
    /// The offset of each comment that switches findings on (true) or off.
    switches: Vec<(usize, bool)>,
}

/// Whether `c` is a Chinese character.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3007}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}
