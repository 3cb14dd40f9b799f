//! With the project's own tool. A script around `mlir-opt` stands in for it.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{Project, assert_wanted};
use crate::support::{Client, in_llvm, position_of, text_at};

const SETTINGS: &str = "[tool]\ncommand = [\"bin/acme-opt\"]\n";
const VALID: &str = "func.func @f(%a: f32) -> f32 {\n  %0 = arith.negf %a : f32\n  return %0 : f32\n}\n";
/// Another version of MLIR: it has `arith.newer` where MLIR 22 has `arith.negf`, and refuses `arith.mulf` on floats.
const OTHER_VERSION: &str = r#"for last; do :; done
sed -i 's/arith.negf/arith.gone/; s/arith.newer/arith.negf /; s/arith.mulf/arith.muli/' "$last"
exec "$MLIR_OPT" "$@""#;

/// Each run leaves a line in the file `runs`.
fn project(settings: &str, script: &str) -> Project {
    let project = Project::new(settings);
    let head = format!("#!/bin/sh\nMLIR_OPT='{}'\necho \"$@\" >> runs", in_llvm("bin/mlir-opt").display());
    project.write("bin/acme-opt", &format!("{head}\n{script}\n"));
    std::fs::set_permissions(project.path("bin/acme-opt"), std::fs::Permissions::from_mode(0o755)).unwrap();
    project
}

fn trusted(settings: &str, script: &str) -> Project {
    let project = project(settings, script);
    assert!(project.run(&["trust"]).status.success());
    project
}

fn runs(project: &Project) -> usize {
    std::fs::read_to_string(project.path("runs")).unwrap_or_default().lines().count()
}

fn save(client: &mut Client, uri: &str) {
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
}

fn preview(uri: &str, pipeline: &str) -> Value {
    json!({"command": "mlir-analyzer.previewPasses", "arguments": [{"uri": uri, "pipeline": pipeline}]})
}

#[test]
fn nothing_runs_until_the_user_trusts_this_very_command() {
    let settings = format!("{SETTINGS}replaces-verifier = true\n");
    let (project, broken) = (project(&settings, OTHER_VERSION), VALID.replace("negf", "newer"));
    let is_refused = |project: &Project| {
        let (found, errors) = project.check(&["--deep"], &broken);
        found.len() == 1 && errors.lines().count() == 1 && errors.contains("run: mlir-analyzer trust '/")
    };
    assert!(is_refused(&project));
    let (mut client, uri) = project.open(&broken);
    assert!(client.next("window/showMessage")["message"].as_str().unwrap().contains("mlir-analyzer trust"));
    save(&mut client, &uri);
    assert!(client.refusal("workspace/executeCommand", preview(&uri, "cse")).contains("mlir-analyzer trust"));
    assert_eq!(client.diagnostics_of(&uri, 1)[0]["code"], "syntax");
    assert!(String::from_utf8_lossy(&project.run(&["doctor"]).stdout).contains("mlir-analyzer trust"));
    assert_eq!(runs(&project), 0);

    assert!(String::from_utf8_lossy(&project.run(&["trust", "test"]).stdout).contains("may now run `bin/acme-opt`"));
    assert_eq!(project.check(&[], &broken), (vec![], String::new()));
    save(&mut client, &uri);
    client.diagnostics_of(&uri, 0);
    drop(client);

    project.write("mlir-analyzer.toml", &settings.replace("\"]", "\", \"--cse\"]"));
    assert!(is_refused(&project));
    project.write("mlir-analyzer.toml", &settings);
    project.write("test/mlir-analyzer.toml", &settings);
    assert!(is_refused(&project));
    std::fs::remove_file(project.path("test/mlir-analyzer.toml")).unwrap();
    assert!(project.run(&["trust", "--revoke"]).status.success() && is_refused(&project));
}

#[test]
fn its_diagnostics_are_placed_in_any_chunk_and_past_locations() {
    let text = "func.func @f(%a: f32) {
  %0 = arith.mulf %a, %a : f32 loc(\"kernel.py\":7:1) // WANT: tool 'arith.muli' op operand #0
  return
}
// -----
func.func @f(%a: f32 loc(\"é\")) { %0 = arith.negf %a : f32 // WANT: 6:39 tool custom op 'arith.gone' is unknown
  return
}
// -----
arith.nothing // WANT: syntax custom op
// -----
func.func @f(%a: f32) {
  // expected-error @+1 {{must be signless}}
  %0 = arith.mulf %a, %a : f32
  return
}";
    let project = trusted(SETTINGS, OTHER_VERSION);
    assert_eq!((project.check(&[], text).0.len(), runs(&project)), (1, 0));
    for variant in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let (found, errors) = project.check(&["--deep"], &variant);
        assert_wanted(text, &found);
        assert_eq!(errors, "");
    }
}

