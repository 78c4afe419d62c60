//! The Korean heuristics paper: Tables 1 and 4. Weights are fitted on train and dev, and tried on the test sets.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use referent_resolver::{Analysis, Evidence, Feature, Kind, Language, MentionRef, Ranker, Read, Settings};
use referent_workbench::{
    analyse,
    corpus::{self, Labelled, Span},
    descent::descend,
    fit::{Example, Judged, judge},
    score::{Case, Expected, Measure},
};

use super::{sentences_in, share, table, winner};

const PULL: f32 = 1.0;
const KINDS: [&str; 6] = [
    "Formal: pronoun",
    "Formal: demonstrative and noun phrase",
    "Formal: name alias",
    "Informal: the antecedent is no name",
    "Informal: no antecedent",
    "Informal: several antecedents",
];

/// An anaphor with a named antecedent: every name and noun that we found before it, and whether each is a name.
struct Instance(Vec<(Judged, bool)>);

#[derive(Clone, Copy)]
struct Conditions {
    restricts_category: bool,
    admits_nouns: bool,
}

pub fn run(corpora: &Path, reader: &dyn Read) -> Result<()> {
    let read = |name: &str| corpus::read(&corpora.join(format!("ko/{name}.jsonl.gz")));
    let settings = Arc::new(Settings { ranker: Ranker::Salience, ..Settings::default() });
    let instances_of =
        |texts: &[Labelled]| analyse(texts, &settings, reader, instances).into_iter().flatten().collect::<Vec<_>>();
    let training = instances_of(&[read("passages.train")?, read("passages.dev")?, read("koconovel.dev")?].concat());
    let tests = [read("passages.test")?, read("koconovel.test")?];
    let columns = |first| [first, "passages", "koconovel"];

    let kinds = tests.each_ref().map(|texts| analyse(texts, &settings, reader, kinds).concat());
    let kind_row = |(kind, label): (usize, &str)| {
        let cell = |found: &Vec<(usize, Option<usize>)>| {
            let of_kind = || found.iter().filter(|found| found.0 == kind);
            let distances: Vec<usize> = of_kind().filter_map(|found| found.1).collect();
            let mean = distances.iter().sum::<usize>() as f32 / distances.len().max(1) as f32;
            if distances.is_empty() {
                of_kind().count().to_string()
            } else {
                format!("{} ({mean:.1})", of_kind().count())
            }
        };
        [label.to_owned()].into_iter().chain(kinds.iter().map(cell)).collect()
    };
    table(
        "Table 1: how many, and how many sentences back",
        &columns("Kind"),
        KINDS.into_iter().enumerate().map(kind_row),
    );

    let tests = tests.each_ref().map(|texts| instances_of(texts));
    for (admits_nouns, title) in
        [(false, "Table 4: names as candidates"), (true, "Table 4: names and admitted common nouns as candidates")]
    {
        let mut rows = Vec::new();
        for (restricts_category, condition) in [(true, "with"), (false, "without")] {
            let conditions = Conditions { restricts_category, admits_nouns };
            let examples: Vec<Example> = training.iter().map(|instance| instance.under(conditions)).collect();
            let fitted = descend(&examples.iter().collect::<Vec<_>>(), Evidence::default(), PULL);
            for (model, weights) in [
                ("Nearest candidate", Evidence::default()),
                ("The paper's weights", papers_weights(conditions)),
                ("Fitted weights", fitted),
            ] {
                let is_right = |instance: &Instance| {
                    winner(instance.under(conditions).candidates.iter(), &weights).is_some_and(|winner| winner.is_right)
                };
                let cells = tests.iter().map(|instances| share(instances.iter().map(is_right)));
                rows.push(
                    [format!("{model}, {condition} the category restriction")].into_iter().chain(cells).collect(),
                );
            }
        }
        table(title, &columns("Model"), rows.into_iter());
    }
    Ok(())
}

/// Its Table 4. A clue that scores 1 whether it holds or not has no weight, which in its first test is the case marker.
fn papers_weights(conditions: Conditions) -> Evidence {
    use Feature::*;
    let ones = [SamePrefix, SameSuffix, PartialMatch, MostRecent, SameSentence, PreviousSentence, MostFrequent];
    ones.into_iter()
        .chain((!conditions.restricts_category).then_some(CaseMarker))
        .map(|feature| (feature, 1.0))
        .collect()
}

