//! Shows MLIR as much of a text with foreign dialects as it can judge.
//!
//! A foreign op in custom syntax becomes a hole that keeps its regions, so the upstream ops in them are verified. Its
//! values have their types where those are sure, and otherwise take the type of their first use.

mod findings;
mod opaque;
mod ops;
mod values;

use std::collections::BTreeMap;

use syntax::{ItemKind, TokenId, TokenKind, Tree};

use super::Finding;
use super::draft::Draft;
pub use opaque::{as_written, foreign_parts, has_uncertain, is_foreign_type_or_attribute};

/// Returns the findings for the owned pieces.
pub fn hide(draft: &mut Draft) -> Vec<Finding> {
    let (mut findings, catalogue) = (Vec::new(), &*draft.unit.catalogue);
    for (piece, is_owned) in draft.unit.pieces.iter().map(|piece| piece.is_owned).enumerate() {
        let (tree, all) = (draft.tree(piece), 0..draft.tree(piece).tokens().len());
        let mut mentions = BTreeMap::<&str, Vec<TokenId>>::new();
        for token in all.clone().filter(|&token| is_foreign_type_or_attribute(catalogue, tree, token)) {
            mentions.entry(tree.dialect_of(token).unwrap_or_default()).or_default().push(token);
        }
        if !mentions.is_empty() {
            draft.respell(piece, opaque::erasures(catalogue, tree, all.clone()));
        }
        if tree.kind == ItemKind::Alias && has_uncertain(draft, tree, 1..all.end) {
            draft.foreign_aliases.insert(tree.token_text(0));
        }
        for token in resource_dialects(tree).filter(|&token| !dialects::is_known(tree.token_text(token))) {
            mentions.entry(tree.token_text(token)).or_default().push(token);
            draft.respell(piece, [(tree.range(token), "builtin".into())]);
        }
        for (name, dialect) in (0..tree.nodes().len()).filter_map(|id| ops::foreign_name(catalogue, tree, id)) {
            mentions.entry(dialect).or_default().push(name);
        }
        if mentions.is_empty() {
            continue;
        }
        let standings = ops::standings(catalogue, tree);
        ops::punch(draft, piece, &standings);
        let faults = values::bind(draft, piece, &standings);
        draft.foreign_dialects.extend(mentions.keys());
        if is_owned {
            findings.extend(faults);
            findings.extend(findings::unknown_ops(catalogue, tree, piece, &standings));
            findings.extend(findings::not_generic(catalogue, tree, piece, &standings));
            findings.extend(findings::undefined_aliases(draft, piece, &standings));
            for (dialect, mut tokens) in mentions {
                tokens.sort_unstable();
                findings.extend(findings::of_dialect(catalogue, tree, piece, dialect, &tokens));
            }
        }
    }
    findings
}

/// The keys in `dialect_resources: { key: { ... } }`.
fn resource_dialects(tree: &Tree) -> impl Iterator<Item = TokenId> {
    let count = if tree.kind == ItemKind::Resources { tree.tokens().len() } else { 0 };
    let sections = (0..count).filter(|&token| tree.token_text(token) == "dialect_resources");
    let inside = sections.flat_map(move |section| section + 2..tree.group_end(section + 2, count).unwrap_or(count));
    inside.filter(|&token| tree.kind(token) == TokenKind::Word && tree.kind(token + 2) == TokenKind::LeftBrace)
}