#[test]
fn it_runs_on_save_and_its_diagnostics_follow_their_ops() {
    let project = trusted(SETTINGS, OTHER_VERSION);
    let (mut client, uri) = project.open(VALID);
    client.diagnostics_of(&uri, 0);
    assert_eq!(runs(&project), 0);
    save(&mut client, &uri);
    assert_eq!(client.diagnostics_of(&uri, 1)[0]["code"], "tool");

    let insert = |client: &mut Client, at: Value, text: &str| {
        client.change_in(&uri, json!([{"range": {"start": at, "end": at}, "text": text}]))
    };
    insert(&mut client, position_of(VALID, "  %0"), "  // Moved.\n");
    let moved = VALID.replace("  %0 =", "  // Moved.\n  %0 =");
    assert_eq!(text_at(&moved, &client.diagnostics_of(&uri, 1)[0]["range"]), "arith.negf");
    insert(&mut client, position_of(&moved, " : f32\n  return"), " fastmath<fast>");
    client.diagnostics_of(&uri, 0);
    assert_eq!(runs(&project), 1);
}

#[test]
fn its_verdict_can_replace_the_built_in_one() {
    let project = trusted(&format!("{SETTINGS}replaces-verifier = true\n"), OTHER_VERSION);
    let text = format!("{}// -----\n{VALID}", VALID.replace("negf", "newer"));
    assert_eq!(project.check(&[], &text).0, ["7:8 tool custom op 'arith.gone' is unknown"]);
    let (mut client, uri) = project.open(&text);
    assert_eq!(client.diagnostics_of(&uri, 1)[0]["code"], "tool");
    let before = runs(&project);
    client.change_in(&uri, json!([{"text": text.replace("negf %a", "mulf %a, %a")}]));
    client.wait(|published| published[&uri]["diagnostics"].to_string().contains("arith.muli"));
    assert_eq!(runs(&project), before + 1, "the other chunk has not changed");
}

#[test]
fn a_tool_that_fails_gives_one_message_and_the_rest_goes_on() {
    let text = format!("{VALID}// -----\n// Another.\n{VALID}// -----\narith.nothing");
    for (command, script, words) in [
        ("bin/gone", "", "bin/gone: No such file"),
        ("no-such-opt", "", "cannot run no-such-opt from the PATH"),
        (
            "bin/acme-opt",
            "echo 'Unknown argument' >&2; exit 1",
            "failed without a diagnostic (exit status: 1): Unknown argument",
        ),
        ("bin/acme-opt", "kill -SEGV $$", "bin/acme-opt crashed on this (signal: 11"),
        ("bin/acme-opt", "sleep 600 & echo $! >> sleepers; wait", "did not finish within 1 s"),
    ] {
        let project = trusted(&format!("[tool]\ncommand = '{command}'\ntimeout = 1\nreplaces-verifier = true"), script);
        let (mut said, errors) = project.check(&[], &text);
        assert!(said.pop().unwrap().contains("arith.nothing"));
        said.extend(errors.lines().map(String::from));
        assert!(said.len() == 1 && said[0].contains(words), "{said:?}");
        for sleeper in std::fs::read_to_string(project.path("sleepers")).unwrap_or_default().lines() {
            assert_eq!(std::fs::read(format!("/proc/{sleeper}/cmdline")).unwrap_or_default(), b"");
        }
    }
}

#[test]
fn the_editor_says_once_that_the_tool_is_missing() {
    let project = trusted("[tool]\ncommand = 'bin/gone'\nreplaces-verifier = true", "");
    let (mut client, uri) = project.open("arith.nothing");
    assert!(client.next("window/showMessage")["message"].as_str().unwrap().contains("bin/gone"));
    assert_eq!(client.diagnostics_of(&uri, 1)[0]["code"], "syntax");
}

#[test]
fn previews_use_it_and_give_it_no_flag_of_the_files() {
    let project = trusted(SETTINGS, OTHER_VERSION);
    let text = format!(
        "// RUN: acme-opt %s --sccp\n{}",
        VALID.replace("  return", "  %1 = arith.negf %a : f32\n  return").replace("negf", "newer")
    );
    let (mut client, uri) = project.open(&text);
    let at = position_of(&text, "func.func");
    let actions =
        json!({"textDocument": {"uri": uri}, "range": {"start": at, "end": at}, "context": {"diagnostics": []}});
    assert!(client.request("textDocument/codeAction", actions).to_string().contains("Preview sccp on the file"));
    let reply = client.request("workspace/executeCommand", preview(&uri, "--cse --affine-loop-normalize"));
    let count = |side: &Value| side["text"].as_str().unwrap().matches("arith.negf").count();
    assert_eq!((count(&reply["before"]), count(&reply)), (2, 1));
    let refusal = client.refusal("workspace/executeCommand", preview(&uri, "--load-pass-plugin=evil.so"));
    assert!(refusal.contains("load-pass-plugin"), "{refusal}");
    assert!(!std::fs::read_to_string(project.path("runs")).unwrap().contains("--load-pass-plugin"));
}
