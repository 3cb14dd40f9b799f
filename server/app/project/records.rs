//! Runs TableGen on one file with its includes, and keeps the result in the user's cache.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use dialects::{Dialect, Source};
use regex::Regex;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::includes::{Bundle, NOT_FOUND, copy_name, part_number};
use super::{Problem, repair};
use crate::process::{self, Stop};
use crate::supervisor::executable;

const MAX_REPAIRS: usize = 30;
/// TableGen limits its own processor time, so this is for one that is frozen.
const TIMEOUT: Duration = Duration::from_secs(60);

static ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?m)^([0-9]+\\.td):([0-9]+):[0-9]+: (error|note): (.*)").expect("a valid pattern"));
static MACRO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#(ifdef|define)[ \t]+(\w+)").expect("a valid pattern"));

#[derive(Default, Serialize, Deserialize)]
pub struct Records {
    /// `None` if the file does not load at all.
    pub dialects: Option<Vec<Dialect>>,
    /// Only the first is told, since the others may follow from it.
    pub problems: Vec<Problem>,
    /// Whether a definition was left out.
    pub has_lost: bool,
}

pub fn of(bundle: &Bundle) -> Records {
    let root = bundle.parts[0].path.clone().unwrap_or_default();
    let (key, cache) = (key_of(bundle), cache_file(&root));
    let stored =
        cache.as_ref().and_then(|path| postcard::from_bytes::<(u128, Records)>(&std::fs::read(path).ok()?).ok());
    if let Some((_, records)) = stored.filter(|stored| stored.0 == key) {
        return records;
    }
    let mut records = Records::default();
    if let Err(reason) = read(bundle, &mut records) {
        let (place, cause) = records
            .problems
            .pop()
            .map_or(((root, None), reason.to_string()), |first| ((first.path, first.line), first.message));
        records.problems = vec![Problem::new(&place.0, place.1, format!("{cause}; the file is not loaded"))];
        return Records { has_lost: true, ..records };
    }
    for problem in &mut records.problems {
        let is_in_definition = records.has_lost && !problem.message.contains("could not find include");
        problem.message += if is_in_definition { "; that definition is left out" } else { "; the rest is loaded" };
        if ["Variable not defined", "Couldn't find class", "could not find include"]
            .iter()
            .any(|own| problem.message.contains(own))
        {
            problem.message +=
                ". If the name is MLIR's or another project's, add its folder to 'include' under [dialects]";
        }
    }
    // Without the cache, the next start only takes longer.
    let _ = cache.map(|path| store(&path, &(key, &records)));
    records
}

/// It changes with the executable too, which has MLIR's files and the layout of [`Records`].
fn key_of(bundle: &Bundle) -> u128 {
    let mut hasher = Xxh3Default::new();
    let built = executable().and_then(|path| path.metadata()?.modified()).ok();
    hasher.update(format!("{} {built:?}", env!("CARGO_PKG_VERSION")).as_bytes());
    for part in &bundle.parts {
        hasher.update(part.path.as_deref().unwrap_or(Path::new("")).as_os_str().as_encoded_bytes());
        hasher.update(part.text.as_bytes());
    }
    hasher.digest128()
}

