//! Writes the `expected-error` that makes a lit test pass on a diagnostic.

use std::collections::BTreeMap;

use analysis::{Contents, Diagnostic, Severity, Target, lit};
use syntax::TextRange;

use crate::edit::{Fix, indentation, line_ending};

/// Enough to tell one error from another, without the whole of a printed op.
const MAX_TEXT: usize = 200;
/// Longer lines are not copied out to look for an annotation on them.
const MAX_LINE: usize = 10_000;

/// `--verify-diagnostics` wants the notes announced as well. Nothing can announce an error in another file.
pub fn announce(contents: &Contents, diagnostic: &Diagnostic) -> Option<Fix> {
    let (rope, own) = (contents.rope(), if diagnostic.severity == Severity::Error { "error" } else { "warning" });
    let is_in_other_file = diagnostic.related.iter().any(|related| matches!(related.target, Target::Elsewhere(_)));
    let mut by_line = BTreeMap::<usize, Vec<_>>::new();
    for part in &diagnostic.original.as_ref()?.parts {
        (part.offset.is_some() || !is_in_other_file).then_some(())?;
        by_line.entry(rope.byte_to_line(part.offset.unwrap_or(diagnostic.range.start))).or_default().push(part);
    }
    let mut edits = Vec::new();
    for (&line, parts) in &by_line {
        // `@below` passes over a line that has an annotation of its own.
        let is_taken = rope.line(line).len_bytes() < MAX_LINE && lit::has_annotation(&String::from(rope.line(line)));
        let write = |(number, part): (usize, &&analysis::Wording)| {
            let (kind, text) = (if part.is_note { "note" } else { own }, part.text.lines().next().unwrap_or_default());
            let place = match part.offset {
                None => "unknown".into(),
                Some(_) if is_taken => format!("+{}", parts.len() - number),
                Some(_) => "below".into(),
            };
            let text = text[..text.floor_char_boundary(MAX_TEXT)].trim();
            format!(
                "{}// expected-{kind} @{place} {{{{{text}}}}}{}",
                indentation(contents, line),
                line_ending(contents, line)
            )
        };
        let mark = if line == 0 && rope.get_char(0) == Some('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        edits.push((TextRange::empty(rope.line_to_byte(line) + mark), parts.iter().enumerate().map(write).collect()));
    }
    // An `@+2` across the new lines must go on meaning the same line.
    let moved = |line: usize| line.saturating_add(by_line.range(..=line).map(|(_, parts)| parts.len()).sum()) as isize;
    for (range, target) in lit::offsets(contents).filter(|&(_, target)| target < rope.len_lines()) {
        let line = rope.byte_to_line(range.start);
        let distance = moved(target) - moved(line);
        edits.extend((distance != target as isize - line as isize).then(|| (range, format!("{distance:+}"))));
    }
    Some(Fix { title: format!("Add an expected-{own} annotation"), edits })
}
