//! The open documents, on the thread that owns them.

mod diagnostics;
mod setup;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use analysis::{Code, Document, Fingerprint, MAX_FILE_BYTES, Severity};
use crossbeam_channel::{Receiver, Sender};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::TextRange;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::gen_lsp_types::{Diagnostic, Range, TextDocumentContentChangeEvent, Uri};

use super::convert::{Snapshot, View, diagnostic_at};
use super::on_save::OnSave;
use super::preferences::Preferences;
use super::projects::Projects;
use super::scheduler::Scheduler;
use super::settings::Settings;
use super::tool_runs::{Occasion, ToolRuns};
use crate::project::Plan;
use crate::tool::Trusted;

/// Analysis recurses on nested regions, to a bounded depth.
pub const STACK_SIZE: usize = 16 << 20;

pub type Task = Box<dyn FnOnce(&mut Workspace) + Send>;

/// What the workspace has to tell the client.
pub enum News {
    Diagnostics { uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic> },
    LensesChanged,
    HintsChanged,
    Notice(String),
    Warning(String),
}

struct OpenDocument {
    document: Document,
    version: i32,
    /// Where its project's dialects come from.
    plan: Option<Plan>,
    tool: Option<Trusted>,
    published: Vec<Diagnostic>,
    /// When to publish at the latest. `None` once this version's final diagnostics are out.
    due: Option<Instant>,
    /// When to verify the large functions that have only had windows.
    whole_due: Option<Instant>,
    /// The units of the latest change that have no verdict yet. Their news does not wait for older, slower units.
    latest_units: FxHashSet<Fingerprint>,
    /// How many more of the rules' outcomes are published at once, and not with the next interim news.
    prompt_outcomes: usize,
    /// Whether `published` went out under this version.
    is_published: bool,
    /// Whether this version's first publication has been put off for the rules.
    has_given_way: bool,
    /// Whether the latest units are so many that the first with an error does not wait for the others.
    awaits_first_error: bool,
}

pub struct Workspace {
    pub preferences: Preferences,
    pub folders: Vec<std::path::PathBuf>,
    pub scheduler: Arc<Scheduler>,
    on_save: Arc<OnSave>,
    settings: Settings,
    projects: Projects,
    tool_runs: ToolRuns,
    documents: FxHashMap<Uri, OpenDocument>,
    /// Each is shown once.
    notices: FxHashSet<String>,
    publisher: UnboundedSender<News>,
    tasks: Sender<Task>,
}

