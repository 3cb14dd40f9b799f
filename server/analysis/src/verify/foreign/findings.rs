//! What is said of a foreign dialect, and of the names of ops and aliases in its syntax.

use dialects::Catalogue;
use rustc_hash::FxHashSet;
use syntax::{ItemKind, NodeId, TextRange, TokenId, TokenKind, Tree, unquote};

use super::ops::Standing;
use crate::symbols::{catalogue_op, op_dialect};
use crate::verify::draft::Draft;
use crate::verify::{Finding, Subject};
use crate::{Code, Severity, suggest};

/// The ops that a project's dialect lacks, where all of that dialect is known.
pub fn unknown_ops(catalogue: &Catalogue, tree: &Tree, piece: usize, standings: &[Standing]) -> Vec<Finding> {
    let error = |id: NodeId| {
        let (token, name) = (tree.node(id).name()?, tree.op_name(id)?);
        let prefix = tree.ancestors(id).find_map(|outer| op_dialect(tree, outer))?;
        let dialect = catalogue.project().get(prefix).filter(|own| !own.is_partial && !own.ops.is_empty())?;
        let is_short = op_dialect(tree, id).is_none();
        // Without a dialect or results it may be a keyword, and only C++ says which dialect is the default.
        let may_be_another = || {
            let is_elsewhere = |other: &str| catalogue.op_in(other, &name).is_some();
            tree.node(id).result_tokens().is_empty()
                || standings[id] != Standing::Foreign
                || catalogue.project().keys().map(String::as_str).chain(["func"]).any(is_elsewhere)
        };
        if catalogue.is_verified(prefix)
            || catalogue_op(catalogue, tree, id).is_some()
            || (is_short && may_be_another())
        {
            return None;
        }
        let mut message = format!("op '{name}' is unknown: the .td files of the dialect '{prefix}' do not define it");
        let similar = match is_short {
            true => suggest::closest(&name, dialect.ops.keys().map(String::as_str)),
            false => suggest::ops(catalogue, &name),
        };
        let respelling = suggest::offer(&mut message, suggest::unquoted_range(tree, token), &similar);
        Some(Finding { respelling, ..Finding::error(piece, tree.range(token), Code::Syntax, message) })
    };
    let count = if catalogue.project().is_empty() { 0 } else { standings.len() };
    (0..count).filter(|&id| standings[id] != Standing::Fragment).filter_map(error).take(suggest::MAX_PER_UNIT).collect()
}

/// The ops of IRDL dialects in custom syntax, which MLIR refuses without a word.
pub fn not_generic(catalogue: &Catalogue, tree: &Tree, piece: usize, standings: &[Standing]) -> Vec<Finding> {
    let error = |id: NodeId| {
        op_dialect(tree, id).filter(|name| catalogue.irdl().dialects.iter().any(|own| own == name))?;
        let (token, name) = (tree.node(id).name()?, tree.op_name(id)?);
        let message =
            format!("IRDL gives '{name}' no custom syntax; write it as \"{name}\"(operands) : (types) -> types");
        let has_syntax = catalogue.op(&name).is_some_and(|op| op.has_custom_form);
        (!has_syntax).then(|| Finding::error(piece, tree.range(token), Code::Syntax, message))
    };
    (0..standings.len())
        .filter(|&id| standings[id] == Standing::Foreign)
        .filter_map(error)
        .take(suggest::MAX_PER_UNIT)
        .collect()
}

/// The aliases that nothing defines, among the tokens that MLIR is not shown. Only a dialect without `.td` files may
/// read the body of its type or attribute as plain text.
pub fn undefined_aliases(draft: &Draft, piece: usize, standings: &[Standing]) -> Vec<Finding> {
    let (tree, unit) = (draft.tree(piece), draft.unit);
    let defined = std::cell::LazyCell::new(|| {
        let aliases = unit.pieces.iter().filter(|own| own.tree.kind == ItemKind::Alias);
        aliases.map(|own| own.tree.token_text(0)).collect::<FxHashSet<_>>()
    });
    let is_undefined = |&token: &TokenId| {
        let name = tree.token_text(token);
        tree.is_alias(token) && name[1..].starts_with(char::is_alphabetic) && !defined.contains(name)
    };
    let is_unseen = |&token: &TokenId| {
        let Some(id) = tree.node_at(token) else { return false };
        let open = tree.open_brackets(id, token);
        let mut bodies = open.iter().filter_map(|open| tree.dialect_of(open.checked_sub(1)?));
        match bodies.find(|dialect| !unit.catalogue.is_verified(dialect)) {
            Some(dialect) => unit.catalogue.dialect(dialect).is_some(),
            None => standings[id] == Standing::Foreign,
        }
    };
    let error = |token| {
        let message = format!("undefined symbol alias id '{}'", &tree.token_text(token)[1..]);
        Finding { subject: Subject::Alias(token), ..Finding::error(piece, tree.range(token), Code::Syntax, message) }
    };
    let (count, mut seen) = (if unit.is_excerpt { 0 } else { tree.tokens().len() }, FxHashSet::default());
    let undefined = (0..count).filter(is_undefined).filter(|&token| seen.insert(tree.token_text(token)));
    undefined.take(suggest::MAX_PER_UNIT).filter(is_unseen).map(error).collect()
}

/// A hint, or errors if the name is a slip for one of MLIR's. `tokens` are all that mention the dialect.
pub fn of_dialect(catalogue: &Catalogue, tree: &Tree, piece: usize, dialect: &str, tokens: &[TokenId]) -> Vec<Finding> {
    let is_custom = tokens.iter().any(|&token| tree.kind(token) == TokenKind::Word);
    let is_described = catalogue.dialect(dialect).is_some();
    let subject = Subject::Dialect { name: dialect.into(), is_custom, is_described };
    let respelt = |token, known: &str| unquote(tree.token_text(token)).replacen(dialect, known, 1);
    let exists = |name: String| dialects::op(&name).is_some() || dialects::definition(&name).is_some();
    let has_all = |known: &&str| tokens.iter().all(|&token| exists(respelt(token, known)));
    let nearby = dialects::names().filter(|known| !is_described && known.len().abs_diff(dialect.len()) <= 2);
    let similar: Vec<_> = suggest::closest(dialect, nearby).into_iter().filter(has_all).collect();
    if let Some(known) = similar.iter().find(|known| suggest::is_slip_for_dialect(dialect, known)) {
        let error = |&token: &TokenId| {
            let mut message = format!("dialect '{dialect}' is unknown");
            let respelling =
                suggest::offer(&mut message, suggest::unquoted_range(tree, token), &[respelt(token, known)]);
            let error = Finding::error(piece, tree.range(token), Code::Syntax, message);
            Finding { respelling, subject: subject.clone(), ..error }
        };
        return tokens.iter().map(error).collect();
    }
    let start = tree.range(tokens[0]).start + tree.token_text(tokens[0]).find(dialect).unwrap_or(0);
    let range = TextRange::new(start, start + dialect.len());
    let mut message =
        format!("dialect '{dialect}' is not part of MLIR 22, so its ops, types and attributes are not verified");
    let respelling = suggest::offer(&mut message, range, &similar);
    let hint = Finding::error(piece, range, Code::UnknownDialect, message);
    vec![Finding { severity: Severity::Hint, subject, respelling, ..hint }]
}
