//! The chip that a file names or needs.

use analysis::{Contents, types};
use dialects::features;
use nvidia::{Chip, Variant};
use rustc_hash::FxHashSet;
use syntax::ItemKind;

use crate::hover::expand_aliases;

/// That of the GPU module at `offset`, or else of the first in its chunk that names one.
pub fn chip_at(contents: &Contents, offset: usize) -> Option<Chip> {
    let item = contents.item_at(offset)?;
    let around = std::iter::successors(Some(item), |&inner| contents.container_of(inner));
    let mut modules =
        around.chain(contents.chunk_around(item)).filter(|&own| contents.tree(own).kind == ItemKind::Open);
    modules.find_map(|module| {
        let tree = contents.tree(module);
        let attributes = (0..tree.tokens().len()).filter(|&token| tree.kind(token) == syntax::TokenKind::Hash);
        let texts = attributes.map(|token| expand_aliases(contents, module, types::extent(tree, token)));
        texts
            .filter(|text| text.starts_with("#nvvm.target"))
            .find_map(|text| types::parameter(&text, "chip")?.parse().ok())
    })
}

/// The first chip from the default on that has all the ops of the chunk at `offset`.
pub fn chip_for_ops(contents: &Contents, offset: usize) -> Option<Chip> {
    let trees = contents.chunk_around(contents.item_at(offset)?).map(|item| contents.tree(item));
    let names: FxHashSet<_> =
        trees.flat_map(|tree| (0..tree.nodes().len()).filter_map(|id| tree.op_name(id))).collect();
    let needed: Vec<_> = names.iter().filter_map(|name| features::of_op(name)).collect();
    let later = Chip::all().filter(|chip| chip.number() >= Chip::DEFAULT.number() && chip.variant() != Variant::Family);
    later.into_iter().find(|&chip| needed.iter().all(|own| own.least_ptx(chip).is_some()))
}
