//! Which way each quotation mark faces. The reader follows dialogue better when it can see that.

use referent_prose::is_han;

use crate::text::plain_mark;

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
