//! Hover on enum keywords, attribute names and locations.

use analysis::{Contents, Place, SourceLocation};
use dialects::{Dialect, Field, address_space};
use syntax::{NodeId, TokenKind, unquote};

use super::Hover;
use super::markdown::{Page, code, plain};
use super::op::{describe_field, keywords};
use super::types::{definition_at, describe_space, heads_around};

/// An op or attribute whose fields a word may belong to.
struct Owner<'a> {
    name: String,
    dialect: &'a Dialect,
    fields: &'a [Field],
    manual: &'a str,
}

pub fn hover(document: &Contents, place: Place, node: NodeId) -> Option<Hover<'_>> {
    let tree = document.tree(place.item);
    if !matches!(tree.kind(place.token), TokenKind::Word | TokenKind::String) {
        return None;
    }
    let (word, range) = (unquote(tree.token_text(place.token)), document.range(place));
    if let Some(location) = document.source_location(place) {
        let mut page = Page::default();
        page.paragraph(describe_location(&location));
        return Some(Hover::ready(range, page));
    }
    let attributes = heads_around(tree, place.token).skip(1).filter_map(|head| {
        let (dialect, definition) =
            definition_at(document.catalogue(), tree, head).filter(|(dialect, _)| dialect.name != "builtin")?;
        Some(Owner { name: tree.token_text(head).into(), dialect, fields: &definition.parameters, manual: "" })
    });
    let op = document.op(tree, node).and_then(|op| {
        Some(Owner {
            name: op.name.clone(),
            dialect: document.catalogue().dialect_of(op)?,
            fields: &op.attributes,
            manual: &op.description,
        })
    });
    let is_key = tree.kind(place.token + 1) == TokenKind::Equal;
    // A word such as `f32` is a keyword of some enums, but after a colon or an arrow it is a type.
    let is_type = matches!(tree.kind_before(place.token), TokenKind::Colon | TokenKind::Arrow);
    let page = attributes.chain(op).filter(|_| !is_type).find_map(|owner| {
        (!is_key)
            .then(|| enum_case(&owner, &word))
            .flatten()
            .or_else(|| field(&owner, &word).filter(|_| tree.kind(place.token) == TokenKind::Word))
    });
    Some(Hover::ready(range, page?))
}

pub fn describe_location(location: &SourceLocation) -> String {
    format!("Generated from {}.", code(&format!("{}:{}:{}", location.path, location.line, location.column)))
}

fn enum_case(owner: &Owner, word: &str) -> Option<Page> {
    let (field, found, case) = owner.fields.iter().find_map(|field| {
        let found = owner.dialect.enum_of(field)?;
        Some((field, found, found.cases.iter().find(|case| case.keyword == word)?))
    })?;
    let mut page = Page::default();
    page.title(word, &found.summary);
    page.paragraph(plain(&case.description));
    if matches!(&*owner.name, "#gpu.address_space" | "#nvvm.memory_space") {
        page.paragraph(address_space::from_keyword(word).map_or(String::new(), describe_space));
    }
    page.paragraph(format!("The {} of {}, which is one of {}.", code(&field.name), code(&owner.name), keywords(found)));
    page.manual(
        Some(manual_on(owner, word)).filter(|text| !text.is_empty()).unwrap_or_else(|| manual_on(owner, &field.name)),
    );
    Some(page)
}

fn field(owner: &Owner, word: &str) -> Option<Page> {
    let field = owner.fields.iter().find(|field| field.name == word)?;
    let mut page = Page::default();
    page.title(word, "");
    page.paragraph(format!("Attribute of {}: {}.", code(&owner.name), describe_field(Some(owner.dialect), field)));
    page.manual(manual_on(owner, word));
    Some(page)
}

/// The paragraph of an op's manual that mentions `word`. Attributes and keywords have no text of their own.
fn manual_on<'a>(owner: &Owner<'a>, word: &str) -> &'a str {
    let mut paragraphs = owner.manual.split("\n\n");
    paragraphs.find(|paragraph| paragraph.contains(&code(word)) && !paragraph.contains("```")).unwrap_or("")
}
