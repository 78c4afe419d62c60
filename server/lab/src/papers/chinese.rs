//! The Chinese salience paper: Tables 4, 7, 8 and 9 and Figure 3, by five-fold cross-validation.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use anyhow::Result;
use referent_resolver::{
    Analysis, Category, Evidence, Feature, Language, NameTagger, Ranker, Reader, Settings, simplify,
};
use referent_workbench::{
    analyse,
    corpus::{self, Labelled},
    fit::{Example, Judged, entropy_weights, judge},
    score::{Case, Expected},
};

use super::{plot, sentences_in, share, table, winner};

const FOLDS: usize = 5;
const PRONOUNS: [&str; 6] = ["他", "她", "它", "他们", "她们", "它们"];
/// Wang and Mei's four features. The paper does not give their weights, so these are ours: agreement counts most.
const MANUAL: [(Feature, f32); 4] =
    [(Feature::SameNumber, 0.3), (Feature::SameGender, 0.3), (Feature::Subject, 0.25), (Feature::SameSentence, 0.15)];
const MODELS: [&str; 5] = [
    "Baseline: the latest subject that agrees in number and gender",
    "Seventeen features, equal weights",
    "Wang and Mei's four features, manual weights",
    "Wang and Mei's four features, entropy weights",
    "Seventeen features, entropy weights",
];
const POSITIONS: [&str; 5] =
    ["Same clause", "Same sentence", "Previous sentence", "Same paragraph", "Another paragraph"];
const ERRORS: [&str; 7] = [
    "Tagging or chunking",
    "Gender mismatch",
    "Inappropriate salience",
    "Beyond the window",
    "Number mismatch",
    "Several antecedents",
    "Others: animacy or a filter",
];

/// One labelled pronoun.
struct Instance {
    source: String,
    is_news: bool,
    pronoun: String,
    /// Of its nearest antecedent, in [`POSITIONS`]. `None` for a split antecedent.
    position: Option<usize>,
    /// The chunker's candidates in the two-sentence window.
    example: Example,
}

/// Whether each model got an instance right, and the kind of the last model's error, in [`ERRORS`].
struct Outcome<'a> {
    instance: &'a Instance,
    right: [bool; 5],
    error: Option<usize>,
}

pub fn run(corpora: &Path, figure: &Path) -> Result<()> {
    let read = |name: &str| corpus::read(&corpora.join(format!("zh/{name}.jsonl.gz")));
    let dev = read("passages.dev")?;
    let texts = [read("passages.train")?, dev.clone()].concat();
    let settings = Arc::new(Settings { ranker: Ranker::Salience, ..Settings::default() });
    let all: Vec<Instance> = analyse(&texts, &settings, &Reader, instances).into_iter().flatten().collect();
    let news: Vec<&Instance> = all.iter().filter(|instance| instance.is_news).collect();
    // The name tagger and the noun classes learned from the train part, so the dev part is also shown alone.
    let mut sets = [&news, &all.iter().collect(), &all.iter().collect()].map(|instances| cross_validate(instances));
    sets[2]
        .retain(|outcome| dev.iter().any(|labelled| labelled.id.split('#').next() == Some(&outcome.instance.source)));
    let print = |title, first, labels: &[&str], cell: &dyn Fn(usize, &Outcome) -> Option<bool>| {
        let row = |(index, label): (usize, &&str)| {
            let cells = sets.iter().map(|set| share(set.iter().filter_map(|outcome| cell(index, outcome))));
            [label.to_string()].into_iter().chain(cells).collect()
        };
        table(title, &[first, "News", "All genres", "Of which dev"], labels.iter().enumerate().map(row));
    };
    print("Table 4: where the nearest antecedent is", "Position", &POSITIONS, &|index, outcome| {
        Some(outcome.instance.position? == index)
    });
    print("Table 7: success rate", "Model", &MODELS, &|index, outcome| Some(outcome.right[index]));
    print("Table 8: by pronoun", "Pronoun", &PRONOUNS, &|index, outcome| {
        (outcome.instance.pronoun == PRONOUNS[index]).then_some(outcome.right[4])
    });
    print("Table 9: errors", "Kind", &ERRORS, &|index, outcome| Some(outcome.error? == index));
    names(&read("tags.train")?);

    let examples: Vec<&Example> = news.iter().map(|instance| &instance.example).collect();
    let weights = entropy_weights(&examples);
    let bars = |&feature: &Feature| {
        let having = || {
            examples.iter().flat_map(|example| &example.candidates).filter(|candidate| candidate.evidence.has(feature))
        };
        (
            feature.name(),
            [
                weights[feature],
                having().filter(|candidate| candidate.is_right).count() as f32 / having().count().max(1) as f32,
            ],
        )
    };
    Ok(std::fs::write(figure, plot::bars(&Feature::chinese_paper().iter().map(bars).collect::<Vec<_>>()))?)
}

