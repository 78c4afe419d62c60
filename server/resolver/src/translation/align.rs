//! Pairs the sentences of a text with those of its translation, by their lengths, paragraph ends and shared anchors.
//!
//! A score is the log odds that sentences translate each other rather than meet by chance. Skipping a stretch costs
//! the same however long it is, so what is missing on one side stays unpaired.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// How many source and target sentences a bead may have, and how common each shape is.
const SHAPES: [(usize, usize, f32); 8] =
    [(1, 1, 0.78), (1, 2, 0.07), (2, 1, 0.07), (2, 2, 0.02), (1, 3, 0.02), (3, 1, 0.02), (1, 4, 0.005), (4, 1, 0.005)];
const SKIP: f32 = -5.0;
/// The target is aligned this many sentences at a time, of which the first half is kept.
const STRIDE: usize = 64;
/// How many source sentences are searched for a stride: at first, and on either side if those do not hold it.
const NEAR: usize = 160;
const FAR: usize = 10_000;
/// What a run of beads must score to be more than chance, nearby and after a far search.
const CONVINCING: [f32; 2] = [9.0, 18.0];
/// A skip of more sentences than this ends a run.
const SLIP: usize = 3;

pub(super) struct Sentence {
    /// In Latin letters, or as many as its characters are worth.
    pub length: f32,
    pub ends_paragraph: bool,
    /// What translation keeps: names, numbers and questions.
    pub anchors: Vec<u64>,
}

/// Sentences, by their indices, that translate each other.
#[derive(Clone, Debug)]
pub(super) struct Bead {
    pub source: Range<usize>,
    pub target: Range<usize>,
    score: f32,
}

/// One to four sentences taken together.
struct Stretch {
    log_length: f32,
    /// How far from that its translation's is likely to be.
    spread: Spread,
    /// The log density of that length among all stretches of its size in the target.
    by_chance: f32,
    /// Sorted, each with the log odds that its turning up on the other side is worth.
    anchors: Vec<(u64, f32)>,
}

/// A standard deviation, and its log.
#[derive(Clone, Copy)]
struct Spread(f32, f32);

impl Spread {
    fn new(spread: f32) -> Self {
        Self(spread, spread.ln())
    }

    fn log_density(self, distance: f32) -> f32 {
        -(distance / self.0).powi(2).min(18.0) / 2.0 - self.1
    }
}

struct Aligner<'a> {
    sentences: [&'a [Sentence]; 2],
    /// For each side and last sentence, by their number of sentences.
    stretches: [Vec<Vec<Stretch>>; 2],
    /// The log odds of each shape, by whether the source and the target end a paragraph there.
    priors: [[[f32; 2]; 2]; SHAPES.len()],
}

/// The beads that can be trusted, in the order of the target. `ratio` is how much longer the target runs.
pub(super) fn align(source: &[Sentence], target: &[Sentence], ratio: f32) -> Vec<Bead> {
    let aligner = Aligner::new([source, target], ratio);
    let total = |beads: &[Bead]| beads.iter().map(|bead| bead.score).sum::<f32>();
    let (mut beads, mut ours, mut theirs) = (Vec::new(), 0, 0);
    while theirs < target.len() {
        let stride = theirs..target.len().min(theirs + STRIDE);
        let mut path = aligner.best_path(ours..source.len().min(ours + NEAR), stride.clone());
        if total(&path) < CONVINCING[0] && source.len() > NEAR.min(source.len() - ours) {
            let far = aligner.best_path(ours.saturating_sub(FAR)..source.len().min(ours + FAR), stride.clone());
            path = if total(&far) < CONVINCING[1] { path } else { far };
        }
        let half = if stride.end == target.len() { stride.end } else { theirs + STRIDE / 2 };
        path.retain(|bead| bead.target.start < half);
        (ours, theirs) = path.last().map_or((ours, half), |last| (last.source.end, last.target.end.max(half)));
        beads.extend(path);
    }
    let follows = |a: &Bead, b: &Bead| a.source.end.abs_diff(b.source.start) + b.target.start - a.target.end <= SLIP;
    // A short translation has little to show for itself but that it fits from its first sentence to its last.
    let is_whole = |run: &[Bead]| {
        run[0].source.start.max(run[0].target.start) <= 1 && run[run.len() - 1].target.end == target.len()
    };
    let runs = beads.chunk_by(follows).filter(|run| total(run) >= if is_whole(run) { -2.0 } else { CONVINCING[0] });
    runs.flatten().cloned().collect()
}

