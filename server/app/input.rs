//! Finds and reads the files that a command is given.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use analysis::MAX_FILE_BYTES;
use anyhow::{Result, anyhow, ensure};
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use crate::bytecode;
use crate::supervisor::Supervisor;

/// Triton names its stages' files so.
pub const TEXT: [&str; 3] = ["mlir", "ttgir", "ttir"];
pub const BYTECODE: [&str; 1] = ["mlirbc"];

pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub size: u64,
}

/// The files that `paths` name, and those with these `extensions` in the folders among them, each once.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Vec<Result<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if path != Path::new("-") && path.is_dir() {
            inputs.extend(search(path, extensions));
        } else {
            inputs.push(Ok(Input::named(path)));
        }
    }
    let mut seen = FxHashSet::default();
    inputs.retain(|input| input.as_ref().map_or(true, |input| seen.insert(input.path.clone())));
    inputs
}

/// Leaves out hidden files and folders, and does not follow links to folders.
pub fn files_in(folder: &Path, extensions: &[&str]) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)) && path.is_file()
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(move |entry| !is_hidden(entry));
    entries.map(|entry| entry.map(DirEntry::into_path)).filter(move |path| path.as_ref().map_or(true, is_wanted))
}

fn search(folder: &Path, extensions: &[&str]) -> Vec<Result<Input>> {
    let input = |path: walkdir::Result<_>| {
        path.map(Input::at).map_err(|error| anyhow!("cannot search {}: {error}", folder.display()))
    };
    let found: Vec<_> = files_in(folder, extensions).map(input).collect();
    if found.is_empty() { vec![Err(anyhow!("there are no .mlir files in {}", folder.display()))] } else { found }
}

impl Input {
    /// A file, or `-`.
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self { path: None, size: 0 } } else { Self::at(path.into()) }
    }

    fn at(path: PathBuf) -> Self {
        Self { size: path.metadata().map_or(0, |metadata| metadata.len()), path: Some(path) }
    }

    /// Standard input counts as a file in the current folder.
    pub fn place(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn config(&self) -> Result<analysis::Config> {
        crate::config::for_command(self.place())
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    /// The text without its byte order mark, which takes no column, or that of bytecode. `None` if there is too much.
    pub fn read(&self) -> Result<Option<String>> {
        let Some(bytes) = self.read_bytes()? else { return Ok(None) };
        let mut text = if bytecode::is_bytecode(&bytes) {
            bytecode::to_text(bytes, &mut Supervisor::default())?
        } else {
            decode(bytes)?
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(Some(text))
    }

    /// `None` if there are too many.
    pub fn read_bytes(&self) -> Result<Option<Vec<u8>>> {
        if self.size > MAX_FILE_BYTES as u64 {
            return Ok(None);
        }
        let stream: Box<dyn Read> = match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(std::io::stdin()),
        };
        let mut bytes = Vec::with_capacity(self.size as usize + 1);
        let count = stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok((count <= MAX_FILE_BYTES).then_some(bytes))
    }
}

/// The text of a file of settings or definitions, without its byte order mark. A pipe or device could be endless.
pub fn read_small(path: &Path, limit: u64) -> Result<String> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= limit, "it is larger than {} MiB", limit >> 20);
    Ok(decode(std::fs::read(path)?)?.trim_start_matches('\u{feff}').into())
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        anyhow!(
            "it is not valid UTF-8 (byte 0x{:02X} on line {line}); save it as UTF-8 text",
            error.as_bytes()[valid.len()]
        )
    })
}
