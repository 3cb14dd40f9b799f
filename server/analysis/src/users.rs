//! Which items mention each symbol, alias and foreign name, so that finding a name's uses reads only those.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{TokenKind, Tree, unquote};

use crate::database::Item;
use crate::interface::canonical_name;
use crate::symbols::foreign_dialect;
use crate::{Contents, Place};

/// Searching the text of a larger item for one name is fifty times as quick as reading all its names after each edit.
const LARGE_ITEM: usize = 64 << 10;

/// It is built by the first question, and brought up to date by each later one. `check` never asks.
#[derive(Default)]
pub struct Users {
    of_name: BTreeMap<Arc<str>, FxHashSet<Item>>,
    names: FxHashMap<Item, Vec<Arc<str>>>,
    /// `None` for an item that is gone.
    changed: FxHashMap<Item, Option<Arc<Tree>>>,
}

fn mentioned(tree: &Tree) -> FxHashSet<std::borrow::Cow<'_, str>> {
    let names = tree.tokens().iter().enumerate().filter(|&(id, token)| match token.kind {
        TokenKind::Symbol => true,
        TokenKind::Hash | TokenKind::Bang => !tree.dialect_of(id).is_some_and(dialects::is_known),
        _ => false,
    });
    let foreign_ops = (0..tree.nodes().len()).filter(|&node| foreign_dialect(tree, node).is_some());
    names.map(|(id, _)| canonical_name(tree, id)).chain(foreign_ops.filter_map(|node| tree.op_name(node))).collect()
}

impl Users {
    pub fn set(&mut self, item: Item, tree: Option<Arc<Tree>>) {
        self.changed.insert(item, tree);
    }

    /// Reads the changed items that have at most so many bytes.
    fn refresh(&mut self, most_bytes: usize) {
        let is_read =
            |_: &Item, tree: &mut Option<Arc<Tree>>| tree.as_ref().is_none_or(|tree| tree.text().len() <= most_bytes);
        for (item, tree) in self.changed.extract_if(is_read) {
            for name in self.names.remove(&item).unwrap_or_default() {
                if self.of_name.get_mut(&name).is_some_and(|users| users.remove(&item) && users.is_empty()) {
                    self.of_name.remove(&name);
                }
            }
            let names: Vec<Arc<str>> = tree.iter().flat_map(|tree| mentioned(tree)).map(Into::into).collect();
            for name in &names {
                self.of_name.entry(name.clone()).or_default().insert(item);
            }
            self.names.insert(item, names);
        }
    }
}

impl Contents {
    /// The ops, types and attributes of unknown dialects in the file that start with `prefix`, such as `!acme.`.
    pub fn foreign_names(&self, prefix: &str) -> Vec<Arc<str>> {
        let mut users = self.users.lock();
        users.refresh(usize::MAX);
        let names = users.of_name.range::<str, _>((Bound::Included(prefix), Bound::Unbounded)).map(|(name, _)| name);
        names.take_while(|name| name.starts_with(prefix)).cloned().collect()
    }

    /// The items that may mention a symbol or an alias.
    fn users_of(&self, name: &str) -> FxHashSet<usize> {
        let mut users = self.users.lock();
        users.refresh(LARGE_ITEM);
        let items = users.of_name.get(name).into_iter().flatten().chain(users.changed.keys());
        items.filter_map(|item| self.index().positions.get(item).copied()).collect()
    }

    /// A definition and its uses, in order.
    pub fn occurrences(&self, definition: Place) -> Vec<Place> {
        let (home, item) = (self.tree(definition.item), definition.item);
        if matches!(home.kind(definition.token), TokenKind::Value | TokenKind::Block) && !self.is_in_module(definition)
        {
            return home.occurrences(definition.token).map(|token| Place { item, token }).collect();
        }
        let mut found = self.namesakes(definition);
        found.retain(|&place| self.definition(place) == Some(definition));
        found.push(definition);
        found.sort_unstable();
        found
    }

    /// The other tokens in its chunk that spell the name at `place`, whatever they mean, in no order.
    pub fn namesakes(&self, place: Place) -> Vec<Place> {
        let (name, chunk) = (canonical_name(self.tree(place.item), place.token), self.chunk_around(place.item));
        let items = if name.starts_with(['%', '^']) { chunk.clone().collect() } else { self.users_of(&name) };
        let quoted = (name.starts_with('@') && !name.contains('"')).then(|| format!("@\"{}\"", unquote(&name)));
        let mut found = Vec::new();
        for item in items.into_iter().filter(|item| chunk.contains(item)) {
            let (tree, all) = (self.tree(item), 0..self.tree(item).tokens().len());
            let tokens: Vec<_> = if name.contains('"') {
                // Escapes give such a name many spellings.
                all.filter(|&token| tree.kind(token) == TokenKind::Symbol && canonical_name(tree, token) == name)
                    .collect()
            } else {
                quoted
                    .as_deref()
                    .into_iter()
                    .chain([&*name])
                    .flat_map(|text| tree.tokens_spelt(text, all.clone()))
                    .collect()
            };
            found.extend(tokens.into_iter().map(|token| Place { item, token }).filter(|&other| other != place));
        }
        found
    }
}
