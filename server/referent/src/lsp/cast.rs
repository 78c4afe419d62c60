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
    is_person: bool,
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
            chains.iter().zip(colours(&chains)).map(|(chain, colour)| member(view, chain, colour)).collect()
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

/// Each chain's own colour, or the next free one where a longer chain has taken that. So the leading characters all
/// differ, and an edit seldom changes a colour.
pub fn colours(chains: &[Vec<MentionRef>]) -> Vec<usize> {
    let mut given = Vec::new();
    for chain in chains {
        let (own, round) = (own_colour(chain[0].entity()), &given[given.len() / COLOURS * COLOURS..]);
        let free = (own..COLOURS).chain(0..own).find(|colour| !round.contains(colour));
        given.push(free.expect("a round has fewer chains than there are colours"));
    }
    given
}

fn member(view: &View, chain: &[MentionRef], colour: usize) -> Member {
    let entity = chain[0].entity();
    let names = || chain.iter().filter(|mention| mention.kind() == Kind::Name);
    let alias = |name: &str| {
        let uses = || names().filter(|mention| mention.name_text() == name);
        Some(Alias { name: name.into(), count: uses().count(), first: view.pointer(uses().next()?) })
    };
    Member {
        id: id(entity),
        name: entity.name(),
        is_person: is_person(chain),
        colour,
        count: chain.len(),
        pronouns: pronouns(chain),
        aliases: entity.aliases_in(chain).into_iter().filter_map(alias).collect(),
        first: view.pointer(names().next().unwrap_or(&chain[0])),
    }
}

/// The pronouns that are usual in a chain, in the order of their first use, which mostly gives "she" before "her".
fn pronouns(chain: &[MentionRef]) -> Vec<String> {
    let pronouns = chain.iter().filter(|mention| mention.kind() == Kind::Pronoun);
    let mut uses: Vec<String> = pronouns.map(|pronoun| pronoun.text().to_lowercase()).collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    uses.iter().for_each(|pronoun| *counts.entry(pronoun.clone()).or_default() += 1);
    let all = uses.len();
    uses.retain(|pronoun| counts.remove(pronoun).is_some_and(|count| count * RARE >= all));
    uses
}
