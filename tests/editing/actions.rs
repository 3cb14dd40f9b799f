use serde_json::{Value, json};

use super::{each, open};
use crate::support::{Client, URI, apply, check, files_in, mlir_opt, position};

fn actions(client: &mut Client, cursor: &Value, kind: &str) -> Value {
    client.about(
        "codeAction",
        json!({"range": {"start": cursor, "end": cursor}, "context": {"diagnostics": [], "only": [kind]}}),
    )
}

/// The text after the quick fix at the cursor whose title starts with `title`.
fn fixed(fixture: &str, title: &str) -> String {
    let mut client = Client::start();
    let (text, cursor) = open(&mut client, fixture);
    client.diagnostics(check(&text).len());
    let found = actions(&mut client, &cursor, "quickfix");
    let chosen = each(&found, "title")
        .iter()
        .position(|own| own.starts_with(title))
        .unwrap_or_else(|| panic!("{fixture}: {found}"));
    apply(&text, &found[chosen]["edit"]["changes"][URI])
}

#[test]
fn each_did_you_mean_can_be_applied() {
    let valid = "#map = affine_map<() -> (1)>
func.func @callee(%count: index) {
  %a = arith.addi %count, %count : index
  %b = \"arith.muli\"(%a, %a) : (index, index) -> index
  %c = affine.apply #map()
  %d = arith.cmpi slt, %a, %a : index
  %e = memref.alloc() : memref<2xi8>
  %f = llvm.mlir.zero : !llvm.ptr
  call @callee(%a) : (index) -> () // mlir-analyzer: allow(out-of-bounds)
  cf.br ^exit
^exit:
  return
}";
    for (right, wrong, choice) in [
        ("arith.addi", "arith.adi", "arith.addi"),
        ("arith.addi", "airth.addi", "arith.addi"),
        ("arith.muli", "arith.mli", "arith.muli"),
        ("slt,", "slte,", "slt"),
        ("memref<2", "memerf<2", "memref"),
        ("!llvm.ptr\n", "!llvm.prt\n", "!llvm.ptr"),
        ("%count :", "%cuont :", "%count"),
        ("#map()", "#mpa()", "#map"),
        ("@callee(%a", "@calee(%a", "@callee"),
        ("^exit\n", "^exti\n", "^exit"),
        ("out-of-bounds", "out-of-bound", "out-of-bounds"),
    ] {
        assert_eq!(fixed(&valid.replace(right, &format!("‸{wrong}")), &format!("Change to '{choice}'")), valid);
    }
}

#[test]
fn an_added_annotation_makes_the_test_pass() {
    for fixture in [
        "func.func @f(%a: i32) -> i64 {\r\n\t‸return %a : i32\r\n}",
        "func.func @f(%a: i32) {\n  ‸%b = arith.addi %a, %a : i64\n  return\n}",
        "func.func @f(%a: i32) {\n  ‸%b = arith.addi %a, %a : i32\n}",
        "func.func private @f()\n‸func.func private @f()",
        "// expected-error @+3 {{must be}}\n\nfunc.func @f(%a: i32) { ‸arith.subf %a, %a : i32 return }\nfunc.func @g(%a: i32) { arith.addf %a, %a : i32 return }",
        "func.func @f(%a: i32) { ‸arith.subf %a, %a : i32 loc(unknown) return }",
        "‸!t = !quant.calibrated<f32<-0.998>>",
    ] {
        let text = fixed(fixture, "Add an expected-error");
        assert!(mlir_opt(&text, &["--verify-diagnostics"]).is_some(), "{text}");
        assert_eq!(check(&text), [] as [Value; 0], "{text}");
        assert_eq!(text.matches("\r\n").count(), if fixture.contains('\r') { text.matches('\n').count() } else { 0 });
    }
}

fn switched(client: &mut Client, fixture: &str) -> Option<String> {
    let (text, cursor) = open(client, fixture);
    Some(apply(&text, &actions(client, &cursor, "refactor").get(0)?["edit"]["changes"][URI]))
}

#[test]
fn an_op_switches_form_and_keeps_its_names_comments_and_line_endings() {
    let mut client = Client::start();
    for (custom, generic) in [
        (
            "%s:2 = ‸gpu.shuffle xor %v, %n, %n#1 : f32 loc(#l)",
            "%s:2 = ‸\"gpu.shuffle\"(%v, %n, %n#1) <{mode = #gpu<shuffle_mode xor>}> : (f32, i32, i32) -> (f32, i1) loc(#l)",
        ),
        (
            "%w = ‸arith.constant dense_resource<blob> : tensor<2xi8>",
            "%w = ‸\"arith.constant\"() <{value = dense_resource<blob> : tensor<2xi8>}> : () -> tensor<2xi8>",
        ),
        ("‸cf.br ^next(%m : !row)", "‸\"cf.br\"(%m)[^next] : (!row) -> ()"),
        (
            "‸scf.for %i = %a to %b step %a {\r\n    // Why.\r\n    gpu.barrier\r\n  }",
            "‸\"scf.for\"(%a, %b, %a) ({\r\n  ^bb0(%i: index):\r\n    // Why.\r\n    gpu.barrier\r\n    \"scf.yield\"() : () -> ()\r\n  }) : (index, index, index) -> ()",
        ),
    ] {
        let [custom, generic] = [custom, generic]
            .map(|op| format!("!row = memref<4xf32>\r\n#l = loc(unknown)\r\nacme.f {{\r\n  oops %\r\n  {op}\r\n}}"));
        assert_eq!(switched(&mut client, &custom), Some(generic.replace('‸', "")));
        assert_eq!(switched(&mut client, &generic), Some(custom.replace('‸', "")));
    }
    assert_eq!(switched(&mut client, "‸\"acme.op\"() : () -> ()"), None);
    assert_eq!(switched(&mut client, "%x = ‸arith.addi %a,"), None);
    assert_eq!(switched(&mut client, "‸gpu.barrier {id = distinct[1]<>}"), None);
}

