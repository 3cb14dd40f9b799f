//! Exports the `mgpu*` functions, in place of upstream's `libmlir_cuda_runtime.so`.

extern crate runtime;
