//! All that touches MLIR and LLVM. It runs only in processes of its own, because they can crash or hang on bad text.

#![allow(unsafe_code)]

mod codegen;
mod irdl;
mod isolate;
mod limits;
mod lower;
mod mlir;
mod parse;
mod run;
mod shim;
mod simulate;
mod tablegen;
mod verify;
mod worker;

pub use isolate::die_with_parent;
pub use limits::{confine, exit, give_back_large_blocks};
pub use lower::lower;
pub use run::run;
pub use tablegen::dump_records;
pub use worker::serve;

/// The version of LLVM, and so of MLIR, that is linked in.
pub fn llvm_version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}
