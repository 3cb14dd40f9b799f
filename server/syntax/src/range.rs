use std::ops::{Index, Range};

/// A half-open range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextRange {
    pub start: usize,
    pub end: usize,
}

impl TextRange {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn empty(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// The smallest range that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// Whether `offset` is inside or at either end, as a cursor would be.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }
}

impl From<TextRange> for Range<usize> {
    fn from(range: TextRange) -> Self {
        range.start..range.end
    }
}

impl Index<TextRange> for str {
    type Output = str;

    fn index(&self, range: TextRange) -> &str {
        &self[range.start..range.end]
    }
}

/// A change of text: `start..old_end` has become `start..new_end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub start: usize,
    pub old_end: usize,
    pub new_end: usize,
}

impl Edit {
    /// Where an offset outside the old range is afterwards. One at an insertion goes after it.
    pub fn moved(self, offset: usize) -> usize {
        if offset >= self.old_end { offset - self.old_end + self.new_end } else { offset }
    }

    /// Where `range` is afterwards, unless the edit is inside it or cuts into it.
    pub fn moved_range(self, range: TextRange) -> Option<TextRange> {
        let start = if range.end <= self.start { range.start } else { self.moved(range.start) };
        (range.end <= self.start || range.start >= self.old_end).then(|| TextRange::new(start, start + range.len()))
    }

    /// One edit for this one and then `later`.
    pub fn then(self, later: Self) -> Self {
        let end = self.new_end.max(later.old_end);
        Self {
            start: self.start.min(later.start),
            old_end: self.old_end + (end - self.new_end),
            new_end: later.moved(end),
        }
    }

    /// The same in a text that starts at `origin`, if the edit does not reach before that.
    pub fn seen_from(self, origin: usize) -> Option<Self> {
        Some(Self {
            start: self.start.checked_sub(origin)?,
            old_end: self.old_end - origin,
            new_end: self.new_end - origin,
        })
    }
}
