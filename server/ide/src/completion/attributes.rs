//! Attributes, their names, and the keywords of enums.

use dialects::{Dialect, Field, grammar};
use nvidia::{Chip, PtxVersion};
use syntax::{TokenId, TokenKind, unquote};

use super::{Completer, CompletionKind};
use crate::syntax_text::brackets_of;

const BUILT_IN: [(&str, &str); 6] = [
    ("affine_map", "affine_map<(${1:d0}) -> (${2:d0})>"),
    ("affine_set", "affine_set<(${1:d0}) : (${2:d0 >= 0})>"),
    ("array", "array<${1:i32}: $2>"),
    ("dense", "dense<$1> : $2"),
    ("true", "true"),
    ("false", "false"),
];

/// No `.td` file defines these.
const TYPES_IN_CPP: [&str; 8] = [
    "!gpu.async.token",
    "!gpu.mma_matrix",
    "!gpu.sparse.dntensor_handle",
    "!gpu.sparse.spgemmop_handle",
    "!gpu.sparse.spmat_handle",
    "!llvm.metadata",
    "!llvm.token",
    "!llvm.void",
];

const OF_PARAMETERS: [&str; 7] =
    ["llvm.align", "llvm.byval", "llvm.noalias", "llvm.nonnull", "llvm.noundef", "llvm.readonly", "nvvm.grid_constant"];

/// The attributes that other dialects put on an op, which no `.td` file ties to it.
fn discardable(op: &str) -> &'static [&'static str] {
    match op {
        "builtin.module" => {
            &["gpu.container_module", "llvm.data_layout", "llvm.target_triple", "transform.with_named_sequence"]
        }
        "func.func" => &["llvm.emit_c_interface", "gpu.known_block_size", "gpu.known_grid_size"],
        "gpu.func" | "llvm.func" => {
            &["nvvm.kernel", "nvvm.maxntid", "nvvm.reqntid", "nvvm.minctasm", "nvvm.maxnreg", "nvvm.cluster_dim"]
        }
        _ => &[],
    }
}

