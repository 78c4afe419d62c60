//! The mentions of one segment. A survey depends on the segment's window and the settings, and on nothing else.

mod found;
mod lists;
mod syntax;

use found::Found;
pub(crate) use syntax::context_patterns;

use crate::{
    Ranker, Settings, Window,
    cast::{Clue, ClueKind},
    mention::{Class, Mention, Place},
    quotes::speech,
    reader::Reading,
    sentence::sentences,
    text::{Span, simplify},
};

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub text: String,
    /// In the order of their heads.
    pub mentions: Vec<Mention>,
    /// The place that the next segment starts at.
    pub extent: Place,
    /// How many bytes before the segment its window showed the reader.
    pub context: usize,
    pub gender_clues: Vec<Clue>,
}

impl Survey {
    /// Without a reading, the language's own chunker finds the phrases.
    pub fn new(window: &Window, reading: Option<&Reading>, settings: &Settings) -> Self {
        let text = window.text[window.segment].to_owned();
        let simple = simplify(&text);
        let sentences = sentences(&simple);
        let grammar = window.language.grammar(&simple, &sentences);

        let mut mentions = Found::in_segment(&simple, &sentences, &*grammar, reading, &settings.declared);
        if settings.ranker == Ranker::Salience {
            mentions.iter_mut().for_each(|mention| mention.impression = Default::default());
        }
        let extent = syntax::describe(
            &mut mentions,
            &simple,
            &sentences,
            &speech(&window.text, window.segment),
            &*grammar,
            settings.weights.patterns(window.language),
        );
        let mut gender_clues = grammar.annotate(&mut mentions, settings);
        gender_clues.extend(
            mentions.iter().filter_map(|mention| title_clue(mention).or_else(|| pronoun_clue(mention, &mentions))),
        );
        Self { text, mentions, extent, context: window.segment.start(), gender_clues }
    }

    /// Whether the reader thinks that some anaphor's antecedent is in the next segment.
    pub fn points_ahead(&self) -> bool {
        let anaphors = self.mentions.iter().filter(|mention| mention.anaphor().is_some());
        let mut links = anaphors.flat_map(|mention| &mention.impression.links);
        links.any(|link| link.probability > 0.2 && link.start as isize >= self.text.len() as isize)
    }
}

/// The Chinese paper's pattern GP1: a full name with a gendered title has that gender without it too.
fn title_clue(mention: &Mention) -> Option<Clue> {
    let name = mention.name().filter(|name| name.is_full() && !name.is_married())?;
    Some(Clue { name: name.untitled_key(), gender: name.title_gender()?, kind: ClueKind::Pattern })
}

/// A gendered pronoun that the reader links firmly to a name.
fn pronoun_clue(pronoun: &Mention, mentions: &[Mention]) -> Option<Clue> {
    let gender = pronoun.traits.gender.filter(|_| pronoun.anaphor().is_some_and(|a| a.class == Class::Personal))?;
    let link = pronoun.impression.links.iter().find(|link| link.probability > 0.5)?;
    let start = usize::try_from(link.start).ok()?;
    let token = Span::new(start, start + usize::from(link.length));
    let name = mentions.iter().find(|mention| mention.head.overlaps(token))?.name()?;
    Some(Clue { name: name.key(), gender, kind: ClueKind::Pronoun })
}
