//! Which parts of a document are lowered on save. Most MLIR with GPU ops in it was never meant to reach PTX as it is.

use std::ops::Range;

use syntax::{ItemKind, Tree};

use crate::Document;
use crate::mentions::Mentions;

pub struct Choice {
    pub items: Range<usize>,
    /// Otherwise it may be a fragment or for another vendor, and only what ptxas counts is shown.
    pub reports_problems: bool,
}

fn is_bare_kernel(tree: &Tree) -> bool {
    tree.code().contains("nvvm.kernel")
        && tree.op_name(0).is_some_and(|name| name == "llvm.func")
        && tree.node(0).own_tokens().any(|token| tree.token_text(token) == "nvvm.kernel")
}

impl Document {
    /// Each GPU module, and each function that has a `gpu.launch`. Naming a chip says that the file is for NVIDIA.
    pub(super) fn choose_for_lowering(&self, has_chip: bool) -> Vec<Choice> {
        let mut choices = Vec::new();
        if self.index().mentions.is_test_of_a_pass() {
            return choices;
        }
        for chunk in self.chunks() {
            let parts = self.parts_with_kernels(chunk.clone());
            if parts.is_empty()
                || self.index().chunk_of(chunk.start).is_dump
                || self.index().chunk_of(chunk.start).mentions.contains(Mentions::ANNOTATION)
            {
                continue;
            }
            let mentions = self.index().chunk_of(chunk.start).mentions;
            let is_mixed = mentions.contains(Mentions::OTHER_VENDOR);
            let is_meant = has_chip
                || mentions.contains(Mentions::NVIDIA)
                || chunk.clone().any(|item| self.function_name(item).is_some_and(|name| name == "@main"));
            let names_nvidia =
                |item: usize| self.index().entries[item].item.outline(&self.db).mentions.contains(Mentions::NVIDIA);
            for items in parts.into_iter().filter(|items| !is_mixed || items.clone().any(names_nvidia)) {
                choices.push(Choice { items, reports_problems: is_meant });
            }
        }
        choices
    }

    pub fn has_kernels(&self, item: usize) -> bool {
        let tree = self.tree(item);
        match tree.kind {
            ItemKind::Open | ItemKind::Op if tree.op_name(0).is_some_and(|name| name == "gpu.module") => true,
            ItemKind::Op => launches(tree).next().is_some(),
            _ => false,
        }
    }

    fn parts_with_kernels(&self, chunk: Range<usize>) -> Vec<Range<usize>> {
        let parts: Vec<_> =
            chunk.clone().filter(|&item| self.has_kernels(item)).map(|item| item..self.end_of(item) + 1).collect();
        if parts.is_empty() && chunk.clone().any(|item| is_bare_kernel(self.tree(item))) { vec![chunk] } else { parts }
    }
}

/// The `gpu.launch` ops.
pub fn launches(tree: &Tree) -> impl Iterator<Item = syntax::NodeId> {
    let count = if tree.code().contains("gpu.launch") { tree.nodes().len() } else { 0 };
    (0..count).filter(|&node| tree.op_name(node).is_some_and(|name| name == "gpu.launch"))
}