impl<'a> Completer<'a, '_> {
    pub(super) fn attributes(&mut self) {
        self.aliases('#', CompletionKind::Attribute);
        if self.typed().starts_with('#') {
            return self.definitions('#', CompletionKind::Attribute);
        }
        for (name, snippet) in BUILT_IN {
            if let Some(item) = self.offer(name, CompletionKind::Attribute) {
                item.topic(name).demote(5).snippet = Some(snippet.into());
            }
        }
    }

    /// The types or attributes of the dialect that is typed, or else the dialects.
    pub(super) fn definitions(&mut self, sigil: char, kind: CompletionKind) {
        let catalogue = self.cursor.catalogue();
        let own = |dialect: &'a Dialect| if sigil == '!' { &dialect.types } else { &dialect.attributes };
        let Some((prefix, _)) = self.typed().split_once('.') else {
            let has_any = |name: &&str| {
                *name == "gpu"
                    || (*name != "builtin" && catalogue.dialect(name).is_some_and(|found| !own(found).is_empty()))
            };
            for name in catalogue.names().filter(has_any) {
                self.offer(&format!("{sigil}{name}"), CompletionKind::Dialect).map(|item| item.topic(name).demote(6));
            }
            return;
        };
        let Some(dialect) = catalogue.dialect(&prefix[1..]) else { return self.foreign(&format!("{prefix}."), kind) };
        for name in TYPES_IN_CPP.into_iter().filter(|name| name.starts_with(&format!("{prefix}."))) {
            self.offer(name, kind).map(|item| item.demote(2));
        }
        for (name, definition) in own(dialect).iter().filter(|(name, _)| !name.is_empty()) {
            let name = format!("{prefix}.{name}");
            self.offer(&name, kind).map(|item| item.detail(&definition.summary).topic(&name).demote(2));
        }
    }

    /// After `#gpu<`.
    pub(super) fn mnemonics(&mut self, head: &str) {
        let Some(dialect) = self.cursor.catalogue().dialect(&head[1..]) else { return };
        for (name, definition) in if head.starts_with('!') { &dialect.types } else { &dialect.attributes } {
            self.offer(name, CompletionKind::Attribute)
                .map(|item| item.detail(&definition.summary).topic(&format!("{head}.{name}")));
        }
    }

    pub(super) fn keywords(&mut self, dialect: &Dialect, field: &Field, (before, after): (&str, &str)) {
        let Some(found) = dialect.enum_of(field) else { return };
        for case in &found.cases {
            let detail = case.description.lines().next().unwrap_or(&found.summary);
            self.offer(&format!("{before}{}{after}", case.keyword), CompletionKind::EnumCase)
                .map(|item| item.detail(detail));
        }
    }

    /// For the attribute or type `field` in custom syntax, whose text starts at `start` and may be under way.
    pub(super) fn value_of(&mut self, dialect: &Dialect, field: &Field, start: TokenId) {
        let (is_under_way, is_string) = (start < self.cursor.token, self.enter_string());
        let quote = if is_string { "" } else { "\"" };
        match field.definition.as_deref().and_then(|name| self.cursor.catalogue().definition(name)) {
            _ if field.enumeration.is_some() => {
                self.keywords(
                    dialect,
                    field,
                    if is_under_way || is_string { ("", "") } else { brackets_of(self.cursor.catalogue(), field) },
                );
            }
            Some((dialect, definition)) if is_under_way => {
                _ = self.by_format(&grammar::of_definition(definition), dialect, start)
            }
            _ if field.name == "chip" && dialect.name == "nvvm" => {
                for chip in Chip::all() {
                    let (label, detail) =
                        (format!("{quote}{chip}{quote}"), format!("PTX {} and later", chip.least_ptx()));
                    self.offer(&label, CompletionKind::EnumCase).map(|item| {
                        item.detail(detail).demote(u8::from(chip.number() < Chip::OLDEST_SUPPORTED.number()))
                    });
                }
            }
            _ if field.name == "features" && dialect.name == "nvvm" => {
                for version in PtxVersion::all().collect::<Vec<_>>().into_iter().rev() {
                    self.offer(&format!("{quote}+ptx{}{quote}", version.0), CompletionKind::EnumCase);
                }
            }
            _ if field.name == "targets" && is_under_way => {
                if let Some(item) = self.offer("#nvvm.target", CompletionKind::Attribute) {
                    item.topic("#nvvm.target").snippet =
                        Some(format!("#nvvm.target<chip = \"${{1:{}}}\">", Chip::DEFAULT));
                }
            }
            _ if is_under_way || is_string => {}
            _ if field.names_a_symbol() => self.symbols(),
            _ if field.constraint.contains("bool") => {
                ["true", "false"].into_iter().for_each(|word| _ = self.offer(word, CompletionKind::Keyword))
            }
            _ if field.constraint.to_lowercase().ends_with("type") || field.constraint.contains("type attribute") => {
                self.types()
            }
            _ if ["integer attribute", "string", "int", "unsigned"]
                .iter()
                .any(|plain| field.constraint.contains(plain)) => {}
            _ => self.attributes(),
        }
    }

    /// Returns whether anything is known of the elements of `key = [...]`.
    pub(super) fn in_array(&mut self, key: &str) -> bool {
        let words: &[&str] = match key {
            "iterator_types" if self.enter_string() => &["parallel", "reduction"],
            "iterator_types" => &["\"parallel\"", "\"reduction\""],
            "in_bounds" => &["true", "false"],
            "indexing_maps" | "mapping" => &[],
            _ => return false,
        };
        if words.is_empty() {
            self.attributes();
        }
        words.iter().for_each(|word| _ = self.offer(word, CompletionKind::EnumCase));
        true
    }

    pub(super) fn locations(&mut self) {
        ["unknown", "callsite", "fused"].into_iter().for_each(|word| _ = self.offer(word, CompletionKind::Keyword));
    }

    /// Returns whether the cursor is at a key or a value of a dictionary.
    pub(super) fn in_dictionary(&mut self) -> bool {
        let cursor = &self.cursor;
        let known = cursor.op().and_then(|op| Some((op, cursor.dialect_of(op)?)));
        if let Some(key) = cursor.tree.key_of(cursor.token) {
            match known.and_then(|(op, dialect)| Some((dialect, op.attributes.iter().find(|field| field.name == key)?)))
            {
                Some((dialect, field)) => self.value_in_dictionary(dialect, field),
                None => self.attributes(),
            }
        } else if cursor.previous() == TokenKind::Colon {
            self.types();
        } else if cursor.previous() == TokenKind::LeftBrace && known.is_some_and(|(op, _)| op.format.contains("`{`")) {
            return false;
        } else if matches!(cursor.previous(), TokenKind::LeftBrace | TokenKind::Comma) {
            self.attribute_names();
        }
        true
    }

    /// In a dictionary, an enum is written with the name of its attribute.
    fn value_in_dictionary(&mut self, dialect: &Dialect, field: &Field) {
        match (&field.definition, dialect.enum_of(field)) {
            (Some(name), Some(_)) if brackets_of(self.cursor.catalogue(), field).0 == "<" => {
                self.keywords(dialect, field, (&format!("{name}<"), ">"))
            }
            (Some(name), Some(_)) => self.keywords(dialect, field, (&format!("{} ", name.replacen('.', "<", 1)), ">")),
            (Some(name), None) => _ = self.offer(name, CompletionKind::Attribute).map(|item| item.topic(name)),
            // It is a number here.
            (None, Some(_)) => {}
            (None, None) => self.value_of(dialect, field, self.cursor.token),
        }
    }

    pub(super) fn attribute_names(&mut self) {
        let (tree, here) = (self.cursor.tree, self.cursor.token);
        let Some(id) = tree.node_at(here.wrapping_sub(1)) else { return };
        let Some(op) = self.cursor.contents.op(tree, id) else { return self.foreign_attribute_names(id) };
        let is_written = |name: &str| {
            let is_key =
                |token| token != here && matches!(tree.kind_before(token), TokenKind::LeftBrace | TokenKind::Comma);
            tree.node(id).own_tokens().any(|token| is_key(token) && unquote(tree.token_text(token)) == name)
        };
        if op.is_function && self.cursor.open.first().is_some_and(|&open| Some(open) == tree.signature_start(id)) {
            return OF_PARAMETERS.into_iter().for_each(|name| _ = self.offer(name, CompletionKind::AttributeName));
        }
        let fields: Vec<_> =
            if tree.is_generic(id) { op.attributes.iter().collect() } else { grammar::dictionary_of(op).collect() };
        let is_new = tree.kind(here + 1) != TokenKind::Equal || !self.cursor.is_typing;
        for field in fields.into_iter().filter(|field| !is_written(&field.name)) {
            if let Some(item) = self.offer(&field.name, CompletionKind::AttributeName) {
                item.detail(&field.constraint).snippet =
                    (is_new && !field.is_unit()).then(|| format!("{} = $0", field.name));
            }
        }
        for name in discardable(&op.name).iter().filter(|name| !is_written(name)) {
            self.offer(name, CompletionKind::AttributeName);
        }
    }

    /// The keys that the same op has elsewhere in its function.
    fn foreign_attribute_names(&mut self, id: syntax::NodeId) {
        const MAX_OPS: usize = 50;
        let tree = self.cursor.tree;
        let Some(name) = tree.node(id).name() else { return };
        let others = tree
            .tokens_spelt(tree.token_text(name), 0..tree.tokens().len())
            .filter(|&other| other != name)
            .take(MAX_OPS);
        for key in others.filter_map(|other| tree.node_at(other)).flat_map(|other| tree.node(other).own_tokens()) {
            let is_key = tree.kind(key + 1) == TokenKind::Equal
                && matches!(tree.kind_before(key), TokenKind::LeftBrace | TokenKind::Comma);
            if is_key && tree.kind(key) == TokenKind::Word {
                self.offer(tree.token_text(key), CompletionKind::AttributeName);
            }
        }
    }
}
