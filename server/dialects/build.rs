//! Builds the catalogue from the `.td` files that are installed with MLIR's headers, and embeds those files.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

/// Has `.td` files, but `mlir-opt` does not register it.
const UNREGISTERED: &str = "vcix";

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    let prefix =
        PathBuf::from(env::var_os("MLIR_SYS_220_PREFIX").context("set MLIR_SYS_220_PREFIX to LLVM 22's prefix")?);
    let include = prefix.join("include");
    ensure!(include.join("mlir").is_dir(), "MLIR's headers are not in {}: run ./dev setup", include.display());
    println!("cargo::rerun-if-changed={}", include.join("mlir/IR/OpBase.td").display());

    let mut dialects = BTreeMap::new();
    for files in root_files(&include)?.chunks(rayon::current_num_threads()) {
        for dump in files.par_iter().map(|file| dump_records(&prefix, file)).collect::<Result<Vec<_>>>()? {
            ods::add_records(&dump, &|_, _, _| None, &mut dialects);
        }
    }
    dialects.remove(UNREGISTERED);

    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let mut table = format!("static DIALECTS: [Stored; {}] = [\n", dialects.len());
    for (name, dialect) in &dialects {
        let path = out.join(format!("{name}.bin"));
        fs::write(&path, postcard::to_stdvec(dialect)?)?;
        writeln!(table, "    Stored::new({name:?}, include_bytes!({path:?})),")?;
    }
    fs::write(out.join("dialects.rs"), table + "];\n")?;
    Ok(fs::write(out.join("files.rs"), table_of_files(&include)?)?)
}

/// An array of each `.td` file's name and text.
fn table_of_files(include: &Path) -> Result<String> {
    let mut table = String::from("[\n");
    for entry in walkdir::WalkDir::new(include.join("mlir")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "td") {
            writeln!(table, "    ({:?}, include_str!({path:?})),", path.strip_prefix(include)?)?;
        }
    }
    Ok(table + "]\n")
}

/// The dialects' files that no other includes, and the built-in dialect's.
fn root_files(include: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut included) = (Vec::new(), HashSet::new());
    for entry in walkdir::WalkDir::new(include.join("mlir/Dialect")).sort_by_file_name() {
        let path = entry?.into_path();
        let ends_with = |end| path.to_string_lossy().ends_with(end);
        if ends_with(".td") && !ends_with("Passes.td") && !ends_with("Bytecode.td") {
            let text = fs::read_to_string(&path)?;
            let names = text.lines().filter_map(|line| line.strip_prefix("include \"")?.split('"').next());
            included.extend(names.map(|name| include.join(name)));
            files.push(path);
        }
    }
    files.retain(|path| !included.contains(path));
    let builtin = ["Ops", "Types", "Attributes", "LocationAttributes"];
    files.extend(builtin.map(|part| include.join(format!("mlir/IR/Builtin{part}.td"))));
    Ok(files)
}

fn dump_records(prefix: &Path, file: &Path) -> Result<serde_json::Value> {
    let tblgen = prefix.join("bin/llvm-tblgen");
    let mut command = Command::new(&tblgen);
    command.arg("--dump-json").arg(file).arg("-I").arg(prefix.join("include")).arg("-I").args(file.parent());
    let output = command.output().with_context(|| format!("cannot run {}", tblgen.display()))?;
    ensure!(output.status.success(), "{}: {}", file.display(), String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}
