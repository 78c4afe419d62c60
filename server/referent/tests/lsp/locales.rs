//! Messages in the writer's language.

use serde_json::json;

use crate::{editor::Editor, program::AMBIGUOUS};

#[test]
fn hovers_findings_actions_and_symbols_follow_the_editors_locale() {
    let expected = [
        ("en-GB", "“she” could mean ", "Ignore this finding", "% likely", "1 mention"),
        ("zh-cn", "“she”指代不明，可能指", "忽略此问题", "依据：", "提及 1 次"),
        ("zh-tw", "「she」指涉不明，可能指", "忽略此問題", "依據：", "提及 1 次"),
        ("ko", "‘she’의 대상이 모호합니다: ", "이 문제 무시", "근거: ", "1회 언급"),
    ];
    for (locale, finding, action, hover, count) in expected {
        let mut editor = Editor::with(json!({"capabilities": {}, "locale": locale}));
        let buffer = editor.open(&format!("{AMBIGUOUS}\n\nTom washed his car."));
        assert!(editor.diagnostics(&buffer)[0]["message"].as_str().unwrap().starts_with(finding), "{locale}");
        editor.action(&buffer, "she", action);
        assert!(editor.hover(&buffer, "his").contains(hover), "{locale}");
        let symbols = editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": buffer.uri}}));
        assert_eq!(symbols[2]["containerName"], count);
    }
}

#[test]
fn the_setting_overrides_the_editors_locale_at_once() {
    let mut editor = Editor::with(json!({"capabilities": {}, "locale": "zh-cn"}));
    let buffer = editor.open("Tom washed his car.");
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"locale": "ko"}}));
    assert!(editor.hover(&buffer, "his").starts_with("Tom · 가능성 "));
}

#[test]
fn progress_is_in_the_locale() {
    let mut editor = Editor::with(json!({"capabilities": {"window": {"workDoneProgress": true}}, "locale": "zh-tw"}));
    editor.open_as("untitled:Log", "plaintext", &crate::long_texts::chronicle(2_000));
    let begun = editor.wait_for(|message| message["params"]["value"]["kind"] == "begin");
    assert_eq!(begun["params"]["value"]["message"], "正在閱讀 Log");
}
