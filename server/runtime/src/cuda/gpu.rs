//! What the driver says of a GPU.

use std::ffi::CStr;

use nvidia::CudaVersion;

use super::driver::*;
use super::library::output;
use crate::fault::Result;

#[derive(Clone, Debug)]
pub struct Gpu {
    pub name: String,
    /// As in `sm_` names.
    pub capability: u32,
    pub driver: CudaVersion,
    pub(super) device: i32,
}

impl Gpu {
    /// Starts the driver. It does not work in a process that is forked afterwards.
    pub fn find(ordinal: i32) -> Result<Self> {
        unsafe {
            cuInit(0)?;
            let device = output(|device| cuDeviceGet(device, ordinal))
                .map_err(|fault| fault.during(format!("there is no GPU number {ordinal}")))?;
            let mut name = [0; 256];
            cuDeviceGetName(name.as_mut_ptr(), name.len() as i32, device)?;
            let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned();
            let gpu = Self { name, capability: 0, driver: CudaVersion(output(|at| cuDriverGetVersion(at))?), device };
            Ok(Self { capability: gpu.attribute(DEVICE_MAJOR)? * 10 + gpu.attribute(DEVICE_MINOR)?, ..gpu })
        }
    }

    pub(super) fn attribute(&self, attribute: u32) -> Result<u32> {
        output(|value| unsafe { cuDeviceGetAttribute(value, attribute, self.device) })
    }

    /// Checks what both TMA and clusters need.
    pub(super) fn require_hopper(&self, what: &str, function: &str) -> Result<()> {
        let Self { name, capability, driver, .. } = self;
        if *capability < 90 {
            return Err(format!("{what} needs sm_90 or later, but the {name} is sm_{capability}").into());
        }
        if *driver < CudaVersion(12000) {
            return Err(format!("{what} needs a driver for CUDA 12.0 or later, but this one is for {driver}").into());
        }
        library()?.require(function)
    }
}
