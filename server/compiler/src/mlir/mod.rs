//! Thin wrappers over MLIR's C API.
//!
//! Each `unsafe` block here passes handles that their lifetime keeps alive: a [`Module`] borrows its [`Context`], and
//! ops, blocks and values borrow their module, from which only lowering erases anything.
#![allow(clippy::undocumented_unsafe_blocks)]

mod edit;
mod print;
mod summarize;

use std::ffi::c_void;
use std::iter::successors;
use std::marker::PhantomData;

use mlir_sys::*;

use crate::shim;
pub use edit::Type;
pub use summarize::summarize;

/// Past this many bytes a type or message counts as endless.
const ENDLESS: usize = 32 << 20;
const SHOWN_ELEMENTS: isize = 16;

pub fn string_ref(text: &str) -> MlirStringRef {
    MlirStringRef { data: text.as_ptr().cast(), length: text.len() }
}

unsafe fn bytes<'a>(text: MlirStringRef) -> &'a [u8] {
    if text.length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(text.data.cast(), text.length) } }
}

/// Collects what one of MLIR's print functions writes, up to [`ir::MAX_TEXT`].
fn printed(print: impl FnOnce(MlirStringCallback, *mut c_void)) -> String {
    unsafe extern "C" fn append(text: MlirStringRef, data: *mut c_void) {
        let (kept, total) = unsafe { &mut *data.cast::<(Vec<u8>, usize)>() };
        kept.extend(unsafe { bytes(text) }.iter().take(ir::MAX_TEXT - kept.len()));
        // Each call counts for some bytes, since an endless type comes in many tiny pieces.
        *total += text.length.min(ir::MAX_TEXT) + 8;
        if *total > ENDLESS {
            crate::limits::exit(ir::ENDLESS_TEXT_STATUS);
        }
    }
    let mut output = (Vec::<u8>::new(), 0usize);
    print(Some(append), (&raw mut output).cast());
    String::from_utf8_lossy(&output.0).into_owned() + if output.0.len() == ir::MAX_TEXT { "…" } else { "" }
}

pub struct Context(pub MlirContext);

impl Context {
    /// A context with every upstream dialect, which takes the generic form of any other.
    pub fn new() -> Self {
        unsafe {
            let registry = mlirDialectRegistryCreate();
            mlirRegisterAllDialects(registry);
            shim::analyzerRegisterTestTransforms(registry);
            let context = mlirContextCreateWithRegistry(registry, false);
            mlirDialectRegistryDestroy(registry);
            mlirRegisterAllLLVMTranslations(context);
            mlirContextSetAllowUnregisteredDialects(context, true);
            shim::analyzerOmitCurrentOperation(context);
            Self(context)
        }
    }

    pub fn load(&self, dialect: &str) {
        unsafe { mlirContextGetOrLoadDialect(self.0, string_ref(dialect)) };
    }

    /// Runs `work`, and gives each diagnostic to `handler` at the moment it is emitted.
    pub fn handling<T>(&self, mut handler: &mut dyn FnMut(Diagnostic), work: impl FnOnce() -> T) -> T {
        unsafe extern "C" fn call(diagnostic: MlirDiagnostic, data: *mut c_void) -> MlirLogicalResult {
            let handler = unsafe { &mut *data.cast::<&mut dyn FnMut(Diagnostic)>() };
            handler(Diagnostic(diagnostic, PhantomData));
            MlirLogicalResult { value: 1 }
        }
        let id = unsafe { mlirContextAttachDiagnosticHandler(self.0, Some(call), (&raw mut handler).cast(), None) };
        let result = work();
        unsafe { mlirContextDetachDiagnosticHandler(self.0, id) };
        result
    }

    pub fn file_location(&self, file: &str, line: usize, column: usize) -> Location<'_> {
        Location(
            unsafe { mlirLocationFileLineColGet(self.0, string_ref(file), line as u32, column as u32) },
            PhantomData,
        )
    }

    pub fn named_location(&self, name: &str) -> Location<'_> {
        Location(unsafe { mlirLocationNameGet(self.0, string_ref(name), mlirLocationUnknownGet(self.0)) }, PhantomData)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        unsafe { mlirContextDestroy(self.0) }
    }
}

pub struct Module<'a>(MlirModule, PhantomData<&'a Context>);

