//! Turns a format's tokens into paragraphs, with each footnote after the paragraph that it stands in.

use std::mem::take;

use crate::{
    Unit,
    marks::{Marks, Patch},
    paragraph::{Builder, Paragraph},
    tokens::{Kind, Role, Token, wording},
};

/// What a source holds besides its prose.
#[derive(Default)]
pub(crate) struct Structure {
    /// Where parsing can begin afresh. From one to the next is a block.
    pub boundaries: Marks<()>,
    pub unclosed: Marks<()>,
    pub switches: Marks<bool>,
    pub cdata: Marks<bool>,
    /// Their spans count from their marks.
    pub units: Marks<Unit>,
}

impl Structure {
    pub fn patch(&mut self, patch: &Patch, new: Self) {
        self.boundaries.patch(patch, new.boundaries);
        self.unclosed.patch(patch, new.unclosed);
        self.switches.patch(patch, new.switches);
        self.cdata.patch(patch, new.cdata);
        self.units.patch(patch, new.units);
    }
}

#[derive(Default)]
struct Assembler {
    structure: Structure,
    paragraphs: Marks<Paragraph>,
    builder: Builder,
    /// Within a footnote, the paragraph that waits for it to end, and the index of its last token.
    host: Option<(Builder, usize)>,
    footnotes: Vec<(usize, Paragraph)>,
    /// The index of the last token of the groups that have begun.
    groups_end: usize,
}

/// Each paragraph is marked at the source offset that its own offsets count from.
pub(crate) fn assemble(source: &str, tokens: &[Token]) -> (Marks<Paragraph>, Structure) {
    let mut assembler = Assembler::default();
    let mut index = 0;
    while index < tokens.len() {
        index += assembler.read(source, &tokens[index..], index);
        if assembler.host.as_ref().is_some_and(|&(_, last)| index > last) {
            assembler.end_footnote();
        }
    }
    assembler.end_paragraph();
    for token in tokens.iter().filter(|token| token.kind == Kind::Unclosed) {
        assembler.structure.unclosed.push(token.span.start, ());
    }
    (assembler.paragraphs, assembler.structure)
}

impl Assembler {
    /// Reads the first of `tokens`, whose index is given. Returns how many it took.
    fn read(&mut self, source: &str, tokens: &[Token], index: usize) -> usize {
        let span = tokens[0].span.clone();
        match &tokens[0].kind {
            Kind::Text => self.builder.text(&source[span.clone()], span.start),
            Kind::Character(c) => self.builder.character(*c, span),
            Kind::Code(code) => self.builder.code(code, &source[span.clone()], span.start),
            Kind::Wrap => self.builder.space(span, true),
            Kind::Boundary if index >= self.groups_end => {
                self.end_paragraph();
                self.structure.boundaries.push(span.end, ());
            }
            Kind::Break | Kind::Boundary => self.end_paragraph(),
            Kind::Switch(on) => self.structure.switches.push(span.start, *on),
            Kind::Cdata(opens) => self.structure.cdata.push(span.start, *opens),
            Kind::Unit(unit) => self.structure.units.push(span.start, **unit),
            Kind::Group(role, length) => return self.group(source, *role, &tokens[..=*length], index + length),
            Kind::Markup | Kind::Unclosed => {}
        }
        1
    }

    /// Begins a group, whose last token has the index `last`. Returns how many of its tokens it took.
    fn group(&mut self, source: &str, role: Role, tokens: &[Token], last: usize) -> usize {
        self.groups_end = self.groups_end.max(last);
        match role {
            Role::Hidden | Role::Arguments => return tokens.len(),
            Role::Code => {
                let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
                self.builder.code(&wording(source, &tokens[1..]), &source[span.clone()], span.start);
                return tokens.len();
            }
            Role::Footnote if self.host.is_none() => self.host = Some((take(&mut self.builder), last)),
            Role::Footnote | Role::Paragraph => self.end_paragraph(),
            Role::Style | Role::FirstArgument => {}
        }
        1
    }

    fn end_footnote(&mut self) {
        self.end_paragraph();
        self.builder = self.host.take().map(|(host, _)| host).unwrap_or_default();
        // With no text before it, it interrupts nothing.
        if self.builder.is_empty() {
            self.footnotes.drain(..).for_each(|(origin, footnote)| self.paragraphs.push(origin, footnote));
        }
    }

    fn end_paragraph(&mut self) {
        let Some((origin, paragraph)) = self.builder.finish() else { return };
        if self.host.is_some() {
            return self.footnotes.push((origin, paragraph));
        }
        self.paragraphs.push(origin, paragraph);
        for (index, (origin, mut footnote)) in self.footnotes.drain(..).enumerate() {
            footnote.after_host = index + 1;
            self.paragraphs.push(origin, footnote);
        }
    }
}
