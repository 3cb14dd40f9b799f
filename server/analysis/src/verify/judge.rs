//! Sends a unit to a worker round by round, and survives whatever the worker does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ir::{Failure, Request, Response, Task};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use syntax::{TextRange, Tree};
use xxhash_rust::xxh3::xxh3_128;

use super::draft::Draft;
use super::rounds::Rounds;
use super::{Digest, Finding, OpTypes, Verdict};
use crate::window::LARGE_UNIT;
use crate::{Code, Unit};

/// The text that a unit may cost over all its rounds, within the bounds below.
const TEXT_BUDGET: usize = 32 << 20;
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=100;
/// Longer tokens are weights, which are not sent.
const BYTES_PER_TOKEN: usize = 32;

/// How many rounds a unit with these trees gets.
pub fn rounds_for<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> usize {
    let size = |tree: &Tree| tree.code_range().len().min(BYTES_PER_TOKEN * tree.tokens().len());
    (TEXT_BUDGET / trees.into_iter().map(size).sum::<usize>().max(1)).clamp(*ROUNDS.start(), *ROUNDS.end())
}

/// A process with MLIR in it.
pub trait Worker {
    fn ask(&mut self, request: &Request) -> Result<Response, Failure>;
    /// Whether the current task is no longer wanted.
    fn is_cancelled(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Verdict,
    /// The verdict, and the IR that the rules read.
    Summary,
}

/// Remembers the texts that killed a worker, so that none is sent twice.
#[derive(Default)]
pub struct Judge {
    expects_valid_text: bool,
    failures: Mutex<FxHashMap<u128, Failure>>,
    /// What [`super::Oracle::types`] has learnt.
    pub(super) types: Mutex<FxHashMap<u128, Arc<OpTypes>>>,
}

impl Judge {
    /// For files that nobody is in the middle of typing.
    pub fn of_saved_files() -> Self {
        Self { expects_valid_text: true, ..Self::default() }
    }

    /// `None` if the worker's task was cancelled. On a large unit, `partial` is given the findings as they come.
    pub fn verdict(
        &self,
        unit: &Unit,
        goal: Goal,
        worker: &mut dyn Worker,
        partial: &mut dyn FnMut(Verdict),
    ) -> Option<Verdict> {
        catch_unwind(AssertUnwindSafe(|| self.run_rounds(unit, goal, worker, partial))).unwrap_or_else(|_| {
            let message = "this is not verified: mlir-analyzer met an internal error, which it has logged".into();
            let finding = Finding::error(unit.first_owned(), TextRange::default(), Code::VerifierCrash, message);
            Some(Verdict { findings: vec![finding], ..Verdict::default() })
        })
    }

