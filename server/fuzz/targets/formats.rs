//! Every format's parser: edits give the prose of a fresh open, and all of it has a place in the source.
#![no_main]

mod script;

use referent_prose::{Document, Format, SourceSpan};
use script::Script;

fn open(format: Format, text: &str) -> Document {
    let mut document = Document::new(format);
    document.edit(SourceSpan { start: 0, end: 0 }, text);
    document
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Script { format, text, edits, result }) = Script::new(bytes) else { return };
    format.flaw(&text);
    for format in [format].into_iter().chain(format.source_side()) {
        let (mut document, fresh) = (open(format, &text), open(format, &result));
        edits.iter().for_each(|(span, typed)| _ = document.edit(*span, typed));
        let prose = fresh.prose(0..fresh.prose_len());
        assert_eq!(document.prose(0..document.prose_len()), prose);
        for (at, c) in prose.char_indices().filter(|&(_, c)| c != '\n') {
            let span = document.source_span(at..at + c.len_utf8());
            assert_eq!(span, fresh.source_span(at..at + c.len_utf8()));
            assert!(result.get(span.start..span.end).is_some());
        }
        for (at, _) in result.char_indices() {
            assert!(document.prose_offset_near(at) <= prose.len());
        }
        document
            .units()
            .for_each(|unit| drop(document.prose(document.prose_between(unit.target.unwrap_or(unit.source)))));
    }
});
