//! Parses a text with MLIR, and keeps the link from the IR back to offsets in it.
//!
//! A value without a definition does not end the parse here: it is reported, and takes the type that its use expects.

use std::cell::OnceCell;
use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;

use rustc_hash::FxHashMap;

use crate::mlir::{self, Block, Context, Location, Module, Operation, Origin, Value, string_ref};
use crate::shim::{self, ParserState, Visit};

const FILE_NAME: &str = "<mlir-analyzer unit>";
const MAX_NOTES: usize = 20;

/// A request's text, with the NUL that MLIR's lexer needs after it.
pub struct Text {
    terminated: String,
    file_name: String,
    line_starts: OnceCell<Vec<usize>>,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self::named(text, FILE_NAME)
    }

    pub fn named(mut text: String, file_name: &str) -> Self {
        text.push('\0');
        Self { terminated: text, file_name: file_name.into(), line_starts: OnceCell::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.terminated[..self.terminated.len() - 1]
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// Leads from each line of printed IR back to this text.
    pub fn listing(&self, (text, lines): (String, Vec<(Operation, usize)>)) -> ir::Listing {
        let mut origins = vec![None; text.lines().count()];
        for (op, line) in lines {
            if let Some(origin) = origins.get_mut(line.wrapping_sub(1)) {
                *origin = self.offset_of(op.location());
            }
        }
        ir::Listing { text: if text.ends_with('\n') { text } else { text + "\n" }, origins }
    }

    /// Whether it may have a `loc(...)`.
    pub fn has_locations(&self) -> bool {
        let text = self.as_str();
        let is_keyword = |at: usize| !text[..at].ends_with('l') && text[at + 3..].trim_start().starts_with('(');
        memchr::memmem::find_iter(text.as_bytes(), "loc").any(is_keyword)
    }

    fn offset_of_pointer(&self, position: *const c_char) -> Option<usize> {
        (position as usize).checked_sub(self.terminated.as_ptr() as usize).filter(|&at| at < self.terminated.len())
    }

    pub fn offset_of(&self, location: Location) -> Option<usize> {
        if let Some(name) = location.name().and_then(|name| str::from_utf8(name).ok()?.strip_prefix(ir::VALUE_PREFIX)) {
            return name.strip_suffix('_')?.parse().ok();
        }
        let (line, column) = location.position_in(&self.file_name)?;
        self.offset_at(line, column)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.terminated.as_bytes()).map(|newline| newline + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// Both count from 1. Debug information has 0 for a column that is too large for it.
    pub fn offset_at(&self, line: usize, column: usize) -> Option<usize> {
        Some(self.line_starts().get(line.checked_sub(1)?)? + column.saturating_sub(1))
    }

    pub fn convert(&self, diagnostic: mlir::Diagnostic, phase: ir::Phase) -> ir::Diagnostic {
        let note =
            |note: mlir::Diagnostic| ir::Note { offset: self.offset_of(note.location()), message: note.message() };
        ir::Diagnostic {
            is_error: diagnostic.is_error(),
            notes: diagnostic.notes().take(MAX_NOTES).map(note).collect(),
            ..ir::Diagnostic::error(phase, self.offset_of(diagnostic.location()), diagnostic.message())
        }
    }

    pub fn parse_into(&self, context: &Context, module: &Module, state: *mut ParserState) -> bool {
        let (text, name) = (string_ref(self.as_str()), string_ref(&self.file_name));
        // SAFETY: a NUL follows the text, and the callers pass a live state or none.
        unsafe { shim::analyzerParse(context.0, text, name, module.body().0, state) }
    }
}

pub struct Parsed<'a> {
    context: &'a Context,
    text: &'a Text,
    state: *mut ParserState,
    pub module: ManuallyDrop<Module<'a>>,
    /// Whether the module holds the whole text.
    pub is_complete: bool,
    op_offsets: OnceCell<FxHashMap<usize, usize>>,
}

impl<'a> Parsed<'a> {
    fn empty(context: &'a Context, text: &'a Text) -> Self {
        let (state, module) = (shim::analyzerStateCreate(), ManuallyDrop::new(Module::new(context)));
        Self { context, text, state, module, is_complete: false, op_offsets: OnceCell::new() }
    }

    /// If MLIR parses and verifies the text without a word. This is quicker than [`Parsed::new`], but the ops'
    /// locations are all that says where they stand.
    pub fn clean(context: &'a Context, text: &'a Text) -> Option<Self> {
        let (mut parsed, mut is_silent) = (Self::empty(context, text), true);
        let module = &parsed.module;
        let parse_and_verify = || text.parse_into(context, module, std::ptr::null_mut()) && module.op().verify();
        parsed.is_complete = context.handling(&mut |_| is_silent = false, parse_and_verify);
        (parsed.is_complete && is_silent).then_some(parsed)
    }

    pub fn summary(&self) -> ir::summary::PackedSummary {
        mlir::summarize(self.module.op(), &|op| self.op_offset(op)).pack()
    }

    pub fn new(context: &'a Context, text: &'a Text) -> (Self, Vec<ir::Diagnostic>) {
        let mut parsed = Self::empty(context, text);
        let state = parsed.state;
        let mut diagnostics = Vec::new();
        let mut is_rescued = false;
        let mut handler = |diagnostic: mlir::Diagnostic| {
            let converted = text.convert(diagnostic, ir::Phase::Parser);
            if converted.message == ir::UNDECLARED_VALUE && !is_rescued {
                is_rescued = parsed.rescue();
            }
            diagnostics.push(converted);
        };
        let succeeded = context.handling(&mut handler, || text.parse_into(context, &parsed.module, state));
        parsed.is_complete = succeeded || is_rescued;
        if !parsed.is_complete && !diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            diagnostics.push(ir::Diagnostic::error(
                ir::Phase::Parser,
                None,
                "MLIR's parser rejects this without saying why".into(),
            ));
        }
        (parsed, diagnostics)
    }

    /// Takes the IR from the parser, which has read all of it and is about to discard it over undeclared values.
    fn rescue(&self) -> bool {
        let Some(&(last, _)) = self.definitions(shim::analyzerForEachOp).last() else { return false };
        // SAFETY: the op that ended last is at the top level, and the parser has not destroyed anything yet.
        let Some(top_level) = unsafe { Operation::from_address(last) }.block() else { return false };
        top_level.ops().for_each(|op| self.module.body().adopt(op));
        define_placeholders(self.module.op(), self.module.body());
        true
    }

    /// Pairs of an op's address, which may be dangling, and an offset.
    fn definitions(
        &self,
        for_each: unsafe extern "C" fn(*const ParserState, Visit, *mut c_void),
    ) -> Vec<(usize, usize)> {
        type Found = Vec<(*const c_void, *const c_char)>;
        extern "C" fn collect(op: *const c_void, position: *const c_char, data: *mut c_void) {
            // SAFETY: `data` is the vector below.
            unsafe { &mut *data.cast::<Found>() }.push((op, position));
        }
        let mut found = Found::new();
        // SAFETY: the state lives as long as `self`.
        unsafe { for_each(self.state, collect, (&raw mut found).cast()) };
        found.into_iter().filter_map(|(op, at)| Some((op as usize, self.text.offset_of_pointer(at)?))).collect()
    }

    pub fn completed(&self) -> Vec<usize> {
        let definitions = [shim::analyzerForEachOp, shim::analyzerForEachAlias].map(|kind| self.definitions(kind));
        let mut offsets: Vec<_> = definitions.into_iter().flatten().map(|(_, offset)| offset).collect();
        offsets.sort_unstable();
        offsets
    }

    fn written_offset(&self, op: Operation) -> Option<usize> {
        let offsets = self.op_offsets.get_or_init(|| self.definitions(shim::analyzerForEachOp).into_iter().collect());
        offsets.get(&op.address()).copied()
    }

    fn op_offset(&self, op: Operation) -> Option<usize> {
        self.written_offset(op).or_else(|| self.text.offset_of(op.location()))
    }

    fn argument_offset(&self, block: Block, index: usize) -> Option<usize> {
        // SAFETY: the state lives as long as `self`, and the block is only looked up by its address.
        self.text.offset_of_pointer(unsafe { shim::analyzerArgumentPosition(self.state, block.0, index) })
    }

    /// The op whose name is at `offset`.
    pub fn op_at(&self, offset: usize) -> Option<Operation<'_>> {
        let mut pending = vec![self.module.op()];
        while let Some(op) = pending.pop() {
            if self.written_offset(op) == Some(offset) {
                return Some(op);
            }
            pending.extend(op.children());
        }
        None
    }

    pub fn describe_value(&self, value: Value) -> ir::Value {
        let (offset, result_number) = match value.origin() {
            Origin::Result(op, number) => (self.op_offset(op), number),
            Origin::Argument(block, index) => (self.argument_offset(block, index), 0),
        };
        ir::Value { offset, result_number, type_text: value.type_text() }
    }

    /// Replaces every location by a name that holds the offset. Diagnostics then point into the text whatever
    /// `loc(...)` said, and print each value under a name that leads back to the user's.
    pub fn relocate(&self) {
        self.relocate_by(|offset| self.context.named_location(&format!("{}{offset}_", ir::VALUE_PREFIX)));
    }

    /// Replaces every location by the op's own line and column, as if there were no `loc(...)`.
    pub fn relocate_to_lines(&self) {
        let starts = self.text.line_starts();
        self.relocate_by(|offset| {
            let line = starts.partition_point(|&start| start <= offset);
            self.context.file_location(&self.text.file_name, line, offset - starts[line - 1] + 1)
        });
    }

    fn relocate_by(&self, at: impl Fn(usize) -> Location<'a>) {
        let mut pending: Vec<_> = self.module.body().ops().map(|op| (op, 0)).collect();
        while let Some((op, parent_offset)) = pending.pop() {
            let offset = self.op_offset(op).unwrap_or(parent_offset);
            op.set_location(at(offset));
            for block in op.regions().flatten() {
                for (index, argument) in block.arguments().enumerate() {
                    argument.set_location(at(self.argument_offset(block, index).unwrap_or(offset)));
                }
                pending.extend(block.ops().map(|child| (child, offset)));
            }
        }
    }
}

impl Drop for Parsed<'_> {
    fn drop(&mut self) {
        // The process ends after so large a text.
        if self.text.as_str().len() < ir::LAST_REQUEST {
            // SAFETY: `empty` created both, and nothing else frees them.
            unsafe {
                shim::analyzerStateDestroy(self.state);
                ManuallyDrop::drop(&mut self.module);
            }
        }
    }
}

/// Defines each of the parser's placeholder values at the start of its function, where it dominates every use.
fn define_placeholders<'a>(op: Operation<'a>, mut entry: Block<'a>) {
    for (index, operand) in op.operands().enumerate() {
        if let Origin::Result(placeholder, _) = operand.origin()
            && placeholder.block().is_none()
            && let Some(value) = entry.prepend_copy(placeholder).results().next()
        {
            op.set_operand(index, value);
        }
    }
    for region in op.regions() {
        for (number, block) in region.enumerate() {
            if number == 0 && op.is_isolated() {
                entry = block;
            }
            block.ops().for_each(|child| define_placeholders(child, entry));
        }
    }
}
