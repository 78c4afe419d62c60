//! What the handlers share: the open books, and the way that a question waits for its answer.

use std::{
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use referent_prose::SourceSpan;
use referent_resolver::{At, MentionRef, Read, Scope};
use serde_json::Value;
use tower_lsp_server::{
    Client,
    jsonrpc::{Error, Result},
    ls_types::*,
};

use super::{
    book::Book,
    capabilities::Editor,
    diagnostics::Published,
    library::{Depth, Library, Open},
    progress,
    projects::Projects,
    uris::as_written,
    view::View,
    workers::Workers,
};
use crate::{
    project::{Config, Outside},
    wording::Locale,
};

pub struct Shared {
    pub client: Client,
    pub editor: OnceLock<Editor>,
    pub folders: OnceLock<Vec<PathBuf>>,
    pub library: Library,
    pub published: Mutex<Published>,
    /// Whether the editor asks for diagnostics itself. Sending them too would show each twice.
    pub is_pulled: AtomicBool,
    workers: Arc<Workers>,
}

pub fn file_name(uri: &Uri) -> String {
    let uri = as_written(uri.as_str());
    percent_decode_str(uri.rsplit(['/', ':']).next().unwrap_or(&uri)).decode_utf8_lossy().into_owned()
}

impl Shared {
    pub fn new(client: Client, reader: &'static dyn Read, outside: Outside) -> Arc<Self> {
        let (editor, folders, published, is_pulled) = Default::default();
        let (library, workers) = (Library::new(Projects::new(outside)), Workers::start(reader));
        Arc::new(Self { client, editor, folders, library, published, is_pulled, workers })
    }

    pub fn editor(&self) -> Editor {
        self.editor.get().copied().unwrap_or_default()
    }

    /// The language of messages that concern no project.
    pub fn locale(&self) -> Locale {
        self.editor().locale_in(&self.library.projects.of(None))
    }

    /// Shows the writer a warning, without waiting for it to be sent.
    pub fn warn(&self, message: String) {
        let client = self.client.clone();
        tokio::spawn(async move { client.show_message(MessageType::WARNING, format!("Referent: {message}")).await });
    }

    /// Takes the editor's settings, which it may give under a `referent` key or bare.
    pub fn configure(self: &Arc<Self>, settings: Value) {
        let own = settings.get("referent").unwrap_or(&settings).clone();
        match serde_json::from_value::<Option<Config>>(own) {
            Ok(Some(config)) => self.library.projects.set_editor_settings(config),
            Ok(None) => {}
            Err(error) => self.warn(self.locale().bad_settings(error)),
        }
        self.refresh_all(Depth::Settings);
    }

    /// An open file, with its book brought up to date.
    pub fn current(self: &Arc<Self>, uri: &Uri, depth: Depth) -> Result<Open> {
        if self.library.refresh(uri, depth) {
            self.refresh_all(Depth::Settings);
            self.notify_change();
        }
        let open = self
            .library
            .get(uri)
            .ok_or_else(|| Error::invalid_params(format!("{} is not open", as_written(uri.as_str()))))?;
        self.attend(&open.book);
        Ok(open)
    }

    pub fn refresh_all(self: &Arc<Self>, depth: Depth) {
        let uris: Vec<Uri> = self.library.open.iter().map(|open| open.key().clone()).collect();
        let changed = uris.iter().filter(|uri| self.library.refresh(uri, depth)).count();
        uris.iter().filter_map(|uri| self.library.get(uri)).for_each(|open| self.attend(&open.book));
        if changed > 0 {
            self.notify_change();
        }
    }

    /// Tells the editor that answers which it holds may be out of date.
    fn notify_change(&self) {
        let (client, editor) = (self.client.clone(), self.editor());
        tokio::spawn(async move {
            if editor.refreshes_hints {
                _ = client.inlay_hint_refresh().await;
            }
            if editor.refreshes_diagnostics {
                _ = client.workspace_diagnostic_refresh().await;
            }
        });
    }

    /// If a book has changed, sets the workers on it, with progress, status and diagnostics to follow.
    pub fn attend(self: &Arc<Self>, book: &Arc<Book>) {
        self.library
            .projects
            .take_problems()
            .into_iter()
            .chain(book.take_news())
            .for_each(|problem| self.warn(problem));
        if !book.take_change() {
            return;
        }
        self.workers.wake(book);
        let is_long = book.progress().is_some_and(|(read, all)| all - read >= progress::WORTH_REPORTING);
        if is_long && self.editor().shows_progress && !book.is_reported.swap(true, Relaxed) {
            tokio::spawn(progress::announce(self.client.clone(), book.clone(), self.editor().locale_in(&book.project)));
        }
        if !book.is_publishing.swap(true, Relaxed) {
            tokio::spawn(self.clone().publish(book.clone()));
        }
        if self.editor().shows_status && !book.is_followed.swap(true, Relaxed) {
            tokio::spawn(self.clone().follow(book.clone()));
        }
    }

    /// Looks at a book as it is now.
    pub fn look<T>(&self, book: &Arc<Book>, look: impl FnOnce(&View) -> T) -> T {
        book.inspect(|analysis| look(&View::new(analysis, book, &self.library, self.editor())))
    }

    /// Answers once `scope` is read around a place, which moves with any edits meanwhile.
    pub async fn ask<T>(
        &self,
        book: &Arc<Book>,
        at: At,
        scope: Scope,
        answer: impl FnOnce(&View, At) -> T,
    ) -> Result<T> {
        let at = book.wait(at, scope, || self.workers.wake(book)).await?;
        Ok(self.look(book, |view| answer(view, at)))
    }

    /// Answers about the mention at a position. There is no answer where there is no mention.
    pub async fn at_mention<T>(
        self: &Arc<Self>,
        at: &TextDocumentPositionParams,
        scope: Scope,
        answer: impl for<'a> FnOnce(&'a View<'a>, MentionRef<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Open { book, part, .. } =
            self.current(&at.text_document.uri, if scope == Scope::Whole { Depth::Chapters } else { Depth::Settings })?;
        let offset = book.inspect(|analysis| {
            let source = analysis.source(part);
            ((at.position.line as usize) < source.len_lines())
                .then(|| self.editor().encoding.offset(source, at.position))
        });
        let Some(offset) = offset else { return Ok(None) };
        self.ask(&book, At { part, offset }, scope, |view, at| answer(view, view.analysis.mention_at(at)?)).await
    }

    /// Answers about a range of a file, given as its part and its span, once that much is read.
    pub async fn in_range<T>(
        self: &Arc<Self>,
        uri: &Uri,
        range: Range,
        answer: impl FnOnce(&View, usize, SourceSpan) -> T,
    ) -> Result<T> {
        let Open { book, part, .. } = self.current(uri, Depth::Settings)?;
        let span = book.inspect(|analysis| self.editor().encoding.span(analysis.source(part), range));
        let length = span.end - span.start;
        let moved = |view: &View, at: At| answer(view, part, SourceSpan { start: at.offset, end: at.offset + length });
        self.ask(&book, At { part, offset: span.start }, Scope::Span(length), moved).await
    }

    /// Runs a request that waits for a whole book, reporting the reading under the editor's token if it gave one.
    pub async fn with_progress<T>(
        &self,
        uri: &Uri,
        token: Option<ProgressToken>,
        request: impl Future<Output = T>,
    ) -> T {
        let reported = async {
            if let Some((token, open)) = token.zip(self.library.get(uri)) {
                progress::report(&self.client, token, &open.book, self.editor().locale_in(&open.book.project)).await;
            }
        };
        tokio::join!(biased; request, reported).0
    }
}
