//! `mlir-analyzer lower`.

use crate::support::{EXECUTABLE, Machine, files_in, marks, read};

/// A kernel whose `body`, from line 5, makes `%r` of the `f32` `%v`.
pub fn kernel(target: &str, body: &str) -> String {
    let target = if target.is_empty() { String::new() } else { format!("[#nvvm.target<{target}>]") };
    format!(
        "gpu.module @m {target} {{
  gpu.func @k(%m: memref<32xf32>) kernel {{
    %t = gpu.thread_id x
    %v = memref.load %m[%t] : memref<32xf32>
    {body}
    memref.store %r, %m[%t] : memref<32xf32>
    gpu.return
  }}
}}
"
    )
}

pub const SQUARE: &str = "%r = arith.mulf %v, %v : f32";
const ELECT: &str = "%p = nvvm.elect.sync -> i1\n%r = arith.uitofp %p : i1 to f32";

fn header(ptx: &str) -> String {
    ptx.lines()
        .filter_map(|line| line.strip_prefix(".version ").or(line.strip_prefix(".target ")))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn every_example_lowers_to_every_form_with_no_flags() {
    let Some(machine) = Machine::with_tools() else { return };
    for (path, text) in files_in("examples").into_iter().filter(|(_, text)| text.contains("gpu.launch")) {
        let lower = |form| machine.call(&["lower", "--emit", form], &text).output().to_owned();
        assert!(lower("cubin").starts_with("\x7FELF"), "{path}");
        assert!(lower("llvm").contains("define ptx_kernel"), "{path}");
        assert!(lower("host").contains("@mgpuModuleLoadJIT"), "{path}");
        let ptx = lower("ptx");
        assert!(
            ptx.contains(".entry")
                && !ptx.contains("debug")
                && !ptx.contains("\t.loc\t")
                && !ptx.contains(".extern .func (.param .b32 func_retval0) __nv"),
            "{path}"
        );
        // What is in the LLVM and NVVM dialects is input like any other.
        assert_eq!(header(machine.call(&["lower"], &lower("nvvm")).output()), header(&ptx), "{path}");
        let chip = marks(&text, "TARGET")[0].1;
        assert!(header(machine.call(&["lower", "--chip", chip], &text).output()).ends_with(chip), "{path}");
    }
}

#[test]
fn the_chip_is_the_flag_or_the_target_or_the_gpu_or_the_default() {
    let Some(gpu) = Machine::with_gpu().map(|gpu| gpu.with("STAND_IN_CAPABILITY", "89")) else { return };
    let (plain, targeted) = (kernel("", SQUARE), kernel(r#"chip = "sm_86", features = "+ptx83""#, SQUARE));
    assert_eq!(header(gpu.call(&["lower", "--chip", "sm_100a"], &targeted).output()), "8.6 sm_100a");
    assert_eq!(header(gpu.call(&["lower"], &targeted).output()), "8.3 sm_86");
    assert_eq!(header(gpu.call(&["lower"], &plain).output()), "7.8 sm_89");
    assert_eq!(header(Machine::bare().call(&["lower"], &plain).output()), "7.0 sm_80");
}

#[test]
fn the_version_and_an_open_chip_rise_to_what_the_ops_need() {
    let lower = |target: &str, body: &str| header(Machine::bare().call(&["lower"], &kernel(target, body)).output());
    assert_eq!(lower("", ELECT), "8.0 sm_90");
    assert_eq!(lower("", &format!("nvvm.wgmma.fence.aligned\n{SQUARE}")), "8.0 sm_90a");
    let inline = format!("llvm.inline_asm has_side_effects \"fence.proxy.async;\", \"\" : () -> ()\n{SQUARE}");
    assert_eq!(lower(r#"chip = "sm_90""#, &inline), "8.0 sm_90");
    // No table knows this one, so only trying finds it.
    let unlisted = r#"%i = llvm.call_intrinsic "llvm.nvvm.read.ptx.sreg.cluster.ctarank"() : () -> i32
                      %r = arith.sitofp %i : i32 to f32"#;
    assert_eq!(lower("", unlisted), "7.8 sm_90");
}

#[test]
fn a_target_that_lacks_an_op_is_an_error_on_that_op() {
    let lower = |target, body| Machine::bare().call(&["lower"], &kernel(target, body));
    lower(r#"chip = "sm_90", features = "+ptx78""#, ELECT).assert_fails(1, 5, "it needs PTX 8.0");
    lower(r#"chip = "sm_90", features = "+ptx70""#, SQUARE).assert_fails(1, 1, "PTX 7.0 is too old for sm_90");
    for (form, part) in [("nvvm", "nvvm.elect.sync"), ("llvm", "@llvm.nvvm.elect.sync")] {
        let outcome =
            Machine::bare().call(&["lower", "--emit", form], &kernel(r#"chip = "sm_90", features = "+ptx78""#, ELECT));
        assert!(
            outcome.status == 0 && outcome.stdout.contains(part) && outcome.stderr.starts_with("warning[lowering]")
        );
    }
    lower(r#"chip = "sm_91""#, SQUARE).assert_fails(1, 1, "not a known chip");
    let outcome = Machine::bare().call(&["lower", "--chip", "sm_80"], &kernel("", ELECT));
    outcome.assert_fails(1, 5, "'nvvm.elect.sync' needs sm_90 or later, not sm_80");
    let outcome = Machine::bare().call(&["lower"], "gpu.module @m [#rocdl.target] {\n}");
    outcome.assert_fails(1, 1, "#rocdl.target");
}

#[test]
fn an_abort_in_llvm_is_traced_to_its_op_wherever_that_is() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..4 {
        let (before, after) = (random.usize(..12), random.usize(..12));
        let step =
            |number: usize| format!("%x{} = arith.mulf %x{number}, %v : f32 loc(\"model.py\":1:1)\n", number + 1);
        let body = format!(
            "%x0 = arith.addf %v, %v : f32\n{}%x{} = llvm.inline_asm \"mov.b32 $0, $3;\", \"=f,f\" %x{before} : (f32) -> f32\n{}%r = arith.negf %x{} : f32",
            (0..before).map(step).collect::<String>(),
            before + 1,
            (before + 1..before + 1 + after).map(step).collect::<String>(),
            before + 1 + after
        );
        Machine::bare().call(&["lower"], &kernel("", &body)).assert_fails(
            1,
            6 + before,
            "invalid operand in inline asm",
        );
    }
}

#[test]
fn an_op_that_is_left_unlowered_is_an_error_on_that_op() {
    let machine = Machine::bare();
    machine.call(&["lower"], &kernel("", &format!("vector.print %v : f32\n{SQUARE}"))).assert_fails(1, 5, "gpu.printf");
    machine.call(&["lower"], &kernel("", "%r = \"acme.op\"(%v) : (f32) -> f32")).assert_fails(
        1,
        5,
        "'acme.op' cannot be lowered",
    );
    let host =
        kernel("", SQUARE) + "func.func @f(%a: i32) -> i32 {\n  %b = spirv.IAdd %a, %a : i32\n  return %b : i32\n}";
    machine.call(&["lower"], &host).assert_fails(1, 11, "'spirv.IAdd' cannot be lowered for the host");
    assert!(machine.call(&["lower", "--kernels-only"], &host).output().contains(".entry k"));
    assert!(machine.call(&["lower", "--pipeline", "convert-spirv-to-llvm"], &host).output().contains(".entry k"));
}

#[test]
fn invalid_text_gets_the_editors_diagnostics() {
    Machine::bare().call(&["lower"], &kernel("", "%r = arith.mulf %v, %w : f32")).assert_fails(1, 5, "%w");
    for (_, text) in files_in("tests/cases/hard").into_iter().filter(|(path, _)| path.contains("crash--")) {
        assert!(Machine::bare().call(&["lower"], &text).stderr.starts_with("error[verifier-crash]"));
    }
}

#[test]
fn a_file_without_ops_lowers_to_nothing() {
    assert!(
        Machine::bare().call(&["lower", "--emit", "host"], "// Only a comment.").output().contains("target triple")
    );
    let outcome = Machine::bare().call(&["lower"], "");
    assert!(outcome.status == 0 && outcome.stdout.is_empty() && outcome.stderr.contains("has no kernels"));
}

#[test]
fn the_pipeline_reaches_any_dialect() {
    let text = "func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {\n%b = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>\nreturn %b : tensor<4xf32>\n}";
    let lower = |form, passes| Machine::bare().call(&["lower", "--emit", form, "--pipeline", passes], text);
    assert!(lower("mlir", "builtin.module(func.func(tosa-to-linalg))").output().contains("linalg.generic"));
    assert!(lower("host", "func.func(tosa-to-linalg)").output().contains("@llvm.fabs"));
    lower("host", "cse").assert_fails(
        1,
        2,
        "'tosa.abs' cannot be lowered for the host: lower it first with --pipeline",
    );
    lower("mlir", "canonicalise").assert_fails(2, 0, "'canonicalise' does not refer to a registered pass");
}

#[test]
fn dynamic_shared_memory_is_an_extern_array() {
    let (machine, text) = (Machine::bare(), read("examples/dynamic_shared_80k.mlir"));
    assert!(machine.call(&["lower"], &text).output().contains(".extern .shared .align 32 .b8 __dynamic_shmem__0[];"));
    assert!(
        machine
            .call(&["lower", "--emit", "nvvm"], &text)
            .output()
            .contains("llvm.mlir.global external @__dynamic_shmem__0")
    );
}

#[test]
fn a_tma_destination_is_aligned_unless_the_file_says_how() {
    let lower = |text: &str| Machine::bare().call(&["lower"], text).output().to_owned();
    let text = read("examples/tma_tile_load.mlir");
    let unaligned = text.replace(" {alignment = 128 : i64}", "");
    assert!(lower(&unaligned).contains(".shared .align 128 .b8 tile["));
    assert!(lower(&unaligned.replace("swizzle = none", "swizzle = swizzle_128b")).contains(".align 1024 .b8 tile["));
    assert!(lower(&text.replace("alignment = 128", "alignment = 256")).contains(".shared .align 256 .b8 tile["));
}

#[test]
fn a_large_load_stays_before_its_barrier() {
    let body = "%all = vector.load %m[%t] : memref<32xf32>, vector<32xf32>
        gpu.barrier
        %z = gpu.block_id x
        vector.store %all, %m[%z] : memref<32xf32>, vector<32xf32>";
    let outcome = Machine::bare().call(&["lower"], &kernel("", &format!("{body}\n{SQUARE}")));
    assert!(outcome.output().rfind("ld.global").unwrap() < outcome.output().find("bar.sync").unwrap());
}

#[test]
fn no_call_stays_unresolved_in_silence() {
    let (bare, exponential) = (Machine::bare(), kernel("", "%r = math.exp %v : f32"));
    let outcome = bare.call(&["lower"], &exponential);
    assert!(outcome.status == 0 && outcome.stdout.contains(".entry"));
    assert!(
        outcome.stderr.starts_with("warning[setup]: this calls __nv_expf") && outcome.stderr.contains("pip install")
    );
    bare.call(&["lower", "--emit", "cubin"], &kernel("", SQUARE)).assert_fails(2, 0, "ptxas was not found");
    assert!(bare.call(&["lower"], &kernel("", "%r = math.sqrt %v : f32")).output().contains("sqrt.rn.f32"));
    let Some(machine) = Machine::with_tools() else { return };
    assert!(!machine.call(&["lower"], &exponential).output().contains("__nv_expf("));
    let calling = |name: &str| {
        let text = kernel("", &format!("%r = llvm.call @{name}(%v) : (f32) -> f32"));
        text.replace("  }\n}", &format!("  }}\n  llvm.func @{name}(f32) -> f32\n}}"))
    };
    machine.call(&["lower"], &calling("__nv_nothing")).assert_fails(1, 5, "libdevice has no function __nv_nothing");
    machine.call(&["lower", "--emit", "cubin"], &calling("helper")).assert_fails(1, 5, "@helper");
}

#[test]
fn tools_are_found_in_python_packages_and_on_the_path() {
    let Some(machine) = Machine::with_tools() else { return };
    let package = machine.folder.path().join("an [env]/lib/python3.13/site-packages/nvidia");
    std::fs::create_dir_all(&package).unwrap();
    std::os::unix::fs::symlink(Machine::toolkit(), package.join("cu13")).unwrap();
    let doctor = |name: &str, value: &std::path::Path| {
        let mut command = machine.command(EXECUTABLE);
        machine.execute(command.arg("doctor").env_clear().env(name, value), "").output().to_owned()
    };
    let environment = machine.folder.path().join("an [env]");
    assert!(doctor("MLIR_ANALYZER_CUDA", &environment).contains("site-packages/nvidia/cu13/nvvm/libdevice"));
    assert!(
        doctor("PATH", &Machine::toolkit().join("bin"))
            .contains(&*Machine::toolkit().join("bin/ptxas").to_string_lossy())
    );
    // A relative path would lead into the folder that the user has opened.
    assert!(!doctor("VIRTUAL_ENV", "an [env]".as_ref()).contains("an [env]"));
}

#[test]
fn kernel_ops_that_upstream_leaves_are_lowered() {
    let Some(machine) = Machine::with_tools() else { return };
    for (body, instruction) in [
        (
            "%i = gpu.subgroup_id : index\n%j = gpu.num_subgroups : index\n%k = arith.addi %i, %j : index\n%r = memref.load %m[%k] : memref<32xf32>",
            "%ntid.z",
        ),
        ("%r = gpu.subgroup_reduce add %v cluster(size = 4, stride = 2) : (f32) -> f32", "shfl.sync.idx"),
        ("%r = gpu.all_reduce add %v {} : (f32) -> f32", "shfl.sync.bfly"),
        ("%r = arith.remf %v, %v : f32", "abs.f32"),
        (
            "%i = arith.fptosi %v : f32 to i32\n%j = math.ipowi %i, %i : i32\n%r = arith.sitofp %j : i32 to f32",
            "mul.lo.s32",
        ),
        (
            "%a = vector.broadcast %v : f32 to vector<2x4xf32>\n%r = vector.multi_reduction <add>, %a, %v [0, 1] : vector<2x4xf32> to f32",
            "add.rn.f32",
        ),
        (
            "%s = memref.subview %m[1][4][2] : memref<32xf32> to memref<4xf32, strided<[2], offset: 1>>\n%a = memref.alloca() : memref<4xf32>\n\
          memref.copy %s, %a : memref<4xf32, strided<[2], offset: 1>> to memref<4xf32>\n%r = memref.load %a[%t] : memref<4xf32>",
            "+28]",
        ),
    ] {
        assert!(machine.call(&["lower"], &kernel("", body)).output().contains(instruction), "{body}");
        machine.call(&["lower", "--emit", "cubin"], &kernel("", body)).output();
    }
}

#[test]
fn kernels_may_stand_anywhere() {
    let entries = |text: &str| Machine::bare().call(&["lower"], text).output().matches(".entry").count();
    assert_eq!(entries("llvm.func @k() attributes {nvvm.kernel} {\n  llvm.return\n}"), 1);
    assert_eq!(entries(&format!("module {{\n{0}}}\nmodule {{\n{0}}}", kernel("", SQUARE))), 2);
    assert_eq!(entries(&format!("\u{feff}{0}// -----\n{0}", kernel("", SQUARE)).replace('\n', "\r\n")), 2);
    let helper = r#"func.func @lane() -> index {
      %t = gpu.thread_id x
      return %t : index
    }
    func.func @"step.1"(%m: memref<?xindex>, %n: index) {
      gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%x, %y, %z) in (%g = %n, %h = %n, %i = %n) {
        %lane = func.call @lane() : () -> index
        memref.store %lane, %m[%x] : memref<?xindex>
        gpu.terminator
      }
      return
    }"#;
    assert_eq!(entries(helper), 1);
    let second = format!("{}// -----\n{}", kernel("", SQUARE), kernel("", "%r = \"acme.op\"(%v) : (f32) -> f32"));
    Machine::bare().call(&["lower"], &second).assert_fails(1, 15, "acme.op");
}

#[test]
fn a_private_buffer_may_be_in_the_local_space() {
    let body =
        "memref.store %v, %p[%t] : memref<32xf32, 5>\n%z = gpu.block_id x\n%r = memref.load %p[%z] : memref<32xf32, 5>";
    let text = kernel("", body).replace(" kernel {", " private(%p : memref<32xf32, 5>) kernel {");
    assert!(Machine::bare().call(&["lower"], &text).output().contains("st.local"));
}

#[test]
fn a_kernel_may_take_a_tma_descriptor() {
    let text = "!map = !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
    gpu.module @m {
      gpu.func @k(%map: !map) kernel {
        nvgpu.tma.prefetch.descriptor %map : !map
        gpu.return
      }
    }";
    assert!(Machine::bare().call(&["lower"], text).output().contains("prefetch.tensormap"));
}

#[test]
fn output_is_written_only_on_success_and_never_over_the_input() {
    let Some(machine) = Machine::with_tools() else { return };
    let path = |name: &str| machine.folder.path().join(name);
    std::fs::write(path("k.mlir"), kernel("", SQUARE)).unwrap();
    machine.execute(machine.command(EXECUTABLE).args(["lower", "k.mlir", "-o", "./k.mlir"]), "").assert_fails(
        2,
        0,
        "overwrite",
    );
    assert_eq!(machine.call(&["lower", "-o", "k.mlir"], "nonsense").status, 1);
    assert_eq!(std::fs::read_to_string(path("k.mlir")).unwrap(), kernel("", SQUARE));
    let two = kernel("", SQUARE) + &kernel("", SQUARE).replace("@m", "@n");
    machine.call(&["lower", "--emit", "cubin"], &two).assert_fails(2, 0, "2 GPU modules");
    assert!(machine.call(&["lower", "--emit", "cubin", "-o", "k.cubin"], &two).stderr.contains("k.cubin.1"));
    assert!(["k.cubin", "k.cubin.1"].iter().all(|name| std::fs::read(path(name)).unwrap().starts_with(b"\x7FELF")));
}
