//! Findings as diagnostics, and when they are sent.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use referent_resolver::Finding;
use tower_lsp_server::ls_types::*;

use super::{book::Book, server::Shared, view::View};
use crate::project::Severity;

/// While a long text is first read, what is known so far is sent this often.
const INTERIM: Duration = Duration::from_secs(4);

/// What was last sent for each file.
pub type Published = HashMap<Uri, Vec<Diagnostic>>;

pub fn diagnostic(view: &View, finding: &Finding, severity: Severity) -> Diagnostic {
    let related = finding.senses().flat_map(|sense| {
        sense.antecedent.iter().map(|member| DiagnosticRelatedInformation {
            location: view.location(member),
            message: sense.entity.name(),
        })
    });
    Diagnostic {
        range: view.range(&finding.anaphor),
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Information => DiagnosticSeverity::INFORMATION,
            Severity::Hint | Severity::Off => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.problem.rule().name().into())),
        source: Some("referent".into()),
        message: view.locale.finding(finding),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

pub fn diagnostics(view: &View, part: usize) -> Vec<Diagnostic> {
    view.project
        .findings(view.analysis, part)
        .iter()
        .map(|(finding, severity)| diagnostic(view, finding, *severity))
        .collect()
}

impl Shared {
    /// Sends a book's diagnostics once typing has paused and the reading has caught up, if they have changed.
    pub async fn publish(self: Arc<Self>, book: Arc<Book>) {
        while !book.is_closed() && !self.is_pulled.load(Relaxed) {
            let is_settled = book.lull(INTERIM).await;
            // Given up before the sending, so that an edit meanwhile starts another round.
            book.is_publishing.store(!is_settled, Relaxed);
            let parts = self.library.open_parts(&book);
            let found = self.look(&book, |view| {
                parts
                    .iter()
                    .map(|&part| (view.uri(part), diagnostics(view, part), view.version(part)))
                    .collect::<Vec<_>>()
            });
            for (uri, diagnostics, version) in found {
                self.send_diagnostics(uri, diagnostics, version).await;
            }
            if is_settled {
                break;
            }
        }
    }

    pub async fn send_diagnostics(&self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let is_unchanged =
            self.published.lock().insert(uri.clone(), diagnostics.clone()).is_some_and(|last| last == diagnostics);
        if !is_unchanged {
            self.client.publish_diagnostics(uri, diagnostics, version).await;
        }
    }

    /// Takes back what was sent for a file.
    pub async fn withdraw_diagnostics(&self, uri: &Uri) {
        let sent = self.published.lock().remove(uri);
        if sent.is_some_and(|sent| !sent.is_empty()) {
            self.client.publish_diagnostics(uri.clone(), Vec::new(), None).await;
        }
    }
}
