//! How well a value's type fits the operand at the cursor.
//!
//! Only MLIR can say whether it is right, so this just orders the list. It reads a constraint's description, since the
//! constraint itself is C++.

use analysis::symbols::{defined_by, is_function};
use analysis::{Oracle, types};
use dialects::Field;
use dialects::grammar::{self, Match, Part};

use crate::call_site::{self, CallSite};
use crate::cursor::Cursor;
use crate::typing::{element_of, normalized, types_of, without_spaces};

pub struct Wanted<'a> {
    /// Without aliases or spaces.
    exact: Option<String>,
    operand: Option<&'a Field>,
}

impl<'a> Wanted<'a> {
    pub fn at(cursor: &Cursor, operand: Option<&'a Field>, oracle: &mut Oracle) -> Self {
        let exact = of_parameter(cursor).or_else(|| of_result(cursor)).or_else(|| as_written(cursor, operand?));
        Self { exact: exact.or_else(|| of_other_operand(cursor, operand?, oracle)), operand }
    }

    /// From 0 for the very type, to 3 for one that cannot be right.
    pub fn misfit(&self, type_text: Option<&str>) -> u8 {
        let Some(text) = type_text else { return 1 + u8::from(self.exact.is_some() || self.operand.is_some()) };
        if self.exact.as_ref().is_some_and(|exact| *exact == without_spaces(text)) {
            return 0;
        }
        match self.operand.and_then(|field| satisfies(field, text)) {
            Some(false) => 3,
            None if self.exact.is_some() => 3,
            // A truth value is an integer to MLIR, but is seldom meant as one.
            _ if text == "i1" && self.operand.is_some_and(|field| satisfies(field, "i32") == Some(true)) => 2,
            _ => 1,
        }
    }
}

fn of_parameter(cursor: &Cursor) -> Option<String> {
    let site = CallSite::at(cursor)?;
    Some(normalized(
        cursor.contents,
        site.callee.item,
        site.signature.parameters.get(site.active)?.written_type.clone(),
    ))
}

fn of_result(cursor: &Cursor) -> Option<String> {
    let (tree, id) = (cursor.tree, cursor.node?);
    let parent = tree.node(id).parent()?;
    let name = tree.op_name(id)?;
    let results = match &*name {
        "scf.yield" => crate::typing::types_after_arrow(tree, parent),
        _ if name.ends_with("return") && is_function(tree, parent) => {
            call_site::signature(tree, parent, defined_by(tree, parent)?)?.results
        }
        _ => return None,
    };
    let number = tree.own_values(id).take_while(|&value| value < cursor.token).count();
    Some(normalized(cursor.contents, cursor.item, results.get(number)?.clone()))
}

/// The type that the rest of the op's line gives the operand.
fn as_written(cursor: &Cursor, operand: &Field) -> Option<String> {
    let (tree, op) = (cursor.tree, cursor.op()?);
    let (parts, tokens) = (grammar::of_op(op)?, cursor.after_name()?.start..tree.node(cursor.node?).tokens().end);
    let found = Match::new(&parts, cursor.dialect_of(op)?, tree, tokens.clone());
    let is_own = |part: &Part| match *part {
        Part::Type { of, is_list: false, .. } => of == operand.name || op.has_uniform_types || is_twin(of, operand),
        _ => false,
    };
    let start = found.attempts.iter().find(|own| is_own(own.part) && own.start < tokens.end)?.start;
    Some(normalized(cursor.contents, cursor.item, types::extent(tree, start)))
}

/// The two sides of a binary op have one type far more often than a trait says so.
fn is_twin(name: &str, operand: &Field) -> bool {
    matches!((name, &*operand.name), ("lhs", "rhs") | ("true_value", "false_value"))
}

fn of_other_operand(cursor: &Cursor, operand: &Field, oracle: &mut Oracle) -> Option<String> {
    let tree = cursor.tree;
    (cursor.op()?.has_uniform_operands || operand.name == "rhs" || operand.name == "false_value").then_some(())?;
    let other = tree.own_values(cursor.node?).take_while(|&value| value < cursor.token).last()?;
    let definition = cursor.contents.definition(cursor.place(other))?;
    let types = types_of(cursor.contents, oracle, &[definition]).pop()?;
    types.get(tree.result_number(other).unwrap_or(0)).map(|text| without_spaces(text))
}

/// `None` where the description does not say.
fn satisfies(field: &Field, text: &str) -> Option<bool> {
    let (head, _) = types::split(text);
    if let Some(name) = &field.definition {
        return Some(head == name);
    }
    let description = field.constraint.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| description.contains(word));
    let container = ["memref", "tensor", "vector"].into_iter().find(|container| *container == head);
    let is_container = |text: &str| ["memref", "tensor", "vector", "shaped"].iter().any(|word| text.contains(word));
    // In "ranked tensor of integer or float values", what follows "of" is about the elements.
    let wants_container = description.split(" of ").next().is_some_and(|kinds| kinds.split(" or ").all(is_container));
    if !says(&["memref", "tensor", "vector", "shaped", "float", "integer", "index", "bool", "pointer", "token"]) {
        return None;
    }
    let fits_scalar = |scalar: &str| match dialects::integer_width(scalar) {
        Some(width) if says(&["-bit"]) => {
            description.split([' ', '/']).any(|word| word == format!("{width}-bit")) && says(&["integer"])
        }
        Some(width) => says(&["integer"]) || (width == 1 && says(&["bool"])),
        None if scalar == "index" => says(&["index", "signless-integer-like"]),
        None if types::scalar_bits(scalar).is_some() => says(&["float"]),
        None => (scalar.contains(".ptr") && says(&["pointer"])) || (scalar.contains("token") && says(&["token"])),
    };
    Some(match container {
        Some(container) if says(&[container, "shaped"]) && wants_container => true,
        Some(container) => {
            (says(&[container]) || (says(&["-like"]) && container != "memref"))
                && element_of(text).is_some_and(fits_scalar)
        }
        None => !wants_container && fits_scalar(head),
    })
}
