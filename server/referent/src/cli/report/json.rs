//! The JSON form of an analysis. `docs/command-line.md` describes it.

use std::collections::HashMap;

use referent_resolver::{Entity, Kind, Language, MentionRef, Sense};
use serde::Serialize;

use super::Text;
use crate::cli::places::has_lines;

#[derive(Serialize)]
pub struct Report<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'static str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    paragraph: Option<usize>,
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
    pub fn new(text: &Text<'a>) -> Self {
        let listed = text.chains();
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
        let source = text.analysis.source(text.part);
        let line = |mention: &MentionRef| source.byte_to_line(mention.span().start) + 1;
        let row = |(id, mention): (usize, &MentionRef<'a>)| MentionRow {
            id,
            text: mention.text(),
            kind: mention.kind(),
            language: mention.language(),
            start: source.byte_to_char(mention.span().start),
            end: source.byte_to_char(mention.span().end),
            line: line(mention),
            paragraph: (!has_lines(mention.document())).then(|| line(mention)),
            entity: entity_ids[&mention.entity()],
            answer: mention.resolution().map(|resolution| Answer {
                antecedent: resolution.best.as_ref().map(antecedent).unwrap_or_default(),
                probability: rounded(resolution.confidence),
                empty: resolution.is_empty,
                alternatives: resolution.others.iter().filter_map(alternative).collect(),
            }),
        };
        Self {
            file: text.file,
            side: text.side_name(),
            mentions: listed.iter().enumerate().map(row).collect(),
            entities,
        }
    }
}
