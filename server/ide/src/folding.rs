//! What can be folded: regions, blocks, brackets, runs of comments and of aliases, chunks and snapshots.

use analysis::Contents;
use syntax::{ItemKind, NodeKind, TextRange, TokenId, Tree, closer_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FoldKind {
    Code,
    Comment,
    Aliases,
    Chunk,
    /// With its title.
    Snapshot(String),
}

#[derive(Debug)]
pub struct Fold {
    /// It ends with the last thing to hide, so a closing bracket stays in view. It may be within one line.
    pub range: TextRange,
    pub kind: FoldKind,
    /// Where a client takes only so many folds, the deepest are left out.
    pub depth: usize,
}

pub fn folds(contents: &Contents) -> Vec<Fold> {
    let mut folds = Vec::new();
    let end = |item: usize| contents.start(item) + contents.tree(item).text().trim_end().len();
    let has_chunks = contents.all_chunks().nth(1).is_some();
    for chunk in contents.all_chunks() {
        let header = contents.tree(chunk.start);
        let range = TextRange::new(contents.start(chunk.start), end(chunk.end - 1));
        match header.kind {
            ItemKind::DumpHeader => {
                folds.push(Fold { range, kind: FoldKind::Snapshot(crate::dumps::title(header).0.into()), depth: 0 })
            }
            ItemKind::Marker if has_chunks => folds.push(Fold { range, kind: FoldKind::Chunk, depth: 0 }),
            _ => {}
        }
    }
    for item in 0..contents.item_count() {
        let (tree, start, depth) = (contents.tree(item), contents.start(item), contents.depth(item) + 1);
        let is_alias = |item: usize| item < contents.item_count() && contents.tree(item).kind == ItemKind::Alias;
        if tree.kind == ItemKind::Open {
            let range =
                TextRange::new(start + tree.code_range().len() - 1, end(contents.end_of(item).max(item + 1) - 1));
            folds.push(Fold { range, kind: FoldKind::Code, depth });
        } else if is_alias(item) && is_alias(item + 1) && !is_alias(item.wrapping_sub(1)) {
            let last = (item..).take_while(|&next| is_alias(next)).last().unwrap_or(item);
            let range = TextRange::new(start, contents.start(last) + contents.tree(last).code_range().len());
            folds.push(Fold { range, kind: FoldKind::Aliases, depth });
        }
        let mut add = |range: TextRange, kind, inner: usize| {
            folds.push(Fold { range: range.shifted(start), kind, depth: depth + inner })
        };
        in_code(tree, &mut add);
        in_comments(tree, &mut add);
    }
    folds.sort_by_key(|fold| (fold.range.start, std::cmp::Reverse(fold.range.end)));
    folds
}

/// From `open` to the last code or comment before `close`.
fn up_to(tree: &Tree, open: TokenId, close: TokenId) -> TextRange {
    TextRange::new(tree.range(open).start, tree.text()[..tree.range(close).start].trim_end().len())
}

fn in_code(tree: &Tree, add: &mut impl FnMut(TextRange, FoldKind, usize)) {
    let mut depths = vec![0; tree.nodes().len()];
    for (id, node) in tree.nodes().iter().enumerate() {
        let depth = node.parent().map_or(0, |parent| depths[parent] + 2);
        depths[id] = depth;
        for region in &node.regions {
            let (first, last) = (region.tokens.start, region.tokens.end - 1);
            add(
                if region.closed { up_to(tree, first, last) } else { tree.span(region.tokens.clone()) },
                FoldKind::Code,
                depth,
            );
            let is_label = |child: &usize| tree.node(*child).kind == NodeKind::Label;
            let blocks = region.children.chunk_by(|_, next| !is_label(next));
            // A region's only block would fold the same lines again.
            for block in blocks.filter(|block| is_label(&block[0]) && block.len() < region.children.len()) {
                add(
                    tree.node_range(block[0]).cover(tree.node_range(block[block.len() - 1])),
                    FoldKind::Code,
                    depth + 1,
                );
            }
        }
        if !node.own_tokens().skip(1).any(|token| tree.token(token).starts_line()) {
            continue;
        }
        let mut open = Vec::new();
        for token in node.own_tokens() {
            let closed = open.last().copied().filter(|&last| closer_of(tree.kind(last)) == Some(tree.kind(token)));
            tree.track_bracket(&mut open, token);
            if let Some(opener) =
                closed.filter(|&opener| !node.regions.iter().any(|region| region.tokens.start == opener + 1))
            {
                add(up_to(tree, opener, token), FoldKind::Code, depth + 1 + open.len());
            }
        }
    }
}

fn in_comments(tree: &Tree, add: &mut impl FnMut(TextRange, FoldKind, usize)) {
    const DEPTH: usize = 4;
    for token in 0..=tree.tokens().len() {
        let gap = tree.gap_before(token);
        let mut run: Option<TextRange> = None;
        // The first line has code on it, or is a header.
        let skipped = usize::from(token > 0 || tree.kind != ItemKind::Blank);
        for line in tree.lines_in(gap).skip(skipped).chain([TextRange::default()]) {
            if tree.text()[line].contains("//") {
                run = Some(run.map_or(line, |run| run.cover(line)));
            } else if let Some(run) = run.take() {
                add(run, FoldKind::Comment, DEPTH);
            }
        }
    }
}
