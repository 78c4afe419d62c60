//! The work that is left to do on a text: windows to read, and segments to link.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
};

use super::{Analysis, At};
use crate::{
    Cores, Read, Settings, Window,
    cast::Entry,
    link::{Context, HORIZON, Neighbour, link},
    survey::Survey,
};

/// How many segments before its own an answer waits for, in a long text.
const LEAD: usize = 3;
/// So few unread windows are worth waiting for, to give a whole chain rather than most of one.
const FEW: usize = 8;

/// How much of the text a question needs to have been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// What leads up to the place asked about.
    Antecedent,
    /// That and what follows it, or all of a text that is nearly read.
    Surroundings,
    /// That and this many bytes of source after it.
    Span(usize),
    Whole,
}

/// One window to read. It borrows nothing, so that the text can be edited meanwhile.
pub struct Job {
    window: Window,
    settings: Arc<Settings>,
    key: u64,
    index: usize,
}

pub struct Done {
    survey: Survey,
    settings: Arc<Settings>,
    key: u64,
    index: usize,
}

impl Job {
    pub fn run(&self, reader: &dyn Read, cores: Cores) -> Done {
        let reading = self.settings.ranker.needs_reader(self.window.language).then(|| reader.read(&self.window, cores));
        self.done(Survey::new(&self.window, reading.as_ref(), &self.settings))
    }

    /// The result for a window that could not be read: it has no mentions.
    pub fn abandon(&self) -> Done {
        self.done(Survey::default())
    }

    fn done(&self, survey: Survey) -> Done {
        Done { survey, settings: self.settings.clone(), key: self.key, index: self.index }
    }
}

impl Analysis {
    pub fn is_settled(&self) -> bool {
        self.settled >= self.segments.len()
            && self.cast.genders.changed.is_empty()
            && self.originals.iter().all(|own| own.is_settled())
    }

