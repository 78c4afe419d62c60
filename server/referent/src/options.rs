//! The settings that choose how pronouns are ranked, from the command line or the editor.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use referent_resolver::{Counts, Ranker, Settings, Tables, Weights};
use serde::Deserialize;

use crate::files;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Ranking {
    /// What decides: default (the reader and salience together), reader, or salience (the papers' methods)
    #[arg(long, global = true)]
    pub ranker: Option<Ranker>,
    /// Weights from `referent fit`, in place of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Counts from `referent learn`, added to the built-in ones; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub tables: Vec<PathBuf>,
}

impl Ranking {
    /// These choices, with gaps filled from `other`.
    pub fn over(self, other: Self) -> Self {
        Self {
            ranker: self.ranker.or(other.ranker),
            weights: self.weights.or(other.weights),
            tables: [self.tables, other.tables].concat(),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings { ranker: self.ranker.unwrap_or_default(), ..Settings::default() };
        if let Some(path) = &self.weights {
            settings.weights.overlay(load(path, Weights::parse)?);
        }
        settings.tables = Tables(self.tables.iter().map(|path| load(path, Counts::parse)).collect::<Result<_>>()?);
        Ok(settings)
    }
}

fn load<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T> {
    parse(&files::read(path)?).map_err(|cause| anyhow!("cannot use {}: {cause}", path.display()))
}
