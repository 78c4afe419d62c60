//! Which way each quotation mark faces, and where direct speech is.

use referent_prose::is_han;

use crate::text::{Span, plain_mark, runs};

/// Whether a double and a single quotation are open, at one point of a paragraph.
#[derive(Default)]
pub(crate) struct Quotes([bool; 2]);

impl Quotes {
    /// The curly form of the mark at `at`, in whatever style it was typed. An apostrophe is straight.
    pub fn curly(&mut self, paragraph: &str, at: usize) -> char {
        let mut rest = paragraph[at..].chars();
        let (before, mark, after) = (paragraph[..at].chars().next_back(), rest.next().unwrap_or('"'), rest.next());
        let is_single = plain_mark(mark) == '\'';
        let is_open = &mut self.0[usize::from(is_single)];
        let is_latin = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && c < '\u{250}');
        if is_single && is_latin(before) && (is_latin(after) || !*is_open) {
            return '\'';
        }
        *is_open = match (mark, before.map(plain_mark), after.map(plain_mark)) {
            ('“' | '‘' | '「' | '『', ..) => true,
            ('”' | '」' | '』', ..) => false,
            (_, _, None | Some(' ' | '\n' | ',' | '。' | ';' | ')')) => false,
            (_, None | Some(' ' | '(' | ':'), _) => true,
            // Chinese has no spaces to tell by, and elsewhere a dash can stand on either side.
            (_, Some(before), Some(after)) => {
                !*is_open && (is_han(after) || !(before.is_alphanumeric() || ".,!?。".contains(before)))
            }
        };
        [['”', '“'], ['’', '‘']][usize::from(is_single)][usize::from(*is_open)]
    }
}

/// The direct speech in a part of a text, counted from that part's start. A quoted word or name is not speech.
pub(crate) fn speech(text: &str, part: Span) -> Vec<Span> {
    let mut found = Vec::new();
    for paragraph in runs(text, |c| c != '\n') {
        let (words, mut quotes, mut start) =
            (&text[paragraph], Quotes::default(), Some(0).filter(|_| paragraph.start() == 0));
        let mut is_open = false;
        for (at, _) in words.match_indices(|c| plain_mark(c) == '"') {
            is_open = quotes.curly(words, at) == '“';
            // The text may begin within a quotation, which its first closing mark then shows.
            found.extend(
                start
                    .take()
                    .filter(|_| !is_open)
                    .map(|start| Span::new(paragraph.start() + start, paragraph.start() + at)),
            );
            start = is_open.then_some(at);
        }
        found.extend(start.filter(|_| is_open).map(|start| Span::new(paragraph.start() + start, paragraph.end())));
    }
    found.retain(|&span| {
        span.overlaps(part) && (span.len() > 60 || text[span].contains(|c| "。.!?,…".contains(plain_mark(c))))
    });
    found
        .into_iter()
        .map(|span| span.clamp_to(part))
        .map(|span| Span::new(span.start() - part.start(), span.end() - part.start()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn straight_quotes_read_as_curly_ones() {
        for curly in
            ["“It's the boys' ‘den’,” she said--“go!”", "他说：“好！”她问“为什么”，“走吧。”", "그는 “간다”고 했다."]
        {
            let straight: String = curly.chars().map(|c| if "“”‘’".contains(c) { plain_mark(c) } else { c }).collect();
            let mut quotes = Quotes::default();
            let restore = |(at, c): (usize, char)| if "\"'".contains(c) { quotes.curly(&straight, at) } else { c };
            assert_eq!(straight.char_indices().map(restore).collect::<String>(), curly);
        }
    }
}
