//! Dialect definitions, read from the TableGen records of MLIR's Operation Definition Specification (ODS).

mod model;
mod records;

pub use model::{Chips, Definition, Dialect, Enum, EnumCase, Field, Multiplicity, Op, Source};
pub use records::add_records;
