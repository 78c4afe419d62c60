//! The marked texts in `test-fixtures`, whose README gives the marks.

use std::{fs, path::Path};

use referent_prose::Format;

pub struct Case {
    pub title: String,
    pub format: Format,
    pub marked: String,
}

pub struct Mark {
    pub start: usize,
    pub end: usize,
    pub is_anaphor: bool,
    pub label: String,
}

pub fn cases() -> Vec<Case> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test-fixtures");
    let mut cases = Vec::new();
    for language in ["en", "zh", "ko"] {
        let mut paths: Vec<_> = fs::read_dir(root.join(language)).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            for case in format!("\n{}", fs::read_to_string(&path).unwrap()).split("\n== ").skip(1) {
                let (title, marked) = case.split_once('\n').unwrap();
                cases.push(Case {
                    title: format!("{language}: {title}"),
                    format: Format::of_path(&path),
                    marked: marked.into(),
                });
            }
        }
    }
    cases
}

/// A text without its marks, and where they were.
pub fn unmark(mut marked: &str) -> (String, Vec<Mark>) {
    let (mut text, mut marks) = (String::new(), Vec::new());
    while let Some((before, after)) = marked.split_once('|') {
        let open = before.rfind(['[', '{']).unwrap();
        let (label, rest) = after.split_once([']', '}']).unwrap();
        text += &before[..open];
        let start = text.len();
        text += &before[open + 1..];
        let label = label.split(',').next().unwrap().into();
        marks.push(Mark { start, end: text.len(), is_anaphor: before[open..].starts_with('{'), label });
        marked = rest;
    }
    (text + marked, marks)
}
