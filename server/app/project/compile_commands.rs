//! The list of `.td` files that LLVM's CMake rules write into a build folder.

use std::path::{Path, PathBuf};

use yaml_rust2::YamlLoader;

use super::includes::Listed;
use super::{Loader, Problem};

pub const FILE_NAME: &str = "tablegen_compile_commands.yml";

/// The newest one in the nearest folder that has one, itself or in a build folder.
pub fn find(start: &Path) -> Option<PathBuf> {
    let mut below = None::<&Path>;
    for folder in start.ancestors() {
        // Above a repository, only the folder that is named after it is its own.
        let is_outside = below.is_some_and(|below| below.join(".git").is_dir());
        let sibling = below.and_then(Path::file_name).map(|name| format!("{}-build", name.display()));
        let is_build = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_usual = name == "out" || name.starts_with("build") || name.starts_with("cmake-build");
            (is_usual && !is_outside) || sibling.as_ref().is_some_and(|sibling| name.starts_with(sibling))
        };
        let builds = children(folder).filter(is_build).flat_map(|build| children(&build).chain([build]));
        let files = builds.chain((!is_outside).then(|| folder.into())).map(|build| build.join(FILE_NAME));
        let newest = files.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).max();
        if newest.is_some() || is_outside {
            return newest.map(|(_, path)| path);
        }
        below = Some(folder);
    }
    None
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Leaves out the files that are gone since the build was configured.
pub fn read(path: &Path, loader: &mut Loader) -> Vec<Listed> {
    let (text, folder) = (loader.read(path).unwrap_or_default(), path.parent().unwrap_or(path));
    let mut complain =
        |line, reason: &str| loader.problems.push(Problem::new(path, line, format!("it is not loaded: {reason}")));
    // Aliases let a short text grow without bound, and CMake writes none.
    if text.lines().any(|line| line.split('"').step_by(2).any(|unquoted| unquoted.contains('*'))) {
        complain(None, "it has a YAML alias");
        return Vec::new();
    }
    let documents = YamlLoader::load_from_str(&text).unwrap_or_else(|error| {
        complain(Some(error.marker().line() as u32), error.info());
        Vec::new()
    });
    let entry = |document: &yaml_rust2::Yaml| {
        let includes = document["includes"].as_str().unwrap_or_default().split(';').filter(|own| !own.is_empty());
        Some(Listed {
            path: folder.join(document["filepath"].as_str()?),
            include: includes.map(|own| folder.join(own)).collect(),
        })
    };
    let mut listed: Vec<_> = documents.iter().filter_map(entry).collect();
    let (has_documents, first) = (!documents.is_empty(), listed.first().map(|first| first.path.clone()));
    listed.retain(|own| own.path.is_file());
    match first {
        None if has_documents => complain(None, "no entry has a 'filepath'"),
        Some(first) if listed.is_empty() => {
            complain(None, &format!("its files, such as {}, are not there; configure the build again", first.display()))
        }
        _ => {}
    }
    listed
}
