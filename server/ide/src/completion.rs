//! Completes dialects, ops, and the names in scope.

use analysis::{Document, Place};
use syntax::{NodeKind, TextRange, TokenKind};

/// The client asks again as the user types, so a long list can be cut.
const MAX_COMPLETIONS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Dialect,
    Op,
    Name,
}

#[derive(Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub summary: &'static str,
}

#[derive(Debug)]
pub struct Completions {
    /// What has been typed of the word.
    pub replaces: TextRange,
    pub items: Vec<Completion>,
}

pub fn completions(document: &Document, offset: usize) -> Option<Completions> {
    let item = document.item_at(offset)?;
    let (tree, cursor) = (document.tree(item), offset - document.start(item));
    let before = cursor.checked_sub(1).and_then(|last| tree.token_from(last));
    let typing = before.filter(|&token| tree.range(token).end >= cursor);
    let typed = typing.map_or("", |token| &tree.text()[tree.range(token).start..cursor]);
    let names = |labels: Vec<String>| {
        labels.into_iter().map(|label| Completion { label, kind: CompletionKind::Name, summary: "" }).collect()
    };
    let mut items: Vec<_> = match typing.map(|token| (token, tree.kind(token))) {
        Some((token, TokenKind::Value)) => {
            let visible = document.names(item).values_before(tree, token).map(|value| tree.token_text(value));
            names(visible.filter(|name| name.starts_with(typed)).take(MAX_COMPLETIONS).map(String::from).collect())
        }
        Some((token, TokenKind::Block)) => {
            let siblings = tree.region_around(tree.node_at(token)?)?.children.iter().map(|&node| tree.node(node));
            names(
                siblings
                    .filter(|node| node.kind == NodeKind::Label)
                    .map(|label| tree.token_text(label.tokens().start).into())
                    .collect(),
            )
        }
        Some((token, TokenKind::Symbol | TokenKind::Hash | TokenKind::Bang)) => {
            names(document.candidates(Place { item, token }))
        }
        Some((token, TokenKind::Word))
            if tree.tokens()[token].starts_line() || tree.node(tree.node_at(token)?).name() == Some(token) =>
        {
            ops(typed)
        }
        Some(_) => return None,
        None => {
            let gap = &tree.text()[before.map_or(0, |token| tree.range(token).end)..cursor];
            let line = gap.rsplit(['\n', '\r']).next().unwrap_or(gap);
            let follows_results = before.is_some_and(|token| {
                tree.node_at(token).is_some_and(|node| tree.node(node).result_tokens().end == token + 1)
            });
            let starts_op = before.is_none() || line.len() < gap.len() || follows_results;
            (starts_op && !line.contains("//")).then(|| ops(""))?
        }
    };
    items.retain(|item| item.kind != CompletionKind::Name || item.label.starts_with(typed));
    items.truncate(MAX_COMPLETIONS);
    Some(Completions { replaces: TextRange::new(offset - typed.len(), offset), items })
}

fn ops(typed: &str) -> Vec<Completion> {
    let Some((prefix, start)) = typed.split_once('.') else {
        return dialects::names()
            .map(|name| Completion { label: name.into(), kind: CompletionKind::Dialect, summary: "" })
            .collect();
    };
    let ops =
        dialects::dialect(prefix).into_iter().flat_map(|dialect| &dialect.ops).filter(|(name, _)| name.contains(start));
    ops.map(|(_, op)| Completion { label: op.name.clone(), kind: CompletionKind::Op, summary: &op.summary }).collect()
}
