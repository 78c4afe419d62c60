//! The features that candidates are scored by.

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// One kind of evidence about a candidate. Its name is its key in a weights file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $variant,)* }

        impl Feature {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

features! {
    /// The log of the reader's link mass on the entity.
    Reader "reader",
    /// The same mass, as it is.
    ReaderShare "reader_share",
    /// The log of the part that points straight at noun phrases.
    ReaderDirect "reader_direct",
    /// For an entity out of the reader's sight, the log of the mass that it gave to nothing in sight.
    OutOfSight "out_of_sight",
    /// How much the reader takes the entity for a person, where the pronoun wants one, or not, where it wants a thing.
    Personhood "personhood",
    /// The entity comes later in the text.
    Later "later",
    /// No noun phrase has named the entity.
    Nameless "nameless",

    Nothing "nothing",
    NothingForPerson "nothing_for_person",
    NothingForPlural "nothing_for_plural",
    NothingForOpen "nothing_for_open",
    NothingForDemonstrative "nothing_for_demonstrative",
    /// The reader's log odds that the anaphor is empty.
    NothingEmpty "nothing_empty",
    /// The log of the mass that the reader gave to nothing in sight.
    NothingInSight "nothing_in_sight",

    Group "group",
    /// The reader's log odds that the anaphor is a group named separately.
    GroupUse "group_use",
    /// The log of the mass on the group's weakest member.
    GroupWeakest "group_weakest",

    SameGender "same_gender",
    OtherGender "other_gender",
    SameNumber "same_number",
    OtherNumber "other_number",
    /// "They" for one person.
    SingularThey "singular_they",
    OtherAnimacy "other_animacy",
    /// The entity's last pronoun was of this kind, or of another.
    SamePronoun "same_pronoun",
    OtherPronoun "other_pronoun",
    /// Less the log of one more than the sentences since its last mention.
    Recency "recency",
    /// The log of its mentions within the horizon.
    Frequency "frequency",
    /// Its last mention was a subject.
    Subject "subject",
    Named "named",
    /// A reflexive, and an entity not mentioned in its sentence.
    ReflexiveAfar "reflexive_afar",
    /// The anaphor is part of the phrase that names the entity.
    Enclosing "enclosing",
    /// A demonstrative whose noun was used of the entity before.
    SameNoun "same_noun",
    SameCategory "same_category",
    OtherCategory "other_category",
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
