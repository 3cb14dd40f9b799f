//! The outline, and the search for symbols in the open documents and the workspace's folders.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use analysis::Document;
use ide::{OutlineEntry, OutlineKind};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp_server::gen_lsp_types::*;

use crate::input::{self, Input};
use crate::lsp::convert::{Snapshot, View, file_path, file_uri};
use crate::lsp::preferences::Preferences;

const MAX_FOUND: usize = 256;
/// A larger file is searched only while it is open.
const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_FILES: usize = 20_000;
/// A search asks again at each key, and the folders are not read again for that.
const FRESH_FOR: Duration = Duration::from_secs(3);

pub fn outline(view: View) -> Option<DocumentSymbolResponse> {
    let entries = ide::outline(view.document);
    if view.preferences.nests_symbols {
        return Some(nested_symbols(view, entries).into());
    }
    let mut symbols = Vec::new();
    flatten_symbols(view, entries, None, &mut symbols);
    Some(symbols.into())
}

fn symbol_kind(kind: OutlineKind) -> SymbolKind {
    match kind {
        OutlineKind::Snapshot => SymbolKind::Namespace,
        OutlineKind::Module => SymbolKind::Module,
        OutlineKind::Function => SymbolKind::Function,
        OutlineKind::Global | OutlineKind::Value => SymbolKind::Variable,
        OutlineKind::Block => SymbolKind::Key,
        OutlineKind::TypeAlias => SymbolKind::TypeParameter,
        OutlineKind::AttributeAlias => SymbolKind::Constant,
    }
}

fn nested_symbols(view: View, entries: Vec<OutlineEntry>) -> Vec<DocumentSymbol> {
    let symbol = |entry: OutlineEntry| {
        let detail = Some(entry.detail).filter(|detail| !detail.is_empty() && *detail != entry.name);
        let (range, name_range) = (view.range(entry.range), view.range(entry.name_range));
        let children = Some(nested_symbols(view, entry.children)).filter(|children| !children.is_empty());
        DocumentSymbol::new(entry.name, detail, symbol_kind(entry.kind), None, None, range, name_range, children)
    };
    entries.into_iter().map(symbol).collect()
}

fn flatten_symbols(
    view: View,
    entries: Vec<OutlineEntry>,
    container: Option<&str>,
    symbols: &mut Vec<SymbolInformation>,
) {
    for entry in entries {
        let (name, kind, container_name) = (entry.name.clone(), symbol_kind(entry.kind), container.map(String::from));
        let base = BaseSymbolInformation { name, kind, tags: None, container_name };
        symbols.push(SymbolInformation::new(None, view.location(entry.range), base));
        flatten_symbols(view, entry.children, Some(&entry.name), symbols);
    }
}

/// Modules, functions, globals and aliases.
fn searchable(view: View) -> Vec<SymbolInformation> {
    let mut symbols = Vec::new();
    flatten_symbols(view, ide::outline(view.document), None, &mut symbols);
    symbols.retain(|symbol| symbol.base_symbol_information.name.starts_with(['@', '#', '!']));
    symbols
}

/// The symbols in the files of the workspace's folders. Nothing is read before the first search.
#[derive(Default)]
pub struct Folders {
    roots: Vec<PathBuf>,
    /// Each with its time of change and its size.
    files: FxHashMap<PathBuf, ((SystemTime, u64), Vec<SymbolInformation>)>,
    read_at: Option<Instant>,
}

impl Folders {
    /// Returns the folders as they are now.
    pub fn change(&mut self, added: impl Iterator<Item = Uri>, removed: impl Iterator<Item = Uri>) -> Vec<PathBuf> {
        let removed: Vec<_> = removed.filter_map(|uri| file_path(&uri)).collect();
        self.roots.retain(|root| !removed.contains(root));
        self.roots.extend(added.filter_map(|uri| file_path(&uri)));
        self.read_at = None;
        self.roots.clone()
    }

    fn refresh(&mut self, preferences: Preferences) {
        let paths = self.roots.iter().flat_map(|root| input::files_in(root, &input::TEXT)).flatten().take(MAX_FILES);
        let files: Vec<_> = paths.map(|path| (self.files.remove(&path), path)).collect();
        let read = |(known, path): (Option<(_, _)>, PathBuf)| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.len() <= MAX_FILE_BYTES)?;
            let stamp = (metadata.modified().ok()?, metadata.len());
            let known = known.filter(|(own, _)| *own == stamp).or_else(|| {
                let document = Document::new(
                    input::decode(Input::named(&path).read_bytes().ok()??).ok()?.trim_start_matches('\u{feff}').into(),
                );
                Some((stamp, searchable(View { uri: &file_uri(&path)?, document: &document, preferences })))
            });
            Some((path, known?))
        };
        self.files = files.into_par_iter().filter_map(read).collect();
        self.read_at = Some(Instant::now());
    }

    pub fn search(&mut self, open: &[Snapshot], preferences: Preferences, query: &str) -> Vec<SymbolInformation> {
        if self.read_at.is_none_or(|time| time.elapsed() > FRESH_FOR) {
            self.refresh(preferences);
        }
        let open_paths: FxHashSet<_> = open.iter().filter_map(|snapshot| file_path(&snapshot.uri)).collect();
        let in_open: Vec<_> = open.iter().flat_map(|snapshot| searchable(snapshot.view())).collect();
        let on_disk =
            self.files.iter().filter(|(path, _)| !open_paths.contains(*path)).flat_map(|(_, (_, symbols))| symbols);
        let all = in_open.iter().map(|symbol| (false, symbol)).chain(on_disk.map(|symbol| (true, symbol)));
        let rank = |(is_closed, symbol): (bool, &'_ SymbolInformation)| {
            let name = &symbol.base_symbol_information.name;
            let container = symbol.base_symbol_information.container_name.as_ref().filter(|_| query.contains("::"));
            let path = container.map_or(name.into(), |outer| Cow::from(format!("{outer}::{name}")));
            let quality = ide::match_quality(
                query,
                if query.starts_with(['@', '#', '!']) { &path } else { path.trim_start_matches(['@', '#', '!']) },
            )?;
            Some((quality, is_closed, if query.is_empty() { 0 } else { name.len() }))
        };
        let mut found: Vec<_> = all.filter_map(|own| Some((rank(own)?, own.1))).collect();
        found.sort_by_key(|&(rank, symbol)| (rank, &symbol.location.uri.0, symbol.location.range.start.line));
        found.into_iter().take(MAX_FOUND).map(|(_, symbol)| symbol.clone()).collect()
    }
}
