//! Editors send URIs that the protocol's types refuse. Those are wrapped on their way in, and unwrapped on their way out.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use tower_lsp_server::ls_types::Uri;

const OPAQUE: &str = "referent-opaque:";

pub fn wrap(message: &mut Value) {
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
}

/// A message with its URIs as the editor wrote them.
pub fn restored(json: String) -> String {
    if !json.contains(OPAQUE) {
        return json;
    }
    let mut message = serde_json::from_str(&json).expect("a message is JSON");
    restore_uris(&mut message);
    message.to_string()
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
