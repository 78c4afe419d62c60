//! The whole edit path: after any edits, every answer is that of a fresh open, and no question panics.
#![no_main]

mod script;

use std::sync::{Arc, LazyLock};

use referent_resolver::{
    Analysis, Comparison, Cores, Limits, MentionRef, Ranker, Read, Reader, Reading, Settings, Window,
};
use script::Script;

/// Sees nothing. The real reader is far too slow to run on every input.
struct Blind;

impl Read for Blind {
    fn read(&self, _: &Window, _: Cores) -> Reading {
        Reading::default()
    }
}

static SETTINGS: LazyLock<[Arc<Settings>; 2]> = LazyLock::new(|| {
    [Ranker::Salience, Ranker::Default].map(|ranker| Arc::new(Settings { ranker, ..Settings::default() }))
});

fn answers(analysis: &Analysis) -> Vec<String> {
    let describe = |mention: MentionRef| {
        let best = mention.definition();
        let replacement = best.as_ref().and_then(|sense| mention.replacement(sense));
        let renamings = mention.name_to_change().map(|name| name.rename("Kim Lee").len());
        let (place, name) = (mention.span(), mention.entity().name());
        format!("{place:?} {name} {replacement:?} {renamings:?} {:?} {:?}", mention.reasons(), mention.anchor())
    };
    let findings = analysis.findings(0, Limits::technical());
    let findings = findings.iter().map(|finding| format!("{:?} {:?}", finding.problem, finding.correction()));
    analysis.mentions().map(describe).chain(findings).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Script { format, text, edits, result }) = Script::new(bytes) else { return };
    let reads = bytes.len() < 200 && bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte)) < 2;
    let reader: &dyn Read = if reads { &Reader } else { &Blind };
    let [mut edited, mut fresh] =
        [&text, &result].map(|text| Analysis::new(text, format, SETTINGS[usize::from(reads)].clone()));
    edited.settle(reader, 1);
    edits.iter().for_each(|(span, typed)| edited.edit(0, *span, typed));
    edited.settle(reader, 1);
    fresh.settle(reader, 1);
    assert_eq!(answers(&edited), answers(&fresh));
    let comparison = Comparison::of_texts(&edited, &fresh);
    drop((comparison.findings(Limits::default()), comparison.unpaired()));
});
