//! gettext PO and POT: messages and their translations, as C strings.

use std::{ops::Range, sync::LazyLock};

use super::escape_with;
use crate::{
    Side, Unit,
    bilingual::{self, Entry, HTML_BREAK, HTML_TAG, PLACEHOLDER, Segment},
    scanner::{ENTITY, Rule, Scanner},
    tokens::{Kind, Tokens, lines},
};

/// What parts two lines of one string.
const JOINT: &str = r#""[ \t]*\n\s*""#;

static STRING: LazyLock<Scanner> = LazyLock::new(|| {
    Scanner::new(&[
        (&format!(r"\\n(?:{JOINT})?\\n"), Rule::Is(Kind::Break)),
        // A half-typed line may lack its last quote.
        (&format!(r#"{JOINT}|\n\s*""#), Rule::Is(Kind::Markup)),
        (r"\\[nr]", Rule::Is(Kind::Wrap)),
        (r"\\[tfv]", Rule::Is(Kind::Character(' '))),
        (r"\\.|%%", Rule::By(Kind::escaped)),
        HTML_BREAK,
        HTML_TAG,
        ENTITY,
        PLACEHOLDER,
    ])
});

#[derive(Default)]
struct Message {
    start: usize,
    is_fuzzy: bool,
    /// Each keyword without its index, and the span inside its string's outermost quotes.
    strings: Vec<(Keyword, Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Keyword {
    Context,
    Id,
    Plural,
    Translation,
}

pub(super) fn read(tokens: &mut Tokens, side: Side) {
    let mut messages: Vec<Message> = Vec::new();
    let mut in_string = false;
    for (span, line) in lines(tokens.source).filter(|(_, line)| !line.trim().is_empty()) {
        let (comment, keyword) = (line.trim_start().strip_prefix('#'), keyword(line.trim_start()));
        // The parts of a message come in order, so one out of order begins the next.
        let is_next = |message: &Message| match (message.strings.last(), keyword) {
            (Some(&(last, _)), Some(keyword)) => keyword <= last && keyword != Keyword::Translation,
            (last, _) => last.is_some() && comment.is_some(),
        };
        if messages.last().is_none_or(is_next) || comment.is_some_and(|comment| comment.starts_with('~')) {
            messages.push(Message { start: span.start, ..Message::default() });
        }
        let Some(message) = messages.last_mut() else { continue };
        if let Some(comment) = comment {
            message.is_fuzzy |= comment.starts_with(',') && comment.split(',').any(|flag| flag.trim() == "fuzzy");
            tokens.push(span.clone(), Kind::comment(comment.trim_start_matches('.')));
        }
        let string = quoted(line).map(|inner| span.start + inner.start..span.start + inner.end);
        let goes_on = in_string && line.trim_start().starts_with('"');
        in_string = string.is_some() && (keyword.is_some() || goes_on);
        match (string, keyword, message.strings.last_mut()) {
            (Some(string), Some(keyword), _) => message.strings.push((keyword, string)),
            (Some(string), None, Some((_, whole))) if goes_on => whole.end = string.end,
            _ => {}
        }
    }
    let entries = messages.iter().map(|message| message.entry(tokens.source)).collect();
    bilingual::read(tokens, entries, side);
}

fn keyword(line: &str) -> Option<Keyword> {
    match line.split([' ', '\t', '[', '"']).next()? {
        "msgctxt" => Some(Keyword::Context),
        "msgid" => Some(Keyword::Id),
        "msgid_plural" => Some(Keyword::Plural),
        "msgstr" => Some(Keyword::Translation),
        _ => None,
    }
}

/// What stands between a line's quotes, or after its only one.
fn quoted(line: &str) -> Option<Range<usize>> {
    let start = line.find('"')? + 1;
    let rest = line[start..].trim_end();
    let is_escaped = |text: &str| (text.len() - text.trim_end_matches('\\').len()) % 2 == 1;
    Some(start..start + rest.strip_suffix('"').filter(|inner| !is_escaped(inner)).unwrap_or(rest).len())
}

impl Message {
    fn segments<'a>(&self, source: &'a str, keywords: &[Keyword]) -> Vec<Segment<'a>> {
        let segment = |(_, span): &(Keyword, Range<usize>)| {
            let mut tokens = Tokens::new(source);
            STRING.scan(&mut tokens, span.clone());
            Segment { span: span.clone(), tokens }
        };
        self.strings.iter().filter(|(keyword, _)| keywords.contains(keyword)).map(segment).collect()
    }

    /// The singular goes with the first translation, and the plural with the last. The header, having no text, has none.
    fn entry(&self, source: &str) -> Entry {
        let sources = self.segments(source, &[Keyword::Id, Keyword::Plural]);
        let targets = self.segments(source, &[Keyword::Translation]);
        let mut entry = Entry::new(self.start);
        for (source, target) in sources.iter().zip([targets.first(), targets.last()]) {
            let target = target.and_then(Segment::filled);
            entry.units.extend(source.filled().map(|source| Unit { source, target, is_fuzzy: self.is_fuzzy }));
        }
        sources.into_iter().for_each(|segment| entry.add(Side::Source, Kind::Break, segment));
        targets.into_iter().for_each(|segment| entry.add(Side::Target, Kind::Break, segment));
        entry
    }
}

pub(super) fn escape(text: &str) -> String {
    escape_with(text, "\\\"", |c| format!("\\{c}"))
}
