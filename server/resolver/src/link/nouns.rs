//! What names, common nouns and relays stand for.

use std::sync::Arc;

use super::{
    Choice, Referent, Resolved, Tie,
    discourse::{Discourse, Support},
    rank::rounded,
};
use crate::{
    Ranker,
    cast::Name,
    declared::Mark,
    mention::{Category, Form, Traits, clash},
};

/// How much link mass it takes for a noun to join an entity that has been called by that noun, for a name to be read
/// as another mention, and for a noun to join any other entity. The reader saw few nouns that link to nothing.
const LIKELY: f32 = 0.5;
const SURE: f32 = 0.7;
const CERTAIN: f32 = 0.95;
/// With less than this on each other, two names in one sentence count as two people.
const UNLIKELY: f32 = 0.2;

fn conflict(a: Traits, b: Traits) -> bool {
    let is_person = |traits: Traits| traits.category.map(|category| category == Category::Person);
    clash(a.gender, b.gender) || clash(a.number, b.number) || clash(is_person(a), is_person(b))
}

impl Discourse<'_> {
    pub fn noun(&mut self) -> Resolved {
        Resolved::settled(self.foresee(self.now()))
    }

    /// What the noun phrase at `at` stands for, by the mentions before the current one.
    pub fn foresee(&mut self, at: usize) -> Referent {
        let seen = self.seen[at];
        if let Some(character) = self.declared(at) {
            return character;
        } else if let Form::Name(name) = &seen.mention.form {
            return Referent::Named { name: name.clone(), at_hand: None };
        }
        let supports = self.support(at);
        let fits = |entity: usize| !conflict(self.entities[entity].traits, seen.mention.traits);
        let linked = supports.first().filter(|support| {
            let entity = &self.entities[support.entity];
            let needed = if self.shares_noun(entity, seen.mention) { LIKELY } else { CERTAIN };
            support.mass > needed && fits(support.entity)
        });
        let referent = linked.and_then(Support::best).map(|choice| choice.referent.clone());
        referent.or_else(|| self.repeated(at, &supports)).unwrap_or(Referent::Unnamed(seen.id))
    }

    /// "The rector" or 영감 again means whoever was last called so, unless the reader saw that mention and disagrees.
    fn repeated(&self, at: usize, supports: &[Support]) -> Option<Referent> {
        let mention = self.seen[at].mention;
        let wording =
            mention.wording.filter(|_| !mention.indefinite && mention.traits.category == Some(Category::Person))?;
        let last = (0..self.now()).rfind(|&index| self.seen[index].mention.wording == Some(wording))?;
        let referent = &self.resolved[last].referent;
        let is_supported =
            supports.iter().any(|support| Some(support.entity) == self.find(referent) && support.mass > UNLIKELY);
        (is_supported || !self.is_in_window(last) || self.context.settings.ranker == Ranker::Salience)
            .then(|| referent.clone())
    }

    pub fn is_in_window(&self, at: usize) -> bool {
        self.seen[at].head_start() >= -(self.context.own.survey.context as isize)
    }

    pub fn name(&mut self, name: &Arc<Name>, index: usize) -> Resolved {
        let supports = self.support(self.now());
        let traits = Traits { gender: self.gender_of(name), ..self.current().mention.traits };
        let read_as = supports
            .first()
            .filter(|support| support.mass > SURE && !conflict(self.entities[support.entity].traits, traits));
        let read_as = read_as.and_then(|support| Some((support.entity, support.best()?.referent.clone())));
        let vouched = match &read_as {
            Some((_, Referent::Named { name: other, .. })) if other != name && other.label().is_none() => {
                Some(other.clone())
            }
            _ => None,
        };
        self.note_ties(name, index, vouched.as_deref(), &supports);

        let fuller = vouched.filter(|other| {
            name.is_short_for(other) || (name.has_title() && !name.is_full() && !other.is_short_for(name))
        });
        let at_hand = fuller.or_else(|| self.bearer_at_hand(name));
        let referent = self.declared(self.now()).unwrap_or(Referent::Named { name: name.clone(), at_hand });
        if let Some((_, Mark::Turn(character))) =
            self.context.marks.iter().rfind(|(at, mark)| *at == index && matches!(mark, Mark::Turn(_)))
        {
            self.links.turns.push((self.current().id, name.key(), character.clone()));
        }
        // "A tall man came in. It was Tom."
        if let Some((entity, Referent::Unnamed(id))) = read_as
            && self.entities[entity].name.is_none()
            && self.entities[entity].antecedent.len() < 2
        {
            self.merge(id, &referent);
        }
        Resolved::settled(referent)
    }

    /// The latest longer form of a name, or whoever the same name meant last time.
    fn bearer_at_hand(&mut self, name: &Name) -> Option<Arc<Name>> {
        for at in (0..self.now()).rev() {
            let Some(other) = self.seen[at].mention.name() else { continue };
            if let Referent::Named { at_hand: Some(bearer), .. } = &self.resolved[at].referent
                && **other == *name
                && name.shortens(bearer)
                && !name.is_given_name_of(bearer)
            {
                return Some(bearer.clone());
            }
            if name.is_short_for(other) && !name.is_married() && !clash(name.title_gender(), self.gender_of(other)) {
                return Some(other.clone());
            }
        }
        None
    }

    fn note_ties(&mut self, name: &Name, index: usize, read_as: Option<&Name>, supports: &[Support]) {
        if !name.has_title() {
            return;
        }
        self.links.ties.extend(read_as.map(|other| (index, other.key(), Tie::Same)));
        let (now, sentence) = (self.now(), self.current().place.sentence);
        let in_sentence = |&at: &usize| self.seen[at].place.sentence == sentence;
        let around = (0..now).rev().take_while(in_sentence).chain((now + 1..self.seen.len()).take_while(in_sentence));
        let mut apart = Vec::new();
        for at in around {
            let Some(other) = self.seen[at].mention.name().filter(|other| ***other != *name) else { continue };
            let entity = self.resolved.get(at).and_then(|resolved| self.find(&resolved.referent));
            if !supports.iter().any(|support| Some(support.entity) == entity && support.mass > UNLIKELY) {
                let in_clause = self.seen[at].place.clause == self.current().place.clause;
                apart.push((index, other.key(), if in_clause { Tie::InClause } else { Tie::InSentence }));
            }
        }
        self.links.ties.extend(apart);
    }

    /// A relay only passes the reader's beliefs on.
    pub fn relay(&mut self) -> Resolved {
        let supports = self.support(self.now());
        let choice = |support: &Support| {
            Some(Choice { probability: 0.0, belief: rounded(support.mass), ..support.best()?.clone() })
        };
        let choices = supports.iter().take(3).filter(|support| support.mass > 0.05).filter_map(choice).collect();
        let relay = Resolved { choices, ..Resolved::settled(Referent::Unnamed(self.current().id)) };
        Resolved { flaw: self.vagueness(&relay), ..relay }
    }
}
