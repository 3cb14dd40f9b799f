//! Resolves the values and blocks of one item.
//!
//! A value is visible in all of its region, even above its definition, and in the regions nested there. A block is
//! visible in its own region only. Each name is looked up from its use outwards when it is asked for, so the cost of an
//! answer does not grow with the function.

use std::cell::LazyCell;
use std::ops::Range;

use crate::TokenKind::{self, *};
use crate::name_tables::Owner;
use crate::{NodeId, NodeKind, Region, TokenId, Tree};

/// So many ops or tokens are quicker to read than to put in a table.
const FEW_OPS: usize = 24;
const FEW_TOKENS: usize = 100;

impl Tree {
    /// The token that defines the value or block `token`. A definition resolves to itself.
    pub fn definition(&self, token: TokenId) -> Option<TokenId> {
        let id = matches!(self.kind(token), Value | Block).then(|| self.node_at(token))??;
        if self.declaring_tokens(id).contains(&token) {
            return Some(token);
        }
        let name = self.token_text(token);
        if self.kind(token) == Block {
            return self.namesakes_beside(id, name).first().copied();
        }
        let known = LazyCell::new(|| self.look_up(name, id));
        if self.is_argument(id, token, || *known) {
            Some(token)
        } else {
            self.tied_parameter(id, token).or_else(|| *known)
        }
    }

    pub fn is_definition(&self, token: TokenId) -> bool {
        self.definition(token) == Some(token)
    }

    /// The tokens that can see a definition.
    pub fn scope_of(&self, definition: TokenId) -> Range<TokenId> {
        let whole = 0..self.tokens().len();
        match self.node_at(definition) {
            Some(id) if !self.declaring_tokens(id).contains(&definition) => definition..self.node(id).tokens().end,
            Some(id) => self.region_around(id).map_or(whole, |region| region.tokens.clone()),
            None => whole,
        }
    }

    /// The token from which MLIR's parser knows a name: it learns of results when their op has ended.
    pub fn known_from(&self, definition: TokenId) -> TokenId {
        let node = self.node_at(definition).map(|id| self.node(id));
        node.filter(|node| node.result_tokens().contains(&definition)).map_or(definition, |node| node.tokens().end)
    }

    /// The definition and all its uses, in order.
    pub fn occurrences(&self, definition: TokenId) -> impl Iterator<Item = TokenId> {
        self.tokens_spelt(self.token_text(definition), self.scope_of(definition))
            .filter(move |&token| self.definition(token) == Some(definition))
    }

    /// The values that are defined above `id` in its own region, nearest first.
    pub fn values_beside(&self, id: NodeId) -> impl Iterator<Item = TokenId> {
        let siblings = self.region_around(id).map_or(&[][..], |region| &region.children);
        let earlier = siblings[..siblings.partition_point(|&sibling| sibling < id)].iter().rev();
        earlier.flat_map(|&sibling| self.declaring_tokens(sibling).rev()).filter(|&token| self.kind(token) == Value)
    }

    /// The arguments that the op around `id` binds for it in custom syntax, in order.
    pub fn arguments_around(&self, id: NodeId) -> impl Iterator<Item = TokenId> {
        let (start, parent) = (self.node(id).tokens().start, self.node(id).parent());
        let values = parent.into_iter().flat_map(|parent| self.own_values(parent));
        values.take_while(move |&value| value < start).filter(|&value| self.is_definition(value))
    }

    /// The values in an op's own syntax, apart from its results.
    pub fn own_values(&self, id: NodeId) -> impl Iterator<Item = TokenId> {
        let node = self.node(id);
        node.own_tokens().skip(node.result_tokens().len()).filter(|&token| self.kind(token) == Value)
    }

    /// The tokens among which `id` defines names in the region that it stands in.
    fn declaring_tokens(&self, id: NodeId) -> Range<TokenId> {
        let node = self.node(id);
        if node.kind == NodeKind::Label { node.tokens() } else { node.result_tokens() }
    }

    /// The definition that `name` has where the op `id` stands.
    pub fn look_up(&self, name: &str, id: NodeId) -> Option<TokenId> {
        let start = self.node(id).tokens().start;
        let beside = || {
            self.values_beside(id).take(FEW_OPS).find(|&value| self.token_text(value) == name).or_else(|| {
                let all = self.namesakes_beside(id, name);
                all.iter().rfind(|&&value| value < start).or(all.first()).copied()
            })
        };
        let Some(parent) = self.node(id).parent() else { return beside() };
        let outer = LazyCell::new(|| self.look_up(name, parent));
        let argument = || {
            let node = self.node(parent);
            let inside: usize = node.regions.iter().map(|region| region.tokens.len()).sum();
            let owner = (node.tokens().len() - inside > FEW_TOKENS).then_some(Owner::Op(parent));
            let mut namesakes = self.namesakes(owner, self.own_values(parent), name).into_iter();
            namesakes.rfind(|&value| value < start && self.is_argument(parent, value, || *outer))
        };
        // Nothing may hide a function's argument, so its body, which can be huge, need not be searched first.
        let found = if self.signature_start(parent).is_some() {
            argument().or_else(beside)
        } else {
            beside().or_else(argument)
        };
        found.or_else(|| *outer)
    }

