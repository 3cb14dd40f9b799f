//! Code actions.

mod announce;
mod form;
mod mends;

use analysis::symbols::is_function;
use analysis::{Contents, Diagnostic, lit};

use crate::edit::Fix;
pub use announce::announce;
pub use form::Switch;

/// Worth a look on any IR.
const USUAL_PASSES: [&str; 2] = ["canonicalize", "cse"];
/// A `RUN:` line is the file's to choose, and passes with these in their names can start programs or write files.
const UNSAFE_IN_PASSES: [&str; 13] = [
    "binary",
    "command",
    "dump",
    "file",
    "gpu-lower-to",
    "irdl",
    "path",
    "plugin",
    "reproducer",
    "snapshot",
    "sparsifier",
    "tool",
    "transform-",
];
/// Only lit can expand a `%`.
const UNUSABLE_IN_PASSES: [&str; 2] = ["no-implicit-module", "%"];

/// The fixes for a diagnostic, the best first.
pub fn fixes(contents: &Contents, diagnostic: &Diagnostic) -> Vec<Fix> {
    let choices = diagnostic.respelling.iter().flat_map(|own| own.choices.iter().map(|choice| (own.range, choice)));
    let respelt = choices
        .map(|(range, choice)| Fix { title: format!("Change to '{choice}'"), edits: vec![(range, choice.clone())] });
    mends::mend(contents, diagnostic).into_iter().chain(respelt).collect()
}

/// The item at `offset`, if it is a function.
pub fn function_item(contents: &Contents, offset: usize) -> Option<usize> {
    contents.item_at(offset).filter(|&item| {
        let tree = contents.tree(item);
        !tree.nodes().is_empty() && is_function(tree, 0) && offset - contents.start(item) <= tree.code_range().len()
    })
}

/// The pipelines to offer a preview of: those of the `RUN:` lines, and some usual ones.
pub fn pipelines(contents: &Contents, has_own_tool: bool) -> Vec<String> {
    const MAX_OWN: usize = 4;
    let is_usable = |pipeline: &String| {
        let mut words = UNSAFE_IN_PASSES.iter().chain(&UNUSABLE_IN_PASSES);
        // The built-in MLIR lacks the test passes.
        !words.any(|word| pipeline.contains(word)) && (has_own_tool || !pipeline.contains("test-"))
    };
    let own: Vec<_> = lit::Commands::of(contents).pipelines(has_own_tool).filter(is_usable).take(MAX_OWN).collect();
    let mut all = Vec::new();
    for pipeline in own.into_iter().chain(USUAL_PASSES.map(String::from)) {
        if !all.contains(&pipeline) {
            all.push(pipeline);
        }
    }
    all
}
