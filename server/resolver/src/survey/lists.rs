//! Lists of noun phrases: "Ann and Tom", and the Korean paper's NE-SETs such as "미국, 한국, 일본".

use std::cmp::Reverse;

use crate::{
    language::{Grammar, Joint},
    mention::{Form, Mention, Role},
    text::Span,
};

pub(super) fn coordinations(mentions: &[Mention], grammar: &dyn Grammar, text: &str) -> Vec<Mention> {
    let mut parts: Vec<&Mention> = mentions.iter().filter(|mention| mention.form != Form::Coordination).collect();
    parts.sort_by_key(|mention| (mention.span.start(), Reverse(mention.span.end())));
    parts.dedup_by(|inner, outer| outer.span.overlaps(inner.span));
    let joint = |a: &Mention, b: &Mention| grammar.joint(Span::new(a.span.end(), b.span.start()));
    let continues = |a: &&Mention, b: &&Mention| {
        let are_parallel_names = a.name().is_some() && b.name().is_some() && a.traits.category == b.traits.category;
        // In "saw Ann, and Tom left" the conjunction joins clauses, which a change from object to subject shows.
        let joins_clauses = a.role == Role::Object && b.role == Role::Subject;
        joint(a, b).is_some_and(|joint| if joint.is_weak { are_parallel_names } else { !joins_clauses })
    };
    let whole = |list: &[&Mention]| {
        let joints: Vec<Joint> = list.windows(2).filter_map(|pair| joint(pair[0], pair[1])).collect();
        // Commas alone make a list only of three or more.
        let last =
            joints.iter().rposition(|joint| !joint.is_weak).or(joints.len().checked_sub(1).filter(|&last| last > 0))?;
        let mut whole = Mention::coordination(list[0].span.join(list[last + 1].span), joints[last].span, text);
        (whole.role, whole.traits.category) = (list[last + 1].role, list[0].traits.category);
        Some(whole)
    };
    parts.chunk_by(continues).filter_map(whole).collect()
}
