//! Spares MLIR a model's weights. A long string of hex digits is valid if its length fits its type, and no verifier
//! reads so many floats or bytes. So one that is valid is sent as its first element, which makes a splat of that type.

use syntax::{TextRange, TokenId, TokenKind, Tree};

use crate::types;

const LEAST_DIGITS: usize = 16 << 10;
const ELEMENTS: [(&str, usize); 9] = [
    ("f64", 8),
    ("f32", 4),
    ("f16", 2),
    ("bf16", 2),
    ("f8E4M3FN", 1),
    ("f8E5M2", 1),
    ("i8", 1),
    ("si8", 1),
    ("ui8", 1),
];

/// The digits that need not be sent.
pub fn needless_digits(tree: &Tree) -> Vec<TextRange> {
    let count = if tree.code_range().len() > LEAST_DIGITS { tree.tokens().len() } else { 0 };
    let long = tree.tokens().among(0..count).enumerate().filter(|(_, token)| token.range().len() > LEAST_DIGITS);
    long.filter_map(|(token, _)| after_first_element(tree, token)).collect()
}

fn after_first_element(tree: &Tree, string: TokenId) -> Option<TextRange> {
    use TokenKind::*;
    let digits = tree.token_text(string).strip_prefix("\"0x")?.strip_suffix('"')?;
    let dense = string.checked_sub(2).filter(|&own| tree.token_text(own) == "dense" && tree.kind(own + 1) == Less)?;
    let node = tree.node_at(string).filter(|_| tree.kind(string + 1) == Greater)?;
    let type_tokens = if tree.kind(string + 2) == Colon && tree.token_text(string + 3) == "tensor" {
        types::extent(tree, string + 3)
    } else {
        let is_global = tree.op_name(node)? == "memref.global" && tree.kind_before(dense) == Equal;
        let first = tree.node(node).own_tokens().find(|&own| is_global && tree.token_text(own) == "memref")?;
        Some(types::extent(tree, first)).filter(|tokens| tokens.end + 1 == dense)?
    };
    let type_text = tree.span_text(type_tokens);
    let element = types::split(type_text).1.first()?.rsplit('x').next()?;
    let (_, bytes) = ELEMENTS.into_iter().find(|&(name, _)| name == element)?;
    // Without an early exit, the test is vectorised.
    let is_hex = |block: &[u8]| block.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    let is_valid = types::size_in_bytes(type_text)?.checked_mul(2)? == digits.len() as u64
        && digits.as_bytes().chunks(LEAST_DIGITS).all(is_hex);
    let end = tree.range(string).end - 1;
    is_valid.then(|| TextRange::new(end - digits.len() + 2 * bytes, end))
}
