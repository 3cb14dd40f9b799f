fn main() {
    println!("cargo::rerun-if-changed=src/shim.cpp");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    let prefix = std::env::var("MLIR_SYS_220_PREFIX").expect("set MLIR_SYS_220_PREFIX to LLVM 22's prefix");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &format!("{prefix}/include"), "-fno-exceptions", "-fno-rtti"])
        .define("NDEBUG", None)
        .debug(false)
        .warnings_into_errors(true)
        .file("src/shim.cpp")
        .compile("shim");
}
