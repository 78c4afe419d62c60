//! One text and all that is known of it, kept up to date through edits.

mod anchors;
mod entity;
mod explain;
mod findings;
mod query;
mod work;

use std::{ops::Range, sync::Arc};

pub use entity::{Entity, is_cast};
pub use explain::{NumberSource, Reason};
pub use findings::{Finding, Limits, Original, Problem, Rule};
pub use query::{Kind, MentionRef, Resolution, Scored, Sense};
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

/// One file of a manuscript. Names are shared between parts, and each part's pronouns start afresh.
struct Part {
    /// What corrections call it.
    file: String,
    document: Document,
}

/// A byte offset in the source of one part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct At {
    pub part: usize,
    pub offset: usize,
}

impl From<usize> for At {
    /// In the first part.
    fn from(offset: usize) -> Self {
        Self { part: 0, offset }
    }
}

pub(crate) struct Segment {
    part: usize,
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
    parts: Vec<Part>,
    settings: Arc<Settings>,
    pub(crate) segments: Vec<Segment>,
    next_serial: u32,
    /// Every segment before this one is read and linked.
    settled: usize,
    unread: usize,
    /// By the key of their window: those in use, and some that recently were.
    surveys: FxHashMap<u64, Arc<Survey>>,
    /// The keys of the windows that are out as jobs.
    claimed: FxHashSet<u64>,
    cast: Cast,
    /// Once any part is a bilingual file: the source sides, as parts with the same indices and a cast of their own.
    /// This analysis then has the target sides, and passes on every edit and every call for work.
    originals: Option<Box<Analysis>>,
}

impl Analysis {
    /// The analysis of one text.
    pub fn new(text: &str, format: Format, settings: Arc<Settings>) -> Self {
        let mut analysis = Self::empty(settings);
        analysis.add_part("", text, format);
        analysis
    }

    pub fn empty(settings: Arc<Settings>) -> Self {
        let (parts, segments, surveys, claimed, cast, originals) = Default::default();
        Self { parts, settings, segments, next_serial: 0, settled: 0, unread: 0, surveys, claimed, cast, originals }
    }

    /// An analysis with no parts, which need not read again what this one has read, if the settings allow.
    pub fn emptied(&self, settings: Arc<Settings>) -> Self {
        let surveys = if self.settings.reads_like(&settings) { self.surveys.clone() } else { FxHashMap::default() };
        let originals =
            self.originals.as_ref().map(|own| Box::new(own.emptied(settings.for_source()).numbered_apart()));
        Self { surveys, originals, ..Self::empty(settings) }
    }

    /// So that none of its mentions has the identity of one in the targets.
    fn numbered_apart(self) -> Self {
        Self { next_serial: 1 << 31, ..self }
    }

    /// The same texts, with nothing known of them.
    pub fn restarted(&self) -> Self {
        let mut analysis = Self::empty(self.settings.clone());
        self.parts.iter().for_each(|Part { file, document }| {
            _ = analysis.add_part(file, &document.source().to_string(), document.format())
        });
        analysis
    }

    /// Adds a file at the end, and gives its index.
    pub fn add_part(&mut self, file: &str, text: &str, format: Format) -> usize {
        if format.source_side().is_some() || self.originals.is_some() {
            let fresh = || Box::new(Self::empty(self.settings.for_source()).numbered_apart());
            let originals = self.originals.get_or_insert_with(fresh);
            originals.parts.resize_with(self.parts.len(), || Part {
                file: String::new(),
                document: Document::new(Format::Opaque),
            });
            let document = Document::new(format.source_side().unwrap_or(Format::Opaque));
            originals.parts.push(Part { file: file.into(), document });
        }
        self.parts.push(Part { file: file.into(), document: Document::new(format) });
        self.edit(self.parts.len() - 1, SourceSpan { start: 0, end: 0 }, text);
        self.parts.len() - 1
    }

