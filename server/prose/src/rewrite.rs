//! Puts new words in place of some prose, in a way that keeps the markup whole.

use std::ops::Range;

use crate::{Document, Format, SourceSpan, is_han};

/// How many paragraphs back to look for the way that a code span was written.
const CODE_REACH: usize = 64;

impl Document {
    /// The edit of the source that makes a range of one paragraph read as `text`. None if it would break markup.
    pub fn rewrite(&self, prose: Range<usize>, text: &str) -> Option<(SourceSpan, String)> {
        let written = self.respelled(prose.clone(), text).filter(|_| self.format() != Format::Docx)?;
        Some((self.source_span(prose), written))
    }

    fn respelled(&self, prose: Range<usize>, new: &str) -> Option<String> {
        let old = self.prose(prose.clone());
        let spelled = || if old == new { Some(self.written(prose.clone())) } else { self.escaped(new, prose.start) };
        let whole = || self.is_unbroken(prose.clone()).then(spelled)?;
        self.respelled_in_two(prose.clone(), &old, new).or_else(whole)
    }

    /// Rewrites the last word and the rest apart, which keeps any line break, cue or markup between them.
    fn respelled_in_two(&self, prose: Range<usize>, old: &str, new: &str) -> Option<String> {
        let (old_joint, new_joint) = (last_joint(old)?, last_joint(new)?);
        if old_joint.len() != new_joint.len() || new[new_joint.end..].contains('`') {
            return None;
        }
        let (head, tail) = (prose.start..prose.start + old_joint.start, prose.start + old_joint.end..prose.end);
        let between = self.source_span(head.clone()).end..self.source_span(tail.clone()).start;
        let head = self.respelled(head, &new[..new_joint.start])?;
        let tail = self.respelled(tail, &new[new_joint.end..])?;
        Some(format!("{head}{}{tail}", self.source().byte_slice(between)))
    }

    /// Whether nothing but white space would be lost with a range of prose. In PO, its lines' quotes go with that.
    fn is_unbroken(&self, prose: Range<usize>) -> bool {
        let placed = self.paragraph_at(prose.start);
        let is_po = matches!(self.format(), Format::Po(_));
        let is_blank = |gap: Range<usize>| {
            let gap = String::from(self.source().byte_slice(placed.source + gap.start..placed.source + gap.end));
            gap.trim().is_empty() || (is_po && gap.split_whitespace().eq(["\"", "\""]))
        };
        let gaps = placed.paragraph.gaps(prose.start - placed.prose..prose.end - placed.prose);
        gaps.is_some_and(|mut gaps| gaps.all(is_blank))
    }

    fn written(&self, prose: Range<usize>) -> String {
        let span = self.source_span(prose);
        self.source().byte_slice(span.start..span.end).into()
    }

    /// `text` as it must be written at a prose offset. Its code spans are written as they were last time.
    fn escaped(&self, text: &str, at: usize) -> Option<String> {
        let in_cdata = self.structure.cdata.at(self.source_span(at..at + 1).start) == Some(&true);
        let escape = |text: &str| self.format().escape(text, in_cdata);
        let (mut written, mut rest) = (String::new(), text);
        while let Some((before, (code, after))) = rest.split_once('`').and_then(|(a, b)| Some((a, b.split_once('`')?)))
        {
            let code = format!("`{code}`");
            written += &escape(before)?;
            written += &match self.format() {
                Format::Markdown if !code.contains("` ") && !code.contains(" `") => code,
                _ => self.code_before(&code, at).or_else(|| escape(&code))?,
            };
            rest = after;
        }
        Some(written + &escape(rest)?)
    }

    fn code_before(&self, code: &str, at: usize) -> Option<String> {
        let mut paragraphs = self.paragraphs(0..at + 1).rev().take(CODE_REACH);
        let start = paragraphs.find_map(|(start, text)| Some(start + text.rfind(code)?))?;
        self.is_unbroken(start..start + code.len()).then(|| self.written(start..start + code.len()))
    }
}

/// The last place inside `text` where a line could break: a space, or the gap between two Chinese characters.
fn last_joint(text: &str) -> Option<Range<usize>> {
    let mut ending = text.char_indices().rev();
    match (ending.next()?, ending.next()?) {
        ((at, last), (_, before)) if is_han(last) && is_han(before) => Some(at..at),
        _ => text.rfind(' ').filter(|&at| 0 < at && at + 1 < text.len()).map(|at| at..at + 1),
    }
}
