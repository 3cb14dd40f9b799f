//! All that touches MLIR. It runs only in the worker process, because MLIR can crash or hang on half-typed text.

#![allow(unsafe_code)]

mod limits;
mod mlir;
mod parse;
mod shim;
mod verify;
mod worker;

pub use worker::serve;
