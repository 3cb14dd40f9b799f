//! Finds the lines that split a file into independent chunks, and counts the braces between them.

use ropey::iter::Lines;
use ropey::{Rope, RopeSlice};

use crate::ItemKind;
use crate::lexer::{line_end, string_end};

/// How far from the top of a file its `RUN:` lines are looked for.
const HEADER_LINES: usize = 50;
/// Bounds the search for the end of an op that a marker interrupts.
const MAX_MARKERS_IN_OP: usize = 1000;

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
        let is_header = comment.starts_with("// -----//") || comment.starts_with("// *** ");
        (is_header && comment.contains(" IR Dump ")).then_some(ItemKind::DumpHeader)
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

/// Joins the sections whose marker is only a comment: inside an op, or in a lit test that is not split.
pub(crate) fn chunks(sections: &[Section], rope: &Rope) -> Vec<Section> {
    let mut chunks = Vec::with_capacity(sections.len());
    let (mut rest, is_split) = (sections, if sections.len() > 1 { is_run_split(rope) } else { None });
    while let [first, later @ ..] = rest {
        let marked = later.iter().take_while(|section| section.separator == Some(ItemKind::Marker));
        let joined = match is_split {
            Some(false) => marked.count(),
            None if first.balance > 0 => {
                sections_inside_op(first.balance, &later[..marked.take(MAX_MARKERS_IN_OP).count()], rope)
            }
            _ => 0,
        };
        chunks.push(Section { balance: rest[..=joined].iter().map(|section| section.balance).sum(), ..*first });
        rest = &later[joined..];
    }
    chunks
}

/// How many of the `later` sections belong to an op that has `open` braces to close.
fn sections_inside_op(mut open: i32, later: &[Section], rope: &Rope) -> usize {
    let closes = |section: &Section| {
        open += section.balance;
        open <= 0
    };
    let Some(last) = later.iter().position(closes) else { return 0 };
    later[..=last].iter().position(|section| is_at_top_level(section, rope)).unwrap_or(last + 1)
}

/// Whether the section starts with an alias, or between unindented ops.
fn is_at_top_level(section: &Section, rope: &Rope) -> bool {
    let nearest_code = |mut lines: Lines| {
        let is_code =
            |line: &RopeSlice| line.chars().find(|letter| !letter.is_whitespace()).is_some_and(|first| first != '/');
        lines.find(is_code).map_or(' ', |line| line.char(0))
    };
    let lines = rope.lines_at(rope.byte_to_line(section.start));
    let (before, after) = (nearest_code(lines.clone().reversed()), nearest_code(lines));
    matches!(after, '!' | '#') || (before == '}' && !after.is_whitespace() && after != '}')
}

/// For a lit test, whether it is run with `--split-input-file`.
fn is_run_split(rope: &Rope) -> Option<bool> {
    let comments = rope.lines().take(HEADER_LINES).filter(|line| line.chars().take(8).any(|letter| letter == '/'));
    let commands: Vec<_> = comments.map(String::from).filter(|line| lit_command(line).is_some()).collect();
    // Any other tool may cut the file in its own way.
    let is_for_mlir = commands.iter().any(|line| line.contains("-opt") || line.contains("-translate"));
    is_for_mlir.then(|| commands.iter().any(|line| line.contains("split-input-file")))
}

/// What follows `RUN:` or `DEFINE:` on a line.
pub fn lit_command(line: &str) -> Option<&str> {
    Some(line.split_once("RUN:").or_else(|| line.split_once("DEFINE:"))?.1.trim())
}
