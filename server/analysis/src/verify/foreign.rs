//! Dialects that MLIR 22 lacks: hints at them, and hides their custom syntax from it.

use std::collections::BTreeMap;

use syntax::{ItemKind, TextRange, TokenId, TokenKind, Tree, unquote};

use super::draft::Draft;
use super::{Finding, Subject};
use crate::symbols::foreign_dialect;
use crate::{Code, Severity, suggest};

pub fn is_foreign_type_or_attribute(tree: &Tree, token: TokenId) -> bool {
    let is_alias_name = tree.kind == ItemKind::Alias && token == 0;
    !is_alias_name && tree.dialect_of(token).is_some_and(|dialect| !dialects::is_known(dialect))
}

/// Returns the findings for the owned pieces.
pub fn hide(draft: &mut Draft) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (piece, is_owned) in draft.unit.pieces.iter().map(|piece| piece.is_owned).enumerate() {
        let tree = draft.tree(piece);
        let mut mentions = BTreeMap::<&str, Vec<TokenId>>::new();
        for token in (0..tree.tokens().len()).filter(|&token| is_foreign_type_or_attribute(tree, token)) {
            mentions.entry(tree.dialect_of(token).unwrap_or_default()).or_default().push(token);
        }
        let is_doubted = |token| draft.uncertain_names.contains(tree.token_text(token));
        if tree.kind == ItemKind::Alias && (!mentions.is_empty() || (1..tree.tokens().len()).any(is_doubted)) {
            draft.uncertain_names.insert(tree.token_text(0).into());
        }
        for token in resource_dialects(tree).filter(|&token| !dialects::is_known(tree.token_text(token))) {
            mentions.entry(tree.token_text(token)).or_default().push(token);
            draft.respell(piece, token, "builtin");
        }
        let mut hidden_until = 0;
        for (id, node) in tree.nodes().iter().enumerate() {
            let (Some(dialect), Some(name)) = (foreign_dialect(tree, id), node.name()) else { continue };
            mentions.entry(dialect).or_default().push(name);
            if !tree.is_generic(id) && name >= hidden_until {
                draft.empty(piece, id);
                hidden_until = node.tokens().end;
            }
        }
        draft.foreign_dialects.extend(mentions.keys());
        for (dialect, mut tokens) in mentions.into_iter().filter(|_| is_owned) {
            tokens.sort_unstable();
            findings.extend(report(tree, piece, dialect, &tokens));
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

fn report(tree: &Tree, piece: usize, dialect: &str, tokens: &[TokenId]) -> Vec<Finding> {
    let respelt = |token, known: &str| unquote(tree.token_text(token)).replacen(dialect, known, 1);
    let exists = |name: String| dialects::op(&name).is_some() || dialects::definition(&name).is_some();
    let has_all = |known: &&str| tokens.iter().all(|&token| exists(respelt(token, known)));
    let nearby = dialects::names().filter(|known| known.len().abs_diff(dialect.len()) <= 2);
    let similar: Vec<_> = suggest::closest(dialect, nearby).into_iter().filter(has_all).collect();
    let is_custom = |&token: &TokenId| tree.kind(token) == TokenKind::Word;
    let subject = Subject::Dialect { name: dialect.into(), is_custom: tokens.iter().any(is_custom) };
    if let Some(known) = similar.iter().find(|known| suggest::is_slip_for_dialect(dialect, known)) {
        let error = |&token: &TokenId| {
            let mut message = format!("dialect '{dialect}' is unknown");
            let respelling =
                suggest::offer(&mut message, suggest::unquoted_range(tree, token), &[respelt(token, known)]);
            let error = Finding::error(piece, tree.range(token), Code::Syntax, message);
            Finding { respelling, subject: subject.clone(), ..error }
        };
        return tokens.iter().map(error).collect();
    }
    let start = tree.range(tokens[0]).start + tree.token_text(tokens[0]).find(dialect).unwrap_or(0);
    let range = TextRange::new(start, start + dialect.len());
    let mut message =
        format!("dialect '{dialect}' is not part of MLIR 22, so its ops, types and attributes are not verified");
    let respelling = suggest::offer(&mut message, range, &similar);
    let hint = Finding::error(piece, range, Code::UnknownDialect, message);
    vec![Finding { severity: Severity::Hint, subject, respelling, ..hint }]
}
