//! Decides what may come at the cursor: by the sigil being typed, the bracket around it, and the op's format.

use dialects::grammar::{self, Match, Part};
use dialects::{Dialect, Field};
use syntax::{ItemKind, NodeKind, TokenId, TokenKind};

use super::{Completer, CompletionKind};
use crate::hover::definition_at;

impl Completer<'_, '_> {
    pub(super) fn complete(&mut self) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        let node = cursor.node.map(|node| tree.node(node));
        let is_defining = cursor.is_typing
            && node.is_some_and(|node| match node.kind {
                NodeKind::Op => node.result_tokens().contains(&cursor.token),
                NodeKind::Label => matches!(tree.kind(cursor.token), TokenKind::Value | TokenKind::Block),
                NodeKind::Other => cursor.token == 0,
            });
        match cursor.typed_kind() {
            _ if is_defining => {}
            Some(TokenKind::Value) if cursor.starts_line && !cursor.must_continue() => {}
            Some(TokenKind::Hash) if cursor.previous() == TokenKind::Value && tree.is_attached(cursor.token) => {
                self.replaces.start = tree.range(cursor.token - 1).start;
                self.values(None);
            }
            Some(TokenKind::Block) => self.blocks(),
            Some(TokenKind::Symbol) => self.symbols(),
            Some(TokenKind::Bang) => self.types(),
            Some(TokenKind::Hash) => {
                self.in_context();
                self.attributes();
            }
            Some(TokenKind::Value) => {
                self.in_context();
                if self.items.is_empty() && !tree.is_definition(self.cursor.token) {
                    self.values(None);
                }
            }
            _ => self.word(),
        }
    }

    /// Without a sigil, an op may start here, or the one before may go on.
    fn word(&mut self) {
        let cursor = &self.cursor;
        let node = cursor.node.map(|node| cursor.tree.node(node));
        let follows_results =
            node.is_some_and(|node| node.kind == NodeKind::Op && node.result_tokens().end == cursor.token);
        if cursor.starts_block() && !cursor.starts_line && self.opens_dictionary() {
            return self.attribute_names();
        }
        let may_start_op = cursor.starts_line && !cursor.must_continue();
        // `{ gpu.ret }` is read as a dictionary.
        let is_in_short_region = cursor.open == [cursor.token.wrapping_sub(1)]
            && cursor.previous() == TokenKind::LeftBrace
            && !self.opens_dictionary();
        if cursor.starts_block() || is_in_short_region || (follows_results && !may_start_op) {
            return self.ops();
        }
        if !may_start_op {
            return self.in_context();
        }
        // A word that the parser took for a new op may yet carry on the one before.
        let previous = self.cursor.tree.node_at(self.cursor.token - 1);
        let own = std::mem::replace(&mut self.cursor.node, previous);
        self.in_context();
        self.cursor.node = own;
        self.items.retain(|item| item.kind == CompletionKind::Keyword);
        self.ops();
    }

    /// Whether the `{` before the cursor, which the parser took for a region's, is more likely a dictionary's.
    fn opens_dictionary(&self) -> bool {
        let (tree, brace) = (self.cursor.tree, self.cursor.token.wrapping_sub(1));
        let Some(id) = tree.node_at(brace).filter(|_| tree.kind(brace) == TokenKind::LeftBrace) else { return false };
        let Some(name) = tree.node(id).name() else { return false };
        if tree.is_generic(id) {
            return !matches!(tree.kind_before(brace), TokenKind::LeftParen | TokenKind::Comma);
        }
        let Some(op) = self.cursor.contents.op(tree, id) else {
            // A foreign op's region most likely has its ops on further lines.
            return tree.signature_start(id).is_none() || tree.token_text(brace - 1) == "attributes";
        };
        let by_format = || {
            let (parts, dialect) = (grammar::of_op(op)?, self.cursor.dialect_of(op)?);
            let found = Match::new(&parts, dialect, tree, name + 1..brace);
            let expects = |is_wanted: fn(&Part) -> bool| found.expected().any(|own| is_wanted(own.part));
            Some(expects(|part| matches!(part, Part::Word("{"))) || !expects(|part| matches!(part, Part::Region)))
        };
        op.regions.is_empty() || by_format() == Some(true)
    }

    fn in_context(&mut self) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        // The parentheses inside a map or a struct are part of its body.
        let is_in_body = cursor.open.iter().any(|&open| tree.kind(open) == TokenKind::Less);
        let bracket = cursor.open.iter().rfind(|&&open| !is_in_body || tree.kind(open) != TokenKind::LeftParen);
        match bracket.map(|&open| (open, tree.kind(open))) {
            Some((open, TokenKind::Less)) if self.in_body(open) => {}
            Some((_, TokenKind::LeftBrace)) if self.in_dictionary() => {}
            Some((open, TokenKind::LeftBracket)) if tree.key_of(open).is_some_and(|key| self.in_array(key)) => {}
            _ if self.cursor.open.first().is_some_and(|&open| tree.token_text(open.wrapping_sub(1)) == "loc") => {
                self.locations()
            }
            _ if tree.kind == ItemKind::Alias && self.cursor.token == 2 => {
                if tree.kind(0) == TokenKind::Bang {
                    self.types()
                } else {
                    self.attributes()
                }
            }
            _ => self.in_op(),
        }
    }

    /// Returns whether `open` starts the body of a type or attribute that is known.
    fn in_body(&mut self, open: TokenId) -> bool {
        let (tree, head) = (self.cursor.tree, open.wrapping_sub(1));
        if self.in_known_body(open) {
            return true;
        }
        let is_prefix =
            matches!(tree.kind(head), TokenKind::Hash | TokenKind::Bang) && !tree.token_text(head).contains('.');
        if is_prefix && open + 1 == self.cursor.token {
            self.mnemonics(tree.token_text(head));
            return true;
        }
        let Some((dialect, definition)) =
            definition_at(self.cursor.catalogue(), tree, head).filter(|(dialect, _)| dialect.name != "builtin")
        else {
            if tree.kind(head) == TokenKind::Bang {
                self.types();
            }
            return is_prefix || tree.dialect_of(head).is_some();
        };
        let first = if is_prefix { open + 2 } else { open };
        if !self.by_format(&grammar::of_definition(definition), dialect, first) {
            definition.parameters.iter().for_each(|field| self.keywords(dialect, field, ("", "")));
        }
        true
    }

    fn in_op(&mut self) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        let Some(id) = cursor.node else { return };
        let known = cursor.op().and_then(|op| Some((op, self.cursor.dialect_of(op)?)));
        let (first, is_generic) = (cursor.after_name().map(|tokens| tokens.start), tree.is_generic(id));
        if let (Some((op, dialect)), Some(first), false) = (known, first, is_generic)
            && grammar::of_op(op).is_some_and(|parts| self.by_format(&parts, dialect, first))
        {
            return;
        }
        let cursor = &self.cursor;
        let mut open = Vec::new();
        let mut before = tree
            .node(id)
            .own_tokens()
            .skip(tree.node(id).result_tokens().len())
            .take_while(|&token| token < cursor.token);
        let is_in_types = before.any(|token| {
            tree.track_bracket(&mut open, token);
            tree.kind(token) == TokenKind::Colon
                && cursor.open.starts_with(&open)
                && tree.kind_before(token) != TokenKind::Symbol
                && tree.kind(token + 1) != TokenKind::Symbol
        });
        let ends_type = matches!(cursor.previous(), TokenKind::Greater | TokenKind::RightParen | TokenKind::Bang);
        if cursor.previous() == TokenKind::Arrow
            || (is_in_types && !ends_type && cursor.typed_kind() != Some(TokenKind::Value))
        {
            return self.types();
        }
        if first.is_some() && !is_in_types {
            let operand = known.and_then(|(op, _)| crate::signature::next_operand(cursor, op)).map(|(_, field)| field);
            for (op, dialect) in known.iter().filter(|_| !is_generic) {
                op.attributes.iter().for_each(|field| self.keywords(dialect, field, ("", "")));
            }
            self.values(operand);
        }
    }

    /// Offers what a format allows after the tokens from `first` on. Returns whether they fit it.
    pub(super) fn by_format(&mut self, parts: &[Part], dialect: &Dialect, first: TokenId) -> bool {
        let (tree, here) = (self.cursor.tree, self.cursor.token);
        let found = Match::new(parts, dialect, tree, first..here.max(first));
        let (mut operands, mut typed_value) = (Vec::<Option<&Field>>::new(), None);
        for attempt in found.expected() {
            match *attempt.part {
                Part::Word(word) if word.contains(char::is_alphabetic) => {
                    let is_written = (first..here)
                        .any(|token| tree.token_text(token) == word && tree.kind(token + 1) == TokenKind::Equal);
                    if !is_written {
                        let doubt = if found.is_complete && !self.cursor.is_typing { 4 } else { 0 };
                        self.offer(word, CompletionKind::Keyword).map(|item| item.demote(doubt));
                    }
                }
                Part::Operand { field, .. } => operands.push(field),
                Part::Unknown(_) if matches!(self.cursor.previous(), TokenKind::Colon | TokenKind::Arrow) => {
                    self.types()
                }
                Part::Unknown(_) => operands.push(None),
                Part::Attribute(field) => self.value_of(dialect, field, attempt.start),
                Part::Type { field, .. } if tree.kind(attempt.start) == TokenKind::Less && attempt.start < here => {
                    field.into_iter().for_each(|field| self.value_of(dialect, field, attempt.start));
                }
                Part::Type { of, .. } => typed_value = Some(found.value_of_type(attempt, of)),
                Part::FunctionType(_) => self.types(),
                Part::Successor(_) => self.blocks(),
                _ => {}
            }
        }
        typed_value.into_iter().for_each(|value| self.types_like(value));
        if let Some(&field) = operands.first() {
            self.values(field);
        }
        found.is_complete || found.expected().next().is_some()
    }
}
