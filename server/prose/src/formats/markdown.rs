//! Markdown: the text of paragraphs, headings, list items and table cells.

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{HEAD_LIMIT, escape_with};
use crate::tokens::{Kind, Role, Tokens};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_OLD_FOOTNOTES)
    .union(Options::ENABLE_GFM);

pub(super) fn read(tokens: &mut Tokens, at_top: bool) {
    let source = tokens.source;
    let skipped = if at_top { front_matter_length(source) } else { 0 };
    let body = &source[skipped..];
    // Every reference counts as defined, so a block reads the same whatever the rest of the file holds.
    let define = |_: BrokenLink| Some(("".into(), "".into()));
    let events = Parser::new_with_broken_link_callback(body, OPTIONS, Some(define)).into_offset_iter();

    let (mut depth, mut hidden_from) = (0, None);
    for (event, range) in pulldown_cmark::TextMergeWithOffset::new(events) {
        if depth == 0 {
            tokens.mark(skipped + body[..range.start].rfind('\n').map_or(0, |end| end + 1), Kind::Boundary);
        }
        let range = skipped + range.start..skipped + range.end;
        match event {
            Event::Start(tag) => {
                match tag {
                    Tag::Link { .. } => open_link(tokens, range),
                    _ if !is_inline(tag.to_end()) => tokens.mark(range.start, Kind::Break),
                    _ => {}
                }
                hidden_from = hidden_from.or(is_hidden(&tag).then_some(depth));
                depth += 1;
            }
            Event::End(tag) => {
                match tag {
                    TagEnd::Link => tokens.close("link", range.end..range.end),
                    _ if !is_inline(tag) => tokens.mark(range.end, Kind::Break),
                    _ => {}
                }
                depth -= 1;
                hidden_from = hidden_from.filter(|&from| from < depth);
            }
            _ if hidden_from.is_some() => {}
            Event::Text(text) => add_text(tokens, &text, &source[range.clone()], range.start),
            Event::Code(code) => tokens.push(range, Kind::code(&code)),
            Event::SoftBreak | Event::HardBreak => tokens.push(range, Kind::Wrap),
            Event::InlineHtml(html) if html.starts_with("<br") => tokens.push(range, Kind::Wrap),
            Event::Html(html) | Event::InlineHtml(html) => {
                let comment = html.trim_start().strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
                tokens.push(range, comment.map_or(Kind::Markup, |(text, _)| Kind::comment(text)));
            }
            _ => {}
        }
    }
}

/// Pandoc's inline footnote, `^[like this]`, comes from the parser as a caret and a link.
fn open_link(tokens: &mut Tokens, link: std::ops::Range<usize>) {
    let is_footnote = tokens.source[..link.start].ends_with('^') && tokens.source[link.clone()].ends_with(']');
    let caret =
        tokens.list.last_mut().filter(|last| is_footnote && last.kind == Kind::Text && last.span.end == link.start);
    let role = caret.map(|text| text.span.end -= 1).map_or(Role::Style, |()| Role::Footnote);
    tokens.open("link", role, link.start..link.start);
}

/// Adds `text`, which the source writes as `written`: the same but for backslash escapes and entities.
fn add_text(tokens: &mut Tokens, mut text: &str, mut written: &str, mut at: usize) {
    while !text.is_empty() && text != written {
        let entity = written.strip_prefix('&').and_then(|name| name.bytes().take(32).position(|byte| byte == b';'));
        let shared =
            text.chars().zip(written.chars()).enumerate().take_while(|&(i, (a, b))| a == b && (i == 0 || b != '&'));
        let shared: usize = shared.map(|(_, (c, _))| c.len_utf8()).sum();
        let first = text.ceil_char_boundary(1);
        let (prose, source) = match entity.map(|end| end + 2).filter(|&end| !text.starts_with(&written[..end])) {
            Some(end) => (first, end),
            None if shared > 0 => (shared, shared),
            None if written.starts_with('\\') => (0, 1),
            None => (first, written.ceil_char_boundary(1)),
        };
        if text[..prose] == written[..source] {
            tokens.push(at..at + source, Kind::Text);
        } else if prose > 0 {
            tokens.push(at..at + source, Kind::escaped(&text[..prose]));
        }
        (text, written, at) = (&text[prose..], &written[source..], at + source);
    }
    tokens.push(at..at + text.len(), Kind::Text);
}

pub(super) fn escape(text: &str) -> String {
    escape_with(text, "\\*_[]<&|~`", |c| format!("\\{c}"))
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

fn is_hidden(tag: &Tag) -> bool {
    matches!(
        tag,
        Tag::CodeBlock(_) | Tag::Image { .. } | Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }
    )
}

/// The length of the YAML or TOML front matter.
fn front_matter_length(source: &str) -> usize {
    let mut lines = source.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else { return 0 };
    let mut length = opening.len();
    for (index, line) in lines.enumerate() {
        length += line.len();
        // Before a blank line, three dashes are a scene break.
        if length >= HEAD_LIMIT || (index == 0 && line.trim().is_empty() && opening.starts_with('-')) {
            break;
        }
        if line.trim_end() == opening.trim_end() || line.trim_end() == "..." {
            return length;
        }
    }
    0
}
