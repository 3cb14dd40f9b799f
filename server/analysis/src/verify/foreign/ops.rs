//! Which nodes MLIR's parser cannot read.

use dialects::Catalogue;
use syntax::{NodeId, NodeKind, TokenId, Tree};

use crate::symbols::{catalogue_op, op_dialect, upstream_op};
use crate::verify::draft::Draft;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// A label, an upstream op, or any op in the generic form.
    Readable,
    Foreign,
    /// Probably more of a foreign op's syntax, which only looks like an op.
    Fragment,
}

/// The name and dialect of an op that the worker lacks. A project can add ops to one of MLIR's dialects, too.
pub fn foreign_name<'a>(catalogue: &Catalogue, tree: &'a Tree, id: NodeId) -> Option<(TokenId, &'a str)> {
    let dialect = op_dialect(tree, id)?;
    let is_added = || match dialects::is_known(dialect) {
        _ if !catalogue.project().contains_key(dialect) => false,
        true => catalogue_op(catalogue, tree, id).is_some() && upstream_op(tree, id).is_none(),
        // IRDL defines no custom syntax.
        false => !tree.is_generic(id),
    };
    (!catalogue.is_verified(dialect) || is_added()).then_some((tree.node(id).name()?, dialect))
}

/// One for each node.
pub fn standings(catalogue: &Catalogue, tree: &Tree) -> Vec<Standing> {
    let mut all = Vec::with_capacity(tree.nodes().len());
    for id in 0..tree.nodes().len() {
        all.push(standing(catalogue, tree, id, &all));
    }
    all
}

fn standing(catalogue: &Catalogue, tree: &Tree, id: NodeId, earlier: &[Standing]) -> Standing {
    let node = tree.node(id);
    if node.kind != NodeKind::Op {
        return Standing::Readable;
    }
    let is_hidden = |other: Option<NodeId>| other.is_some_and(|other| earlier[other] != Standing::Readable);
    let (has_results, has_dialect) = (!node.result_tokens().is_empty(), op_dialect(tree, id).is_some());
    let is_unknown = || catalogue_op(catalogue, tree, id).is_none();
    let goes_on = !has_results
        && is_hidden(tree.previous_sibling(id))
        && (!tree.token(node.tokens().start).starts_line() || (!has_dialect && !tree.is_generic(id) && is_unknown()));
    // A dictionary with one flag, on a line of its own, looks like a region with one op.
    let is_flag = || {
        let has_regions = |parent| catalogue_op(catalogue, tree, parent).is_some_and(|op| !op.regions.is_empty());
        node.tokens().len() == 1
            && is_hidden(node.parent().filter(|&parent| !has_regions(parent)))
            && tree.region_around(id).is_some_and(|region| region.children.len() == 1)
            && is_unknown()
    };
    if goes_on || is_flag() {
        return Standing::Fragment;
    }
    let is_foreign = match foreign_name(catalogue, tree, id) {
        Some((_, dialect)) => !tree.is_generic(id) || dialects::is_known(dialect),
        // The nearest op in custom syntax says which dialect is the default.
        None => {
            !has_dialect
                && !tree.is_generic(id)
                && is_hidden(tree.ancestors(id).skip(1).find(|&outer| !tree.is_generic(outer)))
        }
    };
    if is_foreign { Standing::Foreign } else { Standing::Readable }
}

/// Makes holes of the ops that are not readable. Regions with nothing to verify are left out.
pub fn punch(draft: &mut Draft, piece: usize, standings: &[Standing]) {
    let (tree, mut id) = (draft.tree(piece), 0);
    let is_verified = |id: NodeId| standings[id] == Standing::Readable && tree.node(id).kind == NodeKind::Op;
    while id < standings.len() {
        if standings[id] != Standing::Readable {
            draft.hide(piece, id);
            if !tree.descendants(id).any(is_verified) {
                draft.empty(piece, id);
                id = tree.descendants(id).end.max(id + 1);
                continue;
            }
        }
        id += 1;
    }
}
