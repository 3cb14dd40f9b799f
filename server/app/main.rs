//! The executable: the command line, the language server, and the supervision of MLIR workers.

mod bytecode;
mod check;
mod config;
mod doctor;
mod explain;
mod fmt;
mod input;
mod lower;
mod lsp;
mod output;
mod problems;
mod process;
mod project;
mod run;
mod supervisor;
mod tool;

use clap::{CommandFactory, Parser, Subcommand};

/// An exit status.
type Status = u8;
/// The status of a command that could not do its job.
const FAILED: Status = 2;

/// A language server and tool set for MLIR. Without a command, it serves LSP.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Many LSP clients pass this; there is no other transport.
    #[arg(long, global = true, hide = true)]
    stdio: bool,
    #[command(flatten)]
    server: lsp::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the Language Server Protocol on standard input and output
    Lsp(lsp::Flags),
    /// Print the editor's diagnostics for files and folders
    #[command(after_help = "Exit status: 0 no errors, 1 errors, 2 something could not be checked.")]
    Check(check::Arguments),
    /// Format files and folders in place
    #[command(
        after_help = "Exit status: 0 success, 1 something does not parse or, with --check, is not formatted, 2 something could not be read or written."
    )]
    Fmt(fmt::Arguments),
    /// Lower a file to NVVM, LLVM IR, PTX or a cubin
    #[command(after_help = "Exit status: 0 success, 1 errors in the file, 2 something else was in the way.")]
    Lower(lower::Arguments),
    /// Compile a file and run its @main
    #[command(
        after_help = "Exit status: 0 success, or what an i32 entry returns; 1 errors in the file or in the run; 2 it could not be run here."
    )]
    Run(run::Arguments),
    /// Print the manual page of a rule
    Explain(explain::Arguments),
    /// Let a project's mlir-analyzer.toml run the tool that it names
    Trust(tool::trust::Arguments),
    /// Say which of the project's dialects and of NVIDIA's driver, GPUs and tools are found, and how to get the others
    Doctor,
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the settings that an editor can give the server, as JSON schemas
    Settings,
    #[command(hide = true)]
    Gpu,
    #[command(hide = true)]
    Worker,
    #[command(hide = true)]
    Tablegen { text: String },
}

fn main() {
    let arguments = Arguments::parse_from(std::env::args_os().map(lsp::Flags::with_two_dashes));
    let outcome = match arguments.command.unwrap_or(Command::Lsp(arguments.server)) {
        Command::Lsp(flags) => lsp::serve(&flags),
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Lower(arguments) => lower::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Trust(arguments) => tool::trust::run(&arguments),
        Command::Tablegen { text } => Ok(u8::from(!compiler::dump_records(&text))),
        Command::Completions { shell } => print_completions(shell),
        Command::Settings => output::print(format!("{:#}\n", lsp::schema()).as_bytes()).map(|()| 0),
        Command::Gpu => {
            lsp::print_gpu();
            Ok(0)
        }
        Command::Doctor => Ok(doctor::run()),
        Command::Worker => compiler::serve().map(|()| 0).map_err(Into::into),
    };
    let status = outcome.unwrap_or_else(|error| {
        eprintln!("mlir-analyzer: {error:#}");
        FAILED
    });
    let _ = std::io::Write::flush(&mut std::io::stdout());
    // LLVM's static destructors take a millisecond, and do nothing that is needed.
    compiler::exit(status.into())
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // The generator would offer the hidden commands too.
    let all = Arguments::command();
    let shown = all.get_subcommands().filter(|own| !own.is_hide_set()).cloned();
    let (mut command, mut script) =
        (clap::Command::new("mlir-analyzer").version(env!("CARGO_PKG_VERSION")).subcommands(shown), Vec::new());
    clap_complete::generate(shell, &mut command, "mlir-analyzer", &mut script);
    output::print(&script).map(|()| 0)
}

/// The message of the `limit` diagnostic on a file that is too large.
fn too_large() -> String {
    format!("the file is larger than {} MiB, so it is not analysed", analysis::MAX_FILE_BYTES >> 20)
}
