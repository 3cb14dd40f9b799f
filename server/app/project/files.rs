//! Reads a project's files once, and remembers how they were.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3Default;

/// MLIR's largest `.td` file has 400 KB.
const MAX_BYTES: u64 = 16 << 20;

/// The time and size of each file and folder. `None` for one that is missing.
#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

impl Stamps {
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.into()).or_insert_with(|| stamp(path));
    }

    pub fn are_stale(&self) -> bool {
        self.0.iter().any(|(path, known)| stamp(path) != *known)
    }
}

#[derive(Default)]
pub struct Files {
    texts: BTreeMap<PathBuf, Result<Arc<str>, String>>,
    pub stamps: Stamps,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> Result<Arc<str>, String> {
        self.stamps.add(path);
        let read = || crate::input::read_small(path, MAX_BYTES).map(Arc::from).map_err(|error| error.to_string());
        self.texts.entry(path.into()).or_insert_with(read).clone()
    }

    /// Of all that has been read.
    pub fn hash(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        for (path, text) in &self.texts {
            hasher.update(path.as_os_str().as_encoded_bytes());
            hasher.update(text.as_deref().unwrap_or_default().as_bytes());
        }
        hasher.digest128()
    }
}
