//! The on-save checks: which text the back end is given, and what its reports add to a document.
//!
//! A report is kept by its excerpt's fingerprint, so a save lowers only what has changed. Between saves, what it says
//! of an op follows that op, and goes when the op is edited.

mod select;

use std::sync::Arc;

use ir::{Emit, Kernel, Lowered, Lowering, Request, Stage, Task};
use nvidia::Chip;
use rustc_hash::FxHashMap;
use syntax::TextRange;

use crate::program::{diagnostic, op_header};
use crate::{Diagnostic, Document, Fingerprint, Unit, unit};
pub use select::launches;

/// A GPU module, or a function that has a `gpu.launch`, with all that lowering its kernels needs.
pub struct Excerpt {
    unit: Arc<Unit>,
    /// Where each piece starts in the text.
    starts: Vec<usize>,
    reports_problems: bool,
    default_chip: Option<Chip>,
}

impl Excerpt {
    pub fn fingerprint(&self) -> Fingerprint {
        self.unit.fingerprint.with_chip(self.default_chip)
    }

    pub fn request(&self, chip: Option<Chip>) -> Request {
        let options = Lowering {
            emit: Emit::Report,
            chip,
            default_chip: self.default_chip,
            pipeline: None,
            kernels_only: true,
            file_name: "excerpt".into(),
        };
        Request::new(self.unit.text(), Task::Lower(options))
    }

    fn is_successor_of(&self, other: &Self) -> bool {
        self.unit.pieces[self.unit.first_owned()].item == other.unit.pieces[other.unit.first_owned()].item
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }
}

#[derive(Default)]
pub(crate) struct Reports {
    /// An excerpt's report stays until that of its next text comes, so nothing flickers.
    shown: Vec<(Arc<Excerpt>, Arc<Lowered>)>,
    waiting: FxHashMap<Fingerprint, Vec<Arc<Excerpt>>>,
}

impl Document {
    /// Starts the checks of the text as it is now. Returns the excerpts that need a report and are not under way.
    pub fn take_excerpts(&mut self, has_chip: bool) -> Vec<Arc<Excerpt>> {
        let default_chip = self.config().chip;
        let excerpt = |choice: select::Choice| {
            let unit = unit::with_kernels(&self.db, choice.items);
            let lengths = unit.pieces.iter().map(|piece| piece.tree.code_range().len() + 1);
            let starts = lengths.scan(0, |next, length| Some(std::mem::replace(next, *next + length))).collect();
            Arc::new(Excerpt { unit, starts, reports_problems: choice.reports_problems, default_chip })
        };
        let excerpts: Vec<_> = self.choose_for_lowering(has_chip).into_iter().map(excerpt).collect();
        let old = std::mem::take(&mut self.reports);
        // What the machine lacked then, it may have now.
        let lasting = old.shown.iter().filter(|(_, report)| report.notices().next().is_none());
        let known: FxHashMap<_, _> = lasting.map(|(excerpt, report)| (excerpt.fingerprint(), report)).collect();
        let mut new = Vec::new();
        for excerpt in excerpts {
            if let Some(&report) = known.get(&excerpt.fingerprint()) {
                self.reports.shown.push((excerpt, report.clone()));
                continue;
            }
            self.reports.shown.extend(old.shown.iter().find(|(earlier, _)| excerpt.is_successor_of(earlier)).cloned());
            let twins = self.reports.waiting.entry(excerpt.fingerprint()).or_default();
            if twins.is_empty() && !old.waiting.contains_key(&excerpt.fingerprint()) {
                new.push(excerpt.clone());
            }
            twins.push(excerpt);
        }
        new
    }

    pub fn is_waiting_for_report(&self, excerpt: Fingerprint) -> bool {
        self.reports.waiting.contains_key(&excerpt)
    }

    pub fn is_waiting_for_reports(&self) -> bool {
        !self.reports.waiting.is_empty()
    }

    pub fn record_report(&mut self, excerpt: Fingerprint, report: Lowered) {
        let report = Arc::new(report);
        for excerpt in self.reports.waiting.remove(&excerpt).unwrap_or_default() {
            self.reports.shown.retain(|(earlier, _)| !excerpt.is_successor_of(earlier));
            self.reports.shown.push((excerpt, report.clone()));
        }
    }

    /// Where the op is now that was at `offset` in `excerpt`.
    fn op_in_excerpt(&self, excerpt: &Excerpt, offset: usize) -> Option<TextRange> {
        let number = excerpt.piece_at(offset);
        let piece = &excerpt.unit.pieces[number];
        self.locate(piece, op_header(&piece.tree, offset - excerpt.starts[number])?)
    }

    pub(crate) fn deep_diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (excerpt, report) in self.reports.shown.iter().filter(|(excerpt, _)| excerpt.reports_problems) {
            let locate = |offset| self.op_in_excerpt(excerpt, offset);
            // The verifier has its own say on text that is not valid.
            for problem in
                report.problems.iter().filter(|problem| matches!(problem.stage, Stage::Lowering | Stage::Ptxas))
            {
                let range = locate(problem.offset.unwrap_or(excerpt.starts[excerpt.unit.first_owned()]));
                let diagnostic = range.map(|range| diagnostic(problem, range, locate));
                found.extend(diagnostic.filter(|diagnostic| !found.contains(diagnostic)));
            }
        }
        found
    }

    /// What ptxas said of each kernel at the last save, with the range of its op.
    pub fn kernels(&self) -> impl Iterator<Item = (TextRange, &Kernel)> {
        self.reports.shown.iter().flat_map(move |(excerpt, report)| {
            report.kernels.iter().filter_map(move |kernel| {
                let offset = kernel.offset.filter(|&offset| excerpt.unit.pieces[excerpt.piece_at(offset)].is_owned)?;
                Some((self.op_in_excerpt(excerpt, offset)?, kernel))
            })
        })
    }
}
