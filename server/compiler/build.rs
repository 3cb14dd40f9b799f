use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=src/shim.cpp");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    let prefix = std::env::var("MLIR_SYS_220_PREFIX").expect("set MLIR_SYS_220_PREFIX to LLVM 22's prefix");
    let mut build = cc::Build::new();
    // Where this library is installed, the `mlir-opt` beside it takes the `transform.test_*` ops.
    if Path::new(&prefix).join("lib/libMLIRTestTransformDialect.a").exists() {
        build.define("HAS_TEST_TRANSFORMS", None);
    }
    build
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &format!("{prefix}/include"), "-fno-exceptions", "-fno-rtti"])
        .define("NDEBUG", None)
        .debug(false)
        .file("src/shim.cpp")
        .compile("shim");
}
