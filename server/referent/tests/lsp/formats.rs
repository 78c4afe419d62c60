//! Hover, quick fixes and rename in formats with markup.

use serde_json::json;

use crate::{editor::Editor, program::Folder};

/// An editor's language, a file's name, and a file with a place for a sentence and a break in that sentence.
const FILES: [(&str, &str, &str); 8] = [
    ("latex", "a", "\\section{One}\nSTART\\footnote{In 1990.} END"),
    ("typst", "a", "= One\nSTART#footnote[In 1990.] END"),
    ("html", "a", "<h1>One</h1><p>START<br>END</p>"),
    ("restructuredtext", "a", "One\r\n===\r\n\r\n- START\r\n  END"),
    ("asciidoc", "a", "== One\n\nSTART +\nEND"),
    ("plaintext", "a.srt", "1\n00:00:01,000 --> 00:00:02,000\nSTART\n\n2\n00:00:02,000 --> 00:00:03,000\n<i>END</i>\n"),
    ("po", "a", "msgid \"Три.\"\nmsgstr \"START \"\n\"END\"\n"),
    ("xml", "a.xlf", "<xliff><unit><source>Три.</source><target>START <![CDATA[END]]></target></unit></xliff>"),
];

#[test]
fn a_pronoun_is_explained_and_replaced_across_markup() {
    let (mut editor, folder) = (Editor::start(), Folder::new());
    for (language, name, template) in FILES {
        let file = |start: &str, end: &str| template.replace("START", start).replace("END", end);
        let mut buffer =
            editor.open_as(&folder.uri(&format!("{language}/{name}")), language, &file("Sue said", "she was late."));
        let name = buffer.text.find("Sue").unwrap();
        editor.replace(&mut buffer, name..name + 3, "Ann");
        assert!(editor.hover(&buffer, "she").contains("Ann"), "{language}");
        let action = editor.action(&buffer, "she", "Replace with “Ann”");
        assert_eq!(buffer.edited(&action["edit"]), file("Ann said", "Ann was late."));
    }
}

#[test]
fn a_new_name_is_escaped_for_its_place() {
    let (mut editor, folder) = (Editor::start(), Folder::new());
    let file = |first: &str, second: &str| {
        format!(
            "<unit><source>Три.</source><target>{first} came in. <![CDATA[Then {second} sat down.]]></target></unit>"
        )
    };
    let buffer = editor.open_as(&folder.uri("a.xlf"), "xml", &file("Zo&#235;", "Zoë"));
    let mut params = buffer.at(buffer.text.find("Zo").unwrap());
    params["newName"] = json!("R&D");
    assert_eq!(buffer.edited(&editor.request("textDocument/rename", params)), file("R&amp;D", "R&D"));
}

#[test]
fn nothing_is_renamed_in_a_manuscript_with_a_word_chapter() {
    let (mut editor, folder) = (Editor::start(), Folder::new());
    folder
        .write("referent.toml", "manuscript = [\"1.md\", \"*.docx\"]")
        .write("1.md", "Ann came in.")
        .write("~$2.docx", "owner");
    folder.write_zip("2.docx", &[("word/document.xml", "<w:p><w:t>Ann left.</w:t></w:p>")]);
    let buffer = editor.open_file(&folder, "1.md");
    let mut params = buffer.at(0);
    params["newName"] = json!("Sue");
    let id = editor.send("textDocument/rename", params);
    let reply = editor.reply(id);
    assert!(reply["error"]["message"].as_str().unwrap().contains("2.docx is a Word file"), "{reply}");
}
