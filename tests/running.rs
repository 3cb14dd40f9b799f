//! `mlir-analyzer run`, through the real loading code, on the stand-in driver.

use crate::support::{Machine, Outcome, files_in, read};

/// A program whose `@main` has `body` from line 10, with `%c0`, `%c1` and the kernels `@m::@a` and `@m::@b`.
pub fn program(body: &str) -> String {
    format!(
        "module attributes {{gpu.container_module}} {{
  gpu.module @m {{
    gpu.func @a() kernel {{ gpu.return }}
    gpu.func @b() kernel {{ gpu.return }}
  }}
  func.func private @elsewhere()
  func.func @main() {{
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    {body}
    return
  }}
}}
"
    )
}

pub fn launch(kernel: &str) -> String {
    format!("@m::@{kernel} blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)")
}

/// Prints a memref of `shape`, such as `2x4xi32`, as a vector.
pub fn print(memref: &str, shape: &str) -> String {
    let (name, indices) = (&memref[1..], vec!["%c0"; shape.matches('x').count()].join(", "));
    let element = shape.rsplit('x').next().unwrap();
    format!(
        "%{name}_pad = ub.poison : {element}
         %{name}_all = vector.transfer_read {memref}[{indices}], %{name}_pad : memref<{shape}>, vector<{shape}>
         vector.print %{name}_all : vector<{shape}>\n"
    )
}

fn run(machine: &Machine, text: &str) -> Outcome {
    machine.call(&["run", "--device", "cuda"], text)
}

fn launches(outcome: &Outcome) -> Vec<&str> {
    outcome.output();
    outcome.calls.iter().filter_map(|call| call.strip_prefix("launch ")).collect()
}

#[test]
fn every_example_drives_the_driver_correctly() {
    let Some(gpu) = Machine::with_gpu().map(|gpu| gpu.with("STAND_IN_CAPABILITY", "100")) else { return };
    for (path, text) in files_in("examples") {
        assert_eq!(launches(&run(&gpu, &text)).is_empty(), !text.contains("gpu.launch"), "{path}");
    }
    let only_launch = |name| launches(&run(&gpu, &read(&format!("examples/{name}.mlir"))))[0].to_owned();
    assert_eq!(
        only_launch("vector_add_launch_func"),
        format!(
            "add_scaled on GPU 0 grid 3x1x1 block 64x1x1 shared 0 arguments device device 0 777 1 {}{}",
            -7i32 as u32,
            " device device 0 777 1".repeat(2)
        )
    );
    assert!(only_launch("grid_3d").starts_with("label on GPU 0 grid 2x3x4 block 5x3x2 shared 0"));
    assert!(only_launch("cluster_mapa_ring").contains("grid 8x1x1 block 64x1x1 shared 0 cluster 4x1x1"));
    assert!(only_launch("dynamic_shared_80k").contains("shared 81920"));
    assert!(only_launch("vector_add_launch").contains("registered 0 1000 1"));
}

#[test]
fn synchronous_ops_and_any_dependencies_lower() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let body = format!(
        "%seven = arith.constant 7 : i32
        %nine = arith.constant 9 : i32
        %host = memref.alloc() : memref<2xi32>
        %left = gpu.alloc () : memref<2xi32>
        %right, %t0 = gpu.alloc async () : memref<2xi32>
        %shared, %t1 = gpu.alloc async [%t0] host_shared () : memref<2xi32>
        gpu.memset %left, %seven : memref<2xi32>, i32
        gpu.memcpy %host, %left : memref<2xi32>, memref<2xi32>
        {}
        %t2 = gpu.memset async [%t1] %right, %nine : memref<2xi32>, i32
        %t3 = gpu.launch_func async {}
        %t4 = gpu.memcpy async [%t2, %t3] %left, %right : memref<2xi32>, memref<2xi32>
        gpu.memcpy [%t4] %shared, %left : memref<2xi32>, memref<2xi32>
        {}
        gpu.dealloc %left : memref<2xi32>
        gpu.dealloc %shared : memref<2xi32>",
        print("%host", "2xi32"),
        launch("a"),
        print("%shared", "2xi32")
    );
    assert_eq!(run(&gpu, &program(&body)).output(), "( 7, 7 )\n( 9, 9 )\n");
}

