//! Carries messages between the editor and the service.
//!
//! The library's own loop ends at the first undecodable frame, lets a panic take the process, and refuses URIs that
//! editors do send. This one also starts every handler in the order of arrival, which keeps edits in order.

use std::{
    io::{BufReader, Read, Write},
    panic::AssertUnwindSafe,
    process::ExitCode,
    sync::Arc,
    thread,
    time::Duration,
};

use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tower_lsp_server::{
    ClientSocket, LanguageServer, LspService,
    jsonrpc::{Error, ErrorCode, Id, Request, Response},
};
use tower_service::Service;

use super::{frames, outbox::Outbox, uris};

/// How many messages may wait to be handled before the editor must.
const QUEUE: usize = 16;
/// How many requests may wait for their answers. More are refused: making them wait would shut out cancellations too.
const PENDING: usize = 1000;
/// How long the last replies get to leave, if the editor has stopped reading.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Serves until the editor says to exit or closes the input.
pub async fn serve(
    mut service: LspService<impl LanguageServer>,
    socket: ClientSocket,
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> ExitCode {
    let mut incoming = spawn_reader(input);
    let (outbox, pending) = (Outbox::new(output), Arc::new(Semaphore::new(PENDING)));
    let (mut to_editor, mut from_editor) = socket.split();
    let forward = outbox.clone();
    tokio::spawn(async move {
        while let Some(request) = to_editor.next().await {
            forward.send(request).await;
        }
    });

    let (mut code, mut is_shut_down) = (ExitCode::SUCCESS, false);
    while let Some(message) = incoming.recv().await {
        match decode(message) {
            Ok(Incoming::Request(request)) if request.method() == "exit" => {
                code = if is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE };
                break;
            }
            Ok(Incoming::Request(request)) => {
                is_shut_down |= request.method() == "shutdown";
                dispatch(&mut service, request, &outbox, &pending).await;
            }
            Ok(Incoming::Response(response)) => _ = from_editor.send(response).await,
            Err(reply) => outbox.send(reply).await,
        }
    }
    _ = tokio::time::timeout(LAST_WORDS, outbox.flush()).await;
    code
}

/// Runs a handler up to its first wait before the next message is looked at, and the rest of it in the background.
async fn dispatch(
    service: &mut LspService<impl LanguageServer>,
    request: Request,
    outbox: &Outbox,
    pending: &Arc<Semaphore>,
) {
    let place = pending.clone().try_acquire_owned().ok();
    if let Some(id) = request.id().filter(|_| place.is_none() && request.method() != "shutdown") {
        // The protocol's "server cancelled", after which an editor may ask again.
        let busy =
            Error { code: ErrorCode::ServerError(-32802), message: "too many requests are waiting".into(), data: None };
        return outbox.send(Response::from_error(id.clone(), busy)).await;
    }
    let failure = request.id().cloned().map(|id| Response::from_error(id, Error::internal_error()));
    let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
    let mut reply = handler.map(|outcome| outcome.map_or(failure, |result| result.ok().flatten())).boxed();
    let (outbox, has_place) = (outbox.clone(), place.is_some());
    let send = |reply: Option<Response>| async move {
        if let Some(reply) = reply {
            outbox.send(reply).await;
        }
        drop(place);
    };
    match (&mut reply).now_or_never() {
        Some(reply) => send(reply).await,
        None if has_place => drop(tokio::spawn(reply.then(send))),
        // A notification has done its work by now, and only waits to log or to ask for settings.
        None => {}
    }
}

enum Incoming {
    Request(Request),
    Response(Response),
}

fn decode(message: Result<Value, String>) -> Result<Incoming, Response> {
    let refuse = |id, error: Error, cause: String| Response::from_error(id, Error { message: cause.into(), ..error });
    let mut message = message.map_err(|cause| refuse(Id::Null, Error::parse_error(), cause))?;
    let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok()).unwrap_or(Id::Null);
    uris::wrap(&mut message);
    // A code action's request returns our diagnostics, URIs and all, and we have no use for them.
    message
        .pointer_mut("/params/context/diagnostics")
        .into_iter()
        .for_each(|diagnostics| *diagnostics = Value::Array(Vec::new()));
    // Editors send `null` or `{}` for no parameters, and the service takes neither.
    if let Some(fields) =
        message.as_object_mut().filter(|fields| fields.get("method").is_some_and(|method| method == "shutdown"))
    {
        fields.remove("params");
    }
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    decoded.map_err(|error| refuse(id, Error::invalid_request(), error.to_string()))
}

fn spawn_reader(input: impl Read + Send + 'static) -> mpsc::Receiver<Result<Value, String>> {
    let (sender, receiver) = mpsc::channel(QUEUE);
    thread::spawn(move || {
        let mut input = BufReader::with_capacity(1 << 16, input);
        std::iter::from_fn(|| frames::read(&mut input)).try_for_each(|message| sender.blocking_send(message))
    });
    receiver
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tower_lsp_server::{jsonrpc::Result, ls_types::*};

    use super::*;

    struct Panicky;

    impl LanguageServer for Panicky {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn symbol(&self, _: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
            panic!("a bug")
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_panic_costs_one_reply() {
        let mut input = Vec::new();
        let calls = [
            ("initialize", json!({"capabilities": {}})),
            ("workspace/symbol", json!({"query": ""})),
            ("shutdown", json!(null)),
        ];
        for (id, (method, params)) in calls.into_iter().enumerate() {
            frames::write(
                &mut input,
                &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
            )
            .unwrap();
        }
        let (replies, output) = std::io::pipe().unwrap();
        let (service, socket) = LspService::new(|_| Panicky);
        serve(service, socket, std::io::Cursor::new(input), output).await;

        let mut replies = BufReader::new(replies);
        let errors: Vec<Value> =
            (0..3).map(|_| frames::read(&mut replies).unwrap().unwrap()["error"]["code"].clone()).collect();
        assert_eq!(errors, [json!(null), json!(-32603), json!(null)]);
    }
}
