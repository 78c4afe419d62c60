//! LaTeX: running text, in which a command that we do not know is dropped and the text in its braces kept.

use std::sync::LazyLock;

use unicode_normalization::char::compose;

use super::escape_with;
use crate::{
    scanner::{Rule, Scanner},
    tokens::{Kind, Role, Tokens},
};

/// Environments without prose.
const VERBATIM: &str = "[Vv]erbatim|lstlisting|minted|alltt|comment|filecontents|Highlighting|tikzpicture|picture|\
    thebibliography|algorithmic|displaymath|math|equation|eqnarray|align|alignat|flalign|gather|multline";
/// Environments that take arguments in braces.
const WITH_ARGUMENTS: &str = "tabular[x*]?|tabulary|longtable|array|minipage|multicols|wrapfigure|subfigure|list|\
    otherlanguage\\*?|spacing|CJK\\*?|adjustwidth|CSLReferences";
const HEADINGS: &str = "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|caption|title|subtitle|epigraph|frametitle";
const FOOTNOTES: &str = "footnote|footnotetext|endnote|sidenote|marginpar|marginnote|thanks";
const NOUNS: &str = "texttt|code|(?:eq|page|auto|name|v|[cC])?ref|citet|citeauthor|[tT]extcite|ensuremath|gls|ac";
/// Commands whose one argument is not prose.
const HIDDEN: &str = "label|index|input|include|includegraphics|[vh]space|color|pagestyle|thispagestyle|todo|date|author|\
    bibliography|bibliographystyle|addbibresource|usepackage|selectlanguage|pagenumbering|bibitem|cline|[hv]?phantom|\
    hypertarget|hyperlink|textcolor|colorbox|foreignlanguage|raisebox|scalebox|parbox";
/// Commands none of whose arguments is prose.
const SETTINGS: &str = "(?:re)?new(?:command|environment|theorem)|providecommand|(?:set|addto)(?:length|counter)|\
    addcontentsline|definecolor|hypersetup|markboth|fontsize|rule|PassOptionsTo[A-Za-z]+";
/// Up to two optional arguments.
const OPTIONS: &str = r"(?:\[[^\[\]\r]*\]){0,2}";
/// The space after a command's name, which only ends it.
const END: &str = r"(?:\{\}|(?-u:\b)[ \t]*)";

