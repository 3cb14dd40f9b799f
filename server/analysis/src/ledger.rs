//! Which units a document has, and which of them MLIR has judged.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::database::Item;
use crate::{Fingerprint, Unit, Verdict};

/// How many verdicts on text that is gone are kept, so that an undo costs nothing.
const SPARE_VERDICTS: usize = 1024;

#[derive(Default)]
pub struct Ledger {
    /// Each unit, by its first item.
    units: FxHashMap<Item, Arc<Unit>>,
    verdicts: FxHashMap<Fingerprint, Arc<Verdict>>,
    waiting: FxHashMap<Fingerprint, FxHashSet<Item>>,
    unclaimed: Vec<Arc<Unit>>,
    /// The latest verdicts that have findings. One stays until its unit's next verdict, so nothing flickers.
    shown: FxHashMap<Item, (Arc<Unit>, Arc<Verdict>)>,
}

impl Ledger {
    pub fn set(&mut self, head: Item, unit: &Arc<Unit>) {
        if self.units.get(&head).is_some_and(|known| Arc::ptr_eq(known, unit)) {
            return;
        }
        let previous = self.units.insert(head, unit.clone());
        if let Some(verdict) = self.verdicts.get(&unit.fingerprint) {
            self.show(head, verdict.clone());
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
            self.shown.remove(&head);
        }
    }

    fn stop_waiting(&mut self, head: Item, fingerprint: Fingerprint) {
        if self.waiting.get_mut(&fingerprint).is_some_and(|heads| heads.remove(&head) && heads.is_empty()) {
            self.waiting.remove(&fingerprint);
        }
    }

    fn show(&mut self, head: Item, verdict: Arc<Verdict>) {
        if verdict.findings.is_empty() {
            self.shown.remove(&head);
        } else {
            self.shown.insert(head, (self.units[&head].clone(), verdict));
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
        self.waiting.is_empty()
    }

    pub fn record(&mut self, fingerprint: Fingerprint, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        let heads = if verdict.is_partial {
            self.waiting.get(&fingerprint).cloned()
        } else {
            self.waiting.remove(&fingerprint)
        };
        heads.into_iter().flatten().for_each(|head| self.show(head, verdict.clone()));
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

    pub fn shown(&self) -> impl Iterator<Item = (&Unit, &Verdict)> {
        self.shown.values().map(|(unit, verdict)| (&**unit, &**verdict))
    }
}
