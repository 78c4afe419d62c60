//! An entity of the whole text: its chain and its names.

use std::{cmp::Reverse, collections::BTreeMap, iter::successors, ops::Range};

use rustc_hash::FxHashMap;

use super::{Analysis, Kind, MentionRef};
use crate::{Category, Gender, GenderSource, cast::EntityId, declared::Called, link::HORIZON};

/// Something that the text mentions.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(super) id: EntityId,
    /// Where to start looking for its mentions.
    pub(super) near: MentionRef<'a>,
}

impl Analysis {
    /// The chain of each entity that has a name, the longest first.
    pub fn named_chains(&self) -> Vec<Vec<MentionRef<'_>>> {
        let of_side = |side| Self::chain_places(side).values().map(move |places| side.at_places(places).collect());
        let mut chains: Vec<Vec<MentionRef>> = self.sides().flat_map(of_side).collect();
        chains.sort_by_key(|chain| (Reverse(chain.len()), chain[0].is_original(), chain[0].segment, chain[0].index));
        chains
    }

    fn chain_places(&self) -> &FxHashMap<EntityId, Vec<(u32, u32)>> {
        self.cast.chains.get_or_init(|| {
            let mut chains: FxHashMap<EntityId, Vec<_>> = FxHashMap::default();
            for mention in self.mentions_in(0..self.segments.len()) {
                if let id @ EntityId::Named(_) = mention.entity().id {
                    chains.entry(id).or_default().push((mention.segment as u32, mention.index as u32));
                }
            }
            chains
        })
    }

    fn at_places<'a>(&'a self, places: &'a [(u32, u32)]) -> impl Iterator<Item = MentionRef<'a>> {
        places.iter().filter_map(|&(segment, index)| self.mention(segment as usize, index as usize))
    }
}

/// Whether a named entity's chain is one of the cast. A place or a thing named once is not.
pub fn is_cast(chain: &[MentionRef]) -> bool {
    chain.len() > 1 || chain.iter().any(|mention| mention.category() == Some(Category::Person))
}

