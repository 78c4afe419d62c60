//! New words are escaped, and leave the markup around them whole.

use referent_prose::Format;

use crate::{open, prose};

/// The source once the last `old` of its prose is rewritten, which must then read as `new`.
#[track_caller]
fn rewritten(name: &str, source: &str, old: &str, new: &str) -> Option<String> {
    let document = open(name.parse().unwrap(), source);
    let mut expected = prose(&document);
    let start = expected.rfind(old).unwrap();
    let (span, text) = document.rewrite(start..start + old.len(), new)?;
    let source = [&source[..span.start], &text, &source[span.end..]].concat();
    expected.replace_range(start..start + old.len(), new);
    assert_eq!(prose(&open(document.format(), &source)), expected, "{source}");
    Some(source)
}

const CUE: &str = "00:01.000 --> 00:02.000\n";

#[test]
fn every_mark_reads_as_itself_once_inserted() {
    let unit = |text| format!("<trans-unit><source>a</source><target>{text}</target></trans-unit>");
    let text = "So she left.";
    let mut sources =
        ["markdown", "latex", "typst", "html", "rst", "asciidoc"].map(|name| (name, text.to_owned())).to_vec();
    sources.push(("vtt", format!("{CUE}{text}")));
    sources.push(("po", format!("msgid \"a\"\nmsgstr \"{text}\"")));
    sources.extend([("xliff", unit(text)), ("xliff", unit("<![CDATA[So she left.]]>"))]);
    for (name, source) in sources {
        for mark in ('!'..='~').filter(char::is_ascii_punctuation) {
            assert!(rewritten(name, &source, "she", &format!("A{mark}B {mark} C")).is_some(), "{name}: {mark}");
        }
    }
    assert_eq!(rewritten("xliff", &unit("she"), "she", "R&D"), Some(unit("R&amp;D")));
    assert_eq!(rewritten("xliff", &unit("<![CDATA[she]]>"), "she", "R&D"), Some(unit("<![CDATA[R&D]]>")));
    assert!(rewritten("xliff", &unit("<![CDATA[she]]>"), "she", "a]]>b").is_some());
    assert_eq!(rewritten("srt", &format!("{CUE}she"), "she", "<b>"), None);
}

#[test]
fn entities_escapes_and_breaks_do_not_stand_in_the_way() {
    let cues = |first, second| format!("{CUE}{first}\n\n{CUE}{second}");
    for (name, source, old, new, expected) in [
        ("html", "Zo&euml; left", "Zoë", "Ann", "Ann left"),
        ("html", "<i>they</i><br>were", "they were", "Ann Lee was", "<i>Ann Lee</i><br>was"),
        ("latex", r"Mr.~Ren\'e left", "Mr. René", "Mr. Lee", "Mr.~Lee left"),
        ("latex", "they\\footnote{So.} were", "they were", "Ann was", "Ann\\footnote{So.} was"),
        ("latex", "$x_i$ grows, and it", "it", "`x_i`", "$x_i$ grows, and $x_i$"),
        ("markdown", "`a b` grows", "`a b`", "Ann Lee", "Ann Lee grows"),
        ("text", "and then Ann\nlee", "Ann lee", "Bo", "and then Bo"),
        ("po", "msgid \"a\"\nmsgstr \"그\"\n\"녀는\"", "그녀는", "앤은", "msgid \"a\"\nmsgstr \"앤은\""),
        ("srt", &cues("they", "were late."), "they were", "Ann was", &cues("Ann", "was late.")),
        ("srt", &cues("王建", "国来了。"), "王建国", "李小明", &cues("李小", "明来了。")),
    ] {
        assert_eq!(rewritten(name, source, old, new).as_deref(), Some(expected));
    }
}

#[test]
fn nothing_is_offered_that_would_break_markup() {
    assert_eq!(rewritten("html", "<b>A</b>nn", "Ann", "Sue"), None);
    assert_eq!(rewritten("latex", r"\emph{Ann} Lee", "Ann Lee", "Bo"), None);
    assert_eq!(rewritten("latex", r"\texttt{Ann Lee}", "Ann", "Bo"), None);
    assert_eq!(open(Format::Docx, "Ann").rewrite(0..3, "Bo"), None);
}
