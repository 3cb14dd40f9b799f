//! Indents one item.
//!
//! Ops, labels, closing braces and comments go where their nesting puts them. The further lines of an op keep their place
//! relative to it, since both people and MLIR's printers align them in many ways.

use analysis::Contents;
use syntax::{ItemKind, NodeId, NodeKind, Region, TextRange, TokenId, TokenKind, Tree, closer_of};

use super::STEP;
use super::spacing::Habits;

/// Words that start a line level with their op, as MLIR prints them.
const LEVEL_WORDS: [&str; 4] = ["case", "default", "else", "do"];
/// Words that people indent, where nothing says how far.
const CLAUSE_WORDS: [&str; 11] = [
    "args",
    "attributes",
    "blocks",
    "clusters",
    "ins",
    "iter_args",
    "kernel",
    "outs",
    "private",
    "threads",
    "workgroup",
];

/// The indentation of a line, before and after.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    old: usize,
    new: usize,
    /// It is outside the lines to format, so it will not really move.
    is_skipped: bool,
}

pub struct Layout<'a> {
    pub edits: Vec<(TextRange, String)>,
    /// The first token that is not matched.
    pub fault: Option<TokenId>,
    tree: &'a Tree,
    start: usize,
    /// Only these lines of the file are changed, and only the ops on them are read.
    lines: TextRange,
    /// The line of the last token that was placed.
    line: Line,
    /// How many spaces may end the line after that token.
    spare_spaces: usize,
}

impl<'a> Layout<'a> {
    pub fn of(contents: &'a Contents, item: usize, lines: TextRange) -> Self {
        let (tree, indent) = (contents.tree(item), STEP * contents.depth(item));
        let fault = tree.stray_braces.first().copied().or(tree.too_deep);
        let line = Line { old: indent, new: indent, is_skipped: false };
        let mut layout =
            Self { edits: Vec::new(), fault, tree, start: contents.start(item), lines, line, spare_spaces: 0 };
        for root in tree.roots() {
            // A module in the generic form may have a label, which is an item of its own.
            let (first, node) = (tree.node(root).tokens().start, tree.node(root));
            let is_label =
                tree.kind(first) == TokenKind::Block && contents.container_of(item).is_some_and(|own| own + 1 == item);
            if tree.kind == ItemKind::Op && node.name().is_none() && !is_label {
                layout.fault.get_or_insert(first);
            }
            layout.node(root, if is_label { indent.saturating_sub(STEP) } else { indent });
        }
        let next = (item + 1..contents.item_count()).find(|&next| contents.tree(next).kind != ItemKind::Blank);
        let depth =
            next.map_or(0, |next| contents.depth(next) + usize::from(contents.tree(next).kind == ItemKind::Close));
        layout.gap(tree.tokens().len(), next.is_none().then_some(0), STEP * depth);
        layout
    }

    fn replace(&mut self, range: TextRange, spaces: usize) {
        let (old, range) = (&self.tree.text()[range], range.shifted(self.start));
        if (old.len() != spaces || old.contains(['\t', '\0'])) && self.lines.cover(range) == self.lines {
            self.edits.push((range, " ".repeat(spaces)));
        }
    }

    /// Tidies the lines before `token`, and gives its own line `indent`.
    fn gap(&mut self, token: TokenId, indent: Option<usize>, comment_indent: usize) {
        let (tree, gap) = (self.tree, self.tree.gap_before(token));
        for line in tree.lines_in(gap) {
            let text = &tree.text()[line];
            // To MLIR, a NUL is white space too.
            let blank = TextRange::new(line.start, line.end - text.trim_start_matches([' ', '\t', '\0']).len());
            let (follows_code, is_last, is_comment) =
                (line.start == gap.start && token > 0, line.end == gap.end, blank != line);
            match indent {
                _ if is_comment && !text[blank.len()..].starts_with("//") => {}
                _ if follows_code && is_comment && blank.is_empty() => self.replace(blank, 1),
                _ if follows_code && is_comment => {}
                _ if is_comment => self.replace(blank, comment_indent),
                Some(_) if follows_code && is_last && token == tree.tokens().len() => self.replace(blank, 0),
                Some(indent) if is_last && !follows_code => self.replace(blank, indent),
                _ if is_last => {}
                _ if follows_code && blank.len() <= self.spare_spaces && !text.contains('\t') => {}
                _ => self.replace(blank, 0),
            }
        }
    }

    /// Puts `token` at `indent`, if it starts a line.
    fn place(&mut self, token: TokenId, indent: usize, comment_indent: usize) {
        if let Some(old) = self.tree.token(token).indent() {
            self.gap(token, Some(indent), comment_indent);
            self.line = Line {
                old: old.into(),
                new: indent,
                is_skipped: self.start + self.tree.range(token).start < self.lines.start,
            };
        }
    }

