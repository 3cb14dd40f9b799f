//! Which ops define symbols, and what the catalogue knows of a written op.

use dialects::{Catalogue, Op};
use syntax::TokenKind::*;
use syntax::{ItemKind, NodeId, NodeKind, TokenId, Tree};

/// The definition of the op at `node`. A name without a dialect is looked up in those of the ops around it.
pub fn catalogue_op<'a>(catalogue: &'a Catalogue, tree: &Tree, node: NodeId) -> Option<&'a Op> {
    let name = tree.op_name(node)?;
    if name.contains('.') {
        return catalogue.op(&name);
    }
    for dialect in tree.ancestors(node).filter_map(|outer| op_dialect(tree, outer)) {
        match catalogue.op_in(dialect, &name) {
            // It may be an op of this dialect, whatever those further out have.
            None if catalogue.dialect(dialect).is_none() => break,
            None => {}
            found => return found,
        }
    }
    catalogue.op_in("builtin", &name)
}

/// The same among MLIR's own ops. The structure of a file rests on this, and so is the same in every project.
pub fn upstream_op(tree: &Tree, node: NodeId) -> Option<&'static Op> {
    catalogue_op(Catalogue::upstream(), tree, node)
}

/// The dialect that an op's name spells out.
pub fn op_dialect(tree: &Tree, node: NodeId) -> Option<&str> {
    let (dialect, _) = tree.token_text(tree.nodes().get(node)?.name()?).trim_start_matches('"').split_once('.')?;
    Some(dialect)
}

/// The dialect of an op that MLIR 22 lacks.
pub fn foreign_dialect(tree: &Tree, node: NodeId) -> Option<&str> {
    op_dialect(tree, node).filter(|dialect| !dialects::is_known(dialect))
}

/// The token that names the symbol that `node` defines.
pub fn defined_by(tree: &Tree, id: NodeId) -> Option<TokenId> {
    let node = tree.nodes().get(id)?;
    // A container in the generic form may have its attributes after its body.
    if node.kind != NodeKind::Op && tree.kind != ItemKind::Close {
        return None;
    }
    let mut depth = 0;
    let mut first_symbol = None;
    for token in node.own_tokens() {
        match tree.kind(token) {
            LeftParen | LeftBracket | LeftBrace => depth += 1,
            RightParen | RightBracket | RightBrace => depth -= 1,
            Symbol if depth == 0 && tree.kind_before(token) != Equal => first_symbol = first_symbol.or(Some(token)),
            String if depth <= 1 && tree.key_of(token) == Some("sym_name") => return Some(token),
            _ => {}
        }
    }
    let symbol = first_symbol.filter(|_| node.result_tokens().is_empty() && !tree.is_generic(id))?;
    let defines = match upstream_op(tree, id) {
        Some(op) => op.defines_symbol,
        None => looks_like_definition(tree, id, symbol),
    };
    defines.then_some(symbol)
}

/// Tells `acme.func private @f` from `acme.call @f`.
fn looks_like_definition(tree: &Tree, id: NodeId, symbol: TokenId) -> bool {
    let node = tree.node(id);
    let Some(name) = node.name() else { return false };
    let follows_keywords = (name + 1..symbol).all(|token| matches!(tree.kind(token), Word | String));
    let has_visibility =
        (name + 1..symbol).any(|token| matches!(tree.token_text(token), "public" | "private" | "nested"));
    let is_declaration =
        ["func", "global", "extern", "extmodule"].iter().any(|end| tree.token_text(name).ends_with(end));
    let last_word = tree.token_text(name).rsplit('.').next().unwrap_or_default();
    let is_use =
        ["call", "dispatch", "instance", "instance_choice", "invoke", "layerblock", "transition"].contains(&last_word);
    follows_keywords
        && !is_use
        && !tree.is_nested_symbol(symbol + 3)
        && (node.parent().is_none() || !node.regions.is_empty() || has_visibility || is_declaration)
}

/// Whether the op defines something that can be called. A foreign one does if a list of parameters follows its name.
pub fn is_function(tree: &Tree, node: NodeId) -> bool {
    match upstream_op(tree, node) {
        Some(op) => op.is_function,
        None => defined_by(tree, node).is_some_and(|name| {
            tree.kind(name + 1) == LeftParen
                || tree.node(node).own_tokens().any(|own| tree.token_text(own) == "function_type")
        }),
    }
}
