//! MLIR's passes, in order. Each runs only if the IR has something for it, since most programs need few.

use super::job::Job;
use super::leftovers::{self, CAST};
use super::vectors;
use crate::mlir::{Block, Operation, Type, Value};

/// The prefixes of the op names that call for a step, and the step.
type Steps = &'static [(&'static [&'static str], Step)];

enum Step {
    Passes(&'static str),
    /// Rewrites whose own passes run only on a `func.func`, by their names in the transform dialect.
    Patterns(&'static [&'static str]),
    /// Our own, for each op that calls for it.
    Rewrite(fn(&Job, Operation) -> Option<()>),
}
use Step::{Passes, Patterns, Rewrite};

/// From linalg, vector, affine and scf to simple ops in plain blocks. The host and the kernels both need these.
const STRUCTURE: Steps = &[
    (&["linalg."], Passes("convert-linalg-to-loops")),
    (&["vector.contract"], Rewrite(vectors::widen_contraction)),
    (&["vector.load", "vector.store"], Rewrite(vectors::access_by_transfer)),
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

const TENSOR_DIALECTS: [&str; 12] = [
    "arith",
    "bufferization",
    "cf",
    "func",
    "linalg",
    "math",
    "ml_program",
    "scf",
    "shape",
    "sparse_tensor",
    "tensor",
    "vector",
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

/// Rewrites each op whose name starts with one of `prefixes`. It goes on after a failure, to report them all.
pub fn rewrite_each(
    job: &Job,
    module: Operation,
    prefixes: &[&str],
    rewrite: fn(&Job, Operation) -> Option<()>,
) -> Option<()> {
    let mut ops = module.walk();
    ops.retain(|op| prefixes.iter().any(|prefix| op.name().starts_with(prefix)));
    ops.into_iter().map(|op| rewrite(job, op)).fold(Some(()), Option::and)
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
            Rewrite(rewrite) => rewrite_each(job, op, prefixes, *rewrite)?,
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
    let tensors: Vec<_> = types_in(module).filter(|found| found.is_tensor()).collect();
    let is_sparse = tensors.iter().any(|tensor| tensor.is_sparse_tensor()) || has_op(module, "sparse_tensor.");
    if tensors.is_empty() && !is_sparse {
        return Some(());
    }
    // Bufferization would fail on these without naming them.
    let has_tensor = |op: &Operation| op.operands().chain(op.results()).any(|value| value.get_type().is_tensor());
    let mut strangers = module.walk().into_iter().filter(has_tensor);
    if let Some(op) = strangers.find(|op| !TENSOR_DIALECTS.contains(&dialects::prefix_of(op.name()))) {
        return job.refuse(op, leftovers::unlowered(op.name(), false));
    }
    job.run_passes(module, if is_sparse { SPARSE_TENSORS } else { DENSE_TENSORS })
}

/// Upstream's conversion leaves nvgpu's types in signatures and launches, with a cast to what each became.
pub fn convert_nvgpu<'a>(job: &Job<'a>, module: Operation<'a>) -> Option<()> {
    if has_op(module, "nvgpu.") {
        job.run_passes(module, "convert-nvgpu-to-nvvm")?;
    }
    let mut replacements = std::collections::BTreeMap::new();
    for descriptor in types_in(module).filter(|found| found.dialect() == "nvgpu") {
        if descriptor.text().starts_with("!nvgpu.tensormap.descriptor") {
            replacements.insert(descriptor.text(), job.context.parse_type("!llvm.ptr"));
        }
    }
    for cast in module.walk().into_iter().filter(|op| op.name() == CAST) {
        for (from, to) in cast.operands().zip(cast.results()).map(|(from, to)| (from.get_type(), to.get_type())) {
            if let Some(pair) = [(from, to), (to, from)].into_iter().find(|pair| pair.0.dialect() == "nvgpu") {
                replacements.entry(pair.0.text()).or_insert(pair.1);
            }
        }
    }
    if !replacements.is_empty() {
        module.replace_types(&|old| replacements.get(&old.text()).copied().unwrap_or(old));
    }
    Some(())
}

/// The type of each value.
fn types_in(module: Operation<'_>) -> impl Iterator<Item = Type<'_>> {
    let ops = module.walk().into_iter();
    ops.flat_map(|op| op.results().chain(op.regions().flatten().flat_map(Block::arguments))).map(Value::get_type)
}
