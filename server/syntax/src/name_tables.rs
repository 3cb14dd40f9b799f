//! Finds the tokens of a name without reading all the others.

use std::hash::BuildHasher;
use std::ops::Range;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{NodeId, TokenId, Tree};

/// What a table holds the definitions of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Item,
    /// By its opening brace.
    Region(TokenId),
    Op(NodeId),
}

/// Sorting a table costs as much as reading it so often, and an edit asks less.
const READS_BEFORE_SORTING: usize = 100;

#[derive(Debug)]
struct Table {
    /// Pairs of a name's hash and its token.
    entries: Vec<(u32, u32)>,
    reads: usize,
}

/// Each is made when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct NameTables(Mutex<FxHashMap<Owner, Table>>);

impl Table {
    fn tokens_with(&mut self, hash: u32) -> impl Iterator<Item = TokenId> {
        self.reads += 1;
        if self.reads == READS_BEFORE_SORTING {
            self.entries.sort_unstable();
        }
        let mut entries = &self.entries[..];
        if self.reads >= READS_BEFORE_SORTING {
            entries =
                &entries[entries.partition_point(|own| own.0 < hash)..entries.partition_point(|own| own.0 <= hash)];
        }
        entries.iter().filter(move |own| own.0 == hash).map(|own| own.1 as usize)
    }
}

impl Tree {
    /// Those of `candidates` that spell `name`, in order. With an `owner`, the candidates are read once and for all.
    pub(crate) fn namesakes(
        &self,
        owner: Option<Owner>,
        candidates: impl Iterator<Item = TokenId>,
        name: &str,
    ) -> Vec<TokenId> {
        let is_namesake = |token: &TokenId| self.token_text(*token) == name;
        let Some(owner) = owner else { return candidates.filter(is_namesake).collect() };
        let hash = |text: &str| FxBuildHasher.hash_one(text) as u32;
        let mut tables = self.name_tables.0.lock();
        let table = tables.entry(owner).or_insert_with(|| {
            let mut entries = Vec::new();
            candidates.for_each(|token| entries.push((hash(self.token_text(token)), token as u32)));
            Table { entries, reads: 0 }
        });
        table.tokens_with(hash(name)).filter(is_namesake).collect()
    }

    /// Those of `tokens` whose text is `spelling`, in order.
    pub fn tokens_spelt<'a>(&'a self, spelling: &'a str, tokens: Range<TokenId>) -> impl Iterator<Item = TokenId> {
        /// Where tokens are longer on average, as with weights, reading them is quicker than searching their text.
        const MAX_BYTES_PER_TOKEN: usize = 100;
        let span = if tokens.is_empty() { Default::default() } else { self.span(tokens.clone()) };
        let is_sparse = span.len() > MAX_BYTES_PER_TOKEN * tokens.len();
        let (read, searched) = if is_sparse { (tokens, Default::default()) } else { (0..0, span) };
        let ends_with_digit = spelling.ends_with(|last: char| last.is_ascii_digit());
        let starts = self.text.parts_in(searched).flat_map(move |(offset, text)| {
            // `%1` is the start of many other names.
            let goes_on = move |next: &u8| next.is_ascii_digit() || (next.is_ascii_alphabetic() && !ends_with_digit);
            let may_end = move |at: &usize| {
                spelling.ends_with('"') || !text.as_bytes().get(at + spelling.len()).is_some_and(goes_on)
            };
            memchr::memmem::find_iter(text.as_bytes(), spelling).filter(may_end).map(move |at| offset + at)
        });
        let found = starts.filter_map(|start| self.token_from(start).filter(|&own| self.range(own).start == start));
        read.chain(found).filter(move |&token| self.token_text(token) == spelling)
    }
}
