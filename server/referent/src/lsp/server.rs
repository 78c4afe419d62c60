//! The handlers of the protocol's methods. Each applies its edit or takes its position before it first waits.

use std::{
    path::Path,
    sync::{Arc, OnceLock, atomic::Ordering::Relaxed},
};

use dashmap::DashMap;
use percent_encoding::percent_decode_str;
use referent_prose::{Format, SourceSpan};
use referent_resolver::{Analysis, MentionRef, Read, Scope, Settings};
use tower_lsp_server::{
    Client, LanguageServer,
    jsonrpc::{Error, Result},
    ls_types::{request::GotoDeclarationParams, *},
};

use super::{
    documents::Document, hover::hover, markup::Markup, positions::Encoding, progress, transport::as_written,
    workers::Workers,
};
use crate::{files::check_size, options::Ranking};

/// What the editor said it can do.
#[derive(Clone, Copy, Default)]
struct Editor {
    encoding: Encoding,
    markup: Markup,
    shows_progress: bool,
}

pub struct Server {
    client: Client,
    editor: OnceLock<Editor>,
    ranking: Ranking,
    settings: OnceLock<Arc<Settings>>,
    documents: DashMap<Uri, Arc<Document>>,
    workers: Arc<Workers>,
}

impl Server {
    pub fn new(client: Client, reader: &'static dyn Read, ranking: Ranking) -> Self {
        Self {
            client,
            editor: OnceLock::new(),
            ranking,
            settings: OnceLock::new(),
            documents: DashMap::new(),
            workers: Workers::start(reader),
        }
    }

    fn editor(&self) -> Editor {
        self.editor.get().copied().unwrap_or_default()
    }

    fn document(&self, uri: &Uri) -> Result<Arc<Document>> {
        let document = self.documents.get(uri).map(|entry| entry.clone());
        document.ok_or_else(|| Error::invalid_params(format!("{} is not open", as_written(uri.as_str()))))
    }

    /// Sets the workers on a document that has changed, with a progress bar if there is much to read.
    fn start_reading(&self, uri: &Uri, document: Arc<Document>) {
        self.workers.wake(&document);
        let is_long = document.progress().is_some_and(|(read, all)| all - read >= progress::WORTH_REPORTING);
        if is_long && self.editor().shows_progress && !document.is_reported.swap(true, Relaxed) {
            tokio::spawn(progress::announce(self.client.clone(), file_name(uri), document));
        }
    }

    async fn refuse(&self, uri: &Uri, error: anyhow::Error) {
        self.close(uri);
        self.client
            .show_message(MessageType::WARNING, format!("Referent does not read {}: {error}", file_name(uri)))
            .await;
    }

    fn close(&self, uri: &Uri) {
        self.documents.remove(uri).inspect(|(_, document)| document.close());
    }

    /// Answers about the mention at a position, once `scope` is read. There is no answer where there is no mention.
    async fn at_mention<T>(
        &self,
        at: &TextDocumentPositionParams,
        scope: Scope,
        answer: impl FnOnce(&Analysis, MentionRef) -> Option<T>,
    ) -> Result<Option<T>> {
        let document = self.document(&at.text_document.uri)?;
        let offset = document.inspect(|analysis| {
            let source = analysis.source();
            ((at.position.line as usize) < source.len_lines())
                .then(|| self.editor().encoding.offset(source, at.position))
        });
        let Some(offset) = offset else { return Ok(None) };
        let wake = || self.workers.wake(&document);
        document.ask(offset, scope, wake, |analysis, offset| answer(analysis, analysis.mention_at(offset)?)).await
    }

    fn range(&self, analysis: &Analysis, mention: MentionRef) -> Range {
        self.editor().encoding.range(analysis.source(), mention.span())
    }

    /// The places of the mentions that `find` gives for the one at a position.
    async fn locations(
        &self,
        at: &TextDocumentPositionParams,
        scope: Scope,
        find: impl FnOnce(MentionRef) -> Vec<MentionRef>,
    ) -> Result<Option<Vec<Location>>> {
        let locate = |analysis: &Analysis, mention: MentionRef| {
            let locations = find(mention)
                .into_iter()
                .map(|found| Location::new(at.text_document.uri.clone(), self.range(analysis, found)));
            Some(locations.collect::<Vec<_>>()).filter(|locations| !locations.is_empty())
        };
        self.at_mention(at, scope, locate).await
    }
}

