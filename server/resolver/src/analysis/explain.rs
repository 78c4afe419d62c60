//! Why an anaphor got its answer, and how the referent's gender and number are known.

use serde::Serialize;

use super::{MentionRef, Scored, Sense};
use crate::{
    Feature, Gender, GenderSource, Number,
    mention::{Form, Mention},
};

/// A kind of evidence is named if it puts the winner this far ahead, in log odds.
const TELLING: f32 = 0.1;
const MOST_REASONS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The reader's judgement, which it cannot put into words.
    Wording,
    Gender,
    Number,
    Kind,
    SubjectOfSentence,
    SubjectOfPreviousSentence,
    Subject,
    SameRole,
    Topic,
    Nearest,
    Frequent,
    SamePronoun,
    SameNoun,
    Named,
    FitsVerb,
    FitsOwned,
    Reflexive,
    /// Grammar rules the rival out: in "Ann saw her", "her" is not Ann.
    Grammar,
    /// The rival is the one speaking, or is only spoken of.
    Dialogue,
    Together,
    /// The writer pinned it, or the pronoun that it carries on from.
    Pin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NumberSource {
    Name,
    /// A plural ending, a numeral or a classifier.
    Wording,
    /// Several phrases, joined or named separately.
    List,
}

impl<'a> MentionRef<'a> {
    /// The evidence that put the answer ahead of the likeliest other entity, strongest first.
    pub fn reasons(&self) -> Vec<Reason> {
        if self.resolved.displaced.is_some() {
            return vec![Reason::Pin];
        }
        let candidates = self.candidates();
        let entity = |candidate: &Scored<'a>| candidate.sense.as_ref().map(|sense| sense.entity);
        let Some(winner) = candidates.first().filter(|winner| winner.sense.is_some()) else { return Vec::new() };
        let rivals = || candidates.iter().filter(|other| entity(other) != entity(winner));
        let rival = rivals().find(|rival| rival.sense.is_some()).or(rivals().next()).unwrap_or(winner);
        let weights = self.analysis.settings.weights.of(self.analysis.settings.ranker, self.language());

        let mut leads: Vec<(Reason, f32)> = Vec::new();
        for &feature in Feature::ALL {
            let Some(reason) = self.reason(feature, winner, rival) else { continue };
            let vetoes = rival.is_out && Feature::vetoes().contains(&feature);
            let lead =
                (winner.evidence[feature] - rival.evidence[feature]) * if vetoes { -100.0 } else { weights[feature] };
            match leads.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, total)) => *total += lead,
                None => leads.push((reason, lead)),
            }
        }
        leads.retain(|&(_, lead)| lead >= TELLING);
        leads.sort_by(|a, b| b.1.total_cmp(&a.1));
        leads.into_iter().map(|(reason, _)| reason).take(MOST_REASONS).collect()
    }

    /// The reason that a feature counts towards, if it would be true of the winner.
    fn reason(&self, feature: Feature, winner: &Scored, rival: &Scored) -> Option<Reason> {
        use Feature::*;
        let has = |feature| winner.evidence.has(feature);
        let subject = || match (has(SameSentence), has(PreviousSentence) || winner.evidence[Recency] == -(2.0_f32.ln()))
        {
            (true, false) => Reason::SubjectOfSentence,
            (false, true) => Reason::SubjectOfPreviousSentence,
            _ => Reason::Subject,
        };
        Some(match feature {
            Reader | ReaderDirect | ReaderMembers | GroupUse | GroupMass | GroupWeakest => Reason::Wording,
            // Against "no antecedent", the rest is true of any candidate.
            _ if rival.sense.is_none() && self.analysis.settings.ranker != crate::Ranker::Salience => return None,
            SameGender | OtherGender | NameLeaning if has(SameGender) || has(NameLeaning) => Reason::Gender,
            SameNumber | OtherNumber | Coordinated if has(SameNumber) => Reason::Number,
            Animate | OtherAnimacy | Personhood | SameCategory | OtherCategory
                if !has(OtherAnimacy) && !has(OtherCategory) =>
            {
                Reason::Kind
            }
            Subject | Protagonist => subject(),
            Parallel | CaseMarker | SyntacticPattern => Reason::SameRole,
            ClauseLead | SentenceLead => Reason::Topic,
            Recency | MostRecent | SameClause | SameSentence | PreviousSentence | SameParagraph
                if rival.sense.is_some() =>
            {
                Reason::Nearest
            }
            Frequency | MostFrequent | Repeat => Reason::Frequent,
            SamePronoun | OtherPronoun if has(SamePronoun) => Reason::SamePronoun,
            SameNoun | PartialMatch => Reason::SameNoun,
            Named | PersonName | OrganizationName => Reason::Named,
            Collocation if self.data().anaphor()?.possessive => Reason::FitsOwned,
            Collocation => Reason::FitsVerb,
            Reflexive | ReflexiveAfar => Reason::Reflexive,
            Filtered | Enclosing => Reason::Grammar,
            Quoted | Speaker | SpokenOf => Reason::Dialogue,
            GroupTogether => Reason::Together,
            _ => return None,
        })
    }
}

impl Sense<'_> {
    fn phrase(&self) -> Option<&Mention> {
        self.antecedent.first().filter(|_| self.antecedent.len() == 1).map(MentionRef::data)
    }

    pub fn gender(&self) -> Option<(Gender, GenderSource)> {
        let by_noun = self.phrase().and_then(|phrase| {
            let hinted = phrase.syntax.gender_hint.map(|gender| (gender, GenderSource::Hint));
            phrase.traits.gender.map(|gender| (gender, GenderSource::Noun)).or(hinted)
        });
        self.entity.gender().into_iter().chain(by_noun).min_by_key(|&(_, source)| source)
    }

    pub fn number(&self) -> Option<(Number, NumberSource)> {
        let Some(phrase) = self.phrase() else {
            return (self.antecedent.len() > 1).then_some((Number::Plural, NumberSource::List));
        };
        let source = match phrase.form {
            Form::Coordination => NumberSource::List,
            Form::Name(_) => NumberSource::Name,
            _ => NumberSource::Wording,
        };
        Some((phrase.traits.number?, source))
    }
}
