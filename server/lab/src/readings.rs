//! The reader's outputs, kept between runs so that work on the ranker need not wait for it.

use anyhow::Result;
use referent_workbench::Remembering;

/// Delete this file after any change to the model or to `reader.rs`.
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/readings.bin");

/// Does some work with the stored readings, and stores any new ones.
pub fn with_stored(work: impl FnOnce(&Remembering) -> Result<()>) -> Result<()> {
    let reader = Remembering::default();
    *reader.readings() =
        std::fs::read(FILE).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default();
    let stored = reader.readings().len();
    work(&reader)?;
    if reader.readings().len() > stored {
        std::fs::write(FILE, postcard::to_stdvec(&*reader.readings())?)?;
    }
    Ok(())
}
