//! What the whole text says about the gender of each name.

use super::{
    Name,
    counts::{Counts, Entry},
};
use crate::mention::Gender;

#[derive(Debug, Default)]
pub(crate) struct Genders {
    clues: Counts<(u64, Gender)>,
    /// The names whose gender has changed since this was last emptied.
    pub changed: Vec<u64>,
}

impl Genders {
    pub fn enter(&mut self, clues: &[(u64, Gender)], entry: Entry) {
        for &(name, gender) in clues {
            let before = self.by_clues(name);
            self.clues.enter((name, gender), entry);
            if self.by_clues(name) != before {
                self.changed.push(name);
            }
        }
    }

    /// One or two clues may be the very links that are in doubt, so it takes a clear majority of several.
    fn by_clues(&self, name: u64) -> Option<Gender> {
        let [male, female] = [Gender::Male, Gender::Female].map(|gender| self.clues.get(&(name, gender)));
        let wins = |ours: i32, theirs: i32| ours >= 3 + 3 * theirs;
        wins(male, female).then_some(Gender::Male).or(wins(female, male).then_some(Gender::Female))
    }

    pub fn of(&self, name: &Name) -> Option<Gender> {
        self.stated(name).or(name.usual_gender())
 }

 /// By its title or by this text, and not by who usually has such a name.
 pub fn stated(&self, name: &Name) -> Option<Gender> {
 name.title_gender().or_else(|| self.by_clues(name.key()))
    }
}
