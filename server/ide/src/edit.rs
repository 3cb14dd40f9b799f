//! What edits share: their shape, and the file's own way of starting a line.

use analysis::Contents;
use syntax::TextRange;

#[derive(Debug)]
pub struct Fix {
    pub title: String,
    /// They do not overlap.
    pub edits: Vec<(TextRange, String)>,
}

/// Empty on the last line.
pub fn own_line_ending(contents: &Contents, line: usize) -> &'static str {
    let line = contents.rope().line(line);
    let mut last = line.chars_at(line.len_chars()).reversed();
    match (last.next(), last.next()) {
        (Some('\n'), Some('\r')) => "\r\n",
        (Some('\n'), _) => "\n",
        (Some('\r'), _) => "\r",
        _ => "",
    }
}

pub fn indentation(contents: &Contents, line: usize) -> String {
    contents.rope().line(line).chars().take_while(|letter| matches!(letter, ' ' | '\t')).collect()
}

pub fn line_ending(contents: &Contents, line: usize) -> &'static str {
    let endings = [line, line.saturating_sub(1)].map(|line| own_line_ending(contents, line));
    endings.into_iter().find(|ending| !ending.is_empty()).unwrap_or("\n")
}

/// The line break and the indentation that start a line like the one at `offset`.
pub fn new_line(contents: &Contents, offset: usize) -> String {
    let line = contents.rope().byte_to_line(offset);
    line_ending(contents, line).to_owned() + &indentation(contents, line)
}

/// `edits` must be in order.
pub fn apply(text: &str, edits: &[(TextRange, String)]) -> String {
    let (mut edited, mut copied_to) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        edited.extend([&text[std::mem::replace(&mut copied_to, range.end)..range.start], new]);
    }
    edited + &text[copied_to..]
}
