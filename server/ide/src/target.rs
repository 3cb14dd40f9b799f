//! The chip that a file names.

use analysis::{Contents, types};
use nvidia::Chip;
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
