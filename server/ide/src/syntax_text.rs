//! Writes out an op's format: as a snippet, or as the line that signature help shows.

use std::ops::Range;

use dialects::grammar::{self, Part};
use dialects::{Catalogue, Dialect, Field, Op};

/// A choice of more keywords than this is left to completion.
const MAX_CHOICES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// In LSP's snippet syntax, with the parts that an op needs.
    Snippet,
    /// With all parts.
    Outline,
}

pub struct SyntaxText<'a> {
    pub text: String,
    /// Where each part is that the user fills in.
    pub slots: Vec<(&'a Part<'a>, Range<usize>)>,
    catalogue: &'a Catalogue,
    dialect: Option<&'a Dialect>,
    /// What a snippet has yet to write in a dictionary.
    required: Vec<&'a Field>,
    style: Style,
    space: Option<bool>,
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}")
}

/// What stands before and after an enum's keyword in custom syntax.
pub fn brackets_of(catalogue: &Catalogue, field: &Field) -> (&'static str, &'static str) {
    let definition = field.definition.as_deref().and_then(|name| catalogue.definition(name));
    match definition {
        Some((_, definition)) if definition.format.starts_with("`<`") => ("<", ">"),
        _ if field.name == "predicate" && field.constraint.starts_with("llvm.") => ("\"", "\""),
        _ => ("", ""),
    }
}

impl<'a> SyntaxText<'a> {
    pub fn new(name: &str, op: &'a Op, parts: &'a [Part<'a>], catalogue: &'a Catalogue, style: Style) -> Self {
        let mut written = Self {
            text: name.into(),
            slots: Vec::new(),
            catalogue,
            dialect: catalogue.dialect_of(op),
            required: grammar::required_in_dictionary(op).collect(),
            style,
            space: None,
        };
        written.parts(parts);
        written
    }

    /// Lays `text` out as MLIR's printer would, and returns where it starts.
    fn push(&mut self, text: &str) -> usize {
        let follows_word = self.text.ends_with(|last: char| last.is_alphanumeric() || matches!(last, '_' | '}' | '…'));
        let is_attached = self.text.ends_with(['(', '[', '<', '{'])
            || text.starts_with([')', ']', '>', ',', '}'])
            || text.starts_with("\\}")
            || (follows_word && text.starts_with(['(', '[', '<']));
        if self.space.take().unwrap_or(!is_attached) {
            self.text.push(' ');
        }
        self.text.push_str(text);
        self.text.len() - text.len()
    }

    fn slot(&mut self, part: &'a Part<'a>, before: &str, name: &str, after: &str) {
        let number = self.slots.len() + 1;
        let start = match self.style {
            Style::Snippet => self.push(&format!("{before}${{{number}:{}}}{after}", escape(name))),
            Style::Outline => self.push(&format!("{before}{name}{after}")),
        };
        self.slots.push((part, start..self.text.len()));
    }

    fn parts(&mut self, parts: &'a [Part<'a>]) {
        parts.iter().for_each(|part| self.part(part));
    }

    fn optional(&mut self, parts: &'a [Part<'a>]) {
        let start = self.text.len();
        self.space = Some(true).filter(|_| !self.text.ends_with(['(', '[', '<']));
        self.push("⟦");
        self.space = Some(false);
        let inside = self.text.len();
        self.parts(&parts[parts.iter().take_while(|part| matches!(part, Part::Space(_))).count()..]);
        if self.text.len() == inside {
            self.text.truncate(start);
        } else {
            self.text.push('⟧');
        }
        self.space = None;
    }

    fn part(&mut self, part: &'a Part<'a>) {
        let is_snippet = self.style == Style::Snippet;
        let more = |is_list: bool| if is_list && !is_snippet { "…" } else { "" };
        match part {
            Part::Word(word) if is_snippet => _ = self.push(&escape(word)),
            Part::Word(word) => _ = self.push(word),
            Part::Space(is_wanted) => self.space = Some(*is_wanted),
            Part::Operand { name, is_list, .. } => self.slot(part, "", &format!("%{name}{}", more(*is_list)), ""),
            Part::Argument(name) => self.slot(part, "%", name, ""),
            Part::Name => self.slot(part, "@", "name", ""),
            Part::Successor(name) => self.slot(part, "^", name, ""),
            Part::Unknown(name) => self.slot(part, "", name, ""),
            Part::Attribute(field) if field.names_a_symbol() => self.slot(part, "@", &field.name, ""),
            Part::Attribute(field) if field.constraint == "string attribute" => {
                self.slot(part, "\"", &field.name, "\"")
            }
            Part::Attribute(field) if field.constraint.contains("array attribute") => {
                self.slot(part, "[", &field.name, "]")
            }
            Part::Attribute(field) => self.attribute(part, field),
            Part::Type { .. } if is_snippet => self.slot(part, "", "type", ""),
            Part::Type { of, is_list, .. } => self.slot(part, "", &format!("type({of}){}", more(*is_list)), ""),
            Part::FunctionType(_) if is_snippet => {
                self.space = Some(true);
                self.slot(part, "(", "types", ") ->");
                self.slot(part, "", "type", "");
            }
            Part::FunctionType(_) => self.slot(part, "", "(types…) -> types…", ""),
            Part::Region if is_snippet => {
                // Only the last tab stop may be number 0.
                self.text = self.text.replace("$0", &format!("${}", self.slots.len() + 1));
                self.slots.push((part, 0..0));
                self.push("{\n  $0\n\\}");
            }
            Part::Region => _ = self.push("{…}"),
            Part::Dictionary if is_snippet => {
                let required = std::mem::take(&mut self.required);
                for (number, field) in required.iter().enumerate() {
                    let before = format!("{}{} = ", if number == 0 { "{" } else { "" }, field.name);
                    self.slot(part, &before, "value", if number + 1 == required.len() { "\\}" } else { "," });
                }
            }
            Part::Optional { parts, .. }
                if is_snippet
                    && !self.required.is_empty()
                    && parts.iter().any(|own| matches!(own, Part::Dictionary)) =>
            {
                self.parts(parts)
            }
            Part::Dictionary => self.slot(part, "{", "attributes", "}"),
            Part::Optional { parts, is_usual: true, .. }
                if is_snippet || matches!(parts[..], [Part::Operand { .. }]) =>
            {
                self.parts(parts)
            }
            Part::Optional { otherwise, .. } if is_snippet => self.parts(otherwise),
            Part::Optional { parts, otherwise, .. } => {
                [parts, otherwise].into_iter().for_each(|own| self.optional(own))
            }
            Part::Clauses(_) if is_snippet => {}
            Part::Clauses(clauses) => clauses.iter().for_each(|clause| self.optional(clause)),
            Part::List(parts) => {
                self.parts(parts);
                self.text += if is_snippet { "" } else { ", …" };
            }
        }
    }

    fn attribute(&mut self, part: &'a Part<'a>, field: &Field) {
        let cases = self.dialect.and_then(|dialect| dialect.enum_of(field)).map_or(&[][..], |found| &found.cases);
        let (before, after) = if cases.is_empty() { ("", "") } else { brackets_of(self.catalogue, field) };
        if self.style == Style::Outline || cases.is_empty() || cases.len() > MAX_CHOICES {
            return self.slot(part, before, &field.name, after);
        }
        let keywords: Vec<_> = cases.iter().map(|case| case.keyword.as_str()).filter(|own| !own.is_empty()).collect();
        let start = self.push(&format!("{before}${{{}|{}|}}{after}", self.slots.len() + 1, keywords.join(",")));
        self.slots.push((part, start..self.text.len()));
    }
}
