//! A small editor that drives the real binary over standard input and output.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::program::Folder;

/// Only there so that a hang fails rather than waits for ever.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: Option<ChildStdin>,
    /// Each with the time at which its last byte came.
    messages: Receiver<(Instant, Value)>,
    pub last_arrival: Instant,
    pub patience: Duration,
    /// Where its cache is, unless the caller has a folder for that.
    home: Option<Folder>,
    /// What the server has sent that nobody has waited for yet.
    pub unclaimed: Vec<Value>,
    pub capabilities: Value,
    last_id: u64,
}

/// The editor's copy of a document.
pub struct Buffer {
    pub uri: String,
    pub text: String,
    is_utf8: bool,
}

impl Editor {
    pub fn start() -> Self {
        Self::with(json!({"capabilities": {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}}))
    }

    pub fn with_settings(settings: Value) -> Self {
        Self::with(json!({"capabilities": {}, "initializationOptions": settings}))
    }

    pub fn with(initialize: Value) -> Self {
        let home = Folder::new();
        let mut editor = Self::with_home(initialize, &home);
        editor.home = Some(home);
        editor
    }

    pub fn with_home(initialize: Value, home: &Folder) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_referent"));
        command.envs(home.as_home());
        let mut server = command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let mut body = vec![0; 2 + header["Content-Length:".len()..].trim().parse::<usize>().unwrap()];
                output.read_exact(&mut body).unwrap();
                _ = sender.send((Instant::now(), serde_json::from_slice(&body).unwrap()));
                header.clear();
            }
        });
        let input = server.stdin.take();
        let mut editor = Self {
            server,
            input,
            messages,
            last_arrival: Instant::now(),
            patience: PATIENCE,
            home: None,
            unclaimed: Vec::new(),
            capabilities: Value::Null,
            last_id: 0,
        };
        editor.capabilities = editor.request("initialize", initialize)["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: impl AsRef<[u8]>) {
        self.send_bytes(
            &[format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat(),
        );
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request without waiting, and gives its id.
    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send_body(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}).to_string());
        self.last_id
    }

    /// The first message that passes `test`. The server's own requests get empty answers meanwhile.
    pub fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unclaimed.iter().position(&test) {
                return self.unclaimed.remove(index);
            }
            let (arrival, message) = self.messages.recv_timeout(self.patience).expect("the server went silent");
            self.last_arrival = arrival;
            if message.get("method").is_some() && message.get("id").is_some() {
                self.send_body(json!({"jsonrpc": "2.0", "id": message["id"], "result": null}).to_string());
            }
            self.unclaimed.push(message);
        }
    }

    pub fn reply(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let mut reply = self.reply(id);
        assert_eq!(reply["error"], Value::Null, "{method}");
        reply["result"].take()
    }

    pub fn open_as(&mut self, uri: &str, language: &str, text: &str) -> Buffer {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}}),
        );
        Buffer::new(uri, text, self.capabilities["positionEncoding"] == "utf-8")
    }

    pub fn open(&mut self, text: &str) -> Buffer {
        self.last_id += 1;
        self.open_as(&format!("untitled:Untitled-{}", self.last_id), "plaintext", text)
    }

    pub fn open_file(&mut self, folder: &Folder, name: &str) -> Buffer {
        self.open_as(&folder.uri(name), "markdown", &folder.read(name))
    }

    /// Says that a file has changed on disk.
    pub fn touch(&mut self, folder: &Folder, name: &str) {
        self.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": folder.uri(name), "type": 2}]}));
    }

    pub fn diagnostics(&mut self, buffer: &Buffer) -> Vec<Value> {
        let report = self.request("textDocument/diagnostic", json!({"textDocument": {"uri": buffer.uri}}));
        report["items"].as_array().unwrap().clone()
    }

    /// Each finding as its rule and its word.
    pub fn findings(&mut self, buffer: &Buffer) -> Vec<String> {
        let brief = |found: &Value| {
            format!("{} {}", found["code"].as_str().unwrap(), &buffer.text[buffer.bytes(&found["range"])])
        };
        self.diagnostics(buffer).iter().map(brief).collect()
    }

    pub fn actions(&mut self, buffer: &Buffer, byte: usize) -> Vec<Value> {
        let range = json!({"start": buffer.position(byte), "end": buffer.position(byte)});
        let params = json!({"textDocument": {"uri": buffer.uri}, "range": range, "context": {"diagnostics": []}});
        self.request("textDocument/codeAction", params).as_array().cloned().unwrap_or_default()
    }

    /// The action with this title, at the first place where `word` stands.
    #[track_caller]
    pub fn action(&mut self, buffer: &Buffer, word: &str, title: &str) -> Value {
        let actions = self.actions(buffer, buffer.text.find(word).unwrap());
        let titles: Vec<&Value> = actions.iter().map(|action| &action["title"]).collect();
        actions
            .iter()
            .find(|action| action["title"] == title)
            .unwrap_or_else(|| panic!("no {title} in {titles:?}"))
            .clone()
    }

    #[track_caller]
    pub fn choose(&mut self, buffer: &Buffer, word: &str, title: &str) {
        let command = self.action(buffer, word, title)["command"].take();
        self.request("workspace/executeCommand", command);
    }

    pub fn replace(&mut self, buffer: &mut Buffer, bytes: std::ops::Range<usize>, text: &str) {
        let change =
            json!({"range": {"start": buffer.position(bytes.start), "end": buffer.position(bytes.end)}, "text": text});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": buffer.uri, "version": 2}, "contentChanges": [change]}),
        );
        buffer.text.replace_range(bytes, text);
    }

    /// Asks about the first place where `word` stands.
    pub fn ask(&mut self, method: &str, buffer: &Buffer, word: &str) -> Value {
        self.request(&format!("textDocument/{method}"), buffer.at(buffer.text.find(word).unwrap()))
    }

    pub fn hover(&mut self, buffer: &Buffer, word: &str) -> String {
        self.ask("hover", buffer, word)["contents"]["value"].as_str().unwrap_or("").into()
    }

    /// The words at each range of an answer.
    pub fn words(&mut self, method: &str, buffer: &Buffer, word: &str) -> Vec<String> {
        let found = self.ask(method, buffer, word);
        found
            .as_array()
            .into_iter()
            .flatten()
            .map(|item| buffer.text[buffer.bytes(&item["range"])].to_owned())
            .collect()
    }

    pub fn id(&self) -> u32 {
        self.server.id()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        self.server.wait().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

impl Buffer {
    pub fn new(uri: &str, text: &str, is_utf8: bool) -> Self {
        Self { uri: uri.into(), text: text.into(), is_utf8 }
    }

    fn line_starts(&self) -> Vec<usize> {
        let ends = self.text.match_indices(['\n', '\r']).filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
        [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
    }

    fn width(&self, text: &str) -> usize {
        if self.is_utf8 { text.len() } else { text.encode_utf16().count() }
    }

    pub fn position(&self, byte: usize) -> Value {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= byte) - 1;
        json!({"line": line, "character": self.width(&self.text[starts[line]..byte])})
    }

    pub fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let byte = |position: &Value| {
            let start = self.line_starts()[position["line"].as_u64().unwrap() as usize];
            let mut ends = (start..=self.text.len()).filter(|&end| self.text.is_char_boundary(end));
            ends.find(|&end| position["character"] == self.width(&self.text[start..end])).unwrap()
        };
        byte(&range["start"])..byte(&range["end"])
    }

    /// The text as a workspace edit would leave it.
    pub fn edited(&self, edit: &Value) -> String {
        let mut text = self.text.clone();
        for change in edit["changes"][&self.uri].as_array().into_iter().flatten().rev() {
            text.replace_range(self.bytes(&change["range"]), change["newText"].as_str().unwrap());
        }
        text
    }

    /// The parameters of a request at a byte.
    pub fn at(&self, byte: usize) -> Value {
        json!({"textDocument": {"uri": self.uri}, "position": self.position(byte), "context": {"includeDeclaration": true}})
    }
}
