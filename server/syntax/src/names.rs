//! Resolves the values and blocks of one item.
//!
//! A value is visible in all of its region, even above its definition, and in the regions nested there. A block is
//! visible in its own region only.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::TokenKind::{self, *};
use crate::{NodeId, NodeKind, TokenId, Tree};

const UNRESOLVED: u32 = u32::MAX;

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// For each token, the token that defines its name.
    definitions: Vec<u32>,
}

impl Names {
    pub fn resolve(tree: &Tree) -> Self {
        let definitions = vec![UNRESOLVED; tree.tokens().len()];
        let mut resolver = Resolver { tree, definitions, values: FxHashMap::default(), shadowed: Vec::new() };
        resolver.scope(&tree.roots().collect::<Vec<_>>());
        Self { definitions: resolver.definitions }
    }

    /// The token that defines the value or block `token`. A definition resolves to itself.
    pub fn definition(&self, token: TokenId) -> Option<TokenId> {
        self.definitions.get(token).filter(|&&found| found != UNRESOLVED).map(|&found| found as usize)
    }

    pub fn is_definition(&self, token: TokenId) -> bool {
        self.definition(token) == Some(token)
    }

    /// The definition and all its uses, in order.
    pub fn occurrences(&self, definition: TokenId) -> impl Iterator<Item = TokenId> {
        (0..self.definitions.len()).filter(move |&token| self.definitions[token] as usize == definition)
    }

    /// The values that an op at `token` could use without a forward reference, nearest first.
    pub fn values_before<'a>(&'a self, tree: &'a Tree, token: TokenId) -> impl Iterator<Item = TokenId> {
        (0..token.min(self.definitions.len())).rev().filter(move |&value| {
            if tree.kind(value) != Value || !self.is_definition(value) {
                return false;
            }
            let Some(id) = tree.node_at(value) else { return false };
            let node = tree.node(id);
            if node.kind == NodeKind::Op && !node.result_tokens().contains(&value) {
                return node.regions.iter().any(|region| region.tokens.contains(&token));
            }
            node.tokens().end <= token && tree.region_around(id).is_none_or(|region| token < region.tokens.end)
        })
    }
}

#[derive(Clone, Copy)]
struct Binding {
    definition: TokenId,
    /// The token from which MLIR's parser knows the name.
    known_from: TokenId,
}

struct Resolver<'a> {
    tree: &'a Tree,
    definitions: Vec<u32>,
    values: FxHashMap<&'a str, Binding>,
    /// What each binding replaced, to be put back when its scope ends.
    shadowed: Vec<(&'a str, Option<Binding>)>,
}

impl<'a> Resolver<'a> {
    fn bind(&mut self, definition: TokenId, known_from: TokenId) {
        let name = self.tree.token_text(definition);
        self.definitions[definition] = definition as u32;
        self.shadowed.push((name, self.values.insert(name, Binding { definition, known_from })));
    }

    fn unbind_to(&mut self, mark: usize) {
        for (name, previous) in self.shadowed.drain(mark..).rev() {
            match previous {
                Some(previous) => self.values.insert(name, previous),
                None => self.values.remove(name),
            };
        }
    }

    /// Binds what `id` defines in the region that it stands in.
    fn declare(&mut self, id: NodeId) {
        let (tree, node) = (self.tree, self.tree.node(id));
        let tokens = if node.kind == NodeKind::Label { node.tokens() } else { node.result_tokens() };
        for value in tokens.filter(|&token| tree.kind(token) == Value) {
            self.bind(value, node.tokens().end);
        }
    }

    fn scope(&mut self, children: &[NodeId]) {
        let tree = self.tree;
        let mark = self.shadowed.len();
        let mut blocks = FxHashMap::default();
        // Backwards, so that a forward reference finds the first of two definitions.
        for &child in children.iter().rev() {
            self.declare(child);
            if tree.node(child).kind == NodeKind::Label {
                let label = tree.node(child).tokens().start;
                self.definitions[label] = label as u32;
                blocks.insert(tree.token_text(label), label as u32);
            }
        }
        for &child in children {
            if tree.node(child).kind != NodeKind::Label {
                self.op(child, &blocks);
            }
            self.declare(child);
        }
        self.unbind_to(mark);
    }

