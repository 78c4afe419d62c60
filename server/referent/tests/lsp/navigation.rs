//! Hover, definition, declaration, references and highlights.

use serde_json::{Value, json};

use crate::editor::Editor;

const STORY: &str =
    "Ann Lee runs the bakery. It was raining when Tom came in. Ms. Lee smiled at him, and she cut the bread.";

#[test]
fn hover_gives_the_name_the_confidence_and_the_sentence() {
    let mut editor = Editor::start();
    let buffer = editor.open(STORY);
    let hover = editor.hover(&buffer, "she");
    assert!(hover.starts_with("**Ann Lee** · 9") && hover.contains("% likely"), "{hover}");
    assert!(hover.contains("> **Ms. Lee** smiled at him, and she cut the bread."), "{hover}");
    assert!(editor.hover(&buffer, "Ms. Lee").starts_with("**Ann Lee** · 3 mentions\n\nAlso called Ms. Lee"));
    assert!(editor.hover(&buffer, "It").starts_with("**It** refers to nothing"));
    assert_eq!(editor.ask("hover", &buffer, "smiled"), Value::Null);
}

#[test]
fn hover_names_a_runner_up_and_admits_to_finding_nothing() {
    let mut editor = Editor::start();
    let buffer = editor.open("Ann told Sue that she had won.");
    let hover = editor.hover(&buffer, "she");
    let names = |best: &str, other: &str| {
        hover.starts_with(&format!("**{best}**")) && hover.contains(&format!("Could also be {other} ("))
    };
    assert!(names("Ann", "Sue") || names("Sue", "Ann"), "{hover}");
    let buffer = editor.open("He opened the door.");
    assert_eq!(editor.hover(&buffer, "He"), "No antecedent found for **He**");
}

#[test]
fn a_writers_text_stays_text_in_a_hover() {
    let mut editor = Editor::start();
    let buffer = editor.open("Ann wrote <img src=x> and ![a](b) *twice*. Then she left.");
    assert!(editor.hover(&buffer, "she").contains(r"**Ann** wrote \<img src=x\> and !\[a\](b) \*twice\*."));

    let mut editor = Editor::with(json!({"capabilities": {}}));
    let buffer = editor.open("Ann wrote *twice*. Then she left.");
    let contents = &editor.ask("hover", &buffer, "she")["contents"];
    assert_eq!(contents["kind"], "plaintext");
    assert!(contents["value"].as_str().unwrap().contains("> [Ann] wrote *twice*."));
}

#[test]
fn each_method_leads_to_its_part_of_the_chain() {
    let mut editor = Editor::start();
    let buffer = editor.open(STORY);
    assert_eq!(editor.words("definition", &buffer, "she"), ["Ms. Lee"]);
    assert_eq!(editor.words("declaration", &buffer, "she"), ["Ann Lee"]);
    for word in ["Ann", "Ms. Lee", "she"] {
        assert_eq!(editor.words("references", &buffer, word), ["Ann Lee", "Ms. Lee", "she"]);
        assert_eq!(editor.words("documentHighlight", &buffer, word), ["Ann Lee", "Ms. Lee", "she"]);
    }
    let mut params = buffer.at(0);
    params["context"]["includeDeclaration"] = false.into();
    assert_eq!(editor.request("textDocument/references", params).as_array().unwrap().len(), 2);
}

#[test]
fn a_split_antecedent_has_a_location_for_each_member() {
    let mut editor = Editor::start();
    let buffer = editor.open("Sue met Bob at the station. They took a taxi together.");
    assert_eq!(editor.words("definition", &buffer, "They"), ["Sue", "Bob"]);
}

#[test]
fn the_cursor_may_be_after_the_word_or_on_its_particle() {
    let mut editor = Editor::start();
    let buffer = editor.open("Ann said that she, too, was late.\n\n김수희는 웃었다. 그녀에게는 꿈이 있다.");
    assert_eq!(editor.words("definition", &buffer, ", too"), ["Ann"]);
    assert_eq!(editor.words("definition", &buffer, "에게는"), ["김수희"]);
}

