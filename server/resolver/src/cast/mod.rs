//! The text's entities: which names are one character, and which unnamed things turned out to have a name.
//!
//! Links are local, and this is the only place where distant mentions meet. Names join by their words, under vetoes,
//! and pronouns never join two names. So a wrong link costs one answer, and cannot fuse two characters.

mod counts;
mod genders;
mod name;

use std::{cell::RefCell, sync::Arc};

use counts::Counts;
pub(crate) use counts::Entry;
pub(crate) use genders::Genders;
pub(crate) use name::{Name, Title};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    link::{Links, MentionId, Referent, Tie},
    mention::{Category, clash},
    survey::Survey,
};

/// An entity of the whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EntityId {
    /// By the key of its fullest name.
    Named(u64),
    /// By its first mention.
    Unnamed(MentionId),
}

/// Everything counted about one way of naming somebody.
#[derive(Debug)]
struct Usage {
    name: Arc<Name>,
    count: i32,
    /// How many more of its mentions are people than are not.
    people: i32,
    spellings: Counts<Box<str>>,
    ties: Counts<(u64, Tie)>,
}

/// The characters that a name can stand for.
#[derive(Debug)]
struct Bearers {
    all: Vec<u64>,
    /// The one it stands for when nothing nearby says otherwise.
    usual: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Cast {
    pub genders: Genders,
    usages: FxHashMap<u64, Usage>,
    by_word: FxHashMap<Box<str>, FxHashSet<u64>>,
    /// An unnamed entity's later identity. There is more than one only while links are being redone.
    merges: FxHashMap<MentionId, Vec<Referent>>,
    bearers: RefCell<FxHashMap<u64, Arc<Bearers>>>,
}

impl Cast {
    pub fn enter_genders(&mut self, survey: &Survey, entry: Entry) {
        self.genders.enter(&survey.gender_clues, entry);
        self.bearers.get_mut().clear();
    }

    /// Puts in or takes out what one linked segment says about names.
    pub fn enter(&mut self, survey: &Survey, links: &Links, entry: Entry) {
        self.bearers.get_mut().clear();
        for (index, mention) in survey.mentions.iter().enumerate() {
            let Some(name) = mention.name() else { continue };
            let usage = self.usages.entry(name.key()).or_insert_with(|| {
                name.words().for_each(|word| _ = self.by_word.entry(word.into()).or_default().insert(name.key()));
                Usage { name: name.clone(), count: 0, people: 0, spellings: Counts::default(), ties: Counts::default() }
            });
            usage.count += entry as i32;
            usage.people +=
                if mention.traits.category == Some(Category::Person) { entry as i32 } else { -(entry as i32) };
            usage.spellings.enter(survey.text[mention.span].into(), entry);
            for &(_, other, tie) in links.ties.iter().filter(|&&(at, ..)| at == index) {
                usage.ties.enter((other, tie), entry);
            }
            if usage.count == 0 {
                self.forget(name);
            }
        }
        for (id, referent) in &links.merges {
            let merges = self.merges.entry(*id).or_default();
            match merges.iter().position(|merged| merged == referent).filter(|_| entry == Entry::Remove) {
                Some(at) => drop(merges.remove(at)),
                None => merges.push(referent.clone()),
            }
            if merges.is_empty() {
                self.merges.remove(id);
            }
        }
    }

    fn forget(&mut self, name: &Name) {
        self.usages.remove(&name.key());
        for word in name.words() {
            if self.by_word.get_mut(word).is_some_and(|names| names.remove(&name.key()) && names.is_empty()) {
                self.by_word.remove(word);
            }
        }
    }

    pub fn entity<'a>(&'a self, mut referent: &'a Referent) -> EntityId {
        const LONGEST_MERGE_CHAIN: usize = 8;
        for _ in 0..LONGEST_MERGE_CHAIN {
            let Referent::Unnamed(id) = referent else { break };
            // Rival claims cancel, since the order in which they arrived depends on the edits.
            match self.merges.get(id).map(Vec::as_slice) {
                Some([merged, others @ ..]) if others.iter().all(|other| other == merged) => referent = merged,
                _ => break,
            }
        }
        match referent {
            Referent::Unnamed(id) => EntityId::Unnamed(*id),
            Referent::Named { name, at_hand } => {
                let bearers = self.bearers(name);
                let near = at_hand.as_ref().map(|other| self.bearers(other).usual);
                let near = near.filter(|near| bearers.all.contains(near) || self.may_bear_title(name, *near));
                EntityId::Named(near.unwrap_or(bearers.usual))
            }
        }
    }

