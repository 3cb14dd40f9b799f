//! What lets this server stand in for `mlir-lsp-server`: its flags, its two requests for bytecode, and its test input.

use std::ffi::OsString;
use std::io::BufRead;

use base64::prelude::*;
use clap::builder::BoolishValueParser;
use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::Uri;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::convert::{failed, file_path};
use super::server::{Server, with_own_worker};
use crate::bytecode;
use crate::input::Input;

#[derive(clap::Args)]
#[command(next_help_heading = "Flags of mlir-lsp-server")]
pub struct Flags {
    /// How messages are framed
    #[arg(long, value_enum, default_value = "standard", value_name = "STYLE")]
    input_style: InputStyle,
    /// The same as --input-style=delimited
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    lit_test: Option<bool>,
    /// Accepted and ignored
    #[arg(long, value_parser = ["error", "info", "verbose"], value_name = "LEVEL")]
    log: Option<String>,
    /// Accepted and ignored
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pretty: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum InputStyle {
    /// By LSP's headers
    Standard,
    /// By `// -----` lines, with `//` comments
    Delimited,
}

impl Flags {
    /// LLVM's tools take a long flag after one dash too.
    pub fn with_two_dashes(argument: OsString) -> OsString {
        let name = argument.to_str().and_then(|text| text.strip_prefix('-')?.split('=').next());
        if matches!(name, Some("input-style" | "lit-test" | "log" | "pretty" | "help" | "version")) {
            return format!("-{}", argument.display()).into();
        }
        argument
    }

    pub fn has_delimited_input(&self) -> bool {
        self.lit_test == Some(true) || self.input_style == InputStyle::Delimited
    }
}

/// Passes on each message between `// -----` lines. A script does not wait for replies as a client does, so this leaves
/// out `exit`, which would cancel the requests under way.
pub fn read_delimited(input: &mut dyn BufRead, pass_on: &mut dyn FnMut(Vec<u8>)) -> std::io::Result<()> {
    const MARKER: &str = "// -----";
    let mut message = String::new();
    for line in input.lines().chain([Ok(MARKER.into())]) {
        match line?.trim() {
            MARKER if serde_json::from_str::<serde_json::Value>(&message).is_ok_and(|own| own["method"] == "exit") => {
                break;
            }
            MARKER if !message.is_empty() => pass_on(std::mem::take(&mut message).into()),
            text if !text.is_empty() && !text.starts_with("//") => message.extend([text, "\n"]),
            _ => {}
        }
    }
    Ok(())
}

#[derive(Deserialize)]
pub struct Conversion {
    uri: Uri,
}

#[derive(Serialize)]
pub struct Converted {
    output: String,
}

impl Conversion {
    /// The official extension names a file of bytecode by a scheme of its own.
    fn path(&self) -> Option<std::path::PathBuf> {
        let own = self.uri.0.strip_prefix("mlir.bytecode-mlir:");
        file_path(&own.map_or_else(|| self.uri.clone(), |path| Uri(format!("file:{path}"))))
    }
}

impl Server {
    pub async fn convert_from_bytecode(&self, params: Conversion) -> Result<Converted> {
        let path = params.path().filter(|path| path.is_file()).ok_or_else(|| failed("there is no such file"))?;
        with_own_worker(move |worker| {
            let bytes = Input::named(&path).read_bytes().map_err(failed)?.ok_or_else(|| failed(crate::too_large()))?;
            Ok(Converted { output: bytecode::to_text(bytes, worker).map_err(failed)? })
        })
        .await
    }

    pub async fn convert_to_bytecode(&self, params: Conversion) -> Result<Converted> {
        let name = params.path().map_or_else(|| params.uri.0.clone(), |path| path.display().to_string());
        let snapshot = self.read(move |workspace| workspace.snapshot(&params.uri)).await?;
        let contents = snapshot.ok_or_else(|| Error::invalid_params("the document is not open"))?.contents;
        with_own_worker(move |worker| {
            let [range] = contents.program_ranges()[..] else { return Err(failed("bytecode can hold only one chunk")) };
            let bytes = bytecode::from_text(contents.program(range).text, name, worker).map_err(failed)?;
            Ok(Converted { output: BASE64_STANDARD.encode(bytes) })
        })
        .await
    }
}
