//! Quick verdicts on an item that is too large to verify at each edit.
//!
//! A *window* is a unit with only the item's edited ops, the ops that define their operands, the first users of their
//! results, and the ops around these. What it finds is shown, with the item's earlier findings, until the whole item has
//! its verdict. Only errors that cannot come from what is left out are believed.

mod select;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Edit, ItemKind, NodeId, NodeKind, TextRange, Tree};

use crate::database::Item;
use crate::verify::{Assembled, Finding, Subject, braces, rounds_for, trust};
use crate::{Code, Document, Fingerprint, Severity, Unit, Verdict, explain, symbols, unit};
use select::{Selection, Suspects};

/// MLIR takes about 25 ms for so many bytes.
pub const LARGE_UNIT: usize = if cfg!(fuzzing) { 200 } else { 256 << 10 };

/// The large items that lack a verdict on the whole.
#[derive(Default)]
pub(crate) struct Windows {
    /// What no window has judged yet.
    suspects: FxHashMap<Item, Suspects>,
    /// Each stands for its item's suspects.
    open: FxHashMap<Item, Window>,
}

struct Window {
    fingerprint: Fingerprint,
    tree: Arc<Tree>,
    /// Leads from that tree to the item's.
    assembled: Assembled,
    focus: BTreeSet<NodeId>,
    has_twins: bool,
}

pub(crate) fn is_large(tree: &Tree) -> bool {
    tree.kind == ItemKind::Op && tree.code_range().len() >= LARGE_UNIT && !tree.node(0).regions.is_empty()
}

impl Windows {
    pub fn retain(&mut self, is_wanted: impl Fn(Item) -> bool) {
        self.suspects.retain(|&item, _| is_wanted(item));
        self.open.retain(|&item, _| is_wanted(item));
    }

    pub fn item_of(&self, window: Fingerprint) -> Option<Item> {
        self.open.iter().find(|(_, own)| own.fingerprint == window).map(|(&item, _)| item)
    }
}

/// The atom or shell that a finding is about.
fn owner_of(tree: &Tree, finding: &Finding) -> Option<NodeId> {
    let token = match finding.subject {
        Subject::Op(node) => tree.node(node).tokens().start,
        _ => tree.token_from(finding.range.start)?,
    };
    select::owner(tree, token)
}

/// MLIR reports all undefined names at once, and stops at any other error.
fn takes_a_round(finding: &Finding) -> bool {
    finding.severity == Severity::Error && !finding.message.starts_with(ir::UNDECLARED_VALUE)
}

impl Document {
    /// Puts off the verdict on a large item. `change` has its earlier tree, if the edit is all that has changed.
    pub(crate) fn defer(&mut self, item: Item, change: Option<(&Tree, Edit)>) {
        let tree = item.tree(&self.db).clone();
        let moved = |(old, findings): (&Tree, Vec<&Finding>)| {
            let edit = change.filter(|(own, _)| own.code_hash() == old.code_hash()).map(|(_, edit)| edit);
            let place =
                |range| if old.code_hash() == tree.code_hash() { Some(range) } else { edit?.moved_range(range) };
            findings.into_iter().filter_map(|finding| finding.moved(old, &tree, place)).collect()
        };
        let findings = self.ledger.own_findings(item).map(moved).unwrap_or_default();
        self.ledger.defer(item);
        self.show_interim(item, findings);
        self.examinations.pause(item);

        let is_wide = self.windows.open.remove(&item).is_some_and(|window| window.has_twins);
        let earlier = self.windows.suspects.remove(&item).filter(|_| !is_wide);
        let suspects = change.map_or(Suspects { range: tree.code_range(), old_names: Vec::new() }, |(old, edit)| {
            let names = select::names_defined(old, TextRange::new(edit.start, edit.old_end)).map(Box::from);
            let mut own = Suspects { range: TextRange::new(edit.start, edit.new_end), old_names: names.collect() };
            if let Some(Suspects { range, old_names }) = earlier {
                let both = Edit { start: range.start, old_end: range.end, new_end: range.end }.then(edit);
                own.range = TextRange::new(both.start, both.new_end);
                own.old_names.extend(old_names);
            }
            own
        });
        self.windows.suspects.insert(item, suspects);
    }

    fn show_interim(&mut self, item: Item, findings: Vec<Finding>) {
        let unit = unit::alone(&self.db, item);
        self.ledger.show(item, unit, Arc::new(Verdict { findings, ..Verdict::default() }));
    }

    fn interim_findings(&self, item: Item) -> Vec<Finding> {
        self.ledger.own_findings(item).into_iter().flat_map(|(_, findings)| findings).cloned().collect()
    }

    /// Adds what the first rounds on a whole item have found.
    pub(crate) fn record_partial(&mut self, item: Item, unit: &Unit, verdict: &Verdict) {
        let (tree, mut findings) = (item.tree(&self.db).clone(), self.interim_findings(item));
        let own = verdict.findings.iter().filter(|finding| unit.pieces[finding.piece].item == item);
        let new: Vec<_> = own.filter_map(|finding| finding.moved(&tree, &tree, Some)).collect();
        findings.retain(|known| new.iter().all(|finding| finding.range != known.range));
        findings.extend(new);
        self.show_interim(item, findings);
    }

