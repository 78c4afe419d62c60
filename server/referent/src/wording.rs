//! Findings and counts in words, for the editor and the terminal alike.

use referent_resolver::{Finding, Problem};

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn message(Finding { problem, anaphor, candidates }: &Finding) -> String {
    let word = anaphor.text();
    let names = candidates.iter().map(|sense| sense.entity.name()).collect::<Vec<_>>().join(" or ");
    match problem {
        Problem::Ambiguous => format!("“{word}” could mean {names}"),
        Problem::NoAntecedent => format!("nothing before “{word}” says what it means"),
        Problem::Distant { sentences } => {
            format!("“{word}” seems to mean {names}, last mentioned {sentences} sentences ago")
        }
        Problem::Gender => format!("“{word}” does not fit the gender or pronouns of {names}"),
        Problem::Number => format!("“{word}” is singular, but it seems to mean {names}"),
        Problem::Animacy => format!("“{word}” is for things, but it seems to mean {names}"),
        Problem::Vague => format!("“{word}” points at a whole statement; add a noun to say which part"),
    }
}
