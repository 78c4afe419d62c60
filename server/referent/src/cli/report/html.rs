//! One page that needs nothing else: each text with its chains in colour, under its cast.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use referent_prose::Side;
use referent_resolver::{Entity, Language, Limits, MentionRef};

use super::{Text, referent};
use crate::wording::{Locale, percent};

/// The leading chains get these hues. Any more could not be told apart.
const HUES: [u16; 10] = [25, 250, 145, 310, 85, 200, 350, 120, 280, 55];
/// How many of the cast are shown before the rest is folded away.
const LEADING: usize = 12;
/// How many bars a character's plot has.
const BARS: usize = 120;
const MOST_ALIASES: usize = 4;

pub fn page(title: &str, locale: Locale, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(locale.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) script { (PreEscaped(include_str!("page.js"))) } }
        }
    };
    page.into_string() + "\n"
}

/// The chains of some texts that share their entities, and how each mention of them is shown.
pub struct Chains<'a> {
    /// The longest first, those with names before the rest.
    chains: Vec<Vec<MentionRef<'a>>>,
    ranks: HashMap<Entity<'a>, usize>,
    limits: Limits,
    /// Sets these entities apart from others on the page.
    prefix: usize,
}

impl<'a> Chains<'a> {
    pub fn new(texts: &[Text<'a>], limits: Limits, prefix: usize) -> Self {
        let mut chains: HashMap<Entity, Vec<MentionRef>> = HashMap::new();
        texts.iter().flat_map(Text::mentions).for_each(|one| chains.entry(one.entity()).or_default().push(one));
        let mut chains: Vec<Vec<MentionRef>> = chains.into_values().collect();
        let is_shown = |chain: &Vec<MentionRef>| match chain[0].entity().is_named() {
            true => referent_resolver::is_cast(chain),
            false => chain.iter().any(|mention| mention.resolution().is_some_and(|own| referent(&own).is_some())),
        };
        chains.retain(is_shown);
        chains.sort_by_key(|chain| {
            (!chain[0].entity().is_named(), Reverse(chain.len()), chain[0].part(), chain[0].head().start)
        });
        let ranks = chains.iter().map(|chain| chain[0].entity()).zip(0..).collect();
        Self { chains, ranks, limits, prefix }
    }

    pub fn rank(&self, entity: Entity<'a>) -> Option<usize> {
        self.ranks.get(&entity).copied()
    }

    /// Words of the chain with this rank.
    pub fn mark(&self, rank: Option<usize>, words: &str, title: &str, guess: Option<&str>, is_found: bool) -> Markup {
        let hue = rank.and_then(|rank| HUES.get(rank)).map(|hue| format!("--hue:{hue}"));
        let entity = rank.map(|rank| format!("{}-{rank}", self.prefix));
        html! { mark class=[is_found.then_some("found")] style=[hue] data-entity=[entity] data-guess=[guess] title=(title) { (words) } }
    }

    /// Some prose, with those of `mentions` marked that have a rank or are `found`. A paragraph ends with `\n`.
    pub fn marked(
        &self,
        text: &Text<'a>,
        prose: Range<usize>,
        rank: impl Fn(&MentionRef<'a>) -> Option<usize>,
        is_found: impl Fn(&MentionRef<'a>) -> bool,
    ) -> Markup {
        let (document, mut done) = (text.analysis.document(text.part), prose.start);
        let mentions = text.analysis.mentions_near(text.part, prose.clone());
        let mut pieces = Vec::new();
        for mention in mentions.filter(|mention| prose.contains(&mention.head().start)) {
            let (name, resolution) = (|| mention.entity().name(), mention.resolution());
            let answer = resolution.as_ref().filter(|resolution| referent(resolution).is_some());
            let is_doubtful = answer.is_some_and(|own| own.is_doubtful() || own.ambiguity >= self.limits.ambiguity);
            let (own, rank) = (mention.own_words(), rank(&mention));
            if own.start >= done && (rank.is_some() || is_found(&mention)) {
                let title = answer.map_or_else(name, |own| format!("{} · {}", name(), percent(own.confidence)));
                let guess = is_doubtful.then(|| format!("{}?", name()));
                let mark = self.mark(rank, &document.prose(own.clone()), &title, guess.as_deref(), is_found(&mention));
                pieces.push(html! { (document.prose(done..own.start)) (mark) });
                done = own.end.min(prose.end);
            }
        }
        html! { @for piece in pieces { (piece) } (document.prose(done..prose.end)) }
    }

    /// The cast, each with a plot of where in `texts` they appear.
    fn cast(&self, texts: &[Text], locale: Locale) -> Markup {
        let (mut starts, mut length) = (HashMap::new(), 0);
        for text in texts {
            starts.insert(text.part, length);
            length += text.analysis.document(text.part).prose_len();
        }
        let row = |(rank, chain): (usize, &Vec<MentionRef>)| {
            let (entity, mut bars) = (chain[0].entity(), [0.0_f32; BARS]);
            chain
                .iter()
                .for_each(|mention| bars[(starts[&mention.part()] + mention.head().start) * BARS / length] += 1.0);
            let (name, tallest) = (entity.name(), bars.iter().copied().fold(1.0, f32::max));
            let aliases = entity.aliases_in(chain).into_iter().filter(|alias| *alias != name).take(MOST_ALIASES);
            let drawn = bars.iter().enumerate().filter(|(_, count)| **count > 0.0);
            let path: String =
                drawn.map(|(at, count)| format!("M{at} 10v-{:.1}h.8V10z", 2.0 + 8.0 * count / tallest)).collect();
            html! {
                tr {
                    th scope="row" { (self.mark(Some(rank), &name, &name, None, false)) small { (locale.list(aliases.map(String::from)).unwrap_or_default()) } }
                    td { (chain.len()) }
                    td {
                        svg viewBox={ "0 0 " (BARS) " 10" } preserveAspectRatio="none" role="img" aria-label=(locale.where_in_text())
                            style=(HUES.get(rank).map_or("fill:gray".into(), |hue| format!("--hue:{hue}"))) { path d=(path) {} }
                    }
                }
            }
        };
        let named = self.chains.iter().enumerate().take_while(|(_, chain)| chain[0].entity().is_named());
        let rows: Vec<Markup> = named.map(row).collect();
        let (leading, rest) = rows.split_at(rows.len().min(LEADING));
        html! {
            @if !leading.is_empty() {
                table.cast {
                    thead { tr { th { (locale.cast()) } th { (locale.times_mentioned()) } th { (locale.where_in_text()) } } }
                    tbody { @for row in leading { (row) } }
                }
            }
            @if !rest.is_empty() {
                details { summary { (locale.more(rest.len())) } table.cast { @for row in rest { (row) } } }
            }
        }
    }
}

/// For a browser to choose its fonts by.
pub fn language_tag(prose: &str) -> Option<&'static str> {
    match Language::detect(prose)? {
        Language::Chinese if referent_resolver::simplify(prose) != prose => Some("zh-Hant"),
        language => Some(language.code()),
    }
}

/// Texts that share their entities: the chapters of a book, or one side of them.
pub fn section(texts: &[Text], limits: Limits, locale: Locale, number: usize) -> Markup {
    let Some(first) = texts.first() else { return Markup::default() };
    let chains = Chains::new(texts, limits, number);
    let side = first.side.map(|side| if side == Side::Source { locale.source() } else { locale.target() });
    let name = if texts.len() == 1 {
        first.file.into()
    } else {
        format!("{} – {}", first.file, texts[texts.len() - 1].file)
    };
    html! {
        section {
            h1 { (side.map_or(name.clone(), |side| locale.qualified(&name, side))) }
            (chains.cast(texts, locale))
            p.key { (locale.page_key()) }
            @for text in texts {
                @let document = text.analysis.document(text.part);
                @if texts.len() > 1 { h2 { (text.file) } }
                @for (start, paragraph) in document.paragraphs(0..document.prose_len()) {
                    p.prose lang=[language_tag(paragraph)] {
                        (chains.marked(text, start..start + paragraph.len(), |one| chains.rank(one.entity()), |_| false))
                    }
                }
            }
        }
    }
}
