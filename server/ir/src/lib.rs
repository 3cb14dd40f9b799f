//! The messages that pass between the server and its MLIR worker. Offsets count bytes in the request's text.

mod lowering;
pub mod pipeline;
mod running;
pub mod summary;

use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use lowering::*;
pub use running::*;

/// The longest message, type or printed op that a worker sends.
pub const MAX_TEXT: usize = 4000;
/// See [`Request::is_last`].
pub const LAST_REQUEST: usize = 2 << 20;
/// The status of a worker that ran out of memory.
pub const OUT_OF_MEMORY_STATUS: i32 = 86;
/// The status of a worker that was printing without end, as aliases that double each other make it do.
pub const ENDLESS_TEXT_STATUS: i32 = 87;
pub const PANIC_STATUS: i32 = 88;
/// MLIR's message for a value without a definition. The worker reports it and carries on.
pub const UNDECLARED_VALUE: &str = "use of undeclared SSA value name";
pub const UNDEFINED_BLOCK: &str = "reference to an undefined block";
/// In text from the worker a value is `%`, this prefix, the offset of its op's name or its own, and `_`.
pub const VALUE_PREFIX: &str = "at";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub text: String,
    pub task: Task,
    /// The texts of the IRDL files whose dialects MLIR is to know.
    pub irdl: Vec<String>,
    /// Makes a large text a fifth quicker to verify if it is valid, and much slower if it is not.
    pub is_likely_valid: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Verify,
    /// Verify, and give a summary if that succeeds.
    Summarize,
    /// The text is several in a row. Parse each, and describe one op in it, which is printed if a form is given.
    Describe(Vec<OpText>, Option<Form>),
    Lower(Lowering),
    /// The text is an IRDL file. Say why its dialects cannot be loaded, if they cannot.
    TryIrdl,
    /// Print this bytecode as text.
    FromBytecode(Vec<u8>),
    /// Ops without a `loc(...)` are given their places in a file of this name.
    ToBytecode(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OpText {
    pub length: usize,
    /// Where the op's name stands in its own text.
    pub name: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Generic, without large constants or what the regions hold.
    Brief,
    Generic,
    Custom,
}

/// The processor time and memory for verifying so many bytes. MLIR reads about 10 MB a second, so both leave it ten
/// times what it needs.
pub fn verifying_limits(bytes: usize) -> (Duration, u64) {
    (Duration::from_secs(3) + Duration::from_micros(bytes as u64), (1 << 30) + 200 * bytes as u64)
}

impl Request {
    pub fn new(text: String, task: Task) -> Self {
        Self { text, task, irdl: Vec::new(), is_likely_valid: false }
    }

    /// Whether its worker is to be replaced afterwards. Freeing so much IR takes longer, and gives no memory back.
    pub fn is_last(&self) -> bool {
        self.text.len() >= LAST_REQUEST
    }

    fn limits(&self) -> (Duration, u64) {
        let (time, memory) = verifying_limits(self.text.len());
        match &self.task {
            // Bytecode is several times as dense as its text.
            Task::FromBytecode(bytes) => verifying_limits(10 * bytes.len()),
            Task::Lower(_) => (time + REPORT_TIME_LIMIT * 2, memory * 8),
            _ => (time, memory),
        }
    }

    pub fn processor_time_limit(&self) -> Duration {
        self.limits().0
    }

    pub fn memory_limit(&self) -> u64 {
        self.limits().1
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Response {
    pub diagnostics: Vec<Diagnostic>,
    /// Where parsing failed: the sorted offsets of the names of the ops and aliases that were read to their end.
    pub completed: Vec<usize>,
    pub summary: Option<summary::PackedSummary>,
    pub descriptions: Vec<Option<Description>>,
    /// The text or the bytecode, unless there is an error.
    pub converted: Vec<u8>,
    pub lowered: Option<Lowered>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Parser,
    Verifier,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    pub phase: Phase,
    pub is_error: bool,
    pub offset: Option<usize>,
    pub message: String,
    /// The message and the notes as `mlir-opt` words them, where the values in them have been renamed.
    pub plain_wording: Option<Vec<String>>,
    pub notes: Vec<Note>,
    /// The operands and results of the op that failed verification.
    pub operands: Vec<Value>,
    pub results: Vec<Value>,
}

impl Diagnostic {
    pub fn error(phase: Phase, offset: Option<usize>, message: String) -> Self {
        Self {
            phase,
            is_error: true,
            offset,
            message,
            plain_wording: None,
            notes: Vec::new(),
            operands: Vec::new(),
            results: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub offset: Option<usize>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    /// Where the defining op's name stands, or the argument, or the first use of a value without a definition.
    pub offset: Option<usize>,
    pub result_number: usize,
    pub type_text: String,
}

/// An op as MLIR parsed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    pub printed: Listing,
    pub operands: Vec<Value>,
    /// How many operands each declared one has, where the op records that.
    pub operand_segments: Option<Vec<usize>>,
    pub results: Vec<Value>,
    /// The arguments of the blocks in the op's regions.
    pub arguments: Vec<Value>,
}

/// Why a worker gave no response.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// MLIR died on this text; the string says how.
    Crashed(String),
    OutOfTime,
    OutOfMemory,
    EndlessText,
    /// Something other than the text is at fault; the string says what.
    Unavailable(String),
    /// The response is no longer wanted.
    Cancelled,
}

pub fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).map_err(io::Error::other)?;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut frame = vec![0; u32::from_le_bytes(length) as usize];
    stream.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}
