//! What the client said it can take, and what its user has set.

use serde_json::Value;
use tower_lsp_server::gen_lsp_types::{ClientCapabilities, MarkupContent, MarkupKind};

use super::options::Options;

#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub options: Options,
    /// Columns are in UTF-8 bytes, and not in UTF-16 units.
    pub counts_bytes: bool,
    pub nests_symbols: bool,
    pub wants_plain_text: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
    /// The server may start progress of its own.
    pub shows_progress: bool,
    pub watches_files: bool,
    pub takes_snippets: bool,
    /// The user chooses whether a completion replaces the rest of its word.
    pub inserts_or_replaces: bool,
    pub shows_label_details: bool,
    pub takes_label_offsets: bool,
    pub resolves_edits: bool,
    pub most_folds: Option<usize>,
    pub shows_documents: bool,
    /// The client is one of ours: it shows the replies of commands, and asks the user for a pipeline.
    pub shows_replies: bool,
    /// The client fails to start if another server has offered a command of the same name.
    pub needs_unique_commands: bool,
}

impl Preferences {
    pub fn of(client: &ClientCapabilities) -> Self {
        let client = serde_json::to_value(client).unwrap_or_default();
        let at = |path: &str| client.pointer(path).unwrap_or(&Value::Null);
        let has = |path: &str| *at(path) == true;
        let list = |path: &str| at(path).as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>();
        let formats = list("/textDocument/hover/contentFormat");
        Self {
            counts_bytes: list("/general/positionEncodings").into_iter().find(|own| matches!(*own, "utf-8" | "utf-16"))
                == Some("utf-8"),
            options: Options::default(),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            wants_plain_text: !formats.is_empty() && !formats.contains(&"markdown"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            shows_progress: has("/window/workDoneProgress"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            takes_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            inserts_or_replaces: has("/textDocument/completion/completionItem/insertReplaceSupport"),
            shows_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            takes_label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            resolves_edits: list("/textDocument/codeAction/resolveSupport/properties").contains(&"edit"),
            most_folds: at("/textDocument/foldingRange/rangeLimit").as_u64().map(|limit| limit as usize),
            shows_documents: has("/window/showDocument/support"),
            shows_replies: has("/experimental/mlirAnalyzerCommands"),
            // This marks VS Code's client library. The official extension starts a server for each folder.
            needs_unique_commands: at("/general/markdown/parser") == "marked"
                && !has("/experimental/mlirAnalyzerCommands"),
        }
    }

    pub fn markup(self, value: String) -> MarkupContent {
        MarkupContent { kind: if self.wants_plain_text { MarkupKind::PlainText } else { MarkupKind::Markdown }, value }
    }
}
