//! Follows written tokens through a format, in every way at once, to tell what may come where they end.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use syntax::TokenKind::*;
use syntax::{TokenId, Tree, unquote};

use super::Part;
use crate::Dialect;

/// Each token up to which the parts so far can reach, and how.
type Reach<'a> = BTreeMap<TokenId, Path<'a>>;

#[derive(Clone, Default)]
struct Path<'a> {
    /// The fewest tokens that unknown parts took on the way.
    guessed: usize,
    /// The types that all ways agree on, if they are asked for.
    types: Vec<WrittenType<'a>>,
}

/// The name of an operand or result, and the tokens of one of its types.
pub(super) type WrittenType<'a> = (&'a str, Range<TokenId>);

/// A part that was tried at a token.
pub struct Attempt<'a> {
    pub part: &'a Part<'a>,
    pub start: TokenId,
    /// Whether the tokens ended before the part did.
    is_open: bool,
    guessed: usize,
}

pub struct Match<'a> {
    tree: &'a Tree,
    end: TokenId,
    dialect: &'a Dialect,
    keeps_types: bool,
    pub attempts: Vec<Attempt<'a>>,
    /// Whether the tokens are all that the format needs.
    pub is_complete: bool,
}

fn merge<'a>(into: &mut Reach<'a>, more: impl IntoIterator<Item = (TokenId, Path<'a>)>) {
    for (token, path) in more {
        match into.entry(token) {
            Entry::Vacant(place) => _ = place.insert(path),
            Entry::Occupied(mut place) => {
                let known = place.get_mut();
                known.guessed = known.guessed.min(path.guessed);
                known.types.retain(|own| path.types.contains(own));
            }
        }
    }
}

