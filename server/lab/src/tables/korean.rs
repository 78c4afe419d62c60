//! Korean nouns, found by the particles that follow them, and given and family names.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::{Folders, Rows, female_shares, number};

/// How often a stem was seen in each setting.
#[derive(Default)]
struct Settings {
    /// Before a subject or object marker, which some verb endings look like.
    case: u32,
    /// Before a particle that only nouns take.
    nominal: u32,
    to_person: u32,
    to_place: u32,
    /// In the plural, or after a determiner.
    common: u32,
}

pub fn make(folders: &Folders) -> Result<()> {
    let entities = folders.list("named-entities")?;
    let people =
        || entities.iter().filter(|row| row[1] == "PS_NAME" && row[0].chars().count() == 3).map(|row| row[0].as_str());
    let bearers = |family: &str| people().filter(|name| name.starts_with(family)).count();
    let families = folders.list("surnames")?.into_iter().map(|row| (row[0].clone(), bearers(&row[0])));
    let families: Rows = families
        .filter(|(family, count)| *count >= 3 || family.len() > 3)
        .map(|(family, count)| (family, count.to_string()))
        .collect();
    folders.write("family-names", "name bearers", &families)?;

    let mut given = female_shares(&folders.list("given-names-births")?, 5.0);
    for row in folders.list("given-names-faker")? {
        given.entry(row[0].clone()).or_insert_with(|| u8::from(row[1] == "female").to_string());
    }
    given.retain(|name, _| name.chars().all(is_hangul));
    folders.write("given-names", "name female_share", &given)?;
    let texts = folders.training_texts()?;
    let counted = count(&texts);
    let nouns = nouns(folders, &counted, &entities)?;
    folders.write("not-nouns", "word count", &not_nouns(&texts, &counted, &nouns))?;
    folders.write("nouns", "word kind category", &nouns)
}

/// Frequent short words that were never seen before a case particle, and do not start with a noun.
fn not_nouns(texts: &[String], stems: &HashMap<String, Settings>, nouns: &Rows) -> Rows {
    let mut counts: HashMap<&str, u32> = HashMap::new();
    let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    words
        .filter(|word| (6..=12).contains(&word.len()) && word.chars().all(is_hangul))
        .for_each(|word| *counts.entry(word).or_default() += 1);
    let is_stem = |word: &str, count: u32| {
        nouns.contains_key(word) || stems.get(word).is_some_and(|seen| 20 * (seen.case + seen.nominal) > count)
    };
    let is_inflected = |word: &str| {
        (1..word.len() / 3).map(|at| word.split_at(3 * at)).any(|(stem, tail)| {
            (stem.len() > 3 && is_stem(stem, 0))
                || (nouns.contains_key(stem) && tail.starts_with(|c| "이가은는을를의에도과와으로만들".contains(c)))
        })
    };
    let kept = counts.into_iter().filter(|&(word, count)| count >= 8 && !is_stem(word, count) && !is_inflected(word));
    kept.map(|(word, count)| (word.to_owned(), count.to_string())).collect()
}

fn nouns(folders: &Folders, counted: &HashMap<String, Settings>, entities: &[Vec<String>]) -> Result<Rows> {
    let mut nouns: BTreeMap<String, (&str, &str)> = BTreeMap::new();
    for (stem, seen) in counted.iter().filter(|(_, seen)| seen.case > 0 && seen.nominal > 0) {
        let all = seen.case + seen.nominal;
        let is_person = seen.to_person > seen.to_place && 50 * seen.to_person >= all;
        let is_thing = seen.to_place >= 2 && seen.to_person == 0 && 30 * seen.to_place >= all;
        let is_common = 40 * seen.common > all || is_thing;
        nouns.insert(stem.clone(), (if is_common { "common" } else { "" }, if is_person { "person" } else { "" }));
    }
    let is_usual = |row: &&Vec<String>| row[0].chars().all(is_hangul) && number(&row[2]) >= 0.6 * number(&row[3]);
    for row in entities.iter().filter(is_usual).filter(|row| row[0].len() > 3) {
        let category = match &row[1][..3] {
            "PS_" => "person",
            "OGG" => "organization",
            "LCP" | "LCG" | "LC_" => "location",
            "AFA" => "title",
            _ => "artifact",
        };
        let is_common = counted.get(&row[0]).is_some_and(|seen| 25 * seen.common > seen.case + seen.nominal);
        // Films and songs borrow common words for their titles.
        let is_borrowed =
            nouns.contains_key(row[0].trim_end_matches('들')) && (category == "title" || number(&row[2]) < 3.0);
        if !is_common && !is_borrowed {
            nouns.insert(row[0].clone(), ("proper", category));
        } else if category == "organization" && !is_borrowed {
            nouns.insert(row[0].clone(), ("common", category));
        }
    }
    for row in folders.list("person-nouns")?.iter().filter(is_usual) {
        nouns.insert(row[0].clone(), ("common", "person"));
    }
    Ok(nouns.into_iter().map(|(noun, (kind, category))| (noun, format!("{kind}\t{category}"))).collect())
}

fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣')
}

fn count(texts: &[String]) -> HashMap<String, Settings> {
    let mut stems: HashMap<String, Settings> = HashMap::new();
    for text in texts {
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        for pair in words.windows(2).filter(|pair| pair[1].chars().all(is_hangul)) {
            let is_closed =
                |stem: &str| stem.chars().next_back().is_some_and(|c| !(c as u32 - '가' as u32).is_multiple_of(28));
            let particles = "에게는 에게 한테 께서 에서는 에서 에는 에 의 을 를 이 가 과 와".split(' ');
            let Some((stem, particle)) =
                particles.filter_map(|particle| Some((pair[1].strip_suffix(particle)?, particle))).next()
            else {
                continue;
            };
            if stem.is_empty()
                || ("을이과".contains(particle) && !is_closed(stem))
                || ("를가와".contains(particle) && is_closed(stem))
            {
                continue;
            }
            let singular = stem.strip_suffix('들').filter(|singular| singular.len() > 3);
            let seen = stems.entry(singular.unwrap_or(stem).to_owned()).or_default();
            *(if "을를이가".contains(particle) { &mut seen.case } else { &mut seen.nominal }) += 1;
            seen.to_person += u32::from(["에게는", "에게", "한테", "께서"].contains(&particle));
            seen.to_place += u32::from(["에서는", "에서", "에는", "에"].contains(&particle));
            seen.common += u32::from(
                singular.is_some() || ["그", "이", "한", "어느", "어떤", "두", "이런", "그런"].contains(&pair[0]),
            );
        }
    }
    stems
}
