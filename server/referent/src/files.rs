//! Reads a user's file as text, or says why it cannot be, and writes ours whole or not at all.

use std::{
    fs::File,
    io::{Read, Write, stdin},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use referent_prose::Format;
use serde::de::DeserializeOwned;

use crate::docx;

/// Some thirty times *Middlemarch*.
pub const SIZE_LIMIT: usize = 64 << 20;
/// How both a .doc file and an encrypted .docx begin.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes <= SIZE_LIMIT, "the text is over the limit of {} MiB; split it into parts", SIZE_LIMIT >> 20);
    Ok(())
}

/// The text of a file, or of standard input for `-`, without a byte order mark. Its extension gives its format.
pub fn read(path: &Path) -> Result<String> {
    read_as(path, Format::of_path(path))
}

/// Like [`read`]. It is an error if the text is plainly not in that format.
pub fn read_as(path: &Path, format: Format) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len())?;
        ensure!(
            !bytes.starts_with(COMPOUND_FILE),
            "it is an old .doc file or is encrypted; save it as .docx, without a password"
        );
        let text = if Format::of_path(path) == Format::Docx { docx::text(&bytes)? } else { decode(&bytes)? };
        check_size(text.len())?;
        format.flaw(&text).map_or(Ok(text), |flaw| Err(anyhow!(flaw)))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !text.contains('\0'),
        "it has NUL bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark; save the file as UTF-8 text"
    );
    let line = || text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
    ensure!(!is_malformed, "line {} is not {}; save the file as UTF-8 text", line(), encoding.name());
    Ok(text.into_owned())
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
