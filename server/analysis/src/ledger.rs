//! Which units a document has, and which of them MLIR has judged.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::Tree;

use crate::database::Item;
use crate::index::Index;
use crate::verify::{Finding, Subject};
use crate::{Fingerprint, Severity, Unit, Verdict};

/// How many verdicts on text that is gone are kept, so that an undo costs nothing.
const SPARE_VERDICTS: usize = 1024;

#[derive(Default)]
pub struct Ledger {
    /// Each unit, by its first item.
    units: FxHashMap<Item, Arc<Unit>>,
    verdicts: FxHashMap<Fingerprint, Arc<Verdict>>,
    waiting: FxHashMap<Fingerprint, FxHashSet<Item>>,
    unclaimed: Vec<Arc<Unit>>,
    /// The large items whose units have not been made since they changed.
    deferred: FxHashSet<Item>,
    /// The latest verdicts that have findings. One stays until its unit's next verdict, so nothing flickers.
    shown: FxHashMap<Item, Shown>,
    /// The same for those that only name foreign dialects, as every function of a file may.
    mentioning: FxHashMap<Item, Shown>,
    /// Those of them that are the first in their chunk to say what they do, under this index.
    first_mentions: Mutex<Option<(Arc<Index>, Vec<Item>)>>,
}

type Shown = (Arc<Unit>, Arc<Verdict>);

/// The foreign dialects that a verdict names, and whether each is in custom syntax.
fn mentions(verdict: &Verdict) -> impl Iterator<Item = (&str, bool)> {
    verdict.findings.iter().filter_map(|finding| match &finding.subject {
        Subject::Dialect { name, is_custom, .. } if finding.severity == Severity::Hint => Some((&**name, *is_custom)),
        _ => None,
    })
}

impl Ledger {
    pub fn set(&mut self, head: Item, unit: &Arc<Unit>) {
        if self.units.get(&head).is_some_and(|known| Arc::ptr_eq(known, unit)) {
            return;
        }
        let previous = self.units.insert(head, unit.clone());
        self.deferred.remove(&head);
        if let Some(verdict) = self.verdicts.get(&unit.fingerprint) {
            self.show(head, unit.clone(), verdict.clone());
        } else {
            let heads = self.waiting.entry(unit.fingerprint).or_default();
            if heads.is_empty() {
                self.unclaimed.push(unit.clone());
            }
            heads.insert(head);
        }
        if let Some(previous) = previous.filter(|previous| previous.fingerprint != unit.fingerprint) {
            self.stop_waiting(head, previous.fingerprint);
        }
    }

    pub fn retain(&mut self, is_head: impl Fn(Item) -> bool) {
        for (head, unit) in self.units.extract_if(|&head, _| !is_head(head)).collect::<Vec<_>>() {
            self.stop_waiting(head, unit.fingerprint);
            self.show(head, unit, Arc::default());
        }
        for head in self.deferred.extract_if(|&head| !is_head(head)).collect::<Vec<_>>() {
            if let Some((unit, _)) = self.shown.get(&head).or(self.mentioning.get(&head)) {
                self.show(head, unit.clone(), Arc::default());
            }
        }
    }

    pub fn unit(&self, head: Item) -> Option<&Arc<Unit>> {
        self.units.get(&head)
    }

    pub fn defer(&mut self, head: Item) {
        self.deferred.insert(head);
        if let Some(unit) = self.units.remove(&head) {
            self.stop_waiting(head, unit.fingerprint);
        }
    }

    pub fn deferred(&self) -> &FxHashSet<Item> {
        &self.deferred
    }

    pub fn heads_waiting_for(&self, fingerprint: Fingerprint) -> Vec<Item> {
        self.waiting.get(&fingerprint).into_iter().flatten().copied().collect()
    }

    /// Whether the head's findings are those of its text as it is.
    pub fn is_judged(&self, head: Item) -> bool {
        self.units.get(&head).is_some_and(|unit| !self.is_waiting_for(unit.fingerprint))
    }

