//! The neural reader: for each token of a segment, whether it heads a mention and what it points at.

use std::{
    ops::Range,
    sync::{Arc, LazyLock, Once},
};

use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::{NdTensor, prelude::*};
use serde::{Deserialize, Serialize};
use tokenizers::Tokenizer;

use crate::{
    Language, Window,
    mention::{Category, Impression, Link, Mention, Role},
    quotes::Quotes,
    text::{Span, plain_mark, simplified, simplify},
};

const START: i32 = 0;
const PARAGRAPH_BREAK: i32 = 2;
/// The longest input that the model was trained on.
const MOST_TOKENS: usize = 383;
/// Links less likely than this are dropped.
const FAINT: f32 = 0.003;
/// How many anaphors of a pass get a second look, and at most how many tokens that takes in before and after one.
const SECOND_LOOKS: usize = 2;
const LOOK: [usize; 2] = [40, 24];

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let model =
        ModelOptions::with_all_ops().prepack_weights(true).load_static_slice(include_bytes!("../model/reader.onnx"));
    model.expect("the embedded reader is malformed")
});
static TOKENIZER: LazyLock<Tokenizer> = LazyLock::new(|| {
    Tokenizer::from_bytes(include_bytes!("../model/tokenizer.json")).expect("the embedded tokenizer is malformed")
});

/// How much of the machine one window may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cores {
    /// For throughput, with other windows on the other cores.
    One,
    /// For the window that somebody is waiting on.
    All,
}

/// A source of readings. Tests count the calls, and the lab keeps the results between runs.
pub trait Read: Sync {
    fn read(&self, window: &Window, cores: Cores) -> Reading;
}

/// What the reader made of the tokens of one segment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading(pub(crate) Vec<Sighting>);

/// One token, seen as the anchor of a possible mention. Spans are in the segment's text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub anchor: Span,
    pub reach: Span,
    pub role: Role,
    /// `None` for anything but a person, an organization or a place.
    pub category: Option<Category>,
    /// The strongest link to it from within its window.
    pub wanted: f32,
    pub impression: Impression,
}

impl Sighting {
    /// The kind of a token that heads no mention is a guess, since the reader was never taught it.
    pub fn is_person(&self) -> bool {
        self.impression.person > 0.4 && (self.impression.mention > 0.4 || self.wanted > 0.2)
    }

    /// The mention, with this token's role and links.
    pub fn describe(&self, mention: Mention) -> Mention {
        Mention { role: self.role, impression: self.impression.clone(), ..mention }
    }
}

/// The embedded model, loaded on first use.
pub struct Reader;

impl Reader {
    /// Differs between any two builds whose readings may.
    pub const VERSION: &str = env!("READER_VERSION");

    /// Starts loading in the background, if that has not begun.
    pub fn warm_up() {
        static BEGUN: Once = Once::new();
        BEGUN.call_once(|| {
            std::thread::spawn(|| LazyLock::force(&MODEL));
            std::thread::spawn(|| LazyLock::force(&TOKENIZER));
        });
    }
}

impl Read for Reader {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        let tokens = tokenize(window);
        let [first, end] = [window.segment.start(), window.segment.end()]
            .map(|edge| tokens.iter().position(|token| token.span.end() > edge).unwrap_or(tokens.len()));
        // Text of rare characters has more tokens than its window was sized for, and is read in several passes.
        let step = if tokens.len() <= MOST_TOKENS { MOST_TOKENS } else { MOST_TOKENS * 2 / 3 };
        let passes = (first..end).step_by(step).flat_map(|from| {
            let to = end.min(from + step);
            let high = tokens.len().min(to + (MOST_TOKENS - (to - from)) / 4);
            let seen = if step == MOST_TOKENS { 0..tokens.len() } else { high.saturating_sub(MOST_TOKENS)..high };
            sight(&tokens[seen.clone()], from - seen.start..to - seen.start, window, cores)
        });
        Reading(passes.collect())
    }
}

struct Token {
    id: i32,
    /// In the window's text. Empty for a token that is only a word-start mark or a paragraph break.
    span: Span,
    ends_sentence: bool,
}

