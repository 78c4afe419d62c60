//! Runs the embedded model. Its lower layers see one chunk alone, so that their results serve every window around it.

use std::{
    collections::VecDeque,
    slice::ChunksExact,
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};
use rten_tensor::{NdTensor, prelude::*};

const START: i32 = 0;
/// The longest input that the model was trained on.
pub(super) const MOST_TOKENS: usize = 383;

pub(super) static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let model = ModelOptions::with_all_ops()
        .prepack_weights(true)
        .external_data_static("reader.data", rten::include_external_data!("../../model/reader.data"))
        .load_static_slice(include_bytes!("../../model/reader.onnx"));
    model.expect("the embedded reader is malformed")
});

/// How much of the machine one window may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cores {
    /// For throughput, with other windows on the other cores.
    One,
    /// For the window that somebody is waiting on.
    All,
}

/// What the lower layers make of a chunk: a row for the start token, and then one for each of its own.
#[derive(Clone)]
pub(super) struct States(Arc<NdTensor<f32, 3>>);

impl States {
    fn of(ids: &[i32], cores: Cores) -> Self {
        let ids = NdTensor::from_data([1, 1 + ids.len()], [&[START], ids].concat());
        let [states] = run("ids", ids.into(), ["states"], cores);
        Self(Arc::new(states))
    }

    /// The same, without the work if the chunk was seen lately.
    pub fn cached(ids: &[i32], cores: Cores) -> Self {
        // Enough for the window that each core is reading, and for those around an edit.
        static RECENT: LazyLock<Recent<States>> = LazyLock::new(|| Recent::new(4 * crate::cores() + 24));
        RECENT.get(ids, || Self::of(ids, cores))
    }

    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.0.data().expect("the reader's states are contiguous").chunks_exact(self.0.size(2))
    }
}

/// What the upper layers make of a window.
pub(super) struct Logits {
    pub link: Head,
    pub before: Head,
    pub after: Head,
    pub role: Head,
    pub kind: Head,
    pub usage: Head,
}

impl Logits {
    /// The first of the states must be a start token's.
    pub fn of<'a>(states: impl Iterator<Item = &'a [f32]>, cores: Cores) -> Self {
        let states: Vec<&[f32]> = states.collect();
        let window = NdTensor::from_data([1, states.len(), states[0].len()], states.concat());
        let outputs = run("window", window.into(), ["link", "before", "after", "role", "kind", "use"], cores);
        let [link, before, after, role, kind, usage] = outputs.map(Head);
        Self { link, before, after, role, kind, usage }
    }
}

pub(super) struct Head(NdTensor<f32, 3>);

impl Head {
    /// For a token, not counting the start token.
    pub fn probabilities(&self, token: usize) -> Vec<f32> {
        softmax(self.0.slice((0, token + 1)).to_vec())
    }
}

fn run<const N: usize>(input: &str, value: Value, outputs: [&str; N], cores: Cores) -> [NdTensor<f32, 3>; N] {
    thread_local!(static OWN_CORE: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1)));
    let node = |name| MODEL.node_id(name).expect("the embedded reader lacks an input or output");
    let options = RunOptions::default().with_thread_pool((cores == Cores::One).then(|| OWN_CORE.with(Arc::clone)));
    let values = MODEL.run_n(vec![(node(input), value.into())], outputs.map(node), Some(options));
    values.expect("the reader failed").map(|value| value.try_into().expect("the reader's outputs are rows of numbers"))
}

/// Scores as probabilities.
pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

/// The values of the chunks that were asked for last.
struct Recent<T> {
    entries: Mutex<VecDeque<Entry<T>>>,
    most: usize,
}

type Entry<T> = (Vec<i32>, Arc<OnceLock<T>>);

impl<T: Clone> Recent<T> {
    fn new(most: usize) -> Self {
        Self { entries: Mutex::default(), most }
    }

    /// A thread that wants what another is making waits for it.
    fn get(&self, ids: &[i32], make: impl FnOnce() -> T) -> T {
        let mut entries = self.entries.lock().expect("another reading thread panicked");
        let known = entries.iter().position(|(key, _)| key == ids).and_then(|index| entries.remove(index));
        let (key, value) = known.unwrap_or_else(|| (ids.into(), Arc::default()));
        entries.push_front((key, value.clone()));
        entries.truncate(self.most);
        drop(entries);
        value.get_or_init(make).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_chunks_used_last_are_kept() {
        let (recent, mut made) = (Recent::new(2), Vec::new());
        for id in [1, 2, 1, 3, 1, 2] {
            let make = || {
                made.push(id);
                id
            };
            assert_eq!(recent.get(&[id], make), id);
        }
        assert_eq!(made, [1, 2, 3, 2]);
    }

    #[test]
    fn a_chunk_has_the_same_states_on_any_number_of_cores() {
        let ids: Vec<i32> = (100..250).collect();
        assert!(States::cached(&ids, Cores::All).rows().eq(States::of(&ids, Cores::One).rows()));
    }
}