fn file_name(uri: &Uri) -> String {
    let uri = as_written(uri.as_str());
    percent_decode_str(uri.rsplit(['/', ':']).next().unwrap_or(&uri)).decode_utf8_lossy().into_owned()
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let asked: Ranking =
            params.initialization_options.and_then(|options| serde_json::from_value(options).ok()).unwrap_or_default();
        let settings =
            self.ranking.clone().over(asked).settings().map_err(|error| Error::invalid_params(format!("{error:#}")))?;
        _ = self.settings.set(Arc::new(settings));
        let ClientCapabilities { general, text_document, window, .. } = params.capabilities;
        let formats = text_document.and_then(|text| text.hover?.content_format).unwrap_or_default();
        let editor = self.editor.get_or_init(|| Editor {
            encoding: Encoding::choose(&general.and_then(|general| general.position_encodings).unwrap_or_default()),
            markup: if formats.contains(&MarkupKind::Markdown) { Markup::Markdown } else { Markup::Plain },
            shows_progress: window.and_then(|window| window.work_done_progress).unwrap_or(false),
        });
        let work_done_progress_options = WorkDoneProgressOptions { work_done_progress: Some(true) };
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            ..Default::default()
        };
        Ok(InitializeResult {
            capabilities: ServerCapabilities {
                position_encoding: Some(editor.encoding.kind()),
                text_document_sync: Some(sync.into()),
                hover_provider: Some(true.into()),
                definition_provider: Some(OneOf::Left(true)),
                declaration_provider: Some(DeclarationCapability::Simple(true)),
                references_provider: Some(OneOf::Right(ReferenceOptions { work_done_progress_options })),
                document_highlight_provider: Some(OneOf::Left(true)),
                ..Default::default()
            },
            server_info: Some(ServerInfo { name: "referent".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
            ..Default::default()
        })
    }

    async fn shutdown(&self) -> Result<()> {
        self.documents.iter().for_each(|document| document.close());
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, text, .. } = params.text_document;
        if let Err(error) = check_size(text.len()) {
            return self.refuse(&uri, error).await;
        }
        self.close(&uri);
        let format = language_id.parse().ok().filter(|&format| format != Format::Plain);
        let format = format.unwrap_or_else(|| Format::of_path(Path::new(&file_name(&uri))));
        let document = Arc::new(Document::new(&text, format, self.settings.get().cloned().unwrap_or_default()));
        self.documents.insert(uri.clone(), document.clone());
        self.start_reading(&uri, document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.uri;
        let document = match self.document(&uri) {
            Ok(document) => document,
            Err(error) => {
                return self
                    .client
                    .log_message(MessageType::WARNING, format!("An edit was ignored: {}", error.message))
                    .await;
            }
        };
        for change in params.content_changes {
            let (span, length) = document.inspect(|analysis| {
                let (source, length) = (analysis.source(), analysis.source().len_bytes());
                (
                    change.range.map_or(SourceSpan { start: 0, end: length }, |range| {
                        self.editor().encoding.span(source, range)
                    }),
                    length,
                )
            });
            if let Err(error) = check_size(length + change.text.len() - (span.end - span.start)) {
                return self.refuse(&uri, error).await;
            }
            document.edit(span, &change.text);
        }
        self.start_reading(&uri, document);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.close(&params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let markup = self.editor().markup;
        let describe = |analysis: &Analysis, mention: MentionRef| {
            let contents = MarkupContent { kind: markup.kind(), value: hover(analysis, mention, markup)? };
            Some(Hover { contents: HoverContents::Markup(contents), range: Some(self.range(analysis, mention)) })
        };
        self.at_mention(&params.text_document_position_params, Scope::Antecedent, describe).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self.locations(&params.text_document_position_params, Scope::Antecedent, |mention| {
            mention.definition().map(|sense| sense.antecedent).unwrap_or_default()
        });
        Ok(found.await?.map(GotoDefinitionResponse::Array))
    }

    async fn goto_declaration(&self, params: GotoDeclarationParams) -> Result<Option<GotoDefinitionResponse>> {
        let found = self.locations(&params.text_document_position_params, Scope::Surroundings, |mention| {
            mention.entity().introduction()
        });
        Ok(found.await?.map(GotoDefinitionResponse::Array))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = &params.text_document_position;
        let document = self.document(&at.text_document.uri)?;
        let found = self.locations(at, Scope::Whole, |mention| {
            let left_out =
                if params.context.include_declaration { Vec::new() } else { mention.entity().introduction() };
            mention.entity().mentions().filter(|mention| !left_out.contains(mention)).collect()
        });
        let reported = async {
            if let Some(token) = params.work_done_progress_params.work_done_token.clone() {
                progress::report(&self.client, token, &file_name(&at.text_document.uri), &document).await;
            }
        };
        tokio::join!(found, reported).0
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let light = |analysis: &Analysis, mention: MentionRef| {
            let members = mention.definition().map(|sense| sense.antecedent).unwrap_or_default();
            let mut chain: Vec<MentionRef> = mention.entity().mentions().collect();
            chain.extend(members.iter().filter(|member| member.entity() != mention.entity()));
            // Editors colour a write more strongly, which sets the antecedent off from the rest.
            let kind = |found: MentionRef| {
                if members.iter().any(|member| member.span() == found.span()) {
                    DocumentHighlightKind::WRITE
                } else {
                    DocumentHighlightKind::READ
                }
            };
            let highlight =
                |&found: &MentionRef| DocumentHighlight { range: self.range(analysis, found), kind: Some(kind(found)) };
            Some(chain.iter().map(highlight).collect())
        };
        self.at_mention(&params.text_document_position_params, Scope::Surroundings, light).await
    }
}
