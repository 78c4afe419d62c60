//! Every format through the real program, on files as tools save them.

mod program;

use program::{AMBIGUOUS, Folder};
use referent_prose::Format;
use serde_json::Value;

/// A paragraph to a line. `*` is around emphasis, `|` where a line, cue or unit may break, and `¶` between sentences.
const STORIES: [&str; 3] = [
    "*Ann Lee* called her |brother before she left. ¶Tom did not answer, because |*he* was asleep.\n\
     Ms. Lee tried him again. ¶Then she took |her umbrella and opened it.",
    "*王建国*在码头|等李美玲。¶她来的时候，*他*正在|看自己的手表。\n李美玲向他|道歉。¶她说路上堵车了。",
    "*김수희*는 작은 회사를 |세웠다. ¶그녀는 이 회사를 |십 년 동안 이끌었다.\n박민준이 *그녀*를 |찾아왔다. ¶그는 웃었다.",
];

fn each<'a>(parts: impl Iterator<Item = &'a str>, write: impl Fn(&str) -> String) -> String {
    parts.map(write).collect()
}

/// The story with its emphasis between two marks.
fn emphasized(story: &str, [opener, closer]: [&str; 2]) -> String {
    let part =
        |(index, text): (usize, &str)| if index % 2 == 0 { text.into() } else { [opener, text, closer].concat() };
    story.split('*').enumerate().map(part).collect()
}

/// The story as a file of each format but Word's.
fn versions(story: &str) -> Vec<(&'static str, String)> {
    let wrapped = |marks, before: &str| {
        each(emphasized(story, marks).lines(), |line| {
            format!("{before}{}\n\n", line.replace('|', "\n").replace('¶', ""))
        })
    };
    let cues = each(emphasized(story, ["<i>", "</i>"]).split(['|', '¶', '\n']), |text| {
        format!("1\n00:00:01,000 --> 00:00:02,000\n{text}\n\n")
    });
    // The source is in a language that is not read, and only shows where a sentence is split.
    let units = |marks, template: &str| {
        each(emphasized(story, marks).split(['¶', '\n']), |sentence| {
            let sources = if sentence.contains('|') { &["Один", "два."][..] } else { &["Три."] };
            let unit = |(source, target): (&&str, &str)| template.replace("SOURCE", source).replace("TARGET", target);
            sources.iter().zip(sentence.split('|')).map(unit).collect()
        })
    };
    let segments = each(emphasized(story, ["<pc id='1'>", "</pc>"]).lines(), |line| {
        let segment = |text: &str| format!("<segment><source>Три.</source><target>{text}</target></segment>");
        format!("<unit>{}</unit>", each(line.split(['|', '¶']), segment))
    });
    let tu = "<tu><tuv xml:lang='en'><seg>TARGET</seg></tuv><tuv xml:lang='ru'><seg>SOURCE</seg></tuv></tu>\n";
    let trans_unit = "<trans-unit><source>SOURCE</source><target>TARGET</target></trans-unit>\n";
    vec![
        ("a.md", wrapped(["*", "*"], "")),
        ("a.tex", wrapped(["\\emph{", "}"], "\\noindent ")),
        ("a.typ", wrapped(["#emph[", "]"], "")),
        ("a.html", wrapped(["<em>", "</em>"], "<p>")),
        ("a.rst", wrapped(["\\ *", "*\\ "], "")),
        ("a.adoc", wrapped(["__", "__"], "[.lead]\n")),
        ("a.vtt", format!("WEBVTT\n\n{}", cues.replace(",000", ".000"))),
        ("a.srt", cues),
        ("a.po", units(["<b>", "</b>"], "msgid \"SOURCE\"\nmsgstr \"\"\n\"TARGET\"\n\n")),
        ("a.xlf", format!("<xliff version='1.2'>{}</xliff>", units(["<g id='1'>", "</g>"], trans_unit))),
        ("a.xliff", format!("<xliff version='2.0'>{segments}</xliff>")),
        ("a.tmx", format!("<tmx><header srclang='ru'/>{}</tmx>", units(["<bpt>{\\b</bpt>", "<ept>}</ept>"], tu))),
    ]
}

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

