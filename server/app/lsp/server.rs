//! The server's state outside the workspace's thread, and the ways in which a request reaches a document.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use analysis::Oracle;
use crossbeam_channel::Sender;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::oneshot;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{TextDocumentPositionParams, Uri};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::commands::Viewer;
use super::convert::{Snapshot, View};
use super::progress::Progresses;
use super::requests::{semantic, symbols};
use super::workspace::{Task, Workspace};
use crate::supervisor::Supervisor;

pub struct Server {
    pub tasks: Sender<Task>,
    pub was_shut_down: Arc<AtomicBool>,
    pub client: Client,
    pub progresses: Progresses,
    pub viewer: Viewer,
    pub folders: Arc<Mutex<symbols::Folders>>,
    /// A completion item is resolved with this document's dialects.
    pub last_completed: Mutex<Option<Uri>>,
    pub tokens_sent: Mutex<FxHashMap<Uri, Arc<Mutex<semantic::Sent>>>>,
}

impl Server {
    pub fn new(tasks: Sender<Task>, client: Client) -> Self {
        let (was_shut_down, progresses, viewer, folders, last_completed, tokens_sent) = Default::default();
        Self { tasks, was_shut_down, client, progresses, viewer, folders, last_completed, tokens_sent }
    }

    pub fn write(&self, change: impl FnOnce(&mut Workspace) + Send + 'static) {
        // The workspace's thread outlives the connection.
        let _ = self.tasks.send(Box::new(change));
    }

    /// A request that is cancelled before its turn is skipped. One that panics drops its reply, and so fails alone.
    pub async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Workspace) -> T + Send + 'static) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.write(|workspace| {
            if !reply.is_closed() {
                let _ = reply.send(query(workspace));
            }
        });
        answer.await.map_err(|_| Error::internal_error())
    }

    /// For a quick question about an offset.
    pub async fn at<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        query: impl FnOnce(View, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.read(move |workspace| {
            workspace.view(&at.text_document.uri).and_then(|view| query(view, view.offset(at.position)))
        })
        .await
    }

    /// For a question that waits for MLIR or reads the whole file. It gets a thread of its own, so that edits go on.
    pub async fn apart<T: Send + 'static>(
        &self,
        uri: Uri,
        query: impl FnOnce(&Snapshot, &mut Oracle) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let ((reply, answer), runtime) = (oneshot::channel(), tokio::runtime::Handle::current());
        self.write(move |workspace| {
            let (snapshot, scheduler) = (workspace.snapshot(&uri), workspace.scheduler.clone());
            runtime.spawn_blocking(move || {
                let snapshot = snapshot.filter(|_| !reply.is_closed());
                let found =
                    snapshot.and_then(|own| scheduler.with_oracle(&|| reply.is_closed(), |oracle| query(&own, oracle)));
                let _ = reply.send(found);
            });
        });
        answer.await.map_err(|_| Error::internal_error())
    }
}

/// Runs long `work` with a worker of its own, which is killed if the future is dropped.
pub async fn with_own_worker<T: Send + 'static>(
    work: impl FnOnce(&mut Supervisor) -> Result<T> + Send + 'static,
) -> Result<T> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let mut worker = Supervisor::cancelled_by(cancelled.clone());
    scopeguard::defer!(cancelled.store(true, Ordering::Relaxed));
    tokio::task::spawn_blocking(move || work(&mut worker)).await.map_err(|_| Error::internal_error())?
}
