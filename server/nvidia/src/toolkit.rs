//! Finds NVIDIA's tools in a CUDA toolkit, a conda prefix or a Python environment.
//!
//! Only the process's environment says where to look. Relative paths in it are ignored, because they would lead into
//! whatever folder was opened.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// If this is set, no other place is searched.
const ONLY_HERE: &str = "MLIR_ANALYZER_CUDA";
const PREFIX_VARIABLES: [&str; 6] =
    ["CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH"];
const USUAL_PREFIXES: [&str; 5] =
    ["/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda", "/usr/lib/nvidia-cuda-toolkit", "/usr/local"];
/// Where NVIDIA's Python packages are under a prefix: in an environment, a folder of packages, or pyenv's root. Each is
/// laid out as a toolkit.
const PACKAGES: [&str; 3] =
    ["lib/python3*/*-packages/nvidia/*", "nvidia/*", "versions/*/lib/python3*/site-packages/nvidia/*"];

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
        static FOUND: [OnceLock<Option<PathBuf>>; 3] = [const { OnceLock::new() }; 3];
        let files: &[_] = match self {
            Self::Ptxas => &["bin/ptxas"],
            Self::Libdevice => &["nvvm/libdevice/libdevice.10.bc", "libdevice/libdevice.10.bc"],
            Self::Cusparse => &["lib64/libcusparse.so.12", "lib/libcusparse.so.12"],
        };
        let inside = |root: PathBuf| files.iter().map(|file| root.join(file)).find(|path| path.is_file());
        // Whole toolkits come first, as they take no listing of folders to find.
        let search = || prefixes().find_map(inside).or_else(|| prefixes().flat_map(packages).find_map(inside));
        FOUND[self as usize].get_or_init(search).clone()
    }
}

fn packages(prefix: PathBuf) -> impl Iterator<Item = PathBuf> {
    let prefix = glob::Pattern::escape(&prefix.to_string_lossy());
    PACKAGES.into_iter().flat_map(move |pattern| glob::glob(&format!("{prefix}/{pattern}"))).flatten().flatten()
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
