//! The files in `cases/editor`, over LSP. Each says in its first comment what must happen.

use serde_json::{Value, json};

use crate::editing::each;
use crate::support::{Client, URI, apply, check, position, position_of, read, text_at};

fn open(name: &str) -> (Client, String) {
    let text = read(&format!("tests/cases/editor/{name}.mlir"));
    (Client::opening(&text), text)
}

fn says(diagnostic: &Value, part: &str) -> bool {
    diagnostic["message"].as_str().unwrap().contains(part)
}

/// Checks hover, definition and references on the value whose use starts at `used`.
#[track_caller]
fn check_value(client: &mut Client, text: &str, used: &str, defined: &str, occurrences: usize) {
    let name = used.split([' ', ',']).next().unwrap();
    assert!(client.hover(position_of(text, used)).contains(name));
    assert_eq!(client.at("definition", position_of(text, used))[0]["range"]["start"], position_of(text, defined));
    let references = client.at("references", position_of(text, used));
    let found: Vec<_> = references.as_array().unwrap().iter().map(|found| text_at(text, &found["range"])).collect();
    assert_eq!(found, vec![name; occurrences]);
}

#[test]
fn byte_order_mark() {
    let (mut client, text) = open("byte-order-mark");
    client.diagnostics(0);
    check_value(&mut client, &text, "%b : i32", "%b =", 2);
}

#[test]
fn completion_positions() {
    let (mut client, text) = open("completion-positions");
    client.diagnostics(0);
    for (typed, offered) in [
        ("= gpu.thread_id ", &["x", "y", "z"][..]),
        ("= gpu.shuffle ", &["xor", "up", "down", "idx"]),
        ("func.call @", &["@pick", "@helper"]),
        ("  cf.br ^", &["^exit"]),
        ("#gpu.address_space<", &["global", "workgroup", "private"]),
    ] {
        let cursor = text.find(typed).unwrap() + typed.len();
        client.open(URI, &format!("{}{}", &text[..cursor], &text[cursor + text[cursor..].find('\n').unwrap()..]));
        assert_eq!(each(&client.at("completion", position(&text, cursor))["items"], "label"), offered);
    }
}

#[test]
fn expected_error_matched() {
    let (mut client, text) = open("expected-error-matched");
    assert_eq!(check(&text), [] as [Value; 0]);
    client.diagnostics(0);
    check_value(&mut client, &text, "%a : i32", "%a: i32", 2);
}

#[test]
fn expected_error_stale() {
    let (mut client, text) = open("expected-error-stale");
    let found = client.diagnostics(1).remove(0);
    assert_eq!(text_at(&text, &found["range"]), "expected-error @below {{type of return operand 0}}");
    assert!(found["severity"] == 2 && found["code"] == "unmet-annotation", "{found}");
}

#[test]
fn launch_over_limits() {
    let found = open("launch-over-limits").0.diagnostics(2);
    assert_eq!(each(&json!(found), "code"), ["shared-memory-limit", "launch-bounds"]);
}

#[test]
fn op_too_new_for_chip() {
    let (mut client, text) = open("op-too-new-for-chip");
    let found = client.diagnostics(1).remove(0);
    assert!(text_at(&text, &found["range"]).starts_with("gpu.cluster_id") && says(&found, "sm_90"), "{found}");
}

