//! Split antecedents: "Ann met Tom. They left."

use super::{
    Choice, Evidence, Feature, Referent,
    discourse::{Discourse, Seen, Support},
    rank::{Candidate, log_mass, log_odds},
};
use crate::mention::{Category, Form, Number, Traits, agree};

/// How many of the reader's favourites, and how many of the latest people, are tried as members.
const FAVOURED: usize = 3;
const LATEST: usize = 3;
/// The least link mass on each member of a group of three.
const THIRD: f32 = 0.15;

#[derive(Clone, Copy)]
struct Member {
    entity: usize,
    /// The indices of its antecedent and of its last mention.
    antecedent: usize,
    last: usize,
    mass: f32,
}

impl Discourse<'_> {
    /// The groups that a plural anaphor could mean, made from these entities.
    pub fn groups(&self, supports: &[Support], unseen: f32) -> Vec<Candidate> {
        let member = |support: &Support| {
            let choice = self.choice(support);
            let antecedent = self.seen[..self.now()].iter().rposition(|seen| *choice.antecedent == [seen.id])?;
            let last = *self.entities[support.entity].mentions.last()?;
            Some(Member { entity: support.entity, antecedent, last, mass: support.mass })
        };
        let mut members: Vec<Member> = supports.iter().filter_map(member).collect();
        let favoured = members.iter().take(FAVOURED).filter(|member| member.mass > 0.0).count();
        let mut people = members.split_off(favoured);
        people.retain(|member| self.is_one_person(member));
        people.sort_by_key(|member| std::cmp::Reverse(member.last));
        members.extend(people.into_iter().take(LATEST));

        let pairs =
            (0..members.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| vec![members[a], members[b]]);
        let three =
            members.get(..3).filter(|three| three.iter().all(|member| member.mass >= THIRD)).map(<[Member]>::to_vec);
        pairs.chain(three).filter_map(|members| self.group(members, unseen)).collect()
    }

    fn is_one_person(&self, member: &Member) -> bool {
        let traits = self.entities[member.entity].traits;
        traits.category == Some(Category::Person) && traits.number != Some(Number::Plural)
    }

    fn group(&self, mut members: Vec<Member>, unseen: f32) -> Option<Candidate> {
        use Feature::*;
        members.sort_by_key(|member| member.antecedent);
        let phrase = |member: &Member| &self.seen[member.antecedent];
        if members
            .windows(2)
            .any(|pair| phrase(&pair[0]).holds(phrase(&pair[1])) || phrase(&pair[1]).holds(phrase(&pair[0])))
        {
            return None;
        }
        // "Ann and Tom" is a candidate already.
        let lists_all = |seen: &Seen| seen.mention.form == Form::Coordination && members.iter().all(|member| seen.holds(phrase(member)));
        if self.seen[members[0].antecedent..self.now()].iter().any(lists_all) {
            return None;
        }
        let current = self.current();
        let distances = || members.iter().map(|member| current.place.sentence - self.seen[member.last].place.sentence);
        let category = |member: &Member| self.entities[member.entity].traits.category;

        let mut evidence = Evidence::default();
        evidence[Group] = 1.0;
        evidence[GroupUse] = log_odds(current.mention.impression.group);
        evidence[GroupMass] = log_mass(members.iter().map(|member| member.mass).sum());
        evidence[GroupWeakest] = log_mass(members.iter().map(|member| member.mass).reduce(f32::min)?);
        evidence[GroupUnseen] = log_mass(unseen);
        evidence[GroupRecency] = -(distances().max()? as f32).ln_1p();
        evidence.flag(GroupTogether, distances().max() == distances().min());
        evidence.flag(GroupOfPeople, members.iter().all(|member| self.is_one_person(member)));
        evidence.flag(
            GroupAlike,
            members.iter().all(|member| agree(category(member), category(&members[0])) == Some(true)),
        );
        let choice = Choice {
            referent: Referent::Unnamed(current.id),
            antecedent: members.iter().map(|member| phrase(member).id).collect(),
            traits: Traits { number: Some(Number::Plural), ..Traits::default() },
            probability: 0.0,
            belief: 0.0,
        };
        Some(Candidate { choice: Some(choice), evidence, probability: 0.0 })
    }
}
