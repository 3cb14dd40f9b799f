//! A lossless, error-tolerant MLIR parser that needs no dialect.
//!
//! A [`Source`] is cut into *items*, each with a [`Tree`] of its own whose offsets start at zero. The items' texts,
//! joined, are the source. An edit re-parses only the items that it can reach.

mod boundaries;
mod brackets;
mod chunks;
mod item;
mod lexer;
mod name_tables;
mod names;
mod parser;
mod range;
mod source;
mod splice;
mod text;
mod tokens;
mod tree;

pub use chunks::lit_command;
pub use item::IsContainer;
pub use lexer::{Token, TokenKind, is_unclosed_string, quote_symbol, tokenize, unquote};
pub use parser::{MAX_NESTING, closer_of};
pub use range::{Edit, TextRange};
pub use source::{Entry, Source};
pub use text::Text;
pub use tokens::Tokens;
pub use tree::{ItemKind, Node, NodeId, NodeKind, Region, TokenId, Tree};

#[cfg(test)]
mod tests;
