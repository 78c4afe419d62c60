//! Fits the ambiguity detector, and measures it and the ranker's calibration.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use referent_resolver::{Analysis, Evidence, Feature, Language, Limits, Read, Rule, Settings};
use referent_workbench::{
    analyse,
    corpus::{self, Labelled, Span, Usage},
    descent::descend,
    fit::{Example, Judged},
    score::{Expected, answer, percent},
};

/// In how many different surroundings each short example is fitted.
const SETTINGS: usize = 4;
/// One pronoun of the prose in this many is fitted. All of them would teach little but to tell examples from prose.
const PROSE_STEP: usize = 8;
/// The default threshold is set so that at most these shares of the clear dev pronouns are flagged.
const FLAGGED_IN_PROSE: f32 = 0.013;
const FLAGGED_EXAMPLES: f32 = 0.08;

/// One pronoun that is labelled ambiguous or clear.
struct Item {
    is_ambiguous: bool,
    is_flagged: bool,
    evidence: Option<Evidence>,
    score: f32,
}

/// Each example as a paragraph between two passages of other prose. `turn` picks which.
fn embedded(examples: &[Labelled], prose: &[Labelled], turn: usize) -> Vec<Labelled> {
    let embed = |(index, example): (usize, &Labelled)| {
        let [before, after] = [0, 1].map(|side| &prose[(7 * index + 13 * turn + side) % prose.len()].text);
        let mut example = example.clone();
        example.text = format!("{before}\n\n{}\n\n{}", example.text, &after[..after.floor_char_boundary(400)]);
        example.questions.iter_mut().for_each(|asked| {
            asked.pronoun = Span(asked.pronoun.0 + before.len() + 2, asked.pronoun.1 + before.len() + 2)
        });
        example
    };
    examples.iter().enumerate().map(embed).collect()
}

fn items(labelled: &Labelled, analysis: &Analysis) -> Vec<Item> {
    let asked = labelled.questions.iter().filter_map(|asked| Some((asked.pronoun, asked.ambiguous?)));
    let clear = labelled
        .cases()
        .into_iter()
        .filter(|case| matches!(case.expected, Expected::Chain(_)))
        .map(|case| (case.anaphor, false));
    let unclear =
        labelled.others.iter().filter(|other| other.usage == Usage::Ambiguous).map(|other| (other.span, true));
    let findings = analysis.findings(0, Limits::default());
    let item = |(span, is_ambiguous): (Span, bool)| {
        let anaphor = analysis.mention_at(span.0);
        Item {
            is_ambiguous,
            is_flagged: findings
                .iter()
                .any(|finding| Some(finding.anaphor) == anaphor && finding.problem.rule() == Rule::Ambiguous),
            evidence: anaphor.and_then(|anaphor| anaphor.candidates().first()?.doubt),
            score: anaphor.and_then(|anaphor| anaphor.resolution()).map_or(0.0, |resolution| resolution.ambiguity),
        }
    };
    asked.chain(clear).chain(unclear).map(item).collect()
}

/// The items of a language's short examples set in prose, and of its prose.
fn gather(
    corpora: &Path,
    language: Language,
    split: &str,
    turns: usize,
    settings: &Arc<Settings>,
    reader: &dyn Read,
) -> Result<[Vec<Item>; 2]> {
    let read = |name: &str| corpus::read(&corpora.join(format!("{}/{name}.{split}.jsonl.gz", language.code())));
    let (examples, prose) = (read("written")?, read("passages")?);
    let examples: Vec<Labelled> = (0..turns).flat_map(|turn| embedded(&examples, &prose, turn)).collect();
    Ok([examples, prose].map(|texts| analyse(&texts, settings, reader, items).into_iter().flatten().collect()))
}

