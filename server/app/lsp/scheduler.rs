//! Runs units and probes on a few workers, the newest first, and drops those that an edit has overtaken. The rules get
//! one worker, and only while nothing else waits. Slow units have workers of their own, so no edit waits for one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use analysis::{Examination, Fingerprint, Goal, Judge, Oracle, Ticket, Unit, Verdict, Worker};
use crossbeam_channel::Sender;
use ir::{Failure, Request, Response};
use parking_lot::{Condvar, Mutex, MutexGuard};
use tower_lsp_server::gen_lsp_types::Uri;

use super::workspace::{Task, survive};
use crate::supervisor::Supervisor;

/// With two, a hover is answered while a large unit is being verified.
const WORKERS: std::ops::RangeInclusive<usize> = 2..=4;
/// How long a request waits for MLIR before it does without inferred types.
const PATIENCE: Duration = Duration::from_secs(1);

enum Job {
    Verify(Arc<Uri>, Arc<Unit>),
    Ask(Request, Sender<Result<Response, Failure>>, Instant),
}

struct Running {
    uri: Arc<Uri>,
    unit: Fingerprint,
    cancelled: Arc<AtomicBool>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    slow: VecDeque<(Arc<Uri>, Arc<Unit>)>,
    running: Vec<Running>,
    examinations: VecDeque<(Arc<Uri>, Examination)>,
    examining: Option<(Arc<Uri>, Ticket, Arc<AtomicBool>)>,
}

