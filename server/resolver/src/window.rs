//! Cuts prose into segments by content alone, and gives each the window of text that it is read in.
//!
//! Nothing here counts from the top of the text, so an edit moves only the cuts near it.

use std::ops::Range;

use referent_prose::{Document, is_han};

use crate::{
    Language,
    sentence::{ends_clause, sentences},
    text::{Span, code_spans, fingerprint, is_hangul, simplified},
};

/// Sizes are estimated from characters, in twentieths of a token, so that cutting needs no tokenizer.
const TOKEN: usize = 20;
const SEGMENT: usize = 160 * TOKEN;
/// What comes before a segment fills its window to this size.
const WINDOW: usize = 256 * TOKEN;
/// How far a window goes on after a segment that ends within a sentence.
const AHEAD: usize = 40 * TOKEN;
/// More bytes than any window's text reaches to either side of its segment.
pub(crate) const WINDOW_REACH: usize = WINDOW / LETTER + 8;
const LETTER: usize = 4;
/// One paragraph in this many opens a section, which is cut without regard to the others.
const SECTION_PARAGRAPHS: u64 = 24;

fn size(c: char) -> usize {
    match c {
        'a'..='z' | 'A'..='Z' => LETTER,
        ' ' => 7,
        '0'..='9' | '-' => 9,
        _ if is_han(c) || is_hangul(c) => 15,
        _ => 18,
    }
}

/// A stretch of prose in one language, or in none that we know.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub range: Range<usize>,
    pub language: Option<Language>,
}

/// A segment with the text around it: all that its reading depends on.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Window {
    pub(crate) text: String,
    pub(crate) segment: Span,
    pub(crate) language: Language,
    /// The whole segments that `text` overlaps. The reader's lower layers see each of them alone.
    pub(crate) chunks: Vec<String>,
    /// How many bytes of the first chunk come before `text`.
    pub(crate) skipped: usize,
}

impl Window {
    /// `earlier` and `later` are the document's other cuts, nearest first. A cut in no language has no window.
    pub(crate) fn around<'a>(
        document: &Document,
        cut: &'a Cut,
        earlier: impl Iterator<Item = &'a Cut>,
        later: impl Iterator<Item = &'a Cut>,
    ) -> Option<Self> {
        let (segment, language) = (&cut.range, cut.language?);
        let own = document.prose(segment.clone());
        let before = document.prose(segment.start.saturating_sub(WINDOW_REACH)..segment.start);
        // Without a look ahead, typing in the next segment leaves this window alone. Only half a sentence needs one.
        let is_cut_short = own.trim_end_matches(' ').ends_with(|c: char| c.is_alphanumeric() || ends_clause(c));
        let after = document.prose(segment.end..segment.end + if is_cut_short { AHEAD / LETTER + 8 } else { 0 });
        let room = WINDOW.saturating_sub(own.chars().map(size).sum());
        // A window neither starts nor ends within a word.
        let is_letter = |c: char| c.is_alphanumeric() && !is_han(c);
        let from = fitting(before.char_indices().rev(), room).map(|at| before.ceil_char_boundary(at + 1));
        let before = from.map_or(&*before, |from| before[from..].trim_start_matches(is_letter));
        let after = fitting(after.char_indices(), AHEAD).map_or(&*after, |to| after[..to].trim_end_matches(is_letter));

        let shown = segment.start - before.len()..segment.end + after.len();
        let mut cuts: Vec<&Cut> = earlier.take_while(|cut| cut.range.end > shown.start).collect();
        cuts.reverse();
        cuts.extend(std::iter::once(cut).chain(later.take_while(|cut| cut.range.start < shown.end)));
        Some(Self {
            text: [before, &own, after].concat(),
            segment: Span::new(before.len(), before.len() + own.len()),
            language,
            chunks: cuts.iter().map(|cut| document.prose(cut.range.clone())).collect(),
            skipped: shown.start - cuts[0].range.start,
        })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Equal for windows that read the same.
    pub fn key(&self) -> u64 {
        let shape = (self.segment.start() as u64) << 32 | (self.segment.end() as u64) << 8 | self.language as u64;
        let hash = |seed, text: &String| xxhash_rust::xxh3::xxh3_64_with_seed(text.as_bytes(), seed);
        self.chunks.iter().fold(hash(shape, &self.text) ^ self.skipped as u64, hash)
    }
}

/// The offset of the first character that does not fit in `room`.
fn fitting(mut characters: impl Iterator<Item = (usize, char)>, room: usize) -> Option<usize> {
    let mut used = 0;
    let (at, _) = characters.find(|&(_, c)| {
        used += size(c);
        used > room
    })?;
    Some(at)
}

