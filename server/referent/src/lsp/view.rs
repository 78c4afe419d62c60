//! A book as one request sees it: its analysis, and its places as the editor names them.

use std::sync::Arc;

use referent_prose::SourceSpan;
use referent_resolver::{Analysis, MentionRef};
use tower_lsp_server::ls_types::{Location, Position, Range, TextDocumentIdentifier, TextDocumentPositionParams, Uri};

use super::{capabilities::Editor, library::Library};
use crate::{project::Project, wording::Locale};

pub struct View<'a> {
    pub analysis: &'a Analysis,
    pub project: &'a Project,
    pub editor: Editor,
    pub locale: Locale,
    /// Each part's URI, and its version if it is open.
    addresses: Vec<(Uri, Option<i32>)>,
}

impl<'a> View<'a> {
    pub fn new(analysis: &'a Analysis, book: &'a Arc<super::book::Book>, library: &Library, editor: Editor) -> Self {
        let addresses = (0..book.chapters.len()).map(|part| library.address(book, part)).collect();
        Self { analysis, project: &book.project, editor, locale: editor.locale_in(&book.project), addresses }
    }

    pub fn uri(&self, part: usize) -> Uri {
        self.addresses[part].0.clone()
    }

    pub fn version(&self, part: usize) -> Option<i32> {
        self.addresses[part].1
    }

    pub fn position(&self, part: usize, offset: usize) -> Position {
        self.editor.encoding.position(self.analysis.source(part), offset)
    }

    pub fn span_range(&self, part: usize, span: SourceSpan) -> Range {
        self.editor.encoding.range(self.analysis.source(part), span)
    }

    pub fn range(&self, mention: &MentionRef) -> Range {
        self.span_range(mention.part(), mention.span())
    }

    /// Where a request or a command must point to mean this mention and no other.
    pub fn pointer(&self, mention: &MentionRef) -> TextDocumentPositionParams {
        let document = TextDocumentIdentifier::new(self.uri(mention.part()));
        TextDocumentPositionParams::new(document, self.position(mention.part(), mention.head_span().start))
    }

    pub fn location(&self, mention: &MentionRef) -> Location {
        Location::new(self.uri(mention.part()), self.range(mention))
    }
}
