//! The questions that can be asked of an analysis. Answers are plain data, placed in the source.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use referent_prose::SourceSpan;
use serde::Serialize;

use super::{Analysis, Segment};
use crate::{
    Category, Evidence, Gender, GenderSource, Language,
    cast::EntityId,
    link::{Choice, MentionId, Resolved, link},
    mention::{Class, Form, Mention},
    sentence::sentences,
    survey::{Survey, context_patterns},
    text::{Span, is_hangul},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Pronoun,
    /// Korean 이, 그 or 해당 with a noun phrase.
    Demonstrative,
    Name,
    Noun,
}

/// A mention in a linked segment.
#[derive(Clone, Copy)]
pub struct MentionRef<'a> {
    pub(super) analysis: &'a Analysis,
    segment: usize,
    index: usize,
    survey: &'a Survey,
    resolved: &'a Resolved,
}

/// Something that the text mentions.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    id: EntityId,
    /// Where to start looking for its mentions.
    near: MentionRef<'a>,
}

/// One thing that an anaphor may mean.
#[derive(Clone)]
pub struct Sense<'a> {
    pub entity: Entity<'a>,
    /// One noun phrase, or one for each member of a group, or none if the text never names it.
    pub antecedent: Vec<MentionRef<'a>>,
    pub probability: f32,
}

pub struct Resolution<'a> {
    /// `None` where no antecedent is likelier than any.
    pub best: Option<Sense<'a>>,
    /// The runners-up, likeliest first.
    pub others: Vec<Sense<'a>>,
    /// The probability of the answer given, be it `best` or none.
    pub confidence: f32,
    /// With no antecedent: whether it needs none, like the "it" of "it rains".
    pub is_empty: bool,
}

/// A candidate as the ranker saw it.
pub struct Scored<'a> {
    /// `None` for "no antecedent".
    pub sense: Option<Sense<'a>>,
    /// Under the salience ranker, the mention that was weighed, which may be a pronoun.
    pub mention: Option<MentionRef<'a>>,
    pub evidence: Evidence,
    /// Whether a veto ruled it out.
    pub is_out: bool,
    pub probability: f32,
}

impl Analysis {
    fn mention(&self, segment: usize, index: usize) -> Option<MentionRef<'_>> {
        let Segment { survey, links, .. } = &self.segments[segment];
        Some(MentionRef {
            analysis: self,
            segment,
            index,
            survey: survey.as_ref()?,
            resolved: links.as_ref()?.resolved.get(index)?,
        })
    }

    fn mentions_in(&self, segments: Range<usize>) -> impl Iterator<Item = MentionRef<'_>> {
        let all = segments.flat_map(move |segment| (0..).map_while(move |index| self.mention(segment, index)));
        all.filter(|mention| mention.data().form != Form::Relay)
    }

    /// All mentions known so far, in the order of their heads.
    pub fn mentions(&self) -> impl Iterator<Item = MentionRef<'_>> {
        self.mentions_in(0..self.segments.len())
    }

    /// The mention under a cursor at a source offset. A cursor just after a word counts as on it.
    pub fn mention_at(&self, offset: usize) -> Option<MentionRef<'_>> {
        let here = self.document.prose_offset(offset);
        let on_word = here.is_some_and(|at| self.document.prose(at..at + 4).starts_with(char::is_alphanumeric));
        let before = || self.document.prose_offset(offset.checked_sub(1)?).filter(|_| !on_word);
        let covering = |at: Option<usize>, is_head| at.and_then(|at| self.mention_covering(at, is_head));
        covering(here, true).or_else(|| covering(before(), true)).or_else(|| covering(here, false))
    }

    /// The mention whose head, or else the smallest whose span, holds a prose offset.
    fn mention_covering(&self, prose: usize, by_head: bool) -> Option<MentionRef<'_>> {
        let segment = self.index_from(prose + 1).checked_sub(1)?;
        let offset = prose - self.segments[segment].cut.range.start;
        let covers = |mention: &MentionRef| {
            let Mention { head, span, .. } = mention.data();
            // A Korean word goes on with its particles.
            let particles: usize =
                mention.survey.text[head.end()..].chars().take_while(|&c| is_hangul(c)).map(char::len_utf8).sum();
            if by_head { (head.start()..head.end() + particles).contains(&offset) } else { span.contains(offset) }
        };
        let covering = self.mentions_in(segment..segment + 1).filter(covers);
        covering.min_by_key(|mention| (!mention.data().head.contains(offset), mention.data().span.len()))
    }

    /// Every anaphor of the text with its candidates, for fitting weights.
    pub fn candidates(&self) -> impl Iterator<Item = (MentionRef<'_>, Vec<Scored<'_>>)> {
        (0..self.segments.len()).flat_map(|segment| self.candidates_in(segment))
    }

    fn candidates_in(&self, segment: usize) -> Vec<(MentionRef<'_>, Vec<Scored<'_>>)> {
        let mut found = Vec::new();
        let Some(context) = self.context(segment) else { return found };
        link(&context, |index, candidates| {
            let Some(anaphor) = self.mention(segment, index) else { return };
            let scored = candidates.iter().map(|candidate| Scored {
                sense: candidate
                    .choice
                    .as_ref()
                    .map(|choice| Sense { probability: candidate.probability, ..anaphor.sense(choice) }),
                mention: candidate.mention.and_then(|id| anaphor.find(id)),
                evidence: candidate.evidence,
                is_out: candidate.is_out,
                probability: candidate.probability,
            });
            found.push((anaphor, scored.collect()));
        });
        found
    }
}

