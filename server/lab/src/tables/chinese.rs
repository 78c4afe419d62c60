//! Chinese word classes, and how each character is used in names.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use anyhow::Result;
use jieba_rs::Jieba;
use referent_prose::{Format, is_han};
use referent_resolver::{Counter, Read, simplify};

use referent_workbench::corpus;

use super::{Folders, Rows, number};

pub fn make(folders: &Folders, reader: &dyn Read, english: &HashMap<String, &'static str>) -> Result<()> {
    // The tagger rests on the tables below as they were compiled in, and the counts on both. A change takes three runs.
    std::fs::write(folders.data.join("zh/name-tagger.bin"), super::tagger::train(folders.corpora, reader)?)?;
    let mut counter = Counter::default();
    folders.training_texts()?.iter().for_each(|text| counter.add(text, Format::Plain));
    std::fs::write(folders.data.join("zh/counts.tsv"), counter.table(3))?;

    let dictionary = folders.list("cedict")?;
    folders.write("word-classes", "word tag category", &word_classes(folders, &dictionary, english)?)?;
    folders.write("name-characters", "character family given foreign female", &name_characters(folders, &dictionary)?)
}

/// The segmenter takes many common words for names. The dictionary's glosses correct that, and say who is a person.
fn word_classes(
    folders: &Folders,
    dictionary: &[Vec<String>],
    english: &HashMap<String, &'static str>,
) -> Result<Rows> {
    let mut senses: HashMap<String, Vec<String>> = HashMap::new();
    folders
        .list("wordnet-nouns")?
        .into_iter()
        .for_each(|row| senses.entry(row[0].clone()).or_default().push(row[1].clone()));
    // For each word, the glosses of its common reading, or else of its proper one.
    let mut entries: BTreeMap<String, (bool, &str)> = BTreeMap::new();
    for row in dictionary.iter().filter(|row| row[1].chars().all(is_han) && row[1].chars().count() <= 5) {
        let is_common = !row[2].starts_with(char::is_uppercase);
        let entry = entries.entry(simplify(&row[1])).or_insert((is_common, &row[3]));
        if is_common && !entry.0 {
            *entry = (true, &row[3]);
        }
    }
    let segmenter = Jieba::new();
    let mut rows = Rows::new();
    for (word, (is_common, glosses)) in entries {
        let [tagged] = &segmenter.tag(&word, false)[..] else { continue };
        let is_single = word.chars().count() == 1;
        let is_place = ["city", "county", "capital", "province", "district", "country", "state", "river", "island"]
            .iter()
            .any(|kind| glosses.to_lowercase().contains(kind));
        let is_person = glosses.contains("(1") || glosses.contains("name)") || glosses.contains("surname");
        // 警察 is an officer or the force.
        let mut classes = senses.get(&word).into_iter().flatten().map(String::as_str).filter(|&class| class != "group");
        let wordnet = classes.next().filter(|&first| classes.all(|class| class == first));
        let category = if is_common {
            gloss_class(glosses, english).or(wordnet).filter(|class| ["person", "animal"].contains(class))
        } else {
            None
        };
        let tag = match tagged.tag {
            "v" if is_common && wordnet == Some("person") && !is_single && !glosses.contains("to ") => "n",
            "nr" | "nrt" | "nrfg" | "ns" | "nz" if is_common && !is_single => {
                if glosses.starts_with("to ") {
                    "v"
                } else {
                    "n"
                }
            }
            "nr" | "nrt" | "nrfg" if !is_common && !is_single && !is_person => {
                if is_place {
                    "ns"
                } else {
                    "nz"
                }
            }
            "ns" | "nz" if !is_common && is_person && !is_place => "nr",
            "n" | "l" | "j" if is_common && !is_single && category.is_none() && glosses.starts_with("to ") => "vn",
            tag => tag,
        };
        let category = category.filter(|_| {
            !tag.starts_with(['a', 'z', 'i', 'v', 'd', 'p', 'c', 'r', 'q', 'u']) && (!is_single || tag == "n")
        });
        if tag != tagged.tag || category.is_some() {
            rows.insert(
                word.clone(),
                format!("{}\t{}", if category.is_some() { "n" } else { tag }, category.unwrap_or("")),
            );
        }
    }
    for (word, category) in labelled_animates(folders, &segmenter)? {
        rows.entry(word).or_insert_with(|| format!("n\t{category}"));
    }
    Ok(rows)
}

