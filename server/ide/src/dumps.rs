//! The snapshots of a pass dump, and cutting an op out of printed IR.

use std::borrow::Cow;

use analysis::symbols::defined_by;
use analysis::{Contents, canonical_name};
use rustc_hash::FxHashMap;
use syntax::{ItemKind, TextRange, Tree};

pub const COMPARE_TITLE: &str = "Compare with the IR before";

#[derive(Debug)]
pub struct Snapshot {
    pub title: String,
    /// Its header.
    pub range: TextRange,
    pub text: String,
}

/// An op's symbol, by which it is known again in another snapshot, even as another op. Empty if it has none.
type Identity<'a> = Cow<'a, str>;

/// Such as `After CSE (cse)`, and the header's line.
pub fn title(header: &Tree) -> (&str, &str) {
    let line = header.text().split(['\n', '\r']).next().unwrap_or_default();
    let title = line.split_once("IR Dump ").map_or(line, |(_, rest)| rest).trim_end_matches(['/', '-', '*', ' ', '\t']);
    (if title.is_empty() { "IR Dump" } else { title }, line)
}

fn identity(contents: &Contents, item: usize) -> Option<Identity<'_>> {
    let tree = Some(contents.tree(item)).filter(|tree| matches!(tree.kind, ItemKind::Op | ItemKind::Open))?;
    let name = |tree| defined_by(tree, 0).map(|token| canonical_name(tree, token));
    Some(name(tree).or_else(|| name(contents.tree(contents.end_of(item)))).unwrap_or_default())
}

/// An item's text with its first line at `indent`, and the others moved along.
fn at_indent(tree: &Tree, indent: usize) -> String {
    let own = tree.tokens().get(0).and_then(|first| first.indent()).map_or(0, usize::from);
    let line = |line: TextRange| {
        let text = &tree.text()[line];
        format!("{:indent$}{}\n", "", &text[text.bytes().take(own).take_while(|&byte| byte == b' ').count()..])
    };
    tree.lines_in(tree.code_range()).filter(|_| !tree.tokens().is_empty()).map(line).collect()
}

/// The last snapshot of each op that has any.
type Updates<'a> = FxHashMap<Identity<'a>, usize>;

/// The op at `item`, with each part replaced by a later snapshot of it.
fn updated(contents: &Contents, item: usize, updates: &Updates, indent: usize) -> String {
    let update = identity(contents, item).and_then(|own| updates.get(&own).copied().filter(|_| !own.is_empty()));
    let item = update.unwrap_or(item).max(item);
    let (mut text, mut inner) = (at_indent(contents.tree(item), indent), item + 1);
    while inner < contents.end_of(item) {
        text += &updated(contents, inner, updates, indent + 2);
        inner = contents.end_of(inner) + 1;
    }
    text + &if inner == contents.end_of(item) { at_indent(contents.tree(inner), indent) } else { String::new() }
}

/// The chunk that has `item`, without its header.
fn whole_chunk(contents: &Contents, item: usize, updates: &Updates) -> String {
    let top = contents.chunk_around(item).filter(|&own| contents.depth(own) == 0 && contents.opening_of(own) == own);
    top.map(|own| updated(contents, own, updates, 0)).collect()
}

pub fn is_in_snapshot(contents: &Contents, offset: usize) -> bool {
    contents
        .item_at(offset)
        .is_some_and(|item| contents.tree(contents.chunk_around(item).start).kind == ItemKind::DumpHeader)
}

/// The snapshot at `offset`, after the same IR as it was before.
///
/// A pass on functions prints each by itself. So what came before a function may be part of a module's snapshot, and
/// what came before a module is its last snapshot with the later ones of its functions put in.
pub fn snapshot_pair(contents: &Contents, offset: usize) -> Result<[Snapshot; 2], &'static str> {
    let is_snapshot = |chunk: &std::ops::Range<usize>| contents.tree(chunk.start).kind == ItemKind::DumpHeader;
    let own = contents.item_at(offset).map(|item| contents.chunk_around(item)).filter(is_snapshot);
    let own = own.ok_or("the position is in no snapshot of a pass dump")?;
    let subject = |mut chunk: std::ops::Range<usize>| chunk.find_map(|item| Some((identity(contents, item)?, item)));
    let earlier: Vec<_> =
        contents.all_chunks().take_while(|chunk| chunk.start < own.start).filter(is_snapshot).collect();
    let previous = earlier.last().ok_or("this is the first snapshot")?.start;
    let snapshot = |header: usize, text| {
        let (title, line) = title(contents.tree(header));
        Snapshot { title: title.into(), range: TextRange::new(0, line.len()).shifted(contents.start(header)), text }
    };
    let after = snapshot(own.start, whole_chunk(contents, own.start, &Updates::default()));
    let (wanted, mut updates) = (subject(own).map(|(identity, _)| identity), Updates::default());
    for chunk in earlier.iter().rev().filter(|_| wanted.is_some()) {
        // Without a name, only the whole of a snapshot can be the same IR.
        let is_same = |&item: &usize| {
            identity(contents, item) == wanted && (wanted.as_deref() != Some("") || contents.depth(item) == 0)
        };
        if let Some(item) = chunk.clone().find(is_same) {
            let text = match contents.depth(item) {
                0 => whole_chunk(contents, item, &updates),
                _ => updated(contents, item, &updates, 0),
            };
            let is_updated = !updates.is_empty() && contents.end_of(item) > item;
            return Ok([snapshot(if is_updated { previous } else { chunk.start }, text), after]);
        }
        if let Some((identity, item)) = subject(chunk.clone()) {
            updates.entry(identity).or_insert(item);
        }
    }
    Err("no earlier snapshot has this op")
}

/// The symbols of `item` and of the containers around it, innermost first.
pub fn symbol_path(contents: &Contents, item: usize) -> Vec<String> {
    let items = std::iter::successors(Some(item), |&inner| contents.container_of(inner));
    items.filter_map(|own| Some(identity(contents, own)?.into_owned()).filter(|name| !name.is_empty())).collect()
}

/// The op at `path` in printed IR, after the aliases that it uses.
pub fn excerpt(contents: &Contents, path: &[String]) -> Option<String> {
    let is_named =
        |item: usize| identity(contents, item).is_some_and(|own| path.first().is_some_and(|name| *name == own));
    let item = (0..contents.item_count()).find(|&item| is_named(item) && symbol_path(contents, item) == path)?;
    let aliases = contents.aliases_used(item, contents.tree(item), 0..contents.tree(item).tokens().len());
    Some(aliases.into_iter().chain([item]).map(|own| updated(contents, own, &Updates::default(), 0)).collect())
}
