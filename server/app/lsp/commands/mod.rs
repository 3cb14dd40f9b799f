//! The commands that lower, run or compare a document's text as it is in the editor. `docs/editors.md` describes their
//! messages.

mod listings;
mod run;
mod viewer;

use analysis::Program;
use ide::Action;
use ir::Emit;
use nvidia::Chip;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::gen_lsp_types::{Position, Uri};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::convert::{View, file_path};
use super::preferences::Preferences;
use crate::run::Device;
pub use listings::{Function, compare, preview, show};
pub use run::run;
pub use viewer::Viewer;

pub const ALL: [(&str, Action, &str); 6] = [
    ("mlir-analyzer.run", Action::Run, "Running"),
    ("mlir-analyzer.showNvvm", Action::Show(Emit::Nvvm), "Lowering to NVVM"),
    ("mlir-analyzer.showLlvm", Action::Show(Emit::Llvm), "Lowering to LLVM IR"),
    ("mlir-analyzer.showPtx", Action::Show(Emit::Ptx), "Lowering to PTX"),
    ("mlir-analyzer.previewPasses", Action::Preview, "Running passes"),
    ("mlir-analyzer.compareSnapshots", Action::CompareSnapshots, "Comparing snapshots"),
];

/// The name under which this client is offered a command.
pub fn name_of(action: Action, preferences: Preferences) -> String {
    let name = ALL.iter().find(|known| known.1 == action).map_or("", |known| known.0);
    if preferences.needs_unique_commands { format!("{name}.{}", std::process::id()) } else { name.into() }
}

/// A command's action and title, by either of its names.
pub fn named(name: &str) -> Option<(Action, &'static str)> {
    let plain = name.strip_suffix(&format!(".{}", std::process::id())).unwrap_or(name);
    ALL.iter().find(|known| known.0 == plain).map(|&(_, action, title)| (action, title))
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    File,
    Function,
}

#[derive(Clone, Deserialize)]
pub struct Arguments {
    pub uri: Uri,
    /// Says which chunk is meant.
    position: Option<Position>,
    chip: Option<String>,
    entry: Option<String>,
    #[serde(default)]
    time: bool,
    device: Option<Device>,
    checks: Option<bool>,
    /// In seconds.
    timeout: Option<f64>,
    pipeline: Option<String>,
    #[serde(default)]
    scope: Scope,
    /// Whether the server has the client open the result.
    #[serde(default)]
    pub show: bool,
}

impl Arguments {
    pub fn parse(arguments: Vec<Value>) -> Result<Self> {
        let first =
            arguments.into_iter().next().ok_or_else(|| Error::invalid_params("the command takes a document"))?;
        let first = if first.is_string() { json!({"uri": first}) } else { first };
        serde_json::from_value(first).map_err(|error| Error::invalid_params(error.to_string()))
    }

    fn chip(&self) -> Result<Option<Chip>> {
        self.chip.as_deref().map(str::parse).transpose().map_err(Error::invalid_params)
    }

    fn file_name(&self) -> String {
        file_path(&self.uri).map_or_else(|| self.uri.0.clone(), |path| path.display().to_string())
    }

    /// The chunk at the position, or else the first that can be run.
    fn program(&self, view: View) -> Program {
        let offset = self.position.map(|position| view.offset(position));
        let chosen = view.document.program_ranges().into_iter().rfind(|range| Some(range.start) <= offset);
        view.document
            .program(chosen.unwrap_or_else(|| view.document.range_to_run(self.entry.as_deref().unwrap_or("main"))))
    }
}
