//! A blocking LSP client.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub const URI: &str = "untitled:test";
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub server: Child,
    pub capabilities: Value,
    /// When the last message began to be written.
    pub sent_at: Instant,
    inbox: Receiver<Value>,
    last_id: u64,
    versions: HashMap<String, u64>,
    published: HashMap<String, Value>,
}

/// The UTF-16 position of the first `needle`.
pub fn position_of(text: &str, needle: &str) -> Value {
    position(text, text.find(needle).unwrap_or_else(|| panic!("no {needle:?} in the text")))
}

pub fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
}

/// Where each line starts and ends, without its line break.
pub fn lines_of(text: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (at, found) in text.match_indices(['\n', '\r']) {
        if at >= start {
            lines.push(start..at);
            start = at + if found == "\r" && text[at + 1..].starts_with('\n') { 2 } else { 1 };
        }
    }
    lines.push(start..text.len());
    lines
}

/// `None` for a UTF-16 position that is not in the text.
pub fn offset(text: &str, lines: &[Range<usize>], position: &Value) -> Option<usize> {
    let (line, column) = (lines.get(position["line"].as_u64()? as usize)?, position["character"].as_u64()? as usize);
    if text[line.clone()].is_ascii() {
        return Some(line.start + column).filter(|&offset| offset <= line.end);
    }
    let mut starts = text[line.clone()].char_indices().map(|(at, _)| line.start + at).chain([line.end]);
    starts.find(|&at| text[line.start..at].encode_utf16().count() == column)
}

/// Applies a list of edits, which must not overlap.
pub fn apply(text: &str, edits: &Value) -> String {
    let lines = lines_of(text);
    let read = |edit: &'_ Value| {
        let [start, end] =
            ["start", "end"].map(|end| offset(text, &lines, &edit["range"][end]).expect("a position in the text"));
        (start, end, edit["newText"].as_str().unwrap().to_owned())
    };
    let mut edits: Vec<_> = edits.as_array().unwrap().iter().map(read).collect();
    edits.sort_by_key(|&(start, end, _)| (start, end));
    let (mut edited, mut copied_to) = (String::new(), 0);
    for (start, end, new) in edits {
        edited.extend([&text[std::mem::replace(&mut copied_to, end)..start], &new]);
    }
    edited + &text[copied_to..]
}

/// The text of a UTF-16 range within one line.
pub fn text_at(text: &str, range: &Value) -> String {
    let number = |end: &str, field: &str| range[end][field].as_u64().unwrap() as usize;
    assert_eq!(number("start", "line"), number("end", "line"));
    let line: Vec<_> = text.lines().nth(number("start", "line")).unwrap().encode_utf16().collect();
    String::from_utf16(&line[number("start", "character")..number("end", "character")]).unwrap()
}

impl Client {
    pub fn start() -> Self {
        Self::with_capabilities(
            json!({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}),
        )
    }

    pub fn opening(text: &str) -> Self {
        let mut client = Self::start();
        client.open(URI, text);
        client
    }

    pub fn with_capabilities(capabilities: Value) -> Self {
        Self::of(Command::new(super::EXECUTABLE), capabilities)
    }

    pub fn of(command: Command, capabilities: Value) -> Self {
        Self::initialized(command, json!({"capabilities": capabilities}))
    }

