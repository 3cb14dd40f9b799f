//! Standing in for `mlir-lsp-server`, and reading bytecode.

use std::process::Command;

use base64::prelude::*;
use serde_json::json;

use crate::support::{Client, EXECUTABLE, URI, in_llvm, json_lines, marks, mlir_opt, read, run_with_input};

const WITH_RESOURCES: &str = r#"func.func @f() -> tensor<1xi32> {
  %c = arith.constant dense_resource<weights> : tensor<1xi32> loc("name"("model.py":3:4))
  "acme.op"() : () -> () loc(unknown)
  return %c : tensor<1xi32> loc(unknown)
} loc(unknown)
{-# dialect_resources: { builtin: { weights: "0x4000000001000000" } }, external_resources: { tool: { note: "kept" } } #-}"#;

fn bytecode(text: &str) -> Vec<u8> {
    let mut command = Command::new(in_llvm("bin/mlir-opt"));
    let output = run_with_input(command.args(["--emit-bytecode", "--allow-unregistered-dialect"]), text.as_bytes());
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn its_flags_are_accepted() {
    for flags in [
        &["--log=verbose", "--pretty", "--input-style=standard"][..],
        &["-log", "error", "-pretty=false"],
        &["lsp", "--log=info"],
    ] {
        let mut command = Command::new(EXECUTABLE);
        command.args(flags);
        assert_eq!(Client::of(command, json!({})).capabilities["hoverProvider"], true);
    }
    let script = r#"// RUN: a comment
{"jsonrpc":"2.0","id":0,"method":"initialize",
 "params":{"capabilities":{}}}
// -----
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"test:///é.mlir","languageId":"mlir","version":1,"text":"func.func private @é()\nfunc.func private @named()"}}}
// -----
{"jsonrpc":"2.0","id":1,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":"test:///é.mlir"}}}
// -----
{"jsonrpc":"2.0","id":2,"method":"shutdown"}
// -----
{"jsonrpc":"2.0","method":"exit"}"#;
    let output = run_with_input(Command::new(EXECUTABLE).arg("-lit-test"), script.as_bytes());
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("@named"), "{output:?}");
}

/// The official extension starts one for each folder, and VS Code refuses a second command of the same name.
#[test]
fn two_servers_in_vs_code_offer_different_commands() {
    let [mut first, second] =
        [(); 2].map(|()| Client::with_capabilities(json!({"general": {"markdown": {"parser": "marked"}}})));
    let [own, others] = [&first, &second]
        .map(|client| client.capabilities["executeCommandProvider"]["commands"].as_array().unwrap().clone());
    assert!(own.iter().all(|name| !others.contains(name)));
    first.open(URI, &read("examples/vector_add_launch.mlir"));
    let command = first.about("codeLens", json!({})).as_array().unwrap().last().unwrap()["command"].clone();
    assert!(own.contains(&command["command"]));
    assert!(first.request("workspace/executeCommand", command)["text"].as_str().unwrap().contains(".entry"));
}

#[test]
fn bytecode_opens_as_text_and_is_saved_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.mlirbc"), bytecode(WITH_RESOURCES)).unwrap();
    let params = json!({"uri": format!("mlir.bytecode-mlir:{}/a%20b.mlirbc", folder.path().display())});
    let (mut client, uri) = (Client::start(), params["uri"].as_str().unwrap());
    let mut texts = Vec::new();
    for _ in 0..2 {
        texts.push(client.request("mlir/convertFromBytecode", params.clone())["output"].as_str().unwrap().to_owned());
        client.open(uri, &texts[0]);
        let saved = client.request("mlir/convertToBytecode", params.clone());
        std::fs::write(
            folder.path().join("a b.mlirbc"),
            BASE64_STANDARD.decode(saved["output"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
    }
    assert_eq!(texts[0], texts[1]);
    assert_eq!(
        texts[0].trim_end(),
        mlir_opt(WITH_RESOURCES, &["--allow-unregistered-dialect", "--mlir-print-debuginfo"]).unwrap().trim_end()
    );

    for (text, reason) in
        [("module {\n  oops\n}", "line 2: custom op 'oops'"), ("module {}\n// -----\nmodule {}", "only one chunk")]
    {
        client.open(uri, text);
        assert!(client.refusal("mlir/convertToBytecode", params.clone()).contains(reason));
    }
    std::fs::write(folder.path().join("a b.mlirbc"), "module {}").unwrap();
    assert!(client.refusal("mlir/convertFromBytecode", params).contains("not MLIR bytecode"));
}

#[test]
fn check_lower_and_run_read_bytecode() {
    let text = read("examples/vector_add_launch.mlir");
    let run =
        |arguments: &[&str], input: &[u8]| run_with_input(Command::new(EXECUTABLE).args(arguments).arg("-"), input);
    let printed = String::from_utf8(run(&["run", "--device", "cpu"], &bytecode(&text)).stdout).unwrap();
    assert_eq!(
        printed.lines().collect::<Vec<_>>(),
        marks(&text, "OUTPUT").iter().map(|mark| mark.1).collect::<Vec<_>>()
    );
    assert!(String::from_utf8(run(&["lower"], &bytecode(&text)).stdout).unwrap().contains(".entry"));
    let faulty = bytecode(&read("tests/cases/editor/op-too-new-for-chip.mlir"));
    assert_eq!(json_lines(&run(&["check", "--format", "json"], &faulty))[0]["code"], "target-feature");
    for end in [4, faulty.len() / 2] {
        let output = run(&["check"], &faulty[..end]);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("cannot read this bytecode"),
            "{output:?}"
        );
    }
}
