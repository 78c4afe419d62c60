//! What `referent resolve` and `referent compare` print, a module to a format.

pub mod conllu;
pub mod html;
pub mod json;
pub mod side_by_side;
pub mod table;
pub mod text;

use std::collections::HashSet;

use referent_prose::Side;
use referent_resolver::{Analysis, Kind, MentionRef, Resolution, Sense};

/// One running text: a file, or one side of a bilingual file.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// As it was given.
    pub file: &'a str,
    pub side: Option<Side>,
    pub analysis: &'a Analysis,
    pub part: usize,
}

impl<'a> Text<'a> {
    /// The texts of one part: its source first, if it is bilingual.
    pub fn sides(file: &'a str, analysis: &'a Analysis, part: usize) -> Vec<Self> {
        let text = |analysis, side| Self { file, side, analysis, part };
        match analysis.originals_of(part) {
            Some(originals) => vec![text(originals, Some(Side::Source)), text(analysis, Some(Side::Target))],
            None => vec![text(analysis, None)],
        }
    }

    pub fn mentions(&self) -> impl Iterator<Item = MentionRef<'a>> + use<'a> {
        self.analysis.mentions_in_part(self.part)
    }

    /// The mentions of every entity that has a name, or that some anaphor may mean.
    fn chains(&self) -> Vec<MentionRef<'a>> {
        let mut wanted = HashSet::new();
        for mention in self.mentions().filter(|mention| mention.kind() != Kind::Noun) {
            let senses = mention.resolution().into_iter().flat_map(|own| own.best.into_iter().chain(own.others));
            wanted.extend(senses.flat_map(|sense| sense.antecedent).chain([mention]).map(|mention| mention.entity()));
        }
        self.mentions().filter(|mention| wanted.contains(&mention.entity())).collect()
    }

    fn side_name(&self) -> Option<&'static str> {
        self.side.map(|side| if side == Side::Source { "source" } else { "target" })
    }
}

/// The answer, if there is something to call it.
fn referent<'a, 'b>(resolution: &'b Resolution<'a>) -> Option<&'b Sense<'a>> {
    resolution.best.as_ref().filter(|best| best.has_words())
}
