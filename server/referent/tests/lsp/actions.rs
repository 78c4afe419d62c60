//! Actions that change the text.

use serde_json::json;

use crate::editor::Editor;

#[test]
fn a_replacement_keeps_the_grammar() {
    let mut editor = Editor::start();
    for (text, word, replacement, result) in [
        ("Ann lost her keys.", "her", "Ann's", "Ann lost Ann's keys."),
        ("Ann came in. Tom greeted her warmly.", "her", "Ann", "Ann came in. Tom greeted Ann warmly."),
        ("Ann says she's late.", "she", "Ann", "Ann says Ann's late."),
        ("A doctor came in. She smiled.", "She", "The doctor", "A doctor came in. The doctor smiled."),
        ("王小明很累，他想回家。", "他", "王小明", "王小明很累，王小明想回家。"),
        ("김 부장이 왔다. 그는 웃었다.", "그는", "김 부장은", "김 부장이 왔다. 김 부장은 웃었다."),
        ("김 부장이 왔다. 모두 그를 반겼다.", "그를", "김 부장을", "김 부장이 왔다. 모두 김 부장을 반겼다."),
    ] {
        let buffer = editor.open(text);
        let action = editor.action(&buffer, word, &format!("Replace with “{replacement}”"));
        assert_eq!(buffer.edited(&action["edit"]), result);
    }
}

#[test]
fn a_pronoun_that_disagrees_can_be_corrected() {
    let mut editor = Editor::start();
    let buffer = editor.open("李太太一早就出门了。他到菜场买了两条鱼。");
    let action = editor.action(&buffer, "他", "Change to “她”");
    assert_eq!(buffer.edited(&action["edit"]), "李太太一早就出门了。她到菜场买了两条鱼。");
}

/// Anaphors are between bars, each with the particle or ending that may change with it.
const SENTENCES: [&str; 7] = [
    "Ann told *Sue* that |she| had won 😀.",
    "Tom lost |his| keys, and\r\n|he's| cross with |himself|.",
    "A doctor met Mrs. Lee and thanked |her|.",
    "𠮷田先生告诉李强，|他|被录取了。",
    "王太太说|她|的猫病了，|它|不吃东西。",
    "김 부장이 왔다. 모두 |그를| 반겼고 |그와| 악수했다.",
    "수희는 회사를 세웠다. |그녀는| |이 회사를| 아꼈다.",
];

#[test]
fn any_offered_edit_changes_only_its_anaphor() {
    let (mut editor, mut random, mut edits) = (Editor::start(), fastrand::Rng::with_seed(5), 0);
    for round in 0..12 {
        let marked: Vec<&str> = (0..3).map(|_| random.choice(SENTENCES).unwrap()).collect();
        let marked = marked.join(random.choice(["\n\n", "\r\n\r\n"]).unwrap());
        let buffer = editor.open_as(&format!("untitled:{round}"), "markdown", &marked.replace('|', ""));
        let bars: Vec<usize> = marked.match_indices('|').enumerate().map(|(count, (at, _))| at - count).collect();
        for anaphor in bars.chunks(2) {
            for action in editor.actions(&buffer, anaphor[0]).iter().filter(|action| action["edit"].is_object()) {
                let edited = buffer.edited(&action["edit"]);
                let (before, after) = (&buffer.text[..anaphor[0]], &buffer.text[anaphor[1]..]);
                let new = edited.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
                assert!(new.is_some_and(|new| !new.is_empty() && !new.contains(['\n', '*'])), "{action} gave {edited}");
                edits += 1;
            }
        }
    }
    assert!(edits > 40, "only {edits} edits were offered");
}

#[test]
fn a_rename_goes_alias_by_alias_and_rechooses_particles() {
    let mut editor = Editor::start();
    for (text, word, name, result) in [
        (
            "Ann Lee came. Ms. Lee's dog barked. Ann sat.",
            "Ann",
            "Ann Chen",
            "Ann Chen came. Ms. Chen's dog barked. Ann sat.",
        ),
        ("王小明是老师。王先生很忙，小明不回家。", "王小明", "李大伟", "李大伟是老师。李先生很忙，大伟不回家。"),
        ("김수희는 변호사다. 모두 수희를 믿었다.", "김수희", "김지은", "김지은은 변호사다. 모두 지은을 믿었다."),
    ] {
        let buffer = editor.open(text);
        let mut params = buffer.at(text.find(word).unwrap());
        params["newName"] = name.into();
        assert_eq!(buffer.edited(&editor.request("textDocument/rename", params)), result);
    }
}

#[test]
fn a_rename_asks_about_words_that_may_be_somebody_else() {
    let edits = json!({"documentChanges": true, "changeAnnotationSupport": {}});
    let mut editor = Editor::with(json!({"capabilities": {"workspace": {"workspaceEdit": edits}}}));
    let buffer = editor.open("Ann Lee met Tom Lee. They talked for hours. Lee laughed.");
    let mut params = buffer.at(0);
    params["newName"] = "Ann Chen".into();
    let edit = editor.request("textDocument/rename", params);
    let changes = edit["documentChanges"][0]["edits"].as_array().unwrap().iter();
    let places: Vec<_> =
        changes.map(|change| (buffer.bytes(&change["range"]).start, change["annotationId"].is_string())).collect();
    assert_eq!(places, [(4, false), (44, true)]);
    assert_eq!(edit["changeAnnotations"]["uncertain"]["needsConfirmation"], true);
}
