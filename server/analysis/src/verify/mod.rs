//! Gets MLIR's verdict on a unit.
//!
//! MLIR stops at its first error. To find the next, the op at fault is replaced by a *hole* and the unit is sent again.
//! The first round sends the user's text unchanged unless it is foreign or its braces do not match, so the first error
//! is the one that `mlir-opt` gives. Later ones are reported only where a hole cannot have caused them.

mod assembled;
mod blame;
pub(crate) mod braces;
mod draft;
mod foreign;
mod judge;
mod oracle;
mod probe;
mod rounds;
pub(crate) mod trust;
mod weights;

use std::sync::Arc;

use syntax::{NodeId, TextRange, TokenId, Tree};

pub(crate) use assembled::{Assembled, Patch, Spot};
pub(crate) use judge::rounds_for;
pub use judge::{Goal, Judge, Worker};
pub use oracle::{OpFacts, OpTypes, Oracle, Printed};
pub use probe::Probe;

use crate::{Code, Original, Respelling, Severity};

/// The longest message, in bytes.
const MAX_MESSAGE: usize = 2000;

/// All that is wrong with a unit. Its ranges are relative to the unit's pieces.
#[derive(Clone, Default)]
pub struct Verdict {
    pub(crate) findings: Vec<Finding>,
    pub(crate) digest: Option<Arc<Digest>>,
    /// MLIR had an error that is not reported, since it may come from a hole or a foreign op.
    pub(crate) has_withheld: bool,
    /// More rounds are to come.
    pub(crate) is_partial: bool,
    /// It says nothing about the text, and must not be remembered.
    pub(crate) is_accidental: bool,
}

impl Verdict {
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }
}

/// A unit's IR, with a hole for each op that is broken or foreign.
pub(crate) struct Digest {
    pub summary: ir::summary::PackedSummary,
    /// Leads back from the summary's offsets. It has no text.
    pub assembled: Assembled,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub piece: usize,
    pub range: TextRange,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub notes: Vec<Note>,
    pub subject: Subject,
    pub mend: Option<rules::Mend<TextRange>>,
    pub respelling: Option<Respelling>,
    /// With the piece that each of its offsets is in.
    pub original: Option<(Original, Vec<usize>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub piece: usize,
    pub range: TextRange,
    pub message: String,
}

/// What the rest of the file may have more to say about.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Nothing,
    Op(NodeId),
    Alias(TokenId),
    /// A dialect that MLIR lacks. Unless it is in custom syntax, `--allow-unregistered-dialect` would let it through.
    Dialect {
        name: String,
        is_custom: bool,
        /// The project's `.td` files define it.
        is_described: bool,
    },
    /// An op that MLIR's `transform` dialect lacks, which any project may add to it.
    Extension,
    /// A container without its closing brace.
    Unclosed,
    /// Any other brace that is missing or stray.
    Braces,
}

impl Finding {
    pub fn error(piece: usize, range: TextRange, code: Code, message: String) -> Self {
        Self {
            piece,
            range,
            severity: Severity::Error,
            code,
            message,
            notes: Vec::new(),
            subject: Subject::Nothing,
            mend: None,
            respelling: None,
            original: None,
        }
    }

    /// The same finding in a unit that has only the tree `to`. `place` leads there from its own piece's tree.
    pub fn moved(&self, from: &Tree, to: &Tree, place: impl Fn(TextRange) -> Option<TextRange>) -> Option<Self> {
        let range = place(self.range)?;
        let of_piece = |piece, own| (piece == self.piece).then(|| place(own)).flatten();
        let token = |own: TokenId| to.token_from(place(from.range(own))?.start);
        let mut moved = Self { piece: 0, range, ..self.clone() };
        moved.subject = match self.subject {
            Subject::Op(node) => Subject::Op(to.node_at(token(from.node(node).tokens().start)?)?),
            Subject::Alias(own) => Subject::Alias(token(own)?),
            _ => moved.subject,
        };
        for note in &mut moved.notes {
            (note.piece, note.range) = (0, of_piece(note.piece, note.range).unwrap_or(range));
        }
        moved.mend = moved.mend.and_then(|mend| mend.moved(&place));
        moved.respelling = moved.respelling.and_then(|own| Some(Respelling { range: place(own.range)?, ..own }));
        for (wording, piece) in moved.original.iter_mut().flat_map(|(own, pieces)| own.parts.iter_mut().zip(pieces)) {
            let piece = std::mem::take(piece);
            wording.offset = wording.offset.map(|own| of_piece(piece, TextRange::empty(own)).unwrap_or(range).start);
        }
        Some(moved)
    }

    /// Whether it holds where a project's own tool takes the place of MLIR 22.
    pub fn is_certain_in_any_version(&self) -> bool {
        matches!(self.subject, Subject::Unclosed | Subject::Braces)
    }

    fn messages(&mut self) -> impl Iterator<Item = &mut String> {
        std::iter::once(&mut self.message).chain(self.notes.iter_mut().map(|note| &mut note.message))
    }

    fn shorten(&mut self) {
        for message in self.messages() {
            if message.len() > MAX_MESSAGE {
                message.truncate(message.floor_char_boundary(MAX_MESSAGE));
                message.push('…');
            }
        }
    }
}
