//! The protocol's methods. Each applies its edit or takes its position before it first waits.

use std::{
    path::Path,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use referent_prose::{Format, SourceSpan};
use referent_resolver::{At, Kind, MentionRef, Scope};
use serde_json::{Value, json};
use tower_lsp_server::{
    LanguageServer,
    jsonrpc::{Error, ErrorCode, Result},
    ls_types::{request::GotoDeclarationParams, *},
};

use super::{
    actions::actions,
    capabilities::Editor,
    commands,
    diagnostics::diagnostics,
    edits::workspace_edit,
    hover::hover,
    library::{Depth, Open, path_of},
    outline::{Symbol, hints, symbols},
    server::{Shared, file_name},
    view::View,
};
use crate::{files::check_size, project::key_within};

pub struct Server(pub Arc<Shared>);

/// The protocol's "request failed", whose message editors show.
fn failure(message: String) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.into(), data: None }
}

fn locations<'a>(view: &View, mentions: impl IntoIterator<Item = MentionRef<'a>>) -> Option<Vec<Location>> {
    Some(mentions.into_iter().map(|mention| view.location(&mention)).collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
}

impl Server {
    fn refuse(&self, uri: &Uri, error: anyhow::Error) {
        self.0.library.close(uri);
        let failure = self.0.locale().cannot_read(file_name(uri), error);
        self.0.report_refusal(uri, &failure);
        self.0.warn(failure);
    }

    async fn fetch_settings(&self) {
        let section = ConfigurationItem { scope_uri: None, section: Some("referent".into()) };
        self.0
            .client
            .configuration(vec![section])
            .await
            .into_iter()
            .flatten()
            .for_each(|settings| self.0.configure(settings));
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let editor = *self.0.editor.get_or_init(|| Editor::new(&params));
        #[allow(deprecated, reason = "older editors send only a root")]
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(params.root_uri);
        _ = self.0.folders.set(folders.filter_map(|uri| path_of(&uri)).collect());
        self.0.configure(params.initialization_options.unwrap_or_default());
        Ok(InitializeResult {
            capabilities: editor.offer(),
            server_info: Some(ServerInfo { name: "referent".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.0.editor().watches_files {
            let extensions = Format::extensions().chain(["toml", "tsv"]).collect::<Vec<_>>().join(",");
            let options = json!({"watchers": [{"globPattern": format!("**/*.{{{extensions}}}")}]});
            let method = "workspace/didChangeWatchedFiles".to_owned();
            _ = self
                .0
                .client
                .register_capability(vec![Registration { id: method.clone(), method, register_options: Some(options) }])
                .await;
        }
        if self.0.editor().gives_settings {
            self.fetch_settings().await;
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.0.library.open.iter().for_each(|open| open.book.close());
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if params.settings.is_null() && self.0.editor().gives_settings {
            self.fetch_settings().await
        } else {
            self.0.configure(params.settings)
        }
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.0.refresh_all(Depth::Chapters);
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.0.refresh_all(Depth::Chapters);
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, text, version } = params.text_document;
        if let Err(error) = check_size(text.len()) {
            return self.refuse(&uri, error);
        }
        let format = language_id.parse().ok().filter(|&format| format != Format::Plain);
        self.0.library.open(
            &uri,
            &text,
            format.unwrap_or_else(|| Format::of_path(Path::new(&file_name(&uri)))),
            version,
        );
        // Opening a new chapter makes its manuscript another book, which the other open chapters must join.
        if self.0.library.get(&uri).is_some_and(|open| open.book.is_manuscript) {
            self.0.refresh_all(Depth::Settings);
        }
        _ = self.0.current(&uri, Depth::Settings);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let Open { book, part, .. } = match self.0.current(&uri, Depth::Settings) {
            Ok(open) => open,
            Err(error) => {
                return self
                    .0
                    .client
                    .log_message(MessageType::WARNING, format!("An edit was ignored: {}", error.message))
                    .await;
            }
        };
        for change in params.content_changes {
            let (span, length) = book.inspect(|analysis| {
                let (source, length) = (analysis.source(part), analysis.source(part).len_bytes());
                (
                    change.range.map_or(SourceSpan { start: 0, end: length }, |range| {
                        self.0.editor().encoding.span(source, range)
                    }),
                    length,
                )
            });
            if let Err(error) = check_size(length + change.text.len() - (span.end - span.start)) {
                return self.refuse(&uri, error);
            }
            book.type_in(part, span, &change.text);
        }
        self.0.library.open.alter(&uri, |_, open| open.at_version(version));
        self.0.attend(&book);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        let manuscript = self.0.library.get(&uri).map(|open| open.book).filter(|book| book.is_manuscript);
        self.0.library.close(&uri);
        manuscript.inspect(|book| self.0.attend(book));
        self.0.withdraw_diagnostics(&uri).await;
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let found = self.0.at_mention(&params.text_document_position_params, Scope::Antecedent, |view, mention| {
            let contents = MarkupContent { kind: view.editor.markup.kind(), value: hover(view, mention)? };
            Some(Hover { contents: HoverContents::Markup(contents), range: Some(view.range(&mention)) })
        });
        found.await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self.0.at_mention(&params.text_document_position_params, Scope::Antecedent, |view, mention| {
            locations(view, mention.definition()?.antecedent)
        });
        Ok(found.await?.map(GotoDefinitionResponse::Array))
    }

    async fn goto_declaration(&self, params: GotoDeclarationParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self.0.at_mention(&params.text_document_position_params, Scope::Surroundings, |view, mention| {
            locations(view, mention.entity().introduction())
        });
        Ok(found.await?.map(GotoDefinitionResponse::Array))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = &params.text_document_position;
        let found = self.0.at_mention(at, Scope::Whole, |view, mention| {
            let left_out =
                if params.context.include_declaration { Vec::new() } else { mention.entity().introduction() };
            locations(view, mention.entity().mentions().filter(|mention| !left_out.contains(mention)))
        });
        self.0
            .with_progress(&at.text_document.uri, params.work_done_progress_params.work_done_token.clone(), found)
            .await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let found = self.0.at_mention(&params.text_document_position_params, Scope::Surroundings, |view, mention| {
            let members = mention.definition().map(|sense| sense.antecedent).unwrap_or_default();
            let others = members.iter().copied().filter(|member| member.entity() != mention.entity());
            // Editors colour a write more strongly, which sets the antecedent off from the rest.
            let kind = |found| {
                if members.contains(&found) { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ }
            };
            let here = mention.entity().mentions_in_part(mention.part()).chain(others);
            Some(here.map(|found| DocumentHighlight { range: view.range(&found), kind: Some(kind(found)) }).collect())
        });
        found.await
    }

    async fn diagnostic(&self, params: DocumentDiagnosticParams) -> Result<DocumentDiagnosticReportResult> {
        let uri = params.text_document.uri;
        let Open { book, part, .. } = self.0.current(&uri, Depth::Settings)?;
        self.0.is_pulled.store(true, Relaxed);
        self.0.withdraw_diagnostics(&uri).await;
        book.pause().await;
        let items = self.0.ask(&book, At { part, offset: 0 }, Scope::Whole, |view, _| diagnostics(view, part)).await?;
        let report = FullDocumentDiagnosticReport { result_id: None, items };
        Ok(DocumentDiagnosticReport::Full(RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report: report,
        })
        .into())
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let at = TextDocumentPositionParams::new(params.text_document, params.range.start);
        let found = self.0.at_mention(&at, Scope::Antecedent, |view, mention| Some(actions(view, mention))).await?;
        let is_asked_for = |kind: &CodeActionKind| {
            params
                .context
                .only
                .as_ref()
                .is_none_or(|only| only.iter().any(|asked| kind.as_str().starts_with(asked.as_str())))
        };
        Ok(Some(
            found
                .into_iter()
                .flatten()
                .filter(|action| action.kind.as_ref().is_some_and(is_asked_for))
                .map(Into::into)
                .collect(),
        ))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let arguments =
            params.arguments.into_iter().next().filter(|_| params.command == commands::CORRECT).unwrap_or_default();
        let commands::Arguments { at, wish } =
            serde_json::from_value(arguments).map_err(|error| Error::invalid_params(error.to_string()))?;
        let Open { book, path, .. } = self.0.current(&at.text_document.uri, Depth::Settings)?;
        // A text outside any project starts one, in its workspace folder or else its own.
        let workspace = |path: &Path| self.0.folders.get()?.iter().find(|folder| path.starts_with(folder)).cloned();
        let folder = path.as_deref().and_then(|path| {
            book.project.root.clone().or_else(|| workspace(path)).or_else(|| Some(path.parent()?.to_owned()))
        });
        let correction = self.0.at_mention(&at, Scope::Antecedent, |_, mention| {
            Some(wish.correction(
                mention,
                path.map_or_else(|| mention.anchor().file, |path| key_within(folder.as_deref(), &path)),
            ))
        });
        let locale = self.0.editor().locale_in(&book.project);
        let correction = correction.await?.ok_or_else(|| failure(locale.mention_gone()))?;
        self.0
            .library
            .projects
            .correct(folder.as_deref(), correction)
            .map_err(|error| failure(format!("{error:#}")))?;
        self.0.refresh_all(Depth::Settings);
        Ok(None)
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let found = self.0.at_mention(&params, Scope::Antecedent, |view, mention| {
            let range = if mention.kind() == Kind::Name {
                view.span_range(mention.part(), mention.name_span())
            } else {
                view.range(&mention)
            };
            Some(PrepareRenameResponse::RangeWithPlaceholder {
                range,
                placeholder: mention.name_to_change()?.name_text().into(),
            })
        });
        found.await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let (at, new) = (&params.text_document_position, params.new_name.trim());
        let Open { book, .. } = self.0.current(&at.text_document.uri, Depth::Chapters)?;
        let locale = self.0.editor().locale_in(&book.project);
        if new.is_empty() || new.contains(char::is_control) {
            return Err(failure(locale.bad_name()));
        }
        // A manuscript whose list is broken is read file by file, and a rename would miss the other chapters.
        let broken = book.project.chapters().err().map(|error| format!("{error:#}"));
        let mut paths = book.chapters.iter().filter_map(|chapter| chapter.path.as_deref());
        let word = paths.find(|path| Format::of_path(path) == Format::Docx).map(|path| locale.in_word(path.display()));
        if let Some(problem) = book.unreadable().into_iter().chain(broken).chain(word).next() {
            return Err(failure(locale.chapter_missed(problem)));
        }
        let found = self.0.at_mention(at, Scope::Whole, |view, mention| {
            if mention.is_original() {
                return Some(Err(failure(locale.source_stays())));
            }
            let edits = mention.name_to_change()?.rename(new);
            let doubted = edits.iter().filter(|edit| !edit.is_certain && !view.editor.can_confirm()).count();
            if doubted > 0 {
                self.0.warn(locale.names_left(doubted));
            }
            Some(Ok(workspace_edit(view, edits)))
        });
        let found = self
            .0
            .with_progress(&at.text_document.uri, params.work_done_progress_params.work_done_token.clone(), found)
            .await?;
        found.ok_or_else(|| failure(locale.nameless()))?.map(Some)
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.0.in_range(&params.text_document.uri, params.range, hints).await.map(Some)
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let Open { book, part, .. } = self.0.current(&params.text_document.uri, Depth::Chapters)?;
        let found = self
            .0
            .ask(&book, At { part, offset: 0 }, Scope::Whole, |view, _| symbols(view, Some(part), |_| true))
            .await?
            .into_iter();
        Ok(Some(match self.0.editor().nests_symbols {
            true => DocumentSymbolResponse::Nested(found.map(Symbol::nested).collect()),
            false => DocumentSymbolResponse::Flat(found.map(Symbol::flat).collect()),
        }))
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        self.0.refresh_all(Depth::Chapters);
        let mut books = self.0.library.manuscripts_in(self.0.folders.get().map_or(&[], Vec::as_slice));
        books.extend(self.0.library.open.iter().map(|open| open.book.clone()).filter(|book| !book.is_manuscript));
        let (query, mut found) = (params.query.to_lowercase(), Vec::new());
        for book in &books {
            self.0.attend(book);
            let own = self.0.ask(book, At::default(), Scope::Whole, |view, _| {
                symbols(view, None, |name| name.to_lowercase().contains(&query))
            });
            found.extend(own.await.into_iter().flatten().map(Symbol::flat));
        }
        Ok(Some(WorkspaceSymbolResponse::Flat(found)))
    }
}
