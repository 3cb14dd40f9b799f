//! Chooses the ops of a window, and cuts them out of their item.
//!
//! An op that is not large is kept whole or not at all, and is called an *atom*, as is a label. A large one is a *shell*:
//! it keeps its own syntax and, of its blocks, only the ends and what is chosen.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;
use syntax::{NodeId, NodeKind, Region, TextRange, TokenId, TokenKind, Tree};

use crate::interface::{ELIDED_CONSTANT, large_constants};
use crate::shape::shapes;
use crate::symbols::is_function;
use crate::verify::{Assembled, Patch};

/// The most tokens of an atom.
const ATOM: usize = if cfg!(fuzzing) { 40 } else { 1000 };
/// Of more suspects, only one of each shape is verified.
const MANY_SUSPECTS: usize = 200;
const SPARE_TOKENS: usize = 10_000;
/// Each search for a name's users reads the item's text.
const MAX_NAMES: usize = 8;
const MAX_USERS: usize = 12;
/// MLIR lets this end any block.
const ANY_TERMINATOR: &str = "llvm.unreachable";

/// What has changed in an item since a window or the whole of it was last judged.
#[derive(Clone, Default)]
pub struct Suspects {
    pub range: TextRange,
    /// The values and blocks that were defined there.
    pub old_names: Vec<Box<str>>,
}

pub struct Selection<'a> {
    tree: &'a Tree,
    /// The nodes that have all that MLIR needs to judge them.
    pub focus: BTreeSet<NodeId>,
    kept: BTreeSet<NodeId>,
    /// The terminators that are replaced, since their successors are left out.
    stubs: BTreeSet<NodeId>,
    /// Whether suspects are left out because another looks the same.
    pub has_twins: bool,
}

pub fn is_shell(tree: &Tree, node: NodeId) -> bool {
    let node = tree.node(node);
    !node.regions.is_empty() && (node.tokens().len() > ATOM || node.parent().is_none())
}

/// The atom or shell that a token belongs to.
pub fn owner(tree: &Tree, token: TokenId) -> Option<NodeId> {
    let inner = tree.node_at(token)?;
    tree.ancestors(inner).take_while(|&node| !is_shell(tree, node)).last().or(Some(inner))
}

fn owners(tree: &Tree, tokens: Range<TokenId>) -> impl Iterator<Item = NodeId> {
    let mut next = tokens.start;
    std::iter::from_fn(move || {
        let found = owner(tree, Some(next).filter(|token| tokens.contains(token))?)?;
        next = if is_shell(tree, found) { next + 1 } else { tree.node(found).tokens().end };
        Some(found)
    })
}

/// An atom's tokens, or a shell's own.
fn tokens_of(tree: &Tree, node: NodeId) -> impl Iterator<Item = TokenId> {
    let (own, whole) = if is_shell(tree, node) { (usize::MAX, 0..0) } else { (0, tree.node(node).tokens()) };
    tree.node(node).own_tokens().take(own).chain(whole)
}

fn is_name(tree: &Tree, token: TokenId) -> bool {
    matches!(tree.kind(token), TokenKind::Value | TokenKind::Block)
}

/// MLIR takes a value that is not defined for the next one of its name, in whatever region.
fn definition_for_mlir(tree: &Tree, token: TokenId) -> Option<TokenId> {
    let later = || tree.tokens_spelt(tree.token_text(token), token + 1..tree.tokens().len()).take(MAX_USERS);
    tree.definition(token).or_else(|| later().find(|&own| tree.is_definition(own)))
}

/// The uses of values from outside an atom or shell.
fn operands(tree: &Tree, node: NodeId) -> impl Iterator<Item = TokenId> {
    let found = tree.node(node);
    let binds_nothing = found.regions.is_empty() && found.kind == NodeKind::Op && !is_function(tree, node);
    let is_outside = move |token| tree.definition(token).is_none_or(|own| !found.tokens().contains(&own));
    let values =
        tokens_of(tree, node).skip(found.result_tokens().len()).filter(|&own| tree.kind(own) == TokenKind::Value);
    values.filter(move |&token| binds_nothing || is_outside(token))
}

