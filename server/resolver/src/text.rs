//! Spans of text, and the small facts about characters that every language shares.

use std::{
    ops::{Index, Range},
    sync::LazyLock,
};

use referent_prose::is_han;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A range of UTF-8 bytes in one segment's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn len(self) -> usize {
        self.end().saturating_sub(self.start())
    }

    pub fn contains(self, offset: usize) -> bool {
        self.range().contains(&offset)
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that covers both.
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The part of this span that lies within `bounds`.
    pub fn clamp_to(self, bounds: Self) -> Self {
        Self { start: self.start.clamp(bounds.start, bounds.end), end: self.end.clamp(bounds.start, bounds.end) }
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

impl Index<Span> for String {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

/// A hash that is the same on every machine, since results depend on it.
pub(crate) fn fingerprint(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

pub(crate) fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣')
}

/// One form for each mark that people type in several: curly and corner quotes, and full-width ASCII.
pub(crate) fn plain_mark(c: char) -> char {
    match c {
        '“' | '”' | '„' | '「' | '」' | '«' | '»' => '"',
        '‘' | '’' | '『' | '』' | 'ʼ' => '\'',
        '‧' | '・' | '•' => '·',
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// Simplified for Traditional, of the same length in bytes, so that both scripts read alike at the same offsets.
pub(crate) fn simplified(c: char) -> char {
    use hanconv::RawDictionary::{HKVariants, TSCharacters, TWVariants};
    static TABLE: LazyLock<FxHashMap<char, char>> = LazyLock::new(|| {
        let characters = |(from, to): (&str, &str)| from.chars().next().zip(to.chars().next());
        let mut table: FxHashMap<char, char> = TSCharacters.iter().filter_map(characters).collect();
        // A regional form stands for the standard one, unless it is also what some character simplifies to.
        let is_simplified: Vec<char> = table.values().copied().collect();
        for (standard, regional) in TWVariants.iter().chain(HKVariants.iter()).filter_map(characters) {
            if !is_simplified.contains(&regional) {
                let simplified = table.get(&standard).copied().unwrap_or(standard);
                table.entry(regional).or_insert(simplified);
            }
        }
        table.extend([('牠', '它'), ('妳', '你'), ('么', '么')]);
        table.retain(|from, to| from.len_utf8() == to.len_utf8());
        table
    });
    if is_han(c) { TABLE.get(&c).copied().unwrap_or(c) } else { c }
}

/// A text in Simplified characters, with the same byte offsets.
pub fn simplify(text: &str) -> String {
    text.chars().map(simplified).collect()
}

/// The code spans of a text, with their backticks.
pub(crate) fn code_spans(text: &str) -> Vec<Span> {
    const LONGEST: usize = 200;
    let mut spans = Vec::new();
    let mut opening = None;
    for (at, _) in text.match_indices('`') {
        let closes = |&start: &usize| {
            let code = &text[start + 1..at];
            (1..=LONGEST).contains(&code.len()) && code.trim() == code && !code.contains('\n')
        };
        match opening.take().filter(closes) {
            Some(start) => spans.push(Span::new(start, at + 1)),
            None => opening = Some(at),
        }
    }
    spans
}

/// The maximal runs of characters that pass `test`.
pub(crate) fn runs(text: &str, test: impl Fn(char) -> bool) -> impl Iterator<Item = Span> {
    let mut characters = text.char_indices();
    std::iter::from_fn(move || {
        let (start, _) = characters.find(|&(_, c)| test(c))?;
        let end = characters.find(|&(_, c)| !test(c)).map_or(text.len(), |(at, _)| at);
        Some(Span::new(start, end))
    })
}

/// `span` without the spaces and punctuation at its ends, but for marks that pair with one inside.
pub(crate) fn trimmed(text: &str, span: Span) -> Span {
    let is_loose = |c: char| !c.is_alphanumeric() && c != '`';
    let start = span.end() - text[span].trim_start_matches(is_loose).len();
    let end = start + text[start..span.end()].trim_end_matches(is_loose).len();
    let count = |mark: char| text[start..end].chars().filter(|&c| plain_mark(c) == mark).count();
    let (before, after) = (text[..start].chars().next_back(), text[end..].chars().next());
    let mut result = Span::new(start, end);
    for (open, close) in [('"', '"'), ('(', ')'), ('《', '》'), ('〈', '〉'), ('<', '>')] {
        let odd = if open == close { count(open) % 2 == 1 } else { count(open) != count(close) };
        if let Some(c) = after.filter(|&c| odd && plain_mark(c) == close) {
            result = Span::new(start, end + c.len_utf8());
        } else if let Some(c) = before.filter(|&c| odd && plain_mark(c) == open) {
            result = Span::new(start - c.len_utf8(), end);
        }
    }
    result
}
