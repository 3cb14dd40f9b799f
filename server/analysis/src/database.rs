//! The salsa inputs, and the queries that look at one item.
//!
//! An item's tree is the only input of low durability. What other items can see of it is stored beside the tree and
//! set only when it differs, so after an edit inside a function body salsa validates the index without a walk.

use std::sync::Arc;

use dialects::Catalogue;
use salsa::Database;
use syntax::Tree;

use crate::interface::{Outline, StandIn};

#[salsa::input(debug)]
pub struct Item {
    pub tree: Arc<Tree>,
    pub outline: Outline,
    pub stand_in: StandIn,
}

#[salsa::input(singleton)]
pub struct File {
    pub items: Vec<Item>,
    pub catalogue: Arc<Catalogue>,
}

/// What a unit that depends on `item` holds in its place. `None` where MLIR could not read it.
#[salsa::tracked]
pub fn context_tree(db: &dyn Database, item: Item) -> Option<Arc<Tree>> {
    match item.stand_in(db) {
        StandIn::Text(text) => Some(Arc::new(Tree::parse(text))),
        StandIn::Itself => Some(item.tree(db).clone()),
        StandIn::Opaque => None,
    }
}
