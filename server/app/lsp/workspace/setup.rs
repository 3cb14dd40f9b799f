//! Gives the open documents their settings, their projects' dialects and their tools.

use std::path::{Path, PathBuf};
use std::time::Instant;

use analysis::{Config, Contents};
use tower_lsp_server::gen_lsp_types::Uri;

use super::{News, Workspace};
use crate::config::ConfigFile;
use crate::lsp::convert::file_path;
use crate::lsp::options::Options;
use crate::lsp::tool_runs::Occasion;
use crate::project::Plan;
use crate::tool::{Trusted, Verdict};

/// A document from outside the workspace, such as a dump in a cache, gets the workspace's dialects if it has none.
fn plan_for(path: Option<&Path>, config: &Config, folders: &[PathBuf]) -> Option<Plan> {
    let is_outside = !folders.iter().any(|folder| path.is_some_and(|path| path.starts_with(folder)));
    let of_folder = |folder: &PathBuf| {
        let inside = folder.join(Config::FILE_NAME);
        Plan::of(&inside, &ConfigFile::find(&inside).map(|file| file.config).unwrap_or_default())
    };
    path.and_then(|path| Plan::of(path, config)).or_else(|| folders.iter().filter(|_| is_outside).find_map(of_folder))
}

impl Workspace {
    pub(super) fn set_up(&mut self, uri: &Uri, occasion: Occasion) {
        self.configure(uri);
        self.load_projects(false);
        self.ask_tool(uri, occasion);
    }

    /// Takes the editor's settings.
    pub fn set_options(&mut self, settings: &serde_json::Value) {
        let (options, complaints) = Options::read(settings);
        complaints.into_iter().for_each(|complaint| self.warn_once(complaint));
        let (old, own) = (std::mem::replace(&mut self.preferences.options, options), self.preferences);
        let lenses = (old.has_lenses != options.has_lenses && own.refreshes_lenses).then_some(News::LensesChanged);
        let hints = (old.has_hints != options.has_hints && own.refreshes_hints).then_some(News::HintsChanged);
        // Before the first document, the client may not be ready for a request.
        if old != options && !self.documents.is_empty() {
            lenses.into_iter().chain(hints).for_each(|news| drop(self.publisher.send(news)));
            self.reload_settings(false);
        }
    }

    /// `has_new_files` says that a project may have a file more.
    pub fn reload_settings(&mut self, has_new_files: bool) {
        for uri in self.documents.keys().cloned().collect::<Vec<_>>() {
            if self.configure(&uri) {
                self.ask_tool(&uri, Occasion::Open);
            }
        }
        self.load_projects(has_new_files);
    }

    /// Returns whether the document's tool is another than before.
    fn configure(&mut self, uri: &Uri) -> bool {
        let mut news = Vec::new();
        let mut config = self.settings.read(uri, self.preferences, &mut news);
        config.chip = config.chip.or(self.preferences.options.chip);
        news.into_iter().for_each(|news| drop(self.publisher.send(news)));
        let tool = Trusted::of(&config).and_then(|tool| tool.map_err(|reason| self.warn_once(reason)).ok());
        let Some(open) = self.documents.get_mut(uri) else { return false };
        open.plan = plan_for(file_path(uri).as_deref(), &config, &self.folders);
        let has_other_tool = open.tool != tool;
        if has_other_tool {
            self.tool_runs.cancel(uri);
            open.document.record_tool(&open.document.snapshot(), Vec::new());
            open.document.leave_verdict_to_tool(tool.as_ref().is_some_and(Trusted::replaces_verifier));
            open.tool = tool;
        }
        if has_other_tool || *open.document.config() != config {
            open.document.configure(config, None);
            open.due = Some(Instant::now());
        }
        has_other_tool
    }

    pub(super) fn load_projects(&mut self, reloads_all: bool) {
        self.projects.refresh(self.documents.values().filter_map(|open| open.plan.clone()).collect(), reloads_all);
        self.apply_projects();
    }

    /// Takes the projects as they are loaded now.
    pub fn apply_projects(&mut self) {
        self.projects.news().into_iter().for_each(|news| drop(self.publisher.send(news)));
        let mut changed = Vec::new();
        for (uri, open) in &mut self.documents {
            if open.document.set_catalogue(&self.projects.catalogue(open.plan.as_ref())) {
                changed.push(uri.clone());
            }
        }
        changed.iter().for_each(|uri| self.schedule(uri));
    }

    pub(super) fn ask_tool(&mut self, uri: &Uri, occasion: Occasion) {
        if let Some((open, tool)) = self.documents.get(uri).and_then(|open| Some((open, open.tool.as_ref()?))) {
            // A tool that replaces the verifier runs whenever that would.
            if tool.replaces_verifier() || (occasion == Occasion::Save && self.preferences.options.checks_on_save) {
                self.tool_runs.ask(uri, open.document.snapshot(), tool, occasion);
            }
        }
    }

    pub fn record_tool(&mut self, uri: &Uri, contents: &Contents, verdict: Verdict) {
        let Some(open) = self.documents.get_mut(uri) else { return };
        open.due = Some(Instant::now());
        if let Some(complaint) = verdict.record(contents, &mut open.document) {
            self.warn_once(complaint);
        }
    }

    fn warn_once(&mut self, message: String) {
        if self.notices.insert(message.clone()) {
            let _ = self.publisher.send(News::Warning(message));
        }
    }
}
