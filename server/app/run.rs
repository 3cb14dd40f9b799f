//! `mlir-analyzer run`.

use std::path::PathBuf;

use analysis::Program;
use anyhow::Result;
use ir::{Emit, KernelTime, Running};

use crate::Status;
use crate::problems::Source;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where kernels run
    #[arg(long, value_enum, default_value = "auto")]
    device: Device,
    /// The function to call
    #[arg(long, default_value = "main", value_name = "NAME")]
    entry: String,
    /// A shared library that has functions which the program declares; may be repeated
    #[arg(long = "library", value_name = "FILE")]
    libraries: Vec<PathBuf>,
    /// Print each kernel's time on standard error
    #[arg(long)]
    time: bool,
    /// The server runs a document's text under its name, and the run must not outlive the server.
    #[arg(long, hide = true)]
    for_document: Option<String>,
    #[command(flatten)]
    common: crate::lower::Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Device {
    /// The best that this machine has
    Auto,
    /// An NVIDIA GPU
    Cuda,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    if arguments.for_document.is_some() {
        compiler::die_with_parent();
    }
    let mut source = Source::read(&arguments.common.file)?;
    source.name = arguments.for_document.clone().unwrap_or(source.name);
    let entry = arguments.entry.trim_start_matches('@').to_owned();
    let program = source.document.program(source.document.range_to_run(&entry));
    // The loader would search its own folders for a name without a slash.
    let libraries =
        arguments.libraries.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
    let running = Running { entry, libraries, times_kernels: arguments.time };
    let ran = compiler::run(&program.text, &arguments.common.options(Emit::Host, &source), &running);
    ran.times.iter().for_each(|time| eprintln!("{}", describe(time, &source, &program)));
    Ok(source.show(&program, &ran.problems).unwrap_or(ran.status))
}

fn describe(time: &KernelTime, source: &Source, program: &Program) -> String {
    let line = time.offset.map(|offset| source.document.rope().byte_to_line(program.in_document(offset)) + 1);
    let place = line.map(|line| format!(":{line}")).unwrap_or_default();
    let milliseconds = time.total.as_secs_f64() * 1e3;
    let each = match time.launches {
        1 => String::new(),
        count => format!(" in {count} launches, {:.3} ms each", milliseconds / f64::from(count)),
    };
    format!("{}{place}: @{} took {milliseconds:.3} ms{each}", source.name, time.name)
}
