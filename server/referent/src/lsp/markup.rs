//! Writes hover text as Markdown or as plain text. A user's words are never read as markup.

use tower_lsp_server::ls_types::MarkupKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    #[default]
    Plain,
}

impl Markup {
    pub fn kind(self) -> MarkupKind {
        if self == Self::Markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }
    }

    pub fn text(self, text: &str) -> String {
        let mut escaped = String::new();
        for (at, c) in text.char_indices() {
            // A mark that starts a line can open a heading or a list, and `www.` or `@` makes a link.
            let opens_block = text[..at].bytes().all(|byte| byte.is_ascii_digit()) && "#+-.)=".contains(c);
            let makes_link = c == '.' && text[..at].ends_with("www");
            if self == Self::Markdown && ("\\`*_[]<>&~|$@".contains(c) || opens_block || makes_link) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
        escaped
    }

    pub fn strong(self, text: &str) -> String {
        if self == Self::Markdown { format!("**{}**", self.text(text)) } else { text.to_owned() }
    }

    /// A quotation, with its middle part picked out.
    pub fn quote(self, before: &str, middle: &str, after: &str) -> String {
        if self == Self::Plain {
            return format!("> {before}[{middle}]{after}");
        }
        // Emphasis does not open or close between a letter and a punctuation mark.
        let gap = |outer: Option<char>, inner: Option<char>| {
            if outer.is_some_and(char::is_alphanumeric) && inner.is_some_and(|c| !c.is_alphanumeric()) {
                " "
            } else {
                ""
            }
        };
        let (left, right) = (
            gap(before.chars().next_back(), middle.chars().next()),
            gap(after.chars().next(), middle.chars().next_back()),
        );
        format!("> {}{left}{}{right}{}", self.text(before), self.strong(middle), self.text(after))
    }
}