/// For each file, the words of each entity's mentions.
fn chains(folder: &Folder, files: &[&str]) -> Vec<Vec<Vec<String>>> {
    let is_read = |line: &&str| !line.contains(r#""side":"source""#);
    let of_file = |line: &str| {
        let report: Value = serde_json::from_str(line).unwrap();
        let text = |id: &Value| report["mentions"][id.as_u64().unwrap() as usize]["text"].as_str().unwrap().to_owned();
        let chain = |entity: &Value| entity["mentions"].as_array().unwrap().iter().map(text).collect();
        report["entities"].as_array().unwrap().iter().map(chain).collect()
    };
    folder
        .run(&[&["resolve", "--format", "json"], files].concat())
        .succeeds()
        .lines()
        .filter(is_read)
        .map(of_file)
        .collect()
}

#[test]
fn the_same_prose_gives_the_same_chains_in_every_format() {
    for story in STORIES {
        let (folder, mut files) = (Folder::new(), vec!["a.txt", "a.docx"]);
        let word = each(story.lines(), |line| format!("<w:p>{}</w:p>", each(line.split(['*', '|', '¶']), run)));
        folder.write("a.txt", story.replace(['*', '|', '¶'], "").replace('\n', "\n\n"));
        folder.write_zip("a.docx", &[("word/document.xml", &word)]);
        for (file, text) in versions(story) {
            folder.write(file, format!("\u{feff}{}", text.replace('\n', "\r\n")));
            files.push(file);
        }
        let chains = chains(&folder, &files);
        assert!(chains[0].iter().filter(|chain| chain.len() > 1).count() > 1, "{:?}", chains[0]);
        assert_eq!(chains.len(), files.len());
        files.iter().zip(&chains).for_each(|(file, found)| assert_eq!(*found, chains[0], "{file}"));
    }
}

#[test]
fn pronouns_in_and_after_a_footnote_are_annotated_in_place() {
    let source = "Ann\\footnote{Tom said he knew.} said she was late.";
    let out = Folder::new().pipe(&["resolve", "--from", "latex", "-"], source).succeeds();
    assert_eq!(out, "Ann\\footnote{Tom said he [Tom] knew.} said she [Ann] was late.");
}

#[test]
fn a_word_file_has_a_line_for_each_paragraph() {
    let field = |kind: &str| format!("<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>");
    let first = [
        run("Ann"),
        "<w:r><w:footnoteReference w:id='2'/></w:r><w:del><w:r><w:delText>He</w:delText><w:tab/></w:r></w:del>".into(),
        format!("<w:ins>{}</w:ins><w:moveFrom>{}</w:moveFrom>", run(" &amp; Sue met "), run("him")),
        [
            field("begin"),
            "<w:r><w:instrText>REF it</w:instrText></w:r>".into(),
            field("separate"),
            run("Tom"),
            field("end"),
        ]
        .concat(),
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>her</w:t></w:r>".into(),
        format!("<mc:Choice><w:p>{0}</w:p></mc:Choice><mc:Fallback><w:p>{0}</w:p></mc:Fallback>", run("A box.")),
        run("."),
    ];
    let code = format!("<w:p><w:pPr><w:pStyle w:val='SourceCode'/></w:pPr>{}</w:p>", run("she = 1"));
    let table = format!("<w:tbl><w:tr><w:tc><w:p>{}</w:p></w:tc></w:tr></w:tbl>", run("A cell."));
    let body = format!("<w:document><w:p>{}</w:p><w:p/>{code}{table}</w:document>", first.concat());
    let notes = format!("<w:footnote w:id='2'><w:p>{}</w:p></w:footnote>", run(" A note."));
    let folder = Folder::new();
    folder.write_zip("a.docx", &[("word/document.xml", &body), ("word/footnotes.xml", &notes)]);
    assert_eq!(folder.run(&["resolve", "a.docx"]).succeeds(), "Ann & Sue met Tom.\tA note.\tA box.\n\n\nA cell.\n");
}

#[test]
fn utf_16_is_read_in_either_byte_order() {
    let text = "\u{feff}<tmx><tu><tuv><seg>Три.</seg></tuv><tuv><seg>王小明说他累了。</seg></tuv></tu></tmx>";
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let folder = Folder::new();
        folder.write("a.tmx", text.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        assert!(folder.run(&["resolve", "a.tmx"]).succeeds().contains("他[王小明]"));
    }
}

#[test]
fn a_file_that_gives_no_text_names_the_cause() {
    let folder = Folder::new();
    folder
        .write("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
        .write("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
        .write("text.docx", "Ann left.")
        .write_zip("other.docx", &[("content.xml", "")])
        .write_zip("cut.docx", &[("word/document.xml", "<w:p><w:r>")])
        .write_zip("bomb.docx", &[("word/document.xml", &" ".repeat(129 << 20))])
        .write("broken.xlf", "<xliff>\n<file></body>")
        .write("empty.xlf", "")
        .write("map.tmx", "<map><layer/></map>")
        .write("notes.po", "Ann left.")
        .write("notes.srt", "Ann left.")
        .write("gbk.srt", b"1\n00:00:01,000 --> 00:00:02,000\n\xcb\xfb");
    let mut bomb = std::fs::read(folder.path("bomb.docx")).unwrap();
    let size = (129u32 << 20).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == size) {
        bomb[at..at + 4].copy_from_slice(&1000u32.to_le_bytes());
    }
    folder.write("understated.docx", bomb);
    for (file, cause) in [
        ("old.doc", "an old .doc file"),
        ("locked.docx", "encrypted"),
        ("text.docx", "not a Word file"),
        ("other.docx", "no Word document"),
        ("cut.docx", "ends inside a paragraph"),
        ("bomb.docx", "over the limit of 128 MiB"),
        ("understated.docx", "larger than its declared"),
        ("broken.xlf", "line 2: "),
        ("empty.xlf", "empty or not XLIFF"),
        ("map.tmx", "not TMX"),
        ("notes.po", "not PO"),
        ("notes.srt", "no cue"),
        ("gbk.srt", "line 3 is not UTF-8"),
    ] {
        let outcome = folder.run(&["check", file]);
        assert!(outcome.code == 2 && outcome.errors.contains(cause), "{file}: {}", outcome.errors);
    }
}

#[test]
fn a_folder_gives_its_known_formats_but_no_lock_files() {
    let folder = Folder::new();
    folder.write("a.tex", AMBIGUOUS).write("b.xml", AMBIGUOUS).write("~$c.docx", "owner");
    folder.write_zip("c.docx", &[("word/document.xml", &format!("<w:p/><w:p/><w:p>{}</w:p>", run(AMBIGUOUS)))]);
    let outcome = folder.run(&["check", "."]);
    assert!(outcome.code < 2, "{}", outcome.errors);
    assert!(outcome.out.contains("a.tex:1:") && outcome.out.contains("c.docx, paragraph 3"), "{}", outcome.out);
    assert!(!outcome.out.contains("b.xml"), "{}", outcome.out);
}

#[test]
fn the_commit_hook_takes_every_known_extension() {
    let extensions = Format::extensions().collect::<Vec<_>>().join("|");
    assert!(include_str!("../../../.pre-commit-hooks.yaml").contains(&format!("({extensions})$")));
}
