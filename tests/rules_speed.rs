//! `cargo bench --bench rules_speed`: from an edit to a rule's diagnostic, against `mlir-lsp-server`'s time to a verifier
//! error, on the `kernels` document of `race.py`.

#[allow(dead_code, unused_imports)]
mod support;

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;
use support::{Client, EXECUTABLE, in_llvm, position, race_document};

const URI: &str = "file:///kernels.mlir";
const EDITS: usize = 15;

/// The code that is waited for, the text in a kernel or its launcher, and what takes its place.
const RULE_EDITS: [(&str, &str, &str); 5] = [
    ("out-of-bounds", "arith.addi %base, %tid", "arith.subi %base, %tid"),
    ("out-of-bounds", "%c32 = arith.constant 32", "%c32 = arith.constant 33"),
    ("launch-bounds", "%c128 = arith.constant 128", "%c128 = arith.constant 1280"),
    ("divergent-barrier", "      gpu.barrier", "scf.for %i = %bid to %tid step %dim { gpu.barrier }"),
    ("use-after-free", "    %c1 = arith", "gpu.dealloc %in : memref<4096xf32> %c1 = arith"),
];
const VERIFIER_EDIT: (&str, &str, &str) = ("", ".5 : f32", " : si32 %unused = arith.constant 0.5 : f32");

/// The median time in milliseconds. Each edit is at another place, and is undone before the next.
fn median(client: &mut Client, text: &str, (code, old, new): (&str, &str, &str)) -> f64 {
    let (places, mut random): (Vec<_>, _) = (text.match_indices(old).collect(), fastrand::Rng::with_seed(1));
    let mut time_one = || {
        let offset = random.choice(&places).unwrap().0;
        let start = position(text, offset);
        let mut edit = |from: &str, to: &str, is_faulty: bool| {
            let end =
                json!({"line": start["line"], "character": start["character"].as_u64().unwrap() + from.len() as u64});
            let mut began = Instant::now();
            if client.is_incremental() {
                client.change_in(URI, json!([{"range": {"start": start, "end": end}, "text": to}]));
            } else {
                // Sending the whole text is not counted.
                client.change_in(
                    URI,
                    json!([{"text": format!("{}{to}{}", &text[..offset], &text[offset + old.len()..])}]),
                );
                began = Instant::now();
            }
            let version = client.version(URI);
            client.wait(|published| {
                let found = published[URI]["diagnostics"].as_array().unwrap();
                published[URI]["version"] == version
                    && is_faulty == found.iter().any(|found| code.is_empty() || found["code"] == code)
            });
            began.elapsed().as_secs_f64() * 1e3
        };
        (edit(old, new, true), edit(new, old, false)).0
    };
    support::timing::median(EDITS, |_| time_one())
}

fn opened(mut command: Command, text: &str) -> Client {
    command.stderr(Stdio::null());
    let mut client = Client::of(command, json!({}));
    client.open(URI, text);
    client.diagnostics_of(URI, 0);
    client
}

/// The milliseconds from the start of the server to a rule's diagnostic on the last function.
fn first_examination(text: &str) -> f64 {
    let (before, after) = text.rsplit_once("constant 128").unwrap();
    let (began, mut client) = (Instant::now(), Client::start());
    client.open(URI, &format!("{before}constant 1280{after}"));
    client.diagnostics_of(URI, 1);
    began.elapsed().as_secs_f64() * 1e3
}

fn main() {
    let text = race_document("kernels", 1.0);
    let theirs = median(&mut opened(Command::new(in_llvm("bin/mlir-lsp-server")), &text), &text, VERIFIER_EDIT);
    println!("mlir-lsp-server: {theirs:.0} ms to a verifier error");
    println!("mlir-analyzer: {:.0} ms from opening to the rules' word on the last function", first_examination(&text));
    // The first edits come while the rules are still at work on the rest of the file.
    let mut client = opened(Command::new(EXECUTABLE), &text);
    for edit in RULE_EDITS.into_iter().chain([VERIFIER_EDIT]) {
        let (ours, name) = (median(&mut client, &text, edit), if edit.0.is_empty() { "verifier" } else { edit.0 });
        println!("{name:<18}{ours:6.2} ms {:6.0}x   {}", theirs / ours, edit.2.trim());
    }
}
