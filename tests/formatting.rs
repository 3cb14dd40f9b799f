//! Formatting, in the editor and by `fmt`.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::json;

use crate::editing::open;
use crate::support::{Client, EXECUTABLE, URI, apply, files_in, mlir_opt, position_of, run_with_input};

const MESSY: &str = "\u{feff}  // Top.
#a  =  #acme.list<one ,
      two>
module{
func.func @f(%a:i32,%b : i32)->i32{\t
\t\t%c   = arith.addi %a ,%b:i32// Sum.
   \n      scf.if %x {
 // Nothing.
  }else{
acme.odd  %a,%b
      }
          gpu.launch_func @m::@k blocks in (%a, %a, %a)
                                 threads in (%a, %a, %a)
args(%c : i32)
    ^next:
return   %c : i32 \n}
}";
const TIDY: &str = "\u{feff}// Top.
#a = #acme.list<one ,
      two>
module {
  func.func @f(%a: i32, %b : i32) -> i32 {
    %c = arith.addi %a, %b : i32 // Sum.

    scf.if %x {
      // Nothing.
    } else {
      acme.odd  %a,%b
    }
    gpu.launch_func @m::@k blocks in (%a, %a, %a)
                           threads in (%a, %a, %a)
      args(%c : i32)
  ^next:
    return %c : i32
  }
}";

fn format(client: &mut Client, text: &str) -> String {
    client.open(URI, text);
    apply(text, &client.about("formatting", json!({"options": {"tabSize": 8, "insertSpaces": false}})))
}

fn fmt(arguments: &[&str], folder: &Path, input: &str) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } =
        run_with_input(Command::new(EXECUTABLE).arg("fmt").args(arguments).current_dir(folder), input.as_bytes());
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn layout_is_mended_with_any_line_ending() {
    let mut client = Client::start();
    for ending in ["\n", "\r\n", "\r"] {
        let (messy, tidy) = (MESSY.replace('\n', ending), TIDY.replace('\n', ending));
        assert_eq!(format(&mut client, &messy), tidy);
        assert_eq!(fmt(&["-"], Path::new("/"), &messy), (Some(0), tidy, String::new()));
    }
}

#[test]
fn what_mlir_opt_prints_stays_and_comes_back_from_any_indentation() {
    let (mut client, mut random) = (Client::start(), fastrand::Rng::with_seed(4));
    for (path, text) in files_in("examples") {
        for flags in [
            &[][..],
            &["--mlir-print-op-generic"],
            &["--mlir-print-debuginfo", "--gpu-kernel-outlining", "--convert-scf-to-cf"],
        ] {
            let printed = mlir_opt(&text, flags).unwrap();
            assert_eq!(format(&mut client, &printed), printed, "{path}");
            let shaken: String = printed
                .lines()
                .map(|line| format!("{}{}\n", " ".repeat(random.usize(..7)), line.trim_start()))
                .collect();
            assert_eq!(format(&mut client, &shaken), printed, "{path}");
        }
    }
}

#[test]
fn damaged_text_loses_nothing_and_is_formatted_once_and_for_all() {
    let (mut client, mut random) = (Client::start(), fastrand::Rng::with_seed(8));
    for (_, mut text) in files_in("examples") {
        for _ in 0..25 {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(at + random.usize(..3));
            text.replace_range(at..end, random.choice(["", " ", "\n", "\t", "\n      ", "// c\n", ",", "%v"]).unwrap());
            let once = format(&mut client, &text);
            assert_eq!(once.replace([' ', '\t'], ""), text.replace([' ', '\t'], ""));
            assert_eq!(format(&mut client, &once), once, "{text}");
        }
    }
}

#[test]
fn what_does_not_parse_is_left_alone() {
    let (mut client, good) = (Client::start(), "func.func @g() {\nreturn\n}\n");
    let formatted = good.replace("return", "  return");
    let unclosed_list = "func.func @f() {\n     a.call(%x\nreturn\n}\n";
    assert_eq!(format(&mut client, &format!("{unclosed_list}{good}")), format!("{unclosed_list}{formatted}"));
    let unclosed_body = format!("func.func @f() {{\n     return\n{good}// -----\n");
    assert_eq!(format(&mut client, &format!("{unclosed_body}{good}")), format!("{unclosed_body}{formatted}"));
    let (status, output, errors) = fmt(&["-"], Path::new("/"), unclosed_list);
    assert!(
        status == Some(1) && output == unclosed_list && errors.contains("<stdin>:2: this does not parse"),
        "{errors}"
    );
}

