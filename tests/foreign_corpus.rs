//! `cargo bench --bench foreign_corpus [-- FOLDER [TOOL]]`: how well code with foreign dialects is understood.
//!
//! It takes the chunks that have a foreign op, expect no error and get none. It counts the uses of values that have a
//! definition, the planted faults that are found, and the foreign ops that get docs and a definition from the project's
//! `.td` files. With a tool such as `iree-opt`, formatting and renaming every value must leave the IR as it is.

#[allow(dead_code, unused_imports)]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use analysis::symbols::{op_dialect, upstream_op};
use analysis::{Document, Place};
use rayon::prelude::*;
use serde_json::json;
use support::{Client, EXECUTABLE, in_repository, json_lines, position, run_with_input};
use syntax::{NodeId, NodeKind, TextRange, TokenKind, Tree};

/// Of each kind.
const FAULTS_PER_CHUNK: usize = 3;
const MAX_PLANTED_BYTES: usize = 200_000;

/// For each question, how often the answer was yes and how often it was asked.
#[derive(Default)]
struct Tally(BTreeMap<String, (usize, usize)>);

impl Tally {
    fn add(&mut self, question: &str, is_yes: bool, place: impl FnOnce() -> String) {
        let entry = self.0.entry(question.into()).or_default();
        *entry = (entry.0 + usize::from(is_yes), entry.1 + 1);
        if !is_yes {
            println!("not {question}: {}", place());
        }
    }
}

struct Chunk {
    path: PathBuf,
    first_line: usize,
    text: String,
}

impl Chunk {
    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.first_line + self.text[..offset].matches('\n').count())
    }
}

fn ops(document: &Document) -> impl Iterator<Item = (usize, &Tree, NodeId)> {
    let all =
        (0..document.item_count()).flat_map(|item| (0..document.tree(item).nodes().len()).map(move |id| (item, id)));
    all.map(|(item, id)| (item, document.tree(item), id)).filter(|(_, tree, id)| tree.node(*id).name().is_some())
}

fn is_foreign(tree: &Tree, id: NodeId) -> bool {
    let dialect = tree.ancestors(id).find_map(|outer| op_dialect(tree, outer));
    let has_none = tree.is_generic(id) && op_dialect(tree, id).is_none();
    dialect.is_some_and(|name| !dialects::is_known(name)) && !has_none && upstream_op(tree, id).is_none()
}

fn chunks_in(folder: &Path) -> Vec<Chunk> {
    let is_mlir =
        |path: &PathBuf| path.extension().is_some_and(|own| ["mlir", "ttir", "ttgir"].iter().any(|end| own == *end));
    let paths = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let mut chunks = Vec::new();
    for (path, text) in
        paths.filter(is_mlir).filter_map(|path| Some((path.clone(), std::fs::read_to_string(path).ok()?)))
    {
        let document = Document::new(text.clone());
        for range in document.program_ranges() {
            let (own, first_line) =
                (text.as_str()[range].replace("RUN:", "run:"), document.rope().byte_to_line(range.start) + 1);
            if !own.contains("expected-") && ops(&Document::new(own.clone())).any(|(_, tree, id)| is_foreign(tree, id))
            {
                chunks.push(Chunk { path: path.clone(), first_line, text: own });
            }
        }
    }
    chunks
}

/// Whether each text has an error, with the settings of `folder`.
fn have_errors<'a>(folder: &Path, texts: impl Iterator<Item = &'a str>) -> Vec<bool> {
    let scratch = tempfile::tempdir().unwrap();
    if folder.join("mlir-analyzer.toml").exists() {
        let settings = format!("[dialects]\ntablegen = {:?}\n", folder.canonicalize().unwrap());
        std::fs::write(scratch.path().join("mlir-analyzer.toml"), settings).unwrap();
    }
    let paths: Vec<_> =
        texts.enumerate().map(|(number, text)| (scratch.path().join(format!("{number}.mlir")), text)).collect();
    paths.iter().for_each(|(path, text)| std::fs::write(path, text).unwrap());
    let output = Command::new(EXECUTABLE).args(["check", "--format", "json"]).arg(scratch.path()).output().unwrap();
    let errors = json_lines(&output).into_iter().filter(|found| found["severity"] == "error");
    let faulty: BTreeSet<_> = errors.map(|found| PathBuf::from(found["file"].as_str().unwrap())).collect();
    paths.iter().map(|(path, _)| faulty.contains(path)).collect()
}

