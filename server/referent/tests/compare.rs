//! The translation check on the command line: `compare` on two files, and `check` on a bilingual one.

mod program;

use program::{Folder, xliff};
use serde_json::Value;

fn compare(folder: &Folder, source: &str, target: &str) -> Value {
    folder.write("source.txt", source).write("target.txt", target);
    let outcome = folder.run(&["compare", "--format", "json", "source.txt", "target.txt"]);
    let report: Value = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{}", outcome.errors));
    assert_eq!(outcome.code, i32::from(report["findings"][0].is_object()));
    report
}

/// Each as its rule and its word.
fn brief(findings: &Value) -> Vec<String> {
    let brief = |found: &Value| format!("{} {}", found["rule"].as_str().unwrap(), found["text"].as_str().unwrap());
    findings.as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn each_slip_in_the_fixtures_is_found_and_each_sound_translation_passes() {
    let mut failures = Vec::new();
    for case in include_str!("../../../test-fixtures/translation/cases.txt").split("# ").skip(1) {
        let (name, (source, target)) =
            case.split_once('\n').map(|(name, rest)| (name, rest.split_once("---").unwrap())).unwrap();
        let [before, right, wrong, after] = target.split(['{', '|', '}']).collect::<Vec<_>>()[..] else {
            panic!("{name}")
        };
        let expected = vec![format!("translation-mismatch {}", wrong.split(['⟦', '⟧']).nth(1).unwrap())];
        for (words, expected) in [(right, Vec::new()), (&wrong.replace(['⟦', '⟧'], ""), expected)] {
            let found = brief(&compare(&Folder::new(), source, &[before, words, after].concat())["findings"]);
            failures.extend((found != expected).then(|| format!("{name}, with {words}: {found:?}")));
        }
    }
    assert_eq!(failures, [""; 0]);
}

const STORY: [[&str; 2]; 12] = [
    ["Anna Berg came to Lisbon in 1921.", "安娜·伯格于1921年来到里斯本。"],
    [
        "She had one suitcase and no friends in the whole of that steep, bright city.",
        "在那座陡峭而明亮的城市里，她只有一只箱子，没有一个朋友。",
    ],
    ["“Is there a room?”", "“有房间吗？”"],
    [
        "The porter, Miguel, looked at the register for a long while and gave her number 14.",
        "门房米格尔对着登记簿看了好一会儿，把14号房给了她。",
    ],
    ["It was cold.", "天很冷。"],
    [
        "In March the rains stopped, and the boats went out again every morning before five.",
        "三月里雨停了，渔船又在每天早上五点以前出海。",
    ],
    ["Miguel sold 30 baskets of sardines to the hotel on the square.", "米格尔卖给广场上的旅馆30筐沙丁鱼。"],
    ["He was never paid.", "他一直没拿到钱。"],
    ["“Why not go to the judge?” Anna asked.", "“为什么不去找法官呢？”安娜问。"],
    [
        "Nobody in that street had ever gone to a judge and come back with anything but a fine.",
        "那条街上从来没有谁去找过法官，还能带回罚单以外的东西。",
    ],
    ["By 1925 Anna owned the hotel.", "到了1925年，旅馆已经归安娜所有。"],
    ["She paid for the sardines on the first day.", "她头一天就付清了沙丁鱼的钱。"],
];

#[test]
fn a_draft_with_other_paragraphs_is_checked_as_far_as_it_goes() {
    let source = STORY.chunks(4).map(|lines| lines.iter().map(|line| line[0]).collect::<Vec<_>>().join(" ") + "\n\n");
    let draft = STORY[..8].chunks(3).map(|lines| lines.iter().map(|line| line[1]).collect::<String>() + "\n");
    let (folder, draft) = (Folder::new(), draft.collect::<String>().replace("他一直", "她一直"));
    let report = compare(&folder, &source.collect::<String>(), &draft);
    assert_eq!(brief(&report["findings"]), ["translation-mismatch 她"]);
    assert_eq!(report["findings"][0]["source"], "[He] was never paid.");
    assert_eq!(report["unpaired"].as_array().unwrap().len(), 1);
    assert_eq!((&report["unpaired"][0]["side"], &report["unpaired"][0]["line"]), (&"source".into(), &5.into()));

    let text = folder.run(&["compare", "source.txt", "target.txt"]).out;
    assert!(text.contains("“她” stands for “He” (Miguel), which is male in the source"), "{text}");
    assert!(text.contains("not checked: source.txt, line 5"), "{text}");
    let page = folder.run(&["compare", "--format", "html", "source.txt", "target.txt"]).out;
    assert_eq!((page.matches("<mark class=\"found\"").count(), page.matches("class=\"apart\"").count()), (2, 1));
}

#[test]
fn texts_that_are_not_each_other_s_translation_are_not_guessed_at() {
    let folder = Folder::new();
    let other = "她点点头。\n委员会在去年秋天召开的第三次会议上讨论了修建水库的预算、征地补偿的标准以及下游各县的用水分配，但是没有形成任何决议。\n好。\n";
    folder.write("a.txt", STORY.map(|line| line[0]).join("\n")).write("b.txt", other.repeat(3));
    let outcome = folder.run(&["compare", "a.txt", "b.txt"]);
    assert_eq!(outcome.code, 2, "{}", outcome.out);
    assert!(outcome.errors.contains("could be paired"), "{}", outcome.errors);
    assert!(folder.run(&["compare", "a.txt"]).errors.contains("name the translation too"));
}

#[test]
fn the_cast_joins_names_that_sound_nothing_alike() {
    let folder = Folder::new();
    let (source, target) = ("虎妞站在门口。等了很久。", "Tigress stood at the gate. He waited for a long time.");
    assert_eq!(brief(&compare(&folder, source, target)["findings"]), [""; 0]);
    folder.write("referent.toml", "language = 'en'\n[[cast]]\nname = '虎妞'\naliases = ['Tigress']\npronouns = '她'");
    assert_eq!(brief(&compare(&folder, source, target)["findings"]), ["translation-mismatch He"]);
}

#[test]
fn a_choice_that_the_source_left_open_is_pointed_out() {
    let folder = Folder::new();
    assert_eq!(
        brief(&compare(&folder, "Margaret told Helen that she had won.", "玛格丽特告诉海伦，海伦赢了。")["findings"]),
        ["translation-choice 海伦"]
    );
    let they = compare(&folder, "A student left early. They forgot their coat.", "一个学生提前走了。他忘了拿外套。");
    assert_eq!(brief(&they["findings"]), ["translation-choice 他"]);
}

#[test]
fn bilingual_files_are_checked_by_their_units() {
    let folder = Folder::new();
    let units = [["Tom came home late.", "汤姆很晚才回家。"], ["He was tired.", "她很累。"], ["He slept.", ""]];
    let entry = |[source, target]: [&str; 2]| format!("msgid \"{source}\"\nmsgstr \"{target}\"\n\n");
    let unit = |[source, target]: [&str; 2]| {
        format!("<tu><tuv xml:lang='zh'><seg>{target}</seg></tuv><tuv xml:lang='en'><seg>{source}</seg></tuv></tu>")
    };
    let tmx = format!("<tmx><header srclang='en'/><body>{}</body></tmx>", units.map(unit).concat());
    let po = units.map(entry).concat() + "#, fuzzy\n" + &entry(["He woke.", "她醒了。"]);
    for (name, text) in [("a.xlf", xliff(&units)), ("a.tmx", tmx), ("a.po", po)] {
        folder.write(name, text);
        let found: Value = serde_json::from_str(&folder.run(&["check", "--format", "json", name]).out).unwrap();
        let mismatches: Vec<String> = brief(&found).into_iter().filter(|own| own.starts_with("translation")).collect();
        assert_eq!(mismatches, ["translation-mismatch 她"], "{name}");
        assert!(folder.run(&["compare", name]).out.contains("(“He slept."), "{name}");
    }
}