static SCANNER: LazyLock<Scanner> = LazyLock::new(|| {
    let command = |names: &str| format!(r"\\(?:{names})\*?{OPTIONS} ?\{{");
    let word = |names: &str| format!(r"\\(?:{names}){END}");
    Scanner::new(&[
        (r"\r", Rule::Is(Kind::Boundary)),
        (r"%+([^\n\r]*)\n?[ \t]*", Rule::By(Kind::comment)),
        // What is not prose.
        (r"\\documentclass", Rule::Hides(|_| [r"\documentclass".into(), r"\begin{document}".into()])),
        (r"(?s)\\end\{document\}.*", Rule::Is(Kind::Markup)),
        (r"\\iffalse(?-u:\b)", Rule::Hides(|_| [r"\iffalse".into(), r"\fi".into()])),
        (&format!(r"\\begin\{{((?:{VERBATIM})\*?)\}}"), Rule::Hides(environment)),
        (
            r"\\(?:verb\*?|lstinline)(?:\|([^|\n\r]*)\||!([^!\n\r]*)!|\+([^+\n\r]*)\+|/([^/\n\r]*)/|=([^=\n\r]*)=)",
            Rule::By(Kind::code),
        ),
        (r"\$\$(?:[^$\\\r]|\\[^\r])+\$\$|\\\[(?:[^\\\r]|\\[^\[\]\r])*\\\]", Rule::Is(Kind::Character(' '))),
        (r"\\\(((?:[^\\\r]|\\[^()\r])*)\\\)", Rule::By(Kind::code)),
        // As in Pandoc, spaces tell a stray dollar from one that opens or closes maths.
        (r"\$((?:[^$\\\s]|\\[^\r])(?:[ \t\n]*(?:[^$\\\s]|\\[^\r]))*)\$|\$ ([^$\r]+) \$", Rule::By(Kind::code)),
        (r"\\(?:url|href|nolinkurl)\{[^{}\r]*\}", Rule::Is(Kind::Markup)),
        // Commands with arguments.
        (&format!(r"\\begin\{{(?:{WITH_ARGUMENTS})\}}{OPTIONS}\{{"), Rule::Open(Role::Arguments)),
        (&format!(r"\\begin\{{[^{{}}\s]*\}}{OPTIONS}|\\end\{{[^{{}}\s]*\}}|&"), Rule::Is(Kind::Break)),
        (
            &format!(r"\\(?:{SETTINGS})\*?(?:\\[A-Za-z@]+)?{OPTIONS}\{{|\\def\\[A-Za-z@]+[#0-9]*\{{"),
            Rule::Open(Role::Arguments),
        ),
        (r"\\multi(?:column|row)\{[^{}\r]*\}\{", Rule::Open(Role::Hidden)),
        (&command("texorpdfstring"), Rule::Open(Role::FirstArgument)),
        (&command(HEADINGS), Rule::Open(Role::Paragraph)),
        (&command(FOOTNOTES), Rule::Open(Role::Footnote)),
        (&command(NOUNS), Rule::Open(Role::Code)),
        (&format!("[~ ]?{}", command("[A-Za-z]*cite[a-z]*")), Rule::Open(Role::Hidden)),
        (&command(HIDDEN), Rule::Open(Role::Hidden)),
        (&format!(r"{OPTIONS}\{{"), Rule::Open(Role::Style)),
        (r"\}", Rule::Close),
        // Characters.
        (
            r#"\\['`^"~=.](?:\{\\?[A-Za-z]\}|\\i ?|[A-Za-z])|\\[cHkruv](?:\{\\?[A-Za-z]\}| [A-Za-z])"#,
            Rule::By(accented),
        ),
        (r#"\{(\\['`^"~=.]\\?[A-Za-z])\}"#, Rule::By(accented)),
        (r"\\([A-Z][a-z]+TeX|TeX)(?:\{\})?", Rule::Literal),
        (&word("item|par|newpage|clearpage|tabularnewline|hline|(?:top|mid|bottom)rule"), Rule::Is(Kind::Break)),
        (&format!(r"\\\\\*?{OPTIONS}|{}", word("newline|linebreak")), Rule::Is(Kind::Wrap)),
        (&format!(r"\\([A-Za-z@]+)(?:\{{\}}|\*?{OPTIONS}[ \t]*)"), Rule::By(symbol)),
        (r"\\[&%$#_{}]", Rule::By(Kind::escaped)),
        (r"\\[ ,;:\n]|~", Rule::Is(Kind::Character(' '))),
        (r"\\[^\r]?|\$", Rule::Is(Kind::Markup)),
        ("---?|``?|''|’’", Rule::By(ligature)),
    ])
});

/// The text with each blank line ended by a carriage return, at which the patterns stop.
pub(super) fn prepared(source: &str) -> String {
    let mark = |line: &str| if line.trim().is_empty() { line.replace('\n', "\r") } else { line.to_owned() };
    source.split_inclusive('\n').map(mark).collect()
}

pub(super) fn read(tokens: &mut Tokens) {
    SCANNER.scan(tokens, 0..tokens.source.len());
}

fn environment(name: &str) -> [String; 2] {
    ["begin", "end"].map(|edge| format!("\\{edge}{{{name}}}"))
}

/// A letter under an accent command, such as `\"e` or `\c{c}`.
fn accented(written: &str) -> Kind {
    let marks = "\u{301}\u{300}\u{302}\u{308}\u{303}\u{304}\u{307}\u{327}\u{30b}\u{328}\u{30a}\u{306}\u{30c}";
    let mark = "'`^\"~=.cHkruv".find(&written[1..2]).and_then(|index| marks.chars().nth(index));
    let letter = written.chars().rfind(char::is_ascii_alphabetic).unwrap_or(' ');
    Kind::Character(mark.and_then(|mark| compose(letter, mark)).unwrap_or(letter))
}

fn ligature(written: &str) -> Kind {
    Kind::Character(match written {
        "---" => '—',
        "--" => '–',
        "``" => '“',
        "''" | "’’" => '”',
        _ => '‘',
    })
}

const SYMBOLS: [(&str, char); 28] = [
    ("textbackslash", '\\'),
    ("textasciitilde", '~'),
    ("textasciicircum", '^'),
    ("textasciigrave", '`'),
    ("textless", '<'),
    ("textgreater", '>'),
    ("textbar", '|'),
    ("textquotesingle", '\''),
    ("textquotedbl", '"'),
    ("textquoteleft", '‘'),
    ("textquoteright", '’'),
    ("textquotedblleft", '“'),
    ("textquotedblright", '”'),
    ("textemdash", '—'),
    ("textendash", '–'),
    ("textellipsis", '…'),
    ("ldots", '…'),
    ("dots", '…'),
    ("quad", ' '),
    ("ss", 'ß'),
    ("ae", 'æ'),
    ("oe", 'œ'),
    ("aa", 'å'),
    ("AA", 'Å'),
    ("o", 'ø'),
    ("O", 'Ø'),
    ("l", 'ł'),
    ("L", 'Ł'),
];

/// The character that a command stands for, if any.
fn symbol(name: &str) -> Kind {
    SYMBOLS.iter().find(|&&(known, _)| known == name).map_or(Kind::Markup, |&(_, c)| Kind::Character(c))
}

pub(super) fn escape(text: &str) -> String {
    escape_with(text, "&%$#_{}\\~^`<>|", |c| match SYMBOLS.iter().find(|&&(_, known)| known == c) {
        Some((name, _)) => format!("\\{name}{{}}"),
        None => format!("\\{c}"),
    })
}
