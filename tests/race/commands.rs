//! Whole processes. The peer of each is `mlir-opt`, which reads, verifies and prints each file in turn.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::Figures;
use crate::support::timing::{median, milliseconds};
use crate::support::{EXECUTABLE, in_llvm};

const RUNS: usize = 3;

fn time(command: &mut Command) -> f64 {
    milliseconds(|| _ = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap())
}

/// `path` is a file or a folder.
pub fn measure(path: &Path) -> [Figures; 2] {
    let entries = walkdir::WalkDir::new(path).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = entries.filter(|path| path.extension().is_some_and(|own| own == "mlir")).collect();
    let ours = |arguments: &[&str]| median(RUNS, |_| time(Command::new(EXECUTABLE).args(arguments).arg(path)));
    let flags = ["--split-input-file", "--allow-unregistered-dialect"];
    let of_file = |file| time(Command::new(in_llvm("bin/mlir-opt")).args(flags).arg(file));
    let theirs = median(RUNS, |_| files.iter().map(of_file).sum());
    [vec![("check", ours(&["check"])), ("fmt", ours(&["fmt", "--check"]))], vec![("check", theirs), ("fmt", theirs)]]
}
