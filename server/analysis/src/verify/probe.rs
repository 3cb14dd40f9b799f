//! Asks MLIR about one op on its own, for hover.
//!
//! An op's text decides its types, so it can be parsed without its function. That takes the same time in any file, and
//! works next to errors and inside foreign ops.

use std::sync::Arc;

use syntax::{NodeId, TextRange, TokenId};

use super::draft::{Assembled, HOLE, Patch, Spot, region_end};
use crate::explain::Context;
use crate::interface::{ELIDED_CONSTANT, large_constants};
use crate::symbols::catalogue_op;
use crate::{Document, Unit, unit};

pub struct Probe {
    unit: Arc<Unit>,
    node: NodeId,
    assembled: Assembled,
}

/// An op as MLIR parsed it, with the user's names for its values.
#[derive(Clone, Debug)]
pub struct OpFacts {
    pub generic_form: String,
    /// Each operand's name and type.
    pub operands: Vec<(String, String)>,
    /// How many operands each declared one has, where the op records that.
    pub operand_segments: Option<Vec<usize>>,
    /// Each result's name, which may be empty, and type.
    pub results: Vec<(String, String)>,
    /// The types of the values that the op binds for its regions.
    pub arguments: Vec<(TokenId, String)>,
}

impl Document {
    /// `None` for an op in custom syntax that MLIR does not know.
    pub fn probe(&self, item: usize, id: NodeId) -> Option<Probe> {
        let (tree, node) = (self.tree(item), self.tree(item).node(id));
        let mut patches = Vec::new();
        let mut patch = |range, text: &str| patches.push(Patch { range, text: text.into() });
        if !tree.is_generic(id) {
            patch(tree.range(node.name()?), &catalogue_op(tree, id)?.name);
        }
        for region in node.regions.iter().filter(|region| !region.children.is_empty()) {
            patch(tree.span(region.tokens.clone()), &format!("{{ {HOLE} }}"));
        }
        let end = tree.trailing_location(id).map_or(node.tokens().end, |location| location.start);
        let header_end = node.regions.first().map_or(end, |region| region.tokens.start);
        large_constants(tree, node.tokens().start..header_end).for_each(|constant| patch(constant, ELIDED_CONSTANT));
        let range = tree.span(node.tokens().start..end.max(node.name()? + 1));
        if tree.kind == syntax::ItemKind::Open {
            patch(TextRange::empty(range.end), region_end(tree.is_generic(id)));
        }

        let unit = unit::with_aliases(&self.db, item, node.own_tokens().take_while(|&token| token < end));
        let mut assembled = Assembled::default();
        for (number, piece) in unit.pieces.iter().enumerate() {
            let code = piece.tree.code();
            if piece.is_owned {
                assembled.push(number, code, range, std::mem::take(&mut patches));
            } else {
                assembled.push(number, code, TextRange::new(0, code.len()), Vec::new());
            }
        }
        Some(Probe { unit, node: id, assembled })
    }
}

impl Probe {
    fn context(&self) -> Context<'_> {
        Context {
            unit: &self.unit,
            assembled: &self.assembled,
            piece: self.unit.first_owned(),
            node: self.node,
            token: 0,
        }
    }

    pub(super) fn request(&self) -> Option<ir::Request> {
        let context = self.context();
        let offset = context.tree().range(context.tree().node(self.node).name()?).start;
        let name = self.assembled.offset_of(Spot { piece: context.piece, offset })?;
        Some(ir::Request { text: self.assembled.text.clone(), task: ir::Task::Describe(name) })
    }

    pub(super) fn read(&self, description: ir::Description) -> OpFacts {
        let context = self.context();
        let named = |value: ir::Value| (context.value_name(&value).unwrap_or_default(), value.type_text);
        let argument = |value: ir::Value| {
            let offset = value.offset.filter(|&offset| self.assembled.is_original(offset))?;
            Some((context.tree().token_from(self.assembled.origin(offset)?.offset)?, value.type_text))
        };
        OpFacts {
            generic_form: context.with_user_names(&description.generic_form),
            operands: description.operands.into_iter().map(named).collect(),
            operand_segments: description.operand_segments,
            results: description.results.into_iter().map(named).collect(),
            arguments: description.arguments.into_iter().filter_map(argument).collect(),
        }
    }
}
