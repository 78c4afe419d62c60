//! Salience: the two papers' evidence on each earlier mention, written once. A language says which features it uses.

use std::ops::Range;

use super::{
    Candidate, Choice, Evidence, Feature,
    agreement::{self, Profile},
    discourse::{Discourse, Entity, Seen},
};
use crate::mention::{Anaphor, Category, Class, Form, Marker, Mention, Number, Role, Traits};

/// One earlier mention as a candidate.
pub(super) struct Row {
    /// Its index among the seen mentions.
    pub at: usize,
    pub entity: usize,
    pub evidence: Evidence,
}

impl Discourse<'_> {
    /// The mentions in the language's window of sentences before the current one.
    pub fn window(&self) -> Range<usize> {
        // For the narrator, a speech is part of one sentence however long it is.
        let current = self.current();
        let count = |seen: &Seen| if current.mention.syntax.is_quoted { seen.place.sentence } else { seen.place.turn };
        let first = count(&current) - self.context.language.sentences_back();
        self.seen[..self.now()].partition_point(|seen| count(seen) < first)..self.now()
    }

    /// The salience ranker's candidates: the mentions in the window, with those that a veto rules out marked.
    /// If all are, it looks further back, and at last takes one of another gender: 他 is often written for a woman.
    pub fn salient(&mut self, anaphor: Anaphor) -> Vec<Candidate> {
        let window = self.window();
        let mut rows = self.rows(anaphor, self.names_before(window.start).into_iter().chain(window.clone()));
        let fits = |row: &Row| !row.evidence.is_vetoed();
        // "He" is not content with a phrase of no known kind, or with a pronoun that leads nowhere.
        let suffices = |row: &Row| {
            fits(row)
                && (anaphor.class != Class::Personal || row.evidence.has(Feature::SameCategory))
                && !row.evidence.has(Feature::Nameless)
        };
        if !rows.iter().any(suffices) && anaphor.class != Class::Demonstrative {
            let nearest = (0..window.start).rev().find(|&at| self.rows(anaphor, at..at + 1).iter().any(suffices));
            let sentence = |nearest: usize| {
                self.seen.partition_point(|seen| seen.place.sentence < self.seen[nearest].place.sentence)..nearest + 1
            };
            rows.extend(nearest.map(|nearest| self.rows(anaphor, sentence(nearest))).unwrap_or_default());
        }
        let none_fits = !rows.iter().any(fits);
        let candidate = |Row { at, entity, evidence }| {
            let (seen, entity) = (self.seen[at], &self.entities[entity]);
            let choice = match seen.mention.is_noun_phrase() {
                true => Choice::new(self.resolved[at].referent.clone(), [seen.id].into(), entity.traits),
                false => Choice::new(entity.referent.clone(), entity.antecedent.clone(), entity.traits),
            };
            let is_out = |&veto: &Feature| evidence.has(veto) && !(none_fits && veto == Feature::OtherGender);
            Candidate {
                mention: Some(seen.id),
                is_out: Feature::vetoes().iter().any(is_out),
                ..Candidate::new(Some(choice), evidence)
            }
        };
        rows.into_iter().map(candidate).collect()
    }

    /// In Korean every named entity stays a candidate: the last name of each whose names are all before `end`.
    fn names_before(&self, end: usize) -> Vec<usize> {
        let last_name =
            |entity: &Entity| entity.mentions.iter().rev().copied().find(|&at| self.seen[at].mention.name().is_some());
        let kept = self.entities.iter().filter(|_| self.context.language.compares_morphemes());
        let mut names: Vec<usize> = kept.filter_map(last_name).filter(|&at| at < end).collect();
        names.sort_unstable();
        names
    }

    /// The evidence on these mentions, nearest first, so that the nearer wins a tie.
    pub fn rows(&self, anaphor: Anaphor, range: impl DoubleEndedIterator<Item = usize>) -> Vec<Row> {
        let speaker = self.speaker().filter(|_| anaphor.class == Class::Personal);
        let is_candidate = |&at: &usize| self.seen[at].mention.form != Form::Relay;
        let row = |at: usize| {
            let entity = self.find(&self.resolved[at].referent)?;
            Some(Row { at, entity, evidence: self.salience(anaphor, at, entity, speaker) })
        };
        let mut rows: Vec<Row> = range.rev().filter(is_candidate).filter_map(row).collect();

        // Three features go to whichever of the agreeing candidates does best.
        let mut award = |feature: Feature, measure: &dyn Fn(&Row) -> Option<f32>| {
            let measures: Vec<Option<f32>> =
                rows.iter().map(|row| measure(row).filter(|_| !row.evidence.is_vetoed())).collect();
            let best = measures.iter().flatten().copied().reduce(f32::max);
            rows.iter_mut()
                .zip(measures)
                .for_each(|(row, measure)| row.evidence.flag(feature, measure.is_some() && measure == best));
        };
        let collocate = self.current().mention.syntax.collocate;
        award(Feature::Collocation, &|row| {
            self.context.settings.tables.compatibility(self.seen[row.at].mention.syntax.collocant, collocate?)
        });
        award(Feature::MostRecent, &|row| Some(row.at as f32));
        award(Feature::MostFrequent, &|row| {
            Some(self.entities[row.entity].mentions.len() as f32).filter(|&count| count > 1.0)
        });
        rows
    }

    fn salience(&self, anaphor: Anaphor, at: usize, entity: usize, speaker: Option<usize>) -> Evidence {
        use Feature::*;
        let (current, seen) = (self.current(), self.seen[at]);
        let (ours, theirs) = (current.mention, seen.mention);
        let mut evidence = Evidence::default();
        agreement::set(&mut evidence, anaphor, ours.traits, self.profile(at, entity));

        let distance = current.place.sentence - seen.place.sentence;
        let is_named = |category| theirs.name().is_some() && theirs.traits.category == Some(category);
        let is_disjoint = |index: u16| {
            let other = self.own_start() + usize::from(index);
            // Nor do some of the crowd rob the crowd, or a list with the crowd in it.
            let is_alike = || {
                let taker = &self.seen[other];
                self.shares_noun(&self.entities[entity], taker.mention)
                    || (theirs.form == Form::Coordination && seen.words().contains(taker.noun()))
            };
            self.find(&self.resolved[other].referent) == Some(entity) || (ours.syntax.is_robbed && is_alike())
        };
        for (feature, holds) in [
            (SamePronoun, theirs.anaphor().is_some() && theirs.lemma == ours.lemma),
            (Reflexive, self.is_reflexive_of(anaphor, &seen)),
            (Subject, theirs.role == Role::Subject),
            (
                Protagonist,
                theirs.role == Role::Subject
                    && evidence.has(SameCategory)
                    && anaphor.class != Class::Neuter
                    && ours.traits.category.is_none_or(|category| category == Category::Person),
            ),
            (Nameless, !theirs.is_noun_phrase() && self.entities[entity].antecedent.is_empty()),
            (Object, theirs.role == Role::Object),
            (Parallel, theirs.syntax.frame == ours.syntax.frame && ours.syntax.frame != Role::Other),
            (
                PersonName,
                is_named(Category::Person) && (anaphor.class == Class::Personal || anaphor.class == Class::Open),
            ),
            (OrganizationName, is_named(Category::Organization) && anaphor.class == Class::Plural),
            (SameClause, seen.place.clause == current.place.clause),
            (SameSentence, distance == 0),
            (PreviousSentence, distance == 1),
            (SameParagraph, seen.place.paragraph == current.place.paragraph),
            (ClauseLead, theirs.syntax.leads_clause),
            (SentenceLead, theirs.syntax.leads_sentence),
            (Repeat, self.lemmas.get(&theirs.lemma).is_some_and(|&count| count > 1)),
            (Definite, theirs.syntax.is_definite),
            (Named, theirs.name().is_some()),
            (CaseMarker, theirs.syntax.marker.is_some() && theirs.syntax.marker == ours.syntax.marker),
            (SyntacticPattern, [ours, theirs].iter().all(|mention| mention.syntax.marker == Some(Marker::Conjunct))),
            (Filtered, ours.syntax.disjoint.is_some_and(is_disjoint) || theirs.syntax.is_temporal),
            (Quoted, anaphor.class == Class::Personal && theirs.syntax.is_quoted && !ours.syntax.is_quoted),
            (Speaker, speaker == Some(entity)),
            (Enclosing, seen.holds(&current)),
            (ReflexiveAfar, anaphor.reflexive && distance > 0),
        ] {
            evidence.flag(feature, holds);
        }
        evidence[Recency] = -(distance as f32).ln_1p();
        evidence[Frequency] = (self.entities[entity].mentions.len().max(1) as f32).ln();
        if self.context.language.compares_morphemes() {
            self.compare_morphemes(&mut evidence, anaphor, &seen);
        }
        evidence
    }

    /// Who is speaking, if the current mention is in direct speech: the person who was last a subject in its paragraph.
    fn speaker(&self) -> Option<usize> {
        let current = Some(self.current()).filter(|current| current.mention.syntax.is_quoted)?;
        let mut paragraph =
            (0..self.now()).rev().take_while(|&at| self.seen[at].place.paragraph == current.place.paragraph);
        let is_narrated_subject = |mention: &Mention| {
            !mention.syntax.is_quoted && mention.role == Role::Subject && mention.syntax.leads_clause
        };
        let is_person = |mention: &Mention| {
            mention.traits.category == Some(Category::Person)
                || mention.anaphor().is_some_and(|anaphor| anaphor.class == Class::Personal)
        };
        let at =
            paragraph.find(|&at| is_narrated_subject(self.seen[at].mention) && is_person(self.seen[at].mention))?;
        self.find(&self.resolved[at].referent)
    }

    /// What a mention's own words say of it. A name's gender is what the whole text says.
    fn profile(&self, at: usize, entity: usize) -> Profile {
        let (mention, entity) = (self.seen[at].mention, &self.entities[entity]);
        let traits = match mention.form {
            Form::Name(_) => Traits { gender: entity.traits.gender, ..mention.traits },
            Form::Anaphor(Anaphor { class: Class::Personal, .. }) => Traits::person(mention.traits.gender),
            Form::Anaphor(Anaphor { class: Class::Neuter, .. }) => {
                Traits { category: Some(Category::Artifact), ..mention.traits }
            }
            Form::Anaphor(_) => mention.traits.or(entity.traits),
            _ => mention.traits,
        };
        Profile { traits, hint: mention.syntax.gender_hint.or(entity.hint) }
    }

    /// 刘生明他自己, "Ann herself", or the nearest subject before a reflexive.
    fn is_reflexive_of(&self, anaphor: Anaphor, seen: &Seen) -> bool {
        let (current, next) = (self.current(), self.seen.get(self.now() + 1));
        let touches = |a: &Seen, b: &Seen| {
            a.offset == b.offset && (0..=1).contains(&(b.mention.span.start() as isize - a.mention.span.end() as isize))
        };
        let is_emphatic = next
            .is_some_and(|next| touches(&current, next) && next.mention.anaphor().is_some_and(|next| next.reflexive));
        let subject = || self.seen[..self.now()].iter().rfind(|seen| seen.mention.role == Role::Subject);
        match touches(seen, &current) {
            true => anaphor.reflexive || is_emphatic,
            false => {
                anaphor.reflexive
                    && seen.place.sentence == current.place.sentence
                    && subject().is_some_and(|subject| subject.id == seen.id)
            }
        }
    }

    /// The Korean paper's affix and partial matches, and its rule for admitting a common noun.
    fn compare_morphemes(&self, evidence: &mut Evidence, anaphor: Anaphor, seen: &Seen) {
        use Feature::*;
        let current = self.current();
        let is_plural = |seen: &Seen| seen.mention.traits.number == Some(Number::Plural);
        evidence.flag(SameSuffix, is_plural(&current) && is_plural(seen));
        if anaphor.class == Class::Demonstrative {
            let [ours, theirs] = [&current, seen].map(|seen| seen.noun().trim_end_matches('들'));
            let pairs = || {
                ours.char_indices()
                    .zip(ours.char_indices().skip(1))
                    .map(|((start, _), (next, c))| &ours[start..next + c.len_utf8()])
            };
            evidence.flag(SameNoun, theirs.ends_with(ours));
            evidence.flag(SamePrefix, ours.chars().next() == theirs.chars().next());
            evidence
                .flag(SameSuffix, evidence.has(SameSuffix) || ours.chars().next_back() == theirs.chars().next_back());
            evidence.flag(PartialMatch, theirs.ends_with(ours) || pairs().any(|pair| seen.words().contains(pair)));
        }
        // 들 is a preference only: 몽골 국민이 may be 그들.
        let is_one_person = seen.mention.name().is_some() && seen.mention.traits.category == Some(Category::Person);
        evidence.flag(OtherNumber, evidence.has(OtherNumber) && (is_one_person || anaphor.class == Class::Personal));
        // But 이 나라들 is never one named country.
        if anaphor.class == Class::Demonstrative && is_plural(&current) && seen.mention.name().is_some() {
            evidence.flag(OtherNumber, true);
        }
        evidence.flag(
            Protagonist,
            evidence.has(Protagonist)
                && !(anaphor.class == Class::Plural && seen.mention.traits.number != Some(Number::Plural)),
        );
        evidence.flag(OtherCategory, evidence.has(OtherCategory) && !evidence.has(PartialMatch));
        let is_common = seen.mention.form == Form::Noun
            && !self.context.settings.weights.patterns(self.context.language).is_empty();
        evidence.flag(NotAdmitted, is_common && !seen.mention.syntax.is_admitted && !evidence.has(PartialMatch));
    }
}
