//! `mlir-analyzer.toml`, and the comments that silence a rule.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::json;
use tempfile::TempDir;

use super::{brief, case};
use crate::support::{Client, EXECUTABLE, check, json_lines};

const ELECT: &str = "gpu.module @m {\n  llvm.func @f() attributes {nvvm.kernel} {\n    %0 = nvvm.elect.sync -> i1\n    llvm.return\n  }\n}\n";

/// A folder with settings, and a file two folders down.
struct Project(TempDir);

impl Project {
    fn new(settings: &str, text: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir_all(project.file().parent().unwrap()).unwrap();
        std::fs::write(project.file(), text).unwrap();
        std::fs::write(project.settings(), settings).unwrap();
        project
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("a b/核/kernel.mlir")
    }

    fn settings(&self) -> PathBuf {
        self.0.path().canonicalize().unwrap().join("mlir-analyzer.toml")
    }

    fn call(&self, arguments: &[&str]) -> Output {
        Command::new(EXECUTABLE).args(arguments).arg(self.file()).output().unwrap()
    }

    fn check(&self) -> Vec<String> {
        brief(&json_lines(&self.call(&["check", "--format=json"])))
    }
}

fn uri(path: PathBuf) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

#[test]
fn a_level_replaces_a_rules_own() {
    let text = case("out-of-bounds--swapped-axes.bad");
    for (level, expected, status) in [
        ("error", &["9 error out-of-bounds"][..], 1),
        ("warning", &["9 warning out-of-bounds"], 0),
        ("hint", &["9 hint out-of-bounds"], 0),
        ("off", &[], 0),
    ] {
        let project = Project::new(&format!("\u{feff}[rules]\r\n\tout-of-bounds = \"{level}\" # é"), &text);
        assert_eq!(project.check(), expected);
        assert_eq!(project.call(&["check"]).status.code(), Some(status));
    }
}

#[test]
fn nothing_silences_mlir() {
    let text = "// mlir-analyzer: allow-file(target-feature)
gpu.module @m [#nvvm.target<chip = \"sm_80\">] { llvm.func @f() { nvvm.cluster.wait\n llvm.return } }";
    assert_eq!(Project::new("rules.target-feature = 'off'", text).check(), ["2 error target-feature"]);
}

#[test]
fn the_default_chip_is_for_modules_that_name_none() {
    assert_eq!(check(ELECT).len(), 0);
    assert_eq!(Project::new("chip = 'sm_80'", ELECT).check(), ["3 error target-feature"]);
    let named = ELECT.replace("@m", "@m [#nvvm.target<chip = \"sm_90\">]");
    assert_eq!(Project::new("chip = 'sm_80'", &named).check().len(), 0);
    for (text, flags, chip) in
        [(ELECT, &[][..], "sm_100"), (&named, &[], "sm_90"), (ELECT, &["--chip=sm_120"], "sm_120")]
    {
        let ptx = Project::new("chip = 'sm_100'", text).call(&[&["lower"], flags].concat()).stdout;
        assert!(String::from_utf8(ptx).unwrap().contains(&format!(".target {chip}\n")), "{chip}");
    }
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    for (settings, message) in [
        ("\nchips = 'sm_90'", "2: unknown key 'chips'; did you mean 'chip'?"),
        ("[lint]", "1: unknown key 'lint'; the keys are chip, dialects, rules, tool"),
        ("chip = 'sm_91'", "1: 'chip': 'sm_91' is not a known chip"),
        ("chip = 90", "1: 'chip' must be a string such as \"sm_90\", not 90"),
        ("[rules]\nhost_memory = 'off'", "2: unknown rule 'host_memory'; did you mean 'host-memory'?"),
        (
            "[rules]\nhost-memory = 'warn'",
            "2: the level of 'host-memory' must be one of \"off\", \"hint\", \"warning\", \"error\", not 'warn'",
        ),
        ("host-memory = 'off'", "1: 'host-memory' belongs under [rules]"),
        ("rules = 3", "1: 'rules' must be a table of levels, not 3"),
        ("chip = ", "1: this is not valid TOML"),
    ] {
        let project = Project::new(settings, ELECT);
        for command in ["check", "lower", "run"] {
            let output = project.call(&[command]);
            let printed = String::from_utf8_lossy(&output.stderr);
            assert!(
                printed.starts_with(&format!("mlir-analyzer: {}:{message}", project.settings().display())),
                "{printed}"
            );
            assert_eq!(output.status.code(), Some(2));
        }
    }
}

#[test]
fn the_server_follows_the_settings_and_shows_their_mistakes() {
    let project = Project::new("chip = 'sm_80'\nlevel = 1", ELECT);
    let (file, settings) = (uri(project.file()), uri(project.settings()));
    let mut client =
        Client::with_capabilities(json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}));
    let registration = client.next("client/registerCapability")["registrations"][0].take();
    assert_eq!(registration["registerOptions"]["watchers"][0]["globPattern"], "**/mlir-analyzer.toml");
    client.open(&file, ELECT);
    assert!(client.next("window/showMessage")["message"].as_str().unwrap().contains("unknown key 'level'"));
    assert_eq!(client.diagnostics_of(&file, 1)[0]["code"], "target-feature");
    client.wait(|published| published[&settings]["diagnostics"][0]["range"]["start"]["line"] == 1);

    std::fs::write(project.settings(), "chip = 'sm_90'").unwrap();
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": settings, "type": 2}]}));
    client.wait(|published| [&file, &settings].iter().all(|uri| published[*uri]["diagnostics"] == json!([])));
}

#[test]
fn a_comment_silences_a_rule_on_its_line_or_in_its_file() {
    let text = case("out-of-bounds--swapped-axes.bad");
    let (mark, store) = ("// WANT: out-of-bounds", "    memref.store");
    let twice =
        text.replace("    gpu.terminator", "    %v = memref.load %m[%tx, %ty] : memref<8x32xf32>\n    gpu.terminator");
    for (text, expected) in [
        (
            twice.replace(mark, "// mlir-analyzer: allow(out-of-bounds) since it is padded"),
            &["10 error out-of-bounds"][..],
        ),
        (
            twice.replace(
                store,
                &format!("//mlir-analyzer:allow(host-memory, out-of-bounds)\r\n\r\n// Padded.\r\n{store}"),
            ),
            &["13 error out-of-bounds"],
        ),
        (format!("{twice}// -----\n// mlir-analyzer: allow-file(out-of-bounds)"), &[]),
        (text.replace(mark, "// mlir-analyzer: allow(host-memory)"), &["9 error out-of-bounds"]),
        (text.replace(mark, "// mlir-analyzer: allow(bounds)"), &["9 error out-of-bounds", "9 warning configuration"]),
        (text.replace(mark, "// mlir-analyzer: ignore"), &["9 error out-of-bounds", "9 warning configuration"]),
        (
            text.replace("%ty] :", "%ty] {note = \"// mlir-analyzer: allow(out-of-bounds)\"} :"),
            &["9 error out-of-bounds"],
        ),
    ] {
        assert_eq!(brief(&check(&text)), expected, "{text}");
    }
}
