//! Signature help: a callee's parameters inside a call, a launch or a branch, and elsewhere the op's own syntax.

use std::ops::Range;

use analysis::{Contents, canonical_name};
use dialects::grammar::{self, Match, Part};
use dialects::{Field, Multiplicity, Op};
use syntax::TokenKind;

use crate::call_site::CallSite;
use crate::cursor::Cursor;
use crate::hover::describe_field;
use crate::syntax_text::{Style, SyntaxText};

/// A model's function can have thousands. Those around the cursor are shown.
const MAX_PARAMETERS: usize = 64;

#[derive(Debug, Default)]
pub struct SignatureHelp {
    pub label: String,
    pub summary: String,
    /// Where each is in the label, and what it takes, in Markdown.
    pub parameters: Vec<(Range<usize>, String)>,
    pub active: Option<usize>,
}

impl SignatureHelp {
    fn add(&mut self, text: &str, description: String) {
        self.label += if self.parameters.is_empty() { "" } else { ", " };
        self.parameters.push((self.label.len()..self.label.len() + text.len(), description));
        self.label += text;
    }
}

pub fn signature_help(contents: &Contents, offset: usize) -> Option<SignatureHelp> {
    let cursor = Cursor::at(contents, offset)?;
    let tokens = cursor.after_name().filter(|_| !cursor.starts_block())?;
    if cursor.starts_line && !cursor.is_typing && !cursor.must_continue() {
        return None;
    }
    if let Some(site) = CallSite::at(&cursor) {
        return Some(of_call(contents, &site));
    }
    let op = cursor.op()?;
    let is_custom = !cursor.tree.is_generic(cursor.node?);
    let Some(parts) = grammar::of_op(op).filter(|_| is_custom) else {
        return of_operands(&cursor, op);
    };
    let dialect = cursor.dialect_of(op)?;
    let SyntaxText { text: label, slots, .. } =
        SyntaxText::new(&op.name, op, &parts, cursor.catalogue(), Style::Outline);
    let found = Match::new(&parts, dialect, cursor.tree, tokens);
    let is_plausible = |part: &Part| match cursor.typed_kind() {
        Some(TokenKind::Value) => matches!(part, Part::Operand { .. } | Part::Argument(_) | Part::Unknown(_)),
        _ => !matches!(part, Part::Dictionary) || !cursor.open.is_empty(),
    };
    let slot_of = |part: &Part| slots.iter().position(|(own, _)| std::ptr::eq(*own, part));
    // Between two slots, the one just written stays active.
    let last_written = || {
        found
            .attempts
            .iter()
            .filter(|own| own.start < cursor.token)
            .filter_map(|own| Some((own.start, slot_of(own.part)?)))
            .max()
    };
    let next = found.expected().filter(|own| is_plausible(own.part)).find_map(|own| slot_of(own.part));
    let active = next.or_else(|| Some(last_written()?.1));
    let describe = |(part, range): &(&Part, Range<usize>)| {
        let field = match part {
            Part::Operand { field, .. } | Part::Type { field, .. } => *field,
            Part::Attribute(field) => Some(*field),
            _ => None,
        };
        (range.clone(), field.map_or(String::new(), |field| describe_field(Some(dialect), field)))
    };
    Some(SignatureHelp { parameters: slots.iter().map(describe).collect(), label, summary: op.summary.clone(), active })
}

fn of_call(contents: &Contents, site: &CallSite) -> SignatureHelp {
    let tree = contents.tree(site.callee.item);
    let text = |tokens| tree.span_text(tokens).split_whitespace().collect::<Vec<_>>().join(" ");
    let (all, skipped) = (&site.signature.parameters, site.active.saturating_sub(MAX_PARAMETERS - 2));
    let label = format!("{}({}", canonical_name(tree, site.callee.token), if skipped > 0 { "…, " } else { "" });
    let mut help = SignatureHelp {
        label,
        active: (site.active < all.len()).then_some(site.active - skipped),
        ..Default::default()
    };
    for parameter in all.iter().skip(skipped).take(MAX_PARAMETERS) {
        let name = parameter.name.map_or(String::new(), |name| format!("{}: ", tree.token_text(name)));
        help.add(&(name + &text(parameter.written_type.clone())), String::new());
    }
    help.label += if all.len() > skipped + MAX_PARAMETERS { ", …)" } else { ")" };
    let results: Vec<_> = site.signature.results.iter().take(MAX_PARAMETERS).cloned().map(text).collect();
    help.label += &match &results[..] {
        [] => String::new(),
        [only] => format!(" -> {only}"),
        _ => format!(" -> ({})", results.join(", ")),
    };
    help
}

/// The operand that the next value would be, were they written in the order of their declaration.
pub(crate) fn next_operand<'a>(cursor: &Cursor, op: &'a Op) -> Option<(usize, &'a Field)> {
    let written = cursor.tree.own_values(cursor.node?).take_while(|&value| value < cursor.token).count();
    let is_reached =
        |(number, field): &(usize, &Field)| *number == written || field.multiplicity == Multiplicity::Variadic;
    op.operands.iter().enumerate().find(is_reached)
}

/// For the generic form, and for syntax that only C++ knows.
fn of_operands(cursor: &Cursor, op: &Op) -> Option<SignatureHelp> {
    let is_generic = cursor.tree.is_generic(cursor.node?);
    (is_generic || !op.operands.is_empty()).then_some(())?;
    let label = if is_generic { format!("\"{}\"(", op.name) } else { format!("{} takes ", op.name) };
    let active = next_operand(cursor, op).map(|(number, _)| number);
    let mut help = SignatureHelp { label, summary: op.summary.clone(), active, parameters: Vec::new() };
    for field in &op.operands {
        let more = if field.multiplicity == Multiplicity::Variadic { "…" } else { "" };
        help.add(&format!("%{}{more}", field.name), describe_field(cursor.dialect_of(op), field));
    }
    help.label += if is_generic { ")" } else { "" };
    Some(help)
}
