//! The CUDA driver's functions and constants, as `cuda.h` has them. The unsuffixed forms of the `_v2` functions have an
//! older ABI.

use std::ffi::{CStr, c_char, c_void};
use std::sync::LazyLock;

use super::library::{Library, functions};
use crate::device::{Address, Handle};
use crate::fault::{Fault, Result};

pub const DEVICE_MAJOR: u32 = 75;
pub const DEVICE_MINOR: u32 = 76;
pub const DEVICE_TAKES_HOST_POINTERS: u32 = 91;
pub const DEVICE_MAX_SHARED_BYTES: u32 = 97;
pub const FUNCTION_MAX_THREADS: u32 = 0;
pub const FUNCTION_STATIC_SHARED_BYTES: u32 = 1;
pub const FUNCTION_MAX_DYNAMIC_SHARED_BYTES: u32 = 8;
pub const FUNCTION_ALLOWS_LARGE_CLUSTERS: u32 = 14;
pub const JIT_ERROR_LOG: u32 = 5;
pub const JIT_ERROR_LOG_SIZE: u32 = 6;
pub const JIT_OPTIMISATION_LEVEL: u32 = 7;
pub const LAUNCH_CLUSTER_SIZE: u32 = 4;
pub const STREAM_NON_BLOCKING: u32 = 1;
pub const EVENT_WITHOUT_TIMING: u32 = 2;
pub const MEMORY_ATTACH_GLOBAL: u32 = 1;
pub const REGISTER_READ_ONLY: u32 = 8;

const STUB_LIBRARY: i32 = 34;
const NO_DEVICE: i32 = 100;
/// The errors that a running kernel causes, and that every later call returns.
const KERNEL_ERRORS: [i32; 10] = [700, 702, 710, 714, 715, 716, 717, 718, 719, 721];

#[repr(C)]
pub struct LaunchAttribute {
    pub id: u32,
    pub padding: u32,
    pub value: [u32; 16],
}

#[repr(C)]
pub struct LaunchConfig {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub stream: Handle,
    pub attributes: *const LaunchAttribute,
    pub attribute_count: u32,
}

#[derive(Default)]
#[repr(C, align(128))]
pub struct EncodedTensorMap([u64; 16]);

pub fn library() -> Result<&'static Library> {
    static DRIVER: LazyLock<Option<Library>> =
        LazyLock::new(|| Library::open("the NVIDIA driver", "libcuda.so.1").ok());
    Ok(DRIVER.as_ref().ok_or("there is no NVIDIA driver: libcuda.so.1 could not be loaded")?)
}

fn check(function: &str, status: i32) -> Result<()> {
    let is_from_kernel = KERNEL_ERRORS.contains(&status);
    let describe = |getter| {
        let getter = library().ok()?.find::<unsafe extern "C" fn(i32, *mut *const c_char) -> i32>(getter)?;
        let mut text = std::ptr::null();
        // SAFETY: on success the driver points `text` at a static string.
        unsafe { (getter(status, &raw mut text) == 0).then(|| CStr::from_ptr(text).to_string_lossy()) }
    };
    let message = match status {
        0 => return Ok(()),
        STUB_LIBRARY => "there is no NVIDIA driver: the libcuda.so.1 that was loaded is the toolkit's stub".into(),
        NO_DEVICE => "the NVIDIA driver finds no GPU".into(),
        _ => {
            let name = describe("cuGetErrorName").unwrap_or_else(|| format!("CUDA error {status}").into());
            let meaning = describe("cuGetErrorString").map(|text| format!(" ({text})")).unwrap_or_default();
            if is_from_kernel { format!("{name}{meaning}") } else { format!("{function} gave {name}{meaning}") }
        }
    };
    Err(Fault { is_from_kernel, ..message.into() })
}

functions! {
    library, check;
    fn cuInit(flags: u32);
    fn cuDriverGetVersion(version: *mut u32);
    fn cuDeviceGet(device: *mut i32, ordinal: i32);
    fn cuDeviceGetName(name: *mut u8, length: i32, device: i32);
    fn cuDeviceGetAttribute(value: *mut u32, attribute: u32, device: i32);
    fn cuDevicePrimaryCtxRetain(context: *mut Handle, device: i32);
    fn cuCtxPushCurrent_v2(context: Handle);
    fn cuCtxPopCurrent_v2(context: *mut Handle);
    fn cuCtxSynchronize();
    fn cuModuleLoadData(module: *mut Handle, image: *const u8);
    fn cuModuleLoadDataEx(module: *mut Handle, image: *const u8, count: u32, options: *mut u32, values: *mut usize);
    fn cuModuleUnload(module: Handle);
    fn cuModuleGetFunction(function: *mut Handle, module: Handle, name: *const c_char);
    fn cuFuncGetAttribute(value: *mut u32, attribute: u32, function: Handle);
    fn cuFuncSetAttribute(function: Handle, attribute: u32, value: u32);
    fn cuLaunchKernel(
        function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Handle, arguments: *mut *mut c_void, extra: *mut *mut c_void,
    );
    fn cuLaunchKernelEx(config: *const LaunchConfig, function: Handle, arguments: *mut *mut c_void, extra: *mut *mut c_void);
    fn cuStreamCreate(stream: *mut Handle, flags: u32);
    fn cuStreamSynchronize(stream: Handle);
    fn cuStreamWaitEvent(stream: Handle, event: Handle, flags: u32);
    fn cuEventCreate(event: *mut Handle, flags: u32);
    fn cuEventDestroy_v2(event: Handle);
    fn cuEventRecord(event: Handle, stream: Handle);
    fn cuEventSynchronize(event: Handle);
    fn cuEventElapsedTime(milliseconds: *mut f32, start: Handle, end: Handle);
    fn cuMemAlloc_v2(address: *mut Address, bytes: usize);
    fn cuMemAllocManaged(address: *mut Address, bytes: usize, flags: u32);
    fn cuMemFree_v2(address: Address);
    fn cuMemcpyAsync(to: Address, from: Address, bytes: usize, stream: Handle);
    fn cuMemsetD8Async(to: Address, value: u8, count: usize, stream: Handle);
    fn cuMemsetD16Async(to: Address, value: u16, count: usize, stream: Handle);
    fn cuMemsetD32Async(to: Address, value: u32, count: usize, stream: Handle);
    fn cuMemHostRegister_v2(address: Address, bytes: usize, flags: u32);
    fn cuMemHostUnregister(address: Address);
    fn cuTensorMapEncodeTiled(
        map: *mut EncodedTensorMap, data_type: u32, rank: u32, address: Address, sizes: *const u64, strides: *const u64,
        box_sizes: *const u32, element_strides: *const u32, interleave: u32, swizzle: u32, l2_promotion: u32, fill: u32,
    );
}