#[test]
fn rename_and_format() {
    let (mut client, text) = open("rename-and-format");
    let renaming = client.about("rename", json!({"position": position_of(&text, "%t ="), "newName": "%sum"}));
    assert_eq!(
        apply(&text, &renaming["changes"][URI]),
        text.replacen("%t =", "%sum =", 1).replacen("%t :", "%sum :", 1)
    );
    let edits = client.about("formatting", json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    let indented = |line: &str| {
        format!("{}{}\n", if line.trim_start().starts_with(['%', 'r']) { "  " } else { "" }, line.trim_start())
    };
    assert_eq!(apply(&text, &edits), text.lines().map(indented).collect::<String>());
}

#[test]
fn half_typed_op() {
    let (mut client, text) = open("half-typed-op");
    let range = client.diagnostics(1)[0]["range"].clone();
    assert_eq!(text_at(&text, &range), "arith.mu");
    check_value(&mut client, &text, "%sum : f32", "%sum =", 2);
    assert_eq!(client.outline(), ["@scale", "@twice"]);
    let completions = client.at("completion", range["end"].clone()).to_string();
    assert!(completions.contains("arith.mulf") && completions.contains("arith.muli"));
}

#[test]
fn hover_op_and_type() {
    let (mut client, text) = open("hover-op-and-type");
    for (at, parts) in [
        (
            "gpu.shuffle xor",
            &["Shuffles values", "`offset` = `%off : i32`", "%pair:2 = \"gpu.shuffle\"(%val, %off, %width)"][..],
        ),
        ("memref<32", &["128 bytes", "shared (3)"]),
        ("workgroup>", &["shared (3)"]),
        ("#1 : i1", &["%pair#1 : i1", "`valid`", "line 5"]),
    ] {
        let page = client.hover(position_of(&text, at));
        assert!(parts.iter().all(|part| page.contains(part)), "{page}");
    }
}

#[test]
fn debug_locations() {
    for (name, line) in [("loc-line-inside-file", 1), ("loc-line-past-end", 479)] {
        let (mut client, text) = open(name);
        let found = client.diagnostics(1).remove(0);
        assert_eq!(found["range"]["start"], position_of(&text, "return %b"));
        let source = &found["relatedInformation"][0]["location"];
        assert!(source["uri"] == "file:///src/model/layer.py" && source["range"]["start"]["line"] == line, "{source}");
        assert_eq!(&client.at("definition", position_of(&text, "loc(\""))[0], source);
    }
}

#[test]
fn non_ascii_columns() {
    let (mut client, text) = open("non-ascii-columns");
    client.diagnostics(0);
    check_value(&mut client, &text, "%lo, %hi :", "%lo: i32", 2);
    check_value(&mut client, &text, "%hi : i32, i32", "%hi: i32", 2);
}

#[test]
fn pass_dump_function_scope() {
    let (mut client, _) = open("pass-dump-function-scope");
    client.diagnostics(0);
    assert_eq!(client.outline(), ["After Canonicalizer (canonicalize)", "@host", "After CSE (cse)", "@host"]);
}

#[test]
fn two_syntax_errors() {
    let (mut client, text) = open("two-syntax-errors");
    let found = client.diagnostics(2);
    assert_eq!(
        found.iter().map(|found| text_at(&text, &found["range"])).collect::<Vec<_>>(),
        ["arith.adi", "arith.mli"]
    );
    assert!(says(&found[0], "'arith.addi'") && says(&found[1], "'arith.muli'"));
}

#[test]
fn unknown_dialect_custom_syntax() {
    let (mut client, text) = open("unknown-dialect-custom-syntax");
    let hint = client.diagnostics(1).remove(0);
    assert!(hint["code"] == "unknown-dialect" && hint["severity"] == 4, "{hint}");
    check_value(&mut client, &text, "%lane : !acme", "%lane =", 2);
    check_value(&mut client, &text, "%next : !acme", "%next =", 2);
    check_value(&mut client, &text, "%p, %lane", "%p: !acme", 2);
    assert_eq!(client.outline(), ["@plain", "@walk"]);
}

#[test]
fn verifier_error_keeps_navigation() {
    let (mut client, text) = open("verifier-error-keeps-navigation");
    let found = client.diagnostics(1).remove(0);
    assert_eq!(text_at(&text, &found["range"]), "@fil");
    assert!(says(&found, "did you mean '@fill'?"));
    check_value(&mut client, &text, "%v : f32)", "%v: f32, %n", 2);
    assert_eq!(client.outline(), ["module", "@dev", "@fill", "@host"]);
}

#[test]
fn hover_infers_types_next_to_errors_and_inside_foreign_ops() {
    let text = "acme.func @f(%a: vector<4xf32>) {
  %broken = arith.mu
  %less = arith.cmpf olt, %a, %a : vector<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%x = %n, %y = %n, %z = %n) {
    oops
  }
}";
    let mut client = Client::opening(text);
    assert!(client.hover(position_of(text, "%less")).contains("%less : vector<4xi1>"));
    assert!(client.hover(position_of(text, "%ty")).contains("%ty : index"));
}

#[test]
fn hover_on_cluster_launch_control_and_tma() {
    let query = |form, result| {
        format!("  %{form} = nvvm.clusterlaunchcontrol.query.cancel query = {form}, %response : {result}\n")
    };
    let forms = [
        ("is_canceled", "i1"),
        ("get_first_cta_id_x", "i32"),
        ("get_first_cta_id_y", "i32"),
        ("get_first_cta_id_z", "i32"),
    ];
    let text = format!(
        "func.func @f(%to: !llvm.ptr<3>, %bar: !llvm.ptr<3>, %response: i128, %all: memref<*xf32>, %n: index) {{
  nvvm.clusterlaunchcontrol.try.cancel multicast, %to, %bar
{}  %map = nvgpu.tma.create.descriptor %all box[%n, %n] : memref<*xf32> -> <tensor = memref<8x8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>
  return\n}}",
        forms.map(|(form, result)| query(form, result)).concat()
    );
    let mut client = Client::opening(&text);
    client.diagnostics(0);
    let mut check = |at: &str, parts: &[&str]| {
        let page = client.hover(position_of(&text, at));
        assert!(parts.iter().all(|part| page.contains(part)), "{page}");
    };
    check("nvvm.clusterlaunchcontrol.try", &["sm_100", "`mbarrier` = `%bar : !llvm.ptr<3>`", "<{multicast}>"]);
    check("nvgpu.tma", &["sm_90", "cuTensorMapEncodeTiled", "`boxDimensions` = `%n : index`, `%n : index`"]);
    for (form, result) in forms {
        check(&format!("{form}, "), &[form, "Returns"]);
        check(
            &format!("nvvm.clusterlaunchcontrol.query.cancel query = {form}"),
            &["sm_100", &format!("%{form} : {result}")],
        );
    }
}
