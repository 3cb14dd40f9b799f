//! The `check` command.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::json;

use crate::support::{EXECUTABLE, check, in_repository, json_lines};

const BROKEN: &str = "// 温度\nfunc.func @f(%a: i32) {\n  %b = arith.addf %a, %a : i32 // ×\n  return\n}\n";

fn run(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(EXECUTABLE).arg("check").args(arguments).current_dir(folder).output().unwrap()
}

#[test]
fn the_examples_are_clean() {
    let output = run(&in_repository(""), &["examples"]);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b""[..]));
}

#[test]
fn json_has_the_documented_fields() {
    let message = "'arith.addf' op operand #0 (%a) must be floating-point-like, but got 'i32'";
    let expected = json!({
        "file": "<stdin>", "line": 3, "column": 19, "end_line": 3, "end_column": 21,
        "severity": "error", "code": "verifier", "message": message, "related": [],
    });
    assert_eq!(check(BROKEN), [expected]);
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let variants = [
        format!("\u{feff}{BROKEN}"),
        BROKEN.replace('\n', "\r\n"),
        BROKEN.replace('\n', "\r"),
        BROKEN.replace(' ', "\t"),
        BROKEN.trim_end().into(),
    ];
    for variant in variants {
        assert_eq!(check(&variant), check(BROKEN), "{variant:?}");
    }
}

#[test]
fn people_get_a_snippet() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a b.mlir"), BROKEN).unwrap();
    let output = run(folder.path(), &["a b.mlir"]);
    let expected = "\
error[verifier]: 'arith.addf' op operand #0 (%a) must be floating-point-like, but got 'i32'
 --> a b.mlir:3:19
  |
3 |   %b = arith.addf %a, %a : i32 // ×
  |                   ^^

";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "Checked 1 file: 1 error.\n");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn folders_are_searched_in_order() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["z.mlir", "sub/a.mlir", "notes.txt", ".hidden/a.mlir", "a.mlir"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, BROKEN).unwrap();
    }
    let found = json_lines(&run(folder.path(), &["--format", "json", "."]));
    assert_eq!(found.iter().map(|found| &found["file"]).collect::<Vec<_>>(), ["./a.mlir", "./sub/a.mlir", "./z.mlir"]);
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("latin.mlir"), b"\n// caf\xE9\n").unwrap();
    fs::write(folder.path().join("broken.mlir"), BROKEN).unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    let output = run(folder.path(), &["--format", "json", "latin.mlir", "missing.mlir", "empty", "broken.mlir"]);
    let messages = String::from_utf8_lossy(&output.stderr);
    for part in [
        "latin.mlir: it is not valid UTF-8 (byte 0xE9 on line 2)",
        "missing.mlir: No such file",
        "no .mlir files in empty",
    ] {
        assert!(messages.contains(part), "{messages}");
    }
    assert_eq!((output.status.code(), json_lines(&output).len()), (Some(2), 1));
}
