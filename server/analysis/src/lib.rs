//! What is known about one document: its items and names in a salsa database, the units that MLIR must judge, and the
//! diagnostics that their verdicts add up to.
//!
//! Nothing here waits for the worker inside a query. A [`Document`] hands out self-contained [`Unit`]s, a [`Judge`]
//! turns them into [`Verdict`]s on any thread, and the document takes those back. The rules' [`Examination`]s go the
//! same way.

mod config;
mod contents;
mod database;
mod deep;
mod diagnostic;
mod directives;
mod document;
mod examine;
mod explain;
mod index;
mod interface;
mod ledger;
pub mod lit;
mod locations;
mod logs;
mod mentions;
mod program;
mod report;
mod resolve;
mod shape;
mod suggest;
pub mod symbols;
pub mod tool;
pub mod types;
mod unit;
mod users;
mod verify;
mod window;

pub use config::{Config, DialectFiles, Tool, rule_named};
pub use contents::{Contents, Place};
pub use deep::{Excerpt, launches};
pub use diagnostic::{Code, Diagnostic, Original, Related, Respelling, Severity, Target, Wording};
pub use document::{Document, MAX_FILE_BYTES};
pub use examine::{Examination, Outcome, Ticket};
pub use interface::canonical_name;
pub use locations::SourceLocation;
pub use program::Program;
pub use unit::{Fingerprint, Unit};
pub use verify::{Goal, Judge, OpFacts, OpTypes, Oracle, Printed, Probe, Verdict, Worker};

#[cfg(test)]
mod tests;
