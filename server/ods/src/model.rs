use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Ops, types and attributes are keyed by their name without the dialect's prefix.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dialect {
    pub name: String,
    pub summary: String,
    pub description: String,
    pub source: Option<Source>,
    /// Whether it may have ops that are not listed here.
    pub is_partial: bool,
    pub ops: BTreeMap<String, Op>,
    pub types: BTreeMap<String, Definition>,
    pub attributes: BTreeMap<String, Definition>,
    /// The enums that this dialect's ops and attributes use, by the name of their record.
    pub enums: BTreeMap<String, Enum>,
}

/// Where a project's file defines something. The line and the column count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Op {
    /// With the dialect's prefix.
    pub name: String,
    pub summary: String,
    /// Markdown.
    pub description: String,
    pub source: Option<Source>,
    /// The declarative assembly format. Empty where the parser is written in C++.
    pub format: String,
    pub operands: Vec<Field>,
    pub attributes: Vec<Field>,
    pub results: Vec<Field>,
    pub regions: Vec<String>,
    pub successors: Vec<String>,
    /// What the op's traits demand of its types, in words.
    pub constraints: Vec<String>,
    pub chips: Option<Chips>,
    pub defines_symbol: bool,
    pub is_symbol_table: bool,
    pub is_function: bool,
    pub is_call: bool,
    pub has_custom_form: bool,
    /// The ops in its regions may leave out a dialect, which is usually its own.
    pub has_default_dialect: bool,
    /// All its operands have one type.
    pub has_uniform_operands: bool,
    /// Its results have that type too.
    pub has_uniform_types: bool,
    /// Sets of operands and results, by name, that have one type.
    pub same_types: Vec<Vec<String>>,
}

/// The NVIDIA chips on which MLIR allows an op.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chips {
    /// This `sm_` number and all later ones.
    From(u32),
    /// The `sm_…a` variants of these.
    ArchSpecific(Vec<u32>),
}

/// An operand, result, attribute or parameter.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub constraint: String,
    pub description: String,
    pub multiplicity: Multiplicity,
    /// A key of [`Dialect::enums`].
    pub enumeration: Option<String>,
    /// The dialect's own type or attribute that it must be, such as `#gpu.dim`.
    pub definition: Option<String>,
    /// The only type that it can have.
    pub fixed_type: Option<String>,
    /// Its C++ class is a dialect's own. Custom syntax then writes what that class prints, which may be `i32`.
    pub is_of_dialect: bool,
}

impl Field {
    pub fn is_unit(&self) -> bool {
        self.constraint.starts_with("unit ")
    }

    pub fn names_a_symbol(&self) -> bool {
        self.constraint.contains("symbol reference") && !self.constraint.contains("array")
    }
}

impl Dialect {
    /// Adds what another file defines of the same dialect.
    pub fn merge(&mut self, other: Self) {
        self.is_partial |= other.is_partial;
        self.ops.extend(other.ops);
        self.types.extend(other.types);
        self.attributes.extend(other.attributes);
        self.enums.extend(other.enums);
    }

    /// The enum whose keywords `field` takes.
    pub fn enum_of(&self, field: &Field) -> Option<&Enum> {
        self.enums.get(field.enumeration.as_ref()?)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Multiplicity {
    #[default]
    One,
    Optional,
    Variadic,
}

/// A type or an attribute.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Definition {
    pub summary: String,
    pub description: String,
    pub source: Option<Source>,
    pub format: String,
    pub parameters: Vec<Field>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Enum {
    pub summary: String,
    pub cases: Vec<EnumCase>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EnumCase {
    pub keyword: String,
    pub description: String,
}