    pub(crate) fn take_windows(&mut self) -> Vec<Arc<Unit>> {
        let items = self.windows.suspects.keys().filter(|item| !self.windows.open.contains_key(item));
        items.copied().collect::<Vec<_>>().into_iter().filter_map(|item| self.open_window(item)).collect()
    }

    fn open_window(&mut self, item: Item) -> Option<Arc<Unit>> {
        let (tree, suspects) = (item.tree(&self.db).clone(), self.windows.suspects.remove(&item)?);
        let mut findings = self.interim_findings(item);
        findings.retain(|finding| !matches!(finding.subject, Subject::Braces));
        let of_braces = braces::unclosed_region(&tree, 0).filter(|_| tree.too_deep.is_none());
        let is_whole = of_braces.is_none() && tree.too_deep.is_none() && tree.roots().count() == 1;
        findings.extend(of_braces);
        let position = self.index().positions[&item];
        let sees_values =
            self.index().scopes_from(self.index().entries[position].scope).any(|own| own.value_unit.is_some());
        let errors = findings.iter().filter(|finding| takes_a_round(finding));
        let faulty = errors.filter_map(|finding| owner_of(&tree, finding));
        let selection = (is_whole && !sees_values).then(|| Selection::new(&tree, &suspects, faulty)).flatten();
        self.show_interim(item, findings);

        let selection = selection?;
        let (mut assembled, strangers) = selection.assemble();
        let own = Arc::new(Tree::parse(&std::mem::take(&mut assembled.text)));
        // After an op's first twin come the others, so a second error may be past the last round of the whole.
        let rounds = if selection.has_twins { 1 } else { rounds_for([&*tree]) };
        let unit = unit::window(&self.db, position, own.clone(), strangers, rounds);
        let Selection { focus, has_twins, .. } = selection;
        self.windows.suspects.insert(item, suspects);
        self.windows
            .open
            .insert(item, Window { fingerprint: unit.fingerprint, tree: own, assembled, focus, has_twins });
        Some(unit)
    }

    pub(crate) fn record_window(&mut self, item: Item, verdict: &Verdict) {
        let Some(window) = self.windows.open.remove(&item) else { return };
        self.windows.suspects.remove(&item);
        let tree = item.tree(&self.db).clone();
        let mut findings = self.interim_findings(item);
        let is_judged = |finding: &Finding| {
            finding.severity == Severity::Error
                && owner_of(&tree, finding).is_some_and(|own| window.focus.contains(&own))
        };
        // A window of twins stops at its first error.
        let sees_all = !verdict.is_accidental && (!window.has_twins || !verdict.findings.iter().any(takes_a_round));
        findings.retain(|finding| !(sees_all && is_judged(finding)));
        let mut rounds_left =
            rounds_for([&*tree]).saturating_sub(findings.iter().filter(|own| takes_a_round(own)).count());
        // The rounds on the whole get no further than a broken label.
        let is_on_label =
            |finding: &Finding| matches!(finding.subject, Subject::Op(node) if tree.node(node).kind == NodeKind::Label);
        rounds_left *= usize::from(!findings.iter().any(is_on_label));
        let place = |range: TextRange| {
            let last = range.end - usize::from(!range.is_empty());
            let [start, last] = [range.start, last].map(|own| window.assembled.origin(own).map(|spot| spot.offset));
            window
                .assembled
                .is_original(range.start)
                .then_some(TextRange::new(start?, last? + usize::from(!range.is_empty())))
        };
        for finding in verdict.findings.iter().filter_map(|finding| finding.moved(&window.tree, &tree, place)) {
            let is_new = findings.iter().all(|known| known.range != finding.range);
            if let Some(finding) = believed(&tree, finding).filter(|own| is_new && is_judged(own) && rounds_left > 0) {
                rounds_left -= usize::from(takes_a_round(&finding));
                findings.push(finding);
            }
        }
        self.show_interim(item, findings);
    }
}

/// A window's finding as the whole item will give it, if it surely will.
fn believed(tree: &Tree, mut finding: Finding) -> Option<Finding> {
    let (token, owner) = (tree.token_from(finding.range.start)?, owner_of(tree, &finding)?);
    if [ir::UNDECLARED_VALUE, ir::UNDEFINED_BLOCK].iter().any(|start| finding.message.starts_with(start)) {
        explain::name_undefined(tree, tree.node_at(token)?, token, &mut finding);
        return tree.definition(token).is_none().then_some(finding);
    }
    let may_hold_symbols = |outer| {
        select::is_shell(tree, outer)
            && symbols::upstream_op(tree, outer).map_or(!symbols::is_function(tree, outer), |op| op.is_symbol_table)
    };
    let lacks =
        trust::Lacks { own_ops: select::is_shell(tree, owner), symbols: tree.ancestors(owner).any(may_hold_symbols) };
    let is_certain = match finding.code {
        Code::Syntax => !matches!(finding.subject, Subject::Braces | Subject::Extension),
        Code::Verifier | Code::Rule(_) => trust::holds_beyond_window(tree, owner, &finding.message, lacks),
        _ => false,
    };
    is_certain.then_some(finding)
}
