//! Whole ops as text and as bytecode.

use std::ffi::c_void;
use std::marker::PhantomData;

use mlir_sys::*;

use super::{Context, Operation, bytes, string_ref};
use crate::shim;

type Output<'a> = (Vec<u8>, Vec<(Operation<'a>, usize)>);

unsafe extern "C" fn append(piece: MlirStringRef, data: *mut c_void) {
    unsafe { (*data.cast::<Output>()).0.extend(bytes(piece)) }
}

impl<'a> Operation<'a> {
    /// The text of this op, and for each op in it the line, from 1, that it starts on.
    pub fn print_with_lines(self) -> (String, Vec<(Self, usize)>) {
        self.print_in(self, |_| {})
    }

    /// The same for an op that is valid only where it came from. `scope` has the values that it uses.
    pub fn print_unverified(self, scope: Self, is_generic: bool) -> (String, Vec<(Self, usize)>) {
        self.print_in(scope, |flags| unsafe {
            mlirOpPrintingFlagsAssumeVerified(flags);
            if is_generic {
                mlirOpPrintingFlagsPrintGenericOpForm(flags);
            }
        })
    }

    fn print_in(self, scope: Self, configure: impl FnOnce(MlirOpPrintingFlags)) -> (String, Vec<(Self, usize)>) {
        unsafe extern "C" fn line(op: MlirOperation, line: u32, data: *mut c_void) {
            unsafe { (*data.cast::<Output>()).1.push((Operation(op, PhantomData), line as usize)) }
        }
        let mut output = Output::default();
        unsafe {
            let flags = mlirOpPrintingFlagsCreate();
            configure(flags);
            shim::analyzerPrintWithLines(self.0, scope.0, flags, Some(append), line, (&raw mut output).cast());
            mlirOpPrintingFlagsDestroy(flags);
        }
        (String::from_utf8_lossy(&output.0).into_owned(), output.1)
    }
}

impl Context {
    /// Reads text or bytecode, and writes either, with its locations and resources.
    pub fn convert(&self, input: &[u8], name: &str, to_bytecode: bool) -> Option<Vec<u8>> {
        let (input, mut output) =
            (MlirStringRef { data: input.as_ptr().cast(), length: input.len() }, Output::default());
        let data = (&raw mut output).cast();
        unsafe { shim::analyzerConvert(self.0, input, string_ref(name), to_bytecode, Some(append), data) }
            .then_some(output.0)
    }
}
