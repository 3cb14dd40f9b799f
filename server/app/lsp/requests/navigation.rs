//! Requests about the name at the cursor.

use analysis::{Oracle, Target};
use syntax::TextRange;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::convert::{View, failed};

pub fn hover(view: View, oracle: &mut Oracle, position: Position) -> Option<Hover> {
    let hover = ide::hover(view.document, view.offset(position))?;
    let (range, facts) = (Some(view.range(hover.range)), hover.probe.as_ref().and_then(|probe| oracle.describe(probe)));
    Some(Hover { contents: view.preferences.markup(hover.markdown(facts)).into(), range })
}

pub fn definition(view: View, offset: usize) -> Option<DefinitionResponse> {
    let location = ide::definition(view.document, offset).into_iter().find_map(|target| match target {
        Target::Here(range) => Some(view.location(range)),
        Target::Elsewhere(location) => view.source_location(&location),
    })?;
    Some(Definition::LocationList(vec![location]).into())
}

pub fn references(view: View, offset: usize, includes_definition: bool) -> Option<Vec<Location>> {
    Some(
        ide::references(view.document, offset, includes_definition)
            .into_iter()
            .map(|range| view.location(range))
            .collect(),
    )
}

pub fn highlights(view: View, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let highlight = |(range, is_definition)| DocumentHighlight {
        range: view.range(range),
        kind: Some(if is_definition { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read }),
    };
    Some(ide::highlights(view.document, offset).into_iter().map(highlight).collect())
}

pub fn prepare_rename(view: View, offset: usize) -> Option<Result<PrepareRenameResult>> {
    let prepared = ide::prepare_rename(view.document, offset)?.map_err(failed);
    Some(prepared.map(|(range, placeholder)| PrepareRenamePlaceholder { range: view.range(range), placeholder }.into()))
}

pub fn rename(view: View, offset: usize, name: &str) -> Option<Result<WorkspaceEdit>> {
    Some(ide::rename(view.document, offset, name).map(|edits| view.workspace_edit(edits)).map_err(failed))
}

fn item(view: View, function: ide::Function) -> CallHierarchyItem {
    CallHierarchyItem {
        name: function.name,
        kind: SymbolKind::Function,
        tags: None,
        detail: Some(function.detail),
        uri: view.uri.clone(),
        range: view.range(function.range),
        selection_range: view.range(function.name_range),
        data: None,
    }
}

pub fn function(view: View, offset: usize) -> Option<Vec<CallHierarchyItem>> {
    Some(vec![item(view, ide::function_at(view.document, offset)?)])
}

fn calls(
    view: View,
    found: Vec<(ide::Function, Vec<TextRange>)>,
) -> impl Iterator<Item = (CallHierarchyItem, Vec<Range>)> {
    found
        .into_iter()
        .map(move |(function, calls)| (item(view, function), calls.into_iter().map(|call| view.range(call)).collect()))
}

pub fn incoming_calls(view: View, offset: usize) -> Option<Vec<CallHierarchyIncomingCall>> {
    let found = calls(view, ide::incoming_calls(view.document, offset));
    Some(found.map(|(from, from_ranges)| CallHierarchyIncomingCall { from, from_ranges }).collect())
}

pub fn outgoing_calls(view: View, offset: usize) -> Option<Vec<CallHierarchyOutgoingCall>> {
    let found = calls(view, ide::outgoing_calls(view.document, offset));
    Some(found.map(|(to, from_ranges)| CallHierarchyOutgoingCall { to, from_ranges }).collect())
}
