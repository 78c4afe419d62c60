//! The JSON form of an analysis. `docs/command-line.md` describes it.

use std::collections::{HashMap, HashSet};

use referent_resolver::{Analysis, Entity, Kind, Language, MentionRef, Sense};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report<'a> {
    file: &'a str,
    entities: Vec<EntityRow>,
    mentions: Vec<MentionRow<'a>>,
}

#[derive(Serialize)]
struct EntityRow {
    id: usize,
    name: String,
    mentions: Vec<usize>,
}

#[derive(Serialize)]
struct MentionRow<'a> {
    id: usize,
    text: &'a str,
    kind: Kind,
    language: Language,
    start: usize,
    end: usize,
    line: usize,
    entity: usize,
    #[serde(flatten)]
    answer: Option<Answer>,
}

#[derive(Serialize)]
struct Answer {
    antecedent: Vec<usize>,
    probability: f64,
    empty: bool,
    alternatives: Vec<Alternative>,
}

#[derive(Serialize)]
struct Alternative {
    entity: usize,
    antecedent: Vec<usize>,
    probability: f64,
}

impl<'a> Report<'a> {
    pub fn new(file: &'a str, analysis: &'a Analysis, part: usize) -> Self {
        let listed = worth_listing(analysis, part);
        let mention_ids: HashMap<MentionRef, usize> = listed.iter().copied().zip(0..).collect();
        let mut entity_ids: HashMap<Entity, usize> = HashMap::new();
        let mut entities: Vec<EntityRow> = Vec::new();
        for (id, mention) in listed.iter().enumerate() {
            let entity = *entity_ids.entry(mention.entity()).or_insert_with(|| {
                entities.push(EntityRow { id: entities.len(), name: mention.entity().name(), mentions: Vec::new() });
                entities.len() - 1
            });
            entities[entity].mentions.push(id);
        }

        let rounded = |probability: f32| (f64::from(probability) * 1000.0).round() / 1000.0;
        let antecedent =
            |sense: &Sense| sense.antecedent.iter().filter_map(|member| mention_ids.get(member).copied()).collect();
        let alternative = |sense: &Sense| {
            Some(Alternative {
                entity: *entity_ids.get(&sense.entity)?,
                antecedent: antecedent(sense),
                probability: rounded(sense.probability),
            })
        };
        let source = analysis.source(part);
        let row = |(id, mention): (usize, &MentionRef<'a>)| MentionRow {
            id,
            text: mention.text(),
            kind: mention.kind(),
            language: mention.language(),
            start: source.byte_to_char(mention.span().start),
            end: source.byte_to_char(mention.span().end),
            line: source.byte_to_line(mention.span().start) + 1,
            entity: entity_ids[&mention.entity()],
            answer: mention.resolution().map(|resolution| Answer {
                antecedent: resolution.best.as_ref().map(antecedent).unwrap_or_default(),
                probability: rounded(resolution.confidence),
                empty: resolution.is_empty,
                alternatives: resolution.others.iter().filter_map(alternative).collect(),
            }),
        };
        Self { file, mentions: listed.iter().enumerate().map(row).collect(), entities }
    }
}

/// The mentions of every entity that has a name, or that some anaphor may mean.
fn worth_listing(analysis: &Analysis, part: usize) -> Vec<MentionRef<'_>> {
    let mut wanted: HashSet<Entity> = HashSet::new();
    for mention in analysis.mentions_in_part(part).filter(|mention| mention.kind() != Kind::Noun) {
        let senses = mention
            .resolution()
            .into_iter()
            .flat_map(|resolution| resolution.best.into_iter().chain(resolution.others));
        wanted.extend(senses.flat_map(|sense| sense.antecedent).chain([mention]).map(|mention| mention.entity()));
    }
    analysis.mentions_in_part(part).filter(|mention| wanted.contains(&mention.entity())).collect()
}
