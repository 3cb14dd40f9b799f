//! Runs the passes that the user names.

use ir::{Problem, Stage};

use super::Job;
use crate::mlir::Operation;

pub fn run(job: &Job, root: Operation) -> Option<()> {
    let Some(pipeline) = job.options.pipeline.as_deref().map(str::trim) else { return Some(()) };
    let whole = pipeline.strip_prefix("builtin.module(").and_then(|rest| rest.strip_suffix(')'));
    let passes: Vec<_> = elements(whole.unwrap_or(pipeline)).map(|pass| nested(job, root, pass)).collect();
    let mut complaint = None;
    job.attempt(root, "the --pipeline", || {
        let outcome = job.context.run_passes(root, &passes.join(","), true);
        outcome.map_err(|message| complaint = Some(message)).unwrap_or(true).then_some(())
    })?;
    let Some(complaint) = complaint else { return Some(()) };
    let reason = complaint.lines().find(|line| !line.trim().is_empty()).unwrap_or("it is malformed");
    job.fail(Problem::error(
        Stage::Setup,
        None,
        format!("--pipeline: {}", reason.rsplit("error: ").next().unwrap_or(reason)),
    ))
}

/// The parts between the commas that are in no bracket.
fn elements(pipeline: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    pipeline.split(move |letter| {
        depth += i32::from(matches!(letter, '(' | '{')) - i32::from(matches!(letter, ')' | '}'));
        letter == ',' && depth == 0
    })
}

/// Puts a pass for one kind of op inside that op, as `mlir-opt` does with its flags. Only MLIR's refusal names the op.
fn nested(job: &Job, root: Operation, pass: &str) -> String {
    let complaint = job.context.check_passes(root, pass).err().unwrap_or_default();
    let anchor = complaint.split_once("restricted to '").and_then(|(_, rest)| rest.split_once('\''));
    let is_nested = pass.split('{').next().is_some_and(|name| name.contains('('));
    anchor.filter(|_| !is_nested).map_or_else(|| pass.into(), |(op, _)| format!("{op}({pass})"))
}
