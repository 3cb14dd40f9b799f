//! `cargo bench`: the time from source to PTX against `mlir-opt`'s, as whole processes, on the examples or on the files
//! that are given.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nvidia::toolkit::Part;

const BUDGET: Duration = Duration::from_secs(3);
const RUNS: std::ops::RangeInclusive<usize> = 3..=31;

/// Upstream's `gpu-lower-to-nvvm-pipeline`, with the two options that it cannot set.
fn upstream_pipeline(chip: &str, libdevice: &Path) -> String {
    let version = if chip.starts_with("sm_100") { 86 } else { 80 };
    let has_redux = chip != "sm_75";
    format!(
        "--pass-pipeline=builtin.module(convert-nvgpu-to-nvvm,gpu-kernel-outlining,convert-vector-to-scf,\
         convert-scf-to-cf,convert-nvvm-to-llvm,convert-func-to-llvm,expand-strided-metadata,\
         nvvm-attach-target{{chip={chip} features=+ptx{version} O=2 {}}},lower-affine,convert-arith-to-llvm,\
         convert-index-to-llvm,canonicalize,cse,gpu.module(convert-gpu-to-nvvm{{has-redux={has_redux}}},canonicalize,\
         cse,reconcile-unrealized-casts),gpu-to-llvm,gpu-module-to-binary{{format=isa}},convert-math-to-llvm,\
         canonicalize,cse,reconcile-unrealized-casts)",
        if libdevice.as_os_str().is_empty() { String::new() } else { format!("l={}", libdevice.display()) }
    )
}

/// The median of each command, run in turns.
fn race(mut commands: [Command; 2]) -> [f64; 2] {
    let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while times[0].len() < *RUNS.start() || (times[0].len() < *RUNS.end() && start.elapsed() < BUDGET) {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let output = command.stdout(Stdio::null()).output().expect("the program starts");
            times.push(start.elapsed());
            assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    })
}

fn main() {
    let mut files: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).map(PathBuf::from).collect();
    if files.is_empty() {
        files.extend(std::fs::read_dir("examples").expect("there are examples").flatten().map(|entry| entry.path()));
        files.sort();
    }
    let libdevice = Part::Libdevice.find().unwrap_or_else(|| panic!("{}", Part::Libdevice.missing()));
    let mut ratios = Vec::new();
    println!("{:<32}{:>16}{:>12}", "", "mlir-analyzer", "mlir-opt");
    for file in files {
        let text = std::fs::read_to_string(&file).expect("the file is readable");
        let chip = text.lines().find_map(|line| line.strip_prefix("// TARGET: ")).unwrap_or("sm_80");
        let (mut ours, mut theirs) = (Command::new(env!("CARGO_BIN_EXE_mlir-analyzer")), Command::new("mlir-opt-22"));
        ours.args(["lower", "--emit", "ptx", "--chip", chip]).arg(&file);
        // mlir-opt is spared reading libdevice where it is not needed.
        theirs.arg(upstream_pipeline(chip, if text.contains("math.") { &libdevice } else { Path::new("") })).arg(&file);
        let [ours, theirs] = race([ours, theirs]);
        ratios.push(theirs / ours);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        println!("{name:<32}{ours:>13.1} ms{theirs:>9.1} ms{:>7.2}x", theirs / ours);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("{:<60}{mean:>7.2}x", "geometric mean");
}
