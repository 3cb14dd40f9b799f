//! The custom syntax of ops, types and attributes, read from their assembly formats.

mod matcher;
mod reader;
mod results;
mod written;

pub use matcher::{Attempt, Match};
pub use results::{DeclaredType, result_types};

use crate::{Definition, Field, Multiplicity, Op};
use reader::Reader;

#[derive(Clone, Debug)]
pub enum Part<'a> {
    /// A keyword or punctuation.
    Word(&'a str),
    /// Whether there is a space here, against the usual layout.
    Space(bool),
    Operand {
        name: &'a str,
        field: Option<&'a Field>,
        is_list: bool,
    },
    /// A value that the op defines for its regions.
    Argument(&'a str),
    Attribute(&'a Field),
    /// The name of the symbol that the op defines.
    Name,
    Type {
        of: &'a str,
        field: Option<&'a Field>,
        is_list: bool,
    },
    /// It has the name of those that its results are the types of.
    FunctionType(&'a str),
    Dictionary,
    Region,
    Successor(&'a str),
    /// Whatever a parser in C++ reads, with a name for it.
    Unknown(&'a str),
    /// It `is_usual` if a new op should be written with it.
    Optional {
        parts: Vec<Self>,
        otherwise: Vec<Self>,
        is_usual: bool,
    },
    /// Any of these, in any order.
    Clauses(Vec<Vec<Self>>),
    /// Any number of these, with commas between them.
    List(Vec<Self>),
}

/// What follows an op's name. `None` where its parser is in C++ and is not described here.
pub fn of_op(op: &Op) -> Option<Vec<Part<'_>>> {
    Some(Reader::new(format_of(op)?, Some(op), &op.attributes).read())
}

/// The attributes that custom syntax leaves to the op's dictionary.
pub fn dictionary_of(op: &Op) -> impl Iterator<Item = &Field> {
    let (format, is_own) = (format_of(op).unwrap_or(""), written::format(op).is_none());
    let has_syntax = move |field: &Field| {
        let is_implied =
            !is_own && matches!(&*field.name, "sym_name" | "function_type" | "map" | "arg_attrs" | "res_attrs");
        is_implied || reader::variables(format).contains(&&*field.name)
    };
    op.attributes.iter().filter(move |field| !has_syntax(field))
}

/// Those of them that a new op must have. Most parsers in C++ work them out.
pub fn required_in_dictionary(op: &Op) -> impl Iterator<Item = &Field> {
    let is_declared = written::format(op).is_none() || op.name == "nvvm.mma.sync";
    dictionary_of(op).filter(move |field| is_declared && field.multiplicity == Multiplicity::One && !field.is_unit())
}

fn format_of(op: &Op) -> Option<&str> {
    written::format(op).or(Some(op.format.as_str()).filter(|format| !format.is_empty()))
}

/// What follows the name of a type or attribute.
pub fn of_definition(definition: &Definition) -> Vec<Part<'_>> {
    Reader::new(&definition.format, None, &definition.parameters).read()
}

#[cfg(test)]
mod tests {
    use syntax::Tree;

    use super::*;

    fn accepts(text: &str) -> bool {
        let tree = Tree::parse(text);
        let op = crate::op(tree.token_text(0)).unwrap();
        Match::new(
            &of_op(op).unwrap(),
            crate::dialect(crate::prefix_of(&op.name)).unwrap(),
            &tree,
            1..tree.tokens().len(),
        )
        .is_complete
    }

    #[test]
    fn formats_accept_their_ops_and_nothing_less() {
        for text in [
            "arith.addf %a, %b#1 fastmath<nnan, ninf> {note} : vector<4xf32>",
            "gpu.memcpy async [%t] %a, %b : memref<4xf32>, memref<4xf32>",
            "gpu.launch_func @m::@k blocks in (%a, %a, %a) threads in (%a, %a, %a) args(%x : f32, %y : i1)",
            "memref.subview %m[0, %i] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32>",
            "scf.for %i = %a to %b step %c iter_args(%x = %y) -> (f32) { a.b }",
            "llvm.load volatile %p atomic monotonic : !llvm.ptr -> i32",
            "func.call @f() : () -> ()",
        ] {
            assert!(accepts(text), "{text}");
            assert!(!accepts(&text[..text.find([':', '=', '(']).unwrap()]), "{text}");
        }
    }

    #[test]
    fn every_format_is_read_to_its_end() {
        for op in crate::names().flat_map(|name| crate::dialect(name).unwrap().ops.values()) {
            let mut reader = Reader::new(written::format(op).unwrap_or(&op.format), Some(op), &op.attributes);
            reader.read();
            assert_eq!(reader.rest.trim(), "", "{}", op.name);
        }
    }
}
