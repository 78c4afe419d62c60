//! A text that takes a while to read.

use serde_json::json;

use crate::editor::Editor;

pub fn chronicle(days: usize) -> String {
    (0..days)
        .map(|day| {
            format!(
                "On day {day} of the voyage, Ottoline climbed the mast before breakfast, and she counted {} gulls.\n\n",
                day * 7
            )
        })
        .collect()
}

#[test]
fn hover_answers_while_references_waits_and_can_be_cancelled() {
    let mut editor = Editor::start();
    let buffer = editor.open(&chronicle(20_000));
    let references = editor.send("textDocument/references", buffer.at(buffer.text.find("she").unwrap()));

    assert!(editor.hover(&buffer, "she counted 70000 ").starts_with("**Ottoline**"));
    assert!(editor.hover(&buffer, "Ottoline").contains("so far"));
    assert!(!editor.words("documentHighlight", &buffer, "she").is_empty());
    assert!(editor.unclaimed.iter().all(|message| message["id"] != references));

    editor.notify("$/cancelRequest", json!({"id": references}));
    assert_eq!(editor.reply(references)["error"]["code"], -32800);
}

#[test]
fn references_reports_progress_follows_edits_and_covers_the_whole_text() {
    let mut editor = Editor::with(json!({"capabilities": {"window": {"workDoneProgress": true}}}));
    let mut buffer = editor.open(&chronicle(120));
    let mut params = buffer.at(buffer.text.find("Ottoline").unwrap());
    params["workDoneToken"] = "mine".into();
    let references = editor.send("textDocument/references", params);
    let ours =
        editor.wait_for(|message| message["method"] == "window/workDoneProgress/create")["params"]["token"].clone();
    editor.replace(&mut buffer, 0..0, "A Log\n\n");

    assert_eq!(editor.reply(references)["result"].as_array().unwrap().len(), 240);
    for token in [json!("mine"), ours] {
        for kind in ["begin", "end"] {
            editor
                .wait_for(|message| message["params"]["token"] == token && message["params"]["value"]["kind"] == kind);
        }
    }
}

#[test]
fn closing_a_document_ends_the_requests_that_wait_on_it() {
    let mut editor = Editor::start();
    let buffer = editor.open(&chronicle(20_000));
    let references = editor.send("textDocument/references", buffer.at(0));
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": buffer.uri}}));
    assert_eq!(editor.reply(references)["error"]["code"], -32801);
}
