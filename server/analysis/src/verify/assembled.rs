//! A text that is put together from pieces and patches, with the map back to the pieces.

use syntax::{TextRange, Tree};

/// An offset in a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub piece: usize,
    pub offset: usize,
}

pub struct Patch {
    pub range: TextRange,
    pub text: String,
}

struct Span {
    /// Where it starts in the assembled text.
    start: usize,
    piece: usize,
    origin: TextRange,
    is_copy: bool,
}

#[derive(Default)]
pub struct Assembled {
    pub text: String,
    spans: Vec<Span>,
}

impl Assembled {
    /// Appends the part `range` of a piece's text. A patch inside an earlier one is ignored.
    pub fn push(&mut self, piece: usize, tree: &Tree, range: TextRange, mut patches: Vec<Patch>) {
        // At one place, insertions come first, and then the longest replacement.
        patches.sort_by_key(|patch| (patch.range.start, !patch.range.is_empty(), std::cmp::Reverse(patch.range.end)));
        let mut append = |origin: TextRange, replacement: Option<&str>| {
            self.spans.push(Span { start: self.text.len(), piece, origin, is_copy: replacement.is_none() });
            match replacement {
                Some(text) => self.text.push_str(text),
                None => self.text.extend(tree.text().parts_in(origin).map(|(_, part)| part)),
            }
        };
        let mut copied_to = range.start;
        for patch in &patches {
            if patch.range.start >= copied_to {
                append(TextRange::new(copied_to, patch.range.start), None);
                append(patch.range, Some(&patch.text));
                copied_to = patch.range.end;
            }
        }
        append(TextRange::new(copied_to, range.end), None);
        self.text.push('\n');
    }

    fn span_at(&self, offset: usize) -> Option<&Span> {
        self.spans.get(self.spans.partition_point(|span| span.start <= offset).checked_sub(1)?)
    }

    /// Where `offset` came from. Replaced text leads to the start of what it replaced.
    pub fn origin(&self, offset: usize) -> Option<Spot> {
        let span = self.span_at(offset)?;
        let inside = if span.is_copy { offset - span.start } else { 0 };
        Some(Spot { piece: span.piece, offset: (span.origin.start + inside).min(span.origin.end) })
    }

    /// Whether the user wrote the text at `offset`.
    pub fn is_original(&self, offset: usize) -> bool {
        self.span_at(offset).is_some_and(|span| span.is_copy)
    }

    /// Where `spot` went, unless it is inside replaced text.
    pub fn offset_of(&self, spot: Spot) -> Option<usize> {
        let is_inside = |span: &Span| span.origin.start <= spot.offset && spot.offset < span.origin.end;
        let span = self.spans.iter().find(|span| span.piece == spot.piece && is_inside(span))?;
        (span.is_copy || span.origin.start == spot.offset).then(|| span.start + spot.offset - span.origin.start)
    }
}