#[test]
fn a_range_is_formatted_alone() {
    let text = "a.f {\na.one\n   a.two\n a.three\na.four\n}";
    let range = json!({"start": position_of(text, "two"), "end": position_of(text, "a.four")});
    let edits = Client::opening(text)
        .about("rangeFormatting", json!({"range": range, "options": {"tabSize": 2, "insertSpaces": true}}));
    assert_eq!(apply(text, &edits), "a.f {\na.one\n  a.two\n  a.three\na.four\n}");
    // An op's further line stays with its first, which is not in the range.
    let text = "a.f {\na.one %a,\n      %b\n}";
    let range = json!({"start": position_of(text, "%b"), "end": position_of(text, "%b")});
    assert_eq!(
        Client::opening(text)
            .about("rangeFormatting", json!({"range": range, "options": {"tabSize": 2, "insertSpaces": true}})),
        json!([])
    );
}

#[test]
fn typing_indents_the_line_though_braces_are_still_open() {
    let mut client = Client::start();
    for (fixture, typed, line) in [
        ("module {\n  func.func @f() {\n‸", "\n", "    "),
        ("func.func @f() {\n  a.b\n      ‸\n}", "\n", "  "),
        ("func.func @f() {\n  a.b %x,\n‸\n}", "\n", "    "),
        ("func.func @f() {\n^bb0:\n‸\n}", "\n", "  "),
        ("func.func @f() {\n  a.b\n‸a.c\n}", "\n", "  a.c"),
        ("func.func @f() {\n  scf.if %c {\n    a.b\n    }‸", "}", "  }"),
        ("func.func @f() {\n  a.b\n  ^next:‸\n}", ":", "^next:"),
        ("func.func @f() {\n      a.b :‸\n}", ":", "      a.b :"),
    ] {
        let (text, cursor) = open(&mut client, fixture);
        let edits = client.about(
            "onTypeFormatting",
            json!({"position": cursor, "ch": typed, "options": {"tabSize": 2, "insertSpaces": true}}),
        );
        assert_eq!(
            apply(&text, &edits).split('\n').nth(cursor["line"].as_u64().unwrap() as usize),
            Some(line),
            "{fixture}"
        );
    }
}

#[test]
fn fmt_checks_and_rewrites_files_and_keeps_links_and_modes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, text) in [("a [1].mlir", MESSY), ("clean.mlir", TIDY), ("target.txt", MESSY)] {
        std::fs::write(path(name), text).unwrap();
    }
    std::fs::set_permissions(path("a [1].mlir"), PermissionsExt::from_mode(0o750)).unwrap();
    std::os::unix::fs::symlink("target.txt", path("link.mlir")).unwrap();
    let listed = "./a [1].mlir:1: not formatted\n./link.mlir:1: not formatted\n";
    assert_eq!(fmt(&["--check", "."], folder.path(), ""), (Some(1), listed.into(), String::new()));
    assert_eq!(std::fs::read_to_string(path("a [1].mlir")).unwrap(), MESSY);

    std::fs::write(path("latin1.mlir"), b"  // \xE9\n").unwrap();
    let (status, _, errors) = fmt(&["."], folder.path(), "");
    assert!(status == Some(2) && errors.contains("latin1.mlir: it is not valid UTF-8"), "{errors}");
    assert_eq!(std::fs::read(path("latin1.mlir")).unwrap(), b"  // \xE9\n");
    assert_eq!(["a [1].mlir", "target.txt"].map(|name| std::fs::read_to_string(path(name)).unwrap()), [TIDY; 2]);
    assert!(
        path("link.mlir").is_symlink() && path("a [1].mlir").metadata().unwrap().permissions().mode() & 0o777 == 0o750
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 5);
}
