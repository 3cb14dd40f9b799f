//! Loads a project's IRDL files into a context.

use crate::mlir::{self, Context};
use crate::parse::{Parsed, Text};
use crate::verify::run_verifier;

/// The server has tried each of `texts`, so that they load.
pub fn context_with(texts: &[String]) -> Context {
    let context = Context::new();
    for text in texts {
        load(&context, &Text::new(text.clone()));
    }
    context
}

/// Returns what is wrong with the file.
pub fn load(context: &Context, text: &Text) -> Vec<ir::Diagnostic> {
    let (parsed, mut found) = Parsed::new(context, text);
    let has_error = |found: &[ir::Diagnostic]| found.iter().any(|diagnostic| diagnostic.is_error);
    if !has_error(&found) {
        found = run_verifier(context, text, &parsed);
    }
    if has_error(&found) {
        return found;
    }
    // The loader looks for dialects directly in the module, which the file may or may not spell out.
    for inner in parsed.module.body().ops().filter(|op| op.name() == "builtin.module").collect::<Vec<_>>() {
        inner.children().collect::<Vec<_>>().into_iter().for_each(|op| parsed.module.body().adopt(op));
    }
    let mut handler = |diagnostic: mlir::Diagnostic| found.push(text.convert(diagnostic, ir::Phase::Verifier));
    if !context.handling(&mut handler, || parsed.module.load_as_irdl()) && !has_error(&found) {
        found.push(ir::Diagnostic::error(ir::Phase::Verifier, None, "MLIR cannot load these dialects".into()));
    }
    found
}