#[test]
fn buffers_may_name_their_address_space_and_sizes_be_i32() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let body = format!(
        "%seven = arith.constant 7 : i32
        %host = memref.alloc() : memref<2xi32>
        %device = gpu.alloc () : !global
        gpu.memset %device, %seven : !global, i32
        gpu.launch_func @m::@a blocks in (%seven, %seven, %seven) threads in (%seven, %seven, %seven) : i32
        gpu.memcpy %host, %device : memref<2xi32>, !global
        gpu.dealloc %device : !global
        {}",
        print("%host", "2xi32")
    );
    for space in ["1", "#gpu.address_space<global>"] {
        let outcome = run(&gpu, &format!("!global = memref<2xi32, {space}>\n{}", program(&body)));
        assert!(outcome.output() == "( 7, 7 )\n" && launches(&outcome)[0].contains("grid 7x7x7 block 7x7x7"));
    }
}

#[test]
fn tokens_survive_forks_and_loops() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let body = format!(
        "%seven = arith.constant 7 : i32
        %n = arith.constant 3 : index
        %host = memref.alloc() : memref<2xi32>
        %t0 = gpu.wait async
        %device, %t1 = gpu.alloc async [%t0] () : memref<2xi32>
        %a = gpu.launch_func async [%t1] {}
        %b = gpu.memset async [%t1] %device, %seven : memref<2xi32>, i32
        %last = scf.for %i = %c0 to %n step %c1 iter_args(%t = %b) -> !gpu.async.token {{
          %joined = gpu.wait async [%t]
          %next = gpu.memcpy async [%joined] %host, %device : memref<2xi32>, memref<2xi32>
          scf.yield %next : !gpu.async.token
        }}
        gpu.wait [%last]
        {}
        gpu.wait [%a]
        gpu.wait [%b]",
        launch("a"),
        print("%host", "2xi32")
    );
    assert_eq!(run(&gpu, &program(&body)).output(), "( 7, 7 )\n");
}

#[test]
fn strided_copies_and_fills_touch_exactly_their_elements() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let mut random = fastrand::Rng::with_seed(11);
    for (element, value) in [("i8", 3), ("i16", 770), ("i32", 70_000), ("i64", 5_000_000_000i64), ("f64", 3)] {
        let [(top, left, down, across), (top2, left2, down2, across2)] =
            [(); 2].map(|()| (random.usize(..2), random.usize(..2), random.usize(1..3), random.usize(1..3)));
        let (whole, literal) =
            (format!("memref<4x6x{element}>"), if element == "f64" { "3.0".into() } else { value.to_string() });
        let view = |top, left, down: usize, across| {
            format!("memref<2x3x{element}, strided<[{}, {across}], offset: {}>>", 6 * down, top * 6 + left)
        };
        let (from, to) = (view(top, left, down, across), view(top2, left2, down2, across2));
        let body = format!(
            "%zero = arith.constant {} : {element}
            %value = arith.constant {literal} : {element}
            %host = memref.alloc() : {whole}
            %device = gpu.alloc () : {whole}
            linalg.fill ins(%zero : {element}) outs(%host : {whole})
            gpu.memset %device, %zero : {whole}, {element}
            %from = memref.subview %device[{top}, {left}] [2, 3] [{down}, {across}] : {whole} to {from}
            %to = memref.subview %host[{top2}, {left2}] [2, 3] [{down2}, {across2}] : {whole} to {to}
            gpu.memset %from, %value : {from}, {element}
            gpu.memcpy %to, %from : {to}, {from}
            {}",
            if element == "f64" { "0.0" } else { "0" },
            print("%host", &format!("4x6x{element}"))
        );
        let is_inside = |at: usize, start, step, count| (0..count).any(|index| at == start + index * step);
        let row = |row| {
            (0..6)
                .map(|column| {
                    if is_inside(row, top2, down2, 2) && is_inside(column, left2, across2, 3) { value } else { 0 }
                        .to_string()
                })
                .collect::<Vec<_>>()
                .join(", ")
        };
        let expected = format!("( ( {} ) )\n", (0..4).map(row).collect::<Vec<_>>().join(" ), ( "));
        assert_eq!(run(&gpu, &program(&body)).output(), expected, "{body}");
    }
}

