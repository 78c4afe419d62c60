//! A translation beside its source, sentence by sentence, with the findings and what could not be paired.

use std::ops::Range;

use maud::{Markup, html};
use referent_resolver::{Comparison, Finding, Limits, MentionRef, Pair};

use super::{
    Text,
    html::{Chains, language_tag, page},
};
use crate::wording::{Locale, percent};

pub fn side_by_side<'a>(
    [source, target]: [Text<'a>; 2],
    comparison: &Comparison<'a>,
    findings: &[Finding<'a>],
    limits: Limits,
    locale: Locale,
) -> String {
    let chains = Chains::new(&[source], limits, 0);
    let cell = |text: &Text, prose: &Range<usize>, content: Markup| {
        html! { td lang=[language_tag(&text.analysis.document(text.part).prose(prose.clone()))] { (content) } }
    };
    let row = |Pair { source: ours, target: theirs }: &Pair| {
        let here: Vec<&Finding> = findings.iter().filter(|own| theirs.contains(&own.anaphor.head().start)).collect();
        let is_found = |mention: &MentionRef| here.iter().any(|own| own.anaphor == *mention);
        let is_original =
            |mention: &MentionRef| here.iter().flat_map(|own| &own.original).any(|own| own.mention == *mention);
        // A character has one colour on both sides.
        let rank = |mention: &MentionRef<'a>| chains.rank(comparison.original_entity(mention.entity())?);
        let note = |text: String| html! { p.note lang=(locale.tag()) { (text) } };
        let translation = html! {
            (chains.marked(&target, theirs.clone(), rank, is_found))
            @for finding in &here { p.note.found lang=(locale.tag()) id=(anchor(finding)) { (locale.finding(finding)) } }
            @if theirs.is_empty() { (note(locale.no_translation())) }
        };
        let original = html! {
            (chains.marked(&source, ours.clone(), |mention| chains.rank(mention.entity()), is_original))
            @if ours.is_empty() { (note(locale.no_source())) }
        };
        html! { tr.apart[ours.is_empty() || theirs.is_empty()] { (cell(&source, ours, original)) (cell(&target, theirs, translation)) } }
    };
    let paired: usize = comparison.pairs().iter().map(|pair| pair.target.len()).sum();
    let unpaired: usize = comparison.unpaired()[1].iter().map(Range::len).sum();
    let share = if unpaired == 0 { "100%".into() } else { percent(paired as f32 / (paired + unpaired) as f32) };
    let body = html! {
        h1 { (target.file) }
        p { (locale.compared(findings.len(), share)) }
        ol { @for finding in findings { li { a href={ "#" (anchor(finding)) } { (locale.finding(finding)) } } } }
        p.key { (locale.page_key()) }
        table.pairs {
            thead { tr { th { (locale.qualified(locale.source(), source.file)) } th { (locale.qualified(locale.target(), target.file)) } } }
            tbody { @for pair in rows(comparison) { (row(&pair)) } }
        }
    };
    page(target.file, locale, body)
}

fn anchor(finding: &Finding) -> String {
    format!("at-{}", finding.anaphor.head().start)
}

/// The pairs, and among them what is in no pair, with nothing beside it.
fn rows(comparison: &Comparison) -> Vec<Pair> {
    let ([sources, targets], pairs) = (comparison.unpaired(), comparison.pairs());
    let untranslated = sources.into_iter().map(|source| {
        let at = pairs.iter().filter(|pair| pair.source.end <= source.start).max_by_key(|pair| pair.source.end);
        let at = at.map_or(0, |before| before.target.end);
        Pair { source, target: at..at }
    });
    let sourceless = targets.into_iter().map(|target| Pair { source: 0..0, target });
    let mut rows: Vec<Pair> = untranslated.chain(sourceless).chain(pairs.iter().cloned()).collect();
    rows.sort_by_key(|row| (row.target.start, row.target.end));
    rows
}
