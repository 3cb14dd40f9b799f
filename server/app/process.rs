//! Runs a program to its end, within limits.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

const MAX_OUTPUT: u64 = analysis::MAX_FILE_BYTES as u64;
/// So much of standard error is read.
const MAX_ERRORS: u64 = 16 << 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

pub struct Ended {
    pub status: ExitStatus,
    pub output: File,
    pub errors: String,
}

pub enum Stop {
    CannotRun(io::Error),
    OutOfTime,
    TooMuchOutput,
    Cancelled,
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(error)
    }
}

impl Ended {
    pub fn output(&mut self) -> io::Result<String> {
        read_from_start(&mut self.output, MAX_OUTPUT)
    }
}

fn read_from_start(file: &mut File, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A program that is stopped takes those that it has started with it. Its output goes to files, because one of those
/// could hold a pipe open.
pub fn run(
    command: &mut Command,
    input: Stdio,
    time: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Ended, Stop> {
    let (output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    compiler::confine(command);
    let mut child =
        command.process_group(0).stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
    let start = Instant::now();
    let stop = loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Ended { status, output, errors: read_from_start(&mut errors, MAX_ERRORS)? });
        } else if is_cancelled() {
            break Stop::Cancelled;
        } else if start.elapsed() > time {
            break Stop::OutOfTime;
        } else if output.metadata()?.len() + errors.metadata()?.len() > MAX_OUTPUT {
            break Stop::TooMuchOutput;
        }
        std::thread::sleep((start.elapsed() / 20).clamp(Duration::from_micros(200), LONGEST_PAUSE));
    };
    let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    child.wait()?;
    Err(stop)
}