impl<'a> MentionRef<'a> {
    pub(super) fn data(&self) -> &'a Mention {
        &self.survey.mentions[self.index]
    }

    fn source_span(&self, span: Span) -> SourceSpan {
        let start = self.analysis.segments[self.segment].cut.range.start;
        self.analysis.document.source_span(start + span.start()..start + span.end())
    }

    pub fn span(&self) -> SourceSpan {
        self.source_span(self.data().span)
    }

    /// Its words as prose, without markup or line breaks.
    pub fn text(&self) -> &'a str {
        &self.survey.text[self.data().span]
    }

    pub fn language(&self) -> Language {
        self.analysis.segments[self.segment].cut.language.expect("only segments with a language have mentions")
    }

    pub fn kind(&self) -> Kind {
        match self.data().form {
            Form::Anaphor(anaphor) if anaphor.class == Class::Demonstrative => Kind::Demonstrative,
            Form::Anaphor(_) | Form::Relay => Kind::Pronoun,
            Form::Name(_) => Kind::Name,
            Form::Noun | Form::Coordination => Kind::Noun,
        }
    }

    /// What its own words make it.
    pub fn category(&self) -> Option<Category> {
 self.data().traits.category
 }

    /// The bigrams and trigrams around it, as a weights file writes them.
    pub fn context_patterns(&self) -> [String; 4] {
        context_patterns(&self.survey.text, self.data().span)
    }

    /// The parts of its sentence before and after it.
    pub fn sentence(&self) -> (&'a str, &'a str) {
        let (text, span) = (&self.survey.text, self.data().span);
        let sentence = sentences(text).into_iter().filter(|sentence| sentence.overlaps(span)).fold(span, Span::join);
        (&text[sentence.start()..span.start()], text[span.end()..sentence.end()].trim_end())
    }

    pub fn entity(&self) -> Entity<'a> {
        Entity { id: self.analysis.cast.entity(&self.resolved.referent), near: *self }
    }

    /// Looks outward from this mention's segment, since what it refers to is nearly always close.
    fn find(&self, id: MentionId) -> Option<Self> {
        let segments = &self.analysis.segments;
        let mut outward = (0..segments.len().min(self.segment + 2)).rev().chain(self.segment + 2..segments.len());
        self.analysis.mention(outward.find(|&index| segments[index].serial == id.serial)?, id.index as usize)
    }

    fn sense(&self, choice: &Choice) -> Sense<'a> {
        let entity = Entity { id: self.analysis.cast.entity(&choice.referent), near: *self };
        let antecedent: Vec<Self> = choice.antecedent.iter().filter_map(|&id| self.find(id)).collect();
        let antecedent =
            if antecedent.is_empty() { entity.next_noun_phrase().into_iter().collect() } else { antecedent };
        Sense { entity, antecedent, probability: choice.probability }
    }

    /// All that the ranker weighed for it, likeliest first.
    pub fn candidates(&self) -> Vec<Scored<'a>> {
        let mut anaphors = self.analysis.candidates_in(self.segment).into_iter();
        anaphors.find_map(|(anaphor, candidates)| (anaphor == *self).then_some(candidates)).unwrap_or_default()
    }

    /// Where go-to-definition leads: to an anaphor's antecedent, and from a noun phrase to its entity's first one.
    pub fn definition(&self) -> Option<Sense<'a>> {
        if let Some(resolution) = self.resolution() {
            return resolution.best;
        }
        let first =
            self.entity().mentions().find(|mention| mention.data().is_noun_phrase()).filter(|first| first != self)?;
        Some(Sense { entity: self.entity(), antecedent: vec![first], probability: 1.0 })
    }

    /// What it refers to, if it is an anaphor.
    pub fn resolution(&self) -> Option<Resolution<'a>> {
        self.data().anaphor()?;
        let mut senses: Vec<Sense> = Vec::new();
        for sense in self.resolved.choices.iter().map(|choice| self.sense(choice)) {
            match senses.iter_mut().find(|known| known.entity == sense.entity) {
                Some(known) => known.probability += sense.probability,
                None => senses.push(sense),
            }
        }
        let nothing = 1.0 - senses.iter().map(|sense| sense.probability).sum::<f32>();
        let best = self.resolved.linked.then(|| senses.remove(0));
        senses.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        // "He came in. It was Tom": a later name may have claimed a pronoun that had no antecedent.
        let named_later = || {
            let antecedent = self.entity().next_noun_phrase()?;
            Some(Sense { entity: self.entity(), antecedent: vec![antecedent], probability: nothing })
        };
        let best = best.or_else(named_later);
        senses.retain(|sense| best.as_ref().is_none_or(|best| best.entity != sense.entity));
        let confidence = best.as_ref().map_or(nothing, |best| best.probability);
        Some(Resolution { is_empty: best.is_none() && self.data().seems_empty(), best, others: senses, confidence })
    }
}

