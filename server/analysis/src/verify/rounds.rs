//! What each of MLIR's responses adds to a verdict, and how the text changes for the next round.

use ir::{Phase, UNDEFINED_BLOCK};
use syntax::{ItemKind, MAX_NESTING, NodeKind, TextRange, Tree};

use super::blame::{Blame, Blamer};
use super::draft::{Assembled, Draft, Spot, unclosed_regions};
use super::{Finding, Note, Verdict, foreign, trust};
use crate::explain::{self, Context};
use crate::{Code, Severity, Unit, symbols};

pub struct Rounds<'a> {
    pub draft: Draft<'a>,
    findings: Vec<Finding>,
}

impl<'a> Rounds<'a> {
    /// Starts with what can be told without MLIR.
    pub fn new(unit: &'a Unit) -> Self {
        let mut draft = Draft::new(unit);
        let mut findings = foreign::hide(&mut draft);
        for (number, piece) in unit.pieces.iter().enumerate() {
            let tree = &*piece.tree;
            if tree.too_deep.is_some() {
                draft.withdraw(number);
            }
            if !piece.is_owned {
                continue;
            }
            findings.extend(tree.too_deep.map(|token| {
                let message =
                    format!("regions and brackets nest more than {MAX_NESTING} deep here, so this op is not verified");
                Finding::error(number, tree.range(token), Code::Limit, message)
            }));
            // One missing brace leaves all the regions around it open too when it is the last.
            let innermost = unclosed_regions(tree).next_back().filter(|_| tree.too_deep.is_none());
            findings.extend(
                innermost.map(|(_, region)| unclosed(number, tree, region.tokens.start, region.tokens.end - 1)),
            );
            if tree.kind == ItemKind::Open
                && draft.other_end(number).is_some_and(|end| draft.tree(end).code().is_empty())
            {
                let brace = tree.tokens().len() - 1;
                findings.push(Finding { subject: super::Subject::Unclosed, ..unclosed(number, tree, brace, brace) });
            }
        }
        Self { draft, findings }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Whether any of the unit's own text is left for MLIR to look at.
    pub fn has_text_left(&self) -> bool {
        let is_left = |piece| !self.draft.is_withdrawn(piece) && !self.draft.is_emptied(piece, 0);
        self.draft.unit.pieces.iter().enumerate().any(|(number, piece)| piece.is_owned && is_left(number))
    }

    pub fn verdict(&self) -> Verdict {
        let mut findings = self.findings.clone();
        findings.iter_mut().for_each(Finding::shorten);
        Verdict { findings, ..Verdict::default() }
    }

    /// Reports something about the unit as a whole, on its name.
    pub fn report_on_unit(&mut self, code: Code, message: String) {
        let piece = self.draft.unit.first_owned();
        let tree = self.draft.tree(piece);
        let name = tree.nodes().first().and_then(|root| root.name()).unwrap_or(0);
        let range = tree.span(name..symbols::defined_by(tree, 0).filter(|_| !tree.is_generic(0)).unwrap_or(name) + 1);
        self.findings.push(Finding::error(piece, range, code, message));
    }

    /// Takes in a response. Returns whether another round could find more.
    pub fn absorb(&mut self, assembled: &Assembled, response: &ir::Response) -> bool {
        let is_fatal = |found: &ir::Diagnostic| {
            found.is_error && found.phase == Phase::Parser && found.message != ir::UNDECLARED_VALUE
        };
        let mut culprits = Vec::new();
        let mut parsing_failed = false;
        for diagnostic in &response.diagnostics {
            let blamer = Blamer { draft: &self.draft, assembled, completed: &response.completed };
            let spot = diagnostic.offset.and_then(|offset| assembled.origin(offset));
            let is_last_word = is_fatal(diagnostic);
            // After its first error the parser only adds that the type or attribute around it failed too.
            if is_last_word && parsing_failed && diagnostic.message != UNDEFINED_BLOCK {
                continue;
            }
            parsing_failed |= is_last_word;
            let blame = match spot {
                Some(spot) if is_last_word && diagnostic.message != UNDEFINED_BLOCK => {
                    blamer.parse_failure(spot, &diagnostic.message)
                }
                Some(spot) => blamer.at(spot),
                None => {
                    let piece = self.draft.unit.first_owned();
                    blamer.at(Spot {
                        piece,
                        offset: self
                            .draft
                            .tree(piece)
                            .nodes()
                            .first()
                            .and_then(|root| root.name())
                            .map_or(0, |name| self.draft.tree(piece).range(name).start),
                    })
                }
            };
            let Some(blame) = blame else { continue };
            let is_undeclared = diagnostic.message == ir::UNDECLARED_VALUE;
            let is_our_name = is_undeclared && diagnostic.offset.is_some_and(|offset| !assembled.is_original(offset));
            if self.draft.unit.pieces[blame.piece].is_owned
                && !is_our_name
                && !self.draft.is_hole(blame.piece, blame.node)
            {
                self.report(assembled, blame, diagnostic);
            }
            if diagnostic.is_error && !is_undeclared {
                culprits.push(blame);
            }
        }
        culprits.dedup_by_key(|blame| (blame.piece, blame.node));
        culprits.into_iter().fold(false, |progress, blame| self.step_over(blame) | progress) && self.has_text_left()
    }

    fn report(&mut self, assembled: &Assembled, blame: Blame, diagnostic: &ir::Diagnostic) {
        if !trust::is_genuine(&self.draft, blame, diagnostic) {
            return;
        }
        let context =
            Context { unit: self.draft.unit, assembled, piece: blame.piece, node: blame.node, token: blame.token };
        let finding = explain::explain(&context, blame.range, diagnostic, || self.draft.names(blame.piece));
        let is_same = |known: &Finding| {
            (known.piece, known.range, &known.message) == (finding.piece, finding.range, &finding.message)
        };
        if !self.findings.iter().any(is_same) {
            self.findings.push(finding);
        }
    }

    /// Takes the culprit out of the text. Returns false if there is nothing left to take out.
    fn step_over(&mut self, Blame { piece, node, .. }: Blame) -> bool {
        let tree = self.draft.tree(piece);
        // Past a stray brace, the ops stand in the wrong regions.
        let has_sound_structure =
            tree.kind == ItemKind::Op && tree.roots().count() == 1 && tree.stray_braces.is_empty();
        if !self.draft.unit.pieces[piece].is_owned || !has_sound_structure {
            return self.draft.withdraw(piece);
        }
        let found = tree.node(node);
        if found.kind == NodeKind::Op
            && (self.draft.punch(piece, node) || (!found.regions.is_empty() && self.draft.empty(piece, node)))
        {
            return true;
        }
        tree.ancestors(node).skip(1).any(|outer| self.draft.empty(piece, outer)) || self.draft.withdraw(piece)
    }
}

fn unclosed(piece: usize, tree: &Tree, open: usize, last: usize) -> Finding {
    let note = Note { piece, range: tree.range(open), message: "the region opens here".into() };
    let range: TextRange = tree.range(last);
    Finding {
        notes: vec![note],
        ..Finding::error(piece, range, Code::Syntax, "expected '}': a region is never closed".into())
    }
}
