//! Starts a worker process, talks to it, and replaces it when it dies.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use ir::{Failure, Lowered, Problem, Request, Response, Stage};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// A cancelled request may run this long before its worker is killed. A new worker costs about as much.
const PATIENCE: Duration = Duration::from_millis(25);
/// A worker limits its own processor time. One that takes this many times longer by the clock is frozen.
const FROZEN_FACTOR: u32 = 4;
/// How often a request is sent when something other than its text ends the worker.
const ATTEMPTS: usize = 5;

/// Read once, because the path is lost if the file is replaced while the server runs.
static EXECUTABLE: LazyLock<io::Result<PathBuf>> = LazyLock::new(std::env::current_exe);

pub fn executable() -> io::Result<&'static PathBuf> {
    EXECUTABLE.as_ref().map_err(|error| error.kind().into())
}

#[derive(Default)]
pub struct Supervisor {
    process: Option<Process>,
    /// Set from another thread when the current task is no longer wanted.
    pub cancelled: Arc<AtomicBool>,
}

impl Supervisor {
    pub fn started() -> Self {
        let mut supervisor = Self::default();
        supervisor.start();
        supervisor
    }

    /// Starts a worker now if there is none, so that it is ready by the next request. That request reports any failure.
    pub fn start(&mut self) {
        self.process = self.process.take().or_else(|| Process::start().ok());
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn cancelled_by(cancelled: Arc<AtomicBool>) -> Self {
        Self { process: None, cancelled }
    }

    /// `None` if the request was cancelled. The worker only forks for this, so its own failure is not the text's fault.
    pub fn lower(&mut self, request: &Request) -> Option<Lowered> {
        let reason = match self.attempt(request) {
            Ok(response) => return response.lowered,
            Err(Failure::Cancelled) => return None,
            Err(Failure::Unavailable(reason)) => reason,
            Err(failure) => format!("the MLIR worker failed ({failure:?})"),
        };
        Some(Lowered { problems: vec![Problem::error(Stage::Setup, None, reason)], ..Lowered::default() })
    }

    fn attempt(&mut self, request: &Request) -> Result<Response, Failure> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Failure::Cancelled);
        }
        let cannot_start = |error| Failure::Unavailable(format!("the MLIR worker could not start: {error}"));
        let mut process = self.process.take().map_or_else(Process::start, Ok).map_err(cannot_start)?;
        let deadline = Instant::now() + request.processor_time_limit() * FROZEN_FACTOR;
        let mut link = Link { process: &process, cancelled: &self.cancelled, deadline };
        match ir::send(&mut link, request).and_then(|()| ir::receive(BufReader::new(link))) {
            Ok(response) => {
                self.process = Some(process).filter(|_| !request.is_last());
                Ok(response)
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => Err(Failure::Cancelled),
            Err(_) => Err(process.stop().map_or_else(cannot_start, failure_of)),
        }
    }
}

impl analysis::Worker for Supervisor {
    fn ask(&mut self, request: &Request) -> Result<Response, Failure> {
        let mut outcome = self.attempt(request);
        for _ in 1..ATTEMPTS {
            if let Err(Failure::Unavailable(_)) = outcome {
                outcome = self.attempt(request);
            }
        }
        outcome
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

fn failure_of(status: ExitStatus) -> Failure {
    match (status.code(), status.signal()) {
        (Some(ir::OUT_OF_MEMORY_STATUS), _) => Failure::OutOfMemory,
        (Some(ir::ENDLESS_TEXT_STATUS), _) => Failure::EndlessText,
        (_, Some(libc::SIGPROF)) => Failure::OutOfTime,
        (_, Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP)) => {
            Failure::Unavailable("the MLIR worker keeps being stopped from outside".into())
        }
        _ => Failure::Crashed(status.to_string().trim_end_matches(" (core dumped)").into()),
    }
}

struct Process {
    child: Child,
    socket: UnixStream,
}

impl Process {
    /// The worker ends when this process's end of the socket closes, however that comes about.
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut command = Command::new(executable()?);
        command.arg("worker").stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { child: command.spawn()?, socket })
    }

    fn is_suspended(&self) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(Pid::from_child(&self.child)), options).is_ok_and(|status| status.is_some())
    }

    /// A process that is already exiting keeps the status that it had.
    fn stop(&mut self) -> io::Result<ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// The socket, for one request: it waits until the request is cancelled or the worker seems frozen.
struct Link<'a> {
    process: &'a Process,
    cancelled: &'a AtomicBool,
    deadline: Instant,
}

impl Link<'_> {
    fn patiently(&self, mut transfer: impl FnMut(&UnixStream) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            match transfer(&self.process.socket) {
                Err(error)
                    if error.kind() == ErrorKind::WouldBlock
                        && Instant::now() < self.deadline
                        && !self.process.is_suspended() =>
                {
                    if self.cancelled.load(Ordering::Relaxed) {
                        return Err(ErrorKind::ConnectionAborted.into());
                    }
                }
                outcome => return outcome,
            }
        }
    }
}

impl Read for Link<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.read(buffer))
    }
}

impl Write for Link<'_> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.write(buffer))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
