//! The candidates of the reader's ranker and the default one: whole entities, by the reader's links and their history.

use std::sync::Arc;

use super::{
    Candidate, Choice, Evidence, Feature,
    agreement::{self, Profile, clashes_in_animacy},
    discourse::{Discourse, Entity, Support},
    rank::log_mass,
    salience::Row,
};
use crate::{
    Ranker,
    cast::Name,
    mention::{Anaphor, Category, Class, Form, Gender, Mention, Number, clash},
};

/// How many entities are considered besides those that the reader points at.
const REMEMBERED: usize = 10;

impl Discourse<'_> {
    /// The candidates, and the link mass that leads to none of them.
    pub fn supported(&mut self, anaphor: Anaphor) -> (Vec<Candidate>, f32) {
        let mut supports = self.support(self.now());
        let unseen = 1.0 - supports.iter().map(|support| support.mass).sum::<f32>();
        let mixes = self.context.settings.ranker == Ranker::Default;
        let rows = if mixes { self.rows(anaphor, self.window()) } else { Vec::new() };
        if mixes {
            self.add_remembered(anaphor, &mut supports);
        }
        let weigh = |support: &Support| {
            let mut candidate = self.read(anaphor, support, &supports);
            if mixes {
                self.add_salience(&mut candidate.evidence, anaphor, support.entity, &rows);
                self.add_history(&mut candidate, anaphor, &self.entities[support.entity], unseen);
                self.add_memory(&mut candidate.evidence, support);
                candidate.is_out = self.is_impossible(anaphor, &self.entities[support.entity], &candidate.evidence);
            }
            candidate
        };
        let mut candidates: Vec<Candidate> = supports.iter().map(weigh).collect();
        if anaphor.class == Class::Plural || self.current().mention.traits.number == Some(Number::Plural) {
            candidates.extend(self.groups(&supports, unseen));
        }
        (candidates, unseen)
    }

    /// Most vetoes rest on guesses, and only count against a candidate. These hold whatever the reader says: the taker is
    /// not the one robbed, 이 나라들 is not one name, and 이 회사 is not somebody with a full name.
    fn is_impossible(&self, anaphor: Anaphor, entity: &Entity, evidence: &Evidence) -> bool {
        let is_person = entity.traits.category == Some(Category::Person);
        let clashes = |name: &Arc<Name>| {
            evidence.has(Feature::OtherNumber) || (evidence.has(Feature::OtherCategory) && is_person && name.is_full())
        };
        (self.current().mention.syntax.is_robbed && evidence.has(Feature::Filtered))
            || (anaphor.class == Class::Demonstrative && entity.name.as_ref().is_some_and(clashes))
    }

    /// Adds recent entities that the reader missed or could not see.
    fn add_remembered(&self, anaphor: Anaphor, supports: &mut Vec<Support>) {
        let mention = self.current().mention;
        let is_memorable = |entity: &Entity| match anaphor.class {
            _ if entity.name.is_some() => true,
            Class::Demonstrative => {
                self.shares_noun(entity, mention)
                    || [entity.traits, mention.traits].iter().all(|traits| traits.number == Some(Number::Plural))
            }
            Class::Plural if entity.traits.number == Some(Number::Plural) => true,
            _ => entity.mentions.len() > 1 || entity.traits.gender.is_some(),
        };
        let agrees = |entity: &Entity| {
            !clash(entity.traits.gender, mention.traits.gender)
                && !clashes_in_animacy(anaphor, mention.traits, entity.traits)
        };
        let mut remembered: Vec<(usize, usize)> = (self.entities.iter().enumerate())
            .filter(|&(index, entity)| {
                is_memorable(entity) && agrees(entity) && supports.iter().all(|support| support.entity != index)
            })
            .filter_map(|(index, entity)| Some((*entity.mentions.last()?, index)))
            .collect();
        remembered.sort_unstable();
        let unsupported =
            |&(_, entity): &(usize, usize)| Support { entity, mass: 0.0, direct: 0.0, choices: Vec::new() };
        supports.extend(remembered.iter().rev().take(REMEMBERED).map(unsupported));
    }

    pub fn shares_noun(&self, entity: &Entity, mention: &Mention) -> bool {
        entity.mentions.iter().any(|&at| self.seen[at].mention.lemma == mention.lemma)
    }

    /// The entity with the antecedent that the reader prefers, or else with its latest noun phrase.
    pub fn choice(&self, support: &Support) -> Choice {
        let entity = &self.entities[support.entity];
        let best = support.best().filter(|best| !best.antecedent.is_empty());
        let (referent, antecedent) =
            best.map_or((&entity.referent, &entity.antecedent), |best| (&best.referent, &best.antecedent));
        Choice { belief: support.mass, ..Choice::new(referent.clone(), antecedent.clone(), entity.traits) }
    }

    /// A candidate with the reader's evidence.
    fn read(&self, anaphor: Anaphor, support: &Support, all: &[Support]) -> Candidate {
        use Feature::*;
        let choice = self.choice(support);
        let antecedent = self.antecedent_of(&choice);
        let mut evidence = Evidence::default();
        evidence[Reader] = log_mass(support.mass);
        if let Some(whole) =
            antecedent.filter(|seen| seen.mention.form == Form::Coordination && anaphor.class != Class::Personal)
        {
            let is_member =
                |other: &&Support| self.entities[other.entity].mentions.iter().any(|&at| whole.holds(&self.seen[at]));
            evidence[ReaderMembers] =
                (log_mass(all.iter().filter(is_member).map(|member| member.mass).sum()) - evidence[Reader]).max(0.0);
            evidence.flag(Coordinated, anaphor.class == Class::Plural);
        }
        let is_later = antecedent.is_some_and(|seen| seen.head_start() > self.current().head_start());
        evidence.flag(Later, is_later && self.entities[support.entity].mentions.is_empty());
        evidence.flag(Nameless, choice.antecedent.is_empty());
        Candidate::new(Some(choice), evidence)
    }

    /// An entity has each preference that any of its mentions in the window has, and agrees as a whole.
    fn add_salience(&self, evidence: &mut Evidence, anaphor: Anaphor, index: usize, rows: &[Row]) {
        use Feature::*;
        let entity = &self.entities[index];
        let is_outside = rows.iter().all(|row| row.entity != index);
        let outside =
            entity.mentions.last().filter(|_| is_outside).map(|&at| self.rows(anaphor, at..at + 1)).unwrap_or_default();
        let own = || rows.iter().chain(&outside).filter(|row| row.entity == index);
        let is_nameless = evidence[Nameless];
        own().for_each(|row| evidence.combine(&row.evidence, f32::max));
        evidence[Nameless] = is_nameless;
        for feature in [OtherNumber, ReflexiveAfar, Quoted, NotAdmitted, Enclosing] {
            evidence[feature] = own().map(|row| row.evidence[feature]).reduce(f32::min).unwrap_or(0.0);
        }
        for feature in [Collocation, MostRecent, MostFrequent].into_iter().filter(|_| is_outside) {
            evidence[feature] = 0.0;
        }
        let by_mentions = *evidence;
        agreement::set(
            evidence,
            anaphor,
            self.current().mention.traits,
            Profile { traits: entity.traits, hint: entity.hint },
        );
        if self.context.language.compares_morphemes() {
            evidence[OtherNumber] = by_mentions[OtherNumber];
            evidence[OtherCategory] *= by_mentions[OtherCategory];
        }
    }

    fn add_history(&self, candidate: &mut Candidate, anaphor: Anaphor, entity: &Entity, unseen: f32) {
        use Feature::*;
        let (current, evidence) = (self.current(), &mut candidate.evidence);
        let antecedent = candidate.choice.as_ref().and_then(|choice| self.antecedent_of(choice));
        let mentions = || entity.mentions.iter().rev().map(|&at| &self.seen[at]);
        let distance = mentions()
            .next()
            .or(antecedent)
            .map_or(current.place.sentence, |seen| (current.place.sentence - seen.place.sentence).abs());
        evidence[Recency] = -(distance as f32).ln_1p();
        evidence[Frequency] = (entity.mentions.len().max(1) as f32).ln();
        evidence[OutOfSight] =
            if entity.mentions.last().is_some_and(|&at| !self.is_in_window(at)) { log_mass(unseen) } else { 0.0 };

        let person = antecedent.map_or(0.5, |seen| seen.mention.impression.person) - 0.5;
        evidence[Personhood] = match anaphor.class {
            Class::Personal => person,
            Class::Plural if current.mention.traits.category.is_some() => person,
            Class::Neuter => -person,
            _ => 0.0,
        };
        let leaning = entity.name.as_ref().map_or(0.0, |name| name.leaning().clamp(-3.0, 3.0) / 3.0);
        evidence[NameLeaning] = current
            .mention
            .traits
            .gender
            .map_or(0.0, |gender| if gender == Gender::Female { leaning } else { -leaning });
        evidence.flag(
            OtherPronoun,
            clash(mentions().find_map(|seen| pronoun_kind(seen.mention)), pronoun_kind(current.mention)),
        );
        evidence.flag(Enclosing, antecedent.is_some_and(|seen| seen.holds(&current)));
        evidence.flag(
            SameNoun,
            anaphor.class == Class::Demonstrative
                && (evidence.has(SameNoun) || self.shares_noun(entity, current.mention)),
        );
    }
}

/// What sets a pronoun apart from others that could not stand for the same thing.
fn pronoun_kind(mention: &Mention) -> Option<(Class, Option<Gender>)> {
    let class = mention.anaphor()?.class;
    (!matches!(class, Class::Open | Class::Demonstrative)).then_some((class, mention.traits.gender))
}
