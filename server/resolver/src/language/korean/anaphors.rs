//! Korean anaphors: pronouns under any particle, and 이, 그 or 해당 before a noun phrase.

use super::{
    Korean, Word, describe,
    lexicon::{LISTS, NOT_NOUNS, NOUNS, is_title},
    particles,
};
use crate::{
    language::pronoun,
    mention::{Anaphor, Class, Form, Mention, Number},
    text::{Span, plain_mark},
};

impl Korean<'_> {
    pub(super) fn pronoun(&self, index: usize) -> Option<Mention> {
        let Word { span, .. } = self.words[index];
        let word = &self.text[span];
        let is_other_word = LISTS.not_pronouns.has(word) || LISTS.not_pronoun_starts.beginning(word).is_some();
        if is_other_word || self.is_particle_of_previous(index) {
            return None;
        }
        if let Some((full, _)) = LISTS.contractions.iter().find(|(_, short)| short.has(word)) {
            return pronoun(&LISTS.pronouns, full, span);
        }
        let next = self.following(index).map_or("", |next| &self.text[next.span]);
        particles::cuts(word).find_map(|(stem, tail)| {
            let span = Span::new(span.start(), span.start() + stem.len());
            let is_other_word = match stem {
                "그" if tail.is_empty() => !next.is_empty() && LISTS.after_bare_pronoun.beginning(next).is_none(),
                "그" => LISTS.idioms.beginning(next).is_some() || LISTS.particles.doubtful.has(tail) && tail != "도",
                "자신" => matches!(tail, "" | "이" | "은" | "도") && LISTS.confidence.beginning(next).is_some(),
                "자기" => tail.is_empty() && LISTS.sleeping.beginning(next).is_some(),
                _ => false,
            };
            let relay = || {
                (LISTS.relays.has(stem)
                    && !LISTS.particles.doubtful.has(tail)
                    && self.words[index].stem.len() <= stem.len())
                .then(|| Mention::relay(span, stem))
            };
            let mut mention = pronoun(&LISTS.pronouns, stem, span).filter(|_| !is_other_word).or_else(relay)?;
            if let Form::Anaphor(anaphor) = &mut mention.form {
                anaphor.possessive = tail == "의";
                // 그에 따른, 그로 인해: without 게, 그 is a thing.
                if stem == "그" && matches!(tail, "에" | "로") {
                    anaphor.class = Class::Neuter;
                }
            }
            Some(mention)
        })
    }

    pub(super) fn demonstrative(&self, index: usize) -> Option<Mention> {
        let word = &self.text[self.words[index].span];
        if !LISTS.demonstratives.has(word) || self.is_particle_of_previous(index) {
            return None;
        }
        let first = self.following(index)?;
        let is_other_use = LISTS.not_things.has(first.stem)
            || LISTS.not_things.has(&self.text[first.span])
            || (NOT_NOUNS.contains_key(&self.text[first.span]) && !self.is_modifier(index + 1))
            || self.pronoun(index + 1).is_some()
            || (word == "이" && (LISTS.counters.has(first.stem) || self.is_family_name_yi(first.stem)));
        if is_other_use {
            return None;
        }
        // Up to two modifiers may come before the noun: 그 젊은 남자.
        let noun = (index..index + 3)
            .map_while(|at| Some((at + 1, self.following(at)?)))
            .find_map(|(at, word)| (!self.is_modifier(at)).then_some(word))
            .unwrap_or(first);
        let (lemma, mut traits) = describe(noun.stem);
        if ["두", "세", "네", "다섯", "여러", "모든"].contains(&&self.text[first.span]) {
            traits.number = Some(Number::Plural);
        }
        let span = self.words[index].span.join(noun.stem_span());
        let anaphor = Anaphor { class: Class::Demonstrative, reflexive: false, possessive: noun.tail == "의" };
        Some(Mention::new(span, span, lemma, Form::Anaphor(anaphor), traits))
    }

    /// After a closing quote or bracket, 이 is the particle of what stands inside. After a word in Latin letters, it is
    /// often set off by a space: String 이 이동한다.
    fn is_particle_of_previous(&self, index: usize) -> bool {
        let Some(previous) = index.checked_sub(1).map(|at| self.words[at].span) else { return false };
        let word = self.words[index].span;
        let gap = &self.text[previous.end()..word.start()];
        let may_stand_off =
            &self.text[word] == "이" && self.text[previous].ends_with(|c: char| c.is_ascii_alphabetic());
        (may_stand_off && matches!(gap, " " | "` ")) || gap.chars().all(|c| "\"')]>》〉`%".contains(plain_mark(c)))
    }

    /// Whether 이 before this word is the family name: always in 이 씨, and in 이 대표 once an 이 has been named so.
    fn is_family_name_yi(&self, next: &str) -> bool {
        let is_named = |word: &Word| word.stem.starts_with('이') && super::names::is_full_name(word.stem);
        matches!(next, "씨" | "모" | "군" | "양") || (is_title(next) && self.words.iter().any(is_named))
    }

    fn is_modifier(&self, index: usize) -> bool {
        let word = self.words[index];
        let whole = &self.text[word.span];
        let is_noun = word.tail.is_empty() && NOUNS.get(word.stem).is_some_and(|noun| noun.proper != Some(true));
        let has_ending = whole.len() > 3 && LISTS.adnominal_endings.ending(whole).is_some();
        // Any adjective or verb may end in ㄴ, but so may a noun that we do not know.
        let may_have_one = word.tail.is_empty()
            && !NOUNS.contains_key(whole)
            && whole.chars().next_back().and_then(particles::final_consonant) == Some(particles::NIEUN)
            && self.following(index).is_some_and(|next| NOUNS.contains_key(next.stem));
        LISTS.modifiers.has(whole) || (!is_noun && has_ending) || may_have_one
    }
}
