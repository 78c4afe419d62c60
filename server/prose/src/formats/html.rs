//! HTML: the text of a page, in which every element that is not inline begins a paragraph.

use std::sync::LazyLock;

use crate::{
    scanner::{ENTITY, Scanner},
    tags::{Node, Nodes, Tag},
    tokens::{Kind, Role, Tokens},
};

const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt fieldset \
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html label legend li main menu nav ol option p \
    pre section summary table tbody td tfoot th thead tr ul";
/// Elements in which nothing is a tag, and nothing prose.
const RAW: &str = "script style textarea title";
const HIDDEN: &str = "annotation del pre rp rt svg template";
const CODE: &str = "code kbd math samp tt var";
/// The classes, roles and EPUB types of a footnote that stands in its sentence, and of a mere reference to one.
const FOOTNOTES: &str = "footnote doc-footnote sidenote marginnote";
const REFERENCES: &str = "footnote-ref footnote-back footnote-reference noteref doc-noteref doc-backlink";

static TEXT: LazyLock<Scanner> = LazyLock::new(|| Scanner::new(&[ENTITY]));

pub(super) fn read(tokens: &mut Tokens) {
    let mut nodes = Nodes::new(tokens.source);
    while let Some((span, node)) = nodes.next() {
        match node {
            Node::Text => TEXT.scan(tokens, span),
            Node::Start(tag) if tag.name == "br" => tokens.push(span, Kind::Wrap),
            Node::Start(tag) if is_among(RAW, &tag.name) && !tag.is_empty => {
                let name = tokens.source.get(span.start + 1..span.start + 1 + tag.name.len()).unwrap_or(&tag.name);
                if !nodes.skip_raw_text(name) {
                    tokens.push(span, Kind::Unclosed);
                }
            }
            Node::Start(tag) => {
                if is_among(BLOCKS, &tag.name) {
                    tokens.mark(span.start, Kind::Boundary);
                }
                if !tag.is_empty {
                    tokens.open(&tag.name, role(&tag), span);
                }
            }
            Node::End(name) => {
                tokens.close(&name, span.clone());
                if is_among(BLOCKS, &name) {
                    tokens.push(span, Kind::Boundary);
                }
            }
            Node::Other(kind) => tokens.push(span, kind),
            Node::Cdata(_) => {}
        }
    }
}

fn role(tag: &Tag) -> Role {
    let is_any = |labels: &str| {
        ["class", "role", "type"].iter().any(|name| tag.attribute(name).split(' ').any(|label| is_among(labels, label)))
    };
    match &*tag.name {
        name if is_among(HIDDEN, name) => Role::Hidden,
        name if is_among(CODE, name) => Role::Code,
        "a" | "sup" if is_any(REFERENCES) => Role::Hidden,
        "sup" if is_any("footnote reference") => Role::Hidden,
        "span" if is_any("math") => Role::Code,
        "span" | "small" if is_any(FOOTNOTES) => Role::Footnote,
        _ => Role::Style,
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}
