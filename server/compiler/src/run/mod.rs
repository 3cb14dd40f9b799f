//! Compiles a program and runs it, in a process of its own.

mod device;
mod entry;
mod jit;

use std::os::unix::process::ExitStatusExt;

use inkwell::context::Context;
use ir::{KernelTime, Lowering, Note, Problem, Ran, Running, Stage};
use runtime::Fault;
use runtime::cuda::Gpu;

use crate::codegen::{self, Wants};
use crate::isolate::{self, Death};
use crate::lower::{self, Job, Program};
use crate::mlir::Operation;
use entry::Entry;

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
    let offset = job.offset(entry::find(job, root, &running.entry)?);
    let gpu = Gpu::find(0);
    lower::set_local_gpu(gpu.as_ref().ok().map(|gpu| gpu.capability));
    let program = Program::new(job, root, true)?;
    let compiled = program.compile(Wants { assembly: gpu.is_ok(), is_complete: true, ..Wants::default() })?;
    let context = Context::create();
    let module = codegen::host::module(job, root, &context)?;
    let entry = Entry::of(job, &module, &running.entry, offset)?;
    jit::resolve_functions(job, &module, &running.libraries)?;
    let needs = device::needed_features(job, &module)?;
    let device = if needs.is_empty() {
        None
    } else {
        let modules = program.gpu_modules().zip(&compiled);
        Some(runtime::install(device::open_cuda(job, gpu, modules, &needs, running.times_kernels)?))
    };
    isolate::doing(Problem::error(Stage::Lowering, offset, "LLVM"));
    let (engine, address) = jit::compile(job, &module, &running.entry)?;

    isolate::doing(Problem::error(Stage::Run, offset, "the program"));
    runtime::on_fault(report);
    runtime::prepare_output();
    engine.run_static_constructors();
    // SAFETY: that is the entry's address. What it does is what the user asked for.
    let status = unsafe { entry.call(address) };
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

fn report(fault: Fault) -> ! {
    let note = |&site| Note { offset: Some(site), message: "this launch was under way too".into() };
    let notes = fault.sites.iter().skip(1).map(note).collect();
    isolate::give_up(Problem { notes, ..Problem::error(Stage::Run, fault.sites.first().copied(), fault.message) })
}