    /// How many files it has.
    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    pub fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// The analysis that has the source side of a part, if that is a bilingual file.
    pub fn originals_of(&self, part: usize) -> Option<&Self> {
        self.originals.as_deref().filter(|_| self.document(part).format().source_side().is_some())
    }

    pub fn source(&self, part: usize) -> &Rope {
        self.parts[part].document.source()
    }

    pub fn document(&self, part: usize) -> &Document {
        &self.parts[part].document
    }

    pub(crate) fn document_of(&self, segment: usize) -> &Document {
        &self.parts[self.segments[segment].part].document
    }

    fn segments_of(&self, part: usize) -> Range<usize> {
        self.index_from(part, 0)..self.index_from(part + 1, 0)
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
        let originals = self.originals.iter().flat_map(|originals| originals.languages()).collect::<Vec<_>>();
        Language::ALL.into_iter().filter(|language| is_used(language) || originals.contains(language)).collect()
    }

    /// Replaces `span` of a part, which must lie on character boundaries, with `text`.
    pub fn edit(&mut self, part: usize, span: SourceSpan, text: &str) {
        if let Some(originals) = &mut self.originals
            && self.parts[part].document.format().source_side().is_some()
        {
            originals.edit(part, span, text);
        }
        let change = self.parts[part].document.edit(span, text);
        if change.old.is_empty() && change.new.is_empty() {
            return;
        }
        let (document, own) = (&self.parts[part].document, self.segments_of(part));
        let sections = sections_around(document, change.new.clone());
        let recut = self.index_from(part, sections.start)
            ..self.index_from(part, sections.end + change.old.len() - change.new.len());
        for Segment { cut: Cut { range, .. }, .. } in &mut self.segments[recut.end..own.end] {
            *range = range.start + change.new.len() - change.old.len()..range.end + change.new.len() - change.old.len();
        }

        // The segments on either side keep their cuts, but their windows may reach into a recut segment.
        let (before, after) = (&self.segments[own.start..recut.start], &self.segments[recut.end..own.end]);
        let before = &before[before.partition_point(|segment| segment.cut.range.end + WINDOW_REACH < sections.start)..];
        let after = &after[..after.partition_point(|segment| segment.cut.range.start <= sections.end + WINDOW_REACH)];
        let kept = |segments: &[Segment]| segments.iter().map(|segment| segment.cut.clone()).collect::<Vec<_>>();
        let cuts = [kept(before), cut(document, sections, self.settings.language), kept(after)].concat();
        self.replace(part, recut.start - before.len()..recut.end + after.len(), cuts);
    }

    /// The index of the first segment that starts at or after a prose offset of a part.
    fn index_from(&self, part: usize, offset: usize) -> usize {
        self.segments.partition_point(|segment| (segment.part, segment.cut.range.start) < (part, offset))
    }

    /// The window of one of `cuts`, as it is when they take the place of some segments of a part.
    fn window(&self, part: usize, old: Range<usize>, cuts: &[Cut], index: usize) -> Option<Window> {
        let own = self.segments_of(part);
        let [earlier, later] = [own.start..old.start, old.end..own.end]
            .map(|indices| self.segments[indices].iter().map(|segment| &segment.cut));
        let (earlier, later) = (earlier.chain(&cuts[..index]).rev(), cuts[index + 1..].iter().chain(later));
        Window::around(&self.parts[part].document, &cuts[index], earlier, later)
    }

    /// Puts `cuts` in place of some segments, keeping those at either end whose windows are unchanged.
    fn replace(&mut self, part: usize, old: Range<usize>, cuts: Vec<Cut>) {
        let key = |index| self.window(part, old.clone(), &cuts, index).map(|window| window.key());
        let keys: Vec<u64> =
            (0..cuts.len()).map(|index| key(index).unwrap_or(cuts[index].range.len() as u64)).collect();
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
                part,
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
        self.cast.forget_answers();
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