fn tensor_map(element: &str, columns: usize, swizzle: &str) -> String {
    program(&format!(
        "%rows = arith.constant 8 : index
        %columns = arith.constant 32 : index
        %whole = gpu.alloc () : memref<40x{columns}x{element}>
        %part = memref.subview %whole[16, 0] [20, 64] [1, 1] : memref<40x{columns}x{element}> to memref<20x64x{element}, strided<[{columns}, 1], offset: {0}>>
        %any = memref.cast %part : memref<20x64x{element}, strided<[{columns}, 1], offset: {0}>> to memref<*x{element}>
        %map = nvgpu.tma.create.descriptor %any box[%rows, %columns] : memref<*x{element}> -> <tensor = memref<8x32x{element}, 3>, swizzle = {swizzle}, l2promo = l2promo_128b, oob = zero, interleave = none>",
        16 * columns
    ))
}

#[test]
fn tma_descriptors_have_the_right_type_and_order() {
    let Some(gpu) = Machine::with_gpu() else { return };
    for (element, code, bytes) in
        [("i8", 0, 1), ("f8E4M3FN", 0, 1), ("i16", 1, 2), ("i32", 3, 4), ("f16", 6, 2), ("f32", 7, 4), ("bf16", 9, 2)]
    {
        let outcome = run(&gpu, &tensor_map(element, 128, "none"));
        let described = format!(
            "tensor map type {code} [size 64 stride {bytes} box 32] [size 20 stride {} box 8] interleave 0 swizzle 0 l2 2 fill 0",
            128 * bytes
        );
        assert_eq!((outcome.output(), outcome.calls.last()), ("", Some(&described)));
    }
    assert!(run(&gpu, &tensor_map("f32", 128, "swizzle_128b")).calls.last().unwrap().contains("swizzle 3"));
    run(&gpu, &tensor_map("f32", 65, "none")).assert_fails(1, 15, "a stride of 260 bytes is not a multiple of 16");
}

#[test]
fn what_the_machine_lacks_is_said_before_anything_runs() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let posing = |name, value| Machine::with_gpu().unwrap().with(name, value);
    let refused = |machine: &Machine, arguments: &[&str], text: &str, line, part| {
        let noisy = text.replacen(
            "%c1 = arith.constant 1 : index",
            "%c1 = arith.constant 1 : index vector.print %c1 : index",
            1,
        );
        let outcome = machine.call(&[&["run", "--device", "cuda"], arguments].concat(), &noisy);
        outcome.assert_fails(2, line, part);
        assert_eq!((outcome.stdout.as_str(), outcome.calls.len()), ("", 0));
    };
    let (plain, tma) = (program(&format!("gpu.launch_func {}", launch("a"))), tensor_map("f32", 128, "none"));
    refused(&Machine::bare(), &[], &plain, 0, "there is no NVIDIA driver");
    refused(&posing("STAND_IN_GPUS", "0"), &[], &plain, 0, "finds no GPU");
    refused(
        &posing("STAND_IN_DRIVER", "11080"),
        &[],
        &tma,
        15,
        "a TMA descriptor needs a driver for CUDA 12.0 or later, but this one is for 11.8",
    );
    refused(&posing("STAND_IN_CAPABILITY", "86"), &[], &tma, 15, "needs sm_90 or later");
    refused(&posing("STAND_IN_DRIVER", "11040"), &[], &plain, 2, "this needs PTX 7.8, and so a driver for CUDA 11.8");
    refused(&gpu, &["--chip", "sm_100"], &plain, 2, "compiled for sm_100, which the Stand-in 0 (sm_90) cannot run");
    refused(&gpu, &["--entry", "start"], &plain, 0, "there is no function @start to run; try --entry main");
    refused(&gpu, &[], &program("func.call @elsewhere() : () -> ()"), 10, "@elsewhere is not defined");
    refused(&gpu, &[], &plain.replace("@main()", "@main(%n: i32)"), 7, "must take no arguments");
    refused(&gpu, &["--library", "nowhere.so"], &plain, 0, "nowhere.so");
    let stub = Machine::bare();
    let library = stub.folder.path().join("libcuda.so.1");
    let stubs = ["lib/stubs", "lib64/stubs"].map(|folder| Machine::toolkit().join(folder).join("libcuda.so"));
    std::fs::copy(stubs.iter().find(|path| path.exists()).unwrap(), library).unwrap();
    refused(&stub, &[], &plain, 0, "the toolkit's stub");
}

