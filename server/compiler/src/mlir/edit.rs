//! The part of MLIR's C API that lowering needs: attributes, types, passes, and changes to the IR.
//!
//! A pass or [`Operation::erase`] ends the life of ops, which their handles' lifetimes do not show. So handles to the
//! ops inside one are collected afresh after each such step.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Once;

use mlir_sys::*;
use rustc_hash::FxHashSet;

use super::{Block, Context, Operation, Value, bytes, printed, string_ref};
use crate::shim;

/// `gpu::CompilationTarget::Assembly`
const PTX_FORMAT: u32 = 2;

#[derive(Clone, Copy)]
pub struct Attribute<'a>(pub(super) MlirAttribute, pub(super) PhantomData<&'a ()>);

#[derive(Clone, Copy)]
pub struct Type<'a>(pub(super) MlirType, PhantomData<&'a ()>);

fn register_common_passes() {
    unsafe {
        mlirRegisterConversionConvertGpuOpsToNVVMOps();
        mlirRegisterConversionConvertMathToLLVMPass();
        mlirRegisterConversionConvertMathToLibmPass();
        mlirRegisterConversionConvertNVGPUToNVVMPass();
        mlirRegisterConversionConvertNVVMToLLVMPass();
        mlirRegisterConversionConvertVectorToLLVMPass();
        mlirRegisterConversionConvertVectorToSCF();
        mlirRegisterConversionGpuToLLVMConversionPass();
        mlirRegisterConversionLowerAffinePass();
        mlirRegisterConversionReconcileUnrealizedCastsPass();
        mlirRegisterConversionSCFToControlFlowPass();
        mlirRegisterGPUGpuKernelOutliningPass();
        mlirRegisterGPUGpuLaunchSinkIndexComputationsPass();
        mlirRegisterLLVMDIScopeForLLVMFuncOpPass();
        mlirRegisterMemRefExpandStridedMetadataPass();
    }
}

impl Context {
    pub fn attribute(&self, text: &str) -> Attribute<'_> {
        let attribute = unsafe { mlirAttributeParseGet(self.0, string_ref(text)) };
        assert!(!attribute.ptr.is_null(), "{text} is not an attribute");
        Attribute(attribute, PhantomData)
    }

    pub fn parse_type(&self, text: &str) -> Type<'_> {
        let parsed = unsafe { mlirTypeParseGet(self.0, string_ref(text)) };
        assert!(!parsed.ptr.is_null(), "{text} is not a type");
        Type(parsed, PhantomData)
    }

    /// The `objects` of a `gpu.binary` that holds `ptx`.
    pub fn ptx_objects(&self, target: Attribute, ptx: &str, properties: Attribute) -> Attribute<'_> {
        unsafe {
            let object = mlirGPUObjectAttrGet(self.0, target.0, PTX_FORMAT, string_ref(ptx), properties.0);
            Attribute(mlirArrayAttrGet(self.0, 1, &raw const object), PhantomData)
        }
    }

    /// Runs a list of passes on `op`, and returns whether they succeeded. It is an error if the list is malformed.
    pub fn run_passes(&self, op: Operation, passes: &str, verifies: bool) -> Result<bool, String> {
        self.with_passes(op, passes, &|manager| unsafe {
            mlirPassManagerEnableVerifier(manager, verifies);
            mlirPassManagerRunOnOp(manager, op.0).value != 0
        })
    }

    /// Whether a list of passes could be run on `op`.
    pub fn check_passes(&self, op: Operation, passes: &str) -> Result<(), String> {
        self.with_passes(op, passes, &|_| ())
    }

    fn with_passes<T>(&self, op: Operation, passes: &str, work: &dyn Fn(MlirPassManager) -> T) -> Result<T, String> {
        static COMMON: Once = Once::new();
        static ALL: Once = Once::new();
        // Registering a pass builds it, and doing that for all takes longer than lowering a small file.
        COMMON.call_once(register_common_passes);
        self.with_registered_passes(op, passes, work).or_else(|_| {
            ALL.call_once(|| unsafe { mlirRegisterAllPasses() });
            self.with_registered_passes(op, passes, work)
        })
    }

    fn with_registered_passes<T>(
        &self,
        op: Operation,
        passes: &str,
        work: &dyn Fn(MlirPassManager) -> T,
    ) -> Result<T, String> {
        unsafe {
            let manager = mlirPassManagerCreateOnOperation(self.0, string_ref(op.name()));
            let mut is_valid = false;
            let complaint = printed(|callback, data| {
                let list = mlirPassManagerGetAsOpPassManager(manager);
                is_valid = mlirOpPassManagerAddPipeline(list, string_ref(passes), callback, data).value != 0;
            });
            let outcome = if is_valid { Ok(work(manager)) } else { Err(complaint) };
            mlirPassManagerDestroy(manager);
            outcome
        }
    }
}

