//! Tells the editor how much of a long text has been read.

use std::{sync::Arc, time::Duration};

use tower_lsp_server::{Client, ls_types::ProgressToken};

use super::{book::Book, server::file_name};
use crate::wording::Locale;

const INTERVAL: Duration = Duration::from_millis(250);
/// Fewer unread windows than this are done before anyone could read a message.
pub const WORTH_REPORTING: usize = 12;

/// Reports under `token` until the book is read or closed.
pub async fn report(client: &Client, token: ProgressToken, book: &Book, locale: Locale) {
    let message =
        if book.is_manuscript { locale.reading_manuscript() } else { locale.reading(file_name(&book.chapters[0].uri)) };
    let Some(mut last) = book.percent() else { return };
    let progress = client.progress(token, "Referent").with_message(message).with_percentage(last).begin().await;
    while let Some(now) = book.percent() {
        if now > last {
            progress.report(now).await;
            last = now;
        }
        _ = tokio::time::timeout(INTERVAL, book.settled()).await;
    }
    progress.finish().await;
}

/// Asks the editor for a progress bar of our own, and fills it.
pub async fn announce(client: Client, book: Arc<Book>, locale: Locale) {
    let token = ProgressToken::String(format!("referent/{}", client.next_request_id()));
    if client.create_work_done_progress(token.clone()).await.is_ok() {
        report(&client, token, &book, locale).await;
    }
    book.is_reported.store(false, std::sync::atomic::Ordering::Relaxed);
}
