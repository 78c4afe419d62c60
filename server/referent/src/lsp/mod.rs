//! The language server. Only this module knows LSP.

mod actions;
mod book;
mod capabilities;
mod commands;
mod diagnostics;
mod edits;
mod frames;
mod handlers;
mod hover;
mod library;
mod markup;
mod outline;
mod positions;
mod progress;
mod projects;
mod server;
mod transport;
mod view;
mod workers;

use std::{io, process::ExitCode};

use anyhow::Result;
use referent_resolver::{Ranker, Reader};
use tower_lsp_server::LspService;

use crate::project::Config;

pub fn serve(flags: Config) -> Result<ExitCode> {
    if flags.settings(&[])?.ranker != Ranker::Salience {
        Reader::warm_up();
    }
    let (service, socket) = LspService::new(|client| handlers::Server(server::Shared::new(client, &Reader, flags)));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    Ok(runtime.block_on(transport::serve(service, socket, io::stdin(), io::stdout())))
}
