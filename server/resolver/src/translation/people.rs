//! Who in the target is who in the source, and what the source establishes about them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Pair,
    sounds::{likeness, sounds},
    text::Text,
};
use crate::{Entity, Gender, GenderSource, Kind, MentionRef};

/// The least score, from standing in the same sentences and from sounding alike, of two names for one entity.
const MATCHING: f32 = 1.0;
/// How much confidence the pronouns of an entity must add up to, to establish its gender.
const ESTABLISHING: f32 = 0.9;

#[derive(Default)]
pub(super) struct People<'a> {
    /// The source's entity for each of the target's that has one.
    originals: FxHashMap<Entity<'a>, Entity<'a>>,
    /// The other way round, as a name in the target.
    translations: FxHashMap<Entity<'a>, MentionRef<'a>>,
    genders: FxHashMap<Entity<'a>, Gender>,
    /// Of the names of each entity in the source.
    sounds: FxHashMap<Entity<'a>, FxHashSet<String>>,
}

impl<'a> People<'a> {
    pub fn new(source: &Text<'a>, target: &Text<'a>, pairs: &[Pair]) -> Self {
        let named = |mentions: &[MentionRef<'a>]| -> FxHashSet<Entity<'a>> {
            mentions.iter().filter(|mention| mention.kind() == Kind::Name).map(MentionRef::entity).collect()
        };
        let mut counts: [FxHashMap<Entity, f32>; 2] = Default::default();
        let mut together: FxHashMap<(Entity, Entity), f32> = FxHashMap::default();
        for pair in pairs {
            let sides = [named(source.mentions_in(&pair.source)), named(target.mentions_in(&pair.target))];
            for (entities, counts) in sides.iter().zip(&mut counts) {
                entities.iter().for_each(|&entity| *counts.entry(entity).or_default() += 1.0);
            }
            for &ours in &sides[0] {
                sides[1].iter().for_each(|&theirs| *together.entry((ours, theirs)).or_default() += 1.0);
            }
        }
        let [our_sounds, their_sounds] = [source, target].map(names_as_sounds);
        let score = |&(ours, theirs): &(Entity<'a>, Entity<'a>), count: f32| {
            // One side may have two entities for a person, so what counts most is that the rarer is always with the other.
            let (a, b) = (counts[0][&ours], counts[1][&theirs]);
            let company = 0.6 * count / (a.min(b) + 0.5) + 0.7 * count / (a.max(b) + 0.5);
            let alike = our_sounds[&ours].iter().flat_map(|a| their_sounds[&theirs].iter().map(|b| likeness(a, b)));
            company + alike.fold(0.0, f32::max)
        };
        let mut matches: Vec<_> = together.iter().map(|(both, &count)| (score(both, count), *both)).collect();
        matches.retain(|&(score, (ours, theirs))| score >= MATCHING && !(ours.is_declared() && theirs.is_declared()));
        matches.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.0.name().cmp(&b.1.0.name())));

        let mut people = Self { genders: established_genders(source), sounds: our_sounds, ..Self::default() };
        people.originals.extend(matches.into_iter().map(|(_, (ours, theirs))| (theirs, ours)));
        let declared = source.mentions.iter().map(MentionRef::entity).filter(Entity::is_declared);
        people.originals.extend(declared.map(|character| (character, character)));
        for name in target.mentions.iter().rev().filter(|mention| mention.kind() == Kind::Name) {
            people.translations.extend(people.original(name.entity()).map(|original| (original, *name)));
        }
        people
    }

    /// The source's entity for one of the target's.
    pub fn original(&self, entity: Entity<'a>) -> Option<Entity<'a>> {
        self.originals.get(&entity).copied()
    }

    /// A name in the target for one of the source's entities.
    pub fn translation(&self, entity: Entity<'a>) -> Option<MentionRef<'a>> {
        self.translations.get(&entity).copied()
    }

    /// The same number on both sides for an entity that both have.
    pub fn identity(&self, entity: Entity<'a>, is_target: bool) -> Option<u64> {
        let original = if is_target { self.original(entity) } else { self.translation(entity).map(|_| entity) };
        original.or(entity.is_declared().then_some(entity)).map(|original| FxBuildHasher.hash_one(original))
    }

    /// Of an entity in the source. Who usually bears a name establishes nothing.
    pub fn gender(&self, entity: Entity<'a>) -> Option<Gender> {
        self.genders.get(&entity).copied()
    }

    pub fn likely_gender(&self, entity: Entity<'a>) -> Option<Gender> {
        self.gender(entity).or_else(|| Some(entity.gender()?.0))
    }

    /// Whether two of the source's entities are surely two, and not one person's names that we failed to join.
    pub fn are_two(&self, a: Entity<'a>, b: Entity<'a>) -> bool {
        let shares_no_word = || self.sounds.get(&a).zip(self.sounds.get(&b)).is_some_and(|(a, b)| a.is_disjoint(b));
        a != b && ((a.is_declared() && b.is_declared()) || shares_no_word())
    }
}

fn names_as_sounds<'a>(text: &Text<'a>) -> FxHashMap<Entity<'a>, FxHashSet<String>> {
    let (mut found, mut seen) = (FxHashMap::<Entity, FxHashSet<String>>::default(), FxHashSet::default());
    for (entity, name) in text.mentions.iter().filter_map(|mention| Some((mention.entity(), mention.data().name()?))) {
        if seen.insert((entity, name.key())) {
            found.entry(entity).or_default().extend(sounds(name.whole()));
        }
    }
    found
}

/// By the cast or a title, or else by nouns and pronouns that nearly all agree.
fn established_genders<'a>(source: &Text<'a>) -> FxHashMap<Entity<'a>, Gender> {
    let mut votes: FxHashMap<Entity, [f32; 3]> = FxHashMap::default();
    for mention in &source.mentions {
        let own = votes.entry(mention.entity()).or_default();
        let confidence = || mention.resolution().map_or(1.0, |resolution| resolution.confidence);
        match mention.data().traits.gender {
            Some(gender) => own[gender as usize] += confidence(),
            None if mention.text() == "그" => own[2] += confidence(),
            None => {}
        }
    }
    // 그 may be a woman, but somebody who is mostly called so is not one by a stray link.
    let verdict = |(entity, [male, female, either]): (Entity<'a>, [f32; 3])| {
        let stated = entity.gender().filter(|&(_, source)| source <= GenderSource::Title).map(|(gender, _)| gender);
        let wins = |ours: f32, theirs: f32| ours >= ESTABLISHING + 4.0 * theirs && entity.called().is_none();
        let voted =
            wins(male, female).then_some(Gender::Male).or(wins(female - either, male).then_some(Gender::Female));
        Some((entity, stated.or(voted)?))
    };
    votes.into_iter().filter_map(verdict).collect()
}
