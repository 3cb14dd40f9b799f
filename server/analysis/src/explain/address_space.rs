//! Recognises the errors that are about an address space, and names the spaces in them.

use std::sync::LazyLock;

use dialects::address_space::{self, GENERIC, SHARED, SHARED_CLUSTER};
use regex::{Captures, Regex};
use syntax::{TokenId, TokenKind};

use super::{Context, NamesValues, near};
use crate::symbols::op_dialect;
use crate::types::{self, Addressed, pointer_type, space_name};
use crate::verify::{Finding, Note, Subject};
use crate::{Code, Unit};

const CODE: Code = Code::Rule(&rules::address_space::RULE);
const ABOUT_A_SPACE: [&str; 6] =
    ["address space", "address-space", "memory space", "shared memory", "workgroup memory", "shared cluster"];

static NUMBERED_SPACE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("address space ([0-9]+)").expect("a valid pattern"));

pub fn explain(context: &Context, finding: &mut Finding, diagnostic: &ir::Diagnostic) {
    let is_known = explain_mapa(context, finding, diagnostic).is_some()
        || explain_mismatch(context, finding).is_some()
        || explain_constraint(context, finding, diagnostic).is_some();
    if is_known {
        finding.code = CODE;
    }
}

/// Where `nvvm.mapa` has the wrong result type, a use that expects another is part of the same mistake.
pub fn fold_uses_of_wrong_pointers(unit: &Unit, findings: &mut Vec<Finding>) {
    let cause_of = |used: &Finding, findings: &[Finding]| {
        let definition =
            used.notes.first().filter(|_| used.code == CODE && used.message.starts_with("use of value"))?;
        let tree = &unit.pieces[definition.piece].tree;
        let definer = tree.node_at(tree.token_from(definition.range.start)?)?;
        findings.iter().position(|cause| {
            cause.piece == definition.piece
                && matches!(cause.subject, Subject::Op(node) if node == definer)
                && cause.message.starts_with("'nvvm.mapa' cannot map")
        })
    };
    let mut number = 0;
    while let Some(used) = findings.get(number) {
        if let Some(cause) = cause_of(used, findings) {
            let note = Note { piece: used.piece, range: used.range, message: used.message.clone() };
            findings[cause].notes.push(note);
            findings.remove(number);
        } else {
            number += 1;
        }
    }
}

fn is_about_a_space(message: &str) -> bool {
    let message = message.to_ascii_lowercase();
    ABOUT_A_SPACE.iter().any(|phrase| message.contains(phrase))
}

/// AMD's and Intel's spaces have other numbers.
fn has_nvidia_names(context: &Context) -> bool {
    !matches!(op_dialect(context.tree(), context.node), Some("amdgpu" | "rocdl" | "xegpu" | "xevm" | "spirv"))
}

fn explain_mapa(context: &Context, finding: &mut Finding, diagnostic: &ir::Diagnostic) -> Option<()> {
    let tree = context.tree();
    if tree.op_name(context.node)? != "nvvm.mapa" || !finding.message.contains("address") {
        return None;
    }
    let space = |value: &ir::Value| Addressed::read(&value.type_text).filter(|found| !found.is_memref)?.number();
    let (from, to) = (space(diagnostic.operands.first()?)?, space(diagnostic.results.first()?)?);
    let right = [(GENERIC, GENERIC), (SHARED, SHARED_CLUSTER)]
        .into_iter()
        .find(|&pair| pair.0 == from && (from, to) != (GENERIC, SHARED_CLUSTER));
    finding.mend = right.map(|(_, right)| rules::Mend::Retype { from: to, to: right });
    let (marker, advice) = match (from, to) {
        (GENERIC, SHARED_CLUSTER) => (
            TokenKind::Arrow,
            format!("Change the result type to '{}', or pass a '{}'", pointer_type(GENERIC), pointer_type(SHARED)),
        ),
        (GENERIC, _) => (TokenKind::Arrow, format!("Change the result type to '{}'", pointer_type(GENERIC))),
        (SHARED, _) => (TokenKind::Arrow, format!("Change the result type to '{}'", pointer_type(SHARED_CLUSTER))),
        _ => (
            TokenKind::Colon,
            format!("The operand must be a '{}' or a '{}'", pointer_type(GENERIC), pointer_type(SHARED)),
        ),
    };
    let [from, to, generic, shared, cluster] = [from, to, GENERIC, SHARED, SHARED_CLUSTER].map(space_name);
    finding.message = format!(
        "'nvvm.mapa' cannot map address space {from} to {to}: it maps {generic} to {generic} and {shared} to {cluster}, \
         on sm_90 and later. {advice}"
    );
    let tokens = tree.node(context.node).own_tokens();
    let after =
        tokens.clone().filter(|&token| tree.kind(token) == marker && tree.kind(token + 1) != TokenKind::Number).last();
    let written: Option<TokenId> =
        tokens.into_iter().find(|&token| Some(token) > after && tree.kind(token) == TokenKind::Bang);
    if let Some(first) = written {
        finding.range = near(tree, tree.span(types::extent(tree, first)), finding.range.start);
    }
    Some(())
}

