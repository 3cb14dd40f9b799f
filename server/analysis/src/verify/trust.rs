//! Decides whether an error is the user's, or may come from what MLIR was not shown.
//!
//! MLIR does not say what a check looked at, so the wording of its message has to. The patterns matter only next to a
//! hole or foreign code, and err towards silence: an error that they hide appears once the first one is mended.

use std::sync::LazyLock;

use ir::Phase;
use regex::Regex;
use syntax::{ItemKind, NodeId, TokenId, TokenKind, Tree};

use super::blame::{Blame, is_from_lexer};
use super::draft::{Draft, unclosed_regions};
use super::foreign::{foreign_parts, has_uncertain};
use crate::symbols::{foreign_dialect, is_function, op_dialect, upstream_op};
use crate::types;

/// Errors that no dialect could make right.
const DIALECT_INDEPENDENT: &[&str] =
    &["character in pretty dialect name", "reserved for dialect-defined names", "redefinition of", "undefined block"];
/// Errors of a parser that has not looked past the offending token.
const GRAMMATICAL: &[&str] = &["expected", "is unknown", "undefined"];
/// Checks of an op's own types and attributes.
const ABOUT_THE_OP_ALONE: &[&str] = &[
    "but got '",
    "failed to satisfy constraint",
    "requires the same",
    "cast incompatible",
    "does not dominate",
    "unregistered operation",
    "type mismatch for bb argument",
];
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
    "Orphaned",
    "lookup",
    "terminates",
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
const ABOUT_NEIGHBOURS_OR_USERS: &[&str] = &[
    " use",
    "follow",
    "preced",
    "immediately",
    "exactly one",
    "without",
    "predecessor",
    "existing",
    "dimension or",
    "symbol id",
];

/// Of the ops in their regions, these look at the terminators only.
const HOLD_ANYTHING: [&str; 7] =
    ["affine.for", "affine.if", "func.func", "scf.for", "scf.if", "scf.index_switch", "scf.while"];
/// These count their values and compare types, and look no further than their own regions or their parent.
const ONLY_COUNT_AND_COMPARE: [&str; 8] =
    ["func.return", "return", "scf.condition", "scf.for", "scf.if", "scf.index_switch", "scf.while", "scf.yield"];
const VALUE_OF_ANOTHER_TYPE: &[&str] = &["different type than prior uses", "definition of SSA value"];
const UNEQUAL_TYPES: &[&str] =
    &["type mismatch", "should match", "have different type:", "doesn't match function result"];

/// Names of values and ops are quoted too.
static QUOTED_TYPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("[ (]'(![^']*|[a-z][a-zA-Z0-9]*(?:<[^']*)?)'").expect("a valid pattern"));

fn says_any(message: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| message.contains(phrase))
}

/// What a window leaves out, besides an op's neighbours and users.
pub struct Lacks {
    pub own_ops: bool,
    pub symbols: bool,
}

/// Whether an error of the verifier on `node`, or inside it, cannot come from what its window lacks.
pub fn holds_beyond_window(tree: &Tree, node: NodeId, message: &str, lacks: Lacks) -> bool {
    let holds_anything =
        is_function(tree, node) || tree.op_name(node).is_some_and(|own| HOLD_ANYTHING.contains(&&*own));
    says_any(message, ABOUT_THE_OP_ALONE)
        || !(says_any(message, ABOUT_NEIGHBOURS_OR_USERS)
            || (lacks.own_ops && !holds_anything)
            || (lacks.symbols && says_any(message, ABOUT_SURROUNDINGS)))
}

pub(super) fn is_genuine(draft: &Draft, blame: Blame, diagnostic: &ir::Diagnostic) -> bool {
    let (tree, message) = (draft.tree(blame.piece), &diagnostic.message);
    if message == ir::UNDECLARED_VALUE {
        return !draft.uncertain_names.contains(tree.token_text(blame.token)) && !may_be_bound_by_hole(draft, blame);
    }
    match diagnostic.phase {
        Phase::Parser if is_from_lexer(message) || says_any(message, DIALECT_INDEPENDENT) => true,
        _ if let Some(is_real) = judge_mismatch(draft, blame, diagnostic) => is_real,
        _ if !draft.foreign_dialects.is_empty() && !foreign_parts(draft, message).is_empty() => false,
        Phase::Parser => is_genuine_parse_error(draft, blame, message),
        Phase::Verifier => is_genuine_verifier_error(draft, blame, message),
    }
}

/// In foreign code, two types that must be equal surely differ unless a layout or a memory space may be the cause.
fn judge_mismatch(draft: &Draft, blame: Blame, diagnostic: &ir::Diagnostic) -> Option<bool> {
    let is_of_a_value = says_any(&diagnostic.message, VALUE_OF_ANOTHER_TYPE);
    let has_broken = || draft.holes(blame.piece).any(|hole| draft.is_broken(blame.piece, hole));
    if draft.foreign_dialects.is_empty()
        || !(is_of_a_value || says_any(&diagnostic.message, UNEQUAL_TYPES) && !has_broken())
    {
        return None;
    }
    let notes = diagnostic.notes.iter().map(|note| &note.message).filter(|_| is_of_a_value);
    let quoted = [&diagnostic.message].into_iter().chain(notes).flat_map(|text| QUOTED_TYPE.captures_iter(text));
    let [first, second] = quoted.filter_map(|found| Some(found.get(1)?.as_str())).collect::<Vec<_>>()[..] else {
        return None;
    };
    // An opaque attribute has the type `none`, where the real one may have any. A foreign type is no other type, but
    // for CIRCT's `!hw.int<8>`, which is read as `i8`, and for one whose name is not known.
    let doubtful = |text| {
        let is_doubtful = |part: &&str| part.starts_with('#') || *part == "!hw.int" || part.ends_with("._");
        foreign_parts(draft, text).into_iter().filter(is_doubtful).collect::<Vec<_>>()
    };
    Some(doubtful(first) == doubtful(second) && first != "none" && second != "none")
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
    let seen = tree.node(blame.node).own_tokens().take_while(|&token| token < seen_until);
    !lost_its_default_dialect
        && !has_uncertain(draft, tree, seen.filter(|&token| tree.kind(token) != TokenKind::Symbol))
}

