//! A phrase's part in its clause, by the words next to it: its role, its collocate and the paper's three filters.

use super::{
    Chinese,
    lexicon::LISTS,
    words::{Tag, Word},
};
use crate::{
    counts::Relation,
    mention::{Category, Class, Mention, Role},
    text::Span,
};

/// What every person's name counts as in a collocation, since few names are in any corpus.
const ANY_PERSON: &str = "〈人名〉";

impl Chinese<'_> {
    pub(super) fn words_after(&self, span: Span) -> impl Iterator<Item = &Word> + Clone {
        self.words[self.words.partition_point(|word| word.span.start() < span.end())..]
            .iter()
            .filter(|word| &self.text[word.span] != " ")
    }

    /// Nearest first.
    pub(super) fn words_before(&self, span: Span) -> impl Iterator<Item = &Word> + Clone {
        self.words[..self.index_at(span.start())].iter().rev().filter(|word| &self.text[word.span] != " ")
    }

    fn is_preposition(&self, word: &Word) -> bool {
        word.tag == Tag::Preposition
            || LISTS.prepositions.has(&self.text[word.span])
            || LISTS.conjunctions.has(&self.text[word.span])
    }

    pub(super) fn role_by_neighbours(&self, span: Span) -> Role {
        let before = self.words_before(span).find(|word| word.tag != Tag::Aspect);
        let mut after = self.words_after(span);
        let acts = |word: &Word| {
            matches!(
                word.tag,
                Tag::Verb
                    | Tag::Verbal
                    | Tag::Adverb
                    | Tag::Adjective
                    | Tag::Preposition
                    | Tag::Conjunction
                    | Tag::Other
            )
        };
        let opens_clause =
            before.is_none_or(|word| matches!(word.tag, Tag::Punctuation | Tag::Conjunction | Tag::Time | Tag::Adverb));
        match after.clone().next().map(|word| word.tag) {
            Some(Tag::De) => Role::Possessor,
            _ if before.is_some_and(|word| word.tag == Tag::Preposition) => Role::Other,
            _ if after.find(|word| word.tag != Tag::Time).is_some_and(acts) => Role::Subject,
            _ if before.is_some_and(|word| matches!(word.tag, Tag::Verb | Tag::Verbal)) => Role::Object,
            Some(Tag::Punctuation | Tag::Locative) | None => Role::Other,
            _ if opens_clause => Role::Subject,
            _ => Role::Other,
        }
    }

    /// The verb that a mention does or undergoes, or the noun that it owns.
    pub(super) fn collocate(&self, mention: &Mention) -> Option<(Relation, &str)> {
        let is_verb =
            |word: &&Word| matches!(word.tag, Tag::Verb | Tag::Verbal) && !LISTS.light_verbs.has(&self.text[word.span]);
        let after = self.words_after(mention.span).take(6).take_while(|word| word.tag != Tag::Punctuation);
        let (relation, word) = match mention.role {
            Role::Subject => (Relation::Agent, after.clone().find(is_verb)?),
            Role::Object => (
                Relation::Patient,
                self.words_before(mention.span).find(|word| word.tag != Tag::Aspect).filter(is_verb)?,
            ),
            Role::Possessor => {
                let owned = after
                    .skip_while(|word| matches!(word.tag, Tag::De | Tag::Adjective | Tag::Number | Tag::Classifier));
                (Relation::Possessor, owned.take_while(|word| matches!(word.tag, Tag::Noun | Tag::Verbal)).last()?)
            }
            Role::Other => return None,
        };
        Some((relation, &self.text[word.span]))
    }

    /// The word that stands for a mention in a collocation.
    pub(super) fn collocant(&self, mention: &Mention) -> &str {
        let is_person = mention.name().is_some() && mention.traits.category == Some(Category::Person);
        if is_person { ANY_PERSON } else { self.text[mention.head].trim_end_matches('们') }
    }

    /// Whether only a conjunction, a verb or a preposition stands between a phrase and a pronoun, with its adverbs.
    /// A possessive may refer to the phrase.
    pub(super) fn is_filtered(&self, phrase: &Mention, gap: Span, pronoun: &Mention) -> bool {
        let is_filler = |word: &&Word| matches!(word.tag, Tag::Adverb | Tag::Aspect);
        let mut joints = self.words_in(gap).iter().filter(|word| !is_filler(word) && gap.covers(word.span));
        let (Some(joint), None) = (joints.next(), joints.next()) else { return false };
        let word = &self.text[joint.span];
        match pronoun.role {
            _ if phrase.role == Role::Possessor
                || pronoun.anaphor().is_some_and(|anaphor| anaphor.class == Class::Open) =>
            {
                false
            }
            Role::Possessor => false,
            _ if self.is_preposition(joint) => {
                !matches!(word, "在" | "因为" | "由于" | "于" | "当" | "因" | "以" | "从" | "用" | "据")
            }
            Role::Subject => LISTS.causative_verbs.has(word),
            _ => {
                matches!(joint.tag, Tag::Verb | Tag::Verbal)
                    && word != "是"
                    && LISTS.speech_verbs.beginning(word).is_none()
            }
        }
    }
}
