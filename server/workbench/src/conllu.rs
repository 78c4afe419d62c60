//! Labelled text in CorefUD: CoNLL-U with `Entity=` brackets in the last column.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use referent_resolver::Language;

use crate::corpus::{Labelled, Span};

#[derive(Default)]
struct Builder {
    id: String,
    text: String,
    /// What goes before the next token.
    gap: &'static str,
    /// The last word of the multiword token being read, and where that token stands.
    token: (usize, Option<Span>),
    /// The entity, start and line of each mention not yet closed.
    open: Vec<(String, usize, usize)>,
    chains: BTreeMap<String, Vec<Span>>,
}

/// The documents in some lines. An error names `file` and the line.
pub fn parse(file: &str, lines: impl Iterator<Item = Result<String>>) -> Result<Vec<Labelled>> {
    let (mut documents, mut builder) = (Vec::new(), Builder { id: file.into(), ..Builder::default() });
    for (line, number) in lines.zip(1..) {
        let line = line?;
        if let Some(rest) = line.strip_prefix("# newdoc") {
            let id = rest.split_once('=').map_or(file, |(_, id)| id.trim());
            documents
                .extend(std::mem::replace(&mut builder, Builder { id: id.into(), ..Builder::default() }).finish(file)?);
        } else if line.starts_with("# newpar") && !builder.text.is_empty() {
            builder.gap = "\n\n";
        } else if line.trim().is_empty() {
            builder.token.0 = 0;
        } else if !line.starts_with('#') {
            builder.word(&line, number).with_context(|| format!("{file}:{number}"))?;
        }
    }
    documents.extend(builder.finish(file)?);
    Ok(documents)
}

impl Builder {
    fn word(&mut self, line: &str, number: usize) -> Result<()> {
        let columns: Vec<&str> = line.split('\t').collect();
        ensure!(columns.len() == 10, "expected 10 columns with tabs between, and found {}", columns.len());
        let index =
            |text: &str| text.parse::<usize>().with_context(|| format!("`{}` is not a word number", columns[0]));
        let attribute = |name: &str| columns[9].split('|').find_map(|pair| pair.strip_prefix(name));
        // An empty node has no text, and the words of a multiword token share that token's.
        let is_empty = columns[0].contains('.');
        let last = if is_empty { 0 } else { index(columns[0].rsplit('-').next().unwrap_or(""))? };
        if last > self.token.0 {
            self.text += self.gap;
            self.token = (last, Some(Span(self.text.len(), self.text.len() + columns[1].len())));
            self.text += columns[1];
            self.gap = if attribute("SpaceAfter=") == Some("No") { "" } else { " " };
        }
        let span =
            self.token.1.filter(|_| !is_empty).unwrap_or(Span(self.text.len() + self.gap.len(), self.text.len()));
        attribute("Entity=").map_or(Ok(()), |brackets| self.brackets(brackets, span, number))
    }

    fn brackets(&mut self, mut brackets: &str, word: Span, line: usize) -> Result<()> {
        while !brackets.is_empty() {
            let opens = brackets.starts_with('(');
            let rest = &brackets[usize::from(opens)..];
            let (label, rest) = rest.split_at(rest.find(['(', ')']).unwrap_or(rest.len()));
            let entity = label.split('-').next().unwrap_or(label);
            ensure!(!entity.is_empty() && (opens || rest.starts_with(')')), "`{brackets}` is not an entity bracket");
            if opens {
                self.open.push((entity.into(), word.0, line));
            }
            if rest.starts_with(')') {
                let at = self
                    .open
                    .iter()
                    .rposition(|(open, ..)| open == entity)
                    .with_context(|| format!("entity {entity} closes, but is not open"))?;
                let (_, start, _) = self.open.remove(at);
                // Of a discontinuous mention, `e1[1/2]`, only the first part counts.
                let (entity, part) = entity.split_once('[').unwrap_or((entity, "1/"));
                if start < word.1 && part.starts_with("1/") {
                    self.chains.entry(entity.into()).or_default().push(Span(start, word.1));
                }
            }
            brackets = rest.strip_prefix(')').unwrap_or(rest);
        }
        Ok(())
    }

    fn finish(self, file: &str) -> Result<Option<Labelled>> {
        if let Some((entity, _, line)) = self.open.first() {
            bail!("{file}:{line}: entity {entity} opens, but never closes");
        }
        if self.text.is_empty() {
            return Ok(None);
        }
        let language = Language::detect(&self.text)
            .with_context(|| format!("{file}: {} is not in English, Chinese or Korean", self.id))?;
        Ok(Some(Labelled {
            id: self.id,
            chains: self.chains.into_values().collect(),
            ..Labelled::new(language, self.text)
        }))
    }
}
