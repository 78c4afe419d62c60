//! One text and all that is known of it, kept up to date through edits.

mod explain;
mod query;
mod work;

use std::{ops::Range, sync::Arc};

pub use explain::{NumberSource, Reason};
pub use query::{Entity, Kind, MentionRef, Resolution, Scored, Sense};
use referent_prose::{Document, Format, SourceSpan};
use ropey::Rope;
use rustc_hash::{FxHashMap, FxHashSet};
pub use work::{Done, Job, Scope};

use crate::{
    Language, Reader, Settings, Window,
    cast::{Cast, Entry},
    link::{HORIZON, Links},
    survey::Survey,
    window::{Cut, WINDOW_REACH, cut, sections_around},
};

struct Segment {
    cut: Cut,
    /// Of its window.
    key: u64,
    serial: u32,
    survey: Option<Arc<Survey>>,
    links: Option<Links>,
    /// Whether something that its links depend on has changed since they were made.
    stale: bool,
}

/// Editing is cheap and reads nothing. The reading is handed out as [`Job`]s, and questions are answered from
/// whatever has come back. Once it [is settled](Self::is_settled), the answers depend on the text alone.
pub struct Analysis {
    document: Document,
    settings: Arc<Settings>,
    segments: Vec<Segment>,
    next_serial: u32,
    /// Every segment before this one is read and linked.
    settled: usize,
    unread: usize,
    /// By the key of their window: those in use, and some that recently were.
    surveys: FxHashMap<u64, Arc<Survey>>,
    /// The keys of the windows that are out as jobs.
    claimed: FxHashSet<u64>,
    cast: Cast,
}

impl Analysis {
    pub fn new(text: &str, format: Format, settings: Arc<Settings>) -> Self {
        let mut analysis = Self {
            document: Document::new(format),
            settings,
            segments: Vec::new(),
            next_serial: 0,
            settled: 0,
            unread: 0,
            surveys: FxHashMap::default(),
            claimed: FxHashSet::default(),
            cast: Cast::default(),
        };
        analysis.edit(SourceSpan { start: 0, end: 0 }, text);
        analysis
    }

    pub fn source(&self) -> &Rope {
        self.document.source()
    }

    /// Starts loading, side by side, the model and the tables that this text will need.
    pub fn warm_up(&self) {
        for language in self.languages() {
            if self.settings.ranker.needs_reader(language) {
                Reader::warm_up();
            }
            language.warm_up();
        }
    }

    /// The languages that the text has paragraphs in.
    pub fn languages(&self) -> Vec<Language> {
        let is_used = |language: &Language| self.segments.iter().any(|segment| segment.cut.language == Some(*language));
        Language::ALL.into_iter().filter(is_used).collect()
    }

    /// Replaces `span`, which must lie on character boundaries, with `text`.
    pub fn edit(&mut self, span: SourceSpan, text: &str) {
        let change = self.document.edit(span, text);
        if change.old.is_empty() && change.new.is_empty() {
            return;
        }
        let sections = sections_around(&self.document, change.new.clone());
        let recut =
            self.index_from(sections.start)..self.index_from(sections.end + change.old.len() - change.new.len());
        for Segment { cut: Cut { range, .. }, .. } in &mut self.segments[recut.end..] {
            *range = range.start + change.new.len() - change.old.len()..range.end + change.new.len() - change.old.len();
        }

        // The segments on either side keep their cuts, but their windows may reach into the change.
        let (before, after) = (&self.segments[..recut.start], &self.segments[recut.end..]);
        let before =
            &before[before.partition_point(|segment| segment.cut.range.end + WINDOW_REACH < change.new.start)..];
        let after = &after[..after.partition_point(|segment| segment.cut.range.start <= change.new.end + WINDOW_REACH)];
        let kept = |segments: &[Segment]| segments.iter().map(|segment| segment.cut.clone()).collect::<Vec<_>>();
        let cuts = [kept(before), cut(&self.document, sections), kept(after)].concat();
        self.replace(recut.start - before.len()..recut.end + after.len(), cuts);
    }

    /// The index of the first segment that starts at or after a prose offset.
    fn index_from(&self, offset: usize) -> usize {
        self.segments.partition_point(|segment| segment.cut.range.start < offset)
    }

    fn window(&self, cut: &Cut) -> Option<Window> {
        Some(Window::around(&self.document, cut.range.clone(), cut.language?))
    }

    /// Puts `cuts` in place of some segments, keeping those at either end whose windows are unchanged.
    fn replace(&mut self, old: Range<usize>, cuts: Vec<Cut>) {
        let keys: Vec<u64> =
            cuts.iter().map(|cut| self.window(cut).map_or(cut.range.len() as u64, |window| window.key())).collect();
        let is_kept = |(segment, key): &(&Segment, &u64)| segment.key == **key;
        let head = self.segments[old.clone()].iter().zip(&keys).take_while(is_kept).count();
        let tail = self.segments[old.start + head..old.end]
            .iter()
            .rev()
            .zip(keys[head..].iter().rev())
            .take_while(is_kept)
            .count();
        let (first, added) = (old.start + head, head..cuts.len() - tail);

        let fresh = added.clone().map(|index| {
            self.next_serial += 1;
            Segment {
                cut: cuts[index].clone(),
                key: keys[index],
                serial: self.next_serial,
                survey: None,
                links: None,
                stale: true,
            }
        });
        let removed: Vec<Segment> = self.segments.splice(first..old.end - tail, fresh).collect();
        self.segments[old.start..].iter_mut().zip(cuts).for_each(|(segment, cut)| segment.cut = cut);
        self.unread += added.len();
        for Segment { survey, links, .. } in removed {
            match survey {
                Some(survey) => {
                    self.cast.enter_genders(&survey, Entry::Remove);
                    links.inspect(|links| self.cast.enter(&survey, links, Entry::Remove));
                }
                None => self.unread -= 1,
            }
        }
        self.mark_stale(first.saturating_sub(1)..first + added.len() + HORIZON);
        (first..first + added.len()).for_each(|index| self.take_up_survey(index));
        if self.surveys.len() > 2 * self.segments.len() + 256 {
            self.surveys.retain(|_, survey| Arc::strong_count(survey) > 1);
        }
    }

    fn mark_stale(&mut self, indices: Range<usize>) {
        let end = indices.end.min(self.segments.len());
        self.segments[indices.start.min(end)..end].iter_mut().for_each(|segment| segment.stale = true);
        self.settled = self.settled.min(indices.start);
    }

    /// Gives an unread segment the survey of its window, if there is one already.
    fn take_up_survey(&mut self, index: usize) {
        let segment = &mut self.segments[index];
        if segment.survey.is_some() {
            return;
        }
        segment.survey =
            if segment.cut.language.is_some() { self.surveys.get(&segment.key).cloned() } else { Some(Arc::default()) };
        if let Some(survey) = &segment.survey {
            self.cast.enter_genders(survey, Entry::Add);
            self.unread -= 1;
            self.mark_stale(index.saturating_sub(1)..index + 1 + HORIZON);
        }
    }
}