    pub fn initialized(mut command: Command, params: Value) -> Self {
        // The server writes the pages that its diagnostics link to.
        if command.get_envs().all(|(name, _)| name != "XDG_CACHE_HOME") {
            command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        }
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, inbox) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                if let Some(length) =
                    header.strip_prefix("Content-Length: ").and_then(|rest| rest.strip_suffix("\r\n\r\n"))
                {
                    let mut body = vec![0; length.parse().unwrap()];
                    output.read_exact(&mut body).unwrap();
                    let _ = sender.send(serde_json::from_slice(&body).unwrap());
                    header.clear();
                }
            }
        });
        let (versions, published) = Default::default();
        let mut client =
            Self { server, capabilities: Value::Null, sent_at: Instant::now(), inbox, last_id: 0, versions, published };
        client.capabilities = client.request("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        self.write(&message);
    }

    fn write(&mut self, message: &Value) {
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.write_bytes(frame.as_bytes());
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.sent_at = Instant::now();
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let message = self.inbox.recv_timeout(TIMEOUT).unwrap_or_else(|error| panic!("{error}: {:#?}", self.published));
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.insert(message["params"]["uri"].as_str().unwrap().into(), message["params"].clone());
        }
        if message["method"].is_string() && !message["id"].is_null() {
            let result = (message["method"] == "window/showDocument").then(|| json!({"success": true}));
            self.write(&json!({"jsonrpc": "2.0", "id": message["id"], "result": result}));
        }
        message
    }

    /// The parameters of the next message from the server that has `method`.
    pub fn next(&mut self, method: &str) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message["method"] == method).unwrap()["params"].take()
    }

    pub fn save(&mut self) {
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": URI}}));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Returns the request's id, without waiting.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    pub fn reply(&mut self, id: u64) -> Value {
        std::iter::repeat_with(|| self.receive())
            .find(|message| message["id"] == id && message["method"].is_null())
            .unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.reply(id);
        assert_eq!(reply["error"], Value::Null, "{method}");
        reply["result"].take()
    }

    /// The message of the error that the request must fail with.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        let id = self.ask(method, params);
        let reply = self.reply(id);
        reply["error"]["message"].as_str().unwrap_or_else(|| panic!("{reply}")).into()
    }

    /// A request about the document at [`URI`].
    pub fn about(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": URI});
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn at(&mut self, method: &str, position: Value) -> Value {
        let params = json!({"textDocument": {"uri": URI}, "position": position, "context": (method == "references").then(|| json!({"includeDeclaration": true}))});
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn hover(&mut self, position: Value) -> String {
        self.at("hover", position)["contents"]["value"].as_str().expect("a hover").into()
    }

    /// The names in the outline, parents first.
    pub fn outline(&mut self) -> Vec<String> {
        fn names(symbols: &Value) -> Vec<String> {
            let each = |symbol: &Value| {
                std::iter::once(symbol["name"].as_str().unwrap().into()).chain(names(&symbol["children"]))
            };
            symbols.as_array().into_iter().flatten().flat_map(each).collect()
        }
        names(&self.request("textDocument/documentSymbol", json!({"textDocument": {"uri": URI}})))
    }

    fn next_version(&mut self, uri: &str) -> u64 {
        *self.versions.entry(uri.into()).and_modify(|version| *version += 1).or_insert(1)
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": "mlir", "version": self.next_version(uri), "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, changes: Value) {
        self.change_in(URI, changes);
    }

    pub fn change_in(&mut self, uri: &str, changes: Value) {
        let document = json!({"uri": uri, "version": self.next_version(uri)});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    /// Replaces the first `old`, which must be ASCII on one line, here and in the server.
    pub fn replace(&mut self, text: &mut String, old: &str, new: &str) {
        let start = position_of(text, old);
        let end = json!({"line": start["line"], "character": start["character"].as_u64().unwrap() + old.len() as u64});
        self.change(json!([{"range": {"start": start, "end": end}, "text": new}]));
        *text = text.replacen(old, new, 1);
    }

    /// Waits until `is_ready` holds for the latest publications, by URI.
    pub fn wait(&mut self, is_ready: impl Fn(&HashMap<String, Value>) -> bool) {
        while !is_ready(&self.published) {
            self.receive();
        }
    }

    /// Waits until the current version has `count` diagnostics.
    pub fn diagnostics_of(&mut self, uri: &str, count: usize) -> Vec<Value> {
        let version = self.version(uri);
        let is_ready =
            |found: &Value| found["version"] == version && found["diagnostics"].as_array().unwrap().len() == count;
        self.wait(|published| published.get(uri).is_some_and(is_ready));
        self.published[uri]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn diagnostics(&mut self, count: usize) -> Vec<Value> {
        self.diagnostics_of(URI, count)
    }

    pub fn version(&self, uri: &str) -> u64 {
        self.versions[uri]
    }

    #[allow(dead_code)]
    pub fn is_incremental(&self) -> bool {
        self.capabilities["textDocumentSync"]["change"] == 2
    }

    /// A file in `/proc` of each worker, and last of the server.
    fn of_processes(&self, file: &str) -> Vec<String> {
        let all = self.workers().into_iter().chain([self.server.id().to_string()]);
        all.filter_map(|process| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok()).collect()
    }

    /// The anonymous resident memory of each worker, and last of the server.
    #[allow(dead_code)]
    pub fn megabytes_of_each(&self) -> Vec<f64> {
        let kilobytes = |line: &str| line.strip_prefix("RssAnon:")?.split_whitespace().next()?.parse::<f64>().ok();
        self.of_processes("status").concat().lines().filter_map(kilobytes).map(|own| own / 1024.0).collect()
    }

    /// Until neither the server nor a worker has used the processor for a while.
    #[allow(dead_code)]
    pub fn wait_until_idle(&self) {
        let mut before = Vec::new();
        while std::mem::replace(&mut before, self.of_processes("stat")) != before {
            std::thread::sleep(Duration::from_millis(500));
        }
    }

    /// The server's child processes.
    pub fn workers(&self) -> Vec<String> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.server.id())).unwrap();
        let lists = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("children")).ok());
        lists.collect::<String>().split_whitespace().map(String::from).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
