//! Compiles the host's code into this process.

use std::ffi::{CString, c_void};
use std::path::PathBuf;

use inkwell::attributes::AttributeLoc;
use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::{OptimizationLevel, llvm_sys};
use ir::{Problem, Stage};

use crate::codegen;
use crate::codegen::llvm::{self, calls, external_functions, first_use, origin};
use crate::lower::Job;

const SET_SITE: &str = "mlir_analyzer_set_site";
const HOST_OPTIMISATION_LEVEL: u32 = 2;

/// Tells the JIT where each function is that the program declares: in the runtime, the user's libraries, or libc.
pub fn resolve_functions(job: &Job, module: &Module, paths: &[PathBuf]) -> Option<()> {
    let mut libraries = Vec::new();
    for path in paths {
        // SAFETY: the user asked for this library's code to be run.
        match unsafe { libloading::Library::new(path) } {
            Ok(library) => libraries.push(&*Box::leak(Box::new(library))),
            Err(error) => return job.fail(Problem::error(Stage::Setup, None, format!("--library: {error}"))),
        }
    }
    libraries.push(Box::leak(Box::new(libloading::os::unix::Library::this().into())));
    let in_libraries = |name: &str| {
        // SAFETY: only the address is taken.
        libraries.iter().find_map(|library| unsafe { library.get::<usize>(name.as_bytes()) }.ok().map(|found| *found))
    };
    let define = |name: &str, address: usize| {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: LLVM copies the name.
        unsafe { llvm_sys::support::LLVMAddSymbol(name.as_ptr(), address as *mut c_void) }
    };
    define(SET_SITE, runtime::set_site as *const () as usize);
    for name in runtime::COMPILER_SUPPORT {
        define(name, runtime::symbol(name)?);
    }
    for (name, function) in external_functions(module) {
        if let Some(address) = runtime::symbol(&name).or_else(|| in_libraries(&name)) {
            define(&name, address);
            continue;
        }
        // MLIR wraps a function that has `llvm.emit_c_interface`, and the user's call is of the wrapper.
        let wrapper = name.strip_prefix("_mlir_ciface_").and_then(|name| module.get_function(name));
        let offset = first_use(job, wrapper.unwrap_or(function));
        let library = if name.contains("SparseTensor") || name == "getTensorFilename" {
            "MLIR's libmlir_c_runner_utils.so"
        } else {
            "the library that has it"
        };
        job.add(Problem::error(Stage::Setup, offset, format!("@{name} is not defined; give {library} with --library")));
    }
    (!job.has_errors()).then_some(())
}

/// Returns the address of `entry` too.
pub fn compile<'c>(job: &Job, module: &Module<'c>, entry: &str) -> Option<(ExecutionEngine<'c>, usize)> {
    mark_sites(job, module);
    let machine = codegen::host::machine();
    for (key, value) in [
        ("target-cpu", machine.get_cpu().to_string()),
        ("target-features", machine.get_feature_string().to_string_lossy().into()),
    ] {
        let attribute = module.get_context().create_string_attribute(key, &value);
        module.get_functions().for_each(|function| function.add_attribute(AttributeLoc::Function, attribute));
    }
    module.strip_debug_info();
    llvm::optimise(module, &machine, HOST_OPTIMISATION_LEVEL);
    let cannot =
        |error: String| job.add(Problem::error(Stage::Setup, None, format!("cannot compile the host's code: {error}")));
    let engine = module
        .create_jit_execution_engine(OptimizationLevel::Default)
        .map_err(|error| cannot(error.to_string()))
        .ok()?;
    let address = engine.get_function_address(entry).map_err(|error| cannot(error.to_string())).ok()?;
    Some((engine, address))
}

/// Before each call that can fail, tells the runtime which op it comes from.
fn mark_sites(job: &Job, module: &Module) {
    let context = module.get_context();
    let (builder, word) = (context.create_builder(), context.i64_type());
    let set_site = module.add_function(SET_SITE, context.void_type().fn_type(&[word.into()], false), None);
    let can_fail =
        |name: &str| name == "abort" || name.starts_with("mgpu") || name.starts_with("mlirAsyncRuntimeAwait");
    for call in external_functions(module)
        .into_iter()
        .filter(|(name, _)| can_fail(name))
        .flat_map(|(_, function)| calls(function))
    {
        if let Some(offset) = origin(job, call) {
            builder.position_before(&call);
            builder
                .build_call(set_site, &[word.const_int(offset as u64, false).into()], "")
                .expect("the builder has a place");
        }
    }
}
