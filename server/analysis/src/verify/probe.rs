//! Cuts out one op, so that MLIR can parse it on its own.
//!
//! An op's text decides its types, so it can be parsed without its function. That takes the same time in any file, and
//! works next to errors and inside foreign ops.

use std::collections::BTreeSet;
use std::sync::Arc;

use syntax::{ItemKind, NodeId, TextRange, TokenId, TokenKind, Tree};

use super::assembled::{Assembled, Patch, Spot};
use super::draft::{HOLE, HOLE_CLOSE, HOLE_OPEN, region_end};
use crate::Contents;
use crate::explain::NamesValues;
use crate::interface::{ELIDED_CONSTANT, large_constants};
use crate::symbols::upstream_op;

const OP: usize = 0;
const ALIAS: usize = 1;

pub struct Probe {
    pub(super) tree: Arc<Tree>,
    pub(super) node: NodeId,
    pub(super) assembled: Assembled,
    /// Where the op's name stands in the assembled text.
    pub(super) name: usize,
}

impl Contents {
    /// An op without what its regions hold. `None` for custom syntax that MLIR does not know.
    pub fn probe(&self, item: usize, id: NodeId) -> Option<Probe> {
        let tree = &self.items()[item].tree;
        let node = tree.node(id);
        let mut patches = Vec::from_iter(full_name(tree, id)?);
        let mut patch = |range, text: &str| patches.push(Patch { range, text: text.into() });
        for region in node.regions.iter().filter(|region| !region.children.is_empty()) {
            patch(tree.span(region.tokens.clone()), &format!("{{ {HOLE} }}"));
        }
        let end = tree.trailing_location(id).map_or(node.tokens().end, |location| location.start).max(node.name()? + 1);
        let header_end = node.regions.first().map_or(end, |region| region.tokens.start);
        large_constants(tree, node.tokens().start..header_end).for_each(|constant| patch(constant, ELIDED_CONSTANT));
        if tree.kind == ItemKind::Open {
            patch(TextRange::empty(tree.range(end - 1).end), region_end(tree.is_generic(id)));
        }
        let aliases = self.aliases_used(item, tree, node.own_tokens().take_while(|&token| token < end));
        self.assemble(tree, id, end, patches, aliases)
    }

    /// The whole op that `tree` is, as if it stood in `item`.
    pub(super) fn probe_whole(&self, item: usize, tree: &Arc<Tree>) -> Option<Probe> {
        let patches = (0..tree.nodes().len()).filter_map(|node| full_name(tree, node)?).collect();
        let end = tree.tokens().len();
        self.assemble(tree, 0, end, patches, self.aliases_used(item, tree, 0..end))
    }

    /// The items that define the aliases among `tokens`, and those that these use in turn.
    pub fn aliases_used(&self, item: usize, tree: &Tree, tokens: impl Iterator<Item = TokenId>) -> BTreeSet<usize> {
        let defining = |tree: &Tree, token| tree.is_alias(token).then(|| self.alias(item, tree.token_text(token)))?;
        let mut pending: Vec<_> = tokens.filter_map(|token| defining(tree, token)).collect();
        let mut found = BTreeSet::new();
        while let Some(alias) = pending.pop() {
            if found.insert(alias.item) {
                let tree = self.tree(alias.item);
                pending.extend((1..tree.tokens().len()).filter_map(|token| defining(tree, token)));
            }
        }
        found
    }

    fn assemble(
        &self,
        tree: &Arc<Tree>,
        node: NodeId,
        end: TokenId,
        mut patches: Vec<Patch>,
        aliases: BTreeSet<usize>,
    ) -> Option<Probe> {
        let mut assembled = Assembled::default();
        for alias in aliases.into_iter().map(|alias| self.tree(alias)) {
            assembled.push(ALIAS, alias, alias.code_range(), Vec::new());
        }
        let range = tree.span(tree.nodes().get(node)?.tokens().start..end);
        let blocks: String = successors(tree, node).iter().map(|block| format!("\n{block}: {HOLE}")).collect();
        if !blocks.is_empty() {
            patches.push(Patch { range: TextRange::empty(range.start), text: format!("{HOLE_OPEN}{{") });
            patches.push(Patch { range: TextRange::empty(range.end), text: format!("{blocks}}}{HOLE_CLOSE}") });
        }
        assembled.push(OP, tree, range, patches);
        let name = assembled.offset_of(Spot { piece: OP, offset: tree.range(tree.node(node).name()?).start })?;
        Some(Probe { tree: tree.clone(), node, assembled, name })
    }
}

/// The blocks that an op names, each once. In a probe, MLIR prints them as `^bb1`, `^bb2` and so on.
pub(super) fn successors(tree: &Tree, node: NodeId) -> indexmap::IndexSet<&str> {
    let blocks = tree.node(node).own_tokens().filter(|&token| tree.kind(token) == TokenKind::Block);
    blocks.map(|token| tree.token_text(token)).collect()
}

/// What gives a name such as `return` its dialect, which it may lose with its surroundings.
fn full_name(tree: &Tree, node: NodeId) -> Option<Option<Patch>> {
    let name = tree.node(node).name()?;
    if tree.is_generic(node) {
        return Some(None);
    }
    Some(Some(Patch { range: tree.range(name), text: upstream_op(tree, node)?.name.clone() }))
}

impl NamesValues for Probe {
    fn token_at(&self, offset: usize) -> Option<(&Tree, TokenId)> {
        let spot = self.assembled.origin(offset).filter(|spot| spot.piece == OP)?;
        Some((&self.tree, self.tree.token_from(spot.offset)?))
    }
}