impl<'a> Module<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self(unsafe { mlirModuleCreateEmpty(mlirLocationUnknownGet(context.0)) }, PhantomData)
    }

    /// Adds the dialects that the module's IRDL defines to its context.
    pub fn load_as_irdl(&self) -> bool {
        unsafe { mlirLoadIRDLDialects(self.0).value != 0 }
    }

    pub fn op(&self) -> Operation<'_> {
        Operation(unsafe { mlirModuleGetOperation(self.0) }, PhantomData)
    }

    pub fn body(&self) -> Block<'_> {
        Block(unsafe { mlirModuleGetBody(self.0) }, PhantomData)
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        unsafe { mlirModuleDestroy(self.0) }
    }
}

#[derive(Clone, Copy)]
pub struct Diagnostic<'a>(MlirDiagnostic, PhantomData<&'a ()>);

impl<'a> Diagnostic<'a> {
    pub fn is_error(self) -> bool {
        unsafe { mlirDiagnosticGetSeverity(self.0) == MlirDiagnosticSeverity_MlirDiagnosticError }
    }

    pub fn message(self) -> String {
        printed(|callback, data| unsafe { mlirDiagnosticPrint(self.0, callback, data) })
    }

    pub fn location(self) -> Location<'a> {
        Location(unsafe { mlirDiagnosticGetLocation(self.0) }, PhantomData)
    }

    pub fn notes(self) -> impl Iterator<Item = Self> {
        let count = unsafe { mlirDiagnosticGetNumNotes(self.0) };
        (0..count).map(move |index| Self(unsafe { mlirDiagnosticGetNote(self.0, index) }, PhantomData))
    }
}

#[derive(Clone, Copy)]
pub struct Location<'a>(MlirLocation, PhantomData<&'a ()>);

impl<'a> Location<'a> {
    pub fn name(self) -> Option<&'a [u8]> {
        unsafe { mlirLocationIsAName(self.0).then(|| bytes(mlirIdentifierStr(mlirLocationNameGetName(self.0)))) }
    }

    /// The file, line and name of the innermost callee.
    pub fn innermost_source(self) -> Option<(&'a [u8], u32, &'a [u8])> {
        unsafe {
            let callee = |&at: &MlirLocation| mlirLocationIsACallSite(at).then(|| mlirLocationCallSiteGetCallee(at));
            let innermost = Self(successors(Some(self.0), callee).last()?, PhantomData);
            let position = shim::analyzerFirstPosition(innermost.0);
            mlirLocationIsAFileLineColRange(position).then(|| {
                let file = bytes(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(position)));
                (
                    file,
                    mlirLocationFileLineColRangeGetStartLine(position) as u32,
                    innermost.name().unwrap_or(b"(unknown)"),
                )
            })
        }
    }

    /// The line and column, from 1, of the first position in this location, if that is in `file`.
    pub fn position_in(self, file: &str) -> Option<(usize, usize)> {
        unsafe {
            let position = shim::analyzerFirstPosition(self.0);
            let is_in_file = mlirLocationIsAFileLineColRange(position)
                && bytes(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(position))) == file.as_bytes();
            is_in_file.then(|| {
                let line = mlirLocationFileLineColRangeGetStartLine(position);
                (line as usize, mlirLocationFileLineColRangeGetStartColumn(position) as usize)
            })
        }
    }
}

#[derive(Clone, Copy)]
pub struct Operation<'a>(MlirOperation, PhantomData<&'a ()>);

impl<'a> Operation<'a> {
    fn non_null(raw: MlirOperation) -> Option<Self> {
        (!raw.ptr.is_null()).then_some(Self(raw, PhantomData))
    }

    /// # Safety
    /// `address` must be that of an op that lives for `'a`.
    pub unsafe fn from_address(address: usize) -> Self {
        Self(MlirOperation { ptr: address as *mut c_void }, PhantomData)
    }

    pub fn address(self) -> usize {
        self.0.ptr as usize
    }

    pub fn verify(self) -> bool {
        unsafe { mlirOperationVerify(self.0) }
    }

    pub fn is_isolated(self) -> bool {
        unsafe { shim::analyzerIsIsolated(self.0) }
    }

