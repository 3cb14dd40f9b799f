//! Finds NVIDIA's tools in a CUDA toolkit, a conda prefix or a Python environment.
//!
//! Only the process's environment says where to look. Relative paths in it are ignored, because they would lead into
//! whatever folder was opened.

use std::env;
use std::path::{Path, PathBuf};

/// If this is set, no other place is searched.
const ONLY_HERE: &str = "MLIR_ANALYZER_CUDA";
const PREFIX_VARIABLES: [&str; 6] =
    ["CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH"];
const USUAL_PREFIXES: [&str; 5] =
    ["/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda", "/usr/lib/nvidia-cuda-toolkit", "/usr/local"];
/// Where a toolkit's own layout can start, under a prefix.
const ROOTS: [&str; 3] = ["", "lib/python3*/*-packages/nvidia/*/", "nvidia/*/"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Ptxas,
    Libdevice,
    Cusparse,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ptxas => "ptxas",
            Self::Libdevice => "libdevice",
            Self::Cusparse => "cuSPARSE",
        }
    }

    /// The message for when it is not found.
    pub fn missing(self) -> String {
        let (pypi, conda) = match self {
            Self::Ptxas => ("nvidia-cuda-nvcc", "cuda-nvcc-tools"),
            Self::Libdevice => ("nvidia-nvvm", "cuda-nvvm-tools"),
            Self::Cusparse => ("nvidia-cusparse", "libcusparse"),
        };
        format!(
            "{} was not found; get it with `pip install {pypi}` or `conda install -c conda-forge {conda}`, or set \
             CUDA_HOME to a CUDA toolkit",
            self.name()
        )
    }

    pub fn find(self) -> Option<PathBuf> {
        let files: &[_] = match self {
            Self::Ptxas => &["bin/ptxas"],
            Self::Libdevice => &["nvvm/libdevice/libdevice.10.bc", "libdevice/libdevice.10.bc"],
            Self::Cusparse => &["lib64/libcusparse.so.1[12]", "lib/libcusparse.so.1[12]"],
        };
        prefixes().find_map(|prefix| {
            let prefix = glob::Pattern::escape(prefix.to_str()?);
            let patterns = ROOTS.iter().flat_map(|root| files.iter().map(move |file| format!("/{root}{file}")));
            let mut found = patterns.flat_map(|pattern| glob::glob(&(prefix.clone() + &pattern))).flatten().flatten();
            found.find(|path| path.is_file())
        })
    }
}

fn paths_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
}

fn prefixes() -> Box<dyn Iterator<Item = PathBuf>> {
    if env::var_os(ONLY_HERE).is_some() {
        return Box::new(paths_in(ONLY_HERE).into_iter());
    }
    let above_bin = |program: &Path| Some(program.parent()?.parent()?.to_owned());
    // A program on the path may be a link into its toolkit.
    let on_path = paths_in("PATH").into_iter().flat_map(move |folder| {
        let ptxas = folder.join("ptxas").canonicalize().ok();
        ptxas.and_then(|ptxas| above_bin(&ptxas)).into_iter().chain(folder.parent().map(Path::to_owned))
    });
    let own = env::current_exe().ok().and_then(|executable| above_bin(&executable));
    let personal = paths_in("HOME").into_iter().map(|home| home.join(".local"));
    let named = PREFIX_VARIABLES.into_iter().flat_map(paths_in);
    Box::new(named.chain(on_path).chain(own).chain(personal).chain(USUAL_PREFIXES.map(PathBuf::from)))
}
