//! A program in its parts.
//!
//! The kernels are compiled in forked children while their parent lowers the host's code. A child first tries with no
//! safety net, which is quickest; only if it fails is its work done again in a way that finds the op at fault.

use ir::{Listing, Problem};

use super::job::Job;
use super::split::{self, Part};
use super::target::{self, Target};
use super::{host, kernels};
use crate::codegen::{self, Compiled, Wants};
use crate::isolate;
use crate::mlir::Operation;

/// The highest, which is the driver's default. It is 0 where the IR does not say.
const JIT_OPTIONS: &str = "{O = 4 : i32}";

pub fn print(job: &Job, root: Operation) -> Listing {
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
        let parts = split::split(job, root)?;
        let targets: Vec<_> = parts.iter().map(|part| target::choose(job, part.module, must_run)).collect();
        let parts =
            parts.into_iter().zip(targets).map(|(part, target)| Some((part, target?))).collect::<Option<_>>()?;
        Some(Self { job, root, parts })
    }

    pub fn gpu_modules(&self) -> impl Iterator<Item = Operation<'a>> {
        self.parts.iter().map(|(part, _)| part.module)
    }

    fn lower_host(&self) -> Option<()> {
        // Modules that hold only kernels may be nested or repeated, as no host's could.
        let has_code = self
            .root
            .walk_where(|op| op.name() == "builtin.module")
            .iter()
            .any(|op| op.name() != "builtin.module" && op.name() != "gpu.binary");
        if self.job.options.kernels_only || !has_code { Some(()) } else { host::lower(self.job, self.root) }
    }

    /// Lowers everything to the LLVM and NVVM dialects, and prints that.
    pub fn lower_in_place(&self) -> Option<Listing> {
        let job = self.job;
        // Only generating the code tells which version of PTX it needs.
        let compiled = self.compile(Wants { stops_early: true, ..Wants::default() })?;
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
        let compile = |(part, target): &(Part<'a>, Target), is_careful| -> Outcome {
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
