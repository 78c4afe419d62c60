//! Finds the names of people and organizations without the reader: a perceptron that labels each character.

use std::{ops::Range, sync::LazyLock};

use referent_prose::is_han;
use rustc_hash::FxHashMap;

use super::{Chinese, lexicon::in_names};
use crate::{
    mention::Category,
    text::{Span, fingerprint, plain_mark, simplify},
};

/// Outside; the beginning, inside and end of a person's name, and one of a single character; then an organization's.
const LABELS: usize = 8;
const FOLLOWS: [&[usize]; LABELS] = [ENDS, ENDS, &[1, 2], &[1, 2], ENDS, ENDS, &[5, 6], &[5, 6]];
const ENDS: &[usize] = &[0, 3, 4, 7];
const FEATURES: usize = 20;
/// Stored steps to one unit of weight.
const STEPS: f32 = 4.0;

pub(super) static TAGGER: LazyLock<NameTagger> =
    LazyLock::new(|| NameTagger::from_bytes(include_bytes!("../../../data/zh/name-tagger.bin")));

/// The hashed features of one character.
pub type Features = [u32; FEATURES];

#[derive(Default)]
pub struct NameTagger(pub FxHashMap<u32, [f32; LABELS]>);

impl NameTagger {
    /// Each record is a feature's hash, little-endian, and a signed byte for each label.
    fn from_bytes(bytes: &[u8]) -> Self {
        let record = |&[a, b, c, d, weights @ ..]: &[u8; 4 + LABELS]| {
            (u32::from_le_bytes([a, b, c, d]), weights.map(|weight| f32::from(weight as i8)))
        };
        Self(bytes.as_chunks().0.iter().map(record).collect())
    }

    /// Leaves out the features whose weights are all less than `least` of the steps that they are stored in.
    pub fn to_bytes(&self, least: i8) -> Vec<u8> {
        let mut records: Vec<(u32, [i8; LABELS])> =
            self.0.iter().map(|(&key, weights)| (key, weights.map(|weight| (STEPS * weight).round() as i8))).collect();
        records.retain(|(_, weights)| weights.iter().any(|weight| weight.saturating_abs() >= least));
        records.sort_unstable();
        records
            .into_iter()
            .flat_map(|(key, weights)| key.to_le_bytes().into_iter().chain(weights.map(|weight| weight as u8)))
            .collect()
    }

    pub fn features(text: &str) -> Vec<Features> {
        Chinese::new(&simplify(text)).features()
    }

    /// Blanks the features that spell out a word or a pair of characters.
    pub fn blind(features: &mut Features) {
        [5, 6, 15].into_iter().for_each(|template| features[template] = 0);
    }

    /// The label of each character, for names at these ranges of bytes.
    pub fn labels(text: &str, names: &[(Range<usize>, Category)]) -> Vec<usize> {
        let label = |(at, c): (usize, char)| {
            let Some((range, category)) = names.iter().find(|(range, _)| range.contains(&at)) else { return 0 };
            match (at == range.start, at + c.len_utf8() == range.end, *category == Category::Person) {
                (true, true, is_person) => 4 * usize::from(is_person),
                (first, last, is_person) => 2 + usize::from(last) - usize::from(first) + 4 * usize::from(!is_person),
            }
        };
        text.char_indices().map(label).collect()
    }

    /// The best labels that make whole names, by Viterbi's algorithm.
    pub fn decode(&self, features: &[Features]) -> Vec<usize> {
        let mut best = [f32::NEG_INFINITY; LABELS];
        best[0] = 0.0;
        let choose = |best: &[f32; LABELS], among: &[usize]| {
            among.iter().fold(among[0], |top, &label| if best[label] > best[top] { label } else { top })
        };
        let mut came_from: Vec<[usize; LABELS]> = Vec::with_capacity(features.len());
        for features in features {
            let from = FOLLOWS.map(|among| choose(&best, among));
            best = from.map(|label| best[label]);
            for weights in features.iter().filter_map(|feature| self.0.get(feature)) {
                best.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
            }
            came_from.push(from);
        }
        let mut label = choose(&best, ENDS);
        let mut labels: Vec<usize> = came_from
            .iter()
            .rev()
            .map(|from| {
                let own = label;
                label = from[own];
                own
            })
            .collect();
        labels.reverse();
        labels
    }

