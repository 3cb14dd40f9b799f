//! Shows a command's reply in a client that has no code of ours, by having it open a file.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::ShowDocumentParams;
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::convert::{failed, file_uri};

/// After this, a diff is right but no longer the shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// Its folder is the user's alone, and goes when the server ends.
#[derive(Default)]
pub struct Viewer {
    folder: OnceLock<std::io::Result<TempDir>>,
    count: AtomicU64,
}

impl Viewer {
    pub async fn show(&self, client: &Client, reply: &Value) -> Result<()> {
        let field = |value: &'_ Value| value.as_str().unwrap_or_default().to_owned();
        let (text, before) = (field(&reply["text"]), &reply["before"]);
        let (extension, text) = match reply["language"].as_str() {
            // A snapshot is in the editor already, so only its changes are news.
            _ if !reply["range"].is_null() => {
                let old = field(&before["text"]);
                let diff = similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(&old, &text);
                (
                    "diff",
                    format!("--- {}\n+++ {}\n{}", field(&before["title"]), field(&reply["title"]), diff.unified_diff()),
                )
            }
            Some("llvm") => ("ll", text),
            Some(language) => (language, text),
            None => ("txt", field(&reply["stdout"]) + &field(&reply["stderr"])),
        };
        let create = || {
            tempfile::Builder::new()
                .prefix("mlir-analyzer-")
                .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .tempdir()
        };
        let folder = self.folder.get_or_init(create).as_ref().map_err(failed)?;
        let path = folder.path().join(format!("{}.{extension}", self.count.fetch_add(1, Ordering::Relaxed) + 1));
        std::fs::write(&path, text).map_err(failed)?;
        let uri = file_uri(&path).ok_or_else(|| failed("the folder for temporary files has no absolute path"))?;
        client
            .show_document(ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None })
            .await
            .map(drop)
    }
}
