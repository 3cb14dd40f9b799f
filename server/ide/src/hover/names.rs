//! Hover on values, blocks, symbols and aliases.

use analysis::{Contents, OpFacts, Place, types};
use syntax::{NodeId, NodeKind, TokenKind, Tree};

use super::markdown::{Page, code};
use super::op::group_sizes;
use super::types::{add_facts, expand_aliases};
use super::{Hover, line_of};
use crate::typing::foreign_result_types;

/// More than a page shows, and less than a weight takes.
const MAX_EXCERPT: usize = 2000;

pub fn hover(document: &Contents, place: Place, definition: Place) -> Option<Hover<'_>> {
    let tree = document.tree(definition.item);
    let node = tree.node_at(definition.token)?;
    let line = line_of(document, definition);
    let mut page = Page::default();
    page.block("", "mlir", &header(tree, node));
    match tree.kind(definition.token) {
        TokenKind::Value => return value(document, place, definition, node),
        TokenKind::Block => {
            let branches = document.occurrences(definition).len() - 1;
            let plural = if branches == 1 { "" } else { "es" };
            page.paragraph(format!("Block on line {line}, the target of {branches} branch{plural}."));
        }
        TokenKind::Hash | TokenKind::Bang => {
            page.paragraph(format!("Alias defined on line {line}."));
            add_facts(&mut page, &expand_aliases(document, definition.item, 2..tree.tokens().len()));
            let location = document.source_location(Place { token: 2, ..definition });
            page.paragraph(location.map_or(String::new(), |found| super::keywords::describe_location(&found)));
        }
        _ => page.paragraph(format!("Symbol defined on line {line}.")),
    }
    Some(Hover::ready(document.range(place), page))
}

/// A node's text up to its first region, with its continuation lines outdented to match.
fn header(tree: &Tree, id: NodeId) -> String {
    let node = tree.node(id);
    let end = node.regions.first().map(|region| region.tokens.start).filter(|_| !tree.is_generic(id));
    let text = tree.span_text(node.tokens().start..end.unwrap_or(node.tokens().end));
    let indent = " ".repeat(tree.token(node.tokens().start).indent().unwrap_or(0).into());
    let lines =
        text[..text.floor_char_boundary(MAX_EXCERPT)].lines().map(|line| line.strip_prefix(&indent).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

fn value(document: &Contents, place: Place, definition: Place, id: NodeId) -> Option<Hover<'_>> {
    let (here, tree) = (document.tree(place.item), document.tree(definition.item));
    let first = if here.kind(place.token) == TokenKind::Value { place.token } else { place.token - 1 };
    let range = here.span(here.value_use(first)).shifted(document.start(place.item));
    let name = here.span_text(here.value_use(first)).to_owned();

    let results = tree.result_numbers(id, definition.token).map(|group| {
        // A use without a number means the first of its group.
        match here.result_number(first).or((place != definition).then_some(0)) {
            Some(number) => {
                group.start + number.min(group.len())..group.start + group.len().min(number.saturating_add(1))
            }
            None => group,
        }
    });
    let written = types::written_after(tree, definition.token).filter(|_| results.is_none());
    let written = written.map(|tokens| expand_aliases(document, definition.item, tokens));
    let declared = || Some(foreign_result_types(document, definition.item, id, results.clone()?)?.join(", "));
    let written = written.or_else(declared).filter(|text| !text.is_empty());
    let is_label = tree.node(id).kind == NodeKind::Label;
    let owner = code(&if is_label {
        tree.token_text(tree.node(id).tokens().start).into()
    } else {
        tree.op_name(id).unwrap_or_default()
    });
    let (line, header, op) = (line_of(document, definition), header(tree, id), document.op(tree, id));

    let write = move |facts: Option<OpFacts>| {
        let inferred = facts.as_ref().and_then(|facts| match &results {
            Some(results) => Some(
                facts
                    .results
                    .get(results.clone())?
                    .iter()
                    .map(|(_, type_text)| &**type_text)
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
            None => Some(facts.arguments.iter().find(|(token, _)| *token == definition.token)?.1.clone()),
        });
        let type_text = inferred.or(written);
        let role = results.map_or("Argument".into(), |results| {
            let declared = op.zip(facts).filter(|_| results.len() == 1).and_then(|(op, facts)| {
                let sizes = group_sizes(&op.results, facts.results.len(), None)?;
                let mut names =
                    op.results.iter().zip(sizes).flat_map(|(field, size)| std::iter::repeat_n(&field.name, size));
                names.nth(results.start).filter(|name| !name.is_empty())
            });
            declared.map_or("Result".into(), |name| format!("Result {}", code(name)))
        });
        let mut page = Page::default();
        page.block("", "mlir", &type_text.as_ref().map_or(name.clone(), |type_text| format!("{name} : {type_text}")));
        add_facts(&mut page, type_text.as_deref().unwrap_or(""));
        page.paragraph(format!("{role} of {owner}, defined on line {line}:"));
        page.block("", "mlir", &header);
        page
    };
    let probe = (!is_label).then(|| document.probe(definition.item, id)).flatten();
    Some(Hover { range, probe, write: Box::new(write) })
}