    /// The names that the built-in tagger finds in a text, without their titles.
    pub fn names(text: &str) -> Vec<(Range<usize>, Category)> {
        Chinese::new(&simplify(text))
            .tagged_names()
            .into_iter()
            .map(|(span, category)| (span.range(), category))
            .collect()
    }

    /// The names, without their titles, in those of some phrases for people that have one.
    pub fn names_in(text: &str, people: &[Range<usize>]) -> Vec<Range<usize>> {
        let text = simplify(text);
        let chinese = Chinese::new(&text);
        people
            .iter()
            .filter_map(|phrase| Some(chinese.person_parts(Span::new(phrase.start, phrase.end))?.0.range()))
            .collect()
    }
}

impl Chinese<'_> {
    pub(super) fn tagged_names(&self) -> Vec<(Span, Category)> {
        let (mut names, mut start) = (Vec::new(), 0);
        for ((at, c), label) in self.text.char_indices().zip(TAGGER.decode(&self.features())) {
            start = if matches!(label, 1 | 4 | 5) { at } else { start };
            let category = if label < 5 { Category::Person } else { Category::Organization };
            names.extend(matches!(label, 3 | 4 | 7).then(|| (Span::new(start, at + c.len_utf8()), category)));
        }
        names
    }

    fn features(&self) -> Vec<Features> {
        // For each character: itself, its uses in names, and its place in its word with that word's class.
        let mut characters: Vec<[u64; 3]> = vec![[0; 3]; 2];
        let mut word_of = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            for (at, c) in self.text[word.span].char_indices() {
                let uses =
                    if is_han(c) { in_names(&self.text[word.span][at..at + c.len_utf8()]) } else { Default::default() };
                let uses = [uses.family / 2.0, uses.given / 3.0, uses.foreign / 1.5]
                    .iter()
                    .fold(u64::from(is_han(c)), |all, &level| 8 * all + level as u64);
                let place = u64::from(at == 0)
                    + 2 * u64::from(at + c.len_utf8() == word.span.len())
                    + 4 * (word.span.len() as u64 / 3).min(4);
                let class = word.tag as u64
                    + 32 * u64::from(word.known)
                    + 64 * word.category.map_or(0, |category| category as u64 + 1);
                let c = match plain_mark(c) {
                    'a'..='z' => 'a',
                    'A'..='Z' => 'A',
                    '0'..='9' => '0',
                    c => c,
                };
                characters.push([c as u64, uses, place + 32 * class]);
                word_of.push(index);
            }
        }
        characters.extend([[0; 3]; 2]);
        let spellings: Vec<u64> = self.words.iter().map(|word| fingerprint(&self.text[word.span])).collect();
        let spelling = |index: usize| spellings.get(index).copied().unwrap_or(0);
        let class = |index: usize| {
            self.words
                .get(index)
                .map_or(99, |word| word.tag as u64 + 100 * u64::from(word.category == Some(Category::Person)))
        };
        let describe = |(around, word): (&[[u64; 3]], usize)| {
            let [c, uses, place] = [0, 1, 2].map(|part| [0, 1, 2, 3, 4].map(|at| around[at][part]));
            let (before, after) = (word.wrapping_sub(1), word + 1);
            let parts: [[u64; 3]; FEATURES] = [
                [c[0], 0, 0],
                [c[1], 0, 0],
                [c[2], 0, 0],
                [c[3], 0, 0],
                [c[4], 0, 0],
                [c[1], c[2], 0],
                [c[2], c[3], 0],
                [uses[1], uses[2], 0],
                [uses[2], uses[3], 0],
                [uses[0], uses[1], uses[2]],
                [uses[2], uses[3], uses[4]],
                [place[2], 0, 0],
                [place[2], uses[2], 0],
                [place[1], place[2], 0],
                [place[2], place[3], 0],
                [place[2] % 4, spelling(word), 0],
                [place[2] % 4, spelling(before), 0],
                [place[2] % 4, spelling(after), 0],
                [place[2] % 4, class(before), class(word)],
                [place[2] % 4, class(word), class(after)],
            ];
            std::array::from_fn(|template| {
                (parts[template].iter().fold(template as u64 + 1, |hash, &part| mix(hash) ^ part).wrapping_mul(ODD)
                    >> 32) as u32
            })
        };
        characters.windows(5).zip(word_of).map(describe).collect()
    }
}

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Spelled out here, since the stored weights depend on it.
fn mix(hash: u64) -> u64 {
    hash.wrapping_mul(ODD).rotate_left(29)
}
