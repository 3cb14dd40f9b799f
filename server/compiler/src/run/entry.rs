//! The function that a run calls.

use inkwell::module::{Linkage, Module};
use ir::{Problem, Stage};

use crate::lower::Job;
use crate::mlir::Operation;

pub fn find<'a>(job: &Job, root: Operation<'a>, name: &str) -> Option<Operation<'a>> {
    let is_function = |op: &Operation| matches!(op.name(), "func.func" | "llvm.func") && op.body().is_some();
    let functions = || root.children().filter(is_function);
    if let Some(entry) = functions().find(|function| function.symbol().as_deref() == Some(name)) {
        return Some(entry);
    }
    let runnable = functions().filter(|function| function.body().is_some_and(|body| body.arguments().next().is_none()));
    let names: Vec<_> = runnable.filter_map(Operation::symbol).take(5).map(|name| format!("--entry {name}")).collect();
    let advice = if names.is_empty() { String::new() } else { format!("; try {}", names.join(" or ")) };
    job.fail(Problem::error(Stage::Setup, None, format!("there is no function @{name} to run{advice}")))
}

/// What the function returns.
#[derive(Clone, Copy)]
pub enum Entry {
    Nothing,
    /// An `i32`, as in C.
    Status,
    Integer,
    Float,
    Double,
}

impl Entry {
    pub fn of(job: &Job, module: &Module, name: &str, offset: Option<usize>) -> Option<Self> {
        let refuse = |rule| job.fail(Problem::error(Stage::Setup, offset, format!("@{name} must {rule} to be run")));
        let Some(function) = module.get_function(name).filter(|function| function.count_params() == 0) else {
            return refuse("take no arguments");
        };
        function.set_linkage(Linkage::External);
        match function.get_type().get_return_type().map(|result| result.print_to_string().to_string()).as_deref() {
            None => Some(Self::Nothing),
            Some("i32") => Some(Self::Status),
            Some("i64") => Some(Self::Integer),
            Some("float") => Some(Self::Float),
            Some("double") => Some(Self::Double),
            Some(_) => refuse("return nothing, or one i32, i64, f32 or f64,"),
        }
    }

    /// Returns the exit status, and prints any other result as `mlir-runner` does.
    ///
    /// # Safety
    /// `address` must be that of the function.
    pub unsafe fn call(self, address: usize) -> u8 {
        unsafe fn returning<T>(address: usize) -> T {
            // SAFETY: the caller's.
            unsafe { std::mem::transmute::<usize, extern "C" fn() -> T>(address)() }
        }
        // SAFETY: each call has the function's own type, and each format its argument's.
        unsafe {
            match self {
                Self::Nothing => returning::<()>(address),
                Self::Status => return u8::try_from(returning::<i32>(address)).unwrap_or(u8::MAX),
                Self::Integer => _ = libc::printf(c"%lld\n".as_ptr(), returning::<i64>(address)),
                Self::Float => _ = libc::printf(c"%e\n".as_ptr(), f64::from(returning::<f32>(address))),
                Self::Double => _ = libc::printf(c"%e\n".as_ptr(), returning::<f64>(address)),
            }
        }
        0
    }
}
