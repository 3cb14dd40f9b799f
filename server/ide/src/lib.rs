//! The editor's features, in byte offsets and plain structs.

mod actions;
mod call_site;
mod calls;
mod completion;
mod cursor;
mod dumps;
mod edit;
mod folding;
mod format;
mod highlight;
mod hints;
mod hover;
mod lenses;
mod navigation;
mod outline;
mod rename;
mod selection;
mod signature;
mod syntax_text;
mod target;
mod typing;

pub use actions::{Switch, announce, fixes, function_item, pipelines};
pub use calls::{Function, function_at, incoming_calls, outgoing_calls};
pub use completion::{Completion, CompletionKind, Completions, completions, match_quality};
pub use dumps::{COMPARE_TITLE, Snapshot, excerpt, is_in_snapshot, snapshot_pair, symbol_path};
pub use edit::{Fix, apply};
pub use folding::{Fold, FoldKind, folds};
pub use format::{Formatting, format, format_on_type};
pub use highlight::{Highlight, Role, highlight};
pub use hints::{Hint, hints};
pub use hover::{Hover, documentation, hover};
pub use lenses::{Action, Lens, lenses};
pub use navigation::{definition, highlights, links, references};
pub use outline::{OutlineEntry, OutlineKind, outline};
pub use rename::{prepare_rename, rename};
pub use selection::selection_ranges;
pub use signature::{SignatureHelp, signature_help};
pub use target::{chip_at, chip_for_ops};

#[cfg(test)]
mod tests;