/// The common nouns that often head a phrase which 他, 她 or 他们 refers to. Those only ever called 他们 are bodies.
fn labelled_animates(folders: &Folders, segmenter: &Jieba) -> Result<Vec<(String, &'static str)>> {
    let mut counts: HashMap<String, [u32; 3]> = HashMap::new();
    for labelled in corpus::read(&folders.corpora.join("zh/passages.train.jsonl.gz"))? {
        let text = simplify(&labelled.text);
        let phrases = [&["他", "她"][..], &["他们", "她们"]].map(|pronouns| super::tagger::called(&labelled, pronouns));
        for word in segmenter.tag(&text, false).into_iter().filter(|word| word.tag == "n" && word.word.len() > 3) {
            // A whole phrase of one word may be a name.
            let heads = |phrases: &[Range<usize>], whole| {
                phrases.iter().any(|phrase| phrase.end == word.byte_end && (whole || phrase.start < word.byte_start))
            };
            let [one, many, all] = counts.entry(word.word.into()).or_default();
            (*one, *many, *all) =
                (*one + u32::from(heads(&phrases[0], false)), *many + u32::from(heads(&phrases[1], true)), *all + 1);
        }
    }
    let animate = counts.into_iter().filter(|&(_, [one, many, all])| one + many >= 2 && 12 * (one + many) >= all);
    Ok(animate.map(|(word, [one, ..])| (word, if one > 0 { "person" } else { "organization" })).collect())
}

/// The class of the English noun that heads the first gloss.
fn gloss_class<'a>(glosses: &str, english: &HashMap<String, &'a str>) -> Option<&'a str> {
    let gloss = glosses.split(['/', ';', ',']).next()?;
    let gloss = gloss.strip_prefix('(').and_then(|rest| rest.split_once(") ")).map_or(gloss, |(_, rest)| rest);
    let phrase = [" (", " of ", " who ", " in ", " with ", " for ", " or "]
        .iter()
        .fold(gloss, |phrase, cut| phrase.split(cut).next().unwrap_or(phrase));
    match phrase.rsplit(' ').next().filter(|_| !gloss.starts_with("to "))? {
        "person" | "people" | "man" | "men" | "woman" | "women" | "children" | "sb" | "folk" | "masses" => {
            Some("person")
        }
        head => english.get(head).or_else(|| english.get(head.strip_suffix('s')?)).copied(),
    }
}

fn name_characters(folders: &Folders, dictionary: &[Vec<String>]) -> Result<Rows> {
    let mut uses: BTreeMap<String, [f32; 4]> = BTreeMap::new();
    for row in folders.list("surnames")? {
        uses.entry(simplify(&row[0])).or_default()[0] = number(&row[1]).ln();
    }
    let given = folders.list("name-char-gender")?;
    let [males, females] = [1, 2].map(|column| given.iter().map(|row| number(&row[column])).sum::<f32>());
    for row in given.iter().filter(|row| number(&row[1]) + number(&row[2]) >= 30.0 && simplify(&row[0]) == row[0]) {
        let (male, female) = (number(&row[1]) + 5.0, number(&row[2]) + 5.0);
        let uses = uses.entry(row[0].clone()).or_default();
        (uses[1], uses[3]) = ((male + female).ln(), ((female / females) / (male / males)).ln());
    }
    // The two characters on either side of a name's middle dot are nearly always sounds.
    let (mut sounds, mut all): (HashMap<char, f32>, HashMap<char, f32>) = Default::default();
    let names = dictionary.iter().filter(|row| row[1].contains(['·', '・']) || row[3].contains("(name)"));
    names
        .flat_map(|row| simplify(&row[1]).chars().collect::<Vec<_>>())
        .for_each(|c| *sounds.entry(c).or_default() += 1.0);
    for text in folders.training_texts()? {
        let text: Vec<char> = simplify(&text).chars().collect();
        text.iter().for_each(|&c| *all.entry(c).or_default() += 1.0);
        let dotted = text.windows(5).filter(|around| "·・‧•".contains(around[2]));
        dotted.flatten().for_each(|&c| *sounds.entry(c).or_default() += 1.0);
    }
    for (c, count) in sounds.into_iter().filter(|&(c, count)| is_han(c) && count >= 0.002 * all.get(&c).unwrap_or(&0.0))
    {
        uses.entry(c.into()).or_default()[2] = count.ln();
    }
    let cells = |uses: [f32; 4]| uses.map(|value| ((10.0 * value).round() / 10.0 + 0.0).to_string()).join("\t");
    Ok(uses
        .into_iter()
        .filter(|(_, uses)| *uses != [0.0; 4])
        .map(|(character, uses)| (character, cells(uses)))
        .collect())
}
