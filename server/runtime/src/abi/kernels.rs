//! Modules and launches.

use std::ffi::{CStr, c_char, c_void};

use super::{device, streams};
use crate::device::{Handle, Image, Launch};
use crate::fault::{Fault, Result};

type Arguments = *mut *mut c_void;

exported! {
    fn mgpuSetDefaultDevice(ordinal: i32) {
        device().select(ordinal)
    }

    fn mgpuModuleLoad(image: *const u8, bytes: usize) -> Handle {
        // SAFETY: the program embeds that many bytes.
        device().load(Image::Binary(unsafe { std::slice::from_raw_parts(image, bytes) }))
    }

    fn mgpuModuleLoadJIT(text: *const c_char, optimisation_level: u32) -> Handle {
        // SAFETY: the program embeds its PTX with a NUL.
        device().load(Image::Ptx { text: unsafe { CStr::from_ptr(text) }, optimisation_level })
    }

    fn mgpuModuleUnload(module: Handle) {
        device().unload(module)
    }

    fn mgpuModuleGetFunction(module: Handle, name: *const c_char) -> Handle {
        // SAFETY: the program embeds the name with a NUL.
        device().kernel(module, unsafe { CStr::from_ptr(name) })
    }

    fn mgpuLaunchKernel(
        kernel: Handle, grid_x: i64, grid_y: i64, grid_z: i64, block_x: i64, block_y: i64, block_z: i64,
        shared_bytes: i32, stream: Handle, arguments: Arguments,
    ) {
        launch(kernel, None, [[grid_x, grid_y, grid_z], [block_x, block_y, block_z]], shared_bytes, stream, arguments)
    }

    fn mgpuLaunchClusterKernel(
        kernel: Handle, cluster_x: i64, cluster_y: i64, cluster_z: i64, grid_x: i64, grid_y: i64, grid_z: i64,
        block_x: i64, block_y: i64, block_z: i64, shared_bytes: i32, stream: Handle, arguments: Arguments,
    ) {
        let sizes = [[grid_x, grid_y, grid_z], [block_x, block_y, block_z]];
        launch(kernel, Some([cluster_x, cluster_y, cluster_z]), sizes, shared_bytes, stream, arguments)
    }
}

fn launch(
    kernel: Handle,
    cluster: Option<[i64; 3]>,
    [grid, block]: [[i64; 3]; 2],
    shared_bytes: i32,
    stream: Handle,
    arguments: Arguments,
) -> Result<()> {
    let narrow = |sizes: [i64; 3]| match sizes.map(u32::try_from) {
        [Ok(x @ 1..), Ok(y @ 1..), Ok(z @ 1..)] => Ok([x, y, z]),
        _ => Err("each size must be at least 1 and fit in 32 bits"),
    };
    let start = || {
        let (cluster, grid, block) = (cluster.map(narrow).transpose()?, narrow(grid)?, narrow(block)?);
        if cluster.is_some_and(|cluster| (0..3).any(|axis| grid[axis] % cluster[axis] != 0)) {
            return Err("the grid, which counts blocks, must be a multiple of the cluster".into());
        }
        let dynamic_shared_bytes = shared_bytes.try_into().map_err(|_| "the size of shared memory is negative")?;
        device().launch(&Launch { kernel, cluster, grid, block, dynamic_shared_bytes, stream, arguments })
    };
    let explain = |fault: Fault| {
        let shown = |[x, y, z]: [i64; 3]| format!("{x}x{y}x{z}");
        let clusters = cluster.map(|sizes| format!(" in clusters of {}", shown(sizes))).unwrap_or_default();
        let (name, grid, block) = (device().kernel_name(kernel), shown(grid), shown(block));
        fault.during(format!("cannot launch @{name} on {grid} blocks of {block} threads{clusters}"))
    };
    start().map_err(explain)?;
    streams::note_launch(stream, kernel);
    Ok(())
}
