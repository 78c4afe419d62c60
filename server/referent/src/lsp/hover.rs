//! What hover says about a mention.

use referent_resolver::{Analysis, GenderSource, Kind, MentionRef, Number, NumberSource, Reason, Resolution, Sense};

use super::markup::Markup;
use crate::wording::counted;

/// Runners-up less likely than this are not worth a writer's time.
const WORTH_SHOWING: f32 = 0.1;
/// How much of its sentence is quoted on either side of an antecedent, in bytes.
const QUOTED: usize = 140;
const MOST_ALIASES: usize = 8;

pub fn hover(analysis: &Analysis, mention: MentionRef, markup: Markup) -> Option<String> {
    let paragraphs = match mention.resolution() {
        Some(resolution) => anaphor(mention, &resolution, markup),
        None => noun_phrase(mention, analysis.is_settled(), markup)?,
    };
    Some(paragraphs.join("\n\n"))
}

/// No answer is certain.
fn percent(probability: f32) -> String {
    format!("{:.0}%", (100.0 * probability).min(99.0))
}

fn anaphor(mention: MentionRef, resolution: &Resolution, markup: Markup) -> Vec<String> {
    let is_named = |sense: &&Sense| !sense.antecedent.is_empty();
    let confidence = percent(resolution.confidence);
    let mut paragraphs = match resolution.best.as_ref().filter(is_named) {
        Some(best) => {
            let quotes = best.antecedent.iter().map(|member| quote(member, markup));
            [format!("{} · {confidence} likely", markup.strong(&best.entity.name()))]
                .into_iter()
                .chain(quotes)
                .chain(why(mention))
                .chain(traits(best))
                .collect()
        }
        None if resolution.is_empty => {
            vec![format!(
                "{} refers to nothing that the text names · {confidence} likely",
                markup.strong(mention.text())
            )]
        }
        None => vec![format!("No antecedent found for {}", markup.strong(mention.text()))],
    };
    let others = resolution.others.iter().filter(is_named).filter(|sense| sense.probability >= WORTH_SHOWING);
    let others: Vec<String> =
        others.map(|sense| format!("{} ({})", markup.text(&sense.entity.name()), percent(sense.probability))).collect();
    paragraphs.extend((!others.is_empty()).then(|| format!("Could also be {}", others.join(", "))));
    paragraphs
}

fn why(mention: MentionRef) -> Option<String> {
    let words = |reason: &Reason| match reason {
        Reason::Wording => "the wording points to it",
        Reason::Gender => "same gender",
        Reason::Number => "same number",
        Reason::Kind => "the right kind of referent",
        Reason::SubjectOfSentence => "a subject in this sentence",
        Reason::SubjectOfPreviousSentence => "subject of the previous sentence",
        Reason::Subject => "recently a subject",
        Reason::SameRole => "same role in its clause",
        Reason::Topic => "opens its sentence or clause",
        Reason::Nearest => "mentioned more recently",
        Reason::Frequent => "mentioned more often",
        Reason::SamePronoun => "already called by this pronoun",
        Reason::SameNoun => "same noun",
        Reason::Named => "has a name",
        Reason::FitsVerb => "fits the verb",
        Reason::FitsOwned => "fits what is owned",
        Reason::Reflexive => "a reflexive points to its own subject",
        Reason::Grammar => "grammar rules out the runner-up",
        Reason::Dialogue => "fits who is speaking",
        Reason::Pin => "you pinned it, or the pronoun before it",
        Reason::Together => "mentioned together",
    };
    match &mention.reasons()[..] {
        [] => None,
        [Reason::Wording] => Some("Why: the wording alone decided.".into()),
        reasons => Some(format!("Why: {}.", reasons.iter().map(words).collect::<Vec<_>>().join(", "))),
    }
}

/// The referent's gender and number, each with where it came from.
fn traits(sense: &Sense) -> Option<String> {
    let gender = sense.gender().map(|(gender, source)| {
        let source = match source {
            GenderSource::Cast => "by the cast",
            GenderSource::Title => "by the title",
            GenderSource::Noun => "by the wording",
            GenderSource::Pronouns => "by the pronouns in this text",
            GenderSource::Pattern => "by a phrase in this text",
            GenderSource::Name => "by the given name",
            GenderSource::Corpus => "by this name in other texts",
            GenderSource::Hint => "a guess from the words around it",
        };
        format!("{} ({source})", gender.name())
    });
    let number = sense.number().map(|(number, source)| {
        let source = match source {
            NumberSource::Name => "by the name",
            NumberSource::Wording => "by the wording",
            NumberSource::List => "several named together",
        };
        format!("{} ({source})", if number == Number::Plural { "plural" } else { "singular" })
    });
    let known: Vec<String> = gender.into_iter().chain(number).collect();
    (!known.is_empty()).then(|| format!("Taken as {}.", known.join(" and ")))
}

/// An antecedent in its sentence.
fn quote(antecedent: &MentionRef, markup: Markup) -> String {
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
fn noun_phrase(mention: MentionRef, is_settled: bool, markup: Markup) -> Option<Vec<String>> {
    let chain: Vec<MentionRef> = mention.entity().mentions().collect();
    if chain.len() < 2 && mention.kind() != Kind::Name {
        return None;
    }
    let name = mention.entity().name();

    let so_far = if is_settled { "" } else { " so far" };
    let mut paragraphs = vec![format!("{} · {}{so_far}", markup.strong(&name), counted(chain.len(), "mention"))];
    let aliases = mention.entity().aliases();
    let aliases: Vec<String> =
        aliases.into_iter().filter(|&alias| alias != name).take(MOST_ALIASES).map(|alias| markup.text(alias)).collect();
    paragraphs.extend((!aliases.is_empty()).then(|| format!("Also called {}", aliases.join(", "))));
    Some(paragraphs)
}
