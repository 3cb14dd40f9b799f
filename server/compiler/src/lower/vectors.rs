//! Forms of vector ops that upstream's conversions leave, rewritten into forms that they take.

use super::job::{Job, input_names};
use crate::mlir::Operation;

/// Upstream lowers a contraction only if its operands already have the type that it accumulates in.
pub fn widen_contraction(job: &Job, op: Operation) -> Option<()> {
    let wide = op.results().next()?.get_type().element().text();
    for (number, operand) in op.operands().enumerate().take(2) {
        let (vector, narrow) = (operand.type_text(), operand.get_type().element().text());
        if narrow != wide {
            let extend = if wide.starts_with('i') { "extsi" } else { "extf" };
            let text = format!(
                "%wide = arith.{extend} %0 : {vector} to {}{wide}>",
                vector.strip_suffix(&format!("{narrow}>"))?
            );
            op.set_operand(number, job.compute(op, &[operand], &text)?);
        }
    }
    Some(())
}

/// Upstream lowers a `vector.load` or `vector.store` of one dimension only, but a transfer of any.
pub fn access_by_transfer(job: &Job, op: Operation) -> Option<()> {
    let operands: Vec<_> = op.operands().collect();
    let loaded = op.results().next();
    let base = usize::from(loaded.is_none());
    let (vector, memref) = (loaded.unwrap_or(operands[0]).get_type(), operands[base].get_type());
    let rank = vector.shape().len();
    if rank < 2 || !memref.element().shape().is_empty() {
        return Some(());
    }
    let indices = input_names(base + 1..operands.len());
    let bounds = format!("{{in_bounds = {:?}}}", vec![true; rank]);
    let (element, vector, memref) = (vector.element().text(), vector.text(), memref.text());
    let text = match loaded {
        Some(_) => format!(
            "%padding = ub.poison : {element}
             %all = vector.transfer_read %0[{indices}], %padding {bounds} : {memref}, {vector}"
        ),
        None => format!("vector.transfer_write %0, %1[{indices}] {bounds} : {vector}, {memref}"),
    };
    op.replace_with(job.insert(op, &operands, &text)?.results());
    Some(())
}