/// A number drawn from a text's first letters, which typing further on leaves alone.
fn lot(text: &str) -> u64 {
    fingerprint(&text.chars().take(64).filter(|c| c.is_alphanumeric()).take(12).map(simplified).collect::<String>())
}

fn opens_section(paragraph: &str) -> bool {
    lot(paragraph).is_multiple_of(SECTION_PARAGRAPHS)
}

/// The whole sections around changed paragraphs. Their ends are cuts both before and after the change.
pub(crate) fn sections_around(document: &Document, changed: Range<usize>) -> Range<usize> {
    let opening = |(start, text)| opens_section(text).then_some(start);
    let start = document.paragraphs(0..changed.start).rev().find_map(opening);
    let end = document.paragraphs(changed.end..document.prose_len()).find_map(opening);
    start.unwrap_or(0)..end.unwrap_or(document.prose_len())
}

/// A sentence, or part of a very long one.
struct Unit {
    start: usize,
    size: usize,
    language: Option<Language>,
    /// How good a place its start is for a cut. `None` where a cut is forced.
    strength: Option<(Boundary, u64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Boundary {
    Word,
    Clause,
    Sentence,
    Paragraph,
}

/// Cuts whole sections: starting from sentences, it drops the weakest boundaries first, while what they join fits.
pub(crate) fn cut(document: &Document, sections: Range<usize>, language: Option<Language>) -> Vec<Cut> {
    let mut units: Vec<Unit> = Vec::new();
    for (start, paragraph) in document.paragraphs(sections.clone()) {
        let language = language.or_else(|| Language::detect(paragraph));
        let forced = opens_section(paragraph) || units.last().is_none_or(|last| last.language != language);
        for (offset, boundary, size) in pieces(paragraph) {
            let strength = (offset > 0 || !forced).then(|| (boundary, lot(&paragraph[offset..])));
            units.push(Unit { start: start + offset, size, language, strength });
        }
    }
    let mut weakest_first: Vec<usize> = (0..units.len()).filter(|&index| units[index].strength.is_some()).collect();
    weakest_first.sort_by_key(|&index| units[index].strength);
    // For the first and last unit of each run so far, the unit at its other end.
    let mut other_end: Vec<usize> = (0..units.len()).collect();
    for index in weakest_first {
        let (first, last) = (other_end[index - 1], other_end[index]);
        if units[first].size + units[index].size <= SEGMENT {
            units[first].size += units[index].size;
            (other_end[first], other_end[last]) = (last, first);
        }
    }
    let firsts = std::iter::successors(Some(0), |&first| other_end.get(first).map(|last| last + 1));
    let end_of = |first: usize| units.get(other_end[first] + 1).map_or(sections.end, |next| next.start);
    let firsts = firsts.take_while(|&first| first < units.len());
    firsts.map(|first| Cut { range: units[first].start..end_of(first), language: units[first].language }).collect()
}

/// The start, kind of boundary and size of each sentence. One too long for a segment is given word by word.
fn pieces(paragraph: &str) -> Vec<(usize, Boundary, usize)> {
    let mut pieces = Vec::new();
    for sentence in sentences(paragraph) {
        let text = &paragraph[sentence];
        let boundary = if sentence.start() == 0 { Boundary::Paragraph } else { Boundary::Sentence };
        let whole = text.chars().map(size).sum();
        if whole <= SEGMENT {
            pieces.push((sentence.start(), boundary, whole));
            continue;
        }
        let mut code = code_spans(text).into_iter().peekable();
        let mut piece = (sentence.start(), boundary, 0);
        let mut after_clause = false;
        for ((at, c), previous) in text.char_indices().zip(std::iter::once('\n').chain(text.chars())) {
            after_clause = ends_clause(previous) || (after_clause && previous == ' ');
            while code.next_if(|span| span.end() <= at).is_some() {}
            let in_code = code.peek().is_some_and(|span| span.start() < at);
            let starts_word = c.is_alphanumeric() && (previous == ' ' || (after_clause && is_han(c)));
            if (starts_word && !in_code) || piece.2 >= SEGMENT / 2 {
                let boundary = if after_clause { Boundary::Clause } else { Boundary::Word };
                pieces.push(std::mem::replace(&mut piece, (sentence.start() + at, boundary, 0)));
            }
            piece.2 += size(c);
        }
        pieces.push(piece);
    }
    pieces
}
