//! Lit tests: annotations and `RUN:` lines.

use crate::support::{check, mlir_opt};

const VERIFY: &str = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n";
const WRONG: &str = "func.func @f(%a: i32) -> i64 {\nABOVE\n  return %a : i32 BESIDE\nBELOW\n}\n";

fn found(text: &str) -> Vec<String> {
    check(text).iter().map(|own| format!("{} {}", own["line"], own["code"].as_str().unwrap())).collect()
}

fn annotated(place: &str, annotation: &str) -> String {
    ["ABOVE", "BESIDE", "BELOW"]
        .iter()
        .fold(WRONG.into(), |text, own| text.replace(own, if *own == place { annotation } else { "" }))
}

#[test]
fn a_file_is_clean_exactly_when_mlir_opt_passes_it() {
    let mut cases = vec![];
    for (place, annotation) in [
        ("ABOVE", "// expected-error @below {{type of return operand 0}}"),
        ("ABOVE", "// expected-error@+1{{doesn't match}}  "),
        ("ABOVE", "// expected-error @below {{operand 0}}\n// expected-error @below {{'i64'}}"),
        ("ABOVE", "// expected-error @+2 {{type of return}}"),
        ("ABOVE", "// expected-warning @below {{type of return}}"),
        ("ABOVE", "// expected-error @below {{other words}}"),
        ("BESIDE", "// expected-error {{type of return}}"),
        ("BESIDE", "// expected-error-re {{operand {{[0-9]+}} ('i32')}}"),
        ("BESIDE", "// expected-error-re {{operand {{[1-9]}}}}"),
        ("BESIDE", "// expected-error {{operand {{.*}}}}"),
        ("BELOW", "// expected-error @unknown {{type of return}}"),
        ("BESIDE", "loc(unknown) // expected-error {{type of return}}"),
        ("BELOW", "// expected-error @above {{type of return}}"),
        ("BELOW", "// expected-error @-1 {{type of return}}"),
    ] {
        cases.push(annotated(place, annotation));
    }
    cases.extend(
        [
            // MLIR's own names for values, which our message replaces.
            "func.func @f(%mine: i32) {\n// expected-error @+1 {{has %0 = \"arith.addi\"(%arg0}}\n%b = arith.addi %mine, %mine : i32\n}",
            // It stops at the announced error, and never sees the second.
            "func.func @f() {\n// expected-error @+1 {{is unknown}}\narith.oops\narith.again\n}",
            "func.func @f() {\narith.first\n// expected-error @+1 {{is unknown}}\narith.oops\n}",
            "// expected-error @+2 {{calibrated values must be present}}\n// expected-error @+1 {{expected ':'}}\n!q = !quant.calibrated<f32<-0.9>>",
            "func.func @f() {\n// expected-error @+1 {{unregistered dialect}}\n\"acme.op\"() : () -> ()\n}",
            "func.func private @f()\n// -----\nfunc.func private @f()",
        ]
        .map(String::from),
    );
    let mut passing = 0;
    for text in cases.iter().map(|case| format!("{VERIFY}{case}")) {
        let passes = mlir_opt(&text, &["--split-input-file", "--verify-diagnostics"]).is_some();
        assert_eq!(found(&text).is_empty(), passes, "{text}\n{:?}", check(&text));
        assert_eq!(found(&text.replace('\n', "\r\n")), found(&text));
        passing += usize::from(passes);
    }
    assert_eq!(passing, 11);
}

#[test]
fn an_error_that_is_not_announced_is_still_shown() {
    let announced = annotated("BESIDE", "// expected-error {{type of return}}");
    assert_eq!(found(&format!("{VERIFY}{announced}{}", annotated("", "").replace("@f", "@g"))), ["9 verifier"]);
    assert_eq!(found(&annotated("BESIDE", "// expected-error {{other words}}")), ["3 verifier", "3 unmet-annotation"]);
}

#[test]
fn an_unmet_annotation_is_a_warning_unless_something_could_meet_it() {
    let valid = "// expected-remark @below {{found}}\nfunc.func private @f()\n";
    for (run, is_warned) in [
        ("", true),
        (
            "// RUN: mlir-opt %s -verify-diagnostics -o /dev/null --mlir-print-op-generic | FileCheck %s --check-prefix=A",
            true,
        ),
        ("// RUN: mlir-opt %s -cse | FileCheck %s\n// RUN: mlir-opt %s -verify-diagnostics", true),
        ("// RUN: mlir-opt %s -verify-diagnostics -test-pass", false),
        ("// RUN: mlir-opt %s -verify-diagnostics \\\n// RUN:   --pass-pipeline='builtin.module(cse)'", false),
        ("// RUN: mlir-translate %s -verify-diagnostics", false),
    ] {
        assert_eq!(found(&format!("{run}\n{valid}")).len(), usize::from(is_warned), "{run}");
    }
    assert_eq!(found(&format!("// RUN: acme-opt %s -verify-diagnostics\n{valid}acme.op")), ["4 unknown-dialect"]);
}

#[test]
fn run_lines_decide_about_chunks_and_unregistered_dialects() {
    let twice = "func.func private @f()\n// -----\nfunc.func private @f()\n";
    assert_eq!(found(&format!("// RUN: mlir-opt %s --split-input-file\n{twice}")), [] as [&str; 0]);
    assert_eq!(found(&format!("// RUN: mlir-opt %s\n{twice}")), ["4 verifier"]);
    let severities = |run: &str, op: &str| {
        check(&format!("// RUN: {run}\n{op}")).iter().map(|own| own["severity"].to_string()).collect::<String>()
    };
    let generic = "\"acme.op\"() : () -> !acme.type";
    assert_eq!(severities("mlir-opt -allow-unregistered-dialect %s", generic), "");
    assert_eq!(severities("mlir-opt -allow-unregistered-dialect %s", "acme.op"), "\"hint\"");
    assert_eq!(severities("mlir-opt %s", generic), "\"error\"");
    assert_eq!(severities("mlir-opt %s", "\"test.op\"() : () -> ()"), "\"hint\"");
    assert_eq!(severities("mlir-opt --load-dialect-plugin=acme.so %s", generic), "\"hint\"");
    assert_eq!(severities("acme-opt %s", generic), "\"hint\"");
}
