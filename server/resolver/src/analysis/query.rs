//! The questions that can be asked of an analysis. Answers are plain data, placed in the source.

use std::ops::Range;

use referent_prose::{Document, SourceSpan};
use serde::Serialize;

use super::{Analysis, At, Entity, Segment};
use crate::{
    Category, Evidence, Language,
    cast::EntityId,
    link::{Choice, MentionId, Referent, Resolved, link},
    mention::{Class, Form, Mention},
    sentence::sentences,
    survey::{Survey, context_patterns},
    text::{Span, is_hangul},
    window::WINDOW_REACH,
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
    pub(crate) analysis: &'a Analysis,
    pub(crate) segment: usize,
    pub(crate) index: usize,
    pub(crate) survey: &'a Survey,
    pub(crate) resolved: &'a Resolved,
}

/// One thing that an anaphor may mean.
#[derive(Clone)]
pub struct Sense<'a> {
    pub entity: Entity<'a>,
    /// One noun phrase, or one for each member of a group, or none if the text never names it.
    pub antecedent: Vec<MentionRef<'a>>,
    pub probability: f32,
}

impl<'a> Sense<'a> {
    /// Whether there is something to call it: a phrase of the text, or the name that a pin gave.
    pub fn has_words(&self) -> bool {
        !self.antecedent.is_empty() || self.entity.is_declared()
    }

    /// What a noun phrase means.
    pub(crate) fn of(phrase: MentionRef<'a>) -> Self {
        Self { entity: phrase.entity(), antecedent: vec![phrase], probability: 1.0 }
    }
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
    /// Whether the writer chose the answer.
    pub is_pinned: bool,
    /// The ambiguity detector's score.
    pub ambiguity: f32,
}

impl Resolution<'_> {
    /// Whether the answer deserves a question mark.
    pub fn is_doubtful(&self) -> bool {
        self.confidence < 0.6
    }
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
    /// The ambiguity detector's evidence on the anaphor.
    pub doubt: Option<Evidence>,
    pub probability: f32,
}

