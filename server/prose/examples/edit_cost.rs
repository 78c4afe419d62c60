//! Times opening each file that it is given, and typing one letter at 200 places in its prose.

use std::{env::args, fs::read_to_string, io::Result, time::Instant};

use referent_prose::{Document, Format};

const EDITS: usize = 200;

fn main() -> Result<()> {
    for path in args().skip(1) {
        let (text, mut document) = (read_to_string(&path)?, Document::new(Format::of_path(path.as_ref())));
        let mut insert = |at: fn(&Document, usize) -> usize, step, text: &str| {
            let (at, start) = (at(&document, step), Instant::now());
            document.edit((at..at).into(), text);
            start.elapsed()
        };
        let opening = insert(|_, _| 0, 0, &text);
        let mut edits: Vec<_> = (0..EDITS).map(|step| insert(paragraph_start, step, "a")).collect();
        edits.sort();
        println!("{path}: {} bytes, open {opening:.1?}, edit p95 {:.1?}", text.len(), edits[EDITS * 95 / 100]);
    }
    Ok(())
}

/// Where the paragraph that is `step` parts of the way through the prose begins in the source.
fn paragraph_start(document: &Document, step: usize) -> usize {
    let at = document.prose_len() * step / EDITS;
    document.paragraphs(at..at + 1).next().map_or(0, |(start, _)| document.source_span(start..start + 1).start)
}