impl<'a> Attribute<'a> {
    pub fn text(self) -> String {
        printed(|callback, data| unsafe { mlirAttributePrint(self.0, callback, data) })
    }

    pub fn string(self) -> Option<String> {
        let value = unsafe { mlirAttributeIsAString(self.0).then(|| bytes(mlirStringAttrGetValue(self.0))) };
        Some(String::from_utf8_lossy(value?).into_owned())
    }

    pub fn integer(self) -> Option<i64> {
        unsafe { mlirAttributeIsAInteger(self.0).then(|| mlirIntegerAttrGetValueInt(self.0)) }
    }

    pub fn as_type(self) -> Option<Type<'a>> {
        unsafe { mlirAttributeIsAType(self.0).then(|| Type(mlirTypeAttrGetValue(self.0), PhantomData)) }
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        let count = unsafe { if mlirAttributeIsAArray(self.0) { mlirArrayAttrGetNumElements(self.0) } else { 0 } };
        (0..count).map(move |index| Self(unsafe { mlirArrayAttrGetElement(self.0, index) }, PhantomData))
    }

    /// The text of a `#gpu.object` that holds assembly.
    pub fn assembly(self) -> Option<String> {
        let is_assembly =
            unsafe { mlirAttributeIsAGPUObjectAttr(self.0) && mlirGPUObjectAttrGetFormat(self.0) == PTX_FORMAT };
        is_assembly.then(|| String::from_utf8_lossy(unsafe { bytes(mlirGPUObjectAttrGetObject(self.0)) }).into_owned())
    }
}

