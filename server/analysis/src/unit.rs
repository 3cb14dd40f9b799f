//! A unit: some items, with just enough of the rest of their chunk for MLIR to judge them.

use std::collections::BTreeMap;
use std::sync::Arc;

use dialects::Catalogue;
use salsa::Database;
use syntax::{ItemKind, TokenId, TokenKind, Tree};
use xxhash_rust::xxh3::Xxh3Default;

use crate::database::{File, Item, context_tree};
use crate::index::{Index, index};
use crate::interface::canonical_name;
use crate::symbols;
use crate::verify::rounds_for;
use crate::window::{LARGE_UNIT, is_large};

/// Identifies a unit by all of its text and its project's dialects. Equal fingerprints have equal verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// For the same text when it is compiled for `chip`.
    pub(crate) fn with_chip(self, chip: Option<nvidia::Chip>) -> Self {
        Self(self.0 ^ u128::from(std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, chip)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Unit {
    pub fingerprint: Fingerprint,
    /// In the order of the file.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) catalogue: Arc<Catalogue>,
    /// The symbols that it names but cannot show to MLIR.
    pub(crate) opaque_names: Vec<Box<str>>,
    /// Whether a pass dump printed it without the ops around it.
    pub(crate) is_excerpt: bool,
    /// Whether it is a container with nothing in it. Otherwise an empty container only has its items left out.
    pub(crate) is_empty_container: bool,
    /// How often it may be sent.
    pub(crate) rounds: usize,
    pub(crate) is_window: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub item: Item,
    /// The item's tree, or its stand-in's.
    pub tree: Arc<Tree>,
    /// Whether this unit reports the piece's errors. Every item is owned by one unit.
    pub is_owned: bool,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (self.item, self.is_owned, self.tree.code_hash()) == (other.item, other.is_owned, other.tree.code_hash())
    }
}

impl Eq for Piece {}

impl Unit {
    pub(crate) fn text(&self) -> String {
        self.pieces.iter().flat_map(|piece| [piece.tree.code(), "\n"]).collect()
    }

    /// The length of its text.
    pub fn size(&self) -> usize {
        self.pieces.iter().map(|piece| piece.tree.code_range().len()).sum()
    }

    /// Whether a person would notice the time that these take.
    pub fn are_many(units: &[Arc<Self>]) -> bool {
        units.iter().map(|unit| unit.size()).sum::<usize>() >= LARGE_UNIT
    }

    /// Whether an edit's verdict should not have to wait for this one.
    pub fn is_slow(&self) -> bool {
        !self.is_window && self.size() >= LARGE_UNIT
    }

    /// The name that its first item defines, or else that item's first word.
    #[cfg(test)]
    pub(crate) fn title(&self) -> &str {
        let tree = &self.pieces[self.first_owned()].tree;
        tree.token_text(symbols::defined_by(tree, 0).unwrap_or(0))
    }

    pub(crate) fn owned(&self) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(|&piece| self.pieces[piece].is_owned)
    }

    pub(crate) fn first_owned(&self) -> usize {
        self.owned().next().unwrap_or(0)
    }
}

/// The unit whose first item is `head`.
#[salsa::tracked]
pub fn unit(db: &dyn Database, head: Item) -> Arc<Unit> {
    let mut closure = Closure::new(db);
    let index = closure.index;
    let position = index.positions[&head];
    for &owned in &index.units[&position] {
        closure.insert(owned, index.entries[owned].item.tree(db).clone(), true);
    }
    for &owned in &index.units[&position] {
        closure.add_earlier_namesake(owned);
    }
    closure.add_dependencies();
    let is_excerpt = closure.is_excerpt(position);
    let is_empty_container =
        head.outline(db).kind == ItemKind::Open && index.units[&position] == [position, position + 1];
    Arc::new(closure.finish(is_excerpt, is_empty_container))
}

/// The unit of the item at `position`, with a `tree` that has only some of its ops, and lacks the `missing_names`.
pub fn window(
    db: &dyn Database,
    position: usize,
    tree: Arc<Tree>,
    missing_names: Vec<Box<str>>,
    rounds: usize,
) -> Arc<Unit> {
    let mut closure = Closure { opaque_names: missing_names, ..Closure::new(db) };
    closure.insert(position, tree, true);
    closure.add_dependencies();
    let (is_excerpt, whole) = (closure.is_excerpt(position), closure.index.entries[position].item.tree(db).code_hash());
    let unit = closure.finish(is_excerpt, false);
    // The same ops can be another window of another text.
    let fingerprint = Fingerprint(unit.fingerprint.0 ^ whole.rotate_left(position as u32) ^ position as u128);
    Arc::new(Unit { fingerprint, rounds, is_window: true, ..unit })
}

