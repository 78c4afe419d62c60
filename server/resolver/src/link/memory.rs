//! What is remembered of an entity apart from its pronouns. Each of those makes the next likelier to follow it, so
//! without this one wrong link would carry its whole run along.

use super::{
    Evidence, Feature,
    discourse::{Discourse, Support},
    rank::log_mass,
};

impl Discourse<'_> {
    pub fn add_memory(&self, evidence: &mut Evidence, support: &Support) {
        use Feature::*;
        let current = self.current();
        let mentions = || self.entities[support.entity].mentions.iter().rev().map(|&at| &self.seen[at]);
        let named = mentions().find(|seen| seen.mention.is_noun_phrase()).map_or(0, |seen| seen.place.sentence);
        evidence[Freshness] = -((current.place.sentence - named).max(0) as f32).ln_1p();

        // "Who is there, Tom?" he asked.
        let was_spoken_of = mentions()
            .next()
            .is_some_and(|last| last.mention.syntax.is_quoted && last.place.paragraph == current.place.paragraph);
        evidence.flag(SpokenOf, was_spoken_of && !current.mention.syntax.is_quoted);

        evidence[ReaderDirect] = log_mass(support.direct);
    }
}
