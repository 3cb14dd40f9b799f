//! Quick fixes: the edits that carry out a diagnostic's mend.

use std::collections::BTreeSet;
use std::ops::Range;

use analysis::types::{self, Addressed};
use analysis::{Contents, Diagnostic, Place};
use nvidia::{Chip, PtxVersion};
use rules::Mend;
use syntax::{NodeId, TextRange, TokenId, TokenKind, Tree, unquote};

use crate::edit::{Fix, new_line};
use crate::hover::expand_aliases;

pub fn mend(document: &Contents, diagnostic: &Diagnostic) -> Option<Fix> {
    let op_at = |range: TextRange| {
        let Place { item, token } = document.place_at(range.start)?;
        Some((item, document.tree(item).node_at(token)?))
    };
    let mut fix = match diagnostic.mend.as_ref()? {
        &Mend::Retarget { from, chip, ptx } => retarget(document, op_at(diagnostic.range)?, from, chip, ptx),
        Mend::Register { allocation, memref, element } => register(document, op_at(*allocation)?, memref, element),
        &Mend::Retype { from, to } => retype(document, op_at(diagnostic.range)?, from, to),
    }?;
    fix.edits.sort_by_key(|edit| edit.0);
    fix.edits.dedup();
    Some(fix).filter(|fix| !fix.edits.is_empty())
}

/// Each `#nvvm.target` among `tokens`, or in an alias that they use.
fn targets_in(document: &Contents, item: usize, tokens: Vec<TokenId>, depth: usize) -> Vec<(usize, Range<TokenId>)> {
    let tree = document.tree(item);
    let find = |token| match document.alias(item, tree.token_text(token)).filter(|_| tree.is_alias(token) && depth < 4)
    {
        Some(alias) => {
            targets_in(document, alias.item, (1..document.tree(alias.item).tokens().len()).collect(), depth + 1)
        }
        None => Vec::from_iter((tree.token_text(token) == "#nvvm.target").then(|| (item, types::extent(tree, token)))),
    };
    tokens.into_iter().filter(|&token| tree.kind(token) == TokenKind::Hash).flat_map(find).collect()
}

fn retarget(
    document: &Contents,
    (item, node): (usize, NodeId),
    from: Chip,
    chip: Chip,
    ptx: PtxVersion,
) -> Option<Fix> {
    let is_module =
        |&(item, node): &(usize, NodeId)| document.tree(item).op_name(node).is_some_and(|name| name == "gpu.module");
    let around = document.tree(item).ancestors(node).map(|node| (item, node));
    let (item, module) = around.chain(document.container_of(item).map(|open| (open, 0))).find(is_module)?;
    let (mut edits, mut changes) = (Vec::new(), BTreeSet::new());
    for (item, tokens) in targets_in(document, item, document.tree(item).node(module).own_tokens().collect(), 0) {
        let tree = document.tree(item);
        let values = |key| {
            tokens
                .clone()
                .filter(move |&token| tree.kind(token) == TokenKind::String && tree.key_of(token) == Some(key))
        };
        let Some(name) = values("chip").find(|&token| unquote(tree.token_text(token)).parse() == Ok(from)) else {
            continue;
        };
        if chip != from {
            edits.push((document.range(Place { item, token: name }), format!("\"{chip}\"")));
            changes.insert((0, format!("the chip to {chip}")));
        }
        if let Some(token) = values("features").next()
            && let Some(written) =
                PtxVersion::in_features(&unquote(tree.token_text(token))).filter(|&written| written < ptx)
        {
            let raised = tree.token_text(token).replace(&format!("+ptx{}", written.0), &format!("+ptx{}", ptx.0));
            edits.push((document.range(Place { item, token }), raised));
            changes.insert((1, format!("the PTX version to {ptx}")));
        }
    }
    Some(Fix {
        title: format!("Raise {}", changes.into_iter().map(|change| change.1).collect::<Vec<_>>().join(" and ")),
        edits,
    })
}

/// The ops that use a value, each once.
fn users(document: &Contents, item: usize, definition: TokenId) -> Vec<NodeId> {
    let uses = document.tree(item).occurrences(definition).filter(|&token| token != definition);
    let mut users: Vec<_> = uses.filter_map(|token| document.tree(item).node_at(token)).collect();
    users.dedup();
    users
}

/// The place at `offset`, or after the comment that follows it on its line.
fn line_end(tree: &Tree, offset: usize) -> TextRange {
    let comment = tree.text()[offset..].split(['\r', '\n']).next().filter(|rest| rest.trim_start().starts_with("//"));
    TextRange::empty(offset + comment.map_or(0, str::len))
}

