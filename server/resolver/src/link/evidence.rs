//! The features that candidates are scored by.

use std::ops::{Index, IndexMut};

/// Which way a feature may count. Fitting keeps to it, so that a weight cannot learn to undo another's errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    For,
    Against,
    Either,
}

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal $side:ident,)*) => {
        /// One kind of evidence about a candidate. Its name is its key in a weights file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $variant,)* }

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
    /// The log of the reader's link mass on the entity.
    Reader "reader" For,
    /// For a coordination, how much the log grows with the mass on its members.
    ReaderMembers "reader_members" For,
    /// For an entity out of the reader's sight, the log of the mass that it gave to nothing in sight.
    OutOfSight "out_of_sight" For,
    /// How much the reader takes the entity for a person, where the pronoun wants one, or not, where it wants a thing.
    Personhood "personhood" For,
    /// The entity comes later in the text.
    Later "later" Against,
    /// No noun phrase has named the entity.
    Nameless "nameless" Against,

    Nothing "nothing" Either,
    NothingForPerson "nothing_for_person" Either,
    NothingForPlural "nothing_for_plural" Either,
    NothingForOpen "nothing_for_open" Either,
    NothingForDemonstrative "nothing_for_demonstrative" Either,
    /// The reader's log odds that the anaphor is empty.
    NothingEmpty "nothing_empty" For,
    /// The log of the mass that the reader gave to nothing in sight.
    NothingInSight "nothing_in_sight" For,

    Group "group" Either,
    /// The reader's log odds that the anaphor is a group named separately.
    GroupUse "group_use" For,
    /// The log of the mass on all its members, on the weakest, and on nothing in sight.
    GroupMass "group_mass" For,
    GroupWeakest "group_weakest" For,
    GroupUnseen "group_unseen" For,
    /// The recency of the member that was mentioned longest ago.
    GroupRecency "group_recency" For,
    /// All were last mentioned in one sentence.
    GroupTogether "group_together" For,
    GroupOfPeople "group_of_people" For,
    /// All are of one category.
    GroupAlike "group_alike" For,
    /// A plural pronoun, and a phrase such as "Ann and Tom".
    Coordinated "coordinated" For,

    SameGender "same_gender" For,
    OtherGender "other_gender" Against,
    /// How far its given name leans to the pronoun's gender, from -1 to 1.
    NameLeaning "name_leaning" For,
    SameNumber "same_number" For,
    OtherNumber "other_number" Against,
    /// "They" for one person.
    SingularThey "singular_they" Either,
    OtherAnimacy "other_animacy" Against,
    /// The entity's last pronoun was of this kind, or of another.
    SamePronoun "same_pronoun" For,
    OtherPronoun "other_pronoun" Against,
    /// Less the log of one more than the sentences since its last mention.
    Recency "recency" For,
    /// The log of its mentions within the horizon.
    Frequency "frequency" For,
    /// Its last mention was a subject.
    Subject "subject" For,
    Named "named" For,
    /// A reflexive, and an entity not mentioned in its sentence.
    ReflexiveAfar "reflexive_afar" Against,
    /// The anaphor is part of the phrase that names the entity.
    Enclosing "enclosing" Against,
    /// A demonstrative whose noun was used of the entity before.
    SameNoun "same_noun" For,
    SameCategory "same_category" For,
    OtherCategory "other_category" Against,
}

/// A value for each feature: a candidate's evidence, or the weights that score it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence(pub [f32; Feature::ALL.len()]);

impl Default for Evidence {
    fn default() -> Self {
        Self([0.0; Feature::ALL.len()])
    }
}

impl Evidence {
    pub(crate) fn flag(&mut self, feature: Feature, holds: bool) {
        self[feature] = f32::from(holds);
    }

    /// Sets the first feature for agreement and the second for disagreement.
    pub(crate) fn either(&mut self, [same, other]: [Feature; 2], agreement: Option<bool>) {
        self.flag(same, agreement == Some(true));
        self.flag(other, agreement == Some(false));
    }

    pub fn dot(&self, weights: &Self) -> f32 {
        self.0.iter().zip(&weights.0).map(|(value, weight)| value * weight).sum()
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
