//! Joins the cues of subtitles, or the entries of a bilingual file, where a sentence runs from one into the next.

use crate::formats::NEIGHBOURS;

/// Whether a text could be the end of a paragraph, by its punctuation.
pub(crate) fn is_closed(text: &str) -> bool {
    !ends_with_title(text) && text.ends_with(|c| ".!?:…。！？：\"'”’」』)）".contains(c))
}

fn ends_with_title(text: &str) -> bool {
    matches!(text.rsplit(' ').next(), Some("Mr." | "Mrs." | "Ms." | "Dr." | "St." | "Prof."))
}

/// Whether the first of some texts leaves a sentence open, which one of the next few ends.
/// Labels and unpunctuated subtitles never end one, and so do not run together.
pub(crate) fn is_unfinished(texts: &[String]) -> bool {
    let [first, next, ..] = texts else { return false };
    let trails_off = first.ends_with("...") || first.ends_with('…');
    let is_open =
        !is_closed(first) || (trails_off && next.trim_start_matches(['.', '…', ' ']).starts_with(char::is_lowercase));
    is_open && !first.is_empty() && texts[1..].iter().take(NEIGHBOURS).any(|text| is_closed(text))
}

/// Whether the first two of some texts show that they meet inside a sentence, as a heading and its paragraph do not.
pub(crate) fn meet_in_a_sentence(texts: &[String]) -> bool {
    let [first, next, ..] = texts else { return false };
    first.ends_with([',', ';', '，', '；', '、', '—', '–'])
        || ends_with_title(first)
        || next.starts_with(char::is_lowercase)
}