/// An item with nothing around it, for findings that MLIR has not made on this text.
pub fn alone(db: &dyn Database, item: Item) -> Arc<Unit> {
    let mut closure = Closure::new(db);
    closure.insert(closure.index.positions[&item], item.tree(db).clone(), true);
    Arc::new(closure.finish(false, false))
}

/// The items at `positions`, with the whole text of all that their kernels use.
pub fn with_kernels(db: &dyn Database, positions: std::ops::Range<usize>) -> Arc<Unit> {
    let mut closure = Closure { wants_bodies: true, ..Closure::new(db) };
    let index = closure.index;
    for position in positions.clone() {
        closure.insert(position, index.entries[position].item.tree(db).clone(), true);
    }
    // What only the host's part of a function calls may stay a stand-in.
    let host = if positions.len() == 1 { closure.unread.pop() } else { None };
    if let Some((position, tree)) = &host {
        for token in crate::launches(tree).flat_map(|launch| tree.node(launch).tokens()) {
            if tree.kind(token) == TokenKind::Symbol && !tree.is_nested_symbol(token) {
                closure.add_symbol(*position, tree, token);
            }
        }
    }
    closure.add_dependencies();
    closure.wants_bodies = false;
    closure.unread.extend(host);
    closure.add_dependencies();
    if closure.pieces.values().any(|piece| piece.tree.text().has("dense_resource")) {
        let chunk = |position: usize| index.scopes[index.entries[position].scope].chunk;
        let is_resources = |&position: &usize| index.entries[position].item.outline(db).kind == ItemKind::Resources;
        (0..index.entries.len())
            .filter(|&position| chunk(position) == chunk(positions.start))
            .filter(is_resources)
            .for_each(|position| closure.add(position));
    }
    Arc::new(closure.finish(false, false))
}

/// The item at `position`, with the whole text of all that it uses.
pub fn with_callees(db: &dyn Database, position: usize) -> Arc<Unit> {
    let mut closure = Closure { wants_bodies: true, ..Closure::new(db) };
    closure.add(position);
    closure.add_dependencies();
    Arc::new(closure.finish(false, false))
}

/// Grows a set of pieces until it holds all that they mention.
struct Closure<'db> {
    db: &'db dyn Database,
    index: &'db Index,
    pieces: BTreeMap<usize, Piece>,
    unread: Vec<(usize, Arc<Tree>)>,
    opaque_names: Vec<Box<str>>,
    /// Whether items are added whole, and not as their stand-ins.
    wants_bodies: bool,
}

impl<'db> Closure<'db> {
    fn new(db: &'db dyn Database) -> Self {
        let index = index(db, File::get(db));
        Self { db, index, pieces: BTreeMap::new(), unread: Vec::new(), opaque_names: Vec::new(), wants_bodies: false }
    }

    fn insert(&mut self, position: usize, tree: Arc<Tree>, is_owned: bool) {
        self.unread.push((position, tree.clone()));
        self.pieces.insert(position, Piece { item: self.index.entries[position].item, tree, is_owned });
    }

    fn add(&mut self, position: usize) {
        if self.pieces.contains_key(&position) {
            return;
        }
        let item = self.index.entries[position].item;
        match if self.wants_bodies { Some(item.tree(self.db)) } else { context_tree(self.db, item).as_ref() } {
            Some(tree) => self.insert(position, tree.clone(), false),
            None => {
                let outline = item.outline(self.db);
                self.opaque_names.extend(outline.name.iter().chain(&outline.values).cloned());
            }
        }
    }

    /// Lets MLIR find a redefinition without a unit that holds every name in the module.
    fn add_earlier_namesake(&mut self, position: usize) {
        let (index, entry) = (self.index, &self.index.entries[position]);
        let outline = entry.item.outline(self.db);
        let scope = if outline.kind == ItemKind::Alias { index.chunk_of(position) } else { &index.scopes[entry.scope] };
        if let Some(&first) = outline.name.as_ref().and_then(|name| scope.names.get(name)) {
            self.add(first);
        }
        for (name, spelling) in &outline.named_structs {
            let (first, first_spelling) = index.chunk_of(position).named_structs[name];
            if first_spelling != *spelling {
                self.add(first);
            }
        }
    }

