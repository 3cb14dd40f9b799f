//! Loads each project among `check`'s files once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::input::Input;
use crate::project::{Plan, Project};

/// By the folders of the files that they are for.
pub struct Projects(FxHashMap<Option<PathBuf>, Option<Arc<Project>>>);

fn folder(input: &Input) -> Option<PathBuf> {
    input.path.as_deref().and_then(Path::parent).map(Path::to_owned)
}

impl Projects {
    /// Says what does not load. A mistake in the settings is told with their files.
    pub fn load<'a>(inputs: impl Iterator<Item = &'a Input>) -> Self {
        let (mut by_folder, mut by_plan) = (FxHashMap::default(), FxHashMap::default());
        let load = |plan: &Plan| {
            let project = plan.load();
            project.problems.iter().for_each(|problem| eprintln!("mlir-analyzer: {problem}"));
            Arc::new(project)
        };
        for input in inputs {
            by_folder.entry(folder(input)).or_insert_with(|| {
                let plan = Plan::of(input.place(), &input.config().ok()?)?;
                Some(by_plan.entry(plan).or_insert_with_key(load).clone())
            });
        }
        Self(by_folder)
    }

    pub fn of(&self, input: &Input) -> Option<&Project> {
        self.0.get(&folder(input))?.as_deref()
    }
}
