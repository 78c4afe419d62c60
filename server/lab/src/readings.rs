//! The reader's outputs, kept between runs so that work on the ranker need not wait for it.

use std::{collections::HashMap, sync::Mutex};

use referent_resolver::{Cores, Read, Reader, Reading, Window};

/// Delete this file after any change to the model or to `reader.rs`.
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/readings.bin");

pub struct Readings(Mutex<HashMap<u64, Reading>>);

impl Readings {
    pub fn open() -> Self {
        let stored = std::fs::read(FILE).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
        Self(Mutex::new(stored.unwrap_or_default()))
    }

    fn stored(&self) -> std::sync::MutexGuard<'_, HashMap<u64, Reading>> {
        self.0.lock().expect("another thread panicked")
    }

    pub fn save(&self) -> anyhow::Result<()> {
        Ok(std::fs::write(FILE, postcard::to_stdvec(&*self.stored())?)?)
    }
}

impl Read for Readings {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        let known = self.stored().get(&window.key()).cloned();
        known.unwrap_or_else(|| {
            let reading = Reader.read(window, cores);
            self.stored().insert(window.key(), reading.clone());
            reading
        })
    }
}
