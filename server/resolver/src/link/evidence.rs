//! The features that candidates are scored by. `docs/ranking.md` describes each.

use std::ops::{Index, IndexMut};

/// Which way a feature may count. Fitting keeps to it, so that a weight cannot learn to undo another's errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    For,
    Against,
    Either,
}

macro_rules! features {
    ($($variant:ident $name:literal $side:ident,)*) => {
        /// One kind of evidence about a candidate. Its name is its key in a weights file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($variant,)* }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn side(self) -> Side {
                match self { $(Self::$variant => Side::$side,)* }
            }
        }
    };
}

features! {
    // The reader's own.
    Reader "reader" For,
    ReaderMembers "reader_members" For,
    Later "later" Against,
    Nameless "nameless" Against,

    // For "no antecedent".
    Nothing "nothing" Either,
    NothingForPerson "nothing_for_person" Either,
    NothingForPlural "nothing_for_plural" Either,
    NothingForOpen "nothing_for_open" Either,
    NothingForDemonstrative "nothing_for_demonstrative" Either,
    NothingEmpty "nothing_empty" For,
    NothingInSight "nothing_in_sight" For,
    NothingIdiom "nothing_idiom" For,

    // For a group named separately.
    Group "group" Either,
    GroupUse "group_use" For,
    GroupMass "group_mass" For,
    GroupWeakest "group_weakest" For,
    GroupUnseen "group_unseen" For,
    GroupRecency "group_recency" For,
    GroupTogether "group_together" For,
    GroupOfPeople "group_of_people" For,
    GroupAlike "group_alike" For,

    // The Chinese paper's seventeen, in its order.
    SamePronoun "same_pronoun" For,
    Reflexive "reflexive" For,
    Subject "subject" For,
    Parallel "parallel" For,
    SameGender "same_gender" For,
    SameNumber "same_number" For,
    Animate "animate" For,
    PersonName "person_name" For,
    OrganizationName "organization_name" For,
    Collocation "collocation" For,
    SameClause "same_clause" For,
    SameSentence "same_sentence" For,
    SameParagraph "same_paragraph" For,
    ClauseLead "clause_lead" For,
    SentenceLead "sentence_lead" For,
    Repeat "repeat" For,
    Definite "definite" For,

    // The Korean paper's, besides those above.
    CaseMarker "case_marker" For,
    SamePrefix "same_prefix" For,
    SameSuffix "same_suffix" For,
    PartialMatch "partial_match" For,
    Object "object" For,
    MostRecent "most_recent" For,
    PreviousSentence "previous_sentence" For,
    MostFrequent "most_frequent" For,
    SyntacticPattern "syntactic_pattern" For,
    SameCategory "same_category" For,

    // What rules a candidate out under the salience ranker, and counts against it under the default one.
    OtherGender "other_gender" Against,
    OtherNumber "other_number" Against,
    OtherAnimacy "other_animacy" Against,
    OtherCategory "other_category" Against,
    Filtered "filtered" Against,
    Enclosing "enclosing" Against,
    ReflexiveAfar "reflexive_afar" Against,
    Quoted "quoted" Against,
    Speaker "speaker" Against,
    NotAdmitted "not_admitted" Against,

    // From the entity's history.
    Recency "recency" For,
    Frequency "frequency" For,
    Freshness "freshness" For,
    ReaderDirect "reader_direct" For,
    SpokenOf "spoken_of" Against,
    OutOfSight "out_of_sight" For,
    Personhood "personhood" For,
    NameLeaning "name_leaning" For,
    OtherPronoun "other_pronoun" Against,
    SingularThey "singular_they" Either,
    Coordinated "coordinated" For,
    SameNoun "same_noun" For,
    Named "named" For,
    Protagonist "protagonist" For,

    // The ambiguity detector's own.
    Doubt "doubt" Either,
    DoubtReader "doubt_reader" For,
    DoubtRival "doubt_rival" For,
    DoubtEmpty "doubt_empty" Against,
    DoubtCrowd "doubt_crowd" Against,
    DoubtPhrases "doubt_phrases" For,
    DoubtTogether "doubt_together" For,
    DoubtOneClause "doubt_one_clause" For,
    DoubtRoles "doubt_roles" For,
    DoubtAlike "doubt_alike" For,
    DoubtFamiliar "doubt_familiar" Against,
    DoubtOpen "doubt_open" Against,
    DoubtQuoted "doubt_quoted" Against,
}

impl Feature {
    /// The features from this one to `last`, as they are listed.
    fn through(self, last: Self) -> &'static [Self] {
        &Self::ALL[self as usize..=last as usize]
    }

    /// The seventeen features of the Chinese paper.
    pub fn chinese_paper() -> &'static [Self] {
        Self::SamePronoun.through(Self::Definite)
    }

    /// The weighted heuristics of the Korean paper.
    pub fn korean_paper() -> impl Iterator<Item = Self> {
        let own = Self::CaseMarker.through(Self::SyntacticPattern).iter().copied();
        own.chain([Self::Subject, Self::SameSentence])
    }

    /// The agreements, filters and conditions.
    pub fn vetoes() -> &'static [Self] {
        Self::OtherGender.through(Self::NotAdmitted)
    }

    /// What the reader's ranker is limited to.
    pub(crate) fn is_readers(self) -> bool {
        Self::Reader.through(Self::NothingInSight).contains(&self)
            || Self::Group.through(Self::GroupWeakest).contains(&self)
    }

    /// What says how likely "no antecedent" is without the reader.
    pub(crate) fn is_prior(self) -> bool {
        Self::Nothing.through(Self::NothingForDemonstrative).contains(&self) || self == Self::NothingIdiom
    }
}

/// A value for each feature: a candidate's evidence, or the weights that score it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence(pub [f32; Feature::ALL.len()]);

impl Default for Evidence {
    fn default() -> Self {
        Self([0.0; Feature::ALL.len()])
    }
}

impl FromIterator<(Feature, f32)> for Evidence {
    fn from_iter<I: IntoIterator<Item = (Feature, f32)>>(values: I) -> Self {
        let mut evidence = Self::default();
        values.into_iter().for_each(|(feature, value)| evidence[feature] += value);
        evidence
    }
}

impl Evidence {
    pub(crate) fn flag(&mut self, feature: Feature, holds: bool) {
        self[feature] = f32::from(holds);
    }

    pub fn has(&self, feature: Feature) -> bool {
        self[feature] > 0.0
    }

    pub fn is_vetoed(&self) -> bool {
        Feature::vetoes().iter().any(|&veto| self.has(veto))
    }

    pub fn dot(&self, weights: &Self) -> f32 {
        self.0.iter().zip(&weights.0).map(|(value, weight)| value * weight).sum()
    }

    /// Combines each value with the other's.
    pub(crate) fn combine(&mut self, other: &Self, by: impl Fn(f32, f32) -> f32) {
        self.0.iter_mut().zip(other.0).for_each(|(value, other)| *value = by(*value, other));
    }
}

impl Index<Feature> for Evidence {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Evidence {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
