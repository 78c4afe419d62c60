//! The languages, how a paragraph's is told, and what each must supply.

pub(crate) mod chinese;
pub(crate) mod english;
pub(crate) mod korean;

use std::sync::Once;

use referent_prose::is_han;
use serde::{Deserialize, Serialize};

use crate::{
    Feature, Settings, Tables,
    cast::Clue,
    lexicon::Words,
    mention::{Anaphor, Class, Form, Mention, Role, Traits},
    reader::Sighting,
    text::{Span, code_spans, is_hangul, plain_mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh")]
    Chinese,
    #[serde(rename = "ko")]
    Korean,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::Chinese, Self::Korean];

    pub fn code(self) -> &'static str {
        ["en", "zh", "ko"][self as usize]
    }

    /// The language of a paragraph, if it is one of ours.
    pub fn detect(paragraph: &str) -> Option<Self> {
        let mut sample = paragraph[..paragraph.floor_char_boundary(2000)].to_owned();
        for span in code_spans(&sample).into_iter().rev() {
            sample.replace_range(span.range(), " ");
        }
        let (mut han, mut hangul, mut kana, mut other) = (0.0, 0.0, 0.0, 0.0);
        for c in sample.chars().filter(|&c| c >= '\u{370}') {
            match c {
                _ if is_han(c) => han += 1.0,
                _ if is_hangul(c) => hangul += 1.0,
                'ぁ'..='ゖ' => kana += 1.0,
                ..'\u{1e00}' if c.is_alphabetic() => other += 1.0,
                _ => {}
            }
        }
        // Chinese and Korean borrow Latin names freely, so English must show by its own small words.
        let (english, latin) = english::evidence(&sample);
        let words: [(f32, _); 4] = [
            (other / 5.0 + (han + kana) * f32::from(kana * 8.0 > han), None),
            (han / 1.5, Some(Self::Chinese)),
            (if hangul > han / 3.0 { (hangul + han) / 1.5 } else { 0.0 }, Some(Self::Korean)),
            (latin, english.then_some(Self::English)),
        ];
        let (count, language) = words.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        language.filter(|_| count > 0.0)
    }

    /// How many sentences before an anaphor's own the salience features look at.
    pub(crate) fn sentences_back(self) -> i32 {
        [2, 1, 4][self as usize]
    }

    pub(crate) fn compares_morphemes(self) -> bool {
        self == Self::Korean
    }

    /// Whether the language supplies a salience feature.
    pub(crate) fn has_feature(self, feature: Feature) -> bool {
        use Feature::*;
        let is_chinese = Feature::chinese_paper().contains(&feature);
        match self {
            Self::Chinese => is_chinese,
            // There are no English counts, and "they" needs its own measure of number.
            Self::English => {
                (is_chinese && feature != Collocation)
                    || matches!(
                        feature,
                        Recency | SingularThey | MostRecent | Object | Frequency | Nameless | Protagonist
                    )
            }
            Self::Korean => {
                Feature::korean_paper().any(|own| own == feature)
                    || matches!(
                        feature,
                        SameCategory
                            | SameNoun
                            | SamePronoun
                            | SameGender
                            | Reflexive
                            | Named
                            | Recency
                            | Frequency
                            | PersonName
                            | SentenceLead
                            | Nameless
                            | Protagonist
                    )
            }
        }
    }

    /// Starts loading the language's tables in the background, if that has not begun.
    pub(crate) fn warm_up(self) {
        static BEGUN: [Once; 3] = [const { Once::new() }; 3];
        BEGUN[self as usize].call_once(|| {
            std::thread::spawn(move || drop(self.grammar("a", &[])));
            if self == Self::Chinese {
                std::thread::spawn(Tables::warm_up);
            }
        });
    }

    /// Prepares to describe `text`, which is in Simplified characters.
    pub(crate) fn grammar<'a>(self, text: &'a str, sentences: &'a [Span]) -> Box<dyn Grammar + 'a> {
        match self {
            Self::English => Box::new(english::English::new(text, sentences)),
            Self::Chinese => Box::new(chinese::Chinese::new(text)),
            Self::Korean => Box::new(korean::Korean::new(text)),
        }
    }
}

