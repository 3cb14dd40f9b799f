//! Reads the output of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Chips, Definition, Dialect, Enum, EnumCase, Field, Multiplicity, Op, Source};

/// Leads from a file's name in the dump, a line and a record's name to the source, if that is one of a project's.
type Locate<'a> = &'a dyn Fn(&str, u32, &str) -> Option<Source>;

/// Adds what one `.td` file and its includes define to `dialects`.
pub fn add_records(dump: &Value, locate: Locate, dialects: &mut BTreeMap<String, Dialect>) {
    for record in instances(dump, "Op") {
        let dialect = dialect_of(record.child("opDialect"), locate, dialects);
        let op = Op { source: record.source(locate), ..read_op(record, dialect) };
        dialect.ops.insert(record.text("opName").into(), op);
    }
    for record in instances(dump, "AttrOrTypeDef") {
        let dialect = dialect_of(record.child("dialect"), locate, dialects);
        let is_type = record.is("TypeDef");
        // Built-in types and attributes have no mnemonic.
        let qualified = record.text(if is_type { "typeName" } else { "attrName" });
        let name = first_filled([record.text("mnemonic"), qualified.split_once('.').map_or("", |(_, name)| name)]);
        let definition = Definition {
            summary: one_line(record.text("summary")),
            description: dedent(record.text("description")),
            source: record.source(locate),
            format: one_line(record.text("assemblyFormat")),
            parameters: record.dag("parameters").map(|(parameter, name)| field(parameter, name, dialect)).collect(),
        };
        if is_type { &mut dialect.types } else { &mut dialect.attributes }.insert(name.into(), definition);
    }
}

fn instances<'a>(dump: &'a Value, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    let names = dump["!instanceof"][class].as_array().into_iter().flatten().filter_map(Value::as_str);
    names.map(move |name| Record { dump, fields: &dump[name] })
}

#[derive(Clone, Copy)]
struct Record<'a> {
    dump: &'a Value,
    fields: &'a Value,
}

impl<'a> Record<'a> {
    fn text(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or("")
    }

    fn is(self, class: &str) -> bool {
        self.fields["!superclasses"].as_array().is_some_and(|classes| classes.iter().any(|name| name == class))
    }

    /// The record that `value` refers to. Any other value, such as a C++ type in a string, stands for itself.
    fn follow(self, value: &'a Value) -> Self {
        Self { fields: value["def"].as_str().map_or(value, |name| &self.dump[name]), ..self }
    }

    fn child(self, field: &str) -> Self {
        self.follow(&self.fields[field])
    }

    fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.fields[field].as_array().into_iter().flatten().map(move |value| self.follow(value))
    }

    fn dag(self, field: &str) -> impl Iterator<Item = (Self, &'a str)> + use<'a> {
        let arguments = self.fields[field]["args"].as_array().into_iter().flatten();
        arguments.map(move |pair| (self.follow(&pair[0]), pair[1].as_str().unwrap_or("")))
    }

    /// A record that a `defm` makes has the multiclass's place first, and its own last.
    fn source(self, locate: Locate) -> Option<Source> {
        self.fields["!locs"].as_array()?.iter().rev().find_map(|place| {
            let (file, line) = place.as_str()?.rsplit_once(':')?;
            locate(file, line.parse().ok()?, self.text("!name"))
        })
    }

    /// The constraint inside `Arg<...>` or `Res<...>`.
    fn constraint(self) -> Self {
        if self.is("OpVariable") { self.child("constraint") } else { self }
    }

    fn enumeration(self) -> Option<Self> {
        if self.is("EnumInfo") {
            return Some(self);
        }
        // An `EnumParameter` keeps only the C++ name of its enum.
        if self.is("EnumParameter") {
            let class = self.text("cppType").rsplit("::").next()?;
            return instances(self.dump, "EnumInfo").find(|found| found.text("className") == class);
        }
        let mut wrapped =
            ["enum", "baseAttr", "elementAttr", "baseProperty"].into_iter().map(|field| self.child(field));
        wrapped.find(|inner| inner.fields.is_object())?.enumeration()
    }

    fn definition(self) -> Option<String> {
        if self.is("AttrOrTypeDef") {
            let (sigil, mnemonic) = (if self.is("TypeDef") { '!' } else { '#' }, self.fields["mnemonic"].as_str()?);
            return Some(format!("{sigil}{}.{mnemonic}", self.child("dialect").text("name")));
        }
        let mut wrapped = ["baseAttr", "baseType"].into_iter().map(|field| self.child(field));
        wrapped.find(|inner| inner.fields.is_object())?.definition()
    }

    /// A constraint that admits one type has the C++ that builds it.
    fn fixed_type(self) -> Option<String> {
        if self.is("Optional") || self.is("Variadic") {
            return self.child("baseType").fixed_type();
        }
        let call = self.text("builderCall").strip_prefix("$_builder.get")?;
        let between = |start, end| call.strip_prefix(start)?.strip_suffix(end)?.parse::<u32>().ok();
        match call {
            _ if self.is("TypeDef") => self.definition(),
            "IndexType()" => Some("index".into()),
            "Type<BFloat16Type>()" => Some("bf16".into()),
            _ => (between("IntegerType(", ")").map(|bits| format!("i{bits}")))
                .or_else(|| Some(format!("f{}", between("F", "Type()")?))),
        }
    }

    /// The traits in `field`, with nested lists flattened and the traits that they imply.
    fn traits(self, field: &str) -> Vec<Self> {
        let implied = |found: Self| ["traits", "baseInterfaces", "dependentTraits"].map(|field| found.traits(field));
        self.list(field).flat_map(|found| std::iter::once(found).chain(implied(found).into_iter().flatten())).collect()
    }
}

fn dialect_of<'a>(record: Record, locate: Locate, dialects: &'a mut BTreeMap<String, Dialect>) -> &'a mut Dialect {
    dialects.entry(record.text("name").into()).or_insert_with_key(|name| Dialect {
        name: name.clone(),
        summary: one_line(record.text("summary")),
        description: dedent(record.text("description")),
        source: record.source(locate),
        is_partial: record.fields["isExtensible"] == 1,
        ..Dialect::default()
    })
}

fn read_op(record: Record, dialect: &mut Dialect) -> Op {
    let traits = record.traits("traits");
    let has = |name: &str| traits.iter().any(|found| found.text("trait") == name);
    let (mut operands, mut attributes) = (Vec::new(), Vec::new());
    for (argument, name) in record.dag("arguments") {
        let list = if argument.constraint().is("TypeConstraint") { &mut operands } else { &mut attributes };
        list.push(field(argument, name, dialect));
    }
    let mut constraints: Vec<_> = traits.iter().filter_map(|&found| describe_trait(found)).collect();
    constraints.dedup();
    Op {
        name: format!("{}.{}", dialect.name, record.text("opName")),
        summary: one_line(record.text("summary")),
        description: dedent(record.text("description")),
        source: None,
        format: one_line(record.text("assemblyFormat")),
        defines_symbol: has("SymbolOpInterface::Trait")
            || attributes.iter().any(|field| field.name == "sym_name" && !field.constraint.contains("reference")),
        is_symbol_table: has("SymbolTable"),
        is_function: has("FunctionOpInterface::Trait"),
        is_call: has("CallOpInterface::Trait"),
        has_custom_form: record.fields["hasCustomAssemblyFormat"] == 1 || !record.text("assemblyFormat").is_empty(),
        has_default_dialect: [record].iter().chain(&traits).any(|own| {
            let code = ["extraClassDeclaration", "extraClassDefinition", "extraConcreteClassDeclaration"]
                .map(|field| own.text(field));
            let methods = own.list("alwaysOverriddenMethods").filter_map(|method| method.fields.as_str());
            own.text("cppInterfaceName") != "OpAsmOpInterface" && code.concat().contains("getDefaultDialect")
                || methods.into_iter().any(|method| method == "getDefaultDialect")
        }),
        has_uniform_operands: has("SameTypeOperands") || has("SameOperandsAndResultType"),
        has_uniform_types: has("SameOperandsAndResultType"),
        same_types: traits.iter().filter_map(|&found| same_types(found)).collect(),
        successors: record.dag("successors").map(|(_, name)| name.into()).collect(),
        chips: traits.iter().find_map(|found| chips(found.text("trait"))),
        results: record.dag("results").map(|(result, name)| field(result, name, dialect)).collect(),
        regions: record.dag("regions").map(|(_, name)| name.into()).collect(),
        operands,
        attributes,
        constraints,
    }
}

