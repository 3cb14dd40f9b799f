//! Finds the op that an error is about.
//!
//! Where an op is cut short, MLIR's parser reads on into the next one and complains there. Where it meets a wrong
//! token, it points at the end of the token before. The ops that it completed tell these cases apart.

use syntax::{ItemKind, NodeId, NodeKind, TextRange, TokenId, TokenKind};

use super::assembled::{Assembled, Spot};
use super::draft::Draft;
use crate::explain::near;
use crate::types;

#[derive(Clone, Copy, Debug)]
pub struct Blame {
    pub piece: usize,
    pub node: NodeId,
    /// The offending token, or the op's name.
    pub token: TokenId,
    pub range: TextRange,
}

/// The lexer runs one token ahead of the parser, and its errors are exactly where they say.
pub fn is_from_lexer(message: &str) -> bool {
    let starts = [
        "unexpected character",
        "invalid type identifier",
        "invalid attribute name",
        "invalid SSA name",
        "invalid block name",
        "@ identifier",
    ];
    starts.iter().any(|start| message.starts_with(start)) && !message.contains("region")
        || message.ends_with("in string literal")
}

pub struct Blamer<'a> {
    pub draft: &'a Draft<'a>,
    pub assembled: &'a Assembled,
    /// Empty unless parsing failed.
    pub completed: &'a [usize],
}

impl Blamer<'_> {
    /// Blames the token at `spot`.
    pub fn at(&self, spot: Spot) -> Option<Blame> {
        let token = self.draft.tree(spot.piece).token_from(spot.offset).unwrap_or(0);
        self.token(spot.piece, token)
    }

    fn token(&self, piece: usize, token: TokenId) -> Option<Blame> {
        let tree = self.draft.tree(piece);
        let node = tree.node_at(token)?;
        let tokens =
            if tree.kind(token) == TokenKind::Value { tree.value_use(token) } else { types::extent(tree, token) };
        let is_short = !tree.span_text(tokens.clone()).contains('\n') && tree.node(node).name() != Some(token);
        Some(Blame { piece, node, token, range: if is_short { tree.span(tokens) } else { tree.range(token) } })
    }

    fn is_finished(&self, piece: usize, node: NodeId) -> bool {
        let tree = self.draft.tree(piece);
        let found = tree.node(node);
        if found.kind == NodeKind::Label || self.draft.is_hole(piece, node) {
            return true;
        }
        let offset = tree.range(found.name().unwrap_or(found.tokens().start)).start;
        self.assembled
            .offset_of(Spot { piece, offset })
            .is_some_and(|offset| self.completed.binary_search(&offset).is_ok())
    }

    /// Blames an op that ends too early, from its name to its end or on its last line.
    fn cut_short(&self, piece: usize, node: NodeId, reported_at: usize) -> Blame {
        let tree = self.draft.tree(piece);
        let tokens = tree.node(node).tokens();
        let last_line = tokens.clone().rev().find(|&token| tree.token(token).starts_line()).unwrap_or(0);
        let start = last_line.max(tree.node(node).name().unwrap_or(tokens.start));
        Blame { piece, node, token: tokens.end - 1, range: near(tree, tree.span(start..tokens.end), reported_at) }
    }

    /// Blames the error that ended parsing.
    pub fn parse_failure(&self, spot: Spot, message: &str) -> Option<Blame> {
        if is_from_lexer(message) {
            return self.at(spot);
        }
        let mut present = (0..spot.piece).rev().filter(|&piece| !self.draft.is_withdrawn(piece));
        let is_whole = |piece| matches!(self.draft.tree(piece).kind, ItemKind::Op | ItemKind::Alias);
        if let Some(earlier) = present.next().filter(|&piece| is_whole(piece) && !self.is_finished(piece, 0)) {
            return Some(self.cut_short(earlier, 0, self.draft.tree(earlier).code_range().len()));
        }
        let (piece, tree) = (spot.piece, self.draft.tree(spot.piece));
        let token = tree.token_from(spot.offset)?;
        if message.starts_with("undefined symbol alias id") {
            return self
                .token(piece, (token.saturating_sub(1)..=token).find(|&token| tree.is_alias(token)).unwrap_or(token));
        }
        let mut blame = self.token(piece, token)?;
        let node = tree.node(blame.node);
        if let Some(previous) = tree.previous_sibling(blame.node).filter(|&previous| !self.is_finished(piece, previous))
        {
            let is_at_head = token <= node.result_tokens().end + 1;
            return Some(if is_at_head {
                self.cut_short(piece, previous, spot.offset)
            } else {
                Blame { node: previous, ..blame }
            });
        }
        if let Some(region) = node.regions.iter().find(|region| region.tokens.end == token + 1)
            && let Some(&last) = region.children.last().filter(|&&last| !self.is_finished(piece, last))
        {
            return Some(self.cut_short(piece, last, spot.offset));
        }
        if spot.offset < tree.range(token).end {
            return Some(blame);
        }
        // The token after this one is wrong.
        let opens_region = node.regions.iter().any(|region| region.tokens.start == token);
        let ends_node = token + 1 == node.tokens().end;
        let is_complete =
            opens_region || (ends_node && (self.is_finished(piece, blame.node) || tree.kind == ItemKind::Open));
        if is_complete && token + 1 == tree.tokens().len() {
            let next = (piece + 1..self.draft.unit.pieces.len()).find(|&next| !self.draft.is_withdrawn(next));
            return next.and_then(|next| self.token(next, 0)).or(Some(blame));
        }
        if is_complete || (!ends_node && !tree.token(token + 1).starts_line()) {
            blame = self.token(piece, token + 1)?;
        }
        Some(Blame { range: near(tree, blame.range, spot.offset), ..blame })
    }
}
