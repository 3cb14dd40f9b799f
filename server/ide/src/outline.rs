use analysis::Contents;
use analysis::symbols::{defined_by, is_function, upstream_op};
use syntax::{ItemKind, NodeId, NodeKind, TextRange, TokenId, Tree, quote_symbol, unquote};

/// Clients read the outline as nested JSON, and many stop at 128 levels of that.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    Snapshot,
    Module,
    Function,
    Global,
    Value,
    Block,
    TypeAlias,
    AttributeAlias,
}

#[derive(Debug)]
pub struct OutlineEntry {
    pub name: String,
    /// The defining op's name.
    pub detail: String,
    pub kind: OutlineKind,
    pub range: TextRange,
    pub name_range: TextRange,
    pub children: Vec<OutlineEntry>,
}

/// Modules, symbols, their blocks, module-level values, and aliases other than locations.
pub fn outline(document: &Contents) -> Vec<OutlineEntry> {
    let mut top = Vec::new();
    let mut open: Vec<OutlineEntry> = Vec::new();
    for item in 0..document.item_count() {
        let (tree, start) = (document.tree(item), document.start(item));
        if matches!(tree.kind, ItemKind::Marker | ItemKind::DumpHeader) {
            top.extend(open.pop());
        }
        if !tree.tokens().is_empty() {
            open.iter_mut().for_each(|around| around.range.end = start + tree.code_range().len());
        }
        let found = match tree.kind {
            ItemKind::DumpHeader => {
                open.push(snapshot(tree, start));
                continue;
            }
            ItemKind::Open => {
                open.push(entry(tree, start, 0, defined_by(tree, 0).unwrap_or(0), OutlineKind::Module));
                continue;
            }
            ItemKind::Close => Vec::from_iter(open.pop().map(|module| match defined_by(tree, 0) {
                Some(name) => OutlineEntry {
                    range: module.range,
                    children: module.children,
                    detail: module.detail,
                    ..entry(tree, start, 0, name, module.kind)
                },
                None => module,
            })),
            ItemKind::Alias if tree.token_text(2) != "loc" => {
                let is_type = tree.token_text(0).starts_with('!');
                vec![entry(
                    tree,
                    start,
                    0,
                    0,
                    if is_type { OutlineKind::TypeAlias } else { OutlineKind::AttributeAlias },
                )]
            }
            ItemKind::Op => {
                let values = tree.results(0).map(|(value, _)| entry(tree, start, 0, value, OutlineKind::Value));
                values.chain(tree.roots().flat_map(|root| entries_of(tree, start, root, 0))).collect()
            }
            _ => continue,
        };
        open.last_mut().map_or(&mut top, |around| &mut around.children).extend(found);
    }
    top.extend(open.pop());
    top
}

fn snapshot(tree: &Tree, start: usize) -> OutlineEntry {
    let (title, header) = crate::dumps::title(tree);
    let range = TextRange::new(start, start + header.len());
    OutlineEntry {
        name: title.into(),
        detail: String::new(),
        kind: OutlineKind::Snapshot,
        range,
        name_range: range,
        children: Vec::new(),
    }
}

fn entry(tree: &Tree, start: usize, node: NodeId, name: TokenId, kind: OutlineKind) -> OutlineEntry {
    let written = unquote(tree.token_text(name));
    OutlineEntry {
        name: if defined_by(tree, node) == Some(name) { quote_symbol(&written) } else { written.into() },
        detail: tree.op_name(node).unwrap_or_default().into(),
        kind,
        range: tree.node_range(node).shifted(start),
        name_range: tree.range(name).shifted(start),
        children: Vec::new(),
    }
}

/// The entry for `node` if it defines a symbol, and otherwise the entries inside it.
fn entries_of(tree: &Tree, start: usize, id: NodeId, depth: usize) -> Vec<OutlineEntry> {
    let (node, symbol) = (tree.node(id), defined_by(tree, id));
    let depth = depth + usize::from(symbol.is_some());
    let mut inside = Vec::new();
    for &child in node.regions.iter().flat_map(|region| &region.children).filter(|_| depth < MAX_DEPTH) {
        match tree.node(child).kind {
            NodeKind::Label if symbol.is_some() => {
                inside.push(entry(tree, start, child, tree.node(child).tokens().start, OutlineKind::Block))
            }
            _ => inside.extend(entries_of(tree, start, child, depth)),
        }
    }
    let Some(name) = symbol else { return inside };
    let kind = match upstream_op(tree, id) {
        Some(op) if op.is_symbol_table => OutlineKind::Module,
        _ if is_function(tree, id) => OutlineKind::Function,
        None if !node.regions.is_empty() => OutlineKind::Module,
        _ => OutlineKind::Global,
    };
    vec![OutlineEntry { children: inside, ..entry(tree, start, id, name, kind) }]
}