impl PartialEq for MentionRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.segment, self.index) == (other.segment, other.index)
    }
}

impl Eq for MentionRef<'_> {}

impl std::hash::Hash for MentionRef<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.segment, self.index).hash(state);
    }
}

impl<'a> Entity<'a> {
    /// Its whole chain, in the order of the text.
    pub fn mentions(&self) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        self.mentions_in(0..self.near.analysis.segments.len())
    }

    fn mentions_in(&self, segments: Range<usize>) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        let id = self.id;
        self.near.analysis.mentions_in(segments).filter(move |mention| mention.entity().id == id)
    }

    /// The first noun phrase for it in this segment or the next two, for a pronoun that came before any.
    fn next_noun_phrase(&self) -> Option<MentionRef<'a>> {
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
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        self.mentions()
            .filter(|mention| mention.kind() == Kind::Name)
            .for_each(|name| *counts.entry(&name.survey.text[name.data().name_span()]).or_default() += 1);
        let mut aliases: Vec<&str> = counts.keys().copied().collect();
        aliases.sort_by_key(|alias| Reverse(counts[alias]));
        aliases
    }

    /// By its names.
    pub fn gender(&self) -> Option<(Gender, GenderSource)> {
        if let EntityId::Named(key) = self.id { self.near.analysis.cast.gender(key) } else { None }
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