fn cache_file(root: &Path) -> Option<PathBuf> {
    let name = format!("dialects/{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes()));
    crate::config::user_folders().place_cache_file(name).ok()
}

fn store(path: &Path, value: &impl Serialize) -> Result<()> {
    let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    std::fs::write(&file, postcard::to_stdvec(value)?)?;
    Ok(file.persist(path).map(drop)?)
}

/// The macros that the files test and only a build's flags could define. Ops behind them may be in the project's tool.
fn open_macros(bundle: &Bundle) -> Vec<String> {
    let (mut tested, mut defined) = (BTreeSet::new(), BTreeSet::new());
    for found in bundle.parts.iter().filter(|part| part.path.is_some()).flat_map(|part| MACRO.captures_iter(&part.text))
    {
        if &found[1] == "ifdef" { &mut tested } else { &mut defined }.insert(found[2].to_owned());
    }
    tested.difference(&defined).cloned().collect()
}

fn read(bundle: &Bundle, records: &mut Records) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut copies: Vec<_> = bundle.parts.iter().map(|part| part.copy()).collect();
    let write = |number: usize, text: &str| std::fs::write(folder.path().join(copy_name(number)), text);
    copies.iter().enumerate().try_for_each(|(number, text)| write(number, text))?;
    let main: String = open_macros(bundle).iter().map(|name| format!("#define {name}\n")).collect();
    let main = format!("{main}include \"{}\"\n", copy_name(0));
    for _ in 0..=MAX_REPAIRS {
        let errors = match run_tablegen(folder.path(), &main)? {
            Ok(dump) => {
                records.dialects = Some(dialects_in(&serde_json::from_str(&dump)?, bundle));
                return Ok(());
            }
            Err(errors) => errors,
        };
        let places: Vec<_> = ERROR.captures_iter(&errors).collect();
        let message = places.first().map(|first| first[4].replace(NOT_FOUND, ""));
        let message = message.unwrap_or_else(|| errors.lines().next().unwrap_or("TableGen failed").into());
        // An error in one of MLIR's classes has a note on the definition that uses it.
        let in_project = places.iter().find_map(|place| {
            let number = part_number(&place[1])?;
            Some((
                number,
                bundle.parts.get(number)?.path.as_ref()?,
                place[2].parse::<usize>().ok().filter(|&line| line > 0)?,
                place[0].split(':').nth(2).and_then(|column| column.parse().ok()).unwrap_or(0),
            ))
        });
        let Some((number, path, line, column)) = in_project else { bail!(message) };
        if records.problems.is_empty() {
            records.problems.push(Problem::new(path, Some(line as u32), message.clone()));
        }
        let undefined = message.strip_prefix("Variable not defined: '").map(|rest| rest.trim_end_matches('\''));
        let is_standing_in = |name: &str| matches!(name, "AnyAttr" | "AnyType");
        let unknown_field = message.strip_prefix("Value '").and_then(|rest| rest.strip_suffix("' unknown!"));
        let is_mended = unknown_field.is_some_and(|field| repair::ignore_field(&mut copies[number], field))
            || (message.starts_with("Too many template") && repair::drop_arguments(&mut copies[number], line, column))
            || undefined.is_some_and(|name| !is_standing_in(name) && repair::stand_in(&mut copies[number], line, name));
        if !is_mended {
            records.has_lost = true;
            repair::leave_out(&mut copies[number], line).then_some(()).ok_or_else(|| anyhow!(message))?;
        }
        write(number, &copies[number])?;
    }
    bail!("it has more than {MAX_REPAIRS} errors")
}

/// The records as JSON, or TableGen's errors.
fn run_tablegen(folder: &Path, main: &str) -> Result<Result<String, String>> {
    let mut command = Command::new(executable()?);
    match process::run(command.args(["tablegen", "--", main]).current_dir(folder), Stdio::null(), TIMEOUT, &|| false) {
        // After some errors the parser goes on, and then reports success.
        Ok(ended) if ended.status.code() == Some(1) || ended.errors.contains("error: ") => Ok(Err(ended.errors)),
        Ok(mut ended) if ended.status.success() => Ok(Ok(ended.output()?)),
        Ok(ended) if ended.status.code() == Some(ir::OUT_OF_MEMORY_STATUS) => {
            bail!("TableGen needs too much memory for it")
        }
        Ok(ended) if ended.status.signal() != Some(libc::SIGPROF) => bail!("TableGen crashed on it ({})", ended.status),
        Err(Stop::CannotRun(error)) => bail!("TableGen could not start: {error}"),
        _ => bail!("TableGen does not come to an end on it"),
    }
}

fn dialects_in(dump: &serde_json::Value, bundle: &Bundle) -> Vec<Dialect> {
    let lines: Vec<Vec<_>> =
        bundle.parts.iter().map(|part| part.path.iter().flat_map(|_| part.text.lines()).collect()).collect();
    let locate = |file: &str, line: u32, name: &str| {
        let number = part_number(file)?;
        let text = lines.get(number)?.get(line.checked_sub(1)? as usize)?;
        let column = text.find(name).unwrap_or(text.len() - text.trim_start().len()) as u32 + 1;
        Some(Source { path: bundle.parts[number].path.as_ref()?.to_str()?.into(), line, column })
    };
    let mut found = BTreeMap::new();
    ods::add_records(dump, &locate, &mut found);
    let own_part = |mut dialect: Dialect| {
        if let Some(upstream) = dialects::dialect(&dialect.name) {
            dialect.ops.retain(|name, _| !upstream.ops.contains_key(name));
            dialect.types.retain(|name, _| !upstream.types.contains_key(name));
            dialect.attributes.retain(|name, _| !upstream.attributes.contains_key(name));
        }
        (dialect.ops.len() + dialect.types.len() + dialect.attributes.len() > 0).then_some(dialect)
    };
    found.into_values().filter_map(own_part).collect()
}