impl Analysis {
    pub(super) fn mention(&self, segment: usize, index: usize) -> Option<MentionRef<'_>> {
        let Segment { survey, links, .. } = &self.segments[segment];
        Some(MentionRef {
            analysis: self,
            segment,
            index,
            survey: survey.as_ref()?,
            resolved: links.as_ref()?.resolved.get(index)?,
        })
    }

    pub(crate) fn mentions_in(&self, segments: Range<usize>) -> impl Iterator<Item = MentionRef<'_>> {
        let all = segments.flat_map(move |segment| (0..).map_while(move |index| self.mention(segment, index)));
        all.filter(|mention| mention.data().form != Form::Relay)
    }

    /// All mentions known so far, in the order of their heads, with those of any source sides last.
    pub fn mentions(&self) -> impl Iterator<Item = MentionRef<'_>> {
        self.sides().flat_map(|side| side.mentions_in(0..side.segments.len()))
    }

    pub(super) fn sides(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.originals.as_deref())
    }

    pub fn mentions_in_part(&self, part: usize) -> impl Iterator<Item = MentionRef<'_>> {
        self.mentions_in(self.segments_of(part))
    }

    /// The mentions of the segments that some of a part's prose lies in.
    pub fn mentions_near(&self, part: usize, prose: Range<usize>) -> impl Iterator<Item = MentionRef<'_>> {
        let first = self.index_from(part, prose.start + 1).saturating_sub(1).max(self.segments_of(part).start);
        self.mentions_in(first..self.index_from(part, prose.end))
    }

    /// The mentions of a part that end in a span of its source.
    pub fn mentions_between(&self, part: usize, span: SourceSpan) -> impl Iterator<Item = MentionRef<'_>> {
        let near = self.sides().flat_map(move |side| {
            let [start, end] = [span.start, span.end].map(|edge| side.document(part).prose_offset_near(edge));
            // An edge on markup is placed at its paragraph's start, which may be a segment early.
            side.mentions_near(part, start..end + WINDOW_REACH)
        });
        near.filter(move |mention| (span.start..=span.end).contains(&mention.span().end))
    }

    /// Where the sentences of a part stand in its prose.
    pub fn sentences(&self, part: usize) -> impl Iterator<Item = Range<usize>> {
        self.document(part).paragraphs(0..self.document(part).prose_len()).flat_map(|(start, paragraph)| {
            sentences(paragraph).into_iter().map(move |span| start + span.start()..start + span.end())
        })
    }

    /// The mention under a cursor. A cursor just after a word counts as on it.
    pub fn mention_at(&self, at: impl Into<At>) -> Option<MentionRef<'_>> {
        let At { part, offset } = at.into();
        let document = &self.parts[part].document;
        let here = document.prose_offset(offset);
        let on_word = here.is_some_and(|at| document.prose(at..at + 4).starts_with(char::is_alphanumeric));
        let before = || document.prose_offset(offset.checked_sub(1)?).filter(|_| !on_word);
        let covering = |at: Option<usize>, is_head| at.and_then(|at| self.mention_covering(part, at, is_head));
        let own = covering(here, true).or_else(|| covering(before(), true)).or_else(|| covering(here, false));
        own.or_else(|| self.originals_of(part)?.mention_at(At { part, offset }))
    }

    /// The mention whose head, or else the smallest whose span, holds a prose offset.
    fn mention_covering(&self, part: usize, prose: usize, by_head: bool) -> Option<MentionRef<'_>> {
        let segment = self.index_from(part, prose + 1).checked_sub(1)?;
        let offset = prose - self.segments[segment].cut.range.start;
        let covers = |mention: &MentionRef| {
            let Mention { head, span, .. } = mention.data();
            // A Korean word goes on with its particles.
            let particles: usize =
                mention.survey.text[head.end()..].chars().take_while(|&c| is_hangul(c)).map(char::len_utf8).sum();
            if by_head { (head.start()..head.end() + particles).contains(&offset) } else { span.contains(offset) }
        };
        // A relay is a mention here only where there is something to say of it.
        let all = (0..).map_while(|index| self.mention(segment, index));
        let covering =
            all.filter(|mention| mention.data().form != Form::Relay || mention.resolved.flaw.is_some()).filter(covers);
        covering.min_by_key(|mention| (!mention.data().head.contains(offset), mention.data().span.len()))
    }

    /// Every anaphor of the text with its candidates, for fitting weights.
    pub fn candidates(&self) -> impl Iterator<Item = (MentionRef<'_>, Vec<Scored<'_>>)> {
        (0..self.segments.len()).flat_map(|segment| self.candidates_in(segment))
    }

    fn candidates_in(&self, segment: usize) -> Vec<(MentionRef<'_>, Vec<Scored<'_>>)> {
        let mut found = Vec::new();
        let Some(context) = self.context(segment) else { return found };
        link(&context, |index, candidates, doubt| {
            let Some(anaphor) = self.mention(segment, index) else { return };
            let scored = candidates.iter().map(|candidate| Scored {
                sense: candidate
                    .choice
                    .as_ref()
                    .map(|choice| Sense { probability: candidate.probability, ..anaphor.sense(choice) }),
                mention: candidate.mention.and_then(|id| anaphor.find(id)),
                evidence: candidate.evidence,
                is_out: candidate.is_out,
                doubt,
                probability: candidate.probability,
            });
            found.push((anaphor, scored.collect()));
        });
        found
    }
}

