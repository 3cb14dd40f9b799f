//! Runs the project's own tool, such as `triton-opt`, once the user has trusted it.

mod passes;
pub mod trust;
mod verdict;

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use analysis::tool::{self, Message};
use analysis::{Config, Severity, Tool};
use regex::Regex;

use crate::process::{self, Ended, Stop};
pub use verdict::{Answers, Verdict};

/// The name of the tool's input, which its messages have.
const INPUT: &str = "mlir-analyzer-input.mlir";

static ANNOTATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("expected-(error|warning|remark|note)").expect("a valid pattern"));

/// A tool that may be run. Nothing else starts a program that a project names.
#[derive(Clone, PartialEq)]
pub struct Trusted {
    tool: Tool,
    program: PathBuf,
    folder: PathBuf,
}

/// Why a run says nothing about its text.
pub enum Fault {
    /// It would fail on any text.
    Unusable(String),
    Crashed(String),
    Endless(String),
    Cancelled,
}

impl Trusted {
    /// `None` if the settings name no tool.
    pub fn of(config: &Config) -> Option<Result<Self, String>> {
        let (tool, settings) = (config.tool.clone()?, config.path.as_ref()?);
        let name = &tool.command[0];
        let program = if name.contains('/') { crate::config::resolve(config, name) } else { name.into() };
        let folder = settings.parent()?.into();
        Some(trust::require(settings, &tool).map(|()| Self { tool, program, folder }))
    }

    pub fn replaces_verifier(&self) -> bool {
        self.tool.replaces_verifier
    }

    /// Also says whether it can be run, and which LLVM it has.
    pub fn describe(&self) -> String {
        let state = match self.run("", &["--version"], &|| false) {
            Ok((mut ended, _)) => {
                let output = ended.output().unwrap_or_default();
                output.lines().find(|line| line.contains("version")).unwrap_or("it runs").trim().to_owned()
            }
            Err(fault) => return fault.to_string(),
        };
        format!("{}: {state}", trust::quoted(&self.tool.command))
    }

    /// Gives the tool `text` as a file, which is its last argument.
    fn run(&self, text: &str, flags: &[&str], is_cancelled: &dyn Fn() -> bool) -> Result<(Ended, Vec<Message>), Fault> {
        let name = trust::quoted(&self.tool.command[..1]);
        let attempt = || {
            let folder = tempfile::tempdir()?;
            let input = folder.path().join(INPUT);
            // The tool would check a lit test's annotations, even unasked. They are matched with all diagnostics later.
            std::fs::write(&input, &*ANNOTATION.replace_all(text, "Expected-$1"))?;
            let mut command = Command::new(&self.program);
            command.args(&self.tool.command[1..]).args(flags).arg(&input).current_dir(&self.folder);
            // Naming the frames of a crash can take seconds.
            command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
            let ended =
                process::run(&mut command, std::fs::File::open(&input)?.into(), self.tool.timeout, is_cancelled)?;
            Ok(Ended { errors: ended.errors.replace(&*input.to_string_lossy(), INPUT), ..ended })
        };
        let ended = attempt().map_err(|stop| match stop {
            Stop::Cancelled => Fault::Cancelled,
            Stop::CannotRun(error) => {
                let place = if self.program.is_absolute() {
                    self.program.display().to_string()
                } else {
                    format!("{name} from the PATH")
                };
                Fault::Unusable(format!(
                    "cannot run {place}: {error}. Build or install it, or correct [tool] in {}",
                    Config::FILE_NAME
                ))
            }
            Stop::OutOfTime => Fault::Endless(format!(
                "{name} did not finish within {} s, the 'timeout' under [tool]",
                self.tool.timeout.as_secs()
            )),
            Stop::TooMuchOutput => Fault::Endless(format!("{name} was stopped, as it printed without end")),
        })?;
        let messages = tool::read(&ended.errors, INPUT, text);
        let is_noise =
            |line: &str| line.is_empty() || ["PLEASE submit", INPUT].iter().any(|start| line.starts_with(start));
        let lines = ended
            .errors
            .lines()
            .map(str::trim)
            .take_while(|line| !line.starts_with("Stack dump"))
            .filter(|line| !is_noise(line));
        let reason =
            lines.clone().find(|line| line.contains("ERROR") || line.contains("Assertion")).or(lines.clone().next());
        let reason = reason.map(|line| format!(": {}", &line[..line.floor_char_boundary(300)]));
        let how =
            format!("({}){}", ended.status.to_string().trim_end_matches(" (core dumped)"), reason.unwrap_or_default());
        // A wrapper script turns its program's signal into a status above 128.
        if ended.status.signal().is_some() || ended.status.code().is_some_and(|code| code > 128) {
            return Err(Fault::Crashed(format!("{name} crashed on this {how}")));
        }
        if !ended.status.success() && !messages.iter().any(|message| message.severity == Severity::Error) {
            return Err(Fault::Unusable(format!("{name} failed without a diagnostic {how}")));
        }
        Ok((ended, messages))
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Unusable(reason) | Self::Crashed(reason) | Self::Endless(reason) => reason,
            Self::Cancelled => "it was cancelled",
        })
    }
}
