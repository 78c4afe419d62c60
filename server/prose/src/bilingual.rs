//! What XLIFF, TMX and PO share: entries with a source and a target, of which one side is read as a running text.

use std::{ops::Range, sync::LazyLock};

use crate::{
    SourceSpan,
    passages::{is_unfinished, meet_in_a_sentence},
    scanner::{ENTITY, Rule, Scanner},
    tags::Node,
    tokens::{Kind, Role, Token, Tokens, wording},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Source,
    Target,
}

/// One translated segment: where its two texts stand in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub source: SourceSpan,
    /// None if it is missing or empty.
    pub target: Option<SourceSpan>,
    /// Whether the file marks the target as unfinished.
    pub is_fuzzy: bool,
}

impl Unit {
    pub(crate) fn moved(self, to: impl Fn(usize) -> usize) -> Self {
        let moved = |span: SourceSpan| (to(span.start)..to(span.end)).into();
        Self { source: moved(self.source), target: self.target.map(moved), ..self }
    }
}

/// A variable in a message: `%s`, `%1$d`, `%(name)s`, `{name}` or `{{name}}`.
pub(crate) const PLACEHOLDER: (&str, Rule) = (
    r"%(?:[0-9]+\$|\([0-9A-Za-z_]+\))?[0-9.]*l{0,2}[sdiuf@]|\{\{ ?[0-9A-Za-z_.]+ ?\}\}|[$%]?\{[0-9A-Za-z_.]*\}",
    Rule::By(Kind::code),
);
/// Messages often hold HTML of their own.
pub(crate) const HTML_BREAK: (&str, Rule) = (r"<br ?/?>|&lt;br ?/?(?:>|&gt;)", Rule::Is(Kind::Wrap));
pub(crate) const HTML_TAG: (&str, Rule) = (r"</?[A-Za-z][0-9A-Za-z]*(?: [^<>=]*=[^<>]*| ?/)?>", Rule::Is(Kind::Markup));

static XML_TEXT: LazyLock<Scanner> = LazyLock::new(|| {
    let escaped_tag = r#"&lt;/?[A-Za-z][0-9A-Za-z]*(?: [^&>=]*=(?:[^&>]|&quot;|&amp;)*| ?/)?(?:>|&gt;)"#;
    Scanner::new(&[HTML_BREAK, (escaped_tag, Rule::Is(Kind::Markup)), ENTITY, PLACEHOLDER])
});
static CDATA: LazyLock<Scanner> = LazyLock::new(|| Scanner::new(&[HTML_BREAK, HTML_TAG, ENTITY, PLACEHOLDER]));

/// The text of one source or target.
pub(crate) struct Segment<'a> {
    pub span: Range<usize>,
    pub tokens: Tokens<'a>,
}

impl<'a> Segment<'a> {
    pub fn new(source: &'a str, start: usize) -> Self {
        Self { span: start..start, tokens: Tokens::new(source) }
    }

    /// Takes in the next node of an XLIFF or TMX segment.
    pub fn add(&mut self, span: Range<usize>, node: &Node) {
        let is_native_code = |name: &str| matches!(name, "bpt" | "ept" | "it" | "ph" | "ut");
        let tokens = &mut self.tokens;
        self.span.end = span.end;
        match node {
            Node::Text => XML_TEXT.scan(tokens, span),
            Node::Cdata(content) => {
                tokens.mark(content.start, Kind::Cdata(true));
                CDATA.scan(tokens, content.clone());
                tokens.mark(content.end, Kind::Cdata(false));
            }
            Node::Start(tag) => {
                if ["ctype", "type", "subtype"].iter().any(|name| matches!(&*tag.attribute(name), "lb" | "xlf:lb")) {
                    tokens.push(span.clone(), Kind::Wrap);
                }
                match &*tag.name {
                    _ if tag.is_empty => {}
                    name if is_native_code(name) => tokens.open("code", Role::Hidden, span),
                    // A footnote or the like, inside native code.
                    "sub" => {
                        tokens.close("code", span.clone());
                        tokens.open("sub", Role::Footnote, span);
                    }
                    "mrk" => {
                        let is_deleted = tag.attribute("mtype") == "x-sdl-deleted" || tag.attribute("tctype") == "del";
                        tokens.open("mrk", if is_deleted { Role::Hidden } else { Role::Style }, span);
                    }
                    _ => {}
                }
            }
            Node::End(name) if name == "sub" => {
                tokens.close(name, span.clone());
                tokens.open("code", Role::Hidden, span);
            }
            Node::End(name) => tokens.close(if is_native_code(name) { "code" } else { name }, span),
            Node::Other(_) => {}
        }
    }

    /// Its span, unless it has no text.
    pub fn filled(&self) -> Option<SourceSpan> {
        has_text(self.tokens.source, &self.tokens.list).then(|| self.span.clone().into())
    }
}

pub(crate) fn has_text(source: &str, tokens: &[Token]) -> bool {
    !wording(source, tokens).trim().is_empty()
}

/// A paragraph, a sentence or a part of one, in both languages. Parsing can begin afresh at its start.
pub(crate) struct Entry {
    start: usize,
    /// By [`Side`].
    sides: [Vec<Token>; 2],
    pub units: Vec<Unit>,
}

impl Entry {
    pub fn new(start: usize) -> Self {
        Self { start, sides: Default::default(), units: Vec::new() }
    }

    /// Adds a segment to one side, parted from any before it by `joint`.
    pub fn add(&mut self, side: Side, joint: Kind, segment: Segment) {
        let tokens = &mut self.sides[side as usize];
        if !tokens.is_empty() {
            tokens.push(Token { span: segment.span.start..segment.span.start, kind: joint });
        }
        tokens.extend(segment.tokens.list);
    }
}

/// Reads one side of the entries. Either side can show that a sentence is split, since Chinese and Korean have no case.
pub(crate) fn read(tokens: &mut Tokens, mut entries: Vec<Entry>, side: Side) {
    entries.retain(|entry| !entry.units.is_empty());
    let texts = [Side::Source, Side::Target].map(|side| {
        let text = |entry: &Entry| wording(tokens.source, &entry.sides[side as usize]).trim().to_owned();
        entries.iter().map(text).collect::<Vec<_>>()
    });
    let runs_on = |index: usize| {
        is_unfinished(&texts[side as usize][index..]) && texts.iter().any(|texts| meet_in_a_sentence(&texts[index..]))
    };
    for (index, Entry { start, mut sides, units }) in entries.into_iter().enumerate() {
        tokens.mark(start, if index > 0 && runs_on(index - 1) { Kind::Wrap } else { Kind::Boundary });
        units.into_iter().for_each(|unit| tokens.mark(start, Kind::Unit(unit.moved(|offset| offset - start).into())));
        tokens.list.append(&mut sides[side as usize]);
    }
}
