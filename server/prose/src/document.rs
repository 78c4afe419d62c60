//! A source text and its prose, kept in step through edits.

use std::ops::Range;

use ropey::Rope;

use crate::{Block, Format, SourceSpan, markdown::FRONT_MATTER_LIMIT, paragraph::Paragraph, plain};

/// How many blocks away an edit can matter, unless it opens or closes something such as a code fence.
const MARGIN: usize = plain::NEIGHBOURS + 2;

/// What an edit did to the prose: whole paragraphs at `old` became those at `new`. Both start at the same offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

struct Placed {
    source: usize,
    prose: usize,
    paragraph: Paragraph,
}

pub struct Document {
    format: Format,
    source: Rope,
    /// The source offsets at which blocks start.
    boundaries: Vec<usize>,
    paragraphs: Vec<Placed>,
    switches: Vec<(usize, bool)>,
}

impl Document {
    pub fn new(format: Format) -> Self {
        Self { format, source: Rope::new(), boundaries: Vec::new(), paragraphs: Vec::new(), switches: Vec::new() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a comment before this source offset has switched findings off.
    pub fn is_switched_off(&self, source: usize) -> bool {
        self.switches.iter().rfind(|&&(at, _)| at < source).is_some_and(|&(_, on)| !on)
    }

    pub fn source(&self) -> &Rope {
        &self.source
    }

    /// Replaces `span`, which must lie on character boundaries, and parses only the blocks around it.
    pub fn edit(&mut self, span: SourceSpan, text: &str) -> Change {
        let start = self.source.byte_to_char(span.start);
        self.source.remove(start..self.source.byte_to_char(span.end));
        self.source.insert(start, text);
        let shift = |offset: usize| offset + text.len() + span.start - span.end;

        let in_front_matter = self.format == Format::Markdown && span.start < FRONT_MATTER_LIMIT;
        let touched = if in_front_matter { 0 } else { self.boundaries.partition_point(|&at| at <= span.start) };
        let after = self.boundaries.partition_point(|&at| at <= span.end);
        let mut margin = MARGIN;
        loop {
            // The outer margin is only context. Its inner edges must come out as boundaries again.
            let before = |blocks: usize| touched.checked_sub(blocks + 1).map(|index| self.boundaries[index]);
            let beyond = |blocks: usize| self.boundaries.get(after + blocks).copied();
            let outer_start = before(2 * margin).unwrap_or(0);
            let outer_end = beyond(2 * margin).map_or(self.source.len_bytes(), shift);
            let outer_end = if outer_start == 0 { self.past_front_matter(outer_end) } else { outer_end };
            let mut blocks = self.parse(outer_start..outer_end);

            let (first, last) = (before(margin), beyond(margin));
            let edges = [first, last.map(shift)];
            if edges.into_iter().flatten().all(|edge| blocks.iter().any(|block| block.start == edge)) {
                let old = first.unwrap_or(0)..last.unwrap_or(usize::MAX);
                blocks.retain(|block| (old.start..last.map_or(usize::MAX, shift)).contains(&block.start));
                return self.replace(old, blocks, shift);
            }
            margin *= 4;
        }
    }

    /// `end`, or as far beyond it as the parser must see to tell whether there is front matter.
    fn past_front_matter(&self, end: usize) -> usize {
        let limit = self.source.byte_to_char(FRONT_MATTER_LIMIT.min(self.source.len_bytes()));
        let limit = self.source.char_to_byte((limit + 1).min(self.source.len_chars()));
        if self.format == Format::Markdown { end.max(limit) } else { end }
    }

    fn parse(&self, range: Range<usize>) -> Vec<Block> {
        let mut blocks = self.format.blocks(&String::from(self.source.byte_slice(range.clone())), range.start == 0);
        for block in &mut blocks {
            block.start += range.start;
            block.switches.iter_mut().for_each(|(at, _)| *at += range.start);
            block.paragraphs.iter_mut().for_each(|(origin, _)| *origin += range.start);
        }
        blocks
    }

    /// Puts `blocks` in place of what was at `old` in the source, and moves what follows.
    fn replace(&mut self, old: Range<usize>, blocks: Vec<Block>, shift: impl Fn(usize) -> usize) -> Change {
        let [from, to] = [old.start, old.end].map(|edge| self.boundaries.partition_point(|&at| at < edge));
        self.boundaries[to..].iter_mut().for_each(|at| *at = shift(*at));
        self.boundaries.splice(from..to, blocks.iter().map(|block| block.start));

        let [from, to] = [old.start, old.end].map(|edge| self.switches.partition_point(|&(at, _)| at < edge));
        self.switches[to..].iter_mut().for_each(|(at, _)| *at = shift(*at));
        self.switches.splice(from..to, blocks.iter().flat_map(|block| block.switches.iter().copied()));

        let [from, to] = [old.start, old.end].map(|edge| self.paragraphs.partition_point(|p| p.source < edge));
        let (start, old_end) = (self.prose_start(from), self.prose_start(to));
        let mut new_end = start;
        let place = |(source, paragraph): (usize, Paragraph)| {
            let prose = new_end;
            new_end += paragraph.text.len();
            Placed { source, prose, paragraph }
        };
        let placed: Vec<Placed> = blocks.into_iter().flat_map(|block| block.paragraphs).map(place).collect();

        let replaced = &self.paragraphs[from..to];
        let head = shared_length(replaced.iter().zip(&placed));
        let tail = shared_length(replaced.iter().rev().zip(placed.iter().rev()));
        // Among repeated paragraphs the two can overlap.
        let tail = if head + tail > old_end.min(new_end) - start { old_end.min(new_end) - start - head } else { tail };

        for later in &mut self.paragraphs[to..] {
            (later.source, later.prose) = (shift(later.source), later.prose + new_end - old_end);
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

    pub fn prose_len(&self) -> usize {
        self.paragraphs.last().map_or(0, |last| last.prose + last.paragraph.text.len())
    }

    /// The paragraphs that overlap a range of prose, each with its offset and its final `\n`.
    pub fn paragraphs(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let end = self.paragraphs.partition_point(|placed| placed.prose < range.end);
        let start = if range.is_empty() { end } else { self.index_at(range.start) };
        self.paragraphs[start..end].iter().map(|placed| (placed.prose, placed.paragraph.text.as_str()))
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
        let [first, last] = [prose.start, prose.end - 1].map(|offset| &self.paragraphs[self.index_at(offset)]);
        SourceSpan {
            start: first.source + first.paragraph.source_start(prose.start - first.prose),
            end: last.source + last.paragraph.source_end(prose.end - last.prose),
        }
    }

    /// The prose offset of a source offset, or else of the paragraph at or before it.
    pub fn prose_offset_near(&self, source: usize) -> usize {
        let index = self.paragraphs.partition_point(|placed| placed.source <= source).saturating_sub(1);
        let before = (source.saturating_sub(4)..=source).rev().find_map(|source| self.prose_offset(source));
        before.unwrap_or_else(|| self.prose_start(index))
    }

    /// Where a source offset falls in the prose, unless it is on markup or between paragraphs.
    pub fn prose_offset(&self, source: usize) -> Option<usize> {
        let placed = &self.paragraphs[self.paragraphs.partition_point(|p| p.source <= source).checked_sub(1)?];
        Some(placed.prose + placed.paragraph.prose_offset(source - placed.source)?)
    }
}

/// The length of prose in the leading pairs that have the same text.
fn shared_length<'a>(pairs: impl Iterator<Item = (&'a Placed, &'a Placed)>) -> usize {
    pairs.take_while(|(a, b)| a.paragraph.text == b.paragraph.text).map(|(a, _)| a.paragraph.text.len()).sum()
}
