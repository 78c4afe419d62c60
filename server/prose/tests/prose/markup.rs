//! LaTeX, Typst, HTML, reStructuredText, AsciiDoc and subtitles.

use referent_prose::Format::{self, *};

use crate::{check, open, prose, written};

#[test]
fn latex_keeps_only_its_prose() {
    let source = r#"\documentclass[12pt]{book}
\usepackage{him}

\newcommand{\she}[1]{it #1}
\begin{document}
\chapter*{On \emph{it}}\label{ch:it}
\noindent Zo\"{e} and Ren\'ee met Mr.~Fran\c{c}ois~\cite[p.~3]{her} % not him
at 5\% of $x_i$---``well''\ldots{} See \ref{a}, \verb|it{| and \texttt{a\_b}
\[ he = she \]
\textcolor{red}{in} \href{http://a.b/%20}{her} {\bfseries \LaTeX{}} book.\\[2pt]
So.
\begin{verbatim}
she

he
\end{verbatim}
\setlength{\a}{1pt}\begin{itemize}[a]\item one \item two\end{itemize}
\begin{tabular}{l|p{2cm}} a & b \end{tabular}
\end{document}
She is gone."#;
    check(
        Latex,
        source,
        "On it\nZoë and Renée met Mr. François at 5% of `x_i`—“well”… See `a`, `it{` and `a_b` in her LaTeX book. So.\n\
         one\ntwo\na\nb\n",
    );
    assert_eq!(written(Latex, source, "Renée"), r"Ren\'ee");
}

#[test]
fn typst_keeps_only_its_prose() {
    let source = "#set text(font: \"He\")\n#let it(x) = {\n  [she]\n\n  x\n}\n= On _it_ <it>\n\nAnn #emph[met] *Zo\\u{eb}* // not him\n\
        at $x_i$ --- see @a, `it()` and #link(\"http://a.b\")[her] \\#1.\n\n```rust\nshe\n\nhe\n```\n\n$ he = she $\n\n\
        /* a\n\nb */\n- one\n- two\n#table(columns: 2, [a], [b])";
    check(Typst, source, "On it\nAnn met Zoë at `x_i` — see `@a`, `it()` and her #1.\none\ntwo\na\nb\n");
}

#[test]
fn html_keeps_only_its_prose() {
    let source = "<!DOCTYPE html><html><head><title>He</title><style>p > a { it: 1 }</style>\
        <SCRIPT>if (a<b) she('</p>')</SCRIPT></head><body><h1>On <i>it</i></h1>\n<p class=a title='<b>him</b>'>Zo&euml; \
        met&nbsp;<a href=\"she\">her</a><sup class=\"reference\">[1]</sup><br>at <code>a&lt;<b>b</b></code> as 1 < 2.<!-- he -->\
        <p><ruby>他<rt>tā</rt></ruby>来了<pre>she\n<p>he</pre><ul><li>one<li>two</ul><table><tr><td>a<td>b</table>";
    check(Html, source, "On it\nZoë met her at `a<b` as 1 < 2.\n他来了\none\ntwo\na\nb\n");
}

#[test]
fn rst_keeps_only_its_prose() {
    let source = "=====\nOn *it*\n=====\n\n:Author: He\n\n.. _she:\n\nAnn met **Zoë** [1]_ at :math:`x_i`, ``it()`` and `her\n\
        <http://a.b/she>`__ in Paris_ \\*\n- as snake_case::\n\n    she\n\n    he\n\n.. code:: rust\n\n   it\n\n.. note:: Tom\n   came.\n\n\
        ..\n   him\n\n- one\n  more\n- two\n\n他\\ *很*\\ 好\n\n+---+---+\n| a | b |\n+---+---+\n\n.. [1] A note.\n";
    check(
        Rst,
        source,
        "On it\nAnn met Zoë at `x_i`, `it()` and her in Paris * - as snake_case:\nTom came.\none more\ntwo\n他很好\na\nb\nA note.\n",
    );
}

#[test]
fn asciidoc_keeps_only_its_prose() {
    let source = "= On _it_\n:author: He\n\n[[she]]\nAnn met *Zo&#235;* [sic] at stem:[x_i], `+it()+` and +\n// not him\n\
        https://a.b/she[her] in \"`[.a]#snake_case#`\" image:a.png[him]<<a,now>>.\n\n[source,rust]\n----\nshe\n\nhe\n----\n\n it\n\n\
        ////\nhim\n////\nNOTE: Tom\ncame.\n\n____\n* one\n* two\n____\n\n|===\n|a |b\n|===\n";
    check(
        AsciiDoc,
        source,
        "On it\nAnn met Zoë [sic] at `x_i`, `it()` and her in “snake_case” now.\nTom came.\none\ntwo\na\nb\n",
    );
}

#[test]
fn what_pandoc_writes_is_read() {
    check(Latex, r"\PassOptionsToPackage{a}{b}\section{\texorpdfstring{On \emph{it}}{On it}}", "On it\n");
    check(Rst, "Term\n   Its sense.\n\n\"...\"\n\n.. [1]\n   A note.", "Term\nIts sense.\n\"...\"\nA note.\n");
    check(AsciiDoc, "``Ah?\n. . Well,'' said [big]*Ann*. ``C{plus}{plus}''", "“Ah? . . Well,” said Ann. “C++”\n");
}

fn cues(texts: &[&str]) -> String {
    let cue = |(index, text)| format!("{index}\r\n00:00:0{index},000 --> 00:00:0{index},900\r\n{text}\r\n\r\n");
    texts.iter().enumerate().map(cue).collect()
}

#[test]
fn a_sentence_runs_across_cues() {
    let source = cues(&[
        "{\\an8}<i>Ann told</i>",
        "Sue that\r\nshe...",
        "had won.",
        "- Who?\r\n<i>- Her.</i>",
        "[bang]",
        "1984",
    ]);
    check(Srt, &source, "Ann told Sue that she... had won.\nWho?\nHer.\n[bang]\n1984\n");
    check(Srt, &cues(&["王小明说他", "们来了。", "你好", "再见"]), "王小明说他们来了。\n你好\n再见\n");
    check(Srt, &cues(&["你好", "再见", "他为什么", "不来？"]), "你好\n再见\n他为什么不来？\n");
    check(
        Vtt,
        "\u{feff}WEBVTT - He\nKind: captions\n\nSTYLE\n::cue { it }\n\nNOTE she\nhe\n\nfirst\n00:01.000 --> 00:02.000 line:0\n\
         <v Tom>Ann &amp; <c.red>Sue</c>\n\n00:02.000 --> 00:03.000\n<00:02.500>left.\n00:03.000 --> 00:04.000\n&gt;&gt; Why?",
        "Ann & Sue left.\nWhy?\n",
    );
}

#[test]
fn a_footnote_follows_the_paragraph_that_it_stands_in() {
    for (format, source) in [
        (Markdown, "Ann^[Tom *told* me.] said^[Twice.] she won.\n\nEnd."),
        (Latex, "Ann\\footnote{Tom \\emph{told} me.\n\nTwice.} said she won.\n\nEnd."),
        (Typst, "Ann#footnote[Tom #emph[told] me.\n\nTwice.] said she won.\n\nEnd."),
        (Html, "<p>Ann<span class=footnote>Tom <span>told</span> me.<p>Twice.</span> said she won.<p>End."),
        (AsciiDoc, "Annfootnote:[Tom link:a[told] me.] saidfootnote:a[Twice.] she won.\n\nEnd."),
        (Docx, "Ann said she won.\tTom told me.\tTwice.\n\nEnd."),
    ] {
        check(format, source, "Ann said she won.\nTom told me.\nTwice.\nEnd.\n");
        for word in ["Ann", "Tom", "told", "Twice", "she", "End"] {
            assert_eq!(written(format, source, word), word, "{format:?}");
        }
    }
    check(Latex, "\\footnote{First.}Then.", "First.\nThen.\n");
}

#[test]
fn half_typed_markup_loses_nothing_outside_itself() {
    let formats: [(Format, &str, &str); 7] = [
        (
            Latex,
            "\n\n",
            r"\emph{ \footnote{ \label{ \section{ $ $$ \[ \( \verb| \begin{verbatim} \begin{ \iffalse } \documentclass",
        ),
        (Typst, "\n\n", "#emph[ #footnote[ #f( #{ $ ` ``` /* * _ #\" ] #"),
        (Html, "<p>", "<em <a\thref=\" <!-- <code> <pre> <script> <span\tclass=footnote> </ <![CDATA[ & <"),
        (Rst, "\n\n", "* ** ` `` :math:` | ["),
        (AsciiDoc, "\n\n", "* _ ` footnote:[ stem:[ image:a[ << [[ pass:[ \n----\nSo \n////\nSo"),
        (Srt, "\n\n2\n00:00:01,000 --> 00:00:02,000\n", "<i <font\tcolor=\" {\\an <rt> \n\n3\n00:00:03,000\t->\n"),
        (Markdown, "\n\n", "* ` [ ^[ <b"),
    ];
    for (format, between, openers) in formats {
        for opener in openers.split(' ') {
            let later = r#"Tom saw $x$ and `y` and <b class="z">w</b>. He left."#;
            let source = format!("{between}Ann came. {} She sat.{between}{later}", opener.replace('\t', " "));
            let prose = prose(&open(format, &source));
            let is_whole = ["Ann came.", "She sat.", "Tom saw", "He left."].iter().all(|part| prose.contains(part));
            assert!(is_whole, "{format:?} with {opener}: {prose}");
        }
    }
}

#[test]
fn comments_switch_findings_off_and_on() {
    for (name, template) in [
        ("markdown", "<!-- SWITCH -->\n\nTEXT\n\n"),
        ("latex", "% SWITCH\nTEXT\n"),
        ("typst", "// SWITCH\nTEXT\n"),
        ("typst", "/* SWITCH */ TEXT "),
        ("html", "<!-- SWITCH --><p>TEXT"),
        ("rst", ".. SWITCH\n\nTEXT\n\n"),
        ("asciidoc", "// SWITCH\nTEXT\n"),
        ("vtt", "NOTE SWITCH\n\n00:01.000 --> 00:02.000\nTEXT\n\n"),
        ("po", "# SWITCH\nmsgid \"a\"\nmsgstr \"TEXT\"\n\n"),
        ("xliff", "<!-- SWITCH --><trans-unit><source>a</source><target>TEXT</target></trans-unit>"),
        ("tmx", "<!-- SWITCH --><tu><tuv><seg>a</seg></tuv><tuv><seg>TEXT</seg></tuv></tu>"),
    ] {
        let part = |switch, text| template.replace("SWITCH", switch).replace("TEXT", text);
        let source = part("other", "One.") + &part("referent: off", "Two.") + &part("referent: on", "Three.");
        let document = open(name.parse().unwrap(), &source);
        let is_off = ["One", "Two", "Three"].map(|word| document.is_switched_off(source.find(word).unwrap()));
        assert_eq!(is_off, [false, true, false], "{name}");
    }
}

#[test]
fn deep_nesting_is_read_without_recursion() {
    for (name, before, opener, closer) in [
        ("latex", "", "\\footnote{\\emph{", "}}"),
        ("typst", "", "#emph[", "]"),
        ("typst", "#a", ".b", ""),
        ("html", "", "<span class=footnote><div>", "</div></span>"),
        ("asciidoc", "", "footnote:[", "]"),
        ("xliff", "<unit><source>a</source><target>", "<mrk mtype='seg'><ph><sub>", "</sub></ph></mrk>"),
    ] {
        let source = format!("{before}{} a{}\n\nAnn left.", opener.repeat(100_000), closer.repeat(100_000));
        assert!(prose(&open(name.parse().unwrap(), &source)).ends_with("Ann left.\n"), "{name}");
    }
}
