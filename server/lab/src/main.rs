//! The developers' tool: makes the resolver's tables and weights, and runs experiments, from a folder of corpora.

mod ambiguity;
mod inspect;
mod papers;
mod readings;
mod tables;
mod translation;
mod weights;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use readings::with_stored;
use referent_resolver::{Language, Ranker};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Remake the tables in server/resolver/data
    Tables { corpora: PathBuf },
    /// Refit server/resolver/data/weights.toml, and score the result on the dev sets
    Weights {
        corpora: PathBuf,
        #[arg(default_values = ["salience", "reader", "default"])]
        rankers: Vec<Ranker>,
    },
    /// Run the Chinese paper's experiment, and redraw its figure in docs
    ChinesePaper { corpora: PathBuf },
    /// Run the Korean paper's experiment
    KoreanPaper { corpora: PathBuf },
    /// Measure the ambiguity detector and the ranker's calibration on the dev or test sets
    Ambiguity { corpora: PathBuf, split: String },
    /// Measure the translation check on one half of the parallel corpus
    Translation {
        corpora: PathBuf,
        #[arg(value_enum)]
        half: translation::Half,
        /// Print each finding on untouched text, and each swap that was missed
        #[arg(long, short)]
        verbose: bool,
    },
    /// Count the findings in texts or raw corpora, and print some in their context
    Findings {
        texts: Vec<PathBuf>,
        #[arg(long, default_value_t = 10)]
        shown: usize,
    },
    /// As `referent eval`, with the reader's outputs kept between runs
    Eval {
        corpora: Vec<PathBuf>,
        #[arg(long, default_value = "default")]
        ranker: Ranker,
        #[arg(long, short)]
        quiet: bool,
    },
    /// List the main characters of a text with the words used for each
    Cast { text: PathBuf },
}

fn main() -> Result<()> {
    let data = Path::new(ROOT).join("server/resolver/data");
    match Command::parse() {
        Command::Tables { corpora } => with_stored(|reader| tables::make(&corpora, &data, reader)),
        Command::Weights { corpora, rankers } => {
            with_stored(|reader| weights::refit(&corpora, &rankers, &data, reader))
        }
        Command::ChinesePaper { corpora } => {
            papers::chinese::run(&corpora, &Path::new(ROOT).join("docs/chinese-features.svg"))
        }
        Command::KoreanPaper { corpora } => with_stored(|reader| papers::korean::run(&corpora, reader)),
        Command::Eval { corpora, ranker, quiet } => {
            with_stored(|reader| inspect::eval(&corpora, &data, ranker, quiet, reader))
        }
        Command::Ambiguity { corpora, split } => with_stored(|reader| ambiguity::report(&corpora, &split, reader)),
        Command::Translation { corpora, half, verbose } => {
            with_stored(|reader| translation::report(&corpora, half, verbose, reader))
        }
        Command::Findings { texts, shown } => {
            with_stored(|reader| texts.iter().try_for_each(|text| inspect::findings(text, shown, reader)))
        }
        Command::Cast { text } => with_stored(|reader| inspect::cast(&text, reader)),
    }
}

/// The files of one language whose names pass `test`, in order.
fn files(corpora: &Path, language: Language, test: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let paths = corpora.join(language.code()).read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<Result<_>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| test(&name.to_string_lossy())));
    paths.sort();
    Ok(paths)
}
