//! Counts the resolver's word tables from word lists and training text.

mod chinese;
mod english;
mod korean;
pub mod tagger;

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use referent_resolver::{Language, Read};
use referent_workbench::corpus;

/// Tab-separated cells for each word.
type Rows = BTreeMap<String, String>;

/// One language's folder of corpora, and its folder of tables.
struct Folders<'a> {
    corpora: &'a Path,
    data: &'a Path,
    language: Language,
}

pub fn make(corpora: &Path, data: &Path, reader: &dyn Read) -> Result<()> {
    let folders = |language| Folders { corpora, data, language };
    english::make(&folders(Language::English))?;
    chinese::make(&folders(Language::Chinese), reader, &english::noun_classes(&folders(Language::English))?)?;
    korean::make(&folders(Language::Korean))
}

impl Folders<'_> {
    /// The rows of a word list, without its line of column names.
    fn list(&self, name: &str) -> Result<Vec<Vec<String>>> {
        let path = self.corpora.join(format!("{}/lexicon/{name}.tsv.gz", self.language.code()));
        corpus::lines(&path)?.skip(1).map(|line| Ok(line?.split('\t').map(String::from).collect())).collect()
    }

    fn training_texts(&self) -> Result<Vec<String>> {
        let is_used = |name: &str| {
            name.ends_with(".train.jsonl.gz") && !name.starts_with("passages") && !name.starts_with("tags")
        };
        let mut texts = Vec::new();
        for path in crate::files(self.corpora, self.language, is_used)? {
            texts.extend(corpus::read(&path)?.into_iter().map(|labelled| labelled.text));
        }
        Ok(texts)
    }

    fn write(&self, name: &str, columns: &str, rows: &Rows) -> Result<()> {
        let lines = rows.iter().map(|(word, cells)| format!("{word}\t{cells}").trim_end().to_owned() + "\n");
        let path = self.data.join(format!("{}/{name}.tsv", self.language.code()));
        Ok(std::fs::write(path, columns.replace(' ', "\t") + "\n" + &lines.collect::<String>())?)
    }
}

fn number(cell: &str) -> f32 {
    cell.parse().unwrap_or(0.0)
}

/// From rows of a name, its female bearers and its male ones: the female share of each name with enough bearers.
fn female_shares(list: &[Vec<String>], least: f32) -> Rows {
    let share = |row: &Vec<String>| {
        let (female, all) = (number(&row[1]), number(&row[1]) + number(&row[2]));
        (all >= least)
            .then(|| (row[0].to_lowercase(), format!("{}", (100.0 * (female + 0.5) / (all + 1.0)).round() / 100.0)))
    };
    list.iter().filter_map(share).collect()
}
