//! What we say to the writer, in the writer's language.

mod catalogue;

use referent_resolver::{Finding, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

/// The language that messages are written in, whatever the text's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum Locale {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-Hans")]
    Simplified,
    #[serde(rename = "zh-Hant")]
    Traditional,
    #[serde(rename = "ko")]
    Korean,
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Locale {
    /// The nearest to a tag such as `zh-TW` or `ko_KR.UTF-8`.
    pub fn of_tag(tag: &str) -> Self {
        match tag.to_ascii_lowercase().split(['-', '_', '.']).collect::<Vec<_>>()[..] {
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Self::Traditional,
            ["zh", ..] => Self::Simplified,
            ["ko", ..] => Self::Korean,
            _ => Self::English,
        }
    }

    pub fn mentions(self, count: usize) -> String {
        if count == 1 { self.one_mention() } else { self.many_mentions(count) }
    }

    /// "a, b, c", or `None` for no items.
    pub fn list(self, items: impl IntoIterator<Item = String>) -> Option<String> {
        items.into_iter().reduce(|a, b| self.listed(a, b))
    }

    pub fn finding(self, Finding { problem, anaphor, candidates }: &Finding) -> String {
        let word = anaphor.text();
        let names = candidates.iter().map(|sense| sense.entity.name());
        let names = names.reduce(|a, b| self.either(a, b)).unwrap_or_default();
        match problem {
            Problem::Ambiguous => self.ambiguous(word, names),
            Problem::NoAntecedent => self.no_antecedent(word),
            Problem::Distant { sentences } => self.distant(word, names, sentences),
            Problem::Gender => self.wrong_gender(word, names),
            Problem::Number => self.wrong_number(word, names),
            Problem::Animacy => self.wrong_animacy(word, names),
            Problem::Vague => self.vague(word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Locale::{self, *};

    #[test]
    fn a_tag_gets_the_nearest_locale() {
        let tags = ["zh-cn", "zh", "zh-Hans-HK", "zh-TW", "zh-Hant-CN", "zh_HK.UTF-8", "ko-KR", "kok", "fr", ""];
        let expected = [
            Simplified,
            Simplified,
            Simplified,
            Traditional,
            Traditional,
            Traditional,
            Korean,
            English,
            English,
            English,
        ];
        assert_eq!(tags.map(Locale::of_tag), expected);
    }
}