impl<'a> Match<'a> {
    pub fn new(parts: &'a [Part<'a>], dialect: &'a Dialect, tree: &'a Tree, tokens: Range<TokenId>) -> Self {
        let mut found = Self::before(dialect, tree, tokens.end);
        found.is_complete = found.follow(parts, tokens.start).is_some();
        found
    }

    /// The types among `tokens`, if those are all that the format needs.
    pub(super) fn types(
        parts: &'a [Part<'a>],
        dialect: &'a Dialect,
        tree: &'a Tree,
        tokens: Range<TokenId>,
    ) -> Option<Vec<WrittenType<'a>>> {
        Some(Self { keeps_types: true, ..Self::before(dialect, tree, tokens.end) }.follow(parts, tokens.start)?.types)
    }

    fn before(dialect: &'a Dialect, tree: &'a Tree, end: TokenId) -> Self {
        Self { tree, end, dialect, keeps_types: false, attempts: Vec::new(), is_complete: false }
    }

    fn follow(&mut self, parts: &'a [Part<'a>], start: TokenId) -> Option<Path<'a>> {
        self.sequence(parts, Reach::from([(start, Path::default())])).remove(&self.end)
    }

    /// The parts that may come next or are under way, by the readings that guess least.
    pub fn expected(&self) -> impl Iterator<Item = &Attempt<'a>> {
        let open = self.attempts.iter().filter(|attempt| attempt.is_open);
        let least = open.clone().map(|attempt| attempt.guessed).min();
        open.filter(move |attempt| Some(attempt.guessed) == least)
    }

    /// The value whose type `attempt` is at, given the name of their operand. In a list, the two have the same number.
    pub fn value_of_type(&self, attempt: &Attempt, operand: &str) -> Option<TokenId> {
        let starts = |is_wanted: &dyn Fn(&Part) -> bool| {
            let earlier = self.attempts.iter().filter(|own| own.start < attempt.start && is_wanted(own.part));
            earlier.map(|own| own.start).collect::<BTreeSet<_>>()
        };
        let values = starts(&|part| matches!(part, Part::Operand { name, .. } if *name == operand));
        values.iter().nth(starts(&|part| std::ptr::eq(part, attempt.part)).len()).or(values.last()).copied()
    }

    fn sequence(&mut self, parts: &'a [Part<'a>], from: Reach<'a>) -> Reach<'a> {
        parts.iter().fold(from, |reach, part| if reach.is_empty() { reach } else { self.part(part, reach) })
    }

    fn part(&mut self, part: &'a Part<'a>, from: Reach<'a>) -> Reach<'a> {
        match part {
            Part::Space(_) => from,
            Part::Optional { parts, otherwise, .. } => {
                let mut reach = self.sequence(parts, from.clone());
                merge(&mut reach, self.sequence(otherwise, from));
                reach
            }
            Part::Clauses(clauses) => self.repeat(from, None, |this, reach| {
                clauses.iter().fold(Reach::new(), |mut all, clause| {
                    merge(&mut all, this.sequence(clause, reach.clone()));
                    all
                })
            }),
            Part::List(parts) => self.repeat(from, Some(Comma), |this, reach| this.sequence(parts, reach)),
            Part::Operand { is_list: true, .. } | Part::Type { is_list: true, .. } => {
                self.repeat(from, Some(Comma), |this, reach| this.single(part, reach))
            }
            Part::Unknown(_) => {
                let mut reach = from.clone();
                for (&start, path) in &from {
                    let (mut token, mut count) = (Some(start), path.guessed);
                    while let Some(at) = token.filter(|&at| at < self.end) {
                        (token, count) = (self.group(at), count + 1);
                        merge(
                            &mut reach,
                            token.map(|token| (token, Path { guessed: count, types: path.types.clone() })),
                        );
                    }
                    self.attempts.push(Attempt { part, start, is_open: true, guessed: count });
                }
                reach
            }
            _ => self.single(part, from),
        }
    }

    /// Any number of `step`s, none included.
    fn repeat(
        &mut self,
        from: Reach<'a>,
        separator: Option<syntax::TokenKind>,
        step: impl Fn(&mut Self, Reach<'a>) -> Reach<'a>,
    ) -> Reach<'a> {
        let (mut all, mut next) = (from.clone(), from);
        while !next.is_empty() {
            let mut reached = step(self, next);
            reached.retain(|token, _| !all.contains_key(token));
            merge(&mut all, reached.clone());
            let separated = |(token, path)| match separator {
                Some(kind) => (token < self.end && self.tree.kind(token) == kind).then_some((token + 1, path)),
                None => Some((token, path)),
            };
            next = reached.into_iter().filter_map(separated).collect();
        }
        all
    }

    fn single(&mut self, part: &'a Part<'a>, from: Reach<'a>) -> Reach<'a> {
        let mut reach = Reach::new();
        for (start, mut path) in from {
            if start < self.end && !self.can_start(part, start) {
                continue;
            }
            let end = (start < self.end).then(|| self.end_of(part, start)).flatten().filter(|&end| end <= self.end);
            self.attempts.push(Attempt { part, start, is_open: end.is_none(), guessed: path.guessed });
            let Some(end) = end else { continue };
            if self.keeps_types {
                path.types.extend(self.types_in(part, start..end));
            }
            // An attribute may have its type after it.
            if matches!(part, Part::Attribute(_)) && self.tree.kind(end) == Colon {
                let typed = self.atom(end + 1).filter(|&end| end <= self.end);
                merge(&mut reach, typed.map(|end| (end, Path { guessed: path.guessed + 1, ..path.clone() })));
            }
            merge(&mut reach, [(end, path)]);
        }
        reach
    }

    fn types_in(&self, part: &'a Part<'a>, tokens: Range<TokenId>) -> Vec<WrittenType<'a>> {
        match (part, self.group(tokens.start).map(|arrow| arrow + 1)) {
            (Part::Type { of, .. }, _) => vec![(of, tokens)],
            (Part::FunctionType(of), Some(first)) if self.tree.kind(first) == LeftParen => {
                self.tree.list_elements(first, tokens.end).into_iter().map(|own| (*of, own)).collect()
            }
            (Part::FunctionType(of), Some(first)) => vec![(of, first..tokens.end)],
            _ => Vec::new(),
        }
    }

    fn can_start(&self, part: &Part, token: TokenId) -> bool {
        let (kind, text) = (self.tree.kind(token), self.tree.token_text(token));
        match part {
            Part::Word(word) => text == *word,
            // Lists of offsets and sizes mix values and numbers.
            Part::Operand { is_list, .. } => kind == Value || (*is_list && (kind == Number || text == "-")),
            Part::Argument(_) => kind == Value,
            Part::Name => kind == Symbol,
            Part::Successor(_) => kind == Block,
            Part::Dictionary | Part::Region => kind == LeftBrace,
            Part::FunctionType(_) => kind == LeftParen,
            Part::Type { .. } => matches!(kind, Word | Bang | Less | LeftParen),
            Part::Attribute(field) if field.names_a_symbol() => kind == Symbol,
            Part::Attribute(field) => match self.dialect.enum_of(field) {
                Some(all) if matches!(kind, Word | String) => {
                    all.cases.iter().any(|case| case.keyword == unquote(text))
                }
                Some(_) => matches!(kind, Less | Hash | LeftBracket),
                None => !matches!(kind, Value | Comma | Colon | RightParen | RightBracket | RightBrace | Greater),
            },
            _ => false,
        }
    }

    /// `None` if it is not closed.
    fn end_of(&self, part: &Part, start: TokenId) -> Option<TokenId> {
        match part {
            Part::Word(_) => Some(start + 1),
            Part::Operand { .. } if self.tree.kind(start) == Value => Some(self.tree.value_use(start).end),
            Part::Type { .. } | Part::FunctionType(_) if self.tree.kind(start) == LeftParen => {
                let end = self.group(start)?;
                let has_results = self.tree.kind(end) == Arrow && end < self.end;
                if has_results || matches!(part, Part::FunctionType(_)) { self.atom(end + 1) } else { Some(end) }
            }
            _ => self.atom(start),
        }
    }

    /// The end of one token, or of the group that it opens.
    fn group(&self, token: TokenId) -> Option<TokenId> {
        let kind = self.tree.kind(token);
        // Reading through a region would take time in proportion to it.
        let regions = (kind == LeftBrace).then(|| &self.tree.node(self.tree.node_at(token).unwrap_or(0)).regions);
        match regions.into_iter().flatten().find(|region| region.tokens.start == token) {
            Some(region) => Some(region.tokens.end).filter(|&end| region.closed && end <= self.end),
            None if matches!(kind, LeftParen | LeftBracket | LeftBrace | Less) => self.tree.group_end(token, self.end),
            None => Some(token + 1),
        }
    }

    /// The end of a type or attribute.
    fn atom(&self, start: TokenId) -> Option<TokenId> {
        let mut token = start + usize::from(self.tree.token_text(start) == "-");
        while self.tree.is_nested_symbol(token + 3) {
            token += 3;
        }
        let has_body = matches!(self.tree.kind(token), Word | Hash | Bang) && self.tree.kind(token + 1) == Less;
        self.group(token + usize::from(has_body && token + 1 < self.end))
    }
}
