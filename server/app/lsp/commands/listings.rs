//! The commands whose reply is code: the lowered kernels, the IR after some passes, and two snapshots of a dump.

use analysis::{Config, Document, Program, Worker, lit};
use ir::{Emit, Lowered, Lowering, Request, Task};
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::{Arguments, Scope};
use crate::lsp::convert::{Snapshot, View, failed};
use crate::supervisor::Supervisor;
use crate::tool::Trusted;

/// A function with all that it uses, as a text of its own.
pub struct Function {
    text: String,
    path: Vec<String>,
}

impl Function {
    /// `None` unless the command is about one.
    pub fn of(arguments: &Arguments, view: View, document: &Document) -> Option<Result<Self>> {
        let item = arguments.position.and_then(|position| ide::function_item(document, view.offset(position)));
        let function = |item| Self { text: document.text_with_callees(item), path: ide::symbol_path(document, item) };
        (arguments.scope == Scope::Function)
            .then(|| item.map(function).ok_or_else(|| failed("the position is in no function")))
    }
}

/// Fails with the first error, and gives the warnings beside the result. Lines are named if `text` is a `program`'s.
fn lower(
    arguments: &Arguments,
    snapshot: &Snapshot,
    worker: &mut Supervisor,
    (text, program): (&str, Option<&Program>),
    (emit, pipeline): (Emit, Option<String>),
) -> Result<(Lowered, Vec<String>)> {
    let (chip, default_chip, file_name) = (arguments.chip()?, snapshot.default_chip, arguments.file_name());
    let options = Lowering { emit, chip, default_chip, pipeline, kernels_only: true, file_name };
    let lowered =
        worker.lower(&Request::new(text.into(), Task::Lower(options))).ok_or_else(Error::request_cancelled)?;
    let describe = |problem: &ir::Problem| {
        let found = program.and_then(|program| snapshot.contents.problem_in(program, problem));
        let line = found.map(|found| format!("line {}: ", snapshot.view().position(found.range.start).line + 1));
        line.unwrap_or_default() + &problem.message.replace("--pipeline", "pipeline")
    };
    if let Some(error) = lowered.problems.iter().find(|problem| problem.is_error) {
        return Err(failed(describe(error)));
    }
    let warnings = lowered.problems.iter().map(describe).collect();
    Ok((lowered, warnings))
}

pub fn show(arguments: &Arguments, snapshot: &Snapshot, worker: &mut Supervisor, emit: Emit) -> Result<Value> {
    let (view, program) = (snapshot.view(), arguments.program(snapshot.view()));
    let (Lowered { listings, .. }, warnings) =
        lower(arguments, snapshot, worker, (&program.text, Some(&program)), (emit, None))?;
    if listings.is_empty() {
        return Err(failed("there are no kernels to show"));
    }
    let mut ranges = rustc_hash::FxHashMap::default();
    let origins = listings.iter().flat_map(|listing| &listing.origins);
    let mut locate =
        |offset| *ranges.entry(offset).or_insert_with(|| Some(view.range(view.document.op_in(&program, offset)?)));
    let map: Vec<_> = origins.map(|origin| origin.and_then(&mut locate)).collect();
    let text: String = listings.iter().map(|listing| listing.text.as_str()).collect();
    let language = match emit {
        Emit::Ptx => "ptx",
        Emit::Llvm => "llvm",
        _ => "mlir",
    };
    Ok(json!({"text": text, "language": language, "version": snapshot.version, "map": map, "warnings": warnings}))
}

/// Both sides are as MLIR or the project's tool prints them, so that they differ only by what the passes did.
pub fn preview(
    arguments: &Arguments,
    snapshot: &Snapshot,
    worker: &mut Supervisor,
    config: &Config,
    function: Option<Function>,
) -> Result<Value> {
    let pipeline = arguments.pipeline.as_deref().map(lit::as_pipeline).filter(|pipeline| !pipeline.trim().is_empty());
    let pipeline =
        pipeline.ok_or_else(|| Error::invalid_params("the command takes a pipeline, such as canonicalize"))?;
    let program = function.is_none().then(|| arguments.program(snapshot.view()));
    let text =
        program.as_ref().map(|own| &own.text).or(function.as_ref().map(|own| &own.text)).map_or("", String::as_str);
    let tool = Trusted::of(config).transpose().map_err(failed)?;
    let mut print = |pipeline: Option<String>| {
        let all: String = if let Some(tool) = &tool {
            tool.transform(text, pipeline.as_deref(), &|| worker.is_cancelled()).map_err(failed)?
        } else {
            let (lowered, _) = lower(arguments, snapshot, worker, (text, program.as_ref()), (Emit::Mlir, pipeline))?;
            lowered.listings.into_iter().map(|listing| listing.text).collect()
        };
        // A pass may have removed or renamed the function.
        Ok(function.as_ref().and_then(|own| ide::excerpt(&Document::new(all.clone()), &own.path)).unwrap_or(all))
    };
    // A pass for any kind of function is not nested by itself. They stand one or two modules deep.
    let after = print(Some(pipeline.clone())).or_else(|error: Error| {
        match error.message.contains("unable to schedule pass") {
            true => print(Some(format!("any({pipeline}),any(any({pipeline}))"))),
            false => Err(error),
        }
    })?;
    let before = json!({"title": "Before", "text": print(None)?});
    Ok(
        json!({"title": format!("After {pipeline}"), "text": after, "language": "mlir", "version": snapshot.version, "before": before}),
    )
}

pub fn compare(arguments: &Arguments, snapshot: &Snapshot) -> Result<Value> {
    let (view, position) =
        (snapshot.view(), arguments.position.ok_or_else(|| Error::invalid_params("the command takes a position"))?);
    let [before, mut after] = ide::snapshot_pair(view.document, view.offset(position))
        .map_err(failed)?
        .map(|side| json!({"title": side.title, "text": side.text, "range": view.range(side.range)}));
    (after["language"], after["version"], after["before"]) = ("mlir".into(), snapshot.version.into(), before);
    Ok(after)
}
