//! Switches an op between its custom and its generic form.
//!
//! MLIR prints the op, but only its own syntax is taken from that: the regions keep the user's text. The result is
//! parsed again, and is given only if it is the same op.

use std::ops::Range;
use std::sync::Arc;

use analysis::symbols::upstream_op;
use analysis::{Contents, Oracle, Printed, types};
use ir::Form;
use rustc_hash::FxHashMap;
use syntax::{NodeId, NodeKind, Region, TextRange, TokenId, TokenKind, Tree};

use crate::edit::{Fix, indentation, new_line};
use crate::typing::{normalized, without_spaces};

/// An op that may have another form.
pub struct Switch {
    item: usize,
    node: NodeId,
    to: Form,
    pub range: TextRange,
}

impl Switch {
    /// For the op that has the token at `offset`, or else the next on that line.
    pub fn at(contents: &Contents, offset: usize) -> Option<Self> {
        let item = contents.item_at(offset)?;
        let (tree, at) = (contents.tree(item), offset - contents.start(item));
        let next = tree.token_from(at).map_or(0, |token| token + 1);
        let is_ahead = next < tree.tokens().len() && !tree.text()[at..tree.range(next).start].contains(['\n', '\r']);
        let node = tree.node_at(tree.token_at(at).or(is_ahead.then_some(next))?)?;
        let (op, is_generic) = (upstream_op(tree, node)?, tree.is_generic(node));
        let to = if is_generic { Form::Custom } else { Form::Generic };
        (op.has_custom_form).then(|| Self { item, node, to, range: contents.node_range(item, node) })
    }

    pub fn title(&self) -> &'static str {
        if self.to == Form::Custom { "Convert to the custom form" } else { "Convert to the generic form" }
    }

    pub fn fix(&self, contents: &Contents, oracle: &mut Oracle) -> Result<Fix, &'static str> {
        let source = Arc::new(Tree::parse(&self.qualified_text(contents)));
        let unreadable = "MLIR cannot read this op";
        let generic = oracle.print(contents, self.item, &source, Form::Generic).ok_or(unreadable)?;
        let custom = (self.to == Form::Custom).then(|| oracle.print(contents, self.item, &source, Form::Custom));
        let printed = custom.as_ref().map_or(Some(&generic), Option::as_ref).ok_or(unreadable)?;
        let mut is_same_op = |text: &String| {
            let again = oracle.print(
                contents,
                self.item,
                &Arc::new(Tree::parse(&format!("{}{text}", &source.text()[source.gap_before(0)]))),
                Form::Generic,
            );
            again.is_some_and(|again| canonical(&again.tree).eq(canonical(&generic.tree)))
        };
        let attempts = [true, false]
            .into_iter()
            .map(|keeps_aliases| Splice::new(contents, self, &source, printed, keeps_aliases).write());
        let text = attempts.flatten().find(|(_, text)| is_same_op(text));
        let (comments, text) = text.ok_or("the other form would not be the same op")?;
        Ok(Fix { title: self.title().into(), edits: vec![(self.range, comments + &text)] })
    }

    /// The op at its indentation. `return` becomes `func.return`, as the generic form gives its regions no dialect.
    fn qualified_text(&self, contents: &Contents) -> String {
        let (tree, rope) = (contents.tree(self.item), contents.rope());
        let mut text = String::from(rope.byte_slice(self.range.start..self.range.end));
        for node in tree.descendants(self.node).rev().filter(|&node| !tree.is_generic(node)) {
            if let Some((name, op)) = tree.node(node).name().zip(upstream_op(tree, node)) {
                let start = tree.range(name).start + contents.start(self.item) - self.range.start;
                if tree.token_text(name) != op.name {
                    text.replace_range(start..start + tree.range(name).len(), &op.name);
                }
            }
        }
        indentation(contents, rope.byte_to_line(self.range.start)) + &text
    }
}

/// The tokens of printed IR, with the values that it defines numbered.
fn canonical(tree: &Tree) -> impl Iterator<Item = Result<&str, TokenId>> {
    (0..tree.tokens().len()).map(|token| tree.definition(token).map_or(Ok(tree.token_text(token)), Err))
}

