//! Groups the files that a command is given into the books that they are read as.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use referent_prose::Format;
use referent_resolver::{Analysis, Reader};

use crate::{
    cache::Cached,
    files,
    project::{Outside, Project, resolved, root_of},
};

/// A manuscript, or a file that stands alone.
pub struct Book {
    pub project: Arc<Project>,
    pub chapters: Vec<PathBuf>,
    /// The chapters that were asked for: the index of each, and its path as it was given.
    pub wanted: Vec<(usize, PathBuf)>,
}

pub struct Books {
    outside: Outside,
    /// Each with its chapters.
    projects: HashMap<Option<PathBuf>, (Arc<Project>, Vec<PathBuf>)>,
    pub books: Vec<Book>,
    /// The index of each book, by its chapters.
    indices: HashMap<Vec<PathBuf>, usize>,
}

impl Books {
    pub fn new(outside: Outside) -> Self {
        Self { outside, projects: HashMap::new(), books: Vec::new(), indices: HashMap::new() }
    }

    /// The project of a file, or for `-` that of the current folder, with its chapters.
    pub fn project_of(&mut self, file: &Path) -> Result<&(Arc<Project>, Vec<PathBuf>)> {
        let root = root_of(&resolved(file));
        if !self.projects.contains_key(&root) {
            let project = Project::load(root.clone(), &self.outside)?;
            let chapters = project.chapters()?;
            self.projects.insert(root.clone(), (Arc::new(project), chapters));
        }
        Ok(&self.projects[&root])
    }

    pub fn add(&mut self, file: &Path) -> Result<()> {
        let path = if file == "-" { file.to_owned() } else { resolved(file) };
        let (project, chapters) = self.project_of(file)?;
        let project = project.clone();
        let (chapters, index) = chapters
            .iter()
            .position(|chapter| *chapter == path)
            .map_or_else(|| (vec![path], 0), |index| (chapters.clone(), index));
        let at = *self.indices.entry(chapters.clone()).or_insert(self.books.len());
        match self.books.get_mut(at) {
            Some(book) if book.wanted.iter().any(|&(wanted, _)| wanted == index) => {}
            Some(book) => book.wanted.push((index, file.to_owned())),
            None => self.books.push(Book { project, chapters, wanted: vec![(index, file.to_owned())] }),
        }
        Ok(())
    }
}

impl Book {
    /// An analysis with nothing read yet, in which a chapter that cannot be read is empty, and those chapters' errors.
    pub fn open(&self, format: Option<Format>) -> (Analysis, Vec<(usize, anyhow::Error)>) {
        let (mut analysis, mut errors) = (Analysis::empty(self.project.settings.clone()), Vec::new());
        for (index, chapter) in self.chapters.iter().enumerate() {
            let as_given = self.wanted.iter().find(|&&(wanted, _)| wanted == index).map_or(chapter, |(_, given)| given);
            let format = format.unwrap_or(Format::of_path(chapter));
            let text =
                files::read_as(as_given, format).map_err(|error| errors.push((index, error))).unwrap_or_default();
            analysis.add_part(&self.project.key(chapter), &text, format);
        }
        analysis.warm_up();
        (analysis, errors)
    }

    /// Reads all of it, unless any chapter cannot be read.
    pub fn read(&self) -> Result<Analysis> {
        let (mut analysis, mut errors) = self.open(None);
        errors.pop().map_or(Ok(()), |(_, error)| Err(error))?;
        super::settle(&mut analysis, self);
        Ok(analysis)
    }

    pub fn reader(&self, analysis: &Analysis) -> Cached<'static> {
        Cached::new(&Reader, &self.project.config, analysis)
    }

    pub fn threads(&self) -> usize {
        self.project.config.threads.unwrap_or_else(referent_resolver::cores)
    }

    pub fn name(&self) -> String {
        if self.chapters.len() > 1 { "the manuscript".into() } else { self.wanted[0].1.display().to_string() }
    }
}
