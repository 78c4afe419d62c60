//! Measures the translation check on professional translations: untouched, with pronouns swapped, and as partial drafts.

use std::{collections::HashMap, ops::Range, path::Path, sync::Arc};

use anyhow::{Context, Result};
use clap::ValueEnum;
use referent_prose::{Format, SourceSpan};
use referent_resolver::{Analysis, Comparison, Kind, Limits, Read, Rule, Settings, cores, in_parallel};
use referent_workbench::corpus;
use regex::Regex;

const DIRECTIONS: [[&str; 2]; 5] =
    [["en", "zh-Hans"], ["en", "zh-Hant"], ["en", "ko"], ["zh-Hans", "en"], ["ko", "en"]];
/// At most this many swaps are tried in an article, one at a time.
const SWAPS: usize = 4;

/// The articles at even places in the corpus, or at odd ones.
#[derive(Clone, Copy, ValueEnum)]
pub enum Half {
    Tune,
    Report,
}

/// The sentences of one article in each language, line for line.
type Article = HashMap<String, Vec<String>>;

/// Lines as running text, and where each of them stands.
struct Laid {
    text: String,
    lines: Vec<Range<usize>>,
}

impl Laid {
    /// Paragraphs have another length in each language, so that the aligner cannot lean on them.
    fn new<'a>(language: &str, lines: impl Iterator<Item = (usize, &'a String)>) -> Self {
        let (length, space) =
            [("en", (2, " ")), ("ko", (4, " "))].into_iter().find(|own| own.0 == language).map_or((3, ""), |own| own.1);
        let mut laid = Self { text: String::new(), lines: Vec::new() };
        for (number, line) in lines {
            laid.text += if number == 0 && !laid.text.is_empty() { "\n\n" } else { "" };
            laid.lines.push(laid.text.len()..laid.text.len() + line.len());
            let goes_on = number % length != 0 && line.ends_with(['.', '。', '"', '”', '」', '?', '？']);
            laid.text.extend([line.as_str(), if goes_on { space } else { "\n\n" }]);
        }
        laid
    }
}

/// Finds a language's pronouns for a man and for a woman. Korean 그 is taken for a man's only in a target.
fn pronouns(language: &str, is_target: bool) -> [Regex; 2] {
    let patterns = match language {
        "en" => [r"(?i)\b(he|him|his|himself)\b", r"(?i)\b(she|her|herself)\b"],
        "ko" if is_target => [r"\b(그)(?:는|가|의|를|에게|와|도)\b", "($^)x"],
        "ko" => ["($^)x", r"\b(그녀)[^들]"],
        _ => ["(?:^|[^其吉])(他)[^们們人]", "(她)[^们們]"],
    };
    patterns.map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
}

fn swapped(word: &str) -> String {
    let pairs = [("he", "she"), ("his", "her"), ("him", "her"), ("himself", "herself"), ("他", "她"), ("그", "그녀")];
    let both_ways = pairs.into_iter().flat_map(|(male, female)| [(male, female), (female, male)]);
    let other = both_ways.into_iter().find(|(own, _)| word.eq_ignore_ascii_case(own)).map_or(word, |(_, other)| other);
    if word.starts_with(char::is_uppercase) { other[..1].to_uppercase() + &other[1..] } else { other.into() }
}

#[derive(Default)]
struct Tally {
    pronouns: usize,
    findings: usize,
    /// Caught and tried: where the source has the pronoun in the same sentence, and only in one of the two before.
    swaps: [[usize; 2]; 2],
    notes: Vec<String>,
}

pub fn report(corpora: &Path, half: Half, is_verbose: bool, reader: &dyn Read) -> Result<()> {
    let article = |line: Result<String>| {
        let mut fields: serde_json::Map<String, serde_json::Value> = serde_json::from_str(&line?)?;
        fields.remove("id");
        serde_json::from_value::<Article>(fields.into()).context("an article is lists of sentences")
    };
    let lines = corpus::lines(&corpora.join("parallel/ntrex.jsonl.gz"))?.skip(half as usize).step_by(2);
    let articles: Vec<Article> = lines.map(article).collect::<Result<_>>()?;
    let settings = Arc::new(Settings::default());
    let read = |text: &str| {
        let mut analysis = Analysis::new(text, Format::Plain, settings.clone());
        analysis.settle(reader, 1);
        analysis
    };
    for direction in DIRECTIONS {
        let tallies = in_parallel(&articles, cores(), |article| try_article(article, direction, &read, reader));
        tallies.iter().flat_map(|tally| &tally.notes).filter(|_| is_verbose).for_each(|note| println!("{note}\n"));
        let total = |of: &dyn Fn(&Tally) -> usize| tallies.iter().map(of).sum::<usize>();
        let [same, near] = [0, 1].map(|kind| share(total(&|own| own.swaps[kind][0]), total(&|own| own.swaps[kind][1])));
        let untouched = share(total(&|own| own.findings), total(&|own| own.pronouns));
        println!(
            "{}: caught {same}, from nearby {near}; untouched pronouns flagged {untouched}",
            direction.join(" to ")
        );
        println!("    partial draft: {}", try_draft(&articles, direction, &read));
    }
    Ok(())
}

fn share(part: usize, whole: usize) -> String {
    format!("{:.1}% ({part} of {whole})", 100.0 * part as f64 / whole.max(1) as f64)
}