/// Tokenizes a plain spelling of the window, so that the style of its quotes or its script cannot change a result.
fn tokenize(window: &Window) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    for paragraph in window.text.split_inclusive('\n') {
        let (mut plain, mut origins) = (String::new(), Vec::new());
        let mut quotes = Quotes::default();
        for (at, c) in paragraph.char_indices() {
            match c {
                '—' if window.language != Language::Chinese => plain.push_str("--"),
                _ if matches!(plain_mark(c), '"' | '\'') => plain.push(quotes.curly(paragraph, at)),
                _ => plain.push(plain_mark(simplified(c))),
            }
            origins.resize(plain.len(), Span::new(start + at, start + at + c.len_utf8()));
        }
        let encoding = TOKENIZER.encode(plain.as_str(), false).expect("the tokenizer takes any text");
        for (&id, &(from, to)) in encoding.get_ids().iter().zip(encoding.get_offsets()) {
            let span = origins[from.min(origins.len() - 1)].join(origins[to.max(from + 1).min(origins.len()) - 1]);
            // A lone word-start mark claims the next character, which belongs to the token after it.
            if let Some(mark) = tokens.last_mut().filter(|mark| mark.span.end() > span.start()) {
                mark.span = Span::new(mark.span.start().min(span.start()), span.start());
            }
            tokens.push(Token {
                id: id as i32,
                span,
                ends_sentence: plain[..plain.ceil_char_boundary(to)].ends_with(['.', '!', '?', '。']),
            });
        }
        start += paragraph.len();
        if paragraph.ends_with('\n') {
            tokens.push(Token { id: PARAGRAPH_BREAK, span: Span::new(start, start), ends_sentence: true });
        }
    }
    tokens
}

/// Runs the model on `tokens`, and describes those at `own`.
fn sight(tokens: &[Token], own: Range<usize>, window: &Window, cores: Cores) -> Vec<Sighting> {
    let [link, before, after, role, kind, usage] = infer(tokens.iter().map(|token| token.id), cores);
    let segment = window.segment;
    let row = |output: &NdTensor<f32, 3>, index: usize| softmax(output.slice((0, index + 1)).to_vec());
    let within = |span: Span| {
        let span = span.clamp_to(segment);
        Span::new(span.start() - segment.start(), span.end() - segment.start())
    };
    let roles: Vec<Vec<f32>> = (0..tokens.len()).map(|index| row(&role, index)).collect();
    let mut wanted = vec![0.0_f32; tokens.len()];
    let links: Vec<Vec<f32>> = (0..tokens.len()).map(|index| row(&link, index)).collect();
    for (link, role) in links.iter().zip(&roles) {
        wanted.iter_mut().zip(&link[1..]).for_each(|(wanted, p)| *wanted = wanted.max(p * (1.0 - role[0])));
    }
    let describe = |index: usize| {
        let (role, kind, usage) = (&roles[index], row(&kind, index), row(&usage, index));
        let first = index.saturating_sub(argmax(&row(&before, index)));
        let last = (index + argmax(&row(&after, index))).min(tokens.len() - 1);
        let links =
            links[index][1..].iter().zip(tokens).filter(|(p, _)| **p > FAINT).map(|(&probability, token)| Link {
                start: (token.span.start() as isize - segment.start() as isize) as i16,
                length: token.span.len() as u16,
                probability,
            });
        Sighting {
            anchor: within(tokens[index].span),
            reach: within(tokens[first].span.join(tokens[last].span)),
            role: [Role::Subject, Role::Object, Role::Possessor, Role::Other][argmax(&role[1..])],
            category: [None, Some(Category::Person), Some(Category::Organization), Some(Category::Location)]
                [argmax(&kind)],
            wanted: wanted[index],
            impression: Impression {
                links: links.collect(),
                mention: 1.0 - role[0],
                subject: role[1],
                person: kind[1],
                group: usage[1],
                empty: usage[2],
                ambiguous: usage[3],
                ambiguous_alone: usage[3],
            },
        }
    };
    let own = own.filter(|&index| within(tokens[index].span).len() > 0);
    let mut sightings: Vec<(usize, Sighting)> = own.map(|index| (index, describe(index))).collect();
    look_again(window, tokens, &mut sightings, cores);
    sightings.into_iter().map(|(_, sighting)| sighting).collect()
}

