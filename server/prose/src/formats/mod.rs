//! The formats: how each is told, read and written.

mod asciidoc;
mod html;
mod latex;
mod markdown;
mod plain;
mod po;
mod rst;
mod subtitles;
mod tmx;
mod typst;
mod word;
mod xliff;

use std::{path::Path, str::FromStr};

use crate::{
    Side,
    assemble::{Structure, assemble},
    marks::Marks,
    paragraph::Paragraph,
    tags,
    tokens::Tokens,
};

/// How many blocks on each side a format may look at to read one.
pub(crate) const NEIGHBOURS: usize = 6;
/// Front matter and headers must end within this many bytes, so that an edit further down cannot change what they are.
pub(crate) const HEAD_LIMIT: usize = 16 * 1024;

/// A bilingual format carries the side whose text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Plain,
    Markdown,
    Latex,
    Typst,
    Html,
    Rst,
    AsciiDoc,
    Srt,
    Vtt,
    Po(Side),
    Xliff(Side),
    Tmx(Side),
    /// Text taken out of a Word file: a line for each paragraph, with a tab before each of its footnotes.
    Docx,
    /// A file to keep in step with, none of which is prose.
    Opaque,
}

/// Each format with its names, our own first and then editors', and its extensions.
const FORMATS: [(Format, &[&str], &[&str]); 13] = [
    (Format::Plain, &["text", "plaintext"], &["txt", "text"]),
    (Format::Markdown, &["markdown"], &["md", "markdown", "mdown", "mkd"]),
    (Format::Latex, &["latex", "tex", "plaintex"], &["tex", "ltx", "latex"]),
    (Format::Typst, &["typst"], &["typ"]),
    (Format::Html, &["html", "xhtml"], &["html", "htm", "xhtml"]),
    (Format::Rst, &["rst", "restructuredtext"], &["rst"]),
    (Format::AsciiDoc, &["asciidoc", "adoc"], &["adoc", "asciidoc"]),
    (Format::Srt, &["srt", "subrip"], &["srt"]),
    (Format::Vtt, &["vtt", "webvtt"], &["vtt"]),
    (Format::Po(Side::Target), &["po", "pot", "gettext"], &["po", "pot"]),
    (Format::Xliff(Side::Target), &["xliff", "xlf"], &["xliff", "xlf", "sdlxliff", "mqxliff", "mxliff"]),
    (Format::Tmx(Side::Target), &["tmx"], &["tmx"]),
    (Format::Docx, &[], &["docx"]),
];

