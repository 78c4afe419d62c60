//! Ranks the things that an anaphor could mean: an entity, a group of them, or nothing.

use super::{
    Choice, Evidence, Feature, Referent, Resolved,
    discourse::{Discourse, Entity, Seen, Support},
};
use crate::{
    mention::{Anaphor, Category, Class, Form, Mention, Number, Role, Traits, agree, clash},
    reader::softmax,
};

/// How many entities are considered besides those that the reader points at.
const REMEMBERED: usize = 10;
/// A guess with its confidence helps more than silence, so "no antecedent" counts for this share of its probability.
const RETICENCE: f32 = 0.4;
/// How many readings are kept, for hover and for later pronouns to take on.
const KEPT: usize = 4;

pub(crate) struct Candidate {
    /// `None` for "no antecedent".
    pub choice: Option<Choice>,
    pub evidence: Evidence,
    pub probability: f32,
}

/// A probability in coarse steps, so that a small change upstream soon stops changing anything.
pub(super) fn rounded(probability: f32) -> f32 {
    (probability * 200.0).floor() / 200.0
}

/// A log scale that is 0 for no mass at all.
pub(super) fn log_mass(mass: f32) -> f32 {
    (mass.max(0.0) / 0.01).ln_1p()
}

pub(super) fn log_odds(probability: f32) -> f32 {
    log_mass(probability) - log_mass(1.0 - probability)
}

