//! Decides whether an error is the user's, or may come from what MLIR was not shown.
//!
//! MLIR does not say what a check looked at, so the wording of its message has to. The patterns matter only next to a
//! hole or foreign code, and err towards silence: an error that they hide appears once the first one is mended.

use ir::Phase;

use syntax::{ItemKind, NodeId, TokenId, TokenKind, Tree};

use super::blame::{Blame, is_from_lexer};
use super::draft::{Draft, unclosed_regions};
use super::foreign::is_foreign_type_or_attribute;
use crate::interface::canonical_name;
use crate::symbols::{foreign_dialect, is_function, op_dialect};
use crate::types;

/// Errors that no dialect could make right.
const DIALECT_INDEPENDENT: &[&str] =
    &["character in pretty dialect name", "reserved for dialect-defined names", "redefinition of", "undefined block"];
/// Errors of a parser that has not looked past the offending token.
const GRAMMATICAL: &[&str] = &["expected", "is unknown", "undefined"];
/// Checks of an op's own types and attributes.
const ABOUT_THE_OP_ALONE: &[&str] =
    &["but got '", "failed to satisfy constraint", "requires the same", "cast incompatible", "does not dominate"];
const ABOUT_SURROUNDINGS: &[&str] = &[
    "parent",
    "ancestor",
    "surrounding",
    "enclos",
    "nested",
    "within",
    "inside",
    "scope",
    "container",
    "module",
    "symbol",
    "referenc",
    "undefined",
    "resolve",
    "not found",
    "find",
    "dimension or",
    "dimension id",
    "appear in",
    "must be in",
    "outside of",
];
const ABOUT_DEFINERS_OR_USERS: &[&str] = &[
    "defin",
    "constant",
    "produced",
    "result of",
    "come from",
    "originate",
    "dimension or",
    "dimension id",
    "symbol",
    "argument",
    "alloca",
    " use",
    "entry operation",
    "operation as",
    "is not a",
    "mask",
    "compile time",
];

fn says_any(message: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| message.contains(phrase))
}

pub fn is_genuine(draft: &Draft, blame: Blame, diagnostic: &ir::Diagnostic) -> bool {
    let (tree, message) = (draft.tree(blame.piece), &diagnostic.message);
    if message == ir::UNDECLARED_VALUE {
        return !draft.uncertain_names.contains(tree.token_text(blame.token)) && !may_be_bound_by_hole(draft, blame);
    }
    match diagnostic.phase {
        Phase::Parser if is_from_lexer(message) || says_any(message, DIALECT_INDEPENDENT) => true,
        _ if names_foreign_dialect(draft, message) => false,
        Phase::Parser => is_genuine_parse_error(draft, blame, message),
        Phase::Verifier => is_genuine_verifier_error(draft, blame, message),
    }
}

fn names_foreign_dialect(draft: &Draft, message: &str) -> bool {
    draft
        .foreign_dialects
        .iter()
        .any(|dialect| ['!', '#'].iter().any(|sigil| message.contains(&format!("{sigil}{dialect}"))))
}

fn is_uncertain(draft: &Draft, tree: &Tree, token: TokenId) -> bool {
    let is_name = matches!(tree.kind(token), TokenKind::Hash | TokenKind::Bang | TokenKind::Symbol);
    is_foreign_type_or_attribute(tree, token)
        || (is_name && draft.uncertain_names.contains(&*canonical_name(tree, token)))
}

fn is_in_hole(draft: &Draft, Blame { piece, node, .. }: Blame) -> bool {
    draft.tree(piece).ancestors(node).skip(1).any(|outer| draft.is_hole(piece, outer))
}

