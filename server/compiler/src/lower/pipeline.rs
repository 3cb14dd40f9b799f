//! Runs the passes that the user names.

use ir::{Problem, Stage, pipeline};

use super::Job;
use crate::mlir::Operation;

pub fn run(job: &Job, root: Operation) -> Option<()> {
    let Some(text) = &job.options.pipeline else { return Some(()) };
    let nested = |pass| pipeline::nested(pass, &job.context.check_passes(root, pass).err().unwrap_or_default());
    let passes: Vec<_> = pipeline::passes(text).map(nested).collect();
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
