//! Looks names up in MLIR's dialects, and then in a project's.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Definition, Dialect, Op};

/// The dialects that a document can use.
#[derive(Debug, Default)]
pub struct Catalogue {
    /// Under the name of one of MLIR's dialects stands what the project adds to it.
    project: BTreeMap<String, Dialect>,
    irdl: Irdl,
    fingerprint: u128,
}

/// The dialects that the worker verifies with a project's IRDL files.
#[derive(Clone, Debug, Default)]
pub struct Irdl {
    pub texts: Vec<Arc<str>>,
    pub dialects: Vec<String>,
}

/// Equal fingerprints stand for equal contents.
impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Catalogue {}

impl Catalogue {
    /// MLIR 22's dialects alone.
    pub fn upstream() -> &'static Self {
        static UPSTREAM: Catalogue = Catalogue {
            project: BTreeMap::new(),
            irdl: Irdl { texts: Vec::new(), dialects: Vec::new() },
            fingerprint: 0,
        };
        &UPSTREAM
    }

    /// `fingerprint` is a hash of the files that these come from.
    pub fn new(project: BTreeMap<String, Dialect>, irdl: Irdl, fingerprint: u128) -> Self {
        Self { fingerprint: if project.is_empty() { 0 } else { fingerprint }, project, irdl }
    }

    pub fn fingerprint(&self) -> u128 {
        self.fingerprint
    }

    pub fn irdl(&self) -> &Irdl {
        &self.irdl
    }

    /// Whether the worker knows the dialect.
    pub fn is_verified(&self, name: &str) -> bool {
        crate::is_known(name) || self.irdl.dialects.iter().any(|own| own == name)
    }

    pub fn project(&self) -> &BTreeMap<String, Dialect> {
        &self.project
    }

    /// The project's come first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.project.keys().map(String::as_str).filter(|name| !crate::is_known(name));
        own.chain(crate::names().map(|name| -> &str { name }))
    }

    pub fn dialect(&self, name: &str) -> Option<&Dialect> {
        self.parts(name).next()
    }

    /// MLIR's part of a dialect, and the project's.
    pub fn parts<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Dialect> + use<'a> {
        crate::dialect(name).into_iter().chain(self.project.get(name))
    }

    /// The part of its dialect that has `op`, and so its enums.
    pub fn dialect_of(&self, op: &Op) -> Option<&Dialect> {
        let (prefix, name) = op.name.split_once('.')?;
        self.parts(prefix).find(|part| part.ops.contains_key(name))
    }

    /// Looks up `dialect.op`.
    pub fn op(&self, name: &str) -> Option<&Op> {
        let (prefix, name) = name.split_once('.')?;
        self.op_in(prefix, name)
    }

    pub fn op_in(&self, dialect: &str, name: &str) -> Option<&Op> {
        self.parts(dialect).find_map(|part| part.ops.get(name))
    }

    /// Looks up `!dialect.type`, `#dialect.attribute`, or the keyword of a built-in type or attribute.
    pub fn definition(&self, written: &str) -> Option<(&Dialect, &Definition)> {
        let Some(qualified) = written.strip_prefix(['!', '#']) else { return crate::builtin_definition(written) };
        let (prefix, name) = qualified.split_once('.')?;
        self.parts(prefix).find_map(|part| {
            Some((part, if written.starts_with('!') { &part.types } else { &part.attributes }.get(name)?))
        })
    }
}
