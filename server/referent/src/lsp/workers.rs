//! The threads that read windows, most needed first.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Weak},
    thread,
};

use parking_lot::{Condvar, Mutex};
use referent_resolver::{Cores, Job, Read};

use super::book::{Book, Work};
use crate::cache::Cached;

/// Unless the settings say otherwise: more threads than this read a novel little faster, and make the machine sluggish.
const MOST_THREADS: usize = 6;

#[derive(Default)]
struct Queue {
    /// Books that may have work, the one last touched at the end.
    books: Vec<Weak<Book>>,
    /// Counts the events that can make new work, so that a thread does not sleep through one.
    events: u64,
    /// While an urgent window has all the cores, no background one starts.
    urgent: usize,
}

pub struct Workers {
    queue: Mutex<Queue>,
    woken: Condvar,
    reader: &'static dyn Read,
}

impl Workers {
    pub fn start(reader: &'static dyn Read) -> Arc<Self> {
        let workers = Arc::new(Self { queue: Mutex::default(), woken: Condvar::new(), reader });
        for rank in 0..referent_resolver::cores() {
            let workers = workers.clone();
            thread::spawn(move || workers.run(rank));
        }
        workers
    }

    /// Says that a book has changed or been asked about.
    pub fn wake(&self, book: &Arc<Book>) {
        let book = Arc::downgrade(book);
        self.announce(|queue| {
            queue.books.retain(|other| !other.ptr_eq(&book) && other.strong_count() > 0);
            queue.books.push(book);
        });
    }

    fn announce(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        queue.events += 1;
        self.woken.notify_all();
    }

    fn run(&self, rank: usize) {
        loop {
            let events = self.queue.lock().events;
            if !self.step(rank) {
                self.woken.wait_while(&mut self.queue.lock(), |queue| queue.events == events);
            }
        }
    }

    /// Does one piece of work, if there is any for the thread of this rank.
    fn step(&self, rank: usize) -> bool {
        let books: Vec<Arc<Book>> = self.queue.lock().books.iter().rev().filter_map(Weak::upgrade).collect();
        // Counted before it is looked for, so that no other thread starts background work in between.
        self.queue.lock().urgent += 1;
        let urgent = books.iter().find_map(|book| Some((book, book.urgent_job()?)));
        if let Some((book, job)) = &urgent {
            self.read(book, job, Cores::All);
            self.announce(|queue| queue.urgent -= 1);
            return true;
        }
        let is_held_back = {
            let mut queue = self.queue.lock();
            queue.urgent -= 1;
            queue.urgent > 0
        };
        let Some((book, work)) = books
            .iter()
            .filter(|book| !is_held_back && rank < book.project.config.threads.unwrap_or(MOST_THREADS))
            .find_map(|book| Some((book, book.background_work()?)))
        else {
            return false;
        };
        // There may be as much for the other threads.
        self.announce(|_| ());
        if let Work::Read(job) = work {
            self.read(book, &job, Cores::One);
        }
        true
    }

    fn read(&self, book: &Book, job: &Job, cores: Cores) {
        let reader = book.inspect(|analysis| Cached::new(self.reader, &book.project.config, analysis));
        let reader = reader.fleeting(cores == Cores::All && book.typing_until().is_some());
        let done = catch_unwind(AssertUnwindSafe(|| job.run(&reader, cores)));
        book.finish(done.unwrap_or_else(|_| job.abandon()));
    }
}

#[cfg(test)]
mod tests {
    use referent_prose::Format;
    use referent_resolver::{Analysis, At, Language, Reader, Reading, Scope, Window};

    use super::*;
    use crate::project::{Outside, Project};

    struct FailsOnKorean;

    impl Read for FailsOnKorean {
        fn read(&self, window: &Window, cores: Cores) -> Reading {
            assert!(window.language() != Language::Korean, "a bug");
            Reader.read(window, cores)
        }
    }

    #[tokio::test]
    async fn a_panic_in_one_window_leaves_the_others_read() {
        let project = Arc::new(Project::load(None, &Outside::default()).unwrap());
        let analysis =
            Analysis::new("그는 왔다.\n\nAnn said that she was late.", Format::Plain, project.settings.clone());
        let (workers, book) =
            (Workers::start(&FailsOnKorean), Arc::new(Book::new(project, Vec::new(), false, analysis)));
        book.wait(At::default(), Scope::Whole, || workers.wake(&book)).await.unwrap();
        assert_eq!(
            book.inspect(|analysis| analysis.mentions().map(|mention| mention.text().to_owned()).collect::<Vec<_>>()),
            ["Ann", "she"]
        );
    }
}
