//! What counts as prose in each format, and that edits keep it right.

use referent_prose::{Document, Format, SourceSpan};
use unicode_normalization::UnicodeNormalization;

fn open(format: Format, source: &str) -> Document {
    let mut document = Document::new(format);
    document.edit(SourceSpan { start: 0, end: 0 }, source);
    document
}

fn prose(document: &Document) -> String {
    document.prose(0..document.prose_len())
}

#[track_caller]
fn check(format: Format, source: &str, expected: &str) {
    assert_eq!(prose(&open(format, source)), expected);
}

/// The source behind the first `word` of the prose.
fn written<'a>(format: Format, source: &'a str, word: &str) -> &'a str {
    let document = open(format, source);
    let start = prose(&document).find(word).unwrap();
    let span = document.source_span(start..start + word.len());
    assert_eq!(document.prose_offset(span.start), Some(start));
    &source[span.start..span.end]
}

#[test]
fn hard_wraps_are_undone_even_at_a_full_stop() {
    check(
        Format::Plain,
        "Ann walked down to the harbour and met\r\nTom, who had waited there for an hour.\r\nHe was cold and rather ill-\r\ntempered.\r\n\r\nShe was not.",
        "Ann walked down to the harbour and met Tom, who had waited there for an hour. He was cold and rather ill-tempered.\nShe was not.\n",
    );
}

#[test]
fn chinese_wraps_leave_no_space_and_korean_wraps_leave_one() {
    check(
        Format::Plain,
        "　　王小明一大早就到了车站，等了很久王\n先生才来，两个人一起上了开往北京的车。\n　　他很高兴。",
        "王小明一大早就到了车站，等了很久王先生才来，两个人一起上了开往北京的车。\n他很高兴。\n",
    );
    check(
        Format::Plain,
        "김수희는 아침 일찍 역에 나가서 김\n대표를 기다렸다.",
        "김수희는 아침 일찍 역에 나가서 김 대표를 기다렸다.\n",
    );
}

#[test]
fn unwrapped_lines_headings_and_list_items_are_paragraphs() {
    let text = "Chapter One\nAnn came home late, and found the door open.\nShe stopped.\n- milk\n- bread\n";
    check(Format::Plain, text, text);
}

#[test]
fn decomposed_text_is_composed_and_keeps_its_place() {
    let source: String = "\u{feff}Zoë와 그녀는 왔다.".nfd().collect();
    check(Format::Plain, &source, "Zoë와 그녀는 왔다.\n");
    assert_eq!(written(Format::Plain, &source, "그녀"), "그녀".nfd().collect::<String>());
}

#[test]
fn urls_are_not_prose() {
    check(Format::Plain, "See https://example.org/his/it now.", "See now.\n");
    check(Format::Markdown, "见https://example.org/a他来了，https://example.org/他。", "见他来了，。\n");
}

#[test]
fn markdown_keeps_only_its_prose() {
    check(
        Format::Markdown,
        "\u{feff}---\ntitle: He\n---\n# On *it*\n\nCall ``it()`` or [her](http://a.b/she)[^1] ![him](x.png) <https://a.b>\nnow.\n\n```\nshe\n```\n\n    he\n\n- one\n  - two\n\n<!-- it -->\n\n|a|b|\n|-|-|\n|c|d|",
        "On it\nCall `it()` or her now.\none\ntwo\na\nb\nc\nd\n",
    );
}

#[test]
fn a_scene_break_at_the_top_is_not_front_matter() {
    check(Format::Markdown, "---\n\nAnn left.\n\n---\n\nTom came.", "Ann left.\nTom came.\n");
}

#[test]
fn markup_entities_and_escapes_keep_words_in_place() {
    let source = "> A \\* b &amp; c & d; **Ann**&nbsp;Lee and Zo&euml; saw\n> *her*.";
    check(Format::Markdown, source, "A * b & c & d; Ann Lee and Zoë saw her.\n");
    for (word, expected) in [("Ann Lee", "Ann**&nbsp;Lee"), ("Zoë", "Zo&euml;"), ("saw", "saw"), ("her", "her")] {
        assert_eq!(written(Format::Markdown, source, word), expected);
    }
}

#[test]
fn any_edits_give_the_prose_of_a_fresh_open() {
    let parts: Vec<&str> =
        "\n|\n\n|\n\n|\r\n|\r|\u{2028}|```\n|---\n|- |> |    |# |`|*|[a]|[a]: b\n|<!--|-->|\\|&amp;|😀|𠮷|ᄒ|ᅡ|ᆫ|\
        他来了。|Same again.\n\n|Ann waited by the door for a long time|and then she left the house for good.\n"
            .split('|')
            .collect();
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let format = [Format::Plain, Format::Markdown][seed as usize % 2];
        let draw = |random: &mut fastrand::Rng, count| (0..count).map(|_| parts[random.usize(..parts.len())]).collect();
        let mut source: String = draw(&mut random, if seed < 6 { 4000 } else { 500 });
        let mut document = open(format, &source);
        for _ in 0..60 {
            let start = source.floor_char_boundary(random.usize(..=source.len()) * usize::from(random.u8(..8) > 0));
            let end = source.floor_char_boundary(start + random.usize(..30));
            let count = random.usize(..3);
            let text: String = draw(&mut random, count);
            let mut patched = prose(&document);
            let change = document.edit(SourceSpan { start, end }, &text);
            source.replace_range(start..end, &text);

            let fresh = open(format, &source);
            patched.replace_range(change.old, &document.prose(change.new));
            assert_eq!(patched, prose(&fresh), "seed {seed}");
            assert_eq!(prose(&document), patched, "seed {seed}");
            for (start, text) in fresh.paragraphs(0..fresh.prose_len()) {
                let range = start..start + text.len();
                assert_eq!(document.source_span(range.clone()), fresh.source_span(range), "seed {seed}");
            }
        }
    }
}
