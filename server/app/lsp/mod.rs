//! The language server.
//!
//! tower-lsp-server may interleave handlers at any `await`, so each one only queues a task, before its first. One
//! thread owns the documents and runs the tasks in order; MLIR's work happens on the scheduler's threads.

mod capabilities;
mod commands;
mod convert;
mod handlers;
mod on_save;
mod options;
mod preferences;
mod progress;
mod projects;
mod requests;
mod scheduler;
mod server;
mod settings;
mod status;
mod tool_runs;
mod transport;
mod upstream;
mod workspace;

use std::io::IsTerminal;
use std::sync::atomic::Ordering;

use tokio::sync::mpsc::UnboundedReceiver;
use tower_lsp_server::gen_lsp_types::MessageType;
use tower_lsp_server::{Client, LspService};

use crate::Status;
use convert::without_links;
pub use options::schema;
use server::Server;
pub use status::print_gpu;
pub use upstream::Flags;
use workspace::{News, Workspace};

pub fn serve(flags: &Flags) -> anyhow::Result<Status> {
    if std::io::stdin().is_terminal() {
        eprintln!("Serving LSP on standard input and output. For other commands, see `mlir-analyzer --help`.");
    }
    compiler::give_back_large_blocks();
    let (publisher, publications) = tokio::sync::mpsc::unbounded_channel();
    let tasks = Workspace::start(publisher)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(workspace::STACK_SIZE).build()?;
    let builder = LspService::build(|client| {
        runtime.spawn(deliver(client.clone(), publications));
        Server::new(tasks, client)
    });
    let builder = builder
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .custom_method("mlir-analyzer/status", Server::status)
        .custom_method("mlir-analyzer/passes", Server::passes)
        .custom_method("mlir/convertFromBytecode", Server::convert_from_bytecode)
        .custom_method("mlir/convertToBytecode", Server::convert_to_bytecode);
    #[cfg(debug_assertions)]
    let builder = builder.custom_method("mlir-analyzer/panic", Server::panic);
    let (service, socket) = builder.finish();
    let was_shut_down = service.inner().was_shut_down.clone();
    let read = if flags.has_delimited_input() { upstream::read_delimited } else { transport::read_frames };
    runtime.block_on(transport::serve(service, socket, read));
    // A request may still be at work on a thread of its own.
    runtime.shutdown_background();
    if was_shut_down.load(Ordering::Relaxed) {
        return Ok(0);
    }
    eprintln!("mlir-analyzer: the connection ended without a shutdown request");
    Ok(1)
}

async fn deliver(client: Client, mut all: UnboundedReceiver<News>) {
    while let Some(news) = all.recv().await {
        match news {
            News::Diagnostics { uri, diagnostics, version } => {
                client.publish_diagnostics(uri, diagnostics, version).await
            }
            News::Notice(message) => client.show_message(MessageType::Info, without_links(&message)).await,
            News::Warning(message) => client.show_message(MessageType::Warning, without_links(&message)).await,
            News::HintsChanged => {
                let client = client.clone();
                tokio::spawn(async move { client.inlay_hint_refresh().await });
            }
            News::LensesChanged => {
                // This is a request, and diagnostics must not wait for its reply.
                let client = client.clone();
                tokio::spawn(async move { client.code_lens_refresh().await });
            }
        }
    }
}
