//! Bad input costs one reply or one log line, and the server ends when it should.

use serde_json::{Value, json};

use crate::editor::Editor;

const TEXT: &str = "Ann said that she was late.";

#[test]
fn positions_past_the_end_have_no_answer_and_edits_there_append() {
    let mut editor = Editor::start();
    let mut buffer = editor.open(TEXT);
    for (line, character) in [(0, 999), (999, 0), (u32::MAX, u32::MAX)] {
        let position = json!({"line": line, "character": character});
        assert_eq!(
            editor.request("textDocument/hover", json!({"textDocument": {"uri": buffer.uri}, "position": position})),
            Value::Null
        );
    }
    let end = json!({"line": 9, "character": 9});
    let change = json!({"range": {"start": end, "end": end}, "text": " Her bus broke down."});
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": buffer.uri, "version": 2}, "contentChanges": [change]}),
    );
    buffer.text += " Her bus broke down.";
    assert_eq!(editor.words("references", &buffer, "Ann"), ["Ann", "she", "Her"]);
}

#[test]
fn an_unopened_file_costs_a_log_line_or_an_error() {
    let mut editor = Editor::start();
    let buffer = editor.open(TEXT);
    let unopened = json!({"uri": "file:///unopened.txt", "version": 2});
    editor.notify("textDocument/didChange", json!({"textDocument": unopened, "contentChanges": [{"text": "x"}]}));
    let logged = editor.wait_for(|message| message["method"] == "window/logMessage");
    assert_eq!(logged["params"]["message"], "An edit was ignored: file:///unopened.txt is not open");
    let hover =
        editor.send("textDocument/hover", json!({"textDocument": unopened, "position": {"line": 0, "character": 0}}));
    assert_eq!(editor.reply(hover)["error"]["code"], -32602);
    assert_eq!(editor.words("definition", &buffer, "she"), ["Ann"]);
}

#[test]
fn an_undecodable_message_costs_one_error() {
    let mut editor = Editor::start();
    let buffer = editor.open(TEXT);
    let bodies: [(&[u8], i32); 4] = [
        (b"{not json", -32700),
        (b"\xff\xfe", -32700),
        (b"[1]", -32600),
        (br#"{"jsonrpc": "2.0", "id": 99, "method": 5}"#, -32600),
    ];
    for (body, code) in bodies {
        editor.send_body(body);
        assert_eq!(editor.wait_for(|message| message.get("error").is_some())["error"]["code"], code);
        assert_eq!(editor.words("definition", &buffer, "she"), ["Ann"]);
    }
    editor.send_bytes(b"Content-Length: many\r\n\r\nrubbish");
    assert_eq!(editor.words("definition", &buffer, "she"), ["Ann"]);
}

#[test]
fn half_an_emoji_keeps_the_text_in_step() {
    let mut editor = Editor::start();
    let mut buffer = editor.open(TEXT);
    let start = json!({"line": 0, "character": 0});
    let params = json!({"textDocument": {"uri": buffer.uri, "version": 2}, "contentChanges": [{"range": {"start": start, "end": start}, "text": "HALF "}]});
    editor.send_body(
        json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params})
            .to_string()
            .replace("HALF", r"\ud83d"),
    );
    buffer.text.insert_str(0, "\u{fffd} ");
    assert_eq!(editor.words("references", &buffer, "she"), ["Ann", "she"]);
}

#[test]
fn it_exits_when_told_to_and_when_its_input_closes() {
    let mut editor = Editor::start();
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status().code(), Some(0));

    let mut editor = Editor::start();
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status().code(), Some(1));

    let mut editor = Editor::start();
    let buffer = editor.open(&(0..50_000).map(|n| format!("{TEXT} {n}\n")).collect::<String>());
    editor.send("textDocument/references", buffer.at(0));
    editor.close_input();
    assert_eq!(editor.exit_status().code(), Some(0));
}
