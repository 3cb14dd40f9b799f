//! Code lenses: run, show the lowered code, and what each kernel takes.

use analysis::{Document, Place, launches};
use ir::{Emit, Kernel};
use rustc_hash::FxHashMap;
use syntax::{ItemKind, NodeId, TextRange, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Run,
    Show(Emit),
    Preview,
    CompareSnapshots,
}

#[derive(Debug)]
pub struct Lens {
    pub range: TextRange,
    pub title: String,
    pub action: Action,
}

/// What the host's code says of a kernel's launch.
#[derive(Clone, Copy, Default)]
struct Launch {
    threads: Option<u32>,
    has_dynamic_memory: bool,
    dynamic_bytes: Option<u32>,
}

pub fn lenses(document: &Document) -> Vec<Lens> {
    let mut lenses = Vec::new();
    for item in 0..document.item_count() {
        let tree = document.tree(item);
        let mut add = |node: NodeId, title: &str, action| {
            let range = tree.node(node).name().map(|token| document.range(Place { item, token }));
            lenses.extend(range.map(|range| Lens { range, title: title.into(), action }));
        };
        if document.function_name(item).is_some_and(|name| name == "@main") {
            add(0, "Run", Action::Run);
        }
        if document.has_kernels(item) {
            let node = launches(tree).next().unwrap_or(0);
            for (title, emit) in [("NVVM", Emit::Nvvm), ("LLVM IR", Emit::Llvm), ("PTX", Emit::Ptx)] {
                add(node, title, Action::Show(emit));
            }
        }
    }
    let headers = (0..document.item_count()).filter(|&item| document.tree(item).kind == ItemKind::DumpHeader);
    for item in headers.skip(1) {
        let range = TextRange::empty(document.start(item));
        lenses.push(Lens { range, title: crate::dumps::COMPARE_TITLE.into(), action: Action::CompareSnapshots });
    }
    let mut known = None;
    for (range, kernel) in document.kernels() {
        let launch = known.get_or_insert_with(|| all_launches(document)).get(&range.start).copied().unwrap_or_default();
        lenses.push(Lens { range, title: describe(kernel, launch), action: Action::Show(Emit::Ptx) });
    }
    lenses.sort_by_key(|lens| lens.range.start);
    lenses
}

/// The first launch of each kernel, by where the name of the kernel's op stands.
fn all_launches(document: &Document) -> FxHashMap<usize, Launch> {
    let mut found = FxHashMap::default();
    for item in (0..document.item_count()).filter(|&item| document.tree(item).text().has("gpu.launch")) {
        for (kernel, launch) in
            (0..document.tree(item).nodes().len()).filter_map(|node| read_launch(document, item, node))
        {
            found.entry(kernel).or_insert(launch);
        }
    }
    found
}

fn read_launch(document: &Document, item: usize, node: NodeId) -> Option<(usize, Launch)> {
    let tree = document.tree(item);
    let tokens = tree.node(node).own_tokens();
    let kernel = match &*tree.op_name(node)? {
        "gpu.launch" => Place { item, token: tree.node(node).name()? },
        "gpu.launch_func" => {
            let symbol = document
                .definition(Place { item, token: tokens.clone().find(|&token| tree.is_nested_symbol(token))? })?;
            let callee = document.tree(symbol.item);
            Place { token: callee.node(callee.node_at(symbol.token)?).name()?, ..symbol }
        }
        _ => return None,
    };
    let values_after = |keyword: &'static str| {
        let rest = tokens.clone().skip_while(move |&token| tree.token_text(token) != keyword);
        rest.filter(|&token| tree.kind(token) == TokenKind::Value)
            .map(|token| constant(document, Place { item, token }))
    };
    // A `gpu.launch` with constant sizes states them in its kernel.
    let sizes: Option<Vec<_>> = values_after("threads").take(3).collect();
    let threads = sizes.filter(|sizes| sizes.len() == 3).map(|sizes| sizes.into_iter().fold(1, u32::saturating_mul));
    let dynamic = values_after("dynamic_shared_memory_size").next();
    Some((
        document.range(kernel).start,
        Launch { threads, has_dynamic_memory: dynamic.is_some(), dynamic_bytes: dynamic.flatten() },
    ))
}

fn constant(document: &Document, value: Place) -> Option<u32> {
    let definition = document.definition(value)?;
    let tree = document.tree(definition.item);
    let node = tree
        .node_at(definition.token)
        .filter(|&node| tree.op_name(node).is_some_and(|name| name.ends_with(".constant")))?;
    tree.token_text(tree.node(node).own_tokens().find(|&token| tree.kind(token) == TokenKind::Number)?).parse().ok()
}

fn size(bytes: u32) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        _ if bytes.is_multiple_of(1024) => format!("{} KiB", bytes / 1024),
        _ => format!("{:.1} KiB", f64::from(bytes) / 1024.0),
    }
}

fn describe(kernel: &Kernel, launch: Launch) -> String {
    let Kernel { chip, mut resources, stack_bytes, spilled_bytes, .. } = *kernel;
    resources.shared_bytes = resources.shared_bytes.saturating_add(launch.dynamic_bytes.unwrap_or(0));
    let is_open = launch.has_dynamic_memory && launch.dynamic_bytes.is_none();
    let threads = launch.threads.or(kernel.threads);
    let occupancy =
        threads.map_or_else(|| resources.best_occupancy(chip), |threads| resources.occupancy(chip, threads));
    let mut parts = vec![
        format!("{} registers", resources.registers),
        format!("{}{} shared", size(resources.shared_bytes), if is_open { " + dynamic" } else { "" }),
        if spilled_bytes == 0 { "no spills".into() } else { format!("{} spilled", size(spilled_bytes)) },
    ];
    parts.extend((stack_bytes > 0).then(|| format!("{} stack", size(stack_bytes))));
    let bound = if is_open || threads.is_none() { "up to " } else { "" };
    parts.push(format!("{bound}{}% occupancy with {} threads", occupancy.percent, occupancy.threads));
    format!("{chip}: {}", parts.join(" · "))
}
