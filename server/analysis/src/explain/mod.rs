//! Rewrites MLIR's diagnostics in the user's terms, and narrows their ranges.

mod address_space;
mod value_names;

use std::sync::LazyLock;

use ir::Phase;
use regex::Regex;
use syntax::{NodeId, NodeKind, TextRange, TokenId, TokenKind, Tree, unquote};

pub(crate) use address_space::fold_uses_of_wrong_pointers;
pub(crate) use value_names::NamesValues;

use crate::verify::{Assembled, Finding, Note, Spot, Subject};
use crate::{Code, Original, Severity, Unit, Wording, suggest, symbols, types};

pub(crate) const UNMATCHED_BRACE: &str = "expected an operation, but found a '}' that closes nothing";

/// Of each region's values, so many are compared with one that is not defined.
const NEAREST_VALUES: usize = 2000;

static OPERAND_NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("operand #([0-9]+)").expect("a valid pattern"));

/// The op that a response is about, and the way back from the response's offsets.
pub(crate) struct Context<'a> {
    pub unit: &'a Unit,
    pub assembled: &'a Assembled,
    pub piece: usize,
    pub node: NodeId,
    pub token: TokenId,
}

impl Context<'_> {
    pub fn tree(&self) -> &Tree {
        &self.unit.pieces[self.piece].tree
    }
}

/// Widens `range` to the place where MLIR reports the error if that is more than a line away, so that the two agree.
pub(crate) fn near(tree: &Tree, range: TextRange, reported_at: usize) -> TextRange {
    let reported_at = reported_at.min(tree.code_range().end);
    let token = tree.token_from(reported_at).map_or(0, |token| tree.range(token).start);
    let after = &tree.text()[token..tree.gap_before(tree.token_from(reported_at).map_or(0, |own| own + 1)).end];
    let reported = TextRange::empty(token + after.floor_char_boundary(reported_at - token));
    let gap = if reported.start < range.start {
        reported.start..range.start
    } else {
        range.end..reported.start.max(range.end)
    };
    if tree
        .text()
        .parts_in(TextRange::new(gap.start, gap.end))
        .flat_map(|(_, part)| part.matches('\n'))
        .nth(1)
        .is_some()
    {
        range.cover(reported)
    } else {
        range
    }
}

pub(crate) fn explain(context: &Context, range: TextRange, diagnostic: &ir::Diagnostic) -> Finding {
    let code = if diagnostic.phase == Phase::Parser { Code::Syntax } else { Code::Verifier };
    let mut finding = Finding {
        severity: if diagnostic.is_error { Severity::Error } else { Severity::Warning },
        notes: diagnostic.notes.iter().map(|note| explain_note(context, range, note)).collect(),
        subject: Subject::Op(context.node),
        ..Finding::error(context.piece, range, code, context.with_user_names(diagnostic.message.trim()))
    };
    reword(context, &mut finding);
    point_at_operand(context, &mut finding, diagnostic);
    compare_kernel_argument(context, &mut finding);
    address_space::explain(context, &mut finding, diagnostic);
    name_needed_chip(&mut finding);
    finding
}

/// MLIR's own words for an error and those that follow from it, and the piece that each is about.
pub(crate) fn original(context: &Context, errors: &[ir::Diagnostic], is_later: bool) -> (Original, Vec<usize>) {
    let (mut parts, mut pieces) = (Vec::new(), Vec::new());
    let is_elsewhere = |spot: Spot| {
        let tree = &context.unit.pieces[spot.piece].tree;
        let node = tree.token_from(spot.offset).and_then(|token| tree.node_at(token));
        errors[0].phase == Phase::Verifier && node.is_some_and(|node| tree.trailing_location(node).is_some())
    };
    for diagnostic in errors {
        let notes = diagnostic.notes.iter().map(|note| (note.offset, &note.message));
        for (number, (offset, message)) in
            [(diagnostic.offset, &diagnostic.message)].into_iter().chain(notes).enumerate()
        {
            let spot = offset.and_then(|offset| context.assembled.origin(offset));
            let text = diagnostic.plain_wording.as_ref().and_then(|plain| plain.get(number)).unwrap_or(message).clone();
            parts.push(Wording {
                offset: spot.filter(|&spot| !is_elsewhere(spot)).map(|spot| spot.offset),
                text,
                is_note: number > 0,
            });
            pieces.push(spot.map_or(context.piece, |spot| spot.piece));
        }
    }
    (Original { phase: errors[0].phase, is_later, parts }, pieces)
}

