//! AsciiDoc: paragraphs, titles, list items, table cells and footnotes.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::escape_with;
use crate::{
    scanner::{ENTITY, Rule, Scanner, Table, URL},
    tokens::{Kind, Role, Tokens, lines},
};

#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// The delimiter of a block without prose.
    Fence,
    Comment,
    /// An attribute list that makes the next paragraph code.
    CodeStyle,
    /// A line without prose.
    Skipped,
    /// A marker, after which the rest of the line is a paragraph.
    Title,
    /// A marker, after which a paragraph begins.
    Item,
    Literal,
}

static STARTS: LazyLock<Table<Start>> = LazyLock::new(|| {
    Table::new(&[
        (r"^(?:-{4,}|\.{4,}|\+{4,}|/{4,})$|^```", Start::Fence),
        ("^//", Start::Comment),
        (r"^\[(?:source|listing|literal|stem|latexmath|asciimath|comment|,)[^\]]*\]$", Start::CodeStyle),
        (r"^(?:={4,}|\*{4,}|_{4,}|~{4,}|--|\+|[|!,:]={3,}|'''+|---|\* ?\* ?\*|<<<)$", Start::Skipped),
        (r"^\[.*\]$|^:!?[0-9A-Za-z_-]+!?:(?: |$)|^[a-z]+::\S*\[.*\]$", Start::Skipped),
        (r"^(?:=+|#+) |^\.(?-u:\b)", Start::Title),
        (
            r"^\s*(?:\*+|-|\.+|[0-9]+\.|<[0-9]+>) +(?:\[[ x*]\] )?|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |^> ",
            Start::Item,
        ),
        (r"^[ \t]", Start::Literal),
    ])
});

