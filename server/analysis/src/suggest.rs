//! "Did you mean".

use dialects::Catalogue;
use syntax::{TextRange, TokenId, TokenKind, Tree, unquote};

use crate::Respelling;

const MAX_SUGGESTIONS: usize = 3;
/// Explaining an error can take time in proportion to its unit, so a unit has at most so many.
pub const MAX_PER_UNIT: usize = 100;

/// The candidates that `typed` is most likely a slip for, or else those that it is the start of.
pub fn closest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let stem = typed.trim_start_matches(['%', '^', '@', '#', '!']);
    // Any single letter or number is one slip away from any other.
    if stem.len() < 2 || stem.len() > 200 || stem.bytes().all(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    // `%arg1` is no likelier for `%arg0` than any other value is.
    let unnumbered =
        |name: &'_ str| name.strip_prefix('%').map(|name| name.trim_end_matches(char::is_numeric).to_owned());
    let is_renumbered = |candidate: &str| {
        typed.ends_with(char::is_numeric) && unnumbered(typed).is_some_and(|name| Some(name) == unnumbered(candidate))
    };
    let allowed = (stem.len() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let slips = (candidate.len().abs_diff(typed.len()) <= allowed).then(|| strsim::osa_distance(typed, candidate));
        let slips = slips.filter(|&slips| slips <= allowed).or(candidate.starts_with(typed).then_some(allowed + 1))?;
        (slips > 0 && !is_renumbered(candidate)).then_some(slips)
    };
    let mut ranked: Vec<_> = candidates.filter_map(|candidate| Some((distance(candidate)?, candidate))).collect();
    ranked.sort_by_key(|&(slips, _)| slips);
    ranked.dedup();
    let best = ranked.first().map(|&(slips, _)| slips);
    ranked
        .into_iter()
        .take_while(|&(slips, _)| Some(slips) == best)
        .take(MAX_SUGGESTIONS)
        .map(|(_, name)| name)
        .collect()
}

/// Ends `message` with the `names`, and gives the fix that puts one of them at `range`.
pub fn offer(message: &mut String, range: TextRange, names: &[impl AsRef<str>]) -> Option<Respelling> {
    *message += &did_you_mean(names);
    names.first().map(|_| Respelling { range, choices: names.iter().map(|name| name.as_ref().into()).collect() })
}

/// Where a token is, without its quotes.
pub fn unquoted_range(tree: &Tree, token: TokenId) -> TextRange {
    let (range, text) = (tree.range(token), tree.token_text(token));
    let start = range.start + usize::from(text.starts_with('"'));
    TextRange::new(start, start.max(range.end - usize::from(text.ends_with('"'))))
}

/// The ending for a message, which is empty when there is nothing to suggest.
pub fn did_you_mean(names: &[impl AsRef<str>]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("'{}'", name.as_ref())).collect();
    match &quoted[..] {
        [] => String::new(),
        [only] => format!("; did you mean {only}?"),
        [first @ .., last] => format!("; did you mean {} or {last}?", first.join(", ")),
    }
}

/// The ops that an unknown one could have been.
pub fn ops<'a>(catalogue: &'a Catalogue, typed: &str) -> Vec<&'a str> {
    let (prefix, name) = typed.split_once('.').unwrap_or(("", typed));
    let nearby = catalogue.dialect(prefix).map_or(Vec::new(), |dialect| {
        let mut names = closest(name, dialect.ops.keys().map(String::as_str));
        // Variants such as `mbarrier.init.shared` have been folded into one op over time.
        let stem = name.rsplit_once('.').and_then(|(stem, _)| dialect.ops.get_key_value(stem));
        names.extend(stem.filter(|_| names.is_empty()).map(|(stem, _)| stem.as_str()));
        names.into_iter().map(|name| dialect.ops[name].name.as_str()).collect()
    });
    if !nearby.is_empty() {
        return nearby;
    }
    let common = ["func", "arith", "builtin", "scf", "cf", "memref", "tensor", "math", "vector", "gpu", "llvm"];
    let ops = common.into_iter().filter_map(dialects::dialect).map(|dialect| &dialect.ops);
    if let Some(moved) = ops.clone().find_map(|ops| ops.get(name)) {
        return vec![&moved.name];
    }
    let defaults = ops.take(1).flat_map(|ops| ops.keys().map(String::as_str)).chain(["module"]);
    if prefix.is_empty() { closest(name, defaults) } else { Vec::new() }
}

/// The keywords, types or attributes that `token` could have been, if it is none and MLIR's `complaint` is about one.
pub fn keywords(tree: &Tree, token: TokenId, complaint: &str) -> Vec<String> {
    let typed = unquote(tree.token_text(token));
    let known: Vec<String> = match (tree.kind(token), complaint.split_once("one of")) {
        (TokenKind::Word | TokenKind::String, Some((_, choices))) => {
            let list = choices.rsplit([':', '[']).next().unwrap_or(choices);
            list.trim_end_matches(']').split(',').map(|choice| choice.trim().into()).collect()
        }
        (TokenKind::Word, None) if complaint.contains("expected non-function type") => {
            ["memref", "tensor", "vector", "complex", "tuple", "index"].map(String::from).into()
        }
        (kind @ (TokenKind::Bang | TokenKind::Hash), _) if complaint.contains("unknown") => {
            let Some(dialect) = tree.dialect_of(token).and_then(dialects::dialect) else { return Vec::new() };
            let names = if kind == TokenKind::Bang { &dialect.types } else { &dialect.attributes };
            names.keys().map(|name| format!("{}{}.{name}", &typed[..1], dialect.name)).collect()
        }
        _ => return Vec::new(),
    };
    if known.iter().any(|name| *name == typed) {
        return Vec::new();
    }
    closest(&typed, known.iter().map(String::as_str)).into_iter().map(String::from).collect()
}

/// Whether `typed` is a slip for the dialect `known`, and unlikely to be a dialect of its own.
///
/// Real dialects are named by adding a letter (`gpux`, `tptr`) or by changing one of three (`tpu`, `arc`). CIRCT
/// has `emit`.
pub fn is_slip_for_dialect(typed: &str, known: &str) -> bool {
    let doubles_a_letter = typed.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count()
        > known.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    let changes_a_letter = typed.len() == known.len() && strsim::levenshtein(typed, known) == 1;
    let is_derived = (typed.contains(known) && !doubles_a_letter) || (known.len() <= 3 && changes_a_letter);
    strsim::osa_distance(typed, known) == 1 && !is_derived && typed != "emit"
}
