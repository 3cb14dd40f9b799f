//! Builds nodes and regions by matching brackets. Where one op ends is decided in `boundaries`.

use crate::lexer::Lexer;
use crate::tree::{Footing, part_starts};
use crate::{IsContainer, ItemKind, Node, NodeId, NodeKind, Region, Text, Token, TokenId, TokenKind, Tree, unquote};

/// The deepest nesting of regions and brackets. Real files stay under 50, and MLIR's parser recurses on each level.
pub const MAX_NESTING: usize = 500;

/// What to do where the indentation says that a brace is missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Braces {
    /// Believe the braces.
    Trust,
    /// Believe the braces, but give up as soon as the item seems to run into the next one.
    Doubt,
    /// Believe the indentation.
    Repair,
}

/// The op being parsed.
#[derive(Clone, Copy)]
pub(crate) struct Current {
    pub name: Option<TokenId>,
    pub indent: Option<u16>,
    pub is_root: bool,
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    tokens: Vec<Token>,
    pub position: TokenId,
    nodes: Vec<Node>,
    braces: Braces,
    /// The indentation of the item's first line.
    pub item_indent: Option<u16>,
    line_indent: Option<u16>,
    /// Set where the braces and the indentation disagree about the item's end.
    pub suspect: bool,
    /// No list of results starts before this token. It keeps long operand lists linear.
    pub no_results_before: TokenId,
    pub stray_braces: Vec<TokenId>,
    too_deep: Option<TokenId>,
    footing: Footing,
}

