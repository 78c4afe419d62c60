//! A book of several files, and finding one's way in it.

use serde_json::{Value, json};

use crate::{editor::Editor, program::Folder};

fn book(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("referent.toml", settings);
    folder.write("ch/2.md", "Ann Lee lived by the sea. She liked it.").write("ch/10.md", "Ms. Lee sold her boat.");
    folder
}

fn files(locations: &Value) -> Vec<&str> {
    let uris = locations.as_array().unwrap().iter().map(|location| location["uri"].as_str().unwrap());
    uris.map(|uri| uri.rsplit('/').next().unwrap()).collect()
}

#[test]
fn references_rename_and_symbols_cover_closed_chapters() {
    let folder = book("manuscript = [\"ch/*.md\"]");
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "ch/10.md");
    assert_eq!(files(&editor.ask("references", &buffer, "her")), ["2.md", "2.md", "10.md", "10.md"]);

    let symbols = editor.request("workspace/symbol", json!({"query": "ann"}));
    assert_eq!((&symbols[0]["name"], &symbols[0]["containerName"]), (&json!("Ann Lee"), &json!("4 mentions")));

    let mut params = buffer.at(0);
    params["newName"] = "Ms. Chen".into();
    let edit = editor.request("textDocument/rename", params);
    assert_eq!(buffer.edited(&edit), "Ms. Chen sold her boat.");
    assert_eq!(edit["changes"][folder.uri("ch/2.md")][0]["newText"], "Chen");
}

#[test]
fn without_a_manuscript_no_other_file_is_read() {
    let folder = book("");
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "ch/10.md");
    assert_eq!(files(&editor.ask("references", &buffer, "her")), ["10.md", "10.md"]);
}

#[test]
fn a_rename_is_refused_while_a_chapter_cannot_be_read() {
    let folder = book("manuscript = [\"ch/*.md\"]");
    folder.write("ch/3.md", b"Ann \xff");
    let mut editor = Editor::start();
    let mut params = editor.open_file(&folder, "ch/2.md").at(0);
    params["newName"] = "Ann Chen".into();
    let id = editor.send("textDocument/rename", params);
    assert!(editor.reply(id)["error"].to_string().contains("3.md"));
}

#[test]
fn hints_name_all_referents_or_the_doubtful_ones_or_none() {
    for (setting, count) in [("all", 2), ("doubtful", 1), ("off", 0)] {
        let mut editor = Editor::with_settings(json!({"hints": setting}));
        let buffer = editor.open("Tom washed his car.\n\nAnn told Sue that she had won.");
        editor.diagnostics(&buffer);
        let range = json!({"start": buffer.position(0), "end": buffer.position(buffer.text.len())});
        let hints =
            editor.request("textDocument/inlayHint", json!({"textDocument": {"uri": buffer.uri}, "range": range}));
        assert_eq!(hints.as_array().unwrap().len(), count, "{hints}");
        assert_eq!(hints[0]["label"] == "[Tom]", setting == "all");
    }
}

#[test]
fn the_cast_is_the_outline() {
    let mut editor = Editor::start();
    let buffer = editor.open("Tom met Ann Lee. She lent him her pen.");
    editor.diagnostics(&buffer);
    let symbols = editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": buffer.uri}}));
    let brief = |symbol: &Value| json!([symbol["name"], symbol["containerName"]]);
    assert_eq!(
        Value::from_iter(symbols.as_array().unwrap().iter().map(brief)),
        json!([["Ann Lee", "3 mentions"], ["Tom", "2 mentions"]])
    );
}
