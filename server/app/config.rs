//! Finds and reads `mlir-analyzer.toml`.

use std::path::{Path, PathBuf};

use analysis::{Code, Config, Diagnostic, Severity};
use anyhow::{Result, bail};

/// A real one is a few lines.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct ConfigFile {
    pub path: PathBuf,
    pub text: String,
    pub config: Config,
    pub mistakes: Vec<Diagnostic>,
}

impl ConfigFile {
    /// The nearest one beside or above `file`.
    pub fn find(file: &Path) -> Option<Self> {
        let folder = folder_of(file)?;
        let path = folder.ancestors().map(|folder| folder.join(Config::FILE_NAME)).find(|path| path.is_file())?;
        let (text, (config, mistakes)) = match crate::input::read_small(&path, MAX_BYTES) {
            Ok(text) => (text.clone(), Config::parse(&text)),
            Err(error) => {
                let mistake = Diagnostic::new(
                    Default::default(),
                    Severity::Error,
                    Code::Configuration,
                    format!("cannot read it: {error}"),
                );
                (String::new(), (Config::default(), vec![mistake]))
            }
        };
        Some(Self { config: config.at(path.clone()), path, text, mistakes })
    }

    /// One line for each mistake, which says where it is.
    pub fn complaints(&self) -> Vec<String> {
        let line = |mistake: &Diagnostic| ropey::Rope::from_str(&self.text).byte_to_line(mistake.range.start) + 1;
        self.mistakes
            .iter()
            .map(|mistake| format!("{}:{}: {}", self.path.display(), line(mistake), mistake.message))
            .collect()
    }
}

/// The settings for a command's `file`. A mistake in them is an error, since it could hide what the user asked for.
pub fn for_command(file: &Path) -> Result<Config> {
    match ConfigFile::find(file) {
        Some(found) if !found.mistakes.is_empty() => bail!("{}", found.complaints().join("\nmlir-analyzer: ")),
        found => Ok(found.map(|found| found.config).unwrap_or_default()),
    }
}

/// The real path of the nearest folder around `file` that exists. A `..` must not lead through the folders it leaves.
pub fn folder_of(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.ancestors().find_map(|folder| folder.canonicalize().ok())
}

/// A path in the settings, which starts from their folder or, with `~/`, from the user's.
pub fn resolve(config: &Config, path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let folder = config.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    in_home.unwrap_or_else(|| folder.join(path)).components().collect()
}

/// For what mlir-analyzer keeps outside any project.
pub fn user_folders() -> xdg::BaseDirectories {
    xdg::BaseDirectories::with_prefix("mlir-analyzer")
}
