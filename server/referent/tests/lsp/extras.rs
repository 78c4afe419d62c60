//! The requests and the notification that are Referent's own.

use serde_json::{Value, json};

use crate::{
    editor::{Buffer, Editor},
    long_texts::chronicle,
    program::{AMBIGUOUS, Folder},
};

fn start() -> Editor {
    Editor::with(json!({"capabilities": {"experimental": {"referentStatus": true}}}))
}

/// Waits for the status that says that a buffer is read.
fn settled(editor: &mut Editor, buffer: &Buffer) -> Value {
    let is_last = |params: &Value| params["uri"] == buffer.uri && params["percent"].is_null();
    editor.wait_for(|message| message["method"] == "referent/status" && is_last(&message["params"]))["params"].take()
}

fn cast(editor: &mut Editor, buffer: &Buffer) -> Value {
    editor.request("referent/cast", json!({"textDocument": {"uri": buffer.uri}}))
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn book() -> Folder {
    let folder = Folder::new();
    folder.write("referent.toml", "manuscript = [\"*.md\"]");
    folder.write("1.md", "Ann Lee lived by the sea. She met Tom.").write("2.md", "Ms. Lee sold her boat. Dodo wept.");
    folder
}

#[test]
fn the_cast_covers_the_manuscript_and_its_places_serve_to_merge_and_split() {
    let (folder, mut editor) = (book(), start());
    let buffer = editor.open_file(&folder, "2.md");
    assert_eq!(settled(&mut editor, &buffer)["languages"], json!(["en"]));
    let members = cast(&mut editor, &buffer);
    assert_eq!(each(&members, "name"), json!(["Ann Lee", "Tom", "Dodo"]));
    assert_eq!((&members[0]["count"], &members[0]["pronouns"]), (&json!(4), &json!(["she", "her"])));
    assert_eq!(each(&members[0]["aliases"], "name"), json!(["Ann Lee", "Ms. Lee"]));
    assert_eq!(members[0]["first"]["textDocument"]["uri"], folder.uri("1.md"));

    let mut correct = |mut at: Value, kind: &str| {
        (at["kind"], at["other"]) = (kind.into(), "Ann Lee".into());
        editor.request("workspace/executeCommand", json!({"command": "referent.correct", "arguments": [at]}));
        settled(&mut editor, &buffer);
        cast(&mut editor, &buffer)
    };
    let merged = correct(members[2]["first"].clone(), "same");
    assert_eq!(each(&merged[0]["aliases"], "name"), json!(["Ann Lee", "Dodo", "Ms. Lee"]));
    assert_eq!(merged[0]["colour"], members[0]["colour"]);
    let split = correct(merged[0]["aliases"][1]["first"].clone(), "different");
    assert_eq!(each(&split, "name"), each(&members, "name"));
}

#[test]
fn the_cast_grows_while_a_long_text_is_read() {
    let mut editor = start();
    let buffer = editor.open(&chronicle(20_000));
    editor.hover(&buffer, "she");
    editor.wait_for(|message| message["method"] == "referent/status" && message["params"]["percent"].is_u64());
    let first = cast(&mut editor, &buffer)[0].take();
    assert_eq!(first["name"], "Ottoline");
    assert!(first["count"].as_u64().unwrap() < 40_000);
}

#[test]
fn chains_have_the_colours_of_the_cast_and_the_leading_ones_differ() {
    let mut editor = start();
    let others = "Bob, Carl, Dora, Emma, Fred, Grace and Henry came too.";
    let buffer = editor.open(&format!("Ann bought a red hat. She gave it to Tom, and he smiled.\n\n{others}"));
    settled(&mut editor, &buffer);
    let range = json!({"start": buffer.position(0), "end": buffer.position(buffer.text.find('\n').unwrap())});
    let chains = editor.request("referent/chains", json!({"textDocument": {"uri": buffer.uri}, "range": range}));
    let words = |chain: &Value| -> Value {
        chain["ranges"].as_array().unwrap().iter().map(|range| &buffer.text[buffer.bytes(range)]).collect()
    };
    let found: Value = chains.as_array().unwrap().iter().map(words).collect();
    assert_eq!(found, json!([["Ann", "She"], ["hat", "it"], ["Tom", "he"]]));
    assert_eq!(each(&chains, "isLeading"), json!([true, false, true]));

    let colours = each(&cast(&mut editor, &buffer), "colour");
    assert_eq!([&chains[0]["colour"], &chains[2]["colour"]], [&colours[0], &colours[1]]);
    let colours = colours.as_array().unwrap();
    assert!(colours.len() > 6 && (1..colours.len()).all(|at| !colours[..at].contains(&colours[at])), "{colours:?}");
}

#[test]
fn a_chain_is_walked_both_ways_across_chapters_and_round_the_end() {
    let (folder, mut editor) = (book(), start());
    let buffer = editor.open_file(&folder, "2.md");
    settled(&mut editor, &buffer);
    let tom = cast(&mut editor, &buffer)[1]["id"].take();
    let mut step = |word: &str, backwards: bool, entity: &Value| {
        let mut params = buffer.at(buffer.text.find(word).unwrap());
        (params["backwards"], params["entity"]) = (backwards.into(), entity.clone());
        let step = editor.request("referent/nextMention", params);
        json!([step["name"], step["number"], step["count"], step["location"]["uri"] == buffer.uri])
    };
    assert_eq!(step("Lee", false, &Value::Null), json!(["Ann Lee", 4, 4, true]));
    assert_eq!(step("Lee", true, &Value::Null), json!(["Ann Lee", 2, 4, false]));
    assert_eq!(step("her", false, &Value::Null), json!(["Ann Lee", 1, 4, false]));
    assert_eq!(step("sold", false, &tom), json!(["Tom", 1, 1, false]));
    assert_eq!(step("sold", false, &Value::Null), json!([null, null, null, false]));
}

#[test]
fn a_pronoun_can_be_pinned_to_a_candidate_or_to_anyone_in_the_cast() {
    let (folder, mut editor) = (book(), start());
    let buffer = editor.open_file(folder.write("2.md", AMBIGUOUS), "2.md");
    settled(&mut editor, &buffer);
    let pins = editor.request("referent/pins", buffer.at(buffer.text.find("she").unwrap()));
    assert!(each(&pins["candidates"], "sentence").to_string().contains("Ann told [Sue] that"), "{pins}");
    assert_eq!(each(&pins["others"], "name"), json!(["Tom"]));
    editor.request("workspace/executeCommand", pins["others"][0]["command"].clone());
    settled(&mut editor, &buffer);
    assert!(editor.hover(&buffer, "she").starts_with("Tom"));
    assert_eq!(editor.request("referent/pins", buffer.at(0)), Value::Null);
}

#[test]
fn a_chapter_opened_later_gets_its_status_and_diagnostics_and_an_unreadable_one_is_named() {
    let (folder, mut editor) = (book(), start());
    folder.write("2.md", AMBIGUOUS).write("3.md", b"Ann \xff");
    let first = editor.open_file(&folder, "1.md");
    assert!(settled(&mut editor, &first)["failure"].as_str().unwrap().contains("3.md"));
    editor.wait_for(|message| message["method"] == "textDocument/publishDiagnostics");
    let second = editor.open_file(&folder, "2.md");
    settled(&mut editor, &second);
    editor
        .wait_for(|message| message["params"]["uri"] == second.uri && message["params"]["diagnostics"][0].is_object());
}
