//! The tree of one item: flat arrays of tokens, nodes and regions, in source order.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::name_tables::NameTables;
use crate::text::PART_SIZE;
use crate::{Text, TextRange, Token, TokenKind, Tokens, unquote};

pub type TokenId = usize;
pub type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// Only whitespace and comments.
    Blank,
    /// A `// -----` line, which starts a chunk.
    Marker,
    /// An `IR Dump` header, which starts a chunk.
    DumpHeader,
    /// A container op, up to the brace that opens its body. The items up to the matching `Close` are that body.
    Open,
    /// The end of a container op. It has no text where the brace is missing.
    Close,
    Op,
    Alias,
    /// `{-# ... #-}`
    Resources,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Op,
    /// A block's name and arguments.
    Label,
    /// An alias definition, a resource section, or the end of a container.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: NodeKind,
    pub(crate) tokens: Range<u32>,
    /// The first token after the `=` that follows the results.
    pub(crate) after_results: u32,
    pub(crate) has_name: bool,
    pub(crate) parent: Option<u32>,
    pub regions: Vec<Region>,
}

impl Node {
    pub fn tokens(&self) -> Range<TokenId> {
        self.tokens.start as usize..self.tokens.end as usize
    }

    /// The tokens of `%a, %b:2 =`.
    pub fn result_tokens(&self) -> Range<TokenId> {
        self.tokens.start as usize..self.after_results as usize
    }

    pub fn name(&self) -> Option<TokenId> {
        self.has_name.then_some(self.after_results as usize)
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent.map(|parent| parent as usize)
    }

    /// The node's tokens that are outside its regions.
    pub fn own_tokens(&self) -> impl Iterator<Item = TokenId> + Clone {
        let starts = std::iter::once(self.tokens().start).chain(self.regions.iter().map(|region| region.tokens.end));
        let ends = self.regions.iter().map(|region| region.tokens.start).chain([self.tokens().end]);
        starts.zip(ends).flat_map(|(start, end)| start..end)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Braces included.
    pub tokens: Range<TokenId>,
    pub closed: bool,
    /// Labels and ops, in order.
    pub children: Vec<NodeId>,
}

#[derive(Debug)]
pub struct Tree {
    pub kind: ItemKind,
    pub(crate) code_hash: u128,
    pub(crate) text: Text,
    pub(crate) tokens: Tokens,
    pub(crate) nodes: Box<[Node]>,
    /// Closing braces that match nothing.
    pub stray_braces: Vec<TokenId>,
    /// The first bracket past [`crate::MAX_NESTING`]. What it holds has no nodes.
    pub too_deep: Option<TokenId>,
    pub(crate) footing: Footing,
    pub(crate) name_tables: NameTables,
}

/// What a later parse must know in order to keep parts of a tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footing {
    /// The most tokens that the parser looked ahead.
    pub lookahead: usize,
    /// From the first to the last token where the indentation is at odds with the braces.
    pub irregular: Option<Range<TokenId>>,
    /// Opening braces less closing braces.
    pub balance: i32,
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.tokens, &self.nodes, &self.stray_braces, self.too_deep, &self.text)
            == (other.kind, &other.tokens, &other.nodes, &other.stray_braces, other.too_deep, &other.text)
    }
}

impl Eq for Tree {}

/// The offsets from `from` on where a part of the text may start: before an op, in one that is too large for a part.
pub(crate) fn part_starts<'a>(tokens: &'a Tokens, nodes: &'a [Node], from: usize) -> impl Iterator<Item = usize> + 'a {
    let range = |token| tokens.get(token).map_or(TextRange::default(), Token::range);
    let start = move |node: &Node| range(node.tokens().start).start;
    let is_large = move |node: &Node| range(node.tokens().end - 1).end - start(node) > PART_SIZE;
    let later = if nodes.first().is_some_and(is_large) {
        &nodes[nodes.partition_point(|node| start(node) < from)..]
    } else {
        &[]
    };
    later.iter().filter(move |node| node.parent().is_some_and(|parent| is_large(&nodes[parent]))).map(start)
}

impl Tree {
    pub(crate) fn new(kind: ItemKind, text: Text, tokens: Tokens, nodes: Vec<Node>, footing: Footing) -> Self {
        // The same text can be parsed differently while the braces of its chunk do not add up.
        let mut hasher = FxHasher::default();
        for node in &nodes {
            (node.tokens.end, node.regions.len(), node.regions.last().map(|last| last.closed)).hash(&mut hasher);
        }
        let code_hash = text.hash(tokens.last().map_or(0, |last| last.range().end)) ^ u128::from(hasher.finish());
        let (stray_braces, too_deep, name_tables) = Default::default();
        let nodes = nodes.into();
        Self { kind, code_hash, text, tokens, nodes, stray_braces, too_deep, footing, name_tables }
    }

