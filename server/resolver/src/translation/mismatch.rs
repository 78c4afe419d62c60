//! Where a translation's pronouns part from their source.

use super::{
    Comparison, Pair,
    counterparts::{is_one_person, is_person, sort},
    text::REACH,
};
use crate::{
    Finding, GenderSource, Kind, Language, Limits, MentionRef, Number, Original, Problem, Sense,
    mention::{Class, agree, clash},
};

/// How sure both sides' answers must be before the translation is blamed for their differing.
const SURE: f32 = 0.85;
/// How many bytes a run of pronouns may go on for.
const RUN: usize = 400;

/// What a mention means, if that is beyond doubt.
fn sure_sense<'a>(mention: &MentionRef<'a>) -> Option<Sense<'a>> {
    match mention.resolution() {
        Some(resolution) => resolution.best.filter(|best| best.probability >= SURE),
        None => Some(Sense::of(*mention)),
    }
}

impl<'a> Comparison<'a> {
    /// In order, less those that the translator has ignored or switched off.
    pub fn findings(&self, limits: Limits) -> Vec<Finding<'a>> {
        let in_pair = |pair: &Pair| {
            let matched = self.counterparts(pair);
            let is_translated = |source: &MentionRef<'a>| matched.iter().any(|(_, own)| *own == Some(*source));
            let judged = matched.iter().filter_map(|&(target, source)| {
                let found = source.and_then(|source| {
                    self.choice(target, source, limits).or_else(|| self.mismatch(target, source, pair))
                });
                // 其 and 自己 say nothing of gender, so a pronoun for one is as good as added.
                let is_added = source
                    .is_none_or(|source| self.likely_gender(&source).is_none() && sort(&source) != Class::Personal);
                found.or_else(|| self.added(target, pair, is_translated).filter(|_| is_added))
            });
            judged.collect::<Vec<_>>()
        };
        let mut findings: Vec<Finding> = self.pairs.iter().flat_map(in_pair).collect();
        // One wrong turn carries a run of pronouns with it, and mending the first mends them all.
        let people = |finding: &Finding<'a>| {
            (finding.problem, finding.anaphor.entity(), finding.candidates.first().map(|sense| sense.entity))
        };
        findings.dedup_by(|later, first| {
            first.problem == Problem::OtherPerson
                && people(later) == people(first)
                && later.anaphor.kind() == Kind::Pronoun
                && later.anaphor.head().start < first.anaphor.head().start + RUN
        });
        findings.retain(|finding| !finding.is_silenced());
        findings
    }

    fn finding(&self, problem: Problem, target: MentionRef<'a>, source: MentionRef<'a>) -> Finding<'a> {
        let sense = source.resolution().map_or(Some(Sense::of(source)), |resolution| resolution.best);
        let meant = sense.as_ref().and_then(|sense| self.people.translation(sense.entity)).map(Sense::of);
        let original = Some(Original { mention: source, senses: sense.into_iter().collect() });
        Finding { problem, anaphor: target, candidates: meant.into_iter().collect(), original }
    }

    fn mismatch(&self, target: MentionRef<'a>, source: MentionRef<'a>, pair: &Pair) -> Option<Finding<'a>> {
        let problem = match self.gender(&source) {
            _ if self.is_another(&target, &source, pair).is_some() => Problem::OtherPerson,
            _ if target.kind() != Kind::Pronoun => return None,
            Some(_) if source.data().traits.gender.is_none() && self.has_anyone(pair, &target) => return None,
            Some(gender) if clash(Some(gender), target.data().traits.gender) => Problem::OtherGender(gender),
            _ => Problem::OtherNumber(other_number(&target, &source)?),
        };
        Some(self.finding(problem, target, source))
    }

    /// Whether a pronoun and its counterpart surely mean two different characters.
    fn is_another(&self, target: &MentionRef<'a>, source: &MentionRef<'a>, pair: &Pair) -> Option<()> {
        let is_name = [source, target].map(|mention| mention.kind() == Kind::Name);
        let is_personal = [source, target].map(|mention| sort(mention) == Class::Personal);
        let (meant, read) = (sure_sense(source)?.entity, self.people.original(sure_sense(target)?.entity)?);
        // What only one side takes for a name may be no person at all, unless the name itself has a gender.
        let is_person_named = self.people.translation(meant).as_ref().is_some_and(is_person)
            || meant.gender().is_some_and(|(_, source)| {
                matches!(source, GenderSource::Cast | GenderSource::Title | GenderSource::Name)
            });
        let genders = [self.likely_gender(source), target.data().traits.gender, self.people.likely_gender(read)];
        let is_one_gender = genders.iter().all(|&a| genders.iter().all(|&b| !clash(a, b)));
        // Where the translator changed nothing that leads up to a pronoun, the two answers differ by our mistake.
        let is_recast = || {
            let ours = self.source.leads(source, |entity| [meant, read].contains(&entity).then_some(entity));
            let theirs = self
                .target
                .leads(target, |entity| self.people.original(entity).filter(|own| [meant, read].contains(own)));
            ours.into_iter().zip(theirs).any(|leads| leads == (Some(meant), Some(read)))
        };
        let differs = match (is_name, is_personal) {
            ([true, _], [_, true]) => true,
            ([_, true], [true, _]) => {
                self.source.leads(source, Some)[0] == Some(meant)
                    && self.source.mentions_in(&pair.source).iter().all(|other| other.entity() != read)
            }
            (_, [true, true]) => is_recast(),
            _ => false,
        };
        (differs && is_person_named && is_one_gender && self.people.are_two(meant, read)).then_some(())
    }

    /// The mentions of single people in a pair's source.
    fn persons(&self, pair: &Pair) -> impl Iterator<Item = &MentionRef<'a>> {
        self.source.mentions_in(&pair.source).iter().filter(|mention| match mention.kind() {
            Kind::Pronoun | Kind::Demonstrative => sort(mention) == Class::Personal,
            Kind::Name | Kind::Noun => is_one_person(mention),
        })
    }

    /// Whether a pair's source has somebody of a pronoun's gender.
    fn has_anyone(&self, pair: &Pair, pronoun: &MentionRef) -> bool {
        self.persons(pair).any(|person| agree(self.likely_gender(person), pronoun.data().traits.gender) == Some(true))
    }

    /// A pronoun with no counterpart is normal, unless it contradicts whoever it must be in the source.
    fn added(
        &self,
        target: MentionRef<'a>,
        pair: &Pair,
        is_translated: impl Fn(&MentionRef<'a>) -> bool,
    ) -> Option<Finding<'a>> {
        let gender = target
            .data()
            .traits
            .gender
            .filter(|_| sort(&target) == Class::Personal && target.kind() == Kind::Pronoun)?;
        let (here, is_anyone) = (|| self.persons(pair), self.has_anyone(pair, &target));
        let is_contradicted = |mention: &&MentionRef<'a>| clash(self.gender(mention), Some(gender));
        let is_everyone = here().all(|mention| clash(self.likely_gender(mention), Some(gender)));
        let entity = target.entity();
        let mut others = self.target.mentions_in(&(pair.target.start.saturating_sub(REACH)..pair.target.end)).iter();
        let is_borne_out = self.people.original(entity).and_then(|own| self.people.likely_gender(own)) == Some(gender)
            || others.any(|other| {
                *other != target && other.entity() == entity && other.data().traits.gender == Some(gender)
            });
        let must_be = |mention: &&MentionRef<'a>| match mention.kind() {
            Kind::Pronoun => is_everyone || !(is_anyone || is_borne_out),
            _ => !is_anyone && !is_translated(mention) && mention.data().role == target.data().role,
        };
        let read_as = || self.last_mention(self.people.original(sure_sense(&target)?.entity)?, pair);
        let source = here()
            .filter(is_contradicted)
            .find(must_be)
            .or_else(|| read_as().filter(|mention| !is_anyone && is_contradicted(mention)))?;
        Some(self.finding(Problem::OtherGender(self.gender(source)?), target, *source))
    }

    /// The source leaves open who is meant, or their gender, and the target does not.
    fn choice(&self, target: MentionRef<'a>, source: MentionRef<'a>, limits: Limits) -> Option<Finding<'a>> {
        let adds_gender = target.data().traits.gender.is_some() && source.data().traits.gender.is_none();
        if let Some(doubt) = source.finding(limits).filter(|finding| finding.problem == Problem::Ambiguous) {
            let mut genders = doubt.candidates.iter().map(|sense| self.people.likely_gender(sense.entity));
            let is_told = target.kind() == Kind::Name || (adds_gender && clash(genders.next()?, genders.next()?));
            let original = Some(Original { mention: source, senses: doubt.candidates });
            let finding = Finding { problem: Problem::ChosenPerson, anaphor: target, candidates: Vec::new(), original };
            return is_told.then_some(finding);
        }
        let sense =
            sure_sense(&source).filter(|_| source.language() == Language::English && sort(&source) == Class::Plural)?;
        let is_singular = sense.number()?.0 == Number::Singular && sense.antecedent.iter().all(is_person);
        (adds_gender && is_singular && sort(&target) == Class::Personal && self.gender(&source).is_none())
            .then(|| self.finding(Problem::ChosenGender, target, source))
    }
}

/// The number that a pronoun in the source has and its counterpart lacks. English "they" may be one person.
fn other_number(target: &MentionRef, source: &MentionRef) -> Option<Number> {
    let is_several_people = |pronoun: &MentionRef| {
        let is_plural = |sense: Sense| {
            sense.number().is_some_and(|(number, _)| number == Number::Plural) && sense.antecedent.iter().all(is_person)
        };
        sort(pronoun) == Class::Plural && sure_sense(pronoun).is_some_and(is_plural)
    };
    let is_parallel = source.kind() == Kind::Pronoun && source.data().role == target.data().role;
    match (sort(source), sort(target)) {
        (Class::Plural, Class::Personal) if is_parallel && is_several_people(source) => Some(Number::Plural),
        (Class::Personal, Class::Plural) if is_parallel && is_several_people(target) => Some(Number::Singular),
        _ => None,
    }
}
