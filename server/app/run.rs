//! `mlir-analyzer run`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use analysis::Program;
use anyhow::Result;
use ir::{DeviceChoice, Emit, KernelTime, Running};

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
    /// Have the simulator look for no faults, which is faster
    #[arg(long)]
    no_checks: bool,
    /// End the run after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The server reads the run's problems from this file.
    #[arg(long, hide = true)]
    problems_to: Option<PathBuf>,
    /// The server runs a document's text under its name, and the run must not outlive the server.
    #[arg(long, hide = true)]
    for_document: Option<String>,
    /// The chip of the editor's settings.
    #[arg(long, hide = true)]
    default_chip: Option<nvidia::Chip>,
    #[command(flatten)]
    common: crate::lower::Common,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    /// CUDA if this machine has a GPU that can run the file, and otherwise the simulator
    Auto,
    /// An NVIDIA GPU
    Cuda,
    /// The simulator
    Cpu,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a number of seconds above 0")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    if arguments.for_document.is_some() {
        compiler::die_with_parent();
    }
    let mut source = Source::read(&arguments.common.file)?;
    source.configure(arguments.for_document.as_ref().map_or(&*arguments.common.file, Path::new))?;
    source.name = arguments.for_document.clone().unwrap_or(source.name);
    let entry = arguments.entry.trim_start_matches('@').to_owned();
    let program = source.document.program(source.document.range_to_run(&entry));
    // The loader would search its own folders for a name without a slash.
    let libraries =
        arguments.libraries.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
    let device = match arguments.device {
        Device::Auto => DeviceChoice::Auto,
        Device::Cuda => DeviceChoice::Cuda,
        Device::Cpu => DeviceChoice::Cpu,
    };
    let (checks, timeout) = (!arguments.no_checks, arguments.timeout);
    let running = Running { entry, libraries, times_kernels: arguments.time, device, checks, timeout };
    let mut options = arguments.common.options(Emit::Host, &source);
    options.default_chip = options.default_chip.or(arguments.default_chip);
    let ran = compiler::run(&program.text, &options, &running);
    if let Some(path) = &arguments.problems_to {
        ir::send(&std::fs::File::create(path)?, &ran.problems)?;
    }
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
