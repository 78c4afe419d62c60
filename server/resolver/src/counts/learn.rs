//! Counts collocations and gender patterns in Chinese text, in bounded memory.

use std::fmt::Write;

use referent_prose::{Document, Format, SourceSpan};
use rustc_hash::FxHashMap;

use super::{HEADER, Relation};
use crate::{
    Language,
    language::chinese::{Observation, observe},
    mention::Gender,
};

/// Past this many different rows, the rarest are dropped. It comes to about 150 MB.
const MOST_ROWS: usize = 1_500_000;
/// How many modifiers are kept for each gender, and how one-sided each must be.
const MODIFIERS: usize = 5;
const ONE_SIDED: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Gender,
    Modifier,
    Collocation(Relation),
}

#[derive(Default)]
pub struct Counter {
    /// By kind and the two words, with a tab between them.
    rows: FxHashMap<(Kind, Box<str>), u32>,
    /// Rows with this count or less may have been dropped.
    floor: u32,
}

impl Counter {
    /// Counts in the Chinese paragraphs of a text.
    pub fn add(&mut self, text: &str, format: Format) {
        let mut document = Document::new(format);
        document.edit(SourceSpan { start: 0, end: 0 }, text);
        for (_, paragraph) in document.paragraphs(0..document.prose_len()) {
            if Language::detect(paragraph) == Some(Language::Chinese) {
                observe(paragraph, &mut |observation| {
                    let (kind, first, second) = match observation {
                        Observation::Collocation(relation, noun, other) => (Kind::Collocation(relation), noun, other),
                        Observation::Gender(name, gender) => (Kind::Gender, name, gender.name()),
                        Observation::Modifier(word, gender) => (Kind::Modifier, word, gender.name()),
                    };
                    self.count((kind, format!("{first}\t{second}").into()), 1);
                });
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.rows.into_iter().for_each(|(row, count)| self.count(row, count));
    }

    fn count(&mut self, row: (Kind, Box<str>), count: u32) {
        *self.rows.entry(row).or_default() += count;
        if self.rows.len() > MOST_ROWS {
            while self.rows.len() > MOST_ROWS / 2 {
                self.floor += 1;
                self.rows.retain(|_, count| *count > self.floor);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The file of counts, without the collocations seen fewer than `least` times.
    pub fn table(&self, least: u32) -> String {
        let is_kept = |kind: Kind, count: u32| kind == Kind::Gender || (kind != Kind::Modifier && count >= least);
        let mut rows: Vec<(Kind, String, u32)> = self.gender_modifiers();
        rows.extend(
            self.rows
                .iter()
                .filter(|&(&(kind, _), &count)| is_kept(kind, count))
                .map(|((kind, words), &count)| (*kind, words.to_string(), count)),
        );
        rows.sort();
        let mut table = format!("{HEADER}\n");
        for (kind, words, count) in rows {
            let kind = match kind {
                Kind::Gender => "gender",
                Kind::Modifier => "modifier",
                Kind::Collocation(relation) => relation.name(),
            };
            _ = writeln!(table, "{kind}\t{words}\t{count}");
        }
        table
    }

    /// The paper's Equation 1: of the words that lean to each gender, those whose lean has the least variance.
    fn gender_modifiers(&self) -> Vec<(Kind, String, u32)> {
        let rows = || {
            self.rows
                .iter()
                .filter(|((kind, _), _)| *kind == Kind::Modifier)
                .filter_map(|((_, row), &count)| Some((row.split_once('\t')?, count)))
        };
        let total = |gender: Gender| {
            f64::from(rows().filter(|((_, name), _)| *name == gender.name()).map(|(_, count)| count).sum::<u32>())
        };
        let mut chosen = Vec::new();
        for (ours, theirs) in [(Gender::Male, Gender::Female), (Gender::Female, Gender::Male)] {
            // The paper samples as many men as women, so the larger side is scaled down to the smaller.
            let [our_scale, their_scale] =
                [ours, theirs].map(|gender| total(ours).min(total(theirs)) / total(gender).max(1.0));
            let variance = |((word, gender), count): ((&str, &str), u32)| {
                let rival =
                    self.rows.get(&(Kind::Modifier, format!("{word}\t{}", theirs.name()).into())).copied().unwrap_or(0);
                let (alpha, beta) = (our_scale * f64::from(count) + 1.0, their_scale * f64::from(rival) + 1.0);
                let variance = alpha * beta / ((alpha + beta).powi(2) * (alpha + beta + 1.0));
                (gender == ours.name() && alpha >= ONE_SIDED * (alpha + beta))
                    .then(|| (variance, format!("{word}\t{gender}"), count))
            };
            let mut leaning: Vec<(f64, String, u32)> = rows().filter_map(variance).collect();
            leaning.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
            chosen.extend(leaning.into_iter().take(MODIFIERS).map(|(_, row, count)| (Kind::Modifier, row, count)));
        }
        chosen
    }
}
