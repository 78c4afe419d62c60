//! A source text and its prose, kept in step through edits.

use std::ops::Range;

use ropey::Rope;

use crate::{
    Format, SourceSpan, Unit,
    assemble::Structure,
    formats::{HEAD_LIMIT, NEIGHBOURS},
    marks::{Marks, Patch},
    paragraph::Paragraph,
};

/// How many blocks away an edit can matter, unless it opens or closes something such as a code fence.
const MARGIN: usize = NEIGHBOURS + 2;

/// What an edit did to the prose: whole paragraphs at `old` became those at `new`. Both start at the same offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub(crate) struct Placed {
    pub source: usize,
    pub prose: usize,
    pub paragraph: Paragraph,
}

pub struct Document {
    format: Format,
    source: Rope,
    /// What the head of the file says about how to read the rest.
    preamble: String,
    /// In the order of the prose, which is also that of their first characters in the source.
    paragraphs: Vec<Placed>,
    pub(crate) structure: Structure,
}

impl Document {
    pub fn new(format: Format) -> Self {
        let (source, preamble, paragraphs, structure) = Default::default();
        Self { format, source, preamble, paragraphs, structure }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a comment before this source offset has switched findings off.
    pub fn is_switched_off(&self, source: usize) -> bool {
        self.structure.switches.at(source) == Some(&false)
    }

    pub fn source(&self) -> &Rope {
        &self.source
    }

    /// The translated segments of a bilingual file, in order. They are the same on both of its sides.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.structure.units.iter().map(|(origin, unit)| unit.moved(|offset| origin + offset))
    }

    /// Replaces `span`, which must lie on character boundaries, and parses only the blocks around it.
    pub fn edit(&mut self, span: SourceSpan, text: &str) -> Change {
        let start = self.source.byte_to_char(span.start);
        self.source.remove(start..self.source.byte_to_char(span.end));
        self.source.insert(start, text);
        let growth = text.len() as isize - (span.end - span.start) as isize;

        let is_local = !(span.start < HEAD_LIMIT && self.reread_preamble()) && self.structure.unclosed.is_empty();
        let mut margin = if is_local { MARGIN } else { self.structure.boundaries.len() + 1 };
        loop {
            if let Some((patch, paragraphs, structure)) = self.parse_around(span, growth, margin) {
                self.structure.patch(&patch, structure);
                return self.replace(&patch, paragraphs);
            }
            margin *= 4;
        }
    }

    /// Returns whether it has changed.
    fn reread_preamble(&mut self) -> bool {
        let preamble = self.format.preamble(&String::from(self.source.byte_slice(..self.head_end())));
        std::mem::replace(&mut self.preamble, preamble) != self.preamble
    }

    /// How far a parser must see to tell what the head of the file is.
    fn head_end(&self) -> usize {
        let limit = self.source.byte_to_char(HEAD_LIMIT.min(self.source.len_bytes()));
        self.source.char_to_byte((limit + 1).min(self.source.len_chars()))
    }

    /// Parses `margin` blocks on each side of an edited span, unless the edit proves to reach further.
    fn parse_around(
        &self,
        span: SourceSpan,
        growth: isize,
        margin: usize,
    ) -> Option<(Patch, Marks<Paragraph>, Structure)> {
        let (boundaries, shift) = (&self.structure.boundaries, |offset: usize| offset.strict_add_signed(growth));
        let has_front_matter = self.format == Format::Markdown;
        let touched = if has_front_matter && span.start < HEAD_LIMIT { 0 } else { boundaries.before(span.start + 1) };
        let before = |blocks: usize| touched.checked_sub(blocks + 1).map(|index| boundaries[index].0);
        let beyond = |blocks: usize| boundaries.get(boundaries.before(span.end + 1) + blocks).map(|&(at, ())| at);

        // The outer margin is only context. Its inner edges must come out as boundaries again.
        let origin = before(2 * margin).unwrap_or(0);
        let end = beyond(2 * margin).map_or(self.source.len_bytes(), shift);
        let end = if has_front_matter && origin == 0 { end.max(self.head_end()) } else { end };
        let text = String::from(self.source.byte_slice(origin..end));
        let (paragraphs, structure) = self.format.parse(&text, origin == 0, &self.preamble);

        let (first, last) = (before(margin), beyond(margin));
        let is_boundary = |edge: usize| structure.boundaries.iter().any(|&(at, ())| origin + at == edge);
        let may_close_later = end < self.source.len_bytes() && !structure.unclosed.is_empty();
        let patch = Patch { old: first.unwrap_or(0)..last.unwrap_or(usize::MAX), growth, origin };
        let holds = [first, last.map(shift)].into_iter().flatten().all(is_boundary) && !may_close_later;
        holds.then_some((patch, paragraphs, structure))
    }

