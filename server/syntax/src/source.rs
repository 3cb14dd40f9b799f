//! A document's text and its items, kept in step incrementally.
//!
//! Each item remembers all that its cut depended on. It is reused only when none of that has changed, so the items
//! after any edits equal those of a fresh parse.

use std::cmp::Ordering;
use std::sync::Arc;

use ropey::Rope;

use crate::chunks::{self, Section};
use crate::item::{self, Cut, Frame, Surroundings};
use crate::{Edit, IsContainer, ItemKind, Text, TextRange, Tree, splice};

/// Containers nested deeper than this stay whole, which bounds the context of a unit.
const MAX_CONTAINER_DEPTH: usize = 16;
const SMALLEST_WINDOW: usize = 8 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// An item and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub start: usize,
    pub tree: Arc<Tree>,
    // What follows is read for every item on every edit, so it is kept here and not behind the pointer.
    kind: ItemKind,
    length: usize,
    indent: Option<u16>,
    /// How many of the chunk's missing closing braces the item accounts for.
    unclosed: i32,
    around: Surroundings,
    next_at_line_start: bool,
    /// How many bytes the cut read, and whether that brought it to the end of its chunk.
    read: usize,
    read_to_end: bool,
    missing_braces: Option<Ordering>,
}

#[derive(Clone)]
pub struct Source {
    rope: Rope,
    sections: Vec<Section>,
    chunks: Vec<Section>,
    entries: Vec<Entry>,
    /// During a cut, the earlier entries that no edit reached. The two vectors take turns, so no edit allocates one.
    untouched: Vec<Entry>,
    /// All that has changed since the last cut.
    damage: Option<Edit>,
    is_container: IsContainer,
}

impl Source {
    /// `text` must be under 4 GiB.
    pub fn new(text: String, is_container: IsContainer) -> Self {
        let (rope, sections) = (Rope::from_str(&text), chunks::scan(&text));
        let mut source = Self {
            rope,
            sections,
            chunks: Vec::new(),
            entries: Vec::new(),
            untouched: Vec::new(),
            damage: None,
            is_container,
        };
        source.cut(Window { start: 0, text }, None);
        source
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    /// The items as of the last [`Source::recut`].
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether the chunk at `offset` has as many closing braces as opening ones.
    pub fn is_balanced(&self, offset: usize) -> bool {
        self.chunks[self.chunks.partition_point(|chunk| chunk.start <= offset) - 1].balance == 0
    }

    /// Changes the text. `range` must lie on character boundaries.
    pub fn replace(&mut self, range: TextRange, text: &str) {
        let start = self.rope.line_to_byte(self.rope.byte_to_line(range.start));
        let end = self.rope.line_to_byte(self.rope.byte_to_line(range.end) + 1);
        let before = self.scan(start, end);
        let chars = self.rope.byte_to_char(range.start)..self.rope.byte_to_char(range.end);
        self.rope.remove(chars.clone());
        self.rope.insert(chars.start, text);
        if let ([old], [new]) = (&before[..], &self.scan(start, end + text.len() - range.len())[..]) {
            let edited = self.sections.partition_point(|section| section.start <= range.start) - 1;
            self.sections[edited].balance += new.balance - old.balance;
            for section in &mut self.sections[edited + 1..] {
                section.start = section.start + text.len() - range.len();
            }
        } else {
            self.sections = self.scan(0, self.rope.len_bytes());
        }
        let edit = Edit { start: range.start, old_end: range.end, new_end: range.start + text.len() };
        self.damage = Some(self.damage.map_or(edit, |earlier| earlier.then(edit)));
    }

    fn scan(&self, start: usize, end: usize) -> Vec<Section> {
        chunks::scan(&String::from(self.rope.byte_slice(start..end)))
    }

    /// Brings the items up to date with the text. Returns what has changed since the last time.
    pub fn recut(&mut self) -> Option<Edit> {
        let damage = self.damage.take()?;
        let edited = self.entries[..self.entries.partition_point(|entry| entry.start <= damage.start)].iter().rev();
        // An item reads a little of the next one.
        let edited = edited.take(2).cloned().collect::<Vec<_>>();
        std::mem::swap(&mut self.entries, &mut self.untouched);
        self.untouched.retain_mut(|entry| {
            let is_after = entry.start >= damage.old_end;
            if is_after {
                entry.start = entry.start + damage.new_end - damage.old_end;
            }
            is_after || entry.start + entry.read <= damage.start
        });
        self.cut(Window { start: 0, text: String::new() }, Some((damage, &edited)));
        Some(damage)
    }

    /// The old entries that come with an edit may be spliced.
    fn cut(&mut self, mut window: Window, edited: Option<(Edit, &[Entry])>) {
        let mut untouched = self.untouched.drain(..).peekable();
        self.chunks = chunks::chunks(&self.sections, &self.rope);
        for (number, chunk) in self.chunks.iter().enumerate() {
            let end = self.chunks.get(number + 1).map_or(self.rope.len_bytes(), |next| next.start);
            let mut state = ChunkState::new(chunk);
            if number == 0 && self.rope.get_char(0) == Some(BYTE_ORDER_MARK) {
                self.entries.push(state.filler(ItemKind::Blank, BYTE_ORDER_MARK.into()));
                state.position = BYTE_ORDER_MARK.len_utf8();
            }
            while state.position < end {
                while untouched.next_if(|entry| entry.start < state.position).is_some() {}
                let entry = untouched.next_if(|entry| state.fits(entry, end)).unwrap_or_else(|| {
                    // The edited item probably ends where the next untouched one starts.
                    let likely_end = untouched.peek().map_or(end, |next| next.start);
                    let spliced = edited.and_then(|(edit, old)| {
                        let old = old.iter().find(|old| old.start == state.position)?;
                        state.splice(old, edit, &self.rope, end, self.is_container)
                    });
                    let cut =
                        spliced.unwrap_or_else(|| window.cut(&self.rope, &state, likely_end, end, self.is_container));
                    state.entry(cut, end)
                });
                state.advance(&entry);
                self.entries.push(entry);
            }
            self.entries.extend(state.containers.iter().map(|_| state.filler(ItemKind::Close, String::new())));
        }
    }
}

/// How far a chunk has been cut.
struct ChunkState {
    position: usize,
    separator: Option<ItemKind>,
    at_line_start: bool,
    containers: Vec<Frame>,
    missing_braces: i32,
}

impl ChunkState {
    fn new(chunk: &Section) -> Self {
        let Section { start: position, separator, balance: missing_braces } = *chunk;
        Self { position, separator, at_line_start: true, containers: Vec::new(), missing_braces }
    }

