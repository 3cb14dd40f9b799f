//! What the server tells the client that it can do.

use serde_json::json;
use tower_lsp_server::gen_lsp_types::ServerCapabilities;

use super::commands;
use super::preferences::Preferences;
use super::requests::{actions, semantic};

pub fn of_server(preferences: Preferences) -> ServerCapabilities {
    const INCREMENTAL: u32 = 2;
    let capabilities = json!({
        "positionEncoding": if preferences.counts_bytes { "utf-8" } else { "utf-16" },
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        "callHierarchyProvider": true,
        "codeActionProvider": {"codeActionKinds": actions::kinds(), "resolveProvider": true},
        "codeLensProvider": {},
        "completionProvider": {"triggerCharacters": [".", "%", "@", "^", "#", "!", "<", "\""], "resolveProvider": true},
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentLinkProvider": {},
        "documentOnTypeFormattingProvider": {"firstTriggerCharacter": "}", "moreTriggerCharacter": ["\n", ":"]},
        "documentRangeFormattingProvider": true,
        "documentSymbolProvider": true,
        "executeCommandProvider": {"commands": commands::ALL.map(|(_, action, _)| commands::name_of(action, preferences)), "workDoneProgress": true},
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "selectionRangeProvider": true,
        "semanticTokensProvider": {"legend": semantic::legend(), "range": true, "full": {"delta": true}},
        "signatureHelpProvider": {"triggerCharacters": ["(", ",", " "], "retriggerCharacters": [")", ":", "[", "]"]},
        "workspaceSymbolProvider": true,
    });
    serde_json::from_value(capabilities).expect("they are as the protocol has them")
}
