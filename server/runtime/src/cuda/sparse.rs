//! cuSPARSE's generic API, as `cusparse.h` has it.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;

use nvidia::toolkit::Part;

use super::library::{Library, functions, output};
use crate::device::*;
use crate::fault::Result;

const BASE_ZERO: i32 = 0;
const ROW_MAJOR: i32 = 2;
const DEFAULT_ALGORITHM: i32 = 0;

type Scalar = *const u128;

pub fn library() -> Result<&'static Library> {
    static CUSPARSE: LazyLock<std::result::Result<Library, String>> = LazyLock::new(|| {
        Library::open("cuSPARSE", "libcusparse.so.12").or_else(|_| {
            let path = Part::Cusparse.find().ok_or_else(|| Part::Cusparse.missing())?;
            Library::open("cuSPARSE", path).map_err(|error| format!("cuSPARSE could not be loaded: {error}"))
        })
    });
    Ok(CUSPARSE.as_ref()?)
}

fn check(function: &str, status: i32) -> Result<()> {
    if status == 0 {
        return Ok(());
    }
    let describe = library()?.find::<unsafe extern "C" fn(i32) -> *const c_char>("cusparseGetErrorString");
    let meaning = describe.map(|describe| unsafe { CStr::from_ptr(describe(status)) }).unwrap_or_default();
    Err(format!("{function} gave status {status} ({})", meaning.to_string_lossy()).into())
}

functions! {
    library, check;
    fn cusparseCreate(session: *mut Handle);
    fn cusparseSetStream(session: Handle, stream: Handle);
    fn cusparseCreateDnVec(vector: *mut Handle, size: i64, values: Address, data_type: DataType);
    fn cusparseCreateDnMat(
        matrix: *mut Handle, rows: i64, columns: i64, leading: i64, values: Address, data_type: DataType, order: i32,
    );
    fn cusparseCreateCoo(
        matrix: *mut Handle, rows: i64, columns: i64, entries: i64, row_indices: Address, column_indices: Address,
        values: Address, index_type: IndexType, base: i32, data_type: DataType,
    );
    fn cusparseCreateCooAoS(
        matrix: *mut Handle, rows: i64, columns: i64, entries: i64, pairs: Address, values: Address,
        index_type: IndexType, base: i32, data_type: DataType,
    );
    fn cusparseCreateCsr(
        matrix: *mut Handle, rows: i64, columns: i64, entries: i64, positions: Address, indices: Address,
        values: Address, position_type: IndexType, index_type: IndexType, base: i32, data_type: DataType,
    );
    fn cusparseCreateCsc(
        matrix: *mut Handle, rows: i64, columns: i64, entries: i64, positions: Address, indices: Address,
        values: Address, position_type: IndexType, index_type: IndexType, base: i32, data_type: DataType,
    );
    fn cusparseCreateBsr(
        matrix: *mut Handle, rows: i64, columns: i64, entries: i64, height: i64, width: i64, positions: Address,
        indices: Address, values: Address, position_type: IndexType, index_type: IndexType, base: i32,
        data_type: DataType, order: i32,
    );
    fn cusparseSpGEMM_createDescr(state: *mut Handle);
    fn cusparseDestroyDnVec(vector: Handle);
    fn cusparseDestroyDnMat(matrix: Handle);
    fn cusparseDestroySpMat(matrix: Handle);
    fn cusparseSpGEMM_destroyDescr(state: Handle);
    fn cusparseSpMatGetSize(matrix: Handle, rows: *mut i64, columns: *mut i64, entries: *mut i64);
    fn cusparseCsrSetPointers(matrix: Handle, positions: Address, indices: Address, values: Address);
    fn cusparseSpMV_bufferSize(
        session: Handle, mode: Mode, alpha: Scalar, a: Handle, x: Handle, beta: Scalar, y: Handle, compute: DataType,
        algorithm: i32, bytes: *mut usize,
    );
    fn cusparseSpMV(
        session: Handle, mode: Mode, alpha: Scalar, a: Handle, x: Handle, beta: Scalar, y: Handle, compute: DataType,
        algorithm: i32, buffer: Address,
    );
}

/// Declares the functions that take two matrices, and so differ only after their algorithm.
macro_rules! products {
    ($(fn $name:ident($($rest:tt)*);)*) => {
        functions! {
            library, check;
            $(fn $name(
                session: Handle, mode_a: Mode, mode_b: Mode, alpha: Scalar, a: Handle, b: Handle, beta: Scalar,
                c: Handle, compute: DataType, algorithm: i32, $($rest)*
            );)*
        }
    };
}

