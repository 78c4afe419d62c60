//! Messages on their way to the editor. If it stops reading, they pile up only so far, and then their senders wait.

use std::{
    io::Write,
    sync::{Arc, mpsc},
    thread,
};

use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{frames, uris};

/// In bytes.
const ROOM: u32 = 32 << 20;

#[derive(Clone)]
pub struct Outbox {
    queue: mpsc::Sender<(String, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

impl Outbox {
    pub fn new(mut output: impl Write + Send + 'static) -> Self {
        let (queue, waiting) = mpsc::channel::<(String, OwnedSemaphorePermit)>();
        thread::spawn(move || waiting.into_iter().try_for_each(|(body, _room)| frames::write(&mut output, &body)));
        Self { queue, room: Arc::new(Semaphore::new(ROOM as usize)) }
    }

    pub async fn send(&self, message: impl Serialize) {
        let body = uris::restored(serde_json::to_string(&message).expect("a message is JSON"));
        let size = u32::try_from(body.capacity()).map_or(ROOM, |size| size.min(ROOM));
        if let Ok(room) = self.room.clone().acquire_many_owned(size).await {
            _ = self.queue.send((body, room));
        }
    }

    /// Waits until all that was sent has been written.
    pub async fn flush(&self) {
        _ = self.room.acquire_many(ROOM).await;
    }
}
