//! `referent/status`: tells an editor that asks for it how each open file stands, and so when to ask again.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use referent_resolver::Language;
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{Uri, notification::Notification};

use super::{book::Book, server::Shared};

/// How often it is sent while a long text is read.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Status {
    uri: Uri,
    languages: Vec<Language>,
    /// How much is read, while there is more.
    percent: Option<u32>,
    failure: Option<String>,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &str = "referent/status";
}

impl Shared {
    /// Sends the status of a book's open files at each lull, until it is read.
    pub async fn follow(self: Arc<Self>, book: Arc<Book>) {
        let mut is_settled = false;
        while !is_settled {
            is_settled = book.lull(INTERVAL).await;
            // Given up before the sending, so that an edit meanwhile starts another round.
            book.is_followed.store(!is_settled, Relaxed);
            for status in self.statuses(&book) {
                self.client.send_notification::<Status>(status).await;
            }
        }
    }

    fn statuses(&self, book: &Arc<Book>) -> Vec<Status> {
        let (percent, languages) = (book.percent(), book.inspect(|analysis| analysis.languages()));
        let failed = book.has_failed().then(|| self.editor().locale_in(&book.project).reading_failed());
        let failure = failed.or_else(|| book.unreadable().into_iter().next());
        let status = |part| Status {
            uri: self.library.address(book, part).0,
            languages: languages.clone(),
            percent,
            failure: failure.clone(),
        };
        self.library.open_parts(book).into_iter().map(status).collect()
    }

    /// Says why a file is not being read at all.
    pub fn report_refusal(&self, uri: &Uri, failure: &str) {
        if self.editor().shows_status {
            let status =
                Status { uri: uri.clone(), languages: Vec::new(), percent: None, failure: Some(failure.into()) };
            let client = self.client.clone();
            tokio::spawn(async move { client.send_notification::<Status>(status).await });
        }
    }
}
