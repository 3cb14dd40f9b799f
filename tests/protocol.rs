//! Text synchronisation, cancellation, and the life of the server and its workers.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Client, URI, position_of, read, text_at};

const WRONG_RETURN: &str = "func.func @f(%a: i32) -> i64 {\n  return %a : i32\n}\n";

fn range(start: [u32; 2], end: [u32; 2]) -> Value {
    json!({"start": {"line": start[0], "character": start[1]}, "end": {"line": end[0], "character": end[1]}})
}

/// A process may have ended meanwhile.
pub fn signal(name: &str, processes: &[String]) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", processes.join(" "))]).output().unwrap();
}

#[track_caller]
fn wait_until_gone(processes: &[String]) {
    assert!(!processes.is_empty());
    let is_alive = |id| std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
    let start = Instant::now();
    while processes.iter().any(is_alive) {
        assert!(start.elapsed() < Duration::from_secs(30), "a worker was left behind");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn columns_count_in_the_negotiated_encoding() {
    let text = "func.func @f() { gpu.printf \"é🚀\" oops return }";
    for (offered, chosen, column) in [(json!(["utf-8", "utf-16"]), "utf-8", 37), (json!(["utf-32"]), "utf-16", 34)] {
        let mut client = Client::with_capabilities(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(client.capabilities["positionEncoding"], chosen);
        client.open(URI, text);
        let found = client.diagnostics(1).remove(0);
        assert_eq!(found["range"], range([0, column], [0, column + 4]));
        client.change(json!([{"range": found["range"], "text": ""}]));
        client.diagnostics(0);
    }
}

#[test]
fn edits_apply_in_order_without_waiting() {
    let mut client = Client::opening("func.func private @a()\r\n");
    for (column, letter) in (20..).zip("bcdefghijklmnopqrstuvwxyz".repeat(8).chars()) {
        client.change(json!([{"range": range([0, column], [0, column]), "text": letter}]));
    }
    // Several changes in one message, with positions past the end of a line and of the text.
    client.change(json!([
        {"range": range([0, 999], [0, 999]), "text": " // end"},
        {"range": range([99, 0], [99, 0]), "text": "func.func private @last()"},
    ]));
    assert_eq!(client.outline(), [format!("@a{}", "bcdefghijklmnopqrstuvwxyz".repeat(8)), "@last".into()]);
    client.diagnostics(0);
    client.change(json!([{"text": WRONG_RETURN}]));
    client.diagnostics(1);
}

#[test]
fn any_uri_works_and_closing_clears_it() {
    let mut client = Client::start();
    for uri in ["git:/a.mlir?%7B%22ref%22%7D", "file:///odd [name]/温度.mlir", "untitled:Untitled-1"] {
        client.open(uri, WRONG_RETURN);
        client.diagnostics_of(uri, 1);
        client.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        client.wait(|published| published[uri]["diagnostics"] == json!([]));
    }
    assert_eq!(client.at("hover", json!({"line": 0, "character": 0})), Value::Null);
}

#[test]
fn a_relative_location_is_found_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my model.py"), "").unwrap();
    let uri = format!("file://{}/out/a.mlir", folder.path().display());
    let text = "func.func private @f() loc(\"my model.py\":7:3)";
    let mut client = Client::start();
    client.open(&uri, text);
    let found = client.request(
        "textDocument/definition",
        json!({"textDocument": {"uri": uri}, "position": position_of(text, "loc")}),
    );
    assert_eq!(
        found,
        json!([{"uri": format!("file://{}/my%20model.py", folder.path().display()), "range": range([6, 2], [6, 2])}])
    );
}

#[test]
fn a_request_can_be_cancelled_and_holds_up_no_other() {
    let mut client = Client::opening(WRONG_RETURN);
    client.diagnostics(1);
    // A worker that started late would answer the hover.
    let count = std::thread::available_parallelism().unwrap().get().clamp(2, 4);
    let workers = std::iter::repeat_with(|| client.workers()).find(|workers| workers.len() == count).unwrap();
    signal("STOP", &workers);
    let hover = client.ask(
        "textDocument/hover",
        json!({"textDocument": {"uri": URI}, "position": position_of(WRONG_RETURN, "return")}),
    );
    client.notify("$/cancelRequest", json!({"id": hover}));
    assert_eq!(client.reply(hover)["error"]["code"], -32800);
    assert_eq!(text_at(WRONG_RETURN, &client.at("definition", position_of(WRONG_RETURN, "%a :"))[0]["range"]), "%a");
    signal("CONT", &workers);
}

#[test]
fn a_named_struct_can_be_edited() {
    let mut text = "llvm.func @f(!llvm.struct<\"s\", (i1)>)".to_owned();
    let mut client = Client::opening(&text);
    for width in 1..6 {
        client.diagnostics(0);
        client.replace(&mut text, &format!("(i{width})"), &format!("(i{})", width + 1));
    }
}

#[test]
fn the_exit_status_says_whether_there_was_a_shutdown() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut client = Client::opening(WRONG_RETURN);
        client.diagnostics(1);
        let workers = client.workers();
        if shuts_down {
            client.request("shutdown", Value::Null);
        }
        // Standard input stays open, as some clients leave it.
        client.notify("exit", Value::Null);
        let _input = client.server.stdin.take();
        assert_eq!(client.server.wait().unwrap().code(), Some(status));
        wait_until_gone(&workers);
    }
}

#[test]
fn a_killed_server_leaves_no_worker_even_a_busy_one() {
    let hang = read("tests/cases/hard/hang--doubling-alias-in-diagnostic.mlir");
    let mut client = Client::opening(&format!("{hang}\n// -----\n{WRONG_RETURN}"));
    client.diagnostics(1);
    let workers = client.workers();
    client.server.kill().unwrap();
    wait_until_gone(&workers);
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_costs_one_request() {
    let mut client = Client::opening(WRONG_RETURN);
    let request = client.ask("mlir-analyzer/panic", Value::Null);
    assert_eq!(client.reply(request)["error"]["code"], -32603);
    assert_eq!(client.outline(), ["@f"]);
    client.diagnostics(1);
}
