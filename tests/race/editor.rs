//! A session in an editor. Each edit makes an error, and its clock stops when that version is published with one.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::Figures;
use crate::support::timing::{median, milliseconds};
use crate::support::{Client, position};

const URI: &str = "file:///race.mlir";
const SAMPLES: usize = 5;
const KEYSTROKE: Duration = Duration::from_millis(50);
/// An edit comes at a random moment of whatever a server does after its first answer.
const LONGEST_PAUSE: u64 = 200;
const PASTED_LINES: usize = 5000;

/// What is replaced, at a place that is chosen at random, and by what.
const EDITS: [(&str, &str, &str); 7] = [
    ("an op", "arith.mulf", "arith.muli"),
    ("an operand's type", ", %w : !t", ", %n : !t"),
    ("an undefined value", ", %w : !t", ", %nowhere : !t"),
    ("a signature", "@scale(%x: !t", "@scale(%x: !t, %more: i8"),
    ("an alias", "!t = ", "!t = i32 !unused = "),
    ("an unclosed brace", "  %k", "  scf.if %c {\n  %k"),
    ("an unclosed quote", ", %w : !t", ", %w {note = \"a : !t"),
];

struct Session<'a> {
    client: Client,
    text: &'a str,
    random: fastrand::Rng,
}

impl Session<'_> {
    fn place(&mut self, needle: &str) -> usize {
        let is_in_step =
            |at: usize| !needle.starts_with(',') || self.text[..at].rsplit('\n').next().unwrap().contains("mulf");
        let all: Vec<_> = self.text.match_indices(needle).map(|(at, _)| at).filter(|&at| is_in_step(at)).collect();
        self.random.choice(all).unwrap()
    }

    fn wait(&mut self, has_error: bool) {
        let version = self.client.version(URI);
        self.client.wait(|published| {
            published.get(URI).filter(|own| own["version"] == version).is_some_and(|own| {
                own["diagnostics"].as_array().unwrap().iter().any(|found| found["severity"] == 1) == has_error
            })
        });
    }

    /// Replaces `old` by `new` where the document has `original`. Returns when the message began to be sent.
    fn replace(&mut self, at: usize, original: &str, old: &str, new: &str) -> std::time::Instant {
        let (before, after) = (&self.text[..at], &self.text[at + original.len()..]);
        if self.client.is_incremental() {
            let end = position(&[before, old].concat(), at + old.len());
            self.client.change_in(URI, json!([{"range": {"start": position(before, at), "end": end}, "text": new}]));
        } else {
            self.client.change_in(URI, json!([{"text": ([before, new, after].concat())}]));
        }
        self.client.sent_at
    }

    /// Types each of `states` in turn. The clock starts with the last.
    fn edit(&mut self, original: &str, states: &[&str]) -> f64 {
        std::thread::sleep(Duration::from_millis(self.random.u64(..LONGEST_PAUSE)));
        let (at, mut old, mut due) = (self.place(original), original, std::time::Instant::now());
        for new in states {
            std::thread::sleep(due.saturating_duration_since(std::time::Instant::now()));
            let sent = self.replace(at, original, std::mem::replace(&mut old, new), new);
            due = if states.len() == 1 { sent } else { due } + KEYSTROKE;
        }
        self.wait(true);
        let elapsed = (due - KEYSTROKE).elapsed();
        self.replace(at, original, old, original);
        self.wait(false);
        elapsed.as_secs_f64() * 1e3
    }

    fn request(&mut self, method: &str, needle: &str, column: usize) -> f64 {
        let at = self.place(needle);
        // After an edit, nothing is answered from what the last request left.
        for (old, new) in [(needle, "("), ("(", needle)] {
            self.replace(at, needle, old, new);
            self.wait(new != needle);
        }
        let params = json!({"textDocument": {"uri": URI}, "position": position(self.text, at + column)});
        milliseconds(|| assert!(!self.client.request(&format!("textDocument/{method}"), params).is_null(), "{method}"))
    }
}

fn open(server: &Path, text: &str) -> (Client, f64) {
    let at = text.rfind("arith.mulf").unwrap();
    let faulty = [&text[..at], "arith.muli", &text[at + "arith.muli".len()..]].concat();
    let mut command = Command::new(server);
    command.stderr(Stdio::null());
    let started = std::time::Instant::now();
    let mut session = Session { client: Client::of(command, json!({})), text, random: fastrand::Rng::new() };
    let start_up = started.elapsed();
    session.client.open(URI, &faulty);
    session.wait(true);
    let elapsed = start_up + session.client.sent_at.elapsed();
    session.replace(at, "arith.mulf", "arith.muli", "arith.mulf");
    session.wait(false);
    (session.client, elapsed.as_secs_f64() * 1e3)
}

pub fn measure(server: &Path, text: &str) -> Figures {
    let mut figures = vec![("open", median(3, |_| open(server, text).1))];
    let mut session = Session { client: open(server, text).0, text, random: fastrand::Rng::with_seed(1) };
    figures.push(("hover", median(SAMPLES, |_| session.request("hover", "arith.mulf", 1))));
    figures
        .push(("definition", median(SAMPLES, |_| session.request("definition", "arith.mulf", "arith.mulf %".len()))));
    figures.push(("completion", median(SAMPLES, |_| session.request("completion", "arith.mulf", 0))));
    for (name, old, new) in EDITS {
        figures.push((name, median(SAMPLES, |_| session.edit(old, &[new]))));
    }
    let lines = (0..PASTED_LINES).map(|number| format!("  %pasted{number} = arith.constant {number} : i32\n"));
    let pasted = lines.collect::<String>() + "  %wrong = arith.constant 1 : si32\n  %k";
    figures.push(("a paste", median(SAMPLES, |_| session.edit("  %k", &[&pasted]))));
    let typed = "  %z = arith.subi %w, %w {a} : !t";
    let states: Vec<_> = (3..=typed.len()).map(|length| format!("{}\n  %k", &typed[..length])).collect();
    figures.push(("20 keys a second", session.edit("  %k", &states.iter().map(String::as_str).collect::<Vec<_>>())));
    session.client.wait_until_idle();
    figures.push(("memory at rest, MB", session.client.megabytes_of_each().iter().sum()));
    figures
}
