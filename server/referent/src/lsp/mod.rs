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
use referent_resolver::{Ranker, Reader};
use tower_lsp_server::LspService;

use crate::options::Ranking;

pub fn serve(ranking: Ranking) -> Result<ExitCode> {
    if ranking.settings()?.ranker != Ranker::Salience {
        Reader::warm_up();
    }
    let (service, socket) = LspService::new(|client| server::Server::new(client, &Reader, ranking));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    Ok(runtime.block_on(transport::serve(service, socket, io::stdin(), io::stdout())))
}
