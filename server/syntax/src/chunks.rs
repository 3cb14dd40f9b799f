//! Finds the lines that split a file into independent chunks, and counts the braces between them.

use ropey::iter::Lines;
use ropey::{Rope, RopeSlice};

use crate::ItemKind;
use crate::lexer::{line_end, string_end};

/// How far from the top of a file its `RUN:` lines are looked for.
const HEADER_LINES: usize = 50;

/// The text from one separator line to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub start: usize,
    pub separator: Option<ItemKind>,
    /// Opening braces less closing braces.
    pub balance: i32,
}

fn separator_kind(comment: &str) -> Option<ItemKind> {
    if comment.trim_end() == "// -----" {
        Some(ItemKind::Marker)
    } else {
        ["// -----// IR Dump ", "// *** IR Dump "]
            .iter()
            .any(|header| comment.starts_with(header))
            .then_some(ItemKind::DumpHeader)
    }
}

/// The sections of `text`, which starts at the start of a line. The first has no separator, and may be empty.
pub(crate) fn scan(text: &str) -> Vec<Section> {
    let bytes = text.as_bytes();
    let mut sections = Vec::new();
    let mut current = Section { start: 0, separator: None, balance: 0 };
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|byte| matches!(byte, b'{' | b'}' | b'"' | b'/')) {
        let found = at + skipped;
        at = found + 1;
        match bytes[found] {
            b'{' => current.balance += 1,
            b'}' => current.balance -= 1,
            b'"' => at = string_end(bytes, at),
            _ if bytes.get(at) == Some(&b'/') => {
                at = line_end(bytes, at);
                let before = text[..found].trim_end_matches([' ', '\t']);
                if (before.is_empty() || before == "\u{feff}" || before.ends_with(['\n', '\r']))
                    && let separator @ Some(_) = separator_kind(&text[found..at])
                {
                    sections
                        .push(std::mem::replace(&mut current, Section { start: before.len(), separator, balance: 0 }));
                }
            }
            _ => {}
        }
    }
    sections.push(current);
    sections
}

/// Joins the sections whose marker is only a comment inside an op.
pub(crate) fn chunks(sections: &[Section], rope: &Rope) -> Vec<Section> {
    let mut chunks = Vec::with_capacity(sections.len());
    let mut rest = sections;
    while let [first, later @ ..] = rest {
        let joined = if first.balance > 0 { sections_inside_op(first.balance, later, rope) } else { 0 };
        chunks.push(Section { balance: rest[..=joined].iter().map(|section| section.balance).sum(), ..*first });
        rest = &later[joined..];
    }
    chunks
}

/// How many of the `later` sections belong to an op that has `open` braces to close.
fn sections_inside_op(mut open: i32, later: &[Section], rope: &Rope) -> usize {
    let mut indented = 0;
    for (count, section) in later.iter().enumerate() {
        if section.separator != Some(ItemKind::Marker) {
            break;
        }
        // Between unindented ops a marker splits, as it does for `mlir-opt --split-input-file`.
        if indented == count && !is_between_unindented_ops(section, rope) {
            indented += 1;
        }
        open += section.balance;
        if open <= 0 {
            return if indented > count || is_run_unsplit(rope) { count + 1 } else { indented };
        }
    }
    0
}

fn is_between_unindented_ops(section: &Section, rope: &Rope) -> bool {
    let nearest_code = |mut lines: Lines| {
        let is_code =
            |line: &RopeSlice| line.chars().find(|letter| !letter.is_whitespace()).is_some_and(|first| first != '/');
        lines.find(is_code).map_or(' ', |line| line.char(0))
    };
    let lines = rope.lines_at(rope.byte_to_line(section.start));
    let (before, after) = (nearest_code(lines.clone().reversed()), nearest_code(lines));
    before == '}' && !after.is_whitespace() && after != '}'
}

/// Whether the file is a lit test that is run as one piece.
fn is_run_unsplit(rope: &Rope) -> bool {
    let comments = rope.lines().take(HEADER_LINES).filter(|line| line.chars().take(2).any(|letter| letter == '/'));
    let runs: Vec<_> = comments.map(String::from).filter(|line| line.contains("RUN:")).collect();
    !runs.is_empty() && !runs.iter().any(|line| line.contains("split-input-file"))
}
