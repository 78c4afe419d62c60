//! Reads a user's file as text, or says why it cannot be, and writes ours whole or not at all.

use std::{
    fs::File,
    io::{Read, Write, stdin},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

/// Some thirty times *Middlemarch*.
pub const SIZE_LIMIT: usize = 64 << 20;

pub fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes <= SIZE_LIMIT, "the text is over the limit of {} MiB; split it into parts", SIZE_LIMIT >> 20);
    Ok(())
}

/// The text of a file, or of standard input for `-`, without a byte order mark.
pub fn read(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len())?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let line =
                1 + error.as_bytes()[..error.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            anyhow!("line {line} is not UTF-8; save the file as UTF-8 text")
        })?;
        ensure!(!text.contains('\0'), "it has NUL bytes, so it is binary or UTF-16; save the file as UTF-8 text");
        Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file in one step, so that a crash leaves either the old one or the new.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let path = path.canonicalize().unwrap_or(std::path::absolute(path)?);
        // Made as any file is, with the user's usual permissions rather than a temporary file's.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        anyhow::Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// An error names the file and the line.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = read(path)?;
    toml::from_str(&text).map_err(|error| {
        let line =
            1 + text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))].matches('\n').count();
        anyhow!("{}, line {line}: {}", path.display(), error.message())
    })
}
