//! Carries messages between the standard streams and the service.
//!
//! The library's own transport ends at the first malformed message, and keeps a buffer as large as the largest.

use std::io::{self, BufRead, Read, Write};
use std::sync::LazyLock;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use regex::bytes::{Captures, Regex};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::task::JoinSet;
use tower::{Service, ServiceExt};
use tower_lsp_server::gen_lsp_types::{Range, Uri, VersionedTextDocumentIdentifier};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ClientSocket, LspService};

use super::server::Server;

const CHANGE: &str = "textDocument/didChange";
/// The largest file, with room for its escapes.
const MAX_MESSAGE: u64 = 2 * analysis::MAX_FILE_BYTES as u64;
const MAX_HEADER: u64 = 1 << 16;
/// How long the requests that are under way get once the input has ended.
const LAST_REPLIES: Duration = Duration::from_secs(10);

static ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").expect("a valid pattern"));

/// Passes on each message's body, and any text that stands between messages.
pub type ReadFrames = fn(&mut dyn BufRead, &mut dyn FnMut(Vec<u8>)) -> io::Result<()>;

enum Incoming {
    Request(Request),
    Response(Response),
    Malformed(Id, Error),
    /// An edit of this document, or of any, could not be read.
    LostEdit(Option<Uri>),
}

pub fn read_frames(input: &mut dyn BufRead, pass_on: &mut dyn FnMut(Vec<u8>)) -> io::Result<()> {
    let mut length = None::<u64>;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let is_header = length.is_some() || line.to_ascii_lowercase().starts_with(b"content-type:");
        if let Some((start, number)) = length_in(&line) {
            length = Some(number);
            line.truncate(start);
        } else if let Some(length) = length.take_if(|_| line.trim_ascii().is_empty()) {
            line = Vec::with_capacity(length.min(MAX_MESSAGE) as usize);
            input.take(length.min(MAX_MESSAGE)).read_to_end(&mut line)?;
            io::copy(&mut input.take(length.saturating_sub(MAX_MESSAGE)), &mut io::sink())?;
        } else if is_header {
            continue;
        }
        if !line.trim_ascii().is_empty() {
            pass_on(line);
        }
    }
}

/// Where the header starts, and its number. After a length that was wrong, it follows the rest of a message.
fn length_in(line: &[u8]) -> Option<(usize, u64)> {
    const NAME: &str = "content-length:";
    let line = line.to_ascii_lowercase();
    let start = memchr::memmem::rfind(&line, NAME.as_bytes())?;
    Some((start, str::from_utf8(&line[start + NAME.len()..]).ok()?.trim().parse().ok()?))
}

/// An editor's text can have half a surrogate pair, which JSON allows and Rust does not. Its stand-in is as long.
fn parse_leniently(frame: &[u8]) -> serde_json::Result<Value> {
    let mend = |found: &Captures| found.get(1).map_or(&found[0], |_| br"\ufffd").to_vec();
    serde_json::from_str(&String::from_utf8_lossy(&ESCAPE.replace_all(frame, mend)))
}

/// The library takes a change whose range it cannot read for the whole text.
fn is_readable_change(params: &Value) -> bool {
    let is_readable =
        |change: &Value| change["text"].is_string() && Option::<Range>::deserialize(&change["range"]).is_ok();
    VersionedTextDocumentIdentifier::deserialize(&params["textDocument"]).is_ok()
        && params["contentChanges"].as_array().is_some_and(|all| all.iter().all(is_readable))
}

fn decode(frame: Vec<u8>) -> Vec<Incoming> {
    let Ok(message) = serde_json::from_slice(&frame).or_else(|_| parse_leniently(&frame)) else {
        let lost = memchr::memmem::find(&frame, b"contentChanges").map(|_| Incoming::LostEdit(None));
        return [Incoming::Malformed(Id::Null, Error::parse_error())].into_iter().chain(lost).collect();
    };
    drop(frame);
    let message: Value = message;
    if message["method"] == CHANGE && !is_readable_change(&message["params"]) {
        return vec![Incoming::LostEdit(Uri::deserialize(&message["params"]["textDocument"]["uri"]).ok())];
    }
    let id = Id::deserialize(&message["id"]).unwrap_or(Id::Null);
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    vec![decoded.unwrap_or(Incoming::Malformed(id, Error::invalid_request()))]
}

/// A client that has gone is noticed at the end of the input.
fn write(message: &impl Serialize) {
    let Ok(body) = serde_json::to_vec(message) else { return };
    let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
    // The standard handle is line-buffered, and would write the header and the body one after the other.
    let _ = rustix::io::dup(io::stdout()).map(|own| std::fs::File::from(own).write_all(&frame));
}

pub async fn serve(mut service: LspService<Server>, socket: ClientSocket, read: ReadFrames) {
    let (sender, mut incoming) = tokio::sync::mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut pass_on = |frame| decode(frame).into_iter().for_each(|own| drop(sender.send(own)));
        read(&mut io::stdin().lock(), &mut pass_on).unwrap_or_else(|error| eprintln!("mlir-analyzer: {error}"));
    });
    let (requests, mut responses) = socket.split();
    tokio::spawn(requests.for_each(async |request| write(&request)));
    let mut under_way = JoinSet::new();
    while let Some(message) = incoming.recv().await {
        while under_way.try_join_next().is_some() {}
        match message {
            Incoming::Request(request) => {
                let (is_first, is_last) = (request.method() == "initialize", request.method() == "exit");
                let Ok(service) = service.ready().await else { break };
                let reply = service.call(request);
                let answer = async { reply.await.into_iter().flatten().for_each(|reply| write(&reply)) };
                // A script does not wait for this reply, as a client does.
                if is_first {
                    answer.await
                } else {
                    drop(under_way.spawn(answer))
                }
                if is_last {
                    break;
                }
            }
            Incoming::Response(response) => drop(responses.send(response).await),
            Incoming::Malformed(id, error) => {
                eprintln!("mlir-analyzer: a message could not be read: {}", error.message);
                write(&Response::from_error(id, error));
            }
            Incoming::LostEdit(uri) => {
                // The messages before it have yet to queue their tasks.
                let tasks = service.inner().tasks.clone();
                under_way.spawn(async move { drop(tasks.send(Box::new(|workspace| workspace.lose(uri)))) });
            }
        }
    }
    let _ = tokio::time::timeout(LAST_REPLIES, async { while under_way.join_next().await.is_some() {} }).await;
}
