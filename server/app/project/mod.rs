//! Loads a project's own dialects from its `.td` and IRDL files. None of this runs a program that the project names.

mod compile_commands;
mod files;
mod includes;
mod irdl;
mod records;
mod repair;
mod tablegen;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use analysis::Config;
use dialects::{Catalogue, Dialect};
use serde::{Deserialize, Serialize};

pub use compile_commands::FILE_NAME as COMPILE_COMMANDS;
use files::Files;

/// Which files a document's dialects come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    tablegen: Vec<PathBuf>,
    include: Vec<PathBuf>,
    compile_commands: Vec<PathBuf>,
    irdl: Vec<PathBuf>,
}

pub struct Project {
    pub catalogue: Arc<Catalogue>,
    pub problems: Vec<Problem>,
    stamps: files::Stamps,
}

/// Why a file, or a part of one, is not loaded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub path: PathBuf,
    /// From 1.
    pub line: Option<u32>,
    pub message: String,
}

impl Problem {
    fn new(path: &Path, line: Option<u32>, message: String) -> Self {
        Self { path: path.into(), line, message }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        write!(formatter, "{}{line}: {}", self.path.display(), self.message)
    }
}

impl Plan {
    /// `None` if the document has MLIR's dialects alone.
    pub fn of(document: &Path, config: &Config) -> Option<Self> {
        let resolve =
            |paths: &Vec<String>| paths.iter().map(|path| crate::config::resolve(config, path)).collect::<Vec<_>>();
        let named = &config.dialects;
        let search =
            || Vec::from_iter(crate::config::folder_of(document).and_then(|folder| compile_commands::find(&folder)));
        let plan = Self {
            tablegen: resolve(&named.tablegen),
            include: resolve(&named.include),
            compile_commands: named.compile_commands.as_ref().map_or_else(search, resolve),
            irdl: resolve(&named.irdl),
        };
        (plan.tablegen.len() + plan.compile_commands.len() + plan.irdl.len() > 0).then_some(plan)
    }

    pub fn load(&self) -> Project {
        let mut loader = Loader::default();
        let irdl = irdl::load(&self.irdl, &mut loader);
        tablegen::load(self, &mut loader);
        let Loader { files, dialects, mut problems } = loader;
        problems.sort();
        problems.dedup();
        Project { catalogue: Arc::new(Catalogue::new(dialects, irdl, files.hash())), problems, stamps: files.stamps }
    }
}

impl Project {
    /// Whether one of its files has changed.
    pub fn is_stale(&self) -> bool {
        self.stamps.are_stale()
    }

    /// Such as `tt (51 ops)`, for each dialect.
    pub fn summary(&self) -> String {
        let describe =
            |dialect: &Dialect| format!("{} ({})", dialect.name, crate::output::count(dialect.ops.len(), "op"));
        self.catalogue.project().values().map(describe).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Default)]
struct Loader {
    files: Files,
    dialects: BTreeMap<String, Dialect>,
    problems: Vec<Problem>,
}

impl Loader {
    /// Says why, if it cannot be read.
    fn read(&mut self, path: &Path) -> Option<Arc<str>> {
        let complain = |reason| self.problems.push(Problem::new(path, None, format!("cannot read it: {reason}")));
        self.files.read(path).map_err(complain).ok()
    }

    fn add(&mut self, dialect: Dialect) {
        match self.dialects.get_mut(&dialect.name) {
            Some(known) => known.merge(dialect),
            None => _ = self.dialects.insert(dialect.name.clone(), dialect),
        }
    }
}
