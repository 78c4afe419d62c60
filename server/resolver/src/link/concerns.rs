//! What may trip a reader at an anaphor. These are measurements: the writer's rules decide which become findings.

use super::{
    Candidate, Choice, Evidence, Feature, Referent, Resolved,
    discourse::Discourse,
    rank::{log_mass, log_odds, rounded},
};
use crate::{
    Language,
    mention::{Anaphor, Category, Class, Form, Number, Role},
};

/// Gaps shorter than this many sentences are not worth recording.
pub(crate) const LEAST_DISTANCE: i32 = 3;
/// How sure an answer must be before the text is blamed for it.
const SURE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoAntecedent,
    /// The sentences since the referent's last mention.
    Distant(i32),
    /// The first choice contradicts the pronoun in gender, in number or in being a person.
    Gender,
    Number,
    Animacy,
    Vague,
}

impl Discourse<'_> {
    /// The index of the best other reading that a reader might take, and the ambiguity detector's evidence:
    /// what the two readings have in common, what is against either, and how the sentence is built.
    pub fn doubt(&self, anaphor: Anaphor, candidates: &[Candidate]) -> Option<(usize, Evidence)> {
        use Feature::*;
        let entity = |candidate: &Candidate| {
            self.find(&candidate.choice.as_ref().filter(|choice| choice.antecedent.len() == 1)?.referent)
        };
        let (winner, ours) = (&candidates[0], entity(&candidates[0])?);
        // A pronoun that carries on from a pinned one is settled with it.
        if self.entities[ours].mentions.last().is_some_and(|&at| self.resolved[at].displaced.is_some()) {
            return None;
        }
        // With one reading in the paragraph, a reader does not look before it for another.
        let is_here = |entity: usize| {
            let last = self.entities[entity].mentions.last();
            last.is_none_or(|&at| self.seen[at].place.paragraph == self.current().place.paragraph)
        };
        let can_rival = |other: &Candidate| {
            let is_thing =
                anaphor.class == Class::Personal && !other.evidence.has(Animate) && other.evidence[Personhood] < 0.0;
            let is_barred = other.is_out
                || other.evidence.has(OtherGender)
                || other.bias != 0.0
                || is_thing
                || (other.evidence.has(Later) && other.probability < 0.1);
            entity(other).is_some_and(|theirs| theirs != ours && (is_here(theirs) || !is_here(ours))) && !is_barred
        };
        let index =
            candidates.iter().position(can_rival).filter(|_| !anaphor.reflexive || anaphor.class == Class::Open)?;
        let (rival, theirs) = (&candidates[index], entity(&candidates[index])?);

        let mut evidence = winner.evidence;
        evidence.combine(&rival.evidence, f32::min);
        Feature::vetoes()
            .iter()
            .chain(&[OtherPronoun, Later])
            .for_each(|&against| evidence[against] = winner.evidence[against].max(rival.evidence[against]));
        let current = self.current();
        let last = [ours, theirs].map(|entity| self.entities[entity].mentions.last().map(|&at| self.seen[at]));
        let is_phrase_nearby = |seen: &Option<super::discourse::Seen>| {
            seen.is_some_and(|seen| seen.mention.is_noun_phrase() && seen.place.paragraph == current.place.paragraph)
        };
        let roles = last.map(|seen| seen.map(|seen| seen.mention.role));
        let nouns = self.seen[self.window()]
            .iter()
            .filter(|seen| seen.mention.is_noun_phrase() && seen.place.paragraph == current.place.paragraph);

        evidence[Doubt] = 1.0;
        evidence[DoubtReader] = (current.mention.impression.ambiguous + 1e-5).ln() / 2.0 + 3.0;
        evidence[DoubtRival] = log_mass(rival.probability);
        evidence[DoubtEmpty] = log_odds(current.mention.impression.empty) / 4.0;
        evidence[DoubtCrowd] = (nouns.count() as f32).ln_1p();
        evidence.flag(DoubtPhrases, last.iter().all(is_phrase_nearby));
        evidence.flag(DoubtTogether, last[0].zip(last[1]).is_some_and(|(a, b)| a.place.sentence == b.place.sentence));
        evidence.flag(DoubtOneClause, last[0].zip(last[1]).is_some_and(|(a, b)| a.place.clause == b.place.clause));
        evidence.flag(DoubtRoles, roles.contains(&Some(Role::Subject)) && roles.contains(&Some(Role::Object)));
        evidence.flag(DoubtAlike, self.entities[ours].traits.category == self.entities[theirs].traits.category);
        evidence[DoubtFamiliar] =
            (self.entities[ours].mentions.len().max(self.entities[theirs].mentions.len()).max(1) as f32).ln();
        evidence.flag(DoubtOpen, matches!(anaphor.class, Class::Open | Class::Demonstrative));
        evidence.flag(DoubtQuoted, current.mention.syntax.is_quoted);
        Some((index, evidence))
    }

    /// The probability that a reader could take an anaphor two ways.
    pub fn ambiguity(&self, evidence: &Evidence) -> f32 {
        rounded(1.0 / (1.0 + (-evidence.dot(&self.context.settings.weights.ambiguity(self.context.language))).exp()))
    }

    /// Looks for a flaw. Where that is a contradiction, the contradicted entity becomes the answer.
    pub fn flaw(&self, anaphor: Anaphor, candidates: &mut [Candidate]) -> Option<Flaw> {
        let mention = self.current().mention;
        if let Some((index, flaw)) = self.contradiction(anaphor, candidates) {
            // Nothing else fits, so the chance of no antecedent is really the chance that this one is meant.
            let nothing = candidates
                .iter_mut()
                .find(|candidate| candidate.choice.is_none())
                .map(|nothing| std::mem::take(&mut nothing.probability));
            candidates[index].probability += nothing.unwrap_or(0.0);
            candidates[..=index].rotate_right(1);
            return Some(flaw);
        }
        let winner = candidates.first().filter(|winner| winner.probability >= SURE)?;
        let Some(choice) = &winner.choice else {
            let is_bare = self.context.language == Language::Korean
                && anaphor.class == Class::Neuter
                && mention.syntax.leads_sentence
                && mention.role == Role::Subject;
            // A plural may be generic, a speaker may be pointing, and Korean drops what it can.
            let needs_one = match anaphor.class {
                Class::Personal => true,
                Class::Neuter => {
                    self.context.language != Language::Korean
                        && mention.impression.links.iter().all(|link| link.probability < 0.05)
                        && mention.impression.empty < 0.05
                        && !mention.syntax.is_idiom
                }
                _ => false,
            };
            // A strong link that led nowhere is our failure to find a phrase, and not the writer's.
            let is_linked = mention.impression.links.iter().any(|link| link.probability > 0.5);
            let is_lost = needs_one && !is_linked && !mention.syntax.is_quoted && !mention.seems_empty();
            return is_lost.then_some(Flaw::NoAntecedent).or((is_bare && self.now() > 0).then_some(Flaw::Vague));
        };
        let last = *self.entities[self.find(&choice.referent)?].mentions.last()?;
        let distance = self.current().place.turn - self.seen[last].place.turn;
        let is_exempt = anaphor.class == Class::Demonstrative || mention.syntax.is_quoted || self.is_named_soon(choice);
        (distance >= LEAST_DISTANCE && !is_exempt).then_some(Flaw::Distant(distance))
    }

    /// Whether the rest of the sentence names the referent: "Opening her letter, Ann…".
    fn is_named_soon(&self, choice: &Choice) -> bool {
        let Referent::Named { name, .. } = &choice.referent else { return false };
        let rest =
            self.seen[self.now()..].iter().take_while(|seen| seen.place.sentence == self.current().place.sentence);
        rest.filter_map(|seen| seen.mention.name())
            .any(|other| other == name || other.is_short_for(name) || name.is_short_for(other))
    }

    /// The candidate that the pronoun must mean though it contradicts it, since it was just mentioned and nothing else fits.
    fn contradiction(&self, anaphor: Anaphor, candidates: &[Candidate]) -> Option<(usize, Flaw)> {
        use Feature::*;
        let current = self.current();
        let (index, candidate) = candidates.iter().enumerate().find(|(_, candidate)| candidate.choice.is_some())?;
        let entity = &self.entities[self.find(&candidate.choice.as_ref()?.referent)?];
        let mentions = || entity.mentions.iter().rev().map(|&at| &self.seen[at]);
        let is_near = mentions().next()?.place.sentence + 1 >= current.place.sentence;
        let others: f32 =
            candidates[index + 1..].iter().filter(|other| other.choice.is_some()).map(|other| other.probability).sum();
        if !is_near
            || others > 0.15
            || mentions().next()?.mention.syntax.is_quoted != current.mention.syntax.is_quoted
            || current.mention.seems_empty()
        {
            return None;
        }
        let is_person = entity.traits.category == Some(Category::Person);
        let is_declared = entity.name.as_ref().is_some_and(|name| name.called().is_some());
        // With no other evidence of gender, the entity's own pronouns so far are it.
        let called =
            || mentions().filter(|seen| seen.mention.anaphor().is_some()).filter_map(|seen| seen.mention.traits.gender);
        let changes =
            called().next().is_some() && called().all(|earlier| Some(earlier) != current.mention.traits.gender);
        let stays = called().any(|earlier| Some(earlier) == current.mention.traits.gender);
        // Only a title, a noun or the text itself can overrule a pronoun. Who usually bears a name can if it is nearly all.
        let is_firm = entity
            .name
            .as_ref()
            .is_none_or(|name| self.context.genders.stated(name).is_some() || name.leaning().abs() > 4.0);
        let is_subject = mentions().next()?.mention.role == Role::Subject;
        // A bare name that we take for a person's may be a product's.
        let is_surely_person = entity.name.as_ref().is_some_and(|name| name.has_title() || name.is_full());
        let flaw = match anaphor.class {
            _ if is_declared && candidate.bias < 0.0 => Flaw::Gender,
            _ if is_declared || !(is_person || anaphor.class == Class::Personal) || !(index == 0 || is_subject) => {
                return None;
            }
            Class::Personal
                if current.mention.traits.gender.is_some()
                    && is_person
                    && !candidate.evidence.has(SameGender)
                    && (changes || (candidate.evidence.has(OtherGender) && is_firm && !stays)) =>
            {
                Flaw::Gender
            }
            Class::Personal
                if index == 0
                    && entity.traits.number == Some(Number::Plural)
                    && is_person
                    && self.context.language != Language::Korean =>
            {
                Flaw::Number
            }
            Class::Neuter if self.context.language == Language::Chinese && is_subject && is_surely_person => {
                Flaw::Animacy
            }
            _ => return None,
        };
        Some((index, flaw))
    }

    /// A bare "This" or 这 that opens a sentence, and that the reader ties to no noun phrase.
    pub fn vagueness(&self, relay: &Resolved) -> Option<Flaw> {
        let current = self.current();
        let is_determiner = self.seen[self.now() + 1..]
            .iter()
            .take(4)
            .any(|seen| seen.mention.form != Form::Relay && seen.holds(&current));
        let is_bare =
            ["This", "这", "這"].contains(&current.words()) && current.mention.syntax.leads_sentence && !is_determiner;
        let follows_statement = self.now() > 0 && !current.mention.syntax.is_quoted;
        (is_bare && follows_statement && relay.choices.first().is_none_or(|choice| choice.belief < 0.9))
            .then_some(Flaw::Vague)
    }
}
