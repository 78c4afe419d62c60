//! Carries messages between the editor and the service.
//!
//! The library's own loop ends at the first undecodable frame, lets a panic take the process, and refuses URIs that
//! editors do send. This one also starts every handler in the order of arrival, which keeps edits in order.

use std::{
    io::{BufReader, Read, Write},
    panic::AssertUnwindSafe,
    process::ExitCode,
    thread,
    time::Duration,
};

use futures::{FutureExt, SinkExt, StreamExt};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tower_lsp_server::{
    ClientSocket, LanguageServer, LspService,
    jsonrpc::{Error, Id, Request, Response},
    ls_types::Uri,
};
use tower_service::Service;

use super::frames;

/// How many messages may wait in either direction before their sender does.
const QUEUE: usize = 1024;
/// How long the last replies get to leave, if the editor has stopped reading.
const LAST_WORDS: Duration = Duration::from_secs(1);
const OPAQUE: &str = "referent-opaque:";

/// Serves until the editor says to exit or closes the input.
pub async fn serve(
    mut service: LspService<impl LanguageServer>,
    socket: ClientSocket,
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> ExitCode {
    let mut incoming = spawn_reader(input);
    let (outbox, flushed) = spawn_writer(output);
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
                dispatch(&mut service, request, &outbox).await;
            }
            Ok(Incoming::Response(response)) => _ = from_editor.send(response).await,
            Err(reply) => outbox.send(reply).await,
        }
    }
    let flush = async {
        _ = outbox.0.send(None).await;
        _ = flushed.await;
    };
    _ = tokio::time::timeout(LAST_WORDS, flush).await;
    code
}

/// Runs a handler up to its first wait before the next message is looked at, and the rest of it in the background.
async fn dispatch(service: &mut LspService<impl LanguageServer>, request: Request, outbox: &Outbox) {
    let failure = request.id().cloned().map(|id| Response::from_error(id, Error::internal_error()));
    let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
    let mut reply = handler.map(|outcome| outcome.map_or(failure, |result| result.ok().flatten())).boxed();
    let send = |outbox: Outbox, reply: Option<Response>| async move {
        if let Some(reply) = reply {
            outbox.send(reply).await;
        }
    };
    let outbox = outbox.clone();
    match (&mut reply).now_or_never() {
        Some(reply) => send(outbox, reply).await,
        None => drop(tokio::spawn(reply.then(move |reply| send(outbox, reply)))),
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
    for pointer in [
        "/params/textDocument/uri",
        "/params/arguments/0/textDocument/uri",
        "/params/rootUri",
        "/params/workspaceFolders/0/uri",
    ] {
        if let Some(Value::String(uri)) = message.pointer_mut(pointer)
            && uri.parse::<Uri>().is_err()
        {
            *uri = format!("{OPAQUE}{}", utf8_percent_encode(uri, NON_ALPHANUMERIC));
        }
    }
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

/// A URI with any character that the standard forbids escaped.
pub fn as_key(uri: &str) -> String {
    const FORBIDDEN: &AsciiSet =
        &CONTROLS.add(b' ').add(b'[').add(b']').add(b'"').add(b'{').add(b'}').add(b'|').add(b'^').add(b'`');
    utf8_percent_encode(uri, FORBIDDEN).to_string()
}

/// A URI as the editor wrote it.
pub fn as_written(uri: &str) -> String {
    uri.strip_prefix(OPAQUE).map_or(uri.into(), |wrapped| percent_decode_str(wrapped).decode_utf8_lossy()).into_owned()
}

fn restore_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore_uris),
        Value::Object(fields) => {
            if fields.keys().any(|key| key.starts_with(OPAQUE)) {
                *fields = std::mem::take(fields).into_iter().map(|(key, field)| (as_written(&key), field)).collect();
            }
            for (key, field) in fields {
                match field {
                    Value::String(uri) if key == "uri" && uri.starts_with(OPAQUE) => *uri = as_written(uri),
                    _ => restore_uris(field),
                }
            }
        }
        _ => {}
    }
}

/// Messages for the editor, and then `None`.
#[derive(Clone)]
struct Outbox(mpsc::Sender<Option<Value>>);

impl Outbox {
    async fn send(&self, message: impl Serialize) {
        let message = serde_json::to_value(message).expect("a message is JSON");
        _ = self.0.send(Some(message)).await;
    }
}

fn spawn_reader(input: impl Read + Send + 'static) -> mpsc::Receiver<Result<Value, String>> {
    let (sender, receiver) = mpsc::channel(QUEUE);
    thread::spawn(move || {
        let mut input = BufReader::with_capacity(1 << 16, input);
        std::iter::from_fn(|| frames::read(&mut input)).try_for_each(|message| sender.blocking_send(message))
    });
    receiver
}

fn spawn_writer(mut output: impl Write + Send + 'static) -> (Outbox, oneshot::Receiver<()>) {
    let (sender, mut receiver) = mpsc::channel(QUEUE);
    let (done, flushed) = oneshot::channel();
    thread::spawn(move || {
        _ = std::iter::from_fn(|| receiver.blocking_recv().flatten()).try_for_each(|mut message| {
            restore_uris(&mut message);
            frames::write(&mut output, &message)
        });
        done.send(())
    });
    (Outbox(sender), flushed)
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
            frames::write(&mut input, &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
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
