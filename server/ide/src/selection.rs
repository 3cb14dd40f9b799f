//! The ranges that "expand selection" goes through.

use analysis::{Contents, types};
use syntax::{NodeId, TextRange, TokenId, TokenKind, Tree};

/// Clients read them as nested JSON, and many stop at 128 levels of that.
const MAX_RANGES: usize = 100;

/// From the smallest to the whole file. Each holds `offset` and the one before it.
pub fn selection_ranges(contents: &Contents, offset: usize) -> Vec<TextRange> {
    let mut ranges = Vec::new();
    if let Some(item) = contents.item_at(offset) {
        let (tree, start) = (contents.tree(item), contents.start(item));
        let token = tree.token_at(offset - start).or_else(|| tree.token_from(offset - start));
        if let Some((token, id)) = token.and_then(|token| Some((token, tree.node_at(token)?))) {
            let own = in_op(tree, id, token)
                .into_iter()
                .chain(tree.ancestors(id).flat_map(|node| around_op(tree, node, token)));
            ranges.extend(own.filter(|tokens| !tokens.is_empty()).map(|tokens| tree.span(tokens).shifted(start)));
        }
        let containers = std::iter::successors(Some(contents.opening_of(item)), |&inner| contents.container_of(inner));
        ranges.extend(
            containers.filter(|&open| !contents.tree(open).nodes().is_empty()).map(|open| contents.node_range(open, 0)),
        );
        let chunk = contents.chunk_around(item);
        ranges.push(TextRange::new(
            contents.start(chunk.start),
            contents.start(chunk.end - 1) + contents.tree(chunk.end - 1).text().len(),
        ));
    }
    ranges.truncate(MAX_RANGES);
    ranges.push(TextRange::new(0, contents.rope().len_bytes()));
    let mut inner = TextRange::empty(offset);
    ranges.retain(|&range| range.cover(inner) == range && std::mem::replace(&mut inner, range) != range);
    ranges
}

fn in_op(tree: &Tree, id: NodeId, token: TokenId) -> Vec<std::ops::Range<TokenId>> {
    let (node, end) = (tree.node(id), tree.node(id).tokens().end);
    let mut found = Vec::from_iter(std::iter::once(token..token + 1));
    found.extend((tree.kind_before(token) == TokenKind::Value).then(|| tree.value_use(token - 1)));
    found.push(if tree.kind(token) == TokenKind::Value { tree.value_use(token) } else { types::extent(tree, token) });
    found.extend(
        (tree.kind(token) == TokenKind::Symbol).then(|| token + 3 - 3 * tree.symbol_path(token).len()..token + 1),
    );
    // The parentheses around a generic op's regions would be read to their end.
    let holds_regions = |open: TokenId| node.regions.first().is_some_and(|region| region.tokens.start == open + 1);
    for open in tree.open_brackets(id, token).into_iter().rev().filter(|&open| !holds_regions(open)) {
        let Some(after) = tree.group_end(open, end) else { continue };
        found.extend(tree.list_elements(open, end).into_iter().find(|element| element.contains(&token)));
        found.extend([open + 1..after - 1, open..after]);
        found.extend((tree.is_attached(open) && tree.kind(open) == TokenKind::Less).then(|| open - 1..after));
    }
    found.extend(node.name().filter(|_| node.regions.is_empty()).map(|name| name..end));
    found
}

/// What the region that has `token` holds, that region, and the op.
fn around_op(tree: &Tree, id: NodeId, token: TokenId) -> impl Iterator<Item = std::ops::Range<TokenId>> {
    let region = tree.node(id).regions.iter().find(|region| region.tokens.contains(&token));
    let own = region
        .map(|region| [region.tokens.start + 1..region.tokens.end - usize::from(region.closed), region.tokens.clone()]);
    own.into_iter().flatten().chain([tree.node(id).tokens()])
}
