//! MLIR's bytecode. A worker converts it, since a damaged file can crash the reader.

use analysis::Worker;
use anyhow::{Result, bail, ensure};
use ir::{Failure, Request, Task};

pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ML\xEFR")
}

/// The text has the ops' locations.
pub fn to_text(bytes: Vec<u8>, worker: &mut impl Worker) -> Result<String> {
    ensure!(is_bytecode(&bytes), "it is not MLIR bytecode");
    let text =
        convert(&Request::new(String::new(), Task::FromBytecode(bytes)), "MLIR 22 cannot read this bytecode", worker)?;
    ensure!(text.len() <= analysis::MAX_FILE_BYTES, crate::too_large());
    Ok(String::from_utf8(text)?)
}

pub fn from_text(text: String, file_name: String, worker: &mut impl Worker) -> Result<Vec<u8>> {
    convert(&Request::new(text, Task::ToBytecode(file_name)), "only valid IR can be saved as bytecode", worker)
}

fn convert(request: &Request, complaint: &str, worker: &mut impl Worker) -> Result<Vec<u8>> {
    let response = match worker.ask(request) {
        Ok(response) => response,
        Err(Failure::Unavailable(reason)) => bail!(reason),
        Err(Failure::Crashed(how)) => bail!("{complaint}: MLIR crashed ({how})"),
        Err(_) => bail!("{complaint}: MLIR ran out of time or memory"),
    };
    if let Some(error) = response.diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
        let line = error.offset.and_then(|offset| request.text.get(..offset)).filter(|_| !request.text.is_empty());
        let line = line.map(|before| format!("line {}: ", before.matches('\n').count() + 1)).unwrap_or_default();
        bail!("{complaint}: {line}{}", error.message);
    }
    ensure!(!response.converted.is_empty(), "{complaint}");
    Ok(response.converted)
}
