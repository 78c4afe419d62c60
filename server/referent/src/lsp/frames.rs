//! Messages on the wire. A bad one spoils only itself.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::files::SIZE_LIMIT;

/// Room for a text at the size limit with every character escaped.
const MESSAGE_LIMIT: u64 = 4 * SIZE_LIMIT as u64;
const HEADER_LIMIT: u64 = 4096;

/// The next message, or why it is none. `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value, String>> {
    let length = content_length(input)?;
    if length > MESSAGE_LIMIT {
        io::copy(&mut input.take(length), &mut io::sink()).ok()?;
        return Some(Err(format!("the message is over the limit of {} MiB", MESSAGE_LIMIT >> 20)));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    let message = serde_json::from_slice(&body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(&body))));
    Some(message.map_err(|error| error.to_string()))
}

/// Reads to the end of the next headers that give a length, passing over anything before them.
fn content_length(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(HEADER_LIMIT).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

/// An editor can hold half an emoji. U+FFFD is as wide in UTF-16, so the edit keeps our copy in step with the editor's.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut result, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        let escape = &rest[at..];
        let (length, instead) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, None),
            (Some(0xd800..0xe000), _) => (6, Some("\u{fffd}")),
            _ => (escape.ceil_char_boundary(2), None),
        };
        result.extend([&rest[..at], instead.unwrap_or(&escape[..length])]);
        rest = &escape[length..];
    }
    result + rest
}

pub fn write(output: &mut impl Write, body: &str) -> io::Result<()> {
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}
