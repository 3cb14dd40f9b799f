//! The spaces between the tokens of a line.
//!
//! What `mlir-opt` prints must stay as it is, and its ops' printers have habits: `gpu.thread_id  x` has two spaces, and
//! `scf.reduce ` ends in one. So the less is known of an op's printer, the less is changed.

use analysis::symbols::upstream_op;
use syntax::TokenKind::*;
use syntax::{NodeId, NodeKind, TokenId, Tree};

/// The most spaces that one of MLIR's printers puts in a row.
const PRINTED_SPACES: usize = 3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Printer {
    Foreign,
    Upstream,
    /// It leaves out no space around punctuation.
    Regular,
    /// It adds none either.
    Exact,
}

pub struct Habits<'a> {
    tree: &'a Tree,
    id: NodeId,
    printer: Printer,
}

impl<'a> Habits<'a> {
    pub fn of(tree: &'a Tree, id: NodeId) -> Self {
        let name = upstream_op(tree, id).map(|op| op.name.as_str());
        let printer = match name.map(|name| (name, dialects::prefix_of(name))) {
            _ if tree.is_generic(id) || tree.node(id).kind != NodeKind::Op => Printer::Exact,
            Some((_, "arith" | "builtin" | "cf" | "func" | "index" | "math")) => Printer::Exact,
            Some((
                "memref.load" | "memref.store" | "scf.yield" | "scf.if" | "gpu.return" | "gpu.barrier"
                | "gpu.terminator",
                _,
            )) => Printer::Exact,
            Some((_, "affine" | "gpu" | "linalg" | "llvm" | "memref" | "scf" | "tensor" | "vector")) => {
                Printer::Regular
            }
            Some(_) => Printer::Upstream,
            None => Printer::Foreign,
        };
        Self { tree, id, printer }
    }

    /// How many spaces may stay at the end of a line, after `token`.
    pub fn spare_spaces(&self, token: TokenId) -> usize {
        if self.printer == Printer::Exact || self.tree.kind(token) == LeftBrace { 0 } else { PRINTED_SPACES }
    }

    /// For a token inside the `open` brackets. `None` leaves the gap as it is.
    pub fn spaces_before(&self, token: TokenId, open: &[TokenId]) -> Option<usize> {
        let (tree, node) = (self.tree, self.tree.node(self.id));
        let (before, own, gap) = (tree.kind_before(token), tree.kind(token), &tree.text()[tree.gap_before(token)]);
        if token <= node.result_tokens().end && !node.result_tokens().is_empty() {
            return Some(usize::from(own == Equal || matches!(before, Equal | Comma)));
        }
        // Inside a type or attribute, its own printer decides.
        let has_properties =
            |open: TokenId| tree.kind(open + 1) == LeftBrace && !matches!(tree.kind_before(open), Hash | Bang);
        let is_in_body = open.iter().any(|&bracket| tree.kind(bracket) == Less && !has_properties(bracket));
        if self.printer == Printer::Foreign || is_in_body {
            return None;
        }
        let is_regular = self.printer >= Printer::Regular;
        let is_path = |colon: TokenId| tree.kind(colon + 1) == Colon || tree.kind_before(colon) == Colon;
        let opens_region = own == LeftBrace
            && (token + 1 == node.tokens().end || node.regions.iter().any(|region| region.tokens.start == token));
        match (before, own) {
            (Value, Comma) => Some(0),
            (Comma, Value) if is_regular => Some(1),
            (LeftParen | LeftBracket, Value) | (Value, RightParen | RightBracket) if is_regular => Some(0),
            (_, Comma | RightParen) | (LeftParen, _) if self.printer == Printer::Exact => Some(0),
            _ if !gap.is_empty() => {
                let allowed = if self.printer == Printer::Exact { 1 } else { PRINTED_SPACES };
                (gap.len() > allowed || gap.contains('\t')).then_some(1)
            }
            _ if !is_regular || before == Other || own == Other || before == own => None,
            (Comma | Arrow, _) | (_, Arrow) | (Value, Equal) | (Equal, Value) => Some(1),
            (Equal, _) | (_, Equal) if self.printer == Printer::Exact => Some(1),
            (Colon, Word | Bang | LeftParen) if !is_path(token - 1) => Some(1),
            (Value | Number | RightParen | RightBracket | RightBrace, Colon)
                if open.is_empty() && tree.kind(node.tokens().start) != Block && tree.kind(token + 1) != Number =>
            {
                Some(1)
            }
            (Word | String, Value | Symbol | Block) | (RightBrace, Word) => Some(1),
            _ => (opens_region && before != LeftParen).then_some(1),
        }
    }
}
