//! The protocol's entry points.

use std::sync::atomic::Ordering;

use analysis::Config;
use dialects::Catalogue;
use ide::Action;
use tower_lsp_server::LanguageServer;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::capabilities;
use super::commands::{self, Arguments, Function};
use super::preferences::Preferences;
use super::requests::{actions, completion, navigation, semantic, structure, symbols};
use super::server::{Server, with_own_worker};

impl Server {
    /// The library has no entry point for this notification.
    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.progresses.cancel(&params.token);
    }

    /// Lets the tests see what a panic costs.
    #[cfg(debug_assertions)]
    pub async fn panic(&self) -> Result<()> {
        self.read(|_| panic!("a test asked for this panic")).await
    }
}

fn name_of(item: CallHierarchyItem) -> TextDocumentPositionParams {
    TextDocumentPositionParams {
        text_document: TextDocumentIdentifier { uri: item.uri },
        position: item.selection_range.start,
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let preferences = Preferences::of(&params.capabilities);
        let settings = params.initialization_options.unwrap_or_default();
        self.write(move |workspace| {
            workspace.preferences = preferences;
            workspace.set_options(&settings);
        });
        #[expect(deprecated, reason = "a client without workspace folders sends only this")]
        let roots = match params.workspace_folders_initialize_params.workspace_folders {
            Some(WorkspaceFolders::WorkspaceFolderList(folders)) => {
                folders.into_iter().map(|folder| folder.uri).collect()
            }
            _ => Vec::from_iter(params.root_uri),
        };
        let folders = self.folders.lock().change(roots.into_iter(), std::iter::empty());
        self.write(move |workspace| workspace.folders = folders);
        let server_info = ServerInfo { name: "mlir-analyzer".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities::of_server(preferences), server_info: Some(server_info) })
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let (folders, uri) = (self.folders.clone(), |folder: WorkspaceFolder| folder.uri);
        let WorkspaceFoldersChangeEvent { added, removed } = params.event;
        self.write(move |workspace| {
            workspace.folders = folders.lock().change(added.into_iter().map(uri), removed.into_iter().map(uri));
            workspace.reload_settings(false);
        });
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.read(|workspace| workspace.preferences.watches_files).await == Ok(true) {
            let watcher = |name| serde_json::json!({"globPattern": format!("**/{name}")});
            let watchers = [Config::FILE_NAME, crate::project::COMPILE_COMMANDS, "*.td"].map(watcher);
            let watchers = serde_json::json!({"watchers": watchers});
            let (id, method) = (Config::FILE_NAME.into(), "workspace/didChangeWatchedFiles".into());
            // Without it, the settings are still read at each open and save.
            let _ = self
                .client
                .register_capability(vec![Registration { id, method, register_options: Some(watchers) }])
                .await;
        }
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        // Some clients send this without settings, or with another server's.
        if params.settings.get(super::options::SECTION).is_some() {
            self.write(move |workspace| workspace.set_options(&params.settings));
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let has_new_files = params.changes.iter().any(|change| change.kind == FileChangeType::Created);
        self.write(move |workspace| workspace.reload_settings(has_new_files));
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

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.write(move |workspace| workspace.save(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.tokens_sent.lock().remove(&params.text_document.uri);
        self.write(|workspace| workspace.close(params.text_document.uri));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        self.apart(at.text_document.uri, move |own, oracle| navigation::hover(own.view(), oracle, at.position)).await
    }

    async fn goto_definition(&self, params: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        self.at(params.text_document_position_params, navigation::definition).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let includes_definition = params.context.include_declaration;
        self.at(params.text_document_position_params, move |view, offset| {
            navigation::references(view, offset, includes_definition)
        })
        .await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, navigation::highlights).await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResult>> {
        self.at(params, navigation::prepare_rename).await?.transpose()
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let rename = move |view: super::convert::View, offset| navigation::rename(view, offset, &params.new_name);
        self.at(params.text_document_position_params, rename).await?.transpose()
    }

    async fn prepare_call_hierarchy(
        &self,
        params: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        self.at(params.text_document_position_params, navigation::function).await
    }

    async fn incoming_calls(
        &self,
        params: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        self.at(name_of(params.item), navigation::incoming_calls).await
    }

    async fn outgoing_calls(
        &self,
        params: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        self.at(name_of(params.item), navigation::outgoing_calls).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position_params;
        *self.last_completed.lock() = Some(at.text_document.uri.clone());
        self.apart(at.text_document.uri, move |own, oracle| completion::completion(own.view(), oracle, at.position))
            .await
    }

    async fn completion_resolve(&self, item: CompletionItem) -> Result<CompletionItem> {
        let uri = self.last_completed.lock().clone();
        self.read(move |workspace| {
            let catalogue = uri.as_ref().and_then(|uri| Some(workspace.document(uri)?.catalogue()));
            completion::resolve(item, catalogue.unwrap_or(Catalogue::upstream()), workspace.preferences)
        })
        .await
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.at(params.text_document_position_params, completion::signature_help).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.apart(params.text_document.uri, |own, _| symbols::outline(own.view())).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let (open, preferences) = self.read(|workspace| (workspace.snapshots(), workspace.preferences)).await?;
        let folders = self.folders.clone();
        let search = move || Some(folders.lock().search(&open, preferences, params.query.trim()).into());
        tokio::task::spawn_blocking(search).await.map_err(|_| Error::internal_error())
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.apart(params.text_document.uri, |own, _| structure::folds(own.view())).await
    }

    async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        self.read(move |workspace| {
            structure::selection_ranges(workspace.view(&params.text_document.uri)?, &params.positions)
        })
        .await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.apart(params.text_document.uri, |own, _| structure::links(own.view())).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.apart(params.text_document.uri, move |own, oracle| {
            if own.preferences.options.has_hints {
                structure::hints(own.view(), oracle, params.range)
            } else {
                Some(Vec::new())
            }
        })
        .await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokens>> {
        let sent = self.tokens_sent.lock().entry(params.text_document.uri.clone()).or_default().clone();
        self.apart(params.text_document.uri, move |own, _| Some(sent.lock().full(own.view()))).await
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensDeltaResponse>> {
        let sent = self.tokens_sent.lock().entry(params.text_document.uri.clone()).or_default().clone();
        self.apart(params.text_document.uri, move |own, _| {
            Some(sent.lock().delta(own.view(), &params.previous_result_id))
        })
        .await
    }

    async fn semantic_tokens_range(&self, params: SemanticTokensRangeParams) -> Result<Option<SemanticTokens>> {
        self.apart(params.text_document.uri, move |own, _| semantic::in_range(own.view(), params.range)).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.apart(params.text_document.uri, |own, _| structure::format(own.view(), None)).await
    }

    async fn range_formatting(&self, params: DocumentRangeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.apart(params.text_document.uri, move |own, _| structure::format(own.view(), Some(params.range))).await
    }

    async fn on_type_formatting(&self, params: DocumentOnTypeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let at = TextDocumentPositionParams { text_document: params.text_document, position: params.position };
        self.at(at, move |view, offset| structure::format_on_type(view, offset, &params.ch)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<Vec<CodeActionResponse>>> {
        let (uri, copy) = (params.text_document.uri.clone(), params.clone());
        let fixes = self.read(move |workspace| {
            let uri = &copy.text_document.uri;
            Some(actions::quick_fixes(workspace.view(uri)?, workspace.document(uri)?, &copy))
        });
        let (fixes, others) =
            tokio::join!(fixes, self.apart(uri, move |own, oracle| Some(actions::others(own, oracle, &params))));
        Ok(fixes?.zip(others?).map(|(fixes, others)| fixes.into_iter().chain(others).map(Into::into).collect()))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Some(deferred) =
            action.data.clone().and_then(|data| serde_json::from_value::<actions::Deferred>(data).ok())
        else {
            return Ok(action);
        };
        let edit =
            self.apart(deferred.uri.clone(), move |own, oracle| Some(actions::resolve(own, oracle, &deferred))).await?;
        Ok(CodeAction { edit: edit.transpose()?, ..action })
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let uri = params.text_document.uri;
        self.read(move |workspace| {
            let (view, document) = (workspace.view(&uri)?, workspace.document(&uri)?);
            Some(if view.preferences.options.has_lenses { actions::lenses(view, document) } else { Vec::new() })
        })
        .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LspAny>> {
        let (action, title) =
            commands::named(&params.command).ok_or_else(|| Error::invalid_params("there is no such command"))?;
        let arguments = Arguments::parse(params.arguments.unwrap_or_default())?;
        let (own, shows) = (arguments.clone(), arguments.show);
        let found = self.read(move |workspace| {
            let snapshot = workspace.snapshot(&own.uri)?;
            let document = workspace.document(&own.uri)?;
            Some((Function::of(&own, snapshot.view(), document), document.config().clone(), snapshot))
        });
        let (function, config, snapshot) =
            found.await?.ok_or_else(|| Error::invalid_params("the document is not open"))?;
        let token = match params.work_done_progress_params.work_done_token {
            None if snapshot.preferences.shows_progress => self.progresses.create(&self.client).await,
            token => token,
        };
        let work = async {
            match action {
                Action::Run => {
                    let (uri, text) = (arguments.uri.clone(), snapshot.contents.rope().clone());
                    let record = |program, problems: Vec<_>| {
                        self.write(move |workspace| workspace.record_run(&uri, &text, &program, &problems))
                    };
                    commands::run(&self.client, &arguments, &snapshot, record).await
                }
                Action::Show(emit) => {
                    with_own_worker(move |worker| commands::show(&arguments, &snapshot, worker, emit)).await
                }
                Action::Preview => {
                    with_own_worker(move |worker| {
                        commands::preview(&arguments, &snapshot, worker, &config, function.transpose()?)
                    })
                    .await
                }
                Action::CompareSnapshots => with_own_worker(move |_| commands::compare(&arguments, &snapshot)).await,
            }
        };
        let reply = self.progresses.show(&self.client, token, title, work).await?;
        if shows {
            self.viewer.show(&self.client, &reply).await?;
        }
        Ok(Some(reply))
    }
}
