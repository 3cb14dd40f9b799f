//! Dumps as `mlir-opt --mlir-print-ir-after-all` really writes them.

use std::process::Command;

use serde_json::{Value, json};

use super::each;
use crate::support::{Client, URI, check, files_in, in_llvm, position, run_with_input};

/// Standard error and then standard output, as `&>` gives them.
fn dump(text: &str, flags: &[&str]) -> String {
    let mut command = Command::new(in_llvm("bin/mlir-opt"));
    let output = run_with_input(
        command.args(["--mlir-print-ir-after-all", "--mlir-disable-threading"]).args(flags),
        text.as_bytes(),
    );
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
}

#[test]
fn no_snapshot_has_a_false_error() {
    let passes = "--pass-pipeline=builtin.module(func.func(cse),gpu-kernel-outlining,gpu.module(cse,gpu.func(cse)),func.func(cse),cse)";
    let with_aliases = "#m = affine_map<(i) -> (i + 1)>\nfunc.func @f(%i: index) -> index {\n%j = affine.apply #m(%i)\nreturn %j : index }";
    for (path, text) in files_in("examples").into_iter().chain([(String::new(), with_aliases.into())]) {
        for flags in [
            &[passes][..],
            &[passes, "--mlir-print-debuginfo", "--mlir-print-ir-module-scope"],
            &[passes, "--mlir-print-op-generic"],
        ] {
            assert_eq!(check(&dump(&text, flags)), [] as [Value; 0], "{path} {flags:?}");
        }
    }
}

#[test]
fn the_tools_messages_in_a_dump_are_not_taken_for_ir() {
    let failing = "func.func @ok() { return }\nfunc.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {\n%r = \"acme.op\"(%t) ({\n}) : (tensor<2xf32>) -> tensor<2xf32>\nreturn %r : tensor<2xf32> }";
    let flags = [
        "--allow-unregistered-dialect",
        "--cse",
        "--one-shot-bufferize",
        "--mlir-print-ir-after-all",
        "--mlir-timing",
        "--dump-pass-pipeline",
    ];
    let log =
        String::from_utf8(run_with_input(Command::new(in_llvm("bin/mlir-opt")).args(flags), failing.as_bytes()).stderr)
            .unwrap();
    assert!(log.contains("error: ") && log.contains("===-"), "{log}");
    assert_eq!(each(&json!(check(&log)), "code"), ["unknown-dialect"], "{log}");
    assert_eq!(
        Client::opening(&log).about("formatting", json!({"options": {"tabSize": 2, "insertSpaces": true}})),
        json!([])
    );
}

#[test]
fn a_snapshot_is_compared_with_the_same_ir_before_it() {
    let function = |name| {
        format!(
            "func.func @{name}(%a: i32) -> i32 {{\n%b = arith.addi %a, %a : i32\n%c = arith.addi %a, %a : i32\n%d = arith.muli %b, %c : i32\nreturn %d : i32 }}\n"
        )
    };
    let passes = "--pass-pipeline=builtin.module(symbol-dce,func.func(cse,canonicalize),inline)";
    let text = dump(&(function("f") + &function("g")), &[passes]);
    let mut client = Client::opening(&text);
    let headers: Vec<_> = text.match_indices("// -----//").map(|(at, _)| position(&text, at)).collect();
    let command = |number: usize| json!({"command": "mlir-analyzer.compareSnapshots", "arguments": [{"uri": URI, "position": headers[number]}]});
    let mut sides = |number| {
        let reply = client.request("workspace/executeCommand", command(number));
        [&reply["before"], &reply].map(|side| ["title", "text"].map(|field| side[field].as_str().unwrap().to_owned()))
    };
    // The third snapshot is of @f, so what came before @g is in the first.
    let [[title, before], [_, after]] = sides(3);
    assert_eq!(title, "After SymbolDCE (symbol-dce)");
    assert!(before.starts_with("func.func @g") && after.starts_with("func.func @g"), "{before}{after}");
    assert_eq!([&before, &after].map(|side| side.matches("addi").count()), [2, 1]);
    // The inliner changes nothing, though the module was last printed before CSE.
    let [[_, before], [title, after]] = sides(headers.len() - 1);
    assert!(title.contains("(inline)") && after.starts_with("module"));
    assert_eq!(before, after);
    assert!(client.refusal("workspace/executeCommand", command(0)).contains("first snapshot"));
    let unrelated = dump(&(function("f") + &function("g")), &["--pass-pipeline=builtin.module(func.func(cse))"]);
    let arguments = json!([{"uri": URI, "position": position(&unrelated, unrelated.rfind("// -----//").unwrap())}]);
    let second = json!({"command": "mlir-analyzer.compareSnapshots", "arguments": arguments});
    assert!(Client::opening(&unrelated).refusal("workspace/executeCommand", second).contains("no earlier snapshot"));

    let folds = client.about("foldingRange", json!({}));
    assert_eq!(each(&folds, "collapsedText").iter().filter(|title| title.as_str() == "After CSE (cse)").count(), 2);
    assert_eq!(client.about("codeLens", json!({})).as_array().unwrap().len(), headers.len() - 1);
}
