//! One open file: applies edits to its database, and says which units they have changed.

use std::ops::{Deref, Range};
use std::sync::Arc;

use dialects::Catalogue;
use salsa::{DatabaseImpl, Durability, Setter};
use syntax::{Edit, Entry, Source, TextRange, Tree};

use crate::database::{File, Item};
use crate::deep::Reports;
use crate::examine::Examinations;
use crate::index::index;
use crate::interface::{self, StandIn};
use crate::ledger::Ledger;
use crate::window::{self, Windows};
use crate::{Contents, Diagnostic, Fingerprint, Unit, Verdict, shape, tool, unit};

/// Callers refuse larger files.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// Each document has its own database: salsa cannot delete inputs, but dropping a database frees all of them.
pub struct Document {
    pub(crate) db: DatabaseImpl,
    file: File,
    contents: Arc<Contents>,
    /// The items as the database knows them, with their trees.
    items: Vec<(Item, Arc<Tree>)>,
    /// Inputs whose items were deleted, to be used again.
    spare_items: Vec<Item>,
    pub(crate) ledger: Ledger,
    pub(crate) windows: Windows,
    pub(crate) examinations: Examinations,
    pub(crate) reports: Reports,
    /// What the last run found. Any edit may have mended it, so they all go with the next.
    pub(crate) run_diagnostics: Vec<Diagnostic>,
    pub(crate) tool: tool::Opinion,
}

impl Document {
    pub fn new(text: String) -> Self {
        let db = DatabaseImpl::new();
        let file = File::builder(Vec::new(), Arc::default()).durability(Durability::MEDIUM).new(&db);
        let source = Source::new(text, interface::is_container);
        let mut document = Self {
            db,
            file,
            contents: Arc::new(Contents {
                source,
                index: Arc::default(),
                catalogue: Arc::default(),
                users: Arc::default(),
            }),
            items: Vec::new(),
            spare_items: Vec::new(),
            ledger: Ledger::default(),
            windows: Windows::default(),
            examinations: Examinations::default(),
            reports: Reports::default(),
            run_diagnostics: Vec::new(),
            tool: tool::Opinion::default(),
        };
        document.commit();
        document
    }

    /// The next edit copies the list of items if this is still held, but neither the text nor the trees.
    pub fn snapshot(&self) -> Arc<Contents> {
        self.contents.clone()
    }

    /// Changes the text. Call [`Document::commit`] before asking anything but the rope.
    pub fn replace(&mut self, range: TextRange, text: &str) {
        self.run_diagnostics.clear();
        Arc::make_mut(&mut self.contents).source.replace(range, text);
    }

    /// Brings the database and the units up to date with the text.
    pub fn commit(&mut self) {
        let edit = Arc::make_mut(&mut self.contents).source.recut();
        let entries = self.contents.source.entries();
        let is_same = |((_, tree), entry): &(&(Item, Arc<Tree>), &Entry)| Arc::ptr_eq(tree, &entry.tree);
        let start = self.items.iter().zip(entries).take_while(is_same).count();
        let kept = self.items[start..].iter().rev().zip(entries[start..].iter().rev()).take_while(is_same).count();
        let trees: Vec<_> = entries[start..entries.len() - kept].iter().map(|entry| entry.tree.clone()).collect();
        let first_offset = entries.get(start).map_or(0, |entry| entry.start);
        let (old, old_trees): (Vec<_>, Vec<_>) = self.items.drain(start..self.items.len() - kept).unzip();
        // The items that start where they did, each with its earlier tree and the edit as it sees it.
        let (mut changes, mut offset) = (Vec::new(), first_offset);
        for ((&item, old_tree), tree) in old.iter().zip(old_trees).zip(&trees) {
            let (own_edit, length) = (edit.and_then(|edit| edit.seen_from(offset)), tree.text().len());
            let is_same_length = old_tree.text().len() == length;
            changes.extend(own_edit.map(|edit| (item, old_tree, edit)));
            offset += length;
            if !is_same_length {
                break;
            }
        }

        let mut is_visible_elsewhere = old.len() != trees.len();
        let mut new = Vec::with_capacity(trees.len());
        for (number, tree) in trees.into_iter().enumerate() {
            let item = match old.get(number).copied().or_else(|| self.spare_items.pop()) {
                Some(item) => {
                    is_visible_elsewhere |= self.update(item, &tree, changes.get(number).map(|change| change.2));
                    item
                }
                None => {
                    let outline = interface::outline(&tree);
                    let stand_in = interface::stand_in(&tree, &outline);
                    Item::builder(tree.clone(), outline, stand_in)
                        .outline_durability(Durability::MEDIUM)
                        .stand_in_durability(Durability::MEDIUM)
                        .new(&self.db)
                }
            };
            new.push((item, tree));
        }
        let mut users = self.contents.users.lock();
        old.iter().for_each(|&item| users.set(item, None));
        new.iter().for_each(|(item, tree)| users.set(*item, Some(tree.clone())));
        drop(users);
        let changed = start..start + new.len();
        self.items.splice(start..start, new);
        if old.len() != changed.len() {
            self.spare_items.extend(old.iter().skip(changed.len()));
            self.file.set_items(&mut self.db).to(self.items.iter().map(|(item, _)| *item).collect());
        }

        // Asking salsa about every unit would be right too, but would take time in proportion to the file.
        self.refresh_units(changed, &changes, is_visible_elsewhere);
    }

