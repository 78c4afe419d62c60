//! Typst: markup, and the content blocks that functions are given.
//!
//! To Typst's parser, one half-typed `$` or backtick takes in the rest of the file. So it is given a few paragraphs at a
//! time, and an opener that it finds unclosed is blanked out for another try.

use std::ops::Range;

use typst_syntax::{SyntaxKind as Syntax, SyntaxNode, ast};

use super::{NEIGHBOURS, escape_with};
use crate::tokens::{Kind, Role, Tokens, closer_in, lines};

/// How many half-typed openers in one paragraph are mended.
const REPAIRS: usize = 4;

/// A node of the syntax tree. They are kept in a list, since a tree can be too deep to walk or drop by recursion.
struct Node {
    syntax: Syntax,
    span: Range<usize>,
    /// The character of an escape or a shorthand.
    character: Option<char>,
}

pub(super) fn read(tokens: &mut Tokens) {
    let (source, ends) = (tokens.source, stretch_ends(tokens));
    let (mut start, mut index) = (0, 0);
    while index < ends.len() {
        let mut nodes = parse(&source[start..ends[index]], start);
        if first_error(&nodes).is_some() {
            let closes = |&last: &usize| source[ends[last - 1]..ends[last]].contains([']', ')', '}']);
            let longer = (index + 1..ends.len().min(index + NEIGHBOURS)).filter(closes);
            let mut longer = longer.map(|last| (last, parse(&source[start..ends[last]], start)));
            let whole = longer.find(|(_, nodes)| first_error(nodes).is_none());
            (index, nodes) = whole.unwrap_or_else(|| (index, repaired(&source[start..ends[index]], start, nodes)));
        }
        tokens.mark(start, Kind::Boundary);
        add(tokens, &nodes);
        (start, index) = (ends[index], index + 1);
    }
}

/// Where the text can likely be cut: after a blank line, outside raw blocks and comments, where no code goes on.
fn stretch_ends(tokens: &mut Tokens) -> Vec<usize> {
    let source = tokens.source;
    let (mut ends, mut after_blank, mut hidden_until) = (Vec::new(), false, 0);
    for (span, line) in lines(source).filter(|(span, _)| span.start < source.len()) {
        let is_blank = line.trim().is_empty();
        if span.start < hidden_until {
            continue;
        }
        if after_blank && !is_blank && !line.starts_with([' ', '\t', ']', ')', '}']) {
            ends.push(span.start);
        }
        after_blank = is_blank;
        if let Some((at, length)) = long_opener(source, span) {
            hidden_until = length.map_or(0, |length| at + length);
            if length.is_none() {
                tokens.mark(at, Kind::Unclosed);
            }
        }
    }
    ends.push(source.len());
    ends
}

/// Where a raw block or a comment that a line leaves open has its content, and how long that is if it ever closes.
fn long_opener(source: &str, line: Range<usize>) -> Option<(usize, Option<usize>)> {
    let text = &source[line.clone()];
    if text.matches("```").count() % 2 == 1 {
        // A fence that names a language opens another block.
        let closer =
            source[line.end..].find("```").filter(|at| !source[line.end + at + 3..].starts_with(char::is_alphabetic));
        return Some((line.end, closer));
    }
    let comment = text.rfind("/*").filter(|&at| !text[at..].contains("*/"));
    comment.map(|_| (line.end, closer_in(&source[line.end..], "/*", "*/")))
}

/// The nodes of `text`, which stands at `start`, each before its children.
fn parse(text: &str, start: usize) -> Vec<Node> {
    let (mut nodes, mut pending, mut at) = (Vec::new(), vec![typst_syntax::parse(text)], start);
    while let Some(node) = pending.pop() {
        let is_unclosed = node.kind() == Syntax::BlockComment && !node.leaf_text().ends_with("*/");
        let syntax = if is_unclosed { Syntax::Error } else { node.kind() };
        nodes.push(Node { syntax, span: at..at + node.len(), character: character(&node) });
        at += if node.children().len() == 0 { node.len() } else { 0 };
        pending.extend(node.children().rev().cloned());
    }
    nodes
}

fn character(node: &SyntaxNode) -> Option<char> {
    node.cast().map(ast::Escape::get).or_else(|| node.cast().map(ast::Shorthand::get))
}

