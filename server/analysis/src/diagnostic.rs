use ir::{Check, Phase};
use rules::{Mend, Rule};
use syntax::TextRange;

use crate::SourceLocation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Syntax,
    Verifier,
    VerifierCrash,
    Limit,
    UnknownDialect,
    Configuration,
    UnmetAnnotation,
    /// A rule has found it, or MLIR has and it is of that rule's kind.
    Rule(&'static Rule),
    Lowering,
    /// The project's own tool has said it.
    Tool,
    Ptxas,
    Run,
    Setup,
    Check(Check),
}

impl Code {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Verifier => "verifier",
            Self::VerifierCrash => "verifier-crash",
            Self::Limit => "limit",
            Self::UnknownDialect => "unknown-dialect",
            Self::Configuration => "configuration",
            Self::UnmetAnnotation => "unmet-annotation",
            Self::Rule(rule) => rule.code,
            Self::Check(Check::AddressSpace) => "address-space",
            Self::Lowering => "lowering",
            Self::Tool => "tool",
            Self::Ptxas => "ptxas",
            Self::Run => "run",
            Self::Setup => "setup",
            Self::Check(Check::OutOfBounds) => "out-of-bounds",
            Self::Check(Check::Misaligned) => "misaligned",
            Self::Check(Check::UseAfterFree) => "use-after-free",
            Self::Check(Check::HostMemory) => "host-memory",
            Self::Check(Check::Race) => "data-race",
            Self::Check(Check::Uninitialized) => "uninitialized",
            Self::Check(Check::DivergentBarrier) => "divergent-barrier",
            Self::Check(Check::Deadlock) => "deadlock",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub range: TextRange,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub related: Vec<Related>,
    pub mend: Option<Mend<TextRange>>,
    pub respelling: Option<Respelling>,
    /// `None` unless it is MLIR's own.
    pub original: Option<Original>,
}

impl Diagnostic {
    pub fn new(range: TextRange, severity: Severity, code: Code, message: String) -> Self {
        Self { range, severity, code, message, related: Vec::new(), mend: None, respelling: None, original: None }
    }
}

/// What a "did you mean" offers for the text at `range`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Respelling {
    pub range: TextRange,
    pub choices: Vec<String>,
}

/// A diagnostic as `mlir-opt` gives it, which is what a lit test's annotation must match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    pub phase: Phase,
    /// Whether it was found only by stepping over another error, at which `mlir-opt` stops.
    pub is_later: bool,
    /// The message itself comes first. A parser may add errors for the type or op around the fault.
    pub parts: Vec<Wording>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    /// `None` where MLIR gives no place in this file, as for an op with a `loc(...)`.
    pub offset: Option<usize>,
    pub text: String,
    pub is_note: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub target: Target,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Here(TextRange),
    Elsewhere(SourceLocation),
}