#[test]
fn a_cuda_error_stops_the_run_at_its_line() {
    let Some(gpu) = Machine::with_gpu().map(|gpu| gpu.with("STAND_IN_FAULT", "b")) else { return };
    let (a, b) = (launch("a"), launch("b"));
    let outcome = run(
        &gpu,
        &program(&format!(
            "gpu.launch_func {a}\nvector.print %c1 : index\ngpu.launch_func {b}\nvector.print %c0 : index"
        )),
    );
    outcome.assert_fails(1, 12, "kernel @b failed: CUDA_ERROR_ILLEGAL_ADDRESS");
    assert_eq!(outcome.stdout, "1\n");
    let late = format!(
        "%t = gpu.launch_func async {a}\n%u = gpu.wait async [%t]\ngpu.wait [%u]\n%v = gpu.launch_func async {b}\n"
    );
    run(&gpu, &program(&format!("{late}gpu.wait [%v]"))).assert_fails(1, 13, "kernel @b failed");
    run(&gpu, &program(&late)).assert_fails(1, 13, "kernel @b failed");
    let both = run(
        &gpu,
        &program(&format!("%t = gpu.launch_func async {a}\n%u = gpu.launch_func async [%t] {b}\ngpu.wait [%u]")),
    );
    both.assert_fails(1, 10, "kernel @a or @b failed");
    assert!(both.stderr.contains("<stdin>:11:"));
    let sized =
        |size, launch: String| run(&gpu, &program(&format!("%n = arith.constant {size}\ngpu.launch_func {launch}")));
    sized("2048 : index", a.replace("threads in (%c1", "threads in (%n")).assert_fails(
        1,
        11,
        "this kernel can have 1024 threads a block",
    );
    sized("-1 : index", a.replace("blocks in (%c1", "blocks in (%n")).assert_fails(1, 11, "on -1x1x1 blocks");
    sized("300000 : i32", format!("{a} dynamic_shared_memory_size %n")).assert_fails(
        1,
        11,
        "300000 dynamic and 0 static bytes",
    );
    sized("2 : index", a.replace("blocks", "clusters in (%n, %c1, %c1) blocks")).assert_fails(
        1,
        11,
        "a multiple of the cluster",
    );
    assert!(
        launches(&sized("16 : index", a.replace("blocks in (%c1", "clusters in (%n, %c1, %c1) blocks in (%n")))[0]
            .contains("cluster 16x1x1")
    );
    run(&gpu, &program("%all = gpu.alloc () : memref<5000000000xi8>")).assert_fails(
        1,
        10,
        "cannot allocate 5000000000 bytes",
    );
}

#[test]
fn a_program_can_choose_its_gpu_and_register_memory_twice() {
    let Some(gpu) = Machine::with_gpu().map(|gpu| gpu.with("STAND_IN_GPUS", "2")) else { return };
    let on = |ordinal| {
        format!(
            "%gpu{ordinal} = arith.constant {ordinal} : i32\ngpu.set_default_device %gpu{ordinal}\ngpu.launch_func {}\n",
            launch("a")
        )
    };
    let outcome = run(&gpu, &program(&(on(1) + &on(0))));
    assert_eq!(launches(&outcome).iter().map(|launch| &launch[..10]).collect::<Vec<_>>(), ["a on GPU 1", "a on GPU 0"]);
    run(&gpu, &program(&on(2))).assert_fails(1, 11, "there is no GPU number 2");
    let start = "%host = memref.alloc() : memref<f64>\n%any = memref.cast %host : memref<f64> to memref<*xf64>\n";
    let [register, unregister] =
        ["register", "unregister"].map(|verb| format!("gpu.host_{verb} %any : memref<*xf64>\n"));
    let outcome = run(&gpu, &program(&format!("{start}{register}{register}{unregister}{unregister}")));
    assert_eq!((outcome.output(), outcome.calls.last().unwrap().as_str()), ("", "register 8"));
    run(&gpu, &program(&format!("{start}{unregister}"))).assert_fails(1, 12, "not registered");
}

