//! Which character a name stands for: "Ms. Lee" and "Ann" for Ann Lee, but not "Mrs. Vincy" for Rosamond Vincy.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cast, Name, Usage};
use crate::{link::Tie, mention::clash};

/// A name used this many times as often as another is not put aside for it.
pub(super) const DWARFS: i32 = 15;

/// A titled name used this often, and far more than a relative's given name, has had its chances to be read as theirs.
const OFTEN: i32 = 20;

/// The characters that a name can stand for, by the keys of their fullest names.
#[derive(Debug)]
pub(super) struct Bearers {
    /// Those that it means when they are at hand.
    pub all: Vec<u64>,
    /// The one that it means otherwise, which may be itself.
    pub usual: u64,
}

/// The evidence on whether a titled name and another are one person's.
struct Ties {
    same: i32,
    against: i32,
}

impl Ties {
    /// One sentence may well name a person in two ways, but hardly one clause, or sentence after sentence.
    fn allow(&self) -> bool {
        self.against <= 2 * self.same + 1
    }

    fn prove(&self) -> bool {
        self.against < self.same
    }
}

impl Cast {
    pub(super) fn bearers(&self, name: &Name) -> Arc<Bearers> {
        if let Some(known) = self.bearers.borrow().get(&name.key()) {
            return known.clone();
        }
        let bearers = Arc::new(self.find_bearers(name));
        self.bearers.borrow_mut().insert(name.key(), bearers.clone());
        bearers
    }

    fn find_bearers(&self, name: &Name) -> Bearers {
        let alone = Bearers { all: Vec::new(), usual: name.key() };
        let Some(usage) = self.usages.get(&name.key()) else { return alone };
        if let Some(longer) = self.spelled_out(usage) {
            return Bearers { usual: self.bearers(longer).usual, ..alone };
        } else if usage.people < 0 {
            return alone;
        }
        let mut weights: FxHashMap<u64, i32> = FxHashMap::default();
        let mut vetoed = Vec::new();
        for longer in
            self.sharing(name.search_words()).filter(|longer| name.shortens(&longer.name) && self.is_sound(longer))
        {
            let bearer = self.bearers(&longer.name).usual;
            if self.may_be_one(usage, &longer.name) {
                *weights.entry(bearer).or_insert_with(|| self.given_name_count(&self.usages[&bearer].name, name)) +=
                    longer.count;
            } else if longer.name.is_full() {
                // If he is Sir Godwin Lydgate anywhere, he is not Mr. Lydgate.
                vetoed.push(bearer);
            }
        }
        weights.retain(|bearer, _| !vetoed.contains(bearer) && self.may_be_one(usage, &self.usages[bearer].name));
        let is_given = |bearer: &u64| name.is_given_name_of(&self.usages[bearer].name);
        if weights.keys().any(is_given) {
            weights.retain(|bearer, _| is_given(bearer) || self.usages[bearer].count > 1);
        }
        let Some((&first, &weight)) = weights.iter().max_by_key(|&(key, weight)| (weight, key)) else { return alone };
        // A family name that several share means none of them by default. A given name means its commonest bearer.
        let dominates =
            is_given(&first) || weights.iter().all(|(&other, &theirs)| other == first || weight >= 2 * theirs);
        weights.retain(|_, weight| usage.count < DWARFS * *weight);
        Bearers { usual: if dominates { first } else { name.key() }, all: weights.into_keys().collect() }
    }

    /// Whether a name is a person's, and not two names run together, as in "at Lowick Dorothea was".
    fn is_sound(&self, usage: &Usage) -> bool {
        let belies = |other: &Usage| {
            let is_family = other.name.is_full() && other.name.family() == usage.name.given_words().next();
            is_family || (other.people < 0 && other.name.is_given_name_of(&usage.name))
        };
        usage.people >= 0
            && (usage.count > 1 || !usage.name.is_full() || !self.sharing(usage.name.given_words()).any(belies))
    }

    /// The name that an abbreviation is declared to stand for, or else the only one that it can.
    fn spelled_out(&self, usage: &Usage) -> Option<&Name> {
        let declared = usage
            .ties
            .iter()
            .filter(|((_, tie), _)| *tie == Tie::Declared)
            .filter_map(|((key, _), _)| self.usages.get(key));
        let declared = declared.map(|longer| &*longer.name).filter(|longer| longer.fullness() > usage.name.fullness());
        declared.max_by_key(|longer| longer.fullness()).or_else(|| {
            let mut fitting =
                self.sharing(usage.name.initial().into_iter()).filter(|longer| usage.name.abbreviates(&longer.name));
            fitting.next().filter(|_| fitting.next().is_none()).map(|longer| &*longer.name)
        })
    }

    /// How often a character goes by their given name, unless that is the name being placed.
    fn given_name_count(&self, full: &Name, placed: &Name) -> i32 {
        let given = self
            .sharing(full.given_words())
            .filter(|usage| usage.name.is_given_name_of(full) && !placed.is_given_name_of(full));
        given.map(|usage| usage.count).sum()
    }

    /// The vetoes on a name being short for a longer one.
    fn may_be_one(&self, usage: &Usage, long: &Name) -> bool {
        let short = &usage.name;
        // As a family name, "Cole" says nothing of gender. As a given name, it is one whatever the pronouns say.
        let gender = self.genders.stated(short).filter(|_| !short.is_given_name_of(long));
        if short.has_rival_title(long) || clash(gender, self.genders.of(long)) {
            return false;
        }
        // Relatives share a family name, so a title must not be contradicted, and some need proof.
        let outshines = usage.count >= OFTEN.max(5 * self.given_name_count(long, short));
        let needs_proof = short.is_married() != long.is_married() || !long.is_full() || outshines;
        let ties = self.ties(usage, long);
        !short.has_title() || short.is_full() || if needs_proof { ties.prove() } else { ties.allow() }
    }

    fn ties(&self, usage: &Usage, other: &Name) -> Ties {
        let is_other = |key: u64| {
            key == other.key() || self.usages.get(&key).is_some_and(|found| found.name.is_given_name_of(other))
        };
        let mut ties = Ties { same: 0, against: 0 };
        for (&(_, tie), count) in usage.ties.iter().filter(|&(&(key, _), _)| is_other(key)) {
            match tie {
                Tie::Same | Tie::Declared => ties.same += count,
                Tie::InSentence => ties.against += count,
                Tie::InClause => ties.against += 2 * count,
            }
        }
        ties
    }

    /// Whether a title and family name can mean somebody known by other names, as "Lady Chettam" can mean Celia.
    pub(super) fn may_bear_title(&self, titled: &Name, bearer: u64) -> bool {
        let (Some(usage), Some(bearer)) = (self.usages.get(&titled.key()), self.usages.get(&bearer)) else {
            return false;
        };
        let ties = self.ties(usage, &bearer.name);
        let family_fits =
            bearer.name.family().is_none() || bearer.name.family() == titled.family() || titled.is_married();
        titled.has_title()
            && !titled.is_full()
            && (bearer.name.is_full() || !bearer.name.has_title())
            && bearer.people > 0
            && family_fits
            && !clash(self.genders.of(titled), self.genders.of(&bearer.name))
            && ties.prove()
            && usage.count < ties.same * if titled.is_married() { 2 * DWARFS } else { 4 }
    }
}
