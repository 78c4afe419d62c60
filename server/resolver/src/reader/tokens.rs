//! A window as the reader's tokens.

use std::sync::LazyLock;

use tokenizers::Tokenizer;

use crate::{
    Language, Window,
    quotes::Quotes,
    text::{Span, plain_mark, simplified},
};

const PARAGRAPH_BREAK: i32 = 2;

pub(super) static TOKENIZER: LazyLock<Tokenizer> = LazyLock::new(|| {
    Tokenizer::from_bytes(include_bytes!("../../model/tokenizer.json")).expect("the embedded tokenizer is malformed")
});

pub(super) struct Token {
    pub id: i32,
    /// Empty for a token that is only a word-start mark or a paragraph break.
    pub span: Span,
}

pub(super) struct Tokenized {
    /// The ids of each chunk. It is tokenized alone, so that they are the same in every window.
    pub chunks: Vec<Vec<i32>>,
    /// How many of those come before the window's text.
    pub skipped: usize,
    /// The tokens of the window's text, with their spans in it.
    pub tokens: Vec<Token>,
}

impl Tokenized {
    pub fn new(window: &Window) -> Self {
        let (mut speller, mut tokens) = (Speller::new(window), Vec::new());
        let mut chunks = Vec::new();
        for chunk in &window.chunks {
            let first = tokens.len();
            chunk.split_inclusive('\n').for_each(|line| tokens.extend(speller.tokenize(line.len())));
            chunks.push(tokens[first..].iter().map(|token| token.id).collect());
        }
        let skipped = tokens.iter().take_while(|token| token.span.start() < window.skipped).count();
        let shift = |token: Token| Token {
            span: Span::new(token.span.start() - window.skipped, token.span.end() - window.skipped),
            ..token
        };
        let tokens = tokens.into_iter().skip(skipped).map(shift);
        Self { chunks, skipped, tokens: tokens.take_while(|token| token.span.end() <= window.text.len()).collect() }
    }
}

/// Goes through a window's chunks in a plain spelling, so that the style of quotes or the script cannot change a result.
struct Speller {
    text: String,
    language: Language,
    at: usize,
    quotes: Quotes,
}

impl Speller {
    fn new(window: &Window) -> Self {
        Self { text: window.chunks.concat(), language: window.language, at: 0, quotes: Quotes::default() }
    }

    /// The tokens of the next `length` bytes, which lie within a paragraph.
    fn tokenize(&mut self, length: usize) -> Vec<Token> {
        let (plain, origins) = self.spell(length);
        let encoding = TOKENIZER.encode(plain.as_str(), false).expect("the tokenizer takes any text");
        let mut tokens: Vec<Token> = Vec::new();
        for (&id, &(from, to)) in encoding.get_ids().iter().zip(encoding.get_offsets()) {
            let span = origins[from.min(origins.len() - 1)].join(origins[to.max(from + 1).min(origins.len()) - 1]);
            // A lone word-start mark claims the next character, which belongs to the token after it.
            if let Some(mark) = tokens.last_mut().filter(|mark| mark.span.end() > span.start()) {
                mark.span = Span::new(mark.span.start().min(span.start()), span.start());
            }
            tokens.push(Token { id: id as i32, span });
        }
        if plain.ends_with('\n') {
            tokens.push(Token { id: PARAGRAPH_BREAK, span: Span::new(self.at, self.at) });
            self.quotes = Quotes::default();
        }
        tokens
    }

    /// The next `length` bytes in plain spelling, and the character that each byte of that comes from.
    fn spell(&mut self, length: usize) -> (String, Vec<Span>) {
        let (mut plain, mut origins) = (String::new(), Vec::new());
        let paragraph = self.text[..self.at].rfind('\n').map_or(0, |at| at + 1);
        for c in self.text[self.at..self.at + length].chars() {
            match plain_mark(simplified(c)) {
                '—' if self.language != Language::Chinese => plain.push_str("--"),
                '"' | '\'' => plain.push(self.quotes.curly(&self.text[paragraph..], self.at - paragraph)),
                c => plain.push(c),
            }
            origins.resize(plain.len(), Span::new(self.at, self.at + c.len_utf8()));
            self.at += c.len_utf8();
        }
        (plain, origins)
    }
}

#[cfg(test)]
mod tests {
    use referent_prose::{Document, Format, SourceSpan};

    use super::*;
    use crate::window::cut;

    fn windows(text: &str) -> Vec<Window> {
        let mut document = Document::new(Format::Plain);
        document.edit(SourceSpan { start: 0, end: 0 }, text);
        let cuts = cut(&document, 0..document.prose_len(), None);
        let around = |at: usize| Window::around(&document, &cuts[at], cuts[..at].iter().rev(), cuts[at + 1..].iter());
        (0..cuts.len()).filter_map(around).collect()
    }

    #[test]
    fn a_segment_is_the_same_chunk_in_every_window() {
        let sentences: [fn(usize) -> String; 3] = [
            |n| format!("In year {n}, \"Ann\" said—softly—that she would go. "),
            |n| format!("第{n}天，王小明说他要走。"),
            |n| format!("{n}일에 수희는 그녀가 떠난다고 말했다.{}", if n % 7 == 0 { "\n\n" } else { " " }),
        ];
        for sentence in sentences {
            let windows = windows(&(0..90).map(sentence).collect::<String>());
            let tokenized: Vec<Tokenized> = windows.iter().map(Tokenized::new).collect();
            let chunks: std::collections::HashSet<_> = tokenized.iter().flat_map(|window| &window.chunks).collect();
            assert!(windows.len() > 5);
            assert_eq!(chunks.len(), windows.len());
            for (window, Tokenized { chunks, skipped, tokens }) in windows.iter().zip(&tokenized) {
                let words: String = tokens.iter().map(|token| &window.text[token.span]).collect();
                assert!(tokens.iter().zip(&chunks.concat()[*skipped..]).all(|(token, id)| token.id == *id));
                assert!(words.contains(sentence(0).trim_end().rsplit([' ', '，']).next().unwrap()));
            }
        }
    }
}