/// Runs `work`; a panic in it is logged by the panic hook and goes no further.
pub fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Workspace {
    pub fn start(publisher: UnboundedSender<News>) -> std::io::Result<Sender<Task>> {
        let (sender, tasks) = crossbeam_channel::unbounded();
        let scheduler = Scheduler::start(&sender);
        let (preferences, folders, settings, documents, notices) = Default::default();
        let (on_save, projects, tool_runs) =
            (OnSave::start(&sender), Projects::start(&sender)?, ToolRuns::start(&sender));
        let workspace = Self {
            preferences,
            folders,
            scheduler,
            on_save,
            settings,
            projects,
            tool_runs,
            documents,
            notices,
            publisher,
            tasks: sender.clone(),
        };
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || workspace.run(&tasks))?;
        Ok(sender)
    }

    fn run(mut self, tasks: &Receiver<Task>) {
        loop {
            let task = match self.documents.values().flat_map(|open| [open.due, open.whole_due]).flatten().min() {
                Some(due) => tasks.recv_deadline(due).ok(),
                None => tasks.recv().ok(),
            };
            // Publishing waits for the tasks that are already queued, so that a burst of edits costs one publication.
            for task in task.into_iter().chain(tasks.try_iter().take(tasks.len())) {
                survive(|| task(&mut self));
            }
            survive(|| self.publish_due());
            survive(|| self.prepare_wholes());
            survive(|| self.examine_due());
        }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        Some(&self.documents.get(uri)?.document)
    }

    pub fn snapshots(&self) -> Vec<Snapshot> {
        self.documents.keys().filter_map(|uri| self.snapshot(uri)).collect()
    }

    pub fn view<'a>(&'a self, uri: &'a Uri) -> Option<View<'a>> {
        Some(View { uri, document: &self.documents.get(uri)?.document, preferences: self.preferences })
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        if text.len() > MAX_FILE_BYTES {
            return self.refuse(uri, version);
        }
        let published = self.documents.remove(&uri).map(|open| open.published).unwrap_or_default();
        self.documents.insert(
            uri.clone(),
            OpenDocument {
                document: Document::new(text),
                version,
                plan: None,
                tool: None,
                published,
                due: None,
                whole_due: None,
                latest_units: FxHashSet::default(),
                prompt_outcomes: 0,
                is_published: false,
                has_given_way: false,
                awaits_first_error: false,
            },
        );
        self.set_up(&uri, Occasion::Open);
        self.schedule(&uri);
        // Nobody is typing yet, so the large functions need not wait.
        self.documents.entry(uri).and_modify(|open| open.whole_due = open.whole_due.map(|_| Instant::now()));
    }

    pub fn change(&mut self, uri: Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        for change in changes {
            let (range, text) = match change {
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(change) => {
                    (Some(change.range), change.text)
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(change) => (None, change.text),
            };
            let Some(view) = self.view(&uri) else {
                // Only the whole text can bring back a document that was refused.
                if range.is_none() {
                    self.open(uri.clone(), version, text);
                }
                continue;
            };
            let length = view.document.rope().len_bytes();
            let range = range.map_or(TextRange::new(0, length), |range| view.text_range(range));
            if length - range.len() + text.len() > MAX_FILE_BYTES {
                self.refuse(uri.clone(), version);
            } else if let Some(open) = self.documents.get_mut(&uri) {
                open.document.replace(range, &text);
            }
        }
        let Some(open) = self.documents.get_mut(&uri) else { return };
        (open.version, open.is_published, open.has_given_way) = (version, false, false);
        if survive(|| open.document.commit()).is_none() {
            // The text is right whatever became of the rest.
            open.document = Document::new(open.document.rope().into());
            self.set_up(&uri, Occasion::Open);
        }
        self.schedule(&uri);
        self.ask_tool(&uri, Occasion::Edit);
    }

    pub fn save(&mut self, uri: &Uri) {
        self.set_up(uri, Occasion::Save);
        let Some(open) = self.documents.get_mut(uri).filter(|_| self.preferences.options.checks_on_save) else {
            return;
        };
        let excerpts = open.document.take_excerpts(false);
        self.on_save.update(uri, excerpts, |excerpt| open.document.is_waiting_for_report(excerpt));
        open.due = Some(Instant::now());
    }

    pub fn record_report(&mut self, uri: &Uri, excerpt: Fingerprint, report: ir::Lowered) {
        let Some(open) = self.documents.get_mut(uri) else { return };
        for notice in report.notices().filter(|&notice| self.notices.insert(notice.into())) {
            let _ = self.publisher.send(News::Notice(format!("Some on-save checks are left out: {notice}")));
        }
        open.document.record_report(excerpt, report);
        open.due = Some(Instant::now());
        if self.preferences.refreshes_lenses && !open.document.is_waiting_for_reports() {
            let _ = self.publisher.send(News::LensesChanged);
        }
    }

    /// `text` is what was run, and the document may have changed since.
    pub fn record_run(&mut self, uri: &Uri, text: &ropey::Rope, program: &analysis::Program, problems: &[ir::Problem]) {
        if let Some(open) = self.documents.get_mut(uri).filter(|open| open.document.rope() == text) {
            open.document.record_run(program, problems);
            open.due = Some(Instant::now());
        }
    }

    pub fn snapshot(&self, uri: &Uri) -> Option<Snapshot> {
        let open = self.documents.get(uri)?;
        Some(Snapshot {
            uri: uri.clone(),
            contents: open.document.snapshot(),
            version: open.version,
            default_chip: open.document.config().chip,
            has_tool: open.document.config().tool.is_some(),
            preferences: self.preferences,
        })
    }

    pub fn close(&mut self, uri: Uri) {
        self.forget(uri, None, Vec::new());
    }

    /// Gives up a document, or all, since what it would say of a text that is out of step would be wrong.
    pub fn lose(&mut self, lost: Option<Uri>) {
        const MESSAGE: &str = "an edit could not be read, so this file is not analysed until it is opened again";
        let is_lost = |uri: &&Uri| lost.as_ref().is_none_or(|lost| lost == *uri);
        for uri in self.documents.keys().filter(is_lost).cloned().collect::<Vec<_>>() {
            self.forget(uri, None, vec![diagnostic_at(Range::default(), Severity::Error, Code::Setup, MESSAGE.into())]);
        }
    }

    fn refuse(&mut self, uri: Uri, version: i32) {
        let refusal = diagnostic_at(Range::default(), Severity::Error, Code::Limit, crate::too_large());
        self.forget(uri, Some(version), vec![refusal]);
    }

    fn forget(&mut self, uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        if self.documents.remove(&uri).is_some_and(|open| open.plan.is_some()) {
            self.load_projects(false);
        }
        self.tool_runs.cancel(&uri);
        self.scheduler.update(&uri, Vec::new(), |_| false);
        self.scheduler.examine(&uri, Vec::new(), |_| false);
        self.on_save.update(&uri, Vec::new(), |_| false);
        let _ = self.publisher.send(News::Diagnostics { uri, version, diagnostics });
    }
}
