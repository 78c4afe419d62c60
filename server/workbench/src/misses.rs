//! Each wrong answer in its context, with the evidence on both sides and the kind of error.

use std::{collections::BTreeMap, fmt::Write, sync::Arc};

use referent_resolver::{Analysis, Feature, MentionRef, Read, Scored, Settings};

use crate::{
    analyse,
    corpus::{Labelled, Span},
    score::{Case, Expected, Score, answer, extent},
};

/// How much text is shown before and after an anaphor, in bytes.
const CONTEXT: (usize, usize) = (260, 60);
const AGREEMENTS: [Feature; 4] =
    [Feature::OtherGender, Feature::OtherNumber, Feature::OtherAnimacy, Feature::OtherCategory];
const FEATURES_SHOWN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ErrorKind {
    AnaphorMissed,
    PhraseMissed,
    NotACandidate,
    Gender,
    Number,
    Animacy,
    Outranked,
    NoAnswer,
    Spurious,
    Group,
}

impl ErrorKind {
    fn description(self) -> &'static str {
        match self {
            Self::AnaphorMissed => "the anaphor was not recognized",
            Self::PhraseMissed => "no earlier phrase of the right chain was recognized",
            Self::NotACandidate => "the right phrase was too far away, or was filtered out",
            Self::Gender => "the right candidate seemed to differ in gender",
            Self::Number => "the right candidate seemed to differ in number",
            Self::Animacy => "the right candidate seemed to differ in animacy or category",
            Self::Outranked => "another candidate outranked the right one",
            Self::NoAnswer => "no antecedent outranked the right one",
            Self::Spurious => "an antecedent was given where there is none",
            Self::Group => "the members of a group were missed",
        }
    }
}

/// The score on some texts, and if `lists_misses`, the wrong answers by kind. `step` is called after each text.
pub fn evaluate(
    texts: &[Labelled],
    settings: &Arc<Settings>,
    reader: &dyn Read,
    lists_misses: bool,
    step: &(dyn Fn() + Sync),
) -> (Score, String) {
    let judged = analyse(texts, settings, reader, |labelled, analysis| {
        step();
        (Score::of(labelled, analysis), if lists_misses { misses(labelled, analysis, settings) } else { Vec::new() })
    });
    let (mut score, mut by_kind) = (Score::default(), BTreeMap::<ErrorKind, Vec<String>>::new());
    for (part, misses) in judged {
        score += part;
        misses.into_iter().for_each(|miss| by_kind.entry(miss.kind).or_default().push(miss.report));
    }
    let section = |(kind, reports): (ErrorKind, Vec<String>)| {
        format!("== {}: {}\n\n{}\n", reports.len(), kind.description(), reports.join("\n"))
    };
    (score, by_kind.into_iter().map(section).collect())
}

struct Miss {
    kind: ErrorKind,
    /// Several lines: where it is, the text around it, the answer given and the right one.
    report: String,
}

fn misses(labelled: &Labelled, analysis: &Analysis, settings: &Settings) -> Vec<Miss> {
    let is_wrong = |case: &Case| !labelled.is_right(case.expected, answer(analysis, case.anaphor).as_ref());
    let miss = |case: Case| {
        let anaphor = analysis.mention_at(case.anaphor.0).filter(|mention| mention.resolution().is_some());
        let candidates = anaphor.map(|anaphor| anaphor.candidates()).unwrap_or_default();
        let right = candidates.iter().find(|candidate| labelled.is_right(case.expected, candidate.sense.as_ref()));
        let (text, Span(start, end)) = (&labelled.text, case.anaphor);
        let before = &text[text.ceil_char_boundary(start.saturating_sub(CONTEXT.0))..start];
        let context =
            format!("{before}⟦{}⟧{}", &text[start..end], &text[end..text.floor_char_boundary(end + CONTEXT.1)]);
        let mut report = format!("{}, byte {start}\n  {}\n", labelled.id, context.replace('\n', " ¶ "));
        let describe = |candidate| describe(labelled, candidate, settings);
        _ = writeln!(report, "  given: {}", candidates.first().map_or("not an anaphor".into(), describe));
        _ = writeln!(report, "  right: {}", right.map_or_else(|| expectation(labelled, case), describe));
        Miss { kind: classify(labelled, analysis, case, &candidates, right), report }
    };
    let is_answerable = |case: &Case| !matches!(case.expected, Expected::Answer(asked) if asked.right.is_empty());
    labelled.cases().into_iter().filter(is_answerable).filter(is_wrong).map(miss).collect()
}

