//! Korean names of things: organizations, places, artifacts, and the titles of works.

use super::{
    Korean,
    lexicon::{LISTS, NOUNS},
};
use crate::{
    cast::Name,
    mention::{Category, Mention},
    text::{Span, is_hangul},
};

const TITLE_BRACKETS: [(char, char); 5] = [('『', '』'), ('「', '」'), ('《', '》'), ('〈', '〉'), ('<', '>')];
/// In bytes.
const LONGEST_TITLE: usize = 120;

impl Korean<'_> {
    /// The titles of works, which brackets mark.
    pub(super) fn titles(&self) -> impl Iterator<Item = Mention> {
        self.text.char_indices().filter_map(|(at, c)| {
            let (_, close) = TITLE_BRACKETS.iter().find(|(open, _)| *open == c)?;
            let start = at + c.len_utf8();
            let title = self.text[start..self.text.floor_char_boundary(start + LONGEST_TITLE)].split_once(*close)?.0;
            // Older fiction puts speech in the same brackets.
            let is_speech = title.ends_with(['.', '?', '!', '…']) || title.contains('\n');
            let span = Span::new(start, start + title.len());
            let is_title = !is_speech
                && title.contains(char::is_alphabetic)
                && (c != '<' || !self.text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()));
            is_title.then(|| Mention::named(span, span, Name::single(title), Some(Category::Title)))
        })
    }
}

/// The name that a noun is, with its category, given what the reader takes it for.
pub(super) fn thing(noun: &str, seen: Option<Category>) -> Option<(Name, Option<Category>)> {
    let listed = NOUNS.get(noun).copied();
    let is_long = noun.chars().count() >= 3;
    let by_ending = |endings: &crate::lexicon::Words, category| {
        endings
            .ending(noun)
            .filter(|ending| is_long && ending.len() < noun.len() && (ending.len() > 3 || seen == Some(category)))
            .map(|_| category)
    };
    let category = match listed.and_then(|noun| noun.proper) {
        Some(true) => listed?.category,
        Some(false) => return None,
        None if !noun.contains(is_hangul) && noun.contains(char::is_alphabetic) => seen.or(Some(Category::Artifact)),
        None => Some(
            (by_ending(&LISTS.organization_endings, Category::Organization))
                .or(by_ending(&LISTS.place_endings, Category::Location))
                .or(seen.filter(|&seen| seen != Category::Person && listed.is_none()))?,
        ),
    };
    if category != Some(Category::Organization) {
        return Some((Name::single(noun), category));
    }
    // 한국철도공사 is 철도공사 at home.
    let short = LISTS
        .national_prefixes
        .beginning(noun)
        .map(|prefix| &noun[prefix.len()..])
        .filter(|rest| rest.chars().count() >= 4);
    Some((Name::organization(short.unwrap_or(noun)), category))
}