fn first_error(nodes: &[Node]) -> Option<&Node> {
    nodes.iter().find(|node| node.syntax == Syntax::Error && !node.span.is_empty())
}

fn repaired(text: &str, start: usize, mut nodes: Vec<Node>) -> Vec<Node> {
    let mut text = text.to_owned();
    for _ in 0..REPAIRS {
        let opener = first_error(&nodes).map(|error| error.span.start - start);
        let Some(at) = opener.filter(|&at| text.is_char_boundary(at + 1)) else { break };
        // To Typst a comma is plain text, and it ends a name in code.
        text.replace_range(at..=at, ",");
        nodes = parse(&text, start);
    }
    nodes
}

fn add(tokens: &mut Tokens, nodes: &[Node]) {
    let source = tokens.source;
    // The nodes around the one at hand, each with the role that it has opened.
    let mut around: Vec<(&Node, Option<Role>)> = Vec::new();
    let mut skipped_until = 0;
    for node in nodes.iter().filter(|node| !node.span.is_empty()) {
        leave(tokens, &mut around, node.span.start);
        if node.span.start < skipped_until {
            continue;
        }
        let (span, parent) = (node.span.clone(), around.last().map(|(parent, _)| *parent));
        if let Some(kind) = kind(node, &source[span.clone()], parent.map(|parent| parent.syntax)) {
            skipped_until = span.end;
            tokens.push(span, kind);
        } else {
            let role = role(source, node);
            role.inspect(|&role| tokens.open("", role, span.start..span.start));
            around.push((node, role));
        }
    }
    leave(tokens, &mut around, usize::MAX);
}

/// Closes the nodes that have ended by an offset.
fn leave(tokens: &mut Tokens, around: &mut Vec<(&Node, Option<Role>)>, at: usize) {
    while let Some((node, role)) = around.pop_if(|(node, _)| node.span.end <= at) {
        role.inspect(|_| tokens.close("", node.span.end..node.span.end));
    }
}

/// How a node reads as a whole, unless that is up to its children.
fn kind(node: &Node, text: &str, parent: Option<Syntax>) -> Option<Kind> {
    let in_markup = parent == Some(Syntax::Markup);
    Some(match node.syntax {
        Syntax::Text | Syntax::SmartQuote | Syntax::Space if in_markup => Kind::Text,
        Syntax::Escape | Syntax::Shorthand => node.character.map_or(Kind::Markup, Kind::Character),
        Syntax::Linebreak => Kind::Wrap,
        Syntax::Parbreak => Kind::Break,
        Syntax::Colon if parent == Some(Syntax::TermItem) => Kind::Break,
        Syntax::LineComment | Syntax::BlockComment => Kind::comment(text.trim_matches(['/', '*'])),
        Syntax::Raw if text.starts_with("```") && text.contains('\n') => Kind::Break,
        Syntax::Equation if text[1..].starts_with(char::is_whitespace) => Kind::Character(' '),
        Syntax::Raw | Syntax::Equation if in_markup => Kind::code(text.trim_matches(['`', '$'])),
        Syntax::Ref | Syntax::Ident | Syntax::FieldAccess if in_markup => Kind::code(text),
        Syntax::Raw | Syntax::Equation | Syntax::LetBinding | Syntax::SetRule | Syntax::ShowRule => Kind::Markup,
        _ => return None,
    })
}

fn role(source: &str, node: &Node) -> Option<Role> {
    let text = &source[node.span.clone()];
    match node.syntax {
        Syntax::Heading | Syntax::ListItem | Syntax::EnumItem | Syntax::TermItem => Some(Role::Paragraph),
        Syntax::FuncCall if text.starts_with("footnote[") || text.starts_with("footnote(") => Some(Role::Footnote),
        // One among other arguments is a cell or a caption. One that follows its function directly is part of the text.
        Syntax::ContentBlock if source[..node.span.start].ends_with([' ', '\n', '\t', ',', ':']) => {
            Some(Role::Paragraph)
        }
        _ => None,
    }
}

pub(super) fn escape(text: &str) -> String {
    escape_with(text, "\\*_`$#@<[]~/", |c| format!("\\{c}"))
}
