//! Just enough about verbs to change their subject.

use super::lexicon::LISTS;
use crate::text::plain_mark;

pub(crate) fn is_participle(word: &str) -> bool {
    (word.ends_with("ed") && !word.ends_with("eed")) || LISTS.participles.has(word)
}

/// A finite verb's form after a singular or a plural subject, for the verbs whose forms we know.
pub(crate) fn agreeing(verb: &str, is_plural: bool) -> Option<String> {
    const PAIRS: [[&str; 2]; 4] = [["is", "are"], ["was", "were"], ["has", "have"], ["does", "do"]];
    let plain: String = verb.chars().map(plain_mark).collect();
    let stem = plain.strip_suffix("n't").unwrap_or(&plain);
    let inflected = PAIRS
        .iter()
        .find(|pair| pair.contains(&stem))
        .map(|pair| [pair[usize::from(is_plural)], &verb[stem.len()..]].concat());
    let is_invariant = (verb.ends_with("ed") && !verb.ends_with("eed")) || LISTS.invariant_verbs.has(stem);
    inflected.or_else(|| is_invariant.then(|| verb.to_owned()))
}
