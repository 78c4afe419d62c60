//! The reports of `referent resolve`.

mod program;

use program::{AMBIGUOUS, Folder, xliff};

const SAMPLE: &str = include_str!("../../../samples/harbour.md");

fn report(name: &str, text: &str, format: &str) -> String {
    Folder::new().write(name, text).run(&["resolve", "--format", format, name]).succeeds()
}

#[test]
fn csv_has_a_row_for_each_anaphor_and_no_formula() {
    let table = report(
        "a.txt",
        "=1+1, said Mr. Lee, and he wrote \"no\".\n\n王太太来了。她很累。\n\n김수희가 왔다. 그녀는 웃었다.",
        "csv",
    );
    assert!(table.starts_with('\u{feff}') && table.ends_with("\r\n"));
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    let cells = |row: usize| rows[row].iter().skip(2).take(8).collect::<Vec<_>>();
    assert_eq!(
        cells(0),
        ["1", "", "25", "he", "'=1+1, said Mr. Lee, and he wrote \"no\".", "Mr. Lee", "male", "singular"]
    );
    assert_eq!(cells(1), ["3", "", "7", "她", "她很累。", "王太太", "female", "singular"]);
    assert_eq!((cells(2)[5], rows.len()), ("김수희", 3));
    assert!(rows.iter().all(|row| (0.5..=1.0).contains(&row[10].parse::<f32>().unwrap())));
}

#[test]
fn resolved_text_has_names_for_sure_pronouns_and_keeps_its_markup() {
    let text =
        format!("Tom came in. *He* hung up his coat. It was raining.\n\n{AMBIGUOUS}\n\n민준이 왔다. 그는 웃었다.\n");
    let expected = format!(
        "Tom came in. *Tom* hung up Tom's coat. It was raining.\n\n{AMBIGUOUS}\n\n민준이 왔다. 민준은 웃었다.\n"
    );
    assert_eq!(report("a.md", &text, "resolved"), expected);
}

#[test]
fn both_sides_of_a_bilingual_file_are_reported() {
    let file = xliff(&[["Tom came home.", "汤姆回家了。"], ["He slept.", "他睡了。"], ["He woke.", ""]]);
    let expected = xliff(&[["Tom came home.", "汤姆回家了。"], ["Tom slept.", "汤姆睡了。"], ["Tom woke.", ""]]);
    assert_eq!(report("a.xlf", &file, "resolved"), expected);
    let table = report("a.xlf", &file, "csv");
    assert_eq!([",source,", ",target,"].map(|side| table.matches(side).count()), [2, 1]);
}

#[test]
fn our_own_corefud_scores_as_wholly_right() {
    let folder = Folder::new();
    folder.write("a.conllu", report("a.txt", "Ann Lee met her brother's friend. He was late.\n\nShe left.", "conllu"));
    assert!(
        folder
            .read("a.conllu")
            .contains("1\tAnn\t_\t_\t_\t_\t0\t_\t_\tEntity=(e1-person-2\n2\tLee\t_\t_\t_\t_\t0\t_\t_\tEntity=e1)\n")
    );
    let scores = folder.run(&["eval", "--quiet", "a.conllu"]).succeeds();
    assert!(scores.contains("pronouns 100.0% of 3"), "{scores}");
}

#[test]
fn the_page_keeps_text_as_text_and_fetches_nothing() {
    let page =
        report("a.txt", &format!("Tom typed <script>alert(1)</script> & he left.\n\n{AMBIGUOUS}\n\n{SAMPLE}"), "html");
    assert_eq!(page.matches("<script>").count(), 1);
    assert!(page.contains("&lt;script&gt;") && page.contains("data-guess=") && page.contains("<svg"));
    assert!(!["src=", "href=", "url(", "@import"].iter().any(|fetch| page.contains(fetch)));
}
