//! The server's projects, loaded again when their files or the editor's settings change.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use anyhow::Result;
use parking_lot::Mutex;
use referent_resolver::Correction;

use crate::project::{Config, Outside, Project, config_file, corrections, root_of};

/// When a file was last changed and how long it is, if it exists.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

/// A project, and the last good reading of each of its files, which stands in while one is broken.
struct Loaded {
    project: Arc<Project>,
    own: Config,
    corrections: Vec<Correction>,
    stamps: Vec<(PathBuf, Stamp)>,
    is_outdated: bool,
}

#[derive(Default)]
struct State {
    outside: Outside,
    loaded: HashMap<Option<PathBuf>, Loaded>,
    /// Corrections to texts that have no file to keep them beside.
    unsaved: Vec<Correction>,
    /// What the writer has yet to be told, and all that they have been.
    problems: Vec<String>,
    told: Vec<String>,
}

pub struct Projects {
    state: Mutex<State>,
}

impl Projects {
    pub fn new(outside: Outside) -> Self {
        Self { state: Mutex::new(State { outside, ..State::default() }) }
    }

    pub fn set_editor_settings(&self, settings: Config) {
        let mut state = self.state.lock();
        state.outside.editor = settings;
        state.loaded.values_mut().for_each(|loaded| loaded.is_outdated = true);
    }

    pub fn take_problems(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().problems)
    }

    pub fn chapters(&self, project: &Project) -> Vec<PathBuf> {
        self.state.lock().or_tell(project.chapters()).unwrap_or_default()
    }

    /// The project of a file as things are on disk now. It is the same `Arc` for as long as nothing changes.
    pub fn of(&self, file: Option<&Path>) -> Arc<Project> {
        let (root, mut state) = (file.and_then(root_of), self.state.lock());
        let is_current =
            |last: &&Loaded| !last.is_outdated && last.stamps.iter().all(|(path, then)| stamp(path) == *then);
        if let Some(last) = state.loaded.get(&root).filter(is_current) {
            return last.project.clone();
        }
        state.told.clear();
        let (config_path, corrections_path) =
            (root.as_deref().and_then(config_file), root.as_ref().map(|root| root.join(corrections::FILE)));
        let own_paths = root
            .iter()
            .map(|root| root.join(crate::project::CONFIG_FILE))
            .chain(config_path.clone())
            .chain(corrections_path.clone());
        let stamped = |path: PathBuf| (path.clone(), stamp(&path));
        let mut stamps: Vec<(PathBuf, Stamp)> = own_paths.map(stamped).collect();

        let (last_own, last_corrections) =
            state.loaded.get(&root).map(|last| (last.own.clone(), last.corrections.clone())).unwrap_or_default();
        let own =
            state.or_tell(config_path.map_or(Ok(Config::default()), |path| Config::read(&path))).unwrap_or(last_own);
        let unsaved = state.unsaved.clone();
        let corrections = state
            .or_tell(corrections_path.map_or(Ok(unsaved), |path| corrections::read(&path)))
            .unwrap_or(last_corrections);
        let config = state.outside.around(own.clone());
        stamps.extend(config.weights.iter().chain(&config.tables).cloned().map(stamped));
        let cast = config.cast.iter().filter(|character| character.has_name()).cloned().collect();
        let sound = Config { manuscript: config.manuscript.clone(), cast, cache: config.cache, ..Config::default() };
        let project = state.or_tell(Project::new(root.clone(), config, &corrections));
        let project =
            Arc::new(project.unwrap_or_else(|| {
                Project::new(root.clone(), sound, &corrections).expect("these settings name no file")
            }));
        state.loaded.insert(root, Loaded { project: project.clone(), own, corrections, stamps, is_outdated: false });
        project
    }

    /// Stores a correction in a folder, or with none, for as long as the server runs.
    pub fn correct(&self, folder: Option<&Path>, correction: Correction) -> Result<()> {
        if let Some(folder) = folder {
            return corrections::add(&folder.join(corrections::FILE), correction);
        }
        let mut state = self.state.lock();
        state.unsaved.push(correction);
        state.loaded.get_mut(&None).into_iter().for_each(|loaded| loaded.is_outdated = true);
        Ok(())
    }
}

impl State {
    fn or_tell<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let problem =
            outcome.as_ref().err().map(|error| format!("{error:#}")).filter(|problem| !self.told.contains(problem));
        self.told.extend(problem.clone());
        self.problems.extend(problem);
        outcome.ok()
    }
}
