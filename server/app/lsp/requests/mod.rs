//! Answers requests from the `ide` crate, in the protocol's terms.

pub mod actions;
pub mod completion;
pub mod navigation;
pub mod semantic;
pub mod structure;
pub mod symbols;
