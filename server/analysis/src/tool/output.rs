//! Reads the diagnostics that an MLIR tool prints.

use std::sync::LazyLock;

use regex::Regex;

use crate::Severity;

const MAX_MESSAGES: usize = 1000;
const MAX_BYTES: usize = 2000;

static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"(?<path>\S.*?):(?<line>[0-9]+)(?::(?<column>[0-9]+))?|loc\(.*?\)";
    Regex::new(&format!("^(?:(?<place>{place}): )?(?<kind>error|warning|remark|note): (?<text>.*)"))
        .expect("a valid pattern")
});
static COLOR: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1b\\[[0-9;]*m").expect("a valid pattern"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// In the text that the tool was given. `None` for any other place.
    pub offset: Option<usize>,
    pub severity: Severity,
    pub text: String,
    pub notes: Vec<Message>,
}

impl Message {
    pub fn error(text: String) -> Self {
        Self { offset: None, severity: Severity::Error, text, notes: Vec::new() }
    }
}

/// `printed` is the standard error of a tool that read `input` from a file whose path ends in `name`.
pub fn read(printed: &str, name: &str, input: &str) -> Vec<Message> {
    let starts: Vec<_> = [0].into_iter().chain(input.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let printed = COLOR.replace_all(printed, "");
    let (lines, mut messages) = (printed.lines().collect::<Vec<_>>(), Vec::<Message>::new());
    let is_caret = |line: &&str| line.trim_matches([' ', '\t', '~']) == "^";
    let quotes_source = |number: usize| lines.get(number + 1).is_some_and(is_caret);
    for (number, head) in lines.iter().enumerate().filter_map(|(number, line)| Some((number, HEAD.captures(line)?))) {
        if quotes_source(number) || head["text"].starts_with("see current operation") {
            continue;
        }
        let count = |part| head.name(part).and_then(|own| own.as_str().parse::<usize>().ok()?.checked_sub(1));
        let is_here = head
            .name("path")
            .is_some_and(|path| path.as_str().ends_with(name) || matches!(path.as_str(), "-" | "<stdin>"));
        let offset = count("line").filter(|_| is_here).and_then(|line| {
            let end = starts.get(line + 1).map_or(input.len(), |next| next - 1);
            Some(input.floor_char_boundary(starts.get(line)?.saturating_add(count("column").unwrap_or(0)).min(end)))
        });
        // A message of several lines goes on up to the quoted source.
        let rest = (number + 1..lines.len()).take_while(|&later| quotes_source(later) || !HEAD.is_match(lines[later]));
        let end = rest.into_iter().find(|&later| quotes_source(later)).unwrap_or(number + 1);
        let mut text =
            [&head["text"]].into_iter().chain(lines[number + 1..end].iter().copied()).collect::<Vec<_>>().join("\n");
        if let Some(place) = head.name("place").filter(|place| !is_here && !place.as_str().starts_with("<unknown>")) {
            text += &format!(" (at {})", place.as_str());
        }
        if text.len() > MAX_BYTES {
            text.replace_range(text.floor_char_boundary(MAX_BYTES).., "…");
        }
        let severity = match &head["kind"] {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            _ => Severity::Hint,
        };
        let message = Message { offset, severity, text: text.trim().into(), notes: Vec::new() };
        match (&head["kind"], messages.len()) {
            ("note", _) => messages.last_mut().into_iter().for_each(|last| last.notes.push(message.clone())),
            (_, MAX_MESSAGES) => break,
            _ => messages.push(message),
        }
    }
    messages.dedup();
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_have_their_places_lines_and_notes() {
        let printed = "banner\n/a b/k.mlir:2:3: error: first\nsecond line\n  x // k.mlir:1:1: error: no\n  ^\n\
                       /a b/k.mlir:2:3: note: see current operation: \"x\"() ({\n}) : () -> ()\n\
                       /a b/k.mlir:1:99: note: here\n\x1b[1mk.py:7:1: \x1b[0mwarning: far\n<unknown>:0: error: nowhere\n";
        let show = |own: &Message| format!("{:?} {:?} {}", own.offset, own.severity, own.text);
        let found = read(printed, "k.mlir", "é\r\n  x\n");
        let shown: Vec<_> = found.iter().flat_map(|own| [own].into_iter().chain(&own.notes)).map(show).collect();
        assert_eq!(
            shown,
            [
                "Some(6) Error first\nsecond line",
                "Some(3) Hint here",
                "None Warning far (at k.py:7:1)",
                "None Error nowhere"
            ]
        );
    }
}
