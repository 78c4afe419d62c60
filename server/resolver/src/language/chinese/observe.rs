//! What `referent learn` counts in Chinese text.

use super::{Chinese, gender::is_one_person};
use crate::{
    cast::ClueKind,
    counts::Relation,
    language::Grammar,
    mention::{Gender, Number},
    sentence::sentences,
    text::simplify,
};

pub(crate) enum Observation<'a> {
    /// A noun, and the verb or noun that it goes with.
    Collocation(Relation, &'a str, &'a str),
    /// A name in one of the gender patterns.
    Gender(&'a str, Gender),
    /// An adjective that describes somebody of known gender.
    Modifier(&'a str, Gender),
}

pub(crate) fn observe(paragraph: &str, see: &mut impl FnMut(Observation)) {
    let paragraph = simplify(paragraph);
    for sentence in sentences(&paragraph) {
        let chinese = Chinese::new(&paragraph[sentence]);
        for mut mention in chinese.chunks().into_iter().chain(chinese.marked()) {
            mention.role = chinese.role(mention.span);
            if let Some((relation, other)) =
                chinese.collocate(&mention).filter(|_| mention.form != crate::mention::Form::Relay)
            {
                see(Observation::Collocation(relation, chinese.collocant(&mention), other));
            }
            // Only names are counted: the usual gender of those in a job says nothing of the one at hand.
            let name = mention.name().filter(|_| is_one_person(&mention));
            let by_pattern = || {
                chinese
                    .gender_pattern(&mention)
                    .filter(|&(_, kind)| kind == ClueKind::Pattern)
                    .map(|(gender, _)| gender)
            };
            let stated = name.and_then(|name| name.title_gender().filter(|_| !name.is_married()).or_else(by_pattern));
            if let Some((name, gender)) = name.filter(|name| name.whole().len() > 3).zip(stated) {
                see(Observation::Gender(name.whole(), gender));
            }
            let gender =
                stated.or(name.and_then(|name| name.title_gender().or(name.usual_gender()))).or(mention.traits.gender);
            if let Some(gender) = gender.filter(|_| mention.traits.number != Some(Number::Plural)) {
                chinese.modifiers(&mention).for_each(|word| see(Observation::Modifier(word, gender)));
            }
        }
    }
}
