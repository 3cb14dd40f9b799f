//! Matches the brackets inside an op, which the tree has no nodes for.

use std::ops::Range;

use crate::{NodeId, TokenId, TokenKind, Tree};

impl Tree {
    /// One past the bracket that closes `open`, if it is closed before `limit`.
    pub fn group_end(&self, open: TokenId, limit: TokenId) -> Option<TokenId> {
        let opener = self.kind(open);
        let closer = crate::parser::closer_of(opener)?;
        let mut depth = 0;
        (open..limit).find_map(|token| {
            // `>=` and `<=` occur in integer sets.
            let compares = opener == TokenKind::Less && self.kind(token + 1) == TokenKind::Equal;
            if !(compares && self.is_attached(token + 1)) {
                depth += i32::from(self.kind(token) == opener) - i32::from(self.kind(token) == closer);
            }
            (depth == 0).then_some(token + 1)
        })
    }

    /// The brackets in the op `id`'s own syntax that are open at `token`, outermost first.
    pub fn open_brackets(&self, id: NodeId, token: TokenId) -> Vec<TokenId> {
        let mut open = Vec::new();
        for earlier in self.node(id).own_tokens().take_while(|&earlier| earlier < token) {
            self.track_bracket(&mut open, earlier);
        }
        open
    }

    /// Brings a stack of `open` brackets past `token`. Returns false for a bracket that closes nothing, or too much.
    pub fn track_bracket(&self, open: &mut Vec<TokenId>, token: TokenId) -> bool {
        use TokenKind::*;
        // `>=` and `<=` occur in integer sets.
        let compares = || self.kind(token + 1) == Equal && self.is_attached(token + 1);
        match self.kind(token) {
            Less | Greater if compares() && open.last().is_some_and(|&last| self.kind(last) != Less) => {}
            LeftParen | LeftBracket | LeftBrace | Less | ResourcesOpen => open.push(token),
            Greater => _ = open.pop_if(|last| self.kind(*last) == Less),
            closer @ (RightParen | RightBracket | RightBrace | ResourcesClose) => {
                while open.pop_if(|last| self.kind(*last) == Less).is_some() {}
                return open.pop_if(|last| crate::closer_of(self.kind(*last)) == Some(closer)).is_some();
            }
            _ => {}
        }
        true
    }

    /// The parts between the commas of the list that `open` starts, as far as it goes before `limit`.
    pub fn list_elements(&self, open: TokenId, limit: TokenId) -> Vec<Range<TokenId>> {
        let (mut elements, mut start, mut stack) = (Vec::new(), open + 1, Vec::new());
        let end = (open..limit).find(|&token| {
            self.track_bracket(&mut stack, token);
            if stack.len() == 1 && self.kind(token) == TokenKind::Comma {
                elements.push(std::mem::replace(&mut start, token + 1)..token);
            }
            stack.is_empty()
        });
        let last = start..end.unwrap_or(limit).max(start);
        elements.extend((!last.is_empty() || !elements.is_empty()).then_some(last));
        elements
    }
}