#[test]
fn time_reports_each_launch_on_standard_error() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let body = format!(
        "%n = arith.constant 2000 : index\nscf.for %i = %c0 to %n step %c1 {{\ngpu.launch_func {}\n}}\ngpu.launch_func {}",
        launch("a"),
        launch("b")
    );
    let outcome = gpu.call(&["run", "--time"], &program(&body));
    assert_eq!(
        outcome.stderr,
        "<stdin>:12: @a took 500.000 ms in 2000 launches, 0.250 ms each\n<stdin>:14: @b took 0.250 ms\n"
    );
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""));
    // Otherwise each pass of the loop would take more of the stack.
    let host = gpu.call(&["lower", "--emit", "host"], &program(&body));
    let main = host.output().split_once("@main(").unwrap().1;
    assert!(main.rfind("alloca").unwrap() < main.find("br label").unwrap());
}

#[test]
fn host_code_needs_no_gpu() {
    let run = |text: &str| Machine::bare().call(&["run"], text);
    let tensors = "func.func private @printMemrefF32(tensor<*xf32>)
    func.func @main() {
      %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.5]]> : tensor<2x2xf32>
      %product = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
      %any = tensor.cast %product : tensor<2x2xf32> to tensor<*xf32>
      call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
      %token, %value = async.execute -> !async.value<f32> {
        %half = arith.constant 0.5 : f32
        %error = math.erf %half : f32
        async.yield %error : f32
      }
      %result = async.await %value : !async.value<f32>
      vector.print %result : f32
      return
    }";
    assert!(
        run(tensors)
            .output()
            .ends_with("sizes = [2, 2] strides = [2, 1] data = \n[[8,   13], \n [19.5,   30.75]]\n0.5205\n")
    );
    assert_eq!(run("func.func @main() -> i32 {\n%s = arith.constant 3 : i32\nreturn %s : i32\n}").status, 3);
    assert_eq!(
        run("func.func @main() -> f32 {\n%s = arith.constant 2.5 : f32\nreturn %s : f32\n}").output(),
        "2.500000e+00\n"
    );
    let failed = run("func.func @main() {\n%no = arith.constant false\ncf.assert %no, \"it must hold\"\nreturn\n}");
    failed.assert_fails(1, 3, "the program aborted");
    assert_eq!(failed.stdout, "it must hold\n");
}

#[test]
fn vector_ops_that_upstream_leaves_compute_what_they_mean() {
    let text = "memref.global @m : memref<2x3xi8> = dense<[[1, 2, 3], [-4, 5, 100]]>
    func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %m = memref.get_global @m : memref<2x3xi8>
      %right = vector.load %m[%c0, %c1] : memref<2x3xi8>, vector<2x2xi8>
      vector.store %right, %m[%c0, %c0] : memref<2x3xi8>, vector<2x2xi8>
      %all = vector.load %m[%c0, %c0] : memref<2x3xi8>, vector<2x3xi8>
      vector.print %all : vector<2x3xi8>
      %zero = arith.constant 0 : i32
      %squares = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
        iterator_types = [\"reduction\", \"reduction\"]} %right, %right, %zero : vector<2x2xi8>, vector<2x2xi8> into i32
      vector.print %squares : i32
      return
    }";
    assert_eq!(Machine::bare().call(&["run"], text).output(), "( ( 2, 3, 3 ), ( 5, 100, 100 ) )\n10038\n");
}

#[test]
fn a_crash_keeps_the_output_so_far() {
    let Some(gpu) = Machine::with_gpu() else { return };
    let outcome = run(
        &gpu,
        &program(
            "%device = gpu.alloc () : memref<2xi32>\nvector.print %c1 : index\n%v = memref.load %device[%c0] : memref<2xi32>\nvector.print %v : i32",
        ),
    );
    outcome.assert_fails(1, 7, "the program crashed (signal: 11 (SIGSEGV))");
    assert_eq!(outcome.stdout, "1\n");
}
