//! The sparse products. Trailing arguments that a function has no use for, such as its stream, are left out.

use super::device;
use crate::device::{
    Address, Compressed, DataType, Descriptor, Feature, Handle, IndexType, Layout, Mode, Operand, Product, SparseShape,
    Step, one,
};
use crate::fault::Result;

const NO_CUSPARSELT: &str = "2:4 structured sparsity needs cuSPARSELt, which is not supported";

exported! {
    /// The library's handle is made on first use.
    fn mgpuCreateSparseEnv() {
        device().supports(Feature::Sparse)
    }

    fn mgpuDestroySparseEnv() {
        Ok(())
    }

    fn mgpuCreateDnVec(size: i64, values: Address, data_type: DataType) -> Handle {
        create(Layout::Vector { size }, values, data_type)
    }

    fn mgpuCreateDnMat(rows: i64, columns: i64, values: Address, data_type: DataType) -> Handle {
        create(Layout::Dense { rows, columns }, values, data_type)
    }

    fn mgpuCreateCoo(
        rows: i64, columns: i64, entries: i64, row_indices: Address, column_indices: Address, values: Address,
        index_type: IndexType, data_type: DataType,
    ) -> Handle {
        let shape = SparseShape { rows, columns, entries };
        create(Layout::Coordinates { shape, rows: row_indices, columns: column_indices, index_type }, values, data_type)
    }

    fn mgpuCreateCooAoS(
        rows: i64, columns: i64, entries: i64, pairs: Address, values: Address, index_type: IndexType,
        data_type: DataType,
    ) -> Handle {
        let shape = SparseShape { rows, columns, entries };
        create(Layout::InterleavedCoordinates { shape, pairs, index_type }, values, data_type)
    }

    fn mgpuCreateCsr(
        rows: i64, columns: i64, entries: i64, positions: Address, indices: Address, values: Address,
        position_type: IndexType, index_type: IndexType, data_type: DataType,
    ) -> Handle {
        let arrays = Compressed { positions, indices, position_type, index_type };
        create(Layout::Rows(SparseShape { rows, columns, entries }, arrays), values, data_type)
    }

    fn mgpuCreateCsc(
        rows: i64, columns: i64, entries: i64, positions: Address, indices: Address, values: Address,
        position_type: IndexType, index_type: IndexType, data_type: DataType,
    ) -> Handle {
        let arrays = Compressed { positions, indices, position_type, index_type };
        create(Layout::Columns(SparseShape { rows, columns, entries }, arrays), values, data_type)
    }

    fn mgpuCreateBsr(
        rows: i64, columns: i64, entries: i64, height: i64, width: i64, positions: Address, indices: Address,
        values: Address, position_type: IndexType, index_type: IndexType, data_type: DataType,
    ) -> Handle {
        let arrays = Compressed { positions, indices, position_type, index_type };
        create(Layout::Blocks(SparseShape { rows, columns, entries }, [height, width], arrays), values, data_type)
    }

    fn mgpuSpGEMMCreateDescr() -> Handle {
        device().create_product_state()
    }

    fn mgpuDestroyDnVec(vector: Handle) {
        device().destroy_descriptor(Descriptor::Vector, vector)
    }

    fn mgpuDestroyDnMat(matrix: Handle) {
        device().destroy_descriptor(Descriptor::DenseMatrix, matrix)
    }

    fn mgpuDestroySpMat(matrix: Handle) {
        device().destroy_descriptor(Descriptor::SparseMatrix, matrix)
    }

    fn mgpuSpGEMMDestroyDescr(state: Handle) {
        device().destroy_descriptor(Descriptor::SparseProduct, state)
    }

    fn mgpuSpMatGetSize(matrix: Handle, rows: *mut i64, columns: *mut i64, entries: *mut i64) {
        let shape = device().sparse_shape(matrix)?;
        // SAFETY: the program passes three variables of its own.
        unsafe { (*rows, *columns, *entries) = (shape.rows, shape.columns, shape.entries) };
        Ok(())
    }

    fn mgpuSetCsrPointers(matrix: Handle, positions: Address, indices: Address, values: Address) {
        device().set_row_arrays(matrix, positions, indices, values)
    }

    fn mgpuSpMVBufferSize(mode: Mode, a: Handle, x: Handle, y: Handle, compute: DataType, stream: Handle) -> usize {
        multiply([mode, 0], [a, x, y], compute, stream, Step::SpMV(None))
    }

    fn mgpuSpMV(mode: Mode, a: Handle, x: Handle, y: Handle, compute: DataType, buffer: Address, stream: Handle) {
        multiply([mode, 0], [a, x, y], compute, stream, Step::SpMV(Some(buffer))).map(drop)
    }

    fn mgpuSpMMBufferSize(
        mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, stream: Handle,
    ) -> usize {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::SpMM(None))
    }

    fn mgpuSpMM(
        mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, buffer: Address, stream: Handle,
    ) {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::SpMM(Some(buffer))).map(drop)
    }

    fn mgpuSDDMMBufferSize(
        mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, stream: Handle,
    ) -> usize {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::Sddmm(None))
    }

    fn mgpuSDDMM(
        mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, buffer: Address, stream: Handle,
    ) {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::Sddmm(Some(buffer))).map(drop)
    }

    fn mgpuSpGEMMWorkEstimation(
        state: Handle, mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, bytes: usize,
        buffer: Address, stream: Handle,
    ) -> usize {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::SpGemmEstimate { state, buffer, bytes })
    }

    fn mgpuSpGEMMCompute(
        state: Handle, mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, bytes: usize,
        buffer: Address, stream: Handle,
    ) -> usize {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::SpGemmCompute { state, buffer, bytes })
    }

    fn mgpuSpGEMMCopy(
        state: Handle, mode_a: Mode, mode_b: Mode, a: Handle, b: Handle, c: Handle, compute: DataType, stream: Handle,
    ) {
        multiply([mode_a, mode_b], [a, b, c], compute, stream, Step::SpGemmCopy { state }).map(drop)
    }

    fn mgpuCreateSparseLtEnv() { Err(NO_CUSPARSELT.into()) }
    fn mgpuDestroySparseLtEnv() { Err(NO_CUSPARSELT.into()) }
    fn mgpuCusparseLtCreate2To4SpMat() { Err(NO_CUSPARSELT.into()) }
    fn mgpuCreateCuSparseLtDnMat() { Err(NO_CUSPARSELT.into()) }
    fn mgpuDestroyCuSparseLtSpMat() { Err(NO_CUSPARSELT.into()) }
    fn mgpuDestroyCuSparseLtDnMat() { Err(NO_CUSPARSELT.into()) }
    fn mgpuCuSparseLtSpMMBufferSize() { Err(NO_CUSPARSELT.into()) }
    fn mgpuCuSparseLtSpMM() { Err(NO_CUSPARSELT.into()) }
}

fn create(layout: Layout, values: Address, data_type: DataType) -> Result<Handle> {
    device().create_operand(Operand { layout, values, data_type })
}

fn multiply(
    modes: [Mode; 2],
    operands: [Handle; 3],
    compute_type: DataType,
    stream: Handle,
    step: Step,
) -> Result<usize> {
    device().multiply(Product { modes, operands, compute_type, stream }, step)
}

pub fn needs(function: &str, arguments: &[Option<i64>]) -> Result<Feature> {
    let compute_type = match function.trim_end_matches("BufferSize") {
        "mgpuCreateBsr" => return Ok(Feature::BlockSparse),
        "mgpuCreateCooAoS" => return Ok(Feature::InterleavedCoordinates),
        _ if function.contains("Lt") => return Err(NO_CUSPARSELT.into()),
        "mgpuSpMV" => arguments.get(4),
        "mgpuSpMM" | "mgpuSDDMM" => arguments.get(5),
        "mgpuSpGEMMWorkEstimation" | "mgpuSpGEMMCompute" | "mgpuSpGEMMCopy" => arguments.get(6),
        _ => None,
    };
    if let Some(&Some(compute_type)) = compute_type {
        one(compute_type as DataType)?;
    }
    Ok(Feature::Sparse)
}
