//! Lit tests: what their `RUN:` lines ask of the tools, and the diagnostics that their annotations announce.

mod annotations;
mod commands;

use ir::Phase;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{TextRange, TokenKind};

use crate::{Code, Diagnostic, Document, Severity, Wording};
use annotations::{Annotation, Kind};
pub use annotations::{has_annotation, offsets};
pub use commands::{Commands, as_pipeline};

/// The error for a dialect that the test's `mlir-opt` would refuse.
pub(crate) fn refusal(range: TextRange, dialect: &str, is_custom: bool) -> Diagnostic {
    let reason = if is_custom { "runs mlir-opt" } else { "lacks -allow-unregistered-dialect" };
    let message = format!("dialect '{dialect}' is not part of MLIR 22, and the RUN line {reason}");
    Diagnostic::new(range, Severity::Error, Code::UnknownDialect, message)
}

/// Takes out the diagnostics that are announced, and adds one for each annotation that nothing can meet.
///
/// `foreign_chunks` has the first items of the chunks with a dialect that MLIR lacks.
pub(crate) fn apply_annotations(
    document: &Document,
    commands: &Commands,
    foreign_chunks: &FxHashSet<usize>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut chunks = FxHashMap::<usize, (Vec<Annotation>, Vec<Diagnostic>)>::default();
    let chunk = |range: TextRange| document.item_at(range.start).map_or(0, |item| document.chunk_around(item).start);
    for annotation in annotations::of(document) {
        chunks.entry(chunk(annotation.range)).or_default().0.push(annotation);
    }
    if chunks.is_empty() {
        return;
    }
    for diagnostic in std::mem::take(diagnostics) {
        let annotated = chunks.get_mut(&chunk(diagnostic.range)).filter(|_| diagnostic.severity != Severity::Hint);
        annotated.map_or(&mut *diagnostics, |(_, own)| own).push(diagnostic);
    }
    for (first, (annotations, own)) in chunks {
        let is_foreign = foreign_chunks.contains(&first);
        let (announced, mut others, unmet) = pair(document, annotations, own, is_foreign);
        if commands.verify_diagnostics() {
            others.retain(|found| !announced.iter().any(|error| stops_before(error, found)));
        }
        diagnostics.append(&mut others);
        let heads = document.chunk_around(first).filter_map(|item| document.index().entries[item].head);
        let is_verified =
            || heads.clone().all(|head| document.ledger.has_told_all(document.index().entries[head].item));
        let may_be_projects = || document.config().tool.is_some() || has_foreign_keys(document, first);
        if !unmet.is_empty()
            && !is_foreign
            && !may_be_projects()
            && !commands.may_do_more_than_verify()
            && is_verified()
        {
            diagnostics.extend(unmet.iter().map(Annotation::complaint));
        }
    }
}

/// Whether the chunk of `item` has an attribute such as `{acme.flag}`, which that dialect may verify.
fn has_foreign_keys(document: &Document, item: usize) -> bool {
    document.chunk_around(item).map(|item| document.tree(item)).any(|tree| {
        let is_key = |&token: &usize| {
            matches!(tree.kind_before(token), TokenKind::LeftBrace | TokenKind::Comma)
                && matches!(tree.kind(token + 1), TokenKind::Equal | TokenKind::Comma | TokenKind::RightBrace)
                && tree.kind(token) == TokenKind::Word
        };
        let mut keys = (0..tree.tokens().len()).filter(is_key).filter_map(|key| tree.token_text(key).split_once('.'));
        keys.any(|(dialect, _)| !dialects::is_known(dialect))
    })
}

/// The announced diagnostics, the others, and the annotations that are left over.
fn pair(
    document: &Document,
    annotations: Vec<Annotation>,
    diagnostics: Vec<Diagnostic>,
    is_foreign: bool,
) -> (Vec<Diagnostic>, Vec<Diagnostic>, Vec<Annotation>) {
    let line = |offset| document.rope().byte_to_line(offset);
    let mut is_met: Vec<_> = annotations.iter().map(|annotation| annotation.kind == Kind::Note).collect();
    // As in MLIR, a message meets only the first annotation that fits it.
    let mut meet = |fits: &dyn Fn(&Annotation, bool) -> bool| {
        let mut all = annotations.iter().zip(&mut is_met);
        all.find(|(annotation, is_met)| fits(annotation, **is_met)).map(|(_, is_met)| *is_met = true).is_some()
    };
    let (mut announced, others): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(|found| {
        let own = [Wording { offset: Some(found.range.start), text: found.message.clone(), is_note: false }];
        let parts = found.original.as_ref().map_or(&own[..], |original| &original.parts);
        let is_announced = |part: &&Wording| {
            let own_line = part.offset.map(line);
            meet(&|annotation, _| {
                annotation.kind.covers(found.severity)
                    && annotation.line == own_line
                    // Without the dialect, MLIR words an error differently.
                    && (is_foreign || annotation.matches(&part.text))
            })
        };
        parts.iter().filter(|part| !part.is_note).filter(is_announced).count() > 0
    });
    // Where the braces are wrong or a dialect is refused, the words and the place are ours, and cannot be compared.
    let is_ours = |found: &Diagnostic| {
        found.original.is_none() && matches!(found.code, Code::Syntax | Code::UnknownDialect | Code::Limit)
    };
    let (also_announced, others): (Vec<_>, Vec<_>) = others
        .into_iter()
        .partition(|found| is_ours(found) && meet(&|annotation, is_met| !is_met && annotation.kind == Kind::Error));
    announced.extend(also_announced);
    (announced, others, annotations.into_iter().zip(is_met).filter(|(_, is_met)| !is_met).map(|pair| pair.0).collect())
}

/// Whether `mlir-opt` gives up at `error` and never comes to `other`, which the test then need not announce.
fn stops_before(error: &Diagnostic, other: &Diagnostic) -> bool {
    let phase = |found: &Diagnostic| match &found.original {
        Some(original) if [ir::UNDECLARED_VALUE, ir::UNDEFINED_BLOCK].contains(&&*original.parts[0].text) => {
            Some(Stage::Names)
        }
        Some(original) if original.phase == Phase::Verifier => Some(Stage::Verifier),
        Some(_) => Some(Stage::Parser),
        None => matches!(found.code, Code::Syntax | Code::UnknownDialect).then_some(Stage::Parser),
    };
    let (Some(own), Some(others), Severity::Error) = (phase(error), phase(other), error.severity) else { return false };
    match own {
        _ if own != others => own < others,
        Stage::Parser => error.range.start <= other.range.start,
        Stage::Names => false,
        Stage::Verifier => other.original.as_ref().is_some_and(|original| original.is_later),
    }
}

/// In the order in which MLIR finds their errors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Parser,
    Names,
    Verifier,
}
