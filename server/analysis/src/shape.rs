//! Generated code repeats itself, and a mistake in it makes an op unlike the others. So what is unlike is verified first.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashSet, FxHasher};
use syntax::{NodeId, TokenKind, Tree};

use crate::Unit;

/// Two hashes, which are the same for ops that differ only in their values' names, weights and locations. The second leaves out
/// their numbers and strings too. Whole items may also differ in their symbols.
pub fn shapes(tree: &Tree, node: NodeId) -> [u64; 2] {
    const LONGEST_WORD: usize = 256;
    let [mut fine, mut coarse] = [FxHasher::default(), FxHasher::default()];
    let tokens = tree.node(node).tokens();
    for (token, id) in tree.tokens().among(tokens.clone()).zip(tokens) {
        let text = || &tree.text()[token.range()];
        match token.kind {
            TokenKind::Hash if text().starts_with("#loc") => {}
            TokenKind::Word | TokenKind::Bang | TokenKind::Hash => text().hash(&mut coarse),
            TokenKind::Symbol if node > 0 => text().hash(&mut coarse),
            TokenKind::String if tree.kind(id + 1) == TokenKind::LeftParen => text().hash(&mut coarse),
            TokenKind::String | TokenKind::Number if token.range().len() < LONGEST_WORD => text().hash(&mut fine),
            kind => coarse.write_u8(kind as u8),
        }
    }
    [fine.finish() ^ coarse.finish(), coarse.finish()]
}

/// Moves each unit whose coarse shape an earlier one has to the end, if there is so much that the order matters.
pub fn unlike_first(units: &mut [Arc<Unit>]) {
    let mut seen = FxHashSet::default();
    let is_twin =
        |unit: &Arc<Unit>| !unit.is_slow() && !seen.insert(shapes(&unit.pieces[unit.first_owned()].tree, 0)[1]);
    if Unit::are_many(units) {
        units.sort_by_cached_key(is_twin);
    }
}
