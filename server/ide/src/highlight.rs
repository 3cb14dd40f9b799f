//! Semantic tokens. They follow from an item's own tree, so they can be kept for as long as that is.
//!
//! Comments, strings and numbers are left to the editor's grammar, which also colours what is inside them.

use std::ops::Range;

use analysis::symbols::{defined_by, is_function, upstream_op};
use analysis::types::scalar_bits;
use dialects::Catalogue;
use syntax::{ItemKind, NodeId, NodeKind, TextRange, TokenId, TokenKind, Tree};

use crate::hover::{definition_at, element_type};

/// How far back the `<` around a word is looked for.
const LOOK_BACK: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Op,
    Value,
    Argument,
    Block,
    Function,
    Module,
    Global,
    Type,
    Attribute,
    AttributeName,
    EnumCase,
    Keyword,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// In the item.
    pub range: TextRange,
    pub role: Role,
    pub is_definition: bool,
}

pub fn highlight(tree: &Tree, tokens: Range<TokenId>) -> impl Iterator<Item = Highlight> {
    let mut last: Option<NodeId> = None;
    tokens.filter_map(move |token| {
        use TokenKind::*;
        if !matches!(tree.kind(token), Word | String | Value | Block | Symbol | Hash | Bang) {
            return None;
        }
        let is_in_leaf = |&id: &NodeId| tree.node(id).regions.is_empty() && tree.node(id).tokens().contains(&token);
        last = last.filter(is_in_leaf).or_else(|| tree.node_at(token));
        let (id, mut range) = (last?, tree.range(token));
        let is_alias_definition = tree.kind == ItemKind::Alias && token == 0;
        let (role, is_definition) = match tree.kind(token) {
            _ if tree.node(id).name() == Some(token) => (Role::Op, false),
            Value => value(tree, id, token),
            Block => (Role::Block, tree.node(id).kind == NodeKind::Label),
            Symbol => symbol(tree, id, token),
            String if tree.key_of(token) == Some("sym_name") => symbol(tree, id, token),
            Bang => (Role::Type, is_alias_definition),
            Hash if tree.kind_before(token) == Value && tree.result_number(token - 1).is_some() => {
                (value(tree, id, token - 1).0, false)
            }
            Hash => (Role::Attribute, is_alias_definition),
            Word if let Some(element) = element_type(tree, token) => {
                range = element;
                (Role::Type, false)
            }
            Word => (word(tree, id, token)?, false),
            _ => return None,
        };
        Some(Highlight { range, role, is_definition })
    })
}

fn value(tree: &Tree, id: NodeId, token: TokenId) -> (Role, bool) {
    if tree.node(id).result_tokens().contains(&token) {
        return (Role::Value, true);
    }
    let definition = tree.definition(token);
    let is_argument = definition
        .is_some_and(|own| tree.node_at(own).is_some_and(|node| !tree.node(node).result_tokens().contains(&own)));
    (if is_argument { Role::Argument } else { Role::Value }, definition == Some(token))
}

fn symbol(tree: &Tree, id: NodeId, token: TokenId) -> (Role, bool) {
    let is_definition = tree.node(id).result_tokens().is_empty() && defined_by(tree, id) == Some(token);
    let holds_ops = tree.kind != ItemKind::Op || !tree.node(id).regions.is_empty();
    let role = match upstream_op(tree, id) {
        _ if tree.is_nested_symbol(token + 3) => Role::Module,
        _ if is_definition && is_function(tree, id) => Role::Function,
        known if is_definition && known.map_or(holds_ops, |op| op.is_symbol_table) => Role::Module,
        _ if is_definition || tree.op_name(id).is_some_and(|name| name.contains("global")) => Role::Global,
        _ => Role::Function,
    };
    (role, is_definition)
}

fn word(tree: &Tree, id: NodeId, token: TokenId) -> Option<Role> {
    use TokenKind::*;
    let (text, before, after) = (tree.token_text(token), tree.kind_before(token), tree.kind(token + 1));
    if after == Equal || (matches!(before, LeftBrace | Comma) && matches!(after, RightBrace)) {
        return Some(Role::AttributeName);
    }
    let is_type = scalar_bits(text).is_some()
        || matches!(text, "index" | "none" | "memref" | "tensor" | "vector" | "complex" | "tuple");
    if is_type && (after == Less || matches!(before, Colon | Arrow)) {
        return Some(Role::Type);
    }
    // The `x` of `4x!alias` or `?x?`.
    if text.bytes().all(|byte| byte == b'x' || byte.is_ascii_digit())
        && tree.is_attached(token)
        && matches!(before, Number | Other | RightBracket)
    {
        return None;
    }
    let bracket =
        (token.saturating_sub(LOOK_BACK)..token).rev().find(|&earlier| matches!(tree.kind(earlier), Less | Greater));
    let head = bracket.filter(|&open| tree.kind(open) == Less).and_then(|open| open.checked_sub(1));
    if head.is_some_and(|head| tree.token_text(head).starts_with("affine_")) {
        return Some(if matches!(text, "floordiv" | "ceildiv" | "mod") { Role::Keyword } else { Role::Argument });
    }
    let in_attribute = head
        .and_then(|head| definition_at(Catalogue::upstream(), tree, head))
        .map(|(dialect, own)| (dialect, &own.parameters));
    let in_op = upstream_op(tree, id).and_then(|op| Some((Catalogue::upstream().dialect_of(op)?, &op.attributes)));
    let is_case = in_attribute.into_iter().chain(in_op).any(|(dialect, fields)| {
        fields
            .iter()
            .filter_map(|field| dialect.enum_of(field))
            .flat_map(|found| &found.cases)
            .any(|case| case.keyword == text)
    });
    Some(match (is_case, is_type) {
        (true, _) => Role::EnumCase,
        (_, true) => Role::Type,
        _ if text.contains('.') => Role::AttributeName,
        _ => Role::Keyword,
    })
}
