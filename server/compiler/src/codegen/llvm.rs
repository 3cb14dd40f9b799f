//! What the kernels' and the host's LLVM IR have in common: translation, verification, and the way back to the ops.

use std::ffi::{CStr, c_char, c_void};

use inkwell::context::Context;
use inkwell::llvm_sys::{self, LLVMDiagnosticSeverity, core as sys};
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use inkwell::values::{AsValueRef, FunctionValue, InstructionOpcode, InstructionValue};
use ir::{Listing, Problem, Stage};

use crate::isolate;
use crate::lower::Job;
use crate::mlir::Operation;

/// From now on, an error that LLVM would print before it exits goes to the parent process.
pub fn catch_fatal_errors() {
    // SAFETY: the handler does not return.
    unsafe { inkwell::support::error_handling::install_fatal_error_handler(give_up) };
}

extern "C" fn give_up(message: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    isolate::give_up(Problem::error(Stage::Lowering, None, message.trim()))
}

extern "C" fn on_diagnostic(diagnostic: llvm_sys::prelude::LLVMDiagnosticInfoRef, _: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic.
    unsafe {
        if sys::LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
            give_up(sys::LLVMGetDiagInfoDescription(diagnostic));
        }
    }
}

/// Translates and verifies `op`. Each instruction keeps its op's line and column as its debug location.
pub fn translate<'c>(job: &Job, op: Operation, machine: &TargetMachine, context: &'c Context) -> Option<Module<'c>> {
    // SAFETY: the handler uses no data.
    unsafe { sys::LLVMContextSetDiagnosticHandler(context.raw(), Some(on_diagnostic), std::ptr::null_mut()) };
    // A module without ops has not loaded it.
    job.context.load("llvm");
    // Translation works out alignments, so it must know the layout already.
    let (layout, triple) = (machine.get_target_data().get_data_layout(), machine.get_triple());
    for (name, value) in [("llvm.data_layout", layout.as_str()), ("llvm.target_triple", triple.as_str())] {
        op.set_attribute(name, job.context.attribute(&format!("{value:?}")));
    }
    // This kind of debug information leaves `debug` out of PTX's `.target`, which would stop all optimisation.
    let holder = op.parent().filter(|_| op.name() == "gpu.module").unwrap_or(op);
    job.run_passes(holder, "ensure-debug-info-scope-on-llvm-func{emission-kind=DebugDirectivesOnly}")?;
    let module = job.attempt(op, "the translation to LLVM IR", || op.to_llvm(context))?;
    let Err(complaint) = module.verify() else { return Some(module) };
    let complaint = complaint.to_string();
    let (reason, culprit) = (complaint.lines().next().unwrap_or_default(), blame_verifier(job, &module, &complaint));
    job.fail(Problem::error(
        Stage::Lowering,
        culprit.or(job.offset(op)),
        format!("LLVM's verifier rejects this: {reason}"),
    ))
}

/// The verifier prints the instruction or the function that it objects to.
fn blame_verifier(job: &Job, module: &Module, complaint: &str) -> Option<usize> {
    let bare = |line: &str| {
        line.split([',', ' ']).filter(|word| !word.starts_with(['!', '#']) && !word.is_empty()).collect::<String>()
    };
    let subjects: Vec<_> = complaint.lines().skip(1).take(4).collect();
    let broken = module.get_functions().find(|function| function.count_basic_blocks() > 0 && !function.verify(false));
    let origins: Vec<_> =
        broken.into_iter().flat_map(instructions).map(|instruction| origin(job, instruction)).collect();
    let listing = listing(job, module);
    let candidates = || listing.lines().filter(|(_, at)| at.is_some() && (origins.is_empty() || origins.contains(at)));
    let printed = subjects.iter().find_map(|subject| candidates().find(|(line, _)| bare(line) == bare(subject)));
    let named = || {
        subjects.iter().find_map(|subject| {
            let name = format!("@{}(", subject.split_once('@')?.1.split('(').next()?);
            candidates().find(|(line, _)| line.contains(&name))
        })
    };
    printed.or_else(named).map_or(origins.iter().find_map(|&at| at), |(_, at)| at)
}

pub fn optimise(module: &Module, machine: &TargetMachine, level: u32) {
    let options = PassBuilderOptions::create();
    options.set_loop_slp_vectorization(true);
    module.run_passes(&format!("default<O{}>", level.min(3)), machine, options).expect("the pipeline exists");
}

pub fn instructions(function: FunctionValue) -> impl Iterator<Item = InstructionValue> {
    function.get_basic_block_iter().flat_map(|block| block.get_instructions())
}

pub fn origin(job: &Job, instruction: InstructionValue) -> Option<usize> {
    let location = instruction.get_debug_location()?;
    job.text.offset_at(location.get_line() as usize, location.get_column() as usize)
}

/// Where the text first uses `function`.
pub fn first_use(job: &Job, function: FunctionValue) -> Option<usize> {
    users(function).into_iter().find_map(|user| origin(job, user))
}

/// The instructions that use `function`, in the order of the text.
pub fn users<'c>(function: FunctionValue<'c>) -> Vec<InstructionValue<'c>> {
    // SAFETY: the uses are those of a live value, and each user is checked to be an instruction.
    let mut found: Vec<_> = unsafe {
        let first = Some(sys::LLVMGetFirstUse(function.as_value_ref())).filter(|first| !first.is_null());
        let uses = std::iter::successors(first, |&at| Some(sys::LLVMGetNextUse(at)).filter(|next| !next.is_null()));
        let users = uses.map(|at| sys::LLVMIsAInstruction(sys::LLVMGetUser(at)));
        users.filter(|user| !user.is_null()).map(|user| InstructionValue::new(user)).collect()
    };
    found.sort_by_key(|user| user.get_debug_location().map_or(u32::MAX, |location| location.get_line()));
    found
}

pub fn calls(function: FunctionValue<'_>) -> impl Iterator<Item = InstructionValue<'_>> {
    users(function).into_iter().filter(|user| user.get_opcode() == InstructionOpcode::Call)
}

/// The functions that are used and not defined, other than LLVM's intrinsics, with their names.
pub fn external_functions<'c>(module: &Module<'c>) -> Vec<(String, FunctionValue<'c>)> {
    let is_used = |function: &FunctionValue| {
        inkwell::values::BasicValue::get_first_use(&function.as_global_value().as_pointer_value()).is_some()
    };
    let declared = module.get_functions().filter(|function| function.count_basic_blocks() == 0).filter(is_used);
    let named = declared.map(|function| (function.get_name().to_string_lossy().into_owned(), function));
    named.filter(|(name, _)| !name.starts_with("llvm.")).collect()
}

/// The module's text. This strips its debug information.
pub fn listing(job: &Job, module: &Module) -> Listing {
    let origins: Vec<_> =
        module.get_functions().flat_map(instructions).map(|instruction| origin(job, instruction)).collect();
    let mut origins = origins.into_iter().peekable();
    module.strip_debug_info();
    let mut listing = Listing::default();
    for line in module.to_string().lines() {
        let is_instruction = line.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']', ';']));
        listing.push(line, origins.next_if(|_| is_instruction).flatten());
    }
    listing
}
