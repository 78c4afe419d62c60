//! What the editor can do, and what we tell it that we can.

use tower_lsp_server::ls_types::*;

use super::{commands, markup::Markup, positions::Encoding};
use crate::{project::Project, wording::Locale};

#[derive(Clone, Copy, Default)]
pub struct Editor {
    pub encoding: Encoding,
    pub markup: Markup,
    pub locale: Locale,
    pub shows_progress: bool,
    pub shows_status: bool,
    pub watches_files: bool,
    pub gives_settings: bool,
    pub refreshes_hints: bool,
    pub refreshes_diagnostics: bool,
    pub takes_versioned_edits: bool,
    pub confirms_edits: bool,
    pub nests_symbols: bool,
}

impl Editor {
    pub fn new(InitializeParams { capabilities, locale, .. }: &InitializeParams) -> Self {
        let ClientCapabilities { general, text_document, window, workspace, experimental, .. } = capabilities;
        let formats =
            text_document.as_ref().and_then(|text| text.hover.as_ref()?.content_format.as_deref()).unwrap_or_default();
        let can =
            |test: fn(&WorkspaceClientCapabilities) -> Option<bool>| workspace.as_ref().and_then(test).unwrap_or(false);
        Self {
            encoding: Encoding::choose(
                general.as_ref().and_then(|general| general.position_encodings.as_deref()).unwrap_or_default(),
            ),
            markup: if formats.contains(&MarkupKind::Markdown) { Markup::Markdown } else { Markup::Plain },
            locale: locale.as_deref().map(Locale::of_tag).unwrap_or_default(),
            shows_status: experimental.as_ref().is_some_and(|extras| extras["referentStatus"] == true),
            shows_progress: window.as_ref().and_then(|window| window.work_done_progress).unwrap_or(false),
            watches_files: can(|workspace| workspace.did_change_watched_files?.dynamic_registration),
            gives_settings: can(|workspace| workspace.configuration),
            refreshes_hints: can(|workspace| workspace.inlay_hint.as_ref()?.refresh_support),
            refreshes_diagnostics: can(|workspace| workspace.diagnostics.as_ref()?.refresh_support),
            takes_versioned_edits: can(|workspace| workspace.workspace_edit.as_ref()?.document_changes),
            confirms_edits: can(|workspace| {
                Some(workspace.workspace_edit.as_ref()?.change_annotation_support.is_some())
            }),
            nests_symbols: text_document
                .as_ref()
                .and_then(|text| text.document_symbol.as_ref()?.hierarchical_document_symbol_support)
                .unwrap_or(false),
        }
    }

    /// The language to write in about a project's texts.
    pub fn locale_in(self, project: &Project) -> Locale {
        project.config.locale.unwrap_or(self.locale)
    }

    pub fn offer(self) -> ServerCapabilities {
        let work_done_progress_options = WorkDoneProgressOptions { work_done_progress: Some(true) };
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let diagnostics = DiagnosticOptions {
            identifier: Some("referent".into()),
            inter_file_dependencies: true,
            ..Default::default()
        };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            declaration_provider: Some(DeclarationCapability::Simple(true)),
            references_provider: Some(OneOf::Right(ReferenceOptions { work_done_progress_options })),
            document_highlight_provider: Some(OneOf::Left(true)),
            diagnostic_provider: Some(DiagnosticServerCapabilities::Options(diagnostics)),
            code_action_provider: Some(true.into()),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options,
            })),
            inlay_hint_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: vec![commands::CORRECT.into()],
                ..Default::default()
            }),
            ..Default::default()
        }
    }
}
