//! A file as it is written, with its referents added or put in place of its pronouns.

use std::collections::HashMap;

use referent_prose::SourceSpan;
use referent_resolver::{Entity, Kind, Language, Limits, MentionRef, Sense};

use super::{Text, referent};

/// The least confidence at which a pronoun gives way to a name.
const CONFIDENT: f32 = 0.8;

/// With each referent in brackets after its pronoun. `sides` are the texts of one file.
pub fn annotated(sides: &[Text]) -> String {
    let note = |anaphor: MentionRef| {
        let (resolution, end) = (anaphor.resolution()?, anaphor.span().end);
        let space = if anaphor.language() == Language::English { " " } else { "" };
        let doubt = if resolution.is_doubtful() { "?" } else { "" };
        Some((SourceSpan { start: end, end }, format!("{space}[{}{doubt}]", referent(&resolution)?.entity.name())))
    };
    edited(sides, sides.iter().flat_map(Text::mentions).filter_map(note).collect())
}

/// With a name in place of each pronoun that surely means somebody or something named.
pub fn resolved(sides: &[Text], limits: Limits) -> String {
    let mut edits = Vec::new();
    for text in sides {
        let mut last_names: HashMap<Entity, MentionRef> = HashMap::new();
        for mention in text.mentions() {
            last_names.extend((mention.kind() == Kind::Name).then(|| (mention.entity(), mention)));
            let sure =
                mention.resolution().filter(|own| own.confidence >= CONFIDENT && own.ambiguity < limits.ambiguity);
            let Some(sense) = sure.and_then(|resolution| resolution.best) else { continue };
            let names = sense.antecedent.iter().map(|member| {
                (member.kind() == Kind::Name).then_some(*member).or_else(|| last_names.get(&member.entity()).copied())
            });
            let named = names.collect::<Option<_>>().map(|antecedent| Sense { antecedent, ..sense });
            edits.extend(named.and_then(|sense| mention.replacement(&sense)).map(|edit| (edit.span, edit.text)));
        }
    }
    edited(sides, edits)
}

/// Of edits that overlap, the first is made.
fn edited(sides: &[Text], mut edits: Vec<(SourceSpan, String)>) -> String {
    let source = sides[0].analysis.source(sides[0].part).to_string();
    let (mut result, mut done) = (String::new(), 0);
    edits.sort_by_key(|&(span, _)| span);
    for (span, text) in edits {
        if span.start >= done {
            result.extend([&source[done..span.start], &text]);
            done = span.end;
        }
    }
    result + &source[done..]
}
