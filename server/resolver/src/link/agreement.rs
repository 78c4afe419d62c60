//! Whether an anaphor and a candidate agree in gender, number, animacy and category.

use super::{Evidence, Feature};
use crate::mention::{Anaphor, Category, Class, Gender, Number, Traits, agree};

/// What is known of a candidate.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub traits: Traits,
    /// A gender that counts for it where it fits, and never against it.
    pub hint: Option<Gender>,
}

/// Sets the agreement features for an anaphor that wants these traits.
pub(super) fn set(evidence: &mut Evidence, anaphor: Anaphor, wanted: Traits, Profile { traits, hint }: Profile) {
    use Feature::*;
    evidence.flag(SameGender, agree(traits.gender.or(hint), wanted.gender) == Some(true));
    evidence.flag(OtherGender, agree(traits.gender, wanted.gender) == Some(false));

    // English "they" has no number of its own: it is plural, or one person.
    let is_they = anaphor.class == Class::Plural && wanted.number.is_none();
    let one_person = is_they && traits.number == Some(Number::Singular) && traits.category == Some(Category::Person);
    let number = wanted.number.or((is_they && !one_person).then_some(Number::Plural));
    let is_body = anaphor.class == Class::Plural && traits.category == Some(Category::Organization);
    let same_number = if is_body { Some(true) } else { agree(traits.number, number) };
    evidence.flag(SameNumber, same_number == Some(true));
    evidence.flag(OtherNumber, same_number == Some(false));
    evidence.flag(SingularThey, one_person);

    let wants_animate =
        anaphor.class == Class::Personal || (anaphor.class == Class::Plural && wanted.category.is_some());
    let is_animate = matches!(traits.category, Some(Category::Person | Category::Organization | Category::Animal));
    evidence.flag(Animate, wants_animate && is_animate);
    evidence.flag(OtherAnimacy, clashes_in_animacy(anaphor, wanted, traits));

    let same_category = match anaphor.class {
        Class::Demonstrative => {
            let tells = |&(wanted, category): &(Category, Category)| wanted == category || !is_akin(category, wanted);
            wanted.category.zip(traits.category).filter(tells).map(|(wanted, category)| wanted == category)
        }
        Class::Open => traits.category.filter(|&category| category == Category::Person).map(|_| true),
        _ => traits.category.map(|_| !evidence.has(OtherAnimacy)),
    };
    evidence.flag(SameCategory, same_category == Some(true));
    evidence.flag(OtherCategory, same_category == Some(false) && anaphor.class == Class::Demonstrative);
}

/// Neither the same nor a clash: a book is an artifact too, and a country acts as an organization does.
fn is_akin(category: Category, wanted: Category) -> bool {
    use Category::*;
    matches!(
        (category, wanted),
        (Title, Artifact) | (Artifact, Title) | (Organization, Location) | (Location, Organization)
    )
}

/// "He" for a thing, or "it" for a person. Animals may be either.
pub(super) fn clashes_in_animacy(anaphor: Anaphor, wanted: Traits, traits: Traits) -> bool {
    match (anaphor.class, traits.category) {
        (_, None | Some(Category::Animal)) => false,
        (Class::Personal, Some(category)) => category != Category::Person,
        (Class::Neuter, Some(category)) => category == Category::Person,
        (Class::Plural, Some(category)) => {
            wanted.category.is_some() && matches!(category, Category::Artifact | Category::Title)
        }
        _ => false,
    }
}
