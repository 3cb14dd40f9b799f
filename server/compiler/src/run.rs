//! Compiles a program and runs it, in a process of its own.

use std::ffi::{CString, c_void};
use std::os::unix::process::ExitStatusExt;

use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::values::{InstructionOpcode, InstructionValue};
use inkwell::{OptimizationLevel, llvm_sys};
use ir::{KernelTime, Lowering, Note, Problem, Ran, Running, Stage};
use runtime::cuda::{Cuda, Gpu};
use runtime::{Device, Fault};

use crate::codegen::llvm::{self, external_functions, origin, users};
use crate::codegen::{self, Compiled, Wants};
use crate::isolate::{self, Death};
use crate::lower::{self, Job, Program};
use crate::mlir::Operation;

const SET_SITE: &str = "mlir_analyzer_set_site";
const HOST_OPTIMISATION_LEVEL: u32 = 2;
/// What a shell reports for a program that wrote to a closed pipe.
const BROKEN_PIPE_STATUS: u8 = 128 + libc::SIGPIPE as u8;

/// The program writes to this process's standard output. This forks, so the process must have no busy threads.
pub fn run(text: &str, options: &Lowering, running: &Running) -> Ran {
    let work = || {
        let (ran, mut problems) = lower::with_program(text, options, |job, root| execute(job, root, running));
        // ptxas is only asked for its errors.
        problems.retain(|problem| problem.is_error);
        Ran { problems, ..ran.unwrap_or_default() }
    };
    isolate::on_large_stack(|| match isolate::run(work) {
        Ok(ran) => ran,
        Err(Death::Ended(status, Some(doing))) if doing.stage == Stage::Run && status.code().is_some() => {
            Ran { status: status.code().unwrap_or(0) as u8, ..Ran::default() }
        }
        Err(Death::Ended(status, _)) if status.signal() == Some(libc::SIGPIPE) => {
            Ran { status: BROKEN_PIPE_STATUS, ..Ran::default() }
        }
        Err(death) => Ran { problems: vec![death.into_problem()], ..Ran::default() },
    })
}

fn execute<'a>(job: &Job<'a>, root: Operation<'a>, running: &Running) -> Option<Ran> {
    let entry = find_entry(job, root, &running.entry)?;
    let gpu = Gpu::find(0);
    lower::set_local_gpu(gpu.as_ref().ok().map(|gpu| gpu.capability));
    let program = Program::new(job, root, true)?;
    let compiled = program.compile(Wants { assembly: gpu.is_ok(), is_complete: true, ..Wants::default() })?;
    let context = Context::create();
    let module = codegen::host::module(job, root, &context)?;
    let Some(function) = module.get_function(&running.entry).filter(|function| function.count_params() == 0) else {
        return job.fail(Problem::error(
            Stage::Setup,
            entry,
            format!("@{} must take no arguments to be run", running.entry),
        ));
    };
    function.set_linkage(Linkage::External);
    let result = function.get_type().get_return_type().map(|result| result.print_to_string().to_string());
    if !matches!(result.as_deref(), None | Some("i32" | "i64" | "float" | "double")) {
        let message = format!("@{} must return nothing, or one i32, i64, f32 or f64, to be run", running.entry);
        return job.fail(Problem::error(Stage::Setup, entry, message));
    }
    resolve_functions(job, &module, running)?;
    let needs = needed_features(job, &module)?;
    let device = if needs.is_empty() {
        None
    } else {
        let unable = |offset, fault: Fault| job.add(Problem::error(Stage::Setup, offset, fault.message));
        let gpu = gpu.map_err(|fault| unable(None, fault)).ok()?;
        program.targets().zip(&compiled).try_for_each(|((op, _), compiled)| check_loadable(job, op, compiled, &gpu))?;
        let cuda = Cuda::open(running.times_kernels).map_err(|fault| unable(None, fault)).ok()?;
        needs
            .into_iter()
            .try_for_each(|(feature, offset)| cuda.supports(feature).map_err(|fault| unable(offset, fault)).ok())?;
        Some(runtime::install(Box::new(cuda)))
    };

    isolate::doing(Problem::error(Stage::Lowering, entry, "LLVM"));
    mark_sites(job, &module);
    let machine = codegen::host::machine();
    for (key, value) in [
        ("target-cpu", machine.get_cpu().to_string()),
        ("target-features", machine.get_feature_string().to_string_lossy().into()),
    ] {
        let attribute = context.create_string_attribute(key, &value);
        module.get_functions().for_each(|function| function.add_attribute(AttributeLoc::Function, attribute));
    }
    module.strip_debug_info();
    llvm::optimise(&module, &machine, HOST_OPTIMISATION_LEVEL);
    let cannot =
        |error: String| job.add(Problem::error(Stage::Setup, None, format!("cannot compile the host's code: {error}")));
    let engine = module
        .create_jit_execution_engine(OptimizationLevel::Default)
        .map_err(|error| cannot(error.to_string()))
        .ok()?;
    let address = engine.get_function_address(&running.entry).map_err(|error| cannot(error.to_string())).ok()?;

    isolate::doing(Problem::error(Stage::Run, entry, "the program"));
    runtime::on_fault(report);
    runtime::prepare_output();
    engine.run_static_constructors();
    // SAFETY: the function takes nothing and returns that type. What it does is what the user asked for.
    let status = unsafe { call(address, result.as_deref()) };
    let times = device.map(|device| device.finish()).unwrap_or_default();
    engine.run_static_destructors();
    runtime::flush_output();
    std::mem::forget(engine);
    let times = times.into_iter().map(|time| KernelTime {
        name: time.name,
        offset: time.site,
        launches: time.launches,
        total: time.total,
    });
    Some(Ran { problems: Vec::new(), status, times: times.collect() })
}

