//! `referent/chains` and `referent/nextMention`: colouring the chains on a screen, and walking along one.

use std::collections::HashMap;

use referent_prose::SourceSpan;
use referent_resolver::{At, Entity, MentionRef, Scope};
use serde::{Deserialize, Serialize};
use tower_lsp_server::{jsonrpc::Result, ls_types::*};

use super::{
    cast,
    handlers::Server,
    library::{Depth, Open},
    view::View,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChainsParams {
    text_document: TextDocumentIdentifier,
    range: Range,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chain {
    name: String,
    is_named: bool,
    is_leading: bool,
    colour: usize,
    ranges: Vec<Range>,
}

#[derive(Deserialize)]
pub struct StepParams {
    #[serde(flatten)]
    from: TextDocumentPositionParams,
    /// The id of the entity to follow, instead of the one under the cursor.
    entity: Option<String>,
    #[serde(default)]
    backwards: bool,
}

#[derive(Serialize)]
pub struct Step {
    name: String,
    location: Location,
    number: usize,
    count: usize,
}

impl Server {
    pub async fn chains(&self, params: ChainsParams) -> Result<Vec<Chain>> {
        self.0.in_range(&params.text_document.uri, params.range, chains).await
    }

    pub async fn next_mention(&self, params: StepParams) -> Result<Option<Step>> {
        let Open { book, part, .. } = self.0.current(&params.from.text_document.uri, Depth::Settings)?;
        let encoding = self.0.editor().encoding;
        let offset = book.inspect(|analysis| encoding.offset(analysis.source(part), params.from.position));
        self.0.ask(&book, At { part, offset }, Scope::Surroundings, |view, at| step(view, at, &params)).await
    }
}

fn own_span(mention: &MentionRef) -> SourceSpan {
    mention.document().source_span(mention.own_words())
}

fn chains(view: &View, part: usize, span: SourceSpan) -> Vec<Chain> {
    let colours = cast::leading_colours(&cast::chains(view.analysis));
    let mut by_entity: HashMap<Entity, Vec<MentionRef>> = HashMap::new();
    for mention in view.analysis.mentions_between(part, span) {
        by_entity.entry(mention.entity()).or_default().push(mention);
    }
    let chain = |(entity, mentions): (Entity, Vec<MentionRef>)| {
        let colour = colours.get(&entity).copied();
        let points_back = || mentions[0].resolution().is_some_and(|resolution| resolution.best.is_some());
        (entity.is_named() || mentions.len() > 1 || points_back()).then(|| Chain {
            name: entity.name(),
            is_named: entity.is_named(),
            is_leading: colour.is_some(),
            colour: colour.unwrap_or_else(|| cast::own_colour(entity)),
            ranges: mentions.iter().map(|mention| view.span_range(part, own_span(mention))).collect(),
        })
    };
    let mut chains: Vec<Chain> = by_entity.into_iter().filter_map(chain).collect();
    chains.sort_by_key(|chain| chain.ranges[0].start);
    chains
}

/// The entity's next mention in the book, going round at the end.
fn step(view: &View, at: At, StepParams { entity, backwards, .. }: &StepParams) -> Option<Step> {
    let here = view.analysis.mention_at(at);
    let entity = match entity {
        Some(id) => view.analysis.mentions().map(|mention| mention.entity()).find(|&entity| cast::id(entity) == *id)?,
        None => here?.entity(),
    };
    let chain: Vec<MentionRef> = entity.mentions().collect();
    let (before, after) = match chain.iter().position(|&mention| Some(mention) == here) {
        Some(index) => (index, index + 1),
        None => {
            let passed =
                chain.partition_point(|mention| (mention.part(), own_span(mention).start) < (at.part, at.offset));
            (passed, passed)
        }
    };
    let index = if *backwards { before + chain.len() - 1 } else { after }.checked_rem(chain.len())?;
    let (part, span) = (chain[index].part(), own_span(&chain[index]));
    let location = Location::new(view.uri(part), view.span_range(part, span));
    Some(Step { name: entity.name(), location, number: index + 1, count: chain.len() })
}
