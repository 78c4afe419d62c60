//! `referent resolve`, end to end.

mod program;

use program::Folder;
use serde_json::Value;

#[test]
fn the_sample_shows_a_referent_after_each_pronoun() {
    let text =
        Folder::new().run(&["resolve", concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/harbour.md")]).succeeds();
    for expected in [
        "Before she [Ann Lee] left",
        "It was raining",
        "tried him [Tom]",
        "她[李美玲]来的时候，他[王建国]",
        "그녀[김수희]는",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn standard_input_is_read_as_the_format_asked_for() {
    let input = "\u{feff}Ann came.\r\n\r\n    she\r\n\r\nShe sat.";
    let text = Folder::new().pipe(&["resolve", "--from", "markdown", "-"], input).succeeds();
    assert_eq!(text, "Ann came.\r\n\r\n    she\r\n\r\nShe [Ann] sat.");
}

#[test]
fn json_offsets_slice_the_text_and_ids_lead_to_their_rows() {
    let input = "😀 Ann Lee said that she was late.\n\n王小明说他很累。";
    let report: Value =
        serde_json::from_str(&Folder::new().pipe(&["resolve", "--format", "json", "-"], input).succeeds()).unwrap();
    let (characters, mentions) = (input.chars().collect::<Vec<_>>(), report["mentions"].as_array().unwrap());
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let mut pairs = Vec::new();
    for mention in mentions {
        assert_eq!(
            mention["text"],
            characters[index(&mention["start"])..index(&mention["end"])].iter().collect::<String>()
        );
        assert!(report["entities"][index(&mention["entity"])]["mentions"].as_array().unwrap().contains(&mention["id"]));
        if mention["kind"] == "pronoun" {
            assert!(mention["probability"].as_f64().unwrap() > 0.5);
            pairs.push(format!(
                "{} {} {}",
                mention["line"],
                mention["text"],
                mentions[index(&mention["antecedent"][0])]["text"]
            ));
        }
    }
    assert_eq!(pairs, [r#"1 "she" "Ann Lee""#, r#"3 "他" "王小明""#]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_rest_still_run() {
    let folder = Folder::new();
    folder
        .write("latin.txt", b"fine\ncaf\xe9")
        .write("wide.txt", b"A\0n\0n\0")
        .write("good.txt", "Tom said he was late.");
    let outcome = folder.run(&["resolve", "missing.txt", "latin.txt", "wide.txt", "good.txt"]);
    assert_eq!(outcome.code, 2);
    assert!(outcome.out.contains("==> good.txt <==\nTom said he [Tom] was late."));
    for expected in ["cannot read missing.txt", "latin.txt: line 2 is not UTF-8", "wide.txt: it has NUL bytes"] {
        assert!(outcome.errors.contains(expected), "{}", outcome.errors);
    }
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.txt")).unwrap().set_len(1 << 32).unwrap();
    assert!(folder.run(&["resolve", "huge.txt"]).errors.contains("over the limit of 64 MiB"));
}
