//! The structure of a file, from its items' outlines: chunks, containers, names, and which items share a unit.
//!
//! Items are referred to by their position in the file.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use salsa::Database;
use syntax::ItemKind;

use crate::database::{File, Item};
use crate::mentions::Mentions;

/// Adjacent aliases share a unit, of this many on average, since a dump can have one for every op.
const ALIASES_PER_UNIT: u64 = 64;

pub type ScopeId = usize;

#[derive(Default)]
pub struct Index {
    pub positions: FxHashMap<Item, usize>,
    pub entries: Vec<Entry>,
    pub scopes: Vec<Scope>,
    /// The items of each unit, by the first of them.
    pub units: FxHashMap<usize, Vec<usize>>,
    pub mentions: Mentions,
    pub has_dumps: bool,
    /// The items that have directives, or a lit test's commands or annotations.
    items_with_comments: Vec<(usize, Mentions)>,
}

pub struct Entry {
    pub item: Item,
    /// The scope that the item stands in. Both ends of a container stand in the scope around it.
    pub scope: ScopeId,
    /// The body of a container.
    pub body: Option<ScopeId>,
    /// The first item of the unit that verifies this one.
    pub head: Option<usize>,
}

/// A chunk, or the body of a container.
#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub chunk: ScopeId,
    /// Whether the chunk is a snapshot in a pass dump.
    pub is_dump: bool,
    /// The two ends of the container.
    pub ends: Vec<usize>,
    /// The first definition of each symbol, value and block. A chunk's scope also has all the chunk's aliases.
    pub names: FxHashMap<Box<str>, usize>,
    /// In a chunk's scope: its aliases, but for those that are named as MLIR names locations.
    pub aliases: Vec<(Box<str>, usize)>,
    /// In a chunk's scope: the first item that spells out each named struct, and the hash of its spelling.
    pub named_structs: FxHashMap<Box<str>, (usize, u64)>,
    /// In a chunk's scope: those of all its items.
    pub mentions: Mentions,
    /// In a chunk's scope: how many of its items register host memory.
    pub registering_items: usize,
    /// The first of the ops that define or take values here. They are verified together.
    pub value_unit: Option<usize>,
}

impl Index {
    /// `scope`, then the scopes around it.
    pub fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| Some(&self.scopes[scope.parent?]))
    }

    pub fn chunk_of(&self, position: usize) -> &Scope {
        &self.scopes[self.scopes[self.entries[position].scope].chunk]
    }

    /// The items that have a comment of this kind.
    pub fn items_with(&self, comment: Mentions) -> impl Iterator<Item = usize> {
        self.items_with_comments.iter().filter(move |(_, mentions)| mentions.contains(comment)).map(|&(item, _)| item)
    }

    fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }
}

fn is_location(alias: &str) -> bool {
    alias.trim_end_matches(|letter: char| letter.is_ascii_digit()) == "#loc"
}

#[salsa::tracked(no_eq)]
pub fn index(db: &dyn Database, file: File) -> Arc<Index> {
    let mut index = Index::default();
    let mut scope = index.add_scope(Scope::default());
    let (mut alias_unit, mut is_snapshot_complete) = (None, false);
    for (position, &item) in file.items(db).iter().enumerate() {
        let outline = item.outline(db);
        // A tool's own output may follow its last snapshot, with no header but with the same aliases again.
        let starts_output = match outline.kind {
            ItemKind::Alias => outline
                .name
                .as_deref()
                .is_some_and(|name| !is_location(name) || index.scopes[scope].names.contains_key(name)),
            kind => kind == ItemKind::Open,
        };
        if starts_output && is_snapshot_complete {
            scope = index.add_scope(Scope { chunk: index.scopes.len(), ..Scope::default() });
        }
        let (chunk, is_dump) = (index.scopes[scope].chunk, index.scopes[scope].is_dump);
        let mut entry = Entry { item, scope, body: None, head: Some(position) };
        let previous_aliases = alias_unit.take();
        match outline.kind {
            ItemKind::Blank => entry.head = None,
            ItemKind::Marker | ItemKind::DumpHeader => {
                let is_dump = outline.kind == ItemKind::DumpHeader;
                index.has_dumps |= is_dump;
                scope = index.add_scope(Scope { chunk: index.scopes.len(), is_dump, ..Scope::default() });
                entry = Entry { scope, head: None, ..entry };
            }
            ItemKind::Open => {
                let ends = vec![position];
                scope = index.add_scope(Scope { parent: Some(scope), chunk, is_dump, ends, ..Scope::default() });
                entry.body = Some(scope);
            }
            ItemKind::Close => {
                let body = &mut index.scopes[scope];
                body.ends.push(position);
                entry =
                    Entry { item, body: Some(scope), scope: body.parent.unwrap_or(chunk), head: Some(body.ends[0]) };
                scope = entry.scope;
            }
            ItemKind::Alias => {
                // The name decides where a run ends, so that adding an alias disturbs one run only.
                let starts_run = FxBuildHasher.hash_one(&outline.name).is_multiple_of(ALIASES_PER_UNIT);
                entry.head = previous_aliases.filter(|_| !starts_run).or(entry.head);
                alias_unit = entry.head;
            }
            ItemKind::Op if outline.shares_values => {
                entry.head = Some(*index.scopes[scope].value_unit.get_or_insert(position));
            }
            ItemKind::Op | ItemKind::Resources => {}
        }
        is_snapshot_complete = is_dump
            && scope == chunk
            && (is_snapshot_complete || matches!(outline.kind, ItemKind::Op | ItemKind::Close));
        let names = &mut index.scopes[if outline.kind == ItemKind::Alias { chunk } else { entry.scope }].names;
        for name in outline.name.iter().chain(&outline.values) {
            names.entry(name.clone()).or_insert(position);
        }
        if let Some(name) = outline.name.as_ref().filter(|name| outline.kind == ItemKind::Alias && !is_location(name)) {
            index.scopes[chunk].aliases.push((name.clone(), position));
        }
        for (name, spelling) in &outline.named_structs {
            index.scopes[chunk].named_structs.entry(name.clone()).or_insert((position, *spelling));
        }
        index.scopes[chunk].mentions |= outline.mentions;
        index.scopes[chunk].registering_items += usize::from(outline.mentions.contains(Mentions::HOST_REGISTER));
        index.mentions |= outline.mentions;
        if outline.mentions.intersects(Mentions::DIRECTIVE | Mentions::COMMAND | Mentions::ANNOTATION) {
            index.items_with_comments.push((position, outline.mentions));
        }
        if let Some(head) = entry.head {
            index.units.entry(head).or_default().push(position);
        }
        index.positions.insert(item, position);
        index.entries.push(entry);
    }
    Arc::new(index)
}