impl Type<'_> {
    pub fn text(self) -> String {
        printed(|callback, data| unsafe { mlirTypePrint(self.0, callback, data) })
    }

    pub fn dialect(self) -> &'static str {
        str::from_utf8(unsafe { bytes(mlirDialectGetNamespace(mlirTypeGetDialect(self.0))) }).unwrap_or_default()
    }

    pub fn is_tensor(self) -> bool {
        unsafe { mlirTypeIsATensor(self.0) }
    }

    pub fn is_sparse_tensor(self) -> bool {
        let encoding = unsafe { mlirTypeIsARankedTensor(self.0).then(|| mlirRankedTensorTypeGetEncoding(self.0)) };
        encoding.is_some_and(|encoding| {
            !encoding.ptr.is_null() && unsafe { mlirAttributeIsASparseTensorEncodingAttr(encoding) }
        })
    }

    pub fn is_ranked_memref(self) -> bool {
        unsafe { mlirTypeIsAMemRef(self.0) }
    }

    /// The type itself, unless it is shaped.
    pub fn element(self) -> Self {
        unsafe {
            if mlirTypeIsAShaped(self.0) { Self(mlirShapedTypeGetElementType(self.0), PhantomData) } else { self }
        }
    }

    /// Of a ranked memref or a vector. A size is `None` where it is dynamic.
    pub fn shape(self) -> Vec<Option<i64>> {
        let rank = unsafe { mlirTypeIsAShaped(self.0) && mlirShapedTypeHasRank(self.0) };
        let rank = if rank { unsafe { mlirShapedTypeGetRank(self.0) } } else { 0 };
        (0..rank as isize)
            .map(|axis| Some(unsafe { mlirShapedTypeGetDimSize(self.0, axis) }).filter(|&size| size >= 0))
            .collect()
    }

    /// The type itself, unless it is a memref.
    pub fn without_memory_space(self) -> Self {
        let (element, none) = (self.element().0, MlirAttribute { ptr: std::ptr::null() });
        let raw = unsafe {
            if self.is_ranked_memref() {
                let dynamic = mlirShapedTypeGetDynamicSize();
                let shape: Vec<_> = self.shape().into_iter().map(|size| size.unwrap_or(dynamic)).collect();
                mlirMemRefTypeGet(element, shape.len() as isize, shape.as_ptr(), mlirMemRefTypeGetLayout(self.0), none)
            } else if mlirTypeIsAUnrankedMemRef(self.0) {
                mlirUnrankedMemRefTypeGet(element, none)
            } else {
                self.0
            }
        };
        Self(raw, PhantomData)
    }

    /// Whether a ranked memref has the default layout.
    pub fn has_identity_layout(self) -> bool {
        unsafe {
            let layout = mlirMemRefTypeGetLayout(self.0);
            mlirAttributeIsAAffineMap(layout) && mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout))
        }
    }

    /// The strides and the offset of a ranked memref, each `None` where its type does not say.
    pub fn strides_and_offset(self) -> (Vec<Option<i64>>, Option<i64>) {
        let (mut strides, mut offset) = (vec![0; self.shape().len()], 0);
        let is_strided =
            unsafe { mlirMemRefTypeGetStridesAndOffset(self.0, strides.as_mut_ptr(), &raw mut offset) }.value != 0;
        let known =
            |number| (is_strided && !unsafe { mlirShapedTypeIsDynamicStrideOrOffset(number) }).then_some(number);
        (strides.into_iter().map(known).collect(), known(offset))
    }

    /// Whether a ranked memref's elements are known to follow each other in order, from any offset.
    pub fn is_contiguous(self) -> bool {
        let mut expected = Some(1);
        let follows = |(size, stride): (Option<i64>, Option<i64>)| {
            let is_next = size == Some(1) || (stride.is_some() && expected == stride);
            expected = expected.zip(size).map(|(stride, size)| stride.saturating_mul(size));
            is_next
        };
        self.has_identity_layout() || self.shape().into_iter().zip(self.strides_and_offset().0).rev().all(follows)
    }

    /// The distance between two of these in memory.
    pub fn bytes(self) -> Option<u64> {
        let of_bits = |bits: u64| bits.div_ceil(8).next_power_of_two();
        unsafe {
            match self.0 {
                raw if mlirTypeIsAIndex(raw) => Some(8),
                raw if mlirTypeIsAInteger(raw) => Some(of_bits(mlirIntegerTypeGetWidth(raw).into())),
                raw if mlirTypeIsAFloat(raw) => Some(of_bits(mlirFloatTypeGetWidth(raw).into())),
                raw if mlirTypeIsAComplex(raw) => {
                    Some(2 * Self(mlirComplexTypeGetElementType(raw), PhantomData).bytes()?)
                }
                raw if mlirTypeIsAVector(raw) && self.element().text() != "i1" => {
                    let shape: Vec<_> = self.shape().into_iter().map(|size| size.unwrap_or(1) as u64).collect();
                    let (row, rows) = shape.split_last().unwrap_or((&1, &[]));
                    Some((row * self.element().bytes()?).next_power_of_two() * rows.iter().product::<u64>())
                }
                _ => None,
            }
        }
    }
}

impl<'a> Value<'a> {
    pub fn get_type(self) -> Type<'a> {
        Type(unsafe { mlirValueGetType(self.0) }, PhantomData)
    }

    pub fn is_used(self) -> bool {
        !unsafe { mlirValueGetFirstUse(self.0) }.ptr.is_null()
    }

    pub fn replace_with(self, other: Value) {
        unsafe { mlirValueReplaceAllUsesOfWith(self.0, other.0) }
    }
}