    pub fn location(self) -> Location<'a> {
        Location(unsafe { mlirOperationGetLocation(self.0) }, PhantomData)
    }

    pub fn set_location(self, location: Location) {
        unsafe { mlirOperationSetLocation(self.0, location.0) }
    }

    pub fn block(self) -> Option<Block<'a>> {
        Block::non_null(unsafe { mlirOperationGetBlock(self.0) })
    }

    /// The blocks of each region.
    pub fn regions(self) -> impl Iterator<Item = impl Iterator<Item = Block<'a>>> {
        (0..unsafe { mlirOperationGetNumRegions(self.0) }).map(move |index| {
            let first = Block::non_null(unsafe { mlirRegionGetFirstBlock(mlirOperationGetRegion(self.0, index)) });
            successors(first, |block| Block::non_null(unsafe { mlirBlockGetNextInRegion(block.0) }))
        })
    }

    pub fn operands(self) -> impl Iterator<Item = Value<'a>> {
        let count = unsafe { mlirOperationGetNumOperands(self.0) };
        (0..count).map(move |index| Value(unsafe { mlirOperationGetOperand(self.0, index) }, PhantomData))
    }

    pub fn set_operand(self, index: usize, value: Value) {
        unsafe { mlirOperationSetOperand(self.0, index as isize, value.0) }
    }

    pub fn results(self) -> impl Iterator<Item = Value<'a>> {
        let count = unsafe { mlirOperationGetNumResults(self.0) };
        (0..count).map(move |index| Value(unsafe { mlirOperationGetResult(self.0, index) }, PhantomData))
    }

    /// The sizes in an attribute such as `operandSegmentSizes`.
    pub fn segments(self, name: &str) -> Option<Vec<usize>> {
        unsafe {
            let sizes = mlirOperationGetAttributeByName(self.0, string_ref(name));
            (!sizes.ptr.is_null() && mlirAttributeIsADenseI32Array(sizes)).then(|| {
                let count = mlirDenseArrayGetNumElements(sizes);
                (0..count).map(|index| mlirDenseI32ArrayGetElement(sizes, index).max(0) as usize).collect()
            })
        }
    }

    /// The generic form, without what the regions hold.
    pub fn generic_form(self) -> String {
        unsafe {
            let flags = mlirOpPrintingFlagsCreate();
            mlirOpPrintingFlagsPrintGenericOpForm(flags);
            mlirOpPrintingFlagsSkipRegions(flags);
            mlirOpPrintingFlagsUseLocalScope(flags);
            mlirOpPrintingFlagsElideLargeElementsAttrs(flags, SHOWN_ELEMENTS);
            let text = printed(|callback, data| mlirOperationPrintWithFlags(self.0, flags, callback, data));
            mlirOpPrintingFlagsDestroy(flags);
            text
        }
    }
}

#[derive(Clone, Copy)]
pub struct Block<'a>(pub MlirBlock, PhantomData<&'a ()>);

impl<'a> Block<'a> {
    fn non_null(raw: MlirBlock) -> Option<Self> {
        (!raw.ptr.is_null()).then_some(Self(raw, PhantomData))
    }

    /// The op that has just been yielded may be moved elsewhere.
    pub fn ops(self) -> impl Iterator<Item = Operation<'a>> {
        let first = Operation::non_null(unsafe { mlirBlockGetFirstOperation(self.0) });
        successors(first, |op| op.next())
    }

    pub fn arguments(self) -> impl Iterator<Item = Value<'a>> {
        let count = unsafe { mlirBlockGetNumArguments(self.0) };
        (0..count).map(move |index| Value(unsafe { mlirBlockGetArgument(self.0, index) }, PhantomData))
    }

    /// Moves `op`, which must be in a block, to the end of this one.
    pub fn adopt(self, op: Operation) {
        unsafe {
            mlirOperationRemoveFromParent(op.0);
            mlirBlockAppendOwnedOperation(self.0, op.0);
        }
    }

    pub fn prepend_copy(self, op: Operation) -> Operation<'a> {
        unsafe {
            let copy = mlirOperationClone(op.0);
            mlirBlockInsertOwnedOperation(self.0, 0, copy);
            Operation(copy, PhantomData)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a>(MlirValue, PhantomData<&'a ()>);

pub enum Origin<'a> {
    Result(Operation<'a>, usize),
    Argument(Block<'a>, usize),
}

impl<'a> Value<'a> {
    pub fn origin(self) -> Origin<'a> {
        unsafe {
            if mlirValueIsAOpResult(self.0) {
                let op = Operation(mlirOpResultGetOwner(self.0), PhantomData);
                Origin::Result(op, mlirOpResultGetResultNumber(self.0) as usize)
            } else {
                let block = Block(mlirBlockArgumentGetOwner(self.0), PhantomData);
                Origin::Argument(block, mlirBlockArgumentGetArgNumber(self.0) as usize)
            }
        }
    }

    pub fn type_text(self) -> String {
        self.get_type().text()
    }

    /// Does nothing to a result, whose location is its op's.
    pub fn set_location(self, location: Location) {
        if let Origin::Argument(..) = self.origin() {
            unsafe { mlirBlockArgumentSetLocation(self.0, location.0) }
        }
    }
}
