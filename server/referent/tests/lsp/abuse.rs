//! An editor that floods the server, stops reading or kills it, and what the server keeps to itself.

use std::{
    io::{Read, Write},
    process::{Command, Stdio},
    time::Duration,
};

use serde_json::json;

use crate::{editor::Editor, long_texts::chronicle, program::Folder};

#[test]
fn a_flood_of_waiting_requests_is_refused_in_part_and_can_be_cancelled() {
    let mut editor = Editor::start();
    let buffer = editor.open(&chronicle(20_000));
    let params = buffer.at(0);
    let ids: Vec<u64> = (0..1500).map(|_| editor.send("textDocument/references", params.clone())).collect();
    ids.iter().for_each(|id| editor.notify("$/cancelRequest", json!({"id": id})));
    let codes: Vec<i64> = ids.iter().map(|&id| editor.reply(id)["error"]["code"].as_i64().unwrap()).collect();
    assert_eq!([-32800, -32802].map(|code| codes.iter().filter(|&&own| own == code).count()), [1000, 500]);
    assert!(editor.hover(&buffer, "she counted 700 ").starts_with("**Ottoline**"));
}

#[test]
fn an_editor_that_reads_nothing_until_it_has_written_everything_gets_every_reply() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referent"));
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
    for id in 0..20_000 {
        let (method, params) =
            if id == 0 { ("initialize", json!({"capabilities": {}})) } else { ("none/such", json!({})) };
        let body = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    let (mut replies, mut chunk) = (Vec::new(), [0; 1 << 16]);
    while !replies.ends_with(b"\"id\":19999}") {
        let length = output.read(&mut chunk).unwrap();
        assert_ne!(length, 0);
        replies.extend(&chunk[..length]);
    }
    drop(input);
    assert!(server.wait().unwrap().success());
    assert_eq!(String::from_utf8(replies).unwrap().matches("Content-Length").count(), 20_000);
}

#[test]
fn killing_the_server_while_it_stores_a_pin_loses_none_that_was_stored() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    folder.write("referent.toml", "").write("a.md", chronicle(12));
    for round in 0..6 {
        let mut editor = Editor::start();
        let buffer = editor.open_file(&folder, "a.md");
        let pin = |day: usize| {
            let mut pin = buffer.at(buffer.text.match_indices("she").nth(day).unwrap().0);
            (pin["kind"], pin["character"]) = ("pin".into(), format!("Sailor {day}").into());
            json!({"command": "referent.correct", "arguments": [pin]})
        };
        editor.request("workspace/executeCommand", pin(2 * round));
        editor.send("workspace/executeCommand", pin(2 * round + 1));
        std::thread::sleep(Duration::from_micros(random.u64(..8000)));
    }
    let table = folder.run(&["resolve", "--format", "csv", "a.md"]).succeeds();
    assert!((0..6).all(|round| table.contains(&format!(",Sailor {},", 2 * round))), "{table}");
}

#[cfg(target_os = "linux")]
#[test]
fn it_has_no_socket_and_its_cache_holds_no_words() {
    let home = Folder::new();
    let cached = || home.path("referent/readings").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    for is_on in [false, true] {
        let mut editor =
            Editor::with_home(json!({"capabilities": {}, "initializationOptions": {"cache": is_on}}), &home);
        let buffer = editor.open(&chronicle(100));
        assert_eq!(editor.words("references", &buffer, "she").len(), 200);
        let open = std::fs::read_dir(format!("/proc/{}/fd", editor.id())).unwrap().flatten();
        let mut open = open.filter(|entry| entry.file_name() != "2").filter_map(|entry| entry.path().read_link().ok());
        assert!(open.all(|target| !target.to_string_lossy().starts_with("socket:")));
        assert_eq!(cached().next().is_some(), is_on);
    }
    assert!(cached().all(|entry| !String::from_utf8_lossy(&std::fs::read(entry).unwrap()).contains("Ottoline")));
}