/// The model learned ambiguity from examples of a sentence or two, and hardly sees it amid other prose. So where an
/// anaphor's sentence and the one before hold a noun that it may mean, the model is shown just those sentences.
fn look_again(window: &Window, tokens: &[Token], sightings: &mut [(usize, Sighting)], cores: Cores) {
    let text = simplify(&window.text[window.segment]);
    let marked = window.language.grammar(&text, &[Span::new(0, text.len())]).marked();
    let marked_at = |end: isize| marked.iter().find(|mention| mention.head.end() as isize == end);
    let suspect = |(index, Sighting { anchor, impression, .. }): &(usize, Sighting)| {
        let holds = |mention: &&Mention| anchor.start() < mention.head.end() && mention.head.end() <= anchor.end();
        marked.iter().find(holds)?.anaphor()?;
        let stretch = stretch(tokens, *index);
        let start = tokens[stretch.start].span.start() as isize - window.segment.start() as isize;
        let is_noun_within = |link: &&Link| {
            (start..anchor.start() as isize).contains(&link.start.into())
                && marked_at(link.start as isize + link.length as isize).is_none()
        };
        impression.links.iter().find(is_noun_within).map(|_| (*index, stretch, impression.ambiguous))
    };
    let mut suspects: Vec<(usize, Range<usize>, f32)> = sightings.iter().filter_map(suspect).collect();
    for _ in 0..SECOND_LOOKS {
        let Some((_, stretch, _)) = suspects.iter().max_by(|a, b| a.2.total_cmp(&b.2)).cloned() else { return };
        let [.., usage] = infer(tokens[stretch.clone()].iter().map(|token| token.id).chain([PARAGRAPH_BREAK]), cores);
        for (index, sighting) in sightings.iter_mut().filter(|(index, _)| stretch.contains(index)) {
            sighting.impression.ambiguous_alone = softmax(usage.slice((0, *index - stretch.start + 1)).to_vec())[3];
        }
        suspects.retain(|(index, ..)| !stretch.contains(index));
    }
}

/// The sentence of the token at `index`, with the one before if that is in its paragraph and fits.
fn stretch(tokens: &[Token], index: usize) -> Range<usize> {
    let paragraph = tokens[..index].iter().rposition(|token| token.id == PARAGRAPH_BREAK).map_or(0, |at| at + 1);
    let (earliest, latest) = (paragraph.max(index.saturating_sub(LOOK[0])), tokens.len().min(index + LOOK[1]));
    let start = (earliest..=index).rev().filter(|&at| at == 0 || tokens[at - 1].ends_sentence).take(2).last();
    start.unwrap_or(earliest)..(index..latest).find(|&at| tokens[at].ends_sentence).map_or(latest, |at| at + 1)
}

fn infer(ids: impl Iterator<Item = i32>, cores: Cores) -> [NdTensor<f32, 3>; 6] {
    thread_local!(static OWN_CORE: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1)));
    let ids: Vec<i32> = std::iter::once(START).chain(ids).collect();
    let ids = NdTensor::from_data([1, ids.len()], ids);
    let node = |name| MODEL.node_id(name).expect("the embedded reader lacks an input or output");
    let options = RunOptions::default().with_thread_pool((cores == Cores::One).then(|| OWN_CORE.with(Arc::clone)));
    let outputs = ["link", "before", "after", "role", "kind", "use"].map(node);
    let values = MODEL.run_n(vec![(node("ids"), ids.into())], outputs, Some(options)).expect("the reader failed");
    values.map(|value| value.try_into().expect("the reader's outputs are rows of logits"))
}

/// Scores as probabilities.
pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

/// The index of the first of the largest values.
fn argmax(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
