//! The `referent` program: a language server and a command line over one resolver.

mod cli;
mod input;
mod lsp;

use std::process::ExitCode;

use clap::Parser;

/// Tells you what each pronoun refers to, in English, Chinese and Korean.
#[derive(Parser)]
#[command(name = "referent", version)]
enum Command {
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
    /// Print texts with each referent shown after its pronoun
    Resolve(cli::resolve::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Lsp { .. } => lsp::serve(),
        Command::Resolve(arguments) => cli::resolve::run(&arguments),
    };
    outcome.unwrap_or_else(|error| cli::report(&error))
}