impl<'a> Entity<'a> {
    /// Its whole chain, in the order of the text.
    pub fn mentions(&self) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        let analysis = self.near.analysis;
        let (places, segments) = match self.id {
            EntityId::Named(_) => (analysis.chain_places().get(&self.id).map_or(&[][..], Vec::as_slice), 0..0),
            EntityId::Unnamed(_) => (&[][..], self.extent()),
        };
        analysis.at_places(places).chain(self.mentions_in(segments))
    }

    /// The segments that an unnamed entity is mentioned in. It is forgotten after a while, so a long gap is its end.
    fn extent(&self) -> Range<usize> {
        const GAP: usize = 3 * HORIZON;
        let (own, all) = (self.near.segment, self.near.analysis.segments.len());
        let is_in = |&segment: &usize| self.mentions_in(segment..segment + 1).next().is_some();
        let earlier = successors(Some(own), |&at| (at.saturating_sub(GAP)..at).find(is_in));
        let later = successors(Some(own), |&at| (at + 1..all.min(at + GAP)).rfind(is_in));
        earlier.last().unwrap_or(own)..later.last().unwrap_or(own) + 1
    }

    pub fn mentions_in_part(&self, part: usize) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        self.mentions().filter(move |mention| mention.part() == part)
    }

    pub(super) fn mentions_in(&self, segments: Range<usize>) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        let id = self.id;
        self.near.analysis.mentions_in(segments).filter(move |mention| mention.entity().id == id)
    }

    /// The first noun phrase for it in this segment or the next two, for a pronoun that came before any.
    pub(super) fn next_noun_phrase(&self) -> Option<MentionRef<'a>> {
        let near = self.near.segment..self.near.analysis.segments.len().min(self.near.segment + 3);
        self.mentions_in(near).find(|mention| mention.data().is_noun_phrase())
    }

    /// Its first noun phrase. For a group, that is one for each member, and for something never named, its first pronoun.
    pub fn introduction(&self) -> Vec<MentionRef<'a>> {
        match (self.mentions().find(|mention| mention.data().is_noun_phrase()), self.mentions().next()) {
            (Some(first), _) => vec![first],
            (None, first) => {
                first.and_then(|first| first.definition()).map_or(first.into_iter().collect(), |sense| sense.antecedent)
            }
        }
    }

    /// The names that it goes by, commonest first.
    pub fn aliases(&self) -> Vec<&'a str> {
        self.aliases_in(&self.mentions().collect::<Vec<_>>())
    }

    /// The same, from its chain, where that is at hand.
    pub fn aliases_in(&self, chain: &[MentionRef<'a>]) -> Vec<&'a str> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        chain
            .iter()
            .filter(|mention| mention.kind() == Kind::Name)
            .for_each(|name| *counts.entry(name.name_text()).or_default() += 1);
        let mut aliases: Vec<&str> = counts.keys().copied().collect();
        aliases.sort_by_key(|alias| Reverse(counts[alias]));
        aliases
    }

    /// By its names.
    pub fn gender(&self) -> Option<(Gender, GenderSource)> {
        if let EntityId::Named(key) = self.id { self.near.analysis.cast.gender(key) } else { None }
    }

    pub(super) fn times_named(&self) -> i32 {
        if let EntityId::Named(key) = self.id { self.near.analysis.cast.times_named(key) } else { 0 }
    }

    pub(crate) fn called(&self) -> Option<&'a Called> {
        if let EntityId::Named(key) = self.id { self.near.analysis.cast.character(key)?.called() } else { None }
    }

    /// The gender of its last gendered pronoun before a mention.
    pub(crate) fn usual_pronoun_gender(&self, before: &MentionRef) -> Option<Gender> {
        let earlier = self
            .mentions_in(before.segment.saturating_sub(HORIZON)..before.segment + 1)
            .take_while(|mention| mention != before);
        earlier
            .filter(|mention| mention.kind() == Kind::Pronoun)
            .filter_map(|pronoun| pronoun.data().traits.gender)
            .last()
    }

    /// Its last noun phrase before the mention that it was reached from.
    pub(super) fn last_noun_phrase(&self) -> Option<MentionRef<'a>> {
        let is_earlier = |mention: &MentionRef| {
            mention.data().is_noun_phrase() && (mention.segment, mention.index) < (self.near.segment, self.near.index)
        };
        (0..=self.near.segment)
            .rev()
            .find_map(|segment| self.mentions_in(segment..segment + 1).filter(is_earlier).last())
    }

    /// Whether it is a character of the cast, or one that a correction made.
    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.id, EntityId::Named(key) if self.near.analysis.cast.character(key).is_some())
    }

    pub fn is_named(&self) -> bool {
        matches!(self.id, EntityId::Named(_))
    }

    /// Its fullest name, the phrase that introduced it, or the names of a group's members.
    pub fn name(&self) -> String {
        let id = match self.id {
            EntityId::Named(key) => {
                return self.near.analysis.cast.label(key).unwrap_or(self.near.text()).to_owned();
            }
            EntityId::Unnamed(id) => id,
        };
        let first = self.near.find(id).unwrap_or(self.near);
        let members =
            first.resolved.choices.first().filter(|choice| first.resolved.linked && choice.antecedent.len() > 1);
        match members.map(|group| first.sense(group).antecedent) {
            Some(members) => {
                let name = |member: &MentionRef| {
                    if member.entity().is_named() { member.entity().name() } else { member.text().to_owned() }
                };
                members.iter().map(name).collect::<Vec<_>>().join(" + ")
            }
            None if first.data().is_noun_phrase() => first.text().to_owned(),
            None => Entity { near: first, ..*self }.next_noun_phrase().unwrap_or(first).text().to_owned(),
        }
    }
}

impl PartialEq for Entity<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Entity<'_> {}

impl std::hash::Hash for Entity<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
