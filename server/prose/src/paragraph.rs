//! One paragraph of prose, normalized, with its alignment to the source.

use std::{iter::repeat_n, ops::Range};

use linkify::{LinkFinder, LinkKind};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::is_han;

/// Longer code spans are cut short in the prose: they are one noun whatever they hold.
const CODE_CHARACTERS: usize = 48;

/// Prose that stands for a range of source: byte for byte if their lengths agree, and otherwise as a whole.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    prose: Range<usize>,
    source: Range<usize>,
}

impl Piece {
    fn is_verbatim(&self) -> bool {
        self.prose.len() == self.source.len()
    }
}

/// Composed (NFC) text with single spaces and a final `\n`. Source offsets count from its first character.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paragraph {
    pub text: String,
    pieces: Vec<Piece>,
}

impl Paragraph {
    fn piece_at(&self, prose: usize) -> &Piece {
        let index = self.pieces.partition_point(|piece| piece.prose.end <= prose);
        &self.pieces[index.min(self.pieces.len() - 1)]
    }

    pub fn source_start(&self, prose: usize) -> usize {
        let piece = self.piece_at(prose);
        piece.source.start + if piece.is_verbatim() { prose - piece.prose.start } else { 0 }
    }

    pub fn source_end(&self, prose: usize) -> usize {
        let piece = self.piece_at(prose.saturating_sub(1));
        if piece.is_verbatim() { piece.source.start + prose - piece.prose.start } else { piece.source.end }
    }

    /// Where a source offset falls in the text, unless it is on markup.
    pub fn prose_offset(&self, source: usize) -> Option<usize> {
        let piece = self.pieces.get(self.pieces.partition_point(|piece| piece.source.end <= source))?;
        let within = source.checked_sub(piece.source.start)?;
        Some(piece.prose.start + if piece.is_verbatim() { within } else { 0 })
    }
}

/// White space that waits to see what follows it.
struct Gap {
    source: Range<usize>,
    wraps: bool,
}

/// Collects a paragraph from the parts of the source that are prose.
#[derive(Default)]
pub(crate) struct Builder {
    paragraph: Paragraph,
    origin: usize,
    gap: Option<Gap>,
}

impl Builder {
    /// Adds text that stands in the source as it is, at `at`, leaving out its URLs.
    pub fn text(&mut self, text: &str, at: usize) {
        let mut done = 0;
        for url in urls(text) {
            if url.start >= done {
                self.characters(&text[done..url.start], at + done);
                done = url.end;
            }
        }
        self.characters(&text[done..], at + done);
    }

    /// Adds text that the source spells another way, such as an entity.
    pub fn replacement(&mut self, text: &str, source: Range<usize>) {
        if text.trim().is_empty() { self.space(source, false) } else { self.push(text, source) }
    }

    /// Adds a code span between backticks, which is how plain text marks one too.
    pub fn code(&mut self, code: &str, source: Range<usize>) {
        let words = code.split(|c: char| c.is_whitespace() || c == '`').filter(|word| !word.is_empty());
        let code: String = words.collect::<Vec<_>>().join(" ").nfc().take(CODE_CHARACTERS).collect();
        if !code.is_empty() {
            self.push(&format!("`{}`", code.trim_end()), source);
        }
    }

    /// Adds white space, which `wraps` if it holds a line break.
    pub fn space(&mut self, source: Range<usize>, wraps: bool) {
        let gap = self.gap.get_or_insert(Gap { source, wraps });
        gap.wraps |= wraps;
    }

    /// Ends the paragraph, if it has any text, and gives it with the source offset of its first character.
    pub fn finish(&mut self) -> Option<(usize, Paragraph)> {
        let Self { mut paragraph, origin, .. } = std::mem::take(self);
        let end = paragraph.pieces.last()?.source.end;
        let prose = paragraph.text.len()..paragraph.text.len() + 1;
        paragraph.text.push('\n');
        paragraph.text.shrink_to_fit();
        paragraph.pieces.push(Piece { prose, source: end..end });
        Some((origin, paragraph))
    }

    fn characters(&mut self, text: &str, at: usize) {
        let mut characters = text.char_indices().peekable();
        while let Some((start, c)) = characters.next() {
            let mut end = start + c.len_utf8();
            if c.is_whitespace() {
                self.space(at + start..at + end, matches!(c, '\n' | '\r' | '\u{2028}'));
            } else if !is_invisible(c) {
                let alone = end;
                while let Some((next, mark)) = characters.next_if(|&(_, c)| composes(c)) {
                    end = next + mark.len_utf8();
                }
                if end == alone {
                    self.push(&text[start..end], at + start..at + end);
                } else {
                    self.push(&text[start..end].nfc().collect::<String>(), at + start..at + end);
                }
            }
        }
    }

    fn push(&mut self, text: &str, source: Range<usize>) {
        if self.paragraph.text.is_empty() {
            (self.origin, self.gap) = (source.start, None);
        }
        if let Some(gap) = self.gap.take()
            && !(gap.wraps && wraps_without_space(&self.paragraph.text, text))
        {
            self.append(" ", gap.source);
        }
        self.append(text, source);
    }

    fn append(&mut self, text: &str, source: Range<usize>) {
        let Paragraph { text: prose, pieces } = &mut self.paragraph;
        let piece = Piece {
            prose: prose.len()..prose.len() + text.len(),
            source: source.start - self.origin..source.end - self.origin,
        };
        prose.push_str(text);
        match pieces.last_mut() {
            Some(last) if last.is_verbatim() && piece.is_verbatim() && last.source.end == piece.source.start => {
                (last.prose.end, last.source.end) = (piece.prose.end, piece.source.end);
            }
            _ => pieces.push(piece),
        }
    }
}

/// URLs end at the first character outside ASCII, since Chinese runs on after one without a space,
/// unless that character starts a part of the address (`/wiki/孔子`).
fn urls(text: &str) -> Vec<Range<usize>> {
    if !text.contains("://") {
        return Vec::new();
    }
    let extent = |link: linkify::Link| {
        let (end, open) = (link.end(), link.as_str().ends_with(['/', '=', '#']));
        let rest = text[end..].chars().take_while(|&c| open && (c.is_alphanumeric() || "/_-%".contains(c)));
        link.start()..end + rest.map(char::len_utf8).sum::<usize>()
    };
    let masked: String =
        text.chars().flat_map(|c| repeat_n(if c.is_ascii() { c } else { ' ' }, c.len_utf8())).collect();
    LinkFinder::new().kinds(&[LinkKind::Url]).links(&masked).map(extent).collect()
}

/// Controls, byte order marks, soft hyphens, and zero-width spaces and direction marks.
fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
}

/// Whether `c` joins the character before it: an accent, or the vowel or final of a decomposed Hangul syllable.
fn composes(c: char) -> bool {
    !c.is_ascii() && (matches!(c, '\u{1160}'..='\u{11ff}') || is_combining_mark(c))
}

/// Chinese wraps between any two characters, and English after a hyphen or a dash.
fn wraps_without_space(before: &str, after: &str) -> bool {
    let is_chinese = |c: char| is_han(c) || matches!(c, '\u{3001}'..='\u{3003}' | '\u{ff01}'..='\u{ff1f}');
    // Quotes and brackets serve several languages, so the nearest letter decides.
    let nearest = before.chars().rev().take(8).find(|&c| c.is_alphabetic() || is_chinese(c));
    let stem = before.trim_end_matches(['-', '—']);
    nearest.is_some_and(is_chinese)
        || after.starts_with(is_chinese)
        || (stem.len() < before.len() && !stem.is_empty() && !stem.ends_with(' '))
}
