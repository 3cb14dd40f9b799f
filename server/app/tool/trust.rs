//! `mlir-analyzer trust`, and the record of which commands the user lets a project run.
//!
//! The record is in the user's own folder, where no repository can bring one. It holds the settings file's path and the
//! whole command, so a change to either needs the user again.

use std::path::{Path, PathBuf};

use analysis::{Config, Tool};
use anyhow::{Context, Result, bail};
use xxhash_rust::xxh3::xxh3_64;

use crate::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// Take the trust back
    #[arg(long)]
    revoke: bool,
    /// A folder or file in the project
    #[arg(default_value = ".")]
    path: PathBuf,
}

fn record_name(settings: &Path) -> String {
    format!("trusted/{:016x}", xxh3_64(settings.as_os_str().as_encoded_bytes()))
}

fn record(settings: &Path, tool: &Tool) -> Vec<u8> {
    let words = tool.command.iter().map(String::as_bytes);
    [settings.as_os_str().as_encoded_bytes()].into_iter().chain(words).collect::<Vec<_>>().join(&0)
}

/// Says how to give the trust, if the user has not.
pub fn require(settings: &Path, tool: &Tool) -> Result<(), String> {
    let stored =
        crate::config::user_folders().get_data_file(record_name(settings)).and_then(|path| std::fs::read(path).ok());
    if stored == Some(record(settings, tool)) {
        return Ok(());
    }
    Err(format!(
        "{} names the command `{}`, which is not run until you trust it. To do so, run: mlir-analyzer trust {}",
        settings.display(),
        quoted(&tool.command),
        quoted(&[settings.parent().unwrap_or(settings).display().to_string()]),
    ))
}

/// As a shell would take it, with what a terminal would act on made visible.
pub fn quoted(words: &[String]) -> String {
    let visible = |word: &String| word.replace(char::is_control, "\u{fffd}");
    shlex::try_join(words.iter().map(visible).collect::<Vec<_>>().iter().map(String::as_str)).unwrap_or_default()
}

pub fn run(Arguments { revoke, path }: &Arguments) -> Result<Status> {
    let real = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
    let config = crate::config::for_command(&if real.is_dir() { real.join(Config::FILE_NAME) } else { real })?;
    let Some(settings) = &config.path else {
        bail!("there is no {} in or above {}", Config::FILE_NAME, path.display())
    };
    let file = crate::config::user_folders().place_data_file(record_name(settings)).context("cannot keep the trust")?;
    if *revoke {
        if file.exists() {
            std::fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        println!("The command of {} is not trusted.", settings.display());
        return Ok(0);
    }
    let Some(tool) = &config.tool else { bail!("{} has no [tool], so there is nothing to trust", settings.display()) };
    std::fs::write(&file, record(settings, tool)).with_context(|| format!("cannot write {}", file.display()))?;
    println!("{} may now run `{}`.", settings.display(), quoted(&tool.command));
    Ok(0)
}
