//! One open document: its analysis, and the requests that are waiting for more of it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;
use referent_prose::{Format, SourceSpan};
use referent_resolver::{Analysis, Done, Job, Scope, Settings};
use tokio::sync::Notify;
use tower_lsp_server::jsonrpc::{Error, Result};

/// How many segments are linked at one time, while a request may be waiting for the lock.
const LINKED_AT_ONCE: usize = 8;

pub struct Document {
    state: Mutex<State>,
    advanced: Notify,
    /// Whether a progress bar is showing for it.
    pub is_reported: AtomicBool,
}

struct State {
    analysis: Analysis,
    format: Format,
    settings: Arc<Settings>,
    /// A request that ends or is cancelled drops its want.
    wants: Vec<Weak<Want>>,
    last_edit: Option<usize>,
    health: Health,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Open,
    /// A panic may have left the analysis half-changed. The next edit starts it afresh.
    Failed,
    Closed,
}

/// A place that a request asks about, which moves with edits while the request waits.
struct Want {
    offset: AtomicUsize,
    scope: Scope,
}

/// What a worker can do for a document.
pub enum Work {
    Read(Job),
    /// It linked some segments, and may have more to do.
    Linked,
}

impl Document {
    pub fn new(text: &str, format: Format, settings: Arc<Settings>) -> Self {
        let analysis = Analysis::new(text, format, settings.clone());
        analysis.warm_up();
        let state = State { analysis, format, settings, wants: Vec::new(), last_edit: None, health: Health::Open };
        Self { state: Mutex::new(state), advanced: Notify::new(), is_reported: false.into() }
    }

    /// Changes the state, unless the document has failed or closed. A panic fails this document alone.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> Option<T> {
        let mut state = self.state.lock();
        if state.health != Health::Open {
            return None;
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| change(&mut state))).ok();
        if outcome.is_none() {
            state.health = Health::Failed;
            self.advanced.notify_waiters();
        }
        outcome
    }

    pub fn edit(&self, span: SourceSpan, text: &str) {
        let mut state = self.state.lock();
        if state.health == Health::Failed {
            state.analysis = Analysis::new(&state.analysis.source().to_string(), state.format, state.settings.clone());
            state.health = Health::Open;
        }
        drop(state);
        self.change(|state| {
            state.analysis.edit(span, text);
            state.last_edit = Some(span.start + text.len());
            for want in state.wants.iter().filter_map(Weak::upgrade) {
                let offset = want.offset.load(Relaxed);
                want.offset.store(
                    if offset >= span.end {
                        offset - span.end + span.start + text.len()
                    } else {
                        offset.min(span.start)
                    },
                    Relaxed,
                );
            }
        });
        self.advanced.notify_waiters();
    }

    pub fn close(&self) {
        self.state.lock().health = Health::Closed;
        self.advanced.notify_waiters();
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Analysis) -> T) -> T {
        look(&self.state.lock().analysis)
    }

    /// How many segments are read, of how many, while there is more to do.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.change(|state| (!state.analysis.is_settled()).then(|| state.analysis.progress()))?
    }

    /// Answers a question at a source offset as soon as `scope` is read. `wake` is called if that takes work.
    pub async fn ask<T>(
        &self,
        offset: usize,
        scope: Scope,
        wake: impl Fn(),
        answer: impl FnOnce(&Analysis, usize) -> T,
    ) -> Result<T> {
        let want = Arc::new(Want { offset: offset.into(), scope });
        self.change(|state| {
            state.wants.retain(|want| want.strong_count() > 0);
            state.wants.push(Arc::downgrade(&want));
        });
        loop {
            let advanced = self.advanced.notified();
            let offset = want.offset.load(Relaxed);
            match self.change(|state| state.analysis.prepare(offset, scope)) {
                Some(true) => return Ok(self.inspect(|analysis| answer(analysis, offset))),
                Some(false) => wake(),
                None if self.state.lock().health == Health::Closed => return Err(Error::content_modified()),
                None => return Err(Error::internal_error()),
            }
            advanced.await;
        }
    }

    /// Waits until there is nothing left to read.
    pub async fn settled(&self) {
        _ = self.ask(0, Scope::Whole, || (), |_, _| ()).await;
    }

    /// A window that a request is waiting for, or else one at the last edit.
    pub fn urgent_job(&self) -> Option<Job> {
        self.change(|State { analysis, wants, last_edit, .. }| {
            let asked =
                wants.iter().rev().filter_map(Weak::upgrade).map(|want| (want.offset.load(Relaxed), want.scope));
            asked
                .chain(last_edit.map(|offset| (offset, Scope::Antecedent)))
                .find_map(|(offset, scope)| analysis.job_for(offset, scope))
        })?
    }

    pub fn background_work(&self) -> Option<Work> {
        let work = self.change(|State { analysis, .. }| {
            if analysis.link_on(LINKED_AT_ONCE) { Some(Work::Linked) } else { analysis.next_job().map(Work::Read) }
        })??;
        self.advanced.notify_waiters();
        Some(work)
    }

    pub fn finish(&self, done: Done) {
        self.change(|state| state.analysis.finish(done));
        self.advanced.notify_waiters();
    }
}
