//! The language server. Only this module knows LSP.

mod documents;
mod frames;
mod hover;
mod markup;
mod positions;
mod progress;
mod server;
mod transport;
mod workers;

use std::{io, process::ExitCode};

use anyhow::Result;
use referent_resolver::Reader;
use tower_lsp_server::LspService;

pub fn serve() -> Result<ExitCode> {
    Reader::warm_up();
    let (service, socket) = LspService::new(|client| server::Server::new(client, &Reader));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    Ok(runtime.block_on(transport::serve(service, socket, io::stdin(), io::stdout())))
}
