//! Inlay hints, and the cast as symbols.

use referent_prose::SourceSpan;
use referent_resolver::{Kind, Language, MentionRef};
use tower_lsp_server::ls_types::*;

use super::{cast, view::View};
use crate::project::Hints;

pub fn hints(view: &View, part: usize, span: SourceSpan) -> Vec<InlayHint> {
    let (wanted, limits) = (view.project.config.hints.unwrap_or_default(), view.project.config.limits());
    let hint = |anaphor: MentionRef| {
        let resolution = anaphor.resolution()?;
        let is_doubtful = resolution.is_doubtful() || resolution.ambiguity >= limits.ambiguity;
        let best = resolution.best.filter(|best| best.has_words() && (wanted == Hints::All || is_doubtful))?;
        Some(InlayHint {
            position: view.position(part, anaphor.span().end),
            label: format!("[{}{}]", best.entity.name(), if is_doubtful { "?" } else { "" }).into(),
            padding_left: Some(anaphor.language() == Language::English),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        })
    };
    view.analysis.mentions_between(part, span).filter(|_| wanted != Hints::Off).filter_map(hint).collect()
}

/// A named entity as a symbol, at its first name.
pub struct Symbol {
    name: String,
    count: String,
    kind: SymbolKind,
    location: Location,
}

/// The named entities whose aliases pass `test`, most mentioned first: of one part, or of the whole book.
pub fn symbols(view: &View, part: Option<usize>, test: impl Fn(&str) -> bool) -> Vec<Symbol> {
    let symbol = |chain: &Vec<MentionRef>| {
        let here = || chain.iter().filter(|mention| part.is_none_or(|part| mention.part() == part));
        let first = here().find(|mention| mention.kind() == Kind::Name).or(here().next())?;
        let name = first.entity().name();
        let is_wanted = test(&name) || first.entity().aliases_in(chain).into_iter().any(&test);
        let count = match here().count() {
            all if all == chain.len() => view.locale.mentions(all),
            some => view.locale.in_the_book(view.locale.mentions(some), chain.len()),
        };
        let kind = if cast::is_person(chain) { SymbolKind::OBJECT } else { SymbolKind::NAMESPACE };
        is_wanted.then(|| Symbol { name, count, kind, location: view.location(first) })
    };
    cast::chains(view.analysis).iter().filter_map(symbol).collect()
}

#[allow(deprecated, reason = "the protocol's types still have a `deprecated` field to fill")]
impl Symbol {
    pub fn nested(self) -> DocumentSymbol {
        let Self { name, count, kind, location: Location { range, .. } } = self;
        DocumentSymbol {
            name,
            detail: Some(count),
            kind,
            range,
            selection_range: range,
            tags: None,
            deprecated: None,
            children: None,
        }
    }

    pub fn flat(self) -> SymbolInformation {
        let Self { name, count, kind, location } = self;
        SymbolInformation { name, container_name: Some(count), kind, location, tags: None, deprecated: None }
    }
}
