//! What a reader has in mind at one point of the text: the recent mentions, and the entities that they make up.

use std::{borrow::Cow, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Antecedent, Choice, Context, Evidence, Links, MentionId, Neighbour, Referent, Resolved, rank::features_of,
};
use crate::{
    cast::Name,
    mention::{Form, Gender, Link, Mention, Place, Traits, clash},
};

/// A mention, placed relative to the segment being linked.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub id: MentionId,
    pub mention: &'a Mention,
    /// The text and the offset of its own segment.
    pub text: &'a str,
    pub offset: isize,
    pub place: Place,
}

impl<'a> Seen<'a> {
    pub fn words(&self) -> &'a str {
        &self.text[self.mention.span]
    }

    /// The last word of its head.
    pub fn noun(&self) -> &'a str {
        self.text[self.mention.head].rsplit(' ').next().unwrap_or("")
    }

    pub fn head_start(&self) -> isize {
        self.offset + self.mention.head.start() as isize
    }

    fn head_end(&self) -> isize {
        self.offset + self.mention.head.end() as isize
    }

    /// Whether `other` is part of this phrase, as "her" is of "her sister".
    pub fn holds(&self, other: &Self) -> bool {
        self.offset == other.offset && self.mention.span.covers(other.mention.span)
    }
}

/// Nearby mentions that seem to stand for one thing. Only the cast decides that for good.
pub(super) struct Entity {
    /// That of its latest noun phrase.
    pub referent: Referent,
    pub antecedent: Antecedent,
    pub name: Option<Arc<Name>>,
    pub traits: Traits,
    /// A gender that is only suggested.
    pub hint: Option<Gender>,
    /// Its mentions so far, as indices of the seen ones. Empty if it is known only as a runner-up or from ahead.
    pub mentions: Vec<usize>,
}

/// The reader's links from one mention that lead to one entity.
pub(super) struct Support {
    pub entity: usize,
    pub mass: f32,
    /// The part of that which leads straight to its earlier noun phrases, and not through a pronoun.
    pub direct: f32,
    /// Each antecedent, with its share of the mass as its belief.
    pub choices: Vec<Choice>,
}

impl Support {
    /// The likeliest antecedent, preferring any noun phrase to none.
    pub fn best(&self) -> Option<&Choice> {
        let key = |choice: &Choice| (!choice.antecedent.is_empty(), choice.belief);
        self.choices.iter().reduce(|best, choice| if key(choice) > key(best) { choice } else { best })
    }
}

pub(super) struct Discourse<'a> {
    pub context: &'a Context<'a>,
    /// From the horizon to the end of the next segment.
    pub seen: Vec<Seen<'a>>,
    /// For those before the current mention.
    pub resolved: Vec<Cow<'a, Resolved>>,
    pub entities: Vec<Entity>,
    by_referent: FxHashMap<Referent, usize>,
    /// How often each lemma is seen.
    pub lemmas: FxHashMap<u64, u32>,
    /// The ranker's weights, and 1 for each feature that it has.
    pub weights: Evidence,
    pub features: Evidence,
    pub links: Links,
}