/// The token after `%name: type {attributes}`.
fn end_of_parameter(tree: &Tree, value: TokenId) -> Option<TokenId> {
    let end = types::written_after(tree, value).filter(|_| tree.is_definition(value))?.end;
    if tree.kind(end) == TokenKind::LeftBrace { tree.group_end(end, tree.tokens().len()) } else { Some(end) }
}

/// Joins the printed op and the user's regions.
struct Splice<'a> {
    source: &'a Tree,
    printed: &'a Printed,
    /// The op's own item, whose names are taken.
    home: &'a Tree,
    new_line: String,
    /// By what they stand for.
    aliases: FxHashMap<String, &'a str>,
    /// The `loc(...)` of each argument that has one.
    locations: FxHashMap<&'a str, &'a str>,
    fresh_names: FxHashMap<&'a str, String>,
    /// The parts of the source that are in the text.
    kept: Vec<TextRange>,
    /// MLIR numbers each `distinct[N]` anew, and the number may be another attribute's in this file.
    has_distinct: bool,
    text: String,
}

impl<'a> Splice<'a> {
    fn new(contents: &'a Contents, op: &Switch, source: &'a Tree, printed: &'a Printed, keeps_aliases: bool) -> Self {
        let labels = source.node(0).regions.iter().filter_map(|region| entry_label(source, region));
        let header = source.node(0).own_tokens().chain(labels.flat_map(|label| source.node(label).tokens()));
        let alias = |token| {
            let item = contents.alias(op.item, source.token_text(token)).filter(|_| keeps_aliases)?.item;
            Some((normalized(contents, item, 2..contents.tree(item).tokens().len()), source.token_text(token)))
        };
        let location = |value| {
            let keyword = end_of_parameter(source, value).filter(|&after| source.token_text(after) == "loc")?;
            Some((
                source.token_text(value),
                source.span_text(keyword..source.group_end(keyword + 1, source.tokens().len())?),
            ))
        };
        Self {
            source,
            printed,
            home: contents.tree(op.item),
            new_line: new_line(contents, op.range.start),
            aliases: header.clone().filter(|&token| source.is_alias(token)).filter_map(alias).collect(),
            locations: header.filter(|&token| source.kind(token) == TokenKind::Value).filter_map(location).collect(),
            fresh_names: FxHashMap::default(),
            kept: Vec::new(),
            has_distinct: false,
            text: String::new(),
        }
    }

    /// The comments that have no place in the new form, to go above it, and the op.
    fn write(mut self) -> Option<(String, String)> {
        let (source, tree) = (self.source, &self.printed.tree);
        let (own_name, mut token) = (source.node(0).name()?, tree.nodes().first()?.name()?);
        self.keep(TextRange::new(source.range(0).start, source.range(own_name).start));
        if !tree.is_generic(0) {
            self.text += &source.op_name(0).unwrap_or_default();
            self.text += &self.gap(token + 1);
            token += 1;
        }
        for region in &tree.node(0).regions {
            let origins = region.children.iter().filter_map(|&child| self.printed.origins[child]);
            let own = origins
                .filter(|&origin| source.node(origin).parent() == Some(0))
                .find_map(|origin| source.region_around(origin));
            if let Some(own) = own {
                self.copy(token..region.tokens.start);
                self.region(region, own);
                token = region.tokens.end;
                self.text += &self.gap(token);
            }
        }
        self.copy(token..tree.tokens().len());
        self.text.truncate(self.text.trim_end().len());
        self.text.extend(source.trailing_location(0).map(|tokens| format!(" {}", source.span_text(tokens))));
        let gaps = (1..source.tokens().len()).flat_map(|token| source.lines_in(source.gap_before(token)));
        let lost = gaps.filter(|line| {
            source.text()[*line].contains("//") && !self.kept.iter().any(|kept| kept.touches(line.start + 1))
        });
        let comments = lost.map(|line| format!("{}{}", source.text()[line].trim(), self.new_line)).collect();
        (!self.has_distinct).then_some((comments, self.text))
    }

    fn keep(&mut self, range: TextRange) {
        self.text += &self.source.text()[range];
        self.kept.push(range);
    }

