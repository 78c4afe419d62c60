//! Chinese, in either script: pronouns, and what a noun phrase's wording says of it.

mod chunker;
mod clauses;
mod gender;
mod lexicon;
mod names;
mod observe;
mod retag;
mod tagger;
mod words;

use std::sync::Arc;

pub(crate) use observe::{Observation, observe};
pub use tagger::{Features, NameTagger};

use lexicon::{LISTS, WORDS};
use referent_prose::is_han;
use words::{Tag, Word};

use super::{Grammar, Joint, pronoun};
use crate::{
    Settings,
    cast::{Clue, ClueKind, Name},
    mention::{Category, Class, Form, Gender, Mention, Number, Role, Traits},
    reader::Sighting,
    text::{Span, fingerprint, trimmed},
};

pub(crate) struct Chinese<'a> {
    text: &'a str,
    words: Vec<Word>,
}

impl<'a> Chinese<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, words: words::words(text) }
    }

    fn index_at(&self, offset: usize) -> usize {
        self.words.partition_point(|word| word.span.end() <= offset)
    }

    fn word_at(&self, offset: usize) -> Word {
        self.words[self.index_at(offset)]
    }

    /// The words that overlap a span.
    fn words_in(&self, span: Span) -> &[Word] {
        &self.words[self.index_at(span.start())..self.words.partition_point(|word| word.span.start() < span.end())]
    }

    /// Whether the character at `at` is a pronoun rather than part of a longer word.
    fn stands_alone(&self, at: usize, c: char) -> bool {
        let word = self.word_at(at);
        let (before, after) = (&self.text[word.span.start()..at], &self.text[at + c.len_utf8()..word.span.end()]);
        let previous = self.text[..at].chars().next_back();
        let in_foreign_name = || [previous, self.text[at + c.len_utf8()..].chars().next()].contains(&Some('·'));
        match c {
            // 挪作他用 is "put to another use".
            '他' if after == "用" => !previous.is_some_and(|verb| "作做有".contains(verb)),
            _ if LISTS.not_pronouns.has(&self.text[word.span]) || in_foreign_name() => false,
            '其' => {
                let opens_other_word = LISTS.not_pronouns.beginning(&self.text[at..]).is_some() && !after.is_empty();
                !opens_other_word
                    && (!word.known || (after.is_empty() && (before.is_empty() || LISTS.before_qi.has(before))))
            }
            // Today 伊 is mostly a sound in foreign names, or short for Iran.
            '伊' => {
                let is_in_word = word.known && word.span.len() > 3;
                !(is_in_word || self.is_in_foreign_name(at) || self.text.contains("伊朗"))
            }
            _ => {
                let is_in_name = word.known && word.tag.is_proper() && !before.is_empty() && !after.is_empty();
                previous != Some('其') && !is_in_name
            }
        }
    }

    /// A noun phrase that is not a person's name.
    fn noun(&self, span: Span, word: Word, seen: Option<Category>) -> Mention {
        let stem = self.text[span].strip_suffix('们').filter(|stem| !stem.is_empty()).unwrap_or(&self.text[span]);
        let word = if word.span.start() < span.start() + stem.len() {
            word
        } else {
            self.word_at(span.start() + stem.len() - 1)
        };
        let head = Span::new(word.span.start().max(span.start()), span.end());
        let lemma = &stem[head.start() - span.start()..];
        let listed = lemma
            .char_indices()
            .filter(|&(at, _)| at == 0 || lemma.len() - at > 3)
            .find_map(|(at, _)| WORDS.get(&lemma[at..])?.1);
        let category = match word.tag {
            Tag::PlaceName => Some(Category::Location),
            Tag::OrganizationName => Some(Category::Organization),
            _ => listed
                .or(seen)
                .or_else(|| category_by_ending(&self.text[head]).filter(|_| word.known || head.len() > 6))
                .or(LISTS.plural_nouns.has(lemma).then_some(Category::Person)),
        };
        if word.tag == Tag::Latin
            || (word.tag.is_proper() && word.known && seen.is_some() && seen != Some(Category::Person))
        {
            let is_latin = |c: char| c.is_ascii_alphanumeric() || "_:.- ".contains(c);
            let start = span.start() + self.text[span].trim_end_matches(is_latin).len();
            let head = trimmed(self.text, Span::new(start.min(head.start()), head.end()));
            return Mention::named(span, head, Name::single(&self.text[head]), category);
        }
        let is_person = category == Some(Category::Person);
        let marked = [('男', Gender::Male), ('女', Gender::Female)].into_iter().find(|&(c, _)| lemma.starts_with(c));
        let gender = LISTS.gendered_nouns.of_ending(stem).or(marked.map(|(_, gender)| gender)).filter(|_| is_person);
        let is_title =
            is_person && (gender.is_some() || LISTS.titles.ending(lemma).is_some_and(|title| title.len() > 3));
        let number = self
            .number(span, &self.text[head])
            .or(is_title.then_some(Number::Singular).filter(|_| !LISTS.generic_people.has(lemma)));
        let gender = gender.filter(|_| !LISTS.plural_nouns.has(lemma));
        let mut mention = Mention::new(span, head, lemma, Form::Noun, Traits { gender, number, category });
        mention.indefinite = self.text[span].starts_with('一');
        mention
    }

    /// Number as the determiners, classifiers and ending of a noun phrase give it.
    fn number(&self, span: Span, head: &str) -> Option<Number> {
        if head.ends_with(['们', '俩']) || LISTS.plural_nouns.has(head) {
            return Some(Number::Plural);
        }
        self.words_in(span).iter().find_map(|word| {
            let text = &self.text[word.span.start().max(span.start())..span.end()];
            let counted = text.trim_start_matches(['这', '那', '该', '某', '此', '第']);
            let rest = counted
                .trim_start_matches(|c: char| c.is_ascii_digit() || "一二两三四五六七八九十百千万几数多余".contains(c));
            let numeral = &counted[..counted.len() - rest.len()];
            if LISTS.plural_words.has(&self.text[word.span]) {
                Some(Number::Plural)
            } else if rest.len() == text.len() {
                None
            } else if LISTS.collective_classifiers.beginning(rest).is_some() {
                Some(Number::Plural)
            } else {
                let is_one = matches!(numeral, "" | "一" | "1") || text.starts_with('第');
                LISTS.classifiers.beginning(rest).map(|_| if is_one { Number::Singular } else { Number::Plural })
            }
        })
    }
}

