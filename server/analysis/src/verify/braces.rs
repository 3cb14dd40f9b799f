//! The findings on braces that are missing, stray or nested too deep. The parser knows these better than MLIR, which
//! notices a missing brace only at the end of the file.

use syntax::{ItemKind, MAX_NESTING, TokenId, Tree};

use super::draft::{Draft, unclosed_regions};
use super::{Finding, Note, Subject};
use crate::Code;

pub fn too_deep(tree: &Tree, piece: usize) -> Option<Finding> {
    let range = tree.range(tree.too_deep?);
    let message = format!("regions and brackets nest more than {MAX_NESTING} deep here, so this op is not verified");
    Some(Finding::error(piece, range, Code::Limit, message))
}

fn never_closed(tree: &Tree, piece: usize, open: TokenId, last: TokenId) -> Finding {
    Finding {
        subject: Subject::Braces,
        notes: vec![Note { piece, range: tree.range(open), message: "the region opens here".into() }],
        ..Finding::error(piece, tree.range(last), Code::Syntax, "expected '}': a region is never closed".into())
    }
}

pub(super) fn unclosed(draft: &Draft, piece: usize) -> Option<Finding> {
    let tree = draft.tree(piece);
    if tree.kind != ItemKind::Open {
        return unclosed_region(tree, piece);
    }
    let brace = tree.tokens().len() - 1;
    let is_missing = draft.tree(draft.other_end(piece)?).tokens().is_empty();
    is_missing.then(|| Finding { subject: Subject::Unclosed, ..never_closed(tree, piece, brace, brace) })
}

pub fn unclosed_region(tree: &Tree, piece: usize) -> Option<Finding> {
    // Where the text just stops, the regions around the innermost are open for the same reason.
    let (_, region) = unclosed_regions(tree).next_back()?;
    Some(never_closed(tree, piece, region.tokens.start, region.tokens.end - 1))
}

pub fn stray(tree: &Tree, piece: usize) -> Option<Finding> {
    let range = tree.range(*tree.stray_braces.first()?);
    let finding = Finding::error(piece, range, Code::Syntax, crate::explain::UNMATCHED_BRACE.into());
    Some(Finding { subject: Subject::Braces, notes: Vec::from_iter(likely_extra(tree, piece)), ..finding })
}

/// In an item with a brace too many, the first that is indented further than the op that it closes.
pub fn likely_extra(tree: &Tree, piece: usize) -> Option<Note> {
    tree.stray_braces.first()?;
    let indent = |token: TokenId| tree.token(token).indent();
    let closers =
        tree.nodes().iter().flat_map(|node| node.regions.iter().map(move |region| (node, region.tokens.end - 1)));
    let misplaced =
        closers.filter(|&(node, closer)| indent(node.tokens().start).is_some_and(|op| indent(closer) > Some(op)));
    let range = tree.range(misplaced.map(|(_, closer)| closer).min()?);
    Some(Note { piece, range, message: "this '}' may be one too many, or have lost its '{'".into() })
}
