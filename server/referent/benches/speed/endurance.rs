//! Whether memory levels off.

use serde_json::json;

use crate::editor::Editor;

fn days(range: std::ops::Range<usize>) -> String {
    range.map(|day| format!("On day {day}, Ann climbed the mast, and she counted the gulls.\n\n")).collect()
}

pub fn measure() {
    let (mut editor, mut random) = (Editor::start(), fastrand::Rng::with_seed(1));
    let mut buffer = editor.open(&days(0..200));
    for edit in 1..=50_000 {
        let at = random.usize(..buffer.text.len());
        editor.replace(&mut buffer, at..at + 1, random.choice(["a", "e", " ", "A", ".", "\n"]).unwrap());
        // The damage is undone now and then, or there would soon be no English left to read.
        if edit % 500 == 0 {
            let length = buffer.text.len();
            editor.replace(&mut buffer, 0..length, &days(0..200));
        } else if edit % 100 == 0 {
            editor.request("textDocument/hover", buffer.at(at));
        }
        if edit % 10_000 == 0 {
            println!("after {edit} edits: {} MB", editor.megabytes("VmRSS"));
        }
    }
    for count in 1..=1000 {
        let buffer = editor.open(&days(3 * count..3 * count + 3));
        assert_eq!(editor.words("definition", &buffer, "she"), ["Ann"]);
        editor.notify("textDocument/didClose", json!({"textDocument": {"uri": buffer.uri}}));
        if count % 200 == 0 {
            println!("after {count} documents: {} MB", editor.megabytes("VmRSS"));
        }
    }
}