    fn run_rounds(
        &self,
        unit: &Unit,
        goal: Goal,
        worker: &mut dyn Worker,
        partial: &mut dyn FnMut(Verdict),
    ) -> Option<Verdict> {
        let mut rounds = Rounds::new(unit);
        let (mut has_context, mut digest) = (true, None);
        for _ in 0..unit.rounds {
            if !rounds.has_text_left() {
                break;
            }
            if has_context && self.has_failed(|| request_for(unit, context_of(unit), Task::Verify)) {
                has_context = withdraw_context(&mut rounds.draft);
            }
            let mut assembled = rounds.draft.assemble();
            let task = if goal == Goal::Summary { Task::Summarize } else { Task::Verify };
            let mut request = request_for(unit, std::mem::take(&mut assembled.text), task);
            request.is_likely_valid = self.expects_valid_text && !rounds.has_errors() && !rounds.draft.is_altered();
            let mut answer = self.ask(worker, &request);
            // A type can be valid, and yet too large to print.
            if goal == Goal::Summary && answer.as_ref().is_err_and(is_caused_by_text) {
                request.task = Task::Verify;
                answer = self.ask(worker, &request);
            }
            let failure = match answer {
                Ok(response) if rounds.absorb(&assembled, &response) => {
                    if request.text.len() >= LARGE_UNIT && rounds.has_errors() {
                        partial(Verdict { is_partial: true, ..rounds.verdict() });
                    }
                    continue;
                }
                Ok(response) => {
                    digest = response.summary.map(|summary| Arc::new(Digest { summary, assembled }));
                    break;
                }
                Err(failure) => failure,
            };
            let (code, message) = match &failure {
                Failure::Cancelled => return None,
                Failure::Unavailable(reason) => {
                    rounds.report_on_unit(Code::VerifierCrash, format!("this is not verified: {reason}"));
                    return Some(Verdict { is_accidental: true, ..rounds.verdict() });
                }
                Failure::Crashed(how) => (
                    Code::VerifierCrash,
                    format!("MLIR crashed on this ({how}); look for an op, type or attribute that is incomplete"),
                ),
                Failure::OutOfTime => (
                    Code::Limit,
                    format!("MLIR did not finish this within {} s", request.processor_time_limit().as_secs()),
                ),
                Failure::OutOfMemory => (
                    Code::Limit,
                    format!("MLIR needs more than {} MiB of memory for this", request.memory_limit() >> 20),
                ),
                Failure::EndlessText => (
                    Code::Limit,
                    "MLIR has an error here, but a type or attribute in its message is too large to print".into(),
                ),
            };
            if has_context && unit.pieces.iter().any(|piece| !piece.is_owned) {
                match self.ask(worker, &request_for(unit, context_of(unit), Task::Verify)) {
                    Ok(_) | Err(Failure::Unavailable(_)) => {}
                    Err(Failure::Cancelled) => return None,
                    // The unit that owns the context reports it.
                    Err(_) => continue,
                }
            }
            // A hole or an opaque type can crash MLIR where the real thing would not.
            let may_be_our_fault = code == Code::VerifierCrash && (rounds.has_errors() || rounds.draft.is_altered());
            if !may_be_our_fault {
                rounds.report_on_unit(code, message);
            }
            break;
        }
        Some(Verdict { digest, ..rounds.verdict() })
    }

    fn has_failed(&self, request: impl FnOnce() -> Request) -> bool {
        let failures = self.failures.lock();
        !failures.is_empty() && failures.contains_key(&key_of(&request()))
    }

    /// Asks the worker, unless this text has killed one before.
    pub fn ask(&self, worker: &mut dyn Worker, request: &Request) -> Result<Response, Failure> {
        let key = key_of(request);
        if let Some(failure) = self.failures.lock().get(&key) {
            return Err(failure.clone());
        }
        worker.ask(request).inspect_err(|failure| {
            if is_caused_by_text(failure) && !matches!(request.task, Task::Summarize) {
                self.failures.lock().insert(key, failure.clone());
            }
        })
    }
}

fn request_for(unit: &Unit, text: String, task: Task) -> Request {
    let irdl = unit.catalogue.irdl();
    let is_needed = irdl.dialects.iter().any(|name| text.contains(name));
    Request {
        irdl: irdl.texts.iter().filter(|_| is_needed).map(|own| own.to_string()).collect(),
        ..Request::new(text, task)
    }
}

fn key_of(request: &Request) -> u128 {
    request.irdl.iter().fold(xxh3_128(request.text.as_bytes()), |key, irdl| key ^ xxh3_128(irdl.as_bytes()))
}

fn is_caused_by_text(failure: &Failure) -> bool {
    !matches!(failure, Failure::Cancelled | Failure::Unavailable(_))
}

/// The unit's text without its own pieces.
fn context_of(unit: &Unit) -> String {
    let mut draft = Rounds::new(unit).draft;
    for piece in unit.owned() {
        draft.withdraw(piece);
    }
    draft.assemble().text
}

fn withdraw_context(draft: &mut Draft) -> bool {
    for piece in (0..draft.unit.pieces.len()).filter(|&piece| !draft.unit.pieces[piece].is_owned) {
        draft.withdraw(piece);
    }
    false
}
