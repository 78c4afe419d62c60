//! Chinese word segmentation and tags.

use std::sync::LazyLock;

use jieba_rs::Jieba;

use super::lexicon::{LISTS, WORDS};
use crate::{mention::Category, text::Span};

static SEGMENTER: LazyLock<Jieba> = LazyLock::new(Jieba::new);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Noun,
    PersonName,
    PlaceName,
    OrganizationName,
    OtherName,
    Latin,
    Time,
    Locative,
    Verb,
    /// A verb or adjective that often serves as a noun.
    Verbal,
    Adjective,
    Number,
    Classifier,
    Determiner,
    Pronoun,
    Preposition,
    Conjunction,
    Adverb,
    /// 的 or 之
    De,
    /// 了, 着 or 过
    Aspect,
    Punctuation,
    Other,
}

impl Tag {
    /// From the segmenter's names, which follow the ICTCLAS set.
    pub fn parse(name: &str) -> Self {
        match name {
            "n" | "ng" | "j" | "k" | "g" => Self::Noun,
            "nr" | "nrt" | "nrfg" => Self::PersonName,
            "ns" => Self::PlaceName,
            "nt" => Self::OrganizationName,
            "nz" => Self::OtherName,
            "eng" => Self::Latin,
            "t" | "tg" => Self::Time,
            "f" | "s" => Self::Locative,
            "v" | "vd" | "vg" | "vi" | "vq" => Self::Verb,
            "vn" | "an" | "l" => Self::Verbal,
            "a" | "ag" | "ad" | "b" | "z" | "i" | "h" => Self::Adjective,
            "m" | "mq" | "mg" => Self::Number,
            "q" => Self::Classifier,
            "r" | "rr" | "rz" | "rg" => Self::Pronoun,
            "p" => Self::Preposition,
            "c" => Self::Conjunction,
            "d" | "df" | "dg" => Self::Adverb,
            "uj" => Self::De,
            "ul" | "uz" | "ug" => Self::Aspect,
            _ => Self::Other,
        }
    }

    pub fn is_proper(self) -> bool {
        matches!(self, Self::PersonName | Self::PlaceName | Self::OrganizationName | Self::OtherName | Self::Latin)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub span: Span,
    pub tag: Tag,
    pub category: Option<Category>,
    /// In a dictionary, rather than pieced together from unknown characters.
    pub known: bool,
}

pub(super) fn words(text: &str) -> Vec<Word> {
    let word = |tagged: jieba_rs::Tag| {
        let listed = WORDS.get(tagged.word).copied();
        let (tag, category) = listed.unwrap_or((Tag::parse(tagged.tag), None));
        let tag = match tagged.word {
            "之" => Tag::De,
            word if LISTS.demonstratives.has(word) => Tag::Determiner,
            word if !word.contains(char::is_alphanumeric) => Tag::Punctuation,
            _ => tag,
        };
        let known = listed.is_some() || SEGMENTER.has_word(tagged.word);
        Word { span: Span::new(tagged.byte_start, tagged.byte_end), tag, category, known }
    };
    SEGMENTER.tag(text, true).into_iter().map(word).collect()
}
