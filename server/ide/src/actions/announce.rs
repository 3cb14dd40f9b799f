//! Writes the `expected-error` that makes a lit test pass on a diagnostic.

use std::collections::BTreeMap;

use analysis::lit::is_annotation;
use analysis::{Contents, Diagnostic, Severity};
use syntax::TextRange;

use crate::edit::{Fix, indentation, line_ending};

/// Enough to tell one error from another, without the whole of a printed op.
const MAX_TEXT: usize = 200;
/// Longer lines are not copied out to look for an annotation on them.
const MAX_LINE: usize = 10_000;

/// `--verify-diagnostics` wants the notes announced as well.
pub fn announce(contents: &Contents, diagnostic: &Diagnostic) -> Option<Fix> {
    let (rope, own) = (contents.rope(), if diagnostic.severity == Severity::Error { "error" } else { "warning" });
    let is_taken =
        |line: usize| rope.line(line).len_bytes() < MAX_LINE && is_annotation(&String::from(rope.line(line)));
    let is_comment = |line: usize| rope.line(line).chars().find(|letter| !letter.is_whitespace()) == Some('/');
    let mut by_line = BTreeMap::<usize, Vec<_>>::new();
    for part in &diagnostic.original.as_ref()?.parts {
        let text = part.text.lines().next().unwrap_or_default();
        let text = text[..text.floor_char_boundary(MAX_TEXT)].trim();
        by_line
            .entry(rope.byte_to_line(part.offset))
            .or_default()
            .push((if part.is_note { "note" } else { own }, text));
    }
    let edit = |(line, annotations): (usize, Vec<(&str, &str)>)| {
        // Going between an annotation and its line would break an `@+1`.
        let first = (0..line).rev().take_while(|&above| is_comment(above) && is_taken(above)).last().unwrap_or(line);
        let (indent, ending, count) = (indentation(contents, line), line_ending(contents, line), annotations.len());
        let write = |(number, (kind, text)): (usize, (&str, &str))| {
            let place = if is_taken(line) { format!("+{}", line - first + count - number) } else { "below".into() };
            format!("{indent}// expected-{kind} @{place} {{{{{text}}}}}{ending}")
        };
        let start = rope.line_to_byte(first) + if first == 0 && rope.get_char(0) == Some('\u{feff}') { 3 } else { 0 };
        (TextRange::empty(start), annotations.into_iter().enumerate().map(write).collect())
    };
    Some(Fix { title: format!("Add an expected-{own} annotation"), edits: by_line.into_iter().map(edit).collect() })
}
