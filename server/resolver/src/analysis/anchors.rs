//! Places in a text by the words around them, which is how corrections are stored.

use std::ops::Range;

use super::{Analysis, MentionRef};
use crate::{
    Anchor,
    declared::{Mark, comparable},
    mention::Mention,
};

/// The most characters kept on either side. A window always holds more, so marks depend on the window alone.
const CONTEXT: usize = 32;

impl Analysis {
    /// The prose on either side of a mention of a segment.
    fn around(&self, segment: usize, mention: &Mention) -> [String; 2] {
        let Range { start, .. } = self.segments[segment].cut.range;
        let (document, start, end) =
            (self.document_of(segment), start + mention.span.start(), start + mention.span.end());
        let before = document.prose(start.saturating_sub(4 * CONTEXT)..start);
        let from = before.char_indices().rev().take(CONTEXT).last().map_or(0, |(at, _)| at);
        [before[from..].to_owned(), document.prose(end..end + 4 * CONTEXT).chars().take(CONTEXT).collect()]
    }

    /// The marks on a segment's mentions, with their indices.
    pub(super) fn marks_in(&self, segment: usize) -> Vec<(usize, &Mark)> {
        let survey = self.segments[segment].survey.iter().filter(|_| self.settings.declared.has_marks());
        let mentions =
            survey.flat_map(|survey| survey.mentions.iter().map(|mention| (&survey.text[mention.span], mention)));
        let file = &self.parts[self.segments[segment].part].file;
        let marks = |(index, (word, mention))| {
            self.settings
                .declared
                .marks(file, word, move || self.around(segment, mention))
                .map(move |mark| (index, mark))
        };
        mentions.enumerate().flat_map(marks).collect()
    }
}

impl<'a> MentionRef<'a> {
    pub(super) fn marks(&self) -> impl Iterator<Item = &'a Mark> {
        let index = self.index;
        self.analysis.marks_in(self.segment).into_iter().filter(move |&(at, _)| at == index).map(|(_, mark)| mark)
    }

    /// Its own sentence, as far as the limit goes, or more if that is found elsewhere in the file too.
    pub fn anchor(&self) -> Anchor {
        let (wide, (before, after)) = (self.analysis.around(self.segment, self.data()), self.sentence());
        let narrow = [
            if wide[0].len() < before.len() { &wide[0] } else { before },
            if wide[1].len() < after.len() { &wide[1] } else { after },
        ];
        let document = self.analysis.document_of(self.segment);
        let needle = comparable(&[narrow[0], self.text(), narrow[1]].concat());
        let is_unique = comparable(&document.prose(0..document.prose_len())).matches(&needle).nth(1).is_none();
        let [before, after] =
            if is_unique { narrow } else { [&*wide[0], &*wide[1]] }.map(|side| side.replace('\n', " "));
        Anchor { file: self.analysis.parts[self.part()].file.clone(), before, word: self.text().to_owned(), after }
    }
}
