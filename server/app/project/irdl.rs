//! Tries a project's IRDL files in a worker, and reads their dialects for the catalogue.

use std::path::{Path, PathBuf};

use analysis::symbols::defined_by;
use analysis::{Document, Worker};
use dialects::{Definition, Dialect, Field, Irdl, Multiplicity, Op, Source};
use ir::{Failure, Request, Task};
use syntax::{NodeId, TokenId, TokenKind, Tree, unquote};

use super::{Loader, Problem};
use crate::supervisor::Supervisor;

/// Constraints can double at each step.
const MAX_CONSTRAINT: usize = 300;

pub fn load(paths: &[PathBuf], loader: &mut Loader) -> Irdl {
    let (mut irdl, mut worker) = (Irdl::default(), Supervisor::default());
    for path in paths.iter().collect::<std::collections::BTreeSet<_>>() {
        let Some(text) = loader.read(path) else { continue };
        let document = Document::new(text.to_string());
        let found = read(path, &document);
        let is_taken = |name: &String| dialects::is_known(name) || irdl.dialects.contains(name);
        let fault = match found.iter().find(|dialect| is_taken(&dialect.name)) {
            Some(twin) => {
                Some((twin.source.as_ref().map(|own| own.line), format!("there is a dialect '{}' already", twin.name)))
            }
            None => in_cpp(&document)
                .or_else(|| try_in(&mut worker, &text))
                .or_else(|| found.is_empty().then(|| (None, "it has no irdl.dialect".into()))),
        };
        if let Some((line, reason)) = fault {
            loader.problems.push(Problem::new(path, line, format!("{reason}; the file is not loaded")));
            continue;
        }
        irdl.texts.push(text);
        irdl.dialects.extend(found.iter().map(|dialect| dialect.name.clone()));
        found.into_iter().for_each(|dialect| loader.add(dialect));
    }
    irdl
}

/// MLIR loads such a constraint, and then lets nothing satisfy it.
fn in_cpp(document: &Document) -> Option<(Option<u32>, String)> {
    let in_item = |item| {
        let tree = document.tree(item);
        let id = (0..tree.nodes().len()).find(|&id| tree.op_name(id).is_some_and(|name| name == "irdl.c_pred"))?;
        Some(document.rope().byte_to_line(document.node_range(item, id).start) as u32 + 1)
    };
    let line = (0..document.item_count()).find_map(in_item)?;
    Some((Some(line), "'irdl.c_pred' is C++, which only a compiled dialect can check".into()))
}

/// The line and the reason, if MLIR does not load the text.
fn try_in(worker: &mut Supervisor, text: &str) -> Option<(Option<u32>, String)> {
    match worker.ask(&Request::new(text.into(), Task::TryIrdl)) {
        Ok(response) => response.diagnostics.into_iter().find(|found| found.is_error).map(|error| {
            let line = |offset| text[..text.floor_char_boundary(offset)].matches('\n').count() as u32 + 1;
            (error.offset.map(line), error.message.lines().next().unwrap_or_default().into())
        }),
        Err(Failure::Unavailable(reason)) => Some((None, reason)),
        Err(Failure::Crashed(how)) => Some((None, format!("MLIR crashed on it ({how})"))),
        Err(_) => Some((None, "MLIR needs too much time or memory for it".into())),
    }
}

fn read(path: &Path, document: &Document) -> Vec<Dialect> {
    let mut found = Vec::new();
    for item in 0..document.item_count() {
        let reader = Reader { path, document, item, tree: document.tree(item) };
        let roots =
            reader.tree.roots().filter(|&root| reader.tree.op_name(root).is_some_and(|name| name == "irdl.dialect"));
        found.extend(roots.filter_map(|root| reader.dialect(root)));
    }
    found
}

struct Reader<'a> {
    path: &'a Path,
    document: &'a Document,
    item: usize,
    tree: &'a Tree,
}

