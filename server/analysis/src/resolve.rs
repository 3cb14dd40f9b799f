//! Finds the definition of a name anywhere in a document.

use std::ops::Range;

use syntax::{ItemKind, NodeId, TokenKind};

use crate::index::ScopeId;
use crate::interface::canonical_name;
use crate::symbols::{self, catalogue_op};
use crate::{Document, Place};

/// Something that symbols are looked up in.
#[derive(Clone, Copy)]
enum Table {
    Scope(ScopeId),
    Op { item: usize, node: NodeId },
}

impl Document {
    /// Where the value, block, symbol or alias at `place` is defined. A definition resolves to itself.
    pub fn definition(&self, place: Place) -> Option<Place> {
        let tree = self.tree(place.item);
        match tree.kind(place.token) {
            TokenKind::Value | TokenKind::Block => self.value_definition(place),
            TokenKind::Hash | TokenKind::Bang if tree.is_alias(place.token) => {
                let is_definition = tree.kind == ItemKind::Alias && place.token == 0;
                if is_definition { Some(place) } else { self.alias(place.item, tree.token_text(place.token)) }
            }
            // The `#1` of `%pair#1`.
            TokenKind::Hash if tree.kind_before(place.token) == TokenKind::Value => {
                self.value_definition(Place { token: place.token - 1, ..place })
            }
            TokenKind::Symbol | TokenKind::String if self.defines_symbol(place) => Some(place),
            TokenKind::Symbol => {
                let name = canonical_name(tree, place.token);
                self.tables_for(place).into_iter().find_map(|table| self.symbol_in(table, &name))
            }
            _ => None,
        }
    }

    /// The definition of the alias `name`, as seen from `item`.
    pub fn alias(&self, item: usize, name: &str) -> Option<Place> {
        Some(Place { item: *self.index().chunk_of(item).names.get(name)?, token: 0 })
    }

    /// The items that can see a definition.
    pub fn reach_of(&self, definition: Place) -> Range<usize> {
        let (index, item) = (self.index(), definition.item);
        let tree = self.tree(item);
        let is_nested = tree.node_at(definition.token).is_some_and(|node| tree.node(node).parent().is_some());
        if matches!(tree.kind(definition.token), TokenKind::Value | TokenKind::Block) && is_nested {
            return item..item + 1;
        }
        let chunk = |entry: &crate::index::Entry| index.scopes[entry.scope].chunk;
        let own = chunk(&index.entries[item]);
        index.entries.partition_point(|entry| chunk(entry) < own)
            ..index.entries.partition_point(|entry| chunk(entry) <= own)
    }

    /// The names that the symbol or alias at `place` could have been.
    pub fn candidates(&self, place: Place) -> Vec<String> {
        let (index, tree) = (self.index(), self.tree(place.item));
        let sigil = &tree.token_text(place.token)[..1];
        let tables = if sigil == "@" {
            self.tables_for(place)
        } else {
            vec![Table::Scope(index.scopes[index.entries[place.item].scope].chunk)]
        };
        let mut names = Vec::new();
        for table in tables {
            match table {
                Table::Scope(scope) => names.extend(index.scopes[scope].names.keys().map(|name| name.to_string())),
                Table::Op { item, node } => {
                    let inside = self.symbols(item).iter().filter(|symbol| symbol.table == Some(node));
                    names.extend(inside.map(|symbol| canonical_name(self.tree(item), symbol.token).into_owned()));
                }
            }
        }
        names.retain(|name| name.starts_with(sigil));
        names.sort();
        names.dedup();
        names
    }

    fn value_definition(&self, place: Place) -> Option<Place> {
        if let Some(token) = self.names(place.item).definition(place.token) {
            return Some(Place { token, ..place });
        }
        let (index, name) = (self.index(), self.tree(place.item).token_text(place.token));
        let item = *index.scopes_from(index.entries[place.item].scope).find_map(|scope| scope.names.get(name))?;
        Some(Place {
            item,
            token: self.tree(item).node(0).tokens().find(|&token| self.tree(item).token_text(token) == name)?,
        })
    }

    fn defines_symbol(&self, place: Place) -> bool {
        let tree = self.tree(place.item);
        tree.node_at(place.token).and_then(|node| symbols::defined_by(tree, node)) == Some(place.token)
    }

    /// The tables to look for the symbol at `place` in, nearest first.
    ///
    /// MLIR looks in the nearest only. The others serve ops that look further, and foreign ops that may be tables.
    fn tables_for(&self, place: Place) -> Vec<Table> {
        let (index, tree) = (self.index(), self.tree(place.item));
        if tree.is_nested_symbol(place.token) {
            let root = place.token - 3 * (tree.symbol_path(place.token).len() - 1);
            let mut tables = self.tables_for(Place { token: root, ..place });
            for outer in (root..place.token).step_by(3) {
                let name = canonical_name(tree, outer);
                tables = tables.into_iter().filter_map(|table| self.table_of(self.symbol_in(table, &name)?)).collect();
            }
            return tables;
        }
        let ops = tree.node_at(place.token).into_iter().flat_map(|node| tree.ancestors(node));
        let mut tables: Vec<_> = ops
            .filter(|&node| catalogue_op(tree, node).is_none_or(|op| op.is_symbol_table))
            .map(|node| Table::Op { item: place.item, node })
            .collect();
        let scopes = std::iter::successors(Some(index.entries[place.item].scope), |&scope| index.scopes[scope].parent);
        tables.extend(scopes.map(Table::Scope));
        tables
    }

    fn table_of(&self, symbol: Place) -> Option<Table> {
        match self.index().entries[symbol.item].body {
            Some(body) => Some(Table::Scope(body)),
            None => Some(Table::Op { item: symbol.item, node: self.tree(symbol.item).node_at(symbol.token)? }),
        }
    }

    fn symbol_in(&self, table: Table, name: &str) -> Option<Place> {
        match table {
            Table::Scope(scope) => {
                let item = *self.index().scopes[scope].names.get(name)?;
                Some(Place { item, token: symbols::defined_by(self.tree(item), 0)? })
            }
            Table::Op { item, node } => {
                let mut inside = self.symbols(item).iter().filter(|symbol| symbol.table == Some(node));
                let symbol = inside.find(|symbol| canonical_name(self.tree(item), symbol.token) == name)?;
                Some(Place { item, token: symbol.token })
            }
        }
    }
}