pub fn fit(corpora: &Path, settings: &mut Settings, reader: &dyn Read) -> Result<()> {
    let shared = Arc::new(settings.clone());
    let sets: Vec<[Vec<Item>; 2]> = Language::ALL
        .into_iter()
        .map(|language| gather(corpora, language, "dev", SETTINGS, &shared, reader))
        .collect::<Result<_>>()?;
    let examples_of = |(language, items): (Language, &[Vec<Item>; 2])| {
        let judged = |evidence, is_right| Judged { evidence, is_right, is_out: false, place: None };
        let example = |item: &Item| {
            Some(Example {
                language,
                candidates: vec![
                    judged(item.evidence?, item.is_ambiguous),
                    judged(Evidence::default(), !item.is_ambiguous),
                ],
            })
        };
        let [short, prose] = items;
        short.iter().chain(prose.iter().step_by(PROSE_STEP)).filter_map(example).collect::<Vec<_>>()
    };
    let examples: Vec<Vec<Example>> = Language::ALL.into_iter().zip(&sets).map(examples_of).collect();
    let common = descend(&examples.iter().flatten().collect::<Vec<_>>(), Evidence::default(), 6.0);
    for ((language, examples), [short, prose]) in Language::ALL.into_iter().zip(&examples).zip(&sets) {
        let mut weights = descend(&examples.iter().collect::<Vec<_>>(), common, 30.0);
        let threshold = |items: &[Item], share: f32| {
            let clear = items.iter().filter(|item| !item.is_ambiguous);
            let mut scores: Vec<f32> =
                clear.map(|item| item.evidence.map_or(f32::MIN, |evidence| evidence.dot(&weights))).collect();
            scores.sort_by(|a, b| b.total_cmp(a));
            scores[(share * scores.len() as f32) as usize]
        };
        let threshold = threshold(short, FLAGGED_EXAMPLES).max(threshold(prose, FLAGGED_IN_PROSE));
        weights[Feature::Doubt] -= threshold;
        settings.weights.set_ambiguity(language, weights);
    }
    Ok(())
}

fn flagged(items: &[Item], is_ambiguous: bool) -> String {
    let items = || items.iter().filter(|item| item.is_ambiguous == is_ambiguous);
    format!("{:.1}% of {}", percent(items().filter(|item| item.is_flagged).count(), items().count()), items().count())
}

fn area_under_curve(items: &[Item]) -> f64 {
    let scores = |side: bool| items.iter().filter(move |item| item.is_ambiguous == side).map(|item| item.score);
    let wins =
        scores(true).flat_map(|yes| scores(false).map(move |no| usize::from(yes > no) + usize::from(yes >= no))).sum();
    percent(wins, 2 * scores(true).count() * scores(false).count()) / 100.0
}

/// The expected calibration error of the answers' confidence, over ten bins.
fn calibration_error(texts: &[Labelled], settings: &Arc<Settings>, reader: &dyn Read) -> f32 {
    let outcomes = |labelled: &Labelled, analysis: &Analysis| {
        let outcome = |case: &referent_workbench::score::Case| {
            let confidence = analysis.mention_at(case.anaphor.0)?.resolution()?.confidence;
            Some((confidence, labelled.is_right(case.expected, answer(analysis, case.anaphor).as_ref())))
        };
        labelled.cases().iter().filter_map(outcome).collect::<Vec<_>>()
    };
    let outcomes = analyse(texts, settings, reader, outcomes).concat();
    let mut gaps = [0.0_f32; 10];
    outcomes
        .iter()
        .for_each(|&(confidence, right)| gaps[((10.0 * confidence) as usize).min(9)] += confidence - f32::from(right));
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / outcomes.len() as f32
}

pub fn report(corpora: &Path, split: &str, reader: &dyn Read) -> Result<()> {
    let settings = Arc::default();
    println!(
        "| Language | Ambiguous examples flagged | Clear examples flagged | Clear prose flagged | Calibration error |\n|---|---|---|---|---|"
    );
    for language in Language::ALL {
        let [short, prose] = gather(corpora, language, split, 1, &settings, reader)?;
        let error = calibration_error(
            &corpus::read(&corpora.join(format!("{}/passages.{split}.jsonl.gz", language.code())))?,
            &settings,
            reader,
        );
        println!(
            "| {} | {} | {} | {} | {error:.3} |",
            language.code(),
            flagged(&short, true),
            flagged(&short, false),
            flagged(&prose, false)
        );
    }
    let requirements = corpus::read(&corpora.join(if split == "test" {
        "en/reqeval.test.jsonl.gz"
    } else {
        "en/reqeval.train.jsonl.gz"
    }))?;
    let items: Vec<Item> = analyse(&requirements, &settings, reader, items).into_iter().flatten().collect();
    println!("\nRequirements: AUC {:.2}", area_under_curve(&items));
    for (preset, limits) in [("prose", Limits::default()), ("technical", Limits::technical())] {
        let flagged = || items.iter().filter(|item| item.score >= limits.ambiguity);
        let hits = flagged().filter(|item| item.is_ambiguous).count();
        let ambiguous = items.iter().filter(|item| item.is_ambiguous).count();
        let [precision, recall] = [flagged().count(), ambiguous].map(|whole| percent(hits, whole));
        println!("{preset} preset: precision {precision:.1}%, recall {recall:.1}% of {ambiguous}");
    }
    Ok(())
}