fn is_genuine_parse_error(draft: &Draft, blame: Blame, message: &str) -> bool {
    let tree = draft.tree(blame.piece);
    if tree.kind == ItemKind::Resources {
        // A foreign dialect may keep a flag or a string where the built-in one keeps blobs.
        let value = tree.token_text(blame.token);
        let is_not_a_blob = matches!(value, "true" | "false")
            || (value.len() > 2 && value.starts_with('"') && !value.starts_with("\"0x"));
        return draft.foreign_dialects.is_empty() || !is_not_a_blob;
    }
    let lost_its_default_dialect = is_in_hole(draft, blame)
        && op_dialect(tree, blame.node).is_none()
        && says_any(message, &["is unknown", "not found for custom op"]);
    let seen_until = if says_any(message, GRAMMATICAL) { types::extent(tree, blame.token).end } else { usize::MAX };
    let mut seen = tree.node(blame.node).own_tokens().take_while(|&token| token < seen_until);
    !lost_its_default_dialect
        && !seen.any(|token| tree.kind(token) != TokenKind::Symbol && is_uncertain(draft, tree, token))
}

fn is_genuine_verifier_error(draft: &Draft, blame: Blame, message: &str) -> bool {
    let Blame { piece, node, .. } = blame;
    let tree = draft.tree(piece);
    if tree.node(node).own_tokens().any(|token| is_uncertain(draft, tree, token)) {
        return false;
    }
    if says_any(message, ABOUT_THE_OP_ALONE) {
        return true;
    }
    let ends_block = matches!(tree.kind(tree.node(node).tokens().end), TokenKind::RightBrace | TokenKind::Block);
    let ends_hole = ends_block && tree.node(node).parent().is_some_and(|parent| draft.is_hole(piece, parent));
    let holds_hole = draft.holes(piece).any(|hole| tree.node(hole).parent() == Some(node));
    let mut undeclared_users = draft.undeclared_users.iter().filter(|user| user.0 == piece).map(|user| user.1);
    let holds_undeclared = undeclared_users
        .any(|user| user == node || (tree.node(user).parent() == Some(node) && !is_function(tree, node)));
    let has_guessed_regions = unclosed_regions(tree).next().is_some();
    let has_unknown_surroundings = is_in_hole(draft, blame)
        || draft.unit.is_excerpt
        || tree.ancestors(node).skip(1).any(|outer| foreign_dialect(tree, outer).is_some())
        || (0..piece).any(|outer| draft.tree(outer).kind == ItemKind::Open && draft.is_withdrawn(outer));
    !(ends_hole
        || holds_hole
        || holds_undeclared
        || has_guessed_regions
        || (has_unknown_surroundings && says_any(message, ABOUT_SURROUNDINGS))
        || (says_any(message, ABOUT_DEFINERS_OR_USERS) && touches_unknown_op(draft, piece, node)))
}

/// Broken or foreign syntax can define a value in a way that the parser does not see, or have lost an argument.
fn may_be_bound_by_hole(draft: &Draft, blame: Blame) -> bool {
    let tree = draft.tree(blame.piece);
    let name = tree.token_text(blame.token);
    is_in_hole(draft, blame)
        || draft.holes(blame.piece).any(|hole| tree.node(hole).own_tokens().any(|token| tree.token_text(token) == name))
}

/// Whether the op takes a value from, or gives one to, an op that MLIR does not see as it is.
fn touches_unknown_op(draft: &Draft, piece: usize, node: NodeId) -> bool {
    let tree = draft.tree(piece);
    let is_hole = |token| tree.node_at(token).is_some_and(|other| draft.is_hole(piece, other));
    let is_foreign = |token| tree.node_at(token).is_some_and(|other| foreign_dialect(tree, other).is_some());
    let mut values = tree.node(node).own_tokens().filter(|&token| tree.kind(token) == TokenKind::Value);
    values.any(|value| match tree.definition(value) {
        Some(definition) if definition == value => tree.occurrences(value).any(is_hole),
        Some(definition) => is_hole(definition) || is_foreign(definition),
        None => !is_defined_in_module(draft, tree.token_text(value)),
    })
}

fn is_defined_in_module(draft: &Draft, name: &str) -> bool {
    let ops = draft.unit.pieces.iter().map(|piece| &piece.tree).filter(|tree| tree.kind == ItemKind::Op);
    let mut results = ops.flat_map(|tree| tree.results(0).map(|(token, _)| tree.token_text(token)));
    !draft.uncertain_names.contains(name) && results.any(|result| result == name)
}
