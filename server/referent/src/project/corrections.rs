//! The file of pins, ignores and other corrections. It is only ever added to, so a writer's comments in it stay.

use std::{
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use referent_resolver::Correction;
use serde::{Deserialize, Serialize};

use crate::files;

pub const FILE: &str = "referent-corrections.toml";
const VERSION: u32 = 1;
const HEADER: &str =
    "# Corrections to Referent's answers, made from the editor. Delete an entry to undo it; a later one wins.";

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Entries {
    #[serde(default)]
    correction: Vec<Correction>,
}

/// None if there is no such file.
pub fn read(path: &Path) -> Result<Vec<Correction>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let Versioned { version } = files::read_toml(path)?;
    ensure!(
        version == VERSION,
        "{} is of version {version}, and this Referent reads version {VERSION}; please update it",
        path.display()
    );
    Ok(files::read_toml::<Entries>(path)?.correction)
}

/// Adds to what the file holds at this moment, under a lock that other editors respect. A broken file is left alone.
pub fn add(path: &Path, correction: Correction) -> Result<()> {
    let _lock = lock(path)?;
    if read(path)?.last() == Some(&correction) {
        return Ok(());
    }
    let stored = if path.exists() { files::read(path)? } else { format!("{HEADER}\nversion = {VERSION}\n") };
    let text = format!("{}\n\n{}", stored.trim_end(), toml::to_string(&Entries { correction: vec![correction] })?);
    toml::from_str::<Entries>(&text)
        .with_context(|| format!("cannot add to {}: write its entries as [[correction]] tables", path.display()))?;
    files::write(path, &text)
}

/// The file itself is replaced on every write, so the lock is on its folder, or where folders cannot be opened,
/// on a file named after it among the temporary ones.
fn lock(path: &Path) -> Result<File> {
    let mut name = DefaultHasher::new();
    path.hash(&mut name);
    let file = match cfg!(unix) {
        true => File::open(path.parent().unwrap_or(path)),
        false => File::create(std::env::temp_dir().join(format!("referent-{:x}.lock", name.finish()))),
    };
    file.and_then(|file| file.lock().map(|()| file)).with_context(|| format!("cannot lock {}", path.display()))
}
