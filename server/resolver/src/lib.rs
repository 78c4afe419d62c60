//! Pronoun resolution for English, Chinese and Korean. No I/O and no LSP: start at [`Analysis`].

mod analysis;
mod cast;
mod counts;
mod language;
mod lexicon;
mod link;
mod mention;
mod quotes;
mod reader;
mod sentence;
mod settings;
mod survey;
mod text;
mod window;

pub use analysis::{
    Analysis, Done, Entity, Job, Kind, MentionRef, NumberSource, Reason, Resolution, Scope, Scored, Sense,
};
pub use cast::GenderSource;
pub use counts::{Counter, Counts, Tables};
pub use language::{
    Language,
    chinese::{Features, NameTagger},
};
pub use link::{Evidence, Feature, Side, Weights};
pub use mention::{Category, Gender, Number};
pub use reader::{Cores, Read, Reader, Reading, softmax};
pub use settings::{Ranker, Settings};
pub use text::simplify;
pub use window::Window;

/// How many threads this machine runs at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
