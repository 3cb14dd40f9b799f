//! The functions of `shim.cpp`.

use std::ffi::{c_char, c_void};

use inkwell::llvm_sys::execution_engine::LLVMExecutionEngineRef;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};
use mlir_sys::{
    MlirAttribute, MlirBlock, MlirContext, MlirDialectRegistry, MlirLocation, MlirOpPrintingFlags, MlirOperation,
    MlirStringCallback, MlirStringRef, MlirType,
};

/// `mlir::AsmParserState`: where in the text the parser met each op, argument and alias.
#[repr(C)]
pub struct ParserState([u8; 0]);

pub type Visit = extern "C" fn(op: *const c_void, position: *const c_char, data: *mut c_void);

unsafe extern "C" {
    pub safe fn analyzerOnOutOfMemory(handler: extern "C" fn());
    pub safe fn analyzerNameValuesByLocation();
    pub fn analyzerRegisterTestTransforms(registry: MlirDialectRegistry);
    pub fn analyzerOmitCurrentOperation(context: MlirContext);
    pub fn analyzerIsIsolated(op: MlirOperation) -> bool;
    /// A dictionary of the inherent and the discardable ones.
    pub fn analyzerAttributes(op: MlirOperation) -> MlirAttribute;
    pub safe fn analyzerStateCreate() -> *mut ParserState;
    pub fn analyzerStateDestroy(state: *mut ParserState);
    /// Parses without verifying. A NUL must follow `text`; `state` may be null.
    pub fn analyzerParse(
        context: MlirContext,
        text: MlirStringRef,
        name: MlirStringRef,
        into: MlirBlock,
        state: *mut ParserState,
    ) -> bool;
    pub fn analyzerForEachAlias(state: *const ParserState, visit: Visit, data: *mut c_void);
    /// Visits ops in the order in which their parsing ended.
    pub fn analyzerForEachOp(state: *const ParserState, visit: Visit, data: *mut c_void);
    pub fn analyzerArgumentPosition(state: *const ParserState, block: MlirBlock, index: usize) -> *const c_char;
    /// The first file location inside `location`, or else `location`.
    pub fn analyzerFirstPosition(location: MlirLocation) -> MlirLocation;
    pub fn analyzerIsSymbolUnused(symbol: MlirOperation, table: MlirOperation) -> bool;
    pub fn analyzerReplaceTypes(
        op: MlirOperation,
        replace: unsafe extern "C" fn(MlirType, *mut c_void) -> MlirType,
        data: *mut c_void,
    );
    pub fn analyzerPrintWithLines(
        op: MlirOperation,
        scope: MlirOperation,
        flags: MlirOpPrintingFlags,
        text: MlirStringCallback,
        line: unsafe extern "C" fn(MlirOperation, u32, *mut c_void),
        data: *mut c_void,
    );
    /// Verifies only what it writes as bytecode.
    pub fn analyzerConvert(
        context: MlirContext,
        input: MlirStringRef,
        name: MlirStringRef,
        to_bytecode: bool,
        output: MlirStringCallback,
        data: *mut c_void,
    ) -> bool;
    /// Writes JSON to standard output, or errors to standard error.
    pub fn analyzerDumpRecords(text: MlirStringRef) -> bool;
    /// Null on failure.
    pub fn analyzerTranslate(op: MlirOperation, context: LLVMContextRef) -> LLVMModuleRef;
    /// Turns the constant expressions that use `constant` into instructions.
    pub fn analyzerExpandConstantUsers(constant: LLVMValueRef);
    /// Makes `instruction` the start of a new block, which the old one jumps to.
    pub fn analyzerSplitBefore(instruction: LLVMValueRef);
    /// The bytes must be an object file, and outlive the engine.
    pub fn analyzerAddObject(engine: LLVMExecutionEngineRef, bytes: *const u8, length: usize);
}
