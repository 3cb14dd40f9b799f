//! The worker's tasks.

use ir::{Form, Listing};

use crate::mlir::{self, Block, Context};
use crate::parse::{Parsed, Text};

/// Up to this size, parsing twice on an error costs less than keeping positions for every clean text.
const QUICK_PASS_LIMIT: usize = 256 << 10;

pub fn verify(context: &Context, text: &Text, summarizes: bool, is_likely_valid: bool) -> ir::Response {
    let needs_positions = summarizes && text.has_locations();
    if (text.as_str().len() < QUICK_PASS_LIMIT || is_likely_valid)
        && !needs_positions
        && let Some(parsed) = Parsed::clean(context, text)
    {
        return ir::Response { summary: summarizes.then(|| parsed.summary()), ..ir::Response::default() };
    }
    let (parsed, mut diagnostics) = Parsed::new(context, text);
    if !parsed.is_complete {
        return ir::Response { diagnostics, completed: parsed.completed(), ..ir::Response::default() };
    }
    // Some verifiers read debug locations, so the verdict is taken before they are replaced.
    let mut found = run_verifier(context, text, &parsed);
    let needs_names = found.iter().any(|diagnostic| diagnostic.message.contains('%'));
    if needs_names || (!found.is_empty() && text.has_locations()) {
        parsed.relocate();
        let mut relocated = run_verifier(context, text, &parsed);
        for (renamed, plain) in relocated.iter_mut().zip(&found) {
            let notes = plain.notes.iter().map(|note| note.message.clone());
            renamed.plain_wording = Some([plain.message.clone()].into_iter().chain(notes).collect());
        }
        if !relocated.is_empty() {
            found = relocated;
        }
    }
    for diagnostic in &mut found {
        if let Some(op) = diagnostic.offset.and_then(|offset| parsed.op_at(offset)) {
            diagnostic.operands = op.operands().map(|operand| parsed.describe_value(operand)).collect();
            diagnostic.results = op.results().map(|result| parsed.describe_value(result)).collect();
        }
    }
    let summary = (summarizes && !found.iter().any(|diagnostic| diagnostic.is_error)).then(|| parsed.summary());
    diagnostics.extend(found);
    ir::Response { diagnostics, summary, ..ir::Response::default() }
}

pub fn run_verifier(context: &Context, text: &Text, parsed: &Parsed) -> Vec<ir::Diagnostic> {
    let phase = ir::Phase::Verifier;
    let mut found = Vec::new();
    let mut handler = |diagnostic: mlir::Diagnostic| found.push(text.convert(diagnostic, phase));
    let is_valid = context.handling(&mut handler, || parsed.module.op().verify());
    if !is_valid && !found.iter().any(|diagnostic| diagnostic.is_error) {
        found.push(ir::Diagnostic::error(phase, None, "MLIR's verifier rejects this without saying why".into()));
    }
    found
}

pub fn describe(context: &Context, text: &Text, offset: usize, form: Option<Form>) -> Option<ir::Description> {
    let (parsed, _) = Parsed::new(context, text);
    if form.is_some() {
        parsed.relocate();
    }
    let (op, describe) = (parsed.op_at(offset)?, |value| parsed.describe_value(value));
    let printed = match form {
        None => Listing::default(),
        Some(Form::Brief) => Listing { text: op.generic_form(), origins: Vec::new() },
        Some(form) => text.listing(op.print_unverified(parsed.module.op(), form == Form::Generic)),
    };
    Some(ir::Description {
        printed,
        operands: op.operands().map(describe).collect(),
        operand_segments: op.segments("operandSegmentSizes"),
        results: op.results().map(describe).collect(),
        arguments: op.regions().flatten().flat_map(Block::arguments).map(describe).collect(),
    })
}

/// Between text and bytecode. A context renames resources that it has met before, so this takes a new one.
pub fn convert(input: &[u8], text: &Text, to_bytecode: bool) -> ir::Response {
    let (context, mut diagnostics) = (Context::new(), Vec::new());
    let mut handler = |diagnostic: mlir::Diagnostic| diagnostics.push(text.convert(diagnostic, ir::Phase::Parser));
    let converted = context.handling(&mut handler, || context.convert(input, text.file_name(), to_bytecode));
    ir::Response { diagnostics, converted: converted.unwrap_or_default(), ..ir::Response::default() }
}
