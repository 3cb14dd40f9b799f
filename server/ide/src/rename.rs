//! Renames a value, a block, a symbol or an alias, unless that would change what any name means.

use analysis::symbols::{foreign_dialect, is_function};
use analysis::{Contents, Place};
use syntax::{TextRange, TokenId, TokenKind, Tree, quote_symbol, unquote};

use crate::hover::line_of;

/// The name under the cursor, if there is one, and where it is defined.
fn target(contents: &Contents, offset: usize) -> Option<Result<(Place, Place), String>> {
    let mut place = contents.place_at(offset)?;
    let tree = contents.tree(place.item);
    place.token -=
        usize::from(tree.kind_before(place.token) == TokenKind::Value && tree.result_number(place.token - 1).is_some());
    let is_name = matches!(tree.kind(place.token), TokenKind::Value | TokenKind::Block | TokenKind::Symbol)
        || tree.is_alias(place.token);
    match contents.definition(place) {
        Some(definition) => Some(Ok((place, definition))),
        None => {
            is_name.then(|| Err(format!("'{}' is not defined, so it cannot be renamed", tree.token_text(place.token))))
        }
    }
}

/// The text that [`rename`] would change at `offset`, and the name to start from.
pub fn prepare_rename(contents: &Contents, offset: usize) -> Option<Result<(TextRange, String), String>> {
    Some(target(contents, offset)?.map(|(place, _)| {
        // The `#1` of `%pair#1` stays, but a client may demand that the range holds the cursor.
        let range = contents.range(place).cover(TextRange::empty(offset));
        (range, analysis::canonical_name(contents.tree(place.item), place.token).into())
    }))
}

/// `new_name` may lack its sigil.
pub fn rename(contents: &Contents, offset: usize, new_name: &str) -> Result<Vec<(TextRange, String)>, String> {
    let (_, definition) =
        target(contents, offset).ok_or("only a value, a block, a symbol or an alias can be renamed")??;
    let home = contents.tree(definition.item);
    let old = analysis::canonical_name(home, definition.token);
    let name = legal_name(&old[..1], new_name.trim())?;
    if name == old {
        return Ok(Vec::new());
    }
    let places = contents.occurrences(definition);
    let in_the_way = match &old[..1] {
        "@" => contents.symbol_in_the_way(definition, &places, &name),
        "#" | "!" => contents.alias(definition.item, &name),
        _ => local_in_the_way(contents, definition, &name),
    };
    if let Some(other) = in_the_way {
        return Err(format!("'{name}' is already in use, on line {}", line_of(contents, other)));
    }
    if let Some(other) = old.starts_with('@').then(|| doubtful_mention(contents, definition, &places)).flatten() {
        let line = line_of(contents, other);
        return Err(format!(
            "the foreign op on line {line} names '{old}' too, and there is no telling if it means this one"
        ));
    }
    let edit = |place: Place| {
        let tree = contents.tree(place.item);
        // A number ends sooner than a word: `%0-1` is a difference, but `%a-1` is one name.
        let would_merge = !name.starts_with('@')
            && tree.is_attached(place.token + 1)
            && tree.token_text(place.token + 1).starts_with(is_name_letter);
        let text = match tree.kind(place.token) {
            TokenKind::String if name.ends_with('"') => name[1..].into(),
            TokenKind::String => format!("\"{}\"", &name[1..]),
            _ if would_merge => format!("{name} "),
            _ => name.clone(),
        };
        (contents.range(place), text)
    };
    Ok(places.into_iter().map(edit).collect())
}

