//! The values in scope, with their types.

use analysis::Place;
use analysis::symbols::is_function;
use dialects::Field;

use super::fit::Wanted;
use super::{Completer, CompletionKind, match_quality};
use crate::typing::types_of;

/// MLIR is asked for each one's type. Typing more of a name reaches those further away.
const MAX_NEAR_VALUES: usize = 100;
/// A function's arguments are offered however far away they are.
const MAX_ARGUMENTS: usize = 50;
const MAX_GROUP: usize = 32;

impl Completer<'_, '_> {
    /// `operand` is the one that the value would be.
    pub(super) fn values(&mut self, operand: Option<&Field>) {
        let (cursor, contents, tree, typed) = (&self.cursor, self.cursor.contents, self.cursor.tree, self.typed());
        let Some(id) = cursor
            .node
            .filter(|_| !cursor.is_typing || typed.starts_with(|first: char| first == '%' || first.is_alphabetic()))
        else {
            return;
        };
        let stem = typed.split('#').next().unwrap_or(typed);
        let matches = |place: &Place| match_quality(stem, contents.tree(place.item).token_text(place.token)).is_some();
        // Nothing outside a function can be used in it.
        let depth = tree.ancestors(id).skip(1).position(|outer| is_function(tree, outer));
        let levels = || tree.ancestors(id).take(depth.map_or(usize::MAX, |depth| depth + 1));
        let near = levels().flat_map(|inner| tree.values_beside(inner).chain(tree.arguments_around(inner)));
        let in_module =
            depth.is_none().then(|| contents.module_values(cursor.item).filter(|place| place.item < cursor.item));
        let near = near.map(|token| cursor.place(token)).chain(in_module.into_iter().flatten());
        let mut definitions: Vec<_> = near.filter(matches).take(MAX_NEAR_VALUES).collect();
        if definitions.len() == MAX_NEAR_VALUES {
            let arguments = levels().flat_map(|inner| tree.arguments_around(inner)).map(|token| cursor.place(token));
            // Scattered letters match so many names that the one being spelt out can be beyond them.
            let spelt = Some(stem).filter(|stem| stem.len() > 1).and_then(|stem| tree.look_up(stem, id));
            definitions
                .extend(arguments.filter(matches).take(MAX_ARGUMENTS).chain(spelt.map(|token| cursor.place(token))));
        }
        let wanted = Wanted::at(cursor, operand, self.oracle);
        for (place, types) in definitions.iter().zip(types_of(contents, self.oracle, &definitions)) {
            let home = contents.tree(place.item);
            let name = home.token_text(place.token);
            let group =
                home.node_at(place.token).and_then(|node| home.results(node).find(|(own, _)| *own == place.token));
            let count = group.map_or(1, |(_, count)| count);
            for number in 0..count.min(MAX_GROUP) {
                let label = if count == 1 { name.into() } else { format!("{name}#{number}") };
                let own = types.get(number).map(String::as_str);
                self.offer(&label, CompletionKind::Value)
                    .map(|item| item.detail(own.unwrap_or("")).demote(wanted.misfit(own)));
            }
        }
    }
}
