//! The editor's questions about single ops, which MLIR answers from probes.

use std::sync::Arc;

use ir::{Description, Failure, Form, Request, Task};
use rustc_hash::FxHashMap;
use syntax::{NodeId, TokenId, TokenKind, Tree};
use xxhash_rust::xxh3::Xxh3Default;

use super::probe::{Probe, successors};
use super::{Judge, Worker};
use crate::Contents;
use crate::explain::NamesValues;
use crate::symbols::upstream_op;

/// About 10 ms of a worker's time, so that an edit's unit does not wait long behind them.
const OPS_PER_REQUEST: usize = 200;
const MAX_REMEMBERED: usize = 100_000;

pub struct Oracle<'a> {
    pub judge: &'a Judge,
    pub worker: &'a mut dyn Worker,
}

/// An op as MLIR parsed it, with the user's names for its values.
#[derive(Clone, Debug)]
pub struct OpFacts {
    pub generic_form: String,
    /// Each operand's name and type.
    pub operands: Vec<(String, String)>,
    /// How many operands each declared one has, where the op records that.
    pub operand_segments: Option<Vec<usize>>,
    /// Each result's name, which may be empty, and type.
    pub results: Vec<(String, String)>,
    /// The types of the values that the op binds for its regions.
    pub arguments: Vec<(TokenId, String)>,
}

/// Empty for an op that MLIR cannot parse.
#[derive(Debug, Default)]
pub struct OpTypes {
    pub results: Vec<String>,
    /// Each with its place among [`Tree::own_values`].
    pub arguments: Vec<(usize, String)>,
}

/// An op as MLIR prints it. Its arguments, successors and the values from outside have the user's names.
pub struct Printed {
    pub tree: Tree,
    /// For each node, the op that it is. One that the syntax only implies, such as a terminator, gives the op around it.
    pub origins: Vec<Option<NodeId>>,
}

impl Oracle<'_> {
    fn ask(&mut self, probes: &[Probe], form: Option<Form>) -> Result<Vec<Option<Description>>, Failure> {
        let text = probes.iter().map(|probe| probe.assembled.text.as_str()).collect();
        let ops = probes.iter().map(|probe| ir::OpText { length: probe.assembled.text.len(), name: probe.name });
        let request = Request::new(text, Task::Describe(ops.collect(), form));
        Ok(self.judge.ask(self.worker, &request)?.descriptions)
    }

    /// What MLIR makes of one op, if it can parse it.
    pub fn describe(&mut self, probe: &Probe) -> Option<OpFacts> {
        let description = self.ask(std::slice::from_ref(probe), Some(Form::Brief)).ok()?.pop()??;
        let named = |value: ir::Value| (probe.value_name(&value).unwrap_or_default(), value.type_text);
        Some(OpFacts {
            generic_form: with_block_names(probe, &probe.with_user_names(&description.printed.text)),
            operands: description.operands.into_iter().map(named).collect(),
            operand_segments: description.operand_segments,
            results: description.results.into_iter().map(named).collect(),
            arguments: arguments(probe, description.arguments).collect(),
        })
    }

    /// The types in each of `ops`, which are given by item. Ops that differ only in their values' names are asked once.
    pub fn types(&mut self, contents: &Contents, ops: &[(usize, NodeId)]) -> Vec<Arc<OpTypes>> {
        let keys: Vec<_> = ops.iter().map(|&(item, node)| key(contents, item, node)).collect();
        let mut known = self.judge.types.lock();
        if known.len() > MAX_REMEMBERED {
            known.clear();
        }
        let unknown: indexmap::IndexMap<_, _> =
            keys.iter().zip(ops).filter(|(key, _)| !known.contains_key(*key)).collect();
        drop(known);
        for batch in unknown.into_iter().collect::<Vec<_>>().chunks(OPS_PER_REQUEST) {
            let probe = |&(&key, &(item, node)): &(&u128, &(usize, NodeId))| Some((key, contents.probe(item, node)?));
            let (keys, probes): (Vec<_>, Vec<_>) = batch.iter().filter_map(probe).unzip();
            if !probes.is_empty() && self.learn(&keys, &probes).is_none() {
                break;
            }
        }
        let (known, nothing) = (self.judge.types.lock(), Arc::default());
        keys.iter().map(|key| known.get(key).unwrap_or(&nothing).clone()).collect()
    }

    /// `None` if the worker does not answer.
    fn learn(&mut self, keys: &[u128], probes: &[Probe]) -> Option<()> {
        let descriptions = match self.ask(probes, None) {
            Ok(descriptions) => descriptions,
            Err(Failure::Cancelled | Failure::Unavailable(_)) => return None,
            Err(_) if probes.len() == 1 => vec![None],
            // An op that crashes MLIR must not cost the others their types.
            Err(_) => {
                let half = probes.len() / 2;
                self.learn(&keys[..half], &probes[..half])?;
                return self.learn(&keys[half..], &probes[half..]);
            }
        };
        let read = |probe: &Probe, description: Description| {
            let places: FxHashMap<_, _> = probe.tree.own_values(probe.node).zip(0..).collect();
            let bound = arguments(probe, description.arguments);
            OpTypes {
                results: description.results.into_iter().map(|value| value.type_text).collect(),
                arguments: bound.filter_map(|(token, text)| Some((*places.get(&token)?, text))).collect(),
            }
        };
        let types = probes.iter().zip(descriptions).map(|(probe, found)| found.map(|found| read(probe, found)));
        self.judge
            .types
            .lock()
            .extend(keys.iter().copied().zip(types.map(|types| Arc::new(types.unwrap_or_default()))));
        Some(())
    }

    /// Prints the op that `tree` is, with the aliases that `item` sees. `None` if MLIR cannot parse it.
    pub fn print(&mut self, contents: &Contents, item: usize, tree: &Arc<Tree>, form: Form) -> Option<Printed> {
        let probe = contents.probe_whole(item, tree)?;
        let listing = self.ask(std::slice::from_ref(&probe), Some(form)).ok()?.pop()??.printed;
        let printed = Tree::parse(&with_block_names(&probe, &probe.with_written_names(&listing.text)));
        let (mut line, mut counted_to) = (0, 0);
        let origin = |node| {
            let start = printed.node_range(node).start;
            line += printed.text()[std::mem::replace(&mut counted_to, start)..start].matches('\n').count();
            tree.node_at(probe.token_at((*listing.origins.get(line)?)?)?.1)
        };
        Some(Printed { origins: (0..printed.nodes().len()).map(origin).collect(), tree: printed })
    }
}

