//! The text of a pass pipeline.

/// The passes of `a,b` or of `builtin.module(a,b)`: the parts between the commas that are in no bracket.
pub fn passes(pipeline: &str) -> impl Iterator<Item = &str> {
    let pipeline = pipeline.trim();
    let whole = pipeline.strip_prefix("builtin.module(").and_then(|rest| rest.strip_suffix(')'));
    let mut depth = 0;
    whole.unwrap_or(pipeline).split(move |letter| {
        depth += i32::from(matches!(letter, '(' | '{')) - i32::from(matches!(letter, ')' | '}'));
        letter == ',' && depth == 0
    })
}

/// Puts a pass for one kind of op inside that op, as `mlir-opt` does with its flags. Only MLIR's `complaint` about
/// running it on a module names the op.
pub fn nested(pass: &str, complaint: &str) -> String {
    let anchor = complaint.split_once("restricted to '").and_then(|(_, rest)| rest.split_once('\''));
    let is_nested = pass.split('{').next().is_some_and(|name| name.contains('('));
    anchor.filter(|_| !is_nested).map_or_else(|| pass.into(), |(op, _)| format!("{op}({pass})"))
}
