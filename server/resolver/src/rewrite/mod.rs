//! Words to put in place of others, with the grammar around them kept right.

mod english;
mod korean;
mod rename;

use referent_prose::SourceSpan;
pub use rename::Renaming;

use crate::{
    Finding, Kind, Language, MentionRef, Number, Problem, Sense,
    declared::Called,
    mention::{Class, Gender, Role},
    text::Span,
};

/// A change to one part's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub part: usize,
    pub span: SourceSpan,
    pub text: String,
}

/// New words for a mention, and how many bytes after it they replace too.
struct Words {
    text: String,
    takes: usize,
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text, takes: 0 }
    }
}

impl Finding<'_> {
    /// The edit that makes the pronoun agree with its referent, or with the source that it translates.
    pub fn correction(&self) -> Option<Edit> {
        match self.problem {
            Problem::OtherGender(gender) => self.anaphor.changed_to(Some(gender), false, None),
            Problem::OtherNumber(Number::Plural) => self.anaphor.changed_to(None, true, None),
            Problem::Gender | Problem::Number | Problem::Animacy => {
                let sense = self.candidates.first()?;
                let gender = sense
                    .gender()
                    .map(|(gender, _)| gender)
                    .or_else(|| sense.entity.usual_pronoun_gender(&self.anaphor));
                let is_plural = sense.number().is_some_and(|(number, _)| number == Number::Plural);
                self.anaphor.changed_to(gender, is_plural, sense.entity.called())
            }
            _ => None,
        }
    }
}

impl MentionRef<'_> {
    /// The rest of its segment.
    fn following(&self) -> &str {
        &self.survey.text[self.data().span.end()..]
    }

    /// An edit of `span` and of what the words take after it, unless it would break markup.
    fn edit(&self, span: Span, Words { text, takes }: Words) -> Option<Edit> {
        let prose = self.prose_range(Span::new(span.start(), span.end() + takes));
        let (span, text) = self.analysis.document_of(self.segment).rewrite(prose, &text)?;
        Some(Edit { part: self.part(), span, text })
    }

    /// The edit that puts a referent's name or description in place of this anaphor, if that can be done grammatically.
    pub fn replacement(&self, sense: &Sense) -> Option<Edit> {
        let anaphor = self.data().anaphor().filter(|anaphor| !anaphor.reflexive)?;
        let members: Vec<&str> = sense
            .antecedent
            .iter()
            .map(MentionRef::short_form)
            .collect::<Option<_>>()
            .filter(|members: &Vec<_>| !members.is_empty())?;
        let words = match self.language() {
            Language::English => english::replacement(self, sense, &members)?,
            Language::Korean => korean::refit(self.text(), &korean::list(&members), self.following()),
            Language::Chinese => {
                let definite = |member: &str| {
                    member
                        .strip_prefix('一')
                        .filter(|rest| {
                            rest.starts_with([
                                '个', '個', '位', '名', '只', '隻', '家', '本', '条', '條', '辆', '輛', '些',
                            ])
                        })
                        .map_or(member.to_owned(), |rest| format!("那{rest}"))
                };
                let owns = anaphor.class == Class::Open && self.data().role == Role::Possessor;
                (members.into_iter().map(definite).collect::<Vec<_>>().join("和") + if owns { "的" } else { "" }).into()
            }
        };
        self.edit(self.data().span, words)
    }

    /// The edit that puts another pronoun in place of this one.
    fn changed_to(&self, gender: Option<Gender>, is_plural: bool, called: Option<&Called>) -> Option<Edit> {
        let words = match self.language() {
            Language::English => english::correction(self, gender, is_plural, called)?,
            Language::Chinese => {
                let plural = if self.survey.text.contains(['們', '這', '說', '個']) { "們" } else { "们" };
                format!(
                    "{}{}",
                    if gender == Some(Gender::Female) { '她' } else { '他' },
                    if is_plural { plural } else { "" }
                )
                .into()
            }
            Language::Korean => korean::refit(self.text(), if is_plural { "그들" } else { "그" }, self.following()),
        };
        (words.text != self.text()).then(|| self.edit(self.data().span, words))?
    }

    /// A noun phrase as it can be repeated: a name without the words before it, and not a code span that was cut short.
    fn short_form(&self) -> Option<&str> {
        let text = &self.survey.text;
        let is_cut =
            text[self.data().span].contains('`') && self.span().end - self.span().start > self.text().len() + 8;
        let is_person = self.kind() == Kind::Name && self.category() == Some(crate::Category::Person);
        (!is_cut).then(|| &text[if is_person { self.data().name_span() } else { self.data().span }])
    }
}