fn arguments(probe: &Probe, values: Vec<ir::Value>) -> impl Iterator<Item = (TokenId, String)> {
    values.into_iter().filter_map(|value| {
        let offset = value.offset.filter(|&offset| probe.assembled.is_original(offset))?;
        Some((probe.token_at(offset)?.1, value.type_text))
    })
}

fn with_block_names(probe: &Probe, text: &str) -> String {
    let (names, mut renamed) = (successors(&probe.tree, probe.node), text.to_owned());
    let printed = Tree::parse(if names.is_empty() { "" } else { text });
    let own: Vec<_> = printed.nodes().first().into_iter().flat_map(|op| op.own_tokens()).collect();
    for &token in own.iter().rev() {
        let number = printed.token_text(token).strip_prefix("^bb").and_then(|number| number.parse::<usize>().ok());
        if let Some(name) = number.and_then(|number| names.get_index(number.checked_sub(1)?)) {
            renamed.replace_range(std::ops::Range::from(printed.range(token)), name);
        }
    }
    renamed
}

/// A hash of all that an op's types depend on.
fn key(contents: &Contents, item: usize, id: NodeId) -> u128 {
    let (tree, mut hasher) = (contents.tree(item), Xxh3Default::new());
    let end = tree.trailing_location(id).map_or(usize::MAX, |location| location.start);
    let tokens = tree.node(id).own_tokens().take_while(|&token| token < end);
    for token in tokens.clone() {
        hasher.update(if tree.kind(token) == TokenKind::Value { "%" } else { tree.token_text(token) }.as_bytes());
        hasher.update(b" ");
    }
    hasher.update(upstream_op(tree, id).map_or("", |op| &op.name).as_bytes());
    for alias in contents.aliases_used(item, tree, tokens) {
        hasher.update(&contents.tree(alias).code_hash().to_le_bytes());
    }
    hasher.digest128()
}
