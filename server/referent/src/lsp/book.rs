//! One analysis that several threads work on, and the requests that are waiting for more of it.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use referent_prose::SourceSpan;
use referent_resolver::{Analysis, At, Done, Job, Scope};
use tokio::{sync::Notify, time::Instant};
use tower_lsp_server::{
    jsonrpc::{Error, Result},
    ls_types::Uri,
};

use crate::project::Project;

/// How many segments are linked at one time, while a request may be waiting for the lock.
const LINKED_AT_ONCE: usize = 8;
/// How long reading goes on before linking catches up. What is linked before its names' genders are known is linked twice.
const LINKING_LAG: Duration = Duration::from_secs(1);
/// How long after a keystroke the writer counts as still typing.
const PAUSE: Duration = Duration::from_millis(150);

pub struct Chapter {
    pub uri: Uri,
    pub path: Option<PathBuf>,
}

/// A manuscript, or one file by itself. When its settings or its chapters change, another book takes its place.
pub struct Book {
    pub project: Arc<Project>,
    pub chapters: Vec<Chapter>,
    pub is_manuscript: bool,
    state: Mutex<State>,
    advanced: Notify,
    /// Whether a task is showing its progress, one is waiting to send its diagnostics, and one its status.
    pub is_reported: AtomicBool,
    pub is_publishing: AtomicBool,
    pub is_followed: AtomicBool,
    is_changed: AtomicBool,
}

struct State {
    analysis: Analysis,
    /// A request that ends or is cancelled drops its want.
    wants: Vec<Weak<Want>>,
    last_edit: Option<(At, Instant)>,
    /// When linking last caught up with the reading.
    linked: Instant,
    /// Why a chapter could not be read, and whether the writer has been told.
    unreadable: BTreeMap<usize, (String, bool)>,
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
    part: usize,
    offset: AtomicUsize,
    scope: Scope,
}

impl Want {
    fn at(&self) -> At {
        At { part: self.part, offset: self.offset.load(Relaxed) }
    }
}

/// What a worker can do for a book.
pub enum Work {
    Read(Job),
    /// It linked some segments, and may have more to do.
    Linked,
}

impl Book {
    pub fn new(project: Arc<Project>, chapters: Vec<Chapter>, is_manuscript: bool, analysis: Analysis) -> Self {
        analysis.warm_up();
        let state = Mutex::new(State {
            analysis,
            wants: Vec::new(),
            last_edit: None,
            linked: Instant::now(),
            unreadable: BTreeMap::new(),
            health: Health::Open,
        });
        let (advanced, is_reported, is_publishing, is_followed) = Default::default();
        Self {
            project,
            chapters,
            is_manuscript,
            state,
            advanced,
            is_reported,
            is_publishing,
            is_followed,
            is_changed: true.into(),
        }
    }

    /// Changes the state, unless the book has failed or closed. A panic fails this book alone.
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

    fn edit(&self, part: usize, span: SourceSpan, text: &str) {
        let mut state = self.state.lock();
        if state.health == Health::Failed {
            (state.analysis, state.health) = (state.analysis.restarted(), Health::Open);
        }
        drop(state);
        self.change(|state| {
            state.analysis.edit(part, span, text);
            for want in state.wants.iter().filter_map(Weak::upgrade).filter(|want| want.part == part) {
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
        self.is_changed.store(true, Relaxed);
        self.advanced.notify_waiters();
    }

    /// An edit by the writer, whose surroundings are read before anything else.
    pub fn type_in(&self, part: usize, span: SourceSpan, text: &str) {
        self.edit(part, span, text);
        self.state.lock().last_edit = Some((At { part, offset: span.start + text.len() }, Instant::now()));
    }

    /// Gives a chapter its whole text, or none and the reason.
    pub fn set_text(&self, part: usize, text: &str, problem: Option<String>) {
        let old = self.inspect(|analysis| analysis.source(part).clone());
        if old != text {
            self.edit(part, SourceSpan { start: 0, end: old.len_bytes() }, text);
        }
        let mut state = self.state.lock();
        state.unreadable.remove(&part);
        state.unreadable.extend(problem.map(|problem| (part, (problem, false))));
        // Even with the same text, a chapter that has just been opened has yet to be sent its diagnostics.
        self.is_changed.store(true, Relaxed);
    }

    pub fn text(&self, part: usize) -> String {
        self.inspect(|analysis| analysis.source(part).to_string())
    }

    pub fn unreadable(&self) -> Vec<String> {
        self.state.lock().unreadable.values().map(|(problem, _)| problem.clone()).collect()
    }

    /// The problems that the writer has not been told of.
    pub fn take_news(&self) -> Vec<String> {
        self.state
            .lock()
            .unreadable
            .values_mut()
            .filter_map(|(problem, is_told)| (!std::mem::replace(is_told, true)).then(|| problem.clone()))
            .collect()
    }

    /// Whether it has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.is_changed.swap(false, Relaxed)
    }

    pub fn close(&self) {
        self.state.lock().health = Health::Closed;
        self.advanced.notify_waiters();
    }

    pub fn is_closed(&self) -> bool {
        self.state.lock().health == Health::Closed
    }

    pub fn has_failed(&self) -> bool {
        self.state.lock().health == Health::Failed
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Analysis) -> T) -> T {
        look(&self.state.lock().analysis)
    }

    /// How many segments are read, of how many, while there is more to do.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.change(|state| (!state.analysis.is_settled()).then(|| state.analysis.progress()))?
    }

