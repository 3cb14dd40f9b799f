//! Parses an edited item without reading most of it again.
//!
//! The *runs* of ops that the edit is far from are left out of the text, but for a margin at the start of each. The
//! ordinary parser reads that *skeleton*. If it finds each margin where a run can stand, it is in the state there that
//! it was in before, and the old nodes take the margin's place.

use std::ops::Range;

use ropey::RopeSlice;

use crate::item::Cut;
use crate::lexer::LEXER_LOOKAHEAD;
use crate::tree::{Footing, part_starts};
use crate::{Edit, ItemKind, Node, NodeId, Region, TextRange, TokenId, Tokens, Tree};

/// Fewer tokens are not worth leaving out.
const MIN_RUN: usize = if cfg!(any(test, fuzzing)) { 1 } else { 500 };
/// An op of more tokens is in no run, so that it is never a margin, and has runs of its own.
const LARGE_OP: usize = if cfg!(any(test, fuzzing)) { 60 } else { 2000 };

/// Neighbours in a region of the old tree. Another op follows them there.
struct Run<'a> {
    children: &'a [NodeId],
    nodes: Range<NodeId>,
    tokens: Range<TokenId>,
    margin: usize,
    /// In the new text.
    left_out: TextRange,
}

/// Where a run's margin is in the skeleton.
struct Seam<'a> {
    run: Run<'a>,
    nodes: Range<NodeId>,
    tokens: Range<TokenId>,
    /// What is added to the skeleton's ids and offsets from here on.
    after: Shift,
}

#[derive(Clone, Copy, Default)]
struct Shift {
    nodes: usize,
    tokens: usize,
    bytes: usize,
}

/// `text` starts with the item and is cut short somewhere after it, unless `is_complete`. `None` if all must be parsed.
/// `was_plain` says that the old tree did not depend on the chunk's braces adding up.
pub(crate) fn reparse(
    old: &Tree,
    was_plain: bool,
    edit: Edit,
    text: RopeSlice,
    is_complete: bool,
    cut: impl FnOnce(&str) -> Cut,
) -> Option<Cut> {
    let first_changed = old.tokens.partition_point(|token| token.range().end + LEXER_LOOKAHEAD <= edit.start);
    let changed = first_changed..old.tokens.partition_point(|token| token.range().end < edit.old_end) + 1;
    // Ops that are laid out as usual are parsed alike whatever is believed. Others are only while all is plain.
    let irregular = old.footing.irregular.clone();
    let must_be_plain = was_plain && irregular.as_ref().is_some_and(|own| own.len() > old.tokens.len() / 2);
    let shunned: Vec<_> = irregular.filter(|_| !must_be_plain).into_iter().chain([changed]).collect();
    let mut runs = Vec::new();
    if old.kind == ItemKind::Op && old.too_deep.is_none() {
        find_runs(old, 0, edit, &shunned, &mut runs);
    }
    let mut kept = String::new();
    let mut from = 0;
    for gap in runs.iter().map(|run| run.left_out).chain([TextRange::empty(text.len_bytes())]) {
        kept.extend(text.get_byte_slice(from..gap.start).filter(|_| !runs.is_empty())?.chunks());
        from = gap.end;
    }
    let found = cut(&kept);
    let skeleton = &found.tree;
    let is_comparable = !(must_be_plain && found.depends_on_balance)
        && (is_complete || found.read_to < kept.len())
        && (skeleton.kind, skeleton.too_deep) == (ItemKind::Op, None)
        && skeleton.token(0).indent() == old.token(0).indent();
    let seams = is_comparable.then(|| find_seams(old, skeleton, runs, edit))??;
    let read_to = found.read_to + seams.last()?.after.bytes;
    let mut tree = stitch(old, skeleton, &seams, edit, text);
    if must_be_plain {
        tree.footing.irregular = Some(0..tree.tokens.len());
    }
    Some(Cut { tree, read_to, ..found })
}