impl Discourse<'_> {
    /// The candidates for the current mention, likeliest first.
    pub fn rank(&mut self, anaphor: Anaphor) -> Vec<Candidate> {
        let mut supports = self.support(self.now());
        let unseen = 1.0 - supports.iter().map(|support| support.mass).sum::<f32>();
        self.add_remembered(anaphor, &mut supports);
        let is_plural = anaphor.class == Class::Plural || self.current().mention.traits.number == Some(Number::Plural);
        let group = if is_plural { self.groups(&supports, unseen) } else { Vec::new() };

        let entities = supports.iter().map(|support| self.weigh(anaphor, support, &supports, unseen));
        let mut candidates: Vec<Candidate> = entities.chain(group).chain([self.nothing(anaphor, unseen)]).collect();
        let weights = self.context.settings.weights.of(self.context.language);
        let probabilities = softmax(candidates.iter().map(|candidate| candidate.evidence.dot(weights)).collect());
        candidates
            .iter_mut()
            .zip(probabilities)
            .for_each(|(candidate, probability)| candidate.probability = probability);
        let standing =
            |candidate: &Candidate| candidate.probability * if candidate.choice.is_none() { RETICENCE } else { 1.0 };
        candidates.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
        candidates
    }

    pub fn decide(&self, candidates: Vec<Candidate>) -> Resolved {
        let taken = candidates[0].choice.as_ref().map(|choice| choice.referent.clone());
        // Doubt would grow with every link of a long chain, so what is passed on leans to the winner and to the reader.
        let squares: f32 = candidates.iter().map(|candidate| candidate.probability.powi(2)).sum();
        let choice = |(rank, Candidate { choice, probability, .. })| {
            let choice: Choice = choice.filter(|_| rank == 0 || probability >= 0.01)?;
            let belief = rounded(f32::midpoint(choice.belief, probability * probability / squares));
            Some(Choice { probability: rounded(probability), belief, ..choice })
        };
        Resolved {
            linked: taken.is_some(),
            referent: taken.unwrap_or(Referent::Unnamed(self.current().id)),
            choices: candidates.into_iter().take(KEPT).enumerate().filter_map(choice).collect(),
        }
    }

    /// Adds recent entities that the reader missed or could not see.
    fn add_remembered(&self, anaphor: Anaphor, supports: &mut Vec<Support>) {
        let mention = self.current().mention;
        let is_memorable = |entity: &Entity| match anaphor.class {
            Class::Demonstrative => entity.name.is_some() || self.shares_noun(entity, mention),
            _ => {
                entity.name.is_some()
                    || entity.mentions.len() > 1
                    || entity.traits.gender.is_some()
                    || (anaphor.class == Class::Plural && entity.traits.number == Some(Number::Plural))
            }
        };
        let mut remembered: Vec<(usize, usize)> = (self.entities.iter().enumerate())
            .filter(|(index, entity)| is_memorable(entity) && supports.iter().all(|support| support.entity != *index))
            .filter(|(_, entity)| {
                !clash(entity.traits.gender, mention.traits.gender)
                    && !clashes_in_animacy(anaphor, mention, entity.traits)
            })
            .filter_map(|(index, entity)| Some((*entity.mentions.last()?, index)))
            .collect();
        remembered.sort_unstable();
        let unsupported = |&(_, entity): &(usize, usize)| Support { entity, mass: 0.0, choices: Vec::new() };
        supports.extend(remembered.iter().rev().take(REMEMBERED).map(unsupported));
    }

    pub fn shares_noun(&self, entity: &Entity, mention: &Mention) -> bool {
        entity.mentions.iter().any(|&at| self.seen[at].mention.lemma == mention.lemma)
    }

    fn weigh(&self, anaphor: Anaphor, support: &Support, all: &[Support], unseen: f32) -> Candidate {
        use Feature::*;
        let (current, entity) = (self.current(), &self.entities[support.entity]);
        let (mention, traits) = (current.mention, entity.traits);
        let choice = self.choice(support);
        let mentions = || entity.mentions.iter().rev().map(|&at| &self.seen[at]);
        let antecedent = choice.antecedent.first().and_then(|id| self.seen.iter().rfind(|seen| seen.id == *id));
        let is_later = antecedent.is_some_and(|seen| seen.head_start() > current.head_start());
        let last = mentions().next().or(antecedent);

        let mut evidence = Evidence::default();
        evidence[Reader] = log_mass(support.mass);

        evidence[OutOfSight] =
            if entity.mentions.last().is_some_and(|&at| !self.is_in_window(at)) { log_mass(unseen) } else { 0.0 };
        let person = antecedent.map_or(0.5, |seen| seen.mention.impression.person) - 0.5;
        evidence[Personhood] =
            person * f32::from(i8::from(anaphor.class == Class::Personal) - i8::from(anaphor.class == Class::Neuter));
        if let Some(whole) =
            antecedent.filter(|seen| seen.mention.form == Form::Coordination && anaphor.class != Class::Personal)
        {
            let is_member =
                |other: &&Support| self.entities[other.entity].mentions.iter().any(|&at| whole.holds(&self.seen[at]));
            evidence[ReaderMembers] =
                log_mass(all.iter().filter(is_member).map(|member| member.mass).sum()) - evidence[Reader];
            evidence.flag(Coordinated, anaphor.class == Class::Plural);
        }
        evidence.flag(Later, is_later && entity.mentions.is_empty());
        evidence.flag(Nameless, choice.antecedent.is_empty());

        evidence.either([SameGender, OtherGender], agree(traits.gender, mention.traits.gender));
        let leaning = entity.name.as_ref().map_or(0.0, |name| name.leaning().clamp(-3.0, 3.0) / 3.0);
        evidence[NameLeaning] = mention.traits.gender.map_or(0.0, |gender| if gender == crate::Gender::Female { leaning } else { -leaning });
        let is_they = anaphor.class == Class::Plural && mention.traits.number.is_none();
        let one_person =
            is_they && traits.number == Some(Number::Singular) && traits.category == Some(Category::Person);
        let number = mention.traits.number.or((is_they && !one_person).then_some(Number::Plural));
        evidence.either([SameNumber, OtherNumber], agree(traits.number, number));
        evidence.flag(SingularThey, one_person);
        evidence.flag(OtherAnimacy, clashes_in_animacy(anaphor, mention, traits));
        let last_pronoun = mentions().find_map(|seen| pronoun_kind(seen.mention));
        evidence.either([SamePronoun, OtherPronoun], agree(last_pronoun, pronoun_kind(mention)));

        let distance = last.map_or(current.place.sentence, |seen| (current.place.sentence - seen.place.sentence).abs());
        evidence[Recency] = -(distance as f32).ln_1p();
        evidence[Frequency] = (entity.mentions.len().max(1) as f32).ln();
        evidence.flag(Subject, last.is_some_and(|seen| seen.mention.role == Role::Subject));
        evidence.flag(Named, entity.name.is_some());
        evidence.flag(ReflexiveAfar, anaphor.reflexive && distance > 0);
        evidence.flag(Enclosing, antecedent.is_some_and(|seen: &Seen| seen.holds(&current)));
        if anaphor.class == Class::Demonstrative {
            evidence.flag(SameNoun, self.shares_noun(entity, mention));
            evidence.either([SameCategory, OtherCategory], agree(traits.category, mention.traits.category));
        }
        Candidate { choice: Some(choice), evidence, probability: 0.0 }
    }

    /// The entity with the antecedent that the reader prefers, or else with its latest noun phrase.
    pub fn choice(&self, support: &Support) -> Choice {
        let entity = &self.entities[support.entity];
        let best = support.best().filter(|best| !best.antecedent.is_empty());
        let (referent, antecedent) =
            best.map_or((&entity.referent, &entity.antecedent), |best| (&best.referent, &best.antecedent));
        Choice {
            referent: referent.clone(),
            antecedent: antecedent.clone(),
            traits: entity.traits,
            probability: 0.0,
            belief: support.mass,
        }
    }

    fn nothing(&self, anaphor: Anaphor, unseen: f32) -> Candidate {
        use Feature::*;
        let mut evidence = Evidence::default();
        evidence[Nothing] = 1.0;
        evidence.flag(NothingForPerson, anaphor.class == Class::Personal);
        evidence.flag(NothingForPlural, anaphor.class == Class::Plural);
        evidence.flag(NothingForOpen, anaphor.class == Class::Open);
        evidence.flag(NothingForDemonstrative, anaphor.class == Class::Demonstrative);
        evidence[NothingEmpty] = log_odds(self.current().mention.impression.empty);
        evidence[NothingInSight] = log_mass(unseen);
        Candidate { choice: None, evidence, probability: 0.0 }
    }
}

/// What sets a pronoun apart from others that could not stand for the same thing.
fn pronoun_kind(mention: &Mention) -> Option<(Class, Option<crate::Gender>)> {
    let class = mention.anaphor()?.class;
    (!matches!(class, Class::Open | Class::Demonstrative)).then_some((class, mention.traits.gender))
}

/// "He" for a thing, or "it" for a person. Animals may be either.
fn clashes_in_animacy(anaphor: Anaphor, mention: &Mention, traits: Traits) -> bool {
    match (anaphor.class, traits.category) {
        (_, None | Some(Category::Animal)) => false,
        (Class::Personal, Some(category)) => category != Category::Person,
        (Class::Neuter, Some(category)) => category == Category::Person,
        (Class::Plural, Some(category)) => mention.traits.category.is_some() && category == Category::Artifact,
        _ => false,
    }
}
