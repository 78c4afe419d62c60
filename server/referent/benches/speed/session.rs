//! One text as a writer meets it: opened, asked about, edited and opened again.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    editor::{Buffer, Editor},
    program::Folder,
};

const REQUESTS: usize = 100;
const EDITS: usize = 40;

/// How to find a language's pronouns and sentence ends, and a sentence to plant with a name that then changes.
struct Probe {
    pronoun: &'static str,
    stop: &'static str,
    lead: &'static str,
    names: [&'static str; 2],
    middle: &'static str,
    rest: &'static str,
}

const PROBES: [Probe; 3] = [
    Probe {
        pronoun: "she ",
        stop: "s. ",
        lead: "Then ",
        names: ["Ottoline", "Rosalind"],
        middle: " came in, and ",
        rest: "she sat down. ",
    },
    Probe {
        pronoun: "他",
        stop: "。",
        lead: "这时",
        names: ["周美玲", "陈秀英"],
        middle: "走进来，",
        rest: "她坐下了。",
    },
    Probe {
        pronoun: "그",
        stop: "다. ",
        lead: "그때 ",
        names: ["박민희", "최수지"],
        middle: "가 들어왔다. ",
        rest: "그녀는 앉았다. ",
    },
];

fn milliseconds(action: impl FnOnce()) -> f64 {
    let began = Instant::now();
    action();
    1000.0 * began.elapsed().as_secs_f64()
}

fn report(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!(
        "  {name}, ms: median {:.1}, p95 {:.1}",
        times[times.len() / 2],
        times[(times.len() * 95).div_ceil(100) - 1]
    );
}

/// Launches a server, and gives it when it has read the whole text.
fn open(label: &str, text: &str, file: &str, at: usize, cache: &Folder) -> (Editor, Buffer) {
    let params = Buffer::new(&format!("untitled:{file}"), text, false).at(at);
    let began = Instant::now();
    let mut editor = Editor::with_home(json!({"capabilities": {}}), cache);
    editor.patience = Duration::MAX;
    let buffer = editor.open_as(&format!("untitled:{file}"), "", text);
    editor.request("textDocument/hover", params.clone());
    let first = began.elapsed().as_millis();
    editor.request("textDocument/references", params);
    println!("  {label}: first hover {first} ms, whole text {:.1} s", began.elapsed().as_secs_f64());
    (editor, buffer)
}

pub fn measure(text: &str, file: &str, cache: &Folder) {
    let probe = PROBES
        .iter()
        .max_by_key(|probe| text.matches(probe.pronoun).count() + text.matches(probe.stop).count())
        .unwrap();
    let places = |word: &str| text.match_indices(word).map(|(at, _)| at).chain([0]).collect::<Vec<_>>();
    let (pronouns, mut random) = (places(probe.pronoun), fastrand::Rng::with_seed(1));
    let middle = pronouns[(pronouns.len() - 1) / 2];
    let (mut editor, buffer) = open("launch", text, file, middle, cache);

    let symbols = editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": buffer.uri}}));
    let protagonist =
        json!({"textDocument": {"uri": buffer.uri}, "position": symbols[0]["location"]["range"]["start"]});
    for method in
        ["hover", "definition", "documentHighlight", "inlayHint", "codeAction", "references", "documentSymbol"]
    {
        let time = |_| {
            let at = random.choice(&pronouns).copied().unwrap_or(0);
            let mut params = buffer.at(at);
            params["range"] =
                json!({"start": params["position"], "end": buffer.position(text.ceil_char_boundary(at + 4000))});
            params["context"]["diagnostics"] = json!([]);
            if method == "documentHighlight" && protagonist["position"].is_object() {
                params = protagonist.clone();
            }
            let began = Instant::now();
            let id = editor.send(&format!("textDocument/{method}"), params);
            assert!(editor.reply(id)["error"].is_null());
            1000.0 * (editor.last_arrival - began).as_secs_f64()
        };
        report(method, (0..REQUESTS).map(time).collect());
    }

    let stops = places(probe.stop);
    let edit = |_| {
        let site = stops[random.usize(..stops.len())];
        plant(&mut editor, &buffer, probe, if site == 0 { 0 } else { site + probe.stop.len() })
    };
    let (hovers, diagnostics) = (0..EDITS).map(edit).unzip();
    report("edit to hover", hovers);
    report("edit to diagnostics", diagnostics);

    editor.request("textDocument/references", buffer.at(middle));
    sleep(Duration::from_millis(500));
    let ticks = editor.ticks();
    sleep(Duration::from_secs(1));
    println!(
        "  peak memory {} MB, CPU in an idle second {} ms",
        editor.megabytes("VmHWM"),
        10 * (editor.ticks() - ticks)
    );
    drop(editor);
    open("reopening", text, file, middle, cache);
}

/// Plants a sentence and changes its name. Gives the time from that change to a hover, and to the diagnostics.
fn plant(editor: &mut Editor, buffer: &Buffer, probe: &Probe, site: usize) -> (f64, f64) {
    let start = buffer.position(site);
    let after = |text: &[&str]| {
        let column = start["character"].as_u64().unwrap() as usize + text.concat().encode_utf16().count();
        json!({"line": start["line"], "character": column})
    };
    let document = json!({"uri": buffer.uri, "version": 2});
    let change = |editor: &mut Editor, start: Value, end: Value, text: &str| {
        let changes = json!([{"range": {"start": start, "end": end}, "text": text}]);
        editor.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    };
    let diagnose =
        |editor: &mut Editor| drop(editor.request("textDocument/diagnostic", json!({"textDocument": document})));
    let sentence = [probe.lead, probe.names[0], probe.middle, probe.rest];
    change(editor, after(&[]), after(&[]), &sentence.concat());
    diagnose(editor);
    let hover = milliseconds(|| {
        change(editor, after(&sentence[..1]), after(&sentence[..2]), probe.names[1]);
        editor.request("textDocument/hover", json!({"textDocument": document, "position": after(&sentence[..3])}));
    });
    let diagnostics = hover + milliseconds(|| diagnose(editor));
    change(editor, after(&[]), after(&sentence), "");
    (hover, diagnostics)
}