fn is_genuine_verifier_error(draft: &Draft, blame: Blame, message: &str) -> bool {
    let Blame { piece, node, .. } = blame;
    let tree = draft.tree(piece);
    // These ops stand in for others.
    if message.contains("mlir_analyzer.hole")
        || (message.contains(" builtin.unrealized_conversion_cast") && draft.is_altered())
    {
        return false;
    }
    let is_plain = tree.op_name(node).is_some_and(|name| ONLY_COUNT_AND_COMPARE.contains(&&*name));
    if !is_plain && has_uncertain(draft, tree, verified_tokens(tree, node)) {
        // This quotes the one type that it is about.
        return message.contains(" must be ") && message.contains("but got '") && !message.ends_with("'none'");
    }
    if says_any(message, ABOUT_THE_OP_ALONE) {
        return true;
    }
    let ends_block = |id| matches!(tree.kind(tree.node(id).tokens().end), TokenKind::RightBrace | TokenKind::Block);
    let ends_hole = ends_block(node) && tree.node(node).parent().is_some_and(|parent| draft.is_hole(piece, parent));
    let holds_anything = tree.op_name(node).is_some_and(|name| HOLD_ANYTHING.contains(&&*name));
    let matters = |hole| !holds_anything || ends_block(hole) || draft.is_broken(piece, hole);
    let holds_hole = draft.holes(piece).any(|hole| tree.node(hole).parent() == Some(node) && matters(hole));
    let mut undeclared_users = draft.undeclared_users.iter().filter(|user| user.0 == piece).map(|user| user.1);
    let holds_undeclared = undeclared_users
        .any(|user| user == node || (tree.node(user).parent() == Some(node) && !is_function(tree, node)));
    let has_guessed_regions = unclosed_regions(tree).next().is_some();
    let is_unknown = |other| draft.is_hole(piece, other) || foreign_dialect(tree, other).is_some();
    let sees_enough = (is_plain || says_any(message, &["expects parent op", "the parent block"]))
        && tree.node(node).parent().is_some_and(|parent| holds_anything || !is_unknown(parent));
    let has_unknown_surroundings = is_in_hole(draft, blame)
        || draft.unit.is_excerpt
        || tree.ancestors(node).skip(1).any(|outer| foreign_dialect(tree, outer).is_some())
        || (0..piece).any(|outer| draft.tree(outer).kind == ItemKind::Open && draft.is_withdrawn(outer));
    !(ends_hole
        || holds_hole
        || holds_undeclared
        || has_guessed_regions
        || (!sees_enough && has_unknown_surroundings && says_any(message, ABOUT_SURROUNDINGS))
        || (!sees_enough && says_any(message, ABOUT_DEFINERS_OR_USERS) && touches_unknown_op(draft, piece, node)))
}

/// An op's tokens, but for the attributes in its dictionary that neither it nor one of MLIR's dialects looks at.
fn verified_tokens(tree: &Tree, node: NodeId) -> impl Iterator<Item = TokenId> {
    let (op, mut open, mut is_ignored) = (upstream_op(tree, node), Vec::new(), false);
    tree.node(node).own_tokens().filter(move |&token| {
        tree.track_bracket(&mut open, token);
        let is_in_dictionary = open.first().is_some_and(|&first| tree.kind(first) == TokenKind::LeftBrace);
        if open.len() == 1 && matches!(tree.kind_before(token), TokenKind::LeftBrace | TokenKind::Comma) {
            let key = syntax::unquote(tree.token_text(token));
            let is_declared = op.is_none_or(|op| op.attributes.iter().any(|field| field.name == key));
            is_ignored = !is_declared && !key.split_once('.').is_some_and(|(dialect, _)| dialects::is_known(dialect));
        }
        !(is_in_dictionary && is_ignored)
    })
}

/// Broken syntax can define a value in a way that the parser does not see, or have lost an argument.
fn may_be_bound_by_hole(draft: &Draft, blame: Blame) -> bool {
    let tree = draft.tree(blame.piece);
    let name = tree.token_text(blame.token);
    draft.holes(blame.piece).filter(|&hole| draft.is_broken(blame.piece, hole)).any(|hole| {
        (hole != blame.node && tree.descendants(hole).contains(&blame.node))
            || tree.node(hole).own_tokens().any(|token| tree.token_text(token) == name)
    })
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
        None => draft.uncertain_names.contains(tree.token_text(value)) || !draft.is_in_module(tree.token_text(value)),
    })
}
