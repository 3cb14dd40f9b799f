//! The invariant: once idle, the server's diagnostics equal a fresh open's and agree with `mlir-opt`.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Client, EXAMPLE, URI, check, in_llvm, position, read, run_with_input, tool};

const FRESH: &str = "untitled:fresh";
const TYPED: &[&str] = &[
    "",
    "",
    "",
    "{",
    "}",
    "(",
    "\"",
    "\n",
    "%",
    "x",
    "3",
    " : i64",
    "é",
    "acme.op\n",
    "\n// -----\n",
    "!t = i32\n",
    "!t",
    "@main",
    " loc(\"a.py\":1:1)",
    "module {\n",
];

/// Edits `text`, and returns the same edit for the server.
pub fn random_edit(random: &mut fastrand::Rng, text: &mut String, original: &str) -> Value {
    let mut start = text.floor_char_boundary(random.usize(..=text.len()));
    let mut end = text.floor_char_boundary(start + random.usize(..3));
    let mut typed = TYPED[random.usize(..TYPED.len())];
    if random.bool() {
        // Whole lines are deleted, or replaced by other valid ones.
        start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        end = text[start..].find('\n').map_or(start, |length| start + length);
        typed = random.choice(original.lines().collect::<Vec<_>>()).filter(|_| random.bool()).unwrap_or("");
    }
    let change = json!({"range": {"start": position(text, start), "end": position(text, end)}, "text": typed});
    text.replace_range(start..end, typed);
    change
}

fn example() -> String {
    read(EXAMPLE)
        .lines()
        .filter(|line| !line.is_empty() && !line.trim().starts_with("//"))
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn diagnostics_equal_a_fresh_opens() {
    let original = example();
    let mut client = Client::start();
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = original.clone();
        client.open(URI, &text);
        for _ in 0..4 {
            for _ in 0..random.usize(1..4) {
                let changes: Vec<_> =
                    (0..random.usize(1..3)).map(|_| random_edit(&mut random, &mut text, &original)).collect();
                client.change(changes.into());
            }
            // An early publication may still hold old verdicts. A new process says what both must settle on.
            let messages = |found: &[Value]| found.iter().map(|found| found["message"].clone()).collect::<Vec<_>>();
            let expected = messages(&check(&text));
            client.open(FRESH, &text);
            let versions = [URI, FRESH].map(|uri| (uri, client.version(uri)));
            println!("seed {seed}");
            client.wait(|published| {
                let [Some(edited), Some(fresh)] = versions.map(|(uri, version)| {
                    published
                        .get(uri)
                        .filter(|latest| latest["version"] == version)
                        .map(|latest| &latest["diagnostics"])
                }) else {
                    return false;
                };
                messages(edited.as_array().unwrap()) == expected
                    && *edited == serde_json::from_str::<Value>(&fresh.to_string().replace(FRESH, URI)).unwrap()
            });
        }
    }
}

#[test]
fn verdicts_agree_with_mlir_opt() {
    let Some(mlir_opt) = tool(&[in_llvm("bin/mlir-opt")]) else { return };
    let original = example();
    let mut rejected = 0;
    for seed in 0..100 {
        let mut text = original.clone();
        random_edit(&mut fastrand::Rng::with_seed(seed), &mut text, &original);
        let found = check(&text);
        if found.iter().all(|found| found["code"] != "unknown-dialect") {
            let accepts = run_with_input(&mut Command::new(&mlir_opt), text.as_bytes()).status.success();
            assert_eq!(found.is_empty(), accepts, "seed {seed}: {found:?}\n{text}");
            rejected += usize::from(!accepts);
        }
    }
    assert!(rejected > 50);
}
