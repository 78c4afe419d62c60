//! The text's entities: which names are one character, and which unnamed things turned out to have a name.
//!
//! Links are local, and this is the only place where distant mentions meet. Names join by their words, under vetoes,
//! and pronouns never join two names. So a wrong link costs one answer, and cannot fuse two characters.

mod aliases;
mod counts;
mod genders;
mod name;

use std::{
    cell::{OnceCell, RefCell},
    sync::Arc,
};

use aliases::{Bearers, DWARFS};
use counts::Counts;
pub(crate) use counts::Entry;
pub use genders::GenderSource;
pub(crate) use genders::{Clue, ClueKind, Genders};
pub(crate) use name::{Name, Title};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    link::{Links, MentionId, Referent, Tie},
    mention::{Category, Gender},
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
    /// The keys of the declared characters that its mentions were.
    declared: Counts<u64>,
}

#[derive(Debug, Default)]
pub(crate) struct Cast {
    pub genders: Genders,
    usages: FxHashMap<u64, Usage>,
    by_word: FxHashMap<Box<str>, FxHashSet<u64>>,
    /// An unnamed entity's later identity. There is more than one only while links are being redone.
    merges: FxHashMap<MentionId, Vec<Referent>>,
    /// The declared characters that have been met.
    characters: FxHashMap<u64, Arc<Name>>,
    /// From which mention on a name, by its key, means which character.
    pub turns: Vec<(MentionId, u64, u64)>,
    /// The segment and index of each mention of each named entity, once somebody has asked.
    pub chains: OnceCell<FxHashMap<EntityId, Vec<(u32, u32)>>>,
    bearers: RefCell<FxHashMap<u64, Arc<Bearers>>>,
    /// The declared character, if any, that each undeclared entity belongs to.
    owners: RefCell<FxHashMap<u64, u64>>,
}

impl Cast {
    pub fn enter_genders(&mut self, survey: &Survey, entry: Entry) {
        self.genders.enter(&survey.gender_clues, entry);
        self.forget_answers();
    }

    /// Puts in or takes out what one linked segment says about names.
    pub fn enter(&mut self, survey: &Survey, links: &Links, entry: Entry) {
        self.forget_answers();
        for (index, mention) in survey.mentions.iter().enumerate() {
            let Some(name) = mention.name() else { continue };
            let usage = self.usages.entry(name.key()).or_insert_with(|| {
                name.words().for_each(|word| _ = self.by_word.entry(word.into()).or_default().insert(name.key()));
                Usage {
                    name: name.clone(),
                    count: 0,
                    people: 0,
                    spellings: Counts::default(),
                    ties: Counts::default(),
                    declared: Counts::default(),
                }
            });
            usage.count += entry as i32;
            usage.people +=
                if mention.traits.category == Some(Category::Person) { entry as i32 } else { -(entry as i32) };
            usage.spellings.enter(survey.text[mention.name_span()].into(), entry);
            for &(_, other, tie) in links.ties.iter().filter(|&&(at, ..)| at == index) {
                usage.ties.enter((other, tie), entry);
            }
            mention.syntax.alias_of.inspect(|&longer| usage.ties.enter((longer, Tie::Declared), entry));
            links.resolved[index]
                .referent
                .character()
                .inspect(|character| usage.declared.enter(character.key(), entry));
            if usage.count == 0 {
                self.forget(name);
            }
        }
        if entry == Entry::Add {
            let met = links
                .resolved
                .iter()
                .filter_map(|resolved| resolved.referent.character())
                .chain(links.turns.iter().map(|(_, _, character)| character));
            self.characters.extend(met.map(|character| (character.key(), character.clone())));
        }
        for (id, name, character) in &links.turns {
            self.turns.retain(|(known, ..)| known != id);
            self.turns.extend((entry == Entry::Add).then_some((*id, *name, character.key())));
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

    pub fn forget_answers(&mut self) {
        self.chains.take();
        self.bearers.get_mut().clear();
        self.owners.get_mut().clear();
    }

    fn forget(&mut self, name: &Name) {
        self.usages.remove(&name.key());
        for word in name.words() {
            if self.by_word.get_mut(word).is_some_and(|names| names.remove(&name.key()) && names.is_empty()) {
                self.by_word.remove(word);
            }
        }
    }

    /// What an unnamed referent turned out to be.
    pub fn merged<'a>(&'a self, mut referent: &'a Referent) -> &'a Referent {
        const LONGEST_MERGE_CHAIN: usize = 8;
        for _ in 0..LONGEST_MERGE_CHAIN {
            let Referent::Unnamed(id) = referent else { break };
            // Rival claims cancel, since the order in which they arrived depends on the edits.
            match self.merges.get(id).map(Vec::as_slice) {
                Some([merged, others @ ..]) if others.iter().all(|other| other == merged) => referent = merged,
                _ => break,
            }
        }
        referent
    }

    pub fn entity(&self, referent: &Referent) -> EntityId {
        let referent = self.merged(referent);
        if let Some(character) = referent.character() {
            return EntityId::Named(character.key());
        }
        match referent {
            Referent::Unnamed(id) => EntityId::Unnamed(*id),
            Referent::Named { name, at_hand } => {
                let bearers = self.bearers(name);
                let near = at_hand.as_ref().map(|other| self.bearers(other).usual);
                let near = near.filter(|near| bearers.all.contains(near) || self.may_bear_title(name, *near));
                EntityId::Named(self.owner(near.unwrap_or(bearers.usual)))
            }
        }
    }

    /// The declared character that most mentions of an entity's names are, or else the entity itself.
    fn owner(&self, key: u64) -> u64 {
        if self.characters.is_empty() {
            return key;
        }
        let known = self.owners.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            let declared = self.forms(key).into_iter().flat_map(|form| form.declared.iter());
            let owner =
                declared.max_by_key(|&(character, count)| (count, character)).map_or(key, |(character, _)| *character);
            self.owners.borrow_mut().insert(key, owner);
            owner
        })
    }

