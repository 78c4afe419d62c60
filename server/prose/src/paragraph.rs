//! One paragraph of prose, normalized, with its alignment to the source.

use std::{iter::repeat_n, ops::Range};

use linkify::{LinkFinder, LinkKind};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::is_han;

/// Longer code spans are cut short in the prose: they are one noun whatever they hold.
const CODE_CHARACTERS: usize = 48;

/// A paragraph of more bytes than this is handled in parts of a few sentences, so that an edit concerns only one.
const LONG: usize = 16 << 10;

/// Prose that stands for a range of source: byte for byte if it is verbatim, and otherwise as a whole.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    prose: Range<usize>,
    source: Range<usize>,
    is_verbatim: bool,
}

impl Piece {
    /// Where a source offset falls in the text, once it is brought within this piece.
    fn prose_offset(&self, source: usize) -> usize {
        self.prose.start + if self.is_verbatim { source.saturating_sub(self.source.start) } else { 0 }
    }
}

/// Composed (NFC) text with single spaces and a final `\n`. Source offsets count from its first character.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paragraph {
    pub text: String,
    /// For a footnote, how many paragraphs back the one that it stands in is. Otherwise 0.
    pub after_host: usize,
    /// Where the second and later parts of a very long one start.
    parts: Vec<usize>,
    pieces: Vec<Piece>,
}