fn find_runs<'a>(old: &'a Tree, id: NodeId, edit: Edit, shunned: &[Range<TokenId>], runs: &mut Vec<Run<'a>>) {
    let first_token = |child: NodeId| old.node(child).tokens().start;
    let starts_line = |child: &NodeId| old.token(first_token(*child)).starts_line();
    let can_be_in_run = |child: &NodeId| {
        let tokens = old.node(*child).tokens();
        let is_apart =
            |other: &Range<TokenId>| tokens.end + old.footing.lookahead < other.start || tokens.start >= other.end;
        tokens.len() < LARGE_OP && shunned.iter().all(is_apart)
    };
    for region in &old.node(id).regions {
        for group in region.children.chunk_by(|first, second| can_be_in_run(first) && can_be_in_run(second)) {
            if let [only] = *group {
                find_runs(old, only, edit, shunned, runs);
            }
            let (Some(first), Some(next)) = (group.iter().position(starts_line), group.iter().rposition(starts_line))
            else {
                continue;
            };
            let tokens = first_token(group[first])..first_token(group[next]);
            let mut boundaries = group[first..next].iter().map(|&child| first_token(child) - tokens.start);
            // The edit may make the parser look somewhat further ahead.
            let margin = boundaries.find(|&margin| margin > old.footing.lookahead + 4);
            if let Some(margin) = margin.filter(|margin| margin + MIN_RUN <= tokens.len()) {
                let [start, end] = [tokens.start + margin, tokens.end].map(|own| edit.moved(old.range(own - 1).end));
                let (children, nodes) = (&group[first..next], group[first]..group[next]);
                runs.push(Run { children, nodes, tokens, margin, left_out: TextRange::new(start, end) });
            }
        }
    }
}

/// How deep a node stands, and the indentation of its parent.
fn surroundings(tree: &Tree, node: NodeId) -> (usize, Option<u16>) {
    let start = tree.node(node).parent().map_or(0, |parent| tree.node(parent).tokens().start);
    (tree.ancestors(node).count(), (0..=start).rev().find_map(|token| tree.token(token).indent()))
}

fn find_seams<'a>(old: &Tree, skeleton: &Tree, runs: Vec<Run<'a>>, edit: Edit) -> Option<Vec<Seam<'a>>> {
    let mut shift = Shift::default();
    let find = |run: Run<'a>| {
        let node_for = |token: TokenId, left_out: usize| {
            let offset = edit.moved(old.range(token).start) - left_out;
            let own = skeleton.token_from(offset).filter(|&own| skeleton.range(own).start == offset)?;
            skeleton.node_at(own).filter(|&node| skeleton.node(node).tokens().start == own)
        };
        let bytes = shift.bytes + run.left_out.len();
        let nodes = node_for(run.tokens.start, shift.bytes)?..node_for(run.tokens.end, bytes)?;
        let tokens = skeleton.node(nodes.start).tokens().start..skeleton.node(nodes.end).tokens().start;
        let is_in_step = skeleton.footing.lookahead < run.margin
            && std::ptr::eq(skeleton.region_around(nodes.start)?, skeleton.region_around(nodes.end)?)
            && surroundings(skeleton, nodes.start) == surroundings(old, run.nodes.start);
        shift = Shift {
            nodes: shift.nodes + run.nodes.len().checked_sub(nodes.len())?,
            tokens: shift.tokens + run.tokens.len().checked_sub(tokens.len())?,
            bytes,
        };
        is_in_step.then_some(Seam { run, nodes, tokens, after: shift })
    };
    runs.into_iter().map(find).collect()
}

