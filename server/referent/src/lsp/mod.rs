//! The language server. Only this module knows LSP.

mod actions;
mod book;
mod capabilities;
mod cast;
mod chains;
mod commands;
mod diagnostics;
mod edits;
mod frames;
mod handlers;
mod hover;
mod library;
mod markup;
mod outbox;
mod outline;
mod pins;
mod positions;
mod progress;
mod projects;
mod server;
mod status;
mod transport;
mod uris;
mod view;
mod workers;

use std::{io, process::ExitCode};

use anyhow::Result;
use referent_resolver::{Ranker, Reader};
use tower_lsp_server::LspService;

use self::handlers::Server;
use crate::project::Outside;

pub fn serve(outside: Outside) -> Result<ExitCode> {
    if outside.settings()?.ranker != Ranker::Salience {
        Reader::warm_up();
    }
    let (service, socket) = LspService::build(|client| Server(server::Shared::new(client, &Reader, outside)))
        .custom_method("referent/cast", Server::cast)
        .custom_method("referent/chains", Server::chains)
        .custom_method("referent/nextMention", Server::next_mention)
        .custom_method("referent/pins", Server::pins)
        .finish();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    Ok(runtime.block_on(transport::serve(service, socket, io::stdin(), io::stdout())))
}
