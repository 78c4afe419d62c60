//! The `referent` program: a language server and a command line over one resolver.

mod cache;
mod cli;
mod docx;
mod files;
mod lsp;
mod project;
mod wording;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// The system's allocator makes linking and long replies a good deal slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tells you what each pronoun refers to, in English, Chinese and Korean.
#[derive(Parser)]
#[command(name = "referent", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: project::Flags,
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
    /// Report unclear pronouns. Exits with 0 if there are none, 1 if there are, and 2 on an error
    Check(cli::check::Arguments),
    /// Check the pronouns of a translation against its source. Exits as check does
    Compare(cli::compare::Arguments),
    /// Draft the cast of a text, for referent.toml
    Cast(cli::cast::Arguments),
    /// Score labelled text, and list each wrong answer with the evidence
    Eval(cli::workbench::Eval),
    /// Learn the ranker's weights from labelled text, for --weights
    Fit(cli::workbench::Fit),
    /// Count collocations and gender patterns in Chinese texts, for --tables
    Learn(cli::learn::Arguments),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    // A panic's message may quote the manuscript, and editors keep what a server prints in their logs.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            eprintln!(
                "referent: a fault of ours at {place}; set RUST_BACKTRACE=1 for details, which may quote your text"
            );
        }));
    }
    run(Arguments::parse()).unwrap_or_else(|error| cli::report(&error))
}

fn run(Arguments { command, flags }: Arguments) -> Result<ExitCode> {
    let outside = project::Outside::from(flags);
    match command {
        Command::Lsp { .. } => lsp::serve(outside),
        Command::Resolve(arguments) => cli::resolve::run(&arguments, outside),
        Command::Check(arguments) => cli::check::run(&arguments, outside),
        Command::Compare(arguments) => cli::compare::run(&arguments, outside),
        Command::Cast(arguments) => cli::cast::run(&arguments, outside),
        Command::Eval(arguments) => cli::workbench::eval(&arguments, outside.settings()?),
        Command::Fit(arguments) => cli::workbench::fit(&arguments, outside.settings()?),
        Command::Learn(arguments) => cli::learn::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "referent", &mut script);
            cli::write_output(None, &String::from_utf8(script)?)
        }
    }
}
