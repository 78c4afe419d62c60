//! The editor's lines and columns, to and from bytes of the source.

use referent_prose::SourceSpan;
use ropey::Rope;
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
        let line = source.byte_to_line(offset);
        let start = source.line_to_byte(line);
        let column = if self == Self::Utf8 { offset - start } else { source.byte_slice(start..offset).len_utf16_cu() };
        Position::new(line as u32, column as u32)
    }
}
