//! Completion: the list, and how it is filtered and ordered.

mod attributes;
mod context;
mod fit;
mod names;
mod ops;
mod types;
mod values;

use analysis::{Contents, Oracle};
use syntax::{TextRange, TokenKind};

use crate::cursor::Cursor;

/// The client asks again as the user types, so a long list can be cut.
const MAX_COMPLETIONS: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Dialect,
    Op,
    Value,
    Block,
    Function,
    Module,
    Global,
    Type,
    Attribute,
    AttributeName,
    EnumCase,
    Keyword,
}

#[derive(Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// What to insert in place of the label, in LSP's snippet syntax.
    pub snippet: Option<String>,
    /// The name under which [`crate::documentation`] has more.
    pub topic: Option<String>,
    /// Lower is better. Equals keep the order in which they were offered.
    rank: u8,
}

#[derive(Debug)]
pub struct Completions {
    /// The word under the cursor, which may go on after it.
    pub replaces: TextRange,
    /// The best first.
    pub items: Vec<Completion>,
}

/// How well `label` matches what is typed, lower being better: as its start, a part, or scattered letters.
pub fn match_quality(typed: &str, label: &str) -> Option<u8> {
    let mut letters = label.bytes();
    typed.bytes().all(|wanted| letters.any(|own| own.eq_ignore_ascii_case(&wanted))).then_some(())?;
    let stem = typed.rsplit(['.', '%', '@', '^', '#', '!']).next().unwrap_or(typed);
    Some(if label.starts_with(typed) { 0 } else { 1 + u8::from(!label.contains(stem)) })
}

impl Completion {
    fn detail(&mut self, text: impl Into<String>) -> &mut Self {
        const MAX_DETAIL: usize = 120;
        self.detail = text.into();
        if self.detail.len() > MAX_DETAIL {
            self.detail.replace_range(self.detail.floor_char_boundary(MAX_DETAIL).., "…");
        }
        self
    }

    fn topic(&mut self, name: &str) -> &mut Self {
        self.topic = Some(name.into());
        self
    }

    fn demote(&mut self, by: u8) -> &mut Self {
        self.rank += by;
        self
    }
}

struct Completer<'a, 'o> {
    cursor: Cursor<'a>,
    oracle: &'a mut Oracle<'o>,
    /// In the item.
    replaces: TextRange,
    items: Vec<Completion>,
}

pub fn completions(contents: &Contents, offset: usize, oracle: &mut Oracle) -> Option<Completions> {
    let Some(cursor) = Cursor::at(contents, offset) else {
        return (contents.rope().len_bytes() == 0)
            .then(|| Completions { replaces: TextRange::default(), items: ops::in_empty_file(contents.catalogue()) });
    };
    let (start, replaces) = (contents.start(cursor.item), cursor.word());
    let mut completer = Completer { cursor, oracle, replaces, items: Vec::new() };
    completer.complete();
    let Completer { replaces, mut items, .. } = completer;
    items.sort_by_key(|item| item.rank);
    let mut seen = rustc_hash::FxHashSet::default();
    let items = items
        .into_iter()
        .filter(|item| seen.insert((item.label.clone(), item.kind as u8)))
        .take(MAX_COMPLETIONS)
        .collect();
    Some(Completions { replaces: replaces.shifted(start), items })
}

impl<'a> Completer<'a, '_> {
    fn typed(&self) -> &'a str {
        &self.cursor.tree.text()[self.replaces.start..self.cursor.offset]
    }

    /// `None` if it does not match what is typed.
    fn offer(&mut self, label: &str, kind: CompletionKind) -> Option<&mut Completion> {
        const RANKS_PER_QUALITY: u8 = 16;
        let rank = match_quality(self.typed(), label).filter(|_| !label.is_empty())? * RANKS_PER_QUALITY;
        self.items.push(Completion {
            label: label.into(),
            kind,
            detail: String::new(),
            snippet: None,
            topic: None,
            rank,
        });
        self.items.last_mut()
    }

    /// Completes between the quotes, if the cursor is in a string, and returns whether it is.
    fn enter_string(&mut self) -> bool {
        let is_string = self.cursor.typed_kind() == Some(TokenKind::String);
        if is_string {
            // An unclosed string runs to the end of its line.
            let (word, is_unclosed) = (self.cursor.word(), self.cursor.tree.is_unclosed(self.cursor.token));
            self.replaces = TextRange::new(word.start + 1, if is_unclosed { self.cursor.offset } else { word.end - 1 });
        }
        is_string
    }
}
