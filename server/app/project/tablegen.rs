//! Turns a project's `.td` files into dialects, with the TableGen that the executable has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::includes::{Bundle, Gatherer, Listed};
use super::records::{self, Records};
use super::{Loader, Plan, Problem, compile_commands};

/// All of LLVM has about 1,500.
const MAX_LISTED: usize = 5000;

pub fn load(plan: &Plan, loader: &mut Loader) {
    let problems_before = loader.problems.len();
    let listed = list(plan, loader);
    let mut gatherer = Gatherer::new(&mut loader.files, &listed);
    let mut bundles = BTreeMap::new();
    for own in &listed {
        match gatherer.gather(own) {
            Ok(bundle) => _ = bundles.insert(bundle.parts[0].path.clone().unwrap_or_default(), bundle),
            Err(reason) => loader.problems.push(Problem::new(&own.path, None, format!("cannot read it: {reason}"))),
        }
    }
    let mut lacks_files = loader.problems.len() > problems_before;
    bundles.retain(|_, bundle| may_define_ops(bundle) || is_named(plan, bundle));

    let (mut damaged, mut is_first_wave) = (BTreeSet::new(), true);
    // A file that another includes is loaded with it, and by itself only if that fails.
    while !bundles.is_empty() {
        let roots: Vec<_> = roots(&bundles).into_iter().filter_map(|path| bundles.remove(&path)).collect();
        for (bundle, found) in roots.iter().zip(roots.par_iter().map(records::of).collect::<Vec<_>>()) {
            let Records { dialects, problems, has_lost } = found;
            // What is lost may belong to any dialect that the file includes, or was meant to.
            damaged.extend(paths(bundle).filter(|_| has_lost).cloned());
            lacks_files |= has_lost && bundle.lacks_an_include();
            loader.problems.extend(problems.into_iter().filter(|_| is_first_wave));
            if let Some(dialects) = dialects {
                paths(bundle).for_each(|path| _ = bundles.remove(path));
                dialects.into_iter().for_each(|dialect| loader.add(dialect));
            }
        }
        is_first_wave = false;
    }
    for dialect in loader.dialects.values_mut() {
        let is_damaged = dialect.source.as_ref().is_some_and(|source| damaged.contains(Path::new(&source.path)));
        // Tests make up ops of `test` freely, as LLVM's dialect of that name allows in C++.
        dialect.is_partial |= lacks_files || is_damaged || dialect.name == "test";
    }
}

fn may_define_ops(bundle: &Bundle) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| bundle.parts[0].text.contains(word));
    let has_definitions = has_any(&["let arguments", "let results", "let mnemonic", "Op<"]);
    // Rewrite patterns often include the dialects of other projects.
    let has_patterns = has_any(&[": Pat<", ": Pattern<"]);
    if bundle.has_ods { has_definitions || !has_patterns } else { has_definitions && bundle.lacks_an_include() }
}

/// A file that the settings name by itself is meant to load, whatever is in it.
fn is_named(plan: &Plan, bundle: &Bundle) -> bool {
    plan.tablegen.iter().any(|path| path.canonicalize().ok() == bundle.parts[0].path)
}

fn paths(bundle: &Bundle) -> impl Iterator<Item = &PathBuf> {
    bundle.parts.iter().flat_map(|part| &part.path)
}

/// The files that no other includes. Of those that include each other, the first.
fn roots(bundles: &BTreeMap<PathBuf, Bundle>) -> Vec<PathBuf> {
    let mut by_size: Vec<_> = bundles.iter().collect();
    by_size.sort_by_key(|(_, bundle)| std::cmp::Reverse(bundle.parts.len()));
    let (mut covered, mut roots) = (BTreeSet::new(), Vec::new());
    for (path, bundle) in by_size {
        if !covered.contains(path) {
            roots.push(path.clone());
            covered.extend(paths(bundle));
        }
    }
    roots
}

fn list(plan: &Plan, loader: &mut Loader) -> Vec<Listed> {
    let mut listed: Vec<_> =
        plan.compile_commands.iter().flat_map(|path| compile_commands::read(path, loader)).collect();
    for named in &plan.tablegen {
        let found: Vec<_> = match named.is_dir() {
            true => crate::input::files_in(named, &["td"]).flatten().take(MAX_LISTED + 1).collect(),
            false => vec![named.clone()],
        };
        if found.is_empty() {
            loader.problems.push(Problem::new(named, None, "there are no .td files in it".into()));
        }
        // A folder's time changes when a file is added to it.
        let folders =
            found.iter().flat_map(|path| path.ancestors().skip(1).take_while(|folder| folder.starts_with(named)));
        folders.chain([named.as_path()]).for_each(|folder| loader.files.stamps.add(folder));
        listed.extend(found.into_iter().map(|path| Listed { path, include: Vec::new() }));
    }
    for folder in plan.include.iter().filter(|folder| !folder.is_dir()) {
        loader.files.stamps.add(folder);
        loader.problems.push(Problem::new(folder, None, "there is no such folder of includes".into()));
    }
    // In LLVM's own tree, MLIR's dialects would be loaded again for nothing.
    let is_upstream = |path: &Path| {
        let name = path.to_str().and_then(|path| path.rsplit_once("/include/"));
        name.is_some_and(|(_, name)| dialects::upstream_file(name).is_some())
    };
    listed.retain(|own| !is_upstream(&own.path) || plan.tablegen.contains(&own.path));
    listed.sort_by(|own, other| own.path.cmp(&other.path));
    listed.dedup_by(|own, other| own.path == other.path);
    if let Some(first_left_out) = listed.get(MAX_LISTED) {
        let message = format!("this and later files are not loaded: a project may list {MAX_LISTED} .td files");
        loader.problems.push(Problem::new(&first_left_out.path, None, message));
        listed.truncate(MAX_LISTED);
    }
    listed.iter_mut().for_each(|own| _ = own.include.splice(..0, plan.include.iter().cloned()));
    listed
}
