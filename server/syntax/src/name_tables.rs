//! Finds the tokens of a name without reading all the others.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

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

/// A table costs as much as this many searches without one, and an edit needs fewer.
const SEARCHES_BEFORE_TABLES: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct NameTables {
    /// Each is made when it is first needed, and holds sorted pairs of a name's hash and its token.
    tables: Mutex<FxHashMap<Owner, Vec<(u32, u32)>>>,
    searches: AtomicUsize,
}

impl Tree {
    /// Those of `candidates` that spell `name`, in order. With an `owner`, the candidates are read once and for all.
    pub(crate) fn namesakes(
        &self,
        owner: Option<Owner>,
        candidates: impl Iterator<Item = TokenId>,
        name: &str,
    ) -> Vec<TokenId> {
        let is_namesake = |&token: &TokenId| self.range(token).len() == name.len() && self.token_text(token) == name;
        let is_worth_it =
            |_: &Owner| self.name_tables.searches.fetch_add(1, Ordering::Relaxed) >= SEARCHES_BEFORE_TABLES;
        let Some(owner) = owner.filter(is_worth_it) else { return candidates.filter(is_namesake).collect() };
        let hash = |text: &str| FxBuildHasher.hash_one(text) as u32;
        let mut tables = self.name_tables.tables.lock();
        let table = tables.entry(owner).or_insert_with(|| {
            let mut table: Vec<_> = candidates.map(|token| (hash(self.token_text(token)), token as u32)).collect();
            table.sort_unstable();
            table
        });
        let wanted = hash(name);
        let from = &table[table.partition_point(|entry| entry.0 < wanted)..];
        from.iter().take_while(|entry| entry.0 == wanted).map(|entry| entry.1 as usize).filter(is_namesake).collect()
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
