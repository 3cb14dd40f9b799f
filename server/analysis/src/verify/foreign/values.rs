//! The values that foreign ops define and use.
//!
//! A hole defines nothing, so each such value gets a name of its own. A cast before the hole defines it if its type is
//! sure. Otherwise the worker gives it the type of its first use, and MLIR holds the later uses to that.

use dialects::grammar;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::TokenKind::*;
use syntax::{NodeId, NodeKind, TokenId, Tree};

use super::opaque::erased;
use super::ops::Standing;
use crate::symbols::catalogue_op;
use crate::verify::draft::{Draft, unclosed_regions};
use crate::verify::{Finding, Note};
use crate::{Code, explain, suggest, types};

struct Binder<'a, 'd> {
    draft: &'d mut Draft<'a>,
    piece: usize,
    tree: &'a Tree,
    standings: &'d [Standing],
    /// Each definition and result number whose type has been looked for.
    declared: FxHashSet<(TokenId, usize)>,
    /// Whether each readable definition hides another.
    shadows: FxHashMap<TokenId, bool>,
}

/// Renames values in the draft. Returns the errors in foreign ops that hold whatever their syntax is.
pub fn bind(draft: &mut Draft, piece: usize, standings: &[Standing]) -> Vec<Finding> {
    if standings.iter().all(|&standing| standing == Standing::Readable) {
        return Vec::new();
    }
    let tree = draft.tree(piece);
    let (declared, shadows) = Default::default();
    let mut binder = Binder { draft, piece, tree, standings, declared, shadows };
    let (mut undefined, mut findings) = (Vec::new(), Vec::new());
    for (id, node) in tree.nodes().iter().enumerate() {
        for token in node.own_tokens().filter(|&token| matches!(tree.kind(token), Value | Block)) {
            if standings[id] == Standing::Readable {
                binder.rename(id, token);
            } else if tree.definition(token).is_none_or(|found| found == token && binder.is_operand(id, token)) {
                undefined.push((id, token));
            }
            findings.extend(binder.missing_result(token));
        }
        findings.extend(tree.results(id).filter_map(|(token, _)| binder.redefinition(id, token)));
    }
    findings.extend(binder.report(undefined));
    let is_sound = tree.stray_braces.is_empty() && unclosed_regions(tree).next().is_none() && tree.too_deep.is_none();
    findings.truncate(if is_sound { suggest::MAX_PER_UNIT } else { 0 });
    findings
}

