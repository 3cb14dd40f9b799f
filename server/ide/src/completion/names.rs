//! Blocks, symbols and aliases.

use analysis::Place;
use analysis::symbols::{defined_by, is_function, upstream_op};
use syntax::{NodeKind, TokenKind};

use super::{Completer, CompletionKind, MAX_COMPLETIONS, match_quality};

/// More than a detail shows.
const MAX_TOKENS_SHOWN: usize = 60;

impl Completer<'_, '_> {
    fn excerpt(&self, item: usize, tokens: std::ops::Range<usize>) -> String {
        let tree = self.cursor.contents.tree(item);
        let text = tree.span_text(tokens.start..tokens.end.min(tokens.start + MAX_TOKENS_SHOWN));
        text[..text.floor_char_boundary(1000)].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn blocks(&mut self) {
        let tree = self.cursor.tree;
        let siblings =
            self.cursor.node.and_then(|node| tree.region_around(node)).map_or(&[][..], |region| &region.children);
        // Nothing may branch to the entry block.
        for label in siblings.iter().skip(1).map(|&node| tree.node(node)).filter(|node| node.kind == NodeKind::Label) {
            let (name, end) = (label.tokens().start, label.tokens().end);
            if match_quality(self.typed(), tree.token_text(name)).is_some() && self.items.len() < 4 * MAX_COMPLETIONS {
                let arguments = self.excerpt(self.cursor.item, name + 1..end - 1);
                self.offer(tree.token_text(name), CompletionKind::Block).map(|item| item.detail(arguments));
            }
        }
    }

    pub(super) fn symbols(&mut self) {
        let (cursor, contents, tree) = (&self.cursor, self.cursor.contents, self.cursor.tree);
        let Some(id) = cursor.node.filter(|&node| defined_by(tree, node) != Some(cursor.token) || !cursor.is_typing)
        else {
            return;
        };
        let is_typing = cursor.typed_kind() == Some(TokenKind::Symbol);
        let place = cursor.place(if is_typing { cursor.token } else { tree.node(id).tokens().start });
        let name = tree.op_name(id).unwrap_or_default();
        let wanted = if name.contains("global") { CompletionKind::Global } else { CompletionKind::Function };
        let is_launch = name.contains("launch") && !tree.is_nested_symbol(place.token);
        let (typed, mut found) = (self.typed(), Vec::new());
        for (outer, definition) in contents.candidates(place, '@') {
            for (inner, nested) in contents.nested_symbols(definition) {
                let path = format!("{outer}::{inner}");
                found.extend(match_quality(typed, &path).map(|quality| ((!is_launch, quality), path.into(), nested)));
            }
            found.extend(match_quality(typed, &outer).map(|quality| ((is_launch, quality), outer, definition)));
        }
        let order = |one: &(_, std::borrow::Cow<str>, _), other: &(_, std::borrow::Cow<str>, _)| {
            (one.0, one.1.len(), &one.1).cmp(&(other.0, other.1.len(), &other.1))
        };
        if found.len() > MAX_COMPLETIONS {
            found.select_nth_unstable_by(MAX_COMPLETIONS, order);
            found.truncate(MAX_COMPLETIONS);
        }
        found.sort_by(order);
        for ((is_unlikely, _), label, Place { item, token }) in found {
            let home = contents.tree(item);
            let Some(node) = home.node_at(token) else { continue };
            let kind = match upstream_op(home, node) {
                _ if is_function(home, node) => CompletionKind::Function,
                Some(op) if op.is_symbol_table => CompletionKind::Module,
                _ => CompletionKind::Global,
            };
            let header_end =
                home.node(node).regions.first().map_or(home.node(node).tokens().end, |body| body.tokens.start);
            let header = self.excerpt(item, home.node(node).tokens().start..header_end);
            let is_no_kernel = name.contains("launch")
                && !home.node(node).own_tokens().any(|own| home.token_text(own).ends_with("kernel"));
            let doubt = 2 * u8::from(is_unlikely) + u8::from(kind != wanted || is_no_kernel);
            self.offer(&label, kind).map(|item| item.detail(header.trim_end_matches(" {")).demote(doubt));
        }
    }

    pub(super) fn aliases(&mut self, sigil: char, kind: CompletionKind) {
        let (contents, own, typed) = (self.cursor.contents, self.cursor.item, self.typed());
        let is_location =
            self.cursor.open.first().is_some_and(|&open| self.cursor.tree.token_text(open.wrapping_sub(1)) == "loc");
        let mut found: Vec<_> = if is_location {
            contents.candidates(self.cursor.place(0), sigil).map(|(name, place)| (name, place.item)).collect()
        } else {
            contents.aliases(own).map(|(name, item)| (name.into(), item)).collect()
        };
        found.retain(|(name, item)| name.starts_with(sigil) && *item != own && match_quality(typed, name).is_some());
        found.sort_by_key(|(name, item)| (match_quality(typed, name), *item));
        for (name, item) in found.into_iter().take(MAX_COMPLETIONS) {
            let meaning = self.excerpt(item, 2..contents.tree(item).tokens().len());
            // Only a location may be defined below its use.
            let doubt = 1 + 8 * u8::from(item > own && !is_location);
            self.offer(&name, kind).map(|item| item.detail(meaning).demote(doubt));
        }
    }
}