fn labelled_spans<'a>(labelled: &'a Labelled, case: Case<'a>) -> &'a [Span] {
    match case.expected {
        Expected::Chain(chain) => &labelled.chains[chain],
        Expected::Nothing => &[],
        Expected::Group(members) => members,
        Expected::Answer(asked) => &asked.right,
    }
}

fn classify(
    labelled: &Labelled,
    analysis: &Analysis,
    case: Case,
    candidates: &[Scored],
    right: Option<&Scored>,
) -> ErrorKind {
    let is_right_phrase = |mention: MentionRef| {
        let mut phrases =
            labelled_spans(labelled, case).iter().filter(|&&gold| gold.0 < case.anaphor.0 && labelled.is_noun(gold));
        phrases.any(|&gold| labelled.matches(mention.span().into(), gold))
    };
    let has = |feature| right.is_some_and(|right| right.evidence[feature] > 0.0);
    match (case.expected, right) {
        (Expected::Nothing, _) => ErrorKind::Spurious,
        _ if candidates.is_empty() => ErrorKind::AnaphorMissed,
        (Expected::Group(_), _) => ErrorKind::Group,
        (_, None) if analysis.mentions().any(is_right_phrase) => ErrorKind::NotACandidate,
        (_, None) => ErrorKind::PhraseMissed,
        _ if right.is_some_and(|right| right.is_out) && !AGREEMENTS.into_iter().any(has) => ErrorKind::NotACandidate,
        _ if has(Feature::OtherGender) => ErrorKind::Gender,
        _ if has(Feature::OtherNumber) => ErrorKind::Number,
        _ if has(Feature::OtherAnimacy) || has(Feature::OtherCategory) => ErrorKind::Animacy,
        _ if candidates[0].sense.is_none() => ErrorKind::NoAnswer,
        _ => ErrorKind::Outranked,
    }
}

/// A candidate's words and probability, and the features that add most to its score or take most from it.
fn describe(labelled: &Labelled, candidate: &Scored, settings: &Settings) -> String {
    let found = candidate.sense.as_ref().and_then(|sense| extent(&sense.antecedent));
    let words = found.map_or("no antecedent".into(), |span| format!("“{}”", labelled.words(span)));
    let score = |feature: Feature| {
        candidate.evidence[feature] * settings.weights.of(settings.ranker, labelled.language)[feature]
    };
    let mut features: Vec<Feature> =
        Feature::ALL.iter().copied().filter(|&feature| score(feature).abs() >= 0.005).collect();
    features.sort_by(|&a, &b| score(b).abs().total_cmp(&score(a).abs()));
    let evidence =
        features.iter().take(FEATURES_SHOWN).map(|&feature| format!("{} {:+.2}", feature.name(), score(feature)));
    let vetoes = Feature::vetoes().iter().filter(|&&veto| candidate.is_out && candidate.evidence.has(veto));
    let evidence = vetoes.map(|veto| format!("ruled out by {}", veto.name())).chain(evidence);
    format!("{words} {:.0}% ({})", 100.0 * candidate.probability, evidence.collect::<Vec<_>>().join(", "))
}

/// The labelled answer, where it was no candidate.
fn expectation(labelled: &Labelled, case: Case) -> String {
    let phrases = labelled_spans(labelled, case).iter().filter(|&&span| labelled.is_noun(span));
    let mut phrases: Vec<Span> = phrases.copied().collect();
    phrases.sort_by_key(|span| (span.0 > case.anaphor.0, span.0.abs_diff(case.anaphor.0)));
    let phrases: Vec<String> = phrases.iter().take(3).map(|&span| format!("“{}”", labelled.words(span))).collect();
    if phrases.is_empty() { "no antecedent".into() } else { format!("{} (not a candidate)", phrases.join(", ")) }
}