static INLINE: LazyLock<Scanner> = LazyLock::new(|| {
    Scanner::new(&[
        (r"(?m)^//(.*)", Rule::By(Kind::comment)),
        (r"\\[*_`#^~+{\[\]|<]", Rule::By(Kind::escaped)),
        (r#""`|`"|'`|`'"#, Rule::By(curved_quote)),
        (r"`\+([^`]+)\+`|``((?:[^`']|'[^`'])+)``|`([^`\s](?:[^`]*[^`\s])?)`", Rule::By(Kind::code)),
        ("``|''", Rule::By(curved_quote)),
        (r"(?:stem|latexmath|asciimath|kbd):\[((?:[^\[\]\\]|\\[^\[])*)\]", Rule::By(Kind::code)),
        (r"(?m) \+ *$", Rule::Is(Kind::Wrap)),
        (
            r"\+\+([^+]+)\+\+|pass:[a-z,]{0,20}\[([^\[\]]*)\]|(?-u:\B)\+([^+\s](?:[^+]*[^+\s])?)\+(?-u:\B)",
            Rule::Literal,
        ),
        (r"footnote:[0-9A-Za-z_-]*\[", Rule::Open(Role::Footnote)),
        (r"(?:image|icon|anchor|indexterm):[^\s\[:]*\[", Rule::Open(Role::Hidden)),
        (r"(?:(?:link:)?https?:|link:|xref:|mailto:)[^\s\[:]*(?::[0-9]+[^\s\[:]*)?\[", Rule::Open(Role::Style)),
        (r"\[\[[^\[\]]*\]\]|\(\(\([^()]*\)\)\)|\{(?:empty|zwsp|wj)\}", Rule::Is(Kind::Markup)),
        (r"(?:\[[.#a-z][^\[\]\s]*\])?(?:##([^#]+)##|(?-u:\B)#([^#\s](?:[^#]*[^#\s])?)#(?-u:\B))", Rule::Inner),
        (r"\[[.#a-z][^\[\]\s]*\][*_]+", Rule::Is(Kind::Markup)),
        (r"\[[^\[\]]*\]", Rule::Literal),
        (r"\]", Rule::Close),
        (r"<<[^<>,]*, *([^<>]+)>>|\^([^\s^]+)\^|~([^\s~]+)~", Rule::Inner),
        (r"\{[0-9A-Za-z_-]+\}", Rule::By(attribute)),
        (r"<<([^<>]+)>>", Rule::By(Kind::code)),
        (r"(?m)(?:^[0-9.+*<>^a-z]{0,6}| )\||:: |:: *$", Rule::Is(Kind::Break)),
        ENTITY,
        URL,
        (r"\s\*+\s", Rule::Literal),
        (r"\*+|__|(?-u:\b)_|_(?-u:\b)|`", Rule::Is(Kind::Markup)),
    ])
});

pub(super) fn read(tokens: &mut Tokens) {
    let lines: Vec<(Range<usize>, &str)> = lines(tokens.source).map(|(span, line)| (span, line.trim_end())).collect();
    let closers = closers(&lines);
    let (mut paragraph, mut is_code, mut in_list) = (None::<Range<usize>>, false, false);
    let mut rest = lines.iter().enumerate();
    while let Some((index, (span, line))) = rest.next() {
        let start = STARTS.first(line);
        let interrupts = match start {
            None | Some((Start::Comment | Start::Title | Start::Literal, _)) => line.is_empty(),
            Some((Start::Item, _)) => in_list || lines[index.saturating_sub(1)].1.ends_with(':'),
            Some(_) => true,
        };
        if let Some(open) = paragraph.as_mut().filter(|_| !interrupts) {
            open.end = span.end;
            continue;
        }
        in_list = matches!(start, Some((Start::Item, _)));
        end_paragraph(tokens, paragraph.take());
        if !is_code && !line.is_empty() {
            tokens.mark(span.start, Kind::Boundary);
        }
        match start {
            Some((Start::Fence, _)) => {
                is_code = false;
                match closers[index] {
                    Some(closer) => _ = rest.nth(closer - index - 1),
                    None => tokens.push(span.clone(), Kind::Unclosed),
                }
            }
            _ if line.is_empty() => is_code = false,
            Some((Start::Comment, length)) => tokens.push(span.clone(), Kind::comment(&line[length..])),
            Some((Start::CodeStyle | Start::Literal, _)) => is_code = true,
            _ if is_code => {}
            Some((Start::Skipped, _)) => {}
            Some((Start::Title, length)) => end_paragraph(tokens, Some(span.start + length..span.end)),
            Some((Start::Item, length)) => paragraph = Some(span.start + length..span.end),
            None => paragraph = Some(span.clone()),
        }
    }
    end_paragraph(tokens, paragraph);
}

/// For each line that is a fence, the index of the next like it.
fn closers(lines: &[(Range<usize>, &str)]) -> Vec<Option<usize>> {
    let (mut closers, mut next) = (vec![None; lines.len()], HashMap::new());
    for (index, (_, line)) in lines.iter().enumerate().rev() {
        if let Some((Start::Fence, length)) = STARTS.first(line) {
            closers[index] = next.insert(&line[..length], index);
        }
    }
    closers
}

fn end_paragraph(tokens: &mut Tokens, paragraph: Option<Range<usize>>) {
    if let Some(span) = paragraph {
        INLINE.scan(tokens, span);
        tokens.abandon_openers();
    }
}

/// A reference to an attribute: a character if it is one of those built in, and otherwise a noun.
fn attribute(written: &str) -> Kind {
    Kind::Character(match written.trim_matches(['{', '}']) {
        "nbsp" | "sp" => ' ',
        "plus" => '+',
        "asterisk" => '*',
        "vbar" => '|',
        "startsb" => '[',
        "endsb" => ']',
        "apos" => '\'',
        "quot" => '"',
        _ => return Kind::code(written),
    })
}

fn curved_quote(written: &str) -> Kind {
    Kind::Character(match written {
        "\"`" | "``" => '“',
        "`\"" | "''" => '”',
        "'`" => '‘',
        _ => '’',
    })
}

/// A backslash works only before what would otherwise be markup, but a character reference always does.
pub(super) fn escape(text: &str) -> String {
    escape_with(text, "*_`#^~+{[]|<\\", |c| format!("&#{};", c as u32))
}
