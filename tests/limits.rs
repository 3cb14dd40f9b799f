//! Input that harms MLIR, or is past a limit.

use std::process::Command;

use crate::support::{EXECUTABLE, check, json_lines, read};

const LATER_ERROR: &str = "\nfunc.func @later() -> i32 {\n  return\n}\n";

#[track_caller]
fn check_contained(text: &str, code: &str) {
    let found = check(&format!("{text}{LATER_ERROR}"));
    assert_eq!(
        found.iter().map(|found| found["code"].as_str().unwrap()).collect::<Vec<_>>(),
        [code, "verifier"],
        "{found:?}"
    );
    assert!(found[0]["message"].as_str().unwrap().len() < 2100);
}

#[test]
fn a_crash_costs_one_diagnostic() {
    for name in ["accumulator-without-shape", "dense-array-of-index", "mma-operands-empty"] {
        check_contained(&read(&format!("tests/cases/hard/crash--{name}.mlir")), "verifier-crash");
    }
}

#[test]
fn a_hang_costs_one_diagnostic() {
    check_contained(&read("tests/cases/hard/hang--doubling-alias-in-diagnostic.mlir"), "limit");
}

#[test]
fn runaway_memory_costs_one_diagnostic() {
    check_contained(&read("tests/cases/hard/memory--huge-result-number.mlir"), "limit");
}

#[test]
fn nesting_is_verified_up_to_the_limit_and_refused_past_it() {
    let regions =
        |depth| format!("func.func @f(%c: i1) {{\n{}{}return\n}}", "scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
    assert_eq!(check(&regions(490)).len(), 0);
    check_contained(&regions(50_000), "limit");
    check_contained(&format!("#a = {}{}", "[".repeat(50_000), "]".repeat(50_000)), "limit");
    check_contained(&format!("!a = {}i1{}", "tuple<".repeat(50_000), ">".repeat(50_000)), "limit");
}

#[test]
fn a_unit_reports_at_most_a_hundred_errors() {
    let uses: String = (0..5000).map(|number| format!("  vector.print %missing{number} : i32\n")).collect();
    assert_eq!(check(&format!("func.func @f() {{\n{uses}  return\n}}")).len(), 100);
}

#[test]
fn a_long_message_is_cut() {
    check_contained(
        &format!("func.func @f(%a: tuple<{}i1>) -> i8 {{\n  return %a : i8\n}}", "i32, ".repeat(20_000)),
        "syntax",
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 40).unwrap();
    let output = Command::new(EXECUTABLE).args(["check", "--format", "json"]).arg(file.path()).output().unwrap();
    assert_eq!(json_lines(&output)[0]["code"], "limit");
}