    fn add_alias(&mut self, position: usize, tree: &Tree, token: TokenId) {
        if tree.is_alias(token)
            && let Some(&definition) = self.index.chunk_of(position).names.get(tree.token_text(token))
        {
            self.add(definition);
        }
    }

    fn add_dependencies(&mut self) {
        let index = self.index;
        while let Some((position, tree)) = self.unread.pop() {
            let entry = &index.entries[position];
            let containers = entry.body.into_iter().chain([entry.scope]);
            containers.flat_map(|scope| &index.scopes[scope].ends).for_each(|&end| self.add(end));
            let own_name = symbols::defined_by(&tree, 0);
            let sees_values = index.scopes_from(entry.scope).any(|scope| scope.value_unit.is_some());
            for (token, kind) in tree.tokens().iter().map(|token| token.kind).enumerate() {
                match kind {
                    TokenKind::Hash | TokenKind::Bang => self.add_alias(position, &tree, token),
                    TokenKind::Symbol if Some(token) != own_name && !tree.is_nested_symbol(token) => {
                        self.add_symbol(position, &tree, token);
                    }
                    // In the generic form, TOSA names its variables by strings.
                    TokenKind::String if tree.key_of(token) == Some("name") => self.add_symbol(position, &tree, token),
                    TokenKind::Value | TokenKind::Block if sees_values => {
                        self.add_value(position, tree.token_text(token))
                    }
                    _ => {}
                }
            }
        }
    }

    fn add_symbol(&mut self, position: usize, tree: &Tree, root: TokenId) {
        let index = self.index;
        let name = canonical_name(tree, root);
        // Most ops look in the nearest table only, but a launch looks in the module around it.
        let tables = if tree.is_nested_symbol(root + 3) { usize::MAX } else { 1 };
        let scopes = index.scopes_from(index.entries[position].body.unwrap_or(index.entries[position].scope));
        for &outer in scopes.filter_map(|scope| scope.names.get(&*name)).take(tables) {
            let (mut found, mut token) = (Some(outer), root);
            while let Some(definition) = found {
                self.add(definition);
                token += 3;
                let body = index.entries[definition].body.filter(|_| tree.is_nested_symbol(token));
                found = body.and_then(|body| index.scopes[body].names.get(&*canonical_name(tree, token)).copied());
            }
        }
    }

    /// MLIR's parser lets a function see the values of the module around it, if only to refuse them.
    fn add_value(&mut self, position: usize, name: &str) {
        let index = self.index;
        for scope in index.scopes_from(index.entries[position].scope) {
            if let Some(&definition) = scope.names.get(name) {
                self.add(definition);
            }
        }
    }

    fn is_excerpt(&self, position: usize) -> bool {
        let outermost = self.pieces.values().find(|piece| matches!(piece.tree.kind, ItemKind::Op | ItemKind::Open));
        let outermost = outermost.and_then(|piece| piece.tree.op_name(0));
        self.index.chunk_of(position).is_dump && !matches!(outermost.as_deref(), Some("module" | "builtin.module"))
    }

    fn finish(mut self, is_excerpt: bool, is_empty_container: bool) -> Unit {
        self.opaque_names.sort();
        self.opaque_names.dedup();
        let mut hasher = Xxh3Default::new();
        hasher.update(&[is_excerpt.into(), is_empty_container.into()]);
        let catalogue = File::get(self.db).catalogue(self.db).clone();
        hasher.update(&catalogue.fingerprint().to_le_bytes());
        for piece in self.pieces.values() {
            hasher.update(&piece.tree.code_hash().to_le_bytes());
            hasher.update(&[piece.tree.kind as u8, piece.is_owned.into()]);
        }
        self.opaque_names.iter().for_each(|name| hasher.update(name.as_bytes()));
        // A window must know the rounds of its item without the item's unit.
        let large = self.pieces.values().find(|piece| piece.is_owned && is_large(&piece.tree));
        let counted = self.pieces.values().filter(|piece| large.is_none_or(|large| large.item == piece.item));
        let rounds = rounds_for(counted.map(|piece| &*piece.tree));
        let (fingerprint, pieces) = (Fingerprint(hasher.digest128()), self.pieces.into_values().collect());
        Unit {
            rounds,
            is_window: false,
            fingerprint,
            pieces,
            catalogue,
            opaque_names: self.opaque_names,
            is_excerpt,
            is_empty_container,
        }
    }
}
