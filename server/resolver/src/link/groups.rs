//! Split antecedents: "Ann met Tom. They left."

use super::{
    Antecedent, Choice, Evidence, Feature, Referent,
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
        let lists_all = |seen: &Seen| {
            seen.mention.form == Form::Coordination && members.iter().all(|member| seen.holds(phrase(member)))
        };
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
        let antecedent = members.iter().map(|member| phrase(member).id).collect();
        Some(Candidate::new(Some(self.group_choice(antecedent)), evidence))
    }

    fn group_choice(&self, members: Antecedent) -> Choice {
        Choice::new(
            Referent::Unnamed(self.current().id),
            members,
            Traits { number: Some(Number::Plural), ..Traits::default() },
        )
    }

    /// The Korean paper's merging of NE-SETs: after "미국과 한국" and "한국과 일본", 이 나라들 is all three.
    pub fn widen_set(&self, choice: &mut Choice) {
        let names_in = |list: &Seen| -> Vec<usize> {
            self.window().filter(|&at| list.holds(&self.seen[at]) && self.seen[at].mention.name().is_some()).collect()
        };
        let Some(chosen) = self.antecedent_of(choice).filter(|seen| seen.mention.form == Form::Coordination) else {
            return;
        };
        let entity = |at: &usize| self.find(&self.resolved[*at].referent);
        let mut members = names_in(chosen);
        let before = members.len();
        for list in self.seen[self.window()].iter().rev().filter(|seen| seen.mention.form == Form::Coordination) {
            let (shared, new): (Vec<usize>, Vec<usize>) = names_in(list)
                .into_iter()
                .partition(|name| members.iter().any(|member| entity(member) == entity(name)));
            members.extend(new.into_iter().filter(|_| !shared.is_empty()));
        }
        if members.len() > before {
            members.sort_unstable();
            *choice = self.group_choice(members.iter().map(|&at| self.seen[at].id).collect());
        }
    }
}
