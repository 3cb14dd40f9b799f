//! An item's tokens. The versions of a large item share most of them, though an edit moves those after it.

use std::ops::Range;
use std::sync::Arc;

use crate::{Token, TokenId};

/// With more, finding a token would cost more than copying them all now and then.
const MAX_STRETCHES: usize = if cfg!(any(test, fuzzing)) { 12 } else { 64 };

#[derive(Clone, Debug)]
struct Stretch {
    first: TokenId,
    stored: Arc<Vec<Token>>,
    within: Range<usize>,
    /// Added to the stored offsets, with wrapping.
    shift: u32,
}

impl Stretch {
    fn tokens(&self) -> &[Token] {
        &self.stored[self.within.clone()]
    }
}

#[derive(Debug, Default)]
pub struct Tokens {
    stretches: Vec<Stretch>,
}

impl From<Vec<Token>> for Tokens {
    fn from(mut all: Vec<Token>) -> Self {
        all.shrink_to_fit();
        Self { stretches: vec![Stretch { first: 0, within: 0..all.len(), stored: Arc::new(all), shift: 0 }] }
    }
}

impl Tokens {
    pub fn len(&self) -> usize {
        self.stretches.last().map_or(0, |last| last.first + last.within.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, id: TokenId) -> Option<Token> {
        let stretch = match &self.stretches[..] {
            [only] => only,
            all => &all[all.partition_point(|own| own.first <= id).checked_sub(1)?],
        };
        Some(stretch.tokens().get(id - stretch.first)?.shifted(stretch.shift))
    }

    pub fn last(&self) -> Option<Token> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = Token> {
        self.among(0..self.len())
    }

    pub fn among(&self, ids: Range<TokenId>) -> impl Iterator<Item = Token> {
        self.clipped(ids).flat_map(|(own, within)| own.stored[within].iter().map(|token| token.shifted(own.shift)))
    }

    /// The stretches that have some of `ids`, each with where it stores those.
    fn clipped(&self, ids: Range<TokenId>) -> impl Iterator<Item = (&Stretch, Range<usize>)> {
        self.stretches.iter().filter_map(move |own| {
            let stored = |id: TokenId| own.within.start + id.saturating_sub(own.first).min(own.within.len());
            Some((own, stored(ids.start)..stored(ids.end))).filter(|(_, within)| !within.is_empty())
        })
    }

    /// How many tokens at the start are `is_before`.
    pub fn partition_point(&self, is_before: impl Fn(Token) -> bool) -> usize {
        let is_reached = |own: &Stretch| own.tokens().first().is_some_and(|first| is_before(first.shifted(own.shift)));
        self.stretches[..self.stretches.partition_point(is_reached)]
            .last()
            .map_or(0, |own| own.first + own.tokens().partition_point(|token| is_before(token.shifted(own.shift))))
    }

    /// Appends some of `other`, in whose text the offset `from` is at what is `to` here.
    pub(crate) fn extend(&mut self, other: &Self, ids: Range<TokenId>, from: usize, to: usize) {
        for (own, within) in other.clipped(ids) {
            let shift = own.shift.wrapping_add(to as u32).wrapping_sub(from as u32);
            self.stretches.push(Stretch { first: self.len(), stored: own.stored.clone(), within, shift });
        }
    }

    pub(crate) fn compacted(self) -> Self {
        if self.stretches.len() <= MAX_STRETCHES {
            return self;
        }
        let mut all = Vec::with_capacity(self.len());
        self.iter().for_each(|token| all.push(token));
        all.into()
    }
}

impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
