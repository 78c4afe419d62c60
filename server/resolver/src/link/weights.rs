//! The weights of each ranker in each language, the learned context patterns, and the file that holds them.

use std::{collections::BTreeMap, fmt};

use serde::Deserialize;

use super::{Evidence, Feature};
use crate::{Language, Ranker, lexicon::Words};

const VERSION: u32 = 1;
const AMBIGUITY: &str = "ambiguity";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    /// By their names, which are those of the rankers and of the ambiguity detector.
    tables: BTreeMap<(&'static str, Language), Evidence>,
    patterns: BTreeMap<Language, Words>,
}

type Tables = BTreeMap<Language, BTreeMap<String, f32>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default)]
    default: Tables,
    #[serde(default)]
    reader: Tables,
    #[serde(default)]
    salience: Tables,
    #[serde(default)]
    ambiguity: Tables,
    #[serde(default)]
    patterns: BTreeMap<Language, Words>,
}

/// Stored files may split the weight of the reader's ambiguity score between two names.
fn feature_called(name: &str) -> Option<Feature> {
    let name = if name == "doubt_alone" { Feature::DoubtReader.name() } else { name };
    Feature::ALL.iter().copied().find(|feature| feature.name() == name)
}

impl Weights {
    /// The weights that ship with the program.
    pub fn built_in() -> Self {
        Self::parse(include_str!("../../data/weights.toml")).expect("the embedded weights are malformed")
    }

    /// Reads a weights file. Within a table, a feature left out has no weight.
    pub fn parse(source: &str) -> Result<Self, String> {
        let file: File = toml::from_str(source).map_err(|error| error.to_string())?;
        if file.version != VERSION {
            return Err(format!("it is of version {}, and this program reads version {VERSION}", file.version));
        }
        let mut weights = Self { patterns: file.patterns, ..Self::default() };
        let names = Ranker::ALL.map(Ranker::name).into_iter().chain([AMBIGUITY]);
        for (section, tables) in names.zip([file.default, file.reader, file.salience, file.ambiguity]) {
            for (language, table) in tables {
                let entry = |(name, weight): (String, f32)| match feature_called(&name) {
                    Some(feature) if weight.abs() <= 1000.0 => Ok((feature, weight)),
                    Some(_) => Err(format!("the weight of `{name}` must be between -1000 and 1000")),
                    None => Err(format!("there is no feature called `{name}`")),
                };
                weights.tables.insert((section, language), table.into_iter().map(entry).collect::<Result<_, _>>()?);
            }
        }
        Ok(weights)
    }

    /// Puts each table of `other` in place of ours.
    pub fn overlay(&mut self, other: Self) {
        self.tables.extend(other.tables);
        self.patterns.extend(other.patterns);
    }

    pub fn of(&self, ranker: Ranker, language: Language) -> Evidence {
        self.tables.get(&(ranker.name(), language)).copied().unwrap_or_default()
    }

    pub fn set(&mut self, ranker: Ranker, language: Language, weights: Evidence) {
        self.tables.insert((ranker.name(), language), weights);
    }

    pub fn ambiguity(&self, language: Language) -> Evidence {
        self.tables.get(&(AMBIGUITY, language)).copied().unwrap_or_default()
    }

    pub fn set_ambiguity(&mut self, language: Language, weights: Evidence) {
        self.tables.insert((AMBIGUITY, language), weights);
    }

    /// The context patterns that admit a common noun as a candidate. With none, every noun is admitted.
    pub(crate) fn patterns(&self, language: Language) -> &Words {
        self.patterns.get(&language).unwrap_or(Words::none())
    }

    pub fn set_patterns(&mut self, language: Language, patterns: &[String]) {
        self.patterns.insert(language, patterns.join(" ").into());
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "# Weights for Referent's rankers. docs/ranking.md describes each feature.\nversion = {VERSION}"
        )?;
        for ((section, language), weights) in &self.tables {
            writeln!(out, "\n[{section}.{}]", language.code())?;
            for &feature in Feature::ALL.iter().filter(|&&feature| weights[feature].abs() >= 0.0005) {
                writeln!(out, "{} = {:.3}", feature.name(), weights[feature])?;
            }
        }
        if !self.patterns.is_empty() {
            writeln!(
                out,
                "\n# The words around a common noun, which stands as _, that make it a candidate.\n[patterns]"
            )?;
        }
        for (language, patterns) in &self.patterns {
            let lines: Vec<String> = patterns.sorted().chunks(10).map(|line| line.join(" ")).collect();
            writeln!(out, "{} = \"\"\"\n{}\"\"\"", language.code(), lines.join("\n"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_names_of_the_readers_doubt_count() {
        let weights = Weights::parse("version = 1\n[ambiguity.en]\ndoubt_reader = 0.5\ndoubt_alone = 0.25").unwrap();
        assert_eq!(weights.ambiguity(Language::English)[Feature::DoubtReader], 0.75);
    }
}