    fn gap(&self, token: TokenId) -> String {
        let tree = &self.printed.tree;
        let gap = &tree.text()[tree.gap_before(token.min(tree.tokens().len()))];
        gap.rsplit_once('\n')
            .map_or_else(|| gap[..gap.len().min(1)].into(), |(_, indent)| format!("{}{indent}", self.new_line))
    }

    fn region(&mut self, printed: &Region, own: &Region) {
        let (source, tree) = (self.source, &self.printed.tree);
        self.text.push('{');
        let mut first = own.tokens.start + 1;
        match (entry_label(tree, printed), entry_label(source, own)) {
            (Some(label), None) => {
                let is_free = |name: &String| {
                    own.children.iter().all(|&child| source.token_text(source.node(child).tokens().start) != name)
                };
                self.text += &self.new_line;
                self.text.extend((0..).map(|number| format!("^bb{number}")).find(is_free));
                self.copy(tree.node(label).tokens().start + 1..tree.node(label).tokens().end);
                self.text.truncate(self.text.trim_end().len());
            }
            (None, Some(label)) => first = source.node(label).tokens().end,
            _ => {}
        }
        let start = source.gap_before(first).start;
        if first + 1 < own.tokens.end && !source.token(first).starts_line() {
            self.text += &format!("{} ", self.new_line);
        }
        // A terminator that the generic form needed goes, if the custom form implies it.
        let is_printed = |own| printed.children.iter().any(|&child| self.printed.origins[child] == Some(own));
        let implied = own
            .children
            .last()
            .filter(|&&last| source.is_generic(last) && source.node(last).regions.is_empty() && !is_printed(last));
        let end = implied.map_or(own.tokens.end - 1, |&last| source.node(last).tokens().start);
        self.keep(TextRange::new(start, source.text()[..source.range(end).start].trim_end().len().max(start)));
        // The custom form may imply a terminator.
        if let Some(&last) = printed.children.last().filter(|&&last| self.printed.origins[last] == Some(0)) {
            self.text += &format!("{}  ", self.new_line);
            self.copy(tree.node(last).tokens());
            self.text.truncate(self.text.trim_end().len());
        }
        self.text += &format!("{}}}", self.new_line);
    }

    /// Appends printed tokens, each with the space after it.
    fn copy(&mut self, tokens: Range<TokenId>) {
        let (tree, mut token, mut location) = (&self.printed.tree, tokens.start, None);
        while token < tokens.end {
            let (extent, text) = (types::extent(tree, token), tree.token_text(token));
            let alias =
                (!self.aliases.is_empty()).then(|| self.aliases.get(&without_spaces(tree.span_text(extent.clone()))));
            if let Some(alias) = alias.flatten() {
                self.text += alias;
                token = extent.end - 1;
            } else if tree.kind(token) == TokenKind::Value
                && self.source.tokens_spelt(text, 0..self.source.tokens().len()).next().is_none()
            {
                let name = self.fresh_name(text);
                self.text += &name;
            } else {
                self.text += text;
                self.has_distinct |= text == "distinct";
                location =
                    self.locations.get(text).and_then(|&own| Some((end_of_parameter(tree, token)?, own))).or(location);
            }
            token += 1;
            self.text.extend(location.take_if(|(end, _)| *end == token).map(|(_, own)| format!(" {own}")));
            self.text += &self.gap(token);
        }
    }

    /// For a value that the custom form only implied.
    fn fresh_name(&mut self, printed: &'a str) -> String {
        let is_free = |name: &String| {
            !self.fresh_names.values().any(|taken| taken == name)
                && self.home.tokens_spelt(name, 0..self.home.tokens().len()).next().is_none()
        };
        let name =
            self.fresh_names.get(printed).cloned().or_else(|| (0..).map(|number| format!("%v_{number}")).find(is_free));
        self.fresh_names.entry(printed).or_insert(name.unwrap_or_default()).clone()
    }
}

fn entry_label(tree: &Tree, region: &Region) -> Option<NodeId> {
    region.children.first().copied().filter(|&first| tree.node(first).kind == NodeKind::Label)
}
