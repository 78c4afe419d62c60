//! The editor's lines and columns, to and from bytes of the source.

use referent_prose::SourceSpan;
use ropey::{
    Rope,
    str_utils::{byte_to_line_idx, line_to_byte_idx},
};
use tower_lsp_server::ls_types::{Position, PositionEncodingKind, Range};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// The first that we know of those that the editor offers.
    pub fn choose(offered: &[PositionEncodingKind]) -> Self {
        offered
            .iter()
            .find_map(|kind| [Self::Utf8, Self::Utf16].into_iter().find(|ours| ours.kind() == *kind))
            .unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        if self == Self::Utf8 { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 }
    }

    /// A column past its line's end means that end, and a line past the text's end means the text's.
    pub fn offset(self, source: &Rope, position: Position) -> usize {
        let Some(line) = source.get_line(position.line as usize) else { return source.len_bytes() };
        let column = position.character as usize;
        let character = match self {
            Self::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
            Self::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
        };
        let ending = line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\r' | '\n')).count();
        source.line_to_byte(position.line as usize) + line.char_to_byte(character.min(line.len_chars() - ending))
    }

    pub fn span(self, source: &Rope, range: Range) -> SourceSpan {
        let (start, end) = (self.offset(source, range.start), self.offset(source, range.end));
        SourceSpan { start: start.min(end), end: start.max(end) }
    }

    pub fn position(self, source: &Rope, offset: usize) -> Position {
        self.range(source, SourceSpan { start: offset, end: offset }).start
    }

    /// A chain may have thousands of ranges, so what lies within one of the rope's chunks is counted there.
    pub fn range(self, source: &Rope, span: SourceSpan) -> Range {
        let (chunk, origin, _, first_line) = source.chunk_at_byte(span.start);
        let lines = byte_to_line_idx(chunk, span.start - origin);
        let column = match lines {
            0 if self == Self::Utf8 => span.start - source.line_to_byte(first_line),
            0 => source.byte_slice(source.line_to_byte(first_line)..span.start).len_utf16_cu(),
            _ => self.width(&chunk[line_to_byte_idx(chunk, lines)..span.start - origin]),
        };
        let start = Position::new((first_line + lines) as u32, column as u32);
        match chunk.get(span.start - origin..span.end - origin).filter(|words| !words.contains(['\r', '\n'])) {
            Some(words) => Range::new(start, Position::new(start.line, start.character + self.width(words) as u32)),
            None => Range::new(start, self.position(source, span.end)),
        }
    }

    fn width(self, text: &str) -> usize {
        if self == Self::Utf8 || text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_leads_back_to_its_span() {
        let mut random = fastrand::Rng::with_seed(1);
        let long = "word ".repeat(500);
        let pieces = ["she ", "她", "😀", "\n", "\r\n", "\r.", &long];
        let pieces: Vec<&str> = (0..400).map(|_| random.choice(pieces).unwrap()).collect();
        let source = Rope::from(pieces.concat());
        for (first, encoding) in (0..400).flat_map(|first| [(first, Encoding::Utf8), (first, Encoding::Utf16)]) {
            let [start, end] = [first, 400.min(first + random.usize(..4))].map(|at| pieces[..at].concat().len());
            let span = SourceSpan { start, end };
            assert_eq!(encoding.span(&source, encoding.range(&source, span)), span);
        }
    }
}