    pub fn character(&self, key: u64) -> Option<&Name> {
        self.characters.get(&key).map(|character| &**character)
    }

    /// Whether a name could be more than one character's.
    pub fn is_shared(&self, name: &Name) -> bool {
        self.bearers(name).all.len() > 1
    }

    /// The best name for the entity whose fullest name has this key: the commonest full one, unless that is so rare
    /// that it may be a slip.
    pub fn label(&self, key: u64) -> Option<&str> {
        if let Some(character) = self.character(key) {
            return character.label();
        }
        let forms = self.forms(key);
        let total: i32 = forms.iter().map(|form| form.count).sum();
        let standing = |form: &&&Usage| {
            let is_sound = form.count > 1 || total < DWARFS * form.count;
            (
                is_sound && form.name.is_full(),
                is_sound && form.name.key() == key && !form.name.is_full(),
                form.count,
                form.name.fullness(),
            )
        };
        let spellings = forms.iter().max_by_key(standing)?.spellings.iter();
        let best = spellings.max_by_key(|&(spelling, count)| (spelling.contains(char::is_lowercase), count, spelling));
        best.map(|(spelling, _)| &**spelling)
    }

    /// The best-known gender of the names that mean the entity whose fullest name has this key.
    pub fn gender(&self, key: u64) -> Option<(Gender, GenderSource)> {
        if let Some(character) = self.character(key).filter(|character| character.called().is_some()) {
            return self.genders.with_source(character);
        }
        let genders =
            self.names_of(key).into_iter().filter_map(|form| Some((self.genders.with_source(&form.name)?, form)));
        genders.min_by_key(|((_, source), form)| (*source, -form.count, form.name.key())).map(|(gender, _)| gender)
    }

    pub fn times_named(&self, key: u64) -> i32 {
        self.names_of(key).iter().map(|form| form.count).sum()
    }

    /// The names that mean an entity, be it declared or not.
    fn names_of(&self, key: u64) -> Vec<&Usage> {
        match self.character(key) {
            Some(_) => self.usages.values().filter(|usage| usage.declared.get(&key) > 0).collect(),
            None => self.forms(key),
        }
    }

    fn forms(&self, key: u64) -> Vec<&Usage> {
        let related = self.sharing(self.usages.get(&key).into_iter().flat_map(|usage| usage.name.words()));
        related.filter(|form| self.bearers(&form.name).usual == key).collect()
    }

    /// The names that have any of these words, in no fixed order.
    fn sharing<'a>(&self, words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &Usage> {
        let keys: FxHashSet<u64> = words.filter_map(|word| self.by_word.get(word)).flatten().copied().collect();
        keys.into_iter().map(|key| &self.usages[&key])
    }
}
