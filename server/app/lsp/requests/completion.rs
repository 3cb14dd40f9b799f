//! Completion and signature help.

use analysis::Oracle;
use dialects::Catalogue;
use ide::CompletionKind;
use syntax::TextRange;
use tower_lsp_server::gen_lsp_types::*;

use crate::lsp::convert::View;
use crate::lsp::preferences::Preferences;

fn kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Dialect | CompletionKind::Module => CompletionItemKind::Module,
        CompletionKind::Op => CompletionItemKind::Method,
        CompletionKind::Value => CompletionItemKind::Variable,
        CompletionKind::Block => CompletionItemKind::Reference,
        CompletionKind::Function => CompletionItemKind::Function,
        CompletionKind::Global | CompletionKind::Attribute => CompletionItemKind::Constant,
        CompletionKind::Type => CompletionItemKind::Struct,
        CompletionKind::AttributeName => CompletionItemKind::Property,
        CompletionKind::EnumCase => CompletionItemKind::EnumMember,
        CompletionKind::Keyword => CompletionItemKind::Keyword,
    }
}

pub fn completion(view: View, oracle: &mut Oracle, position: Position) -> Option<CompletionResponse> {
    let (offset, preferences) = (view.offset(position), view.preferences);
    let found = ide::completions(view.document, offset, oracle)?;
    let (insert, replace) = (view.range(TextRange::new(found.replaces.start, offset)), view.range(found.replaces));
    let item = |(number, completion): (usize, ide::Completion)| {
        let snippet = completion.snippet.filter(|_| preferences.takes_snippets);
        let detail = Some(completion.detail).filter(|detail| !detail.is_empty());
        let is_shown_in_list = preferences.shows_label_details && completion.kind == CompletionKind::Value;
        CompletionItem {
            kind: Some(kind(completion.kind)),
            label_details: is_shown_in_list
                .then(|| CompletionItemLabelDetails { detail: None, description: detail.clone() }),
            detail,
            sort_text: Some(format!("{number:03}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::Snippet),
            text_edit: Some(match snippet.unwrap_or_else(|| completion.label.clone()) {
                new_text if preferences.inserts_or_replaces && insert != replace => {
                    InsertReplaceEdit { new_text, insert, replace }.into()
                }
                new_text => TextEdit { range: replace, new_text }.into(),
            }),
            label: completion.label,
            data: completion.topic.map(Into::into),
            ..Default::default()
        }
    };
    let items = found.items.into_iter().enumerate().map(item).collect();
    Some(CompletionList { is_incomplete: true, items, ..Default::default() }.into())
}

pub fn resolve(item: CompletionItem, catalogue: &Catalogue, preferences: Preferences) -> CompletionItem {
    let page = item.data.as_ref().and_then(|topic| ide::documentation(catalogue, topic.as_str()?));
    CompletionItem { documentation: page.map(|page| preferences.markup(page).into()), ..item }
}

pub fn signature_help(view: View, offset: usize) -> Option<SignatureHelp> {
    let help = ide::signature_help(view.document, offset)?;
    let column =
        |end: usize| if view.preferences.counts_bytes { end } else { help.label[..end].encode_utf16().count() } as u32;
    let parameter = |(range, description): &(std::ops::Range<usize>, String)| ParameterInformation {
        label: match view.preferences.takes_label_offsets {
            true => ParameterInformationLabel::Tuple((column(range.start), column(range.end))),
            false => ParameterInformationLabel::String(help.label[range.clone()].into()),
        },
        documentation: (!description.is_empty()).then(|| view.preferences.markup(description.clone()).into()),
    };
    let active_parameter = help.active.map(|active| ActiveParameter::Int(active as u32));
    let signature = SignatureInformation {
        parameters: Some(help.parameters.iter().map(parameter).collect()),
        documentation: (!help.summary.is_empty()).then_some(Documentation::String(help.summary)),
        label: help.label,
        active_parameter: None,
    };
    Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter })
}
