//! An item's text. A large one is kept in parts, which its versions share, so that an edit copies only one of them.

use std::ops::{Bound, Deref, Index, RangeBounds};
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::{Edit, TextRange};

/// The least size of a part. Tests have small ones, so that short texts have several.
pub(crate) const PART_SIZE: usize = if cfg!(any(test, fuzzing)) { 64 } else { 512 << 10 };

#[derive(Clone, Debug)]
struct Part {
    start: usize,
    text: Arc<str>,
    hash: u128,
}

impl Part {
    fn new(start: usize, text: &str) -> Self {
        Self { start, text: text.into(), hash: xxh3_128(text.as_bytes()) }
    }

    fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Parts end between ops, so a token or an op can be had for nothing. The first use of a range that spans parts, or of
/// the whole as a `str`, copies all the text.
#[derive(Debug)]
pub struct Text {
    parts: Box<[Part]>,
    joined: OnceLock<Box<str>>,
}

impl Text {
    /// `cuts` are the offsets where a part may start, in order.
    pub(crate) fn new(text: &str, cuts: impl Iterator<Item = usize>) -> Self {
        let mut parts = Vec::with_capacity(1);
        push_parts(&mut parts, 0, text, cuts);
        Self { parts: parts.into(), joined: OnceLock::new() }
    }

    /// The first `length` bytes of the text after `edit`. `read` gives what is not shared with this one.
    pub(crate) fn edited<Cuts: Iterator<Item = usize>>(
        &self,
        edit: Edit,
        length: usize,
        read: impl Fn(TextRange) -> (String, Cuts),
    ) -> Self {
        let untouched = self.parts.iter().filter(|part| part.end() < edit.start || part.start > edit.old_end);
        let moved = untouched.map(|part| Part { start: edit.moved(part.start), ..part.clone() });
        let (mut parts, mut end) = (Vec::with_capacity(self.parts.len()), 0);
        for part in moved.take_while(|part| part.end() <= length).map(Some).chain([None]) {
            let gap = TextRange::new(end, part.as_ref().map_or(length, |part| part.start));
            if !gap.is_empty() {
                let (text, cuts) = read(gap);
                push_parts(&mut parts, gap.start, &text, cuts);
            }
            end = part.as_ref().map_or(length, Part::end);
            parts.extend(part);
        }
        Self { parts: parts.into(), joined: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, Part::end)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn part_at(&self, offset: usize) -> usize {
        self.parts.partition_point(|part| part.start <= offset) - 1
    }

    /// `range` as several texts, each with its offset. This never copies.
    pub fn parts_in(&self, range: TextRange) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.parts[self.part_at(range.start)..=self.part_at(range.end)].iter().map(move |part| {
            let (start, end) = (range.start.max(part.start), range.end.min(part.end()));
            (start, &part.text[start - part.start..end - part.start])
        })
    }

    /// Whether one of its lines has `needle`.
    pub fn has(&self, needle: &str) -> bool {
        self.parts.iter().any(|part| memchr::memmem::find(part.text.as_bytes(), needle.as_bytes()).is_some())
    }

    /// Of the first `length` bytes. Equal hashes mean equal texts, but texts in other parts have other hashes.
    pub(crate) fn hash(&self, length: usize) -> u128 {
        let (whole, [last, ..]) = self.parts.split_at(self.part_at(length)) else { unreachable!() };
        let rest = xxh3_128(&last.text.as_bytes()[..length - last.start]);
        if whole.is_empty() {
            return rest;
        }
        let mut hasher = Xxh3Default::new();
        whole.iter().map(|part| part.hash).chain([rest]).for_each(|hash| hasher.update(&hash.to_le_bytes()));
        hasher.digest128()
    }
}

fn push_parts(parts: &mut Vec<Part>, offset: usize, text: &str, cuts: impl Iterator<Item = usize>) {
    let mut start = 0;
    for cut in cuts.map(|cut| cut - offset).take_while(|&cut| cut + PART_SIZE <= text.len()) {
        if cut - start >= PART_SIZE {
            parts.push(Part::new(offset + start, &text[start..cut]));
            start = cut;
        }
    }
    parts.push(Part::new(offset + start, &text[start..]));
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match &*self.parts {
            [only] => &only.text,
            all => self.joined.get_or_init(|| all.iter().map(|part| &*part.text).collect::<Vec<_>>().concat().into()),
        }
    }
}

impl Index<TextRange> for Text {
    type Output = str;

    #[inline]
    fn index(&self, range: TextRange) -> &str {
        let part = if let [only] = &*self.parts { only } else { &self.parts[self.part_at(range.start)] };
        if range.end <= part.end() {
            &part.text[range.start - part.start..range.end - part.start]
        } else {
            &self.deref()[range]
        }
    }
}

impl<Range: RangeBounds<usize>> Index<Range> for Text {
    type Output = str;

    fn index(&self, range: Range) -> &str {
        let offset = |bound: Bound<&usize>, otherwise| match bound {
            Bound::Included(&offset) | Bound::Excluded(&offset) => offset,
            Bound::Unbounded => otherwise,
        };
        let last = usize::from(matches!(range.end_bound(), Bound::Included(_)));
        &self[TextRange::new(offset(range.start_bound(), 0), offset(range.end_bound(), self.len()) + last)]
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
