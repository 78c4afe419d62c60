//! English: capitals, possessives, articles, contractions, and the verb after "they".

use super::Words;
use crate::{
    Gender, Kind, MentionRef, Number, Sense,
    declared::Called,
    language::english::{is_common_word, verbs},
    mention::Class,
    text::plain_mark,
};

/// Subject, object, possessive, standalone possessive and reflexive.
const HE: [&str; 5] = ["he", "him", "his", "his", "himself"];
const SHE: [&str; 5] = ["she", "her", "her", "hers", "herself"];
const THEY: [&str; 5] = ["they", "them", "their", "theirs", "themselves"];
const IT: [&str; 5] = ["it", "it", "its", "its", "itself"];
const SUBJECT: usize = 0;

/// Which of its five forms a pronoun is.
fn form(pronoun: &MentionRef) -> usize {
    let (word, mention) = (pronoun.text().to_lowercase(), pronoun.data());
    let is_owner = mention.anaphor().is_some_and(|anaphor| anaphor.possessive);
    let next = pronoun.following().strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.']).next()).unwrap_or("");
    match &*word {
        "her" => 1 + usize::from(is_owner && !next.is_empty()),
        "his" => 2 + usize::from(next.is_empty() || ["is", "was", "and", "but", "to", "now"].contains(&next)),
        "it" => usize::from(mention.role != crate::mention::Role::Subject),
        word => [HE, SHE, THEY, IT]
            .iter()
            .find_map(|forms| forms.iter().position(|form| *form == word))
            .unwrap_or(2 * usize::from(is_owner)),
    }
}

fn with_case_of(model: &str, text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    match model.chars().filter(|c| c.is_uppercase()).count() {
        0 => text.to_owned(),
        1 => first.to_uppercase() + rest,
        _ => text.to_uppercase(),
    }
}

/// A phrase as it reads in mid-sentence the second time: "A doctor" is "the doctor".
fn definite(phrase: &str, is_name: bool) -> String {
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    match &*first.to_lowercase() {
        "a" | "an" | "the" | "another" if !rest.is_empty() => format!("the {rest}"),
        lower if !is_name && is_common_word(lower) => [lower, &phrase[first.len()..]].concat(),
        _ => phrase.to_owned(),
    }
}

pub(super) fn replacement(pronoun: &MentionRef, sense: &Sense, members: &[&str]) -> Option<Words> {
    let phrases = members.iter().zip(&sense.antecedent).map(|(phrase, mention)| {
        definite(phrase, mention.kind() == Kind::Name && mention.text() == *phrase && !phrase.starts_with("The "))
    });
    let mut phrases: Vec<String> = phrases.collect();
    let last = phrases.pop()?;
    let phrase = with_case_of(
        pronoun.text(),
        &if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) },
    );
    let is_plural = sense.number().map(|(number, _)| number == Number::Plural);
    let was_plural = pronoun.data().anaphor()?.class == Class::Plural;
    match form(pronoun) {
        2 | 3 => {
            let apostrophe = if pronoun.survey.text.contains(['’', '“']) { '’' } else { '\'' };
            Some(
                format!(
                    "{phrase}{apostrophe}{}",
                    if is_plural == Some(true) && phrase.ends_with('s') { "" } else { "s" }
                )
                .into(),
            )
        }
        SUBJECT => with_verb(phrase, pronoun.following(), was_plural, is_plural.unwrap_or(was_plural)),
        _ => Some(phrase.into()),
    }
}

pub(super) fn correction(
    pronoun: &MentionRef,
    gender: Option<Gender>,
    is_plural: bool,
    called: Option<&Called>,
) -> Option<Words> {
    let (form, own) = (form(pronoun), called.map_or(&[][..], |called| &called.own));
    let word = match gender {
        _ if is_plural => THEY[form],
        Some(gender) => [HE, SHE][gender as usize][form],
        None if !own.is_empty() => own.get(form)?,
        None => Some(THEY[form]).filter(|_| called.is_some_and(|called| called.they))?,
    };
    let text = with_case_of(pronoun.text(), word);
    if word == THEY[SUBJECT] { with_verb(text, pronoun.following(), false, true) } else { Some(text.into()) }
}

/// A new subject with its contraction spelled out, and its verb made to agree. `None` for a verb that we cannot inflect.
fn with_verb(subject: String, following: &str, was_plural: bool, is_plural: bool) -> Option<Words> {
    let mut characters = following.chars();
    let joint = characters.next().map(plain_mark);
    let word_at = |text: &str| text.find(|c: char| !c.is_alphabetic() && plain_mark(c) != '\'').unwrap_or(text.len());
    let (word, rest) = characters.as_str().split_at(word_at(characters.as_str()));
    let next = &rest.trim_start()[..word_at(rest.trim_start())];
    let verb = match (joint, word) {
        (Some('\''), "s") if !is_plural => return Some(subject.into()),
        (Some('\''), "s") => {
            if verbs::is_participle(next) {
                "has"
            } else {
                "is"
            }
        }
        (Some('\''), "d") => {
            if verbs::is_participle(next) || next == "better" {
                "had"
            } else {
                "would"
            }
        }
        (Some('\''), "ll") => "will",
        (Some('\''), "re") => "are",
        (Some('\''), "ve") => "have",
        _ if was_plural == is_plural => return Some(subject.into()),
        (Some(' '), word) => word,
        _ => return None,
    };
    let agreeing = verbs::agreeing(verb, is_plural)?;
    Some(match joint == Some(' ') && agreeing == word {
        true => subject.into(),
        false => Words { text: format!("{subject} {agreeing}"), takes: following.len() - rest.len() },
    })
}
