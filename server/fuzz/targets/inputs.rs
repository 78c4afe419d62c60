//! The other parsers: protocol frames, Word files, CorefUD, weights and count tables.
#![no_main]
#![allow(dead_code, reason = "the program has no library, so whole modules of it are built in")]

#[path = "../../referent/src/docx.rs"]
mod docx;
#[path = "../../referent/src/files.rs"]
mod files;
#[path = "../../referent/src/lsp/frames.rs"]
mod frames;

use std::io::{Cursor, Write};

use referent_resolver::{Counts, Weights};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A sound archive around the bytes, which would otherwise never get past its checksums.
fn as_word(xml: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["word/document.xml", "word/footnotes.xml"] {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        archive.write_all(xml)?;
    }
    Ok(archive.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for mut stream in [bytes, &[format!("Content-Length: {}\r\n\r\n", bytes.len()).as_bytes(), bytes].concat()] {
        while frames::read(&mut stream).is_some() {}
    }
    drop(docx::text(&as_word(bytes).expect("the archive is in memory")));
    drop(referent_workbench::conllu::parse("", text.lines().map(|line| Ok(line.into()))));
    drop((Weights::parse(&text), Counts::parse(&text)));
});
