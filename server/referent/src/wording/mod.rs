//! What we say to the writer, in the writer's language.

mod catalogue;

use referent_resolver::{Finding, Gender, Number, Problem, Sense};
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

/// No answer is certain.
pub fn percent(probability: f32) -> String {
    format!("{:.0}%", (100.0 * probability).min(99.0))
}

impl Locale {
    pub fn tag(self) -> &'static str {
        ["en", "zh-Hans", "zh-Hant", "ko"][self as usize]
    }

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

    pub fn gender(self, gender: Gender) -> String {
        if gender == Gender::Male { self.male() } else { self.female() }
    }

    pub fn number(self, number: Number) -> String {
        if number == Number::Plural { self.plural() } else { self.singular() }
    }

    fn any_of(self, senses: &[Sense]) -> String {
        senses.iter().map(|sense| sense.entity.name()).reduce(|a, b| self.either(a, b)).unwrap_or_default()
    }

    /// A word with what it means, unless that says nothing more.
    fn explained(self, word: &str, names: String) -> String {
        if names.is_empty() || names == word { self.quoted(word) } else { self.meaning(word, names) }
    }

    pub fn finding(self, Finding { problem, anaphor, candidates, original }: &Finding) -> String {
        let (word, names) = (anaphor.text(), self.any_of(candidates));
        let original = original.iter().map(|own| self.explained(own.mention.text(), self.any_of(&own.senses)));
        let original: String = original.collect();
        match problem {
            Problem::Ambiguous => self.ambiguous(word, names),
            Problem::NoAntecedent => self.no_antecedent(word),
            Problem::Distant { sentences } => self.distant(word, names, sentences),
            Problem::Gender => self.wrong_gender(word, names),
            Problem::Number => self.wrong_number(word, names),
            Problem::Animacy => self.wrong_animacy(word, names),
            Problem::Vague => self.vague(word),
            Problem::OtherGender(gender) => self.contradicts_source(word, original, self.gender(*gender)),
            Problem::OtherNumber(number) => self.contradicts_source(word, original, self.number(*number)),
            Problem::OtherPerson => self.other_person(self.explained(word, anaphor.entity().name()), original),
            Problem::ChosenPerson => self.chosen_person(word, original),
            Problem::ChosenGender => self.chosen_gender(word, original),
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
