//! In every format, any edits give what a fresh open gives.

use referent_prose::{Document, Format, SourceSpan};

use crate::{open, prose};

const SEEDS: u64 = 10;
const COMMON: &str = "\n¦\n\n¦\n\n¦\r\n¦\r¦\u{2028}¦    ¦*¦`¦\\¦&amp;¦😀¦𠮷¦ᄒ¦ᅡ¦ᆫ¦\u{feff}¦他来了。¦Same again.\n\n¦\
    Ann waited by the door for a long time¦and then she left the house for good.\n";
const XML: &str = "<¦>¦\"¦<!-- referent: off -->¦<![CDATA[she]]>¦<ph>¦</ph>¦<sub>¦</sub>¦<x a=\"";
const MARKDOWN: &str = "```\n¦---\n¦- ¦> ¦# ¦[a]¦[a]: b\n¦<!--¦-->¦^[¦]¦^[A note.]";

/// Each format with pieces of its markup, and openers that can reach any distance, which are drawn seldom.
const FORMATS: [(&str, &[&str], &str); 12] = [
    ("a.txt", &[MARKDOWN], ""),
    ("a.md", &[MARKDOWN], ""),
    ("a.docx", &["\t"], ""),
    (
        "a.tex",
        &[r"{a}¦}¦$¦$$¦\[¦\]¦%¦% referent: off¦\footnote{A note.}¦\section{A}¦\item ¦\'e¦\verb|¦|¦\end{verbatim}"],
        r"\footnote{¦\label{¦\section{¦\setlength{a}{¦{¦\begin{verbatim}¦\documentclass¦\begin{document}",
    ),
    (
        "a.typ",
        &["#emph[¦]¦#footnote[¦#footnote[A note.]¦$¦#f(¦)¦\"¦= ¦- ¦// referent: off\n¦*/¦#let a = "],
        "```¦/*¦```a\n",
    ),
    (
        "a.html",
        &[XML, "<p>¦<p>¦<p>¦</p>¦<br>¦<span class=footnote>A note.</span>¦</span>¦</code>¦</pre>¦</script>¦-->"],
        "<!--¦<code>¦<pre>¦<script>¦<span class=footnote>¦<span>",
    ),
    ("a.rst", &["::\n\n¦\n.. ¦\n.. note:: ¦\n.. referent: off\n¦\n- ¦\n====\n¦``¦:math:¦ [1]_¦\n  ¦| "], ""),
    (
        "a.adoc",
        &["footnote:[¦]¦footnote:[A note.]¦\n[source]\n¦\n// referent: off\n¦\n* ¦\n== ¦\n____\n¦ |"],
        "\n----\n¦\n////\n",
    ),
    (
        "a.vtt",
        &["\n\n1\n00:01.000 --> 00:02.000\n¦\n00:01.000 --> 00:02.000\n¦\n\nNOTE referent: off¦\n- ¦<i>¦...¦7"],
        "",
    ),
    (
        "a.po",
        &[
            "\nmsgid \"a\"\nmsgstr \"¦\nmsgid \"¦\nmsgstr \"¦\nmsgid_plural \"¦\"¦\"\n\"¦\n#, fuzzy¦\n#~ ¦\n# referent: off¦\\n",
        ],
        "",
    ),
    (
        "a.xlf",
        &[
            XML,
            "<unit><source>a</source><target>¦<trans-unit><source>¦<target state='new'>¦</target>¦</unit>¦<segment>¦\
            <mrk mtype='seg' mid='1'>¦</mrk>¦<alt-trans>¦</alt-trans>¦-->¦]]>",
        ],
        "<!--¦<![CDATA[",
    ),
    (
        "a.tmx",
        &[
            XML,
            "<tu><tuv lang='en'><seg>a</seg><tuv lang='zh'><seg>¦<tu><tuv lang='zh'><seg>¦<tuv lang='en'><seg>¦</seg>¦\
            <header srclang='zh'>¦<header srclang='en'>¦-->",
        ],
        "<!--",
    ),
];

#[test]
fn any_edits_give_the_prose_of_a_fresh_open() {
    for (file, markup, openers) in FORMATS {
        let parts: Vec<&str> = markup.iter().chain([&COMMON]).flat_map(|parts| parts.split('¦')).collect();
        let openers: Vec<&str> = openers.split('¦').collect();
        for seed in 0..SEEDS {
            let mut random = fastrand::Rng::with_seed(seed);
            let draw = |random: &mut fastrand::Rng, count: usize, rarity: usize| -> String {
                let mut part = || {
                    let parts = if random.usize(..rarity) == 0 { &openers } else { &parts };
                    parts[random.usize(..parts.len())]
                };
                (0..count).map(|_| part()).collect()
            };
            let format = Format::of_path(file.as_ref());
            let format = format.source_side().filter(|_| seed % 3 == 0).unwrap_or(format);
            let mut source = draw(&mut random, if seed < 2 { 4000 } else { 900 }, 1000);
            let mut document = open(format, &source);
            for _ in 0..40 {
                let start = source.floor_char_boundary(random.usize(..=source.len()) * usize::from(random.u8(..8) > 0));
                let end = source.floor_char_boundary(start + random.usize(..30));
                let count = random.usize(..3);
                let text = draw(&mut random, count, 20);
                let mut patched = prose(&document);
                let change = document.edit(SourceSpan { start, end }, &text);
                source.replace_range(start..end, &text);
                patched.replace_range(change.old, &document.prose(change.new));
                assert!(patched == prose(&document), "{file}, seed {seed}");
                assert!(
                    observed(&document, &source) == observed(&open(format, &source), &source),
                    "{file}, seed {seed}"
                );
            }
        }
    }
}

/// All that can be seen of a document. On the way, checks that its offsets lead there and back.
fn observed(document: &Document, source: &str) -> impl PartialEq + use<> {
    let paragraph = |(start, text): (usize, &str)| {
        let span = document.source_span(start..start + text.len());
        assert!(source.get(span.start..span.end).is_some());
        assert_eq!(document.prose_offset(span.start), Some(start));
        assert_eq!(document.prose_between(span), start..start + text.len() - 1);
        let rewritten = document.rewrite(start..start + text.len() - 1, "a & b");
        (text.to_owned(), span, document.is_switched_off(span.start), rewritten)
    };
    let paragraphs: Vec<_> = document.paragraphs(0..document.prose_len()).map(paragraph).collect();
    (paragraphs, document.units().collect::<Vec<_>>())
}
