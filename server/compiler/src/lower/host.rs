//! Lowers the host's code to the LLVM dialect, first rewriting the GPU ops that upstream leaves or gets wrong.

use super::job::{Job, input_names};
use super::leftovers::{self, CAST};
use super::passes::{self, rewrite_each};
use crate::mlir::{Operation, Origin, Type, Value};

const TOKEN: &str = "!gpu.async.token";
const UNRANKED: &str = "!llvm.struct<(i64, ptr)>";
/// The ops that hand memrefs to cuSPARSE.
const SPARSE_OPS: [&str; 6] =
    ["gpu.create_", "gpu.set_csr_pointers", "gpu.spmv", "gpu.spmm", "gpu.sddmm", "gpu.spgemm_"];
const OTHER_ASYNC_OPS: [&str; 7] =
    ["gpu.alloc", "gpu.dealloc", "gpu.memcpy", "gpu.memset", "gpu.launch_func", "gpu.destroy_", "gpu.spmat_get_size"];
/// Upstream describes any other type to cuSPARSE as one of these.
const SPARSE_TYPES: [&str; 7] = ["f16", "bf16", "f32", "f64", "i8", "i16", "i32"];

pub fn lower<'a>(job: &Job<'a>, module: Operation<'a>) -> Option<()> {
    passes::bufferize(job, module)?;
    // The host has one address space, and upstream's conversions fail on any other.
    module.replace_types(&Type::without_memory_space);
    rewrite_each(job, module, &["nvgpu.tma.create.descriptor"], retype_tma_tensor)?;
    passes::convert_nvgpu(job, module)?;
    passes::simplify_host(job, module)?;
    rewrite_each(job, module, &["gpu.launch_func"], widen_launch_sizes)?;
    rewrite_each(job, module, &[&SPARSE_OPS[..], &OTHER_ASYNC_OPS].concat(), put_on_one_stream)?;
    rewrite_each(job, module, &["gpu.memcpy", "gpu.memset"], copy_with_strides)?;
    rewrite_each(job, module, &SPARSE_OPS, prepare_sparse_operands)?;
    job.run_passes(module, "gpu-to-llvm,reconcile-unrealized-casts")?;
    leftovers::check(job, module)
}

/// Upstream knows only a few element types, and describes any other as bf16. TMA only copies, so the width is enough.
fn retype_tma_tensor(job: &Job, op: Operation) -> Option<()> {
    let tensor = op.operands().next()?;
    let (old, element) = (tensor.get_type(), tensor.get_type().element());
    let name = element.text();
    if ["f16", "bf16", "f32", "f64", "i32", "i64"].contains(&name.as_str()) {
        return Some(());
    }
    let Some(bytes @ (1 | 2 | 4 | 8)) = element.bytes() else {
        return job.refuse(op, format!("TMA cannot copy elements of type '{name}'"));
    };
    let new = format!("memref<*xui{}>", bytes * 8);
    op.set_operand(0, job.compute(op, &[tensor], &format!("%bits = {CAST} %0 : {} to {new}", old.text()))?);
    Some(())
}

/// Upstream passes sizes of type `i32` as they are to a function that takes 64 bits.
fn widen_launch_sizes(job: &Job, op: Operation) -> Option<()> {
    // The dependencies come first, then the sizes of the grid, the block and the cluster.
    let segments = op.segments("operandSegmentSizes")?;
    for (number, size) in op.operands().enumerate().skip(segments[0]).take(segments[1..10].iter().sum()) {
        if size.type_text() == "i32" {
            op.set_operand(number, job.compute(op, &[size], "%wide = arith.extsi %0 : i32 to i64")?);
        }
    }
    Some(())
}

fn is_token(value: &Value) -> bool {
    value.type_text() == TOKEN
}

/// Upstream lowers an op only if it is `async` and has one dependency, and a `host_shared` allocation only if it is not.
fn put_on_one_stream(job: &Job, op: Operation) -> Option<()> {
    let (dependencies, others): (Vec<_>, Vec<_>) = op.operands().partition(is_token);
    let is_async = op.results().last().is_some_and(|last| is_token(&last));
    let is_managed = op.attribute("hostShared").is_some();
    let may_be_synchronous = is_managed || op.name() == "gpu.launch_func";
    let upstream_lowers =
        if is_async { dependencies.len() == 1 && !is_managed } else { dependencies.is_empty() && may_be_synchronous };
    if upstream_lowers {
        return Some(());
    }
    let join =
        job.compute(op, &dependencies, &format!("%joined = gpu.wait async [{}]", input_names(0..dependencies.len())))?;
    let stream = Some(join).filter(|_| !is_managed);
    let values = op.results().filter(|result| !is_token(result)).chain(stream);
    let new = op.rebuild(&[stream.as_slice(), &others].concat(), &values.map(Value::get_type).collect::<Vec<_>>());
    // The dependencies are the first group of operands, and the token is the last group of results.
    for (name, is_first) in [("operandSegmentSizes", true), ("resultSegmentSizes", false)] {
        let Some(sizes) = op.segments(name) else { continue };
        let changed = if is_first { 0 } else { sizes.len() - 1 };
        let size =
            |(group, &size): (usize, &usize)| if group == changed { stream.iter().count() } else { size }.to_string();
        let sizes: Vec<_> = sizes.iter().enumerate().map(size).collect();
        new.set_attribute(name, job.context.attribute(&format!("array<i32: {}>", sizes.join(", "))));
    }
    let results: Vec<_> = new.results().chain(is_managed.then_some(join)).collect();
    if !is_async {
        job.insert(op, &results[results.len() - 1..], "gpu.wait [%0]")?;
    }
    op.replace_with(results);
    Some(())
}

