//! Reads inline markup by a table of patterns. What none of them matches is prose.
//!
//! To keep a scan linear, a pattern that repeats without limit must either stop at its own opener or be sure to match.

use std::ops::Range;

use regex_automata::{Input, meta::Regex};

use crate::tokens::{Kind, Role, Tokens, closer_in};

/// How a match reads. Its *content* is whichever group of the pattern took part, or else all of it.
#[derive(Clone)]
pub(crate) enum Rule {
    Is(Kind),
    /// As a function of its content says.
    By(fn(&str) -> Kind),
    /// As its content, which is scanned in turn.
    Inner,
    /// As its content, in which nothing is markup.
    Literal,
    Open(Role),
    Close,
    /// It hides all up to a closer. A function of its content gives the opener and that closer.
    Hides(fn(&str) -> [String; 2]),
}

/// Patterns, each with a rule. Of those that match at one place, the first is taken.
pub(crate) struct Table<T> {
    patterns: Regex,
    rules: Vec<T>,
}

pub(crate) type Scanner = Table<Rule>;

impl<T: Clone> Table<T> {
    pub fn new(table: &[(&str, T)]) -> Self {
        let (patterns, rules): (Vec<&str>, _) = table.iter().cloned().unzip();
        Self { patterns: Regex::new_many(&patterns).expect("the patterns are valid"), rules }
    }

    /// The rule of the first match in a text, and where that match ends.
    pub fn first(&self, text: &str) -> Option<(T, usize)> {
        self.patterns.find(text).map(|found| (self.rules[found.pattern()].clone(), found.end()))
    }
}

impl Scanner {
    pub fn scan(&self, tokens: &mut Tokens, mut range: Range<usize>) {
        let source = tokens.source;
        let mut groups = self.patterns.create_captures();
        loop {
            self.patterns.search_captures(&Input::new(source).span(range.clone()), &mut groups);
            let Some(found) = groups.get_match() else { return tokens.push(range, Kind::Text) };
            let (span, content) = (found.range(), groups.iter().flatten().last().unwrap_or(found.span()).range());
            tokens.push(range.start..span.start, Kind::Text);
            range.start = span.end;
            match &self.rules[found.pattern()] {
                Rule::Is(kind) => tokens.push(span, kind.clone()),
                Rule::By(read) => tokens.push(span, read(&source[content])),
                Rule::Inner => self.scan(tokens, content),
                Rule::Literal => tokens.push(content, Kind::Text),
                Rule::Open(role) => tokens.open("", *role, span),
                Rule::Close => tokens.close("", span),
                Rule::Hides(delimiters) => {
                    let [opener, closer] = delimiters(&source[content]);
                    match closer_in(&source[range.clone()], &opener, &closer) {
                        Some(length) => range.start += length + closer.len(),
                        None => tokens.push(span, Kind::Unclosed),
                    }
                }
            }
        }
    }
}

pub(crate) const ENTITY: (&str, Rule) = (r"&#?[0-9A-Za-z][0-9A-Za-z._-]*;", Rule::By(Kind::entity));
/// A paragraph leaves out URLs by itself, but only those that nothing has been taken for markup in.
pub(crate) const URL: (&str, Rule) = (r"https?://[!#-;=?-Z_a-z~]*[0-9A-Za-z/]", Rule::Literal);
