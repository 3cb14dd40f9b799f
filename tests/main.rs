//! End-to-end tests. They drive the built executable, and are one binary so that MLIR is linked once.

mod check;
mod diagnostics;
mod editor_cases;
mod limits;
mod neovim;
mod protocol;
mod random_edits;
mod support;
