//! English given names, and the words that are usually written in lower case.

use std::collections::HashMap;

use anyhow::Result;

use super::{Folders, Rows, female_shares};

/// What each noun names, where its senses agree.
pub fn noun_classes(folders: &Folders) -> Result<HashMap<String, &'static str>> {
    let class = |row: Vec<String>| {
        let senses: Vec<&str> = row[1].split(',').collect();
        let count = |classes: &[&str]| senses.iter().filter(|sense| classes.contains(sense)).count();
        let class = match senses[0] {
            "person" if 2 * count(&["person"]) > senses.len() => "person",
            "animal" => "animal",
            "location" => "location",
            _ if count(&["person", "group", "animal", "location", "Tops", "top"]) == 0 => "artifact",
            _ => return None,
        };
        Some((row[0].clone(), class))
    };
    Ok(folders.list("wordnet-nouns")?.into_iter().filter_map(class).collect())
}

pub fn make(folders: &Folders) -> Result<()> {
    folders.write("given-names", "name female_share", &female_shares(&folders.list("first-names-ssa")?, 300.0))?;

    // For each word: how often it is in lower case, and how often it has a capital in mid-sentence.
    let mut cases: HashMap<String, (u32, u32)> = HashMap::new();
    for text in folders.training_texts()? {
        let words: Vec<&str> = text.split_whitespace().collect();
        for pair in words.windows(2) {
            let word = pair[1].trim_end_matches(|c: char| !c.is_alphabetic());
            if word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                let (lower, upper) = cases.entry(word.to_lowercase()).or_default();
                *lower += u32::from(word.starts_with(char::is_lowercase));
                *upper += u32::from(word.starts_with(char::is_uppercase) && pair[0].ends_with(char::is_lowercase));
            }
        }
    }
    let classes = noun_classes(folders)?;
    let is_common = |word: &String, lower: u32, upper: u32| {
        lower >= 2 - u32::from(classes.contains_key(word)) && 3 * lower >= upper
    };
    let common = cases.into_iter().filter(|(word, (lower, upper))| is_common(word, *lower, *upper));
    let rows: Rows =
        common.map(|(word, _)| (word.clone(), classes.get(&word).copied().unwrap_or("").to_owned())).collect();
    folders.write("common-words", "word category", &rows)
}
