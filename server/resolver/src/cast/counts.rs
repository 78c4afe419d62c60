//! A multiset that can be added to and taken from, so that it follows edits.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Whether a segment's share of some counts is being put in or taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Add = 1,
    Remove = -1,
}

#[derive(Debug)]
pub(super) struct Counts<K>(FxHashMap<K, i32>);

impl<K> Default for Counts<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq> Counts<K> {
    pub fn enter(&mut self, key: K, entry: Entry) {
        let count = self.0.remove(&key).unwrap_or(0) + entry as i32;
        if count != 0 {
            self.0.insert(key, count);
        }
    }

    pub fn get(&self, key: &K) -> i32 {
        self.0.get(key).copied().unwrap_or(0)
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, i32)> {
        self.0.iter().map(|(key, &count)| (key, count))
    }
}
