//! The words that the chunker works on: the segmenter's, with each name made one word and some tags put right.

use super::{
    Chinese,
    lexicon::LISTS,
    names::{bare_title, is_foreign, looks_like_name},
    words::{Tag, Word, words},
};
use crate::{mention::Category, text::Span};

impl Chinese<'_> {
    pub(super) fn with_names(&self) -> Vec<Word> {
        let mut all = Vec::new();
        let mut done = 0;
        for (name, category) in self.tagged_names() {
            let word = self.word_at(name.start());
            if name.start() < done || (word.span == name && word.category == Some(Category::Person)) {
                continue;
            }
            let name = if category == Category::Person { self.with_last_sounds(name) } else { name };
            self.add_words(&mut all, Span::new(done, name.start()));
            let after = &self.text[name.end()..];
            let ends = after.char_indices().take(4).map(|(at, c)| name.end() + at + c.len_utf8());
            let is_title = |&end: &usize| {
                bare_title(&self.text[name.end()..end]).is_some() && self.word_at(end - 1).span.end() == end
            };
            let (tag, end) = match category {
                Category::Person => (Tag::PersonName, ends.filter(is_title).last().unwrap_or(name.end())),
                _ => (Tag::OrganizationName, name.end()),
            };
            all.push(Word { span: Span::new(name.start(), end), tag, category: None, known: false });
            done = end;
        }
        self.add_words(&mut all, Span::new(done, self.text.len()));
        all
    }

    /// A foreign name with the sounds that the tagger left behind: 科尔 is 科尔宾, unless 宾 starts a word.
    fn with_last_sounds(&self, name: Span) -> Span {
        let rest = self
            .words_in(Span::new(name.end(), self.text.len()))
            .iter()
            .map(|word| (word, word.span.clamp_to(Span::new(name.end(), self.text.len()))));
        let is_sound = |(word, part): &(&Word, Span)| {
            let is_loose = !word.known
                || word.tag.is_proper()
                || (word.span.len() == 3 && matches!(word.tag, Tag::Noun | Tag::Other));
            is_loose && is_foreign(&self.text[Span::new(self.text.floor_char_boundary(name.end() - 1), part.end())])
        };
        rest.take_while(is_sound).fold(name, |name, (_, part)| name.join(part))
    }

    /// Adds the words between two names. What a name leaves of a word is segmented again.
    fn add_words(&self, all: &mut Vec<Word>, between: Span) {
        for word in self.words_in(between).iter().filter(|_| between.len() > 0) {
            let part = word.span.clamp_to(between);
            let moved = |word: Word| Word {
                span: Span::new(part.start() + word.span.start(), part.start() + word.span.end()),
                ..word
            };
            let parts =
                if part == word.span { vec![*word] } else { words(&self.text[part]).into_iter().map(moved).collect() };
            all.extend(parts.into_iter().map(|word| Word { tag: self.corrected_tag(word), ..word }));
        }
    }

    fn corrected_tag(&self, word: Word) -> Tag {
        let text = &self.text[word.span];
        match word.tag {
            _ if word.category.is_some() || LISTS.plural_nouns.has(text) => Tag::Noun,
            Tag::PersonName if word.span.len() == 3 => Tag::Other,
            Tag::PersonName => Tag::OtherName,
            _ if !word.known && word.span.len() > 3 && looks_like_name(text) => Tag::OtherName,
            Tag::Number if text.ends_with(['年', '月', '日', '号']) => Tag::Time,
            Tag::Pronoun if LISTS.plural_words.has(text) => Tag::Determiner,
            _ if word.span.len() == 3 && LISTS.prepositions.has(text) => Tag::Preposition,
            tag => tag,
        }
    }
}