fn try_article(article: &Article, direction: [&str; 2], read: &impl Fn(&str) -> Analysis, reader: &dyn Read) -> Tally {
    let [ours, theirs] = direction.map(|language| Laid::new(language, article[language].iter().enumerate()));
    let (source, mut target) = (read(&ours.text), read(&theirs.text));
    let note = |what: &str, span: SourceSpan| {
        let line = theirs.lines.partition_point(|line| line.end <= span.start);
        let (own, text) = (&theirs.lines[line], &theirs.text);
        let marked = [
            &text[own.start..span.start],
            "⟦",
            &text[span.start..span.end],
            "⟧",
            &text[span.end.min(own.end)..own.end],
        ];
        format!("{what}\n  {}\n  {}", article[direction[0]][line], marked.concat())
    };
    let mut tally =
        Tally { pronouns: target.mentions().filter(|one| one.kind() == Kind::Pronoun).count(), ..Tally::default() };
    for finding in Comparison::of_texts(&source, &target).findings(Limits::default()) {
        let original = finding.original.map(|original| (original.mention.text(), original.mention.entity().name()));
        let what = format!("{:?}: {} for {original:?}", finding.problem, finding.anaphor.entity().name());
        tally.findings += 1;
        tally.notes.push(note(&what, finding.anaphor.span()));
    }
    let mut places = places_to_swap(article, direction, &theirs);
    fastrand::Rng::with_seed(theirs.text.len() as u64).shuffle(&mut places);
    for (span, kind) in places.into_iter().take(SWAPS) {
        let (old, new) = (&theirs.text[span.start..span.end], swapped(&theirs.text[span.start..span.end]));
        target.edit(0, span, &new);
        target.settle(reader, 1);
        let findings = Comparison::of_texts(&source, &target).findings(Limits::default());
        let is_caught = (findings.iter())
            .any(|found| found.problem.rule() == Rule::TranslationMismatch && found.anaphor.span().start == span.start);
        tally.swaps[kind] = [tally.swaps[kind][0] + usize::from(is_caught), tally.swaps[kind][1] + 1];
        tally.notes.extend((!is_caught).then(|| note(["Missed", "Missed from nearby"][kind], span)));
        target.edit(0, SourceSpan { start: span.start, end: span.start + new.len() }, old);
    }
    tally
}

/// The target's pronouns for which the source has one of the same gender: 0 in that sentence, 1 in the two before.
/// They are found by their spelling, so that the resolver has no say in what it is tested on.
fn places_to_swap(article: &Article, [source, target]: [&str; 2], laid: &Laid) -> Vec<(SourceSpan, usize)> {
    let mut places = Vec::new();
    for (ours, theirs) in pronouns(source, false).into_iter().zip(pronouns(target, true)) {
        for (number, line) in laid.lines.iter().enumerate() {
            let back = article[source][..=number].iter().rev().take(3).position(|sentence| ours.is_match(sentence));
            let words = theirs.captures_iter(&laid.text[line.clone()]).filter_map(|found| found.get(1));
            let span =
                |word: regex::Match| SourceSpan { start: line.start + word.start(), end: line.start + word.end() };
            places.extend(words.filter_map(|word| Some((span(word), back?.min(1)))));
        }
    }
    places
}

/// All the articles as one text, with every fourth missing from the target and every seventh from the source.
fn try_draft(articles: &[Article], direction: [&str; 2], read: &impl Fn(&str) -> Analysis) -> String {
    let [(ours, our_lines), (theirs, their_lines)] = [(direction[0], 7), (direction[1], 4)].map(|(language, lacks)| {
        let kept = || (0..articles.len()).filter(move |index| index % lacks != 2);
        let numbers = kept().flat_map(|index| (0..articles[index][language].len()).map(move |line| (index, line)));
        let lines = kept().flat_map(|index| articles[index][language].iter().enumerate());
        (Laid::new(language, lines), numbers.collect::<Vec<_>>())
    });
    let (source, target) = (read(&ours.text), read(&theirs.text));
    let lines_in = |analysis: &Analysis, laid: &Laid, prose: &Range<usize>| {
        let span = analysis.document(0).source_span(prose.clone());
        laid.lines.partition_point(|line| line.end <= span.start)
            ..laid.lines.partition_point(|line| line.start < span.end)
    };
    let mut verdicts = vec![None; their_lines.len()];
    for pair in Comparison::of_texts(&source, &target).pairs() {
        let originals = &our_lines[lines_in(&source, &ours, &pair.source)];
        for line in lines_in(&target, &theirs, &pair.target) {
            verdicts[line] = verdicts[line].max(Some(originals.contains(&their_lines[line])));
        }
    }
    let count = |has_source: bool, test: fn(Option<bool>) -> bool| {
        let own = || verdicts.iter().zip(&their_lines).filter(|(_, line)| our_lines.contains(line) == has_source);
        share(own().filter(|(verdict, _)| test(**verdict)).count(), own().count())
    };
    let [right, wrong] = [count(true, |verdict| verdict == Some(true)), count(true, |verdict| verdict == Some(false))];
    format!(
        "lines paired rightly {right}, wrongly {wrong}; paired without a source {}",
        count(false, |verdict| verdict.is_some())
    )
}
