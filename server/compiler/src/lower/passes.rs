//! MLIR's passes, in order. Each runs only if the IR has something for it, since most programs need few.

use super::job::Job;
use crate::mlir::{Block, Operation};

/// The prefixes of the op names that call for a step, and the step.
type Steps = &'static [(&'static [&'static str], Step)];

enum Step {
    Passes(&'static str),
    /// Rewrites whose own passes run only on a `func.func`, by their names in the transform dialect.
    Patterns(&'static [&'static str]),
}
use Step::{Passes, Patterns};

/// From linalg, vector, affine and scf to simple ops in plain blocks. The host and the kernels both need these.
const STRUCTURE: Steps = &[
    (&["linalg."], Passes("convert-linalg-to-loops")),
    (&["vector.mask"], Patterns(&["lower_masked_transfers"])),
    (&["vector.multi_reduction", "vector.scan"], Patterns(&["lower_multi_reduction", "lower_scan"])),
    (&["vector.transfer_", "vector.print"], Passes("convert-vector-to-scf")),
    (&["memref.realloc"], Passes("expand-realloc")),
    (&["memref.reshape"], Passes("memref-expand")),
    (&["memref.subview", "memref.collapse_shape", "memref.expand_shape"], Passes("expand-strided-metadata")),
    (&["affine.delinearize_index", "affine.linearize_index"], Passes("affine-expand-index-ops")),
    (&["affine."], Passes("lower-affine")),
    (&["complex."], Passes("convert-complex-to-standard")),
    (&["math.clampf"], Passes("math-expand-ops{ops=clampf}")),
    (&["arith.ceildiv", "arith.floordiv", "arith.scaling_"], Passes("arith-expand")),
    (&["vector."], Passes("convert-vector-to-llvm")),
    (&["scf."], Passes("convert-scf-to-cf")),
];

const HOST_FIRST: Steps = &[
    (&["bufferization."], Passes("convert-bufferization-to-memref")),
    (&["linalg."], Passes("convert-linalg-to-loops")),
    (&["async.func"], Passes("async-func-to-async-runtime")),
    (&["async."], Passes("async-to-async-runtime,async-runtime-ref-counting,convert-async-to-llvm")),
    (&["math.ipowi"], Passes("convert-math-to-funcs")),
];

const HOST_LAST: Steps = &[
    (&["math."], Passes("convert-math-to-llvm")),
    (&["math."], Passes("convert-math-to-libm")),
    (&["vector."], Passes("convert-vector-to-llvm")),
];

const DENSE_TENSORS: &str = "convert-elementwise-to-linalg,convert-tensor-to-linalg,empty-tensor-to-alloc-tensor,\
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops \
    function-boundary-type-conversion=identity-layout-map}";

/// The front half of upstream's `sparsifier`. What cuSPARSE has goes to it, and the rest becomes loops on the host.
const SPARSE_TENSORS: &str = "linalg-generalize-named-ops,linalg-fuse-elementwise-ops,\
    sparsification-and-bufferization{enable-gpu-libgen},sparse-storage-specifier-to-llvm,canonicalize";

pub fn has_op(op: Operation, prefix: &str) -> bool {
    op.walk().iter().any(|op| op.name().starts_with(prefix))
}

fn run(job: &Job, op: Operation, steps: Steps) -> Option<()> {
    let mut names = op.op_names();
    for (prefixes, step) in steps {
        if !names.iter().any(|name| prefixes.iter().any(|prefix| name.starts_with(prefix))) {
            continue;
        }
        match step {
            Passes(passes) => job.run_passes(op, passes)?,
            Patterns(patterns) => apply_vector_patterns(job, op, patterns)?,
        }
        names = op.op_names();
    }
    Some(())
}

fn apply_vector_patterns(job: &Job, op: Operation, patterns: &[&str]) -> Option<()> {
    let patterns: String = patterns.iter().map(|name| format!("transform.apply_patterns.vector.{name}\n")).collect();
    let sequence = format!(
        "transform.named_sequence @lower(%op: !transform.any_op {{transform.readonly}}) {{
           transform.apply_patterns to %op {{ {patterns} }} : !transform.any_op
           transform.yield
         }}"
    );
    let script = job.parse(op, sequence)?;
    job.attempt(op, "MLIR's vector patterns", || op.transform(script.op()).then_some(()))
}

pub fn simplify_kernels(job: &Job, module: Operation) -> Option<()> {
    run(job, module, STRUCTURE)
}

pub fn simplify_host(job: &Job, module: Operation) -> Option<()> {
    [HOST_FIRST, STRUCTURE, HOST_LAST].into_iter().try_for_each(|steps| run(job, module, steps))
}

pub fn bufferize(job: &Job, module: Operation) -> Option<()> {
    let ops = module.walk();
    let values = ops.iter().flat_map(|op| op.results().chain(op.regions().flatten().flat_map(Block::arguments)));
    let tensors: Vec<_> = values.map(|value| value.get_type()).filter(|found| found.is_tensor()).collect();
    if tensors.is_empty() {
        return Some(());
    }
    job.run_passes(
        module,
        if tensors.iter().any(|tensor| tensor.is_sparse_tensor()) { SPARSE_TENSORS } else { DENSE_TENSORS },
    )
}

/// Upstream's conversion leaves nvgpu's types in signatures and launches, with a cast to what each became.
pub fn convert_nvgpu(job: &Job, module: Operation) -> Option<()> {
    if has_op(module, "nvgpu.") {
        job.run_passes(module, "convert-nvgpu-to-nvvm")?;
    }
    if !job.text.as_str().contains("!nvgpu.") && job.options.pipeline.is_none() {
        return Some(());
    }
    let mut replacements = std::collections::BTreeMap::new();
    for op in module.walk() {
        let arguments = op.regions().flatten().flat_map(Block::arguments);
        for value in op.results().chain(arguments) {
            let name = value.type_text();
            if name.starts_with("!nvgpu.tensormap.descriptor") {
                replacements.insert(name, (value.get_type(), job.context.parse_type("!llvm.ptr")));
            }
        }
        if op.name() == "builtin.unrealized_conversion_cast"
            && let Some((from, to)) = op.operands().zip(op.results()).next()
        {
            let (from, to) = (from.get_type(), to.get_type());
            let is_nvgpu = |pair: &(crate::mlir::Type, _)| pair.0.text().starts_with("!nvgpu.");
            if let Some(pair) = [(from, to), (to, from)].into_iter().find(is_nvgpu) {
                replacements.entry(pair.0.text()).or_insert(pair);
            }
        }
    }
    replacements.into_values().for_each(|(old, new)| module.replace_type(old, new));
    Some(())
}
