//! Values tied to source offsets, which move as the source is edited.

use std::ops::{Deref, Range};

/// In the order of their offsets.
pub(crate) struct Marks<T>(Vec<(usize, T)>);

/// A stretch of source that was parsed again after an edit.
pub(crate) struct Patch {
    /// Where it stood before the edit.
    pub old: Range<usize>,
    /// By how much the edit moved what follows it.
    pub growth: isize,
    /// The offset that the new marks count from.
    pub origin: usize,
}

impl Patch {
    /// Of the marks that the parse gave, those in this stretch, at their offsets in the whole source.
    pub fn select<T>(&self, marks: Marks<T>) -> impl Iterator<Item = (usize, T)> {
        let new = self.old.start..self.old.end.saturating_add_signed(self.growth);
        marks.0.into_iter().map(|(at, value)| (self.origin + at, value)).filter(move |(at, _)| new.contains(at))
    }
}

impl<T> Marks<T> {
    pub fn push(&mut self, at: usize, value: T) {
        self.0.push((at, value));
    }

    /// How many stand before an offset.
    pub fn before(&self, offset: usize) -> usize {
        self.partition_point(|&(at, _)| at < offset)
    }

    /// The last value at or before an offset.
    pub fn at(&self, offset: usize) -> Option<&T> {
        self[..self.before(offset + 1)].last().map(|(_, value)| value)
    }

    pub fn patch(&mut self, patch: &Patch, new: Self) {
        let (from, to) = (self.before(patch.old.start), self.before(patch.old.end));
        self.0[to..].iter_mut().for_each(|(at, _)| *at = at.strict_add_signed(patch.growth));
        self.0.splice(from..to, patch.select(new));
    }
}

impl<T> Default for Marks<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Marks<T> {
    type Target = [(usize, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
