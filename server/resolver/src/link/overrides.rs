//! How the writer's cast and pins bear on links.

use std::sync::Arc;

use super::{Candidate, Choice, Evidence, Referent, Resolved, discourse::Discourse};
use crate::{
    cast::Name,
    declared::{Mark, wording},
    mention::{Anaphor, Category, Class, Traits},
};

/// What a declared pronoun adds to a character's score, and what any other takes from it. The text may still be
/// at fault, so even a contradicted character is the answer where nobody else is.
const DECLARED: f32 = 3.0;
const CONTRADICTED: f32 = -4.0;
const NOT_THEIRS: f32 = -20.0;

fn referent_of(character: &Arc<Name>) -> Referent {
    Referent::Named { name: character.clone(), at_hand: Some(character.clone()) }
}

impl Discourse<'_> {
    /// The declared character whom the noun phrase at `at` names.
    pub fn declared(&self, at: usize) -> Option<Referent> {
        let (seen, cast) = (self.seen[at], &self.context.settings.declared);
        let character = cast
            .character(seen.words())
            .or_else(|| seen.mention.name().and_then(|_| cast.character(&seen.text[seen.mention.name_span()])))?;
        Some(Referent::Named {
            name: seen.mention.name().unwrap_or(character).clone(),
            at_hand: Some(character.clone()),
        })
    }

    /// Weighs each candidate by the pronouns declared for it. A neopronoun can only mean those who have it.
    pub fn apply_cast(&mut self, anaphor: Anaphor, candidates: &mut Vec<Candidate>) {
        let current = self.current();
        let bearers: Vec<&Arc<Name>> = self.context.settings.declared.bearers(current.words()).collect();
        for &bearer in &bearers {
            let entity = self.entity_of(&referent_of(bearer));
            if !candidates.iter().any(|candidate| {
                candidate.choice.as_ref().is_some_and(|choice| self.find(&choice.referent) == Some(entity))
            }) {
                candidates.push(Candidate::new(Some(self.character_choice(bearer)), Evidence::default()));
            }
        }
        for candidate in candidates {
            let name =
                candidate.choice.as_ref().and_then(|choice| self.entities[self.find(&choice.referent)?].name.as_ref());
            let called = name.and_then(|name| name.called());
            candidate.bias = match (called, anaphor.class, current.mention.traits.gender) {
                _ if !bearers.is_empty() => {
                    if name.is_some_and(|name| bearers.contains(&name)) {
                        0.0
                    } else {
                        NOT_THEIRS
                    }
                }
                (Some(called), Class::Personal, Some(gender)) if !called.genders.contains(&gender) => CONTRADICTED,
                (Some(called), Class::Plural, _) if called.they && current.mention.traits.number.is_none() => DECLARED,
                (Some(called), Class::Neuter, _) => {
                    if called.it {
                        DECLARED
                    } else {
                        CONTRADICTED
                    }
                }
                _ => 0.0,
            };
        }
    }

    fn character_choice(&mut self, character: &Arc<Name>) -> Choice {
        let entity = self.entity_of(&referent_of(character));
        let traits = self.entities[entity].traits.or(Traits { category: Some(Category::Person), ..Traits::default() });
        Choice::new(referent_of(character), self.entities[entity].antecedent.clone(), traits)
    }

    /// Puts the writer's pin in place of the ranker's answer. The pronouns that carry on from a pinned one follow it.
    pub fn apply_pins(&mut self, ranked: Resolved) -> Resolved {
        let index = self.current().id.index as usize;
        let mut marks = self.context.marks.iter().rev().filter(|&&(at, _)| at == index).map(|(_, mark)| mark);
        let pinned = marks.find_map(|mark| match mark {
            Mark::Character(character) => Some(Some(self.character_choice(character))),
            Mark::Phrase(words) => self.phrase_choice(*words).map(Some),
            Mark::Nothing => Some(None),
            Mark::Ignore(_) | Mark::Turn(_) => None,
        });
        let is_pinned = pinned.is_some();
        let Some(choice) = pinned.or_else(|| self.carried_on(&ranked).map(Some)) else { return ranked };
        let probability = ranked.choices.first().filter(|_| !is_pinned).map_or(1.0, |first| first.probability);
        Resolved {
            referent: choice.as_ref().map_or(Referent::Unnamed(self.current().id), |choice| choice.referent.clone()),
            linked: choice.is_some(),
            choices: choice.into_iter().map(|choice| Choice { probability, belief: 1.0, ..choice }).collect(),
            displaced: Some(Box::new(ranked.referent)),
            is_pinned,
            ..Resolved::settled(Referent::Unnamed(self.current().id))
        }
    }

    /// The nearest noun phrase with these words, preferring one that comes before.
    fn phrase_choice(&mut self, words: u64) -> Option<Choice> {
        let mut nearest_first = (0..self.now()).rev().chain(self.now() + 1..self.seen.len());
        let at = nearest_first
            .find(|&at| self.seen[at].mention.is_noun_phrase() && wording(self.seen[at].words()) == words)?;
        let referent =
            self.resolved.get(at).map(|resolved| resolved.referent.clone()).unwrap_or_else(|| self.foresee(at));
        Some(Choice::new(referent, [self.seen[at].id].into(), self.seen[at].mention.traits))
    }

    /// The pinned choice of the last pronoun like this one, if the ranker repeats the answer that the pin displaced
    /// and that entity has not been named since.
    fn carried_on(&self, ranked: &Resolved) -> Option<Choice> {
        let kind = |at: usize| {
            self.seen[at].mention.anaphor().map(|anaphor| (anaphor.class, self.seen[at].mention.traits.gender))
        };
        let last = (0..self.now()).rfind(|&at| kind(at) == kind(self.now()))?;
        let entity = self
            .find(self.resolved[last].displaced.as_ref()?)
            .filter(|&entity| self.find(&ranked.referent) == Some(entity))?;
        let is_named_since =
            self.entities[entity].mentions.iter().any(|&at| at > last && self.seen[at].mention.is_noun_phrase());
        self.resolved[last].choices.first().filter(|_| !is_named_since).cloned()
    }
}
