//! `mlir-analyzer check`.

mod progress;
mod projects;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::Status;
use analysis::{Code, Diagnostic, Document, Examination, Excerpt, Goal, Judge, Severity};
use anyhow::{Context, Result};
use nvidia::Chip;
use parking_lot::Mutex;
use rayon::prelude::*;
use ropey::Rope;

use crate::input::{self, Input};
use crate::output::{self, Format};
use crate::supervisor::Supervisor;
use crate::tool::{Answers, Trusted};
use progress::Progress;
use projects::Projects;

#[derive(clap::Args)]
pub struct Arguments {
    /// How to print diagnostics
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Add the on-save checks: lower each GPU module and assemble it, and run the project's own tool
    #[arg(long)]
    deep: bool,
    /// The chip for the GPU checks, such as sm_90, in place of the file's own
    #[arg(long)]
    chip: Option<Chip>,
    /// Files, folders to search for `.mlir`, `.ttir`, `.ttgir` and `.mlirbc` files, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

struct Checker<'a> {
    arguments: &'a Arguments,
    /// What the machine lacks for some checks, to be said once.
    notices: Mutex<BTreeSet<String>>,
    projects: Projects,
    judge: Judge,
    idle_workers: Mutex<Vec<Supervisor>>,
    progress: Progress,
}

/// What one file has to print.
#[derive(Default)]
struct Report {
    text: String,
    errors: usize,
    warnings: usize,
}

/// Prints reports in the order of the inputs, each as soon as those before it are done.
#[derive(Default)]
struct Printer {
    waiting: BTreeMap<usize, Result<Report>>,
    complaints: BTreeSet<String>,
    printed: usize,
    errors: usize,
    warnings: usize,
    unchecked: usize,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let idle_workers = Mutex::new(vec![Supervisor::started()]);
    let inputs = input::find(&arguments.paths, &[&input::TEXT[..], &input::BYTECODE].concat());
    let projects = Projects::load(inputs.iter().flatten());
    let progress = Progress::new(inputs.iter().flatten().map(|input| input.size).sum());
    let checker = Checker {
        arguments,
        notices: Mutex::default(),
        projects,
        judge: Judge::of_saved_files(),
        idle_workers,
        progress,
    };
    let printer = Mutex::new(Printer::default());
    inputs.into_iter().enumerate().par_bridge().try_for_each(|(number, input)| {
        let report = input.and_then(|input| checker.check(&input));
        checker.progress.suspend(|| printer.lock().add(number, report))
    })?;
    let notices = std::mem::take(&mut *checker.notices.lock());
    drop(checker);
    notices.iter().for_each(|notice| eprintln!("mlir-analyzer: {notice}"));

    let Printer { printed, errors, warnings, unchecked, .. } = printer.into_inner();
    if arguments.format == Format::Human {
        eprintln!("{}", output::summary(printed - unchecked, errors, warnings, unchecked));
    }
    Ok(if unchecked > 0 { crate::FAILED } else { u8::from(errors > 0) })
}

impl Checker<'_> {
    fn with_worker<T>(&self, work: impl FnOnce(&mut Supervisor) -> T) -> T {
        let mut worker = self.idle_workers.lock().pop().unwrap_or_default();
        let result = work(&mut worker);
        self.idle_workers.lock().push(worker);
        result
    }

    fn apply_rules(&self, document: &mut Document) {
        let run = |examination: Examination| {
            Some((examination.ticket, self.with_worker(|worker| examination.run(&self.judge, worker))?))
        };
        for (ticket, outcome) in document.take_examinations().into_par_iter().filter_map(run).collect::<Vec<_>>() {
            document.record_outcome(ticket, outcome);
        }
    }

    fn check_deeply(&self, document: &mut Document) {
        let chip = self.arguments.chip;
        let lower = |excerpt: Arc<Excerpt>| {
            Some((excerpt.fingerprint(), self.with_worker(|worker| worker.lower(&excerpt.request(chip)))?))
        };
        for (excerpt, report) in
            document.take_excerpts(chip.is_some()).into_par_iter().filter_map(lower).collect::<Vec<_>>()
        {
            self.notices
                .lock()
                .extend(report.notices().map(|notice| format!("some deep checks were left out: {notice}")));
            document.record_report(excerpt, report);
        }
    }

    /// A tool that replaces the verifier is needed for any verdict.
    fn ask_tool(&self, document: &mut Document) {
        let is_wanted =
            document.config().tool.as_ref().is_some_and(|tool| self.arguments.deep || tool.replaces_verifier);
        let complaint = match is_wanted.then(|| Trusted::of(document.config())).flatten() {
            Some(Ok(tool)) => {
                let contents = document.snapshot();
                let Some(verdict) = tool.verdict(&contents, &Answers::default(), &false.into()) else { return };
                verdict.record(&contents, document)
            }
            untrusted => untrusted.and_then(Result::err),
        };
        self.notices.lock().extend(complaint);
    }

    fn check(&self, input: &Input) -> Result<Report> {
        let Some(text) = input.read().with_context(|| format!("cannot check {}", input.name()))? else {
            let refusal = Diagnostic::new(Default::default(), Severity::Error, Code::Limit, crate::too_large());
            return Ok(self.report(input, &Rope::new(), &[refusal]));
        };
        let mut document = Document::new(text);
        document.configure(input.config()?, self.arguments.chip);
        if let Some(project) = self.projects.of(input) {
            document.set_catalogue(&project.catalogue);
        }
        let units = document.take_units();
        let share = input.size / units.len().max(1) as u64;
        let judge = |(unit, goal): (&Arc<analysis::Unit>, Goal)| {
            let verdict = self.with_worker(|worker| self.judge.verdict(unit, goal, worker, &mut drop));
            self.progress.advance(share);
            Some((unit.fingerprint, verdict?))
        };
        let goals: Vec<_> = units.iter().map(|unit| document.goal_for(unit)).collect();
        for (fingerprint, verdict) in units.par_iter().zip(goals).filter_map(judge).collect::<Vec<_>>() {
            document.record(fingerprint, verdict);
        }
        self.apply_rules(&mut document);
        if self.arguments.deep {
            self.check_deeply(&mut document);
        }
        self.ask_tool(&mut document);
        self.progress.advance(input.size - share * units.len() as u64);
        Ok(self.report(input, document.rope(), &document.diagnostics()))
    }

    fn report(&self, input: &Input, text: &Rope, diagnostics: &[Diagnostic]) -> Report {
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        let name = input.name();
        Report {
            text: diagnostics.iter().map(|diagnostic| self.arguments.format.render(&name, text, diagnostic)).collect(),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
        }
    }
}

impl Printer {
    fn add(&mut self, number: usize, report: Result<Report>) -> Result<()> {
        self.waiting.insert(number, report);
        while let Some(report) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            let report = report.unwrap_or_else(|error| {
                // One mistake in the settings stops many files.
                if self.complaints.insert(format!("{error:#}")) {
                    eprintln!("mlir-analyzer: {error:#}");
                }
                self.unchecked += 1;
                Report::default()
            });
            self.errors += report.errors;
            self.warnings += report.warnings;
            match anstream::stdout().write_all(report.text.as_bytes()) {
                // A reader such as `head` has had enough; the status is still wanted.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
                outcome => outcome.context("cannot write the diagnostics")?,
            }
        }
        Ok(())
    }
}
