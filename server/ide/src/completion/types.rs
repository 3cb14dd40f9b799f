//! Types, and what stands inside the built-in ones.

use dialects::address_space;
use syntax::{TokenId, TokenKind};

use super::{Completer, CompletionKind};
use crate::typing::types_of;

const COMMON_SCALARS: [&str; 10] = ["f32", "i32", "index", "i1", "i8", "i16", "i64", "f16", "bf16", "f64"];
const OTHER_INTEGERS: [&str; 9] = ["i128", "si8", "si16", "si32", "si64", "ui8", "ui16", "ui32", "ui64"];
const CONTAINERS: [(&str, &str); 5] = [
    ("memref", "memref<${1:?}x${2:f32}>"),
    ("tensor", "tensor<${1:?}x${2:f32}>"),
    ("vector", "vector<${1:4}x${2:f32}>"),
    ("complex", "complex<${1:f32}>"),
    ("tuple", "tuple<$1>"),
];
const MAX_OPERANDS: usize = 32;

impl Completer<'_, '_> {
    pub(super) fn types(&mut self) {
        let typed = self.typed();
        if typed.starts_with(['%', '#', '"']) || self.items.iter().any(|item| item.kind == CompletionKind::Type) {
            return;
        }
        self.types_of_operands();
        self.aliases('!', CompletionKind::Type);
        if typed.starts_with('!') {
            return self.definitions('!', CompletionKind::Type);
        }
        let is_new = self.cursor.tree.kind(self.cursor.token + 1) != TokenKind::Less || !self.cursor.is_typing;
        let builtin = dialects::dialect("builtin").into_iter().flat_map(|builtin| builtin.types.keys());
        let others = builtin
            .map(String::as_str)
            .filter(|name| dialects::definition(name).is_some() && !name.starts_with("unranked"));
        let common = COMMON_SCALARS.into_iter().chain(CONTAINERS.map(|(name, _)| name)).chain(["!llvm.ptr"]);
        for (name, doubt) in common.map(|name| (name, 2)).chain(others.chain(OTHER_INTEGERS).map(|name| (name, 3))) {
            if let Some(item) = self.offer(name, CompletionKind::Type) {
                let snippet = CONTAINERS.iter().find(|container| container.0 == name && is_new);
                item.topic(name).demote(doubt).snippet = snippet.map(|container| container.1.into());
            }
        }
    }

    /// The types that an op lists are mostly those of its operands.
    fn types_of_operands(&mut self) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        let is_nested = cursor.open.last().is_some_and(|&open| tree.kind(open) == TokenKind::Less);
        let uses = cursor.node.filter(|_| !is_nested).into_iter().flat_map(|node| tree.own_values(node));
        let uses = uses.take_while(|&value| value < cursor.token).take(MAX_OPERANDS);
        let definition = |value| {
            Some((
                value,
                cursor.contents.definition(cursor.place(value)).filter(|&found| found != cursor.place(value))?,
            ))
        };
        let (uses, definitions): (Vec<_>, Vec<_>) = uses.filter_map(definition).unzip();
        let mut found: Vec<_> = uses.into_iter().zip(types_of(cursor.contents, self.oracle, &definitions)).collect();
        // In `args(%a : f32, %b : `, the type is that of the value just before.
        found.rotate_right(
            usize::from(cursor.previous() == TokenKind::Colon && !cursor.open.is_empty()).min(definitions.len()),
        );
        for (value, types) in found {
            if let Some(text) = types.get(tree.result_number(value).unwrap_or(0)).filter(|text| !text.ends_with('…'))
            {
                let detail = format!("the type of {}", tree.span_text(tree.value_use(value)));
                self.offer(text, CompletionKind::Type).map(|item| item.detail(detail));
            }
        }
    }

    /// Returns whether `open` starts the body of a built-in type or a pointer, whose parsers are in C++.
    pub(super) fn in_known_body(&mut self, open: TokenId) -> bool {
        let (tree, token) = (self.cursor.tree, self.cursor.token);
        let is_first = tree.list_elements(open, token).len() <= 1;
        // In `vector<4xvector<`, the name is the end of a longer word.
        let head = tree.token_text(open.wrapping_sub(1));
        match head
            .rsplit_once('x')
            .filter(|(shape, _)| shape.bytes().all(|byte| byte == b'x' || byte.is_ascii_digit()))
            .map_or(head, |own| own.1)
        {
            "memref" if !is_first => {
                self.offer("strided", CompletionKind::Attribute)
                    .into_iter()
                    .for_each(|item| item.snippet = Some("strided<[${1:1}], offset: ${2:?}>".into()));
                for space in ["workgroup", "global", "private"] {
                    self.offer(&format!("#gpu.address_space<{space}>"), CompletionKind::Attribute)
                        .map(|item| item.topic("#gpu.address_space"));
                }
                self.address_spaces();
            }
            "tensor" if !is_first => self.attributes(),
            "memref" | "tensor" | "vector" | "!llvm.array" | "array" | "complex" | "tuple" | "!llvm.struct"
            | "struct" => {
                let (typed, has_shape) = (self.typed(), open + 1 < token && tree.is_attached(token));
                let shape = typed.len()
                    - typed.trim_start_matches(|letter: char| letter == 'x' || letter.is_ascii_digit()).len();
                self.replaces.start += if has_shape { shape } else { 0 };
                if !typed.ends_with(|last: char| last.is_ascii_digit()) || !self.typed().is_empty() {
                    self.types();
                }
            }
            "!llvm.ptr" | "ptr" => self.address_spaces(),
            _ => return false,
        }
        true
    }

    fn address_spaces(&mut self) {
        for (number, name, _) in address_space::SPACES {
            self.offer(&number.to_string(), CompletionKind::EnumCase)
                .map(|item| item.detail(format!("{name} on NVIDIA")).demote(2));
        }
    }
}
