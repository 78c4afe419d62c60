//! Plain text: a paragraph to a line, or hard-wrapped, or each in places.

use unicode_width::UnicodeWidthStr;

use super::NEIGHBOURS;
use crate::{
    is_han,
    passages::is_closed,
    tokens::{Kind, Tokens, lines},
};

/// The widths, in columns, that text gets wrapped to.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 28..=200;

struct Line<'a> {
    start: usize,
    /// Without the line ending or trailing spaces.
    text: &'a str,
    width: usize,
}

impl<'a> Line<'a> {
    fn new(start: usize, text: &'a str) -> Self {
        let text = text.trim_end();
        // Past the widest wrap the exact width does not matter.
        let width = if text.len() > 8 * WRAP_WIDTHS.end() { text.len() } else { text.width() };
        Self { start, text, width }
    }

    fn body(&self) -> &str {
        self.text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
    }

    fn indent(&self) -> usize {
        self.text[..self.text.len() - self.body().len()].chars().filter(|c| c.is_whitespace()).count()
    }

    fn is_list_item(&self) -> bool {
        let unnumbered = self.body().trim_start_matches(|c: char| c.is_ascii_digit());
        match self.body().len() - unnumbered.len() {
            0 => ["- ", "* ", "• "].iter().any(|bullet| unnumbered.starts_with(bullet)),
            1 | 2 => unnumbered.starts_with(". ") || unnumbered.starts_with(") "),
            _ => false,
        }
    }

    /// The width of what would have gone on the line before, had there been room.
    fn first_word_width(&self) -> usize {
        self.body().split(|c: char| c.is_whitespace() || is_han(c)).next().map_or(0, UnicodeWidthStr::width).max(2)
    }
}

pub(super) fn read(tokens: &mut Tokens) {
    let lines: Vec<Line> = lines(tokens.source).map(|(span, text)| Line::new(span.start, text)).collect();
    let mut first = None;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.body().is_empty()) {
        let start = *first.get_or_insert(line.start);
        if !is_wrapped(&lines, index) {
            tokens.mark(start, Kind::Boundary);
            tokens.push(start..line.start + line.text.len(), Kind::Text);
            first = None;
        }
    }
}

/// Whether the paragraph goes on after this line.
fn is_wrapped(lines: &[Line], index: usize) -> bool {
    let line = &lines[index];
    let Some(next) = lines.get(index + 1).filter(|next| may_continue(line, next)) else { return false };
    if !is_closed(line.text) && next.body().starts_with(char::is_lowercase) {
        return true;
    }
    let near = &lines[index.saturating_sub(NEIGHBOURS)..lines.len().min(index + NEIGHBOURS + 1)];
    // A far longer line belongs to a paragraph that was never wrapped, and says nothing of this one's margin.
    let widths =
        near.iter().map(|other| other.width).filter(|&width| width <= 3 * line.width.max(*WRAP_WIDTHS.start()));
    let margin = widths.max().unwrap_or(0);
    let is_full = |line: &Line, next: &Line| 8 * (line.width + 1 + next.first_word_width()) > 7 * margin;
    let breaks_a_sentence =
        |pair: &[Line]| may_continue(&pair[0], &pair[1]) && !is_closed(pair[0].text) && is_full(&pair[0], &pair[1]);
    WRAP_WIDTHS.contains(&margin)
        && if is_closed(line.text) {
            is_full(line, next) && near.windows(2).any(breaks_a_sentence)
        } else {
            2 * line.width > margin
        }
}

fn may_continue(line: &Line, next: &Line) -> bool {
    let opens_paragraph = next.is_list_item() || (next.indent() > line.indent() && !line.is_list_item());
    !line.body().is_empty() && !next.body().is_empty() && !opens_paragraph
}
