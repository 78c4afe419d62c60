//! The open files, and the books that they are read as: each alone, or all the chapters of a manuscript together.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use dashmap::DashMap;
use parking_lot::Mutex;
use referent_prose::Format;
use referent_resolver::Analysis;
use tower_lsp_server::ls_types::Uri;

use super::{
    book::{Book, Chapter},
    projects::{Projects, Stamp, stamp},
    uris::{as_key, as_written},
};
use crate::{
    files,
    project::{Project, resolved},
};

#[derive(Clone)]
pub struct Open {
    pub book: Arc<Book>,
    pub part: usize,
    pub version: i32,
    format: Format,
    pub path: Option<PathBuf>,
}

impl Open {
    pub fn at_version(self, version: i32) -> Self {
        Self { version, ..self }
    }
}

/// How much a refresh looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The settings and corrections, which is cheap enough for every request.
    Settings,
    /// Also which chapters there are, and the closed ones' texts.
    Chapters,
}

pub struct Library {
    pub open: DashMap<Uri, Open>,
    pub projects: Projects,
    /// By their projects' roots. They stay when their last chapter closes, since the writer will open the next.
    manuscripts: Mutex<HashMap<PathBuf, Arc<Book>>>,
    /// When each closed chapter was last changed, as of our reading it.
    stamps: Mutex<HashMap<PathBuf, Stamp>>,
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let uri: Uri = as_key(&as_written(uri.as_str())).parse().ok()?;
    uri.to_file_path().filter(|_| uri.scheme().as_str() == "file").map(|path| resolved(&path))
}

impl Library {
    pub fn new(projects: Projects) -> Self {
        Self { open: DashMap::new(), projects, manuscripts: Mutex::default(), stamps: Mutex::default() }
    }

    pub fn get(&self, uri: &Uri) -> Option<Open> {
        self.open.get(uri).map(|open| open.clone())
    }

    /// The URI that the editor knows a chapter by, and its version if it is open.
    pub fn address(&self, book: &Arc<Book>, part: usize) -> (Uri, Option<i32>) {
        let open = self.open.iter().find(|open| Arc::ptr_eq(&open.book, book) && open.part == part);
        open.map_or_else(|| (book.chapters[part].uri.clone(), None), |open| (open.key().clone(), Some(open.version)))
    }

    pub fn open_parts(&self, book: &Arc<Book>) -> Vec<usize> {
        self.open.iter().filter(|open| Arc::ptr_eq(&open.book, book)).map(|open| open.part).collect()
    }

    pub fn open(&self, uri: &Uri, text: &str, format: Format, version: i32) {
        self.close(uri);
        let path = path_of(uri);
        let project = self.projects.of(path.as_deref());
        let (book, part) = self
            .chapter_of(&project, path.as_deref())
            .unwrap_or_else(|| (Self::alone(project, uri, path.clone(), text, format, None), 0));
        if book.is_manuscript {
            book.set_text(part, text, None);
        }
        self.open.insert(uri.clone(), Open { book, part, version, format, path });
    }

    pub fn close(&self, uri: &Uri) {
        match self.open.remove(uri) {
            Some((_, Open { book, part, .. })) if book.is_manuscript => self.reread(&book, part),
            Some((_, open)) => open.book.close(),
            None => {}
        }
    }

    /// Brings a file's book up to date with what is on disk. Returns whether it is another book now.
    pub fn refresh(&self, uri: &Uri, depth: Depth) -> bool {
        let Some(old) = self.get(uri) else { return false };
        let project = self.projects.of(old.path.as_deref());
        if depth == Depth::Settings && Arc::ptr_eq(&project, &old.book.project) && !old.book.is_closed() {
            return false;
        }
        let (book, part) = match self.chapter_of(&project, old.path.as_deref()) {
            Some(chapter) => chapter,
            None if Arc::ptr_eq(&project, &old.book.project) && !old.book.is_manuscript => return false,
            None => {
                (Self::alone(project, uri, old.path.clone(), &old.book.text(old.part), old.format, Some(&old.book)), 0)
            }
        };
        let is_new = !Arc::ptr_eq(&book, &old.book);
        if is_new {
            book.set_text(part, &old.book.text(old.part), None);
            if !old.book.is_manuscript {
                old.book.close();
            }
            self.open.insert(uri.clone(), Open { book, part, ..old });
        }
        is_new
    }