impl Format {
    fn by_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        FORMATS.iter().find(|(_, _, extensions)| extensions.contains(&&*extension)).map(|&(format, ..)| format)
    }

    /// The format that a file's extension stands for. Anything unknown is plain text.
    pub fn of_path(path: &Path) -> Self {
        Self::by_extension(path).unwrap_or(Self::Plain)
    }

    /// Whether a file found in a folder is prose, by its extension.
    pub fn is_known(path: &Path) -> bool {
        Self::by_extension(path).is_some() && !Self::is_lock_file(path)
    }

    /// Whether it is the file that Word keeps beside an open document.
    pub fn is_lock_file(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
    }

    /// Every known extension, without its dot.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().flat_map(|(_, _, extensions)| extensions.iter().copied())
    }

    /// The format that reads the source side of the same file, if it is bilingual.
    pub fn source_side(self) -> Option<Self> {
        match self {
            Self::Po(_) => Some(Self::Po(Side::Source)),
            Self::Xliff(_) => Some(Self::Xliff(Side::Source)),
            Self::Tmx(_) => Some(Self::Tmx(Side::Source)),
            _ => None,
        }
    }

    /// Why a text is no file of this format, where reading it would silently give nothing.
    pub fn flaw(self, text: &str) -> Option<String> {
        let (name, parts) = match self {
            Self::Srt | Self::Vtt => return subtitles::flaw(text),
            Self::Po(_) => ("PO", "msgid"),
            Self::Xliff(_) => ("XLIFF", "<trans-unit> or <unit> with a <source>"),
            Self::Tmx(_) => ("TMX", "<tu> with a <seg>"),
            _ => return None,
        };
        let (_, structure) = self.parse(text, true, &self.preamble(&text[..text.ceil_char_boundary(HEAD_LIMIT)]));
        structure.units.is_empty().then(|| match tags::flaw(text).filter(|_| !matches!(self, Self::Po(_))) {
            Some(flaw) => format!("no {name} unit can be read from it: {flaw}"),
            None => format!("it has no {parts} that holds text, so it is empty or not {name}"),
        })
    }

    /// What the first bytes of a file say about how to read the rest.
    pub(crate) fn preamble(self, head: &str) -> String {
        if let Self::Tmx(_) = self { tmx::preamble(head) } else { String::new() }
    }

    /// Parses `source`, which begins at the top of the file or at a boundary.
    pub(crate) fn parse(self, source: &str, at_top: bool, preamble: &str) -> (Marks<Paragraph>, Structure) {
        let body = if at_top { source.trim_start_matches('\u{feff}') } else { source };
        let skipped = source.len() - body.len();
        let text = match self {
            Self::Markdown => with_line_feeds(body, "\r\n"),
            Self::Latex => latex::prepared(&with_line_feeds(body, " \n")),
            _ => with_line_feeds(body, " \n"),
        };
        let mut tokens = Tokens::new(&text);
        match self {
            Self::Plain => plain::read(&mut tokens),
            Self::Markdown => markdown::read(&mut tokens, at_top),
            Self::Latex => latex::read(&mut tokens),
            Self::Typst => typst::read(&mut tokens),
            Self::Html => html::read(&mut tokens),
            Self::Rst => rst::read(&mut tokens),
            Self::AsciiDoc => asciidoc::read(&mut tokens),
            Self::Srt | Self::Vtt => subtitles::read(&mut tokens),
            Self::Po(side) => po::read(&mut tokens, side),
            Self::Xliff(side) => xliff::read(&mut tokens, side),
            Self::Tmx(side) => tmx::read(&mut tokens, side, preamble),
            Self::Docx => word::read(&mut tokens),
            Self::Opaque => {}
        }
        let mut tokens = tokens.finish();
        tokens.iter_mut().for_each(|token| token.span = token.span.start + skipped..token.span.end + skipped);
        assemble(source, &tokens)
    }

    /// Text as it must be written in this format to read as itself, if it can be.
    pub(crate) fn escape(self, text: &str, in_cdata: bool) -> Option<String> {
        Some(match self {
            Self::Plain | Self::Opaque => text.to_owned(),
            Self::Markdown => markdown::escape(text),
            Self::Latex => latex::escape(text),
            Self::Typst => typst::escape(text),
            Self::Rst => rst::escape(text),
            Self::AsciiDoc => asciidoc::escape(text),
            Self::Srt => subtitles::spelled_in_srt(text)?.to_owned(),
            Self::Html | Self::Vtt | Self::Xliff(_) | Self::Tmx(_) => tags::escape(text, in_cdata),
            Self::Po(_) => po::escape(text),
            Self::Docx => return None,
        })
    }
}

impl FromStr for Format {
    type Err = String;

    /// By its name, or by what an editor calls its language.
    fn from_str(name: &str) -> Result<Self, String> {
        let found = FORMATS.iter().find(|(_, names, _)| names.contains(&&*name.to_ascii_lowercase()));
        found.map(|&(format, ..)| format).ok_or_else(|| {
            let names: Vec<&str> = FORMATS.iter().filter_map(|(_, names, _)| names.first().copied()).collect();
            format!("the formats are {}", names.join(", "))
        })
    }
}

/// The same text with a line feed for each lone CR, and two other bytes for each CRLF, so that offsets are kept.
fn with_line_feeds(source: &str, crlf: &str) -> String {
    source.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join(crlf)
}

/// `text` with each of the `special` characters spelled another way.
fn escape_with(text: &str, special: &str, spell: impl Fn(char) -> String) -> String {
    text.chars().map(|c| if special.contains(c) { spell(c) } else { c.into() }).collect()
}
