//! The two papers' experiments, on our corpora. Each prints its tables as Markdown.

pub mod chinese;
pub mod korean;
mod plot;

use referent_resolver::Evidence;
use referent_workbench::{fit::Judged, score::percent};

/// The best-scoring candidate, and of equals the nearest.
fn winner<'a>(candidates: impl Iterator<Item = &'a Judged>, weights: &Evidence) -> Option<&'a Judged> {
    candidates.max_by(|a, b| a.evidence.dot(weights).total_cmp(&b.evidence.dot(weights)).then(a.place.cmp(&b.place)))
}

/// The share of outcomes that are true, as a cell.
fn share(outcomes: impl Iterator<Item = bool>) -> String {
    let (hits, all) = outcomes.fold((0, 0), |(hits, all), hit| (hits + usize::from(hit), all + 1));
    format!("{:.1}% ({hits}/{all})", percent(hits, all))
}

fn table(title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
    rows.for_each(|row| println!("| {} |", row.join(" | ")));
}

/// How many sentences end in a stretch of text.
fn sentences_in(text: &str, is_stop: impl Fn(char) -> bool) -> usize {
    let parts: Vec<&str> = text.split(|c| is_stop(c) || c == '\n').collect();
    let between = parts.iter().skip(1).rev().skip(1);
    usize::from(parts.len() > 1) + between.filter(|part| part.contains(char::is_alphanumeric)).count()
}