/// A namesake that is not among `places` only by a guess at foreign syntax, and that can see the symbol or be seen by it.
fn doubtful_mention(contents: &Contents, definition: Place, places: &[Place]) -> Option<Place> {
    let op = |place: Place| Some((contents.tree(place.item), contents.tree(place.item).node_at(place.token)?));
    let is_guess = |place: Place| {
        op(place).is_some_and(|(tree, node)| {
            foreign_dialect(tree, node).is_some() && !tree.is_generic(node) && !is_function(tree, node)
        })
    };
    let sees = |place: Place, other: Place| {
        let parent = op(place).and_then(|(tree, node)| tree.node(node).parent()).map(|parent| (place.item, parent));
        let around = parent.or(contents.container_of(place.item).map(|open| (open, 0)));
        around.is_none_or(|(item, node)| contents.node_range(item, node).touches(contents.range(other).start))
    };
    let others = contents.namesakes(definition).into_iter().filter(|other| places.binary_search(other).is_err());
    let is_doubtful = |&other: &Place| match contents.definition(other) {
        None => is_guess(other),
        Some(found) => {
            found == other
                && (is_guess(other) || is_guess(definition))
                && (sees(other, definition) || sees(definition, other))
        }
    };
    others.filter(is_doubtful).min()
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$' | '.' | '-')
}

fn legal_name(sigil: &str, typed: &str) -> Result<String, String> {
    let name = format!("{sigil}{}", typed.strip_prefix(sigil).unwrap_or(typed));
    let is_one_token = syntax::tokenize(&name).next().is_some_and(|first| first.range().len() == name.len());
    let is_quoted = name.len() > 3 && name[1..].starts_with('"') && !syntax::is_unclosed_string(&name[1..]);
    let rule = match sigil {
        "@" if is_one_token && (is_quoted || quote_symbol(&name[1..]) == name) => {
            return Ok(quote_symbol(&unquote(&name)));
        }
        "@" => {
            "a symbol starts with a letter or '_', and goes on with letters, digits, '_', '$' and '.', unless it is in quotes"
        }
        "#" | "!" if name.contains('.') => "a '.' would make it a dialect's",
        _ if is_one_token && name.len() > 1 => return Ok(name),
        _ => "it is a number, or else ASCII letters, digits, '_', '$', '.' and '-' that do not start with a digit",
    };
    Err(format!("'{name}' is not a legal name: {rule}"))
}

/// The tokens over which a definition keeps its name from others: from its first mention to the end of its scope.
fn lifetime(tree: &Tree, definition: TokenId) -> std::ops::Range<TokenId> {
    let first_use = tree.occurrences(definition).find(|&token| token != definition);
    tree.known_from(definition).min(first_use.unwrap_or(usize::MAX))..tree.scope_of(definition).end
}

fn local_in_the_way(contents: &Contents, definition: Place, name: &str) -> Option<Place> {
    let all_in = |item: usize| {
        let tree = contents.tree(item);
        tree.tokens_spelt(name, 0..tree.tokens().len()).map(move |token| Place { item, token })
    };
    if contents.is_in_module(definition) {
        // MLIR's parser lets the functions in a module see its values.
        let items = contents.container_of(definition.item).map(|open| open..contents.end_of(open));
        return items.unwrap_or(contents.chunk_around(definition.item)).flat_map(all_in).next();
    }
    let tree = contents.tree(definition.item);
    let region =
        |token| tree.node_at(token).and_then(|node| tree.region_around(node)).map(|region| region.tokens.start);
    if name.starts_with('^') {
        return all_in(definition.item).find(|other| region(other.token) == region(definition.token));
    }
    let own = lifetime(tree, definition.token);
    let collides = |other: &Place| match tree.definition(other.token) {
        Some(found) if found == other.token => {
            let theirs = lifetime(tree, found);
            tree.scope_of(found) == tree.scope_of(definition.token)
                || (own.start < theirs.end && theirs.start < own.end)
        }
        // An undefined use would be captured, and so would a use of an outer value that is defined further down.
        found => {
            let scope = tree.scope_of(definition.token);
            scope.contains(&other.token) && found.is_none_or(|found| !scope.contains(&found))
        }
    };
    let is_spelt =
        |place: &Place| contents.tree(place.item).token_text(place.token) == name && place.item <= definition.item;
    all_in(definition.item).find(collides).or_else(|| contents.module_values(definition.item).find(is_spelt))
}
