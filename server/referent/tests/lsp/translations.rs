//! A bilingual file in the editor: both sides answer, and the target is checked against the source.

use serde_json::json;

use crate::{editor::Editor, program::xliff};

#[test]
fn a_mismatch_shows_its_source_and_can_be_fixed_ignored_or_typed_away() {
    let mut editor = Editor::start();
    let text = xliff(&[
        ["Tom came home late.", "汤姆很晚才回家。"],
        ["<g id='1'>He</g> was tired.", "她很累。"],
        ["His coat was wet.", ""],
    ]);
    let mut buffer = editor.open_as("untitled:story.xlf", "xml", &text);
    assert_eq!(editor.findings(&buffer), ["translation-mismatch 她"]);
    assert!(editor.hover(&buffer, "她").contains("In the source: **Tom**"));
    assert_eq!(editor.words("definition", &buffer, "His"), ["Tom"]);
    assert_eq!(editor.words("documentHighlight", &buffer, "His"), ["Tom", "He", "His"]);

    let fix = editor.action(&buffer, "她", "Change to “他”");
    assert_eq!(buffer.edited(&fix["edit"]), text.replace('她', "他"));

    // The check follows edits to either side.
    for (old, new, count) in [("她", "他", 0), ("He<", "She<", 1)] {
        let at = buffer.text.find(old).unwrap();
        editor.replace(&mut buffer, at..at + old.len(), new);
        let found = editor.findings(&buffer);
        assert_eq!(found.iter().filter(|found| found.starts_with("translation")).count(), count, "{found:?}");
    }
    editor.choose(&buffer, "他", "Ignore this finding");
    assert!(!editor.findings(&buffer).contains(&"translation-mismatch 他".into()));
}

#[test]
fn the_source_is_never_edited() {
    let mut editor = Editor::start();
    let buffer = editor.open_as("untitled:story.xlf", "xml", &xliff(&[["Tom came. He sat.", "Tom 来了。他坐下了。"]]));
    let actions = editor.actions(&buffer, buffer.text.find("He").unwrap());
    assert!(!actions.is_empty() && actions.iter().all(|action| action["edit"].is_null()));

    let [from_source, from_target] = ["Tom came", "Tom 来"].map(|word| {
        let mut params = buffer.at(buffer.text.find(word).unwrap());
        params["newName"] = json!("Jack");
        let id = editor.send("textDocument/rename", params);
        editor.reply(id)
    });
    assert!(from_source["error"]["message"].as_str().unwrap().contains("source"));
    assert_eq!(buffer.edited(&from_target["result"]), buffer.text.replace("Tom 来", "Jack 来"));
}
