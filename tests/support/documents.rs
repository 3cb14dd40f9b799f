//! Large, valid documents in the shapes that compilers and exporters write.
//!
//! Each has the type `!t`, the function `@scale` with many callers, and many lines `... = arith.mulf ..., %w : !t`, where
//! the index `%n` and the condition `%c` are in scope.

pub const SHAPES: [&str; 6] = ["kernels", "model", "weights", "nested", "blocks", "located"];

const PARAMETERS: &str = "%v0: !t, %w: !t, %n: index, %c: i1";

fn repeat(count: usize, part: impl FnMut(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn scale() -> &'static str {
    "func.func private @scale(%x: !t) -> !t {\n  return %x : !t\n}\n"
}

/// Five lines that lead from `%v{number}` to the next.
fn step(number: usize) -> String {
    format!(
        "  %k{number} = arith.constant {number} : index
  %i{number} = arith.addi %k{number}, %n : index
  %m{number} = arith.mulf %v{number}, %w : !t
  %s{number} = func.call @scale(%m{number}) : (!t) -> !t
  %v{} = arith.addf %s{number}, %v{number} : !t
",
        number + 1
    )
}

fn function(element: &str, body: &str, last: usize) -> String {
    format!("!t = {element}\n{}func.func @main({PARAMETERS}) -> !t {{\n{body}  return %v{last} : !t\n}}\n", scale())
}

fn kernels(count: usize) -> String {
    let kernel = |number| {
        format!(
            "gpu.func @kernel{number}(%out: memref<128x!t>, {PARAMETERS}) kernel {{\n  %t = gpu.thread_id x\n{}  \
             gpu.barrier\n  memref.store %v8, %out[%t] : memref<128x!t>\n  gpu.return\n}}\n",
            repeat(8, step)
        )
    };
    let launcher = |number| {
        format!(
            "func.func @launch{number}(%out: memref<128x!t>, %w: !t, %c: i1) {{
  %n = arith.constant 4 : index
  gpu.launch_func @kernels::@kernel{number} blocks in (%n, %n, %n) threads in (%n, %n, %n)
    args(%out : memref<128x!t>, %w : !t, %w : !t, %n : index, %c : i1)
  return
}}
"
        )
    };
    let (kernels, launchers) = (repeat(count, kernel), repeat(count, launcher));
    format!(
        "!t = f32\nmodule attributes {{gpu.container_module}} {{\ngpu.module @kernels {{\n{}{kernels}}}\n{launchers}}}\n",
        scale()
    )
}

fn layer(number: usize) -> String {
    format!(
        r#"{}  %p{number} = linalg.matmul ins(%v{number}, %m{number} : !t, !t) outs(%s{number} : !t) -> !t
  %e{number} = linalg.map ins(%p{number} : !t) outs(%s{number} : !t) (%a: f32, %b: f32) {{
    %r = math.exp %a {{layer = "{number}"}} : f32
    linalg.yield %r : f32
  }}
"#,
        step(number)
    )
}

fn weight(number: usize) -> String {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let digits = repeat(256 * 256 / 2, |_| format!("{:016X}", random.u64(..)));
    format!("  %w{number} = arith.constant dense<\"0x{digits}\"> : tensor<256x256xf32>\n{}", step(number))
}

fn nested(number: usize) -> String {
    let inner = format!("    %in{number} = arith.mulf %v{number}, %w : !t\n    scf.yield %in{number} : !t\n");
    format!("{}  %if{number} = scf.if %c -> !t {{\n{inner}  }} else {{\n    scf.yield %w : !t\n  }}\n", step(number))
}

fn block(number: usize) -> String {
    let (next, step) = (number + 1, step(number));
    format!("{step}  cf.cond_br %c, ^b{next}(%v{next} : !t), ^b{next}(%w : !t)\n^b{next}(%a{next}: !t):\n")
}

/// Each op has an alias for its location, as with `--mlir-print-debuginfo`.
fn located(steps: usize) -> String {
    let body = repeat(steps, step);
    let lines = body.lines().enumerate();
    let body: String = lines.clone().map(|(number, line)| format!("{line} loc(#loc{number})\n")).collect();
    let aliases = lines.map(|(number, _)| format!("#loc{number} = loc(\"model.py\":{number}:4)\n"));
    function("f32", &body, steps) + &aliases.collect::<String>()
}

/// At `size` 1, it has about 100,000 lines, or 50 MB of weights.
pub fn document(shape: &str, size: f64) -> String {
    let count = |at_one: usize| (at_one as f64 * size).ceil() as usize;
    match shape {
        "kernels" => kernels(count(2000)),
        "model" => function("tensor<64x64xf32>", &repeat(count(10_000), layer), count(10_000)),
        "weights" => function("tensor<256x256xf32>", &repeat(count(100), weight), count(100)),
        "nested" => {
            let body = repeat(count(9000), nested);
            function("f32", &format!("  scf.for %i = %n to %n step %n {{\n  scf.if %c {{\n{body}  }}\n  }}\n"), 0)
        }
        "blocks" => function("f32", &repeat(count(14_000), block), count(14_000)),
        "located" => located(count(10_000)),
        _ => panic!("there is no shape {shape}"),
    }
}