fn category_by_ending(noun: &str) -> Option<Category> {
    let ends_as = |endings: &crate::lexicon::Words| {
        endings.ending(noun).is_some_and(|ending| ending.len() < noun.len() || ending.len() > 3)
    };
    let person = ends_as(&LISTS.person_endings).then_some(Category::Person);
    person.or_else(|| ends_as(&LISTS.organization_endings).then_some(Category::Organization))
}

impl Grammar for Chinese<'_> {
    fn marked(&self) -> Vec<Mention> {
        let mut found = Vec::new();
        for (at, c) in self.text.char_indices().filter(|&(_, c)| "他她它祂伊其自".contains(c)) {
            let ends = self.text[at..].char_indices().take(2).map(|(offset, c)| at + offset + c.len_utf8());
            let longest =
                ends.filter_map(|end| pronoun(&LISTS.pronouns, &self.text[at..end], Span::new(at, end))).last();
            if let Some(mut mention) = longest.filter(|_| c == '自' || self.stands_alone(at, c)) {
                if let Form::Anaphor(anaphor) = &mut mention.form
                    && self.text[mention.span.end()..].starts_with('的')
                {
                    (anaphor.possessive, mention.role) = (true, Role::Possessor);
                }
                found.push(mention);
            }
        }
        let relays = self.words.iter().filter(|word| LISTS.relays.has(&self.text[word.span]));
        found.extend(relays.map(|word| Mention::relay(word.span, &self.text[word.span])));
        // The dictionary joins 这 to some of its verbs.
        let joined = self
            .words
            .iter()
            .filter(|word| ["这会", "这是", "这使", "这就是", "这将"].contains(&&self.text[word.span]));
        found.extend(
            joined.map(|word| Mention::relay(Span::new(word.span.start(), word.span.start() + "这".len()), "这")),
        );
        found
    }

    fn chunks(&self) -> Vec<Mention> {
        self.chunk().into_iter().map(|chunk| self.chunk_mention(chunk)).collect()
    }

    fn role(&self, span: Span) -> Role {
        self.role_by_neighbours(span)
    }

    fn is_robbed(&self, pronoun: &Mention) -> bool {
        let verb =
            self.words_before(pronoun.span).find(|word| word.tag != Tag::Aspect && &self.text[word.span] != "走");
        pronoun.anaphor().is_some_and(|anaphor| anaphor.possessive && anaphor.class != Class::Open)
            && verb.is_some_and(|verb| LISTS.taking_verbs.beginning(&self.text[verb.span]).is_some())
    }

    fn separates(&self, phrase: &Mention, gap: Span, pronoun: &Mention) -> bool {
        self.is_filtered(phrase, gap, pronoun)
    }

    fn semicolon_ends_sentence(&self) -> bool {
        true
    }

    fn annotate(&self, mentions: &mut [Mention], settings: &Settings) -> Vec<Clue> {
        let mut clues = Vec::new();
        for mention in mentions {
            mention.syntax.collocate = self.collocate(mention).map(|(relation, word)| (relation, fingerprint(word)));
            mention.syntax.collocant = fingerprint(self.collocant(mention));
            mention.syntax.is_definite =
                mention.form == Form::Noun && self.text[mention.span].starts_with(['这', '那', '该', '此', '本']);
            if !gender::is_one_person(mention) {
                continue;
            }
            let by_modifier = || {
                self.modifiers(mention)
                    .find_map(|word| settings.tables.modifier(word))
                    .map(|gender| (gender, ClueKind::Hint))
            };
            let pattern = self.gender_pattern(mention).or_else(by_modifier);
            match (&mut mention.form, pattern) {
                (Form::Name(name), _) => {
                    clues.extend(pattern.map(|(gender, kind)| Clue { name: name.key(), gender, kind }));
                    let counted = settings.tables.gender(name.whole());
                    Arc::make_mut(name).set_counted_gender(counted);
                }
                (_, Some((gender, ClueKind::Hint))) => mention.syntax.gender_hint = Some(gender),
                (_, pattern) => mention.traits.gender = mention.traits.gender.or(pattern.map(|(gender, _)| gender)),
            }
        }
        clues
    }

    fn joint(&self, gap: Span) -> Option<Joint> {
        Joint::find(self.text, gap, &LISTS.conjunctions).filter(|joint| !joint.is_weak)
    }

    fn phrase(&self, sighting: &Sighting, reach: Span) -> Option<Mention> {
        let anchor = sighting.anchor;
        if let Some(conjunction) = LISTS.conjunctions.ending(&self.text[anchor])
            && (reach.end() > anchor.end()
                || self.text[anchor] == *conjunction && self.word_at(anchor.start()).span == anchor)
        {
            let conjunction = Span::new(anchor.end() - conjunction.len(), anchor.end());
            let span = trimmed(
                self.text,
                Span::new(reach.start(), reach.start() + self.text[reach].trim_end_matches('的').len()),
            );
            let both_sides = span.start() < conjunction.start() && conjunction.end() < span.end();
            return both_sides.then(|| Mention::coordination(span, conjunction, self.text));
        }
        // A token may stop short of its word's end, or run on into 的.
        let word = self.word_at(anchor.end() - 1);
        let is_small_word =
            matches!(word.tag, Tag::Adverb | Tag::Pronoun | Tag::Conjunction | Tag::Preposition) && word.known;
        if is_small_word && sighting.wanted < 0.3 {
            return None;
        }
        let is_cut_short = word.tag == Tag::Latin || (word.known && word.tag == Tag::Noun && word.span.covers(anchor));
        let end = if is_cut_short { word.span.end() } else { anchor.end() };
        let end = end + if self.text[end..].starts_with('们') { '们'.len_utf8() } else { 0 };
        let start = reach.start().min(anchor.start());
        let kept = self.text[start..end].trim_start_matches('的');
        let keeps_de = word.span.len() > 3 && word.tag == Tag::Noun;
        let (start, length) = (end - kept.len(), if keeps_de { kept.len() } else { kept.trim_end_matches('的').len() });
        let span = trimmed(self.text, Span::new(start, start + length));
        if !span.overlaps(anchor) || !self.text[span].contains(|c: char| is_han(c) || c.is_alphanumeric()) {
            return None;
        }
        let name = sighting.is_person().then(|| self.person_ending(span)).flatten();
        Some(name.unwrap_or_else(|| self.noun(span, self.word_at(span.end() - 1), sighting.category)))
    }
}
