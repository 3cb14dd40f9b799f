//! Gives values the names that the user wrote. The worker names each by its offset.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use syntax::{TokenId, TokenKind, Tree};

use super::Context;

static PRINTED_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("%{}([0-9]+)_(?:_?[0-9]+)?(?:#([0-9]+)|(:[0-9]+))?", ir::VALUE_PREFIX))
        .expect("a valid pattern")
});

impl NamesValues for Context<'_> {
    fn token_at(&self, offset: usize) -> Option<(&Tree, TokenId)> {
        let spot = self.assembled.origin(offset)?;
        let tree = &self.unit.pieces[spot.piece].tree;
        Some((tree, tree.token_from(spot.offset)?))
    }
}

pub trait NamesValues {
    /// The user's token for an offset in the worker's text.
    fn token_at(&self, offset: usize) -> Option<(&Tree, TokenId)>;

    /// Names only the arguments and the values from outside, and leaves each result a name of its own.
    fn with_written_names(&self, text: &str) -> String {
        let rename = |found: &Captures| {
            let written = found[1].parse().ok().and_then(|offset| self.token_at(offset));
            let written = written.filter(|&(tree, token)| tree.kind(token) == TokenKind::Value);
            written.map_or(&found[0], |(tree, token)| tree.span_text(tree.value_use(token))).to_owned()
        };
        PRINTED_VALUE.replace_all(text, rename).into_owned()
    }

    fn value_name(&self, value: &ir::Value) -> Option<String> {
        self.name_at(value.offset?, Some(value.result_number))
    }

    fn with_user_names(&self, text: &str) -> String {
        if !text.contains('%') {
            return text.into();
        }
        let rename = |found: &Captures| {
            let number = found.get(2).map_or(Some(0), |number| number.as_str().parse().ok());
            let name = found[1]
                .parse()
                .ok()
                .and_then(|offset| self.name_at(offset, number.filter(|_| found.get(3).is_none())));
            name.unwrap_or_else(|| "%_".into())
        };
        PRINTED_VALUE.replace_all(text, rename).into_owned()
    }

    /// The name of a result of the op at `offset`, or of all its results, or of the value that stands there.
    fn name_at(&self, offset: usize, result: Option<usize>) -> Option<String> {
        let (tree, token) = self.token_at(offset)?;
        if tree.kind(token) == TokenKind::Value {
            return Some(tree.span_text(tree.value_use(token)).into());
        }
        let node = tree.node_at(token)?;
        let Some(mut number) = result else {
            let results = tree.node(node).result_tokens();
            return Some(tree.span_text(results.start..results.end.checked_sub(1)?).into())
                .filter(|names: &String| !names.is_empty());
        };
        for (name, count) in tree.results(node) {
            match number.checked_sub(count) {
                Some(rest) => number = rest,
                None if count == 1 => return Some(tree.token_text(name).into()),
                None => return Some(format!("{}#{number}", tree.token_text(name))),
            }
        }
        None
    }
}
