//! The ranker's weights, and the file that holds them.

use std::{collections::BTreeMap, fmt};

use super::{Evidence, Feature};
use crate::Language;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights([Evidence; Language::ALL.len()]);

impl Weights {
    /// The weights that ship with the program.
    pub fn built_in() -> Self {
        Self::parse(include_str!("../../data/weights.toml")).expect("the embedded weights are malformed")
    }

    /// Reads a table of features for each language. A feature left out has no weight.
    pub fn parse(source: &str) -> Result<Self, String> {
        let tables: BTreeMap<Language, BTreeMap<String, f32>> =
            toml::from_str(source).map_err(|error| error.to_string())?;
        let mut weights = Self::default();
        for (language, table) in tables {
            for (name, weight) in table {
                let feature = Feature::ALL.iter().find(|feature| feature.name() == name);
                weights.of_mut(language)[*feature.ok_or(format!("there is no feature called `{name}`"))?] = weight;
            }
        }
        Ok(weights)
    }

    pub fn of(&self, language: Language) -> &Evidence {
        &self.0[language as usize]
    }

    pub fn of_mut(&mut self, language: Language) -> &mut Evidence {
        &mut self.0[language as usize]
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for language in Language::ALL {
            writeln!(out, "\n[{}]", language.code())?;
            for &feature in Feature::ALL.iter().filter(|&&feature| self.of(language)[feature].abs() >= 0.0005) {
                writeln!(out, "{} = {:.3}", feature.name(), self.of(language)[feature])?;
            }
        }
        Ok(())
    }
}