    /// The findings that are shown in the head's own text, and the tree that they are in.
    pub fn own_findings(&self, head: Item) -> Option<(&Tree, Vec<&Finding>)> {
        let (unit, verdict) = self.shown.get(&head).or(self.mentioning.get(&head))?;
        let piece = unit.first_owned();
        Some((&unit.pieces[piece].tree, verdict.findings.iter().filter(|finding| finding.piece == piece).collect()))
    }

    fn stop_waiting(&mut self, head: Item, fingerprint: Fingerprint) {
        if self.waiting.get_mut(&fingerprint).is_some_and(|heads| heads.remove(&head) && heads.is_empty()) {
            self.waiting.remove(&fingerprint);
        }
    }

    pub fn show(&mut self, head: Item, unit: Arc<Unit>, verdict: Arc<Verdict>) {
        let (count, earlier) = (verdict.findings.len(), self.mentioning.remove(&head));
        let only_mentions = mentions(&verdict).count() == count;
        let now = mentions(&verdict).filter(|_| only_mentions);
        if !earlier.iter().flat_map(|(_, verdict)| mentions(verdict)).eq(now) {
            *self.first_mentions.get_mut() = None;
        }
        self.shown.remove(&head);
        if count > 0 {
            if only_mentions { &mut self.mentioning } else { &mut self.shown }.insert(head, (unit, verdict));
        }
    }

    pub fn take_unclaimed(&mut self) -> Vec<Arc<Unit>> {
        let mut units = std::mem::take(&mut self.unclaimed);
        units.retain(|unit| self.is_waiting_for(unit.fingerprint));
        units
    }

    pub fn is_waiting_for(&self, fingerprint: Fingerprint) -> bool {
        self.waiting.contains_key(&fingerprint)
    }

    /// Whether all that MLIR says of this unit is shown.
    pub fn has_told_all(&self, head: Item) -> bool {
        self.units
            .get(&head)
            .and_then(|unit| self.verdicts.get(&unit.fingerprint))
            .is_some_and(|verdict| !verdict.has_withheld)
    }

    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty() && self.deferred.is_empty()
    }

    pub fn record(&mut self, fingerprint: Fingerprint, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        let heads = if verdict.is_partial {
            self.waiting.get(&fingerprint).cloned()
        } else {
            self.waiting.remove(&fingerprint)
        };
        heads.into_iter().flatten().for_each(|head| self.show(head, self.units[&head].clone(), verdict.clone()));
        if verdict.is_partial || verdict.is_accidental {
            return;
        }
        if self.verdicts.len() > 2 * self.units.len() + SPARE_VERDICTS {
            let current: FxHashSet<_> = self.units.values().map(|unit| unit.fingerprint).collect();
            self.verdicts.retain(|fingerprint, _| current.contains(fingerprint));
        }
        self.verdicts.insert(fingerprint, verdict);
    }

    #[cfg(test)]
    pub fn fingerprints(&self) -> impl Iterator<Item = Fingerprint> {
        self.units.values().map(|unit| unit.fingerprint)
    }

    /// The verdicts that can add to the diagnostics.
    pub fn shown(&self, index: &Arc<Index>) -> impl Iterator<Item = (&Unit, &Verdict)> {
        let mut known = self.first_mentions.lock();
        known.take_if(|(own, _)| !Arc::ptr_eq(own, index));
        let (_, firsts) = known.get_or_insert_with(|| (index.clone(), self.find_first_mentions(index)));
        let firsts = firsts.clone().into_iter().map(|head| &self.mentioning[&head]);
        self.shown.values().chain(firsts).map(|(unit, verdict)| (&**unit, &**verdict))
    }

    fn find_first_mentions(&self, index: &Index) -> Vec<Item> {
        let (mut seen, mut firsts) = (FxHashSet::default(), Vec::new());
        for entry in index.entries.iter().take(if self.mentioning.is_empty() { 0 } else { usize::MAX }) {
            let (chunk, shown) = (index.scopes[entry.scope].chunk, self.mentioning.get(&entry.item));
            let own = shown.into_iter().flat_map(|(_, verdict)| mentions(verdict));
            if own.filter(|&mention| seen.insert((chunk, mention))).count() > 0 {
                firsts.push(entry.item);
            }
        }
        firsts
    }
}
