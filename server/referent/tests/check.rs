//! `referent check`, `cast` and `completions`, end to end.

mod program;

use program::{AMBIGUOUS, Folder};
use serde_json::{Value, json};

#[test]
fn the_exit_code_tells_clean_from_findings_from_errors() {
    let folder = Folder::new();
    folder.write("clean.md", "Tom washed his car.").write("unclear.md", AMBIGUOUS).write("latin.txt", b"caf\xe9");
    assert_eq!(folder.run(&["check", "clean.md"]).code, 0);
    assert_eq!(folder.run(&["check", "unclear.md"]).code, 1);
    assert_eq!(folder.run(&["check", "--fail-on", "warning", "unclear.md"]).code, 0);
    let all = folder.run(&["check", "."]);
    assert_eq!(all.code, 2);
    assert!(all.errors.contains("latin.txt") && all.errors.contains("UTF-8"), "{}", all.errors);
    assert!(all.out.contains("unclear.md:1:19"), "{}", all.out);
}

#[test]
fn ignored_and_excluded_paths_are_left_alone() {
    let folder = Folder::new();
    folder.write(".gitignore", "build/").write("referent.toml", "exclude = [\"drafts/\"]");
    folder
        .write("build/a.md", AMBIGUOUS)
        .write("drafts/a.md", AMBIGUOUS)
        .write("a.rs", AMBIGUOUS)
        .write("a.md", "Fine.");
    assert_eq!(folder.run(&["check", "."]).succeeds(), "0 findings in 1 file\n");
}

#[test]
fn marks_stand_under_wide_characters() {
    let out = Folder::new().write("a.md", "张伟告诉李强，他被录取了。").run(&["check", "a.md"]).out;
    assert!(out.contains("a.md:1:8\n  |\n1 | 张伟告诉李强，他被录取了。\n  | ----    ----  ^^\n"), "{out}");
}

#[test]
fn machine_formats_give_the_place_and_the_rule() {
    let folder = Folder::new();
    folder.write("a, b.md", format!("\u{feff}# 😀\r\n\r\n{AMBIGUOUS}"));
    let run = |format| folder.run(&["check", "--format", format, "."]).out;
    let [plain, sarif] = ["json", "sarif"].map(|format| serde_json::from_str::<Value>(&run(format)).unwrap());
    assert_eq!(plain[0]["range"], json!({"line": 3, "column": 19, "endLine": 3, "endColumn": 22}));
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "ambiguous");
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2C%20b.md");
    assert!(
        run("github").starts_with("::notice file=a%2C b.md,line=3,col=19,endLine=3,endColumn=22,title=ambiguous::")
    );
}

#[test]
fn a_baseline_accepts_old_findings_and_no_new_ones() {
    let folder = Folder::new();
    folder.write("a.md", AMBIGUOUS).run(&["check", "--write-baseline", "accepted.toml", "."]).succeeds();
    assert_eq!(folder.read("accepted.toml"), include_str!("stored/baseline-1.toml"));
    folder
        .write("a.md", format!("# Title\n\n{AMBIGUOUS}"))
        .run(&["check", "--baseline", "accepted.toml", "."])
        .succeeds();
    assert_eq!(folder.write("b.md", AMBIGUOUS).run(&["check", "--baseline", "accepted.toml", "."]).code, 1);

    assert_eq!(folder.run(&["check", "--write-baseline", "b.md", "."]).code, 2);
    assert_eq!(folder.read("b.md"), AMBIGUOUS);
}

#[test]
fn the_drafted_cast_is_added_once_below_what_the_writer_wrote() {
    let folder = Folder::new();
    folder.write("referent.toml", "# Mine\nmanuscript = [\"*.md\"]\n");
    folder.write("1.md", "Ann Lee lived by the sea. She liked it.").write("2.md", "Ms. Lee sold her boat.");
    for _ in 0..2 {
        folder.run(&["cast", "--write"]).succeeds();
    }
    let cast = "# 4 mentions\n[[cast]]\nname = \"Ann Lee\"\naliases = [\"Ms. Lee\"]\npronouns = \"she\"";
    assert_eq!(folder.read("referent.toml").trim_end(), format!("# Mine\nmanuscript = [\"*.md\"]\n\n{cast}"));
}

#[test]
fn a_nameless_character_is_refused() {
    let outcome =
        Folder::new().write("referent.toml", "[[cast]]\nname = \"\"").write("a.md", "Fine.").run(&["check", "."]);
    assert!(outcome.code == 2 && outcome.errors.contains("has no name"), "{}", outcome.errors);
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::new().run(&["completions", "bash"]).succeeds().contains("--write-baseline"));
}

#[test]
fn two_manuscripts_that_open_with_one_file_are_both_checked() {
    let folder = Folder::new();
    folder.write("preface.md", "Tom wrote this.");
    for (book, text) in [("one", "Tom washed his car."), ("two", AMBIGUOUS)] {
        folder.write(&format!("{book}/referent.toml"), r#"manuscript = ["../preface.md", "a.md"]"#);
        folder.write(&format!("{book}/a.md"), text);
    }
    let out = folder.run(&["check", "one/a.md", "two/a.md"]).out;
    assert!(out.ends_with("1 finding in 2 files\n"), "{out}");
}
