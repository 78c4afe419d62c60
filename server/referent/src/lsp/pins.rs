//! `referent/pins`: all that a pronoun could be pinned to.

use referent_resolver::{MentionRef, Scope, Sense};
use serde::Serialize;
use tower_lsp_server::{jsonrpc::Result, ls_types::*};

use super::{
    actions::distinct,
    cast,
    commands::{Arguments, Wish},
    handlers::Server,
    hover::quote,
    markup::Markup,
    view::View,
};
use crate::wording::percent;

#[derive(Serialize)]
pub struct Pins {
    word: String,
    /// What the ranker weighed, likeliest first.
    candidates: Vec<Pin>,
    /// The rest of the cast.
    others: Vec<Pin>,
    nothing: Command,
}

#[derive(Serialize)]
struct Pin {
    name: String,
    likelihood: Option<String>,
    sentence: Option<String>,
    command: Command,
}

impl Server {
    pub async fn pins(&self, at: TextDocumentPositionParams) -> Result<Option<Pins>> {
        self.0.at_mention(&at, Scope::Antecedent, pins).await
    }
}

/// The `likely` senses and then the others that were weighed, each entity once. A pin cannot name a group.
pub fn pinnable<'a>(anaphor: MentionRef<'a>, likely: Vec<Sense<'a>>) -> Vec<Sense<'a>> {
    let weighed = anaphor.candidates().into_iter().filter_map(|candidate| candidate.sense);
    distinct(likely.into_iter().chain(weighed).filter(|sense| sense.antecedent.len() == 1))
}

fn pins<'a>(view: &'a View<'a>, anaphor: MentionRef<'a>) -> Option<Pins> {
    let (resolution, word) = (anaphor.resolution()?, anaphor.text());
    let command =
        |title: String, sense| Arguments { at: view.pointer(&anaphor), wish: Wish::pin(sense) }.command(&title);
    let pin = |sense, is_weighed: bool| {
        let &Sense { entity, ref antecedent, probability } = sense;
        Pin {
            name: entity.name(),
            likelihood: is_weighed.then(|| percent(probability)),
            sentence: antecedent.first().map(|antecedent| quote(antecedent, Markup::Plain)),
            command: command(view.locale.pin_to(word, entity.name()), Some(sense)),
        }
    };
    let weighed = pinnable(anaphor, resolution.best.into_iter().chain(resolution.others).collect());
    let members = cast::chains(view.analysis).into_iter().map(|chain| chain[0].entity());
    let others: Vec<Sense> = members
        .filter(|&entity| weighed.iter().all(|sense| sense.entity != entity))
        .map(|entity| Sense { entity, antecedent: Vec::new(), probability: 0.0 })
        .collect();
    Some(Pins {
        word: word.into(),
        candidates: weighed.iter().map(|sense| pin(sense, true)).collect(),
        others: others.iter().map(|sense| pin(sense, false)).collect(),
        nothing: command(view.locale.pin_to_nothing(word), None),
    })
}
