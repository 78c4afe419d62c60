//! The tags and text of XML or HTML, whether or not it is well-formed.
//!
//! A parser of the whole file would stop at a half-typed tag, or run on to some later quote. So `quick-xml` is given
//! one tag at a time. Document types are skipped, and with them any entities that they declare.

use std::ops::Range;

use quick_xml::{
    Reader,
    events::{BytesStart, Event, attributes::Attribute},
};

use crate::tokens::{Kind, closer_in};

/// How many `<` the attributes of one tag may hold. It is less than an edit's margin, as each block has one.
const BRACKETS_IN_TAG: usize = 6;

pub(crate) enum Node<'a> {
    Text,
    /// With the span of its content.
    Cdata(Range<usize>),
    Start(Tag<'a>),
    /// With its name, as a [`Tag`] has it.
    End(String),
    /// A comment, a declaration or something half-typed, and how it reads.
    Other(Kind),
}

pub(crate) struct Tag<'a> {
    /// In lower case, without a namespace prefix.
    pub name: String,
    pub is_empty: bool,
    start: BytesStart<'a>,
}

impl Tag<'_> {
    /// By its name without a namespace prefix. A missing one is empty.
    pub fn attribute(&self, name: &str) -> String {
        let found = self.attributes().find(|attribute| local_name(attribute.key.0) == name);
        found.map(|attribute| attribute.value.into_owned()).unwrap_or_default()
    }

    fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        let mut attributes = self.start.html_attributes();
        attributes.with_checks(false);
        attributes.map_while(Result::ok)
    }
}

pub(crate) struct Nodes<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Nodes<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }

    /// Skips the content of an element in which nothing is a tag, such as a script. Returns whether it has an end.
    pub fn skip_raw_text(&mut self, name_as_written: &str) -> bool {
        let (opener, closer) = (format!("<{name_as_written}"), format!("</{name_as_written}"));
        closer_in(&self.source[self.at..], &opener, &closer).inspect(|length| self.at += length).is_some()
    }

    /// The node at the start of `rest`, with its length.
    fn node(&self, rest: &'a str) -> (usize, Node<'a>) {
        let until_tag = || rest.match_indices('<').map(|(at, _)| at).find(|&at| at > 0).unwrap_or(rest.len());
        let enclosed = |opener: &str, closer: &str, node: &dyn Fn(Range<usize>) -> Node<'a>| {
            let content = |length| opener.len()..opener.len() + length;
            Some(match closer_in(rest.strip_prefix(opener)?, opener, closer).map(content) {
                Some(content) => (content.end + closer.len(), node(content)),
                None => (opener.len(), Node::Other(Kind::Unclosed)),
            })
        };
        let comment = || enclosed("<!--", "-->", &|text| Node::Other(Kind::comment(&rest[text])));
        let cdata = || enclosed("<![CDATA[", "]]>", &|text| Node::Cdata(self.at + text.start..self.at + text.end));
        match rest.strip_prefix('<').and_then(|name| name.chars().next()) {
            Some('!' | '?') => comment()
                .or_else(cdata)
                .unwrap_or_else(|| (rest[..until_tag()].find('>').map_or(2, |end| end + 1), Node::Other(Kind::Markup))),
            Some(c) if c == '/' || c.is_ascii_alphabetic() => tag(rest).unwrap_or_else(|| {
                let name = rest[2..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(rest.len(), |end| end + 2);
                (name, Node::Other(Kind::Markup))
            }),
            _ => (until_tag(), Node::Text),
        }
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = (Range<usize>, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let (length, node) = self.node(Some(&self.source[self.at..]).filter(|rest| !rest.is_empty())?);
        self.at += length;
        Some((self.at - length..self.at, node))
    }
}

/// The start or end tag that `text` begins with, unless it is half-typed.
fn tag(text: &str) -> Option<(usize, Node<'_>)> {
    let reach = text.match_indices('<').nth(1 + BRACKETS_IN_TAG).map_or(text.len(), |(at, _)| at);
    let mut reader = Reader::from_str(&text[..reach]);
    reader.config_mut().allow_unmatched_ends = true;
    let is_name = |name: &str| !name.contains(['<', '>', '"', '\'', ' ', '\n']);
    let (start, is_empty) = match reader.read_event().ok()? {
        Event::Start(start) => (start, false),
        Event::Empty(start) => (start, true),
        Event::End(end) if is_name(&end) => {
            return Some((reader.buffer_position() as usize, Node::End(local_name(&end))));
        }
        _ => return None,
    };
    let (length, tag) = (reader.buffer_position() as usize, Tag { name: local_name(start.name().0), is_empty, start });
    let quoted = || tag.attributes().map(|attribute| attribute.value.matches('<').count()).sum::<usize>();
    let inside = text[1..length].matches('<').count();
    (inside == 0 || inside == quoted()).then_some((length, Node::Start(tag)))
}

fn local_name(name: &str) -> String {
    // A no-break space is none to the parser, but was meant as one.
    let name = name.split_whitespace().next().unwrap_or(name);
    name.rsplit(':').next().unwrap_or(name).to_ascii_lowercase()
}

/// Text as it must be written in an element, or in a CDATA section.
pub(crate) fn escape(text: &str, in_cdata: bool) -> String {
    if in_cdata { text.replace("]]>", "]]]]><![CDATA[>") } else { html_escape::encode_text(text).into_owned() }
}

/// Where and how a text first fails to be well-formed XML.
pub(crate) fn flaw(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    let error = std::iter::repeat_with(|| reader.read_event()).find(|event| matches!(event, Err(_) | Ok(Event::Eof)));
    let before = &text[..text.floor_char_boundary(reader.error_position() as usize)];
    Some(format!("line {}: {}", 1 + before.matches('\n').count(), error?.err()?))
}
