//! Work-done progress, and the user's button that cancels it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::ProgressToken;
use tower_lsp_server::jsonrpc::{Error, Result};

#[derive(Default)]
pub struct Progresses {
    count: AtomicU64,
    under_way: Mutex<Vec<(ProgressToken, Arc<Notify>)>>,
}

impl Progresses {
    /// A token of the server's own.
    pub async fn create(&self, client: &Client) -> Option<ProgressToken> {
        let token = ProgressToken::String(format!("mlir-analyzer/{}", self.count.fetch_add(1, Ordering::Relaxed)));
        client.create_work_done_progress(token.clone()).await.ok().map(|()| token)
    }

    /// Shows progress until `work` ends or is cancelled.
    pub async fn show<T>(
        &self,
        client: &Client,
        token: Option<ProgressToken>,
        title: &str,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let Some(token) = token else { return work.await };
        let cancellation = Arc::new(Notify::new());
        self.under_way.lock().push((token.clone(), cancellation.clone()));
        let progress = client.progress(token.clone(), title).with_cancel_button().begin().await;
        // A request that the client cancels is dropped at its `await`.
        scopeguard::defer! {
            self.under_way.lock().retain(|(known, _)| *known != token);
            tokio::spawn(progress.finish());
        }
        tokio::select! {
            result = work => result,
            () = cancellation.notified() => Err(Error::request_cancelled()),
        }
    }

    pub fn cancel(&self, token: &ProgressToken) {
        self.under_way.lock().iter().filter(|(known, _)| known == token).for_each(|(_, waiting)| waiting.notify_one());
    }
}
