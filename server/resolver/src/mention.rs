//! A mention: words that stand for something, with what its own wording and the reader say of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    cast::Name,
    counts::Collocate,
    text::{Span, fingerprint},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    Male,
    Female,
}

impl Gender {
    pub fn name(self) -> &'static str {
        ["male", "female"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Number {
    Singular,
    Plural,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Person,
    Organization,
    Location,
    Animal,
    /// Anything else: an object, a product, an idea.
    Artifact,
    /// The title of a work.
    Title,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Subject,
    Object,
    Possessor,
    #[default]
    Other,
}

/// What must agree between an anaphor and its referent. `None` is unknown, or for an anaphor, anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Traits {
    pub gender: Option<Gender>,
    pub number: Option<Number>,
    pub category: Option<Category>,
}

impl Traits {
    pub fn person(gender: Option<Gender>) -> Self {
        Self { gender, number: Some(Number::Singular), category: Some(Category::Person) }
    }

    /// These traits, with gaps filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            gender: self.gender.or(other.gender),
            number: self.number.or(other.number),
            category: self.category.or(other.category),
        }
    }
}

/// Whether two values agree, if both are known.
pub(crate) fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> Option<bool> {
    Some(a? == b?)
}

/// Whether two values are known and differ.
pub(crate) fn clash<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    agree(a, b) == Some(false)
}

/// The families of anaphors, which look for different things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Class {
    /// he, 她, 그녀
    Personal,
    /// it, 它, 그것
    Neuter,
    /// they, 他们, 그들
    Plural,
    /// 其, 自己, 자신: no gender, number or kind
    Open,
    /// 그 사람, 이 회사
    Demonstrative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Anaphor {
    pub class: Class,
    pub reflexive: bool,
    pub possessive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Anaphor(Anaphor),
    /// "I", "you", "who": never shown, but the reader links through them.
    Relay,
    Name(Arc<Name>),
    Noun,
    /// "Ann and Tom"
    Coordination,
}

/// The reader's belief that a mention points at the token at `start`, in bytes from its segment's start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub start: i16,
    pub length: u16,
    pub probability: f32,
}

/// The reader's probabilities for one token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Impression {
    pub links: Box<[Link]>,
    /// That it heads a mention at all.
    pub mention: f32,
    pub subject: f32,
    pub person: f32,
    /// That it stands for several things named separately.
    pub group: f32,
    /// That it refers to nothing.
    pub empty: f32,
    pub ambiguous: f32,
}

/// How many paragraphs, sentences and clauses of the segment come before a mention's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub paragraph: i32,
    pub sentence: i32,
    pub clause: i32,
    /// Sentences again, with all of a quotation counted into the sentence that holds it.
    pub turn: i32,
}

impl std::ops::Add for Place {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            paragraph: self.paragraph + other.paragraph,
            sentence: self.sentence + other.sentence,
            clause: self.clause + other.clause,
            turn: self.turn + other.turn,
        }
    }
}

/// The case that a Korean particle marks. A topic counts as a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Subject,
    Object,
    Genitive,
    Oblique,
    /// 와 or 과
    Conjunct,
}

/// What salience needs to know of a mention's surroundings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Syntax {
    /// Its role, or for a possessor, that of the phrase that it is in.
    pub frame: Role,
    pub marker: Option<Marker>,
    pub leads_clause: bool,
    pub leads_sentence: bool,
    pub is_definite: bool,
    pub is_temporal: bool,
    /// It stands in direct speech.
    pub is_quoted: bool,
    /// It stands in a pattern such as "it is raining".
    pub is_idiom: bool,
    /// The words around it match a learned context pattern.
    pub is_admitted: bool,
    /// For a pronoun, the index in its segment of a phrase that it cannot refer to.
    pub disjoint: Option<u16>,
    /// For a possessive, that what it owns is being taken away, so that it is surely not the taker.
    pub is_robbed: bool,
    /// The key of the name that it is declared to be short for.
    pub alias_of: Option<u64>,
    pub gender_hint: Option<Gender>,
    pub collocate: Option<Collocate>,
    /// The fingerprint of the word that stands for it in the count tables.
    pub collocant: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mention {
    pub span: Span,
    /// The part that no other mention shares: the head word, a whole name, or the "and" of a coordination.
    pub head: Span,
    /// The fingerprint of the head word, without case or plural ending.
    pub lemma: u64,
    /// The fingerprint of the whole phrase, unless it holds a pronoun and so can mean several things.
    pub wording: Option<u64>,
    pub form: Form,
    pub traits: Traits,
    pub role: Role,
    pub place: Place,
    pub syntax: Syntax,
    /// "a dog" introduces something, and so has no antecedent.
    pub indefinite: bool,
    pub impression: Impression,
}

impl Mention {
    pub fn new(span: Span, head: Span, lemma: &str, form: Form, traits: Traits) -> Self {
        Self {
            span: span.join(head),
            head,
            lemma: fingerprint(lemma),
            wording: None,
            form,
            traits,
            role: Role::Other,
            place: Place::default(),
            syntax: Syntax::default(),
            indefinite: false,
            impression: Impression::default(),
        }
    }

    pub fn named(span: Span, head: Span, name: Name, category: Option<Category>) -> Self {
        let is_person = name.has_title() || category == Some(Category::Person);
        let traits = if is_person { Traits::person(None) } else { Traits { category, ..Traits::default() } };
        Self { lemma: name.key(), ..Self::new(span, head, "", Form::Name(Arc::new(name)), traits) }
    }

    pub fn coordination(span: Span, conjunction: Span, text: &str) -> Self {
        let plural = Traits { number: Some(Number::Plural), ..Traits::default() };
        Self::new(span, conjunction, &text[span], Form::Coordination, plural)
    }

    pub fn relay(span: Span, word: &str) -> Self {
        Self::new(span, span, word, Form::Relay, Traits::default())
    }

    pub fn anaphor(&self) -> Option<Anaphor> {
        if let Form::Anaphor(anaphor) = self.form { Some(anaphor) } else { None }
    }

    pub fn name(&self) -> Option<&Arc<Name>> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    /// A name without the words before it: "Bank of England" in "the old Bank of England".
    pub fn name_span(&self) -> Span {
        Span::new(self.head.start(), self.span.end())
    }

    /// Whether it is an anaphor that needs no antecedent, should it find none.
    pub fn seems_empty(&self) -> bool {
        self.anaphor().is_some() && (self.impression.empty > 0.5 || self.syntax.is_idiom)
    }

    /// Whether it can be an antecedent: it says what it stands for.
    pub fn is_noun_phrase(&self) -> bool {
        !matches!(self.form, Form::Anaphor(_) | Form::Relay)
    }
}
