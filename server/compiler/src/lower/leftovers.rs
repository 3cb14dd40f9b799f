//! Finds the ops that no pass lowered. MLIR's passes succeed in spite of them, and translation then names another op.

use super::job::Job;
use crate::mlir::Operation;

pub const CAST: &str = "builtin.unrealized_conversion_cast";

pub fn unlowered(name: &str, is_in_kernel: bool) -> String {
    let dialect = dialects::prefix_of(name);
    let advice = match name {
        "gpu.all_reduce" => "it must be `uniform`",
        "gpu.subgroup_reduce" => "it must be `uniform`, and reduce a scalar",
        "gpu.warp_execute_on_lane_0" => "it must first be distributed by passes of your own, with --pipeline",
        "builtin.module" => "only the top module's functions are the host's; try --kernels-only",
        "gpu.barrier" | "gpu.shuffle" | "gpu.thread_id" | "gpu.block_id" if !is_in_kernel => {
            "it works only in a kernel"
        }
        "gpu.printf" if !is_in_kernel => "it works only in a kernel; use `vector.print`",
        _ if name.starts_with("gpu.subgroup_mma_") => "tensor cores lack this shape, type or layout",
        _ if matches!(dialect, "amdgpu" | "rocdl") => "it is for AMD's GPUs",
        _ if !dialects::is_known(dialect) => "MLIR 22 does not have its dialect",
        _ if matches!(dialect, "arith" | "cf" | "gpu" | "llvm" | "math" | "memref" | "nvgpu" | "nvvm" | "vector") => {
            "MLIR has no lowering for this form of it"
        }
        _ => "lower it first with --pipeline",
    };
    format!("'{name}' cannot be lowered {}: {advice}", if is_in_kernel { "to NVVM" } else { "for the host" })
}

/// Fails unless `module` is ready for translation to LLVM IR.
pub fn check(job: &Job, module: Operation) -> Option<()> {
    let is_in_kernel = module.name() == "gpu.module";
    let is_lowered = |op: Operation| match op.name().split_once('.') {
        Some(("llvm", _)) => true,
        Some(("nvvm", _)) => is_in_kernel,
        Some(("omp", _) | ("gpu", "binary" | "launch_func")) => !is_in_kernel,
        _ => op.address() == module.address(),
    };
    let mut leftovers = module.walk_where(is_lowered);
    leftovers.retain(|&op| !is_lowered(op));
    // A cast is most often left by an op beside it.
    let (casts, ops): (Vec<_>, Vec<_>) = leftovers.into_iter().partition(|op| op.name() == CAST);
    for &op in &ops {
        job.refuse::<()>(op, unlowered(op.name(), is_in_kernel));
    }
    if let Some(&cast) = casts.first().filter(|_| ops.is_empty()) {
        let [from, to] =
            [cast.operands().next(), cast.results().next()].map(|value| value.map(|value| value.type_text()));
        let (from, to) = (from.unwrap_or_else(|| "nothing".into()), to.unwrap_or_else(|| "nothing".into()));
        return job.refuse(cast, format!("a cast from '{from}' to '{to}' is left after lowering"));
    }
    ops.is_empty().then_some(())
}
