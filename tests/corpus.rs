//! `cargo bench --bench corpus [-- FOLDER]`: the editor's requests on every file of the public corpus.
//!
//! No request may fail or give a range outside its document. On the chunks that `mlir-opt` accepts, definitions must be
//! those of `mlir-lsp-server`, and formatting and renaming must leave the IR as it is.

#[allow(dead_code, unused_imports)]
mod support;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use rayon::prelude::*;
use serde_json::{Value, json};
use support::{Client, apply, in_llvm, in_repository, lines_of, mlir_opt, offset, position, requests};
use syntax::TokenKind;

const URI: &str = "file:///corpus.mlir";
const POSITIONS: usize = 8;
const TRUNCATIONS: usize = 2;
const DEFINITIONS_PER_CHUNK: usize = 60;
const RENAMES_PER_CHUNK: usize = 8;
const FLAGS: [&str; 1] = ["--allow-unregistered-dialect"];

/// For each check, how often it was made and how often it failed.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, (usize, usize)>);

impl Tally {
    fn add(&mut self, check: &'static str, place: &str, count: usize, faults: impl IntoIterator<Item = String>) {
        let entry = self.0.entry(check).or_default();
        entry.0 += count;
        entry.1 += faults.into_iter().inspect(|fault| println!("{check}: {place}: {fault}")).count();
    }
}

fn peer() -> Client {
    let mut command = Command::new(in_llvm("bin/mlir-lsp-server"));
    command.stderr(Stdio::null());
    Client::of(command, json!({}))
}

/// Some of the names in `text`, each with a position inside it.
fn names(text: &str, kinds: &[TokenKind], count: usize, random: &mut fastrand::Rng) -> Vec<(String, Value)> {
    let all = syntax::tokenize(text).filter(|token| kinds.contains(&token.kind)).map(|token| token.range());
    random
        .choose_multiple(all, count)
        .into_iter()
        .map(|range| (text[range].into(), position(text, range.start + 1)))
        .collect()
}

fn compare_definitions(
    clients: [&mut Client; 2],
    text: &str,
    place: &str,
    random: &mut fastrand::Rng,
    tally: &mut Tally,
) {
    use TokenKind::*;
    let (lines, [ours, theirs]) = (lines_of(text), clients);
    theirs.open(URI, text);
    for (name, position) in names(text, &[Value, Block, Symbol, Hash, Bang], DEFINITIONS_PER_CHUNK, random) {
        let params = json!({"textDocument": {"uri": URI}, "position": position});
        let [own, other] = [&mut *ours, &mut *theirs]
            .map(|client| client.request("textDocument/definition", params.clone())[0].clone());
        let [own_start, other_start] = [&own, &other].map(|found| offset(text, &lines, &found["range"]["start"]));
        // For a symbol the peer gives the name of its op, and we give the symbol, which follows in the same op.
        let is_same_symbol = |(own, other): (usize, usize)| {
            other <= own && syntax::Tree::parse(&text[other..]).code().len() > own - other
        };
        let leads_to_source = own["uri"] != URI && !own.is_null();
        let agrees = own_start == other_start
            || leads_to_source
            || (name.starts_with('@') && own_start.zip(other_start).is_some_and(is_same_symbol));
        if other["uri"] == URI {
            tally.add(
                "definitions",
                place,
                1,
                (!agrees).then(|| format!("{name} at {position}: {} for {}", own["range"], other["range"])),
            );
        }
    }
}

