//! Runs a document's text in a process of its own, and passes its output on.

use std::process::Stdio;

use analysis::Program;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWriteExt, BufReader};
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::Arguments;
use crate::lsp::convert::{Snapshot, failed};
use crate::supervisor;

/// A program that prints without end must not fill the editor's memory.
const MAX_OUTPUT: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Output {
    uri: Uri,
    stream: String,
    text: String,
}

impl Notification for Output {
    type Params = Self;
    const METHOD: LspNotificationMethod<'static> = LspNotificationMethod::Custom("mlir-analyzer/output");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ServerToClient;
}

/// Runs `mlir-analyzer run` on the text, and gives `record` what went wrong. Dropping the future kills it.
pub async fn run(
    client: &Client,
    arguments: &Arguments,
    snapshot: &Snapshot,
    record: impl FnOnce(Program, Vec<ir::Problem>),
) -> Result<Value> {
    let problems = tempfile::NamedTempFile::new().map_err(failed)?;
    let mut command = tokio::process::Command::new(supervisor::executable().map_err(failed)?);
    command.args(["run", "-", &format!("--for-document={}", arguments.file_name())]);
    command.args(arguments.chip()?.map(|chip| format!("--chip={chip}")));
    command
        .args(arguments.entry.iter().map(|entry| format!("--entry={entry}")))
        .args(arguments.time.then_some("--time"));
    let options = snapshot.preferences.options;
    let device = arguments.device.unwrap_or(options.device).to_possible_value();
    command.args(device.map(|device| format!("--device={}", device.get_name())));
    command.args(snapshot.default_chip.map(|chip| format!("--default-chip={chip}")));
    command.args((!arguments.checks.unwrap_or(options.checks_runs)).then_some("--no-checks"));
    command
        .arg(format!("--timeout={}", arguments.timeout.unwrap_or(options.timeout.as_secs_f64())))
        .arg("--problems-to")
        .arg(problems.path());
    let program = arguments.program(snapshot.view());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().map_err(failed)?;
    let (Some(mut input), Some(output), Some(errors)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(Error::internal_error());
    };
    // A run that ends before it has read the text says why itself.
    let text = program.text.as_bytes();
    let feed = async move { input.write_all(text).await.ok() };
    let (uri, wait) = (&arguments.uri, child.wait());
    let (_, stdout, stderr, status) =
        tokio::join!(feed, forward(client, uri, "stdout", output), forward(client, uri, "stderr", errors), wait);
    record(program, ir::receive(&mut problems.as_file()).unwrap_or_default());
    Ok(json!({"status": status.map_err(failed)?.code(), "stdout": stdout, "stderr": stderr}))
}

/// Sends a stream to the client as it comes, in whole lines where there are any, and returns all that it sent.
async fn forward(client: &Client, uri: &Uri, name: &str, stream: impl AsyncRead + Unpin) -> String {
    let (mut stream, mut sent, mut rest) = (BufReader::with_capacity(64 << 10, stream), String::new(), Vec::new());
    loop {
        let read = stream.fill_buf().await.unwrap_or_default();
        let length = read.len();
        rest.extend_from_slice(if sent.len() < MAX_OUTPUT { read } else { &[] });
        stream.consume(length);
        let is_last = length == 0 || sent.len() + rest.len() >= MAX_OUTPUT;
        let end =
            if is_last { rest.len() } else { rest.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1) };
        if end > 0 {
            let mut text = String::from_utf8_lossy(rest.drain(..end).as_slice()).into_owned();
            if sent.len() + text.len() >= MAX_OUTPUT {
                text += &format!("\n[the output after {} MiB is not shown]\n", MAX_OUTPUT >> 20);
            }
            sent += &text;
            client.send_notification::<Output>(Output { uri: uri.clone(), stream: name.into(), text }).await;
        }
        if length == 0 {
            return sent;
        }
    }
}
