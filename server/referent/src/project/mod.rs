//! A folder of texts with its settings, its corrections and perhaps a manuscript. The server and the command line
//! both go through it, so they give the same answers.

mod config;
pub mod corrections;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
pub use config::{Config, Flags, Hints, Outside, Preset, Severity};
use globset::GlobBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use referent_prose::Format;
use referent_resolver::{Analysis, Correction, Finding, Settings};

pub const CONFIG_FILE: &str = "referent.toml";

#[derive(Clone)]
pub struct Project {
    /// The folder that holds its files. `None` for a text that has none.
    pub root: Option<PathBuf>,
    pub config: Config,
    pub settings: Arc<Settings>,
    excluded: Gitignore,
}

/// The nearest folder above a file that has either of a project's files.
pub fn root_of(file: &Path) -> Option<PathBuf> {
    let has_either = |folder: &&Path| [CONFIG_FILE, corrections::FILE].iter().any(|name| folder.join(name).is_file());
    file.ancestors().skip(1).find(has_either).map(Path::to_owned)
}

/// A path in the one form that we compare paths in.
pub fn resolved(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(unsaved)
        .or_else(|| std::path::absolute(path).ok())
        .unwrap_or_else(|| path.to_owned())
}

/// The settings that apply in a folder: those of the nearest `referent.toml` in or above it.
pub fn config_file(root: &Path) -> Option<PathBuf> {
    root.ancestors().map(|folder| folder.join(CONFIG_FILE)).find(|file| file.is_file())
}

impl Project {
    pub fn new(root: Option<PathBuf>, config: Config, corrections: &[Correction]) -> Result<Self> {
        let mut excluded = GitignoreBuilder::new(
            root.as_deref().and_then(config_file).as_deref().and_then(Path::parent).unwrap_or(Path::new("")),
        );
        config
            .exclude
            .iter()
            .try_for_each(|line| excluded.add_line(None, line).map(drop))
            .context("cannot use `exclude`")?;
        Ok(Self { settings: Arc::new(config.settings(corrections)?), excluded: excluded.build()?, root, config })
    }

    pub fn load(root: Option<PathBuf>, outside: &Outside) -> Result<Self> {
        let own = root.as_deref().and_then(config_file).map(|file| Config::read(&file)).transpose()?;
        let corrections = root.as_ref().map(|root| corrections::read(&root.join(corrections::FILE))).transpose()?;
        Self::new(root, outside.around(own.unwrap_or_default()), &corrections.unwrap_or_default())
    }

    /// For reading the source of one of its translations.
    pub fn for_source(&self) -> Self {
        Self { settings: self.settings.for_source(), ..self.clone() }
    }

    pub fn is_excluded(&self, file: &Path) -> bool {
        let relative = file.strip_prefix(self.excluded.path()).ok().filter(|relative| !relative.has_root());
        relative.is_some_and(|relative| self.excluded.matched_path_or_any_parents(relative, false).is_ignore())
    }

    /// What corrections call a file.
    pub fn key(&self, file: &Path) -> String {
        key_within(self.root.as_deref(), file)
    }

    /// The chapters of the manuscript, in order. Within one glob they go by name, with 2 before 10.
    pub fn chapters(&self) -> Result<Vec<PathBuf>> {
        let Some(file) = self.root.as_deref().filter(|_| !self.config.manuscript.is_empty()).and_then(config_file)
        else {
            return Ok(Vec::new());
        };
        let folder = file.parent().unwrap_or(&file);
        let mut chapters: Vec<PathBuf> = Vec::new();
        for pattern in &self.config.manuscript {
            let found = if pattern.contains(['*', '?', '[', '{']) && !folder.join(pattern).exists() {
                self.matching(folder, pattern)?
            } else {
                vec![folder.join(pattern)]
            };
            for chapter in found.iter().map(|chapter| resolved(chapter)) {
                chapters.extend((!chapters.contains(&chapter)).then_some(chapter));
            }
        }
        Ok(chapters)
    }

    fn matching(&self, folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
        let glob = GlobBuilder::new(pattern.trim_start_matches("./"))
            .literal_separator(true)
            .build()
            .context("cannot use `manuscript`")?
            .compile_matcher();
        let depth = (!pattern.contains("**")).then(|| pattern.split('/').count());
        let files = ignore::WalkBuilder::new(folder)
            .standard_filters(false)
            .hidden(true)
            .max_depth(depth)
            .build()
            .flatten()
            .map(ignore::DirEntry::into_path);
        let mut found: Vec<PathBuf> = files
            .filter(|file| glob.is_match(key_within(Some(folder), file)) && file.is_file() && !self.is_excluded(file))
            .filter(|file| !Format::is_lock_file(file))
            .collect();
        ensure!(
            !found.is_empty(),
            "no file matches `{pattern}` in the manuscript of {}",
            folder.join(CONFIG_FILE).display()
        );
        found.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
        Ok(found)
    }

    /// The findings of the rules that are on, in one part.
    pub fn findings<'a>(&self, analysis: &'a Analysis, part: usize) -> Vec<(Finding<'a>, Severity)> {
        self.rated(analysis.findings(part, self.config.limits()))
    }

    /// Those of the rules that are on.
    pub fn rated<'a>(&self, findings: Vec<Finding<'a>>) -> Vec<(Finding<'a>, Severity)> {
        let rated = findings.into_iter().map(|finding| {
            let severity = self.config.severity(finding.problem.rule());
            (finding, severity)
        });
        rated.filter(|&(_, severity)| severity != Severity::Off).collect()
    }
}

/// A file's path from a folder, with forward slashes on every system.
pub fn key_within(folder: Option<&Path>, file: &Path) -> String {
    let relative = folder.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(file);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
