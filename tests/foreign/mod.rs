//! Dialects that MLIR 22 lacks: with no set-up, from `.td` and IRDL files, and with the project's own tool.

mod irdl;
mod tablegen;
mod tool;
mod unknown;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{Client, EXECUTABLE, in_repository, json_lines, marks};

/// A copy of `tests/cases/project` under an odd path, and a user who has trusted and cached nothing.
struct Project {
    home: tempfile::TempDir,
}

impl Project {
    fn new(settings: &str) -> Self {
        let (project, original) = (Self { home: tempfile::tempdir().unwrap() }, in_repository("tests/cases/project"));
        for entry in walkdir::WalkDir::new(&original).into_iter().flatten().filter(|entry| entry.path().is_file()) {
            let name = entry.path().strip_prefix(&original).unwrap();
            project.write(name.to_str().unwrap(), &std::fs::read_to_string(entry.path()).unwrap());
        }
        if !settings.is_empty() {
            project.write("mlir-analyzer.toml", settings);
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().canonicalize().unwrap().join("my [pröject]").join(name)
    }

    fn uri(&self, name: &str) -> String {
        url::Url::from_directory_path(self.path("")).unwrap().join(name).unwrap().into()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = std::fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{old}");
        self.write(name, &text.replacen(old, new, 1));
    }

    fn command(&self) -> Command {
        let mut command = Command::new(EXECUTABLE);
        command.current_dir(self.path("")).env("HOME", self.home.path());
        command
            .env("XDG_CACHE_HOME", self.home.path().join("cache"))
            .env("XDG_DATA_HOME", self.home.path().join("data"));
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command().args(arguments).output().unwrap()
    }

    /// The diagnostics for `text`, as [`brief`] gives them, and the standard error.
    fn check(&self, flags: &[&str], text: &str) -> (Vec<String>, String) {
        self.write("test/a.mlir", text);
        let output = self.run(&[&["check", "--format", "json", "test/a.mlir"], flags].concat());
        (brief(&json_lines(&output)), String::from_utf8(output.stderr).unwrap())
    }

    /// A server that has `text` open, and the document's URI.
    fn open(&self, text: &str) -> (Client, String) {
        let (mut client, uri) =
            (Client::of(self.command(), crate::support::requests::of_editor()), self.uri("test/a.mlir"));
        client.open(&uri, text);
        (client, uri)
    }
}

/// Each as `line:column code message`.
fn brief(diagnostics: &[Value]) -> Vec<String> {
    let show = |own: &Value| {
        format!(
            "{}:{} {} {}",
            own["line"],
            own["column"],
            own["code"].as_str().unwrap(),
            own["message"].as_str().unwrap()
        )
    };
    diagnostics.iter().map(show).collect()
}

/// Each `// WANT: words` must be met by an error on its line, and there must be no other.
#[track_caller]
fn assert_wanted(text: &str, found: &[String]) {
    let errors: Vec<_> = found.iter().filter(|own| !own.contains(" unknown-dialect ")).collect();
    let wanted = marks(text, "WANT");
    let is_met = |(found, (line, words)): (&&String, &(usize, &str))| {
        found.starts_with(&format!("{line}:")) && found.contains(words)
    };
    assert!(errors.len() == wanted.len() && errors.iter().zip(&wanted).all(is_met), "{errors:#?}\n{text}");
}

fn ask(client: &mut Client, method: &str, uri: &str, position: Value) -> Value {
    client.request(&format!("textDocument/{method}"), json!({"textDocument": {"uri": uri}, "position": position}))
}

/// The text of the line that a definition leads to, from its column on.
fn target_of(definition: &Value) -> String {
    let path = url::Url::parse(definition[0]["uri"].as_str().expect("a definition")).unwrap().to_file_path().unwrap();
    let [line, column] =
        ["line", "character"].map(|part| definition[0]["range"]["start"][part].as_u64().unwrap() as usize);
    std::fs::read_to_string(path).unwrap().lines().nth(line).unwrap()[column..].into()
}
