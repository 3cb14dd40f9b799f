//! The editor's settings, and what its status item and pickers ask.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Client, EXAMPLE, EXECUTABLE, Machine, URI, position_of, read};

const KERNEL: &str = "gpu.module @m {\n  gpu.func @k() kernel {\n    nvvm.cluster.wait\n    gpu.return\n  }\n}";

fn server(settings: Value) -> (Machine, Client) {
    let machine = Machine::bare();
    let client = Client::initialized(
        machine.command(EXECUTABLE),
        json!({"capabilities": {}, "initializationOptions": settings}),
    );
    (machine, client)
}

fn change(client: &mut Client, section: Value) {
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"mlir-analyzer": section}}));
}

fn printed(arguments: &[&str]) -> String {
    String::from_utf8(Command::new(EXECUTABLE).args(arguments).output().unwrap().stdout).unwrap()
}

#[test]
fn the_manifest_and_the_manual_have_each_setting() {
    let manifest: Value = serde_json::from_str(&read("editors/vscode/package.json")).unwrap();
    let (schema, manual) = (serde_json::from_str::<Value>(&printed(&["settings"])).unwrap(), read("docs/editors.md"));
    for (key, setting) in schema.as_object().unwrap() {
        assert_eq!(manifest["contributes"]["configuration"]["properties"][key], *setting, "run `npm run settings`");
        let description = setting["markdownDescription"].as_str().unwrap();
        let row =
            format!("| `{}` | `{}` | {description} |", key.trim_start_matches("mlir-analyzer."), setting["default"]);
        assert!(manual.contains(&row), "docs/editors.md lacks {row}");
    }
}

#[test]
fn the_chip_is_the_files_or_else_the_settings() {
    let (_machine, mut client) = server(json!({"chip": "sm_80"}));
    let status = |client: &mut Client, position: Value| {
        let found = client.request("mlir-analyzer/status", json!({"uri": URI, "position": position}));
        assert!(found["chips"].as_array().unwrap().contains(&"sm_90a".into()));
        ["chip", "chipOrigin", "device"].map(|field| found[field].as_str().unwrap()).join(", ")
    };
    client.open(URI, KERNEL);
    assert_eq!(client.diagnostics(1)[0]["code"], "target-feature");
    change(&mut client, json!({"chip": "sm_90", "run": {"device": "cuda"}}));
    client.diagnostics(0);
    assert_eq!(status(&mut client, Value::Null), "sm_90, the settings, no GPU");
    change(&mut client, json!({"chip": ""}));
    assert_eq!(status(&mut client, Value::Null), "sm_90, the default, CPU simulator");

    let text = "#t = #nvvm.target<chip = \"sm_89\">\ngpu.module @a [#t] {\n}\ngpu.module @b [#nvvm.target<chip = \"sm_100a\">] {\n// here\n}";
    client.open(URI, text);
    assert_eq!(status(&mut client, Value::Null), "sm_89, the file, CPU simulator");
    assert_eq!(status(&mut client, position_of(text, "here")), "sm_100a, the file, CPU simulator");
}

#[test]
fn lenses_hints_and_runs_follow_the_settings() {
    let (text, (_machine, mut client)) = (read(EXAMPLE), server(json!({"lenses": false, "run": {"device": "cuda"}})));
    let range = json!({"range": crate::editing::whole(&text)});
    let has_any =
        |client: &mut Client| ["codeLens", "inlayHint"].map(|method| client.about(method, range.clone()) != json!([]));
    let run = json!({"command": "mlir-analyzer.run", "arguments": [URI]});
    client.open(URI, &text);
    assert_eq!(has_any(&mut client), [false, true]);
    assert_eq!(client.request("workspace/executeCommand", run.clone())["status"], 2);
    change(&mut client, json!({"inlayHints": false}));
    assert_eq!(has_any(&mut client), [true, false]);
    assert_eq!(client.request("workspace/executeCommand", run)["status"], 0);
}

#[test]
fn a_wrong_setting_is_named_and_the_others_hold() {
    let (_machine, mut client) = server(json!({}));
    change(&mut client, json!({"chip": "sm_90", "run": {"timeout": -1}}));
    assert!(
        client.next("window/showMessage")["message"]
            .as_str()
            .unwrap()
            .contains("mlir-analyzer.run.timeout cannot be -1")
    );
    assert_eq!(client.request("mlir-analyzer/status", json!({}))["chip"], "sm_90");
}

#[test]
fn each_pass_that_is_offered_exists() {
    let passes = Client::start().request("mlir-analyzer/passes", json!({}));
    assert!(
        passes.as_array().unwrap().contains(&json!({"name": "cse", "summary": "Eliminate common sub-expressions"}))
    );
    let known = Command::new(crate::support::in_llvm("bin/mlir-opt")).arg("--list-passes").output().unwrap().stdout;
    let (known, names) = (String::from_utf8(known).unwrap(), crate::editing::each(&passes, "name"));
    let missing: Vec<_> = names.iter().filter(|name| !known.contains(&format!("--{name} "))).collect();
    assert!(names.len() > 200 && missing.is_empty(), "{missing:?}");
}

#[test]
fn bash_completes_the_commands_that_are_not_hidden() {
    let script = printed(&["completions", "bash"])
        + "COMP_WORDS=(mlir-analyzer t); COMP_CWORD=1; _mlir__analyzer mlir-analyzer t mlir-analyzer; echo ${COMPREPLY[@]}";
    assert_eq!(Command::new("bash").args(["-c", &script]).output().unwrap().stdout, b"trust\n");
}
