//! Plain text and Markdown.

use referent_prose::Format;
use unicode_normalization::UnicodeNormalization;

use crate::{check, written};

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
