use analysis::{Contents, Place, SourceLocation, Target};
use dialects::Source;
use syntax::{TextRange, TokenKind};

use crate::hover::{definition_at, definition_head};

/// Where the name at `offset` is defined, here or in a project's `.td` file, or the source position that a `loc(...)` names. The first that exists is meant.
pub fn definition(document: &Contents, offset: usize) -> Vec<Target> {
    let Some(place) = document.place_at(offset) else { return Vec::new() };
    let found = document.definition(place);
    let source = match found {
        // From the definition of a location alias, the only way on is to the source.
        Some(own) if own == place && place.token == 0 => document.source_location(Place { token: 2, ..place }),
        Some(_) => None,
        None => document.source_location(place).or_else(|| in_project(document, place)),
    };
    source.map(Target::Elsewhere).into_iter().chain(found.map(|own| Target::Here(document.range(own)))).collect()
}

/// Where the project defines the op, type or attribute at `place`.
fn in_project(document: &Contents, place: Place) -> Option<SourceLocation> {
    let (tree, catalogue) = (document.tree(place.item), document.catalogue());
    let node = tree.node_at(place.token).filter(|_| !catalogue.project().is_empty())?;
    let source = match tree.kind(place.token) {
        _ if tree.node(node).name() == Some(place.token) => &document.op(tree, node)?.source,
        TokenKind::Value | TokenKind::Block | TokenKind::Symbol => return None,
        _ if tree.is_alias(place.token) => return None,
        _ => &definition_at(catalogue, tree, definition_head(catalogue, tree, place.token)?)?.1.source,
    };
    source.clone().map(|Source { path, line, column }| SourceLocation { path, line, column })
}

pub fn references(document: &Contents, offset: usize, include_definition: bool) -> Vec<TextRange> {
    let Some(definition) = document.place_at(offset).and_then(|place| document.definition(place)) else {
        return Vec::new();
    };
    let found = document.occurrences(definition).into_iter().filter(|&place| include_definition || place != definition);
    found.map(|place| document.range(place)).collect()
}

/// The name at `offset` wherever it stands, and whether that is its definition.
pub fn highlights(document: &Contents, offset: usize) -> Vec<(TextRange, bool)> {
    let definition = document.place_at(offset).and_then(|place| document.definition(place));
    let places = definition.into_iter().flat_map(|definition| document.occurrences(definition));
    places.map(|place| (document.range(place), Some(place) == definition)).collect()
}

/// Each `"file":line:column` in a `loc(...)`.
pub fn links(document: &Contents) -> impl Iterator<Item = (TextRange, SourceLocation)> {
    (0..document.item_count()).flat_map(move |item| {
        let (tree, count) = (document.tree(item), document.tree(item).tokens().len());
        let has_number =
            move |token| tree.kind(token + 1) == TokenKind::Colon && tree.kind(token + 2) == TokenKind::Number;
        let opens =
            tree.tokens_spelt("loc", 0..count).filter(move |&token| tree.kind(token + 1) == TokenKind::LeftParen);
        let inside = opens.flat_map(move |keyword| {
            keyword + 2
                ..tree
                    .group_end(keyword + 1, tree.node_at(keyword).map_or(0, |node| tree.node(node).tokens().end))
                    .unwrap_or(0)
        });
        inside.filter(move |&token| tree.kind(token) == TokenKind::String && has_number(token)).filter_map(
            move |token| {
                let end = token + if has_number(token + 2) { 5 } else { 3 };
                Some((tree.span(token..end).shifted(document.start(item)), SourceLocation::at(tree, token)?))
            },
        )
    })
}
