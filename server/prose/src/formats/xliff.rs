//! XLIFF 1.2 and 2, and the dialects of Trados and memoQ.

use std::{collections::HashMap, ops::Range};

use crate::{
    Side, SourceSpan, Unit,
    bilingual::{self, Entry, Segment, has_text},
    tags::{Node, Nodes, Tag},
    tokens::{Kind, Tokens},
};

/// Elements that hold suggestions or earlier versions, with sources and targets of their own.
const ASIDES: [&str; 6] = ["alt-trans", "matches", "insertedmatch", "minorversions", "historical-unit", "resourcedata"];

/// A `source`, `seg-source` or `target`.
struct Text<'a> {
    segment: Segment<'a>,
    /// The segments that XLIFF 1.2 marks in it, by id, with None for one without text.
    parts: Vec<(String, Option<SourceSpan>)>,
    /// The open one of those: its id, its start and the index of its first token.
    part: Option<(String, usize, usize)>,
    /// How many other `mrk` elements are open in it.
    depth: usize,
}

impl Text<'_> {
    fn add(&mut self, span: Range<usize>, node: &Node) {
        let tokens = &mut self.segment.tokens;
        match node {
            Node::Start(tag) if tag.name != "mrk" || tag.is_empty => {}
            Node::Start(_) if self.part.is_some() => self.depth += 1,
            Node::Start(tag) if tag.attribute("mtype") == "seg" => {
                self.part = Some((tag.attribute("mid"), span.end, tokens.list.len()));
                tokens.mark(span.end, Kind::Wrap);
            }
            Node::End(name) if name == "mrk" && self.depth > 0 => self.depth -= 1,
            Node::End(name) if name == "mrk" => {
                if let Some((id, start, first)) = self.part.take() {
                    let is_filled = has_text(tokens.source, &tokens.list[first..]);
                    self.parts.push((id, is_filled.then(|| (start..span.start).into())));
                }
            }
            _ => {}
        }
        self.segment.add(span, node);
    }
}

#[derive(Default)]
struct Reader<'a> {
    entries: Vec<Entry>,
    /// The source and target at hand, by [`Side`].
    texts: [Option<Text<'a>>; 2],
    reading: Option<Side>,
    is_fuzzy: bool,
    /// The name of the aside that is being skipped.
    aside: Option<String>,
}

pub(super) fn read(tokens: &mut Tokens, side: Side) {
    let mut reader = Reader::default();
    for (span, node) in Nodes::new(tokens.source) {
        if let Node::Other(kind) = &node {
            tokens.push(span.clone(), kind.clone());
        }
        reader.read(tokens.source, span, &node);
    }
    reader.end_segment();
    bilingual::read(tokens, reader.entries, side);
}

impl<'a> Reader<'a> {
    fn read(&mut self, source: &'a str, span: Range<usize>, node: &Node) {
        match node {
            Node::Start(tag) if matches!(&*tag.name, "trans-unit" | "unit") => {
                self.end_segment();
                let is_header = tag.attribute("restype") == "x-gettext-domain-header";
                self.aside = is_header.then(|| tag.name.clone());
                self.entries.push(Entry::new(span.start));
            }
            Node::End(name) if self.aside.as_ref() == Some(name) => self.aside = None,
            _ if self.aside.is_some() => {}
            Node::Start(tag) if ASIDES.contains(&&*tag.name) && !tag.is_empty => self.aside = Some(tag.name.clone()),
            Node::Start(tag) if matches!(&*tag.name, "segment" | "ignorable") => {
                self.end_segment();
                self.is_fuzzy = tag.attribute("state") == "initial";
            }
            Node::Start(tag) if matches!(&*tag.name, "source" | "seg-source" | "target") => {
                self.begin(source, tag, span.end)
            }
            Node::Start(tag) if tag.name == "note" => self.reading = None,
            Node::End(name) if matches!(&**name, "source" | "seg-source" | "target") => self.reading = None,
            Node::End(name) if matches!(&**name, "trans-unit" | "unit" | "segment" | "ignorable") => self.end_segment(),
            _ => self.reading.and_then(|side| self.texts[side as usize].as_mut()).into_iter().for_each(|text| {
                text.add(span.clone(), node);
            }),
        }
    }

    /// A `seg-source` takes the place of the `source` before it.
    fn begin(&mut self, source: &'a str, tag: &Tag, start: usize) {
        let side = if tag.name == "target" { Side::Target } else { Side::Source };
        let state = tag.attribute("state");
        self.is_fuzzy |= state.starts_with("needs-") || state == "new";
        self.reading = (!tag.is_empty).then_some(side);
        if !tag.is_empty {
            let segment = Segment::new(source, start);
            self.texts[side as usize] = Some(Text { segment, parts: Vec::new(), part: None, depth: 0 });
        }
    }

    fn end_segment(&mut self) {
        let (texts, is_fuzzy) = (std::mem::take(&mut self.texts), std::mem::take(&mut self.is_fuzzy));
        self.reading = None;
        let Some(entry) = self.entries.last_mut() else { return };
        let [Some(source), target] = texts else { return };
        let units = pairs(&source, target.as_ref()).into_iter();
        entry.units.extend(units.filter_map(|(source, target)| Some(Unit { source: source?, target, is_fuzzy })));
        entry.add(Side::Source, Kind::Wrap, source.segment);
        target.into_iter().for_each(|target| entry.add(Side::Target, Kind::Wrap, target.segment));
    }
}

/// The marked segments with their translations, or the whole texts where a side marks none.
fn pairs(source: &Text, target: Option<&Text>) -> Vec<(Option<SourceSpan>, Option<SourceSpan>)> {
    let whole = target.and_then(|target| target.segment.filled());
    let parts: HashMap<&String, _> =
        target.iter().flat_map(|target| &target.parts).map(|(id, span)| (id, *span)).collect();
    if source.parts.is_empty() || (parts.is_empty() && whole.is_some()) {
        return vec![(source.segment.filled(), whole)];
    }
    source.parts.iter().map(|(id, span)| (*span, parts.get(id).copied().flatten())).collect()
}