/// The first few names that the atoms and shells at `range` define for others.
pub fn names_defined(tree: &Tree, range: TextRange) -> impl Iterator<Item = &str> {
    let defining = move |node: NodeId| {
        let found = tree.node(node);
        let count = if found.kind == NodeKind::Label || is_shell(tree, node) { usize::MAX } else { 0 };
        found.result_tokens().chain(found.own_tokens().take(count))
    };
    let tokens = owners(tree, tree.tokens_in(range)).take(MANY_SUSPECTS).flat_map(defining);
    let mut seen = FxHashSet::default();
    let names = tokens.filter(|&token| is_name(tree, token)).map(|token| tree.token_text(token));
    names.filter(move |name| seen.insert(*name)).take(MAX_NAMES)
}

/// The shells, one atom of each coarse shape, and as many of the fine ones as MLIR reads in a moment.
fn unlike_ones(tree: &Tree, mut nodes: Vec<NodeId>) -> Vec<NodeId> {
    let (mut fine_seen, mut coarse_seen, mut spare) = (FxHashSet::default(), FxHashSet::default(), SPARE_TOKENS);
    nodes.retain(|&node| {
        if is_shell(tree, node) {
            return true;
        }
        let [fine, coarse] = shapes(tree, node);
        let is_new = spare > 0 && fine_seen.insert(fine);
        spare = spare.saturating_sub(if is_new { tree.node(node).tokens().len() } else { 0 });
        coarse_seen.insert(coarse) || is_new
    });
    nodes
}

impl<'a> Selection<'a> {
    /// `None` if the window would hold most of the item.
    pub fn new(tree: &'a Tree, suspects: &Suspects, faulty: impl Iterator<Item = NodeId>) -> Option<Self> {
        let touched = tree.tokens_in(suspects.range);
        let around = touched.start.saturating_sub(1)..touched.end + 1;
        // Where whole ops were deleted, their neighbours take the blame.
        let mut edited: Vec<_> = owners(tree, if touched.is_empty() { around.clone() } else { touched }).collect();
        edited.dedup();
        let has_twins = edited.len() > MANY_SUSPECTS;
        let (focus, kept, stubs) = Default::default();
        let mut selection = Self { tree, focus, kept, stubs, has_twins };
        if has_twins {
            edited = unlike_ones(tree, edited);
            edited.extend(faulty);
        } else {
            let old_names = suspects.old_names.iter().map(|name| &**name);
            let names: indexmap::IndexSet<_> = names_defined(tree, suspects.range).chain(old_names).collect();
            let ends = edited.iter().filter(|&&node| is_shell(tree, node)).flat_map(|&node| &tree.node(node).regions);
            let ends: Vec<_> = ends.filter_map(|region| region.children.last().copied()).collect();
            edited
                .extend(names.into_iter().take(MAX_NAMES).flat_map(|name| users(tree, name, around.start)).chain(ends));
        }
        if edited
            .iter()
            .filter(|&&node| !is_shell(tree, node))
            .map(|&node| tree.node(node).tokens().len())
            .sum::<usize>()
            > tree.tokens().len() / 2
        {
            return None;
        }
        edited.into_iter().for_each(|node| selection.add_to_focus(node));
        // A name that an atom defines inside itself may already be taken.
        let results = tree
            .tokens_in(suspects.range)
            .filter(|&own| tree.kind(own) == TokenKind::Value && tree.kind(own + 1) == TokenKind::Equal);
        for token in results.take(MAX_NAMES) {
            let atom = owner(tree, token).filter(|&atom| !tree.node(atom).result_tokens().contains(&token));
            let namesake = atom.and_then(|atom| owner(tree, tree.look_up(tree.token_text(token), atom)?));
            namesake.into_iter().for_each(|node| selection.keep(node));
        }
        // MLIR reads on into the next op where one is cut short.
        [around.start, around.end - 1]
            .into_iter()
            .filter_map(|token| owners(tree, token..token + 1).next())
            .for_each(|node| selection.keep(node));
        selection.complete_blocks();
        Some(selection)
    }

