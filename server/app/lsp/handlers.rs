//! The protocol's entry points.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::Sender;
use tokio::sync::oneshot;
use tower_lsp_server::LanguageServer;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::convert::Preferences;
use super::requests;
use super::workspace::{Task, Workspace};

/// How long a hover waits for MLIR before it answers without inferred types.
const PROBE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Handlers {
    pub tasks: Sender<Task>,
    pub was_shut_down: Arc<AtomicBool>,
}

impl Handlers {
    fn write(&self, change: impl FnOnce(&mut Workspace) + Send + 'static) {
        // The workspace's thread outlives the connection.
        let _ = self.tasks.send(Box::new(change));
    }

    /// A request that is cancelled before its turn is skipped. One that panics drops its reply, and so fails alone.
    async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Workspace) -> T + Send + 'static) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.write(|workspace| {
            if !reply.is_closed() {
                let _ = reply.send(query(workspace));
            }
        });
        answer.await.map_err(|_| Error::internal_error())
    }

    /// Lets the tests see what a panic costs.
    #[cfg(debug_assertions)]
    pub async fn panic(&self) -> Result<()> {
        self.read(|_| panic!("a test asked for this panic")).await
    }
}

impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let preferences = Preferences::of(&params.capabilities);
        self.write(move |workspace| workspace.preferences = preferences);
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            ..Default::default()
        };
        let triggers = [".", "%", "@", "^", "#", "!"].map(String::from).to_vec();
        let capabilities = ServerCapabilities {
            position_encoding: Some(if preferences.counts_bytes {
                PositionEncodingKind::UTF8
            } else {
                PositionEncodingKind::UTF16
            }),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(true.into()),
            references_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
            ..Default::default()
        };
        let server_info = ServerInfo { name: "mlir-analyzer".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities, server_info: Some(server_info) })
    }

    async fn shutdown(&self) -> Result<()> {
        self.was_shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.write(move |workspace| workspace.open(uri, version, text));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { version, text_document_identifier } = params.text_document;
        self.write(move |workspace| workspace.change(text_document_identifier.uri, version, params.content_changes));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.write(|workspace| workspace.close(params.text_document.uri));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let (reply, facts) = oneshot::channel();
        let at = params.text_document_position_params;
        let Some(finish) = self.read(move |workspace| requests::hover(workspace, at, reply)).await? else {
            return Ok(None);
        };
        let facts = tokio::time::timeout(PROBE_TIMEOUT, facts).await.ok().and_then(|facts| facts.ok());
        catch_unwind(AssertUnwindSafe(|| Some(finish(facts)))).map_err(|_| Error::internal_error())
    }

    async fn goto_definition(&self, params: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        self.read(|workspace| requests::definition(workspace, params.text_document_position_params)).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.read(|workspace| requests::references(workspace, params)).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.read(move |workspace| requests::outline(workspace, &params.text_document.uri)).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.read(|workspace| requests::completion(workspace, params.text_document_position_params)).await
    }
}