impl<'a> MentionRef<'a> {
    pub(crate) fn data(&self) -> &'a Mention {
        &self.survey.mentions[self.index]
    }

    fn id(&self) -> MentionId {
        MentionId { serial: self.analysis.segments[self.segment].serial, index: self.index as u32 }
    }

    pub fn document(&self) -> &'a Document {
        self.analysis.document_of(self.segment)
    }

    pub(crate) fn prose_range(&self, span: Span) -> Range<usize> {
        let start = self.analysis.segments[self.segment].cut.range.start;
        start + span.start()..start + span.end()
    }

    pub(crate) fn source_span(&self, span: Span) -> SourceSpan {
        self.document().source_span(self.prose_range(span))
    }

    /// Where it stands in its part's prose.
    pub fn prose(&self) -> Range<usize> {
        self.prose_range(self.data().span)
    }

    /// Where the words stand that show it best, and that hold no other mention.
    pub fn own_words(&self) -> Range<usize> {
        self.prose_range(match self.kind() {
            Kind::Name => self.data().name_span(),
            Kind::Noun => self.data().head,
            Kind::Pronoun | Kind::Demonstrative => self.data().span,
        })
    }

    /// Where its head does. Heads never overlap.
    pub fn head(&self) -> Range<usize> {
        self.prose_range(self.data().head)
    }

    pub fn part(&self) -> usize {
        self.analysis.segments[self.segment].part
    }

    /// Whether it is on the source side of a bilingual file, which a translator must leave as it is.
    pub fn is_original(&self) -> bool {
        self.document().format().source_side() == Some(self.document().format())
    }

    /// For a name, its own words without those before it, and where they stand.
    pub fn name_text(&self) -> &'a str {
        &self.survey.text[self.data().name_span()]
    }

    /// The part of it that no other mention shares.
    pub fn head_span(&self) -> SourceSpan {
        self.source_span(self.data().head)
    }

    pub fn name_span(&self) -> SourceSpan {
        self.source_span(self.data().name_span())
    }

    /// Whether it is a name that several characters bear.
    pub fn is_shared_name(&self) -> bool {
        self.data().name().is_some_and(|name| self.analysis.cast.is_shared(name))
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
        self.entity_of(&self.resolved.referent)
    }

    /// The entity that a referent is at this point of the text.
    fn entity_of(&self, referent: &Referent) -> Entity<'a> {
        let cast = &self.analysis.cast;
        let is_turned =
            |name: u64| matches!(cast.merged(referent), Referent::Named { name: own, .. } if own.key() == name);
        let turns = cast
            .turns
            .iter()
            .filter(|&&(_, name, _)| is_turned(name))
            .filter_map(|&(id, _, character)| Some((self.find(id)?, character)));
        let places = turns.map(|(from, character)| ((from.segment, from.index), character));
        let turned = places.filter(|&(from, _)| from <= (self.segment, self.index)).max();
        Entity {
            id: turned.map_or_else(|| cast.entity(referent), |(_, character)| EntityId::Named(character)),
            near: *self,
        }
    }

    /// Looks outward from this mention's segment, since what it refers to is nearly always close.
    pub(super) fn find(&self, id: MentionId) -> Option<Self> {
        let segments = &self.analysis.segments;
        let mut outward = (0..segments.len().min(self.segment + 2)).rev().chain(self.segment + 2..segments.len());
        self.analysis.mention(outward.find(|&index| segments[index].serial == id.serial)?, id.index as usize)
    }

    pub(super) fn sense(&self, choice: &Choice) -> Sense<'a> {
        let entity = self.entity_of(&choice.referent);
        let antecedent: Vec<Self> = choice.antecedent.iter().filter_map(|&id| self.find(id)).collect();
        let antecedent = if antecedent.is_empty() {
            choice
                .referent
                .character()
                .and_then(|_| entity.last_noun_phrase())
                .or_else(|| entity.next_noun_phrase())
                .into_iter()
                .collect()
        } else {
            antecedent
        };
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
        self.entity()
            .mentions()
            .find(|mention| mention.data().is_noun_phrase())
            .filter(|first| first != self)
            .map(Sense::of)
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
        let best = best.or_else(|| if self.resolved.is_pinned { None } else { named_later() });
        senses.retain(|sense| best.as_ref().is_none_or(|best| best.entity != sense.entity));
        let confidence = best.as_ref().map_or(nothing, |best| best.probability);
        Some(Resolution {
            is_empty: best.is_none() && self.data().seems_empty(),
            best,
            others: senses,
            confidence,
            is_pinned: self.resolved.is_pinned,
            ambiguity: self.resolved.ambiguity,
        })
    }
}

impl PartialEq for MentionRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for MentionRef<'_> {}

impl std::hash::Hash for MentionRef<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}
