//! Semantic tokens. Each item's are kept with its tree, so an edit costs only the items that it changed.

use std::sync::Arc;

use ide::{Highlight, Role};
use rustc_hash::FxHashMap;
use syntax::{TextRange, Tree};
use tower_lsp_server::gen_lsp_types::*;

use crate::lsp::convert::View;

const TYPES: [&str; 11] = [
    "method",
    "variable",
    "parameter",
    "label",
    "function",
    "namespace",
    "type",
    "macro",
    "property",
    "enumMember",
    "keyword",
];
const MODIFIERS: [&str; 2] = ["declaration", "static"];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(String::from).into(),
        token_modifiers: MODIFIERS.map(String::from).into(),
    }
}

fn encode(found: Highlight, Distance(delta_line, delta_start): Distance, length: u32) -> SemanticToken {
    let token_type = match found.role {
        Role::Op => 0,
        Role::Value | Role::Global => 1,
        Role::Argument => 2,
        Role::Block => 3,
        Role::Function => 4,
        Role::Module => 5,
        Role::Type => 6,
        Role::Attribute => 7,
        Role::AttributeName => 8,
        Role::EnumCase => 9,
        Role::Keyword => 10,
    };
    let token_modifiers_bitset = u32::from(found.is_definition) | u32::from(found.role == Role::Global) << 1;
    SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset }
}

/// Lines, and then columns from the start of the last of them, or from where the stretch began if there are none.
#[derive(Clone, Copy, Default)]
struct Distance(u32, u32);

impl Distance {
    fn of(text: &str, counts_bytes: bool) -> Self {
        let last = text.bytes().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |at| at + 1);
        let lines = if last == 0 { 0 } else { text.matches(['\n', '\r']).count() - text.matches("\r\n").count() };
        let line = &text[last..];
        Self(
            lines as u32,
            if counts_bytes || line.is_ascii() { line.len() } else { line.encode_utf16().count() } as u32,
        )
    }

    fn then(self, next: Self) -> Self {
        if next.0 == 0 { Self(self.0, self.1 + next.1) } else { Self(self.0 + next.0, next.1) }
    }
}

/// The tokens of an item, the first of them counted from its start.
struct Run {
    tokens: Vec<SemanticToken>,
    /// From the start of the last token to the end of the item.
    rest: Distance,
}

impl Run {
    fn new(tree: &Tree, counts_bytes: bool) -> Self {
        let (mut last, measure) = (0, |start, end| Distance::of(&tree.text()[start..end], counts_bytes));
        let each = |found: Highlight| {
            let TextRange { start, end } = found.range;
            encode(found, measure(std::mem::replace(&mut last, start), start), measure(start, end).1)
        };
        let tokens = ide::highlight(tree, 0..tree.tokens().len()).map(each).collect();
        Self { tokens, rest: measure(last, tree.text().len()) }
    }
}

fn join<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<SemanticToken> {
    let (mut all, mut before) = (Vec::new(), Distance::default());
    for run in runs {
        if let [first, rest @ ..] = &run.tokens[..] {
            let Distance(delta_line, delta_start) =
                std::mem::take(&mut before).then(Distance(first.delta_line, first.delta_start));
            all.push(SemanticToken { delta_line, delta_start, ..*first });
            all.extend_from_slice(rest);
        }
        before = before.then(run.rest);
    }
    all
}

pub fn in_range(view: View, range: Range) -> Option<SemanticTokens> {
    let (range, contents) = (view.text_range(range), view.document);
    let (mut last, mut data) = (Position::default(), Vec::new());
    for item in contents.items_in(range) {
        let (tree, start) = (contents.tree(item), contents.start(item));
        let own = TextRange::new(range.start.saturating_sub(start), range.end - start);
        let overlaps = |found: &Highlight| found.range.start < own.end && own.start < found.range.end;
        for found in ide::highlight(tree, tree.tokens_in(own)).filter(overlaps) {
            let Range { start, end } = view.range(found.range.shifted(start));
            let column = if start.line == last.line { last.character } else { 0 };
            data.push(encode(
                found,
                Distance(start.line - last.line, start.character - column),
                end.character - start.character,
            ));
            last = start;
        }
    }
    Some(SemanticTokens { result_id: None, data })
}

/// What the client was last sent for a document.
#[derive(Default)]
pub struct Sent {
    number: u64,
    runs: Vec<(Arc<Tree>, Arc<Run>)>,
}

impl Sent {
    fn tokens(&self) -> Vec<SemanticToken> {
        join(self.runs.iter().map(|(_, run)| &**run))
    }

    pub fn full(&mut self, view: View) -> SemanticTokens {
        let known: FxHashMap<_, _> = self.runs.iter().map(|(tree, run)| (Arc::as_ptr(tree), run)).collect();
        let run = |entry: &syntax::Entry| {
            let run = known.get(&Arc::as_ptr(&entry.tree)).map(|&run| run.clone());
            (entry.tree.clone(), run.unwrap_or_else(|| Arc::new(Run::new(&entry.tree, view.preferences.counts_bytes))))
        };
        *self = Self { number: self.number + 1, runs: view.document.items().iter().map(run).collect() };
        SemanticTokens { result_id: Some(self.number.to_string()), data: self.tokens() }
    }

    pub fn delta(&mut self, view: View, previous: &str) -> SemanticTokensDeltaResponse {
        const NUMBERS: usize = 5;
        let old = (previous == self.number.to_string()).then(|| self.tokens());
        let new = self.full(view);
        let Some(old) = old else { return new.into() };
        let start = old.iter().zip(&new.data).take_while(|(old, new)| old == new).count();
        let kept =
            old[start..].iter().rev().zip(new.data[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        let (deleted, inserted) = (old.len() - start - kept, &new.data[start..new.data.len() - kept]);
        let numbers = |own: &SemanticToken| {
            [own.delta_line, own.delta_start, own.length, own.token_type, own.token_modifiers_bitset]
        };
        let edit = (deleted + inserted.len() > 0).then(|| SemanticTokensEdit {
            start: (start * NUMBERS) as u32,
            delete_count: (deleted * NUMBERS) as u32,
            data: Some(inserted.iter().flat_map(numbers).collect()),
        });
        SemanticTokensDelta { result_id: new.result_id, edits: Vec::from_iter(edit) }.into()
    }
}
