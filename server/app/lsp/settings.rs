//! Gives documents their `mlir-analyzer.toml`, and shows the mistakes in one on that file.

use std::path::PathBuf;

use analysis::{Config, Document};
use rustc_hash::FxHashMap;
use tower_lsp_server::gen_lsp_types::Uri;

use super::convert::{View, file_path, file_uri};
use super::preferences::Preferences;
use super::workspace::News;
use crate::config::ConfigFile;

/// The files that have mistakes, as they were when those were shown.
#[derive(Default)]
pub struct Settings {
    faulty: FxHashMap<PathBuf, ConfigFile>,
}

fn publication(file: &ConfigFile, preferences: Preferences) -> Option<News> {
    let (uri, document) = (file_uri(&file.path)?, Document::new(file.text.clone()));
    let view = View { uri: &uri, document: &document, preferences };
    let diagnostics = file.mistakes.iter().map(|mistake| view.diagnostic(mistake.clone())).collect();
    Some(News::Diagnostics { uri, version: None, diagnostics })
}

impl Settings {
    /// Reads the settings of the document at `uri` anew. What is right in a faulty file still applies.
    pub fn read(&mut self, uri: &Uri, preferences: Preferences, news: &mut Vec<News>) -> Config {
        for (_, file) in self.faulty.extract_if(|path, _| !path.is_file()) {
            news.extend(publication(&ConfigFile { mistakes: Vec::new(), ..file }, preferences));
        }
        let Some(file) = file_path(uri).and_then(|path| ConfigFile::find(&path)) else { return Config::default() };
        let shown = if file.mistakes.is_empty() {
            self.faulty.remove(&file.path)
        } else {
            self.faulty.insert(file.path.clone(), file.clone())
        };
        if shown.map(|shown| shown.mistakes).unwrap_or_default() != file.mistakes {
            news.extend(publication(&file, preferences));
            news.extend(file.complaints().into_iter().next().map(News::Warning));
        }
        file.config
    }
}
