//! Scores the resolver on labelled text, and fits its weights to it.

pub mod conllu;
pub mod corpus;
pub mod descent;
pub mod fit;
mod matching;
pub mod misses;
pub mod score;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use corpus::Labelled;
use referent_prose::Format;
use referent_resolver::{Analysis, Cores, Read, Reader, Reading, Settings, Window, cores, in_parallel};

/// Analyses each text and gives it to `use_`, one text to a core. The results are in the order of the texts.
pub fn analyse<T: Send>(
    texts: &[Labelled],
    settings: &Arc<Settings>,
    reader: &dyn Read,
    use_: impl Fn(&Labelled, &Analysis) -> T + Sync,
) -> Vec<T> {
    in_parallel(texts, cores(), |labelled| {
        let mut analysis = Analysis::new(&labelled.text, Format::Plain, settings.clone());
        analysis.settle(reader, 1);
        use_(labelled, &analysis)
    })
}

/// The reader, reading each window only once however often the texts are analysed.
#[derive(Default)]
pub struct Remembering(Mutex<HashMap<u64, Reading>>);

impl Remembering {
    pub fn readings(&self) -> MutexGuard<'_, HashMap<u64, Reading>> {
        self.0.lock().expect("another thread panicked")
    }
}

impl Read for Remembering {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        let known = self.readings().get(&window.key()).cloned();
        known.unwrap_or_else(|| {
            let reading = Reader.read(window, cores);
            self.readings().insert(window.key(), reading.clone());
            reading
        })
    }
}
