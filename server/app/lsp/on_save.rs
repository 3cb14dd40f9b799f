//! Runs the on-save checks on a worker of their own, so that they never hold up an edit.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use analysis::{Excerpt, Fingerprint};
use crossbeam_channel::Sender;
use parking_lot::{Condvar, Mutex};
use tower_lsp_server::gen_lsp_types::Uri;

use super::workspace::{Task, survive};
use crate::supervisor::Supervisor;

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(Uri, Arc<Excerpt>)>,
    running: Option<(Uri, Fingerprint)>,
}

#[derive(Default)]
pub struct OnSave {
    queue: Mutex<Queue>,
    has_work: Condvar,
    cancelled: Arc<AtomicBool>,
}

impl OnSave {
    /// Reports come back as tasks for the workspace. The worker starts with the first save that needs it.
    pub fn start(tasks: &Sender<Task>) -> Arc<Self> {
        let on_save = Arc::new(Self::default());
        let (shared, tasks) = (on_save.clone(), tasks.clone());
        std::thread::spawn(move || {
            let mut worker = Supervisor::cancelled_by(shared.cancelled.clone());
            loop {
                survive(|| shared.run_next(&mut worker, &tasks));
            }
        });
        on_save
    }

    /// Adds a document's new `excerpts`, and cancels those of its earlier ones that are not wanted.
    pub fn update(&self, uri: &Uri, excerpts: Vec<Arc<Excerpt>>, is_wanted: impl Fn(Fingerprint) -> bool) {
        let mut queue = self.queue.lock();
        queue.waiting.retain(|(owner, excerpt)| owner != uri || is_wanted(excerpt.fingerprint()));
        if queue.running.as_ref().is_some_and(|(owner, excerpt)| owner == uri && !is_wanted(*excerpt)) {
            self.cancelled.store(true, Ordering::Relaxed);
        }
        queue.waiting.extend(excerpts.into_iter().map(|excerpt| (uri.clone(), excerpt)));
        self.has_work.notify_one();
    }

    fn run_next(&self, worker: &mut Supervisor, tasks: &Sender<Task>) {
        let mut queue = self.queue.lock();
        queue.running = None;
        self.cancelled.store(false, Ordering::Relaxed);
        self.has_work.wait_while(&mut queue, |queue| queue.waiting.is_empty());
        let Some((uri, excerpt)) = queue.waiting.pop_front() else { return };
        queue.running = Some((uri.clone(), excerpt.fingerprint()));
        drop(queue);
        if let Some(report) = worker.lower(&excerpt.request(None)) {
            let _ = tasks.send(Box::new(move |workspace| workspace.record_report(&uri, excerpt.fingerprint(), report)));
        }
    }
}
