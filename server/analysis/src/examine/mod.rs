//! Which units the rules must look at again, and what they have found.
//!
//! Each function is the root of one examination, which follows it into what it calls and launches. An edit sends out
//! those of the edited unit and of the units that lead to it. A root's alarms stay until its next outcome.

mod job;
mod present;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use nvidia::Chip;
use rules::Setting;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::ItemKind;

pub use job::{Examination, Outcome, Ticket};

use crate::database::Item;
use crate::index::Index;
use crate::mentions::Mentions;
use crate::verify::{Digest, Goal};
use crate::{Config, Document, Fingerprint, Unit};
use job::{Alarm, Source};

/// Counts over all documents, since one can take another's place while an examination runs.
static TICKETS: AtomicU64 = AtomicU64::new(0);

struct Root {
    source: Arc<Source>,
    /// Without the chips.
    setting: Setting,
}

#[derive(Default)]
pub(crate) struct Examinations {
    roots: FxHashMap<Item, Root>,
    /// The roots whose units name each item.
    users: FxHashMap<Item, FxHashSet<Item>>,
    /// The roots to send out, the nearest to an edit first. The users of each are among them.
    stale: indexmap::IndexSet<Item, rustc_hash::FxBuildHasher>,
    /// The number of the ticket that each root is waiting for.
    waiting: FxHashMap<Item, u64>,
    paused: FxHashSet<Item>,
    alarms: FxHashMap<Item, Vec<Alarm>>,
    /// The IR that came with verdicts, until the next examinations take it.
    digests: FxHashMap<Fingerprint, Arc<Digest>>,
    config: Config,
    chip: Option<Chip>,
}

fn named_items(unit: &Unit) -> impl Iterator<Item = Item> {
    unit.pieces.iter().filter(|piece| !piece.is_owned && piece.tree.kind == ItemKind::Op).map(|piece| piece.item)
}

/// `None` for a unit that has no code, or whose chunk has nothing of a GPU.
fn setting_of(index: &Index, position: usize, unit: &Unit, own: Mentions) -> Option<Setting> {
    let (chunk, tree) = (index.chunk_of(position).mentions, &unit.pieces[unit.first_owned()].tree);
    let has_code = match tree.kind {
        ItemKind::Op => {
            tree.nodes().len() > 1 || index.scopes[index.entries[position].scope].value_unit == Some(position)
        }
        kind => kind == ItemKind::Open && tree.op_name(0).is_some_and(|name| name == "gpu.module"),
    };
    (has_code && chunk.intersects(Mentions::GPU | Mentions::NVIDIA)).then(|| Setting {
        has_other_vendor: chunk.contains(Mentions::OTHER_VENDOR) || index.mentions.contains(Mentions::RUNS_ELSEWHERE),
        is_fragment: index.mentions.is_test_of_a_pass() || index.chunk_of(position).is_dump,
        registers_elsewhere: index.chunk_of(position).registering_items > own.contains(Mentions::HOST_REGISTER).into(),
        ..Setting::default()
    })
}

impl Examinations {
    /// Takes note of the unit whose first item is at `position`.
    pub fn set(&mut self, index: &Index, position: usize, unit: &Arc<Unit>, mentions: Mentions) {
        let (head, setting) = (index.entries[position].item, setting_of(index, position, unit, mentions));
        let known = self.roots.get(&head);
        let was_paused = self.paused.remove(&head);
        if known.map(|root| root.setting) == setting
            && known.is_none_or(|root| root.source.unit == *unit)
            && !was_paused
        {
            return;
        }
        self.unlink(head);
        let Some(setting) = setting else { return drop(self.alarms.remove(&head)) };
        for item in named_items(unit) {
            self.users.entry(item).or_default().insert(head);
        }
        self.roots
            .insert(head, Root { source: Arc::new(Source { unit: unit.clone(), digest: OnceLock::new() }), setting });
    }

    pub fn retain(&mut self, is_head: impl Fn(Item) -> bool) {
        for head in self.roots.keys().copied().filter(|&head| !is_head(head)).collect::<Vec<_>>() {
            self.unlink(head);
            self.alarms.remove(&head);
        }
    }

