//! TMX: translation memories, whose units hold a variant for each language.

use crate::{
    Side, Unit,
    bilingual::{self, Entry, Segment},
    tags::{Node, Nodes},
    tokens::{Kind, Tokens},
};

/// A `tu` element.
struct Variants<'a> {
    start: usize,
    source_language: String,
    /// Each with its language.
    segments: Vec<(String, Segment<'a>)>,
}

/// The source language that the header gives.
pub(super) fn preamble(head: &str) -> String {
    let header = Nodes::new(head).find_map(|(_, node)| match node {
        Node::Start(tag) if tag.name == "header" => Some(tag.attribute("srclang")),
        _ => None,
    });
    header.unwrap_or_default()
}

pub(super) fn read(tokens: &mut Tokens, side: Side, source_language: &str) {
    let mut units: Vec<Variants> = Vec::new();
    let (mut language, mut in_segment) = (String::new(), false);
    for (span, node) in Nodes::new(tokens.source) {
        if let Node::Other(kind) = &node {
            tokens.push(span.clone(), kind.clone());
        }
        match (&node, units.last_mut()) {
            (Node::Start(tag), _) if tag.name == "tu" => {
                let own = Some(tag.attribute("srclang")).filter(|own| !own.is_empty());
                let source_language = own.unwrap_or_else(|| source_language.into());
                units.push(Variants { start: span.start, source_language, segments: Vec::new() });
                (language, in_segment) = (String::new(), false);
            }
            (Node::Start(tag), _) if tag.name == "tuv" => (language, in_segment) = (tag.attribute("lang"), false),
            (Node::Start(tag), Some(unit)) if tag.name == "seg" => {
                unit.segments.push((language.clone(), Segment::new(tokens.source, span.end)));
                in_segment = !tag.is_empty;
            }
            (Node::End(name), _) if matches!(&**name, "seg" | "tuv" | "tu") => in_segment = false,
            (_, Some(unit)) if in_segment => {
                unit.segments.last_mut().into_iter().for_each(|(_, segment)| segment.add(span.clone(), &node));
            }
            _ => {}
        }
    }
    bilingual::read(tokens, units.into_iter().filter_map(Variants::into_entry).collect(), side);
}

impl Variants<'_> {
    /// The source is the variant in the source language, or the first if any language may be. The target is the first
    /// of the others in English, Chinese or Korean, or else the first.
    fn into_entry(mut self) -> Option<Entry> {
        let primary = |language: &str| language.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
        let find = |segments: &[(String, Segment)], test: &dyn Fn(&str) -> bool| {
            segments.iter().position(|(language, _)| test(language))
        };
        let source = find(&self.segments, &|language| language.eq_ignore_ascii_case(&self.source_language))
            .or_else(|| find(&self.segments, &|language| primary(language) == primary(&self.source_language)))
            .or_else(|| (self.segments.len() > 1).then_some(0))?;
        let (_, source) = self.segments.remove(source);
        let target = find(&self.segments, &|language| matches!(&*primary(language), "en" | "zh" | "ko"));
        let target = self.segments.into_iter().nth(target.unwrap_or(0)).map(|(_, target)| target);

        let mut entry = Entry::new(self.start);
        let unit =
            Unit { source: source.filled()?, target: target.as_ref().and_then(Segment::filled), is_fuzzy: false };
        entry.units.push(unit);
        entry.add(Side::Source, Kind::Wrap, source);
        target.into_iter().for_each(|target| entry.add(Side::Target, Kind::Wrap, target));
        Some(entry)
    }
}
