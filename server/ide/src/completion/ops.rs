//! Dialects and ops.

use std::collections::BTreeSet;

use dialects::{Catalogue, Op, grammar};
use rustc_hash::FxHashSet;
use syntax::TokenKind;

use super::{Completer, Completion, CompletionKind, match_quality};
use crate::syntax_text::{Style, SyntaxText};

/// From so many letters on, a word without a dialect is looked for among all ops.
const LETTERS_FOR_SEARCH: usize = 3;
/// How many ops before the cursor say what is in use.
const NEARBY_OPS: usize = 200;
/// They come first where nothing is in use yet.
const COMMON: [&str; 9] = ["arith", "func", "gpu", "llvm", "memref", "nvgpu", "nvvm", "scf", "vector"];

pub fn in_empty_file(catalogue: &Catalogue) -> Vec<Completion> {
    let kind = CompletionKind::Dialect;
    let item = |name: &str| Completion {
        label: name.into(),
        kind,
        detail: String::new(),
        snippet: None,
        topic: Some(name.into()),
        rank: 0,
    };
    catalogue.names().map(item).collect()
}

impl<'a> Completer<'a, '_> {
    /// The names of the ops around the cursor and of the last few before it, in earlier items too.
    fn nearby_ops(&self) -> FxHashSet<&'a str> {
        let (cursor, contents) = (&self.cursor, self.cursor.contents);
        let count = |item| {
            if item == cursor.item { cursor.node.map_or(0, |node| node + 1) } else { contents.tree(item).nodes().len() }
        };
        let earlier = (0..=cursor.item)
            .rev()
            .take(NEARBY_OPS)
            .flat_map(|item| (0..count(item)).rev().map(move |node| (item, node)));
        let around =
            cursor.node.into_iter().flat_map(|node| cursor.tree.ancestors(node)).map(|node| (cursor.item, node));
        let name = |(item, node): (usize, usize)| {
            let token =
                contents.tree(item).node(node).name().filter(|&token| (item, token) != (cursor.item, cursor.token))?;
            Some(contents.tree(item).token_text(token).trim_matches('"'))
        };
        earlier.take(NEARBY_OPS).chain(around).filter_map(name).collect()
    }

    pub(super) fn ops(&mut self) {
        self.enter_string();
        let (typed, nearby, catalogue) = (self.typed(), self.nearby_ops(), self.cursor.catalogue());
        if let Some((prefix, _)) = typed.split_once('.') {
            if catalogue.dialect(prefix).is_none_or(|dialect| dialect.ops.is_empty()) {
                return self.foreign(&format!("{prefix}."), CompletionKind::Op);
            }
            for (name, op) in catalogue.parts(prefix).flat_map(|part| &part.ops) {
                // There are hundreds of these, and they would crowd out the others.
                let doubt = if nearby.contains(&*op.name) { 0 } else { 1 + u8::from(name.starts_with("intr.")) };
                self.op(op, &op.name).map(|item| item.demote(doubt));
            }
            return;
        }
        let in_use: BTreeSet<_> = nearby.iter().filter_map(|name| Some(name.split_once('.')?.0)).collect();
        let unfamiliar = |name: &str| 2 * u8::from(!in_use.contains(name)) + u8::from(!COMMON.contains(&name));
        for name in in_use.iter().copied().chain(catalogue.names()) {
            self.offer(name, CompletionKind::Dialect).map(|item| item.topic(name).demote(unfamiliar(name)));
        }
        self.ops_without_prefix();
        for dialect in catalogue
            .names()
            .filter(|name| typed.len() >= LETTERS_FOR_SEARCH && (*name != "transform" || in_use.contains(name)))
            .flat_map(|name| catalogue.parts(name))
        {
            for (_, op) in dialect.ops.iter().filter(|(name, _)| {
                name.starts_with(typed) || name.rsplit('.').next().is_some_and(|last| last.contains(typed))
            }) {
                self.op(op, &op.name).map(|item| item.demote(4 + unfamiliar(&dialect.name)));
            }
        }
    }

    /// `return` and `call` directly in a `func.func`, `module` outside any op, and those of a project's default dialect.
    fn ops_without_prefix(&mut self) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        let around = cursor.node.into_iter().flat_map(|node| tree.ancestors(node));
        let mut around = around.filter(|&node| {
            let holds = |region: &syntax::Region| {
                region.tokens.start < cursor.token && (cursor.token < region.tokens.end || !region.closed)
            };
            tree.node(node).regions.iter().any(holds)
        });
        let parent = around.next().map(|node| cursor.contents.op(tree, node));
        let (dialect, names): (_, &[&str]) = match parent {
            Some(Some(op)) if op.name == "func.func" && cursor.previous() == TokenKind::Equal => ("func", &["call"]),
            Some(Some(op)) if op.name == "func.func" => ("func", &["return", "call"]),
            Some(Some(op)) if op.has_default_dialect => {
                let own = cursor.catalogue().project().get(dialects::prefix_of(&op.name));
                return own.into_iter().flat_map(|own| &own.ops).for_each(|(name, op)| _ = self.op(op, name));
            }
            Some(_) => return,
            None => ("builtin", &["module"]),
        };
        for name in names {
            Catalogue::upstream().op_in(dialect, name).map(|op| self.op(op, name));
        }
    }

    fn op(&mut self, op: &Op, label: &str) -> Option<&mut Completion> {
        match_quality(self.typed(), label)?;
        // Where the op's text is there already, only its name is being changed.
        let is_new = self.cursor.ends_line() && self.cursor.typed_kind() != Some(TokenKind::String);
        let snippet = match grammar::of_op(op) {
            _ if !is_new => None,
            Some(parts) => Some(SyntaxText::new(label, op, &parts, self.cursor.catalogue(), Style::Snippet).text),
            None if op.has_custom_form => None,
            None => Some(format!("\"{}\"(${{1:%operands}}) : (${{2:types}}) -> (${{3:types}})", op.name)),
        };
        let item = self.offer(label, CompletionKind::Op)?;
        item.snippet = snippet.filter(|snippet| snippet != label);
        Some(item.detail(&op.summary).topic(&op.name))
    }

    /// The names with `prefix` that the file uses elsewhere, which is all that is known of their dialect.
    pub(super) fn foreign(&mut self, prefix: &str, kind: CompletionKind) {
        let own = &self.cursor.tree.text()[self.replaces];
        for name in self.cursor.contents.foreign_names(prefix) {
            if *name != *own || self.cursor.offset < self.replaces.end {
                self.offer(&name, kind);
            }
        }
    }
}