    /// Drops the examination of a root that is about to be set again.
    pub fn pause(&mut self, head: Item) {
        self.waiting.remove(&head);
        self.paused.insert(head);
    }

    /// Takes a root out, and marks it and all that lead to it as stale.
    fn unlink(&mut self, head: Item) {
        let mut next = self.stale.len();
        self.stale.insert(head);
        while let Some(&item) = self.stale.get_index(next) {
            self.waiting.remove(&item);
            self.stale.extend(self.users.get(&item).into_iter().flatten());
            next += 1;
        }
        for item in self.roots.remove(&head).iter().flat_map(|root| named_items(&root.source.unit)) {
            self.users.entry(item).or_default().remove(&head);
        }
    }

    pub fn keep_digest(&mut self, unit: Fingerprint, digest: Option<Arc<Digest>>) {
        self.digests.extend(digest.map(|digest| (unit, digest)));
    }

    /// The sources of `head` and of what it can reach.
    fn reach(&self, head: Item) -> Vec<(Item, Arc<Source>)> {
        let (mut found, mut seen, mut level) =
            (vec![(head, self.roots[&head].source.clone())], FxHashSet::from_iter([head]), 0);
        for _ in 0..rules::MAX_CALL_DEPTH {
            let named = found[level..]
                .iter()
                .flat_map(|(_, source)| named_items(&source.unit))
                .filter(|&item| seen.insert(item));
            let next: Vec<_> = named.filter_map(|item| Some((item, self.roots.get(&item)?.source.clone()))).collect();
            level = found.len();
            found.extend(next);
        }
        found
    }
}

impl Document {
    /// `chip` takes the place of every module's own.
    pub fn configure(&mut self, config: Config, chip: Option<Chip>) {
        let own = &mut self.examinations;
        if (own.config.chip, own.chip) != (config.chip, chip) {
            own.waiting.clear();
            own.stale.extend(own.roots.keys());
        }
        (own.config, own.chip) = (config, chip);
    }

    pub fn config(&self) -> &Config {
        &self.examinations.config
    }

    /// The goal for a unit that spares the rules a second parse of it.
    pub fn goal_for(&self, unit: &Unit) -> Goal {
        if self.examinations.roots.contains_key(&unit.pieces[unit.first_owned()].item) {
            Goal::Summary
        } else {
            Goal::Verdict
        }
    }

    /// The examinations that are due and have not been handed out yet.
    pub fn take_examinations(&mut self) -> Vec<Examination> {
        let own = &mut self.examinations;
        let (digests, mut all) = (std::mem::take(&mut own.digests), Vec::new());
        for head in std::mem::take(&mut own.stale) {
            let Some(root) = own.roots.get(&head).filter(|_| !own.paused.contains(&head)) else { continue };
            if let Some(digest) = digests.get(&root.source.unit.fingerprint) {
                root.source.digest.get_or_init(|| Some(digest.clone()));
            }
            let number = TICKETS.fetch_add(1, Ordering::Relaxed);
            own.waiting.insert(head, number);
            let setting = Setting { chip: own.chip, default_chip: own.config.chip, ..root.setting };
            all.push(Examination { ticket: Ticket { root: head, number }, setting, sources: own.reach(head) });
        }
        all
    }

    pub fn is_waiting_for_outcome(&self, ticket: Ticket) -> bool {
        self.examinations.waiting.get(&ticket.root) == Some(&ticket.number)
    }

    /// Whether the rules have had their say on the text as it is.
    pub fn is_examined(&self) -> bool {
        let Examinations { waiting, stale, roots, .. } = &self.examinations;
        waiting.is_empty() && !stale.iter().any(|head| roots.contains_key(head))
    }

    /// Returns whether the alarms have changed.
    pub fn record_outcome(&mut self, ticket: Ticket, outcome: Outcome) -> bool {
        if !self.is_waiting_for_outcome(ticket) {
            return false;
        }
        let own = &mut self.examinations;
        own.waiting.remove(&ticket.root);
        let is_news = own.alarms.remove(&ticket.root).unwrap_or_default() != outcome.alarms;
        own.alarms.extend((!outcome.alarms.is_empty()).then_some((ticket.root, outcome.alarms)));
        is_news
    }
}