#[test]
fn switching_any_op_keeps_the_ir() {
    let (mut client, mut random) = (Client::start(), fastrand::Rng::with_seed(5));
    for (path, original) in files_in("examples") {
        let mut text = original.clone();
        for _ in 0..25 {
            let starts: Vec<_> =
                syntax::tokenize(&text).filter(|token| token.starts_line()).map(|token| token.range().start).collect();
            let at = *random.choice(&starts).unwrap();
            text = switched(&mut client, &format!("{}‸{}", &text[..at], &text[at..])).unwrap_or(text);
        }
        assert!(text.matches("\"(").count() >= 10, "{path}");
        assert_eq!(text.matches("//").count(), original.matches("//").count(), "{path}");
        assert_eq!(mlir_opt(&text, &[]), Some(mlir_opt(&original, &[]).unwrap()), "{path}:\n{text}");
    }
}

#[test]
fn a_deferred_edit_is_refused_once_the_text_has_changed() {
    let mut client = Client::with_capabilities(
        json!({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}),
    );
    let (mut text, cursor) = open(&mut client, "‸gpu.barrier");
    let action = actions(&mut client, &cursor, "refactor.rewrite")[0].take();
    assert!(action["edit"].is_null());
    let resolved = client.request("codeAction/resolve", action.clone());
    assert_eq!(apply(&text, &resolved["edit"]["changes"][URI]), "\"gpu.barrier\"() : () -> ()");
    client.replace(&mut text, "barrier", "return");
    assert!(client.refusal("codeAction/resolve", action).contains("modified"));
}

const TWO_FUNCTIONS: &str = "// RUN: mlir-opt %s -inline --symbol-dce | FileCheck %s
// RUN: mlir-opt %s --snapshot-op-locations=filename=stolen
func.func private @twice(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}
func.func @f(%m: memref<8xi32>) {
  affine.for %i = 0 to 2 {
    %one = arith.constant 1 : i32
    %two = ‸func.call @twice(%one) : (i32) -> i32
    affine.store %two, %m[%i] : memref<8xi32>
  }
  return
}";

#[test]
fn passes_are_previewed_on_a_function_or_the_file() {
    let mut client = Client::start();
    let (_, cursor) = open(&mut client, TWO_FUNCTIONS);
    let offered = actions(&mut client, &cursor, "source");
    assert_eq!(
        each(&offered, "title")[..3],
        ["Preview inline,symbol-dce on @f", "Preview inline,symbol-dce on the file", "Preview canonicalize on @f"]
    );
    let reply = client.request("workspace/executeCommand", offered[0]["command"].clone());
    let [before, after] = [&reply["before"], &reply].map(|side| side["text"].as_str().unwrap());
    assert!(
        before.starts_with("func.func @f") && before.contains("call @twice") && !before.contains("addi"),
        "{before}"
    );
    assert!(after.starts_with("func.func @f") && after.contains("arith.constant 2"), "{after}");

    let preview = |pipeline: &str| json!({"command": "mlir-analyzer.previewPasses", "arguments": [{"uri": URI, "pipeline": pipeline}]});
    let unrolled = client.request("workspace/executeCommand", preview("--affine-loop-unroll=unroll-factor=2"));
    assert_eq!(unrolled["text"].as_str().unwrap().matches("affine.store").count(), 2);
    assert!(unrolled["text"].as_str().unwrap().contains("func.func private @twice"));
    let lowered = client.request("workspace/executeCommand", preview("--affine-loop-tile=tile-size=1 -lower-affine"));
    assert_eq!(lowered["text"].as_str().unwrap().matches("scf.for").count(), 2);
    assert!(client.refusal("workspace/executeCommand", preview("no-such-pass")).contains("'no-such-pass'"));
}

#[test]
fn a_client_without_our_plugin_is_made_to_open_the_preview() {
    let mut client = Client::with_capabilities(json!({"window": {"showDocument": {"support": true}}}));
    let (text, _) = open(&mut client, TWO_FUNCTIONS);
    let command = actions(&mut client, &position(&text, 0), "source.preview")[0]["command"].take();
    client.ask("workspace/executeCommand", command);
    let uri = client.next("window/showDocument")["uri"].take();
    assert!(std::fs::read_to_string(&uri.as_str().unwrap()["file://".len()..]).unwrap().contains("arith.constant 2"));
}
