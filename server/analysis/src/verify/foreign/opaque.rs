//! Foreign types and attributes.
//!
//! Only their dialect knows which spellings are equal, so MLIR is shown their names without their bodies. An attribute
//! is shown as a string, which MLIR takes as an encoding and as a memory space.

use std::ops::Range;
use std::sync::LazyLock;

use dialects::Catalogue;
use regex::Regex;
use syntax::{ItemKind, TextRange, TokenId, TokenKind, Tree};

use crate::interface::canonical_name;
use crate::types;
use crate::verify::draft::Draft;

static OUR_SPELLING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r##"(%)hole(?:\.[0-9]+){3}\.|"(#[\w$-]+\.[\w.$-]*)""##).expect("a valid pattern"));

pub fn is_foreign_type_or_attribute(catalogue: &Catalogue, tree: &Tree, token: TokenId) -> bool {
    let is_alias_name = tree.kind == ItemKind::Alias && token == 0;
    let is_added = |dialect| {
        let name = tree.token_text(token);
        catalogue.project().contains_key(dialect)
            && dialects::is_known(dialect)
            && dialects::definition(name).is_none()
            && catalogue.definition(name).is_some()
    };
    !is_alias_name && tree.dialect_of(token).is_some_and(|dialect| !catalogue.is_verified(dialect) || is_added(dialect))
}

/// What to send in place of each outermost foreign type and attribute among `tokens`.
pub fn erasures(catalogue: &Catalogue, tree: &Tree, tokens: Range<TokenId>) -> Vec<(TextRange, String)> {
    let (mut found, mut token) = (Vec::new(), tokens.start);
    while token < tokens.end {
        let end = is_foreign_type_or_attribute(catalogue, tree, token).then(|| end_of_body(tree, token)).flatten();
        if let Some(end) = end {
            let mut name = tree.token_text(token).to_owned();
            // `#acme<color red>` is `#acme.color`.
            if !name.contains('.') {
                name = format!(
                    "{name}.{}",
                    if tree.kind(token + 2) == TokenKind::Word { tree.token_text(token + 2) } else { "_" }
                );
            }
            found.push((tree.span(token..end), if name.starts_with('#') { format!("\"{name}\"") } else { name }));
        }
        token = end.unwrap_or(token + 1);
    }
    found
}

/// `None` for a body that MLIR's lexer must see, to complain of it.
fn end_of_body(tree: &Tree, name: TokenId) -> Option<TokenId> {
    if tree.kind(name + 1) != TokenKind::Less || !tree.is_attached(name + 1) {
        return Some(name + 1);
    }
    let (end, mut open) = (types::extent(tree, name).end, Vec::new());
    let is_sound = (name + 1..end).all(|token| tree.track_bracket(&mut open, token) && !tree.is_unclosed(token));
    (end > name + 1 && tree.token_text(name).len() > 1 && is_sound && open.is_empty()).then_some(end)
}

/// The text of a type as MLIR is to see it.
pub fn erased(catalogue: &Catalogue, tree: &Tree, tokens: Range<TokenId>) -> String {
    let (start, mut text) = (tree.range(tokens.start).start, tree.span_text(tokens.clone()).to_owned());
    for (range, name) in erasures(catalogue, tree, tokens).into_iter().rev() {
        text.replace_range(range.start - start..range.end - start, &name);
    }
    text
}

/// Undoes our spelling of values and attributes in one of MLIR's messages.
pub fn as_written(message: &mut String) {
    *message = OUR_SPELLING.replace_all(message, "$1$2").into_owned();
}

/// MLIR only compares a tensor's encoding, so an opaque one serves as well as the real one.
fn is_encoding(tree: &Tree, token: TokenId) -> bool {
    let mut depth = 0;
    let opens = |&earlier: &TokenId| {
        depth += i32::from(tree.kind(earlier) == TokenKind::Greater) - i32::from(tree.kind(earlier) == TokenKind::Less);
        depth < 0
    };
    tree.kind_before(token) == TokenKind::Comma
        && tree.kind(types::extent(tree, token).end) == TokenKind::Greater
        && (1..token).rev().find(opens).is_some_and(|open| tree.token_text(open - 1) == "tensor")
}

/// Whether MLIR would see any of `tokens` otherwise if it had all the dialects and all the file.
pub fn has_uncertain(draft: &Draft, tree: &Tree, tokens: impl Iterator<Item = TokenId>) -> bool {
    let mut skipped_to = 0;
    tokens.into_iter().any(|token| {
        if token < skipped_to || !matches!(tree.kind(token), TokenKind::Hash | TokenKind::Bang | TokenKind::Symbol) {
            return false;
        }
        if draft.uncertain_names.contains(&*canonical_name(tree, token)) {
            return true;
        }
        let is_foreign = is_foreign_type_or_attribute(&draft.unit.catalogue, tree, token)
            || draft.foreign_aliases.contains(tree.token_text(token));
        if is_foreign && tree.kind(token) == TokenKind::Hash && is_encoding(tree, token) {
            skipped_to = types::extent(tree, token).end;
            return false;
        }
        is_foreign
    })
}

/// The names of the foreign types and attributes in text that MLIR has printed, but for tensors' encodings.
pub fn foreign_parts<'a>(draft: &Draft, printed: &'a str) -> Vec<&'a str> {
    let (mut found, mut heads, mut previous) = (Vec::new(), Vec::new(), "");
    for token in syntax::tokenize(printed) {
        let text = &printed[token.range()];
        match token.kind {
            TokenKind::Less => heads.push(previous),
            TokenKind::Greater => _ = heads.pop(),
            TokenKind::String if previous == "," && heads.last() == Some(&"tensor") => {}
            TokenKind::String | TokenKind::Hash | TokenKind::Bang => {
                let name = text.trim_matches('"');
                let dialect = name.strip_prefix(['#', '!']).map(dialects::prefix_of);
                found.extend(dialect.filter(|own| draft.foreign_dialects.contains(own)).map(|_| name));
            }
            _ => {}
        }
        previous = text;
    }
    found
}
