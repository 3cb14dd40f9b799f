//! `mlir-analyzer lower`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use crate::Status;
use anyhow::{Context, Result, ensure};
use ir::{Emit, Lowering};
use nvidia::Chip;

use crate::problems::Source;

/// The options that `lower` and `run` share.
#[derive(clap::Args)]
pub struct Common {
    /// The chip to compile for, such as sm_90 [default: the file's #nvvm.target, else that of mlir-analyzer.toml,
    /// else this machine's GPU, else sm_80 or the first later chip that has the file's ops]
    #[arg(long)]
    chip: Option<Chip>,
    /// MLIR passes to run first, as for mlir-opt's --pass-pipeline
    #[arg(long, value_name = "PASSES")]
    pipeline: Option<String>,
    /// An MLIR file, or `-` for standard input
    pub file: PathBuf,
}

impl Common {
    pub fn options(&self, emit: Emit, source: &Source) -> Lowering {
        let (pipeline, file_name) = (self.pipeline.clone(), source.name.clone());
        Lowering {
            emit,
            chip: self.chip,
            default_chip: source.document.config().chip,
            pipeline,
            kernels_only: false,
            file_name,
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// What to write
    #[arg(long, value_enum, default_value = "ptx")]
    emit: Output,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Leave the host's code out, so that it need not be valid input for lowering
    #[arg(long)]
    kernels_only: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    /// MLIR after the --pipeline alone
    Mlir,
    /// MLIR in the LLVM and NVVM dialects
    Nvvm,
    /// The kernels' optimised LLVM IR
    Llvm,
    /// The kernels' PTX
    Ptx,
    /// The kernels as ptxas assembles them
    Cubin,
    /// The host's LLVM IR, with the PTX in it
    Host,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let emit = match arguments.emit {
        Output::Mlir => Emit::Mlir,
        Output::Nvvm => Emit::Nvvm,
        Output::Llvm => Emit::Llvm,
        Output::Ptx => Emit::Ptx,
        Output::Cubin => Emit::Cubin,
        Output::Host => Emit::Host,
    };
    let destination = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    let real = |path: &Path| path.canonicalize().ok();
    ensure!(
        destination.and_then(real).is_none_or(|path| Some(path) != real(&arguments.common.file)),
        "-o would overwrite the input"
    );
    ensure!(!(emit == Emit::Host && arguments.kernels_only), "--emit host cannot go with --kernels-only");
    ensure!(
        emit != Emit::Cubin || destination.is_some() || !std::io::stdout().is_terminal(),
        "a cubin is not text; give -o"
    );

    let mut source = Source::read(&arguments.common.file)?;
    source.configure(&arguments.common.file)?;
    let options = Lowering { kernels_only: arguments.kernels_only, ..arguments.common.options(emit, &source) };
    let (mut texts, mut cubins, mut failure) = (Vec::new(), Vec::new(), None);
    for range in source.document.program_ranges() {
        let program = source.document.program(range);
        let lowered = compiler::lower(&program.text, &options);
        failure = failure.or(source.show(&program, &lowered.problems));
        texts.extend(lowered.listings.into_iter().map(|listing| listing.text));
        cubins.extend(lowered.cubins);
    }
    if let Some(status) = failure {
        return Ok(status);
    }
    if texts.is_empty() && cubins.is_empty() {
        eprintln!("mlir-analyzer: {} has no kernels, so the output is empty", source.name);
    }
    if emit != Emit::Cubin {
        let separator =
            if matches!(emit, Emit::Mlir | Emit::Nvvm) && !arguments.kernels_only { "// -----\n" } else { "\n" };
        return write(destination, texts.join(separator).as_bytes()).map(|()| 0);
    }
    ensure!(
        cubins.len() < 2 || destination.is_some(),
        "there are {} GPU modules, each with its own cubin; give -o",
        cubins.len()
    );
    write(destination, cubins.first().map_or(&[], Vec::as_slice))?;
    for (number, cubin) in cubins.iter().enumerate().skip(1).filter(|_| destination != Some(Path::new("/dev/null"))) {
        let path = destination.map(|first| first.with_added_extension(number.to_string()));
        write(path.as_deref(), cubin)?;
        eprintln!(
            "mlir-analyzer: GPU module {} of {} is in {}",
            number + 1,
            cubins.len(),
            path.unwrap_or_default().display()
        );
    }
    Ok(0)
}

fn write(destination: Option<&Path>, bytes: &[u8]) -> Result<()> {
    if let Some(path) = destination {
        return std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()));
    }
    crate::output::print(bytes)
}
