//! Links the mentions of one segment, left to right, to the entities of the segments before it.
//!
//! The result depends only on the [`Context`], so after an edit, linking stops where results stop changing.

mod agreement;
mod concerns;
mod discourse;
mod evidence;
mod groups;
mod memory;
mod mixed;
mod nouns;
mod overrides;
mod rank;
mod salience;
mod weights;

use std::sync::Arc;

pub(crate) use concerns::Flaw;
use discourse::Discourse;
pub use evidence::{Evidence, Feature, Side};
pub(crate) use rank::Candidate;
pub use weights::Weights;

use crate::{
    Language, Settings,
    cast::{Genders, Name},
    declared::Mark,
    mention::{Form, Traits},
    survey::Survey,
};

/// How many segments back an entity is remembered.
pub(crate) const HORIZON: usize = 10;

/// A mention's identity. Serial numbers depend on the history of edits, so they may be compared but never ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MentionId {
    pub serial: u32,
    pub index: u32,
}

/// What a mention stands for, as far as the nearby text can tell. The cast turns it into an entity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Referent {
    /// `at_hand` is another name nearby that seems to be the same person's.
    Named { name: Arc<Name>, at_hand: Option<Arc<Name>> },
    /// By the mention that introduced it.
    Unnamed(MentionId),
}

impl Referent {
    /// The declared character that it is.
    pub fn character(&self) -> Option<&Arc<Name>> {
        if let Self::Named { at_hand: Some(name), .. } = self { name.label().and(Some(name)) } else { None }
    }
}

/// The noun phrases that say what an anaphor means: usually one, several for a group, none if it was never named.
pub(crate) type Antecedent = Arc<[MentionId]>;

/// One reading of an anaphor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub referent: Referent,
    pub antecedent: Antecedent,
    pub traits: Traits,
    pub probability: f32,
    /// The share of a later link to this anaphor that it takes on.
    pub belief: f32,
}

impl Choice {
    fn new(referent: Referent, antecedent: Antecedent, traits: Traits) -> Self {
        Self { referent, antecedent, traits, probability: 0.0, belief: 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Resolved {
    pub referent: Referent,
    /// For anaphors and relays, likeliest first. What is missing from their sum is the chance of no antecedent.
    pub choices: Box<[Choice]>,
    /// Whether the first choice was taken. If not, the mention introduces its referent.
    pub linked: bool,
    pub is_pinned: bool,
    /// The ranker's answer, where a pin on this anaphor or on one before it overrode that.
    pub displaced: Option<Box<Referent>>,
    /// The ambiguity detector's score, and the antecedent of the other reading that it weighed.
    pub ambiguity: f32,
    pub rival: Option<MentionId>,
    pub flaw: Option<Flaw>,
}

impl Resolved {
    /// For a mention that needs no choices.
    fn settled(referent: Referent) -> Self {
        Self {
            referent,
            choices: Box::default(),
            linked: false,
            is_pinned: false,
            displaced: None,
            ambiguity: 0.0,
            rival: None,
            flaw: None,
        }
    }
}

/// Evidence on whether two names are one person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tie {
    /// One was read as the other.
    Same,
    /// The text says so: 국토교통부(이하 국토부).
    Declared,
    /// They stood in one sentence, or even in one clause, and were not.
    InSentence,
    InClause,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Links {
    /// One for each mention.
    pub resolved: Vec<Resolved>,
    /// Unnamed entities that turned out to be others.
    pub merges: Vec<(MentionId, Referent)>,
    /// The index of a name's mention, and the key of the other name.
    pub ties: Vec<(usize, u64, Tie)>,
    /// The names whose gender was looked up, sorted.
    pub consulted: Vec<u64>,
    /// The indices of the mentions that may be findings.
    pub suspects: Vec<usize>,
    /// A name's mention and key, and the character that the name means from there on.
    pub turns: Vec<(MentionId, u64, Arc<Name>)>,
}

/// A segment near the one being linked, or that one itself.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<'a> {
    pub serial: u32,
    /// In bytes from the start of the segment being linked.
    pub offset: isize,
    pub survey: &'a Survey,
}

/// All that a segment's links depend on.
pub(crate) struct Context<'a> {
    pub language: Language,
    pub earlier: Vec<(Neighbour<'a>, &'a Links)>,
    pub own: Neighbour<'a>,
    pub next: Option<Neighbour<'a>>,
    pub genders: &'a Genders,
    pub settings: &'a Settings,
    /// The writer's marks on the segment's mentions, by index.
    pub marks: Vec<(usize, &'a Mark)>,
}

/// Below this score, no setting makes an anaphor ambiguous.
pub(crate) const LEAST_AMBIGUITY: f32 = 0.05;

/// Links a segment, showing `observe` each anaphor's index, its ranked candidates and the ambiguity detector's evidence.
pub(crate) fn link(context: &Context, mut observe: impl FnMut(usize, &[Candidate], Option<Evidence>)) -> Links {
    let mut discourse = Discourse::new(context);
    for (index, mention) in context.own.survey.mentions.iter().enumerate() {
        let resolved = match &mention.form {
            &Form::Anaphor(anaphor) => {
                let mut candidates = discourse.rank(anaphor);
                let flaw = discourse.flaw(anaphor, &mut candidates);
                let doubt = discourse.doubt(anaphor, &candidates);
                observe(index, &candidates, doubt.map(|(_, evidence)| evidence));
                let ambiguity = doubt.map_or(0.0, |(_, evidence)| discourse.ambiguity(&evidence));
                let rival = doubt.filter(|_| ambiguity >= LEAST_AMBIGUITY).map(|(rival, _)| rival);
                let antecedent = rival.and_then(|rival| candidates[rival].choice.as_ref()?.antecedent.first().copied());
                let ranked =
                    Resolved { ambiguity, rival: antecedent, flaw, ..discourse.decide(anaphor, candidates, rival) };
                discourse.apply_pins(ranked)
            }
            Form::Relay => discourse.relay(),
            Form::Name(name) => discourse.name(name, index),
            Form::Noun | Form::Coordination => discourse.noun(),
        };
        if resolved.flaw.is_some() || resolved.ambiguity >= LEAST_AMBIGUITY {
            discourse.links.suspects.push(index);
        }
        discourse.advance(resolved);
    }
    discourse.finish()
}
