//! When a span that we found counts as a labelled one, and which labelled words are pronouns.

use std::sync::LazyLock;

use referent_resolver::Language;
use regex::Regex;

use crate::corpus::{Labelled, Span};

type ByLanguage = LazyLock<[Regex; 3]>;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a built-in pattern is malformed")
}

fn whole(pattern: &str) -> Regex {
    regex(&format!("^(?:{pattern})$"))
}

static THIRD_PERSON: ByLanguage = LazyLock::new(|| {
    [
        "(?i:he|him|his|himself|she|her|hers|herself|it|its|itself|they|them|their|theirs|themselves)",
        "[他她它牠祂][们們]?",
        "그녀들|그것들|그녀|그들|이들|그것|그이|그분|그",
    ]
    .map(whole)
});
static OTHER_PRONOUNS: ByLanguage = LazyLock::new(|| {
    [
        "(?i:i|me|my|mine|myself|we|us|our|ours|ourselves|you|your|yours|yourself|yourselves|thou|thee|thy\
         |this|that|these|those|who|whom|whose|which|one)",
        "[我你您妳咱俺][们們]?|其|[他她它我你]?[们們]?自己|[这這那]",
        "나|내|난|날|저|제|너|네|넌|당신|자네|그대|우리들?|저희들?|너희들?|자신들?|자기들?|이것|이",
    ]
    .map(whole)
});
static CONJUNCTION: ByLanguage = LazyLock::new(|| [r"\band\b", "[和与與及跟、]", "[과와] |및"].map(regex));
static DEMONSTRATIVE: LazyLock<Regex> = LazyLock::new(|| whole(r"(?:이|그|해당) \S+"));
/// What ends the head of an English noun phrase. The group is a comma that may instead be part of a list.
static AFTER_HEAD: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) \s*[;:(—] | ,\ (?:an?|the|his|her|one)\b | (,\ [A-Z0-9])
        | ,?\s+(?:of|in|on|at|to|for|from|with|without|by|as|about|over|under|between|near|like|into|against
        |who|whom|whose|which|that|where|when|called|named|known)\b",
    )
});

impl Labelled {
    pub fn is_third_person(&self, span: Span) -> bool {
        THIRD_PERSON[self.language as usize].is_match(self.words(span))
    }

    pub fn is_demonstrative(&self, span: Span) -> bool {
        self.language == Language::Korean && DEMONSTRATIVE.is_match(self.words(span))
    }

    pub fn is_noun(&self, span: Span) -> bool {
        !self.is_third_person(span)
            && !OTHER_PRONOUNS[self.language as usize].is_match(self.words(span))
            && !self.is_demonstrative(span)
    }

    /// Where a labelled phrase's head ends. Chinese and Korean phrases end in theirs.
    fn head_end(&self, span: Span) -> usize {
        let mut words = self.words(span);
        let first = words.ceil_char_boundary(1);
        if self.language == Language::English {
            let is_list =
                |cut: &regex::Captures| cut.get(1).is_some_and(|comma| words[first + comma.end()..].contains(" and "));
            let cut = AFTER_HEAD.captures_iter(&words[first..]).find(|cut| !is_list(cut));
            words = &words[..cut.map_or(words.len(), |cut| first + cut.get_match().start())];
            let owner = ["'s", "’s"].iter().find_map(|ending| words.strip_suffix(ending));
            words = owner.filter(|owner| owner.ends_with(char::is_alphanumeric)).unwrap_or(words);
        }
        span.0 + words.trim_end_matches(|c: char| !c.is_alphanumeric()).len().max(first)
    }

    /// Whether `found` covers the labelled head, both sides of a conjunction, and little outside the labelled span.
    pub fn matches(&self, found: Span, gold: Span) -> bool {
        if found.1 <= gold.0 || gold.1 <= found.0 {
            return false;
        }
        let head = self.head_end(gold);
        let (left, right) = match self.language {
            Language::English if self.text[head..].starts_with(" of ") => (16, 30),
            Language::English => (16, 2),
            Language::Chinese => (8, 1),
            Language::Korean => (8, 2),
        };
        let inner = self.text.ceil_char_boundary(gold.0 + 1);
        let joint =
            CONJUNCTION[self.language as usize].find(&self.text[inner..head]).map(|joint| inner + joint.start());
        let characters = |start: usize, end: usize| self.text[start.min(end)..end].chars().count();
        found.0 < joint.unwrap_or(head)
            && head <= found.1
            && characters(found.0, gold.0) <= left
            && characters(gold.1, found.1) <= right
    }

    /// The chain of the labelled noun phrase that `found` matches best, and whether it matches it exactly.
    pub fn chain_of(&self, found: Span) -> Option<(usize, bool)> {
        let labelled =
            self.chains.iter().enumerate().flat_map(|(chain, spans)| spans.iter().map(move |&span| (span, chain)));
        let length = |start: usize, end: usize| self.text[start..end].chars().count() as f32;
        let overlap = |gold: Span| {
            length(found.0.max(gold.0), found.1.min(gold.1)) / length(found.0.min(gold.0), found.1.max(gold.1))
        };
        let near = labelled.filter(|&(gold, _)| self.matches(found, gold) && self.is_noun(gold));
        near.max_by(|a, b| overlap(a.0).total_cmp(&overlap(b.0))).map(|(gold, chain)| (chain, gold == found))
    }
}