fn explain_note(context: &Context, fallback: TextRange, note: &ir::Note) -> Note {
    let located = note.offset.and_then(|offset| {
        let spot = context.assembled.origin(offset)?;
        let tree = &context.unit.pieces[spot.piece].tree;
        let token = tree.token_from(spot.offset)?;
        // A foreign op's value is defined by a cast, which stands for the whole op.
        let definition = (spot.piece == context.piece && !context.assembled.is_original(offset))
            .then(|| tree.definition(context.token))
            .flatten()
            .filter(|&own| tree.node_at(own).is_some_and(|node| tree.node(node).tokens().start == token));
        Some((spot.piece, tree.range(definition.unwrap_or(token))))
    });
    let (piece, range) = located.unwrap_or((context.piece, fallback));
    Note { piece, range, message: context.with_user_names(note.message.trim()) }
}

/// Gives `finding` the message and the suggestions for a value or block that the op `node` names and nothing defines.
pub(crate) fn name_undefined(tree: &Tree, node: NodeId, token: TokenId, finding: &mut Finding) {
    let typed = tree.token_text(token);
    let (message, similar) = if tree.kind(token) == TokenKind::Block {
        let siblings = tree.region_around(node).into_iter().flat_map(|region| &region.children);
        let labels = siblings.map(|&node| tree.node(node)).filter(|node| node.kind == NodeKind::Label);
        (ir::UNDEFINED_BLOCK, suggest::closest(typed, labels.map(|label| tree.token_text(label.tokens().start))))
    } else {
        let near = |inner| tree.values_beside(inner).take(NEAREST_VALUES).chain(tree.arguments_around(inner));
        let values = tree.ancestors(node).flat_map(near).map(|value| tree.token_text(value));
        (ir::UNDECLARED_VALUE, suggest::closest(typed, values))
    };
    finding.message = format!("{message} '{typed}'");
    finding.respelling = suggest::offer(&mut finding.message, tree.range(token), &similar);
}

fn reword(context: &Context, finding: &mut Finding) {
    let (tree, message) = (context.tree(), &mut finding.message);
    let typed = tree.token_text(context.token);
    let op_name = tree.op_name(context.node).unwrap_or_default();
    if message == ir::UNDECLARED_VALUE || message == ir::UNDEFINED_BLOCK {
        name_undefined(tree, context.node, context.token, finding);
    } else if message.starts_with("undefined symbol alias id") || message.contains("alias was never defined") {
        finding.subject = Subject::Alias(context.token);
    } else if message.starts_with(&format!("custom op '{op_name}' is unknown"))
        || message.starts_with("unregistered operation")
    {
        let name = suggest::unquoted_range(tree, tree.node(context.node).name().unwrap_or(context.token));
        finding.respelling = suggest::offer(message, name, &suggest::ops(&context.unit.catalogue, &op_name));
        if op_name.starts_with("transform.") && finding.respelling.is_none() {
            finding.subject = Subject::Extension;
        }
    } else if message == "expected operation name in quotes" && typed == "}" {
        *message = UNMATCHED_BRACE.into();
    } else if let ("unexpected character", Some(letter)) = (message.as_str(), typed.chars().next()) {
        // It may well be invisible, as a no-break space is.
        *message += &format!(" U+{:04X}", u32::from(letter));
    } else if message.starts_with("block with no terminator, has ") {
        *message = format!("block with no terminator: it ends with '{op_name}'");
    } else if finding.code == Code::Syntax {
        // MLIR may have read the wrong word before it complains.
        let near = (context.token.saturating_sub(2)..=context.token)
            .rev()
            .filter(|&token| tree.node_at(token) == Some(context.node));
        let found =
            near.map(|token| (token, suggest::keywords(tree, token, message))).find(|(_, names)| !names.is_empty());
        finding.respelling =
            found.and_then(|(token, names)| suggest::offer(message, suggest::unquoted_range(tree, token), &names));
    }
}

