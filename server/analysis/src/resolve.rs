//! Finds the definition of a name anywhere in a document.

use std::borrow::Cow;

use syntax::{ItemKind, NodeId, TokenKind};

use crate::index::ScopeId;
use crate::interface::canonical_name;
use crate::symbols::{self, upstream_op};
use crate::{Contents, Place};

/// Something that symbols are looked up in.
#[derive(Clone, Copy, PartialEq)]
enum Table {
    Scope(ScopeId),
    Op { item: usize, node: NodeId },
}

impl Contents {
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

    /// Whether a value or block is defined directly in a module, where other items can see it.
    pub fn is_in_module(&self, definition: Place) -> bool {
        let tree = self.tree(definition.item);
        tree.node_at(definition.token) == Some(0) && tree.scope_of(definition.token).start == 0
    }

    /// The values that are defined in the modules around `item`.
    pub fn module_values(&self, item: usize) -> impl Iterator<Item = Place> {
        let scopes = self.index().scopes_from(self.index().entries[item].scope);
        let items = scopes.filter_map(|scope| scope.value_unit).flat_map(|head| &self.index().units[&head]);
        items.flat_map(|&item| self.tree(item).results(0).map(move |(token, _)| Place { item, token }))
    }

    /// The symbols or aliases that could stand at `place`, each with a token of its defining op, in no order.
    pub fn candidates(&self, place: Place, sigil: char) -> impl Iterator<Item = (Cow<'_, str>, Place)> {
        let index = self.index();
        let chunk = Table::Scope(index.scopes[index.entries[place.item].scope].chunk);
        let tables = if sigil == '@' { self.tables_for(place) } else { vec![chunk] };
        tables.into_iter().flat_map(|table| self.names_in(table)).filter(move |(name, _)| name.starts_with(sigil))
    }

    /// The symbols directly inside the one that `symbol` is in the defining op of, like [`Contents::candidates`].
    pub fn nested_symbols(&self, symbol: Place) -> impl Iterator<Item = (Cow<'_, str>, Place)> {
        let tree = self.tree(symbol.item);
        let is_table =
            |node| upstream_op(tree, node).map_or(tree.signature_start(node).is_none(), |op| op.is_symbol_table);
        let table = self.table_of(symbol).filter(|_| tree.node_at(symbol.token).is_some_and(is_table));
        table.into_iter().flat_map(|table| self.names_in(table)).filter(|(name, _)| name.starts_with('@'))
    }

    /// The aliases that `item` can use, each with the item that defines it, in no order.
    pub fn aliases(&self, item: usize) -> impl Iterator<Item = (&str, usize)> {
        self.index().chunk_of(item).aliases.iter().map(|(name, item)| (&**name, *item))
    }

    /// The definition that would get in the way if the symbol at `definition`, with these `uses`, were called `name`.
    pub fn symbol_in_the_way(&self, definition: Place, uses: &[Place], name: &str) -> Option<Place> {
        let own = match self.tree(definition.item).node(self.tree(definition.item).node_at(definition.token)?).parent()
        {
            Some(node) => Table::Op { item: definition.item, node },
            None => Table::Scope(self.index().entries[definition.item].scope),
        };
        let nearer = uses.iter().filter(|&&place| place != definition);
        let nearer =
            nearer.flat_map(|&place| self.tables_for(place).into_iter().take_while(move |&table| table != own));
        [own].into_iter().chain(nearer).find_map(|table| self.symbol_in(table, name))
    }

    fn names_in(&self, table: Table) -> Box<dyn Iterator<Item = (Cow<'_, str>, Place)> + '_> {
        match table {
            Table::Scope(scope) => {
                let names = self.index().scopes[scope].names.iter();
                Box::new(names.map(|(name, &item)| (Cow::Borrowed(&**name), Place { item, token: 0 })))
            }
            Table::Op { item, node } => {
                let tree = self.tree(item);
                let inside = tree.node(node).regions.iter().flat_map(|region| &region.children);
                let tokens = inside.filter_map(|&child| symbols::defined_by(tree, child));
                Box::new(tokens.map(move |token| (canonical_name(tree, token), Place { item, token })))
            }
        }
    }

    fn value_definition(&self, place: Place) -> Option<Place> {
        if let Some(token) = self.tree(place.item).definition(place.token) {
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
            .filter(|&node| upstream_op(tree, node).is_none_or(|op| op.is_symbol_table))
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
            Table::Op { .. } if name.contains('"') => Some(self.names_in(table).find(|(own, _)| own == name)?.1),
            // A foreign function counts as a table, and searching its text is far quicker than reading its ops.
            Table::Op { item, node } => {
                let (tree, bare) = (self.tree(item), &name[1..]);
                let is_child = |token| tree.node_at(token).is_some_and(|own| tree.node(own).parent() == Some(node));
                let defines = |&token: &usize| is_child(token) && self.defines_symbol(Place { item, token });
                let first = |spelling: String| tree.tokens_spelt(&spelling, tree.node(node).tokens()).find(defines);
                let token = [name.into(), format!("@\"{bare}\""), format!("\"{bare}\"")].into_iter().find_map(first)?;
                Some(Place { item, token })
            }
        }
    }
}
