//! The reader's outputs, kept between runs so that work on the ranker need not wait for it.

use anyhow::Result;
use referent_resolver::Reader;
use referent_workbench::Remembering;

/// Does some work with the stored readings, and stores any new ones.
pub fn with_stored(work: impl FnOnce(&Remembering) -> Result<()>) -> Result<()> {
    let (reader, file) = (Remembering::default(), format!("{}/target/readings-{}.bin", crate::ROOT, Reader::VERSION));
    *reader.readings() =
        std::fs::read(&file).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default();
    let stored = reader.readings().len();
    work(&reader)?;
    if reader.readings().len() > stored {
        std::fs::write(file, postcard::to_stdvec(&*reader.readings())?)?;
    }
    Ok(())
}
