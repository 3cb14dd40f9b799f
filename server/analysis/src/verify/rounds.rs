//! What each of MLIR's responses adds to a verdict, and how the text changes for the next round.

use ir::Phase;
use syntax::{ItemKind, NodeKind, TokenKind};

use super::assembled::{Assembled, Spot};
use super::blame::{Blame, Blamer};
use super::draft::Draft;
use super::{Finding, Verdict, braces, foreign, trust};
use crate::explain::{self, Context};
use crate::{Code, Severity, Unit, suggest, symbols};

pub struct Rounds<'a> {
    pub draft: Draft<'a>,
    findings: Vec<Finding>,
    has_stepped_over: bool,
    has_withheld: bool,
}

impl<'a> Rounds<'a> {
    /// Starts with what can be told without MLIR.
    pub fn new(unit: &'a Unit) -> Self {
        let mut draft = Draft::new(unit);
        let mut findings = foreign::hide(&mut draft);
        for (number, piece) in unit.pieces.iter().enumerate() {
            let too_deep = braces::too_deep(&piece.tree, number);
            if too_deep.is_some() {
                draft.withdraw(number);
            }
            if piece.is_owned {
                findings.extend(too_deep.or_else(|| braces::unclosed(&draft, number)));
            }
        }
        Self { has_withheld: draft.has_respellings(), draft, findings, has_stepped_over: false }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Whether any of the unit's own text is left for MLIR to look at.
    pub fn has_text_left(&self) -> bool {
        self.draft.unit.owned().any(|piece| !self.draft.is_withdrawn(piece) && !self.draft.is_emptied(piece, 0))
    }

    pub fn verdict(&self) -> Verdict {
        let mut findings = self.findings.clone();
        // MLIR misses a stray brace that closes the module instead, or that stands in foreign syntax.
        for piece in self.draft.unit.owned() {
            let is_error_here = |finding: &&mut Finding| finding.piece == piece && finding.severity == Severity::Error;
            match findings.iter_mut().find(is_error_here) {
                Some(first) => first.notes.extend(braces::likely_extra(self.draft.tree(piece), piece)),
                None => findings.extend(braces::stray(self.draft.tree(piece), piece)),
            }
        }
        explain::fold_uses_of_wrong_pointers(self.draft.unit, &mut findings);
        if self.draft.has_respellings() {
            findings.iter_mut().flat_map(Finding::messages).for_each(foreign::as_written);
        }
        findings.iter_mut().for_each(Finding::shorten);
        Verdict { findings, has_withheld: self.has_withheld, ..Verdict::default() }
    }

    /// Reports something about the unit as a whole, on its op and name.
    pub fn report_on_unit(&mut self, code: Code, message: String) {
        let Spot { piece, offset } = self.start_of_unit();
        let tree = self.draft.tree(piece);
        let op = tree.token_from(offset).unwrap_or(0);
        let name = symbols::defined_by(tree, 0).filter(|&name| tree.kind(name) == TokenKind::Symbol);
        self.findings.push(Finding::error(piece, tree.span(op..name.unwrap_or(op) + 1), code, message));
    }

    fn start_of_unit(&self) -> Spot {
        let piece = self.draft.unit.first_owned();
        let tree = self.draft.tree(piece);
        Spot { piece, offset: tree.range(tree.node(0).name().unwrap_or(0)).start }
    }

    /// Takes in a response. Returns whether another round could find more.
    pub fn absorb(&mut self, assembled: &Assembled, response: &ir::Response) -> bool {
        let mut culprits = Vec::new();
        for (number, diagnostic) in response.diagnostics.iter().enumerate() {
            if self.findings.len() >= suggest::MAX_PER_UNIT && self.has_errors() {
                return false;
            }
            let blamer = Blamer { draft: &self.draft, assembled, completed: &response.completed };
            let spot = diagnostic.offset.and_then(|offset| assembled.origin(offset));
            let is_undeclared = diagnostic.message == ir::UNDECLARED_VALUE;
            let is_final = diagnostic.is_error
                && diagnostic.phase == Phase::Parser
                && !is_undeclared
                && diagnostic.message != ir::UNDEFINED_BLOCK;
            let blame = match spot {
                Some(spot) if is_final => blamer.parse_failure(spot, &diagnostic.message),
                _ => blamer.at(spot.unwrap_or_else(|| self.start_of_unit())),
            };
            let is_our_name = is_undeclared && diagnostic.offset.is_some_and(|offset| !assembled.is_original(offset));
            if let Some(blame) = blame.filter(|&blame| !is_our_name && !self.is_on_placeholder(blame, diagnostic)) {
                self.draft.undeclared_users.extend(is_undeclared.then_some((blame.piece, blame.node)));
                let end = if is_final { response.diagnostics.len() } else { number + 1 };
                self.report(assembled, blame, &response.diagnostics[number..end]);
                culprits.extend((diagnostic.is_error && !is_undeclared).then_some(blame));
            }
            // After this the parser only adds that the type or attribute around the error failed too.
            if is_final {
                break;
            }
        }
        culprits.dedup_by_key(|blame| (blame.piece, blame.node));
        let steps = culprits.into_iter().filter(|&blame| self.step_over(blame)).count();
        self.has_stepped_over |= steps > 0 && self.has_errors();
        steps > 0 && self.has_text_left()
    }

    /// Whether the verifier objects to the op by which the worker defines an undeclared value.
    fn is_on_placeholder(&self, Blame { piece, token, .. }: Blame, diagnostic: &ir::Diagnostic) -> bool {
        diagnostic.phase == Phase::Verifier
            && self.draft.tree(piece).kind(token) == TokenKind::Value
            && !self.draft.tree(piece).is_definition(token)
    }

    /// Reports the first of `errors`, from which the others follow.
    fn report(&mut self, assembled: &Assembled, blame: Blame, errors: &[ir::Diagnostic]) {
        let (Blame { piece, node, token, range }, diagnostic) = (blame, &errors[0]);
        let (draft, tree) = (&self.draft, self.draft.tree(piece));
        // Past a stray brace, the ops stand outside their function.
        let is_misplaced =
            !tree.stray_braces.is_empty() && (self.has_errors() || diagnostic.message == ir::UNDECLARED_VALUE);
        if !draft.unit.pieces[piece].is_owned
            || draft.is_hole(piece, node)
            || is_misplaced
            || !trust::is_genuine(draft, blame, diagnostic)
        {
            self.has_withheld |= draft.unit.pieces[piece].is_owned;
            return;
        }
        let context = Context { unit: draft.unit, assembled, piece, node, token };
        let original = Some(explain::original(&context, errors, self.has_stepped_over));
        let finding = Finding { original, ..explain::explain(&context, range, diagnostic) };
        let is_same =
            |known: &Finding| (known.piece, known.range, &known.message) == (piece, finding.range, &finding.message);
        if !self.findings.iter().any(is_same) {
            self.findings.push(finding);
        }
    }

    /// Takes the culprit out of the text. Returns false if there is nothing left to take out.
    fn step_over(&mut self, Blame { piece, node, .. }: Blame) -> bool {
        let (tree, draft) = (self.draft.tree(piece), &mut self.draft);
        // A type in foreign syntax need not be one that MLIR can read.
        if draft.undeclare(piece, node) {
            return true;
        }
        let is_one_op = tree.kind == ItemKind::Op && tree.roots().count() == 1 && tree.stray_braces.is_empty();
        if !draft.unit.pieces[piece].is_owned || !is_one_op {
            return draft.withdraw(piece);
        }
        let found = tree.node(node);
        // What follows a nameless fragment on its line is the rest of the same op.
        let next = found.tokens().end;
        let rest = tree
            .node_at(next)
            .filter(|&rest| tree.node(rest).tokens().start == next && !tree.token(next).starts_line());
        if let Some(rest) = rest.filter(|_| found.kind == NodeKind::Op && found.name().is_none()) {
            draft.punch(piece, rest);
        }
        let is_hole_now = found.kind == NodeKind::Op
            && (draft.punch(piece, node) || (!found.regions.is_empty() && draft.empty(piece, node)));
        is_hole_now || tree.ancestors(node).skip(1).any(|outer| draft.empty(piece, outer)) || draft.withdraw(piece)
    }
}