fn stitch(old: &Tree, skeleton: &Tree, seams: &[Seam], edit: Edit, text: RopeSlice) -> Tree {
    let after = |count: usize| count.checked_sub(1).map_or(Shift::default(), |last| seams[last].after);
    let token_id = |own: TokenId| own + after(seams.partition_point(|seam| seam.tokens.end <= own)).tokens;
    let seams_before = |own: NodeId| seams.partition_point(|seam| seam.nodes.end <= own);
    let node_id = |own: NodeId| own + after(seams_before(own)).nodes;
    let children = |all: &[NodeId]| {
        let mut found = Vec::new();
        for &own in all {
            match seams.get(seams_before(own)).filter(|seam| seam.nodes.start <= own) {
                Some(Seam { run, nodes, .. }) if nodes.start == own => {
                    let first = node_id(own);
                    found.extend(run.children.iter().map(|child| child - run.nodes.start + first));
                }
                Some(_) => {}
                None => found.push(node_id(own)),
            }
        }
        found
    };

    let total = after(seams.len());
    let mut tokens = Tokens::default();
    let mut nodes = Vec::with_capacity(skeleton.nodes.len() + total.nodes);
    for number in 0..=seams.len() {
        let (shift, seam) = (after(number), seams.get(number));
        let own = tokens.len() - shift.tokens..seam.map_or(skeleton.tokens.len(), |seam| seam.tokens.start);
        tokens.extend(&skeleton.tokens, own, 0, shift.bytes);
        let own = nodes.len() - shift.nodes..seam.map_or(skeleton.nodes.len(), |seam| seam.nodes.start);
        nodes.extend(skeleton.nodes[own].iter().map(|node| renumbered(node, token_id, node_id, children)));
        let Some(Seam { run, nodes: margin, .. }) = seam else { break };

        let (first_token, first_node) = (tokens.len(), nodes.len());
        let parent = skeleton.node(margin.start).parent().map_or(0, node_id);
        let token_id = |own: TokenId| own - run.tokens.start + first_token;
        let node_id = |own: NodeId| own.checked_sub(run.nodes.start).map_or(parent, |own| own + first_node);
        let children = |all: &[NodeId]| all.iter().copied().map(node_id).collect();
        let start = old.range(run.tokens.start).start;
        tokens.extend(&old.tokens, run.tokens.clone(), start, edit.moved(start));
        nodes.extend(old.nodes[run.nodes.clone()].iter().map(|node| renumbered(node, token_id, node_id, children)));
    }
    let read = |range: TextRange| {
        (String::from(text.byte_slice(range.start..range.end)), part_starts(&tokens, &nodes, range.start))
    };
    let text = old.text.edited(edit, skeleton.text.len() + total.bytes, read);
    let starts = std::iter::once(0).chain(seams.iter().map(|seam| seam.run.tokens.end));
    let ends = seams.iter().map(|seam| seam.run.tokens.start + seam.run.margin).chain([old.tokens.len()]);
    let read_again = starts.zip(ends).flat_map(|(start, end)| old.tokens.among(start..end));
    let footing = Footing {
        lookahead: old.footing.lookahead.max(skeleton.footing.lookahead),
        irregular: skeleton.footing.irregular.as_ref().map(|own| token_id(own.start)..token_id(own.end)),
        balance: old.footing.balance - read_again.map(|token| token.brace_balance()).sum::<i32>()
            + skeleton.footing.balance,
    };
    let stray_braces = skeleton.stray_braces.iter().copied().map(token_id).collect();
    Tree { stray_braces, ..Tree::new(ItemKind::Op, text, tokens.compacted(), nodes, footing) }
}

fn renumbered(
    node: &Node,
    token_id: impl Fn(TokenId) -> TokenId,
    node_id: impl Fn(NodeId) -> NodeId,
    children: impl Fn(&[NodeId]) -> Vec<NodeId>,
) -> Node {
    let short_id = |token: u32| token_id(token as usize) as u32;
    let region = |region: &Region| Region {
        tokens: token_id(region.tokens.start)..token_id(region.tokens.end),
        closed: region.closed,
        children: children(&region.children),
    };
    Node {
        tokens: short_id(node.tokens.start)..short_id(node.tokens.end),
        after_results: short_id(node.after_results),
        parent: node.parent().map(|parent| node_id(parent) as u32),
        regions: node.regions.iter().map(region).collect(),
        ..*node
    }
}
