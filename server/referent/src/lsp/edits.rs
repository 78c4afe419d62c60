//! Our edits in the richest form that the editor takes.

use std::collections::{BTreeMap, HashMap};

use referent_resolver::Renaming;
use tower_lsp_server::ls_types::*;

use super::view::View;

const UNCERTAIN: &str = "uncertain";

impl super::capabilities::Editor {
    pub fn can_confirm(self) -> bool {
        self.takes_versioned_edits && self.confirms_edits
    }
}

/// Uncertain edits are marked for confirmation, or left out where the editor cannot ask for that.
pub fn workspace_edit(view: &View, edits: Vec<Renaming>) -> WorkspaceEdit {
    let mut by_part: BTreeMap<usize, Vec<(TextEdit, bool)>> = BTreeMap::new();
    for Renaming { edit, is_certain } in edits.into_iter().filter(|edit| edit.is_certain || view.editor.can_confirm()) {
        by_part
            .entry(edit.part)
            .or_default()
            .push((TextEdit::new(view.span_range(edit.part, edit.span), edit.text), is_certain));
    }
    if !view.editor.takes_versioned_edits {
        let plain = |(part, edits): (usize, Vec<(TextEdit, bool)>)| {
            (view.uri(part), edits.into_iter().map(|(edit, _)| edit).collect())
        };
        return WorkspaceEdit::new(by_part.into_iter().map(plain).collect());
    }
    let is_doubted = by_part.values().flatten().any(|(_, is_certain)| !is_certain);
    let annotated = |(text_edit, is_certain)| match is_certain {
        true => OneOf::Left(text_edit),
        false => OneOf::Right(AnnotatedTextEdit { text_edit, annotation_id: UNCERTAIN.into() }),
    };
    let versioned = |(part, edits): (usize, Vec<_>)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri: view.uri(part), version: view.version(part) },
        edits: edits.into_iter().map(annotated).collect(),
    };
    let doubt = ChangeAnnotation {
        label: view.locale.may_be_somebody_else(),
        needs_confirmation: Some(true),
        description: None,
    };
    WorkspaceEdit {
        changes: None,
        document_changes: Some(DocumentChanges::Edits(by_part.into_iter().map(versioned).collect())),
        change_annotations: is_doubted.then(|| HashMap::from([(UNCERTAIN.into(), doubt)])),
    }
}
