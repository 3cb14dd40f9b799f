//! Which parts of a unit's text are replaced before it is sent.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use syntax::{ItemKind, NodeId, TextRange, TokenId, TokenKind, Tree};

use super::assembled::{Assembled, Patch};
use super::weights::needless_digits;
use crate::interface::{canonical_name, module_values};
use crate::{Unit, symbols};

/// An op of a dialect that nobody registers. MLIR lets it stand anywhere, even as a terminator.
pub const HOLE: &str = r#""mlir_analyzer.hole"() : () -> ()"#;
pub const HOLE_OPEN: &str = r#""mlir_analyzer.hole"() ("#;
// The extra region keeps MLIR from taking the hole for a symbol table.
pub const HOLE_CLOSE: &str = ", {}) : () -> ()";

#[derive(Default)]
struct Changes {
    /// The piece is left out or, at either end of a container, is as plain as it can be.
    is_withdrawn: bool,
    holes: BTreeSet<NodeId>,
    /// The holes whose regions are left out too.
    emptied: BTreeSet<NodeId>,
    /// The holes that are foreign ops, and not broken ones.
    hidden: BTreeSet<NodeId>,
    /// The ops that go before a hole, to define its values.
    declarations: BTreeMap<NodeId, String>,
    /// Parts that are sent as other text.
    respelt: Vec<(TextRange, String)>,
    needless: Vec<TextRange>,
}

pub struct Draft<'a> {
    pub unit: &'a Unit,
    changes: Vec<Changes>,
    /// Symbols, aliases and module-level values that MLIR is not shown as they are.
    pub uncertain_names: FxHashSet<Box<str>>,
    pub foreign_dialects: BTreeSet<&'a str>,
    /// The aliases that have a foreign type or attribute in them.
    pub foreign_aliases: FxHashSet<&'a str>,
    module_values: OnceCell<FxHashSet<Box<str>>>,
    /// The ops, by piece, in which the user names a value that does not exist.
    pub undeclared_users: BTreeSet<(usize, NodeId)>,
}

