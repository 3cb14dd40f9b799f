//! Where an op ends and what a `{` opens, judged without the op's grammar.
//!
//! Custom syntax has no terminator, so these are guesses from the next op's look and from the layout. Inside an item
//! a wrong guess costs some navigation; between items it would cut an op in two, so there they are cautious.

use crate::TokenKind::{self, *};
use crate::parser::{Current, Parser};

/// Words that carry an op on to another line, where an op of the default dialect could also stand.
const CONTINUING_WORDS: &[&str] = &[
    "as",
    "attributes",
    "blocks",
    "case",
    "clusters",
    "default",
    "do",
    "else",
    "from",
    "in",
    "into",
    "kernel",
    "step",
    "threads",
    "to",
    "unwind",
];

impl Parser<'_> {
    /// The number of tokens in `%a, %b:2 =`, if that comes next.
    pub(crate) fn results_length(&mut self) -> Option<usize> {
        if self.position < self.no_results_before {
            return None;
        }
        let mut ahead = 0;
        while self.kind(ahead) == Value {
            ahead += if self.kind(ahead + 1) == Colon && self.kind(ahead + 2) == Number { 3 } else { 1 };
            match self.kind(ahead) {
                Equal => return Some(ahead + 1),
                Comma => ahead += 1,
                _ => break,
            }
        }
        self.no_results_before = self.position + ahead;
        None
    }

    fn is_dotted(&mut self, ahead: usize) -> bool {
        self.kind(ahead) == Word && self.word(ahead).contains('.')
    }

    /// `dialect.op` or `"dialect.op"(`, but not the key of an attribute.
    fn is_op_name(&mut self, ahead: usize) -> bool {
        match self.kind(ahead) {
            Word => self.is_dotted(ahead) && !matches!(self.kind(ahead + 1), Equal | Comma),
            String => self.kind(ahead + 1) == LeftParen,
            _ => false,
        }
    }

    /// Results and then an op's name.
    fn is_assignment(&mut self) -> bool {
        self.results_length().is_some_and(|length| self.is_op_name(length))
    }

    pub(crate) fn is_alias_definition(&mut self) -> bool {
        matches!(self.kind(0), Hash | Bang) && self.kind(1) == Equal
    }

    /// Something that only stands at the top level or in a module.
    pub(crate) fn is_item_start(&mut self) -> bool {
        match self.kind(0) {
            Word | String => {
                let name = self.word(0).trim_matches('"');
                name == "module" || name.ends_with(".module") || name.ends_with(".func")
            }
            ResourcesOpen => true,
            _ => self.is_alias_definition(),
        }
    }

    /// Whether the next token, met `depth` regions deep, seems to lie past the end of the item.
    pub(crate) fn runs_into_next_item(&mut self, depth: usize) -> bool {
        match (self.peek(0).indent(), self.item_indent) {
            _ if self.kind(0) == End => true,
            (Some(own), Some(item)) if self.kind(0) == RightBrace => own < item && depth == 1,
            (Some(own), Some(item)) => own <= item && self.is_item_start(),
            _ => false,
        }
    }

    fn is_aligned_with(&mut self, current: Current) -> bool {
        self.peek(0).indent().is_some_and(|own| own <= current.indent.unwrap_or(0))
    }

    /// Whether the next token, outside all brackets, begins another op, label or item.
    pub(crate) fn starts_node(&mut self, current: Current) -> bool {
        let token = self.peek(0);
        let (previous, previous_text) = self.previous();
        let wants_more = matches!(previous, Comma | Colon | Equal | Arrow);
        let follows_name = current.name == Some(self.position - 1);
        let is_aligned = self.is_aligned_with(current);
        match token.kind {
            Value if token.starts_line() => {
                let is_assigned = self.results_length().is_some_and(|length| self.kind(length) != Value);
                // A name on its own, or before an op's, is a result that lacks its `=`.
                let is_bare_result =
                    self.is_op_name(1) || (self.peek(1).starts_line() && !matches!(self.kind(1), Colon | Comma));
                self.is_assignment()
                    || (is_assigned && (is_aligned || !follows_name))
                    || (is_bare_result && is_aligned && !wants_more && !follows_name && !current.is_root)
            }
            Value if wants_more => false,
            Value => self.results_length().is_some_and(|length| {
                (0..=length).all(|ahead| !self.peek(ahead).starts_line())
                    && (self.is_op_name(length) || (self.kind(length) == Word && previous != Word))
            }),
            Word if self.is_dotted(0) => self.is_op_name(0) && (is_aligned || !wants_more),
            Word if matches!(self.word(0), "return" | "module") => self.kind(1) != Equal && (is_aligned || !wants_more),
            Word if current.is_root || wants_more => false,
            Word if self.word(0) == "call" && self.kind(1) == Symbol => true,
            Word => {
                let continues = matches!(self.kind(1), LeftParen | LeftBrace | Less | Equal)
                    && !self.peek(1).starts_line()
                    || CONTINUING_WORDS.contains(&self.word(0));
                is_aligned && !continues
            }
            String if self.is_op_name(0) => {
                let is_an_argument = follows_name || wants_more || previous_text == "wraps";
                is_aligned || !is_an_argument && (token.starts_line() || !matches!(previous, Word | Symbol | String))
            }
            Block => {
                let is_successor = wants_more || (previous == Word && !token.starts_line());
                let is_outdented = token.indent().zip(current.indent).is_some_and(|(own, op)| own < op);
                (self.is_label() && (token.starts_line() || !is_successor)) || (is_outdented && !is_successor)
            }
            ResourcesOpen => true,
            Hash | Bang => {
                let may_stand_here = is_aligned || (current.is_root && !wants_more && previous != Value);
                // `memref.global @g : !alias = ...`
                may_stand_here && previous != Colon && self.is_alias_definition()
            }
            _ => false,
        }
    }

    /// `^name:` or `^name(...):`.
    fn is_label(&mut self) -> bool {
        let (mut ahead, mut depth) = (1, 0);
        while depth > 0 || (ahead == 1 && self.kind(1) == LeftParen) {
            match self.kind(ahead) {
                LeftParen => depth += 1,
                RightParen => depth -= 1,
                Block | End => return false,
                _ => {}
            }
            ahead += 1;
        }
        self.kind(ahead) == Colon
    }

    /// Whether a new op begins although brackets are open, as when their closer has not been typed yet.
    pub(crate) fn interrupts_brackets(&mut self, current: Current) -> bool {
        if !self.peek(0).starts_line() {
            return false;
        }
        let is_aligned = self.is_aligned_with(current);
        match self.kind(0) {
            Value => self.is_assignment(),
            Word if self.word(0) == "return" => !matches!(self.kind(1), Equal | Comma),
            Word | String => is_aligned && (self.is_op_name(0) || self.word(0) == "module"),
            Block => is_aligned && self.is_label(),
            _ => is_aligned && self.is_alias_definition(),
        }
    }

    /// Whether the `{` that comes next opens a region, and not a dictionary or other custom syntax.
    pub(crate) fn opens_region(&mut self, open: &[TokenKind]) -> bool {
        let (previous, previous_text) = self.previous();
        if previous_text == "attributes" {
            return false;
        }
        // Custom syntax can have a region in braces of its own.
        if open.contains(&LeftBrace) {
            self.position += 1;
            let opens = self.peek(0).starts_line() && self.is_assignment();
            self.position -= 1;
            return opens;
        }
        let is_in_region_list = open == [LeftParen] && matches!(previous, LeftParen | Comma);
        let is_expected = open.is_empty() || is_in_region_list;
        // The tests below look at the first token inside, without consuming the brace.
        self.position += 1;
        let first = self.peek(0);
        let opens = match first.kind {
            Block => true,
            Value => self.results_length().is_some_and(|length| matches!(self.kind(length), Word | String)),
            Word | String if matches!(self.kind(1), Equal | Comma | Colon) => false,
            Word if is_terminator(self.word(0)) => is_expected || first.starts_line(),
            Word if self.kind(1) == RightBrace => is_in_region_list,
            Word => is_expected && (self.is_dotted(0) || self.kind(1) != Less),
            String => is_expected && self.kind(1) == LeftParen,
            RightBrace => is_expected,
            _ => false,
        };
        let is_dictionary = matches!(first.kind, Word | String) && matches!(self.kind(1), Equal | Comma);
        let is_body = first.starts_line() && !is_dictionary && (open.is_empty() || self.is_op_after_typo(open));
        self.position -= 1;
        opens || is_body
    }

    /// Whether the `{` that comes next has a body after it, although it stands inside an unclosed dictionary.
    pub(crate) fn opens_region_after_typo(&mut self) -> bool {
        self.position += 1;
        let opens = self.peek(0).starts_line()
            && (self.is_assignment() || self.is_op_name(0) || self.word(0) == "return" || self.kind(0) == Block);
        self.position -= 1;
        opens
    }

    /// A body that follows a signature with an unclosed `(`.
    fn is_op_after_typo(&mut self, open: &[TokenKind]) -> bool {
        !open.contains(&Less) && self.is_op_name(0) && self.kind(1) != RightBrace
    }
}

fn is_terminator(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    ["return", "yield", "terminator", "unreachable"].iter().any(|word| last.eq_ignore_ascii_case(word))
}
