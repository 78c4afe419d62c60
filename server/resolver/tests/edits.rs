//! Edits leave the answers of a fresh open, and cost a bounded amount of reading.

#[allow(dead_code)]
mod support;

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use fastrand::Rng;
use referent_prose::{Format, SourceSpan};
use referent_resolver::{Analysis, Cores, Read, Reader, Reading, Scope, Window};

/// Reads each window once, however many analyses ask for it.
#[derive(Default)]
struct Remembering(Mutex<HashMap<u64, Reading>>);

impl Read for Remembering {
    fn read(&self, window: &Window, cores: Cores) -> Reading {
        self.0.lock().unwrap().entry(window.key()).or_insert_with(|| Reader.read(window, cores)).clone()
    }
}

/// Sees nothing, and counts the windows that it is shown.
#[derive(Default)]
struct Counting(AtomicUsize);

impl Read for Counting {
    fn read(&self, _: &Window, _: Cores) -> Reading {
        self.0.fetch_add(1, Relaxed);
        Reading::default()
    }
}

fn passages() -> Vec<String> {
    let plain = support::cases().into_iter().filter(|case| case.format == Format::Plain);
    plain.map(|case| support::unmark(&case.marked).0.trim().to_owned()).collect()
}

/// Runs of neighbouring fixtures, so that one language goes on for a while.
fn story(random: &mut Rng, runs: usize) -> String {
    let passages = passages();
    let mut text = String::new();
    for _ in 0..runs {
        for passage in passages.iter().skip(random.usize(..passages.len())).take(14) {
            text.extend([passage, ["\n\n", "\r\n\r\n", " "][random.usize(..3)]]);
        }
    }
    text
}

/// Something that a writer or an input method does, as the span replaced and the text put in.
fn random_edit(random: &mut Rng, text: &str) -> (SourceSpan, String) {
    let typed =
        "😀|𠮷|\r\n|\r|\n|\n\n|\u{2028}|ㅎ|하|한|ᄒ|ᅡ|ᆫ| she |. |。|他|그는 |`|```\n|**|# |Mrs. Lee |Ann ||".split('|');
    let pasted = passages();
    let typed = if random.u8(..5) == 0 {
        random.choice(&pasted).unwrap()
    } else {
        random.choice(typed.collect::<Vec<_>>()).unwrap()
    };
    let start = text.floor_char_boundary(random.usize(..=text.len()));
    let end = text.floor_char_boundary(start + [0, 0, 3, 12, 400][random.usize(..5)]);
    (SourceSpan { start, end }, typed.into())
}

/// Every answer that the analysis can give.
fn answers(analysis: &Analysis) -> Vec<String> {
    let describe = |mention: referent_resolver::MentionRef| {
        let senses = mention
            .resolution()
            .into_iter()
            .flat_map(|resolution| resolution.best.into_iter().chain(resolution.others));
        let senses = senses.map(|sense| {
            (
                sense.entity.name(),
                sense.antecedent.iter().map(|member| member.span()).collect::<Vec<_>>(),
                sense.probability,
            )
        });
        let first = mention.entity().mentions().next().map(|first| first.span());
        format!("{:?} {} {first:?} {:?}", mention.span(), mention.entity().name(), senses.collect::<Vec<_>>())
    };
    analysis.mentions().map(describe).collect()
}

#[test]
fn settled_answers_equal_those_of_a_fresh_open() {
    let reader = Remembering::default();
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let format = [Format::Plain, Format::Markdown][seed as usize % 2];
        let mut text = story(&mut random, 7);
        let mut analysis = Analysis::new(&text, format, Arc::default());
        let mut late = Vec::new();
        for round in 0..30 {
            let (span, typed) = random_edit(&mut random, &text);
            analysis.edit(0, span, &typed);
            text.replace_range(span.start..span.end, &typed);
            // Work comes back late and out of order, and questions are asked in between.
            late.drain(..).for_each(|done| analysis.finish(done));
            let asked = text.floor_char_boundary(random.usize(..=text.len()));
            late.extend(analysis.job_for(asked.into(), Scope::Antecedent).map(|job| job.run(&reader, Cores::All)));
            analysis.prepare(span.start.into(), Scope::Antecedent);
            analysis.link_on(random.usize(..4));
            if round % 3 == 2 {
                late.drain(..).for_each(|done| analysis.finish(done));
                analysis.settle(&reader, 1);
                let mut fresh = Analysis::new(&text, format, Arc::default());
                fresh.settle(&reader, 1);
                assert!(analysis.is_settled());
                assert_eq!(answers(&analysis), answers(&fresh), "seed {seed}, round {round}");
            }
        }
    }
}

#[test]
fn an_edit_rereads_a_bounded_number_of_windows() {
    const MOST_WINDOWS: usize = 12;
    let numbered = |sentence: fn(usize) -> String| (0..2000).map(sentence).collect::<String>();
    let texts = [
        story(&mut Rng::with_seed(0), 150),
        numbered(|n| format!("In year {n} Ann said that she would go. ")),
        numbered(|n| format!("第{n}天，王小明说他要走。\n")),
        numbered(|_| "Ann said that she would go. ".into()),
        numbered(|n| format!("word{n} and no stop ")),
    ];
    for (seed, mut text) in texts.into_iter().enumerate() {
        let (mut random, reader) = (Rng::with_seed(seed as u64), Counting::default());
        let mut analysis = Analysis::new(&text, Format::Plain, Arc::default());
        analysis.settle(&reader, 1);
        assert!(analysis.progress().1 > 5 * MOST_WINDOWS);
        for _ in 0..25 {
            let (span, typed) = random_edit(&mut random, &text);
            analysis.edit(0, span, &typed);
            text.replace_range(span.start..span.end, &typed);
            reader.0.store(0, Relaxed);
            analysis.settle(&reader, 1);
            assert!(
                reader.0.load(Relaxed) <= MOST_WINDOWS,
                "text {seed}: {} windows for {typed:?}",
                reader.0.load(Relaxed)
            );
        }
    }
}
