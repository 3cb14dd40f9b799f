use analysis::{Document, Place, Target};
use syntax::{TextRange, TokenKind, unquote};

/// Where the name at `offset` is defined, or the source position that a `loc(...)` names.
pub fn definition(document: &Document, offset: usize) -> Option<Target> {
    let place = document.place_at(offset)?;
    match document.definition(place) {
        Some(found) if found != place => Some(Target::Here(document.range(found))),
        // From the definition of a location alias, the only way on is to the source.
        Some(_) => {
            let location = (place.token == 0).then(|| document.source_location(Place { token: 2, ..place })).flatten();
            Some(location.map_or(Target::Here(document.range(place)), Target::Elsewhere))
        }
        None => document.source_location(place).map(Target::Elsewhere),
    }
}

pub fn references(document: &Document, offset: usize, include_definition: bool) -> Vec<TextRange> {
    let Some(definition) = document.place_at(offset).and_then(|place| document.definition(place)) else {
        return Vec::new();
    };
    let found = occurrences(document, definition).filter(|&place| include_definition || place != definition);
    found.map(|place| document.range(place)).collect()
}

/// A definition and its uses, in order.
pub(crate) fn occurrences(document: &Document, definition: Place) -> impl Iterator<Item = Place> {
    let home = document.tree(definition.item);
    let name = unquote(home.token_text(definition.token));
    // In `sym_name = "f"` a string defines a symbol.
    let kind = Some(home.kind(definition.token)).filter(|&kind| kind != TokenKind::String).unwrap_or(TokenKind::Symbol);
    let tokens = document
        .reach_of(definition)
        .flat_map(|item| (0..document.tree(item).tokens().len()).map(move |token| Place { item, token }));
    tokens.filter(move |&place| {
        let tree = document.tree(place.item);
        let is_namesake = tree.kind(place.token) == kind && unquote(tree.token_text(place.token)) == name;
        place == definition || (is_namesake && document.definition(place) == Some(definition))
    })
}
