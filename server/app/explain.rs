//! `mlir-analyzer explain`, and the copies of the rules' pages that diagnostics link to.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use rules::{RULES, Rule};

use crate::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's code, such as out-of-bounds. Without one, the rules are listed.
    rule: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let text = match &arguments.rule {
        Some(code) => analysis::rule_named(code).map_err(|reason| anyhow!(reason))?.page(),
        None => RULES.iter().map(|rule| format!("{:<21}{}\n", rule.code, rule.summary)).collect(),
    };
    crate::output::print(text.as_bytes()).map(|()| 0)
}

/// The rule's page as a file in the user's cache, so that the link works offline and fits this version.
pub fn page_file(rule: &Rule) -> Option<&'static PathBuf> {
    static FILES: [OnceLock<Option<PathBuf>>; RULES.len()] = [const { OnceLock::new() }; _];
    let write = || {
        let name = format!("{}/rules/{}.md", env!("CARGO_PKG_VERSION"), rule.code);
        let path = crate::config::user_folders().place_cache_file(name).ok()?;
        std::fs::write(&path, rule.page()).ok().map(|()| path)
    };
    FILES[RULES.iter().position(|own| *own == rule)?].get_or_init(write).as_ref()
}
