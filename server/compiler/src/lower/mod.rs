//! From text to PTX and host code.

mod assertions;
mod checks;
mod expansions;
mod host;
mod job;
mod kernels;
mod leftovers;
mod passes;
mod pipeline;
mod program;
mod split;
mod target;
mod vectors;

use ir::{Emit, Listing, Lowered, Lowering, Problem, Stage};

use crate::codegen::{self, Wants};
use crate::isolate::{self, Death};
use crate::limits;
use crate::mlir::{Context, Operation};
use crate::parse::{Parsed, Text};
pub use job::Job;
pub use program::Program;
pub use target::{OF_LOCAL_GPU, Target, local_gpu, set_local_gpu};

/// Lowers `text`. This forks, so the process must have no busy threads.
pub fn lower(text: &str, options: &Lowering) -> Lowered {
    let work = || {
        if options.emit == Emit::Report {
            limits::yield_to_edits(ir::REPORT_TIME_LIMIT);
        }
        let (lowered, problems) = with_program(text, options, emit);
        Lowered { problems, ..lowered.unwrap_or_default() }
    };
    let failed = |death: Death| Lowered { problems: vec![death.into_problem()], ..Lowered::default() };
    limits::use_one_heap();
    isolate::on_large_stack(|| isolate::run(work).unwrap_or_else(failed))
}

/// Parses and verifies `text`, runs the user's passes, and hands the top module to `work`. Nothing is freed, as this is
/// the last that its process does.
pub fn with_program<T>(
    text: &str,
    options: &Lowering,
    work: impl for<'a> FnOnce(&Job<'a>, Operation<'a>) -> Option<T>,
) -> (Option<T>, Vec<Problem>) {
    codegen::llvm::catch_fatal_errors();
    let context = &*Box::leak(Box::new(Context::new()));
    let text = Text::named(text.into(), &options.file_name);
    let job = Job { context, text: &text, options, problems: Default::default() };
    let result = parse(&job).and_then(|root| pipeline::run(&job, root).and_then(|()| work(&job, root)));
    (result.filter(|_| !job.has_errors()), job.problems.take())
}

fn parse<'a>(job: &Job<'a>) -> Option<Operation<'a>> {
    isolate::doing(Problem::error(Stage::Source, None, "MLIR"));
    let (parsed, complaint) = limits::as_for_verifying(job.text.as_str().len(), || {
        let (parsed, diagnostics) = Parsed::new(job.context, job.text);
        let mut complaint = diagnostics.into_iter().find(|diagnostic| diagnostic.is_error);
        if complaint.is_none() {
            complaint =
                crate::verify::run_verifier(job.context, job.text, &parsed).into_iter().find(|found| found.is_error);
        }
        (&*Box::leak(Box::new(parsed)), complaint)
    });
    if let Some(complaint) = complaint {
        return job.fail(Problem::error(Stage::Source, complaint.offset, complaint.message));
    }
    if job.text.as_str().contains("loc(") && job.options.emit != Emit::Mlir {
        assertions::keep_origins(job, parsed.module.op());
        parsed.relocate_to_lines();
    }
    let top: Vec<_> = parsed.module.body().ops().collect();
    Some(
        if let [only] = top[..]
            && only.name() == "builtin.module"
        {
            only
        } else {
            parsed.module.op()
        },
    )
}

fn emit<'a>(job: &Job<'a>, root: Operation<'a>) -> Option<Lowered> {
    let mut lowered = Lowered::default();
    let emit = job.options.emit;
    if emit == Emit::Mlir {
        return Some(Lowered { listings: vec![program::print(job, root)], ..lowered });
    }
    if job.is_report() && root.op_names().iter().any(|name| !dialects::is_known(dialects::prefix_of(name))) {
        return Some(lowered);
    }
    if emit == Emit::Ptx {
        let binaries = root.children().filter(|op| op.name() == "gpu.binary");
        let objects = binaries.filter_map(|op| op.attribute("objects")).flat_map(|objects| objects.elements());
        for ptx in objects.filter_map(|object| object.assembly()) {
            lowered.listings.push(Listing { origins: vec![None; ptx.lines().count()], text: ptx });
        }
    }
    let program = Program::new(job, root, false)?;
    if emit == Emit::Nvvm {
        return Some(Lowered { listings: vec![program.lower_in_place()?], ..lowered });
    }
    let wants = Wants {
        llvm: emit == Emit::Llvm,
        assembly: job.is_report(),
        cubin: emit == Emit::Cubin,
        is_complete: emit == Emit::Cubin,
        stops_early: emit == Emit::Llvm,
        simulation: None,
    };
    let compiled = program.compile(wants)?;
    if emit == Emit::Host || (emit == Emit::Llvm && compiled.is_empty() && !job.options.kernels_only) {
        let context = inkwell::context::Context::create();
        lowered.listings.push(codegen::llvm::listing(job, &codegen::host::module(job, root, &context)?));
        return Some(lowered);
    }
    for module in compiled {
        lowered.listings.extend(module.llvm.or((emit == Emit::Ptx).then_some(module.ptx)));
        lowered.cubins.extend(module.cubin.filter(|_| emit == Emit::Cubin));
        lowered.kernels.extend(module.kernels);
    }
    Some(lowered)
}
