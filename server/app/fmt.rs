//! `mlir-analyzer fmt`.

use std::io::Write;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use analysis::Document;
use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use syntax::TextRange;

use crate::input::{self, Input};
use crate::{Status, bytecode, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Change nothing, and name the files that are not formatted
    #[arg(long)]
    check: bool,
    /// Files, folders to search for `.mlir`, `.ttir` and `.ttgir` files, or `-` to format standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// What became of one file.
#[derive(Default)]
struct Outcome {
    output: String,
    complaints: Vec<String>,
    is_unformatted: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let format = |input: Result<Input>| {
        let input = input?;
        format(&input, arguments.check).with_context(|| format!("cannot format {}", input.name()))
    };
    let mut status = 0;
    for outcome in input::find(&arguments.paths, &input::TEXT).into_par_iter().map(format).collect::<Vec<_>>() {
        let outcome = outcome.unwrap_or_else(|error| {
            status = crate::FAILED;
            Outcome { complaints: vec![format!("{error:#}")], ..Outcome::default() }
        });
        output::print(outcome.output.as_bytes())?;
        outcome.complaints.iter().for_each(|complaint| eprintln!("mlir-analyzer: {complaint}"));
        status = status.max((outcome.is_unformatted || !outcome.complaints.is_empty()).into());
    }
    Ok(status)
}

fn format(input: &Input, only_checks: bool) -> Result<Outcome> {
    let bytes = input.read_bytes()?.ok_or_else(|| anyhow!(crate::too_large()))?;
    ensure!(!bytecode::is_bytecode(&bytes), "it is bytecode");
    let document = Document::new(input::decode(bytes)?);
    let (rope, name) = (document.rope(), input.name());
    let line = |offset| rope.byte_to_line(offset) + 1;
    let ide::Formatting { edits, mut faults } = ide::format(&document, TextRange::new(0, rope.len_bytes()));
    // A lit test may be broken on purpose.
    faults.retain(|&fault| !document.has_annotations(fault));
    let complain =
        |fault| format!("{name}:{}: this does not parse, so the code around it is left as it is", line(fault));
    let mut outcome = Outcome { complaints: faults.into_iter().map(complain).collect(), ..Outcome::default() };
    if only_checks {
        outcome.output.extend(edits.first().map(|(range, _)| format!("{name}:{}: not formatted\n", line(range.start))));
        outcome.is_unformatted = !edits.is_empty();
        return Ok(outcome);
    }
    match &input.path {
        None => outcome.output = ide::apply(&String::from(rope), &edits),
        Some(path) if !edits.is_empty() => replace(path, &ide::apply(&String::from(rope), &edits))?,
        Some(_) => {}
    }
    Ok(outcome)
}

/// The file has its old text or its new one at every moment. A link to it stays a link.
fn replace(path: &Path, text: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    let mut file = tempfile::Builder::new().prefix(".mlir-analyzer-").tempfile_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    // Only root may give a file away, and anyone else's is rightly their own.
    let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()));
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
