//! The types of values: as they are written where they are, and otherwise as MLIR infers them.

use std::ops::Range;

use analysis::symbols::{foreign_dialect, upstream_op};
use analysis::{Contents, Oracle, Place, types};
use dialects::grammar::{self, DeclaredType};
use syntax::{NodeId, NodeKind, TokenId, TokenKind, Tree};

use crate::hover::expand_aliases;

/// A type's text without aliases or spaces, for comparing.
pub fn normalized(contents: &Contents, item: usize, tokens: Range<TokenId>) -> String {
    without_spaces(&expand_aliases(contents, item, tokens))
}

pub fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The `f32` of `vector<4x[2]xf32>`, and the like for a memref or a tensor.
pub fn element_of(text: &str) -> Option<&str> {
    let (head, arguments) = types::split(text);
    let shape = arguments.first().filter(|_| matches!(head, "memref" | "tensor" | "vector"))?;
    Some(shape.trim_start_matches(|letter: char| letter.is_ascii_digit() || "x?*[] ".contains(letter)))
}

/// The types after the op's last arrow that is in no bracket.
pub fn types_after_arrow(tree: &Tree, id: NodeId) -> Vec<Range<TokenId>> {
    let mut open = Vec::new();
    let is_arrow = |&token: &TokenId| {
        tree.track_bracket(&mut open, token) && open.is_empty() && tree.kind(token) == TokenKind::Arrow
    };
    tree.node(id).own_tokens().filter(is_arrow).last().map_or(Vec::new(), |arrow| type_list(tree, id, arrow + 1))
}

/// One type, or several in parentheses.
pub fn type_list(tree: &Tree, id: NodeId, first: TokenId) -> Vec<Range<TokenId>> {
    let end = tree.node(id).tokens().end;
    let starts = match tree.kind(first) {
        _ if first >= end => Vec::new(),
        TokenKind::LeftParen => {
            tree.list_elements(first, end).into_iter().filter(|own| !own.is_empty()).map(|own| own.start).collect()
        }
        _ => vec![first],
    };
    starts.into_iter().map(|start| types::extent(tree, start)).collect()
}

/// `None` for an op that MLIR can be asked about, and empty where the types are not known. Without a format to go by,
/// they are guessed to follow the op's arrow.
pub fn foreign_result_types(
    contents: &Contents,
    item: usize,
    id: NodeId,
    numbers: Range<usize>,
) -> Option<Vec<String>> {
    let (tree, op) = (contents.tree(item), contents.op(contents.tree(item), id));
    let is_foreign = upstream_op(tree, id).is_none() && (op.is_some() || foreign_dialect(tree, id).is_some());
    (is_foreign && !tree.is_generic(id)).then_some(())?;
    let all = match op.filter(|op| !op.format.is_empty()) {
        Some(op) => grammar::result_types(op, contents.catalogue().dialect_of(op)?, tree, id).unwrap_or_default(),
        None => {
            types_after_arrow(tree, id).into_iter().map(|tokens| Some(DeclaredType { prefix: "", tokens })).collect()
        }
    };
    let is_complete = all.len() == tree.results(id).fold(0, |sum: usize, (_, count)| sum.saturating_add(count));
    let text = |own: &Option<DeclaredType>| {
        own.clone().map(|own| own.prefix.to_owned() + &expand_aliases(contents, item, own.tokens))
    };
    Some(all.get(numbers).filter(|_| is_complete).and_then(|own| own.iter().map(text).collect()).unwrap_or_default())
}

/// For each definition, the type of each value that it names, as far as they are known.
pub fn types_of(contents: &Contents, oracle: &mut Oracle, definitions: &[Place]) -> Vec<Vec<String>> {
    let node = |place: &Place| contents.tree(place.item).node_at(place.token).unwrap_or(0);
    let written = |place: &Place| {
        let (tree, id) = (contents.tree(place.item), node(place));
        let own = match tree.result_numbers(id, place.token) {
            None if tree.node(id).kind == NodeKind::Label || tree.signature_start(id).is_some() => {
                Vec::from_iter(types::written_after(tree, place.token))
            }
            Some(numbers) => return foreign_result_types(contents, place.item, id, numbers),
            _ => return None,
        };
        Some(own.into_iter().map(|tokens| expand_aliases(contents, place.item, tokens)).collect::<Vec<_>>())
    };
    let written: Vec<_> = definitions.iter().map(written).collect();
    let unwritten = definitions.iter().zip(&written).filter(|(_, written)| written.is_none());
    let mut inferred =
        oracle.types(contents, &unwritten.map(|(place, _)| (place.item, node(place))).collect::<Vec<_>>()).into_iter();
    let mut infer = |place: &Place| {
        let (tree, types) = (contents.tree(place.item), inferred.next()?);
        if let Some(numbers) = tree.result_numbers(node(place), place.token) {
            return Some(types.results.get(numbers)?.to_vec());
        }
        let own = tree.own_values(node(place)).position(|value| value == place.token)?;
        Some(vec![types.arguments.iter().find(|(number, _)| *number == own)?.1.clone()])
    };
    definitions
        .iter()
        .zip(written)
        .map(|(place, written)| written.or_else(|| infer(place)).unwrap_or_default())
        .collect()
}
