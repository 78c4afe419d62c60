//! The one command, by which the writer corrects an answer. `docs/editors.md` gives its arguments.

use referent_resolver::{Correction, MentionRef, Rule, Sense};
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{Command, TextDocumentPositionParams};

pub const CORRECT: &str = "referent.correct";

#[derive(Serialize, Deserialize)]
pub struct Arguments {
    #[serde(flatten)]
    pub at: TextDocumentPositionParams,
    #[serde(flatten)]
    pub wish: Wish,
}

/// A correction at a mention, before the words around that are looked up.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Wish {
    Pin {
        character: Option<String>,
        phrase: Option<String>,
    },
    Ignore {
        rule: Rule,
    },
    Same {
        other: String,
        #[serde(default)]
        from_here: bool,
    },
    Different {
        other: String,
        #[serde(default)]
        from_here: bool,
    },
}

impl Arguments {
    pub fn command(self, title: &str) -> Command {
        Command::new(title.into(), CORRECT.into(), Some(vec![serde_json::to_value(self).expect("arguments are JSON")]))
    }
}

impl Wish {
    /// A pin to a character by name, to something unnamed by its words, or with no sense, to nothing.
    pub fn pin(sense: Option<&Sense>) -> Self {
        match sense {
            Some(Sense { entity, .. }) if entity.is_named() => {
                Self::Pin { character: Some(entity.name()), phrase: None }
            }
            _ => Self::Pin { character: None, phrase: sense.map(|sense| sense.antecedent[0].text().to_owned()) },
        }
    }

    /// `file` is what the corrections file calls the mention's own.
    pub fn correction(self, mention: MentionRef, file: String) -> Correction {
        let at = referent_resolver::Anchor { file, ..mention.anchor() };
        let name = own_words(&mention).to_owned();
        match self {
            Self::Pin { character, phrase } => Correction::Pin { at, character, phrase },
            Self::Ignore { rule } => Correction::Ignore { rule, at },
            Self::Same { other, from_here } => Correction::Same { name, other, from: from_here.then_some(at) },
            Self::Different { other, from_here } => {
                Correction::Different { name, other, from: from_here.then_some(at) }
            }
        }
    }
}

/// A name without the words before it, or any other phrase whole.
pub fn own_words<'a>(mention: &MentionRef<'a>) -> &'a str {
    if mention.kind() == referent_resolver::Kind::Name { mention.name_text() } else { mention.text() }
}