impl<'a> Operation<'a> {
    pub fn name(self) -> &'a str {
        str::from_utf8(unsafe { bytes(mlirIdentifierStr(mlirOperationGetName(self.0))) }).unwrap_or_default()
    }

    pub fn parent(self) -> Option<Self> {
        Self::non_null(unsafe { mlirOperationGetParentOperation(self.0) })
    }

    pub fn next(self) -> Option<Self> {
        Self::non_null(unsafe { mlirOperationGetNextInBlock(self.0) })
    }

    /// The first block of the first region.
    pub fn body(self) -> Option<Block<'a>> {
        self.regions().next()?.next()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.regions().flatten().flat_map(Block::ops)
    }

    /// This op and those inside it, in order, except inside those that `enters` refuses.
    pub fn walk_where(self, enters: impl Fn(Self) -> bool) -> Vec<Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(op) = pending.pop() {
            found.push(op);
            let start = pending.len();
            if enters(op) {
                pending.extend(op.children());
            }
            pending[start..].reverse();
        }
        found
    }

    pub fn walk(self) -> Vec<Self> {
        self.walk_where(|_| true)
    }

    pub fn op_names(self) -> FxHashSet<&'a str> {
        self.walk().into_iter().map(Self::name).collect()
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        let attribute = unsafe { mlirOperationGetAttributeByName(self.0, string_ref(name)) };
        (!attribute.ptr.is_null()).then_some(Attribute(attribute, PhantomData))
    }

    pub fn symbol(self) -> Option<String> {
        self.attribute("sym_name")?.string()
    }

    /// Whether this op's symbol is known to have no uses in `table`.
    pub fn is_unused_in(self, table: Operation) -> bool {
        unsafe { shim::analyzerIsSymbolUnused(self.0, table.0) }
    }

    pub fn set_attribute(self, name: &str, value: Attribute) {
        unsafe { mlirOperationSetAttributeByName(self.0, string_ref(name), value.0) }
    }

    pub fn remove_attribute(self, name: &str) {
        unsafe { mlirOperationRemoveAttributeByName(self.0, string_ref(name)) };
    }

    /// Returns this op, which now lives as long as `other`.
    pub fn move_before<'b>(self, other: Operation<'b>) -> Operation<'b> {
        unsafe { mlirOperationMoveBefore(self.0, other.0) };
        Operation(self.0, PhantomData)
    }

    /// Its results must have no uses left.
    pub fn erase(self) {
        unsafe { mlirOperationDestroy(self.0) }
    }

    pub fn replace_with<'b>(self, values: impl IntoIterator<Item = Value<'b>>) {
        self.results().zip(values).for_each(|(old, new)| old.replace_with(new));
        self.erase();
    }

    /// Empties a first region of one block.
    pub fn erase_body(self) {
        if let Some(block) = self.body() {
            unsafe {
                mlirBlockDetach(block.0);
                mlirBlockDestroy(block.0);
            }
        }
    }

    /// Puts before this op, which has no regions, one like it with other operands and results.
    pub fn rebuild(self, operands: &[Value], results: &[Type]) -> Self {
        let operands: Vec<_> = operands.iter().map(|operand| operand.0).collect();
        let results: Vec<_> = results.iter().map(|result| result.0).collect();
        unsafe {
            let count = mlirOperationGetNumAttributes(self.0);
            let attributes: Vec<_> = (0..count).map(|index| mlirOperationGetAttribute(self.0, index)).collect();
            let mut state = mlirOperationStateGet(string_ref(self.name()), self.location().0);
            mlirOperationStateAddOperands(&raw mut state, operands.len() as isize, operands.as_ptr());
            mlirOperationStateAddResults(&raw mut state, results.len() as isize, results.as_ptr());
            mlirOperationStateAddAttributes(&raw mut state, count, attributes.as_ptr());
            let op = mlirOperationCreate(&raw mut state);
            mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(self.0), self.0, op);
            Self(op, PhantomData)
        }
    }

    /// Replaces types everywhere in this op, inside other types and attributes too.
    pub fn replace_types(self, mut replace: &dyn Fn(Type<'a>) -> Type<'a>) {
        unsafe extern "C" fn call(old: MlirType, data: *mut c_void) -> MlirType {
            let replace = unsafe { *data.cast::<&dyn Fn(Type) -> Type>() };
            replace(Type(old, PhantomData)).0
        }
        unsafe { shim::analyzerReplaceTypes(self.0, call, (&raw mut replace).cast()) }
    }

    /// Applies the transform sequence that is the first op in `script`.
    pub fn transform(self, script: Operation) -> bool {
        let Some(sequence) = script.children().next() else { return false };
        unsafe {
            let options = mlirTransformOptionsCreate();
            let outcome = mlirTransformApplyNamedSequence(self.0, sequence.0, script.0, options);
            mlirTransformOptionsDestroy(options);
            outcome.value != 0
        }
    }

    /// Translates a module in the LLVM dialect, without verifying the result.
    pub fn to_llvm(self, context: &inkwell::context::Context) -> Option<inkwell::module::Module<'_>> {
        let module = unsafe { shim::analyzerTranslate(self.0, context.raw()) };
        (!module.is_null()).then(|| unsafe { inkwell::module::Module::new(module) })
    }
}