impl<'a> Discourse<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let mut discourse = Self {
            context,
            seen: Vec::new(),
            resolved: Vec::new(),
            entities: Vec::new(),
            by_referent: FxHashMap::default(),
            lemmas: FxHashMap::default(),
            weights: context.settings.weights.of(context.settings.ranker, context.language),
            features: features_of(context.settings.ranker, context.language),
            links: Links::default(),
        };
        let mut start = Place::default();
        for &Neighbour { serial, offset, survey } in
            context.earlier.iter().map(|(segment, _)| segment).chain([&context.own]).chain(&context.next)
        {
            let see = |(index, mention): (usize, &'a Mention)| Seen {
                id: MentionId { serial, index: index as u32 },
                mention,
                text: &survey.text,
                offset,
                place: start + mention.place,
            };
            discourse.seen.extend(survey.mentions.iter().enumerate().map(see));
            start = start + survey.extent;
        }
        discourse.seen.iter().for_each(|seen| *discourse.lemmas.entry(seen.mention.lemma).or_default() += 1);
        for (_, links) in &context.earlier {
            links.resolved.iter().for_each(|resolved| discourse.record(Cow::Borrowed(resolved)));
            links.merges.iter().for_each(|(id, referent)| discourse.unite(*id, referent));
        }
        discourse
    }

    pub fn now(&self) -> usize {
        self.resolved.len()
    }

    /// The index of the first mention of the segment being linked.
    pub fn own_start(&self) -> usize {
        self.now() - self.current().id.index as usize
    }

    /// The first phrase of a choice's antecedent, if that is within the horizon.
    pub fn antecedent_of(&self, choice: &Choice) -> Option<&Seen<'a>> {
        let id = choice.antecedent.first()?;
        self.seen.iter().rfind(|seen| seen.id == *id)
    }

    pub fn current(&self) -> Seen<'a> {
        self.seen[self.now()]
    }

    /// Settles the current mention and moves to the next.
    pub fn advance(&mut self, resolved: Resolved) {
        // An earlier pronoun may have pointed ahead at this phrase, before it was known what the phrase meant.
        let id = self.current().id;
        let was_awaited = self.find(&Referent::Unnamed(id)).is_some();
        if was_awaited && resolved.referent != Referent::Unnamed(id) {
            self.merge(id, &resolved.referent);
        }
        self.record(Cow::Owned(resolved));
    }

    pub fn finish(mut self) -> Links {
        let own = self.resolved.split_off(self.now() - self.context.own.survey.mentions.len());
        self.links.resolved = own.into_iter().map(Cow::into_owned).collect();
        self.links.consulted.sort_unstable();
        self.links.consulted.dedup();
        self.links.consulted.shrink_to_fit();
        self.links
    }

    fn record(&mut self, resolved: Cow<'a, Resolved>) {
        let (now, Seen { id, mention, .. }) = (self.now(), self.current());
        let taken = resolved.choices.first().filter(|_| resolved.linked);
        let is_empty = taken.is_none() && (mention.form == Form::Relay || mention.seems_empty());
        if !is_empty {
            let index = match taken {
                Some(choice) => self.entity_of_choice(choice),
                None => self.entity_of(&resolved.referent),
            };
            let entity = &mut self.entities[index];
            entity.mentions.push(now);
            if mention.is_noun_phrase() {
                (entity.referent, entity.antecedent) = (resolved.referent.clone(), [id].into());
            }
            if mention.is_noun_phrase() || entity.antecedent.is_empty() {
                entity.traits = entity.traits.or(mention.traits);
                entity.hint = entity.hint.or(mention.syntax.gender_hint);
            }
        }
        self.resolved.push(resolved);
    }

    /// Makes the unnamed entity that `id` introduced one with `referent`, here and in the cast.
    pub fn merge(&mut self, id: MentionId, referent: &Referent) {
        self.links.merges.push((id, referent.clone()));
        self.unite(id, referent);
    }

    fn unite(&mut self, id: MentionId, referent: &Referent) {
        let into = self.entity_of(referent);
        let Some(from) = self.by_referent.insert(Referent::Unnamed(id), into).filter(|&from| from != into) else {
            return;
        };
        self.by_referent.values_mut().filter(|index| **index == from).for_each(|index| *index = into);
        let (mentions, traits) = (std::mem::take(&mut self.entities[from].mentions), self.entities[from].traits);
        let into = &mut self.entities[into];
        into.mentions.extend(mentions);
        into.mentions.sort_unstable();
        into.traits = into.traits.or(traits);
    }

    pub fn find(&self, referent: &Referent) -> Option<usize> {
        self.by_referent.get(referent).copied()
    }

    pub fn gender_of(&mut self, name: &Name) -> Option<Gender> {
        self.links.consulted.push(name.key());
        self.context.genders.of(name)
    }

    pub fn entity_of(&mut self, referent: &Referent) -> usize {
        if let Some(index) = self.find(referent) {
            return index;
        }
        let mut entity = Entity {
            referent: referent.clone(),
            antecedent: Antecedent::default(),
            name: None,
            traits: Traits::default(),
            hint: None,
            mentions: Vec::new(),
        };
        let mut index = None;
        if let Referent::Named { name, at_hand } = referent {
            let (written, name) = (name, at_hand.as_ref().unwrap_or(name));
            // A character declared without pronouns has the gender of their names.
            let gendered = if name.label().is_some() && name.called().is_none() { written } else { name };
            entity.traits.gender = self.gender_of(gendered);
            entity.hint = self.context.genders.with_source(gendered).map(|(gender, _)| gender);
            index = self.namesake(name, entity.traits);
            if let Some(known) = index.map(|index| &mut self.entities[index]) {
                known.traits = known.traits.or(entity.traits);
                known.name = known.name.take().into_iter().chain([name.clone()]).max_by_key(|name| name.fullness());
            }
            entity.name = Some(name.clone());
        }
        let index = index.unwrap_or_else(|| {
            self.entities.push(entity);
            self.entities.len() - 1
        });
        self.by_referent.insert(referent.clone(), index);
        index
    }

    /// The latest entity whose name is this one, or a longer or shorter form of it.
    fn namesake(&self, name: &Name, traits: Traits) -> Option<usize> {
        let closeness = |entity: &Entity| {
            let other = entity.name.as_deref()?;
            // A family name alone is not yet the relative who turns up later in full.
            let is_alias = name.is_short_for(other) && !name.has_title()
                || other.is_given_name_of(name)
                || name.is_full() && other.is_full() && other.is_short_for(name);
            (other == name || (is_alias && !clash(entity.traits.gender, traits.gender)))
                .then(|| (other == name, entity.mentions.last().copied()))
        };
        let close = self.entities.iter().enumerate().filter_map(|(index, entity)| Some((closeness(entity)?, index)));
        close.max().map(|(_, index)| index)
    }

    pub fn entity_of_choice(&mut self, choice: &Choice) -> usize {
        let index = self.entity_of(&choice.referent);
        let entity = &mut self.entities[index];
        entity.traits = entity.traits.or(choice.traits);
        if entity.antecedent.is_empty() {
            entity.antecedent = choice.antecedent.clone();
        }
        index
    }

    /// The mention whose head holds the token that a link from `from` points at.
    fn target(&self, from: &Seen, link: &Link) -> Option<usize> {
        let start = from.offset + isize::from(link.start);
        let index =
            self.seen.partition_point(|seen| seen.head_start() < start + link.length as isize).checked_sub(1)?;
        (self.seen[index].head_end() > start).then_some(index)
    }

    /// Sums the links of the mention at `from` by entity, strongest first. A link to a pronoun takes on that
    /// pronoun's readings. Links to phrases still ahead count only for the current mention, if it is an anaphor.
    pub fn support(&mut self, from: usize) -> Vec<Support> {
        let source = self.seen[from];
        let mut supports: Vec<Support> = Vec::new();
        for link in &source.mention.impression.links {
            let Some(target) = self.target(&source, link).filter(|&target| target != from) else { continue };
            let Seen { id, mention, .. } = self.seen[target];
            let itself = |referent, belief| Choice {
                referent,
                antecedent: if mention.is_noun_phrase() { [id].into() } else { Antecedent::default() },
                traits: mention.traits,
                probability: 0.0,
                belief,
            };
            let choices = match self.resolved.get(target) {
                Some(resolved) if mention.is_noun_phrase() => vec![itself(resolved.referent.clone(), 1.0)],
                Some(resolved) => {
                    let rest = 1.0 - resolved.choices.iter().map(|choice| choice.belief).sum::<f32>();
                    let introduces = !resolved.linked && self.find(&resolved.referent).is_some();
                    resolved
                        .choices
                        .iter()
                        .cloned()
                        .chain(introduces.then(|| itself(resolved.referent.clone(), rest)))
                        .collect()
                }
                None if mention.is_noun_phrase() && from == self.now() && source.mention.anaphor().is_some() => {
                    vec![itself(self.foresee(target), 1.0)]
                }
                None => continue,
            };
            for mut choice in choices {
                choice.belief *= link.probability;
                let entity = self.entity_of_choice(&choice);
                let at = supports.iter().position(|support| support.entity == entity).unwrap_or_else(|| {
                    supports.push(Support { entity, mass: 0.0, direct: 0.0, choices: Vec::new() });
                    supports.len() - 1
                });
                let support = &mut supports[at];
                support.mass += choice.belief;
                if mention.is_noun_phrase() && target < self.now() {
                    support.direct += choice.belief;
                }
                match support.choices.iter_mut().find(|known| known.antecedent == choice.antecedent) {
                    Some(known) => known.belief += choice.belief,
                    None => support.choices.push(choice),
                }
            }
        }
        supports.sort_by(|a, b| b.mass.total_cmp(&a.mass));
        supports
    }
}
