//! Decides whether an error is the user's, or may come from what MLIR was not shown.

use std::sync::LazyLock;

use ir::Phase;
use regex::Regex;
use syntax::{ItemKind, NodeId, TokenId, TokenKind};

use super::blame::Blame;
use super::draft::{Draft, unclosed_regions};
use super::foreign::is_foreign_type_or_attribute;
use crate::interface::canonical_name;
use crate::symbols::{foreign_dialect, op_dialect};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// ODS's own checks of an op's types and attributes, which look at no other op.
static ABOUT_THE_OP_ALONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "(operand|result) #[0-9]+ must be|failed to satisfy constraint|requires the same|cast incompatible|does not dominate",
    )
});
static ABOUT_SURROUNDINGS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "parent|ancestor|surrounding|enclos|nested|within|inside|scope|container|module|symbol|referenc|undefined|resolve|not found|dimension or|appear in|must be in|find",
    )
});
static ABOUT_DEFINERS_OR_USERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "defin|constant|produced|result of|come from|originate|dimension|symbol|argument|alloca| use|entry operation|(an?|expected) [^ ]+ op",
    )
});
static DIALECT_IN_MESSAGE: LazyLock<Regex> = LazyLock::new(|| pattern("[!#]([a-zA-Z_][a-zA-Z0-9_]*)[.<]"));

pub fn is_genuine(draft: &Draft, blame: Blame, diagnostic: &ir::Diagnostic) -> bool {
    let Blame { piece, node, token, .. } = blame;
    let (tree, message) = (draft.tree(piece), &diagnostic.message);
    if message == ir::UNDECLARED_VALUE {
        return !draft.uncertain_names.contains(tree.token_text(token)) && !may_be_bound_by_hole(draft, blame);
    }
    let is_uncertain = |token: TokenId| {
        let is_name = matches!(tree.kind(token), TokenKind::Hash | TokenKind::Bang | TokenKind::Symbol);
        is_foreign_type_or_attribute(tree, token)
            || (is_name && token > 0 && draft.uncertain_names.contains(&*canonical_name(tree, token)))
    };
    let names_foreign_dialect = message.contains(['!', '#'])
        && DIALECT_IN_MESSAGE.captures_iter(message).any(|found| !dialects::is_known(&found[1]));
    let in_hole = tree.ancestors(node).skip(1).any(|outer| draft.is_hole(piece, outer));
    if diagnostic.phase == Phase::Parser {
        // The parser has not looked at what comes after the offending token, unless it has gone back to judge it.
        let seen_until = if is_about_grammar(message) { crate::types::extent(tree, token).end } else { usize::MAX };
        let mut seen = tree.node(node).own_tokens().take_while(|&token| token < seen_until);
        let lost_its_dialect = in_hole && op_dialect(tree, node).is_none() && message.contains("is unknown");
        return !(lost_its_dialect
            || names_foreign_dialect
            || seen.any(|token| tree.kind(token) != TokenKind::Symbol && is_uncertain(token)));
    }
    if names_foreign_dialect || tree.node(node).own_tokens().any(is_uncertain) {
        return false;
    }
    if ABOUT_THE_OP_ALONE.is_match(message) {
        return true;
    }
    let ends_hole =
        tree.node(node).parent().is_some_and(|parent| draft.is_hole(piece, parent)) && ends_block(draft, piece, node);
    let holds_hole = draft.holes(piece).any(|hole| tree.node(hole).parent() == Some(node));
    let has_guessed_regions = unclosed_regions(tree).next().is_some();
    let has_unknown_surroundings = in_hole
        || draft.unit.is_excerpt
        || tree.ancestors(node).skip(1).any(|outer| foreign_dialect(tree, outer).is_some())
        || (0..piece).any(|outer| draft.tree(outer).kind == ItemKind::Open && draft.is_withdrawn(outer));
    !(ends_hole
        || holds_hole
        || has_guessed_regions
        || (has_unknown_surroundings && ABOUT_SURROUNDINGS.is_match(message))
        || (touches_unknown_op(draft, piece, node) && ABOUT_DEFINERS_OR_USERS.is_match(message)))
}

fn is_about_grammar(message: &str) -> bool {
    ["expected", "is unknown", "undefined", "redefinition", "unexpected character"]
        .iter()
        .any(|part| message.contains(part))
}

fn ends_block(draft: &Draft, piece: usize, node: NodeId) -> bool {
    let tree = draft.tree(piece);
    matches!(tree.kind(tree.node(node).tokens().end), TokenKind::RightBrace | TokenKind::Block | TokenKind::End)
}

/// Broken or foreign syntax can define a value in a way that the parser does not see.
fn may_be_bound_by_hole(draft: &Draft, blame: Blame) -> bool {
    let tree = draft.tree(blame.piece);
    let name = tree.token_text(blame.token);
    draft.holes(blame.piece).any(|hole| tree.node(hole).own_tokens().any(|token| tree.token_text(token) == name))
}

/// Whether the op takes a value from, or gives one to, an op that MLIR does not see as it is.
fn touches_unknown_op(draft: &Draft, piece: usize, node: NodeId) -> bool {
    let (tree, names) = (draft.tree(piece), draft.names(piece));
    let is_unknown = |other| draft.is_hole(piece, other) || foreign_dialect(tree, other).is_some();
    let mut values = tree.node(node).own_tokens().filter(|&token| tree.kind(token) == TokenKind::Value);
    values.any(|value| match names.definition(value) {
        Some(definition) if definition == value => {
            names.occurrences(value).filter_map(|used| tree.node_at(used)).any(|user| draft.is_hole(piece, user))
        }
        Some(definition) => tree.node_at(definition).is_some_and(is_unknown),
        None => {
            !draft.unit.pieces.iter().any(|other| {
                other.tree.nodes().first().is_some_and(|root| {
                    root.result_tokens().any(|token| other.tree.token_text(token) == tree.token_text(value))
                })
            }) || draft.uncertain_names.contains(tree.token_text(value))
        }
    })
}