/// Names the operand in "operand #1 must be ...", and moves the range to it.
fn point_at_operand(context: &Context, finding: &mut Finding, diagnostic: &ir::Diagnostic) -> Option<()> {
    // Other messages count within a group of operands, or a successor's.
    let found = OPERAND_NUMBER.captures(&finding.message)?;
    let (before, after) = (&finding.message[..found.get(0)?.start()], &finding.message[found.get(0)?.end()..]);
    if !(before.is_empty() || before.ends_with("' op "))
        || !(after.starts_with(" must be") || after.starts_with(" does not"))
    {
        return None;
    }
    let name = context.value_name(diagnostic.operands.get(found[1].parse::<usize>().ok()?)?)?;
    let (tree, node) = (context.tree(), context.tree().node(context.node));
    let mut uses = node.own_tokens().skip(node.result_tokens().len()).map(|token| tree.value_use(token));
    if let Some(tokens) = uses.find(|tokens| tree.span_text(tokens.clone()) == name) {
        finding.range = near(tree, tree.span(tokens), finding.range.start);
    }
    finding.message = format!("{before}{} ({name}){after}", &found[0]);
    Some(())
}

/// Adds to "'nvvm.mapa' op is not supported on sm_80".
fn name_needed_chip(finding: &mut Finding) -> Option<()> {
    let (op, chip) = finding.message.strip_prefix('\'')?.split_once("' op is not supported on ")?;
    let needed = dialects::features::of_op(op);
    finding.mend =
        chip.parse().ok().zip(needed).and_then(|(chip, needed)| rules::target_feature::upgrade(chip, &[needed]));
    finding.code = Code::Rule(&rules::target_feature::RULE);
    finding.message += &format!("; it needs {}", needed?.chips());
    Some(())
}

/// Adds the two types to `gpu.launch_func`'s "type of function argument 0 does not match".
fn compare_kernel_argument(context: &Context, finding: &mut Finding) -> Option<()> {
    let number = finding.message.split_once("type of function argument ")?.1.strip_suffix(" does not match")?;
    let (number, tree) = (number.parse::<usize>().ok()?, context.tree());
    let tokens = tree.node(context.node).own_tokens();
    let arguments = tokens.clone().find(|&token| tree.token_text(token) == "args")?;
    let (value, given) = *typed_list(tree, arguments + 1).get(number)?;
    let kernel = tree.token_text(tokens.filter(|&token| tree.is_nested_symbol(token)).last()?);
    let (piece, callee, name) = context.unit.pieces.iter().enumerate().find_map(|(number, piece)| {
        let name =
            symbols::defined_by(&piece.tree, 0).filter(|_| piece.tree.op_name(0).is_some_and(|op| op == "gpu.func"))?;
        (unquote(piece.tree.token_text(name)) == unquote(kernel)).then_some((number, &piece.tree, name))
    })?;
    let (parameter, wanted) = *typed_list(callee, name + 1).get(number)?;
    finding.message +=
        &format!(": {} is '{given}', but {kernel} takes '{wanted}'", tree.span_text(tree.value_use(value)));
    finding.range = near(tree, tree.span(tree.value_use(value)), finding.range.start);
    finding.notes.push(Note {
        piece,
        range: callee.range(parameter),
        message: "the kernel's argument is declared here".into(),
    });
    Some(())
}

/// The values and types in the list `(%a: i32, %b: f32)` that starts at `open`.
fn typed_list(tree: &Tree, open: TokenId) -> Vec<(TokenId, &str)> {
    let values = (open..tree.group_end(open, tree.tokens().len()).unwrap_or(open))
        .filter(|&token| tree.kind(token) == TokenKind::Value);
    values.filter_map(|value| Some((value, tree.span_text(types::written_after(tree, value)?)))).collect()
}