impl Paragraph {
    /// Its parts that overlap a range of its text, each with its offset.
    pub fn parts(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let (first, last) =
            (self.parts.partition_point(|&at| at <= range.start), self.parts.partition_point(|&at| at < range.end));
        (first..=last).map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.parts[before]);
            (start, &self.text[start..self.parts.get(index).map_or(self.text.len(), |&end| end)])
        })
    }

    fn piece_at(&self, prose: usize) -> &Piece {
        let index = self.pieces.partition_point(|piece| piece.prose.end <= prose);
        &self.pieces[index.min(self.pieces.len() - 1)]
    }

    pub fn source_start(&self, prose: usize) -> usize {
        let piece = self.piece_at(prose);
        piece.source.start + if piece.is_verbatim { prose - piece.prose.start } else { 0 }
    }

    pub fn source_end(&self, prose: usize) -> usize {
        let piece = self.piece_at(prose.saturating_sub(1));
        if piece.is_verbatim { piece.source.start + prose - piece.prose.start } else { piece.source.end }
    }

    /// Where a source offset falls in the text, unless it is on markup.
    pub fn prose_offset(&self, source: usize) -> Option<usize> {
        let piece = self.pieces.get(self.pieces.partition_point(|piece| piece.source.end <= source))?;
        (piece.source.start <= source).then(|| piece.prose_offset(source))
    }

    /// How much of the text, its final `\n` aside, stands wholly before a source offset.
    pub fn prose_before(&self, source: usize) -> usize {
        let piece = self.pieces.get(self.pieces.partition_point(|piece| piece.source.end <= source));
        piece.map_or(self.text.len() - 1, |piece| piece.prose_offset(source))
    }

    /// The length of source from its first character to its last.
    pub fn extent(&self) -> usize {
        self.source_end(self.text.len())
    }

    /// The source that the text in `prose` skips over, unless that range cuts through a code span or the like.
    pub fn gaps(&self, prose: Range<usize>) -> Option<impl Iterator<Item = Range<usize>>> {
        let first = self.pieces.partition_point(|piece| piece.prose.end <= prose.start);
        let pieces = &self.pieces[first..self.pieces.partition_point(|piece| piece.prose.start < prose.end)];
        let is_cut = |piece: &Piece| piece.prose.start < prose.start || prose.end < piece.prose.end;
        let gaps = pieces.windows(2).map(|pair| pair[0].source.end..pair[1].source.start);
        pieces.iter().all(|piece| piece.is_verbatim || !is_cut(piece)).then_some(gaps)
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

    /// Adds a character that the source spells another way, such as an entity.
    pub fn character(&mut self, c: char, source: Range<usize>) {
        if c.is_whitespace() {
            self.space(source, c == '\n');
        } else if !is_invisible(c) {
            self.push(c.encode_utf8(&mut [0; 4]), source, false);
        }
    }

    /// Adds a code span between backticks, which is how plain text marks one too. The source has `written` at `at`.
    pub fn code(&mut self, code: &str, written: &str, at: usize) {
        let words = code.split(|c: char| c.is_whitespace() || c == '`').filter(|word| !word.is_empty());
        let code: String = words.collect::<Vec<_>>().join(" ").nfc().take(CODE_CHARACTERS).collect();
        if !code.is_empty() {
            let text = format!("`{}`", code.trim_end());
            self.push(&text, at..at + written.len(), text == written);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.paragraph.text.is_empty()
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
        paragraph.parts = part_starts(&paragraph.text);
        paragraph.pieces.push(Piece { prose, source: end..end, is_verbatim: false });
        Some((origin, paragraph))
    }

    fn characters(&mut self, text: &str, at: usize) {
        let mut characters = text.char_indices().peekable();
        while let Some((start, c)) = characters.next() {
            let mut end = start + c.len_utf8();
            let run = plain_run(&text[start..]);
            if run > c.len_utf8() {
                self.push(&text[start..start + run], at + start..at + start + run, true);
                while characters.next_if(|&(next, _)| next < start + run).is_some() {}
                continue;
            }
            if c.is_whitespace() {
                self.space(at + start..at + end, matches!(c, '\n' | '\r' | '\u{2028}'));
            } else if !is_invisible(c) {
                let alone = end;
                while let Some((next, mark)) = characters.next_if(|&(_, c)| composes(c)) {
                    end = next + mark.len_utf8();
                }
                if end == alone {
                    self.push(&text[start..end], at + start..at + end, true);
                } else {
                    self.push(&text[start..end].nfc().collect::<String>(), at + start..at + end, false);
                }
            }
        }
    }

    fn push(&mut self, text: &str, source: Range<usize>, is_verbatim: bool) {
        if self.is_empty() {
            (self.origin, self.gap) = (source.start, None);
        }
        if let Some(gap) = self.gap.take()
            && !(gap.wraps && wraps_without_space(&self.paragraph.text, text))
        {
            self.append(" ", gap.source.clone(), gap.source.len() == 1);
        }
        self.append(text, source, is_verbatim);
    }

    fn append(&mut self, text: &str, source: Range<usize>, is_verbatim: bool) {
        let Paragraph { text: prose, pieces, .. } = &mut self.paragraph;
        let piece = Piece {
            prose: prose.len()..prose.len() + text.len(),
            source: source.start - self.origin..source.end - self.origin,
            is_verbatim,
        };
        prose.push_str(text);
        match pieces.last_mut() {
            Some(last) if last.is_verbatim && piece.is_verbatim && last.source.end == piece.source.start => {
                (last.prose.end, last.source.end) = (piece.prose.end, piece.source.end);
            }
            _ => pieces.push(piece),
        }
    }
}

/// The length of the start of a text that needs no normalizing: ASCII words with single spaces between them.
fn plain_run(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_plain = |at: usize| bytes[at].is_ascii_graphic() || (bytes[at] == b' ' && at > 0 && bytes[at - 1] != b' ');
    let end = (0..bytes.len()).find(|&at| !is_plain(at));
    // What ends it may be an accent on its last letter.
    text[..end.map_or(bytes.len(), |end| end.saturating_sub(1))].trim_end().len()
}

/// The starts of one sentence in seven or so, chosen by the bytes before them, so that an edit moves no others.
fn part_starts(text: &str) -> Vec<usize> {
    let stops = text.match_indices([' ', '。']).take_while(|_| text.len() > LONG);
    let ends = stops.filter(|&(at, mark)| mark != " " || text[..at].ends_with('.')).map(|(at, mark)| at + mark.len());
    let is_chosen = |&end: &usize| {
        let (before, after) = (&text.as_bytes()[end.saturating_sub(24)..end], &text[end..]);
        // Just after a capital, the stop may be a title's or an initial's.
        let is_sure = !before.iter().rev().skip(1).take(7).any(u8::is_ascii_uppercase);
        let lot = before.iter().fold(0_u32, |lot, &byte| lot.wrapping_mul(31).wrapping_add(byte.into()));
        is_sure && lot.is_multiple_of(7) && after.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
    };
    ends.filter(is_chosen).collect()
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
