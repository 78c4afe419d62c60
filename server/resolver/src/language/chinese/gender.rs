//! The paper's gender patterns GP2 to GP6. GP1, a title, is part of the name.

use super::{Chinese, lexicon::LISTS, words::Tag};
use crate::{
    cast::ClueKind,
    mention::{Category, Gender, Mention, Number},
};

impl Chinese<'_> {
    /// What the words after a phrase for one person say of their gender.
    pub(super) fn gender_pattern(&self, mention: &Mention) -> Option<(Gender, ClueKind)> {
        let after = &self.text[mention.span.end()..];
        let partner = || {
            let owned = after.strip_prefix('的')?;
            [(&LISTS.wives, Gender::Male), (&LISTS.husbands, Gender::Female)]
                .into_iter()
                .find(|(words, _)| words.beginning(owned).is_some())
        };
        // After a verb, as in 告诉张三他的想法, the pronoun starts a phrase of its own.
        let is_object =
            self.words_before(mention.span).next().is_some_and(|word| matches!(word.tag, Tag::Verb | Tag::Preposition));
        let pronoun = || {
            let (pronoun, gender) = [('他', Gender::Male), ('她', Gender::Female)]
                .into_iter()
                .find(|&(pronoun, _)| after.starts_with(pronoun))?;
            let rest = &after[pronoun.len_utf8()..];
            (rest.starts_with("自己") || rest.starts_with("本人") || (rest.starts_with('的') && !is_object))
                .then_some(gender)
        };
        let complement = || {
            let mut words = self
                .words_after(mention.span)
                .take(9)
                .take_while(|word| word.tag != Tag::Punctuation)
                .skip_while(|word| word.tag == Tag::Adverb);
            words.next().filter(|word| &self.text[word.span] == "是")?;
            let noun = words.last().filter(|word| word.category == Some(Category::Person))?;
            LISTS
                .gendered_nouns
                .of_ending(&self.text[noun.span])
                .filter(|_| !LISTS.plural_nouns.has(&self.text[noun.span]))
        };
        let firm = pronoun().or_else(complement).map(|gender| (gender, ClueKind::Pattern));
        firm.or_else(|| partner().map(|(_, gender)| (gender, ClueKind::Hint)))
    }

    /// The adjectives that describe a mention: 英俊的张三, or 她很温柔.
    pub(super) fn modifiers(&self, mention: &Mention) -> impl Iterator<Item = &str> {
        let mut before = self.words_before(mention.head);
        let before = before.next().filter(|word| word.tag == Tag::De).and(before.next());
        let mut after = self
            .words_after(mention.span)
            .take(4)
            .skip_while(|word| !LISTS.degree_adverbs.has(&self.text[word.span]) && word.tag == Tag::Adverb);
        let after = after.next().filter(|word| LISTS.degree_adverbs.has(&self.text[word.span])).and(after.next());
        before
            .into_iter()
            .chain(after)
            .filter(|word| word.tag == Tag::Adjective && word.span.len() == 6)
            .map(|word| &self.text[word.span])
    }
}

pub(super) fn is_one_person(mention: &Mention) -> bool {
    mention.is_noun_phrase()
        && mention.traits.category == Some(Category::Person)
        && mention.traits.number != Some(Number::Plural)
}
