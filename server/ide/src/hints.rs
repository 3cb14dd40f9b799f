//! Inlay hints: the types of results that their line does not show, and the names of address spaces.

use std::ops::Range;

use analysis::{Contents, Oracle, Place, types};
use dialects::address_space;
use rustc_hash::FxHashSet;
use syntax::{NodeId, TextRange, TokenId, TokenKind, Tree};

use crate::typing::{normalized, types_of, without_spaces};

const MAX_LABEL: usize = 48;
/// A constant's elements need not be searched for types.
const MAX_TOKENS_SEARCHED: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Hint {
    pub offset: usize,
    pub label: String,
    pub is_type: bool,
    /// A type that the label cuts short, or what an address space holds.
    pub tooltip: Option<String>,
}

pub fn hints(contents: &Contents, range: TextRange, oracle: &mut Oracle) -> Vec<Hint> {
    let (mut hints, mut results) = (Vec::new(), Vec::new());
    for item in contents.items_in(range) {
        let (tree, start) = (contents.tree(item), contents.start(item));
        let tokens = tree.tokens_in(TextRange::new(range.start.saturating_sub(start), range.end - start));
        let is_for_nvidia = !contents.is_for_other_vendor(item);
        for token in tokens {
            match tree.kind(token) {
                TokenKind::Number if is_for_nvidia => {
                    hints.extend(space(tree, token).map(|hint| Hint { offset: start + hint.offset, ..hint }))
                }
                TokenKind::Value
                    if matches!(tree.kind(token + 1), TokenKind::Equal | TokenKind::Comma | TokenKind::Colon) =>
                {
                    let node = tree.node_at(token).filter(|&node| tree.node(node).result_tokens().contains(&token));
                    results.extend(
                        node.filter(|&node| !states_its_types(tree, node)).map(|node| (Place { item, token }, node)),
                    );
                }
                _ => {}
            }
        }
    }
    let places: Vec<_> = results.iter().map(|(place, _)| *place).collect();
    for ((place, node), types) in results.into_iter().zip(types_of(contents, oracle, &places)) {
        let shown = types_on_line(contents, place.item, node);
        if types.iter().all(|text| is_among(text, &shown)) {
            continue;
        }
        let (tree, text) = (contents.tree(place.item), types.join(", "));
        let last = place.token + if tree.kind(place.token + 1) == TokenKind::Colon { 2 } else { 0 };
        let (kept, offset) = (text.floor_char_boundary(MAX_LABEL), contents.range(Place { token: last, ..place }).end);
        let label = format!(": {}{}", &text[..kept], if kept < text.len() { "…" } else { "" });
        hints.push(Hint { offset, label, is_type: true, tooltip: (kept < text.len()).then_some(text) });
    }
    hints.retain(|hint| range.touches(hint.offset));
    hints.sort_by_key(|hint| hint.offset);
    hints
}

/// Constants are many and all different, so they are not worth a question each.
fn states_its_types(tree: &Tree, id: NodeId) -> bool {
    let tokens = tree.node(id).tokens();
    tree.op_name(id).is_some_and(|name| name.ends_with(".constant"))
        && tokens.clone().rev().take(MAX_TOKENS_SEARCHED).any(|token| tree.kind(token) == TokenKind::Colon)
        && !tokens.skip(1).take(MAX_TOKENS_SEARCHED).any(|token| tree.token(token).starts_line())
}

/// The types that stand by themselves on an op's first line.
fn types_on_line(contents: &Contents, item: usize, id: NodeId) -> FxHashSet<String> {
    let (tree, node) = (contents.tree(item), contents.tree(item).node(id));
    let first = node.name().map_or(node.tokens().end, |name| name + 1);
    let end = (first..node.tokens().end).take(MAX_TOKENS_SEARCHED).find(|&token| tree.token(token).starts_line());
    let (mut found, mut token) = (FxHashSet::default(), first);
    while token < end.unwrap_or(node.tokens().end) {
        let extent: Range<TokenId> = match tree.kind(token) {
            TokenKind::Word | TokenKind::Bang | TokenKind::Hash => types::extent(tree, token),
            // A dictionary, whose attributes have types of their own, or a type without its name.
            TokenKind::LeftBrace | TokenKind::Less => {
                token..tree.group_end(token, node.tokens().end).unwrap_or(token + 1)
            }
            _ => token..token + 1,
        };
        if matches!(tree.kind(token), TokenKind::Word | TokenKind::Bang | TokenKind::Less) {
            found.insert(normalized(contents, item, extent.clone()));
        }
        token = extent.end;
    }
    found
}

/// MLIR may print a layout or an attribute otherwise than it was written, so the shape and element decide.
fn is_among(printed: &str, shown: &FxHashSet<String>) -> bool {
    let printed = without_spaces(printed);
    let gist = |text: &'_ str| text.find(',').map(|comma| text[..comma].to_owned());
    let is_same = |own: &String| {
        let without_name =
            printed.find('<').filter(|_| own.starts_with('<')).map_or(&*printed, |open| &printed[open..]);
        own == without_name || gist(own).is_some_and(|own| Some(own) == gist(without_name))
    };
    shown.iter().any(is_same)
}

/// For the `3` of `!llvm.ptr<3>`, `memref<4xf32, 3>` and `addr_space = 3`.
fn space(tree: &Tree, number: TokenId) -> Option<Hint> {
    let last = number
        + if tree.kind(number + 1) == TokenKind::Colon && tree.kind(number + 2) == TokenKind::Word { 2 } else { 0 };
    let is_space = match tree.kind_before(number) {
        TokenKind::Less => matches!(tree.token_text(number.wrapping_sub(2)), "!llvm.ptr" | "ptr"),
        TokenKind::Comma if tree.kind(last + 1) == TokenKind::Greater => {
            crate::hover::heads_around(tree, number).nth(1).is_some_and(|head| tree.token_text(head) == "memref")
        }
        _ => tree.key_of(number) == Some("addr_space"),
    };
    let value = tree.token_text(number).parse().ok().filter(|_| is_space)?;
    let (label, tooltip) = (address_space::name(value)?.into(), address_space::meaning(value).map(String::from));
    Some(Hint { offset: tree.range(last).end, label, is_type: false, tooltip })
}