    /// The book of one file. An excluded one is kept in step, but nothing in it is read.
    fn alone(
        project: Arc<Project>,
        uri: &Uri,
        path: Option<PathBuf>,
        text: &str,
        format: Format,
        old: Option<&Book>,
    ) -> Arc<Book> {
        let mut analysis = Self::analysis(&project, old);
        let is_excluded = path.as_ref().is_some_and(|path| project.is_excluded(path));
        let key = path.as_ref().map_or_else(|| as_written(uri.as_str()), |path| project.key(path));
        analysis.add_part(&key, text, if is_excluded { Format::Opaque } else { format });
        Arc::new(Book::new(project, vec![Chapter { uri: uri.clone(), path }], false, analysis))
    }

    fn analysis(project: &Project, old: Option<&Book>) -> Analysis {
        let settings = project.settings.clone();
        old.map_or_else(
            || Analysis::empty(settings.clone()),
            |old| old.inspect(|analysis| analysis.emptied(settings.clone())),
        )
    }

    fn chapter_of(&self, project: &Arc<Project>, path: Option<&Path>) -> Option<(Arc<Book>, usize)> {
        let chapters = self.projects.chapters(project);
        let part = chapters.iter().position(|chapter| Some(&**chapter) == path)?;
        Some((self.manuscript(project, chapters)?, part))
    }

    /// The manuscripts in some folders, and any others that have been opened.
    pub fn manuscripts_in(&self, folders: &[PathBuf]) -> Vec<Arc<Book>> {
        for project in folders.iter().map(|folder| self.projects.of(Some(&folder.join("-")))) {
            self.manuscript(&project, self.projects.chapters(&project));
        }
        self.manuscripts.lock().values().cloned().collect()
    }

    /// A project's manuscript with these chapters, the closed ones as they are on disk.
    fn manuscript(&self, project: &Arc<Project>, chapters: Vec<PathBuf>) -> Option<Arc<Book>> {
        let root = project.root.clone().filter(|_| !chapters.is_empty())?;
        let old = self.manuscripts.lock().get(&root).cloned();
        let is_current = |book: &&Arc<Book>| {
            Arc::ptr_eq(&book.project, project)
                && book.chapters.iter().filter_map(|chapter| chapter.path.as_ref()).eq(&chapters)
        };
        let is_new = old.as_ref().filter(is_current).is_none();
        let book = old.as_ref().filter(is_current).cloned().unwrap_or_else(|| {
            let mut analysis = Self::analysis(project, old.as_deref());
            chapters
                .iter()
                .for_each(|chapter| _ = analysis.add_part(&project.key(chapter), "", Format::of_path(chapter)));
            let chapter = |path: &PathBuf| Chapter {
                uri: Uri::from_file_path(path).expect("the path is absolute"),
                path: Some(path.clone()),
            };
            old.inspect(|old| old.close());
            Arc::new(Book::new(project.clone(), chapters.iter().map(chapter).collect(), true, analysis))
        });
        for (part, path) in chapters.iter().enumerate() {
            let is_open = self.open.iter().any(|open| open.path.as_ref() == Some(path));
            if !is_open && (is_new || self.stamps.lock().get(path) != Some(&stamp(path))) {
                self.reread(&book, part);
            }
        }
        self.manuscripts.lock().insert(root, book.clone());
        Some(book)
    }

    fn reread(&self, book: &Book, part: usize) {
        let Some(path) = &book.chapters[part].path else { return };
        self.stamps.lock().insert(path.clone(), stamp(path));
        match files::read(path) {
            Ok(text) => book.set_text(part, &text, None),
            Err(error) => book.set_text(part, "", Some(format!("{error:#}"))),
        }
    }
}