fn same_types(record: Record) -> Option<Vec<String>> {
    if record.is("TypesMatchWith") && record.text("transformer") == "$_self" {
        return Some(vec![record.text("lhs").into(), record.text("rhs").into()]);
    }
    record
        .is("AllTypesMatch")
        .then(|| record.list("values").filter_map(|name| Some(name.fields.as_str()?.into())).collect())
}

fn describe_trait(record: Record) -> Option<String> {
    if record.is("InputAddressIsCombinationOf") {
        let names: Vec<_> = record.list("inputArgList").filter_map(|name| name.fields.as_str()).collect();
        let combinations = record.list("allowedCombinationList").map(|combination| {
            let types = combination.fields.as_array().into_iter().flatten().map(|value| record.follow(value));
            let parts = names.iter().zip(types).map(|(name, found)| format!("{name} is {}", found.text("summary")));
            parts.collect::<Vec<_>>().join(" and ")
        });
        return Some(combinations.collect::<Vec<_>>().join("; or "));
    }
    record.is("PredOpTrait").then(|| one_line(record.text("summary"))).filter(|summary| !summary.is_empty())
}

fn chips(native_trait: &str) -> Option<Chips> {
    let (name, rest) = native_trait.split_once('<')?;
    let numbers = rest.split_once('>')?.0.split(',').map(|number| number.trim().parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    match name {
        "NVVMRequiresSM" => numbers.first().copied().map(Chips::From),
        "NVVMRequiresSMa" => Some(Chips::ArchSpecific(numbers)),
        _ => None,
    }
}

fn field(record: Record, name: &str, dialect: &mut Dialect) -> Field {
    let constraint = record.constraint();
    let is_optional = constraint.is("Optional")
        || constraint.fields["isOptional"] == 1
        || constraint.fields["defaultValue"].as_str().is_some_and(|default| !default.is_empty());
    let enumeration = constraint.enumeration().map(|found| {
        let key = found.text("className").to_owned();
        dialect.enums.entry(key.clone()).or_insert_with(|| read_enum(found));
        key
    });
    let cpp_type = constraint.fields.as_str().unwrap_or(constraint.text("cppType"));
    let summary = first_filled([constraint.text("summary"), cpp_type.trim_start_matches("::")]);
    Field {
        name: name.into(),
        constraint: one_line(summary.strip_prefix("variadic of ").unwrap_or(summary)),
        description: if record.is("OpVariable") { one_line(record.text("summary")) } else { String::new() },
        multiplicity: match (constraint.is("Variadic"), is_optional) {
            (true, _) => Multiplicity::Variadic,
            (_, true) => Multiplicity::Optional,
            _ => Multiplicity::One,
        },
        enumeration,
        definition: constraint.definition(),
        fixed_type: constraint.fixed_type(),
        is_of_dialect: !matches!(cpp_type.trim_start_matches("::").rsplit_once("::"), Some(("mlir", _))),
    }
}

fn read_enum(record: Record) -> Enum {
    let case =
        |case: Record| EnumCase { keyword: case.text("str").into(), description: dedent(case.text("description")) };
    Enum { summary: one_line(record.text("summary")), cases: record.list("enumerants").map(case).collect() }
}

fn first_filled(choices: [&str; 2]) -> &str {
    choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or("")
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Removes the first line's indentation from every line, or Markdown would show the text as code.
fn dedent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    // Text that starts right after `[{` says nothing about the indentation.
    let depth = text.lines().skip(1).find(|line| !line.trim().is_empty()).map_or(0, indent);
    let lines: Vec<_> = text.lines().map(|line| line[indent(line).min(depth)..].trim_end()).collect();
    lines.join("\n").trim().into()
}
