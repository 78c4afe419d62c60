//! Fingerprints the model and the code that readings depend on, so that stored readings lapse when either changes.

use std::{fs, io, path::Path};

use xxhash_rust::xxh3::Xxh3;

const INPUTS: [&str; 5] = ["model", "src/reader", "src/mention.rs", "src/quotes.rs", "src/text.rs"];

fn main() -> io::Result<()> {
    let mut hash = Xxh3::new();
    for input in INPUTS {
        println!("cargo::rerun-if-changed={input}");
        add(Path::new(input), &mut hash)?;
    }
    println!("cargo::rustc-env=READER_VERSION={}-{:x}", env!("CARGO_PKG_VERSION"), hash.digest());
    Ok(())
}

fn add(path: &Path, hash: &mut Xxh3) -> io::Result<()> {
    if path.is_file() {
        hash.update(&fs::read(path)?);
        return Ok(());
    }
    let mut entries = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| add(entry, hash))
}