fn quoted_types(message: &str) -> impl Iterator<Item = (&str, Addressed<'_>)> {
    message.split('\'').filter_map(|text| Some((text, Addressed::read(text).filter(|_| text != "memref")?)))
}

/// Two types that differ only in their space.
fn explain_mismatch(context: &Context, finding: &mut Finding) -> Option<()> {
    let [(first_text, first), (second_text, second)] =
        quoted_types(&finding.message).take(2).collect::<Vec<_>>().try_into().ok()?;
    // A cast may change the shape, but never the space.
    let is_cast = finding.message.contains("cast incompatible") && first.is_memref == second.is_memref;
    if first.space == second.space || !(first.bare == second.bare || is_cast || is_about_a_space(&finding.message)) {
        return None;
    }
    let cast = if first.is_memref { "memref.memory_space_cast" } else { "llvm.addrspacecast" };
    let (first_name, second_name) = (first.space_name(), second.space_name());
    let explanation = if !has_nvidia_names(context) {
        "They are in different address spaces".into()
    } else if first_name == second_name {
        format!("Both mean address space {first_name}, but MLIR takes the two spellings for different spaces")
    } else {
        format!("'{first_text}' is in address space {first_name}, and '{second_text}' is in {second_name}")
    };
    finding.message =
        format!("{}. {explanation}; '{cast}' converts between spaces", finding.message.trim_end_matches('.'));
    Some(())
}

/// An op that demands a certain space.
fn explain_constraint(context: &Context, finding: &mut Finding, diagnostic: &ir::Diagnostic) -> Option<()> {
    if !is_about_a_space(&finding.message) || (finding.code == Code::Syntax && finding.message.contains("expected")) {
        return None;
    }
    let is_addressed = |value: &ir::Value| Addressed::read(&value.type_text).is_some();
    let given = match finding.message.split_once("but got '") {
        Some((_, rest)) => vec![(rest.trim_end_matches('\'').to_owned(), rest.trim_end_matches('\''))],
        None => diagnostic
            .operands
            .iter()
            .chain(&diagnostic.results)
            .filter(|value| is_addressed(value))
            .filter_map(|value| Some((context.value_name(value)?, &*value.type_text)))
            .collect(),
    };
    let mut spaces = Vec::new();
    for (name, text) in given {
        spaces.push(format!("'{name}' is in address space {}", Addressed::read(text)?.space_name()));
    }
    if has_nvidia_names(context) {
        let with_name = |found: &Captures| match found[1].parse().ok().and_then(address_space::name) {
            Some(name) => format!("{} ({name})", &found[0]),
            None => found[0].into(),
        };
        finding.message = NUMBERED_SPACE.replace_all(finding.message.trim_end_matches('.'), with_name).into();
        if !spaces.is_empty() {
            finding.message += &format!(". {}", spaces.join(", and "));
        }
    }
    Some(())
}
