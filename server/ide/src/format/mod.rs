//! Formatting. It changes spaces and tabs only, so every token, comment and line break stays, on the same line.

mod layout;
mod spacing;

use analysis::Contents;
use syntax::{ItemKind, NodeKind, TextRange};

use crate::cursor::Cursor;
use layout::Layout;

/// As MLIR prints.
const STEP: usize = 2;

#[derive(Debug, Default)]
pub struct Formatting {
    /// In order.
    pub edits: Vec<(TextRange, String)>,
    /// Where brackets or quotes do not match. The op there, or with braces the whole chunk, is left alone.
    pub faults: Vec<usize>,
}

/// `range`, widened to whole lines without the last line break.
fn whole_lines(contents: &Contents, range: TextRange) -> TextRange {
    let rope = contents.rope();
    let (first, last) = (rope.byte_to_line(range.start), rope.byte_to_line(range.end));
    // A selection that ends at the start of a line does not include it.
    let last = last - usize::from(last > first && rope.line_to_byte(last) == range.end && range.end < rope.len_bytes());
    let line_break = crate::edit::own_line_ending(contents, last).len();
    TextRange::new(rope.line_to_byte(first), rope.line_to_byte(last + 1) - line_break)
}

/// Formats the lines that `range` touches.
pub fn format(contents: &Contents, range: TextRange) -> Formatting {
    let (lines, mut all) = (whole_lines(contents, range), Formatting::default());
    let mut items = contents.items_in(lines);
    let first = items.start;
    while let Some(item) = items.next() {
        let chunk = contents.chunk_around(item);
        if (item == first || item == chunk.start) && contents.start_of_log(item).is_some() {
            items.start = chunk.end;
            continue;
        }
        if contents.is_balanced(item) {
            match Layout::of(contents, item, lines) {
                Layout { fault: Some(token), .. } => {
                    all.faults.push(contents.start(item) + contents.tree(item).range(token).start)
                }
                Layout { edits, .. } => all.edits.extend(edits),
            }
            continue;
        }
        items.start = chunk.end;
        let fault = |own: usize| {
            let tree = contents.tree(own);
            let is_unclosed = tree.kind == ItemKind::Open && contents.tree(contents.end_of(own)).tokens().is_empty();
            let token = Layout::of(contents, own, TextRange::new(0, usize::MAX)).fault.or(is_unclosed.then_some(0))?;
            Some(contents.start(own) + tree.range(token).start)
        };
        all.faults.push(chunk.clone().find_map(fault).unwrap_or(contents.start(chunk.start)));
    }
    all
}

/// Indents the line at `offset`, on which a line break, a `}` or a label's `:` has just been typed.
pub fn format_on_type(contents: &Contents, offset: usize) -> Vec<(TextRange, String)> {
    let line = whole_lines(contents, TextRange::empty(offset));
    let Some(cursor) = Cursor::at(contents, offset) else { return Vec::new() };
    if !cursor.starts_line
        || cursor.is_typing
        || !cursor.ends_line()
        || contents.rope().byte_slice(offset..line.end).chars().any(|letter| letter == '/')
    {
        // The rest of the line is the user's to finish.
        let mut edits = Layout::of(contents, contents.item_at(line.start).unwrap_or(cursor.item), line).edits;
        edits.retain(|(range, _)| range.start == line.start);
        return edits;
    }
    let (tree, depth) = (cursor.tree, contents.depth(cursor.item));
    let nesting = cursor.node.map_or(0, |node| tree.ancestors(node).count() - 1);
    let is_label = cursor.node.is_some_and(|node| tree.node(node).kind == NodeKind::Label);
    let goes_deeper = cursor.node.is_some() && !is_label && (cursor.starts_block() || cursor.must_continue());
    let indent = " ".repeat(STEP * (depth + nesting + usize::from(goes_deeper)));
    Vec::from_iter((contents.rope().byte_slice(line.start..line.end) != indent).then_some((line, indent)))
}
