//! Gathers a `.td` file with all that it includes.
//!
//! TableGen is given numbered copies, and opens nothing else. So an include can be one of MLIR's own files, which the
//! executable has, and a record's place leads back to its file, of which TableGen gives only the last name.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;
use rustc_hash::FxHashMap;

use super::files::Files;

/// MLIR's largest dialect has 60.
const MAX_FILES: usize = 1000;

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^[ \t]*include[ \t]*"([^"\r\n]*)""#).expect("a valid pattern"));

/// A file that the project names, with the folders that its includes are in.
pub struct Listed {
    pub path: PathBuf,
    pub include: Vec<PathBuf>,
}

pub struct Part {
    /// `None` for one of MLIR's files that the project lacks.
    pub path: Option<PathBuf>,
    pub text: Arc<str>,
    /// Where each included name stands, and the number of its part if it is found.
    includes: Vec<(std::ops::Range<usize>, Option<usize>)>,
}

/// The listed file comes first.
pub struct Bundle {
    pub parts: Vec<Part>,
    /// Whether it includes ODS. LLVM's targets and MLIR's passes do not.
    pub has_ods: bool,
}

/// The name of a part's copy.
pub fn copy_name(number: usize) -> String {
    format!("{number}.td")
}

/// The reverse of [`copy_name`], for a path.
pub fn part_number(name: &str) -> Option<usize> {
    name.rsplit('/').next()?.strip_suffix(".td")?.parse().ok()
}

/// What an include that is not found is turned into, before its own name.
pub const NOT_FOUND: &str = "missing/";

impl Bundle {
    pub fn lacks_an_include(&self) -> bool {
        self.parts.iter().flat_map(|part| &part.includes).any(|(_, number)| number.is_none())
    }
}

impl Part {
    /// The text with its includes led to the copies. Every line keeps its number.
    pub fn copy(&self) -> String {
        let mut text = self.text.to_string();
        for (name, number) in self.includes.iter().rev() {
            text.replace_range(
                name.clone(),
                &number.map_or_else(|| format!("{NOT_FOUND}{}", &self.text[name.clone()]), copy_name),
            );
        }
        text.replace("\r\n", "\n")
    }
}

pub struct Gatherer<'a> {
    pub files: &'a mut Files,
    /// All listed files, by their last name.
    by_name: FxHashMap<&'a std::ffi::OsStr, Vec<&'a Path>>,
    /// The real path of each that has been tried, if it is a file.
    tried: FxHashMap<PathBuf, Option<PathBuf>>,
}

impl<'a> Gatherer<'a> {
    pub fn new(files: &'a mut Files, listed: &'a [Listed]) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for own in listed {
            by_name.entry(own.path.file_name().unwrap_or_default()).or_default().push(own.path.as_path());
        }
        Self { files, by_name, tried: FxHashMap::default() }
    }

    pub fn gather(&mut self, listed: &Listed) -> Result<Bundle, String> {
        let path = listed.path.canonicalize().unwrap_or_else(|_| listed.path.clone());
        let root = Part { text: self.files.read(&path)?, path: Some(path.clone()), includes: Vec::new() };
        let (mut bundle, mut numbers) = (Bundle { parts: vec![root], has_ods: false }, FxHashMap::default());
        numbers.insert(path, 0);
        let mut next = 0;
        while let Some(part) = bundle.parts.get(next) {
            let (text, includer) = (part.text.clone(), part.path.clone());
            for name in INCLUDE.captures_iter(&text).filter_map(|found| found.get(1)) {
                bundle.has_ods |= name.as_str().starts_with("mlir/IR/");
                let number = self.find(name.as_str(), listed, includer.as_deref()).map(|(path, text)| {
                    *numbers.entry(path.clone().unwrap_or_else(|| name.as_str().into())).or_insert_with(|| {
                        bundle.parts.push(Part { path, text, includes: Vec::new() });
                        bundle.parts.len() - 1
                    })
                });
                bundle.parts[next].includes.push((name.range(), number));
            }
            if bundle.parts.len() > MAX_FILES {
                return Err(format!("it includes more than {MAX_FILES} files"));
            }
            next += 1;
        }
        Ok(bundle)
    }

    /// Looks in the named folders, then around the includer and among the listed files, and last among MLIR's own.
    fn find(&mut self, name: &str, listed: &Listed, includer: Option<&Path>) -> Option<(Option<PathBuf>, Arc<str>)> {
        let upstream = dialects::upstream_file(name);
        let includer = includer.filter(|_| upstream.is_none());
        let around = includer.into_iter().flat_map(|path| path.ancestors().skip(1));
        let around = around.flat_map(|folder| [folder.into(), folder.join("include")]);
        let namesakes = Path::new(name).file_name().and_then(|last| self.by_name.get(last)).into_iter().flatten();
        let nearness =
            |other: &&&Path| other.iter().zip(&listed.path).take_while(|(own, theirs)| own == theirs).count();
        let namesake = namesakes.filter(|path| includer.is_some() && path.ends_with(name)).max_by_key(nearness);
        let in_folders = listed.include.iter().cloned().chain(around).map(|folder| folder.join(name));
        let real = |path: &PathBuf| path.canonicalize().ok().filter(|path| path.is_file());
        let mut candidates = in_folders.chain(namesake.map(|path| path.to_path_buf()));
        match candidates.find_map(|path| self.tried.entry(path).or_insert_with_key(real).clone()) {
            Some(path) => Some((Some(path.clone()), self.files.read(&path).ok()?)),
            None if upstream.is_some() => Some((None, upstream?.into())),
            None => {
                listed.include.iter().for_each(|folder| self.files.stamps.add(&folder.join(name)));
                None
            }
        }
    }
}
