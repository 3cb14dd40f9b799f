//! End-to-end tests. They drive the built executable, and are one binary so that MLIR is linked once.

mod check;
mod commands;
mod diagnostics;
mod drop_in;
mod editing;
mod editor_cases;
mod foreign;
mod formatting;
mod large;
mod limits;
mod lit;
mod lowering;
mod neovim;
mod on_save;
mod options;
mod protocol;
mod random_edits;
mod rules;
mod running;
mod saved_files;
mod simulator;
mod sparse;
mod staying_up;
mod support;
mod upstream;