impl<'a> Aligner<'a> {
    fn new(sentences: [&'a [Sentence]; 2], ratio: f32) -> Self {
        let mut counts: FxHashMap<u64, [f32; 2]> = FxHashMap::default();
        for (side, sentences) in sentences.into_iter().enumerate() {
            let anchors = sentences.iter().flat_map(|sentence| &sentence.anchors);
            anchors.for_each(|&anchor| counts.entry(anchor).or_default()[side] += 1.0);
        }
        let mean = |of: fn(&Sentence) -> f32| sentences[1].iter().map(of).sum::<f32>() / sentences[1].len() as f32;
        let (usual_length, ends) = (mean(|one| one.length.ln()), mean(|one| one.ends_paragraph.into()).clamp(0.1, 0.9));
        let stretch = |side: usize, own: &[Sentence]| {
            let worth = |&anchor: &u64| {
                let [source, target] = counts[&anchor];
                let share = (source / (sentences[0].len() + 5) as f32).max(target / (sentences[1].len() + 5) as f32);
                let odds = 0.3 + 0.7 / (share * own.len() as f32).min(1.0);
                (source.min(target) > 0.0).then_some((anchor, odds.ln().min(5.0)))
            };
            let mut anchors: Vec<_> = own.iter().flat_map(|sentence| &sentence.anchors).filter_map(worth).collect();
            anchors.sort_by_key(|&(anchor, _)| anchor);
            anchors.dedup_by_key(|&mut (anchor, _)| anchor);
            let length = own.iter().map(|sentence| sentence.length).sum::<f32>() * [ratio, 1.0][side];
            let count = own.len() as f32;
            let by_chance = Spread::new(0.8 / count.sqrt()).log_density((length / count).ln() - usual_length).max(-3.0);
            Stretch { log_length: length.ln(), spread: Spread::new((0.035 + 1.5 / length).sqrt()), by_chance, anchors }
        };
        let stretches = [0, 1].map(|side| {
            let ending_at =
                |end: usize| (1..=end.min(4)).map(|n| stretch(side, &sentences[side][end - n..end])).collect();
            (1..=sentences[side].len()).map(ending_at).collect()
        });
        let paragraphs = [[0.4 + 0.6 / (1.0 - ends), 0.4], [0.4, 0.4 + 0.6 / ends]];
        let priors = SHAPES.map(|(.., share)| paragraphs.map(|row| row.map(|odds| (share * odds).ln())));
        Self { sentences, stretches, priors }
    }

    /// Of the bead that ends before these two sentences, by the index of its shape.
    fn score(&self, ends: [usize; 2], shape: usize) -> f32 {
        let (sources, targets, _) = SHAPES[shape];
        let (ours, theirs) =
            (&self.stretches[0][ends[0] - 1][sources - 1], &self.stretches[1][ends[1] - 1][targets - 1]);
        let lengths = ours.spread.log_density(theirs.log_length - ours.log_length) - theirs.by_chance;

        let (mut shared, mut worth) = (0, 0.0);
        for (anchor, own) in &theirs.anchors {
            if let Ok(at) = ours.anchors.binary_search_by_key(anchor, |&(anchor, _)| anchor) {
                (shared, worth) = (shared + 1, worth + own.min(ours.anchors[at].1));
            }
        }
        // The anchors of one sentence come together, as the words of a name do, so more of them say little more.
        let missing = (ours.anchors.len() + theirs.anchors.len() - 2 * shared) as f32;
        let anchors = worth / (shared.max(1) as f32).sqrt() - 0.7 * missing.sqrt();

        let [source_ends, target_ends] = [0, 1].map(|side| self.sentences[side][ends[side] - 1].ends_paragraph);
        self.priors[shape][usize::from(source_ends)][usize::from(target_ends)] + lengths + anchors
    }

    /// The best beads for all of some target sentences, within some of the source.
    fn best_path(&self, source: Range<usize>, target: Range<usize>) -> Vec<Bead> {
        /// The best scores up to a point: with a bead that ends there, and with a skip.
        #[derive(Clone, Copy)]
        struct Cell {
            paired: f32,
            shape: u8,
            skipped: f32,
            skips_source: bool,
        }
        let width = source.len() + 1;
        let blank = Cell { paired: f32::NEG_INFINITY, shape: 0, skipped: f32::NEG_INFINITY, skips_source: false };
        let mut cells = vec![blank; width * (target.len() + 1)];
        cells[0].paired = 0.0;
        let ends = |at: usize| [source.start + at % width, target.start + at / width];
        let best = |cell: Cell| cell.paired.max(cell.skipped);
        // Of two skips, the shorter is a little likelier.
        let skipping = |cell: Cell| (cell.paired + SKIP).max(cell.skipped - 1e-3);
        for at in 1..cells.len() {
            let (column, row, mut cell) = (at % width, at / width, blank);
            for (index, &shape) in SHAPES.iter().enumerate().filter(|(_, shape)| shape.0 <= column && shape.1 <= row) {
                let paired = best(cells[at - shape.0 - shape.1 * width]) + self.score(ends(at), index);
                if paired > cell.paired {
                    (cell.paired, cell.shape) = (paired, index as u8);
                }
            }
            let [left, above] = [(column, 1), (row, width)]
                .map(|(room, step)| if room > 0 { skipping(cells[at - step]) } else { f32::NEG_INFINITY });
            cells[at] = Cell { skipped: left.max(above), skips_source: left > above, ..cell };
        }

        // The source may well go on, but a text that ends with its translation is the likelier case.
        let is_last = target.end == self.sentences[1].len() && source.end == self.sentences[0].len();
        let ending = |&at: &usize| best(cells[at]) - if is_last && at < cells.len() - 1 { SKIP / -2.0 } else { 0.0 };
        let mut at = (cells.len() - width..cells.len()).max_by(|a, b| ending(a).total_cmp(&ending(b))).unwrap_or(0);
        let (mut beads, mut is_paired) = (Vec::new(), cells[at].paired >= cells[at].skipped);
        while at > 0 {
            if is_paired {
                let ([source, target], shape) = (ends(at), SHAPES[usize::from(cells[at].shape)]);
                let score = self.score([source, target], cells[at].shape.into());
                beads.push(Bead { source: source - shape.0..source, target: target - shape.1..target, score });
                at -= shape.0 + shape.1 * width;
                is_paired = cells[at].paired >= cells[at].skipped;
            } else {
                at -= if cells[at].skips_source { 1 } else { width };
                is_paired = cells[at].paired + SKIP >= cells[at].skipped - 1e-3;
            }
        }
        beads.reverse();
        beads
    }
}
