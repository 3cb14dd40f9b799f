//! A document's text, syntax and names at one moment.

use std::ops::Range;
use std::sync::Arc;

use dialects::Catalogue;
use parking_lot::Mutex;
use ropey::Rope;
use syntax::{Entry, NodeId, Source, TextRange, TokenId, Tree};

use crate::index::Index;
use crate::mentions::Mentions;
use crate::users::Users;

/// A token, in the item at a position in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub item: usize,
    pub token: TokenId,
}

/// A request can be answered from this on another thread, while edits go on.
#[derive(Clone)]
pub struct Contents {
    pub(crate) source: Source,
    pub(crate) index: Arc<Index>,
    pub(crate) catalogue: Arc<Catalogue>,
    /// All versions of the document share this, and it describes the latest.
    pub(crate) users: Arc<Mutex<Users>>,
}

impl Contents {
    pub fn rope(&self) -> &Rope {
        self.source.rope()
    }

    pub fn items(&self) -> &[Entry] {
        self.source.entries()
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The definition of the op at `node` of one of this document's trees.
    pub fn op(&self, tree: &Tree, node: NodeId) -> Option<&dialects::Op> {
        crate::symbols::catalogue_op(&self.catalogue, tree, node)
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    /// The other end of the container that `item` opens, or else `item`.
    pub fn end_of(&self, item: usize) -> usize {
        self.index.entries[item].body.and_then(|body| self.index.scopes[body].ends.last().copied()).unwrap_or(item)
    }

    /// The other end of the container that `item` closes, or else `item`.
    pub fn opening_of(&self, item: usize) -> usize {
        self.index.entries[item].body.map_or(item, |body| self.index.scopes[body].ends[0])
    }

    /// How many containers are around `item`.
    pub fn depth(&self, item: usize) -> usize {
        self.index.scopes_from(self.index.entries[item].scope).count() - 1
    }

    /// Whether the chunk that has `item` is for a GPU that is not NVIDIA's, whose address spaces have other numbers.
    pub fn is_for_other_vendor(&self, item: usize) -> bool {
        let mentions = self.index.chunk_of(item).mentions;
        mentions.contains(Mentions::OTHER_VENDOR) && !mentions.contains(Mentions::NVIDIA)
    }

    /// Whether the chunk at `offset` has an `expected-error` or the like.
    pub fn has_annotations(&self, offset: usize) -> bool {
        self.item_at(offset).is_some_and(|item| self.index.chunk_of(item).mentions.contains(Mentions::ANNOTATION))
    }

    /// Whether the braces add up in the chunk that has `item`.
    pub fn is_balanced(&self, item: usize) -> bool {
        self.source.is_balanced(self.start(self.chunk_around(item).start))
    }

    /// The items of the chunk that has `item`.
    pub fn chunk_around(&self, item: usize) -> Range<usize> {
        let index = self.index();
        let chunk = |entry: &crate::index::Entry| index.scopes[entry.scope].chunk;
        let own = chunk(&index.entries[item]);
        index.entries.partition_point(|entry| chunk(entry) < own)
            ..index.entries.partition_point(|entry| chunk(entry) <= own)
    }

    /// The items of each chunk.
    pub fn all_chunks(&self) -> impl Iterator<Item = Range<usize>> {
        let from = |item| (item < self.item_count()).then(|| self.chunk_around(item));
        std::iter::successors(from(0), move |chunk| from(chunk.end))
    }

    /// The items that overlap or touch `range`.
    pub fn items_in(&self, range: TextRange) -> Range<usize> {
        let first = self.item_at(range.start).unwrap_or(0);
        first..self.item_at(range.end).map_or(first, |last| last + 1)
    }

    /// Where an op or label is in the file. A container's range includes its body.
    pub fn node_range(&self, item: usize, node: NodeId) -> TextRange {
        let own = self.tree(item).node_range(node).shifted(self.start(item));
        match (item + 1..=self.end_of(item)).rfind(|&inner| !self.tree(inner).tokens().is_empty()) {
            Some(last) => TextRange::new(own.start, self.start(last) + self.tree(last).code_range().len()),
            None => own,
        }
    }

    /// The item that opens the container around `item`.
    pub fn container_of(&self, item: usize) -> Option<usize> {
        self.index().scopes[self.index().entries[item].scope].ends.first().copied()
    }

    pub fn item_count(&self) -> usize {
        self.source.entries().len()
    }

    pub fn tree(&self, item: usize) -> &Tree {
        &self.source.entries()[item].tree
    }

    /// Where the item starts in the file.
    pub fn start(&self, item: usize) -> usize {
        self.source.entries()[item].start
    }

    pub fn range(&self, place: Place) -> TextRange {
        self.tree(place.item).range(place.token).shifted(self.start(place.item))
    }

    pub fn item_at(&self, offset: usize) -> Option<usize> {
        let entries = self.source.entries();
        let starting = &entries[..entries.partition_point(|entry| entry.start <= offset)];
        starting.iter().rposition(|entry| !entry.tree.text().is_empty())
    }

    /// The token under a cursor.
    pub fn place_at(&self, offset: usize) -> Option<Place> {
        let item = self.item_at(offset)?;
        Some(Place { item, token: self.tree(item).token_at(offset - self.start(item))? })
    }
}
