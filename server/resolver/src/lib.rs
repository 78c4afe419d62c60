//! Pronoun resolution for English, Chinese and Korean. No I/O and no LSP: start at [`Analysis`].

mod analysis;
mod cast;
mod language;
mod lexicon;
mod link;
mod mention;
mod quotes;
mod reader;
mod sentence;
mod survey;
mod text;
mod window;

pub use analysis::{Analysis, Done, Entity, Job, Kind, MentionRef, Resolution, Scope, Scored, Sense};
pub use language::Language;
pub use link::{Evidence, Feature, Side, Weights};
pub use mention::{Category, Gender, Number};
pub use reader::{Cores, Read, Reader, Reading, softmax};
pub use text::simplify;
pub use window::Window;

/// How many threads this machine runs at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What answers depend on besides the text.
#[derive(Clone, Debug)]
pub struct Settings {
    pub weights: Weights,
}

impl Default for Settings {
    fn default() -> Self {
        Self { weights: Weights::built_in() }
    }
}
