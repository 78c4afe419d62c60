//! The rules, their settings, and how findings reach the editor.

use serde_json::{Value, json};

use crate::{
    editor::Editor,
    program::{AMBIGUOUS, Folder},
};

#[track_caller]
fn check(settings: Value, cases: &[(&str, &[&str])]) {
    let mut editor = Editor::with_settings(settings);
    let found = cases.iter().map(|&(text, _)| {
        let buffer = editor.open(text);
        (text, editor.findings(&buffer))
    });
    let wrong: Vec<_> = found.zip(cases).filter(|((_, found), (_, expected))| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn ambiguous_pronouns_are_flagged_and_clear_ones_are_not() {
    check(
        json!({}),
        &[
            (AMBIGUOUS, &["ambiguous she"]),
            ("Ann told Tom that she had won.", &[]),
            ("The harbour\n\nBefore she left the house, Ann Lee called her brother.", &[]),
            ("张伟告诉李强，他被录取了。", &["ambiguous 他"]),
            ("철수는 민수에게 그가 합격했다고 말했다.", &["ambiguous 그"]),
        ],
    );
}

#[test]
fn a_pronoun_needs_an_antecedent_unless_it_is_empty_or_generic() {
    check(
        json!({}),
        &[
            ("The door was open. He had left.", &["no-antecedent He"]),
            ("It rains a lot here. They say the winters are worse.", &[]),
            ("门开着。他已经走了。", &["no-antecedent 他"]),
            ("문이 열려 있었다. 그녀는 이미 떠났다.", &["no-antecedent 그녀"]),
        ],
    );
}

#[test]
fn a_long_gap_is_distant() {
    let text = format!("Mrs. Lee came home. {}She slept.", "The wind blew. The rain fell. ".repeat(3));
    check(json!({}), &[(&text, &[])]);
    check(json!({"rules": {"distant": {"sentences": 5}}}), &[(&text, &["distant She"])]);
}

#[test]
fn a_contradiction_is_a_disagreement_but_singular_they_is_not() {
    check(
        json!({}),
        &[
            ("李太太一早就出门了。他到菜场买了两条鱼。", &["disagreement 他"]),
            ("王先生很累了。它想早点睡觉。", &["disagreement 它"]),
            ("Mrs. Lee opened the door. He took off the wet coat.", &["disagreement He"]),
            ("Alex opened the door. They took off their coat.", &[]),
            ("김수희 여사는 어제 귀국했다. 그는 기자들을 만났다.", &[]),
        ],
    );
}

#[test]
fn a_bare_this_is_vague_in_the_technical_preset_only() {
    let english = "The cache is cleared when the server restarts. This causes delays.";
    check(json!({}), &[(english, &[])]);
    check(
        json!({"preset": "technical"}),
        &[
            (english, &["vague This"]),
            ("The cache is cleared when the server restarts. This step causes delays.", &[]),
            ("服务器重启时会清空缓存。这会造成延迟。", &["vague 这"]),
            ("서버가 다시 시작되면 모두 지워진다. 이것은 지연을 일으킨다.", &["vague 이것"]),
        ],
    );
}

#[test]
fn findings_are_pushed_with_their_candidates_and_taken_back_after_a_fix() {
    let mut editor = Editor::with_settings(json!({"rules": {"ambiguous": "warning"}}));
    let mut buffer = editor.open(AMBIGUOUS);
    let is_published = |message: &Value| message["method"] == "textDocument/publishDiagnostics";
    let found = editor.wait_for(is_published)["params"]["diagnostics"][0].take();
    assert_eq!(found["severity"], 2);
    let related = found["relatedInformation"].as_array().unwrap().iter();
    let mut names: Vec<&str> = related.map(|other| &AMBIGUOUS[buffer.bytes(&other["location"]["range"])]).collect();
    names.sort_unstable();
    assert_eq!(names, ["Ann", "Sue"]);

    editor.replace(&mut buffer, 9..12, "Tom");
    assert_eq!(editor.wait_for(is_published)["params"]["diagnostics"], json!([]));
}

#[test]
fn comments_turn_findings_off_and_on() {
    let mut editor = Editor::start();
    let text = format!("<!-- referent: off -->\n\n{AMBIGUOUS}\n\n<!-- referent: on -->\n\n张伟告诉李强，他被录取了。");
    let buffer = editor.open_as("untitled:a", "markdown", &text);
    assert_eq!(editor.findings(&buffer), ["ambiguous 他"]);
}

#[test]
fn the_project_file_overrides_the_editor_and_is_reloaded() {
    let folder = Folder::new();
    folder.write("part/one.md", AMBIGUOUS).write("referent.toml", "[rules]\nambiguous = \"error\"");
    let mut editor = Editor::with_settings(json!({"rules": {"ambiguous": "off"}}));
    let buffer = editor.open_file(&folder, "part/one.md");
    assert_eq!(editor.diagnostics(&buffer)[0]["severity"], 1);

    editor.touch(folder.write("referent.toml", "hints = \"all\"\nrules = 3"), "referent.toml");
    let complaint = editor.wait_for(|message| message["method"] == "window/showMessage").to_string();
    assert!(complaint.contains("referent.toml") && complaint.contains("line 2"), "{complaint}");

    editor.touch(folder.write("referent.toml", ""), "referent.toml");
    assert_eq!(editor.findings(&buffer), [""; 0]);
}

#[test]
fn the_command_line_finds_what_the_server_does() {
    let folder = Folder::new();
    folder.write("a.md", format!("The door was open. He had left.\n\n{AMBIGUOUS}\n\n张伟告诉李强，他被录取了。"));
    let mut editor = Editor::start();
    let buffer = editor.open_file(&folder, "a.md");
    let checked: Vec<Value> = serde_json::from_str(&folder.run(&["check", "--format", "json", "."]).out).unwrap();
    let messages = |found: &[Value]| found.iter().map(|found| found["message"].clone()).collect::<Vec<_>>();
    assert!(checked.len() >= 2);
    assert_eq!(messages(&checked), messages(&editor.diagnostics(&buffer)));
}