    /// The commonest spelling of a name.
    pub fn spelling(&self, key: u64) -> Option<&str> {
        let spellings = self.usages.get(&key)?.spellings.iter();
        spellings.max_by_key(|&(spelling, count)| (count, spelling)).map(|(spelling, _)| &**spelling)
    }

    fn bearers(&self, name: &Name) -> Arc<Bearers> {
        if let Some(known) = self.bearers.borrow().get(&name.key()) {
            return known.clone();
        }
        let bearers = Arc::new(self.find_bearers(name));
        self.bearers.borrow_mut().insert(name.key(), bearers.clone());
        bearers
    }

    fn find_bearers(&self, name: &Name) -> Bearers {
        let alone = Bearers { all: Vec::new(), usual: name.key() };
        let Some(usage) = self.usages.get(&name.key()).filter(|usage| usage.people >= 0) else { return alone };
        let related: FxHashSet<u64> =
            name.search_words().filter_map(|word| self.by_word.get(word)).flatten().copied().collect();
        let mut weights: FxHashMap<u64, i32> = FxHashMap::default();
        for longer in related.iter().map(|key| &self.usages[key]) {
            if longer.people >= 0 && name.is_short_for(&longer.name) && self.may_be_one(usage, &longer.name) {
                let bearer = self.bearers(&longer.name).usual;
                if self.usages.get(&bearer).is_some_and(|bearer| self.may_be_one(usage, &bearer.name)) {
                    let (same, _) = self.ties(usage, &longer.name);
                    *weights.entry(bearer).or_default() += longer.count + same;
                }
            }
        }
        let Some((&first, &weight)) = weights.iter().max_by_key(|&(key, weight)| (weight, key)) else { return alone };
        // A family name that several share means none of them by default. A given name means its commonest bearer.
        let is_given = self.usages.get(&first).is_some_and(|first| name.is_given_name_of(&first.name));
        let dominates = is_given || 3 * weight >= 2 * weights.values().sum::<i32>();
        Bearers { usual: if dominates { first } else { name.key() }, all: weights.into_keys().collect() }
    }

    /// The vetoes on a name being short for a longer one.
    fn may_be_one(&self, short: &Usage, long: &Name) -> bool {
        if clash(self.genders.of(&short.name), self.genders.of(long))
            && (short.name.has_title() || !short.name.is_given_name_of(long))
        {
            return false;
        }
        // Relatives share a family name, so "Mrs. Vincy" is not Rosamond Vincy unless the text reads that way.
        let (same, apart) = self.ties(short, long);
        let needs_proof = short.name.is_married() != long.is_married() && short.name.has_title()
            || (long.has_title() && !long.is_full());
        !short.name.has_title() || short.name.is_full() || (apart <= same && (same > 0 || !needs_proof))
    }

    /// How often a name was read as `other` or their given name, and how often the two stood apart in one sentence.
    fn ties(&self, usage: &Usage, other: &Name) -> (i32, i32) {
        let is_other = |key: u64| {
            key == other.key() || self.usages.get(&key).is_some_and(|found| found.name.is_given_name_of(other))
        };
        let count = |wanted: Tie| {
            usage.ties.iter().filter(|&(&(key, tie), _)| tie == wanted && is_other(key)).map(|(_, count)| count).sum()
        };
        (count(Tie::Same), count(Tie::Apart))
    }

    /// Whether a title and family name can mean somebody known by other names, as "Lady Chettam" can mean Celia.
    fn may_bear_title(&self, titled: &Name, bearer: u64) -> bool {
        let (Some(usage), Some(bearer)) = (self.usages.get(&titled.key()), self.usages.get(&bearer)) else {
            return false;
        };
        let (same, apart) = self.ties(usage, &bearer.name);
        let family_fits =
            bearer.name.family().is_none() || bearer.name.family() == titled.family() || titled.is_married();
        let genders = (self.genders.of(titled), self.genders.of(&bearer.name));
        titled.has_title()
            && !titled.is_full()
            && (bearer.name.is_full() || !bearer.name.has_title())
            && bearer.people > 0
            && family_fits
            && !clash(genders.0, genders.1)
            && apart <= 2 * same
    }
}