    /// The item's text, with the comments and blank lines that follow it.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The text up to the end of the last token.
    pub fn code(&self) -> &str {
        &self.text[self.code_range()]
    }

    pub fn code_range(&self) -> TextRange {
        TextRange::new(0, self.tokens.last().map_or(0, |last| last.range().end))
    }

    /// Trees with equal hashes have equal code and nodes.
    pub fn code_hash(&self) -> u128 {
        self.code_hash
    }

    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    #[inline]
    pub fn token(&self, token: TokenId) -> Token {
        self.tokens.get(token).expect("a token of this tree")
    }

    /// Parents come before their children.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        let exists = |node: &NodeId| *node < self.nodes.len();
        std::iter::successors(Some(0).filter(exists), move |&node| Some(self.descendants(node).end).filter(exists))
    }

    /// `node` and all the nodes inside it.
    pub fn descendants(&self, node: NodeId) -> Range<NodeId> {
        let end = self.nodes[node].tokens.end;
        node..node + self.nodes[node..].partition_point(|other| other.tokens.start < end)
    }

    /// `node`, then its parent, and so on.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent())
    }

    /// The region that `node` stands in.
    pub fn region_around(&self, node: NodeId) -> Option<&Region> {
        let first = self.nodes[node].tokens().start;
        self.nodes[self.nodes[node].parent()?].regions.iter().find(|region| region.tokens.contains(&first))
    }

    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        match self.region_around(node) {
            Some(region) => Some(region.children[region.children.binary_search(&node).ok()?.checked_sub(1)?]),
            None => self.ancestors(node.checked_sub(1)?).last(),
        }
    }

    /// The kind of `token`, or `End` where there is no such token.
    #[inline]
    pub fn kind(&self, token: TokenId) -> TokenKind {
        self.tokens.get(token).map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    pub fn kind_before(&self, token: TokenId) -> TokenKind {
        self.kind(token.wrapping_sub(1))
    }

    #[inline]
    pub fn range(&self, token: TokenId) -> TextRange {
        self.token(token).range()
    }

    /// The text of `token`, or nothing where there is no such token.
    #[inline]
    pub fn token_text(&self, token: TokenId) -> &str {
        self.tokens.get(token).map_or("", |token| &self.text[token.range()])
    }

    /// The range of a run of tokens, which must not be empty.
    pub fn span(&self, tokens: Range<TokenId>) -> TextRange {
        self.range(tokens.start).cover(self.range(tokens.end - 1))
    }

    pub fn span_text(&self, tokens: Range<TokenId>) -> &str {
        if tokens.is_empty() { "" } else { &self.text[self.span(tokens)] }
    }

    pub fn node_range(&self, node: NodeId) -> TextRange {
        self.span(self.nodes[node].tokens())
    }

    /// The white space and comments before `token`. One past the last token, that is the end of the item.
    pub fn gap_before(&self, token: TokenId) -> TextRange {
        let start = token.checked_sub(1).map_or(0, |previous| self.range(previous).end);
        TextRange::new(start, self.tokens.get(token).map_or(self.text.len(), |own| own.range().start))
    }

    /// The parts of `range` between its line breaks.
    pub fn lines_in(&self, range: TextRange) -> impl Iterator<Item = TextRange> {
        let line = move |start| {
            TextRange::new(start, start + crate::lexer::line_end(self.text[start..range.end].as_bytes(), 0))
        };
        std::iter::successors(Some(line(range.start)), move |previous| {
            let length = if self.text[previous.end..range.end].starts_with("\r\n") { 2 } else { 1 };
            (previous.end < range.end).then(|| line(previous.end + length))
        })
    }

    /// The last token that starts at or before `offset`.
    pub fn token_from(&self, offset: usize) -> Option<TokenId> {
        self.tokens.partition_point(|token| token.range().start <= offset).checked_sub(1)
    }

    /// The tokens that overlap or touch `range`.
    pub fn tokens_in(&self, range: TextRange) -> Range<TokenId> {
        self.tokens.partition_point(|token| token.range().end < range.start)
            ..self.tokens.partition_point(|token| token.range().start <= range.end)
    }

    /// The token under a cursor. Between two tokens, a name is preferred to punctuation.
    pub fn token_at(&self, offset: usize) -> Option<TokenId> {
        use TokenKind::*;
        let right = self.token_from(offset).filter(|&token| self.range(token).touches(offset))?;
        let is_name = |token| matches!(self.kind(token), Word | Number | String | Value | Block | Symbol | Hash | Bang);
        let left = right.checked_sub(1).filter(|&left| self.range(left).end == offset && is_name(left));
        Some(left.filter(|_| !is_name(right)).unwrap_or(right))
    }

    /// The innermost node that holds `token`.
    pub fn node_at(&self, token: TokenId) -> Option<NodeId> {
        let last = self.nodes.partition_point(|node| node.tokens().start <= token).checked_sub(1)?;
        self.ancestors(last).find(|&node| self.nodes[node].tokens().contains(&token))
    }

    /// An op's name as written, without the quotes of the generic form.
    pub fn op_name(&self, node: NodeId) -> Option<Cow<'_, str>> {
        Some(unquote(self.token_text(self.nodes.get(node)?.name()?)))
    }

    pub fn is_generic(&self, node: NodeId) -> bool {
        self.nodes[node].name().is_some_and(|name| self.kind(name) == TokenKind::String)
    }

    /// The names that an op gives its results, each with the number of results that it stands for.
    pub fn results(&self, node: NodeId) -> impl Iterator<Item = (TokenId, usize)> {
        self.nodes[node].result_tokens().filter(|&token| self.kind(token) == TokenKind::Value).map(|token| {
            let is_group = self.kind(token + 1) == TokenKind::Colon;
            (token, if is_group { self.token_text(token + 2).parse().unwrap_or(1) } else { 1 })
        })
    }

    /// Which of an op's results the name at `value` stands for.
    pub fn result_numbers(&self, node: NodeId, value: TokenId) -> Option<Range<usize>> {
        let mut start = 0usize;
        for (name, count) in self.results(node) {
            let end = start.checked_add(count)?;
            if name == value {
                return Some(start..end);
            }
            start = end;
        }
        None
    }

    /// The `1` of `%pair#1`, given `%pair`.
    pub fn result_number(&self, value: TokenId) -> Option<usize> {
        self.token_text(value + 1).strip_prefix('#')?.parse().ok()
    }

    /// The tokens of a use: `%pair#1`, given `%pair`.
    pub fn value_use(&self, value: TokenId) -> Range<TokenId> {
        value..value + 1 + usize::from(self.result_number(value).is_some())
    }

    /// The `key` of `key = value`, given the value's first token.
    pub fn key_of(&self, value: TokenId) -> Option<&str> {
        let key = value.checked_sub(2).filter(|_| self.kind_before(value) == TokenKind::Equal)?;
        Some(self.token_text(key).trim_matches('"'))
    }

    /// Whether `token` directly follows the one before it.
    pub fn is_attached(&self, token: TokenId) -> bool {
        token > 0 && token < self.tokens.len() && self.range(token - 1).end == self.range(token).start
    }

    /// Whether `token` names an alias, and not a dialect's type or attribute or a result number.
    pub fn is_alias(&self, token: TokenId) -> bool {
        matches!(self.kind(token), TokenKind::Hash | TokenKind::Bang)
            && self.dialect_of(token).is_none()
            && !(self.kind_before(token) == TokenKind::Value && self.result_number(token - 1).is_some())
    }

    /// The dialect of `!dialect.type`, `#dialect.attribute` or `#dialect<...>`.
    #[inline]
    pub fn dialect_of(&self, token: TokenId) -> Option<&str> {
        if !matches!(self.kind(token), TokenKind::Hash | TokenKind::Bang) {
            return None;
        }
        let name = &self.token_text(token)[1..];
        let has_body = self.kind(token + 1) == TokenKind::Less && self.is_attached(token + 1);
        name.split_once('.').map(|(dialect, _)| dialect).or(has_body.then_some(name))
    }

    /// Whether a string or a quoted symbol lacks its closing quote.
    pub fn is_unclosed(&self, token: TokenId) -> bool {
        let text = self.token_text(token).trim_start_matches('@');
        text.starts_with('"') && crate::is_unclosed_string(text)
    }

    /// The tokens of the `loc(...)` that ends an op.
    pub fn trailing_location(&self, node: NodeId) -> Option<Range<TokenId>> {
        let end = self.nodes[node].tokens().end;
        let mut keywords = self.nodes[node].own_tokens().filter(|&token| self.token_text(token) == "loc");
        keywords.find(|&keyword| self.group_end(keyword + 1, end) == Some(end)).map(|keyword| keyword..end)
    }

    /// The symbols of the reference `@a::@b::@c`, from its root up to `token`.
    pub fn symbol_path(&self, token: TokenId) -> Vec<Cow<'_, str>> {
        let outer = |&token: &TokenId| self.is_nested_symbol(token).then(|| token - 3);
        let mut path: Vec<_> =
            std::iter::successors(Some(token), outer).map(|token| unquote(self.token_text(token))).collect();
        path.reverse();
        path
    }

    /// Whether `token` is a symbol that follows another and `::`.
    pub fn is_nested_symbol(&self, token: TokenId) -> bool {
        use TokenKind::{Colon, Symbol};
        token >= 3 && (token - 3..=token).map(|token| self.kind(token)).eq([Symbol, Colon, Colon, Symbol])
    }
}
