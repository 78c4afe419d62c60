//! SRT and WebVTT: the text of the cues, with sentences running from one into the next.

use std::{ops::Range, sync::LazyLock};

use super::NEIGHBOURS;
use crate::{
    passages::{is_closed, is_unfinished, meet_in_a_sentence},
    scanner::{ENTITY, Rule, Scanner},
    tokens::{Kind, Role, Token, Tokens, lines, wording},
};

/// A tag such as `<i>` or `<v Ann>`, a timestamp, or an override such as `{\an8}`.
const STYLE: &str = r"</?[A-Za-z0-9][^<>\n]*>|\{\\[^{}\n]*\}";

static CUE: LazyLock<Scanner> = LazyLock::new(|| {
    Scanner::new(&[
        // Another speaker.
        (&format!(r"(?m)^ *(?:{STYLE})* *(?:[-‐－]|[–—] |>>|&gt;&gt;)"), Rule::Is(Kind::Break)),
        ("<rt>", Rule::Open(Role::Hidden)),
        ("</rt>", Rule::Close),
        (&format!("{STYLE}|[♪♫]"), Rule::Is(Kind::Markup)),
        (r"\\[Nn]", Rule::Is(Kind::Wrap)),
        (r"\\h", Rule::Is(Kind::Character(' '))),
        ENTITY,
    ])
});

struct Cue {
    /// Where its timing line starts.
    start: usize,
    tokens: Vec<Token>,
}

pub(super) fn read(tokens: &mut Tokens) {
    let cues = cues(tokens);
    let texts: Vec<String> = cues.iter().map(|cue| wording(tokens.source, &cue.tokens).trim().to_owned()).collect();
    for (index, mut cue) in cues.into_iter().enumerate() {
        tokens.mark(cue.start, if index > 0 && runs_on(&texts, index - 1) { Kind::Wrap } else { Kind::Boundary });
        tokens.list.append(&mut cue.tokens);
    }
}

/// The cues. The comments between them go into `tokens`.
fn cues(tokens: &mut Tokens) -> Vec<Cue> {
    let lines: Vec<(Range<usize>, &str)> = lines(tokens.source).map(|(span, line)| (span, line.trim())).collect();
    let (mut cues, mut in_comment) = (Vec::new(), false);
    for (index, (span, line)) in lines.iter().enumerate() {
        let opens_block = index == 0 || lines[index - 1].1.is_empty();
        let names_cue = lines.get(index + 1).is_some_and(|(_, next)| is_timing(next))
            && (opens_block || line.bytes().all(|byte| byte.is_ascii_digit()));
        let keyword = line.split_whitespace().next().filter(|_| opens_block);
        in_comment = !line.is_empty() && (in_comment || matches!(keyword, Some("NOTE" | "STYLE" | "REGION")));
        if is_timing(line) {
            in_comment = false;
            cues.push(Cue { start: span.start, tokens: Vec::new() });
        } else if in_comment {
            tokens.push(span.clone(), Kind::comment(line.trim_start_matches("NOTE")));
        } else if let Some(cue) = cues.last_mut().filter(|_| !names_cue && !line.is_empty()) {
            let mut text = Tokens::new(tokens.source);
            CUE.scan(&mut text, span.clone());
            text.mark(span.end, Kind::Wrap);
            cue.tokens.append(&mut text.list);
        }
    }
    cues
}

/// Whether a line gives a cue's times, or is on its way to.
fn is_timing(line: &str) -> bool {
    let is_time = |c: char| c.is_ascii_digit() || ":,.-> ".contains(c);
    line.starts_with(|c: char| c.is_ascii_digit())
        && (line.contains("-->") || (line.matches(':').count() > 1 && line.chars().all(is_time)))
}

/// Whether the sentence of one cue goes on in the next.
fn runs_on(texts: &[String], index: usize) -> bool {
    let is_sound = texts[index].ends_with([']', '】']);
    // Chinese and Korean subtitles often have no full stops, and then the lack of one says nothing.
    let mut near = texts[index.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
    let has_stops = near.any(|text| text.replace("...", "").contains(['.', '。']));
    !is_sound
        && is_unfinished(&texts[index..])
        && (has_stops || meet_in_a_sentence(&texts[index..]) || is_closed(&texts[index + 1]))
}

pub(super) fn flaw(text: &str) -> Option<String> {
    let is_read = matches!(text.trim(), "" | "WEBVTT") || text.split(['\n', '\r']).any(|line| is_timing(line.trim()));
    (!is_read).then(|| "it has no cue, which begins with a line such as `00:00:01,000 --> 00:00:02,000`".into())
}

/// SRT has no escapes, so text that would read as a tag or a timing cannot be written.
pub(super) fn spelled_in_srt(text: &str) -> Option<&str> {
    (!text.contains(['<', '>', '{', '\\'])).then_some(text)
}