fn position(between: &str) -> usize {
    match sentences_in(between, |c| "。；！？!?;".contains(c)) {
        0 => usize::from(between.contains(['，', ',', '：'])),
        1 => 2,
        _ => 3 + usize::from(between.contains('\n')),
    }
}

fn instances(labelled: &Labelled, analysis: &Analysis) -> Vec<Instance> {
    let ranked: Vec<_> = analysis.candidates().collect();
    let instance = |Case { anaphor, expected, .. }: Case| {
        let pronoun = Some(simplify(labelled.words(anaphor))).filter(|pronoun| PRONOUNS.contains(&pronoun.as_str()))?;
        let position_of = |end: usize| position(&labelled.text[end.min(anaphor.0)..anaphor.0]);
        let position = match expected {
            Expected::Chain(chain) => Some(position_of(
                labelled.chains[chain].iter().map(|span| span.1).filter(|&end| end <= anaphor.0).max()?,
            )),
            Expected::Group(_) => None,
            _ => return None,
        };
        let found = ranked.iter().find(|(found, _)| found.span().start == anaphor.0);
        let mut candidates = found.map(|(_, scored)| judge(labelled, expected, scored)).unwrap_or_default();
        candidates.retain(|candidate| candidate.place.is_some_and(|end| position_of(end) <= 2));
        let source = labelled.id.split('#').next().unwrap_or("").to_owned();
        Some(Instance {
            source,
            is_news: labelled.genre == "news",
            pronoun,
            position,
            example: Example { language: Language::Chinese, candidates },
        })
    };
    labelled.cases().into_iter().filter_map(instance).collect()
}

/// Passages from one source document stay in one fold.
fn cross_validate<'a>(instances: &[&'a Instance]) -> Vec<Outcome<'a>> {
    let sources: Vec<&str> =
        instances.iter().map(|instance| &*instance.source).collect::<BTreeSet<_>>().into_iter().collect();
    let fold_of = |instance: &Instance| sources.partition_point(|&source| *source < *instance.source) % FOLDS;
    let fold = |fold: usize| {
        let (held_out, training): (Vec<&Instance>, Vec<&Instance>) =
            instances.iter().partition(|instance| fold_of(instance) == fold);
        let entropy = entropy_weights(&training.iter().map(|instance| &instance.example).collect::<Vec<_>>());
        held_out.into_iter().map(move |instance| outcome(instance, entropy))
    };
    (0..FOLDS).flat_map(fold).collect()
}

fn outcome(instance: &Instance, entropy: Evidence) -> Outcome<'_> {
    let candidates = || instance.example.candidates.iter();
    let is_right = |winner: Option<&Judged>| winner.is_some_and(|winner| winner.is_right);
    let by = |weights: Evidence| {
        is_right(winner(candidates().filter(|candidate| !candidate.evidence.is_vetoed()), &weights))
    };
    let agreeing = candidates().filter(|candidate| {
        !candidate.evidence.has(Feature::OtherGender) && !candidate.evidence.has(Feature::OtherNumber)
    });
    let right = [
        is_right(winner(agreeing, &[(Feature::Subject, 1.0)].into_iter().collect())),
        by(Feature::chinese_paper().iter().map(|&feature| (feature, 1.0)).collect()),
        by(MANUAL.into_iter().collect()),
        by(MANUAL.into_iter().map(|(feature, _)| (feature, entropy[feature])).collect()),
        by(entropy),
    ];
    let rights = || candidates().filter(|candidate| candidate.is_right);
    let error = match instance.position {
        None => 5,
        Some(3..) => 3,
        _ if rights().next().is_none() => 0,
        _ if rights().any(|right| !right.evidence.is_vetoed()) => 2,
        _ if rights().any(|right| right.evidence.has(Feature::OtherGender)) => 1,
        _ if rights().any(|right| right.evidence.has(Feature::OtherNumber)) => 4,
        _ => 6,
    };
    Outcome { instance, right, error: (!right[4]).then_some(error) }
}

/// Name recognition, counting only exact spans.
fn names(texts: &[Labelled]) {
    let texts: Vec<_> = texts
        .iter()
        .filter(|labelled| !labelled.kinds.is_empty() && crate::tables::tagger::is_held_out(labelled))
        .map(|labelled| (labelled, NameTagger::names(&labelled.text)))
        .collect();
    let row = |(kind, category): (&str, Category)| {
        let found = texts.iter().flat_map(|(labelled, found)| {
            found
                .iter()
                .filter(|found| found.1 == category)
                .map(|(range, _)| labelled.kinds.contains(&(range.start, range.end, kind.into())))
        });
        let labelled = texts.iter().flat_map(|(labelled, found)| {
            labelled.kinds.iter().filter(|gold| gold.2 == kind).map(|gold| found.contains(&(gold.0..gold.1, category)))
        });
        vec![kind.to_owned(), share(found), share(labelled)]
    };
    table(
        "Name recognition",
        &["Kind", "Precision", "Recall"],
        [("person", Category::Person), ("organization", Category::Organization)].into_iter().map(row),
    );
}
