//! Cuts one item from the front of a text.
//!
//! Indentation overrules the braces only while the chunk's braces do not add up, so valid code is never cut by it.

use std::cmp::Ordering;

use crate::parser::{Braces, Parser};
use crate::{ItemKind, TokenKind, Tree, unquote};

/// Says which ops, by their written name, have their bodies cut into items.
pub type IsContainer = fn(&str) -> bool;

/// An open container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub indent: Option<u16>,
    pub has_indented_body: bool,
}

/// All that a cut depends on, apart from the text and the brace balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surroundings {
    /// The kind of the line that starts the chunk, when the item is that line.
    pub separator: Option<ItemKind>,
    pub at_line_start: bool,
    pub container: Option<Frame>,
    pub may_nest: bool,
}

pub(crate) struct Cut {
    pub tree: Tree,
    pub next_at_line_start: bool,
    /// One past the last byte that the cut depends on.
    pub read_to: usize,
    /// Whether another brace balance could have given another cut.
    pub depends_on_balance: bool,
}

/// `missing_braces` compares the chunk's opening braces that are not yet accounted for with its closing ones.
pub(crate) fn cut(text: &str, around: Surroundings, missing_braces: Ordering, is_container: IsContainer) -> Cut {
    if missing_braces != Ordering::Greater {
        return attempt(text, around, Braces::Trust, missing_braces, is_container).0;
    }
    let (trusting, is_suspect) = attempt(text, around, Braces::Doubt, missing_braces, is_container);
    if !is_suspect {
        return trusting;
    }
    let repaired = attempt(text, around, Braces::Repair, missing_braces, is_container).0;
    Cut { read_to: repaired.read_to.max(trusting.read_to), depends_on_balance: true, ..repaired }
}

fn attempt(
    text: &str,
    around: Surroundings,
    braces: Braces,
    missing_braces: Ordering,
    is_container: IsContainer,
) -> (Cut, bool) {
    let mut parser = Parser::new(text, around.at_line_start, braces);
    let first = parser.peek(0);
    let mut depends_on_balance = false;
    let kind = if let Some(separator) = around.separator {
        separator
    } else if first.kind == TokenKind::End || text[..first.range().start].contains(['\n', '\r']) {
        ItemKind::Blank
    } else if around.container.is_some_and(|frame| {
        depends_on_balance = is_outside(&mut parser, frame);
        depends_on_balance && missing_braces == Ordering::Greater
    }) {
        ItemKind::Close
    } else if first.kind == TokenKind::RightBrace && around.container.is_some() {
        parser.root_other();
        ItemKind::Close
    } else if first.kind == TokenKind::ResourcesOpen {
        parser.root_other();
        ItemKind::Resources
    } else if parser.is_alias_definition() {
        parser.root_other();
        ItemKind::Alias
    } else if first.kind == TokenKind::RightBrace {
        parser.stray_braces.push(0);
        parser.root_other();
        ItemKind::Op
    } else if parser.root_op(if around.may_nest { is_container } else { |_| false }) {
        ItemKind::Open
    } else {
        ItemKind::Op
    };
    while matches!(kind, ItemKind::Op | ItemKind::Alias) && has_leftovers(&mut parser, around, is_container) {
        depends_on_balance = true;
        if missing_braces != Ordering::Less {
            break;
        }
        if parser.kind(0) == TokenKind::RightBrace {
            parser.stray_braces.push(parser.position);
        }
        parser.root_op(|_| false);
        // The brace that was too many has been found.
        if !parser.stray_braces.is_empty() && parser.peek(0).starts_line() && parser.is_item_start() {
            break;
        }
    }
    parser.peek(0);
    let (read_to, is_suspect) = (parser.read_to(), parser.suspect);
    let (tree, next_at_line_start) = parser.finish(kind);
    (Cut { tree, next_at_line_start, read_to, depends_on_balance: depends_on_balance || is_suspect }, is_suspect)
}

/// Whether the next line is laid out as if the container had ended.
fn is_outside(parser: &mut Parser, frame: Frame) -> bool {
    match (parser.peek(0).indent(), frame.indent) {
        (Some(own), Some(container)) if parser.kind(0) == TokenKind::RightBrace => own < container,
        (Some(own), Some(container)) => frame.has_indented_body && own <= container && parser.is_item_start(),
        _ => false,
    }
}

/// Whether the next token is laid out as part of the op that has just ended, as after one `}` too many.
fn has_leftovers(parser: &mut Parser, around: Surroundings, is_container: IsContainer) -> bool {
    let Some(item) = parser.item_indent else { return false };
    let own = parser.peek(0).indent().unwrap_or(u16::MAX);
    match parser.kind(0) {
        TokenKind::End => false,
        TokenKind::RightBrace => {
            around.container.is_none_or(|frame| frame.indent.is_some_and(|container| own > container))
        }
        _ => {
            let holds_items = parser.root_name().is_some_and(|name| is_container(&unquote(name)));
            let is_inside = own > item || (own == item && parser.root_has_results());
            is_inside && (holds_items || !parser.is_item_start())
        }
    }
}

impl Tree {
    /// Parses the first item of `text` on its own.
    pub fn parse(text: &str) -> Tree {
        let around = Surroundings { separator: None, at_line_start: true, container: None, may_nest: false };
        cut(text, around, Ordering::Equal, |_| false).tree
    }
}
