//! What a client's status item and pickers show: `mlir-analyzer/status` and `mlir-analyzer/passes`.

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use nvidia::Chip;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::gen_lsp_types::{Position, Uri};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::options;
use super::server::Server;
use crate::run::Device;
use crate::{process, supervisor};

const DRIVER_TIMEOUT: Duration = Duration::from_secs(20);

/// The first GPU's name and compute capability. The driver is asked in a process of its own, since it starts threads
/// and keeps a laptop's GPU awake.
static GPU: LazyLock<Option<(String, u32)>> = LazyLock::new(|| {
    let mut command = Command::new(supervisor::executable().ok()?);
    let mut ended = process::run(command.arg("gpu"), Stdio::null(), DRIVER_TIMEOUT, &|| false).ok()?;
    serde_json::from_str(&ended.output().ok()?).ok()?
});

/// The other end of [`GPU`].
pub fn print_gpu() {
    println!("{}", json!(runtime::cuda::Gpu::find(0).ok().map(|gpu| (gpu.name, gpu.capability))));
}

#[derive(Deserialize)]
pub struct Subject {
    uri: Option<Uri>,
    position: Option<Position>,
}

impl Server {
    pub async fn status(&self, Subject { uri, position }: Subject) -> Result<Value> {
        let asked =
            self.read(move |workspace| (uri.and_then(|uri| workspace.snapshot(&uri)), workspace.preferences.options));
        let (snapshot, options) = asked.await?;
        let choose = move || {
            let here = snapshot.as_ref().map(|own| (&*own.contents, position.map_or(0, |at| own.view().offset(at))));
            let written =
                here.and_then(|(contents, offset)| ide::chip_at(contents, offset)).map(|chip| (chip, "the file"));
            let configured =
                snapshot.as_ref().and_then(|own| own.default_chip).or(options.chip).map(|chip| (chip, "the settings"));
            let local = GPU.as_ref().and_then(|(_, capability)| Some((Chip::for_gpu(*capability)?, "the GPU")));
            let for_ops =
                || here.and_then(|(contents, offset)| ide::chip_for_ops(contents, offset)).unwrap_or(Chip::DEFAULT);
            written.or(configured).or(local).unwrap_or_else(|| (for_ops(), "the default"))
        };
        let (chip, origin) = tokio::task::spawn_blocking(choose).await.map_err(|_| Error::internal_error())?;
        let device = match (options.device, GPU.as_ref()) {
            (Device::Cuda, None) => "no GPU",
            (Device::Cuda, Some((name, _))) => name,
            (Device::Auto, Some((name, capability))) if chip.runs_on(*capability) => name,
            _ => "CPU simulator",
        };
        let (version, chips) = (env!("CARGO_PKG_VERSION"), options::chips().collect::<Vec<_>>());
        Ok(
            json!({"version": version, "chip": chip.to_string(), "chipOrigin": origin, "device": device, "chips": chips}),
        )
    }

    pub async fn passes(&self, _: Value) -> Result<Value> {
        static PASSES: LazyLock<Value> = LazyLock::new(|| {
            let pass = Regex::new(r#"Pass<\s*"([a-z0-9-]+)"[^{]*\{(?:\s*let summary\s*=\s*((?:"[^"]*"\s*)+))?"#)
                .expect("a valid pattern");
            let files =
                dialects::upstream_files().filter(|(name, _)| name.ends_with("Passes.td") && !name.contains("Reducer"));
            let read = |found: regex::Captures| {
                let pieces = found.get(2).map_or("", |own| own.as_str()).split('"').skip(1).step_by(2);
                (found[1].to_owned(), pieces.collect::<String>())
            };
            let all: std::collections::BTreeMap<_, _> =
                files.flat_map(|(_, text)| pass.captures_iter(text)).map(read).collect();
            // The executable has no test passes, nor those of `mlir-reduce`.
            all.into_iter()
                .filter(|(name, _)| !name.starts_with("test-"))
                .map(|(name, summary)| json!({"name": name, "summary": summary}))
                .collect()
        });
        Ok(PASSES.clone())
    }
}