pub fn closer_of(opener: TokenKind) -> Option<TokenKind> {
    use TokenKind::*;
    match opener {
        LeftParen => Some(RightParen),
        LeftBracket => Some(RightBracket),
        LeftBrace => Some(RightBrace),
        Less => Some(Greater),
        ResourcesOpen => Some(ResourcesClose),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, at_line_start: bool, braces: Braces) -> Self {
        let mut lexer = Lexer::new(text, at_line_start);
        let first = lexer.next_token();
        Self {
            text,
            lexer,
            tokens: vec![first],
            position: 0,
            nodes: Vec::new(),
            braces,
            item_indent: first.indent(),
            line_indent: None,
            suspect: false,
            no_results_before: 0,
            stray_braces: Vec::new(),
            too_deep: None,
            footing: Footing::default(),
        }
    }

    pub fn read_to(&self) -> usize {
        self.lexer.read_to()
    }

    pub fn peek(&mut self, ahead: usize) -> Token {
        while self.tokens.len() <= self.position + ahead {
            self.tokens.push(self.lexer.next_token());
            // A brace may be stepped over for a look at what is inside.
            self.footing.lookahead = self.footing.lookahead.max(ahead + 1);
        }
        self.tokens[self.position + ahead]
    }

    pub fn kind(&mut self, ahead: usize) -> TokenKind {
        self.peek(ahead).kind
    }

    pub fn word(&mut self, ahead: usize) -> &'a str {
        let range = self.peek(ahead).range();
        &self.text[range]
    }

    pub fn previous(&self) -> (TokenKind, &'a str) {
        let token = self.tokens[self.position - 1];
        (token.kind, &self.text[token.range()])
    }

    pub fn bump(&mut self) {
        self.line_indent = self.peek(0).indent().or(self.line_indent);
        self.position += 1;
    }

    /// Notes that what happens at the next token depends on whether the braces are believed.
    fn mark_irregular(&mut self) {
        self.footing.irregular.get_or_insert(self.position..self.position).end = self.position + 1;
    }

    fn grow_suspicious(&mut self) {
        self.suspect = true;
        self.mark_irregular();
    }

    fn gave_up(&self) -> bool {
        self.suspect && self.braces == Braces::Doubt
    }

    /// Parses an item's op. Returns whether it is a container, which is left open after its `{`.
    pub fn root_op(&mut self, is_container: IsContainer) -> bool {
        self.node(NodeKind::Op, None, 0, is_container)
    }

    /// Parses an item that is not an op.
    pub fn root_other(&mut self) {
        self.node(NodeKind::Other, None, 0, |_| false);
    }

    pub fn root_has_results(&self) -> bool {
        self.nodes.first().is_some_and(|root| !root.result_tokens().is_empty())
    }

    pub fn root_name(&self) -> Option<&'a str> {
        Some(&self.text[self.tokens[self.nodes.first()?.name()?].range()])
    }

    fn node(&mut self, kind: NodeKind, parent: Option<NodeId>, depth: usize, is_container: IsContainer) -> bool {
        use TokenKind::*;
        let (id, start) = (self.nodes.len(), self.position);
        let indent = self.peek(0).indent().or(self.line_indent);
        if kind == NodeKind::Op {
            (0..self.results_length().unwrap_or(0)).for_each(|_| self.bump());
        }
        let has_name = kind == NodeKind::Op && matches!(self.kind(0), Word | String);
        let current = Current { name: has_name.then_some(self.position), indent, is_root: parent.is_none() };
        let may_stay_open = has_name && self.position == start && is_container(&unquote(self.word(0)));
        self.nodes.push(Node {
            kind,
            tokens: start as u32..start as u32,
            after_results: self.position as u32,
            has_name,
            parent: parent.map(|parent| parent as u32),
            regions: Vec::new(),
        });
        let mut open = Vec::new();
        if has_name || (self.position == start && closer_of(self.kind(0)).is_none()) {
            self.bump();
        }
        let mut stays_open = false;
        while !self.gave_up() && (self.position == start || !self.ends_node(current, &open)) {
            let may_be_body = kind == NodeKind::Op && self.position > start && self.kind(0) == LeftBrace;
            if may_be_body && open.contains(&LeftBrace) && self.opens_region_after_typo() {
                self.grow_suspicious();
                open.retain(|_| self.braces != Braces::Repair);
            }
            match self.kind(0) {
                opener if depth + open.len() >= MAX_NESTING && closer_of(opener).is_some() => {
                    self.skip_group(opener);
                    continue;
                }
                LeftBrace if may_be_body && self.opens_region(&open) => {
                    if may_stay_open {
                        self.bump();
                        stays_open = true;
                        break;
                    }
                    let region = self.region(id, indent, depth + 1);
                    let closed = region.closed;
                    self.nodes[id].regions.push(region);
                    if closed { continue } else { break }
                }
                Less if self.kind(1) == Equal => {}
                opener @ (LeftParen | LeftBracket | LeftBrace | Less | ResourcesOpen) => open.push(opener),
                Greater if open.last() == Some(&Less) => drop(open.pop()),
                closer @ (RightParen | RightBracket | RightBrace | ResourcesClose) => close(&mut open, closer),
                Colon if kind == NodeKind::Label && open.is_empty() => {
                    self.bump();
                    break;
                }
                _ => {}
            }
            self.bump();
        }
        self.nodes[id].tokens.end = self.position as u32;
        stays_open
    }

    fn ends_node(&mut self, current: Current, open: &[TokenKind]) -> bool {
        let in_braces = || open.contains(&TokenKind::LeftBrace);
        match self.kind(0) {
            TokenKind::End => {
                if in_braces() {
                    self.grow_suspicious();
                }
                true
            }
            TokenKind::RightBrace if !in_braces() => true,
            TokenKind::RightBrace => {
                let is_outdented = self.peek(0).indent().zip(current.indent).is_some_and(|(own, op)| own < op);
                if is_outdented {
                    self.mark_irregular();
                }
                is_outdented && self.braces == Braces::Repair
            }
            _ if open.is_empty() => self.starts_node(current),
            _ if !self.interrupts_brackets(current) => false,
            // Leaving a brace open changes which braces match, so it needs a shortfall of them.
            _ if in_braces() => {
                self.grow_suspicious();
                self.braces == Braces::Repair
            }
            _ => true,
        }
    }

    fn region(&mut self, op: NodeId, op_indent: Option<u16>, depth: usize) -> Region {
        let start = self.position;
        self.bump();
        let mut children = Vec::new();
        let mut is_indented = true;
        let closed = loop {
            let token = self.peek(0);
            let next_item_began = self.runs_into_next_item(depth);
            self.suspect |= next_item_began;
            let is_outdented = match (token.indent(), op_indent) {
                (Some(own), Some(op)) if token.kind == TokenKind::RightBrace => own < op,
                (Some(own), Some(op)) if token.kind != TokenKind::Block => own <= op,
                _ => false,
            };
            if next_item_began || is_outdented {
                self.mark_irregular();
            }
            // A body that starts at the margin is written without indentation; a nested one is just empty.
            is_indented &= !(children.is_empty()
                && is_outdented
                && token.kind != TokenKind::RightBrace
                && op_indent <= self.item_indent);
            let repairs = self.braces == Braces::Repair && (next_item_began || (is_outdented && is_indented));
            if token.kind == TokenKind::End || self.gave_up() || repairs {
                break false;
            }
            if token.kind == TokenKind::RightBrace {
                self.bump();
                break true;
            }
            children.push(self.nodes.len());
            let kind = if token.kind == TokenKind::Block { NodeKind::Label } else { NodeKind::Op };
            self.node(kind, Some(op), depth, |_| false);
        };
        Region { tokens: start..self.position, closed, children }
    }

    fn skip_group(&mut self, opener: TokenKind) {
        self.too_deep.get_or_insert(self.position);
        let mut depth = 0;
        while self.kind(0) != TokenKind::End {
            depth += i64::from(self.kind(0) == opener) - i64::from(Some(self.kind(0)) == closer_of(opener));
            self.bump();
            if depth == 0 {
                return;
            }
        }
    }

    /// The tree of what was parsed, with the trivia up to the next token's line, and whether that token starts a line.
    pub fn finish(mut self, kind: ItemKind) -> (Tree, bool) {
        let next = self.peek(0);
        let before_next = &self.text[..next.range().start];
        let is_new_line = next.starts_line() && next.kind != TokenKind::End;
        let text = if is_new_line { before_next.trim_end_matches([' ', '\t', '\0']) } else { before_next };
        self.tokens.truncate(self.position);
        self.footing.balance = self.tokens.iter().map(|token| token.brace_balance()).sum();
        let tokens = self.tokens.into();
        let text = Text::new(text, part_starts(&tokens, &self.nodes, 0));
        let tree = Tree::new(kind, text, tokens, self.nodes, self.footing);
        let tree = Tree { stray_braces: self.stray_braces, too_deep: self.too_deep, ..tree };
        (tree, next.starts_line())
    }
}

/// Closes the nearest matching bracket and those left open inside it. Only a brace closes a brace.
fn close(open: &mut Vec<TokenKind>, closer: TokenKind) {
    let is_match = |opener| closer_of(opener) == Some(closer);
    let blocks = |opener| opener == TokenKind::LeftBrace && closer != TokenKind::ResourcesClose;
    if let Some(found) = open.iter().rposition(|&opener| is_match(opener) || blocks(opener))
        && is_match(open[found])
    {
        open.truncate(found);
    }
}
