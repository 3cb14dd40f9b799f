//! The types of values: as they are written where they are, and otherwise as MLIR infers them.

use std::ops::Range;

use analysis::symbols::foreign_dialect;
use analysis::{Contents, Oracle, Place, types};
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

/// Which of an op's results the name at `value` stands for.
pub fn result_numbers(tree: &Tree, id: NodeId, value: TokenId) -> Option<Range<usize>> {
    let mut start = 0usize;
    for (name, count) in tree.results(id) {
        let end = start.checked_add(count)?;
        if name == value {
            return Some(start..end);
        }
        start = end;
    }
    None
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

/// For each definition, the type of each value that it names, as far as they are known.
pub fn types_of(contents: &Contents, oracle: &mut Oracle, definitions: &[Place]) -> Vec<Vec<String>> {
    let node = |place: &Place| contents.tree(place.item).node_at(place.token).unwrap_or(0);
    let written = |place: &Place| {
        let (tree, id) = (contents.tree(place.item), node(place));
        let own = match result_numbers(tree, id, place.token) {
            None if tree.node(id).kind == NodeKind::Label || tree.signature_start(id).is_some() => {
                Vec::from_iter(types::written_after(tree, place.token))
            }
            Some(numbers) if foreign_dialect(tree, id).is_some() && !tree.is_generic(id) => {
                let all = types_after_arrow(tree, id);
                let is_complete =
                    all.len() == tree.results(id).fold(0, |sum: usize, (_, count)| sum.saturating_add(count));
                all.get(numbers).filter(|_| is_complete).unwrap_or_default().to_vec()
            }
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
        if let Some(numbers) = result_numbers(tree, node(place), place.token) {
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
