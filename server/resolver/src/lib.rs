//! Pronoun resolution for English, Chinese and Korean. No I/O and no LSP: start at [`Analysis`].

mod analysis;
mod cast;
mod counts;
mod declared;
mod language;
mod lexicon;
mod link;
mod mention;
mod quotes;
mod reader;
mod rewrite;
mod sentence;
mod settings;
mod survey;
mod text;
mod threads;
mod translation;
mod window;

pub use analysis::{
    Analysis, At, Done, Entity, Finding, Job, Kind, Limits, MentionRef, NumberSource, Original, Problem, Reason,
    Resolution, Rule, Scope, Scored, Sense, is_cast,
};
pub use cast::GenderSource;
pub use counts::{Counter, Counts, Tables};
pub use declared::{Anchor, Character, Correction, Declared};
pub use language::{
    Language,
    chinese::{Features, NameTagger},
};
pub use link::{Evidence, Feature, Side, Weights};
pub use mention::{Category, Gender, Number};
pub use reader::{Cores, Read, Reader, Reading, softmax};
pub use rewrite::{Edit, Renaming};
pub use settings::{Ranker, Settings};
pub use text::simplify;
pub use threads::{cores, in_parallel};
pub use translation::{Comparison, Pair};
pub use window::Window;
