//! The project's own tool, such as `triton-opt`: which text it is given, and what its output adds to a document.
//!
//! Each chunk is a run of its own. So the tool needs no flag that versions of MLIR differ in, a crash costs one chunk,
//! and a chunk that has not changed need not be run again.

mod output;

use syntax::{TextRange, TokenKind, Tree};

use crate::program::op_header;
use crate::unit::Piece;
use crate::{Code, Contents, Diagnostic, Document, Related, Severity, Target, lit, types};
pub use output::{Message, read};

pub struct Question {
    pub text: String,
    /// Whether the file's `RUN:` lines allow unregistered dialects.
    pub allows_unregistered: bool,
    range: TextRange,
}

impl Contents {
    /// A snapshot of a pass dump may lack its module, so there are none for those.
    pub fn questions_for_tool(&self) -> Vec<Question> {
        let allows_unregistered = lit::Commands::of(self).allow_unregistered_dialects();
        let question = |items: std::ops::Range<usize>| {
            let program = self.program(self.range_of_items(items));
            Question {
                text: program.text[program.text.len() - program.range.len()..].into(),
                allows_unregistered,
                range: program.range,
            }
        };
        let has_code = |items: &std::ops::Range<usize>| items.clone().any(|item| !self.tree(item).tokens().is_empty());
        self.all_chunks()
            .filter(|items| !self.index().chunk_of(items.start).is_dump)
            .filter(has_code)
            .map(question)
            .collect()
    }

    /// The question's text with spaces for the locations of its ops and arguments, if it has any. MLIR reports an op
    /// at its `loc(...)`, which is not in this file.
    pub fn without_locations(&self, question: &Question) -> Option<String> {
        let mut text = question.text.clone().into_bytes();
        for item in self.items_in(question.range).filter(|&item| self.start(item) < question.range.end) {
            let tree = self.tree(item);
            for range in locations(tree).map(|range| range.shifted(self.start(item))) {
                let own = &mut text[range.start - question.range.start..range.end - question.range.start];
                own.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            }
        }
        String::from_utf8(text).ok().filter(|text| *text != question.text)
    }

    /// A message without a place is put on the chunk's first op.
    pub fn tool_diagnostic(&self, question: &Question, message: &Message) -> Diagnostic {
        let first_op = || {
            let item = self.items_in(question.range).find(|&item| self.tree(item).op_name(0).is_some())?;
            Some(self.start(item) + self.tree(item).range(self.tree(item).node(0).name()?).start)
        };
        let offset = message.offset.map(|offset| question.range.start + offset).or_else(first_op);
        let range = self.token_near(offset.unwrap_or(question.range.start), question.range);
        let related = message.notes.iter().map(|note| Related {
            target: Target::Here(
                note.offset.map_or(range, |own| self.token_near(question.range.start + own, question.range)),
            ),
            message: note.text.clone(),
        });
        Diagnostic {
            related: related.collect(),
            ..Diagnostic::new(range, message.severity, Code::Tool, message.text.clone())
        }
    }

    /// MLIR points at a token, or just past the one after which it missed something.
    fn token_near(&self, offset: usize, chunk: TextRange) -> TextRange {
        let found = || {
            let mut items = (0..=self.item_at(offset.min(chunk.end - 1))?).rev();
            let (item, token) =
                items.find_map(|item| Some((item, self.tree(item).token_from(offset - self.start(item))?)))?;
            let tree = self.tree(item);
            let tokens =
                if tree.kind(token) == TokenKind::Value { tree.value_use(token) } else { types::extent(tree, token) };
            let is_short = !tree.span_text(tokens.clone()).contains('\n');
            Some(if is_short { tree.span(tokens) } else { tree.range(token) }.shifted(self.start(item)))
        };
        found().filter(|range| range.start >= chunk.start).unwrap_or(TextRange::empty(offset))
    }
}

