//! Reads ODS's assembly formats, and the few more directives that `written` uses.

use super::{Part, written};
use crate::{Field, Multiplicity, Op};

#[derive(Clone)]
pub struct Reader<'a> {
    pub rest: &'a str,
    op: Option<&'a Op>,
    /// An op's attributes, or the parameters of a type or attribute.
    attributes: &'a [Field],
    /// What `$0`, `$1` and so on stand for in a custom directive.
    arguments: Vec<&'a str>,
    is_in_list: bool,
}

fn optional<'a>(parts: Vec<Part<'a>>) -> Part<'a> {
    Part::Optional { parts, otherwise: Vec::new(), is_usual: false }
}

/// The names after each `$`.
pub fn variables(text: &str) -> Vec<&str> {
    text.split('$').skip(1).map(|rest| &rest[..name_length(rest)]).collect()
}

fn name_length(text: &str) -> usize {
    text.find(|letter: char| !(letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-'))).unwrap_or(text.len())
}

impl<'a> Reader<'a> {
    pub fn new(format: &'a str, op: Option<&'a Op>, attributes: &'a [Field]) -> Self {
        Self { rest: format, op, attributes, arguments: Vec::new(), is_in_list: false }
    }

    fn take(&mut self, start: char) -> bool {
        self.rest.trim_start().strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> &'a str {
        let before;
        (before, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        before
    }

    fn name(&mut self) -> &'a str {
        let name;
        (name, self.rest) = self.rest.split_at(name_length(self.rest));
        name
    }

    /// What stands in the parentheses that come next.
    fn parenthesized(&mut self) -> &'a str {
        self.take('(');
        let mut depth = 1;
        let closes = |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        };
        let inside;
        (inside, self.rest) = self.rest.split_once(closes).unwrap_or((self.rest, ""));
        inside
    }

    /// Reads up to a `)` or `|`, or to the end.
    pub fn read(&mut self) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '^']);
            if self.take('`') {
                parts.push(match self.until('`') {
                    "" => Part::Space(false),
                    " " | "\\n" => Part::Space(true),
                    word => Part::Word(word),
                });
            } else if self.take('$') {
                let name = self.name();
                parts.extend(self.variable(name));
            } else if self.take('(') {
                let inside = self.group();
                let otherwise = if self.take(':') && self.take('(') { self.group() } else { Vec::new() };
                parts.push(Part::Optional { parts: inside, otherwise, is_usual: !self.take('?') && self.take('!') });
            } else {
                match self.name() {
                    "" => return parts,
                    name => parts.extend(self.directive(name)),
                }
            }
        }
    }

    fn group(&mut self) -> Vec<Part<'a>> {
        let parts = self.read();
        self.take(')');
        parts
    }

    fn real_name(&self, name: &'a str) -> &'a str {
        name.parse().ok().and_then(|number: usize| self.arguments.get(number).copied()).unwrap_or(name)
    }

    /// The operand or result of this name, and whether several may be written.
    fn value_field(&self, name: &str) -> (Option<&'a Field>, bool) {
        let field = self.op.and_then(|op| op.operands.iter().chain(&op.results).find(|field| field.name == name));
        (field, !self.is_in_list && field.is_none_or(|field| field.multiplicity == Multiplicity::Variadic))
    }

    fn variable(&self, name: &'a str) -> Option<Part<'a>> {
        let name = self.real_name(name);
        let is_among = |names: fn(&Op) -> &[String]| self.op.is_some_and(|op| names(op).iter().any(|own| own == name));
        Some(match self.attributes.iter().find(|field| field.name == name) {
            Some(_) if name == "sym_name" => Part::Name,
            // It is only there to say whether its group is.
            Some(field) if field.is_unit() => return None,
            Some(field) => Part::Attribute(field),
            None if is_among(|op| &op.regions) => Part::Region,
            None if is_among(|op| &op.successors) => Part::Successor(name),
            None => {
                let (field, is_list) = self.value_field(name);
                let operand = Part::Operand { name, field, is_list };
                if field.is_some_and(|field| field.multiplicity == Multiplicity::Optional) {
                    Part::Optional { parts: vec![operand], otherwise: Vec::new(), is_usual: true }
                } else {
                    operand
                }
            }
        })
    }

    fn directive(&mut self, name: &'a str) -> Vec<Part<'a>> {
        let part = match name {
            "attr-dict" => optional(vec![Part::Dictionary]),
            "attr-dict-with-keyword" => optional(vec![Part::Word("attributes"), Part::Dictionary]),
            "prop-dict" => optional(vec![Part::Word("<"), Part::Dictionary, Part::Word(">")]),
            "operands" => Part::Operand { name, field: None, is_list: true },
            "regions" => Part::List(vec![Part::Region]),
            "successors" => Part::List(vec![Part::Successor(name)]),
            "params" => {
                let each = self.attributes.iter().flat_map(|field| [Part::Word(","), Part::Attribute(field)]);
                return each.skip(1).collect();
            }
            "qualified" if self.take('(') => return self.group(),
            "type" => {
                let of = self.parenthesized().trim().trim_start_matches('$');
                let (of, (field, is_list)) = (self.real_name(of), self.value_field(self.real_name(of)));
                let fixed =
                    self.op.iter().flat_map(|op| &op.operands).take_while(|own| own.multiplicity == Multiplicity::One);
                // The types of all operands: one for each that must be there, and then those of any others.
                if of == "operands" && fixed.clone().count() > 1 {
                    let each = fixed.flat_map(|own| {
                        [Part::Word(","), Part::Type { of: &own.name, field: Some(own), is_list: false }]
                    });
                    return each
                        .skip(1)
                        .chain([optional(vec![Part::Word(","), Part::Type { of, field, is_list }])])
                        .collect();
                }
                Part::Type { of, field, is_list }
            }
            "functional-type" => {
                let results = self.parenthesized().rsplit(',').next().unwrap_or_default();
                Part::FunctionType(self.real_name(results.trim().trim_start_matches('$')))
            }
            "struct" => {
                let names = variables(self.parenthesized());
                let fields = self.attributes.iter().filter(|field| names.is_empty() || names.contains(&&*field.name));
                let pairs = fields.map(|field| vec![Part::Word(&field.name), Part::Word("="), Part::Attribute(field)]);
                Part::List(vec![Part::Clauses(pairs.collect())])
            }
            "oilist" if self.take('(') => {
                let mut clauses = vec![self.read()];
                while self.take('|') {
                    clauses.push(self.read());
                }
                self.take(')');
                Part::Clauses(clauses)
            }
            "custom" if self.take('<') => {
                let (name, arguments) = (self.until('>'), self.parenthesized());
                let Some(format) = written::directive(name, arguments) else {
                    // What it only refers to is written elsewhere.
                    let own =
                        variables(arguments).first().copied().filter(|_| !arguments.trim_start().starts_with("ref("));
                    return vec![Part::Unknown(own.unwrap_or(name))];
                };
                return Self { rest: format, arguments: variables(arguments), ..self.clone() }.read();
            }
            "list" if self.take('(') => {
                let was_in_list = std::mem::replace(&mut self.is_in_list, true);
                let parts = self.group();
                self.is_in_list = was_in_list;
                Part::List(parts)
            }
            "name" => Part::Name,
            "new" => Part::Argument(self.parenthesized()),
            _ => Part::Unknown(self.parenthesized()),
        };
        vec![part]
    }
}
