//! LLVM's TableGen parser. It ends the process on some errors, so it has one of its own.

use std::time::Duration;

use crate::mlir::string_ref;
use crate::{limits, shim};

/// The largest of MLIR's own files takes a second and 100 MB.
const PROCESSOR_TIME: Duration = Duration::from_secs(10);
const MEMORY: u64 = 2 << 30;

/// Does what `llvm-tblgen --dump-json` does with `text`, whose includes are in the current folder.
pub fn dump_records(text: &str) -> bool {
    limits::prepare();
    limits::restrict(PROCESSOR_TIME, MEMORY);
    // SAFETY: the shim copies the text.
    unsafe { shim::analyzerDumpRecords(string_ref(text)) }
}