    /// Puts new paragraphs in place of those of a patch, and moves what follows.
    fn replace(&mut self, patch: &Patch, new: Marks<Paragraph>) -> Change {
        let edges = [patch.old.start, patch.old.end];
        let [from, to] = edges.map(|edge| self.paragraphs.partition_point(|placed| placed.source < edge));
        let (start, old_end) = (self.prose_start(from), self.prose_start(to));
        let mut new_end = start;
        let place = |(source, paragraph): (usize, Paragraph)| {
            let prose = new_end;
            new_end += paragraph.text.len();
            Placed { source, prose, paragraph }
        };
        let placed: Vec<Placed> = patch.select(new).map(place).collect();

        let replaced = &self.paragraphs[from..to];
        let head = shared_length(parts(replaced).zip(parts(&placed)));
        let tail = shared_length(parts(replaced).rev().zip(parts(&placed).rev()));
        // Among repeated paragraphs the two can overlap.
        let tail = if head + tail > old_end.min(new_end) - start { old_end.min(new_end) - start - head } else { tail };

        for later in &mut self.paragraphs[to..] {
            later.source = later.source.strict_add_signed(patch.growth);
            later.prose = later.prose + new_end - old_end;
        }
        self.paragraphs.splice(from..to, placed);
        Change { old: start + head..old_end - tail, new: start + head..new_end - tail }
    }

    fn prose_start(&self, index: usize) -> usize {
        self.paragraphs.get(index).map_or_else(|| self.prose_len(), |placed| placed.prose)
    }

    fn index_at(&self, prose: usize) -> usize {
        self.paragraphs.partition_point(|placed| placed.prose <= prose).saturating_sub(1)
    }

    pub(crate) fn paragraph_at(&self, prose: usize) -> &Placed {
        &self.paragraphs[self.index_at(prose)]
    }

    pub fn prose_len(&self) -> usize {
        self.paragraphs.last().map_or(0, |last| last.prose + last.paragraph.text.len())
    }

    /// The paragraphs that overlap a range of prose, each with its offset and its final `\n`. A very long one comes in
    /// parts.
    pub fn paragraphs(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let end = self.paragraphs.partition_point(|placed| placed.prose < range.end);
        let start = if range.is_empty() { end } else { self.index_at(range.start) };
        self.paragraphs[start..end].iter().flat_map(move |&Placed { prose, ref paragraph, .. }| {
            paragraph
                .parts(range.start.saturating_sub(prose)..range.end - prose)
                .map(move |(at, part)| (prose + at, part))
        })
    }

    /// The prose in `range`, less any character that its ends cut through.
    pub fn prose(&self, range: Range<usize>) -> String {
        let part = |(start, text): (usize, &'_ str)| -> Range<usize> {
            let from = text.ceil_char_boundary(range.start.saturating_sub(start));
            from..text.floor_char_boundary(range.end - start).max(from)
        };
        self.paragraphs(range.clone()).map(|paragraph| &paragraph.1[part(paragraph)]).collect()
    }

    /// Where a non-empty range of prose stands in the source.
    pub fn source_span(&self, prose: Range<usize>) -> SourceSpan {
        let [first, last] = [prose.start, prose.end - 1].map(|offset| self.paragraph_at(offset));
        SourceSpan {
            start: first.source + first.paragraph.source_start(prose.start - first.prose),
            end: last.source + last.paragraph.source_end(prose.end - last.prose),
        }
    }

    /// How many paragraphs begin at or before a source offset.
    fn begun_by(&self, source: usize) -> usize {
        self.paragraphs.partition_point(|placed| placed.source <= source)
    }

    /// The last paragraph to begin at or before a source offset, or its host if it is a footnote that has ended.
    fn paragraph_near(&self, source: usize) -> Option<&Placed> {
        let index = self.begun_by(source).checked_sub(1)?;
        let last = &self.paragraphs[index];
        Some(if last.reaches(source) { last } else { &self.paragraphs[index - last.paragraph.after_host] })
    }

    /// The prose offset of a source offset, or else of the character at or before it.
    pub fn prose_offset_near(&self, source: usize) -> usize {
        self.prose_offset(source).unwrap_or_else(|| self.prose_before(source).saturating_sub(1))
    }

    /// Where a source offset falls in the prose, unless it is on markup or between paragraphs.
    pub fn prose_offset(&self, source: usize) -> Option<usize> {
        let placed = self.paragraph_near(source)?;
        Some(placed.prose + placed.paragraph.prose_offset(source - placed.source)?)
    }

    /// The prose offset at which the text before a source offset ends.
    fn prose_before(&self, source: usize) -> usize {
        let placed = source.checked_sub(1).and_then(|last| self.paragraph_near(last));
        placed.map_or(0, |placed| placed.prose + placed.paragraph.prose_before(source - placed.source))
    }

    /// The prose that stands within a span of the source. A footnote is in it only if a later paragraph is too.
    pub fn prose_between(&self, span: SourceSpan) -> Range<usize> {
        let start = match self.paragraph_near(span.start).filter(|placed| placed.reaches(span.start)) {
            Some(placed) => placed.prose + placed.paragraph.prose_before(span.start - placed.source),
            None => self.prose_start(self.begun_by(span.start)),
        };
        start..self.prose_before(span.end).max(start)
    }
}

impl Placed {
    /// Whether its last character ends after a source offset.
    fn reaches(&self, source: usize) -> bool {
        source < self.source + self.paragraph.extent()
    }
}

fn parts(paragraphs: &[Placed]) -> impl DoubleEndedIterator<Item = &str> {
    paragraphs.iter().flat_map(|placed| placed.paragraph.parts(0..usize::MAX)).map(|(_, part)| part)
}

/// The length of the leading pairs that are the same.
fn shared_length<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum()
}
