//! Code actions and lenses.

use analysis::{Document, Oracle};
use ide::{Action, Switch};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::lsp::commands;
use crate::lsp::convert::{Snapshot, View, failed};

/// For a client that needs each edit at once, a larger op is not converted, since it asks at each move of the cursor.
const MAX_EAGER_BYTES: usize = 32 << 10;
const MAX_TITLE: usize = 80;
const PREVIEW: CodeActionKind = CodeActionKind::Custom(std::borrow::Cow::Borrowed("source.preview"));

/// What an action whose edit comes later is about.
#[derive(Serialize, Deserialize)]
pub struct Deferred {
    pub uri: Uri,
    version: i32,
    position: Position,
}

pub fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QuickFix, CodeActionKind::RefactorRewrite, PREVIEW]
}

fn is_wanted(context: &CodeActionContext, kind: &CodeActionKind) -> bool {
    let name = |kind: &CodeActionKind| format!("{}.", json!(kind).as_str().unwrap_or_default());
    let covers = |wanted: &CodeActionKind| *wanted == CodeActionKind::Empty || name(kind).starts_with(&name(wanted));
    context.only.as_ref().is_none_or(|only| only.iter().any(covers))
}

/// The fixes for the diagnostics on the lines of the range.
pub fn quick_fixes(view: View, document: &Document, params: &CodeActionParams) -> Vec<CodeAction> {
    let (mut actions, mut annotations) = (Vec::<CodeAction>::new(), Vec::new());
    if !is_wanted(&params.context, &CodeActionKind::QuickFix) {
        return actions;
    }
    let line = |offset| document.rope().byte_to_line(offset) as u32;
    for found in document.diagnostics() {
        if line(found.range.start) > params.range.end.line || params.range.start.line > line(found.range.end) {
            continue;
        }
        let action = |fix: ide::Fix, is_preferred| CodeAction {
            title: fix.title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![view.diagnostic(found.clone())]),
            is_preferred: Some(is_preferred),
            edit: Some(view.workspace_edit(fix.edits)),
            ..Default::default()
        };
        let fixes = ide::fixes(document, &found);
        let is_only = fixes.len() == 1;
        for new in fixes.into_iter().map(|fix| action(fix, is_only)) {
            match actions.iter_mut().find(|known| known.edit == new.edit) {
                Some(known) => known.diagnostics.get_or_insert_default().extend(new.diagnostics.into_iter().flatten()),
                None => actions.push(new),
            }
        }
        annotations.extend(ide::announce(document, &found).map(|fix| action(fix, false)));
    }
    actions.extend(annotations);
    actions
}

/// The actions that need no diagnostic.
pub fn others(snapshot: &Snapshot, oracle: &mut Oracle, params: &CodeActionParams) -> Vec<CodeAction> {
    let (view, position) = (snapshot.view(), params.range.start);
    let mut actions = Vec::new();
    if is_wanted(&params.context, &CodeActionKind::RefactorRewrite) {
        actions.extend(switch(snapshot, oracle, position));
    }
    if is_wanted(&params.context, &PREVIEW) {
        let action = |command: Command| CodeAction {
            title: command.title.clone(),
            kind: Some(PREVIEW),
            command: Some(command),
            ..Default::default()
        };
        actions.extend(previews(view, snapshot.has_tool, position).into_iter().map(action));
    }
    actions
}

fn switch(snapshot: &Snapshot, oracle: &mut Oracle, position: Position) -> Option<CodeAction> {
    let view = snapshot.view();
    let switch = Switch::at(view.document, view.offset(position))?;
    let action =
        CodeAction { title: switch.title().into(), kind: Some(CodeActionKind::RefactorRewrite), ..Default::default() };
    if view.preferences.resolves_edits {
        let deferred = Deferred { uri: snapshot.uri.clone(), version: snapshot.version, position };
        return Some(CodeAction { data: Some(json!(deferred)), ..action });
    }
    let fix = (switch.range.len() <= MAX_EAGER_BYTES).then(|| switch.fix(view.document, oracle).ok())??;
    Some(CodeAction { edit: Some(view.workspace_edit(fix.edits)), ..action })
}

pub fn resolve(snapshot: &Snapshot, oracle: &mut Oracle, deferred: &Deferred) -> Result<WorkspaceEdit> {
    let view = snapshot.view();
    let switch =
        Switch::at(view.document, view.offset(deferred.position)).filter(|_| snapshot.version == deferred.version);
    let fix = switch.ok_or_else(Error::content_modified)?.fix(view.document, oracle).map_err(failed)?;
    Ok(view.workspace_edit(fix.edits))
}

fn command(view: View, action: Action, title: String, mut arguments: serde_json::Value) -> Command {
    arguments["uri"] = json!(view.uri);
    if !view.preferences.shows_replies && view.preferences.shows_documents {
        arguments["show"] = true.into();
    }
    Command {
        title,
        command: commands::name_of(action, view.preferences),
        arguments: Some(vec![arguments]),
        tooltip: None,
    }
}

fn previews(view: View, has_tool: bool, position: Position) -> Vec<Command> {
    let (contents, offset) = (view.document, view.offset(position));
    let function =
        ide::function_item(contents, offset).and_then(|item| ide::symbol_path(contents, item).into_iter().next());
    let mut commands = Vec::new();
    if ide::is_in_snapshot(contents, offset) {
        commands.push(command(
            view,
            Action::CompareSnapshots,
            ide::COMPARE_TITLE.into(),
            json!({"position": position}),
        ));
    }
    let pipelines =
        ide::pipelines(contents, has_tool).into_iter().map(Some).chain(view.preferences.shows_replies.then_some(None));
    for pipeline in pipelines {
        for (scope, subject) in
            function.as_deref().map(|name| ("function", name)).into_iter().chain([("file", "the file")])
        {
            let passes = pipeline.as_deref().unwrap_or("other passes");
            let kept = &passes[..passes.floor_char_boundary(MAX_TITLE)];
            let title = format!("Preview {kept}{} on {subject}", if kept == passes { "" } else { "…" });
            commands.push(command(
                view,
                Action::Preview,
                title,
                json!({"position": position, "pipeline": pipeline, "scope": scope}),
            ));
        }
    }
    commands
}

pub fn lenses(view: View, document: &Document) -> Vec<CodeLens> {
    let lens = |lens: ide::Lens| {
        let range = view.range(lens.range);
        CodeLens {
            range,
            command: Some(command(view, lens.action, lens.title, json!({"position": range.start}))),
            data: None,
        }
    };
    ide::lenses(document).into_iter().map(lens).collect()
}