/// Returns where the function stands.
fn find_entry(job: &Job, root: Operation, name: &str) -> Option<Option<usize>> {
    let is_function = |op: &Operation| matches!(op.name(), "func.func" | "llvm.func") && op.body().is_some();
    let functions = || root.children().filter(is_function);
    if let Some(entry) = functions().find(|function| function.symbol().as_deref() == Some(name)) {
        return Some(job.offset(entry));
    }
    let runnable = functions().filter(|function| function.body().is_some_and(|body| body.arguments().next().is_none()));
    let names: Vec<_> = runnable.filter_map(Operation::symbol).take(5).map(|name| format!("--entry {name}")).collect();
    let advice = if names.is_empty() { String::new() } else { format!("; try {}", names.join(" or ")) };
    job.fail(Problem::error(Stage::Setup, None, format!("there is no function @{name} to run{advice}")))
}

/// Tells the JIT where each function is that the program declares: in the runtime, the user's libraries, or libc.
fn resolve_functions(job: &Job, module: &Module, running: &Running) -> Option<()> {
    let mut libraries = Vec::new();
    for path in &running.libraries {
        // SAFETY: the user asked for this library's code to be run.
        match unsafe { libloading::Library::new(path) } {
            Ok(library) => libraries.push(&*Box::leak(Box::new(library))),
            Err(error) => return job.fail(Problem::error(Stage::Setup, None, format!("--library: {error}"))),
        }
    }
    libraries.push(Box::leak(Box::new(libloading::os::unix::Library::this().into())));
    // SAFETY: only the address is taken.
    let in_libraries = |name: &str| {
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
        let offset = users(wrapper.unwrap_or(function)).into_iter().find_map(|call| origin(job, call));
        let library = if name.contains("SparseTensor") || name == "getTensorFilename" {
            "MLIR's libmlir_c_runner_utils.so"
        } else {
            "the library that has it"
        };
        job.add(Problem::error(Stage::Setup, offset, format!("@{name} is not defined; give {library} with --library")));
    }
    (!job.has_errors()).then_some(())
}

fn calls<'c>(function: inkwell::values::FunctionValue<'c>) -> impl Iterator<Item = InstructionValue<'c>> {
    users(function).into_iter().filter(|user| user.get_opcode() == InstructionOpcode::Call)
}

/// What the program needs of a device, each with the first op that does.
fn needed_features(job: &Job, module: &Module) -> Option<Vec<(runtime::Feature, Option<usize>)>> {
    let mut all: Vec<_> = external_functions(module)
        .into_iter()
        .flat_map(|(name, function)| calls(function).map(move |call| (name.clone(), call)))
        .collect();
    all.sort_by_key(|&(_, call)| origin(job, call));
    let mut features: Vec<(runtime::Feature, _)> = Vec::new();
    for (name, call) in all {
        let constant = |operand: Option<inkwell::values::Operand>| {
            inkwell::values::IntValue::try_from(operand?.value()?).ok()?.get_sign_extended_constant()
        };
        match runtime::needs(&name, &call.get_operands().map(constant).collect::<Vec<_>>()) {
            Ok(Some(feature)) if features.iter().all(|known| known.0 != feature) => {
                features.push((feature, origin(job, call)))
            }
            Ok(_) => {}
            Err(fault) => return job.fail(Problem::error(Stage::Setup, origin(job, call), fault.message)),
        }
    }
    Some(features)
}

fn check_loadable(job: &Job, module: Operation, compiled: &Compiled, gpu: &Gpu) -> Option<()> {
    let (Compiled { chip, version, .. }, Gpu { name, capability, driver, .. }) = (compiled, gpu);
    let message = if !chip.runs_on(*capability) {
        format!("this is compiled for {chip}, which the {name} (sm_{capability}) cannot run")
    } else if version.least_cuda() > *driver {
        format!(
            "this needs PTX {version}, and so a driver for CUDA {} or later, but this one is for {driver}",
            version.least_cuda()
        )
    } else {
        return Some(());
    };
    job.fail(Problem::error(Stage::Setup, job.offset(module), message))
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

fn report(fault: Fault) -> ! {
    let note = |&site| Note { offset: Some(site), message: "this launch was under way too".into() };
    let notes = fault.sites.iter().skip(1).map(note).collect();
    isolate::give_up(Problem { notes, ..Problem::error(Stage::Run, fault.sites.first().copied(), fault.message) })
}

/// Returns the exit status. An `i32` is that, as in C, and any other result is printed.
unsafe fn call(address: usize, result: Option<&str>) -> u8 {
    unsafe fn returning<T>(address: usize) -> T {
        // SAFETY: the caller's.
        unsafe { std::mem::transmute::<usize, extern "C" fn() -> T>(address)() }
    }
    // SAFETY: the caller's.
    unsafe {
        match result {
            Some("i32") => return u8::try_from(returning::<i32>(address)).unwrap_or(u8::MAX),
            Some("i64") => libc::printf(c"%lld\n".as_ptr(), returning::<i64>(address)),
            Some("float") => libc::printf(c"%e\n".as_ptr(), f64::from(returning::<f32>(address))),
            Some(_) => libc::printf(c"%e\n".as_ptr(), returning::<f64>(address)),
            None => {
                returning::<()>(address);
                0
            }
        };
    }
    0
}
