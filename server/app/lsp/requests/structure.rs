//! Folding, selection, links, hints and formatting.

use analysis::Oracle;
use ide::FoldKind;
use rustc_hash::FxHashMap;
use syntax::TextRange;
use tower_lsp_server::gen_lsp_types::*;

use crate::lsp::convert::View;

/// A dump can have a location for every op. Go to definition follows the others.
const MAX_LINKS: usize = 10_000;

pub fn folds(view: View) -> Option<Vec<FoldingRange>> {
    let line = |offset| view.document.rope().byte_to_line(offset) as u32;
    let with_lines = |fold: ide::Fold| (line(fold.range.start), line(fold.range.end), fold);
    let mut folds: Vec<_> =
        ide::folds(view.document).into_iter().map(with_lines).filter(|(start, end, _)| start < end).collect();
    folds.dedup_by_key(|(start, ..)| *start);
    if let Some(limit) = view.preferences.most_folds.filter(|&limit| limit < folds.len()) {
        folds.sort_by_key(|(.., fold)| fold.depth);
        folds.truncate(limit);
        folds.sort_by_key(|(start, ..)| *start);
    }
    let convert = |(start_line, end_line, fold): (u32, u32, ide::Fold)| {
        let (kind, collapsed_text) = match fold.kind {
            FoldKind::Code => (None, None),
            FoldKind::Comment => (Some(FoldingRangeKind::Comment), None),
            FoldKind::Aliases => (Some(FoldingRangeKind::Imports), None),
            FoldKind::Chunk => (Some(FoldingRangeKind::Region), None),
            FoldKind::Snapshot(title) => (Some(FoldingRangeKind::Region), Some(title)),
        };
        FoldingRange { start_line, end_line, kind, collapsed_text, ..Default::default() }
    };
    Some(folds.into_iter().map(convert).collect())
}

pub fn selection_ranges(view: View, positions: &[Position]) -> Option<Vec<SelectionRange>> {
    let at = |&position: &Position| {
        let ranges = ide::selection_ranges(view.document, view.offset(position)).into_iter().rev();
        let nested = ranges.fold(None, |parent: Option<SelectionRange>, range| {
            Some(SelectionRange { range: view.range(range), parent: parent.map(Box::new) })
        });
        nested.unwrap_or_default()
    };
    Some(positions.iter().map(at).collect())
}

pub fn links(view: View) -> Option<Vec<DocumentLink>> {
    let mut files = FxHashMap::default();
    let link = |(range, location): (TextRange, analysis::SourceLocation)| {
        let file = files.entry(location.path).or_insert_with_key(|path| view.source_file(path)).as_ref()?;
        let target = Uri(format!("{}#L{},{}", file.0, location.line.max(1), location.column.max(1)));
        Some(DocumentLink { range: view.range(range), target: Some(target), tooltip: None, data: None })
    };
    Some(ide::links(view.document).filter_map(link).take(MAX_LINKS).collect())
}

pub fn hints(view: View, oracle: &mut Oracle, range: Range) -> Option<Vec<InlayHint>> {
    let convert = |hint: ide::Hint| InlayHint {
        position: view.position(hint.offset),
        label: Label::String(hint.label),
        kind: hint.is_type.then_some(InlayHintKind::Type),
        text_edits: None,
        tooltip: hint.tooltip.map(Tooltip::String),
        padding_left: (!hint.is_type).then_some(true),
        padding_right: None,
        data: None,
    };
    Some(ide::hints(view.document, view.text_range(range), oracle).into_iter().map(convert).collect())
}

pub fn format(view: View, range: Option<Range>) -> Option<Vec<TextEdit>> {
    let range = range.map_or(TextRange::new(0, view.document.rope().len_bytes()), |range| view.text_range(range));
    Some(view.edits(ide::format(view.document, range).edits))
}

pub fn format_on_type(view: View, offset: usize, typed: &str) -> Option<Vec<TextEdit>> {
    // Most colons are not a label's.
    let line = view.document.rope().line(view.document.rope().byte_to_line(offset));
    let first = line.chars().find(|letter| !letter.is_whitespace());
    let is_wanted = matches!((typed, first), ("\n", _) | ("}", Some('}')) | (":", Some('^')));
    Some(if is_wanted { view.edits(ide::format_on_type(view.document, offset)) } else { Vec::new() })
}
