//! What the rest of a file can see of an item.

use std::collections::BTreeMap;
use std::ops::Range;

use syntax::{Edit, ItemKind, NodeKind, TextRange, TokenId, TokenKind, Tree, quote_symbol, unquote};
use xxhash_rust::xxh3::xxh3_64;

use crate::mentions::Mentions;
use crate::{symbols, types};

/// Functions whose body may be replaced without changing what their users are told.
const FUNCTIONS: [&str; 5] = ["func.func", "gpu.func", "llvm.func", "emitc.func", "async.func"];
const GLOBALS: [&str; 2] = ["memref.global", "ml_program.global"];
const LARGE_CONSTANT: usize = 1 << 10;
pub const ELIDED_CONSTANT: &str = "dense_resource<__elided__>";

pub fn is_container(name: &str) -> bool {
    matches!(name, "module" | "builtin.module" | "gpu.module")
}

/// An item's place in the file's index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub kind: ItemKind,
    /// The alias or symbol that it defines, with its sigil.
    pub name: Option<Box<str>>,
    /// The values and blocks that it defines directly in a module.
    pub values: Vec<Box<str>>,
    /// Whether it is an op that stands in a module and defines or takes values there.
    pub shares_values: bool,
    /// The LLVM structs that it names, each with a hash of its spelling. A name has one body in a whole chunk.
    pub named_structs: Vec<(Box<str>, u64)>,
    pub mentions: Mentions,
}

/// What a unit that depends on an item is given in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StandIn {
    Text(String),
    Itself,
    /// Nothing: MLIR cannot read the item, whose braces do not match or whose custom syntax is foreign.
    Opaque,
}

/// An alias's, value's or symbol's name in the one spelling that indexes use.
pub fn canonical_name(tree: &Tree, token: TokenId) -> std::borrow::Cow<'_, str> {
    let text = tree.token_text(token);
    if text.contains('"') { quote_symbol(&unquote(text)).into() } else { text.into() }
}

pub fn outline(tree: &Tree) -> Outline {
    let hashed = |(name, body): (&str, &str)| (name.into(), xxh3_64(body.as_bytes()));
    outline_with(
        tree,
        named_structs(tree).into_iter().map(hashed).collect(),
        Mentions::among(tree, 0..tree.tokens().len()),
    )
}

/// The outline of an edited item, if that can be told from the lines of the edit and the item's own syntax.
pub fn outline_after(known: &Outline, old: &Tree, edit: Edit, new: &Tree) -> Option<Outline> {
    let is_inside = edit.old_end <= old.text().len() && edit.moved(old.text().len()) == new.text().len();
    let read = |tree: &Tree, end| {
        let touched = tree.tokens_in(TextRange::new(edit.start, end));
        let start = (0..touched.start).rfind(|&own| tree.token(own).starts_line())?;
        let end = (touched.end + 1..tree.tokens().len()).find(|&own| tree.token(own).starts_line())?;
        // A struct may start on an earlier line of its op.
        let mut ops = tree.node_at(start).into_iter().flat_map(|node| tree.node(node).own_tokens()).chain(start..end);
        (!ops.any(|token| tree.token_text(token).ends_with("struct"))).then(|| Mentions::among(tree, start..end))
    };
    let (lost, gained) = (is_inside.then(|| read(old, edit.old_end))??, read(new, edit.new_end)?);
    gained.contains(lost).then(|| outline_with(new, known.named_structs.clone(), known.mentions | gained))
}

fn outline_with(tree: &Tree, named_structs: Vec<(Box<str>, u64)>, mentions: Mentions) -> Outline {
    let token = if tree.kind == ItemKind::Alias { Some(0) } else { symbols::defined_by(tree, 0) };
    let name: Option<Box<str>> = token.map(|token| canonical_name(tree, token).into());
    let root = tree.nodes().first().filter(|root| root.kind == NodeKind::Op && tree.kind == ItemKind::Op);
    let is_value = |token: &TokenId| matches!(tree.kind(*token), TokenKind::Value | TokenKind::Block);
    let values: Vec<_> = module_values(tree).map(Box::from).collect();
    let takes_values = name.is_none() && root.is_some_and(|root| root.own_tokens().any(|token| is_value(&token)));
    Outline {
        kind: tree.kind,
        name,
        named_structs,
        shares_values: takes_values || !values.is_empty(),
        values,
        mentions,
    }
}

