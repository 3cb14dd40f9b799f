//! The types of an op's results, as far as its declaration and its custom syntax say them.

use std::ops::Range;

use syntax::{NodeId, TokenId, TokenKind, Tree};

use super::Match;
use super::matcher::WrittenType;
use crate::{Dialect, Field, Multiplicity, Op};

/// Matching takes more than linear time, and a real op that is longer is a list of a model's weights.
const MAX_TOKENS: usize = 2000;

/// A type is `prefix` and then `tokens`. Custom syntax leaves out a type's name, or all of it, where it is implied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeclaredType<'a> {
    pub prefix: &'a str,
    pub tokens: Range<TokenId>,
}

/// One for each result that the op `id` names. `None` if its text does not fit its format.
pub fn result_types<'a>(
    op: &'a Op,
    dialect: &Dialect,
    tree: &Tree,
    id: NodeId,
) -> Option<Vec<Option<DeclaredType<'a>>>> {
    let (node, parts) = (tree.node(id), super::of_op(op).filter(|_| !tree.is_generic(id))?);
    let count = tree.results(id).try_fold(0, |sum: usize, (_, count)| sum.checked_add(count))?;
    if count > MAX_TOKENS || node.own_tokens().nth(MAX_TOKENS).is_some() {
        return None;
    }
    let end = tree.trailing_location(id).map_or(node.tokens().end, |location| location.start);
    let reading = Reading { op, tree, written: Match::types(&parts, dialect, tree, node.name()? + 1..end)? };

    let all: Vec<_> = reading.written_for("results").collect();
    let fixed = op.results.iter().filter(|field| field.multiplicity == Multiplicity::One).count();
    let is_only_variable = op.results.len() == fixed + 1;
    let mut types = Vec::new();
    for field in &op.results {
        let own: Vec<_> = reading.written_for(&field.name).collect();
        let size = match field.multiplicity {
            Multiplicity::One => 1,
            _ if is_only_variable => count.checked_sub(fixed)?,
            _ => own.len(),
        };
        for number in 0..size {
            let tokens = match () {
                _ if all.len() == count => all.get(types.len()),
                _ if own.len() == size => own.get(number),
                _ => None,
            };
            types
                .push(tokens.and_then(|tokens| reading.read(field, tokens.clone())).or_else(|| reading.implied(field)));
        }
    }
    (types.len() == count).then_some(types)
}

struct Reading<'a, 'm> {
    op: &'a Op,
    tree: &'m Tree,
    written: Vec<WrittenType<'m>>,
}

impl<'a> Reading<'a, '_> {
    fn written_for(&self, name: &str) -> impl Iterator<Item = Range<TokenId>> {
        self.written.iter().filter(move |(of, _)| *of == name).map(|(_, tokens)| tokens.clone())
    }

    fn read(&self, field: &'a Field, tokens: Range<TokenId>) -> Option<DeclaredType<'a>> {
        let prefix = match (self.tree.kind(tokens.start), field.definition.as_deref()) {
            _ if tokens.is_empty() => return None,
            (TokenKind::Bang, _) => "",
            (TokenKind::Less, Some(name)) => name,
            (TokenKind::Word, None)
                if !field.is_of_dialect && crate::is_builtin_type(self.tree.token_text(tokens.start)) =>
            {
                ""
            }
            _ => return None,
        };
        Some(DeclaredType { prefix, tokens })
    }

    /// By the result's own constraint, or by another value that the op's traits give the same type.
    fn implied(&self, result: &'a Field) -> Option<DeclaredType<'a>> {
        let op = self.op;
        let is_twin = |other: &&Field| {
            let has_both = |names: &Vec<String>| names.contains(&result.name) && names.contains(&other.name);
            op.has_uniform_types || op.same_types.iter().any(has_both)
        };
        let fixed = |field: &'a Field| Some(DeclaredType { prefix: field.fixed_type.as_deref()?, tokens: 0..0 });
        let of_twin = |twin: &'a Field| self.read(twin, self.written_for(&twin.name).next()?);
        let twins = op.operands.iter().chain(&op.results).filter(is_twin);
        let mut singles = twins.filter(|twin| twin.multiplicity != Multiplicity::Variadic || op.has_uniform_types);
        fixed(result).or_else(|| singles.find_map(of_twin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn types(text: &str) -> String {
        let tree = Tree::parse(text);
        let op = crate::op(&tree.op_name(0).unwrap()).unwrap();
        let found = result_types(op, crate::Catalogue::upstream().dialect_of(op).unwrap(), &tree, 0);
        let show = |own: Option<DeclaredType>| {
            own.map_or("?".into(), |own| format!("{}{}", own.prefix, tree.span_text(own.tokens)))
        };
        found.map_or("none".into(), |all| all.into_iter().map(show).collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn results_have_the_types_that_their_format_gives() {
        for (text, wanted) in [
            ("%0 = arith.addf %a, %b {note = 1 : i8} : vector<4xf32> loc(unknown)", "vector<4xf32>"),
            ("%0 = arith.extf %a : f16 to f32", "f32"),
            ("%0:2 = func.call @f(%a) : (i8) -> (i1, !a.b<c, d>)", "i1 | !a.b<c, d>"),
            ("%v, %ok = gpu.shuffle xor %a, %b, %c : f32", "f32 | i1"),
            ("%0 = memref.dim %m, %i : memref<?xf32>", "index"),
            ("%0 = nvgpu.mbarrier.create -> <memorySpace = 3>", "!nvgpu.mbarrier.group<memorySpace = 3>"),
            // C++ works these out.
            ("%0 = arith.cmpi eq, %a, %b : vector<4xi8>", "?"),
            ("%0 = memref.load %m[%i] : memref<?xf32>", "?"),
            ("%0 = arith.extf %a : f16", "none"),
            ("%0:2 = arith.extf %a : f16 to f32", "none"),
        ] {
            assert_eq!(types(text), wanted, "{text}");
        }
    }
}
