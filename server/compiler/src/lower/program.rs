//! A program in its parts.
//!
//! The kernels are compiled in forked children while their parent lowers the host's code. A child first tries with no
//! safety net, which is quickest; only if it fails is its work done again in a way that finds the op at fault.

use ir::{Listing, Problem};
use nvidia::Chip;

use super::job::Job;
use super::split::{self, Part};
use super::target::{self, Target};
use super::{host, kernels};
use crate::codegen::{self, Compiled, Simulation, Wants};
use crate::isolate;
use crate::mlir::Operation;

/// The highest, which is the driver's default. It is 0 where the IR does not say.
const JIT_OPTIONS: &str = "{O = 4 : i32}";

pub fn print(job: &Job, root: Operation) -> Listing {
    job.text.listing(root.print_with_lines())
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
            kernels::lower(job, module, &Target { chip, ptx: Some(version), ..target.clone() }, false)?;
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
        let (all, ()) = self.compile_while(wants, || Some(()))?;
        self.parts
            .iter()
            .zip(&all)
            .for_each(|((part, _), compiled)| self.embed(part, compiled.chip, &compiled.ptx.text));
        Some(all)
    }

    /// The host's code holds only the number of each module, so `finish_host` need not wait for the kernels.
    pub fn simulate<T>(
        &self,
        simulation: Simulation,
        finish_host: impl FnOnce() -> Option<T>,
    ) -> Option<(Vec<Compiled>, T)> {
        for (number, (part, target)) in self.parts.iter().enumerate() {
            self.embed(part, target.chip, &simulator::image_of_module(number));
        }
        self.compile_while(Wants { is_complete: true, simulation: Some(simulation), ..Wants::default() }, finish_host)
    }

    /// Whether the user or the file has named a chip.
    pub fn has_chosen_chip(&self) -> bool {
        self.job.options.chip.is_some() || self.parts.iter().any(|(_, target)| target.origin == target::Origin::Asked)
    }

    fn embed(&self, part: &Part, chip: Chip, text: &str) {
        let context = self.job.context;
        let target = context.attribute(&format!("#nvvm.target<chip = \"{chip}\">"));
        part.binary.set_attribute("objects", context.ptx_objects(target, text, context.attribute(JIT_OPTIONS)));
    }

    fn compile_while<T>(&self, wants: Wants, finish_host: impl FnOnce() -> Option<T>) -> Option<(Vec<Compiled>, T)> {
        let (job, is_checked) = (self.job, wants.simulation.is_some_and(|simulation| simulation.checks));
        let compile = |(part, target): &(Part<'a>, Target), is_careful| -> Outcome {
            job.problems.take();
            let compiled = kernels::lower(job, part.module, target, is_checked)
                .and_then(|()| codegen::compile(job, part.module, target, wants, is_careful));
            (compiled, job.problems.take())
        };
        let cores = if self.parts.len() > 1 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        let shares: Vec<_> = self.parts.chunks(self.parts.len().div_ceil(cores).max(1)).collect();
        let children: Vec<_> = shares
            .iter()
            .map(|share| isolate::spawn(|| share.iter().map(|part| compile(part, false)).collect::<Vec<_>>()))
            .collect();
        let host = self.lower_host().and_then(|()| finish_host());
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
        all.into_iter().collect::<Option<_>>().zip(host)
    }
}
