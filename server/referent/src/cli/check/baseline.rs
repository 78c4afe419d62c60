//! Accepted findings, each known by its file, rule and sentence, so that edits elsewhere leave it accepted.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use referent_resolver::Rule;
use serde::{Deserialize, Serialize};

use super::Found;
use crate::{
    files,
    project::{key_within, resolved},
};

const VERSION: u32 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
struct Accepted {
    file: String,
    rule: Rule,
    sentence: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    version: u32,
    #[serde(default)]
    accepted: Vec<Accepted>,
    #[serde(skip)]
    path: PathBuf,
}

/// Files are named from the baseline's folder, so it works from any other.
fn entry(baseline: &Path, found: &Found) -> Accepted {
    Accepted {
        file: key_within(resolved(baseline).parent(), &resolved(&found.file)),
        rule: found.rule,
        sentence: found.sentence.clone(),
    }
}

pub fn read(path: &Path) -> Result<Baseline> {
    let baseline = Baseline { path: path.to_owned(), ..files::read_toml(path)? };
    ensure!(
        baseline.version == VERSION,
        "{} is of version {}, and this Referent reads version {VERSION}",
        path.display(),
        baseline.version
    );
    Ok(baseline)
}

pub fn write(path: &Path, found: &[Found]) -> Result<()> {
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        read(path).map_err(|error| error.context("the file in the way is not a baseline"))?;
    }
    let accepted = found.iter().map(|found| entry(path, found)).collect();
    files::write(path, &toml::to_string(&Baseline { version: VERSION, accepted, path: path.to_owned() })?)
}

impl Baseline {
    /// Each entry accepts one finding, so a second copy of a sentence is new.
    pub fn remove_from(mut self, found: &mut Vec<Found>) {
        found.retain(|found| {
            let entry = entry(&self.path, found);
            self.accepted
                .iter()
                .position(|accepted| *accepted == entry)
                .map(|at| self.accepted.swap_remove(at))
                .is_none()
        });
    }
}
