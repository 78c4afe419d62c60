//! Where a Korean word's noun ends and its particles begin.

use super::lexicon::{LISTS, NOUNS};
use crate::{mention::Marker, text::is_hangul};

pub(super) const NIEUN: u32 = 4;
pub(crate) const RIEUL: u32 = 8;

/// The final consonant of a syllable, as Unicode numbers them: 0 for none. Other scripts give `None`.
pub(crate) fn final_consonant(c: char) -> Option<u32> {
    is_hangul(c).then(|| (c as u32 - '가' as u32) % 28)
}

/// Whether `tail` is a run of particles, or the copula, in the forms that may follow `stem`.
pub(super) fn can_follow(stem: &str, tail: &str) -> bool {
    const MOST_PARTICLES: usize = 3;
    follows(stem, tail, MOST_PARTICLES)
}

fn follows(before: &str, tail: &str, depth: usize) -> bool {
    let particles = &LISTS.particles;
    let last = before.chars().next_back().and_then(final_consonant);
    let (closed, open) = (last != Some(0), last.is_none_or(|consonant| consonant == 0));
    let fits = |particle: &str| {
        particles.any.has(particle)
            || (closed && particles.closed.has(particle))
            || ((open || (last == Some(RIEUL) && particle.starts_with(['로', '론']))) && particles.open.has(particle))
    };
    // One syllable of the copula is too little to tell it by, unless it is all there is.
    let is_copula = |start: &str| start == tail || start.len() > 3 || start.starts_with(['였', '라']);
    let mut cuts = tail.char_indices().take(4).map(|(at, c)| tail.split_at(at + c.len_utf8()));
    tail.is_empty()
        || particles.closed_copula.beginning(tail).is_some_and(is_copula)
        || (open && particles.open_copula.beginning(tail).is_some_and(is_copula))
        || (depth > 0
            && cuts.any(|(particle, rest)| {
                fits(particle)
                    && (rest.is_empty() || particles.inner.has(particle))
                    && follows(particle, rest, depth - 1)
            }))
}

/// The case that a run of particles marks.
pub(super) fn marker(particles: &str) -> Option<Marker> {
    match particles {
        "이" | "가" | "은" | "는" | "께서" | "께서는" | "도" => Some(Marker::Subject),
        "을" | "를" => Some(Marker::Object),
        "의" => Some(Marker::Genitive),
        "와" | "과" | "랑" | "이랑" | "하고" => Some(Marker::Conjunct),
        _ => particles.starts_with(['에', '한', '께', '으', '로']).then_some(Marker::Oblique),
    }
}

/// Every way to cut a word into a stem and particles, longest stem first.
pub(super) fn cuts(word: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    let ends = word.char_indices().rev().take(10).map(|(at, c)| at + c.len_utf8());
    ends.map(|end| word.split_at(end)).filter(|(stem, tail)| can_follow(stem, tail))
}

/// Cuts a word after its noun. A known noun decides; failing that, the shortest stem that leaves sure particles.
/// The stem is longer than `beyond` bytes.
pub(super) fn split(word: &str, beyond: usize) -> (&str, &str) {
    let cuts = cuts(word).filter(|(stem, _)| stem.len() > beyond);
    let is_known = |stem: &str| NOUNS.contains_key(stem.strip_suffix('들').unwrap_or(stem));
    // A known syllable is little evidence where it leaves most of the word unexplained.
    let is_sure = |tail: &str| !tail.is_empty() && !LISTS.particles.doubtful.has(tail);
    let known =
        cuts.clone().find(|(stem, tail)| is_known(stem) && (stem.len() > 3 || tail.is_empty() || is_sure(tail)));
    let unknown = || cuts.clone().filter(|(stem, tail)| is_sure(tail) && (stem.len() > 3 || word.len() <= 6)).last();
    known.or_else(unknown).unwrap_or((word, ""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn particles_come_off_and_nouns_stay_whole() {
        for marked in [
            "철수|가",
            "고양이|",
            "고양이|는",
            "학교|에서도",
            "사람들|에게는",
            "국가|",
            "책|이었다",
            "최수지|가",
            "API|를",
            "김지은|은",
        ] {
            let word = marked.replace('|', "");
            let (stem, tail) = super::split(&word, 0);
            assert_eq!(format!("{stem}|{tail}"), marked);
        }
    }
}
