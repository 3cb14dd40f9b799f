mod client;
mod cuda;
pub mod documents;
pub mod requests;
#[allow(dead_code)]
pub mod timing;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub use client::{Client, URI, apply, lines_of, offset, position, position_of, text_at};
pub use cuda::{Machine, Outcome};

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_mlir-analyzer");
pub const EXAMPLE: &str = "examples/cluster_mapa_ring.mlir";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn in_llvm(path: &str) -> PathBuf {
    Path::new(env!("MLIR_SYS_220_PREFIX")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap()
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments does not read.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn json_lines(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The diagnostics that `check` gives for `text`.
pub fn check(text: &str) -> Vec<Value> {
    let output = run_with_input(Command::new(EXECUTABLE).args(["check", "--format", "json", "-"]), text.as_bytes());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    json_lines(&output)
}

/// The first of `candidates` that runs. Without one the test is skipped, except under CI.
pub fn tool(candidates: &[PathBuf]) -> Option<PathBuf> {
    let found = candidates.iter().find(|path| Command::new(path).arg("--version").output().is_ok());
    if found.is_none() {
        skip(&format!("none of {candidates:?} is installed"));
    }
    found.cloned()
}

/// Says that a test is skipped, which under CI is a failure.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "{reason}");
    // Unlike `eprintln!`, this is not captured.
    std::io::stderr().write_all(format!("SKIPPED a test: {reason}\n").as_bytes()).unwrap();
}

/// The files in a folder of the repository, each with its text.
pub fn files_in(folder: &str) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        paths.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty());
    files
}

/// The text after each `// NAME: `, with its line from 1.
pub fn marks<'a>(text: &'a str, name: &str) -> Vec<(usize, &'a str)> {
    let mark = format!("// {name}: ");
    text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once(&mark)?.1))).collect()
}

/// What `mlir-opt` prints for `text`, if it accepts it.
pub fn mlir_opt(text: &str, flags: &[&str]) -> Option<String> {
    let output = run_with_input(Command::new(in_llvm("bin/mlir-opt")).args(flags), text.as_bytes());
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// One of the documents of `race.py`, for benchmarks.
#[allow(dead_code)]
pub fn race_document(shape: &str, scale: f64) -> String {
    let script = format!("import race; print('\\n'.join(race.SHAPES['{shape}']({scale})))");
    let printed =
        Command::new("python3").args(["-B", "-c", &script]).current_dir(in_repository("../shared/tools")).output();
    String::from_utf8(printed.expect("race.py must be in ../shared/tools").stdout).unwrap()
}