fn count_uses(chunk: &Chunk, document: &Document, tally: &mut Tally) {
    for (item, tree, id) in ops(document) {
        for place in tree.own_values(id).map(|token| Place { item, token }) {
            let found = document.definition(place);
            if found != Some(place) {
                tally.add("a use with a definition", found.is_some(), || chunk.place(document.range(place).start));
            }
        }
    }
}

/// The question that it is counted under, and the edit in its item.
type Fault = (&'static str, TextRange, &'static str);

/// Changes the last scalar type that an upstream op with operands spells out, in its own syntax and in no attribute.
fn changed_type(tree: &Tree, id: NodeId) -> Option<Fault> {
    tree.own_values(id).next().filter(|_| !analysis::symbols::is_function(tree, id))?;
    let end = tree.trailing_location(id).map_or(usize::MAX, |location| location.start);
    let scalar = |token| {
        let text = tree.token_text(token);
        let name = text.trim_start_matches(|letter: char| letter == 'x' || letter.is_ascii_digit());
        let is_in_attribute = tree.open_brackets(id, token).iter().any(|&open| tree.kind(open) == TokenKind::LeftBrace);
        (tree.kind(token) == TokenKind::Word && dialects::type_text::scalar_bits(name).is_some() && !is_in_attribute)
            .then_some(())?;
        let other = if name.contains('f') { "i32" } else { "f32" };
        let is_opaque = |&open: &usize| tree.dialect_of(open - 1).is_some_and(|dialect| !dialects::is_known(dialect));
        let kind = match tree.open_brackets(id, token).iter().any(is_opaque) {
            true => "a change inside a foreign type found",
            false => "a changed type found",
        };
        Some((kind, TextRange::new(tree.range(token).end - name.len(), tree.range(token).end), other))
    };
    tree.node(id).own_tokens().take_while(|&token| token < end).filter_map(scalar).last()
}

/// Deletes an upstream op whose result is used.
fn deleted_definition(tree: &Tree, id: NodeId) -> Option<Fault> {
    let is_used = tree.results(id).any(|(result, _)| tree.occurrences(result).nth(1).is_some());
    (is_used && tree.node(id).kind == NodeKind::Op).then(|| ("a deleted definition found", tree.node_range(id), ""))
}

fn plant(chunk: &Chunk, document: &Document, random: &mut fastrand::Rng) -> Vec<(&'static str, String, String)> {
    let mut planted = Vec::new();
    for fault in [changed_type, deleted_definition].into_iter().filter(|_| chunk.text.len() <= MAX_PLANTED_BYTES) {
        let upstream = ops(document).filter(|(_, tree, id)| upstream_op(tree, *id).is_some());
        let sites = upstream.filter_map(|(item, tree, id)| Some((document.start(item), fault(tree, id)?)));
        for (start, (kind, range, new)) in random.choose_multiple(sites, FAULTS_PER_CHUNK) {
            let (before, after) = (&chunk.text[..start + range.start], &chunk.text[start + range.end..]);
            planted.push((kind, chunk.place(before.len()), [before, new, after].concat()));
        }
    }
    planted
}

