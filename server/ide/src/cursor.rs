//! What surrounds a cursor at which someone is typing.

use analysis::{Contents, Place};
use dialects::{Catalogue, Dialect, Op};
use syntax::{NodeId, NodeKind, TextRange, TokenId, TokenKind, Tree};

pub struct Cursor<'a> {
    pub contents: &'a Contents,
    pub item: usize,
    pub tree: &'a Tree,
    /// In the item.
    pub offset: usize,
    /// The token being typed, or else the one after the cursor. All before it are finished.
    pub token: TokenId,
    pub is_typing: bool,
    /// Whether only white space is before that token or the cursor on its line.
    pub starts_line: bool,
    /// The op or label of the token being typed, or else of the one before the cursor.
    pub node: Option<NodeId>,
    /// Its brackets that are open here, outermost first.
    pub open: Vec<TokenId>,
}

impl<'a> Cursor<'a> {
    /// `None` in a comment.
    pub fn at(contents: &'a Contents, offset: usize) -> Option<Self> {
        use TokenKind::*;
        let item = contents.item_at(offset)?;
        let (tree, offset) = (contents.tree(item), offset - contents.start(item));
        let before = offset.checked_sub(1).and_then(|last| tree.token_from(last));
        let typing = before.filter(|&token| {
            let (kind, end) = (tree.kind(token), tree.range(token).end);
            let is_closed = tree.token_text(token).ends_with('"') && !tree.is_unclosed(token);
            matches!(kind, Word | Number | String | Value | Block | Symbol | Hash | Bang)
                && (offset < end || (offset == end && !is_closed))
        });
        let gap = &tree.text()[before.map_or(0, |token| tree.range(token).end.min(offset))..offset];
        let line = gap.rsplit(['\n', '\r']).next().unwrap_or(gap);
        if line.contains("//") {
            return None;
        }
        let token = typing.unwrap_or(before.map_or(0, |before| before + 1));
        let starts_line =
            typing.map_or(before.is_none() || line.len() < gap.len(), |own| tree.token(own).starts_line());
        let node = before.and_then(|token| tree.node_at(token));
        let open = node.map_or(Vec::new(), |node| tree.open_brackets(node, token));
        Some(Self { contents, item, tree, offset, token, is_typing: typing.is_some(), starts_line, node, open })
    }

    pub fn place(&self, token: TokenId) -> Place {
        Place { item: self.item, token }
    }

    pub fn typed_kind(&self) -> Option<TokenKind> {
        self.is_typing.then(|| self.tree.kind(self.token))
    }

    /// The token being typed, or else the cursor.
    pub fn word(&self) -> TextRange {
        if self.is_typing { self.tree.range(self.token) } else { TextRange::empty(self.offset) }
    }

    /// Whether no code follows the word on its line.
    pub fn ends_line(&self) -> bool {
        self.tree.tokens().get(self.token + usize::from(self.is_typing)).is_none_or(|next| {
            self.tree.text()[self.word().end..next.range().start.max(self.word().end)].contains(['\n', '\r'])
        })
    }

    pub fn previous(&self) -> TokenKind {
        self.tree.kind_before(self.token)
    }

    pub fn op(&self) -> Option<&'a Op> {
        self.contents.op(self.tree, self.node?)
    }

    pub fn catalogue(&self) -> &'a Catalogue {
        self.contents.catalogue()
    }

    pub fn dialect_of(&self, op: &Op) -> Option<&'a Dialect> {
        self.catalogue().dialect_of(op)
    }

    /// The tokens between the op's name and the cursor.
    pub fn after_name(&self) -> Option<std::ops::Range<TokenId>> {
        Some(self.tree.node(self.node?).name()? + 1..self.token).filter(|tokens| tokens.start <= tokens.end)
    }

    /// Whether the token before the cursor opens a region or ends a label.
    pub fn starts_block(&self) -> bool {
        let Some(node) = self.token.checked_sub(1).and_then(|previous| self.tree.node_at(previous)) else {
            return true;
        };
        let node = self.tree.node(node);
        let is_last = node.tokens().end == self.token;
        node.regions.iter().any(|region| region.tokens.start + 1 == self.token)
            || (is_last && self.tree.kind == syntax::ItemKind::Open)
            || (is_last && node.kind == NodeKind::Label && self.previous() == TokenKind::Colon && self.open.is_empty())
    }

    /// Whether the op before the cursor cannot end there.
    pub fn must_continue(&self) -> bool {
        use TokenKind::*;
        !self.starts_block() && (!self.open.is_empty() || matches!(self.previous(), Comma | Colon | Equal | Arrow))
    }
}
