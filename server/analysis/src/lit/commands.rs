//! Reads a lit test's `RUN:` lines. Nothing in them is ever run.

use crate::Contents;
use crate::mentions::Mentions;

/// They look at the output only.
const BYSTANDERS: [&str; 7] = ["FileCheck", "count", "diff", "echo", "grep", "mkdir", "rm"];
/// The starts of the flags of `mlir-opt` that run no pass and load no dialect.
const INERT_FLAGS: [&str; 8] = [
    "allow-unregistered-dialect",
    "emit-bytecode",
    "mlir-",
    "output-split-marker",
    "split-input-file",
    "verify-diagnostics",
    "verify-each",
    "verify-roundtrip",
];

/// One program of a pipeline, with its arguments.
struct Command(Vec<String>);

pub struct Commands(Vec<Command>);

impl Command {
    fn tool(&self) -> &str {
        self.0.first().map_or("", |path| path.rsplit('/').next().unwrap_or(path))
    }

    /// `mlir-opt-22` and `triton-opt` are, among others.
    fn is_opt(&self) -> bool {
        self.tool().trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-').ends_with("-opt")
    }

    fn has_flag(&self, start: &str) -> bool {
        self.0.iter().filter_map(|word| flag(word)).any(|own| own.starts_with(start))
    }
}

/// A flag without its dashes.
fn flag(word: &str) -> Option<&str> {
    word.strip_prefix('-').map(|rest| rest.trim_start_matches('-')).filter(|name| !name.is_empty() && *name != "o")
}

/// The passes that `mlir-opt` runs for these arguments.
fn passes(words: &[String]) -> String {
    let pass = |(number, word): (usize, &String)| {
        let own = flag(word).filter(|own| !INERT_FLAGS.iter().any(|inert| own.starts_with(inert)))?;
        Some(match own.split_once('=').unwrap_or((own, "")) {
            ("pass-pipeline" | "p", "") => words.get(number + 1)?.clone(),
            ("pass-pipeline" | "p", pipeline) => pipeline.into(),
            (name, "") => name.into(),
            (name, options) => format!("{name}{{{options}}}"),
        })
    };
    words.iter().enumerate().filter_map(pass).collect::<Vec<_>>().join(",")
}

/// Takes a pipeline as it is, and turns flags such as `--cse --canonicalize` into one.
pub fn as_pipeline(text: &str) -> String {
    shlex::split(text)
        .filter(|_| text.trim_start().starts_with('-'))
        .map_or_else(|| text.into(), |words| passes(&words))
}

impl Commands {
    pub fn of(contents: &Contents) -> Self {
        let mut script = String::new();
        for item in contents.index().items_with(Mentions::COMMAND) {
            let lines = contents.tree(item).text().split(['\n', '\r']);
            for line in lines.filter_map(|line| syntax::lit_command(&line[line.find("//")?..])) {
                script += &line.strip_suffix('\\').map_or_else(|| format!("{line}|"), |start| format!("{start} "));
            }
        }
        let read = |text: &str| {
            let words = shlex::split(text).unwrap_or_else(|| vec![text.into()]);
            Command(words.into_iter().skip_while(|word| word == "not" || word == "--crash").collect())
        };
        let commands = script.split('|').flat_map(|part| part.split("&&")).map(read);
        Self(commands.filter(|command| !command.0.is_empty() && !BYSTANDERS.contains(&command.tool())).collect())
    }

    pub fn verify_diagnostics(&self) -> bool {
        self.0.iter().any(|command| command.has_flag("verify-diagnostics"))
    }

    pub fn allow_unregistered_dialects(&self) -> bool {
        self.0.iter().any(|command| command.has_flag("allow-unregistered-dialect"))
    }

    /// Whether upstream's `mlir-opt` reads the file, and cannot know this dialect. A developer's build has `test`.
    pub fn cannot_know_dialect(&self, name: &str) -> bool {
        let is_plain = |command: &Command| {
            command.is_opt()
                && command.tool().starts_with("mlir-opt")
                && !command.has_flag("load-")
                && !command.has_flag("irdl")
        };
        let mut readers = self.0.iter().filter(|command| command.0.iter().any(|word| word.ends_with("%s"))).peekable();
        !name.starts_with("test") && readers.peek().is_some() && readers.all(is_plain)
    }

    /// Whether a diagnostic could come from something other than MLIR's parser and verifier.
    pub fn may_do_more_than_verify(&self) -> bool {
        let is_checked = |command: &&Command| command.has_flag("verify-diagnostics") || !self.verify_diagnostics();
        self.0.iter().filter(is_checked).any(|command| !command.is_opt() || !passes(&command.0).is_empty())
    }

    /// The passes of each command of `mlir-opt`, or of any tool like it, that has some.
    pub fn pipelines(&self, of_any_tool: bool) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .filter(move |command| command.tool().starts_with("mlir-opt") || (of_any_tool && command.is_opt()))
            .map(|command| passes(&command.0))
            .filter(|all| !all.is_empty())
    }
}