/// Asks once about each op's name.
fn count_docs(chunks: &[Chunk], tally: &mut Tally) {
    let (mut client, mut known) = (Client::start(), BTreeMap::new());
    for chunk in chunks {
        let uri = url::Url::from_file_path(chunk.path.canonicalize().unwrap()).unwrap().to_string();
        let (document, mut is_open) = (Document::new(chunk.text.clone()), false);
        for (item, tree, id) in ops(&document).filter(|(_, tree, id)| is_foreign(tree, *id)) {
            let (name, offset) =
                (tree.op_name(id).unwrap(), document.start(item) + tree.range(tree.node(id).name().unwrap()).start);
            let dialect = tree.ancestors(id).find_map(|outer| op_dialect(tree, outer)).unwrap();
            let name = if name.contains('.') { name.into_owned() } else { format!("{dialect}.{name}") };
            known.entry((dialect.to_owned(), name)).or_insert_with(|| {
                if !std::mem::replace(&mut is_open, true) {
                    client.open(&uri, &chunk.text);
                }
                let at = json!({"textDocument": {"uri": uri}, "position": position(&chunk.text, offset + 1)});
                let (hover, definition) =
                    (client.request("textDocument/hover", at.clone()), client.request("textDocument/definition", at));
                let has_docs =
                    hover["contents"]["value"].as_str().is_some_and(|page| !page.contains("not part of MLIR"));
                (has_docs && definition[0]["uri"].as_str().is_some_and(|uri| uri.ends_with(".td")), chunk.place(offset))
            });
        }
    }
    let described: BTreeSet<_> =
        known.iter().filter(|(_, found)| found.0).map(|((dialect, _), _)| dialect.clone()).collect();
    for ((_, name), (is_found, place)) in known.into_iter().filter(|((dialect, _), _)| described.contains(dialect)) {
        tally
            .add("an op of the project's dialects with docs and a definition", is_found, || format!("{place}: {name}"));
    }
}

/// Gives each definition of a value a name of its own, so that a use which is resolved wrongly changes the IR.
fn with_fresh_names(chunk: &Chunk, document: &Document) -> String {
    let mut edits = Vec::new();
    for (item, tree) in (0..document.item_count()).map(|item| (item, document.tree(item))) {
        for place in (0..tree.tokens().len())
            .filter(|&token| tree.kind(token) == TokenKind::Value)
            .map(|token| Place { item, token })
        {
            edits.extend(
                document.definition(place).map(|own| (document.range(place), format!("%v{}_{}", own.item, own.token))),
            );
        }
    }
    ide::apply(&chunk.text, &edits)
}

fn compare_with_tool(tool: &str, chunks: &[Chunk], tally: &mut Tally) {
    let print = |text: &str| {
        let output = run_with_input(
            Command::new(tool).args(["--allow-unregistered-dialect", "--mlir-print-op-generic"]),
            text.as_bytes(),
        );
        output.status.success().then_some(output.stdout)
    };
    let compare = |chunk: &Chunk| {
        let before = Some(print(&chunk.text)?);
        let squeezed: String = chunk.text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
        let formatted = run_with_input(Command::new(EXECUTABLE).args(["fmt", "-"]), squeezed.as_bytes());
        let is_formatted = formatted.status.success() && print(str::from_utf8(&formatted.stdout).ok()?) == before;
        Some((is_formatted, print(&with_fresh_names(chunk, &Document::new(chunk.text.clone()))) == before))
    };
    for (chunk, kept) in chunks.iter().zip(chunks.par_iter().map(compare).collect::<Vec<_>>()) {
        if let Some((is_formatted, is_renamed)) = kept {
            tally.add("formatted with the same IR", is_formatted, || chunk.place(0));
            tally.add("renamed with the same IR", is_renamed, || chunk.place(0));
        }
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let folder = arguments.next().map_or_else(|| in_repository("../shared/corpus"), PathBuf::from);
    let (mut tally, mut random, mut chunks) = (Tally::default(), fastrand::Rng::with_seed(7), chunks_in(&folder));
    let mut errors = have_errors(&folder, chunks.iter().map(|chunk| &*chunk.text)).into_iter();
    chunks.retain(|chunk| {
        let is_clean = errors.next() == Some(false);
        tally.add("a chunk without errors", is_clean, || chunk.place(0));
        is_clean
    });
    let mut planted = Vec::new();
    for chunk in &chunks {
        let document = Document::new(chunk.text.clone());
        count_uses(chunk, &document, &mut tally);
        planted.extend(plant(chunk, &document, &mut random));
    }
    for ((kind, place, _), is_found) in planted.iter().zip(have_errors(&folder, planted.iter().map(|own| &*own.2))) {
        tally.add(kind, is_found, || place.clone());
    }
    if folder.join("mlir-analyzer.toml").exists() {
        count_docs(&chunks, &mut tally);
    }
    arguments.for_each(|tool| compare_with_tool(&tool, &chunks, &mut tally));
    for (question, (yes, all)) in tally.0 {
        println!("{yes} of {all} ({:.2}%): {question}", 100.0 * yes as f64 / all as f64);
    }
}
