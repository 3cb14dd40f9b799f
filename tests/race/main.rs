//! `cargo bench --bench race [-- SIZE] [--no-peer] [SHAPE or PATH]...`: this project against MLIR's own tools, in one run.

mod commands;
mod editor;
#[allow(dead_code, unused_imports)]
#[path = "../support/mod.rs"]
mod support;

use support::documents::{SHAPES, document};
use support::{EXECUTABLE, in_llvm};

/// What was measured, and a figure for which less is better.
type Figures = Vec<(&'static str, f64)>;

fn print(ours: Figures, theirs: Figures) {
    for (row, (name, ours)) in ours.into_iter().enumerate() {
        let peer = theirs.get(row).map(|(_, theirs)| format!("   peer {theirs:10.1} {:8.1}x", theirs / ours));
        println!("  {name:<22}{ours:10.1}{}", peer.unwrap_or_default());
    }
}

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (sizes, mut names): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.parse::<f64>().is_ok());
    if names.is_empty() {
        names = ["small"].into_iter().chain(SHAPES).map(String::from).collect();
    }
    let size = sizes.first().map_or(1.0, |size| size.parse().unwrap());
    let has_peer = std::env::args().all(|argument| argument != "--no-peer");
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let generated = match &*name {
            "small" => Some(document("kernels", 0.003)),
            shape => SHAPES.contains(&shape).then(|| document(shape, size)),
        };
        let mut path = name.clone().into();
        println!("{name}, in milliseconds");
        if let Some(text) = generated {
            let ours = editor::measure(EXECUTABLE.as_ref(), &text);
            print(ours, if has_peer { editor::measure(&in_llvm("bin/mlir-lsp-server"), &text) } else { Vec::new() });
            path = folder.path().join("race.mlir");
            std::fs::write(&path, text).unwrap();
        }
        let [ours, theirs] = commands::measure(&path);
        print(ours, theirs);
    }
}
