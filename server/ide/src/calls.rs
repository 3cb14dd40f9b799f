//! The call hierarchy. A launch counts as a call, and so does a foreign op that names a function.

use std::collections::BTreeMap;

use analysis::symbols::{defined_by, is_function, upstream_op};
use analysis::{Contents, Place, canonical_name};
use syntax::{NodeId, TextRange, TokenKind, Tree};

#[derive(Debug)]
pub struct Function {
    pub name: String,
    /// Its op, and the module that it is in.
    pub detail: String,
    pub range: TextRange,
    pub name_range: TextRange,
}

fn is_call(tree: &Tree, node: NodeId) -> bool {
    upstream_op(tree, node).is_none_or(|op| op.is_call || op.name == "gpu.launch_func")
}

/// The name of the function that `place` is in.
fn function_around(contents: &Contents, place: Place) -> Option<Place> {
    let tree = contents.tree(place.item);
    let node = tree.ancestors(tree.node_at(place.token)?).find(|&node| is_function(tree, node))?;
    Some(Place { token: defined_by(tree, node)?, ..place })
}

/// The function that the symbol at `place` names.
fn callee(contents: &Contents, place: Place) -> Option<Place> {
    contents.definition(place).filter(|&found| function_around(contents, found) == Some(found))
}

fn describe(contents: &Contents, name: Place) -> Option<Function> {
    let tree = contents.tree(name.item);
    let node = tree.node_at(name.token)?;
    let module = contents.container_of(name.item).map(|open| contents.tree(open));
    let module = module.and_then(|open| Some(format!(" in {}", canonical_name(open, defined_by(open, 0)?))));
    Some(Function {
        name: canonical_name(tree, name.token).into(),
        detail: format!("{}{}", tree.op_name(node)?, module.unwrap_or_default()),
        range: contents.node_range(name.item, node),
        name_range: contents.range(name),
    })
}

/// The function that is named at `offset`, or else the one whose header is there.
fn find(contents: &Contents, offset: usize) -> Option<Place> {
    let place = contents.place_at(offset)?;
    let tree = contents.tree(place.item);
    let in_header =
        || function_around(contents, place).filter(|name| tree.node_at(name.token) == tree.node_at(place.token));
    callee(contents, place).or_else(in_header)
}

pub fn function_at(contents: &Contents, offset: usize) -> Option<Function> {
    describe(contents, find(contents, offset)?)
}

fn grouped(contents: &Contents, calls: impl Iterator<Item = (Place, Place)>) -> Vec<(Function, Vec<TextRange>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    calls.for_each(|(function, mention)| groups.entry(function).or_default().push(contents.range(mention)));
    groups.into_iter().filter_map(|(function, ranges)| Some((describe(contents, function)?, ranges))).collect()
}

fn is_called_at(contents: &Contents, place: Place) -> bool {
    let tree = contents.tree(place.item);
    tree.node_at(place.token).is_some_and(|node| is_call(tree, node) && defined_by(tree, node) != Some(place.token))
}

/// Each caller of the function at `offset`, with its calls.
pub fn incoming_calls(contents: &Contents, offset: usize) -> Vec<(Function, Vec<TextRange>)> {
    let mentions = find(contents, offset).into_iter().flat_map(|function| contents.occurrences(function));
    let calls = mentions.filter(|&place| is_called_at(contents, place));
    grouped(contents, calls.filter_map(|place| Some((function_around(contents, place)?, place))))
}

/// Each function that the one at `offset` calls, with those calls.
pub fn outgoing_calls(contents: &Contents, offset: usize) -> Vec<(Function, Vec<TextRange>)> {
    let Some(function) = find(contents, offset) else { return Vec::new() };
    let tree = contents.tree(function.item);
    let tokens = tree.node_at(function.token).into_iter().flat_map(|node| tree.node(node).tokens());
    let symbols =
        tokens.filter(|&token| tree.kind(token) == TokenKind::Symbol).map(|token| Place { token, ..function });
    let calls =
        symbols.filter(|&place| is_called_at(contents, place) && function_around(contents, place) == Some(function));
    grouped(contents, calls.filter_map(|place| Some((callee(contents, place)?, place))))
}
