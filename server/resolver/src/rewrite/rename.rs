//! Renames a character through the whole chain, alias by alias.

use super::{Edit, Words, korean};
use crate::{
    Kind, Language, MentionRef,
    text::{Span, is_hangul, runs},
};

pub struct Renaming {
    pub edit: Edit,
    /// False where the words may be somebody else's.
    pub is_certain: bool,
}

impl MentionRef<'_> {
    /// The name that a rename here changes: this one, or from any other mention, its entity's best.
    pub fn name_to_change(&self) -> Option<Self> {
        let (entity, is_name) = (self.entity(), |mention: &Self| mention.kind() == Kind::Name);
        let best = || {
            let label = entity.name();
            entity.mentions().filter(is_name).min_by_key(|name| name.name_text() != label)
        };
        Some(*self).filter(is_name).or_else(best)
    }

    /// The edits that rename this name's bearer. Each word that changes here changes in every alias that has it:
    /// from Ann Lee to Ann Chen, "Ms. Lee" becomes "Ms. Chen" and "Ann" stays.
    pub fn rename(&self, new: &str) -> Vec<Renaming> {
        let (changes, entity) = (self.changes(new.trim()), self.entity());
        let mut found: Vec<Renaming> = Vec::new();
        for segment in 0..self.analysis.segments.len() {
            let mentions: Vec<MentionRef> = self.analysis.mentions_in(segment..segment + 1).collect();
            let Some(any) = mentions.first() else { continue };
            for (span, new) in occurrences(&any.survey.text, &changes) {
                let holder = mentions
                    .iter()
                    .find(|mention| mention.kind() == Kind::Name && mention.data().name_span().covers(span));
                // A name of somebody else is left alone, unless it is one that several people share.
                let is_certain = match holder {
                    Some(holder) if holder.entity() == entity => !holder.is_shared_name(),
                    Some(holder) if !holder.is_shared_name() && holder.data().name_span() != span => continue,
                    Some(_) => false,
                    // One syllable outside a name is far more often another word.
                    None if any.survey.text[span].chars().count() < 2 => continue,
                    None => false,
                };
                let (old, following) = (&any.survey.text[span], &any.survey.text[span.end()..]);
                let ends_name =
                    holder.is_none_or(|holder| holder.data().span.end() == span.end() || following.starts_with('이'));
                let words = if any.language() == Language::Korean && ends_name {
                    korean::refit(old, &new, following)
                } else {
                    Words::from(new.clone())
                };
                // With markup before its particle, the name changes alone, and the writer is asked to look.
                let whole = any.edit(span, words).map(|edit| Renaming { edit, is_certain });
                found.extend(whole.or_else(|| Some(Renaming { edit: any.edit(span, new.into())?, is_certain: false })));
            }
        }
        found
    }

    /// The words of this name that change, each with its new spelling, longest first.
    fn changes(&self, new: &str) -> Vec<(String, String)> {
        let old = self.name_text();
        let words = |name: &'_ str| -> Vec<String> { name.split([' ', '·']).map(String::from).collect() };
        let (mut old_words, mut new_words) = (words(old), words(new));
        // Chinese and Korean write the family name, the given name and often the title as one word.
        if let Some(name) =
            self.data().name().filter(|_| !old_words[0].starts_with(|c: char| c < '\u{250}') && !old.contains('·'))
        {
            let title = name.title_word().map_or(0, str::len);
            let family = name.family().map_or(0, str::len);
            let parts = |words: &[String], old: &str| {
                let (first, rest) = words.split_first()?;
                let attached = if rest.is_empty() && old.len() > title && first.ends_with(old.get(old.len() - title..)?)
                {
                    title
                } else {
                    0
                };
                let (core, title) = first.split_at_checked(first.len().checked_sub(attached)?)?;
                let (family, given) =
                    core.split_at_checked(if name.is_full() && core.len() > family { family } else { 0 })?;
                Some(
                    [family, given, title]
                        .into_iter()
                        .map(String::from)
                        .chain(rest.iter().cloned())
                        .collect::<Vec<_>>(),
                )
            };
            (old_words, new_words) =
                parts(&old_words, old).zip(parts(&new_words, old)).unwrap_or((old_words, new_words));
        }
        let mut changes = vec![(old.to_owned(), new.to_owned())];
        let is_change = |(old, new): &(String, String)| old != new && !old.is_empty() && !new.is_empty();
        if old_words.len() == new_words.len() {
            changes = old_words.into_iter().zip(new_words).filter(is_change).collect();
        } else if let ([old_first, .., old_last], [new_first, .., new_last]) = (&old_words[..], &new_words[..]) {
            changes.extend(
                [(old_first.clone(), new_first.clone()), (old_last.clone(), new_last.clone())]
                    .into_iter()
                    .filter(is_change),
            );
        }
        // A title is not this character's alone.
        changes.retain(|(old_word, _)| {
            self.data()
                .name()
                .and_then(|name| name.title_word())
                .is_none_or(|title| !old_word.trim_end_matches('.').eq_ignore_ascii_case(title))
        });
        changes
    }
}

/// Where any of the old words stands whole in a text, also in capitals, with what to put there.
fn occurrences(text: &str, changes: &[(String, String)]) -> Vec<(Span, String)> {
    let is_latin = |c: char| c.is_alphanumeric() && c < '\u{250}';
    let code = crate::text::code_spans(text);
    let mut found: Vec<(Span, String)> = Vec::new();
    let shouted = changes
        .iter()
        .map(|(old, new)| (old.to_uppercase(), new.to_uppercase()))
        .filter(|(old, _)| old.contains(char::is_uppercase) && old.len() > 2);
    for (old, new) in changes.iter().cloned().chain(shouted) {
        for (at, _) in text.match_indices(&old) {
            let span = Span::new(at, at + old.len());
            let splits = |word: Span| word.overlaps(span) && !span.covers(word);
            let is_inside = runs(text, is_latin).any(splits) || (old.len() > 6 && text[..at].ends_with(is_hangul));
            if !is_inside
                && !found.iter().any(|(known, _)| known.overlaps(span))
                && !code.iter().any(|code| code.covers(span) && *code != span)
            {
                found.push((span, new.clone()));
            }
        }
    }
    found.sort();
    found
}