impl Reader<'_> {
    fn children(&self, id: NodeId, name: &'static str) -> impl Iterator<Item = NodeId> {
        let all = self.tree.node(id).regions.iter().flat_map(|region| region.children.iter().copied());
        all.filter(move |&child| self.tree.op_name(child).is_some_and(|own| own == name))
    }

    /// The name that an op defines, its place, and the comment above it.
    fn head(&self, id: NodeId) -> Option<(String, Option<Source>, String)> {
        let (token, rope) = (defined_by(self.tree, id)?, self.document.rope());
        let offset = self.document.start(self.item) + self.tree.range(token).start;
        let line = rope.byte_to_line(offset);
        let column = (offset - rope.line_to_byte(line)) as u32 + 1;
        let source = self.path.to_str().map(|path| Source { path: path.into(), line: line as u32 + 1, column });
        let comment = |line| {
            Some(rope.line(line).to_string().trim().strip_prefix("//")?.trim_start_matches('/').trim().to_owned())
        };
        let mut comments: Vec<_> = (0..line).rev().map_while(comment).collect();
        comments.retain(|own| !own.starts_with("CHECK") && !own.starts_with("RUN:"));
        comments.reverse();
        Some((unquote(self.tree.token_text(token)).into(), source, comments.join("\n")))
    }

    fn dialect(&self, id: NodeId) -> Option<Dialect> {
        let (name, source, description) = self.head(id)?;
        let op = |id| {
            let (own, source, description) = self.head(id)?;
            let [operands, results, attributes, regions] =
                ["irdl.operands", "irdl.results", "irdl.attributes", "irdl.regions"].map(|list| self.fields(id, list));
            let regions = regions.into_iter().map(|field| field.name).collect();
            let name = format!("{name}.{own}");
            Some((own, Op { name, source, description, operands, results, attributes, regions, ..Op::default() }))
        };
        let definition = |id| {
            let (own, source, description) = self.head(id)?;
            Some((
                own,
                Definition {
                    source,
                    description,
                    parameters: self.fields(id, "irdl.parameters"),
                    ..Definition::default()
                },
            ))
        };
        let ops = self.children(id, "irdl.operation").filter_map(op).collect();
        let types = self.children(id, "irdl.type").filter_map(definition).collect();
        let attributes = self.children(id, "irdl.attribute").filter_map(definition).collect();
        Some(Dialect { name, source, description, ops, types, attributes, ..Dialect::default() })
    }

    /// Reads `(name: variadic %constraint, ...)` or `{"name" = %constraint, ...}`.
    fn fields(&self, owner: NodeId, list: &'static str) -> Vec<Field> {
        let tree = self.tree;
        let field = |value: TokenId| {
            let multiplicity = match tree.token_text(value - 1) {
                "variadic" => Multiplicity::Variadic,
                "optional" => Multiplicity::Optional,
                _ => Multiplicity::One,
            };
            let separator = value - 1 - usize::from(tree.kind_before(value) == TokenKind::Word);
            let is_named = matches!(tree.kind(separator), TokenKind::Colon | TokenKind::Equal);
            let name = if is_named { unquote(tree.token_text(separator - 1)).into() } else { String::new() };
            let mut constraint = String::new();
            self.spell_out(value, &mut constraint);
            Field { name, constraint, multiplicity, ..Field::default() }
        };
        self.children(owner, list).flat_map(|id| tree.own_values(id)).map(field).collect()
    }

    /// Appends the ops that define a constraint, such as `any_of(f32, f64)`.
    fn spell_out(&self, value: TokenId, text: &mut String) -> Option<()> {
        let tree = self.tree;
        let node = tree.node(tree.node_at(tree.definition(value).filter(|&own| own < value)?)?);
        let name = node.name()?;
        let first = name + usize::from(tree.token_text(name) == "irdl.is");
        for token in first..node.tokens().end {
            *text += if token > first && !tree.is_attached(token) { " " } else { "" };
            match tree.kind(token) {
                _ if text.len() > MAX_CONSTRAINT => break,
                TokenKind::Value => _ = self.spell_out(token, text),
                _ => *text += tree.token_text(token).trim_start_matches("irdl."),
            }
        }
        Some(())
    }
}
