//! Runs every marked text, as written and as people save or type it.

mod support;

use std::sync::Arc;

use referent_prose::{Format, SourceSpan, is_han};
use referent_resolver::{Analysis, MentionRef, Reader};
use support::{Mark, cases, unmark};
use unicode_normalization::UnicodeNormalization;

/// What is wrong with the answers for a marked text.
fn faults(marked: &str, format: Format) -> Vec<String> {
    let (text, marks) = unmark(marked);
    let mut analysis = Analysis::new(&text, format, Arc::default());
    analysis.settle(&Reader, 1);
    let span = |mark: &Mark| SourceSpan { start: mark.start, end: mark.end };
    let phrase = |mark: &Mark| analysis.mentions().find(|mention| mention.span() == span(mark));
    let phrases = || marks.iter().filter(|mark| !mark.is_anaphor);
    let label_of = |found: &MentionRef| {
        phrases()
            .find(|mark| span(mark) == found.span())
            .map_or(format!("“{}”", found.text()), |mark| mark.label.clone())
    };

    let answer = |mark: &Mark| {
        if !mark.is_anaphor {
            let Some(found) = phrase(mark) else { return "no mention".into() };
            let same = phrases().find(|other| phrase(other).is_some_and(|other| other.entity() == found.entity()));
            let first = phrases().find(|other| other.label == mark.label).and_then(phrase);
            return if first.is_some_and(|first| first.entity() == found.entity()) {
                same.unwrap().label.clone()
            } else {
                "another chain".into()
            };
        }
        let Some(resolution) = analysis.mention_at(mark.start).and_then(|mention| mention.resolution()) else {
            return "x".into();
        };
        let labels: Vec<String> = resolution.best.iter().flat_map(|best| &best.antecedent).map(label_of).collect();
        if labels.is_empty() { "-".into() } else { labels.join("+") }
    };
    let fault = |mark: &Mark| {
        Some(answer(mark))
            .filter(|answer| *answer != mark.label)
            .map(|answer| format!("{} is {answer}, not {}", &text[mark.start..mark.end], mark.label))
    };
    marks.iter().filter_map(fault).collect()
}

#[track_caller]
fn check_all(respell: impl Fn(&str, Format) -> String) {
    let check = |case: &support::Case| {
        faults(&respell(&case.marked, case.format), case.format)
            .into_iter()
            .map(|fault| format!("{}: {fault}", case.title))
            .collect::<Vec<_>>()
    };
    let faults: Vec<String> = cases().iter().flat_map(check).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn as_written() {
    check_all(|text, _| text.into());
}

#[test]
fn with_a_byte_order_mark_and_crlf() {
    check_all(|text, _| format!("\u{feff}{}", text.replace('\n', "\r\n")));
}

#[test]
fn decomposed() {
    check_all(|text, _| text.nfd().collect());
}

#[test]
fn in_traditional_characters_with_curly_quotes() {
    check_all(|text, _| {
        let curly = text
            .split('"')
            .enumerate()
            .map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() });
        hanconv::s2tw(curly.collect::<String>().replace('\'', "’"))
    });
}

#[test]
fn hard_wrapped() {
    check_all(|text, _| {
        let (mut wrapped, mut width, mut in_label) = (String::new(), 0, false);
        for c in text.chars() {
            if width >= 36 && !in_label && (c == ' ' || is_han(c)) {
                wrapped.push('\n');
                width = 0;
                if c == ' ' {
                    continue;
                }
            }
            wrapped.push(c);
            in_label = (in_label || c == '|') && !"]}".contains(c);
            width =
                if c == '\n' { 0 } else { width + usize::from(!in_label && !"[]{}".contains(c)) * c.len_utf8().min(2) };
        }
        wrapped
    });
}