/// Upstream ignores the strides and offset of a copy's destination, and fills only 16 and 32 bits at a time.
fn copy_with_strides(job: &Job, op: Operation) -> Option<()> {
    let operands: Vec<_> = op.operands().collect();
    let [to, from] = [operands[1], operands[2]].map(Value::get_type);
    let (element, is_copy) = (to.element(), op.name() == "gpu.memcpy");
    let is_plain = |memref: Type| memref.is_ranked_memref() && memref.has_identity_layout();
    let can_fill = ["i16", "i32", "f16", "bf16", "f32"].contains(&element.text().as_str());
    if is_plain(to) && if is_copy { is_plain(from) } else { can_fill } {
        return Some(());
    }
    let Some(bytes) = element.bytes() else {
        return job.refuse(op, format!("'{}' cannot be lowered for elements of type '{}'", op.name(), element.text()));
    };
    let (element, signature) = (element.text(), "(i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> !llvm.ptr");
    let descriptor = |name: &str, value: &str, memref: &str| {
        format!(
            "%{name}_any = memref.cast {value} : {memref} to memref<*x{element}>
             %{name}_pair = {CAST} %{name}_any : memref<*x{element}> to {UNRANKED}
             %{name} = llvm.extractvalue %{name}_pair[1] : {UNRANKED}\n"
        )
    };
    let (function, source) = if is_copy {
        ("mgpuMemcpyStrided", descriptor("from", "%2", &from.text()))
    } else {
        let cell = format!("memref<{element}>");
        let store = format!("%cell = memref.alloca() : {cell}\n memref.store %2, %cell[] : {cell}\n");
        ("mgpuMemsetStrided", store + &descriptor("from", "%cell", &cell))
    };
    job.declare(op, function, signature)?;
    let text = format!(
        "{source} {}
         %rank = llvm.extractvalue %to_pair[0] : {UNRANKED}
         %bytes = llvm.mlir.constant({bytes} : i64) : i64
         %stream = {CAST} %0 : {TOKEN} to !llvm.ptr
         %after = llvm.call @{function}(%rank, %to, %from, %bytes, %stream) : {signature}
         %token = {CAST} %after : !llvm.ptr to {TOKEN}",
        descriptor("to", "%1", &to.text())
    );
    op.replace_with([job.compute(op, &operands, &text)?]);
    Some(())
}

/// Upstream passes a buffer's allocated pointer, which is its start only for a whole `gpu.alloc`.
fn prepare_sparse_operands(job: &Job, op: Operation) -> Option<()> {
    let compute_type = op.attribute("computeType").and_then(|written| written.as_type());
    let has_values = op.name().starts_with("gpu.create_");
    let values = op.operands().map(Value::get_type).filter(|found| has_values && found.is_ranked_memref()).last();
    for name in compute_type.into_iter().chain(values.map(|values| values.element())).map(|found| found.text()) {
        if !SPARSE_TYPES.contains(&name.trim_start_matches("complex<").trim_end_matches('>')) {
            return job.refuse(op, format!("cuSPARSE has no type '{name}'"));
        }
    }
    for (number, buffer) in op.operands().enumerate().filter(|(_, buffer)| buffer.get_type().is_ranked_memref()) {
        let memref = buffer.get_type();
        if matches!(buffer.origin(), Origin::Result(origin, _) if origin.name() == "gpu.alloc") {
            continue;
        }
        let Some(bytes) = memref.element().bytes().filter(|_| memref.is_contiguous()) else {
            return job
                .refuse(op, format!("cuSPARSE needs contiguous buffers, and '{}' may not be one", memref.text()));
        };
        let rank = memref.shape().len();
        let shape = if rank == 0 { String::new() } else { format!(", array<{rank} x i64>").repeat(2) };
        let (fields, memref) = (format!("!llvm.struct<(ptr, ptr, i64{shape})>"), memref.text());
        let text = format!(
            "%fields = {CAST} %0 : {memref} to {fields}
             %aligned = llvm.extractvalue %fields[1] : {fields}
             %offset = llvm.extractvalue %fields[2] : {fields}
             %start = llvm.getelementptr %aligned[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<{bytes} x i8>
             %moved = llvm.insertvalue %start, %fields[0] : {fields}
             %buffer = {CAST} %moved : {fields} to {memref}"
        );
        op.set_operand(number, job.compute(op, &[buffer], &text)?);
    }
    Some(())
}