/// The values and blocks that an item defines directly in a module.
pub fn module_values(tree: &Tree) -> impl Iterator<Item = &str> {
    let root = tree.nodes().first().filter(|root| root.kind == NodeKind::Op && tree.kind == ItemKind::Op);
    let defined = root.map(|root| if tree.kind(0) == TokenKind::Block { root.tokens() } else { root.result_tokens() });
    let names =
        defined.into_iter().flatten().filter(|&token| matches!(tree.kind(token), TokenKind::Value | TokenKind::Block));
    names.map(|token| tree.token_text(token))
}

/// Each struct's name, and its first spelling from the `<` on.
fn named_structs(tree: &Tree) -> BTreeMap<&str, &str> {
    let mut found = BTreeMap::new();
    for name in (2..tree.tokens().len()).filter(|&token| tree.kind(token) == TokenKind::String) {
        let is_named =
            matches!(tree.token_text(name - 2), "!llvm.struct" | "struct") && tree.kind(name + 1) == TokenKind::Comma;
        if is_named && !found.contains_key(tree.token_text(name)) {
            found.insert(tree.token_text(name), tree.span_text(name - 1..types::extent(tree, name - 2).end));
        }
    }
    found
}

pub fn stand_in(tree: &Tree, outline: &Outline) -> StandIn {
    let Some(name) = tree.op_name(0).filter(|_| tree.kind == ItemKind::Op) else { return StandIn::Itself };
    let shortened = if FUNCTIONS.contains(&&*name) {
        without_body(tree, outline)
    } else if GLOBALS.contains(&&*name) {
        large_constants(tree, tree.node(0).tokens())
            .next()
            .map(|constant| [&tree.code()[..constant.start], ELIDED_CONSTANT, &tree.code()[constant.end..]].concat())
    } else if !tree.stray_braces.is_empty() || (symbols::foreign_dialect(tree, 0).is_some() && !tree.is_generic(0)) {
        return StandIn::Opaque;
    } else {
        None
    };
    shortened.map_or(StandIn::Itself, StandIn::Text)
}

fn without_body(tree: &Tree, outline: &Outline) -> Option<String> {
    let function = tree.node(0);
    let [body] = &function.regions[..] else { return None };
    let first = tree.node(*body.children.first()?);
    // `llvm.blockaddress` refers to a tag in another function's body.
    if tree.op_name(0)? == "llvm.func" && outline.mentions.contains(Mentions::BLOCK_TAG) {
        return None;
    }
    let label = if first.kind == NodeKind::Label { tree.span_text(first.tokens()) } else { "" };
    let trailer =
        if tree.is_generic(0) { Some(body.tokens.end..function.tokens().end) } else { tree.trailing_location(0) };
    let header = &tree.text()[..tree.range(body.tokens.start).end];
    let structs = if outline.named_structs.is_empty() { BTreeMap::new() } else { named_structs(tree) };
    let structs: String =
        structs.values().map(|body| format!("builtin.unrealized_conversion_cast to !llvm.struct{body} ")).collect();
    Some(format!("{header} {label} {structs}llvm.unreachable }} {}", tree.span_text(trailer.unwrap_or(0..0))))
}

/// The `dense<...>` constants among `tokens` that are worth not sending.
pub fn large_constants(tree: &Tree, tokens: Range<TokenId>) -> impl Iterator<Item = TextRange> {
    let limit = tokens.end;
    tokens
        .filter(|&token| tree.token_text(token) == "dense")
        .filter_map(move |token| Some(tree.span(token..tree.group_end(token + 1, limit)?)))
        .filter(|constant| constant.len() > LARGE_CONSTANT)
}
