//! The runtime under upstream's `mlir-runner`, and our print helpers against upstream's.

use std::path::Path;

use crate::running::{launch, program};
use crate::support::{EXECUTABLE, Machine, Outcome, in_llvm, read, tool};

fn with_upstream_runner(machine: &Machine, text: &str) -> Option<Outcome> {
    let (runner, optimiser) = (tool(&[in_llvm("bin/mlir-runner")])?, tool(&[in_llvm("bin/mlir-opt")])?);
    let lowered = machine.call(&["lower", "--emit", "nvvm"], text);
    let embedded =
        machine.execute(machine.command(optimiser).arg("--gpu-module-to-binary=format=isa"), lowered.output());
    let ours = Path::new(EXECUTABLE).with_file_name("deps").join("libmlir_analyzer_runtime.so");
    let libraries = [ours, in_llvm("lib/libmlir_runner_utils.so"), in_llvm("lib/libmlir_c_runner_utils.so")];
    let mut command = machine.command(runner);
    command.arg("--entry-point-result=void").args(libraries.map(|path| format!("--shared-libs={}", path.display())));
    Some(machine.execute(&mut command, embedded.output()))
}

#[test]
fn mlir_runner_makes_the_same_calls_as_run() {
    let Some(gpu) = Machine::with_gpu() else { return };
    for name in ["async_fork_join", "sparse_spmv_csr", "tma_tile_load"] {
        let text = read(&format!("examples/{name}.mlir"));
        let (Some(theirs), ours) = (with_upstream_runner(&gpu, &text), gpu.call(&["run"], &text)) else { return };
        assert_eq!((theirs.output(), &theirs.calls), (ours.output(), &ours.calls), "{name}");
    }
}

#[test]
fn an_error_ends_mlir_runner_with_a_message() {
    let Some(gpu) = Machine::with_gpu().map(|gpu| gpu.with("STAND_IN_FAULT", "a")) else { return };
    let text = program(&format!("gpu.launch_func {}", launch("a")));
    for (machine, part) in [(gpu, "kernel @a failed"), (Machine::bare(), "there is no NVIDIA driver")] {
        let Some(outcome) = with_upstream_runner(&machine, &text) else { return };
        outcome.assert_fails(1, 0, part);
    }
}

#[test]
fn printing_is_upstreams() {
    let (mut random, mut declarations, mut body) = (fastrand::Rng::with_seed(2), String::new(), String::new());
    let kinds = [
        ("F32", "f32"),
        ("F64", "f64"),
        ("F16", "f16"),
        ("BF16", "bf16"),
        ("I16", "i16"),
        ("I32", "i32"),
        ("I64", "i64"),
        ("Ind", "index"),
        ("C32", "complex<f32>"),
    ];
    for (suffix, element) in kinds {
        declarations += &format!(
            "func.func private @printMemref{suffix}(memref<*x{element}>) attributes {{llvm.emit_c_interface}}\n"
        );
        for rank in 0..4 {
            let sizes: Vec<_> = (0..rank).map(|_| random.usize(1..4)).collect();
            let mut number = || match element.as_bytes()[0] {
                b'i' => random.i16(..).to_string(),
                b'c' => format!("({:?}, -0.5)", random.f32()),
                _ => format!("{:.9}", (random.f64() - 0.5) * 10f64.powi(random.i32(-6..5))),
            };
            let mut items: Vec<_> = (0..sizes.iter().product()).map(|_| number()).collect();
            for size in sizes.iter().rev() {
                items = items.chunks(*size).map(|row| format!("[{}]", row.join(", "))).collect();
            }
            let (name, memref) = (
                format!("{suffix}_{rank}"),
                format!("memref<{}{element}>", sizes.iter().map(|size| format!("{size}x")).collect::<String>()),
            );
            declarations += &format!("memref.global @{name} : {memref} = dense<{}>\n", items[0]);
            body += &format!(
                "%{name} = memref.get_global @{name} : {memref}\n%any_{name} = memref.cast %{name} : {memref} to memref<*x{element}>
                 func.call @printMemref{suffix}(%any_{name}) : (memref<*x{element}>) -> ()\n"
            );
            if rank == 2 && !element.starts_with('c') {
                let vector = memref.replace("memref", "vector");
                body += &format!(
                    "%v_{name} = arith.constant dense<{}> : {vector}\nvector.print %v_{name} : {vector}\n",
                    items[0]
                );
            }
        }
    }
    let text = format!("{declarations}func.func @main() {{\n{body}vector.print str \"héllo\\n\"\nreturn\n}}");
    let without_addresses = |outcome: &Outcome| {
        outcome.output().split(' ').filter(|word| !word.starts_with("0x")).collect::<Vec<_>>().join(" ")
    };
    let Some(theirs) = with_upstream_runner(&Machine::bare(), &text) else { return };
    assert_eq!(without_addresses(&Machine::bare().call(&["run"], &text)), without_addresses(&theirs));
}
