//! Korean: the particle that fits a word's last sound.

use super::Words;
use crate::{
    language::korean::particles::{RIEUL, final_consonant},
    text::is_hangul,
};

/// What follows a consonant, and what follows a vowel. A longer form comes before any that it starts with.
const PAIRS: [(&str, &str); 16] = [
    ("이었", "였"),
    ("이에요", "예요"),
    ("이라", "라"),
    ("이란", "란"),
    ("이랑", "랑"),
    ("이나", "나"),
    ("이다", "다"),
    ("이며", "며"),
    ("이든", "든"),
    ("이야", "야"),
    ("으로", "로"),
    ("으론", "론"),
    ("은", "는"),
    ("을", "를"),
    ("과", "와"),
    ("이", "가"),
];

/// The final consonant that a word is read with, or 0. Digits and Latin letters go by their usual readings.
fn last_sound(word: &str) -> u32 {
    let last = word.chars().rfind(|c| c.is_alphanumeric()).unwrap_or('a').to_ascii_lowercase();
    final_consonant(last).unwrap_or(match last {
        '1' | '7' | '8' | 'l' => RIEUL,
        '0' | '3' | '6' | 'm' | 'n' => 1,
        _ => u32::from(word.ends_with("ng")),
    })
}

fn after<'a>(word: &str, (closed, open): (&'a str, &'a str)) -> &'a str {
    match last_sound(word) {
        0 => open,
        RIEUL if closed.starts_with('으') => open,
        _ => closed,
    }
}

/// `new` in place of `old`, with the particle at the start of `following`, or the one fused into `old`, chosen again.
pub(super) fn refit(old: &str, new: &str, following: &str) -> Words {
    let is_contracted = old.starts_with(['그', '이']) && !old.contains(' ');
    let fused = [
        ("게", "이"),
        ("걸", "을"),
        ("건", "은"),
        ("걸로", "으로"),
        ("거는", "은"),
        ("거를", "을"),
        ("거야", "이야"),
        ("거도", "도"),
    ];
    let fused = fused
        .into_iter()
        .find(|(ending, _)| is_contracted && old.get(3..) == Some(ending))
        .map(|(_, particle)| particle);
    let tail = fused.unwrap_or(&following[..following.len() - following.trim_start_matches(is_hangul).len()]);
    // 이 and 가 alone are the subject marker. Before more syllables they are the copula, which stays.
    let fits = |form: &&str| tail.starts_with(*form) && (!matches!(*form, "이" | "가") || tail == *form);
    let found = PAIRS.into_iter().find_map(|pair| Some((pair, [pair.0, pair.1].into_iter().find(fits)?)));
    match (found, fused) {
        // 철수야 and 상훈아 call somebody.
        _ if fused.is_none() && matches!(tail, "아" | "야") && !is_contracted => {
            Words { text: [new, after(new, ("아", "야"))].concat(), takes: tail.len() }
        }
        (Some((pair, _)), Some(_)) => [new, after(new, pair)].concat().into(),
        (Some((pair, form)), None) if after(new, pair) != form => {
            Words { text: [new, after(new, pair)].concat(), takes: form.len() }
        }
        _ => [new, fused.unwrap_or("")].concat().into(),
    }
}

/// 철수와 영희, 수진과 영희.
pub(super) fn list(members: &[&str]) -> String {
    members
        .iter()
        .map(|&member| member.to_owned())
        .reduce(|list, member| format!("{list}{} {member}", after(&list, ("과", "와"))))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn particles_follow_the_new_last_sound() {
        for (old, following, new, expected) in [
            ("그", "는 왔다", "김 부장", "김 부장은 왔다"),
            ("그", "가 왔다", "민준", "민준이 왔다"),
            ("그들", "을 봤다", "철수", "철수를 봤다"),
            ("그", "와는", "수진", "수진과는"),
            ("그것", "으로", "서울", "서울로"),
            ("그녀", "로서", "사장", "사장으로서"),
            ("그", "였다", "민준", "민준이었다"),
            ("그", "에게는", "민준", "민준에게는"),
            ("그걸", " 봤다", "자전거", "자전거를 봤다"),
            ("그게", " 좋다", "책", "책이 좋다"),
            ("철수", "야!", "상훈", "상훈아!"),
        ] {
            let words = super::refit(old, new, following);
            assert_eq!(words.text + &following[words.takes..], expected);
        }
    }
}