    /// The definitions of `name` by the ops and labels in the region of `id`, in order.
    fn namesakes_beside(&self, id: NodeId, name: &str) -> Vec<TokenId> {
        let declared = |node| self.declaring_tokens(node).filter(|&token| matches!(self.kind(token), Value | Block));
        match self.region_around(id) {
            Some(region) => {
                let owner = (region.children.len() > FEW_OPS).then_some(Owner::Region(region.tokens.start));
                self.namesakes(owner, region.children.iter().copied().flat_map(declared), name)
            }
            None => self.namesakes(self.roots().nth(1).map(|_| Owner::Item), self.roots().flat_map(declared), name),
        }
    }

    /// Whether custom syntax binds `value` as an argument of the op's regions, given what its name is `known` as.
    ///
    /// MLIR refuses to bind a name that is in use, so a known name is an operand and an unknown one is an argument.
    /// The syntax decides only where an isolated op shadows a name, or a later op defines it.
    fn is_argument(&self, id: NodeId, value: TokenId, known: impl Fn() -> Option<TokenId>) -> bool {
        let node = self.node(id);
        if self.is_generic(id) || self.result_number(value).is_some() {
            return false;
        }
        let (before, after) = (self.kind_before(value), self.kind(value + 1));
        let is_in_signature =
            || self.signature_start(id).is_some_and(|open| open < value && self.group_end(open, value).is_none());
        let is_declared = || after == Colon && is_in_signature();
        if node.regions.last().is_none_or(|region| region.tokens.start < value) {
            let name = node.name().map_or("", |name| self.token_text(name));
            let is_function = ["func", "import", "extern"].iter().any(|end| name.ends_with(end));
            // `hw.module.extern @m<W: i32>(in %a : i1)`
            let has_ports =
                || after == Colon && matches!(self.token_text(value.wrapping_sub(1)), "in" | "out" | "inout");
            let is_parameter = if is_function { is_in_signature() } else { node.parent().is_none() && is_declared() };
            return (is_parameter || (node.result_tokens().is_empty() && has_ports())) && known().is_none();
        }
        if after != Colon && self.tied_parameter(id, value).is_some() {
            return false;
        }
        if before == Equal {
            // `rtg.test @t(key = %x: i32)`
            return self.kind_before(value - 1) == Word && is_declared() && known().is_none();
        }
        // In `%x -> %y` the second is bound, but in `%x : i32 -> %y : i32` it may be an operand.
        let is_mapped = before == Arrow && matches!(self.kind_before(value - 1), Value | Hash | RightBracket);
        let follows_keyword = is_mapped || self.token_text(value.wrapping_sub(1)) == "as";
        // In `: (T) -> %x = (%y: T)` the first names the operand that the result is tied to.
        if (after == Equal && before != Arrow) || follows_keyword {
            return true;
        }
        match known() {
            // A region names its arguments either before it or in its first label.
            None => {
                let is_labelled = |region: &Region| self.kind(region.tokens.start + 1) == Block;
                is_declared() || !node.regions.iter().filter(|region| region.tokens.start > value).all(is_labelled)
            }
            Some(definition) if self.known_from(definition) <= value => {
                // In `op(%x) = (%x: i32) { ... }` the second is a parameter.
                let follows_equal = |open| self.kind_before(open) == Equal && self.is_attached(value + 1);
                is_declared() || (after == Colon && self.enclosing_list(id, value).is_some_and(follows_equal))
            }
            Some(_) => {
                let after_list =
                    self.enclosing_list(id, value).and_then(|open| self.group_end(open, node.tokens().end));
                let is_bound = |end| self.kind(end) == Equal || self.token_text(end) == "in";
                (is_bound(value + 1) && before != Arrow)
                    || after_list.is_some_and(|end| is_bound(end) || after == Colon)
            }
        }
    }

    /// The parameter that a function's result names, as in `util.func @f(%x: T) -> %x`.
    fn tied_parameter(&self, id: NodeId, value: TokenId) -> Option<TokenId> {
        let is_in_results =
            matches!(self.kind_before(value), Arrow | LeftParen | Comma) && self.kind(value + 1) != Colon;
        let open = is_in_results.then(|| self.signature_start(id)).flatten()?;
        let is_parameter =
            |&own: &TokenId| self.token_text(own) == self.token_text(value) && self.kind(own + 1) == Colon;
        (open..self.group_end(open, value)?).find(is_parameter).filter(|&own| self.is_definition(own))
    }

    /// The `(` of the list that `value` is an element of.
    fn enclosing_list(&self, id: NodeId, value: TokenId) -> Option<TokenId> {
        let mut depth = 0;
        let step = |kind: TokenKind| i32::from(kind == RightParen) - i32::from(kind == LeftParen);
        (self.node(id).tokens().start..value).rev().find(|&token| {
            depth += step(self.kind(token));
            depth < 0
        })
    }

    /// The `(` of `op @name(...)`, in an op without results.
    pub fn signature_start(&self, id: NodeId) -> Option<TokenId> {
        let symbol = self.node(id).tokens().find(|&token| self.kind(token) != Word)?;
        (self.kind(symbol) == Symbol && self.kind(symbol + 1) == LeftParen).then_some(symbol + 1)
    }
}
