//! The neural reader: for each token of a segment, whether it heads a mention and what it points at.

mod network;
mod tokens;

use std::{
    ops::Range,
    sync::{LazyLock, Once},
};

pub use network::{Cores, softmax};
use network::{Logits, MOST_TOKENS, States};
use serde::{Deserialize, Serialize};
use tokens::{Token, Tokenized};

use crate::{
    Window,
    mention::{Category, Impression, Link, Mention, Role},
    text::Span,
};

/// Links less likely than this are dropped.
const FAINT: f32 = 0.003;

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
            std::thread::spawn(|| LazyLock::force(&network::MODEL));
            std::thread::spawn(|| LazyLock::force(&tokens::TOKENIZER));
        });
    }
}

impl Read for Reader {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        let Tokenized { chunks, skipped, tokens } = Tokenized::new(window);
        // From the last, since the threads that read the windows before this one are at work on the others.
        let pieces = chunks.iter().flat_map(|ids| ids.chunks(MOST_TOKENS));
        let states: Vec<States> = pieces.rev().map(|ids| States::cached(ids, cores)).collect();
        let rows: Vec<&[f32]> = states.iter().rev().flat_map(|states| states.rows().skip(1)).skip(skipped).collect();
        let start = states.last().and_then(|first| first.rows().next());
        let sightings = passes(&tokens, window.segment).flat_map(|(seen, own)| {
            let logits = Logits::of(start.into_iter().chain(rows[seen.clone()].iter().copied()), cores);
            sight(&logits, &tokens[seen], own, window.segment)
        });
        Reading(sightings.collect())
    }
}

/// The tokens that each pass sees, and which of those it describes. There is one pass, except where rare characters
/// make more tokens than the window was sized for.
fn passes(tokens: &[Token], segment: Span) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let [first, end] = [segment.start(), segment.end()]
        .map(|edge| tokens.iter().position(|token| token.span.end() > edge).unwrap_or(tokens.len()));
    let step = if tokens.len() <= MOST_TOKENS { MOST_TOKENS } else { MOST_TOKENS * 2 / 3 };
    (first..end).step_by(step).map(move |from| {
        let to = end.min(from + step);
        let high = tokens.len().min(to + (MOST_TOKENS - (to - from)) / 4);
        let seen = if step == MOST_TOKENS { 0..tokens.len() } else { high.saturating_sub(MOST_TOKENS)..high };
        (seen.clone(), from - seen.start..to - seen.start)
    })
}

/// Describes the tokens at `own`.
fn sight(logits: &Logits, tokens: &[Token], own: Range<usize>, segment: Span) -> Vec<Sighting> {
    let Logits { link, before, after, role, kind, usage } = logits;
    let within = |span: Span| {
        let span = span.clamp_to(segment);
        Span::new(span.start() - segment.start(), span.end() - segment.start())
    };
    let roles: Vec<Vec<f32>> = (0..tokens.len()).map(|index| role.probabilities(index)).collect();
    let mut wanted = vec![0.0_f32; tokens.len()];
    let links: Vec<Vec<f32>> = (0..tokens.len()).map(|index| link.probabilities(index)).collect();
    for (link, role) in links.iter().zip(&roles) {
        wanted.iter_mut().zip(&link[1..]).for_each(|(wanted, p)| *wanted = wanted.max(p * (1.0 - role[0])));
    }
    let describe = |index: usize| {
        let (role, kind, usage) = (&roles[index], kind.probabilities(index), usage.probabilities(index));
        let first = index.saturating_sub(argmax(&before.probabilities(index)));
        let last = (index + argmax(&after.probabilities(index))).min(tokens.len() - 1);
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
            },
        }
    };
    own.filter(|&index| within(tokens[index].span).len() > 0).map(describe).collect()
}

/// The index of the first of the largest values.
fn argmax(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
