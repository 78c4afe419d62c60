//! Times every feature through the server and the command line, on Linux. `docs/performance.md` has the figures.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/lsp/editor.rs"]
mod editor;
mod endurance;
#[path = "../../tests/program/mod.rs"]
mod program;
mod session;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use clap::{Parser, ValueEnum};
use program::Folder;

#[derive(Parser)]
enum Benchmark {
    /// Novels in plain text, by their absolute paths
    Texts {
        files: Vec<PathBuf>,
        #[arg(long, value_enum, value_delimiter = ',', default_value = "paragraph,chapter,novel,tenfold")]
        sizes: Vec<Size>,
        /// Keep the cache in this folder, so that another run need not wait for the first reading
        #[arg(long)]
        cache: Option<PathBuf>,
    },
    /// Texts of awkward shapes, each also at a tenth of its size
    Shapes {
        /// Only those whose name holds this
        #[arg(default_value = "")]
        only: String,
    },
    /// Memory over many edits and many documents
    Endurance,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Size {
    Paragraph,
    Chapter,
    Novel,
    /// Ten copies in one file, whose windows are read only once
    Tenfold,
}

fn main() {
    match Benchmark::parse_from(std::env::args().filter(|argument| argument != "--bench")) {
        Benchmark::Texts { files, sizes, cache: kept } => {
            for file in files {
                let (novel, cache) = (fs::read_to_string(&file).unwrap(), Folder::new());
                #[cfg(unix)]
                kept.iter().for_each(|kept| std::os::unix::fs::symlink(kept, cache.path("referent")).unwrap());
                let part = |start: usize, bytes| {
                    &novel[novel.floor_char_boundary(start)..novel.floor_char_boundary(start + bytes)]
                };
                for size in &sizes {
                    let text = match size {
                        Size::Paragraph => part(novel.len() / 3, 1500).into(),
                        Size::Chapter => part(2 * novel.len() / 3, 30_000).into(),
                        Size::Novel => novel.clone(),
                        Size::Tenfold => novel.repeat(10),
                    };
                    println!("{}, {size:?}: {} bytes", file.display(), text.len());
                    session::measure(&text, "a.txt", &cache);
                    command_line(&text, &cache);
                }
            }
        }
        Benchmark::Shapes { only } => {
            for ((name, file, small), (.., large)) in shapes(1).into_iter().zip(shapes(10)) {
                for text in [small, large].into_iter().filter(|_| name.contains(&only)) {
                    println!("{name}: {} bytes", text.len());
                    session::measure(&text, file, &Folder::new());
                }
            }
        }
        Benchmark::Endurance => endurance::measure(),
    }
}

/// What Linux says of the server's process.
impl editor::Editor {
    fn megabytes(&self, field: &str) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() / 1024
    }

    /// Its CPU time, in hundredths of a second.
    fn ticks(&self) -> usize {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<usize>().unwrap()).sum()
    }
}

fn shapes(scale: usize) -> [(&'static str, &'static str, String); 4] {
    let day = |day: usize| format!("On day {day} Ann climbed the mast before breakfast, and she counted the gulls. ");
    let syllables = ["ba", "do", "ke", "li", "mu", "na", "po", "ri", "sa", "to", "vi", "zu"];
    let name = |n: usize| (0..5).map(|place| syllables[n / 12_usize.pow(place) % 12]).collect::<String>();
    let roll = |n: usize| format!("Ms. T{} spoke{}", name(n), if n % 10 == 9 { ", and she agreed.\n\n" } else { ". " });
    let (depth, days) = (10_000 * scale, (0..40).map(day).collect::<String>());
    [
        ("one line", "a.txt", (0..1300 * scale).map(day).collect()),
        ("one sentence repeated", "a.txt", day(1).repeat(200 * scale)),
        ("distinct names", "a.txt", (0..5000 * scale).map(roll).collect()),
        ("nested markup", "a.html", ["<div><b>".repeat(depth), days, "</b></div>".repeat(depth)].concat()),
    ]
}

/// With the cache as the server left it.
fn command_line(text: &str, cache: &Folder) {
    let folder = Folder::new();
    folder.write("a.txt", text).write("b.txt", text);
    for arguments in ["resolve a.txt", "resolve --format html a.txt", "check a.txt", "compare a.txt b.txt"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_referent"));
        command.args(arguments.split(' ')).current_dir(folder.path("")).envs(cache.as_home()).stdout(Stdio::null());
        let began = Instant::now();
        assert!(command.status().unwrap().code() < Some(2));
        println!("  {arguments}, s: {:.2}", began.elapsed().as_secs_f64());
    }
}
