//! A translation beside its source: which sentences, people and pronouns answer to each other, and where they differ.

mod align;
mod counterparts;
mod mismatch;
mod people;
mod sounds;
mod text;

use std::ops::Range;

use people::People;
use referent_prose::Unit;
use text::Text;

use crate::{Analysis, Entity, MentionRef};

/// A stretch of the source's prose, and the stretch of the target's that translates it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub source: Range<usize>,
    pub target: Range<usize>,
}

const NOTHING: Pair = Pair { source: 0..0, target: 0..0 };
/// How many bytes of a bilingual file around a mention are compared, to find that one's original.
const AROUND: usize = 10_000;

pub struct Comparison<'a> {
    source: Text<'a>,
    target: Text<'a>,
    pairs: Vec<Pair>,
    people: People<'a>,
}

impl<'a> Comparison<'a> {
    /// Of two separate texts, whose sentences it aligns.
    pub fn of_texts(source: &'a Analysis, target: &'a Analysis) -> Self {
        let [ours, theirs] = [source, target].map(|analysis| {
            let has_letters = |range: &Range<usize>| text::length(&analysis.document(0).prose(range.clone())) > 0.0;
            analysis.sentences(0).filter(has_letters).collect::<Vec<_>>()
        });
        let [source, target] = [source, target].map(|analysis| Text::new(analysis, 0, 0..usize::MAX));
        let (mut pairs, mut people, mut ratio) = (Vec::new(), People::default(), 1.0);
        // The first round shows who is who and how wordy the translator is, and both sharpen the second.
        for _ in 0..2 {
            let sentences = |text: &Text<'a>, ranges: &[Range<usize>], is_target| -> Vec<_> {
                ranges.iter().map(|range| text.sentence(range, |entity| people.identity(entity, is_target))).collect()
            };
            let (sources, targets) = (sentences(&source, &ours, false), sentences(&target, &theirs, true));
            let beads = align::align(&sources, &targets, ratio);
            let length = |own: &[align::Sentence]| own.iter().map(|sentence| sentence.length).sum::<f32>();
            // A few sentences are too little to go by, so both sides start from a page's worth.
            ratio = beads.iter().fold(1000.0, |sum, bead| sum + length(&targets[bead.target.clone()]))
                / beads.iter().fold(1000.0, |sum, bead| sum + length(&sources[bead.source.clone()]));
            let prose = |ranges: &[Range<usize>], own: Range<usize>| ranges[own.start].start..ranges[own.end - 1].end;
            let pair =
                |bead: align::Bead| Pair { source: prose(&ours, bead.source), target: prose(&theirs, bead.target) };
            pairs = beads.into_iter().map(pair).collect();
            people = People::new(&source, &target, &pairs);
        }
        Self { source, target, pairs, people }
    }

    /// Of the two sides of a bilingual file, by those of its units that start within some bytes of it. A fuzzy
    /// translation was made for another source, and is left out.
    pub fn of_units(source: &'a Analysis, target: &'a Analysis, part: usize, bytes: Range<usize>) -> Self {
        let units = target.document(part).units().filter(|unit| !unit.is_fuzzy && bytes.contains(&unit.source.start));
        let pair = |unit: Unit| {
            let (source, target) = (source.document(part), target.document(part));
            Some(Pair { source: source.prose_between(unit.source), target: target.prose_between(unit.target?) })
        };
        let pairs: Vec<Pair> =
            units.filter_map(pair).filter(|pair| !pair.source.is_empty() && !pair.target.is_empty()).collect();
        let (first, last) = pairs.first().zip(pairs.last()).unwrap_or((&NOTHING, &NOTHING));
        let source = Text::new(source, part, first.source.start.saturating_sub(text::REACH)..last.source.end);
        let target = Text::new(target, part, first.target.start.saturating_sub(text::REACH)..last.target.end);
        Self { people: People::new(&source, &target, &pairs), source, target, pairs }
    }

    /// In the order of the target.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The stretches of the source's prose that are in no pair, and then those of the target's.
    pub fn unpaired(&self) -> [Vec<Range<usize>>; 2] {
        let (sources, targets): (Vec<_>, Vec<_>) =
            self.pairs.iter().cloned().map(|pair| (pair.source, pair.target)).unzip();
        [(&self.source, sources), (&self.target, targets)].map(|(text, mut paired)| {
            let end = text.document.prose_len();
            paired.extend([0..0, end..end]);
            paired.sort_by_key(|range| (range.start, range.end));
            let between = paired.windows(2).map(|two| two[0].end..two[1].start);
            between.filter(|gap| text::length(&text.document.prose(gap.clone())) > 0.0).collect()
        })
    }

    /// The source's entity for one of the target's.
    pub fn original_entity(&self, entity: Entity<'a>) -> Option<Entity<'a>> {
        self.people.original(entity)
    }

    /// The source's words for a mention of the target, or else the last mention there of whom it reads as.
    fn original(&self, mention: &MentionRef<'a>) -> Option<MentionRef<'a>> {
        let pair = self.pairs.iter().find(|pair| pair.target.contains(&mention.head().start))?;
        let (_, counterpart) = self.counterparts(pair).into_iter().find(|(target, _)| target == mention)?;
        counterpart.or_else(|| self.last_mention(self.people.original(mention.entity())?, pair).copied())
    }

    /// Of one of the source's entities, in a pair or shortly before it.
    fn last_mention(&self, entity: Entity<'a>, pair: &Pair) -> Option<&MentionRef<'a>> {
        let near = pair.source.start.saturating_sub(text::REACH)..pair.source.end;
        self.source.mentions_in(&near).iter().rfind(|earlier| earlier.entity() == entity)
    }
}

impl Analysis {
    /// For a mention in a bilingual file's target, what it translates.
    pub fn original_of<'a>(&'a self, mention: &MentionRef<'a>) -> Option<MentionRef<'a>> {
        let (part, at) = (mention.part(), mention.span().start);
        let source = self.originals_of(part).filter(|_| !mention.is_original())?;
        Comparison::of_units(source, self, part, at.saturating_sub(AROUND)..at + AROUND).original(mention)
    }
}