#[test]
fn positions_are_right_in_both_encodings() {
    for encoding in ["utf-16", "utf-8"] {
        let mut editor =
            Editor::with(json!({"capabilities": {"general": {"positionEncodings": ["utf-32", encoding]}}}));
        assert_eq!(editor.capabilities["positionEncoding"], encoding);
        let buffer = editor.open("😀\u{2028}\r\r\n😀𠮷，王小明说他很累。");
        assert_eq!(editor.words("references", &buffer, "他"), ["王小明", "他"]);
    }
}

#[test]
fn any_uri_is_a_key_and_comes_back_as_it_was_sent() {
    let mut editor = Editor::start();
    for uri in
        ["untitled:Untitled-1", "file:///书/第一章 草稿.txt", "file:///%E4%B9%A6/a.txt", "vscode-vfs://x/a[1].txt"]
    {
        let buffer = editor.open_as(uri, "plaintext", "Ann said that she was late.");
        assert_eq!(editor.ask("definition", &buffer, "she")[0]["uri"], uri);
    }
}

#[test]
fn markdown_is_known_by_its_language_or_its_extension() {
    let mut editor = Editor::start();
    for (uri, language) in [("untitled:1", "markdown"), ("file:///a.md", "")] {
        let buffer = editor.open_as(uri, language, "Ann came.\n\n    she\n\nShe sat down.");
        assert_eq!(editor.words("references", &buffer, "Ann"), ["Ann", "She"]);
    }
}

#[test]
fn answers_follow_typing() {
    let mut editor = Editor::start();
    let mut buffer = editor.open("Ann came in, and she sat down.");
    assert_eq!(editor.words("definition", &buffer, "she"), ["Ann"]);
    editor.replace(&mut buffer, 0..3, "Wilhelmina");
    assert_eq!(editor.words("definition", &buffer, "she"), ["Wilhelmina"]);

    buffer.text = "Tom said that he was late.".into();
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": buffer.uri, "version": 3}, "contentChanges": [{"text": buffer.text}]}),
    );
    assert_eq!(editor.words("definition", &buffer, "he "), ["Tom"]);
}

#[test]
fn two_hundred_edits_without_waiting_end_as_a_fresh_open_does() {
    let typed = ["😀", "𠮷", "\r\n", "\r", "\n\n", "\u{2028}", " she ", "他", "Ann ", ". ", ""];
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut editor = Editor::start();
        let mut buffer = editor.open(
            &[STORY, "王小明见了李美玲，她把书还给了他。", "김수희는 웃었다. 그녀는 떠났다."]
                .map(|text| text.repeat(8))
                .join("\r\n\r\n"),
        );
        // No position lies between the halves of a CRLF.
        let place = |text: &str, at: usize| {
            Some(text.floor_char_boundary(at))
                .map(|at| at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n')))
                .unwrap()
        };
        for _ in 0..200 {
            let start = place(&buffer.text, random.usize(..=buffer.text.len()));
            if random.u8(..8) == 0 {
                for (replaced, syllable) in [(0, "ㅎ"), (3, "하"), (3, "한")] {
                    editor.replace(&mut buffer, start..start + replaced, syllable);
                }
            } else {
                let end = place(&buffer.text, start + random.usize(..4)).max(start);
                editor.replace(&mut buffer, start..end, typed[random.usize(..typed.len())]);
            }
        }
        let mut other = Editor::start();
        let fresh = other.open_as(&buffer.uri, "plaintext", &buffer.text);
        let mut answered = 0;
        for (at, _) in buffer.text.char_indices().step_by(3) {
            for method in ["textDocument/references", "textDocument/hover", "textDocument/definition"] {
                let answer = editor.request(method, buffer.at(at));
                answered += usize::from(!answer.is_null());
                assert_eq!(answer, other.request(method, fresh.at(at)), "seed {seed}, {method} at {at}");
            }
        }
        assert!(answered > 100);
    }
}

#[test]
fn hover_gives_only_reasons_that_favoured_the_winner() {
    let mut editor = Editor::start();
    let buffer = editor.open("Mr. Cole met Mrs. Vane at the station. She was late.");
    let hover = editor.hover(&buffer, "She");
    assert!(hover.contains("same gender") && hover.contains("female (by the title)"), "{hover}");
    assert!(!hover.contains("subject"), "{hover}");
}
