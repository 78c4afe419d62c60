//! Chains as CorefUD: CoNLL-U with `Entity=` brackets in the last column, and no syntax.

use std::{collections::HashMap, io::Write, ops::Range};

use anyhow::Result;
use referent_resolver::{Category, Entity, MentionRef};
use unicode_segmentation::UnicodeSegmentation;

use super::{Text, referent};

/// Numbers sentences and entities through the whole output, in which each must be unique.
#[derive(Default)]
pub struct Writer {
    sentences: usize,
    entities: usize,
}

/// A mention as the indices of its first, head and last words.
struct Bracket {
    entity: usize,
    kind: &'static str,
    words: [usize; 3],
    /// For the first mention of a group, its members' entities.
    members: Vec<usize>,
}

impl Writer {
    pub fn write(&mut self, text: &Text, out: &mut impl Write) -> Result<()> {
        let (document, mentions) = (text.analysis.document(text.part), text.chains());
        let mut entities: HashMap<Entity, (usize, MentionRef)> = HashMap::new();
        for mention in &mentions {
            entities.entry(mention.entity()).or_insert_with(|| (next(&mut self.entities), *mention));
        }
        let name = [Some(text.file), text.side_name()].into_iter().flatten().collect::<Vec<_>>().join("#");
        let mut heading = format!("# newdoc id = {}\n", name.replace(char::is_whitespace, "_"));
        heading += "# global.Entity = eid-etype-head-other\n# newpar\n";
        let mut rest = &mentions[..];
        for range in text.analysis.sentences(text.part) {
            let own = rest.split_off(..rest.partition_point(|mention| mention.head().start < range.end)).unwrap_or(&[]);
            let sentence = document.prose(range.clone());
            let within =
                |prose: Range<usize>| prose.start.saturating_sub(range.start)..prose.end.min(range.end) - range.start;
            let words = words(&sentence, own.iter().map(|mention| within(mention.prose())));
            let word_at = |at: usize| words.partition_point(|word| word.end <= at).min(words.len() - 1);
            let bracket = |mention: &MentionRef| {
                let ((entity, first), span) = (entities[&mention.entity()], within(mention.prose()));
                let group = mention.resolution().filter(|_| first == *mention);
                let members = group.as_ref().and_then(referent).into_iter().flat_map(|sense| &sense.antecedent);
                Bracket {
                    entity,
                    kind: kind(first.category()),
                    words: [span.start, within(mention.head()).end - 1, span.end - 1].map(word_at),
                    members: members.filter_map(|member| Some(entities.get(&member.entity())?.0)).collect(),
                }
            };
            let brackets: Vec<Bracket> = own.iter().map(bracket).collect();
            writeln!(out, "{heading}# sent_id = {}\n# text = {}", next(&mut self.sentences), sentence.trim())?;
            for (index, word) in words.iter().enumerate() {
                let is_tight = !sentence[word.end..].starts_with(char::is_whitespace);
                let notes = notes(index, &brackets).into_iter().chain(is_tight.then(|| "SpaceAfter=No".into()));
                let notes = notes.reduce(|all, note| format!("{all}|{note}")).unwrap_or_else(|| "_".into());
                writeln!(out, "{}\t{}\t_\t_\t_\t_\t0\t_\t_\t{notes}", index + 1, &sentence[word.clone()])?;
            }
            writeln!(out)?;
            heading = if sentence.ends_with('\n') { "# newpar\n".into() } else { String::new() };
        }
        Ok(())
    }
}

fn next(counter: &mut usize) -> usize {
    *counter += 1;
    *counter
}

fn kind(category: Option<Category>) -> &'static str {
    match category {
        Some(Category::Person) => "person",
        Some(Category::Organization) => "organization",
        Some(Category::Location) => "place",
        Some(Category::Animal) => "animal",
        _ => "",
    }
}

/// Unicode's words, cut again at the edges of mentions: a Korean particle is a word of its own after one.
fn words(sentence: &str, mentions: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let bounds = sentence.split_word_bound_indices().map(|(at, _)| at).chain([sentence.len()]);
    let spaces = sentence.match_indices(char::is_whitespace).map(|(at, space)| at..at + space.len());
    let mut cuts: Vec<usize> = bounds.chain(mentions.chain(spaces).flat_map(|span| [span.start, span.end])).collect();
    cuts.sort_unstable();
    cuts.windows(2).map(|two| two[0]..two[1]).filter(|word| !sentence[word.clone()].trim().is_empty()).collect()
}

/// What opens and closes at a word: inner mentions close first, and outer ones open first.
fn notes(word: usize, brackets: &[Bracket]) -> Vec<String> {
    let mut here: Vec<&Bracket> = brackets.iter().filter(|own| own.words[0] == word || own.words[2] == word).collect();
    let opens_any = here.iter().any(|own| own.words[0] == word && own.words[2] > word);
    here.sort_by_key(|Bracket { words: [first, _, last], .. }| {
        (if first == last { opens_any as usize * 3 } else { 1 + usize::from(*first == word) }, !first, !last)
    });
    let mark = |Bracket { entity, kind, words: [first, head, last], .. }: &&Bracket| {
        let opening =
            if *first == word { format!("(e{entity}-{kind}-{}", head - first + 1) } else { format!("e{entity}") };
        opening + if *last == word { ")" } else { "" }
    };
    let groups = here.iter().filter(|own| own.words[0] == word && own.members.len() > 1);
    let splits = groups.flat_map(|own| own.members.iter().map(|member| format!("e{member}<e{}", own.entity)));
    let notes = [("Entity", here.iter().map(mark).collect()), ("SplitAnte", splits.collect::<Vec<_>>().join(","))];
    notes.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}={value}")).collect()
}