impl<'a> Draft<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let changes = unit
            .pieces
            .iter()
            .map(|piece| Changes { needless: needless_digits(&piece.tree), ..Changes::default() })
            .collect();
        Self {
            unit,
            changes,
            uncertain_names: unit.opaque_names.iter().cloned().collect(),
            foreign_dialects: BTreeSet::new(),
            foreign_aliases: FxHashSet::default(),
            module_values: OnceCell::new(),
            undeclared_users: BTreeSet::new(),
        }
    }

    pub fn tree(&self, piece: usize) -> &'a Tree {
        &self.unit.pieces[piece].tree
    }

    pub fn is_withdrawn(&self, piece: usize) -> bool {
        self.changes[piece].is_withdrawn
    }

    pub fn is_hole(&self, piece: usize, node: NodeId) -> bool {
        self.changes[piece].holes.contains(&node)
    }

    pub fn is_emptied(&self, piece: usize, node: NodeId) -> bool {
        self.changes[piece].emptied.contains(&node)
    }

    pub fn holes(&self, piece: usize) -> impl Iterator<Item = NodeId> {
        self.changes[piece].holes.iter().copied()
    }

    pub fn is_broken(&self, piece: usize, node: NodeId) -> bool {
        self.is_hole(piece, node) && !self.changes[piece].hidden.contains(&node)
    }

    /// Whether one of the pieces defines this value or block directly in a module.
    pub fn is_in_module(&self, name: &str) -> bool {
        let all = || self.unit.pieces.iter().flat_map(|piece| module_values(&piece.tree)).map(Box::from).collect();
        self.module_values.get_or_init(all).contains(name)
    }

    /// Whether MLIR is shown a type or attribute otherwise than `mlir-opt` would see it.
    pub fn has_respellings(&self) -> bool {
        self.changes.iter().any(|changes| !changes.respelt.is_empty())
    }

    /// Whether MLIR lacks anything of the unit.
    pub fn is_altered(&self) -> bool {
        !self.foreign_dialects.is_empty()
            || !self.uncertain_names.is_empty()
            || self.changes.iter().any(|own| own.is_withdrawn || !own.holes.is_empty())
    }

    fn doubt_names_of(&mut self, piece: usize, node: NodeId) {
        let tree = self.tree(piece);
        let alias = (tree.kind == ItemKind::Alias).then_some(0);
        let values = tree.results(node).map(|(token, _)| token).filter(|_| tree.node(node).parent().is_none());
        let tokens = alias.into_iter().chain(symbols::defined_by(tree, node)).chain(values);
        self.uncertain_names.extend(tokens.map(|token| canonical_name(tree, token).into()));
    }

    /// Returns false if the piece was already withdrawn.
    pub fn withdraw(&mut self, piece: usize) -> bool {
        if self.changes[piece].is_withdrawn {
            return false;
        }
        self.changes[piece].is_withdrawn = true;
        match self.other_end(piece) {
            Some(other) => self.changes[other].is_withdrawn = true,
            None => self.tree(piece).roots().for_each(|root| self.doubt_names_of(piece, root)),
        }
        true
    }

    /// The other end of the container that `piece` is one end of.
    pub fn other_end(&self, piece: usize) -> Option<usize> {
        let mut depth = 0;
        let balances = |other: &usize| {
            let kind = self.tree(*other).kind;
            depth += i32::from(kind == ItemKind::Open) - i32::from(kind == ItemKind::Close);
            depth == 0
        };
        match self.tree(piece).kind {
            ItemKind::Open => (piece..self.changes.len()).find(balances),
            ItemKind::Close => (0..=piece).rev().find(balances),
            _ => None,
        }
    }

    /// Replaces an op by a hole with the same regions. Returns false if it already is a hole.
    pub fn punch(&mut self, piece: usize, node: NodeId) -> bool {
        self.doubt_names_of(piece, node);
        self.changes[piece].holes.insert(node)
    }

    /// Replaces an op and all that it holds by a hole. Returns false if that was done before.
    pub fn empty(&mut self, piece: usize, node: NodeId) -> bool {
        self.punch(piece, node);
        self.changes[piece].emptied.insert(node)
    }

    /// Replaces a foreign op by a hole with the same regions.
    pub fn hide(&mut self, piece: usize, node: NodeId) {
        self.punch(piece, node);
        self.changes[piece].hidden.insert(node);
        // In a symbol table, it may define any symbol that it names.
        let tree = self.tree(piece);
        if tree
            .node(node)
            .parent()
            .and_then(|parent| symbols::upstream_op(tree, parent))
            .is_some_and(|op| op.is_symbol_table)
        {
            let named = tree.node(node).own_tokens().filter(|&token| tree.kind(token) == TokenKind::Symbol);
            self.uncertain_names.extend(named.map(|token| canonical_name(tree, token).into()));
        }
    }

    /// Defines `value` just before the hole `node`.
    pub fn declare(&mut self, piece: usize, node: NodeId, value: &str, type_text: &str) {
        *self.changes[piece].declarations.entry(node).or_default() +=
            &format!("{value} = \"builtin.unrealized_conversion_cast\"() : () -> ({type_text}) ");
    }

    /// Returns false if nothing was defined before the hole `node`.
    pub fn undeclare(&mut self, piece: usize, node: NodeId) -> bool {
        self.changes[piece].declarations.remove(&node).is_some()
    }

    pub fn respell(&mut self, piece: usize, parts: impl IntoIterator<Item = (TextRange, String)>) {
        self.changes[piece].respelt.extend(parts);
    }

    /// The uses of the values that broken ops define, which have no definition in the text that is sent.
    fn uses_of_broken_ops(&self, piece: usize) -> impl Iterator<Item = TokenId> {
        let tree = self.tree(piece);
        let broken = self.holes(piece).filter(|&hole| self.is_broken(piece, hole));
        let values = broken.flat_map(|hole| tree.node(hole).own_tokens());
        let definitions: FxHashSet<_> =
            values.filter(|&token| tree.kind(token) == TokenKind::Value && tree.is_definition(token)).collect();
        let names: FxHashSet<_> = definitions.iter().map(|&token| tree.token_text(token)).collect();
        let count = if names.is_empty() { 0 } else { tree.tokens().len() };
        (0..count).filter(move |&token| {
            tree.kind(token) == TokenKind::Value
                && names.contains(tree.token_text(token))
                && tree.definition(token).is_some_and(|found| found != token && definitions.contains(&found))
        })
    }

    pub fn assemble(&self) -> Assembled {
        let mut assembled = Assembled::default();
        let mut previous = ItemKind::Blank;
        for piece in 0..self.changes.len() {
            let tree = self.tree(piece);
            let whole = tree.code_range();
            let is_really_empty = self.unit.is_empty_container && self.unit.pieces[piece].is_owned;
            let patches = match tree.kind {
                ItemKind::Close if self.is_withdrawn(piece) => vec![Patch { range: whole, text: "}".into() }],
                ItemKind::Close if whole.is_empty() => {
                    let is_generic = self.other_end(piece).is_some_and(|open| self.tree(open).is_generic(0));
                    vec![Patch { range: whole, text: format!("{HOLE}{}", region_end(is_generic)) }]
                }
                // In the generic form, a region without ops has no block either.
                ItemKind::Close if previous == ItemKind::Open && !is_really_empty => {
                    vec![Patch { range: TextRange::empty(0), text: HOLE.into() }]
                }
                ItemKind::Open if self.is_withdrawn(piece) => {
                    vec![Patch { range: whole, text: self.plain_header(piece) }]
                }
                _ if self.is_withdrawn(piece) => continue,
                _ => self.patches(piece),
            };
            assembled.push(piece, tree, whole, patches);
            previous = tree.kind;
        }
        assembled
    }

    fn plain_header(&self, open: usize) -> String {
        let ends = [Some(open), self.other_end(open)].into_iter().flatten().map(|end| self.tree(end));
        let name = ends.into_iter().find_map(|tree| Some(canonical_name(tree, symbols::defined_by(tree, 0)?)));
        match (self.tree(open).op_name(0).as_deref(), name) {
            (Some("gpu.module"), name) => format!("gpu.module {} {{", name.as_deref().unwrap_or("@unnamed")),
            (_, name) => format!("builtin.module {} {{", name.unwrap_or_default()),
        }
    }

    fn patches(&self, piece: usize) -> Vec<Patch> {
        let (tree, changes) = (self.tree(piece), &self.changes[piece]);
        let mut patches = Vec::new();
        let mut patch =
            |start, end, text: &str| patches.push(Patch { range: TextRange::new(start, end), text: text.into() });
        // Inner regions first, since several may end at one place.
        for (node, region) in unclosed_regions(tree).rev() {
            let end = tree.range(region.tokens.end - 1).end;
            let is_generic = tree.is_generic(node) && !changes.holes.contains(&node);
            if !tree.ancestors(node).any(|outer| changes.emptied.contains(&outer)) {
                patch(end, end, region_end(is_generic));
            }
        }
        for &node in &changes.holes {
            let (range, regions) = (tree.node_range(node), &tree.node(node).regions);
            let declared = |hole| changes.declarations.get(&node).map_or("", String::as_str).to_owned() + hole;
            if regions.is_empty() || changes.emptied.contains(&node) {
                patch(range.start, range.end, &declared(HOLE));
                continue;
            }
            let mut from = range.start;
            for region in regions.iter().map(|region| tree.span(region.tokens.clone())) {
                patch(from, region.start, &if from == range.start { declared(HOLE_OPEN) } else { ", ".into() });
                from = region.end;
            }
            patch(from, range.end, HOLE_CLOSE);
        }
        // A name of its own for each use lets the worker give it whatever type is expected there.
        for token in self.uses_of_broken_ops(piece) {
            let range = tree.span(tree.value_use(token));
            patch(range.start, range.end, &format!("%hole.{piece}.{token}"));
        }
        for (range, text) in &changes.respelt {
            patch(range.start, range.end, text);
        }
        changes.needless.iter().for_each(|range| patch(range.start, range.end, ""));
        patches
    }
}

/// What ends an op that is left open inside its region.
pub fn region_end(is_generic: bool) -> &'static str {
    if is_generic { "\n}) : () -> ()" } else { "\n}" }
}

pub fn unclosed_regions(tree: &Tree) -> impl DoubleEndedIterator<Item = (NodeId, &syntax::Region)> {
    let last_regions = tree.nodes().iter().enumerate().filter_map(|(id, node)| Some((id, node.regions.last()?)));
    last_regions.filter(|(_, region)| !region.closed)
}