    fn node(&mut self, id: NodeId, indent: usize) {
        let (tree, node) = (self.tree, self.tree.node(id));
        let first = node.tokens().start;
        // A comment that was further in than a label is about the block above it.
        let ends_block = node.kind == NodeKind::Label && {
            let mut comments =
                tree.lines_in(tree.gap_before(first)).skip(1).filter_map(|line| tree.text()[line].find("//"));
            comments.next().is_some_and(|column| Some(column) > tree.token(first).indent().map(usize::from))
        };
        self.place(first, indent, indent + STEP * usize::from(ends_block));
        let (habits, own_line) = (Habits::of(tree, id), self.line);
        let (mut open, mut open_lines, mut regions) = (Vec::new(), Vec::new(), node.regions.iter().peekable());
        let mut token = first;
        while token < node.tokens().end {
            let is_verbatim = open.iter().any(|&bracket| is_foreign_body(tree, bracket));
            if token > first && !is_verbatim {
                if tree.token(token).starts_line() {
                    let indent =
                        self.continuation(token, own_line, open.last().copied().zip(open_lines.last().copied()));
                    let is_closer =
                        open.last().is_some_and(|&last| closer_of(tree.kind(last)) == Some(tree.kind(token)));
                    self.place(token, indent, indent + STEP * usize::from(is_closer));
                } else if let Some(spaces) = habits.spaces_before(token, &open) {
                    self.replace(tree.gap_before(token), spaces);
                }
            }
            if let Some(region) = regions.next_if(|region| region.tokens.start == token) {
                self.region(region, own_line);
                token = region.tokens.end;
            } else {
                if tree.is_unclosed(token) || (!tree.track_bracket(&mut open, token) && tree.kind != ItemKind::Close) {
                    self.fault.get_or_insert(token);
                }
                open_lines.resize(open.len(), self.line);
                token += 1;
            }
            self.spare_spaces = habits.spare_spaces(token - 1);
        }
        let unclosed = open.iter().find(|&&bracket| tree.kind(bracket) != TokenKind::Less);
        self.fault = self.fault.or(unclosed.copied().filter(|_| tree.kind != ItemKind::Open));
    }

    /// The indentation of a further line of the op on `op_line`, inside `bracket` if there is one.
    fn continuation(&self, token: TokenId, op_line: Line, bracket: Option<(TokenId, Line)>) -> usize {
        let (tree, mut anchor) = (self.tree, bracket.map_or(op_line, |(_, line)| line));
        anchor.new = if anchor.is_skipped { anchor.old } else { anchor.new };
        let old = usize::from(tree.token(token).indent().unwrap_or(0));
        let (kind, text, has_moved) = (tree.kind(token), tree.token_text(token), anchor.old != anchor.new);
        let is_level = match bracket {
            Some((opener, _)) => closer_of(tree.kind(opener)) == Some(kind),
            None => kind == TokenKind::LeftBrace || (kind == TokenKind::Word && !CLAUSE_WORDS.contains(&text)),
        };
        // MLIR's own layout is the only one in use for these.
        let is_case = bracket.is_some()
            && tree.kind(token + 1) == TokenKind::Colon
            && (text == "default" || tree.kind(token + 2) == TokenKind::Block);
        let is_fixed = tree.kind == ItemKind::Resources
            || (has_moved && (is_case || LEVEL_WORDS.contains(&text) || (bracket.is_some() && is_level)));
        if !is_fixed && (old > anchor.old || (old >= op_line.old && !has_moved)) {
            anchor.new + old - anchor.old
        } else {
            anchor.new + if is_level { 0 } else { STEP }
        }
    }

    fn region(&mut self, region: &Region, op_line: Line) {
        let (tree, close) = (self.tree, region.tokens.end - 1);
        // As in `linalg.reduce`, a region may be indented from a further line of its op.
        let follows_line = tree.token(close).indent().map(usize::from) == Some(self.line.old)
            && (self.line.old > op_line.old
                || tree.kind_before(region.tokens.start) == TokenKind::RightParen
                    && self.line_starts_list(region.tokens.start));
        let base = if region.closed && follows_line { self.line.new } else { op_line.new };
        let range = |child: &NodeId| tree.node_range(*child).shifted(self.start);
        let first = region.children.partition_point(|child| range(child).end < self.lines.start);
        let end = region.children.partition_point(|child| range(child).start <= self.lines.end);
        self.spare_spaces = if first == 0 { 0 } else { usize::MAX };
        // The op after the last has the comments before it.
        for &child in &region.children[first..region.children.len().min(end + 1)] {
            self.node(child, if tree.node(child).kind == NodeKind::Label { base } else { base + STEP });
        }
        if region.closed {
            self.place(close, base, base + STEP);
        } else {
            self.fault.get_or_insert(region.tokens.start);
        }
    }

    fn line_starts_list(&self, token: TokenId) -> bool {
        let first = (0..=token).rev().find(|&earlier| self.tree.token(earlier).starts_line());
        first.is_some_and(|first| self.tree.kind(first) == TokenKind::LeftParen)
    }
}

/// MLIR keeps the body of a type or attribute that it does not know as a string, spaces and all.
fn is_foreign_body(tree: &Tree, bracket: TokenId) -> bool {
    tree.kind(bracket) == TokenKind::Less
        && tree.dialect_of(bracket.wrapping_sub(1)).is_some_and(|name| !dialects::is_known(name))
}
