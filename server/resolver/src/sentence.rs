//! Where sentences and clauses end, in any of our languages.

use referent_prose::is_han;

use crate::{
    language::english,
    text::{Span, code_spans, is_hangul, plain_mark},
};

/// Splits text into sentences that cover all of it. Each keeps its closing quotes and the space or `\n` after it.
pub(crate) fn sentences(text: &str) -> Vec<Span> {
    let mut code = code_spans(text).into_iter().peekable();
    let mut found = Vec::new();
    let (mut start, mut quoted) = (0, false);
    let mut characters = text.char_indices().map(|(at, c)| (at, plain_mark(c))).peekable();
    while let Some((at, c)) = characters.next() {
        quoted ^= c == '"';
        while code.next_if(|span| span.end() <= at).is_some() {}
        if c != '\n' && (!is_stop(c) || code.peek().is_some_and(|span| span.contains(at))) {
            continue;
        }
        let mut last = c;
        // In Chinese, a quote after a stop opens the next sentence unless one is open already.
        while let Some((_, mark)) = characters.next_if(|&(next, mark)| {
            let closes = mark == '"' && (quoted || text[text.ceil_char_boundary(next + 1)..].starts_with([' ', '\n']));
            !matches!(last, ' ' | '\n') && (closes || is_stop(mark) || "')]_* \n".contains(mark))
        }) {
            quoted &= mark != '"';
            last = mark;
        }
        let end = characters.peek().map_or(text.len(), |&(next, _)| next);
        if last == '\n' || ends_sentence(&text[start..at], c, last == ' ', &text[end..]) {
            found.push(Span::new(start, end));
            start = end;
            quoted &= last != '\n';
        }
    }
    found.extend((start < text.len()).then(|| Span::new(start, text.len())));
    found
}

fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '。')
}

fn ends_sentence(before: &str, stop: char, spaced: bool, after: &str) -> bool {
    let last = before.chars().next_back();
    if stop == '。' || last.is_some_and(is_hangul) || (last.is_some_and(is_han) && (stop != '.' || spaced)) {
        return true;
    }
    let word = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    spaced && !after.starts_with(char::is_lowercase) && !(stop == '.' && english::is_abbreviation(word))
}

/// Whether a mark separates clauses within a sentence.
pub(crate) fn ends_clause(c: char) -> bool {
    matches!(plain_mark(c), ',' | ';' | ':')
}

#[cfg(test)]
mod tests {
    #[track_caller]
    fn check(marked: &str) {
        let text = marked.replace('|', "");
        let found: Vec<&str> = super::sentences(&text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found.join("|"), marked);
    }

    #[test]
    fn stops_end_sentences_but_abbreviations_and_code_do_not() {
        check("Mr. J. Lee paid 3.50 for `a. B`. |\"Why?\" she asked. |“Go!” |Then\n|End");
        check("他说：“好！”|她走了。|\"等等。\"|没人应\n");
        check("김 씨가 왔다. |그는 3.5를 냈다.");
    }
}
