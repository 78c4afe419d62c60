//! What every format makes of its source: a list of spans, each with the way it reads.

use std::{collections::HashMap, ops::Range};

use crate::Unit;

pub(crate) struct Token {
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Kind {
    /// Prose as it stands.
    Text,
    /// A character that the source spells another way, such as an entity.
    Character(char),
    /// Code, maths or a placeholder: one noun.
    Code(Box<str>),
    /// A line break within a paragraph.
    Wrap,
    /// The end of a paragraph.
    Break,
    /// The end of a paragraph, after which parsing can begin afresh.
    Boundary,
    /// No part of the prose.
    Markup,
    /// An opener, and how many tokens after it its closer is.
    Group(Role, usize),
    /// An opener that reads as it does for want of a closer, which an edit at any distance may bring.
    Unclosed,
    /// A comment that switches findings on (true) or off.
    Switch(bool),
    /// The start (true) or end of a CDATA section.
    Cdata(bool),
    Unit(Box<Unit>),
}

impl Kind {
    pub fn code(code: &str) -> Self {
        Self::Code(code.into())
    }

    /// The last character, which the ones before it escape.
    pub fn escaped(written: &str) -> Self {
        written.chars().last().map_or(Self::Markup, Self::Character)
    }

    /// A comment, which is a switch if it says `referent: on` or `referent: off`.
    pub fn comment(text: &str) -> Self {
        match text.trim().strip_prefix("referent").map(|setting| setting.trim_start_matches([':', '-', ' '])) {
            Some("on") => Self::Switch(true),
            Some("off") => Self::Switch(false),
            _ => Self::Markup,
        }
    }

    /// One of HTML's or XML's own entities. Any other is a noun, and is never looked up or expanded.
    pub fn entity(written: &str) -> Self {
        let decoded = html_escape::decode_html_entities(written);
        match decoded.chars().next() {
            Some(c) if decoded != written => Self::Character(c),
            _ => Self::code(written),
        }
    }
}

/// What an opener and its closer make of the text between them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Nothing: it reads on.
    Style,
    Hidden,
    /// Hidden, as are the groups directly after it.
    Arguments,
    /// It reads on, but the groups directly after it are hidden.
    FirstArgument,
    Code,
    Footnote,
    Paragraph,
}

/// Collects tokens, and pairs their openers and closers. One that finds no partner is mere markup.
pub(crate) struct Tokens<'a> {
    pub source: &'a str,
    pub list: Vec<Token>,
    /// By name, the openers that wait for a closer, with their indices.
    open: HashMap<String, Vec<(usize, Role)>>,
    /// Where a group that begins is a hidden argument.
    arguments_end: Option<usize>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, list: Vec::new(), open: HashMap::new(), arguments_end: None }
    }

    pub fn push(&mut self, span: Range<usize>, kind: Kind) {
        if kind != Kind::Markup && !(kind == Kind::Text && span.is_empty()) {
            self.list.push(Token { span, kind });
        }
    }

    /// Adds a token that takes up no source.
    pub fn mark(&mut self, at: usize, kind: Kind) {
        self.push(at..at, kind);
    }

    pub fn open(&mut self, name: &str, role: Role, span: Range<usize>) {
        let role = if role == Role::Style && self.arguments_end == Some(span.start) { Role::Arguments } else { role };
        self.open.entry(name.into()).or_default().push((self.list.len(), role));
        self.list.push(Token { span, kind: Kind::Markup });
    }

    pub fn close(&mut self, name: &str, span: Range<usize>) {
        let opener = self.open.get_mut(name).and_then(Vec::pop);
        let Some((index, role)) = opener.filter(|&(_, role)| role != Role::Style) else { return };
        self.arguments_end = matches!(role, Role::Arguments | Role::FirstArgument).then_some(span.end);
        self.list[index].kind = Kind::Group(role, self.list.len() - index);
        self.list.push(Token { span, kind: if role == Role::Paragraph { Kind::Break } else { Kind::Markup } });
    }

    /// Gives up on the waiting openers, where none can reach any further.
    pub fn abandon_openers(&mut self) {
        self.open.clear();
    }

    pub fn finish(mut self) -> Vec<Token> {
        for (index, _) in self.open.into_values().flatten().filter(|&(_, role)| role != Role::Style) {
            self.list[index].kind = Kind::Unclosed;
        }
        self.list
    }
}

/// Roughly how some tokens read, less their footnotes and what they hide.
pub(crate) fn wording(source: &str, tokens: &[Token]) -> String {
    let (mut text, mut tokens) = (String::new(), tokens.iter());
    while let Some(Token { span, kind }) = tokens.next() {
        match kind {
            Kind::Text => text.push_str(&source[span.clone()]),
            Kind::Character(c) => text.push(*c),
            Kind::Code(code) => text.push_str(code),
            Kind::Wrap | Kind::Break | Kind::Boundary => text.push(' '),
            Kind::Group(Role::Hidden | Role::Arguments | Role::Footnote, length) => _ = tokens.nth(length - 1),
            _ => {}
        }
    }
    text
}

/// Where `closer` next stands in `text`, unless another `opener` comes first and shows that this one is half-typed.
pub(crate) fn closer_in(text: &str, opener: &str, closer: &str) -> Option<usize> {
    text[..text.find(opener).unwrap_or(text.len())].find(closer)
}

/// Where each line of a text stands, without its line feed.
pub(crate) fn lines(source: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut next = 0;
    source.split('\n').map(move |line| {
        let start = std::mem::replace(&mut next, line.len() + 1);
        next += start;
        (start..start + line.len(), line)
    })
}
