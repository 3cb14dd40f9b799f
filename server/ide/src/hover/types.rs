//! Hover on types and attributes.

use std::ops::Range;

use analysis::symbols::catalogue_op;
use analysis::types::{self, Addressed};
use analysis::{Contents, Place};
use dialects::{Catalogue, Definition, Dialect, address_space};
use syntax::{TextRange, TokenId, TokenKind, Tree};

use super::Hover;
use super::markdown::{Page, code};
use super::op::describe_field;

/// Aliases can double at each step, so their expansion stops here.
const MAX_EXPANDED: usize = 4000;
const MAX_ALIAS_DEPTH: usize = 32;

pub fn hover(document: &Contents, place: Place, offset: usize) -> Option<Hover<'_>> {
    let (tree, start) = (document.tree(place.item), document.start(place.item));
    if let Some(element) = element_type(tree, place.token).filter(|element| element.touches(offset - start)) {
        let keyword = &tree.text()[element];
        return Some(Hover::ready(element.shifted(start), page(keyword, dialects::definition(keyword))));
    }
    let catalogue = document.catalogue();
    let head = definition_head(catalogue, tree, place.token)?;
    let (tokens, found) = (types::extent(tree, head), definition_at(catalogue, tree, head));
    let mut page = page(&expand_aliases(document, place.item, tokens.clone()), found);
    if let Some(dialect) = tree.dialect_of(head).filter(|_| found.is_none()) {
        let what = if tree.kind(head) == TokenKind::Bang { "A type" } else { "An attribute" };
        let foreign = if catalogue.dialect(dialect).is_some() { "" } else { ", which is not part of MLIR 22" };
        page.paragraph(format!("{what} of the dialect {}{foreign}.", code(dialect)));
    }
    Some(Hover::ready(tree.span(tokens).shifted(start), page))
}

/// The `f32` at the end of the token `x8xf32`.
pub fn element_type(tree: &Tree, token: TokenId) -> Option<TextRange> {
    let keyword = tree
        .token_text(token)
        .strip_prefix('x')?
        .trim_start_matches(|letter: char| letter == 'x' || letter.is_ascii_digit());
    let end = tree.range(token).end;
    types::scalar_bits(keyword).map(|_| TextRange::new(end - keyword.len(), end))
}

/// `token`, and then the name before each `<` that it is inside, innermost first.
pub fn heads_around(tree: &Tree, token: TokenId) -> impl Iterator<Item = TokenId> {
    let first = tree.node_at(token).map_or(token, |node| tree.node(node).tokens().start);
    let mut depth = 0;
    let opens = (first..=token).rev().filter(move |&earlier| {
        depth += i32::from(tree.kind(earlier) == TokenKind::Greater && earlier != token)
            - i32::from(tree.kind(earlier) == TokenKind::Less);
        let is_open = depth < 0;
        depth = depth.max(0);
        is_open
    });
    std::iter::once(token).chain(opens.filter_map(|open| open.checked_sub(1)))
}

/// The name of the innermost type or attribute that has `token`.
pub fn definition_head(catalogue: &Catalogue, tree: &Tree, token: TokenId) -> Option<TokenId> {
    heads_around(tree, token)
        .find(|&head| tree.dialect_of(head).is_some() || definition_at(catalogue, tree, head).is_some())
}

pub fn definition_at<'a>(
    catalogue: &'a Catalogue,
    tree: &Tree,
    head: TokenId,
) -> Option<(&'a Dialect, &'a Definition)> {
    let text = tree.token_text(head);
    // A project's op may leave out the dialect of its own types, as in `tile<4xf32>`.
    let of_own_dialect = || {
        let is_type = !catalogue.project().is_empty()
            && (tree.kind(head + 1) == TokenKind::Less
                || matches!(tree.kind_before(head), TokenKind::Colon | TokenKind::Arrow));
        let op = catalogue_op(catalogue, tree, tree.node_at(head).filter(|_| is_type)?)?;
        let dialect = catalogue.project().get(dialects::prefix_of(&op.name))?;
        Some((dialect, dialect.types.get(text)?))
    };
    match tree.kind(head) {
        // `#gpu<dim x>` is `#gpu.dim`.
        TokenKind::Hash | TokenKind::Bang if !text.contains('.') => {
            catalogue.definition(&format!("{text}.{}", tree.token_text(head + 2)))
        }
        TokenKind::Hash | TokenKind::Bang => catalogue.definition(text),
        TokenKind::Word if tree.kind(head + 1) != TokenKind::Equal => {
            catalogue.definition(text).or_else(of_own_dialect)
        }
        _ => None,
    }
}

pub fn page(text: &str, found: Option<(&Dialect, &Definition)>) -> Page {
    let mut page = Page::default();
    page.block("", "mlir", text);
    add_facts(&mut page, text);
    if let Some((dialect, definition)) = found {
        page.paragraph(super::markdown::plain(&definition.summary));
        let parameters = definition.parameters.iter().filter(|_| dialect.name != "builtin");
        page.list(
            "Parameters",
            parameters.map(|field| format!("{}: {}", code(&field.name), describe_field(Some(dialect), field))),
        );
        page.block("Syntax", "text", &definition.format);
        page.manual(&definition.description);
    }
    page
}

/// Adds a type's address space and size, or the address space that an attribute names.
pub fn add_facts(page: &mut Page, text: &str) {
    // A memref without a space is as likely to be the host's.
    let addressed = Addressed::read(text).filter(|found| found.space.is_some() || !found.is_memref);
    let space = addressed
        .and_then(|found| found.number())
        .or_else(|| text.starts_with('#').then(|| types::space_number(text))?);
    page.paragraph(space.map_or(String::new(), describe_space));
    if let Some(bytes) = types::size_in_bytes(text) {
        let scaled = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes >> shift > 0);
        let scaled = scaled.map_or(String::new(), |(shift, unit)| {
            format!(" ({} {unit})", (bytes as f64 * 10.0 / (1u64 << shift) as f64).round() / 10.0)
        });
        page.paragraph(format!("Size: {bytes} byte{}{scaled}.", if bytes == 1 { "" } else { "s" }));
    }
}

pub fn describe_space(number: u32) -> String {
    let meaning = address_space::meaning(number).unwrap_or("NVVM gives it no meaning.");
    format!("Address space: {} on NVIDIA. {meaning}", types::space_name(number))
}

/// The text of `tokens` on one line, with each alias replaced by what it stands for.
pub fn expand_aliases(document: &Contents, item: usize, tokens: Range<TokenId>) -> String {
    let mut text = String::new();
    append_expanded(document, item, tokens, 0, &mut text);
    if text.len() > MAX_EXPANDED {
        text.truncate(text.floor_char_boundary(MAX_EXPANDED));
        text.push('…');
    }
    text
}

fn append_expanded(document: &Contents, item: usize, tokens: Range<TokenId>, depth: usize, text: &mut String) {
    let tree = document.tree(item);
    for token in tokens.clone() {
        if text.len() > MAX_EXPANDED {
            return;
        }
        if token > tokens.start && !tree.is_attached(token) {
            text.push(' ');
        }
        let alias =
            (tree.is_alias(token) && depth < MAX_ALIAS_DEPTH).then(|| document.alias(item, tree.token_text(token)));
        match alias.flatten().filter(|alias| document.tree(alias.item).tokens().len() > 2) {
            Some(alias) => {
                append_expanded(document, alias.item, 2..document.tree(alias.item).tokens().len(), depth + 1, text)
            }
            None => text.push_str(tree.token_text(token)),
        }
    }
}
