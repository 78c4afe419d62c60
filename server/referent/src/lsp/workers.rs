//! The threads that read windows, most needed first.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Weak},
    thread,
};

use parking_lot::{Condvar, Mutex};
use referent_resolver::{Cores, Job, Read};

use super::documents::{Document, Work};

/// More threads than this read a novel little faster, and make the machine sluggish.
const MOST_THREADS: usize = 6;

#[derive(Default)]
struct Queue {
    /// Documents that may have work, the one last touched at the end.
    documents: Vec<Weak<Document>>,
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
        for _ in 0..referent_resolver::cores().min(MOST_THREADS) {
            let workers = workers.clone();
            thread::spawn(move || workers.run());
        }
        workers
    }

    /// Says that a document has changed or been asked about.
    pub fn wake(&self, document: &Arc<Document>) {
        let document = Arc::downgrade(document);
        self.announce(|queue| {
            queue.documents.retain(|other| !other.ptr_eq(&document) && other.strong_count() > 0);
            queue.documents.push(document);
        });
    }

    fn announce(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        queue.events += 1;
        self.woken.notify_all();
    }

    fn run(&self) {
        loop {
            let events = self.queue.lock().events;
            if !self.step() {
                self.woken.wait_while(&mut self.queue.lock(), |queue| queue.events == events);
            }
        }
    }

    /// Does one piece of work, if there is any.
    fn step(&self) -> bool {
        let documents: Vec<Arc<Document>> =
            self.queue.lock().documents.iter().rev().filter_map(Weak::upgrade).collect();
        // Counted before it is looked for, so that no other thread starts background work in between.
        self.queue.lock().urgent += 1;
        let urgent = documents.iter().find_map(|document| Some((document, document.urgent_job()?)));
        if let Some((document, job)) = &urgent {
            self.read(document, job, Cores::All);
            self.announce(|queue| queue.urgent -= 1);
            return true;
        }
        let is_held_back = {
            let mut queue = self.queue.lock();
            queue.urgent -= 1;
            queue.urgent > 0
        };
        let Some((document, work)) = documents
            .iter()
            .filter(|_| !is_held_back)
            .find_map(|document| Some((document, document.background_work()?)))
        else {
            return false;
        };
        // There may be as much for the other threads.
        self.announce(|_| ());
        if let Work::Read(job) = work {
            self.read(document, &job, Cores::One);
        }
        true
    }

    fn read(&self, document: &Document, job: &Job, cores: Cores) {
        let done = catch_unwind(AssertUnwindSafe(|| job.run(self.reader, cores)));
        document.finish(done.unwrap_or_else(|_| job.abandon()));
    }
}

#[cfg(test)]
mod tests {
    use referent_prose::Format;
    use referent_resolver::{Language, Reader, Reading, Scope, Window};

    use super::*;

    struct FailsOnKorean;

    impl Read for FailsOnKorean {
        fn read(&self, window: &Window, cores: Cores) -> Reading {
            assert!(window.language() != Language::Korean, "a bug");
            Reader.read(window, cores)
        }
    }

    #[tokio::test]
    async fn a_panic_in_one_window_leaves_the_others_read() {
        let workers = Workers::start(&FailsOnKorean);
        let document =
            Arc::new(Document::new("그는 왔다.\n\nAnn said that she was late.", Format::Plain, Arc::default()));
        let mentions = document.ask(
            0,
            Scope::Whole,
            || workers.wake(&document),
            |analysis, _| analysis.mentions().map(|mention| mention.text().to_owned()).collect::<Vec<_>>(),
        );
        assert_eq!(mentions.await.unwrap(), ["Ann", "she"]);
    }
}
