//! `cargo bench --bench foreign_speed`: files of 100,000 lines in the tests' own dialect, with and without its `.td` files.
//!
//! `mlir-lsp-server` stops at their first line, so there is no peer.

#[allow(dead_code, unused_imports)]
mod support;

use std::process::Command;

use serde_json::json;
use support::timing::{median, milliseconds};
use support::{Client, EXECUTABLE, in_repository, position};

const SAMPLES: usize = 9;
const LINES: usize = 100_000;

/// Half of its ops are foreign.
fn function(name: usize, lines: usize) -> String {
    const TYPE: &str = "tensor<128xf32, #layout>";
    let pair = |number| {
        let next = number + 1;
        format!("  %m{number} = acme.mix %v{number}, %v0 : {TYPE}\n  %v{next} = arith.addf %m{number}, %v0 : {TYPE}\n")
    };
    format!(
        "acme.func @f{name}(%v0: {TYPE}) {{\n{}  acme.return\n}}\n",
        (0..(lines - 3) / 2).map(pair).collect::<String>()
    )
}

fn measure(text: &str, has_definitions: bool) -> [f64; 4] {
    let folder = tempfile::tempdir().unwrap();
    if has_definitions {
        let settings = format!("[dialects]\ntablegen = {:?}", in_repository("tests/cases/project"));
        std::fs::write(folder.path().join("mlir-analyzer.toml"), settings).unwrap();
    }
    let path = folder.path().join("a.mlir");
    std::fs::write(&path, text).unwrap();
    let run = || assert!(Command::new(EXECUTABLE).arg("check").arg(&path).output().unwrap().status.success());
    let check = median(SAMPLES, |_| milliseconds(run));

    let (mut client, uri) = (Client::start(), format!("file://{}", path.display()));
    let middle = text.len() / 2;
    let site = position(text, middle + text[middle..].find("  %m").unwrap());
    let wait_for = |client: &mut Client, words: &str| {
        client.wait(|published| published.get(&uri).is_some_and(|own| own["diagnostics"].to_string().contains(words)));
    };
    let broken = format!("{}  %last = arith.negf %v0 : i99\n}}", text.trim_end().trim_end_matches('}'));
    let open = milliseconds(|| {
        client.open(&uri, &broken);
        wait_for(&mut client, "'i99'");
    });
    client.open(&uri, text);
    client.diagnostics_of(&uri, usize::from(!has_definitions));
    let edit = median(SAMPLES, |number| {
        let line = format!("  %wrong = arith.addf %v0, %v0 : i{}\n", number + 1);
        let end = json!({"line": site["line"].as_u64().unwrap() + u64::from(number > 0), "character": 0});
        milliseconds(|| {
            client.change_in(&uri, json!([{"range": {"start": site, "end": end}, "text": line}]));
            wait_for(&mut client, &format!("'i{}'", number + 1));
        })
    });
    let op = json!({"line": site["line"].as_u64().unwrap() + 1, "character": 18});
    let at = json!({"textDocument": {"uri": uri}, "position": op});
    [check, open, edit, median(SAMPLES, |_| milliseconds(|| _ = client.request("textDocument/hover", at.clone())))]
}

fn main() {
    println!("{:<28}{:>10}{:>10}{:>10}{:>10}", "milliseconds", "check", "open", "edit", "hover");
    for (title, count) in [("4,000 functions", 4000), ("one function", 1)] {
        let functions: String = (0..count).map(|name| function(name, LINES / count)).collect();
        let text = format!("#layout = #acme.tiled<width = 2>\n{functions}");
        for has_definitions in [false, true] {
            let times = measure(&text, has_definitions).map(|time| format!("{time:>10.1}")).concat();
            println!("{:<28}{times}", format!("{title}{}", if has_definitions { ", with .td" } else { "" }));
        }
    }
}
