//! A chunk of a document, as the text that is lowered or run.

use ir::{Problem, Stage};
use syntax::{ItemKind, TextRange, Tree};

use crate::{Code, Contents, Diagnostic, Document, Related, Severity, Target, unit};

pub struct Program {
    /// The chunk, after empty lines that keep its line numbers.
    pub text: String,
    pub range: TextRange,
}

impl Program {
    /// Turns an offset in the text into one in the document.
    pub fn in_document(&self, offset: usize) -> usize {
        (offset + self.range.end).saturating_sub(self.text.len()).clamp(self.range.start, self.range.end)
    }
}

/// The op at `offset`, from its name to the end of that line or to its first region.
pub(crate) fn op_header(tree: &Tree, offset: usize) -> Option<TextRange> {
    op_lines(tree, offset, 1)
}

/// The op at `offset`, from its name to its first region or its location, over at most so many lines.
pub(crate) fn op_lines(tree: &Tree, offset: usize, lines: usize) -> Option<TextRange> {
    let id = tree.node_at(tree.token_at(offset).or_else(|| Some(tree.token_from(offset)? + 1))?)?;
    let node = tree.node(id);
    let first = node.name().unwrap_or(node.tokens().start);
    let limit =
        node.regions.first().map(|region| region.tokens.start).or(tree.trailing_location(id).map(|loc| loc.start));
    let limit = limit.unwrap_or(node.tokens().end).max(first + 1);
    let end = (first + 1..limit).filter(|&token| tree.token(token).starts_line()).nth(lines - 1).unwrap_or(limit);
    Some(tree.span(first..end))
}

/// `locate` gives the op at an offset in the back end's text.
pub(crate) fn diagnostic(
    problem: &Problem,
    range: TextRange,
    locate: impl Fn(usize) -> Option<TextRange>,
) -> Diagnostic {
    let code = match problem.stage {
        Stage::Source => Code::Syntax,
        Stage::Lowering => Code::Lowering,
        Stage::Ptxas => Code::Ptxas,
        Stage::Run => Code::Run,
        Stage::Check(check) => Code::Check(check),
        Stage::Setup => Code::Setup,
    };
    let related = problem.notes.iter().map(|note| Related {
        target: Target::Here(note.offset.and_then(&locate).unwrap_or(range)),
        message: note.message.clone(),
    });
    let severity = if problem.is_error { Severity::Error } else { Severity::Warning };
    Diagnostic { related: related.collect(), ..Diagnostic::new(range, severity, code, problem.message.clone()) }
}

impl Contents {
    /// The items of each chunk that has an op.
    pub(crate) fn chunks(&self) -> Vec<std::ops::Range<usize>> {
        let has_op = |items: &std::ops::Range<usize>| {
            items.clone().any(|item| matches!(self.tree(item).kind, ItemKind::Op | ItemKind::Open))
        };
        self.all_chunks().filter(has_op).collect()
    }

    pub(crate) fn range_of_items(&self, items: std::ops::Range<usize>) -> TextRange {
        let end = if items.end < self.item_count() { self.start(items.end) } else { self.rope().len_bytes() };
        TextRange::new(self.start(items.start), end)
    }

    /// Where each chunk that has an op is. A document without any is one chunk.
    pub fn program_ranges(&self) -> Vec<TextRange> {
        let ranges: Vec<_> = self.chunks().into_iter().map(|items| self.range_of_items(items)).collect();
        if ranges.is_empty() { vec![TextRange::new(0, self.rope().len_bytes())] } else { ranges }
    }

    /// Of the chunks, the first that has the function `@name`, or else the first.
    pub fn range_to_run(&self, name: &str) -> TextRange {
        let (ranges, symbol) = (self.program_ranges(), syntax::quote_symbol(name));
        let has_entry = |items: std::ops::Range<usize>| {
            items.into_iter().any(|item| self.function_name(item).is_some_and(|own| own == symbol))
        };
        ranges[self.chunks().into_iter().position(has_entry).unwrap_or(0)]
    }

    /// The name of an item that is a host function with a body.
    pub fn function_name(&self, item: usize) -> Option<std::borrow::Cow<'_, str>> {
        let tree = self.tree(item);
        let is_function = matches!(&*tree.op_name(0)?, "func.func" | "llvm.func") && !tree.node(0).regions.is_empty();
        Some(crate::interface::canonical_name(tree, crate::symbols::defined_by(tree, 0).filter(|_| is_function)?))
    }

    pub fn program(&self, range: TextRange) -> Program {
        let mut text = "\n".repeat(self.rope().byte_to_line(range.start));
        let chunk = self.rope().byte_slice(range.start..range.end);
        let chunk = chunk.slice(usize::from(chunk.get_char(0) == Some('\u{feff}'))..);
        text.extend(chunk.chunks());
        Program { text, range: TextRange::new(range.end - chunk.len_bytes(), range.end) }
    }

    /// The op that stands at an offset in `program`'s text.
    pub fn op_in(&self, program: &Program, offset: usize) -> Option<TextRange> {
        let offset = program.in_document(offset);
        let item = self.item_at(offset)?;
        Some(op_header(self.tree(item), offset - self.start(item))?.shifted(self.start(item)))
    }

    /// `None` for a problem that is at no op.
    pub fn problem_in(&self, program: &Program, problem: &Problem) -> Option<Diagnostic> {
        let locate = |offset| self.op_in(program, offset);
        Some(diagnostic(problem, locate(problem.offset?)?, locate))
    }
}

impl Document {
    /// Shows the faults of a run of the text as it is now, in place of the last run's.
    pub fn record_run(&mut self, program: &Program, problems: &[Problem]) {
        let faults = problems.iter().filter(|problem| matches!(problem.stage, Stage::Run | Stage::Check(_)));
        self.run_diagnostics = faults.filter_map(|problem| self.problem_in(program, problem)).collect();
    }

    /// An item with the containers around it and all that it uses, as a text of its own.
    pub fn text_with_callees(&self, item: usize) -> String {
        unit::with_callees(&self.db, item).text()
    }
}