    fn add_to_focus(&mut self, node: NodeId) {
        let tree = self.tree;
        if self.focus.insert(node) {
            self.keep(node);
            let uses = tokens_of(tree, node).skip(tree.node(node).result_tokens().len());
            let definitions =
                uses.filter(|&token| is_name(tree, token)).filter_map(|token| definition_for_mlir(tree, token));
            definitions.filter_map(|definition| owner(tree, definition)).for_each(|definer| self.keep(definer));
        }
    }

    fn keep(&mut self, node: NodeId) {
        self.tree.ancestors(node).all(|own| self.kept.insert(own));
    }

    /// Adds the label and the terminator of each block that is not left out.
    fn complete_blocks(&mut self) {
        let (tree, mut from) = (self.tree, 0);
        // A terminator can be a shell itself, and comes after its parent.
        while let Some(&shell) = self.kept.range(from..).find(|&&node| is_shell(tree, node)) {
            from = shell + 1;
            let is_label = |node: &NodeId| tree.node(*node).kind == NodeKind::Label;
            for region in &tree.node(shell).regions {
                for block in region.children.chunk_by(|_, next| !is_label(next)) {
                    let (first, last) = (block[0], block[block.len() - 1]);
                    if first != region.children[0] && self.kept.range(first..=last).next().is_none() {
                        continue;
                    }
                    self.kept.extend(is_label(&first).then_some(first));
                    self.kept.insert(last);
                    let has_successors = tree.node(last).own_tokens().any(|own| tree.kind(own) == TokenKind::Block);
                    if has_successors && !is_label(&last) && !self.focus.contains(&last) && !is_shell(tree, last) {
                        self.stubs.insert(last);
                    }
                }
            }
        }
    }

    /// The window's text, and the names in it that stand for values from what is left out.
    pub fn assemble(&self) -> (Assembled, Vec<Box<str>>) {
        let (tree, mut patches, mut strangers) = (self.tree, Vec::new(), Vec::new());
        for &node in &self.kept {
            if self.stubs.contains(&node) {
                patches.push(Patch { range: tree.node_range(node), text: ANY_TERMINATOR.into() });
                continue;
            }
            if is_shell(tree, node) {
                patches.extend(tree.node(node).regions.iter().flat_map(|region| self.omissions(region)));
            }
            if self.focus.contains(&node) {
                continue;
            }
            let atom = if is_shell(tree, node) { 0..0 } else { tree.node(node).tokens() };
            patches.extend(large_constants(tree, atom).map(|range| Patch { range, text: ELIDED_CONSTANT.into() }));
            // With a name of its own, each gets the type that its use expects.
            for token in operands(tree, node) {
                let text = format!("%left.out.{token}");
                strangers.push(text.as_str().into());
                patches.push(Patch { range: tree.span(tree.value_use(token)), text });
            }
        }
        let mut assembled = Assembled::default();
        assembled.push(0, tree, tree.code_range(), patches);
        (assembled, strangers)
    }

    fn omissions(&self, region: &Region) -> Vec<Patch> {
        let (tree, Some((&first, &last))) = (self.tree, region.children.first().zip(region.children.last())) else {
            return Vec::new();
        };
        let parent = tree.node(first).parent();
        let kept = self.kept.range(first..=last).map(|&node| tree.node(node)).filter(|node| node.parent() == parent);
        let end = tree.node(last).tokens().end;
        let mut from = region.tokens.start + 1;
        let omit = |next: Range<TokenId>| {
            let [start, end] = [std::mem::replace(&mut from, next.end), next.start].map(|own| tree.range(own - 1).end);
            (start < end).then(|| Patch { range: TextRange::new(start, end), text: String::new() })
        };
        kept.map(|node| node.tokens()).chain(std::iter::once(end..end)).filter_map(omit).collect()
    }
}

/// The first few atoms and shells that spell a name that is defined near `token`.
fn users(tree: &Tree, name: &str, token: TokenId) -> Vec<NodeId> {
    let region = owner(tree, token).and_then(|node| tree.region_around(node).filter(|_| !is_shell(tree, node)));
    let scope = region.map_or(0..tree.tokens().len(), |region| region.tokens.clone());
    tree.tokens_spelt(name, scope).filter_map(|token| owner(tree, token)).take(MAX_USERS).collect()
}
