//! The `referent` program: a language server and a command line over one resolver.

mod cli;
mod files;
mod lsp;
mod options;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Tells you what each pronoun refers to, in English, Chinese and Korean.
#[derive(Parser)]
#[command(name = "referent", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    ranking: options::Ranking,
}

#[derive(Subcommand)]
enum Command {
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
    /// Print texts with each referent shown after its pronoun
    Resolve(cli::resolve::Arguments),
    /// Score labelled text, and list each wrong answer with the evidence
    Eval(cli::workbench::Eval),
    /// Learn the ranker's weights from labelled text, for --weights
    Fit(cli::workbench::Fit),
    /// Count collocations and gender patterns in Chinese texts, for --tables
    Learn(cli::learn::Arguments),
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| cli::report(&error))
}

fn run(Arguments { command, ranking }: Arguments) -> Result<ExitCode> {
    match command {
        Command::Lsp { .. } => lsp::serve(ranking),
        Command::Resolve(arguments) => cli::resolve::run(&arguments, ranking.settings()?),
        Command::Eval(arguments) => cli::workbench::eval(&arguments, ranking.settings()?),
        Command::Fit(arguments) => cli::workbench::fit(&arguments, ranking.settings()?),
        Command::Learn(arguments) => cli::learn::run(&arguments),
    }
}
