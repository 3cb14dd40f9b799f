//! `cargo bench --bench requests_speed [-- SCALE]`: every request on the documents of `race.py`.
//!
//! Each follows an edit near its position, once that edit's diagnostics are out, so nothing is answered from what an
//! earlier request left. The time is to the end of reading the reply.

#[allow(dead_code, unused_imports)]
mod support;

use std::time::Instant;

use serde_json::{Value, json};
use support::timing::median;
use support::{Client, position, race_document, requests};

const URI: &str = "file:///race.mlir";
const SHAPES: [&str; 3] = ["small", "kernels", "model"];
const SAMPLES: usize = 7;
const VISIBLE_LINES: u64 = 60;
const DELTA: &str = "textDocument/semanticTokens/full/delta";

/// Each request's name, with its median time in milliseconds.
fn measure(text: &str) -> Vec<(String, f64)> {
    let mut capabilities = requests::of_editor();
    capabilities["textDocument"]["codeAction"] = json!({"resolveSupport": {"properties": ["edit"]}});
    let (mut client, mut random) = (Client::with_capabilities(capabilities), fastrand::Rng::with_seed(1));
    client.open(URI, text);
    let sites: Vec<_> = text.match_indices(" : i32\n").map(|(at, _)| at).collect();
    let requests_near = |site: usize| {
        let after = |needle: &str| {
            let found = text[site..].find(needle).map(|at| site + at).or_else(|| text.rfind(needle));
            position(text, found.unwrap() + needle.len())
        };
        // In `model`, the first operand of a matrix product is the one that is used once.
        let (operand, function) =
            (after(if text.contains("matmul") { "matmul ins(%" } else { "addf %" }), after("func @"));
        let end = json!({"line": operand["line"].as_u64().unwrap() + VISIBLE_LINES, "character": 0});
        let about_function = requests::at_cursor(URI, &function, &end).into_iter();
        let pick =
            |(own, other): ((&'static str, Value), _)| if own.0.to_lowercase().contains("call") { other } else { own };
        let mut all: Vec<_> =
            requests::at_cursor(URI, &operand, &end).into_iter().zip(about_function).map(pick).collect();
        let at = |position| json!({"textDocument": {"uri": URI}, "position": position});
        all.push(("textDocument/completion of an op", at(after("= arith."))));
        all.push(("textDocument/documentHighlight of a symbol", at(function)));
        all.extend(requests::on_whole_file(URI));
        all.push((DELTA, json!({"textDocument": {"uri": URI}})));
        all
    };
    let mut token_id = Value::Null;
    let mut time = |number: usize| {
        let site = *random.choice(&sites).unwrap();
        let digit = json!({"start": position(text, site - 1), "end": position(text, site)});
        client.change_in(URI, json!([{"range": digit, "text": random.u8(..10).to_string()}]));
        client.diagnostics_of(URI, 0);
        let (name, mut params) = requests_near(site).swap_remove(number);
        params["previousResultId"] = token_id.clone();
        let began = Instant::now();
        let id = client.ask(name.split(' ').next().unwrap(), params);
        let reply = client.reply(id);
        let elapsed = began.elapsed().as_secs_f64() * 1e3;
        token_id = reply["result"].get("resultId").unwrap_or(&token_id).clone();
        elapsed
    };
    let row = |(number, (name, _)): (usize, (&str, Value))| {
        (name.trim_start_matches("textDocument/").to_owned(), median(SAMPLES, |_| time(number)))
    };
    requests_near(0).into_iter().enumerate().map(row).collect()
}

fn main() {
    let scale = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1.0);
    let columns = SHAPES.map(|shape| measure(&race_document(shape, scale)));
    println!("{:<34}{}", "milliseconds", SHAPES.map(|shape| format!("{shape:>10}")).concat());
    for (row, (name, _)) in columns[0].iter().enumerate() {
        println!("{name:<34}{}", columns.each_ref().map(|column| format!("{:10.2}", column[row].1)).concat());
    }
}
