//! Turns the verdicts of a document's units into its diagnostics.
//!
//! What depends on the whole file is added here, and so is no part of a unit: the names to suggest, the source
//! locations, and which mention of a foreign dialect is the first.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{TextRange, TokenKind, unquote};

use crate::explain::near;
use crate::lit::{self, Commands};
use crate::unit::Piece;
use crate::verify::{Finding, Subject};
use crate::{Code, Diagnostic, Document, Place, Related, Respelling, Severity, Target, Unit, Wording, suggest};

/// A suggestion compares a name with every other, so only the first few errors get one.
const MAX_SUGGESTED: usize = 20;

static ABOUT_A_SYMBOL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("referenc|undefined|symbol|not found|resolve|not find").expect("a valid pattern"));

impl Document {
    /// The diagnostics as of the verdicts so far, in the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut located = Vec::new();
        for (unit, verdict) in self.ledger.shown(&self.index) {
            let ranges = verdict.findings.iter().map(|finding| self.locate(&unit.pieces[finding.piece], finding.range));
            located.extend(ranges.zip(&verdict.findings).filter_map(|(range, finding)| Some((range?, unit, finding))));
        }
        located.sort_by_key(|&(range, _, finding)| (range, finding.severity, &finding.message));
        let commands = Commands::of(self);
        let chunk = |range: TextRange| self.item_at(range.start).map_or(0, |item| self.chunk_around(item).start);
        let mut logs = FxHashMap::default();
        let mut log = |range| *logs.entry(chunk(range)).or_insert_with_key(|&item| self.start_of_log(item));
        located.retain(|&(range, _, finding)| {
            finding.severity == Severity::Hint || log(range).is_none_or(|start| range.end < start)
        });
        let of_dialects = located.iter().filter(|(.., finding)| matches!(finding.subject, Subject::Dialect { .. }));
        let downstream: FxHashSet<_> = of_dialects.map(|&(range, ..)| chunk(range)).collect();
        let is_shown = |range, finding: &Finding| match finding.subject {
            Subject::Extension if downstream.contains(&chunk(range)) => false,
            _ => !self.leaves_verdict_to_tool() || finding.is_certain_in_any_version(),
        };
        let (mut dialects, mut foreign_chunks) = (FxHashSet::default(), FxHashSet::default());
        let (mut diagnostics, mut suggestions_left) = (Vec::new(), MAX_SUGGESTED);
        for (range, unit, finding) in located {
            let Subject::Dialect { name, is_custom, is_described } = &finding.subject else {
                diagnostics.extend(
                    is_shown(range, finding).then(|| self.present(range, unit, finding, &mut suggestions_left)),
                );
                continue;
            };
            let (is_hint, is_allowed) = (finding.severity == Severity::Hint, commands.allow_unregistered_dialects());
            if *is_custom || !is_allowed || !commands.cannot_know_dialect(name) {
                foreign_chunks.insert(chunk(range));
            }
            if (is_allowed && !is_custom) || *is_described || !is_shown(range, finding) {
                continue;
            } else if is_hint && !is_allowed && commands.cannot_know_dialect(name) {
                let is_first = dialects.insert((name, chunk(range)));
                diagnostics.extend(is_first.then(|| lit::refusal(range, name, *is_custom)));
            } else if !is_hint || dialects.insert((name, 0)) {
                diagnostics.push(self.present(range, unit, finding, &mut suggestions_left));
            }
        }
        let mut later = self.rule_diagnostics();
        // The back end and a run say again, less well, what a rule has found.
        let mut said: FxHashSet<_> = later.iter().map(|found| (found.range.start, found.code.as_str())).collect();
        let failing = later.iter().filter(|found| found.severity == Severity::Error).map(|found| found.range.start);
        said.extend(failing.flat_map(|start| [Code::Lowering, Code::Ptxas].map(|code| (start, code.as_str()))));
        let others = self.deep_diagnostics().into_iter().chain(self.run_diagnostics.iter().cloned());
        later.extend(others.filter(|found| !said.contains(&(found.range.start, found.code.as_str()))));
        diagnostics.extend(later);
        self.add_tool_diagnostics(&mut diagnostics);
        lit::apply_annotations(self, &commands, &foreign_chunks, &mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.range);
        diagnostics
    }

    /// Where `range` is now. The piece may be a stand-in, or an older text whose new verdict has not come yet.
    pub(crate) fn locate(&self, piece: &Piece, range: TextRange) -> Option<TextRange> {
        let item = *self.index().positions.get(&piece.item)?;
        if piece.tree.code_hash() == self.tree(item).code_hash() {
            return Some(range.shifted(self.start(item)));
        }
        let (old, new) = (piece.tree.code().as_bytes(), self.tree(item).code().as_bytes());
        if old.get(..range.end) == new.get(..range.end) {
            return Some(range.shifted(self.start(item)));
        }
        let start = new.len().checked_sub(old.len() - range.start).filter(|_| new.ends_with(&old[range.start..]))?;
        Some(TextRange::new(start, start + range.len()).shifted(self.start(item)))
    }

    fn present(&self, range: TextRange, unit: &Unit, finding: &Finding, suggestions_left: &mut usize) -> Diagnostic {
        let related = finding.notes.iter().map(|note| Related {
            target: Target::Here(self.locate(&unit.pieces[note.piece], note.range).unwrap_or(range)),
            message: note.message.clone(),
        });
        let Finding { severity, code, ref message, .. } = *finding;
        let mut diagnostic = Diagnostic {
            related: related.collect(),
            mend: finding.mend.clone(),
            respelling: finding.respelling.clone().and_then(|respelling| {
                Some(Respelling { range: self.locate(&unit.pieces[finding.piece], respelling.range)?, ..respelling })
            }),
            original: finding.original.clone().map(|(mut original, pieces)| {
                for (Wording { offset, .. }, piece) in original.parts.iter_mut().zip(pieces) {
                    *offset = offset
                        .map(|own| self.locate(&unit.pieces[piece], TextRange::empty(own)).unwrap_or(range).start);
                }
                original
            }),
            ..Diagnostic::new(range, severity, code, message.clone())
        };
        let piece = &unit.pieces[finding.piece];
        let item = self.index().positions[&piece.item];
        let tree = self.tree(item);
        if tree.code_hash() != piece.tree.code_hash() {
            return diagnostic;
        }
        let unknown_name = match finding.subject {
            Subject::Alias(token) => Some(token),
            Subject::Op(node) if node < tree.nodes().len() => {
                let location =
                    tree.trailing_location(node).and_then(|loc| self.source_location(Place { item, token: loc.start }));
                diagnostic.related.extend(location.map(|location| Related {
                    message: format!("generated from {}:{}:{}", location.path, location.line, location.column),
                    target: Target::Elsewhere(location),
                }));
                tree.node(node).own_tokens().find(|&token| {
                    tree.kind(token) == TokenKind::Symbol
                        && (message.contains(&*unquote(tree.token_text(token))) || ABOUT_A_SYMBOL.is_match(message))
                        && self.definition(Place { item, token }).is_none()
                })
            }
            Subject::Unclosed => {
                // The brace is missing after the last token of the body.
                let body = self.index().entries[item].body.map_or(&[][..], |body| &self.index().scopes[body].ends);
                let last = (item..*body.last().unwrap_or(&item)).rfind(|&item| !self.tree(item).tokens().is_empty());
                let last = last.unwrap_or(item);
                diagnostic.range = self.range(Place { item: last, token: self.tree(last).tokens().len() - 1 });
                None
            }
            _ => None,
        };
        if let Some(token) = unknown_name {
            diagnostic.range = near(tree, tree.range(token), finding.range.start).shifted(self.start(item));
            if let Some(left) = suggestions_left.checked_sub(1) {
                *suggestions_left = left;
                let sigil = char::from(tree.token_text(token).as_bytes()[0]);
                let mut candidates: Vec<_> =
                    self.candidates(Place { item, token }, sigil).map(|(name, _)| name).collect();
                candidates.sort_unstable();
                let names = suggest::closest(tree.token_text(token), candidates.iter().map(|name| &**name));
                diagnostic.respelling =
                    suggest::offer(&mut diagnostic.message, self.range(Place { item, token }), &names);
            }
        }
        diagnostic
    }
}
