//! From text to PTX and host code.
//!
//! The kernels are compiled in forked children while their parent lowers the host's code. A child first tries with no
//! safety net, which is quickest; only if it fails is its work done again in a way that finds the op at fault.

mod expansions;
mod host;
mod job;
mod kernels;
mod leftovers;
mod passes;
mod split;
mod target;

use ir::{Emit, Listing, Lowered, Lowering, Problem, Stage};

use crate::codegen::{self, Compiled, Wants};
use crate::isolate::{self, Death};
use crate::limits;
use crate::mlir::{Context, Module, Operation};
use crate::parse::{Parsed, Text};
pub use job::Job;
use split::Part;
pub use target::{Target, local_gpu, set_local_gpu};

/// The highest, which is the driver's default. It is 0 where the IR does not say.
const JIT_OPTIONS: &str = "{O = 4 : i32}";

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
    let result = parse(&job).and_then(|root| run_user_passes(&job, root).and_then(|()| work(&job, root)));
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

fn run_user_passes(job: &Job, root: Operation) -> Option<()> {
    let Some(pipeline) = job.options.pipeline.as_deref().map(str::trim) else { return Some(()) };
    let whole = pipeline.strip_prefix("builtin.module(").and_then(|rest| rest.strip_suffix(')'));
    let mut complaint = None;
    job.attempt(root, "the --pipeline", || {
        let outcome = job.context.run_passes(root, whole.unwrap_or(pipeline), true);
        outcome.map_err(|message| complaint = Some(message)).unwrap_or(true).then_some(())
    })?;
    let Some(complaint) = complaint else { return Some(()) };
    let reason = complaint.lines().find(|line| !line.trim().is_empty()).unwrap_or("it is malformed");
    job.fail(Problem::error(
        Stage::Setup,
        None,
        format!("--pipeline: {}", reason.rsplit("error: ").next().unwrap_or(reason)),
    ))
}

fn emit<'a>(job: &Job<'a>, root: Operation<'a>) -> Option<Lowered> {
    let mut lowered = Lowered::default();
    let emit = job.options.emit;
    if emit == Emit::Mlir {
        return Some(Lowered { listings: vec![print(job, root)], ..lowered });
    }
    if job.is_report() && root.op_names().iter().any(|name| !dialects::is_known(name.split('.').next().unwrap_or(name)))
    {
        return Some(lowered);
    }
    let binaries = root.children().filter_map(|op| op.attribute("objects").filter(|_| op.name() == "gpu.binary"));
    for ptx in binaries.flat_map(|objects| objects.elements()).filter_map(|object| object.assembly()) {
        let origins = ptx.lines().map(|_| None).collect();
        lowered.listings.extend((emit == Emit::Ptx).then_some(Listing { text: ptx, origins }));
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

fn print(job: &Job, root: Operation) -> Listing {
    let (text, lines) = root.print_with_lines();
    let mut origins = vec![None; text.lines().count()];
    for (op, line) in lines {
        if let Some(origin) = origins.get_mut(line.wrapping_sub(1)) {
            *origin = job.text.offset_of(op.location());
        }
    }
    Listing { text: if text.ends_with('\n') { text } else { text + "\n" }, origins }
}

/// The host's code, and the GPU modules that were taken out of it.
pub struct Program<'a, 'j> {
    job: &'j Job<'a>,
    root: Operation<'a>,
    parts: Vec<(Part<'a>, Target)>,
}

type Outcome = (Option<Compiled>, Vec<Problem>);

impl<'a, 'j> Program<'a, 'j> {
    pub fn new(job: &'j Job<'a>, root: Operation<'a>, must_run: bool) -> Option<Self> {
        let holders: &mut Vec<Module> = Box::leak(Box::default());
        let parts = split::split(job, root, holders)?;
        let targets: Vec<_> = parts.iter().map(|part| target::choose(job, part.module, must_run)).collect();
        let parts =
            parts.into_iter().zip(targets).map(|(part, target)| Some((part, target?))).collect::<Option<_>>()?;
        Some(Self { job, root, parts })
    }

    pub fn targets(&self) -> impl Iterator<Item = (Operation<'a>, &Target)> {
        self.parts.iter().map(|(part, target)| (part.module, target))
    }

    fn lower_host(&self) -> Option<()> {
        // Without a function there is no host, and whatever else there is need not stand in the way.
        let has_code = self
            .root
            .walk_where(|op| op.name() == "builtin.module")
            .iter()
            .any(|op| op.name() != "builtin.module" && op.name() != "gpu.binary");
        if self.job.options.kernels_only || !has_code { Some(()) } else { host::lower(self.job, self.root) }
    }

    /// Lowers everything to the LLVM and NVVM dialects, and prints that.
    fn lower_in_place(&self) -> Option<Listing> {
        let job = self.job;
        // Only generating the code tells which version of PTX it needs.
        let compiled = self.compile(Wants::default())?;
        let mut listing = Listing::default();
        for (&(Part { module, binary }, ref target), Compiled { chip, version, .. }) in self.parts.iter().zip(compiled)
        {
            kernels::lower(job, module, &Target { chip, ptx: Some(version), ..target.clone() })?;
            job.run_passes(module, "canonicalize,cse")?;
            if job.options.kernels_only {
                print(job, module).lines().for_each(|(line, origin)| listing.push(line, origin));
            }
            module.move_before(binary);
            binary.erase();
        }
        Some(if job.options.kernels_only { listing } else { print(job, self.root) })
    }

    /// Lowers the host's code, and puts each module's PTX in it.
    pub fn compile(&self, wants: Wants) -> Option<Vec<Compiled>> {
        let job = self.job;
        let compile = |(part, target): &(Part, Target), is_careful| -> Outcome {
            job.problems.take();
            let compiled = kernels::lower(job, part.module, target)
                .and_then(|()| codegen::compile(job, part.module, target, wants, is_careful));
            (compiled, job.problems.take())
        };
        let cores = if self.parts.len() > 1 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        let shares: Vec<_> = self.parts.chunks(self.parts.len().div_ceil(cores).max(1)).collect();
        let children: Vec<_> = shares
            .iter()
            .map(|share| isolate::spawn(|| share.iter().map(|part| compile(part, false)).collect::<Vec<_>>()))
            .collect();
        let host = self.lower_host();
        let mut all = Vec::new();
        for (share, child) in shares.into_iter().zip(children) {
            let mut outcomes = match child.join() {
                Err(death) if death.is_exhaustion() => return job.fail(death.into_problem()),
                outcomes => outcomes.unwrap_or_default().into_iter(),
            };
            for part in share {
                let is_final =
                    |(compiled, problems): &Outcome| compiled.is_some() || problems.iter().any(|found| found.is_error);
                let (compiled, problems) = outcomes.next().filter(is_final).unwrap_or_else(|| {
                    isolate::run(|| compile(part, true)).unwrap_or_else(|death| (None, vec![death.into_problem()]))
                });
                problems.into_iter().for_each(|problem| job.add(problem));
                all.push(compiled);
            }
        }
        let all: Vec<_> = host.and(all.into_iter().collect())?;
        for ((part, _), compiled) in self.parts.iter().zip(&all) {
            let target = job.context.attribute(&format!("#nvvm.target<chip = \"{}\">", compiled.chip));
            let objects = job.context.ptx_objects(target, &compiled.ptx.text, job.context.attribute(JIT_OPTIONS));
            part.binary.set_attribute("objects", objects);
        }
        Some(all)
    }
}