impl Queue {
    fn release(&mut self, worker: &Supervisor) {
        self.running.retain(|running| !Arc::ptr_eq(&running.cancelled, &worker.cancelled));
        worker.cancelled.store(false, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Scheduler {
    queue: Mutex<Queue>,
    has_work: Condvar,
    has_slow_work: Condvar,
    judge: Judge,
}

impl Scheduler {
    /// Verdicts come back as tasks for the workspace.
    pub fn start(tasks: &Sender<Task>) -> Arc<Self> {
        let scheduler = Arc::new(Self::default());
        for _ in 0..std::thread::available_parallelism().map_or(0, usize::from).clamp(*WORKERS.start(), *WORKERS.end())
        {
            for run_next in [Self::run_next, Self::run_next_slow] {
                let (scheduler, tasks) = (scheduler.clone(), tasks.clone());
                std::thread::spawn(move || {
                    let mut worker = Supervisor::default();
                    loop {
                        survive(|| run_next(&scheduler, &mut worker, &tasks));
                    }
                });
            }
        }
        scheduler
    }

    /// Adds a document's new `units`, and cancels those of its earlier ones that are not `wanted`.
    pub fn update(&self, uri: &Uri, units: Vec<Arc<Unit>>, is_wanted: impl Fn(Fingerprint) -> bool) {
        let mut queue = self.queue.lock();
        let is_stale = |owner: &Uri, unit| !is_wanted(unit) && owner == uri;
        queue.waiting.retain(|job| !matches!(job, Job::Verify(owner, unit) if is_stale(owner, unit.fingerprint)));
        queue.slow.retain(|(owner, unit)| !is_stale(owner, unit.fingerprint));
        for running in queue.running.iter().filter(|running| is_stale(&running.uri, running.unit)) {
            running.cancelled.store(true, Ordering::Relaxed);
        }
        let uri = Arc::new(uri.clone());
        for unit in units.into_iter().rev() {
            if unit.is_slow() {
                queue.slow.push_front((uri.clone(), unit));
                self.has_slow_work.notify_one();
            } else {
                queue.waiting.push_front(Job::Verify(uri.clone(), unit));
                self.has_work.notify_one();
            }
        }
    }

    /// Like [`Scheduler::update`].
    pub fn examine(&self, uri: &Uri, examinations: Vec<Examination>, is_wanted: impl Fn(Ticket) -> bool) {
        let mut queue = self.queue.lock();
        let is_stale = |owner: &Uri, ticket| !is_wanted(ticket) && owner == uri;
        queue.examinations.retain(|(owner, examination)| !is_stale(owner, examination.ticket));
        if let Some((_, _, cancelled)) = queue.examining.as_ref().filter(|(owner, ticket, _)| is_stale(owner, *ticket))
        {
            cancelled.store(true, Ordering::Relaxed);
        }
        if !examinations.is_empty() {
            let uri = Arc::new(uri.clone());
            examinations
                .into_iter()
                .rev()
                .for_each(|examination| queue.examinations.push_front((uri.clone(), examination)));
            self.has_work.notify_one();
        }
    }

    /// Lets `work` ask MLIR about single ops. It blocks while it waits.
    pub fn with_oracle<T>(&self, is_cancelled: &dyn Fn() -> bool, work: impl FnOnce(&mut Oracle) -> T) -> T {
        work(&mut Oracle { judge: &self.judge, worker: &mut Errands { scheduler: self, is_cancelled } })
    }

    fn verify(
        &self,
        mut queue: MutexGuard<Queue>,
        uri: Arc<Uri>,
        unit: &Unit,
        worker: &mut Supervisor,
        tasks: &Sender<Task>,
    ) {
        let (fingerprint, cancelled) = (unit.fingerprint, worker.cancelled.clone());
        queue.running.push(Running { uri: uri.clone(), unit: fingerprint, cancelled });
        drop(queue);
        let mut deliver = |verdict: Verdict| {
            let uri = uri.clone();
            let _ = tasks.send(Box::new(move |workspace| workspace.record(&uri, fingerprint, verdict)));
        };
        if let Some(verdict) = self.judge.verdict(unit, Goal::Verdict, worker, &mut deliver) {
            deliver(verdict);
        }
    }

    fn run_next_slow(&self, worker: &mut Supervisor, tasks: &Sender<Task>) {
        let mut queue = self.queue.lock();
        queue.release(worker);
        if queue.slow.is_empty() {
            MutexGuard::unlocked(&mut queue, || worker.stop());
        }
        self.has_slow_work.wait_while(&mut queue, |queue| queue.slow.is_empty());
        if let Some((uri, unit)) = queue.slow.pop_front() {
            self.verify(queue, uri, &unit, worker, tasks);
        }
    }

    fn run_next(&self, worker: &mut Supervisor, tasks: &Sender<Task>) {
        worker.start();
        let mut queue = self.queue.lock();
        if queue.examining.take_if(|(.., cancelled)| Arc::ptr_eq(cancelled, &worker.cancelled)).is_some()
            && !queue.waiting.is_empty()
        {
            self.has_work.notify_one();
        }
        queue.release(worker);
        let is_idle = |queue: &mut Queue| {
            queue.waiting.is_empty() && (queue.examinations.is_empty() || queue.examining.is_some())
        };
        self.has_work.wait_while(&mut queue, is_idle);
        match queue.waiting.pop_front() {
            Some(Job::Verify(uri, unit)) => self.verify(queue, uri, &unit, worker, tasks),
            Some(Job::Ask(request, reply, deadline)) => {
                drop(queue);
                // The judge is asked here too, to remember a text that hangs MLIR for longer than the asker waits.
                if Instant::now() < deadline {
                    let _ = reply.send(self.judge.ask(worker, &request));
                }
            }
            None => {
                let Some((uri, examination)) = queue.examinations.pop_front() else { return };
                let ticket = examination.ticket;
                queue.examining = Some((uri.clone(), ticket, worker.cancelled.clone()));
                drop(queue);
                if let Some(outcome) = examination.run(&self.judge, worker) {
                    let _ = tasks.send(Box::new(move |workspace| workspace.record_outcome(&uri, ticket, outcome)));
                }
            }
        }
    }
}

/// Whichever worker is free next.
struct Errands<'a> {
    scheduler: &'a Scheduler,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Worker for Errands<'_> {
    fn ask(&mut self, request: &Request) -> Result<Response, Failure> {
        if self.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let (reply, answer) = crossbeam_channel::bounded(1);
        let deadline = Instant::now() + PATIENCE + Duration::from_micros(request.text.len() as u64);
        self.scheduler.queue.lock().waiting.push_front(Job::Ask(request.clone(), reply, deadline));
        self.scheduler.has_work.notify_one();
        answer.recv_deadline(deadline).unwrap_or(Err(Failure::Cancelled))
    }

    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }
}