/// Each `loc(...)` that is not the value of an alias or an attribute.
fn locations(tree: &Tree) -> impl Iterator<Item = TextRange> {
    let count = if tree.kind == syntax::ItemKind::Alias { 0 } else { tree.tokens().len() };
    let is_value = |token| {
        matches!(
            tree.kind_before(token),
            TokenKind::Equal | TokenKind::LeftBracket | TokenKind::Comma | TokenKind::Less
        )
    };
    let keywords = tree
        .tokens_spelt("loc", 0..count)
        .filter(move |&token| tree.kind(token + 1) == TokenKind::LeftParen && !is_value(token));
    keywords.filter_map(move |keyword| Some(tree.span(keyword..tree.group_end(keyword + 1, count)?)))
}

/// A range that follows its op through edits, and goes when that op is edited.
struct Anchor {
    piece: Piece,
    op: TextRange,
    range: TextRange,
}

/// What the tool said when it last ran.
#[derive(Default)]
pub(crate) struct Opinion {
    /// Each with the anchors of its notes.
    said: Vec<(Anchor, Diagnostic, Vec<Option<Anchor>>)>,
    /// Its verdict takes the place of the built-in verifier's.
    is_final: bool,
}

impl Anchor {
    fn new(contents: &Contents, range: TextRange) -> Option<Self> {
        let item = contents.item_at(range.start)?;
        let (tree, start) = (contents.items()[item].tree.clone(), contents.start(item));
        let end = tree.code_range().len();
        let range = TextRange::new((range.start - start).min(end), (range.end - start).min(end));
        let op = op_header(&tree, range.start).map_or(range, |op| op.cover(range));
        Some(Self { piece: Piece { item: contents.index().entries[item].item, tree, is_owned: true }, op, range })
    }

    fn now(&self, document: &Document) -> Option<TextRange> {
        let start = document.locate(&self.piece, self.op)?.start + self.range.start - self.op.start;
        Some(TextRange::new(start, start + self.range.len()))
    }
}

impl Document {
    /// `diagnostics` are about `contents`, which this document once had.
    pub fn record_tool(&mut self, contents: &Contents, diagnostics: Vec<Diagnostic>) {
        let anchored = |found: Diagnostic| {
            let note = |note: &Related| match note.target {
                Target::Here(range) => Anchor::new(contents, range),
                Target::Elsewhere(_) => None,
            };
            let notes = found.related.iter().map(note).collect();
            Some((Anchor::new(contents, found.range)?, found, notes))
        };
        self.tool.said = diagnostics.into_iter().filter_map(anchored).collect();
    }

    /// Says whether the tool's verdict takes the place of the built-in verifier's, which needs a tool that can run.
    pub fn leave_verdict_to_tool(&mut self, is_final: bool) {
        self.tool.is_final = is_final;
    }

    pub fn leaves_verdict_to_tool(&self) -> bool {
        self.tool.is_final
    }

    /// Adds those that say something new.
    pub(crate) fn add_tool_diagnostics(&self, diagnostics: &mut Vec<Diagnostic>) {
        let line = |offset| self.rope().byte_to_line(offset);
        let built_in = diagnostics.len();
        for (anchor, found, notes) in &self.tool.said {
            let Some(range) = anchor.now(self) else { continue };
            // The two word one fault differently, and may blame different parts of its op.
            let is_same = |own: &Diagnostic| {
                let places = own.original.iter().flat_map(|original| original.parts[0].offset).chain([own.range.start]);
                own.severity == found.severity
                    && own.severity != Severity::Hint
                    && (own.original.is_some() || own.code == Code::Syntax)
                    && places.into_iter().any(|offset| line(offset) == line(range.start))
            };
            if diagnostics[..built_in].iter().any(is_same) {
                continue;
            }
            let note = |(note, anchor): (&Related, &Option<Anchor>)| Related {
                target: Target::Here(anchor.as_ref().and_then(|anchor| anchor.now(self)).unwrap_or(range)),
                message: note.message.clone(),
            };
            diagnostics.push(Diagnostic {
                range,
                related: found.related.iter().zip(notes).map(note).collect(),
                ..found.clone()
            });
        }
    }
}
