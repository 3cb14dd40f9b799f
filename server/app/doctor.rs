//! `mlir-analyzer doctor`.

use analysis::Config;
use nvidia::Chip;
use nvidia::toolkit::Part;
use runtime::cuda::Gpu;

use crate::Status;
use crate::config::ConfigFile;
use crate::project::{Plan, Project};
use crate::tool::Trusted;

pub fn run() -> Status {
    let line = |title: &str, text: String| println!("{title:<10} {text}");
    line("version", format!("{}, with MLIR {}", env!("CARGO_PKG_VERSION"), compiler::llvm_version()));
    let first = Gpu::find(0);
    match &first {
        Ok(gpu) => line("driver", format!("for CUDA {}", gpu.driver)),
        Err(fault) => line("driver", format!("{}; kernels run in the CPU simulator", fault.message)),
    }
    for (ordinal, gpu) in (0..).map_while(|ordinal| Some((ordinal, Gpu::find(ordinal).ok()?))) {
        line(&format!("GPU {ordinal}"), format!("{} (sm_{})", gpu.name, gpu.capability));
    }
    let settings = ConfigFile::find("-".as_ref());
    line(
        "settings",
        settings
            .as_ref()
            .map_or(format!("no {} here or above", Config::FILE_NAME), |file| file.path.display().to_string()),
    );
    settings.iter().flat_map(ConfigFile::complaints).for_each(|complaint| line("", complaint));
    let config = settings.map(|file| file.config).unwrap_or_default();
    let project = Plan::of("-".as_ref(), &config).map(|plan| plan.load());
    let none = || format!("MLIR's own; list a project's under [dialects] in {}", Config::FILE_NAME);
    line("dialects", project.as_ref().map(Project::summary).filter(|own| !own.is_empty()).unwrap_or_else(none));
    project.iter().flat_map(|project| &project.problems).for_each(|problem| line("", problem.to_string()));
    if let Some(tool) = Trusted::of(&config) {
        line("tool", tool.map_or_else(|reason| reason, |tool| tool.describe()));
    }
    let local = first.ok().and_then(|gpu| Chip::for_gpu(gpu.capability));
    let chip = config.chip.or(local).unwrap_or(Chip::DEFAULT);
    line("chip", format!("{chip}, unless --chip or the file says otherwise"));
    for part in [Part::Ptxas, Part::Libdevice, Part::Cusparse] {
        let is_loadable = || part == Part::Cusparse && runtime::cuda::find_cusparse().is_ok();
        let found = part.find().map(|path| path.display().to_string());
        line(
            part.name(),
            found.or_else(|| is_loadable().then(|| "on the loader's path".into())).unwrap_or_else(|| part.missing()),
        );
    }
    0
}