    fn op(&mut self, id: NodeId, blocks: &FxHashMap<&str, u32>) {
        let (tree, node) = (self.tree, self.tree.node(id));
        let mut arguments = Vec::new();
        let signature = self.signature(id).unwrap_or_default();
        for token in node.own_tokens().filter(|&token| token >= node.result_tokens().end) {
            match tree.kind(token) {
                Block => self.definitions[token] = *blocks.get(tree.token_text(token)).unwrap_or(&UNRESOLVED),
                Value if self.is_argument(id, token, signature.contains(&token)) => arguments.push(token),
                Value if let Some(binding) = self.values.get(tree.token_text(token)) => {
                    self.definitions[token] = binding.definition as u32;
                }
                _ => {}
            }
        }
        let mark = self.shadowed.len();
        let mut arguments = arguments.into_iter().peekable();
        for region in &node.regions {
            while let Some(argument) = arguments.next_if(|&argument| argument < region.tokens.start) {
                self.bind(argument, argument);
            }
            self.scope(&region.children);
        }
        arguments.for_each(|argument| self.bind(argument, argument));
        self.unbind_to(mark);
    }

    /// Whether custom syntax binds `value` as an argument of the op's regions.
    ///
    /// MLIR refuses to bind a name that is in use, so a known name is an operand and an unknown one is an argument.
    /// The syntax decides only where an isolated op shadows a name, or a later op defines it.
    fn is_argument(&self, id: NodeId, value: TokenId, is_in_signature: bool) -> bool {
        let (tree, node) = (self.tree, self.tree.node(id));
        if tree.is_generic(id) || tree.result_number(value).is_some() {
            return false;
        }
        let known = self.values.get(tree.token_text(value));
        let (before, after) = (tree.kind_before(value), tree.kind(value + 1));
        if node.regions.last().is_none_or(|region| region.tokens.start < value) {
            return known.is_none() && node.parent().is_none() && after == Colon && is_in_signature;
        }
        if before == Equal {
            return false;
        }
        let follows_keyword = before == Arrow || tree.token_text(value.wrapping_sub(1)) == "as";
        if after == Equal || follows_keyword {
            return true;
        }
        match known {
            None => true,
            Some(binding) if binding.known_from <= value => after == Colon && is_in_signature,
            Some(_) => {
                let after_list =
                    self.enclosing_list(id, value).and_then(|open| tree.group_end(open, node.tokens().end));
                let is_bound = |end| tree.kind(end) == Equal || tree.token_text(end) == "in";
                is_bound(value + 1) || after_list.is_some_and(|end| is_bound(end) || after == Colon)
            }
        }
    }

    /// The `(` of the list that `value` is an element of.
    fn enclosing_list(&self, id: NodeId, value: TokenId) -> Option<TokenId> {
        let mut depth = 0;
        let step = |kind: TokenKind| i32::from(kind == RightParen) - i32::from(kind == LeftParen);
        (self.tree.node(id).tokens().start..value).rev().find(|&token| {
            depth += step(self.tree.kind(token));
            depth < 0
        })
    }

    /// The parentheses of `op @name(...)`, in an op without results.
    fn signature(&self, id: NodeId) -> Option<Range<TokenId>> {
        let (tree, node) = (self.tree, self.tree.node(id));
        let symbol =
            node.tokens().find(|&token| tree.kind(token) != Word).filter(|&token| tree.kind(token) == Symbol)?;
        let open = Some(symbol + 1).filter(|&open| tree.kind(open) == LeftParen)?;
        Some(open..tree.group_end(open, node.tokens().end)?)
    }
}
