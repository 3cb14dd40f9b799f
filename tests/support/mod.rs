mod client;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub use client::{Client, URI, position_of, text_at};

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_mlir-analyzer");
pub const EXAMPLE: &str = "examples/cluster_mapa_ring.mlir";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap()
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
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
        assert!(std::env::var_os("CI").is_none(), "none of {candidates:?} is installed");
        // Unlike `eprintln!`, this is not captured.
        std::io::stderr()
            .write_all(format!("SKIPPED a test: none of {candidates:?} is installed\n").as_bytes())
            .unwrap();
    }
    found.cloned()
}
