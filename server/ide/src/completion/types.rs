//! Types, and what stands inside the built-in ones.

use dialects::address_space;
use syntax::{TokenId, TokenKind};

use super::{Completer, CompletionKind};
use crate::call_site;
use crate::typing::{element_of, types_of};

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
        self.types_like(None);
    }

    /// `value` is the one whose type is written here, if the op's format says so.
    pub(super) fn types_like(&mut self, value: Option<TokenId>) {
        let typed = self.typed();
        if typed.starts_with(['%', '#', '"']) || self.items.iter().any(|item| item.kind == CompletionKind::Type) {
            return;
        }
        self.types_of_callee();
        self.types_of_operands(value);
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

    /// How many types are before the cursor in their list, and whether that follows an arrow.
    fn place_in_list(&self) -> (usize, bool) {
        let (cursor, tree) = (&self.cursor, self.cursor.tree);
        match cursor.open.last() {
            Some(&open) => (
                tree.list_elements(open, cursor.token).len().saturating_sub(1),
                tree.kind_before(open) == TokenKind::Arrow,
            ),
            None => (0, cursor.previous() == TokenKind::Arrow),
        }
    }

    fn types_of_callee(&mut self) -> Option<()> {
        let ((number, true), cursor) = (self.place_in_list(), &self.cursor) else { return None };
        let symbol = cursor
            .tree
            .node(cursor.node?)
            .own_tokens()
            .filter(|&token| cursor.tree.kind(token) == TokenKind::Symbol)
            .last()?;
        let callee = cursor.contents.definition(cursor.place(symbol)).filter(|&found| found != cursor.place(symbol))?;
        let home = cursor.contents.tree(callee.item);
        let result =
            call_site::signature(home, home.node_at(callee.token)?, callee.token)?.results.get(number)?.clone();
        self.offer(home.span_text(result), CompletionKind::Type).map(|item| _ = item.detail("the callee's result"))
    }

    /// The types that an op lists are mostly those of its operands, or of their elements.
    fn types_of_operands(&mut self, likeliest: Option<TokenId>) {
        let (cursor, tree, (number, is_result)) = (&self.cursor, self.cursor.tree, self.place_in_list());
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
        let likeliest = likeliest.or_else(|| match is_result {
            // A loop's results are the values that it carries: `iter_args(%sum = %zero)`.
            true => uses
                .iter()
                .copied()
                .filter(|&value| tree.kind_before(value) == TokenKind::Equal && tree.kind(value + 1) != TokenKind::Word)
                .nth(number),
            false if cursor.previous() == TokenKind::Colon && !cursor.open.is_empty() => uses.last().copied(),
            false => uses.get(number).copied().filter(|_| !cursor.open.is_empty()),
        });
        for (value, types) in uses.into_iter().zip(types_of(cursor.contents, self.oracle, &definitions)) {
            let Some(text) = types.get(tree.result_number(value).unwrap_or(0)).filter(|text| !text.ends_with('…'))
            else {
                continue;
            };
            let (name, doubt) = (tree.span_text(tree.value_use(value)), u8::from(Some(value) != likeliest));
            self.offer(text, CompletionKind::Type).map(|item| item.detail(format!("the type of {name}")).demote(doubt));
            if let Some(element) = element_of(text) {
                self.offer(element, CompletionKind::Type)
                    .map(|item| item.detail(format!("the elements of {name}")).demote(1));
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
            "affine_map" | "affine_set" => {
                let is_declared = |&earlier: &TokenId| tree.kind(earlier) == TokenKind::Word;
                let names = (open..token)
                    .take_while(|&earlier| !matches!(tree.kind(earlier), TokenKind::Arrow | TokenKind::Colon));
                let is_in_results = names.clone().count() < token - open;
                let words =
                    names.filter(is_declared).map(|name| tree.token_text(name)).chain(["floordiv", "ceildiv", "mod"]);
                words.filter(|_| is_in_results).for_each(|word| _ = self.offer(word, CompletionKind::Keyword));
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