    /// How many segments are read, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let (read, all) = self.originals.as_ref().map_or((0, 0), |originals| originals.progress());
        (read + self.segments.len() - self.unread, all + self.segments.len())
    }

    /// Reads and links all that is left, on up to `threads` threads.
    pub fn settle(&mut self, reader: &dyn Read, threads: usize) {
        self.settle_reporting(reader, threads, &|| ());
    }

    /// Settles, calling `report` after each window.
    pub fn settle_reporting(&mut self, reader: &dyn Read, threads: usize, report: &(dyn Fn() + Sync)) {
        self.originals.iter_mut().for_each(|originals| originals.settle_reporting(reader, threads, report));
        let (threads, cores) = if self.unread == 1 && threads > 1 { (1, Cores::All) } else { (threads, Cores::One) };
        let jobs: Vec<usize> = (self.settled..self.segments.len()).collect();
        let shared = Mutex::new((&mut *self, jobs.into_iter()));
        let work = || {
            let mut done = None;
            loop {
                let job = {
                    let (analysis, indices) = &mut *shared.lock().expect("another reading thread panicked");
                    done.into_iter().for_each(|done| analysis.finish(done));

                    indices.find_map(|index| analysis.claim(index))
                };
                let Some(job) = job else { break };
                done = Some(job.run(reader, cores));
                report();
            }
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        (self.settled..self.segments.len()).for_each(|index| self.take_up_survey(index));
        self.link_on(usize::MAX);
    }

    /// The first window that is neither read nor being read.
    pub fn next_job(&mut self) -> Option<Job> {
        let end = if self.unread == 0 { 0 } else { self.segments.len() };
        (self.settled..end).find_map(|index| self.claim(index)).or_else(|| self.originals.as_mut()?.next_job())
    }

    /// The window that a question at a place needs most, of those that nobody is reading.
    pub fn job_for(&mut self, at: At, scope: Scope) -> Option<Job> {
        let (own, needed) = self.needed(at, scope);
        if scope == Scope::Whole {
            return None;
        }
        let mut nearest_first = (needed.start..needed.end.min(own + 1)).rev().chain(own + 1..needed.end);
        nearest_first.find_map(|index| self.claim(index)).or_else(|| self.originals.as_mut()?.job_for(at, scope))
    }

    fn claim(&mut self, index: usize) -> Option<Job> {
        self.take_up_survey(index);
        let segment = &self.segments[index];
        let key = segment.key;
        (segment.survey.is_none() && self.claimed.insert(key)).then(|| {
            Some(Job {
                window: self.window(segment.part, index..index + 1, std::slice::from_ref(&segment.cut), 0)?,
                settings: self.settings.clone(),
                key,
                index,
            })
        })?
    }

    pub fn finish(&mut self, done: Done) {
        if let Some(originals) = &mut self.originals
            && !self.claimed.contains(&done.key)
        {
            return originals.finish(done);
        }
        let Done { survey, settings, key, index } = done;
        self.claimed.remove(&key);
        if self.surveys.len() > 2 * self.segments.len() + 256 {
            self.surveys.retain(|_, survey| Arc::strong_count(survey) > 1);
        }
        // A job may have been handed out by an analysis that this one has replaced.
        if Arc::ptr_eq(&settings, &self.settings) || settings.reads_like(&self.settings) {
            self.surveys.insert(key, Arc::new(survey));
        }
        // After an edit the segment may have moved. It then finds its survey when it is next looked at.
        if index < self.segments.len() {
            self.take_up_survey(index);
        }
    }

    /// Whether a question at a place can be answered now. If so, the segments that it needs are linked.
    pub fn prepare(&mut self, at: At, scope: Scope) -> bool {
        if scope == Scope::Whole || self.is_settled() {
            return self.is_settled();
        }
        let (own, needed) = self.needed(at, scope);

        needed.clone().for_each(|index| self.take_up_survey(index));
        // Its own window may have just shown that it points into the next.
        let (_, needed) = self.needed(at, scope);
        let is_read = self.segments[needed.clone()].iter().all(|segment| segment.survey.is_some());
        if is_read {
            self.recheck_genders();
            (needed.start.min(own.saturating_sub(HORIZON))..needed.end).for_each(|index| self.relink(index));
            if self.unread == 0 && (scope == Scope::Surroundings || self.segments.len() <= FEW) {
                self.link_on(4 * HORIZON);
            }
        }
        is_read & self.originals.iter_mut().all(|originals| originals.prepare(at, scope))
    }

    /// The segment at a place, and the segments that a question there waits for.
    fn needed(&self, at: At, scope: Scope) -> (usize, Range<usize>) {
        let first = self.index_from(at.part, 0);
        let own = self
            .index_from(at.part, self.parts[at.part].document.prose_offset_near(at.offset) + 1)
            .saturating_sub(1)
            .max(first);
        let start = if own <= first + HORIZON { first } else { own - LEAD };
        let points_ahead = self
            .segments
            .get(own)
            .and_then(|segment| segment.survey.as_ref())
            .is_some_and(|survey| survey.points_ahead());
        let needed = match scope {
            Scope::Antecedent => start..own + 1 + usize::from(points_ahead),
            Scope::Surroundings if self.unread > FEW => start..own + LEAD,
            Scope::Span(length) => {
                start
                    ..self
                        .index_from(at.part, self.parts[at.part].document.prose_offset_near(at.offset + length) + 1)
                        .max(own)
            }
            _ => start.min(self.settled)..usize::MAX,
        };
        (own, needed.start..needed.end.min(self.segments.len()))
    }

    /// Links up to `most` segments whose surroundings are read, from the top. Returns whether there was any to link.
    pub fn link_on(&mut self, most: usize) -> bool {
        let was_settled = self.is_settled();
        self.recheck_genders();
        let mut linked = usize::from(self.originals.iter_mut().any(|originals| originals.link_on(most)));
        while linked < most && self.settled < self.segments.len() {
            let near = self.settled..self.segments.len().min(self.settled + 2);
            near.clone().for_each(|index| self.take_up_survey(index));
            if self.segments[near].iter().any(|segment| segment.survey.is_none()) {
                break;
            }
            linked += usize::from(self.segments[self.settled].stale);
            self.relink(self.settled);
            self.settled += 1;
        }
        linked > 0 || self.is_settled() != was_settled
    }

    /// Marks the segments that relied on a name's gender, if that has changed.
    fn recheck_genders(&mut self) {
        let changed: rustc_hash::FxHashSet<u64> = std::mem::take(&mut self.cast.genders.changed).into_iter().collect();
        for index in (0..self.segments.len()).take_while(|_| !changed.is_empty()) {
            if self.segments[index]
                .links
                .as_ref()
                .is_some_and(|links| links.consulted.iter().any(|name| changed.contains(name)))
            {
                self.mark_stale(index..index + 1);
            }
        }
    }

    fn relink(&mut self, index: usize) {
        let Some(survey) = self.segments[index].survey.clone().filter(|_| self.segments[index].stale) else { return };
        let links = self.context(index).map(|context| link(&context, |_, _, _| ())).unwrap_or_default();
        let segment = &mut self.segments[index];
        segment.stale = false;
        if segment.links.as_ref() != Some(&links) {
            segment.links.take().inspect(|old| self.cast.enter(&survey, old, Entry::Remove));
            self.cast.enter(&survey, &links, Entry::Add);
            segment.links = Some(links);
            self.mark_stale(index + 1..index + 1 + HORIZON);
        }
    }

    pub(super) fn context(&self, index: usize) -> Option<Context<'_>> {
        let (part, own) = (self.segments[index].part, &self.segments[index].cut);
        let neighbour = |index: usize| {
            let segment = self
                .segments
                .get(index)
                .filter(|segment| segment.part == part && segment.cut.language == own.language)?;
            let offset = segment.cut.range.start as isize - own.range.start as isize;
            Some(Neighbour { serial: segment.serial, offset, survey: segment.survey.as_deref()? })
        };
        let linked = |index: usize| neighbour(index).zip(self.segments[index].links.as_ref());
        Some(Context {
            language: own.language?,
            earlier: (index.saturating_sub(HORIZON)..index).filter_map(linked).collect(),
            own: neighbour(index)?,
            next: neighbour(index + 1),
            genders: &self.cast.genders,
            settings: &self.settings,
            marks: self.marks_in(index),
        })
    }
}