impl Instance {
    fn under(&self, conditions: Conditions) -> Example {
        use Feature::*;
        let is_lifted = |veto: Feature| !conditions.restricts_category && [OtherCategory, OtherAnimacy].contains(&veto);
        let is_in = |(candidate, is_name): &&(Judged, bool)| {
            (*is_name || conditions.admits_nouns)
                && Feature::vetoes().iter().all(|&veto| !candidate.evidence.has(veto) || is_lifted(veto))
        };
        let mut candidates: Vec<Judged> = self.0.iter().filter(is_in).map(|&(candidate, _)| candidate).collect();
        let latest = candidates.iter().map(|candidate| candidate.place).max().flatten();
        let most = candidates.iter().map(|candidate| candidate.evidence[Frequency]).fold(f32::EPSILON, f32::max);
        for Judged { evidence, place, is_out, .. } in &mut candidates {
            (evidence[MostRecent], evidence[MostFrequent], *is_out) =
                (f32::from(*place == latest), f32::from(evidence[Frequency] == most), false);
            for feature in
                [SameCategory, OtherCategory, OtherAnimacy].into_iter().filter(|_| !conditions.restricts_category)
            {
                evidence[feature] = 0.0;
            }
        }
        Example { language: Language::Korean, candidates }
    }
}

/// The labels do not say which phrases are names, so our recognizer does.
fn is_name(labelled: &Labelled, names: &[MentionRef], span: Span) -> bool {
    labelled.is_noun(span) && names.iter().any(|name| labelled.matches(name.span().into(), span))
}

fn names(analysis: &Analysis) -> Vec<MentionRef<'_>> {
    analysis.mentions().filter(|mention| mention.kind() == Kind::Name).collect()
}

fn instances(labelled: &Labelled, analysis: &Analysis) -> Vec<Instance> {
    let (ranked, names): (Vec<_>, _) = (analysis.candidates().collect(), names(analysis));
    let instance = |Case { anaphor, expected, .. }: Case| {
        let Expected::Chain(chain) = expected else { return None };
        labelled.chains[chain].iter().find(|span| span.0 < anaphor.0 && is_name(labelled, &names, **span))?;
        let (_, scored) = ranked.iter().find(|(found, _)| found.span().start == anaphor.0)?;
        let kinds = scored.iter().map(|candidate| candidate.mention.map(|mention| mention.kind()));
        let phrases = judge(labelled, expected, scored)
            .into_iter()
            .zip(kinds)
            .filter(|(_, kind)| matches!(kind, Some(Kind::Name | Kind::Noun)));
        Some(Instance(phrases.map(|(judged, kind)| (judged, kind == Some(Kind::Name))).collect()))
    };
    labelled.cases().into_iter().filter_map(instance).collect()
}

/// For each coreference, its index in [`KINDS`] and how many sentences back its antecedent is.
fn kinds(labelled: &Labelled, analysis: &Analysis) -> Vec<(usize, Option<usize>)> {
    let names = names(analysis);
    let distance = |from: Span, to: Span| sentences_in(&labelled.text[from.1.min(to.0)..to.0], |c| ".!?".contains(c));
    let latest = |spans: &[Span], before: Span, named: bool| {
        let fits = |span: &&Span| {
            span.0 < before.0 && if named { is_name(labelled, &names, **span) } else { labelled.is_noun(**span) }
        };
        spans.iter().filter(fits).max_by_key(|span| span.1).copied()
    };
    let anaphors = labelled.cases().into_iter().map(|Case { anaphor, measure, expected }| match expected {
        Expected::Chain(chain) => match latest(&labelled.chains[chain], anaphor, true) {
            Some(name) => (usize::from(measure == Measure::Phrases), Some(distance(name, anaphor))),
            None => (3, latest(&labelled.chains[chain], anaphor, false).map(|noun| distance(noun, anaphor))),
        },
        Expected::Group(members) => (5, latest(members, anaphor, false).map(|member| distance(member, anaphor))),
        _ => (4, None),
    });
    let aliases = labelled.chains.iter().flat_map(|chain| {
        let named = chain.iter().filter(|&&span| is_name(labelled, &names, span));
        let pairs = named.filter_map(|&name| Some((latest(chain, name, true)?, name)));
        pairs
            .filter(|&(earlier, name)| labelled.words(earlier) != labelled.words(name))
            .map(|(earlier, name)| (2, Some(distance(earlier, name))))
    });
    anaphors.chain(aliases).collect()
}
