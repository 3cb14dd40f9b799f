//! Follows `loc(...)` to the source file that it names.

use std::ops::Range;

use syntax::{TokenId, TokenKind, Tree, unquote};

use crate::{Contents, Place};

/// Aliases may refer to each other in a circle, or double at each step.
const MAX_ALIASES_FOLLOWED: usize = 64;

/// A position in the program that the IR was generated from. Lines and columns count from 1; 0 means unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLocation {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

impl SourceLocation {
    /// Reads `"file":line:column`.
    pub fn at(tree: &Tree, path: TokenId) -> Option<Self> {
        let number = |at: TokenId| tree.token_text(at + 1).parse().ok().filter(|_| tree.kind(at) == TokenKind::Colon);
        Some(Self {
            line: number(path + 1)?,
            column: number(path + 3).unwrap_or(0),
            path: unquote(tree.token_text(path)).into(),
        })
    }
}

impl Contents {
    /// The source position that the `loc` keyword or the file name at `place` stands for.
    pub fn source_location(&self, place: Place) -> Option<SourceLocation> {
        let tree = self.tree(place.item);
        let group =
            |keyword| tree.group_end(keyword + 1, tree.tokens().len()).filter(|_| tree.token_text(keyword) == "loc");
        let node = tree.node(tree.node_at(place.token)?);
        let mut keywords = node.own_tokens().take_while(|&token| token <= place.token);
        let end = keywords.find_map(|keyword| group(keyword).filter(|&end| end > place.token))?;
        // From a line or column number, step back to its file.
        let is_number = |&token: &TokenId| matches!(tree.kind(token), TokenKind::Number | TokenKind::Colon);
        let start = (0..=place.token).rev().find(|token| !is_number(token))?;
        self.first_location(place.item, start..end, &mut { MAX_ALIASES_FOLLOWED })
    }

    /// In a call site the first is the callee, which is where the op itself was written.
    fn first_location(&self, item: usize, mut tokens: Range<TokenId>, budget: &mut usize) -> Option<SourceLocation> {
        let tree = self.tree(item);
        tokens.find_map(|token| {
            if tree.kind(token) == TokenKind::String {
                return SourceLocation::at(tree, token);
            }
            let alias = tree.is_alias(token).then(|| self.alias(item, tree.token_text(token)))??.item;
            if self.tree(alias).token_text(2) != "loc" {
                return None;
            }
            *budget = budget.checked_sub(1)?;
            self.first_location(alias, 2..self.tree(alias).tokens().len(), budget)
        })
    }
}
