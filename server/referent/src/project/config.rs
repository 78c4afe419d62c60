//! The settings, as `referent.toml` and editors give them. The doc comments become the JSON schema's descriptions.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use referent_resolver::{
    Character, Correction, Counts, Declared, Language, Limits, Ranker, Rule, Settings, Tables, Weights,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{files, wording::Locale};

/// Settings for Referent.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "referent.toml")]
pub struct Config {
    /// The chapter files of one book, in order: paths or globs, from this file's folder.
    pub manuscript: Vec<String>,
    /// Paths to leave alone, written as in .gitignore.
    pub exclude: Vec<String>,
    /// Read every paragraph as this language, instead of telling each one's.
    pub language: Option<Language>,
    /// The language of hovers and findings in the editor, instead of the editor's own.
    pub locale: Option<Locale>,
    /// What decides a pronoun's referent.
    pub ranker: Option<Ranker>,
    /// A file from `referent fit`, in place of the built-in weights.
    pub weights: Option<PathBuf>,
    /// Files from `referent learn`, added to the built-in counts.
    pub tables: Vec<PathBuf>,
    /// How many cores to read with in the background.
    #[schemars(range(min = 1))]
    pub threads: Option<usize>,
    /// Whether to keep what was read of long texts on disk, encrypted, so that they open at once next time.
    pub cache: Option<bool>,
    /// Which pronouns get an inlay hint with their referent.
    pub hints: Option<Hints>,
    /// The starting point for the rules.
    pub preset: Option<Preset>,
    /// For each rule, a severity or a table of settings.
    pub rules: BTreeMap<Rule, RuleSetting>,
    /// The characters. What is said here overrides what the text suggests.
    pub cast: Vec<Character>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hints {
    All,
    #[default]
    Doubtful,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Fiction and general prose.
    #[default]
    Prose,
    /// Manuals and requirements: stricter on ambiguity, and with the vague rule.
    Technical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Hint,
    #[serde(alias = "info")]
    #[value(alias = "info")]
    Information,
    Warning,
    Error,
    Off,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected off, hint, information, warning or error, or a table of severity, threshold and sentences"
)]
pub enum RuleSetting {
    Severity(Severity),
    Table(RuleTable),
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleTable {
    severity: Option<Severity>,
    /// For `ambiguous`: the score to flag from. Lower is stricter.
    #[schemars(range(min = 0.05, max = 1))]
    threshold: Option<f32>,
    /// For `distant`: how many sentences since the last mention are too many.
    #[schemars(range(min = 3))]
    sentences: Option<u32>,
}

/// The settings that every subcommand takes.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Settings")]
pub struct Flags {
    /// What decides: default (the reader and salience together), reader, or salience (the papers' methods)
    #[arg(long, global = true)]
    ranker: Option<Ranker>,
    /// Weights from `referent fit`, in place of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Counts from `referent learn`, added to the built-in ones; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    tables: Vec<PathBuf>,
    /// Neither use nor add to the cache of what was read
    #[arg(long, global = true)]
    no_cache: bool,
    /// Settings as an editor gives them, which referent.toml overrides
    #[arg(long, global = true, value_name = "JSON", value_parser = |json: &str| serde_json::from_str::<Config>(json))]
    settings: Option<Config>,
}

/// The settings that are not a project's own.
#[derive(Clone, Default)]
pub struct Outside {
    pub flags: Config,
    pub editor: Config,
}

impl From<Flags> for Outside {
    fn from(Flags { ranker, weights, tables, no_cache, settings }: Flags) -> Self {
        let cache = no_cache.then_some(false);
        Self {
            flags: Config { ranker, weights, tables, cache, ..Config::default() },
            editor: settings.unwrap_or_default(),
        }
    }
}

impl Outside {
    /// All the settings of a project. Only its own file may have other files read as its chapters.
    pub fn around(&self, own: Config) -> Config {
        self.flags.clone().over(own).over(Config { manuscript: Vec::new(), ..self.editor.clone() })
    }

    /// For a text that is in no project.
    pub fn settings(&self) -> Result<Settings> {
        self.around(Config::default()).settings(&[])
    }
}

impl Config {
    /// Reads a file whose paths count from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let config: Self = files::read_toml(path)?;
        let folder = path.parent().unwrap_or(path);
        let tables = config.tables.iter().map(|table| folder.join(table)).collect();
        Ok(Self { weights: config.weights.as_ref().map(|weights| folder.join(weights)), tables, ..config })
    }

    /// These settings, with gaps filled from `other`.
    fn over(self, other: Self) -> Self {
        Self {
            manuscript: if self.manuscript.is_empty() { other.manuscript } else { self.manuscript },
            exclude: [other.exclude, self.exclude].concat(),
            language: self.language.or(other.language),
            locale: self.locale.or(other.locale),
            ranker: self.ranker.or(other.ranker),
            weights: self.weights.or(other.weights),
            tables: [other.tables, self.tables].concat(),
            threads: self.threads.or(other.threads),
            cache: self.cache.or(other.cache),
            hints: self.hints.or(other.hints),
            preset: self.preset.or(other.preset),
            rules: other.rules.into_iter().chain(self.rules).collect(),
            cast: [other.cast, self.cast].concat(),
        }
    }

    pub fn settings(&self, corrections: &[Correction]) -> Result<Settings> {
        let Limits { ambiguity, distance } = self.limits();
        ensure!((0.05..=1.0).contains(&ambiguity), "the threshold of rule `ambiguous` must be from 0.05 to 1");
        ensure!(distance >= 3, "the sentences of rule `distant` must be 3 or more");
        ensure!(self.cast.iter().all(Character::has_name), "a character in `cast` has no name");
        ensure!(self.threads != Some(0), "`threads` must be 1 or more");
        let mut weights = Weights::built_in();
        if let Some(path) = &self.weights {
            weights.overlay(load(path, Weights::parse)?);
        }
        Ok(Settings {
            ranker: self.ranker.unwrap_or_default(),
            weights,
            tables: Tables(self.tables.iter().map(|path| load(path, Counts::parse)).collect::<Result<_>>()?),
            language: self.language,
            declared: Declared::new(&self.cast, corrections),
        })
    }

    fn rule(&self, rule: Rule) -> Option<RuleTable> {
        self.rules.get(&rule).map(|setting| match *setting {
            RuleSetting::Severity(severity) => RuleTable { severity: Some(severity), ..RuleTable::default() },
            RuleSetting::Table(table) => table,
        })
    }

    fn is_technical(&self) -> bool {
        self.preset == Some(Preset::Technical)
    }

    pub fn severity(&self, rule: Rule) -> Severity {
        let on = if rule == Rule::TranslationMismatch { Severity::Warning } else { Severity::Information };
        let usual = if rule == Rule::Vague && !self.is_technical() { Severity::Off } else { on };
        self.rule(rule).map_or(usual, |table| table.severity.unwrap_or(on))
    }

    pub fn limits(&self) -> Limits {
        let usual = if self.is_technical() { Limits::technical() } else { Limits::default() };
        Limits {
            ambiguity: self.rule(Rule::Ambiguous).and_then(|table| table.threshold).unwrap_or(usual.ambiguity),
            distance: self.rule(Rule::Distant).and_then(|table| table.sentences).unwrap_or(usual.distance),
        }
    }
}

fn load<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T> {
    parse(&files::read(path)?).map_err(|cause| anyhow!("cannot use {}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    /// With `UPDATE_SCHEMA=1`, this writes the published schema afresh.
    #[test]
    fn the_published_schema_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/referent.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(super::Config)).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), schema);
    }
}
