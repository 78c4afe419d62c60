//! What hover says about a mention.

use referent_resolver::{GenderSource, Kind, MentionRef, NumberSource, Reason, Resolution, Sense};

use super::{markup::Markup, view::View};
use crate::wording::{Locale, percent};

/// Runners-up less likely than this are not worth a writer's time.
const WORTH_SHOWING: f32 = 0.1;
/// How much of its sentence is quoted on either side of an antecedent, in bytes.
const QUOTED: usize = 140;
const MOST_ALIASES: usize = 8;

pub fn hover<'a>(view: &View<'a>, mention: MentionRef<'a>) -> Option<String> {
    let paragraphs = match mention.resolution() {
        Some(resolution) => {
            [anaphor(view, mention, &resolution), original(view, &mention).unwrap_or_default()].concat()
        }
        None => noun_phrase(view, mention)?,
    };
    Some(paragraphs.join("\n\n"))
}

fn anaphor(view: &View, mention: MentionRef, resolution: &Resolution) -> Vec<String> {
    let (markup, locale) = (view.editor.markup, view.locale);
    let is_named = |sense: &&Sense| sense.has_words();
    let confidence = percent(resolution.confidence);
    let mut paragraphs = match resolution.best.as_ref().filter(is_named) {
        Some(best) => {
            let quotes = best.antecedent.iter().map(|member| quote(member, markup));
            [locale.likely(markup.strong(&best.entity.name()), confidence)]
                .into_iter()
                .chain(quotes)
                .chain(why(mention, locale))
                .chain(traits(best, locale))
                .collect()
        }
        None if resolution.is_empty => {
            vec![locale.likely(locale.refers_to_nothing(markup.strong(mention.text())), confidence)]
        }
        None => vec![locale.none_found(markup.strong(mention.text()))],
    };
    let others = resolution.others.iter().filter(is_named).filter(|sense| sense.probability >= WORTH_SHOWING);
    let others = others.map(|sense| locale.qualified(markup.text(&sense.entity.name()), percent(sense.probability)));
    paragraphs.extend(locale.list(others).map(|others| locale.could_also_be(others)));
    paragraphs
}

/// In a translation, what the pronoun stands for in the source.
fn original<'a>(view: &View<'a>, mention: &MentionRef<'a>) -> Option<Vec<String>> {
    let (markup, original) = (view.editor.markup, view.analysis.original_of(mention)?);
    let name = match original.resolution() {
        Some(resolution) => {
            let best = resolution.best.filter(Sense::has_words)?;
            view.locale.likely(markup.strong(&best.entity.name()), percent(best.probability))
        }
        None => markup.strong(&original.entity().name()),
    };
    Some(vec![view.locale.in_the_source(name), quote(&original, markup)])
}

fn why(mention: MentionRef, locale: Locale) -> Option<String> {
    let words = |reason: &Reason| match reason {
        Reason::Wording => locale.wording_points(),
        Reason::Gender => locale.same_gender(),
        Reason::Number => locale.same_number(),
        Reason::Kind => locale.right_kind(),
        Reason::SubjectOfSentence => locale.subject_here(),
        Reason::SubjectOfPreviousSentence => locale.subject_before(),
        Reason::Subject => locale.subject_recently(),
        Reason::SameRole => locale.same_role(),
        Reason::Topic => locale.topic(),
        Reason::Nearest => locale.nearest(),
        Reason::Frequent => locale.frequent(),
        Reason::SamePronoun => locale.same_pronoun(),
        Reason::SameNoun => locale.same_noun(),
        Reason::Named => locale.named(),
        Reason::FitsVerb => locale.fits_verb(),
        Reason::FitsOwned => locale.fits_owned(),
        Reason::Reflexive => locale.reflexive(),
        Reason::Grammar => locale.grammar(),
        Reason::Dialogue => locale.dialogue(),
        Reason::Pin => locale.pinned(),
        Reason::Together => locale.together(),
    };
    let reasons = match &mention.reasons()[..] {
        [Reason::Wording] => locale.wording_alone(),
        reasons => locale.list(reasons.iter().map(words))?,
    };
    Some(locale.why(reasons))
}

/// The referent's gender and number, each with where it came from.
fn traits(sense: &Sense, locale: Locale) -> Option<String> {
    let gender = sense.gender().map(|(gender, source)| {
        let source = match source {
            GenderSource::Cast => locale.by_cast(),
            GenderSource::Title => locale.by_title(),
            GenderSource::Noun => locale.by_wording(),
            GenderSource::Pronouns => locale.by_pronouns(),
            GenderSource::Pattern => locale.by_phrase(),
            GenderSource::Name => locale.by_given_name(),
            GenderSource::Corpus => locale.by_other_texts(),
            GenderSource::Hint => locale.by_guess(),
        };
        locale.qualified(locale.gender(gender), source)
    });
    let number = sense.number().map(|(number, source)| {
        let source = match source {
            NumberSource::Name => locale.by_name(),
            NumberSource::Wording => locale.by_wording(),
            NumberSource::List => locale.by_list(),
        };
        locale.qualified(locale.number(number), source)
    });
    gender.into_iter().chain(number).reduce(|a, b| locale.both(a, b)).map(|traits| locale.taken_as(traits))
}

/// An antecedent in its sentence.
pub fn quote(antecedent: &MentionRef, markup: Markup) -> String {
    let (before, after) = antecedent.sentence();
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let before = match before.ceil_char_boundary(before.len().saturating_sub(QUOTED)) {
        0 => before.to_owned(),
        start => format!("…{}", before[start..].trim_start_matches(is_letter).trim_start()),
    };
    let after = match after.floor_char_boundary(QUOTED) {
        end if end == after.len() => after.to_owned(),
        end => format!("{}…", after[..end].trim_end_matches(is_letter).trim_end()),
    };
    markup.quote(&before, antecedent.text(), &after)
}

/// `None` for a common noun that nothing else refers to.
fn noun_phrase(view: &View, mention: MentionRef) -> Option<Vec<String>> {
    let (markup, locale) = (view.editor.markup, view.locale);
    let chain: Vec<MentionRef> = mention.entity().mentions().collect();
    if chain.len() < 2 && mention.kind() != Kind::Name {
        return None;
    }
    let name = mention.entity().name();

    let count = locale.mentions(chain.len());
    let count = if view.analysis.is_settled() { count } else { locale.so_far(count) };
    let mut paragraphs = vec![format!("{} · {count}", markup.strong(&name))];
    let aliases = mention.entity().aliases().into_iter().filter(|&alias| alias != name).take(MOST_ALIASES);
    paragraphs.extend(locale.list(aliases.map(|alias| markup.text(alias))).map(|aliases| locale.also_called(aliases)));
    Some(paragraphs)
}
