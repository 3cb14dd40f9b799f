//! Runs the projects' own tools on a thread of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use analysis::Contents;
use crossbeam_channel::Sender;
use rustc_hash::FxHashMap;
use tower_lsp_server::gen_lsp_types::Uri;

use super::workspace::{Task, survive};
use crate::tool::{Answers, Trusted};

/// A process for each keystroke would be wasted.
const TYPING_PAUSE: Duration = Duration::from_millis(300);
const MAX_ANSWERS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Open,
    Edit,
    Save,
}

struct Run {
    uri: Uri,
    contents: Arc<Contents>,
    tool: Trusted,
    occasion: Occasion,
    asked: Instant,
    cancelled: Arc<AtomicBool>,
}

pub struct ToolRuns {
    runs: Sender<Run>,
    /// What cancels each document's latest run.
    latest: FxHashMap<Uri, Arc<AtomicBool>>,
}

impl ToolRuns {
    /// Verdicts come back as tasks for the workspace.
    pub fn start(tasks: &Sender<Task>) -> Self {
        let ((runs, inbox), tasks) = (crossbeam_channel::unbounded::<Run>(), tasks.clone());
        std::thread::spawn(move || {
            let (mut answers, mut last_tool, mut pool) = (Answers::default(), None, None);
            for Run { uri, contents, tool, occasion, asked, cancelled } in inbox {
                if occasion == Occasion::Edit && !cancelled.load(Ordering::Relaxed) {
                    std::thread::sleep(TYPING_PAUSE.saturating_sub(asked.elapsed()));
                }
                // The tool may have been built again since the last save.
                if occasion != Occasion::Edit || last_tool.as_ref() != Some(&tool) || answers.count() > MAX_ANSWERS {
                    (answers, last_tool) = (Answers::default(), Some(tool.clone()));
                }
                // A tool that hangs must not hold the threads that requests use.
                let Ok(pool) = pool.get_or_insert_with(|| rayon::ThreadPoolBuilder::new().build()) else { continue };
                let run = || pool.install(|| tool.verdict(&contents, &answers, &cancelled));
                if let Some(verdict) = (!cancelled.load(Ordering::Relaxed)).then(|| survive(run)).flatten().flatten() {
                    let _ = tasks.send(Box::new(move |workspace| {
                        if !cancelled.load(Ordering::Relaxed) {
                            workspace.record_tool(&uri, &contents, verdict);
                        }
                    }));
                }
            }
        });
        Self { runs, latest: FxHashMap::default() }
    }

    /// Takes the place of the document's earlier run.
    pub fn ask(&mut self, uri: &Uri, contents: Arc<Contents>, tool: &Trusted, occasion: Occasion) {
        self.cancel(uri);
        let cancelled = self.latest.entry(uri.clone()).or_default().clone();
        let _ = self.runs.send(Run {
            uri: uri.clone(),
            contents,
            tool: tool.clone(),
            occasion,
            asked: Instant::now(),
            cancelled,
        });
    }

    pub fn cancel(&mut self, uri: &Uri) {
        self.latest.remove(uri).inspect(|cancelled| cancelled.store(true, Ordering::Relaxed));
    }
}