products! {
    fn cusparseSpMM_bufferSize(bytes: *mut usize);
    fn cusparseSpMM(buffer: Address);
    fn cusparseSDDMM_bufferSize(bytes: *mut usize);
    fn cusparseSDDMM(buffer: Address);
    fn cusparseSpGEMM_workEstimation(state: Handle, bytes: *mut usize, buffer: Address);
    fn cusparseSpGEMM_compute(state: Handle, bytes: *mut usize, buffer: Address);
    fn cusparseSpGEMM_copy(state: Handle);
}

pub fn create(Operand { layout, values, data_type }: Operand) -> Result<Handle> {
    output(|at| unsafe {
        match layout {
            Layout::Vector { size } => cusparseCreateDnVec(at, size, values, data_type),
            Layout::Dense { rows, columns } => {
                cusparseCreateDnMat(at, rows, columns, columns, values, data_type, ROW_MAJOR)
            }
            Layout::Coordinates { shape, rows, columns, index_type } => {
                let SparseShape { rows: height, columns: width, entries } = shape;
                cusparseCreateCoo(at, height, width, entries, rows, columns, values, index_type, BASE_ZERO, data_type)
            }
            Layout::InterleavedCoordinates { shape: SparseShape { rows, columns, entries }, pairs, index_type } => {
                cusparseCreateCooAoS(at, rows, columns, entries, pairs, values, index_type, BASE_ZERO, data_type)
            }
            Layout::Rows(shape, arrays) | Layout::Columns(shape, arrays) | Layout::Blocks(shape, _, arrays) => {
                let SparseShape { rows, columns, entries } = shape;
                let Compressed { positions, indices, position_type, index_type } = arrays;
                macro_rules! call {
                    ($function:ident, [$($block:expr),*], [$($order:expr)?]) => {
                        $function(
                            at, rows, columns, entries, $($block,)* positions, indices, values, position_type,
                            index_type, BASE_ZERO, data_type, $($order)?
                        )
                    };
                }
                match layout {
                    Layout::Blocks(_, [height, width], _) => call!(cusparseCreateBsr, [height, width], [ROW_MAJOR]),
                    Layout::Columns(..) => call!(cusparseCreateCsc, [], []),
                    _ => call!(cusparseCreateCsr, [], []),
                }
            }
        }
    })
}

pub fn destroy(kind: Descriptor, descriptor: Handle) -> Result<()> {
    let destroy = match kind {
        Descriptor::Vector => cusparseDestroyDnVec,
        Descriptor::DenseMatrix => cusparseDestroyDnMat,
        Descriptor::SparseMatrix => cusparseDestroySpMat,
        Descriptor::SparseProduct => cusparseSpGEMM_destroyDescr,
    };
    unsafe { destroy(descriptor) }
}

pub fn multiply(session: Handle, product: Product, step: Step) -> Result<usize> {
    let Product { modes: [mode_a, mode_b], operands: [a, b, c], compute_type, stream } = product;
    let one = &one(compute_type)?;
    let mut size = match step {
        Step::SpGemmEstimate { bytes, .. } | Step::SpGemmCompute { bytes, .. } => bytes,
        _ => 0,
    };
    let bytes = &raw mut size;
    macro_rules! call {
        ($function:ident, [$($mode:expr),*], $($rest:expr),*) => {
            $function(session, $($mode,)* one, a, b, one, c, compute_type, DEFAULT_ALGORITHM, $($rest),*)
        };
    }
    unsafe {
        cusparseSetStream(session, stream)?;
        match step {
            Step::SpMV(None) => call!(cusparseSpMV_bufferSize, [mode_a], bytes),
            Step::SpMV(Some(buffer)) => call!(cusparseSpMV, [mode_a], buffer),
            Step::SpMM(None) => call!(cusparseSpMM_bufferSize, [mode_a, mode_b], bytes),
            Step::SpMM(Some(buffer)) => call!(cusparseSpMM, [mode_a, mode_b], buffer),
            Step::Sddmm(None) => call!(cusparseSDDMM_bufferSize, [mode_a, mode_b], bytes),
            Step::Sddmm(Some(buffer)) => call!(cusparseSDDMM, [mode_a, mode_b], buffer),
            Step::SpGemmEstimate { state, buffer, .. } => {
                call!(cusparseSpGEMM_workEstimation, [mode_a, mode_b], state, bytes, buffer)
            }
            Step::SpGemmCompute { state, buffer, .. } => {
                call!(cusparseSpGEMM_compute, [mode_a, mode_b], state, bytes, buffer)
            }
            Step::SpGemmCopy { state } => call!(cusparseSpGEMM_copy, [mode_a, mode_b], state),
        }?;
    }
    Ok(size)
}
