use std::process::Command;

use serde_json::{Value, json};

use super::{each, open, slice};
use crate::support::{Client, EXECUTABLE, URI, position_of};

const PROGRAM: &str = "// One.
// Two.
#a = 1
#b = 2
gpu.module @dev {
  gpu.func @kernel() kernel {
    gpu.return
  }
}
func.func @leaf(%x: i32) {
  cf.br ^exit
^exit:
  acme.use [
    %x, %x
  ] : memref<4xf32, 3> loc(\"/src/a b.py\":3:7)
  return
}
func.func @main() {
  call @leaf(%broken
  %f = func.constant @main : () -> ()
  acme.call @leaf()
  gpu.launch_func @dev::@kernel
}
";

#[test]
fn highlights_tell_the_definition_from_the_uses() {
    let mut client = Client::opening(PROGRAM);
    let kinds =
        |found: Value| found.as_array().unwrap().iter().map(|own| own["kind"].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(kinds(client.at("documentHighlight", position_of(PROGRAM, "%x, "))), [3, 2, 2]);
    assert_eq!(kinds(client.at("documentHighlight", position_of(PROGRAM, "@leaf"))), [3, 2, 2]);
    client.replace(&mut PROGRAM.into(), "func.constant @main", "func.constant @leaf");
    assert_eq!(kinds(client.at("documentHighlight", position_of(PROGRAM, "@leaf"))), [3, 2, 2, 2]);
}

#[test]
fn the_call_hierarchy_has_calls_and_launches() {
    let mut client = Client::opening(PROGRAM);
    let mut calls = |name: &str, method: &str, side: &str| {
        let item = client.at("prepareCallHierarchy", position_of(PROGRAM, name))[0].take();
        let found = client.request(&format!("callHierarchy/{method}"), json!({"item": item}));
        let describe = |call: &Value| {
            format!("{} x{}", call[side]["name"].as_str().unwrap(), call["fromRanges"].as_array().unwrap().len())
        };
        found.as_array().unwrap().iter().map(describe).collect::<Vec<_>>()
    };
    assert_eq!(calls("@main", "outgoingCalls", "to"), ["@kernel x1", "@leaf x2"]);
    assert_eq!(calls("@kernel", "incomingCalls", "from"), ["@main x1"]);
    assert_eq!(calls("@leaf(%broken", "incomingCalls", "from"), ["@main x2"]);
    assert_eq!(calls("@main", "incomingCalls", "from"), [] as [&str; 0]);
}

#[test]
fn folds_leave_the_closing_bracket_and_keep_the_outermost_under_a_limit() {
    let folds = |capabilities| {
        let mut client = Client::with_capabilities(capabilities);
        client.open(URI, PROGRAM);
        let lines = |fold: &Value| format!("{}-{}", fold["startLine"], fold["endLine"]);
        client.about("foldingRange", json!({})).as_array().unwrap().iter().map(lines).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(folds(json!({})), "0-1 2-3 4-7 5-6 9-15 11-15 12-13 17-21");
    assert_eq!(folds(json!({"textDocument": {"foldingRange": {"rangeLimit": 4}}})), "2-3 4-7 9-15 17-21");
}

#[test]
fn a_selection_grows_through_the_syntax() {
    let mut client = Client::start();
    let (text, cursor) =
        open(&mut client, "module {\n  a.f {\n    %r = a.g(%x : memref<4x‸f32, 3>, %y)\n    a.h\n  }\n}\n");
    let first = client.about("selectionRange", json!({"positions": [cursor]}))[0].take();
    let ranges = std::iter::successors(Some(&first), |own| own.get("parent"));
    let texts: Vec<_> =
        ranges.map(|own| slice(&text, &own["range"]).split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let list = "%x : memref<4xf32, 3>, %y";
    let (op, body) = (format!("%r = a.g({list})"), format!("%r = a.g({list}) a.h"));
    assert_eq!(
        texts[..7],
        ["xf32", "4xf32", "4xf32, 3", "<4xf32, 3>", "memref<4xf32, 3>", "%x : memref<4xf32, 3>", list]
    );
    assert_eq!(
        texts[9..14],
        [
            op,
            body.clone(),
            format!("{{ {body} }}"),
            format!("a.f {{ {body} }}"),
            format!("module {{ a.f {{ {body} }} }}")
        ]
    );
}

#[test]
fn a_location_is_a_link() {
    let links = Client::opening(PROGRAM).about("documentLink", json!({}));
    assert_eq!(each(&links, "target"), ["file:///src/a%20b.py#L3,7"]);
    assert_eq!(slice(PROGRAM, &links[0]["range"]), "\"/src/a b.py\":3:7");
}

#[test]
fn workspace_symbols_come_from_open_documents_and_from_the_folders() {
    let folder = tempfile::tempdir().unwrap();
    let uri = |name: &str| format!("file://{}/{name}", folder.path().display());
    std::fs::write(folder.path().join("closed.mlir"), "\u{feff}acme.func @scale_rows() {\n}\n").unwrap();
    std::fs::write(folder.path().join("open.mlir"), "func.func private @scale_saved()").unwrap();
    std::fs::write(folder.path().join("latin1.mlir"), b"// \xE9").unwrap();
    let mut client = Client::initialized(Command::new(EXECUTABLE), json!({"capabilities": {}, "rootUri": uri("")}));
    client.open(&uri("open.mlir"), "gpu.module @m {\n  gpu.func @rescale()\n  gpu.func @scale()\n");
    let found = client.request("workspace/symbol", json!({"query": "scale"}));
    assert_eq!(each(&found, "name"), ["@scale", "@scale_rows", "@rescale"]);
    assert_eq!((&found[0]["containerName"], &found[1]["location"]["uri"]), (&json!("@m"), &json!(uri("closed.mlir"))));
}
