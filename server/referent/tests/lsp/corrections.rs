//! What the writer tells us: pins, ignores, names and the cast.

use serde_json::json;

use crate::{
    editor::Editor,
    program::{AMBIGUOUS, Folder},
};

const FILE: &str = "referent-corrections.toml";

fn project(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("referent.toml", "").write("a.md", text);
    folder
}

#[test]
fn a_pin_reroutes_the_chain_and_survives_edits_and_restarts() {
    for name in ["Ann", "Sue"] {
        let folder = project("Ann told Sue that she had lost her keys.");
        let mut editor = Editor::start();
        let buffer = editor.open_file(&folder, "a.md");
        editor.choose(&buffer, "she", &format!("Pin “she” to {name}"));
        assert_eq!(editor.words("references", &buffer, name), [name, "she", "her"]);
        assert_eq!(folder.read("a.md"), buffer.text);

        folder.write("a.md", format!("It was late.\n\n{}\n\nNobody minded.", buffer.text));
        let mut editor = Editor::start();
        let buffer = editor.open_file(&folder, "a.md");
        assert_eq!(editor.words("definition", &buffer, "she"), [name]);
        assert_eq!(editor.findings(&buffer), [""; 0]);
    }
}

#[test]
fn two_editors_keep_each_others_ignores() {
    let folder = project(&format!("{AMBIGUOUS}\n\n张伟告诉李强，他被录取了。"));
    let mut editors = [Editor::start(), Editor::start()];
    let buffers = editors.each_mut().map(|editor| editor.open_file(&folder, "a.md"));
    for ((editor, buffer), word) in editors.iter_mut().zip(&buffers).zip(["she", "他"]) {
        editor.choose(buffer, word, "Ignore this finding");
    }
    assert_eq!(folder.run(&["check", "."]).succeeds(), "0 findings in 1 file\n");
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let folder = project("Ann told Sue that she had won. Dodo laughed.");
    folder.write(FILE, include_str!("../stored/corrections-1.toml"));
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "a.md");
    assert_eq!(editor.words("references", &buffer, "Sue"), ["Sue", "she", "Dodo"]);
}

#[test]
fn a_broken_file_is_named_with_its_line_and_never_overwritten() {
    let folder = project(AMBIGUOUS);
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "a.md");
    let command = editor.action(&buffer, "she", "Ignore this finding")["command"].take();
    folder.write(FILE, "version = 1\n<<<<<<< ours\n");
    let id = editor.send("workspace/executeCommand", command);
    let error = editor.reply(id)["error"].to_string();
    assert!(error.contains(FILE) && error.contains("line 2"), "{error}");
    assert_eq!(folder.read(FILE), "version = 1\n<<<<<<< ours\n");
}

#[test]
fn two_names_can_be_joined_from_a_point_on_and_parted() {
    let folder = project("Dorothea Brooke rode out. Dodo stayed in. Later Dodo sang. Miss Brooke slept.");
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "a.md");
    editor.choose(&buffer, "Dodo sang", "“Dodo” is Dorothea Brooke from here on");
    assert_eq!(editor.words("references", &buffer, "Dorothea"), ["Dorothea Brooke", "Dodo", "Miss Brooke"]);
    editor.choose(&buffer, "Miss", "“Miss Brooke” is not Dorothea Brooke");
    assert_eq!(editor.words("references", &buffer, "Dorothea"), ["Dorothea Brooke", "Dodo"]);
}

#[test]
fn the_cast_joins_aliases_and_brings_its_own_pronouns() {
    let cast = json!([
        {"name": "Robin", "aliases": ["the captain"], "pronouns": "xe/xem/xyr/xyrs/xemself"},
        {"name": "韵梅", "aliases": ["小顺儿的妈"], "pronouns": "她"},
    ]);
    let mut editor = Editor::with_settings(json!({"cast": cast}));
    let buffer =
        editor.open("Robin met Tom. Xe gave him xyr hat. Then the captain left.\n\n韵梅在做饭。小顺儿的妈很累。");
    assert_eq!(editor.words("references", &buffer, "Robin"), ["Robin", "Xe", "xyr", "the captain"]);
    assert_eq!(editor.words("references", &buffer, "韵梅"), ["韵梅", "小顺儿的妈"]);
}

#[test]
fn a_nameless_character_costs_a_message_and_not_the_answers() {
    let mut editor = Editor::with_settings(json!({"cast": [{"name": ""}, {"name": "Robin", "aliases": ["Tom"]}]}));
    let buffer = editor.open("Tom washed his car.");
    assert!(editor.hover(&buffer, "his").starts_with("Robin"));
    let complaint = editor.wait_for(|message| message["method"] == "window/showMessage").to_string();
    assert!(complaint.contains("has no name"), "{complaint}");
}
