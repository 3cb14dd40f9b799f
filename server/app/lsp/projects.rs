//! Keeps the dialects of the open documents' projects loaded, on a thread of their own, and shows what does not load.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use analysis::{Code, Severity};
use crossbeam_channel::{RecvTimeoutError, Sender};
use dialects::Catalogue;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp_server::gen_lsp_types::{Position, Range};

use super::convert::{diagnostic_at, file_uri};
use super::workspace::{News, STACK_SIZE, Task, Workspace, survive};
use crate::project::{Plan, Problem, Project};

/// Not every client watches files, and none watches outside its folders.
const POLLING_PERIOD: Duration = Duration::from_secs(1);
/// The documents wait so long for their dialects, so that their first answers have them.
const PATIENCE: Duration = Duration::from_secs(3);

type Loaded = Arc<Mutex<FxHashMap<Plan, Arc<Project>>>>;

struct Order {
    plans: FxHashSet<Plan>,
    /// A file may have appeared where none of the projects has looked yet.
    reloads_all: bool,
    /// Dropped when the order is done.
    _receipt: Sender<()>,
}

pub struct Projects {
    orders: Sender<Order>,
    loaded: Loaded,
    /// Done when this has no sender left.
    last_order: crossbeam_channel::Receiver<()>,
    shown: BTreeMap<PathBuf, Vec<Problem>>,
}

impl Projects {
    pub fn start(tasks: &Sender<Task>) -> std::io::Result<Self> {
        let ((orders, inbox), loaded) = (crossbeam_channel::unbounded::<Order>(), Loaded::default());
        let (shared, tasks) = (loaded.clone(), tasks.clone());
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            let mut plans = FxHashSet::default();
            loop {
                let order = match inbox.recv_timeout(if plans.is_empty() { Duration::MAX } else { POLLING_PERIOD }) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    order => order.ok(),
                };
                order.iter().for_each(|order| plans.clone_from(&order.plans));
                if survive(|| update(&shared, &plans, order.as_ref().is_some_and(|order| order.reloads_all)))
                    == Some(true)
                {
                    let _ = tasks.send(Box::new(Workspace::apply_projects));
                }
            }
        })?;
        Ok(Self { orders, loaded, last_order: crossbeam_channel::bounded(0).1, shown: BTreeMap::new() })
    }

    /// Brings these projects up to date and forgets the others. It waits a while, unless an earlier wait was in vain.
    pub fn refresh(&mut self, plans: FxHashSet<Plan>, reloads_all: bool) {
        let is_busy = self.last_order.try_recv().is_err_and(|error| error.is_empty());
        if plans.is_empty() && !is_busy && self.loaded.lock().is_empty() {
            return;
        }
        let (receipt, done) = crossbeam_channel::bounded(0);
        let _ = self.orders.send(Order { plans, reloads_all, _receipt: receipt });
        let _ = done.recv_timeout(if is_busy { Duration::ZERO } else { PATIENCE });
        self.last_order = done;
    }

    pub fn catalogue(&self, plan: Option<&Plan>) -> Arc<Catalogue> {
        plan.and_then(|plan| Some(self.loaded.lock().get(plan)?.catalogue.clone())).unwrap_or_default()
    }

    /// Each problem is a diagnostic on its file, and the first new one is a message too.
    pub fn news(&mut self) -> Vec<News> {
        let mut current = BTreeMap::<_, Vec<_>>::new();
        for problem in self.loaded.lock().values().flat_map(|project| &project.problems) {
            let own = current.entry(problem.path.clone()).or_default();
            own.extend((!own.contains(problem)).then(|| problem.clone()));
        }
        let old = std::mem::replace(&mut self.shown, current);
        let is_new = |problem: &&Problem| {
            old.get(&problem.path).is_none_or(|own| own.iter().all(|known| known.message != problem.message))
        };
        let mut news =
            Vec::from_iter(self.shown.values().flatten().find(is_new).map(|first| News::Warning(first.to_string())));
        let gone = old.keys().filter(|path| !self.shown.contains_key(*path));
        for path in self.shown.keys().filter(|path| old.get(*path) != self.shown.get(*path)).chain(gone) {
            let diagnostic = |problem: &Problem| {
                let line = problem.line.map_or(0, |line| line.saturating_sub(1));
                let range =
                    Range { start: Position { line, character: 0 }, end: Position { line: line + 1, character: 0 } };
                diagnostic_at(range, Severity::Warning, Code::Configuration, problem.message.clone())
            };
            let diagnostics = self.shown.get(path).into_iter().flatten().map(diagnostic).collect();
            news.extend(file_uri(path).map(|uri| News::Diagnostics { uri, version: None, diagnostics }));
        }
        news
    }
}

/// Returns whether anything was loaded.
fn update(loaded: &Loaded, plans: &FxHashSet<Plan>, reloads_all: bool) -> bool {
    loaded.lock().retain(|plan, _| plans.contains(plan));
    let is_due =
        |plan: &&Plan| reloads_all || loaded.lock().get(*plan).cloned().is_none_or(|project| project.is_stale());
    let due: Vec<_> = plans.iter().filter(is_due).collect();
    for &plan in &due {
        let project = Arc::new(plan.load());
        loaded.lock().insert(plan.clone(), project);
    }
    !due.is_empty()
}