    pub fn percent(&self) -> Option<u32> {
        self.progress().map(|(read, all)| (100 * read / all.max(1)) as u32)
    }

    pub fn typing_until(&self) -> Option<Instant> {
        self.state.lock().last_edit.map(|(_, time)| time + PAUSE).filter(|&until| until > Instant::now())
    }

    /// Waits for a pause in typing.
    pub async fn pause(&self) {
        while let Some(until) = self.typing_until() {
            tokio::time::sleep_until(until).await;
        }
    }

    /// Waits until `scope` is read around a place, and gives where that place is by then. `wake` is called if it takes work.
    pub async fn wait(&self, at: At, scope: Scope, wake: impl Fn()) -> Result<At> {
        let want = Arc::new(Want { part: at.part, offset: at.offset.into(), scope });
        self.change(|state| {
            state.wants.retain(|want| want.strong_count() > 0);
            state.wants.push(Arc::downgrade(&want));
        });
        loop {
            let advanced = self.advanced.notified();
            match self.change(|state| state.analysis.prepare(want.at(), scope)) {
                Some(true) => return Ok(want.at()),
                Some(false) => wake(),
                None if self.is_closed() => return Err(Error::content_modified()),
                None => return Err(Error::internal_error()),
            }
            advanced.await;
        }
    }

    /// Waits until there is nothing left to read.
    pub async fn settled(&self) {
        _ = self.wait(At::default(), Scope::Whole, || ()).await;
    }

    /// Waits for a pause in typing, and then for the reading to catch up, for `patience` at most. Says whether it has.
    pub async fn lull(&self, patience: Duration) -> bool {
        loop {
            self.pause().await;
            let is_settled = tokio::time::timeout(patience, self.settled()).await.is_ok();
            if self.typing_until().is_none() {
                return is_settled;
            }
        }
    }

    /// A window that a request is waiting for, or else one at the last edit.
    pub fn urgent_job(&self) -> Option<Job> {
        self.change(|State { analysis, wants, last_edit, .. }| {
            let asked = wants.iter().rev().filter_map(Weak::upgrade).map(|want| (want.at(), want.scope));
            asked
                .chain(last_edit.map(|(at, _)| (at, Scope::Antecedent)))
                .find_map(|(at, scope)| analysis.job_for(at, scope))
        })?
    }

    pub fn background_work(&self) -> Option<Work> {
        let work = self.change(|State { analysis, linked, .. }| {
            let link = |analysis: &mut Analysis| analysis.link_on(LINKED_AT_ONCE).then_some(Work::Linked);
            if linked.elapsed() > LINKING_LAG {
                if let Some(work) = link(analysis) {
                    return Some(work);
                }
                *linked = Instant::now();
            }
            analysis.next_job().map(Work::Read).or_else(|| link(analysis))
        })??;
        self.advanced.notify_waiters();
        Some(work)
    }

    pub fn finish(&self, done: Done) {
        self.change(|state| state.analysis.finish(done));
        self.advanced.notify_waiters();
    }
}
