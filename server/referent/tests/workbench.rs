//! `referent eval`, `fit` and `learn`, end to end.

mod program;

use program::Folder;
use serde_json::json;

/// A text whose labels say that "she" is Ann, at 0, or Sue, at 9.
fn labelled(antecedent: usize) -> String {
    let question = json!({"pronoun": [18, 21], "right": [[antecedent, antecedent + 3]], "wrong": [[9 - antecedent, 12 - antecedent]]});
    json!({"id": "won", "lang": "en", "text": program::AMBIGUOUS, "questions": [question]}).to_string() + "\n"
}

#[test]
fn eval_lists_a_miss_with_both_candidates() {
    let out = Folder::new().write("a.jsonl", labelled(0) + &labelled(9)).run(&["eval", "a.jsonl"]).succeeds();
    assert!(
        out.contains("50.0% of 2") && out.contains("Ann") && out.contains("Sue") && out.contains("reader"),
        "{out}"
    );
}

#[test]
fn eval_reads_corefud() {
    let words = [
        ("Tom", "Entity=(e1-person-1)"),
        ("washed", "_"),
        ("his", "Entity=(e1-person-1)"),
        ("car", "SpaceAfter=No"),
        (".", "_"),
    ];
    let row = |(index, (word, notes)): (usize, &(&str, &str))| {
        format!("{}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{notes}\n", index + 1)
    };
    let corpus = format!("# newdoc id = car\n{}\n", words.iter().enumerate().map(row).collect::<String>());
    let out = Folder::new().write("a.conllu", corpus).run(&["eval", "a.conllu"]).succeeds();
    assert!(out.contains("100.0% of 1"), "{out}");
}

#[test]
fn a_malformed_corpus_is_named_with_its_line() {
    let folder = Folder::new();
    folder.write("cut.jsonl", labelled(0) + "{\"text\": ").write("short.conllu", "# newdoc\n1\tTom\n");
    folder.write("outside.jsonl", labelled(0) + &labelled(0).replace("21", "210"));
    for file in ["cut.jsonl", "outside.jsonl", "short.conllu"] {
        let outcome = folder.run(&["eval", file]);
        assert!(outcome.code == 2 && outcome.errors.contains(&format!("{file}:2")), "{}", outcome.errors);
    }
}

#[test]
fn an_empty_corpus_is_an_error() {
    assert!(Folder::new().write("a.jsonl", "").run(&["eval", "a.jsonl"]).errors.contains("a.jsonl holds no documents"));
}

#[test]
fn fitted_weights_follow_the_labels() {
    for (antecedent, name) in [(0, "Ann"), (9, "Sue")] {
        let folder = Folder::new();
        folder.write("a.jsonl", labelled(antecedent).repeat(60)).write("a.txt", program::AMBIGUOUS);
        folder.run(&["fit", "a.jsonl", "--output", "mine.toml"]).succeeds();
        let out = folder.write("referent.toml", "weights = \"mine.toml\"").run(&["resolve", "a.txt"]).succeeds();
        assert!(out.contains(&format!("she [{name}]")), "{out}");
    }
}

#[test]
fn learned_tables_bring_a_gender_from_other_texts() {
    let folder = Folder::new();
    folder.write("a.txt", "陈平见到了林华。她笑了。");
    for name in ["陈平", "林华"] {
        let other = if name == "陈平" { "林华" } else { "陈平" };
        folder.write("corpus.txt", format!("{name}女士来了。{other}先生走了。\n\n").repeat(8));
        folder.run(&["learn", "corpus.txt", "--output", "mine.tsv"]).succeeds();
        let out = folder.run(&["resolve", "--ranker", "salience", "--tables", "mine.tsv", "a.txt"]).succeeds();
        assert!(out.contains(&format!("她[{name}]")), "{out}");
    }
}
