//! Where each mention stands in its sentence, in the terms that every language shares.

use crate::{
    language::Grammar,
    lexicon::Words,
    mention::{Mention, Place, Role},
    sentence::ends_clause,
    text::{Span, fingerprint, plain_mark},
};

/// What introduces a short form in brackets: 국토교통부(이하 국토부).
const HEREAFTER: [&str; 5] = ["이하", "以下简称", "简称", "下称", "hereafter"];

/// Fills in the place, wording and syntax of each mention, and returns the place after the text.
pub(super) fn describe(
    mentions: &mut [Mention],
    text: &str,
    sentences: &[Span],
    speech: &[Span],
    grammar: &dyn Grammar,
    patterns: &Words,
) -> Place {
    let extent = set_places(mentions, text, sentences, speech, grammar);
    for index in 0..mentions.len() {
        let mention = &mentions[index];
        let near = || {
            mentions
                .iter()
                .enumerate()
                .filter(|&(other, near)| other != index && near.place.sentence == mention.place.sentence)
        };
        let is_before = |other: &Mention| other.span.end() <= mention.span.start() && !other.syntax.is_temporal;
        let mut syntax = mention.syntax;
        syntax.leads_sentence = !near().any(|(_, other)| is_before(other));
        syntax.leads_clause = !near().any(|(_, other)| is_before(other) && other.place.clause == mention.place.clause);
        // A possessor plays the part of the phrase that it is in.
        let owned = near().find(|(_, other)| other.span.covers(mention.span) && other.role != Role::Possessor);
        syntax.frame = owned.filter(|_| mention.role == Role::Possessor).map_or(mention.role, |(_, owned)| owned.role);

        let gap = |(other, near): (usize, &Mention)| (other, Span::new(near.span.end(), mention.span.start()));
        let before = || {
            near().rev().filter(|(_, other)| is_before(other) && other.place.clause == mention.place.clause).map(gap)
        };
        syntax.is_robbed = grammar.is_robbed(mention);
        let disjoint = if syntax.is_robbed {
            // The taker may go unsaid in its clause, as the last subject of the sentence.
            let opens_clause =
                |other: &Mention| other.role == Role::Subject && other.place.clause < mention.place.clause;
            let own = before().find(|&(other, _)| mentions[other].role == Role::Subject).map(|(other, _)| other);
            own.or_else(|| {
                near().rev().find(|(_, other)| opens_clause(other) && syntax.leads_clause).map(|(other, _)| other)
            })
        } else if mention.anaphor().is_some_and(|anaphor| !anaphor.reflexive) {
            before().find(|&(other, gap)| grammar.separates(&mentions[other], gap, mention)).map(|(other, _)| other)
        } else {
            None
        };
        syntax.disjoint = disjoint.map(|other| other as u16);
        let declared = before()
            .next()
            .filter(|&(_, gap)| declares_alias(&text[gap], &text[mention.span], &text[mention.span.end()..]));
        syntax.alias_of =
            declared.filter(|_| mention.name().is_some()).and_then(|(other, _)| Some(mentions[other].name()?.key()));
        syntax.is_admitted =
            !patterns.is_empty() && context_patterns(text, mention.span).iter().any(|pattern| patterns.has(pattern));

        let holds_pronoun = !mention.is_noun_phrase()
            || near().any(|(_, other)| !other.is_noun_phrase() && mention.span.covers(other.span));
        let wording = (!holds_pronoun).then(|| fingerprint(&text[mention.span].to_lowercase()));
        (mentions[index].syntax, mentions[index].wording) = (syntax, wording);
    }
    extent
}

fn set_places(
    mentions: &mut [Mention],
    text: &str,
    sentences: &[Span],
    speech: &[Span],
    grammar: &dyn Grammar,
) -> Place {
    let is_quoted = |at: usize| speech.iter().any(|speech| speech.contains(at));
    let mut mentions = mentions.iter_mut().peekable();
    let mut place = Place::default();
    for &sentence in sentences {
        for (at, c) in text[sentence].char_indices() {
            if let Some(mention) = mentions.next_if(|mention| mention.head.start() <= sentence.start() + at) {
                (mention.place, mention.syntax.is_quoted) = (place, is_quoted(mention.head.start()));
            }
            place.clause += i32::from(ends_clause(c));
            if plain_mark(c) == ';' && grammar.semicolon_ends_sentence() {
                place = place
                    + Place { sentence: 1, turn: i32::from(!is_quoted(sentence.start() + at)), ..Place::default() };
            }
        }
        place = place
            + Place {
                paragraph: i32::from(text[sentence].ends_with('\n')),
                sentence: 1,
                clause: 1,
                turn: i32::from(!is_quoted(sentence.end() - 1)),
            };
    }
    place
}

/// Whether a name in brackets is given as the short form of the one before: by a word that says so, or as initials.
fn declares_alias(gap: &str, name: &str, after: &str) -> bool {
    let Some(words) = gap.trim_start().strip_prefix(['(', '（']) else { return false };
    let words = words.trim_matches(|c: char| !c.is_alphanumeric());
    let are_initials =
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_uppercase()) && after.starts_with([')', '）']);
    HEREAFTER.contains(&words) || (words.is_empty() && are_initials)
}

/// The bigrams and trigrams around a phrase, which stands in them as `_`: `_는`, `새+_`, `_는+말했다` and `새+_는`.
pub(crate) fn context_patterns(text: &str, phrase: Span) -> [String; 4] {
    let is_break = |c: char| !c.is_alphanumeric();
    let before =
        text[..phrase.start()].strip_suffix(' ').and_then(|before| before.rsplit(is_break).next()).unwrap_or("");
    let particles = text[phrase.end()..].split(is_break).next().unwrap_or("");
    let after = text[phrase.end() + particles.len()..]
        .strip_prefix(' ')
        .and_then(|after| after.split(is_break).next())
        .unwrap_or("");
    [format!("_{particles}"), format!("{before}+_"), format!("_{particles}+{after}"), format!("{before}+_{particles}")]
}
