//! What must hold for any text. Each function is a fuzz target.

use std::sync::Arc;

use analysis::{Document, Goal, Judge, Unit, Worker};
use syntax::{TextRange, Tree, tokenize};

pub fn lexer(text: &str) {
    let mut end = 0;
    for range in tokenize(text).map(|token| token.range()) {
        assert!(end <= range.start && !range.is_empty() && !text[range].contains(['\n', '\r']));
        let is_trivia =
            |line: &str| line.split("//").next().is_some_and(|own| own.trim_matches([' ', '\t', '\0']).is_empty());
        assert!(text[end..range.start].split(['\n', '\r']).all(is_trivia));
        end = range.end;
    }
    let by_line =
        text.split(['\n', '\r']).flat_map(|line| tokenize(line).map(|token| (token.kind, &line[token.range()])));
    assert!(by_line.eq(tokenize(text).map(|token| (token.kind, &text[token.range()]))));
}

/// Accepts everything, so that only our own findings are made.
struct Lenient;

impl Worker for Lenient {
    fn ask(&mut self, _: &ir::Request) -> Result<ir::Response, ir::Failure> {
        Ok(ir::Response::default())
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

fn judge(document: &mut Document, take: fn(&mut Document) -> Vec<Arc<Unit>>) {
    for unit in take(document) {
        let verdict = Judge::default().verdict(&unit, Goal::Verdict, &mut Lenient, &mut drop).unwrap();
        document.record(unit.fingerprint, verdict);
    }
    for found in document.diagnostics() {
        assert!(document.rope().get_byte_slice(found.range.start..found.range.end).is_some(), "{found:?}");
        assert!(!found.message.contains("internal error"));
    }
}

fn trees(document: &Document) -> impl Iterator<Item = &Tree> {
    document.items().iter().map(|item| &*item.tree)
}

pub fn parser(text: &str) {
    let mut document = Document::new(text.into());
    assert_eq!(trees(&document).map(|tree| &tree.text()[..]).collect::<String>(), text);
    for tree in trees(&document) {
        for node in tree.nodes() {
            let around = node.parent().map_or(0..tree.tokens().len(), |parent| tree.node(parent).tokens());
            assert!(
                around.contains(&node.tokens().start) && node.tokens().end <= around.end && !node.tokens().is_empty()
            );
        }
        for (token, definition) in (0..tree.tokens().len()).filter_map(|own| Some((own, tree.definition(own)?))) {
            assert!(tree.occurrences(definition).any(|found| found == token));
        }
    }
    judge(&mut document, Document::take_units);
}

/// A line `¦START LENGTH TEXT` is an edit of the text above the first such line. `¶` is a line break in it.
pub fn recut(input: &str) {
    let mut parts = input.split("\n¦");
    let mut text = parts.next().unwrap_or_default().to_owned();
    let mut document = Document::new(text.clone());
    judge(&mut document, Document::take_units);
    for (number, edit) in parts.take(8).enumerate() {
        let mut fields = edit.splitn(3, ' ');
        let [start, length] =
            [(); 2].map(|()| fields.next().and_then(|own| own.parse::<u16>().ok()).map_or(0, usize::from));
        let [start, end] = [start, start + length].map(|offset| text.floor_char_boundary(offset));
        let typed = fields.next().unwrap_or_default().replace('¶', "\n");
        text.replace_range(start..end, &typed);
        document.replace(TextRange::new(start, end), &typed);
        if number % 3 != 1 {
            document.commit();
            judge(&mut document, Document::take_quick_units);
        }
    }
    document.commit();
    let mut fresh = Document::new(text);
    assert!(trees(&document).eq(trees(&fresh)));
    [&mut document, &mut fresh].into_iter().for_each(|own| judge(own, Document::take_units));
    assert_eq!(document.diagnostics(), fresh.diagnostics());
}

pub fn formatter(text: &str) {
    let format = |text: &str| {
        let (mut formatted, found) =
            (text.to_owned(), ide::format(&Document::new(text.into()), TextRange::new(0, text.len())));
        found.edits.iter().rev().for_each(|(range, new)| formatted.replace_range(range.start..range.end, new));
        (formatted, found.faults)
    };
    let (once, faults) = format(text);
    assert_eq!(once.replace([' ', '\t', '\0'], ""), text.replace([' ', '\t', '\0'], ""));
    assert!(
        tokenize(&once).map(|token| &once.as_str()[token.range()]).eq(tokenize(text).map(|token| &text[token.range()]))
    );
    // Next to text that does not parse, where an op ends can depend on the layout.
    assert!(!faults.is_empty() || format(&once).0 == once);
}

#[test]
fn each_find_passes_every_target() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/finds")).unwrap() {
        let path = entry.unwrap().path();
        println!("{}", path.display());
        let text = std::fs::read_to_string(path).unwrap();
        [lexer, parser, recut, formatter].iter().for_each(|target| target(&text));
    }
}
