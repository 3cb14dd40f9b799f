//! Hover. Syntax and the catalogue give an answer at once; MLIR's view of the op, when it comes, adds inferred types.

mod keywords;
mod markdown;
mod names;
mod op;
mod types;

pub(crate) use op::describe_field;
pub(crate) use types::{definition_at, definition_head, element_type, expand_aliases, heads_around};

use analysis::{Contents, OpFacts, Place, Probe};
use dialects::Catalogue;
use syntax::{TextRange, TokenKind};

use markdown::Page;

pub struct Hover<'a> {
    pub range: TextRange,
    /// The question for MLIR whose answer [`Hover::markdown`] takes.
    pub probe: Option<Probe>,
    write: Box<dyn FnOnce(Option<OpFacts>) -> Page + 'a>,
}

impl Hover<'_> {
    fn ready(range: TextRange, page: Page) -> Self {
        Self { range, probe: None, write: Box::new(|_| page) }
    }

    pub fn markdown(self, facts: Option<OpFacts>) -> String {
        (self.write)(facts).finish()
    }
}

pub fn hover(document: &Contents, offset: usize) -> Option<Hover<'_>> {
    let place = document.place_at(offset)?;
    let tree = document.tree(place.item);
    let node = tree.node_at(place.token)?;
    if tree.node(node).name() == Some(place.token) {
        return op::hover(document, place, node);
    }
    if let Some(definition) = document.definition(place) {
        return names::hover(document, place, definition);
    }
    if matches!(tree.kind(place.token), TokenKind::Value | TokenKind::Block | TokenKind::Symbol)
        || tree.is_alias(place.token)
    {
        return None;
    }
    keywords::hover(document, place, node)
        .or_else(|| types::hover(document, place, offset))
        .or_else(|| (tree.kind(place.token) == TokenKind::Word).then(|| op::hover(document, place, node))?)
}

/// The manual's page on an op, a type, an attribute or a dialect, by its written name.
pub fn documentation(catalogue: &Catalogue, name: &str) -> Option<String> {
    let of_dialect = || {
        let (dialect, mut page) = (catalogue.dialect(name)?, Page::default());
        page.title(name, &dialect.summary);
        page.manual(&dialect.description);
        Some(page)
    };
    let of_op = catalogue.op(name).map(|op| op::page(catalogue, op, None));
    let page = of_op.or_else(of_dialect).or_else(|| Some(types::page(name, Some(catalogue.definition(name)?))));
    Some(page?.finish())
}

/// From 1.
pub(crate) fn line_of(document: &Contents, place: Place) -> usize {
    document.rope().byte_to_line(document.range(place).start) + 1
}