/// One language's view of one segment.
pub(crate) trait Grammar {
    /// What its own form marks as a mention: anaphors, relays, and titles in brackets.
    fn marked(&self) -> Vec<Mention>;

    /// The noun phrases, found without the reader.
    fn chunks(&self) -> Vec<Mention> {
        Vec::new()
    }

    /// The role of a phrase, found without the reader.
    fn role(&self, _: Span) -> Role {
        Role::Other
    }

    /// Whether the words in `gap` make a pronoun somebody other than the phrase before it: "Ann saw her".
    fn separates(&self, phrase: &Mention, gap: Span, pronoun: &Mention) -> bool;

    /// Whether a possessive follows a verb that takes something away: nobody steals their own gun.
    fn is_robbed(&self, _pronoun: &Mention) -> bool {
        false
    }

    /// The Chinese paper counts sentences so.
    fn semicolon_ends_sentence(&self) -> bool {
        false
    }

    /// Adds the language's own part of each mention's syntax, and gives what the wording says of names' genders.
    fn annotate(&self, mentions: &mut [Mention], settings: &Settings) -> Vec<Clue>;

    /// The clean noun phrase that the reader saw at an anchor and within `reach`, if there can be one.
    fn phrase(&self, sighting: &Sighting, reach: Span) -> Option<Mention>;

    /// The conjunction in the gap between two noun phrases, if that is all that stands there. A list's comma counts.
    fn joint(&self, gap: Span) -> Option<Joint>;
}

pub(crate) struct Joint {
    pub span: Span,
    /// A comma, which may as well end a clause or open an apposition.
    pub is_weak: bool,
}

impl Joint {
    /// The joint in a gap that holds one of `conjunctions`, or a comma, or both.
    fn find(text: &str, gap: Span, conjunctions: &Words) -> Option<Self> {
        let is_comma = |c: char| matches!(plain_mark(c), ',' | '·');
        let word = text[gap].trim_matches(|c: char| c == ' ' || is_comma(c));
        let found = if word.is_empty() {
            text[gap].matches(is_comma).next()?
        } else {
            Some(word).filter(|word| conjunctions.has(word))?
        };
        let start = gap.start() + text[gap].find(found)?;
        Some(Self { span: Span::new(start, start + found.len()), is_weak: word.is_empty() })
    }
}

/// Pronouns that look for the same thing, as the word lists give them.
#[derive(Deserialize)]
pub(crate) struct Pronouns {
    class: Class,
    #[serde(flatten)]
    traits: Traits,
    plain: Option<Words>,
    possessive: Option<Words>,
    reflexive: Option<Words>,
}

/// The mention for `word` at `span`, if it is one of these pronouns.
pub(crate) fn pronoun(families: &[Pronouns], word: &str, span: Span) -> Option<Mention> {
    families.iter().find_map(|family| {
        let [plain, possessive, reflexive] = [&family.plain, &family.possessive, &family.reflexive]
            .map(|words| words.as_ref().is_some_and(|words| words.has(word)));
        let form = Form::Anaphor(Anaphor { class: family.class, reflexive, possessive });
        (plain || possessive || reflexive).then(|| Mention::new(span, span, word, form, family.traits))
    })
}

#[cfg(test)]
mod tests {
    use super::Language::{self, *};

    #[test]
    fn each_paragraph_has_its_own_language() {
        for (text, expected) in [
            ("He left.", Some(English)),
            ("He met Juan de la Cruz.", Some(English)),
            ("She wrote 王小明 on the board.", Some(English)),
            ("Visual Studio Code 和 Language Server Protocol 是它的基础。", Some(Chinese)),
            ("他說`if it is the end of it`。", Some(Chinese)),
            ("김수희(金秀姬)는 Visual Studio Code를 쓴다.", Some(Korean)),
            ("他の人は彼女が来ると言った。", None),
            ("Yo he visto que ella no está en la casa.", None),
            ("Komm her, sagte sie, und er kam nicht.", None),
            ("Hun er her, og han er ikke her.", None),
            ("Она пришла.", None),
            ("* * *", None),
        ] {
            assert_eq!(Language::detect(text), expected, "{text}");
        }
    }
}
