//! `referent/cast`: the named entities of a whole book, as far as it has been read.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use referent_resolver::{Analysis, Category, Entity, Kind, MentionRef, is_cast};
use serde::{Deserialize, Serialize};
use tower_lsp_server::{jsonrpc::Result, ls_types::*};

use super::{
    handlers::Server,
    library::{Depth, Open},
    view::View,
};

/// How many colours an editor must have for chains.
const COLOURS: usize = 10;
/// A form that makes up less than one in this many of an entity's pronouns is likely a wrong link.
const RARE: usize = 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CastParams {
    text_document: TextDocumentIdentifier,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    id: String,
    name: String,
    is_leading: bool,
    colour: usize,
    count: usize,
    pronouns: Vec<String>,
    aliases: Vec<Alias>,
    first: TextDocumentPositionParams,
}

#[derive(Serialize)]
struct Alias {
    name: String,
    count: usize,
    first: TextDocumentPositionParams,
}

impl Server {
    pub async fn cast(&self, params: CastParams) -> Result<Vec<Member>> {
        let Open { book, .. } = self.0.current(&params.text_document.uri, Depth::Chapters)?;
        Ok(self.0.look(&book, |view| {
            let chains = chains(view.analysis);
            let colours = leading_colours(&chains);
            chains.iter().map(|chain| member(view, chain, colours.get(&chain[0].entity()).copied())).collect()
        }))
    }
}

/// The chains of the cast, the longest first.
pub fn chains(analysis: &Analysis) -> Vec<Vec<MentionRef<'_>>> {
    analysis.named_chains().into_iter().filter(|chain| is_cast(chain)).collect()
}

pub fn is_person(chain: &[MentionRef]) -> bool {
    chain.iter().any(|mention| mention.category() == Some(Category::Person))
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// What the editor calls an entity in its requests. Two entities may have one name.
pub fn id(entity: Entity) -> String {
    format!("{:x}", hash(entity))
}

/// The colour that goes with a name, whatever else is in the text.
pub fn own_colour(entity: Entity) -> usize {
    (hash(entity.name()) % COLOURS as u64) as usize
}

/// The colours of the leading chains, which all differ: each takes its own, or the next free one where a longer chain
/// has taken that. So an edit seldom changes a colour.
pub fn leading_colours<'a>(chains: &[Vec<MentionRef<'a>>]) -> HashMap<Entity<'a>, usize> {
    let mut given = HashMap::new();
    for entity in chains.iter().take(COLOURS).map(|chain| chain[0].entity()) {
        let own = own_colour(entity);
        let free = (own..COLOURS).chain(0..own).find(|colour| given.values().all(|taken| taken != colour));
        given.extend(free.map(|colour| (entity, colour)));
    }
    given
}

fn member(view: &View, chain: &[MentionRef], leading_colour: Option<usize>) -> Member {
    let entity = chain[0].entity();
    let names = || chain.iter().filter(|mention| mention.kind() == Kind::Name);
    let alias = |name: &str| {
        let uses = || names().filter(|mention| mention.name_text() == name);
        Some(Alias { name: name.into(), count: uses().count(), first: view.pointer(uses().next()?) })
    };
    Member {
        id: id(entity),
        name: entity.name(),
        is_leading: leading_colour.is_some(),
        colour: leading_colour.unwrap_or_else(|| own_colour(entity)),
        count: chain.len(),
        pronouns: pronouns(chain),
        aliases: entity.aliases_in(chain).into_iter().filter_map(alias).collect(),
        first: view.pointer(names().next().unwrap_or(&chain[0])),
    }
}

/// The pronouns that are usual in a chain, in the order of "she/her" and "he/him/his".
fn pronouns(chain: &[MentionRef]) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for pronoun in chain.iter().filter(|mention| mention.kind() == Kind::Pronoun) {
        *counts.entry(pronoun.text().to_lowercase()).or_default() += 1;
    }
    let all: usize = counts.values().sum();
    let mut usual: Vec<String> =
        counts.into_iter().filter(|(_, count)| count * RARE >= all).map(|(form, _)| form).collect();
    usual.sort_by_key(|form| (!["she", "they"].contains(&&**form), form.len(), form.clone()));
    usual
}
