//! Markdown: the text of paragraphs, headings, list items and table cells.

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::{Block, paragraph::Builder};

/// Front matter must close within this many bytes, so that an edit further down cannot change what it is.
pub(crate) const FRONT_MATTER_LIMIT: usize = 16 * 1024;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_OLD_FOOTNOTES)
    .union(Options::ENABLE_GFM);

pub(crate) fn blocks(source: &str, at_top: bool) -> Vec<Block> {
    let source = &with_line_feeds(source);
    let skipped = if at_top { preamble_length(source) } else { 0 };
    let body = &source[skipped..];
    // Every reference counts as defined, so a block reads the same whatever the rest of the file holds.
    let define = |_: BrokenLink| Some(("".into(), "".into()));
    let events = Parser::new_with_broken_link_callback(body, OPTIONS, Some(define)).into_offset_iter();

    let mut blocks: Vec<Block> = Vec::new();
    let mut builder = Builder::default();
    let (mut depth, mut hidden_from) = (0, None);
    for (event, range) in pulldown_cmark::TextMergeWithOffset::new(events) {
        if depth == 0 {
            let line_start = body[..range.start].rfind('\n').map_or(0, |end| end + 1);
            blocks.push(Block { start: skipped + line_start, paragraphs: Vec::new(), switches: Vec::new() });
        }
        let range = skipped + range.start..skipped + range.end;
        let mut ends_paragraph = false;
        match event {
            Event::Start(tag) => {
                ends_paragraph = !is_inline(tag.to_end());
                hidden_from = hidden_from.or(is_hidden(&tag).then_some(depth));
                depth += 1;
            }
            Event::End(tag) => {
                ends_paragraph = !is_inline(tag);
                depth -= 1;
                hidden_from = hidden_from.filter(|&from| from < depth);
            }
            _ if hidden_from.is_some() => {}
            Event::Text(text) => add_text(&mut builder, &text, &source[range.clone()], range.start),
            Event::Code(code) => builder.code(&code, range),
            Event::SoftBreak | Event::HardBreak => builder.space(range, true),
            Event::InlineHtml(html) if html.starts_with("<br") => builder.space(range, true),
            Event::Html(html) | Event::InlineHtml(html) => {
                blocks
                    .last_mut()
                    .into_iter()
                    .for_each(|block| block.switches.extend(switch(&html).map(|on| (range.start, on))));
            }
            _ => {}
        }
        if ends_paragraph && let Some(block) = blocks.last_mut() {
            block.paragraphs.extend(builder.finish());
        }
    }
    blocks
}

/// Adds `text`, which the source writes as `written`: the same but for backslash escapes and entities.
fn add_text(builder: &mut Builder, mut text: &str, mut written: &str, mut at: usize) {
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
            builder.text(&text[..prose], at);
        } else if prose > 0 {
            builder.replacement(&text[..prose], at..at + source);
        }
        (text, written, at) = (&text[prose..], &written[source..], at + source);
    }
    builder.text(text, at);
}

/// Whether a comment is `<!-- referent: on -->` or `<!-- referent: off -->`.
fn switch(html: &str) -> Option<bool> {
    let (comment, _) = html.trim_start().strip_prefix("<!--")?.split_once("-->")?;
    let setting = comment.trim().strip_prefix("referent")?.trim_start_matches([':', '-', ' ']);
    (setting == "on" || setting == "off").then_some(setting == "on")
}

pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let has_code = text.matches('`').count().is_multiple_of(2);
    let mut in_code = false;
    for c in text.chars() {
        in_code ^= has_code && c == '`';
        if !in_code && ("\\*_[]<&|~".contains(c) || (c == '`' && !has_code)) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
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

/// The parser does not take a lone CR for a line ending everywhere.
fn with_line_feeds(source: &str) -> String {
    source.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// The length of the byte order mark and the YAML or TOML front matter.
fn preamble_length(source: &str) -> usize {
    let mark = source.len() - source.trim_start_matches('\u{feff}').len();
    let mut lines = source[mark..].split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else { return mark };
    let mut length = mark + opening.len();
    for (index, line) in lines.enumerate() {
        length += line.len();
        // Before a blank line, three dashes are a scene break.
        if length >= FRONT_MATTER_LIMIT || (index == 0 && line.trim().is_empty() && opening.starts_with('-')) {
            break;
        }
        if line.trim_end() == opening.trim_end() || line.trim_end() == "..." {
            return length;
        }
    }
    mark
}