    /// Gives the document its project's dialects. Returns whether they are others than before.
    pub fn set_catalogue(&mut self, catalogue: &Arc<Catalogue>) -> bool {
        let is_new = self.contents.catalogue != *catalogue;
        if is_new {
            self.file.set_catalogue(&mut self.db).to(catalogue.clone());
            Arc::make_mut(&mut self.contents).catalogue = catalogue.clone();
            self.refresh_units(0..0, &[], true);
        }
        is_new
    }

    /// Those of the items at `changed`, or of all if the change `is_visible_elsewhere`.
    fn refresh_units(&mut self, changed: Range<usize>, edits: &[(Item, Arc<Tree>, Edit)], is_visible_elsewhere: bool) {
        let index = index(&self.db, self.file).clone();
        Arc::make_mut(&mut self.contents).index = index.clone();
        if is_visible_elsewhere {
            let is_head = |item| index.positions.get(&item).is_some_and(|head| index.units.contains_key(head));
            self.ledger.retain(is_head);
            self.examinations.retain(is_head);
            self.windows.retain(is_head);
        }
        let positions = if is_visible_elsewhere { 0..index.entries.len() } else { changed.clone() };
        let mut heads: Vec<_> = positions.filter_map(|position| index.entries[position].head).collect();
        heads.dedup();
        for position in heads {
            let head = index.entries[position].item;
            if !window::is_large(self.tree(position)) || index.units[&position].len() > 1 {
                self.windows.retain(|item| item != head);
                self.set_unit(position);
            } else if changed.contains(&position) {
                let own = edits.iter().find(|(item, ..)| *item == head);
                self.defer(head, own.map(|(_, tree, edit)| (&**tree, *edit)));
            } else if !self.ledger.deferred().contains(&head) {
                let is_same = self
                    .ledger
                    .unit(head)
                    .is_some_and(|known| known.fingerprint == unit::unit(&self.db, head).fingerprint);
                if is_same { self.set_unit(position) } else { self.defer(head, None) }
            }
        }
    }

    fn set_unit(&mut self, position: usize) {
        let (index, head) = (&self.contents.index, self.contents.index.entries[position].item);
        let unit = unit::unit(&self.db, head);
        self.ledger.set(head, unit);
        self.examinations.set(index, position, unit, head.outline(&self.db).mentions);
    }

    /// Returns whether the change can reach another item's unit.
    fn update(&mut self, item: Item, tree: &Arc<Tree>, edit: Option<Edit>) -> bool {
        let db = &mut self.db;
        let previous = item.set_tree(db).to(tree.clone());
        if Arc::ptr_eq(&previous, tree) {
            return false;
        }
        let kept = edit.and_then(|edit| interface::outline_after(item.outline(db), &previous, edit, tree));
        let outline = kept.unwrap_or_else(|| interface::outline(tree));
        let stand_in = interface::stand_in(tree, &outline);
        let mut is_visible = stand_in == StandIn::Itself && previous.code_hash() != tree.code_hash();
        if *item.outline(db) != outline {
            item.set_outline(db).to(outline);
            is_visible = true;
        }
        if *item.stand_in(db) != stand_in {
            item.set_stand_in(db).to(stand_in);
            is_visible = true;
        }
        is_visible
    }

    /// The units that need a verdict and have not been handed out yet.
    pub fn take_units(&mut self) -> Vec<Arc<Unit>> {
        let mut deferred: Vec<_> = self.ledger.deferred().iter().map(|head| self.index().positions[head]).collect();
        deferred.sort_unstable();
        deferred.into_iter().for_each(|position| self.set_unit(position));
        self.windows.retain(|item| !self.ledger.is_judged(item));
        self.ledger.take_unclaimed()
    }

    /// The same, but with a window in place of each large item.
    pub fn take_quick_units(&mut self) -> Vec<Arc<Unit>> {
        let mut units = self.take_windows();
        let mut others = self.ledger.take_unclaimed();
        shape::unlike_first(&mut others);
        units.extend(others);
        units
    }

    /// Whether [`Document::take_units`] has units that [`Document::take_quick_units`] has not.
    pub fn has_deferred_units(&self) -> bool {
        !self.ledger.deferred().is_empty()
    }

    /// Work for another thread, after which [`Document::take_units`] is quick. An edit cancels it, and it returns false.
    pub fn preparation(&self) -> impl FnOnce() -> bool + Send + use<> {
        let (db, heads) = (self.db.clone(), self.ledger.deferred().clone());
        let prepare = move || heads.into_iter().for_each(|head| _ = unit::unit(&db, head));
        || salsa::Cancelled::catch(std::panic::AssertUnwindSafe(prepare)).is_ok()
    }

    pub fn is_waiting_for(&self, unit: Fingerprint) -> bool {
        self.ledger.is_waiting_for(unit) || self.windows.item_of(unit).is_some()
    }

    /// Whether every unit has its verdict.
    pub fn is_settled(&self) -> bool {
        self.ledger.is_settled()
    }

    pub fn record(&mut self, unit: Fingerprint, mut verdict: Verdict) {
        if let Some(item) = self.windows.item_of(unit) {
            return if !verdict.is_partial {
                self.record_window(item, &verdict)
            };
        }
        if verdict.is_partial
            && let [head] = self.ledger.heads_waiting_for(unit)[..]
            && let Some(unit) = self.ledger.unit(head).filter(|_| window::is_large(head.tree(&self.db))).cloned()
        {
            return self.record_partial(head, &unit, &verdict);
        }
        self.examinations.keep_digest(unit, verdict.digest.take());
        self.ledger.record(unit, verdict);
        self.windows.retain(|item| !self.ledger.is_judged(item));
    }
}

impl Deref for Document {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}
