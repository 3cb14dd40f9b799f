//! Prints diagnostics for people and for tools.

use std::io::{ErrorKind, Write};

use analysis::{Code, Diagnostic, Severity, Target};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::Context;
use ropey::Rope;
use serde::Serialize;
use syntax::TextRange;

const MAX_SNIPPET_LINES: usize = 8;
/// A line can hold megabytes of weights; no terminal shows more than this past the range's start.
const MAX_SNIPPET_TAIL: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Annotated snippets
    Human,
    /// One JSON object a line
    Json,
}

impl Format {
    pub fn render(self, file: &str, text: &Rope, diagnostic: &Diagnostic) -> String {
        match self {
            Self::Human => annotated(file, text, diagnostic) + "\n\n",
            Self::Json => {
                serde_json::to_string(&json(file, text, diagnostic)).expect("only strings and numbers") + "\n"
            }
        }
    }
}

pub fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

pub fn summary(files: usize, errors: usize, warnings: usize, unchecked: usize) -> String {
    let mut text = format!("Checked {}: {}", count(files, "file"), count(errors, "error"));
    if warnings > 0 {
        text += &format!(", {}", count(warnings, "warning"));
    }
    if unchecked > 0 {
        text += &format!("; {} could not be checked", count(unchecked, "path"));
    }
    text + "."
}

/// Lines and columns count from 1, columns in characters, and the end is exclusive.
#[derive(Serialize)]
struct Span<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    span: Span<'a>,
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    related: Vec<JsonRelated<'a>>,
}

#[derive(Serialize)]
struct JsonRelated<'a> {
    #[serde(flatten)]
    span: Span<'a>,
    message: &'a str,
}

fn json<'a>(file: &'a str, text: &Rope, diagnostic: &'a Diagnostic) -> Json<'a> {
    let position = |offset| {
        let line = text.byte_to_line(offset);
        (line + 1, text.byte_to_char(offset) - text.line_to_char(line) + 1)
    };
    let span = |file, (line, column), (end_line, end_column)| Span { file, line, column, end_line, end_column };
    let here = |range: TextRange| span(file, position(range.start), position(range.end));
    let related = diagnostic.related.iter().map(|related| {
        let span = match &related.target {
            Target::Here(range) => here(*range),
            Target::Elsewhere(location) => {
                let at = (location.line.max(1) as usize, location.column.max(1) as usize);
                span(&location.path, at, at)
            }
        };
        JsonRelated { span, message: &related.message }
    });
    Json {
        span: here(diagnostic.range),
        severity: diagnostic.severity.as_str(),
        code: diagnostic.code.as_str(),
        message: &diagnostic.message,
        related: related.collect(),
    }
}

fn annotated(file: &str, text: &Rope, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.as_str());
    let mut groups = vec![title.element(snippet(file, text, diagnostic.range))];
    for related in &diagnostic.related {
        // Unlike a secondary title, a primary one has its control characters made visible.
        let note = Group::with_title(Level::NOTE.primary_title(&related.message));
        groups.push(match related.target {
            Target::Here(range) if range != diagnostic.range => note.element(snippet(file, text, range)),
            _ => note,
        });
    }
    if let Code::Rule(rule) = diagnostic.code {
        let help = Level::HELP.message(format!("see `mlir-analyzer explain {}`", rule.code));
        let last = groups.pop().map(|group| group.element(help));
        groups.extend(last);
    }
    Renderer::styled().render(&groups)
}

fn snippet<'a>(file: &'a str, text: &Rope, range: TextRange) -> Snippet<'a, Annotation<'a>> {
    let first = text.byte_to_line(range.start);
    let last = text.byte_to_line(range.end).min(first + MAX_SNIPPET_LINES - 1);
    let start = text.line_to_byte(first);
    let end = text.byte_to_char(text.line_to_byte(last + 1).min(range.start + MAX_SNIPPET_TAIL));
    let lines = String::from(text.slice(text.line_to_char(first)..end));
    // A lone CR ends a line too. Both replacements keep the offsets.
    let lines = lines.trim_end_matches(['\r', '\n']).replace("\r\n", " \n").replace('\r', "\n");
    let span = (range.start - start).min(lines.len())..(range.end - start).min(lines.len());
    Snippet::source(lines).path(file).line_start(first + 1).fold(false).annotation(AnnotationKind::Primary.span(span))
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) -> anyhow::Result<()> {
    match std::io::stdout().write_all(bytes).and_then(|()| std::io::stdout().flush()) {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the output"),
    }
}
