//! What a client or the machine may do to the server in a long session.

use serde_json::{Value, json};

use crate::protocol::signal;
use crate::support::documents::document;
use crate::support::{Client, URI, position};

const VALID: &str = "func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n";

fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

fn change(range: &str, text: &str) -> String {
    format!(
        r#"{{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {{"textDocument": {{"uri": "{URI}", "version": 1}},
        "contentChanges": [{{"range": {range}, "text": "{text}"}}]}}}}"#
    )
}

const AT_END: &str = r#"{"start": {"line": 9, "character": 0}, "end": {"line": 9, "character": 0}}"#;

#[test]
fn a_malformed_message_gets_an_error_and_the_next_is_served() {
    let mut client = Client::opening(VALID);
    for (bytes, code) in [
        (frame(b"{\"jsonrpc\": "), -32700),
        (frame(b"\xff\xfe"), -32700),
        (frame("[".repeat(100_000).as_bytes()), -32700),
        (frame(b"[]"), -32600),
        (frame(br#"{"id": 1.5, "method": 7}"#), -32600),
        (frame(br#"{"jsonrpc": "2.0", "id": "x", "method": "no/such"}"#), -32601),
        (frame(br#"{"jsonrpc": "2.0", "id": "x", "method": "textDocument/hover", "params": 1}"#), -32602),
        (b"a stray line\n".to_vec(), -32700),
        (b"Content-Length: minus one\r\n\r\n{}".to_vec(), -32700),
        (b"Content-Length: 5\r\n\r\n{\"too\": \"short\"}".to_vec(), -32700),
    ] {
        client.write_bytes(&bytes);
        let error = std::iter::repeat_with(|| client.receive()).find(|own| own["error"].is_object()).unwrap();
        assert_eq!(error["error"]["code"], code, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(client.outline(), ["@f"]);
    }
}

#[test]
fn headers_may_come_in_any_case_and_order() {
    let mut client = Client::opening(VALID);
    let body = change(AT_END, "func.func private @g()");
    let headers =
        format!("Content-Type: application/vscode-jsonrpc; charset=utf-8\ncontent-length:{}\nOther: 1\n\n", body.len());
    client.write_bytes((headers + &body).as_bytes());
    assert_eq!(client.outline(), ["@f", "@g"]);
}

#[test]
fn half_a_surrogate_pair_keeps_the_columns_in_step() {
    let mut client = Client::opening(VALID);
    client.write_bytes(&frame(
        change(AT_END, r#"func.func private @g() attributes {a = \"\ud83d\\\\ud83d\ud83d\ude80\"} ?"#).as_bytes(),
    ));
    assert_eq!(client.diagnostics(1)[0]["range"]["start"], json!({"line": 3, "character": 53}));
}

#[test]
fn an_edit_that_cannot_be_read_is_never_passed_over() {
    let whole = change(AT_END, "x");
    for broken in [&whole.replace("\"line\": 9", "\"line\": -1"), &whole[..whole.len() - 1]] {
        let mut client = Client::opening(VALID);
        client.write_bytes(&frame(broken.as_bytes()));
        client.wait(|all| all.get(URI).is_some_and(|own| own["diagnostics"][0]["code"] == "setup"));
        assert_eq!(client.at("hover", position(VALID, 1)), Value::Null);
        client.open(URI, VALID);
        client.diagnostics(0);
    }
}

#[test]
fn an_unopened_document_and_odd_ranges_do_no_harm() {
    let mut client = Client::opening(VALID);
    let range = |start: u32, end: u32| json!({"start": {"line": start, "character": u32::MAX >> 1}, "end": {"line": end, "character": 0}});
    client.change_in("file:///never opened/[ü].mlir", json!([{"range": range(0, 0), "text": "x"}]));
    client.change(json!([{"range": range(u32::MAX >> 1, 3), "text": "func.func private @g()"}]));
    assert_eq!(client.outline(), ["@f", "@g"]);
    client.diagnostics(0);
}

#[test]
fn no_diagnostic_is_lost_when_workers_are_killed_or_frozen() {
    for (shape, size) in [("kernels", 0.01), ("blocks", 0.1)] {
        let (mut text, mut random) = (document(shape, size), fastrand::Rng::with_seed(1));
        let mut client = Client::opening(&text);
        client.diagnostics(0);
        for round in 0..20 {
            let (old, new) = [("mulf", "muli"), ("muli", "mulf")][round % 2];
            let (delay, edit_moment) = (random.u64(..3).pow(3) * 12_000 + random.u64(..1000), random.usize(..2));
            for moment in 0..2 {
                if moment == edit_moment {
                    client.replace(&mut text, old, new);
                    std::thread::sleep(std::time::Duration::from_micros(delay));
                } else {
                    signal(["KILL", "STOP", "TERM"][random.usize(..3)], &client.workers());
                }
            }
            let found = client.diagnostics(1 - round % 2);
            assert!(found.iter().all(|own| own["code"] == "verifier"), "{found:?}");
        }
    }
}
