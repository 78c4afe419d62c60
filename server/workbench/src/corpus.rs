//! Labelled text in JSON Lines: one document a line, with offsets in code points.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use referent_prose::SourceSpan;
use referent_resolver::Language;
use serde::Deserialize;

/// Code points in the file, and bytes once it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Span(pub usize, pub usize);

impl From<SourceSpan> for Span {
    fn from(span: SourceSpan) -> Self {
        Self(span.start, span.end)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Labelled {
    #[serde(default)]
    pub id: String,
    #[serde(rename = "lang")]
    pub language: Language,
    #[serde(default)]
    pub genre: String,
    pub text: String,
    /// The mentions of each entity.
    #[serde(default)]
    pub chains: Vec<Vec<Span>>,
    /// Every anaphor, where the corpus marks them all.
    pub anaphors: Option<Vec<Span>>,
    /// The anaphors that are in no chain.
    #[serde(default)]
    pub others: Vec<Other>,
    #[serde(default)]
    pub questions: Vec<Question>,
    /// Names, each with "person", "organization" or "place".
    #[serde(default)]
    pub kinds: Vec<(usize, usize, String)>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Other {
    pub span: Span,
    #[serde(rename = "use")]
    pub usage: Usage,
    #[serde(default)]
    pub referents: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Usage {
    None,
    NotAnaphor,
    Group,
    Ambiguous,
}

/// One pronoun, with the phrases that it does and does not mean.
#[derive(Clone, Debug, Deserialize)]
pub struct Question {
    pub pronoun: Span,
    #[serde(default)]
    pub right: Vec<Span>,
    #[serde(default)]
    pub wrong: Vec<Span>,
    pub ambiguous: Option<bool>,
}

impl Labelled {
    /// A text with no labels yet.
    pub fn new(language: Language, text: String) -> Self {
        let (id, genre, chains, anaphors, others, questions, kinds) = Default::default();
        Self { id, language, genre, text, chains, anaphors, others, questions, kinds }
    }

    pub fn words(&self, span: Span) -> &str {
        &self.text[span.0..span.1]
    }

    fn offsets_to_bytes(&mut self) -> Result<()> {
        let bytes: Vec<usize> = self.text.char_indices().map(|(at, _)| at).chain([self.text.len()]).collect();
        let others = self.others.iter_mut().flat_map(|other| other.referents.iter_mut().chain([&mut other.span]));
        let asked = self
            .questions
            .iter_mut()
            .flat_map(|asked| asked.right.iter_mut().chain(&mut asked.wrong).chain([&mut asked.pronoun]));
        let spans = self.chains.iter_mut().chain(&mut self.anaphors).flatten().chain(others).chain(asked);
        let kinds = self.kinds.iter_mut().map(|(start, end, _)| (start, end));
        for (start, end) in spans.map(|Span(start, end)| (start, end)).chain(kinds) {
            ensure!(start < end && *end < bytes.len(), "the span [{start}, {end}] is empty or outside the text");
            (*start, *end) = (bytes[*start], bytes[*end]);
        }
        Ok(())
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// The lines of a file, which is unpacked if its name ends in `.gz`. Errors name the file and the line.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<String>> + use<>> {
    Ok(lines_of(path, open(path)?))
}

fn lines_of<R: Read + Send + 'static>(path: &Path, file: R) -> impl Iterator<Item = Result<String>> + Send + use<R> {
    let reader: Box<dyn BufRead + Send> = match path.extension().is_some_and(|extension| extension == "gz") {
        true => Box::new(BufReader::new(flate2::read::MultiGzDecoder::new(file))),
        false => Box::new(BufReader::new(file)),
    };
    let path = path.to_owned();
    reader.lines().zip(1..).map(move |(line, number)| {
        let line = line.with_context(|| format!("{}:{number}", path.display()))?;
        Ok(line.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(line))
    })
}

/// The documents of the JSON Lines in `file`, one at a time.
pub fn documents<R: Read + Send + 'static>(
    path: &Path,
    file: R,
) -> impl Iterator<Item = Result<Labelled>> + Send + use<R> {
    let parse = |line: &str| {
        let mut fields: serde_json::Map<String, serde_json::Value> = serde_json::from_str(line)?;
        let detected = || fields.get("text")?.as_str().and_then(Language::detect);
        let language = if fields.contains_key("lang") { None } else { Some(detected().unwrap_or(Language::English)) };
        fields.extend(language.map(|language| ("lang".into(), language.code().into())));
        let mut labelled: Labelled = serde_json::from_value(fields.into())?;
        labelled.offsets_to_bytes()?;
        anyhow::Ok(labelled)
    };
    let name = path.display().to_string();
    let filled =
        lines_of(path, file).zip(1..).filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    filled.map(move |(line, number)| parse(&line?).with_context(|| format!("{name}:{number}")))
}

/// A whole corpus: CorefUD if the file's name says so, and otherwise JSON Lines.
pub fn read(path: &Path) -> Result<Vec<Labelled>> {
    let name = path.display().to_string();
    match name.trim_end_matches(".gz").ends_with(".conllu") {
        true => crate::conllu::parse(&name, lines(path)?),
        false => documents(path, open(path)?).collect(),
    }
}