impl<'a> Binder<'a, '_> {
    fn is_hidden(&self, id: NodeId) -> bool {
        self.standings[id] != Standing::Readable
    }

    fn hidden_around(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.ancestors(id).skip(1).filter(|&outer| self.is_hidden(outer))
    }

    /// `token` stands in the readable node `id`.
    fn rename(&mut self, id: NodeId, token: TokenId) -> Option<()> {
        let (tree, piece) = (self.tree, self.piece);
        let definition = tree.definition(token).filter(|_| tree.kind(token) == Value)?;
        let binding = self.rebinding(id, token, definition).unwrap_or(definition);
        let (owner, name) = (tree.node_at(binding)?, &tree.token_text(token)[1..]);
        if self.is_hidden(owner) {
            let number = tree.result_number(token).unwrap_or(0);
            let own = format!("%hole.{piece}.{binding}.{number}.{name}");
            if binding == definition
                && self.declared.insert((definition, number))
                && let Some(known) = self.type_of(owner, definition, number)
            {
                self.draft.declare(piece, owner, &own, &known);
            }
            self.draft.respell(piece, [(tree.span(tree.value_use(token)), own)]);
        } else if self.hides_another(owner, definition) {
            self.draft.respell(piece, [(tree.range(token), format!("%hole.{piece}.{definition}.0.{name}"))]);
        }
        Some(())
    }

    /// A namesake in the syntax of a foreign op between a use and its definition. It may be an operand, but an op that
    /// is isolated from above may as well bind the name anew.
    fn rebinding(&self, id: NodeId, token: TokenId, definition: TokenId) -> Option<TokenId> {
        let tree = self.tree;
        let may_bind =
            |&own: &TokenId| tree.token_text(own) == tree.token_text(token) && tree.kind_before(own) != Equal;
        let mut between = self.hidden_around(id).take_while(|&outer| !tree.node(outer).tokens().contains(&definition));
        between.find_map(|outer| tree.own_values(outer).take_while(|&own| own < token).filter(may_bind).last())
    }

    /// An op that is isolated from above may use the names outside it again, which a hole may not.
    fn hides_another(&mut self, owner: NodeId, definition: TokenId) -> bool {
        let Some(around) = self.hidden_around(owner).next() else { return false };
        let name = self.tree.token_text(definition);
        let is_taken = || self.draft.is_in_module(name) || self.tree.look_up(name, around).is_some();
        *self.shadows.entry(definition).or_insert_with(is_taken)
    }

    /// As MLIR is to see it.
    fn type_of(&self, owner: NodeId, definition: TokenId, number: usize) -> Option<std::string::String> {
        let (tree, catalogue) = (self.tree, &*self.draft.unit.catalogue);
        let Some(numbers) = tree.result_numbers(owner, definition) else {
            return Some(erased(catalogue, tree, parameter_type(tree, definition)?));
        };
        let op = catalogue_op(catalogue, tree, owner)?;
        let all = grammar::result_types(op, catalogue.dialect_of(op)?, tree, owner)?;
        let found = all.get(numbers)?.get(number)?.clone()?;
        let is_foreign = |name| !catalogue.is_verified(dialects::prefix_of(name));
        Some(match found.tokens.is_empty() || found.prefix.strip_prefix('!').is_some_and(is_foreign) {
            true => found.prefix.into(),
            false => format!("{}{}", found.prefix, erased(catalogue, tree, found.tokens)),
        })
    }

    /// A declarative format binds no arguments, so what looks like one is a use.
    fn is_operand(&self, id: NodeId, value: TokenId) -> bool {
        let is_declarative = |op: &dialects::Op| !op.format.is_empty() && !op.format.contains("custom<");
        !self.tree.node(id).result_tokens().contains(&value)
            && catalogue_op(&self.draft.unit.catalogue, self.tree, id).is_some_and(is_declarative)
    }

    /// For `%x#2`, where a foreign op names fewer results.
    fn missing_result(&self, value: TokenId) -> Option<Finding> {
        let (tree, number) = (self.tree, self.tree.result_number(value)?);
        let definition = tree.definition(value)?;
        let count =
            tree.result_numbers(tree.node_at(definition).filter(|&own| self.is_hidden(own))?, definition)?.len();
        let range = tree.span(tree.value_use(value));
        (number >= count)
            .then(|| Finding::error(self.piece, range, Code::Syntax, "reference to invalid result number".into()))
    }

    /// MLIR finds those in which no hole has a part.
    fn redefinition(&self, id: NodeId, result: TokenId) -> Option<Finding> {
        let (tree, piece, name) = (self.tree, self.piece, self.tree.token_text(result));
        let first = tree.look_up(name, id).filter(|&first| first < result)?;
        let earlier = tree.node_at(first).filter(|&earlier| self.is_hidden(earlier) || self.is_hidden(id))?;
        let is_beside = tree.region_around(id).is_some_and(|region| region.children.binary_search(&earlier).is_ok());
        let is_parameter = tree.node(id).parent() == Some(earlier)
            && tree.node(earlier).regions.len() == 1
            && tree.signature_start(earlier).is_some()
            && !tree.node(earlier).result_tokens().contains(&first);
        let note = Note { piece, range: tree.range(first), message: "previously defined here".into() };
        let error =
            Finding::error(piece, tree.range(result), Code::Syntax, format!("redefinition of SSA value '{name}'"));
        (is_beside || is_parameter).then_some(Finding { notes: vec![note], ..error })
    }

    /// Takes the names in foreign ops that have no definition in their item.
    fn report(&mut self, undefined: Vec<(NodeId, TokenId)>) -> Vec<Finding> {
        let tree = self.tree;
        let doubtful = undefined.iter().filter(|&&(id, token)| self.may_bind(id, token));
        let doubtful: Vec<_> = doubtful.map(|&(_, token)| tree.token_text(token).into()).collect();
        self.draft.uncertain_names.extend(doubtful);
        let labels = tree.nodes().iter().filter(|node| node.kind == NodeKind::Label);
        let labels: FxHashSet<_> = labels.map(|label| tree.token_text(label.tokens().start)).collect();
        let mut seen = FxHashSet::default();
        let is_new_fault = |&(_, token): &(NodeId, TokenId)| {
            let name = tree.token_text(token);
            // IREE writes `-> %tied as T`, and ignores the name. Braces around successors look like a region.
            let is_unsure = tree.token_text(token + 1) == "as" || labels.contains(name);
            !is_unsure
                && name.len() > 1
                && !self.draft.is_in_module(name)
                && !self.draft.uncertain_names.contains(name)
                && seen.insert(name)
        };
        let error = |(id, token)| {
            let mut finding =
                Finding::error(self.piece, tree.span(tree.value_use(token)), Code::Syntax, Default::default());
            explain::name_undefined(tree, id, token, &mut finding);
            finding
        };
        undefined.into_iter().filter(is_new_fault).take(suggest::MAX_PER_UNIT).map(error).collect()
    }

    /// Whether a name could be a parameter of a declaration, or of a region that the parser has given to another node.
    fn may_bind(&self, id: NodeId, token: TokenId) -> bool {
        let tree = self.tree;
        let next = self.standings.get(tree.descendants(id).end);
        let is_in_list = || {
            let mut before = tree.node(id).own_tokens().take_while(|&own| own < token);
            tree.node(id).result_tokens().is_empty()
                && before.any(|own| tree.kind(own) == Symbol)
                && !tree.open_brackets(id, token).is_empty()
        };
        self.standings[id] == Standing::Fragment
            || next == Some(&Standing::Fragment)
            || tree.kind(token + 1) == Equal
            || tree.token_text(token.wrapping_sub(1)) == "as"
            || (tree.kind(token) == Value && tree.kind(token + 1) == Colon && is_in_list())
            || crate::symbols::defined_by(tree, id).is_some()
    }
}

/// The type in `(%x: f32, in %y: i1)`. After another keyword, such as `inout`, the value may have another than is written.
fn parameter_type(tree: &Tree, value: TokenId) -> Option<std::ops::Range<TokenId>> {
    let is_port =
        tree.token_text(value.wrapping_sub(1)) == "in" && matches!(tree.kind_before(value - 1), LeftParen | Comma);
    let written = types::written_after(tree, value)
        .filter(|_| is_port || matches!(tree.kind_before(value), LeftParen | Comma))?;
    let is_type = tree.kind(written.start) == Bang || dialects::is_builtin_type(tree.token_text(written.start));
    let is_whole = match tree.kind(written.end) {
        Comma => is_port || tree.kind(written.end + 1) == Value,
        RightParen | LeftBrace => true,
        _ => tree.token_text(written.end) == "loc",
    };
    (is_type && is_whole).then_some(written)
}
