//! The list of arguments that a cursor is in, and the parameters that they are for.

use std::ops::Range;

use analysis::symbols::is_function;
use analysis::{Place, types};
use syntax::{NodeId, TokenId, TokenKind, Tree};

use crate::cursor::Cursor;
use crate::typing::type_list;

/// A call, a launch or a branch.
pub struct CallSite {
    /// The name of the function or block, where it is defined.
    pub callee: Place,
    pub signature: Signature,
    /// Which argument the cursor is at.
    pub active: usize,
}

/// In the callee's tree.
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub results: Vec<Range<TokenId>>,
}

pub struct Parameter {
    pub name: Option<TokenId>,
    pub written_type: Range<TokenId>,
}

/// The signature of the function or block that `name` names in the op or label `id`.
pub fn signature(tree: &Tree, id: NodeId, name: TokenId) -> Option<Signature> {
    let end = tree.node(id).tokens().end;
    let in_attribute = || tree.node(id).own_tokens().find(|&token| tree.key_of(token) == Some("function_type"));
    let open = if tree.is_generic(id) { in_attribute()? } else { name + 1 };
    (tree.kind(open) == TokenKind::LeftParen).then_some(())?;
    let parameter = |tokens: Range<TokenId>| {
        let name = Some(tokens.start).filter(|&first| tree.kind(first) == TokenKind::Value);
        let first = if name.is_some() { tokens.start + 2 } else { tokens.start };
        Parameter { name, written_type: if first < tokens.end { types::extent(tree, first) } else { first..first } }
    };
    let arrow = tree.group_end(open, end).filter(|&after| tree.kind(after) == TokenKind::Arrow);
    Some(Signature {
        parameters: tree.list_elements(open, end).into_iter().map(parameter).collect(),
        results: arrow.map_or(Vec::new(), |arrow| type_list(tree, id, arrow + 1)),
    })
}

impl CallSite {
    pub fn at(cursor: &Cursor) -> Option<Self> {
        let (tree, id, &open) = (cursor.tree, cursor.node?, cursor.open.first()?);
        let own = tree.node(id).own_tokens();
        let last_symbol = |before| {
            own.clone()
                .take_while(|&token| token < before)
                .filter(|&token| tree.kind(token) == TokenKind::Symbol)
                .last()
        };
        let target = match tree.kind_before(open) {
            _ if tree.kind(open) != TokenKind::LeftParen => None,
            TokenKind::Symbol | TokenKind::Block => Some(open - 1),
            TokenKind::Word if tree.token_text(open - 1) == "args" => last_symbol(open),
            TokenKind::String if tree.is_generic(id) && cursor.op().is_some_and(|op| op.is_call) => {
                last_symbol(usize::MAX)
            }
            _ => None,
        };
        let target = cursor.place(target?);
        let callee = cursor.contents.definition(target).filter(|&callee| callee != target)?;
        let home = cursor.contents.tree(callee.item);
        let node = home
            .node_at(callee.token)
            .filter(|&node| home.kind(callee.token) == TokenKind::Block || is_function(home, node))?;
        let elements = tree.list_elements(open, cursor.token);
        // A branch lists its values and then their types: `^b(%x, %y : i32, i1)`.
        let has_colon = |element: &Range<TokenId>| element.clone().any(|token| tree.kind(token) == TokenKind::Colon);
        let types_from = elements.iter().position(has_colon).filter(|_| tree.kind(target.token) == TokenKind::Block);
        let active = elements.len().saturating_sub(1 + types_from.unwrap_or(0));
        Some(Self { callee, signature: signature(home, node, callee.token)?, active })
    }
}
