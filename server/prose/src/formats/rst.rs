//! reStructuredText: paragraphs, titles, list items, table cells, footnotes and admonitions.

use std::{ops::Range, sync::LazyLock};

use super::escape_with;
use crate::{
    scanner::{Rule, Scanner, Table, URL},
    tokens::{Kind, Tokens, lines},
};

/// The directives whose content is prose, and of those, the ones whose first line is too.
const CONTAINERS: &str = "figure|container|only|compound|table|list-table|glossary|rst-class|class|hlist|todo|\
    versionadded|versionchanged|deprecated|(?:[a-z]+:)?(?:function|method|attribute|option|describe)";
const ADMONITIONS: &str = "admonition|attention|caution|danger|error|hint|important|note|tip|warning|seealso|\
    epigraph|highlights|pull-quote|sidebar|topic|rubric";

#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// A marker, after which a paragraph begins.
    Item,
    /// A line without prose.
    Skipped,
    /// A line without prose, like all that is indented under it.
    Hides,
}

static STARTS: LazyLock<Table<Start>> = LazyLock::new(|| {
    Table::new(&[
        (&format!(r"^\.\. +(?:(?:{ADMONITIONS})::|\[[^\] ]+\](?: |$))"), Start::Item),
        (&format!(r"^\.\. +(?:{CONTAINERS})::"), Start::Skipped),
        (r"^(?:\.\.|__|>>>)(?: |$)", Start::Hides),
        (r"^:[^:`]+:(?: |$)", Start::Skipped),
        // The line under a title or between scenes, and the borders of tables.
        (r#"^(?:==[= ]*|--[- ]*|\+[-=+]+|~~+|\^\^+|\*\*\*+|##+|___+|\.{4,}|:::+|''+|""+|```+)$"#, Start::Skipped),
        (r"^(?:(?:[-*+•]|\(?(?:[0-9]+|#)[.)]|\(?[a-z]\)) +)+|^\|(?: |$)", Start::Item),
    ])
});

static INLINE: LazyLock<Scanner> = LazyLock::new(|| {
    Scanner::new(&[
        (r"\\\s", Rule::Is(Kind::Markup)),
        (r"\\.", Rule::By(Kind::escaped)),
        (r"``((?:[^`]|`[^`])+)``", Rule::By(Kind::code)),
        (
            r":(?:emphasis|strong|sub|sup|subscript|superscript|title|title-reference|term|dfn|abbr|guilabel):`([^`]+)`",
            Rule::Inner,
        ),
        (r":(?:ref|doc):`([^`<]*[^`<\s])\s*<[^`]*>`", Rule::Inner),
        (r":[a-z]{1,20}(?::[a-z]{1,20})?:`[~!]?([^`][^`<]*)(?:<[^`]*)?`", Rule::By(Kind::code)),
        (r"`<[^`]*>`__?", Rule::Is(Kind::Markup)),
        (r"_?`([^`<]*[^`<\s])\s*<[^`]*>`__?|_?`([^`\s](?:[^`]*[^`\s])?)`_{0,2}", Rule::Inner),
        (r" ?\[(?:[0-9]+|[#*][0-9A-Za-z_-]*|[A-Za-z][0-9A-Za-z_.-]*)\]_", Rule::Is(Kind::Markup)),
        (r"\|([^|\s](?:[^|\n]*[^|\s])?)\|_{0,2}", Rule::By(Kind::code)),
        (r"(?m)(?:^| )\|(?: |$)", Rule::Is(Kind::Break)),
        URL,
        (r"\s\*+\s", Rule::Literal),
        (r"\*+|`+|__?(?-u:\b)", Rule::Is(Kind::Markup)),
    ])
});

pub(super) fn read(tokens: &mut Tokens) {
    let mut paragraph: Option<Range<usize>> = None;
    // The indent that a line must pass to be hidden, and that of the last line of prose.
    let (mut hidden_past, mut last_indent) = (None, 0);
    for (span, line) in lines(tokens.source) {
        let (body, indent) = (line.trim(), line.len() - line.trim_start().len());
        if body.is_empty() {
            if end_paragraph(tokens, paragraph.take()) {
                hidden_past = Some(last_indent);
            }
            continue;
        }
        if hidden_past.is_some_and(|margin| indent > margin) {
            continue;
        }
        let mut text = span.start + indent..span.start + indent + body.len();
        let marker = STARTS.first(body);
        // A list needs a blank line before it, so a dash that a wrap put first is just a dash.
        let is_wrapped = paragraph.is_some() && indent == last_indent;
        let marker = marker.filter(|&(start, _)| !(start == Start::Item && is_wrapped && !body.starts_with("..")));
        // A line that is indented further defines the term above it.
        if let (None, Some(open), true) = (marker, &mut paragraph, indent <= last_indent) {
            (open.end, last_indent) = (text.end, indent);
            continue;
        }
        end_paragraph(tokens, paragraph.take());
        tokens.mark(span.start, Kind::Boundary);
        (hidden_past, last_indent) = (None, indent);
        match marker {
            Some((Start::Hides, length)) => {
                tokens.push(text, Kind::comment(&body[length..]));
                hidden_past = Some(indent);
            }
            Some((Start::Skipped, _)) => {}
            Some((Start::Item, length)) => {
                (text.start, last_indent) = (text.start + length, indent + length);
                paragraph = Some(text);
            }
            None => paragraph = Some(text),
        }
    }
    end_paragraph(tokens, paragraph);
}

/// Reads a paragraph. Returns whether it announces a literal block.
fn end_paragraph(tokens: &mut Tokens, paragraph: Option<Range<usize>>) -> bool {
    let Some(span) = paragraph else { return false };
    let before = tokens.source[span.clone()].strip_suffix("::");
    let colons =
        before.map_or(0, |before| if before.is_empty() || before.ends_with(char::is_whitespace) { 2 } else { 1 });
    INLINE.scan(tokens, span.start..span.end - colons);
    before.is_some()
}

pub(super) fn escape(text: &str) -> String {
    escape_with(text, "\\*`_|", |c| format!("\\{c}"))
}