fn compare_ir(
    client: &mut Client,
    text: &str,
    printed: &str,
    place: &str,
    random: &mut fastrand::Rng,
    tally: &mut Tally,
) {
    let mut format = |text: &str| {
        client.open(URI, text);
        apply(
            text,
            &client.request(
                "textDocument/formatting",
                json!({"textDocument": {"uri": URI}, "options": {"tabSize": 2, "insertSpaces": true}}),
            ),
        )
    };
    let is_same = |edited: &str| edited == text || mlir_opt(edited, &FLAGS).as_deref() == Some(printed);
    let formatted = format(text);
    tally.add("formatting keeps the IR", place, 1, (!is_same(&formatted)).then(String::new));
    tally.add("formatting is idempotent", place, 1, (format(&formatted) != formatted).then(String::new));
    tally.add("formatting keeps mlir-opt's output", place, 1, (format(printed) != printed).then(String::new));
    let (mut renamed, mut count) = (text.to_owned(), 0);
    for number in 0..RENAMES_PER_CHUNK {
        let Some((name, position)) = names(&renamed, &[TokenKind::Value], 1, random).pop() else { break };
        client.open(URI, &renamed);
        let id = client.ask(
            "textDocument/rename",
            json!({"textDocument": {"uri": URI}, "position": position, "newName": format!("fresh_{number}")}),
        );
        match client.reply(id)["result"]["changes"].get(URI) {
            Some(edits) => (renamed, count) = (apply(&renamed, edits), count + 1),
            None => tally.add("renaming keeps the IR", place, 1, [format!("{name} at {position} is refused")]),
        }
    }
    tally.add("renaming keeps the IR", place, count, (!is_same(&renamed)).then(String::new));
}

fn check(path: &Path, ours: &mut Client, theirs: &mut Client, tally: &mut Tally) {
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let (random, name) = (&mut fastrand::Rng::with_seed(text.len() as u64), path.display().to_string());
    let ends: Vec<_> =
        std::iter::repeat_with(|| text.floor_char_boundary(random.usize(..=text.len()))).take(TRUNCATIONS).collect();
    for end in ends.into_iter().chain([text.len()]) {
        let (count, faults) = requests::sweep(ours, URI, &text[..end], POSITIONS, random);
        tally.add("requests", &format!("{name}, cut at {end}"), count, faults);
    }
    for (number, chunk) in text.split("// -----").enumerate() {
        // Only a developer's `mlir-opt` has the `test` dialect, whose ops shadow names and keep them on purpose.
        let is_test_op =
            |token: syntax::Token| token.kind == TokenKind::Word && chunk[token.range()].starts_with("test.");
        let Some(printed) = mlir_opt(chunk, &FLAGS).filter(|_| !syntax::tokenize(chunk).any(is_test_op)) else {
            continue;
        };
        let place = format!("{name}, chunk {number}");
        ours.open(URI, chunk);
        // The peer's columns count bytes.
        if chunk.is_ascii() {
            compare_definitions([ours, theirs], chunk, &place, random, tally);
        }
        compare_ir(ours, chunk, &printed, &place, random, tally);
    }
}

fn main() -> ExitCode {
    let folder = std::env::args()
        .skip(1)
        .find(|own| !own.starts_with('-'))
        .map_or(in_repository("../shared/corpus"), PathBuf::from);
    let is_mlir = |path: &PathBuf| {
        path.extension().is_some_and(|own| ["mlir", "ttir", "ttgir"].iter().any(|known| own == *known))
    };
    let paths: Vec<_> =
        walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(is_mlir).collect();
    let check_all = |paths: &[PathBuf]| {
        let (mut ours, mut theirs, mut tally) =
            (Client::with_capabilities(requests::of_editor()), peer(), Tally::default());
        paths.iter().for_each(|path| check(path, &mut ours, &mut theirs, &mut tally));
        tally
    };
    let mut total = BTreeMap::<_, (usize, usize)>::new();
    for (check, (count, faults)) in
        paths.par_chunks(32).map(check_all).collect::<Vec<_>>().into_iter().flat_map(|tally| tally.0)
    {
        let entry = total.entry(check).or_default();
        *entry = (entry.0 + count, entry.1 + faults);
    }
    total.iter().for_each(|(check, (count, faults))| println!("{check}: {faults} faults in {count}"));
    ExitCode::from(u8::from(total.values().any(|&(_, faults)| faults > 0)))
}