fn register(document: &Contents, (item, node): (usize, NodeId), memref: &str, element: &str) -> Option<Fix> {
    let (tree, start) = (document.tree(item), document.start(item));
    let (result, _) = tree.results(node).next()?;
    let (name, own) = (tree.token_text(result), tree.node_range(node));
    let stem = if name[1..].starts_with(|first: char| first.is_ascii_digit()) { "%host" } else { name };
    let is_free = |candidate: &String| !(0..tree.tokens().len()).any(|token| tree.token_text(token) == candidate);
    let view = (1..)
        .map(|number| if number == 1 { format!("{stem}_any") } else { format!("{stem}_any{number}") })
        .find(is_free)?;
    let (unranked, line) = (format!("memref<*x{element}>"), new_line(document, start + own.start));
    let inserted = format!(
        "{line}{view} = memref.cast {name} : {memref} to {unranked}{line}gpu.host_register {view} : {unranked}"
    );
    let (mut edits, mut pending) = (vec![(line_end(tree, own.end).shifted(start), inserted)], vec![result]);
    while let Some(value) = pending.pop() {
        for user in users(document, item, value).into_iter().filter(|&user| user > node) {
            let first = tree.node(user).tokens().start;
            match &*tree.op_name(user).unwrap_or_default() {
                "memref.cast" if first > value => pending.extend(tree.results(user).map(|(result, _)| result)),
                // It goes after the op before, since a comment above the free is about the free.
                "memref.dealloc" | "memref.realloc" => {
                    let text = format!(
                        "{}gpu.host_unregister {view} : {unranked}",
                        new_line(document, start + tree.range(first).start)
                    );
                    edits.push((line_end(tree, tree.range(first - 1).end).shifted(start), text));
                }
                _ => {}
            }
        }
    }
    Some(Fix { title: format!("Register {name} with gpu.host_register"), edits })
}

/// The types in an op's signature: those after its last colon that is in no bracket.
struct Signature {
    types: Vec<Range<TokenId>>,
    /// How many of them are the operands', if the op lists each of those in parentheses.
    listed_operands: Option<usize>,
}

fn signature(tree: &Tree, op: NodeId) -> Option<Signature> {
    let Range { start: mut token, end } = tree.node(op).tokens();
    let mut colon = None;
    while token < end {
        colon = Some(token).filter(|&token| tree.kind(token) == TokenKind::Colon).or(colon);
        token = tree.group_end(token, end).unwrap_or(token + 1);
    }
    let (mut types, first) = (Vec::new(), colon? + 1);
    token = first;
    while token < end {
        let own = types::extent(tree, token);
        types.extend(matches!(tree.kind(token), TokenKind::Bang | TokenKind::Word).then(|| own.clone()));
        token = own.end;
    }
    let list_end = tree.group_end(first, end).filter(|_| tree.kind(first) == TokenKind::LeftParen);
    Some(Signature { listed_operands: list_end.map(|end| types.iter().filter(|own| own.start < end).count()), types })
}

/// Of the types that `is_old` picks in `user`'s signature, those that must change with `is_value`'s operands, and whether
/// its result is one of them.
fn own_types(
    tree: &Tree,
    user: NodeId,
    is_value: impl Fn(TokenId) -> bool,
    is_old: impl Fn(&Range<TokenId>) -> bool,
) -> Option<(Vec<Range<TokenId>>, bool)> {
    let (node, name, Signature { types, listed_operands }) =
        (tree.node(user), tree.op_name(user)?, signature(tree, user)?);
    let operands =
        node.own_tokens().skip(node.result_tokens().len()).filter(|&token| tree.kind(token) == TokenKind::Value);
    let operands: Vec<_> = operands.map(is_value).collect();
    let old: Vec<_> = types.iter().filter(|own| is_old(own)).cloned().collect();
    // The pointer would go where its type is written again, or meet one of the old type. The verifier shows those.
    let hands_on = ["br", "call", "return", "yield", "switch", "select", "icmp"].iter().any(|end| name.ends_with(end));
    (!(hands_on || name == "llvm.store" && operands[0])).then_some(())?;
    let spreads = matches!(&*name, "llvm.getelementptr" | "llvm.bitcast");
    let own = match &*name {
        _ if spreads => old.into_iter().take(2).collect(),
        _ if listed_operands == Some(operands.len()) => types
            .into_iter()
            .zip(operands)
            .filter(|(own, is_value)| *is_value && is_old(own))
            .map(|(own, _)| own)
            .collect(),
        "llvm.store" => vec![old.last()?.clone()],
        "llvm.load" | "llvm.addrspacecast" | "nvvm.cp.async.bulk.shared.cluster.shared.cta" => {
            vec![old.first()?.clone()]
        }
        _ => Some(old).filter(|old| old.len() == 1)?,
    };
    Some((own, spreads))
}

fn retype(document: &Contents, (item, node): (usize, NodeId), from: u32, to: u32) -> Option<Fix> {
    let tree = document.tree(item);
    let pointer = types::pointer_type(to);
    let is_old = |tokens: &Range<TokenId>| {
        Addressed::read(&expand_aliases(document, item, tokens.clone()))
            .is_some_and(|own| !own.is_memref && own.number() == Some(from))
    };
    let (mut spellings, mut definers, mut done) =
        (vec![signature(tree, node)?.types.into_iter().rfind(is_old)?], vec![node], 0);
    while let Some(&definer) = definers.get(done) {
        for (result, _) in tree.results(definer) {
            let is_value = |token| document.tree(item).definition(token) == Some(result);
            for user in users(document, item, result) {
                let (own, spreads) = own_types(tree, user, is_value, is_old).unwrap_or_default();
                spellings.extend(own);
                definers.extend((spreads && !definers.contains(&user)).then_some(user));
            }
        }
        done += 1;
    }
    let edits = spellings.into_iter().map(|tokens| (tree.span(tokens).shifted(document.start(item)), pointer.clone()));
    Some(Fix { title: format!("Change the result and its uses to {pointer}"), edits: edits.collect() })
}
