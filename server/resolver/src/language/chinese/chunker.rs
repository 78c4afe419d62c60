//! The finite-state noun phrase chunker. A phrase ends in its head, and may reach back through 的.

use super::{
    Chinese,
    lexicon::LISTS,
    words::{Tag, Word},
};
use crate::{
    cast::Name,
    mention::{Category, Mention},
    text::Span,
};

/// A phrase longer than this, in bytes, starts after its last 的 instead.
const LONGEST: usize = 30;

/// The six kinds of the paper's Table 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Common,
    Proper,
    Location,
    Temporal,
    /// A verb as the head: 心情的放鬆.
    Nominalization,
    /// A verb as the modifier: 放鬆的狀態.
    Transformation,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub span: Span,
    pub head: Word,
    pub kind: Kind,
}

/// What the words since the start of the phrase end in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    /// A determiner, number or classifier.
    Specifier,
    /// An adjective, or a verb or pronoun before 的.
    Modifier,
    /// 的
    Link,
    Head,
}

impl Chinese<'_> {
    pub(super) fn chunk(&self) -> Vec<Chunk> {
        let words = self.with_names();
        let mut chunks = Vec::new();
        let (mut state, mut first) = (State::Outside, 0);
        for index in 0..=words.len() {
            let (next, restarts) = words.get(index).map_or((State::Outside, true), |_| self.step(state, &words, index));
            if state == State::Head && (next != State::Head || restarts) {
                chunks.push(self.close(&words[first..index]));
            }
            if restarts || state == State::Outside {
                first = index + usize::from(next == State::Link);
            }
            state = next;
        }
        chunks
    }

    /// The state after the word at `index`, and whether a new phrase starts there.
    fn step(&self, state: State, words: &[Word], index: usize) -> (State, bool) {
        use Tag::*;
        let (word, after_head) = (words[index], state == State::Head);
        let previous = index.checked_sub(1).map_or(Punctuation, |index| words[index].tag);
        let following = words.get(index + 1).map_or(Punctuation, |word| word.tag);
        let takes_object = matches!(following, Aspect | Pronoun | Determiner | Number | PersonName);
        let ends_phrase = matches!(following, Punctuation | Verb | Adverb | Conjunction | Preposition | Locative);
        // A noun for a person is nearly always the head, and what looks like a noun after it is its verb.
        let is_person = |word: Word| word.category == Some(Category::Person) || word.tag == PersonName;
        let after_person = after_head && is_person(words[index - 1]) && !is_person(word);
        match word.tag {
            Verbal if after_person => (State::Outside, true),
            Noun | PlaceName | OrganizationName | OtherName if after_person => (State::Head, true),
            Determiner | Number | Classifier => (State::Specifier, after_head || state == State::Modifier),
            Adjective | Verb | Verbal if state == State::Link && ends_phrase && word.span.len() > 3 => {
                (State::Head, false)
            }
            Verb | Verbal if previous == Preposition && following == Locative && word.span.len() > 3 => {
                (State::Head, true)
            }
            Adjective => (State::Modifier, after_head),
            Verb | Pronoun if following == De => {
                (State::Modifier, after_head || (word.tag == Pronoun && state != State::Specifier))
            }
            Verbal if state != State::Outside && !takes_object && !(after_head && previous.is_proper()) => {
                (State::Head, false)
            }
            Verbal if following == Noun && !matches!(previous, Adverb | Pronoun) && !after_head => {
                (State::Modifier, false)
            }
            De => (State::Link, false),
            Time => (State::Head, after_head && previous != Time),
            Noun | PersonName | PlaceName | OrganizationName | OtherName | Latin => {
                (State::Head, after_head && matches!(previous, Time | PersonName))
            }
            _ if LISTS.degree_adverbs.has(&self.text[word.span]) => (State::Modifier, after_head),
            // Spaces stand around Latin words.
            _ if &self.text[word.span] == " "
                && state != State::Outside
                && (following == Latin || previous == Latin && following == Noun) =>
            {
                (state, false)
            }
            _ => (State::Outside, true),
        }
    }

    fn close(&self, mut words: &[Word]) -> Chunk {
        let head = words[words.len() - 1];
        while let Some(link) =
            words.iter().position(|word| word.tag == Tag::De).filter(|_| words[0].span.join(head.span).len() > LONGEST)
        {
            words = &words[link + 1..];
        }
        let has_verb =
            words.windows(2).any(|pair| matches!(pair[0].tag, Tag::Verb | Tag::Verbal) && pair[1].tag == Tag::De);
        let kind = match head.tag {
            Tag::Verb | Tag::Adjective => Kind::Nominalization,
            Tag::Time => Kind::Temporal,
            _ if head.tag == Tag::PlaceName || LISTS.place_endings.ending(&self.text[head.span]).is_some() => {
                Kind::Location
            }
            tag if tag.is_proper() => Kind::Proper,
            _ if has_verb => Kind::Transformation,
            _ => Kind::Common,
        };
        Chunk { span: words[0].span.join(head.span), head, kind }
    }

    pub(super) fn chunk_mention(&self, Chunk { span, head, kind }: Chunk) -> Mention {
        let named = |category| Mention::named(span, head.span, Name::single(&self.text[head.span]), Some(category));
        let mut mention = match head.tag {
            Tag::PersonName => self.tagged_person(head.span),
            Tag::OrganizationName => named(Category::Organization),
            Tag::PlaceName if head.known => named(Category::Location),
            _ => self.noun(span, head, None),
        };
        // With no reader to ask, a noun that is not listed as animate is a thing, unless it may be a name that the tagger missed.
        let guess = if kind == Kind::Location { Category::Location } else { Category::Artifact };
        let may_be_name = match head.tag {
            Tag::Latin => self.text[head.span].starts_with(char::is_uppercase),
            tag => tag == Tag::OtherName || (!head.known && head.span.len() <= 9),
        };
        mention.traits.category = mention.traits.category.or((!may_be_name).then_some(guess));
        mention.syntax.is_temporal = kind == Kind::Temporal;
        mention
    }
}

#[cfg(test)]
mod tests {
    use super::{Chinese, Kind::*};
    use crate::text::simplify;

    #[test]
    fn the_six_kinds_of_table_2_are_chunked_whole() {
        for (phrase, head, kind) in [
            ("每位用戶的個人資料", "資料", Common),
            ("委員會主席劉生明", "劉生明", Proper),
            ("很有名的公園", "公園", Location),
            ("十月六日早上", "早上", Temporal),
            ("心情的放鬆", "放鬆", Nominalization),
            ("放鬆的狀態", "狀態", Transformation),
        ] {
            let chunk = Chinese::new(&simplify(phrase)).chunk().pop().unwrap();
            assert_eq!((&phrase[chunk.span], chunk.kind), (phrase, kind));
            assert!(phrase[chunk.head.span].ends_with(head), "{phrase}");
        }
    }
}
