//! The language server.
//!
//! tower-lsp-server may interleave handlers at any `await`, so each one only queues a task, before its first. One
//! thread owns the documents and runs the tasks in order; MLIR's work happens on the scheduler's threads.

mod convert;
mod handlers;
mod requests;
mod scheduler;
mod workspace;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::io::BufReader;
use tower_lsp_server::{LspService, Server};

use handlers::Handlers;
use workspace::Workspace;

/// Cancellations and edits share these slots with slow requests, so there must always be one free.
const CONCURRENT_MESSAGES: usize = 4096;

pub fn serve() -> anyhow::Result<ExitCode> {
    if std::io::stdin().is_terminal() {
        eprintln!("Serving LSP on standard input and output. For other commands, see `mlir-analyzer --help`.");
    }
    let (publisher, mut publications) = tokio::sync::mpsc::unbounded_channel();
    let tasks = Workspace::start(publisher)?;
    let was_shut_down = Arc::new(AtomicBool::new(false));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let builder = LspService::build(|client| {
        runtime.spawn(async move {
            while let Some(workspace::Publication { uri, diagnostics, version }) = publications.recv().await {
                client.publish_diagnostics(uri, diagnostics, version).await;
            }
        });
        Handlers { tasks, was_shut_down: was_shut_down.clone() }
    });
    #[cfg(debug_assertions)]
    let builder = builder.custom_method("mlir-analyzer/panic", Handlers::panic);
    let (service, socket) = builder.finish();
    let input = BufReader::with_capacity(1 << 20, tokio::io::stdin());
    runtime.block_on(
        Server::new(input, tokio::io::stdout(), socket).concurrency_level(CONCURRENT_MESSAGES).serve(service),
    );
    // A read of standard input may still be pending, and would hold up an ordinary shutdown.
    runtime.shutdown_background();
    if was_shut_down.load(Ordering::Relaxed) {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("mlir-analyzer: the connection ended without a shutdown request");
    Ok(ExitCode::FAILURE)
}