    fn around(&self) -> Surroundings {
        Surroundings {
            separator: self.separator,
            at_line_start: self.at_line_start,
            container: self.containers.last().copied(),
            may_nest: self.containers.len() < MAX_CONTAINER_DEPTH,
        }
    }

    fn fits(&self, entry: &Entry, chunk_end: usize) -> bool {
        let read_end = entry.start + entry.read;
        entry.start == self.position
            && entry.read > 0
            && entry.around == self.around()
            && entry.missing_braces.is_none_or(|missing| missing == self.missing_braces.cmp(&0))
            && if entry.read_to_end { read_end == chunk_end } else { read_end < chunk_end }
    }

    fn splice(&self, old: &Entry, edit: Edit, rope: &Rope, chunk_end: usize, is_container: IsContainer) -> Option<Cut> {
        let likely_end = edit.moved(old.start + old.read).max(edit.new_end) + SMALLEST_WINDOW;
        let end = rope.char_to_byte(rope.byte_to_char(likely_end.min(chunk_end)));
        let cut = |text: &str| item::cut(text, self.around(), self.missing_braces.cmp(&0), is_container);
        let was_plain = old.missing_braces.is_none();
        splice::reparse(
            &old.tree,
            was_plain,
            edit.seen_from(old.start)?,
            rope.byte_slice(old.start..end),
            end == chunk_end,
            cut,
        )
    }

    fn entry(&self, cut: Cut, chunk_end: usize) -> Entry {
        let Cut { tree, next_at_line_start, read_to, depends_on_balance } = cut;
        let unclosed = match tree.kind {
            ItemKind::Open => 0,
            ItemKind::Close => tree.tokens().is_empty().into(),
            _ => tree.footing.balance,
        };
        Entry {
            start: self.position,
            kind: tree.kind,
            length: tree.text().len(),
            indent: tree.tokens().get(0).and_then(|first| first.indent()),
            unclosed,
            around: self.around(),
            next_at_line_start,
            read: read_to.min(chunk_end - self.position),
            read_to_end: read_to >= chunk_end - self.position,
            missing_braces: depends_on_balance.then_some(self.missing_braces.cmp(&0)),
            tree: Arc::new(tree),
        }
    }

    /// An item without tokens. It has read nothing, and so is never reused.
    fn filler(&self, kind: ItemKind, text: String) -> Entry {
        let tree =
            Tree::new(kind, Text::new(&text, std::iter::empty()), Default::default(), Vec::new(), Default::default());
        self.entry(Cut { tree, next_at_line_start: true, read_to: 0, depends_on_balance: false }, self.position)
    }

    fn advance(&mut self, entry: &Entry) {
        self.position += entry.length;
        self.separator = None;
        self.at_line_start = entry.next_at_line_start;
        self.missing_braces -= entry.unclosed;
        if entry.kind == ItemKind::Close {
            self.containers.pop();
        } else if let Some(frame) = self.containers.last_mut() {
            frame.has_indented_body |= entry.indent > frame.indent;
        }
        if entry.kind == ItemKind::Open {
            self.containers.push(Frame { indent: entry.indent, has_indented_body: false });
        }
    }
}

/// A contiguous copy of part of the rope.
struct Window {
    start: usize,
    text: String,
}

impl Window {
    /// Cuts the next item, widening the window until the cut no longer reaches its edge.
    fn cut(
        &mut self,
        rope: &Rope,
        state: &ChunkState,
        likely_end: usize,
        end: usize,
        is_container: IsContainer,
    ) -> Cut {
        let position = state.position;
        loop {
            let available = (self.start + self.text.len()).min(end).max(position);
            if available > position {
                let text = &self.text[position - self.start..available - self.start];
                let cut = item::cut(text, state.around(), state.missing_braces.cmp(&0), is_container);
                if cut.read_to < text.len() || available == end {
                    return cut;
                }
            }
            let wanted = likely_end.max(position + 4 * (available - position)) + SMALLEST_WINDOW;
            let wanted = rope.char_to_byte(rope.byte_to_char(wanted.min(end)));
            *self = Self { start: position, text: rope.byte_slice(position..wanted).into() };
        }
    }
}
