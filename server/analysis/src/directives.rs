//! The comments that silence a rule: `// mlir-analyzer: allow(rule, ...)` and `allow-file(...)`.

use rules::Rule;
use syntax::TextRange;

use crate::mentions::Mentions;
use crate::{Code, Diagnostic, Document, Respelling, Severity, config, suggest};

pub const PREFIX: &str = "mlir-analyzer:";

#[derive(Default)]
pub struct Directives {
    /// A rule, and the line on which it is allowed, unless that is everywhere.
    allowed: Vec<(&'static Rule, Option<usize>)>,
    pub mistakes: Vec<Diagnostic>,
}

impl Directives {
    pub fn of(document: &Document) -> Self {
        let mut all = Self::default();
        for item in document.index().items_with(Mentions::DIRECTIVE) {
            let tree = document.tree(item);
            for (at, _) in tree.text().match_indices(PREFIX) {
                let is_in_token = tree.token_at(at).is_some_and(|token| tree.range(token).end > at);
                if !is_in_token && tree.text()[..at].trim_end_matches([' ', '\t']).ends_with("//") {
                    let line = tree.text()[at..].split(['\n', '\r']).next().unwrap_or_default();
                    all.read(document, document.start(item) + at, line.trim_end());
                }
            }
        }
        all.allowed.sort_by_key(|&(rule, line)| (rule.code, line));
        all
    }

    /// `text` stands at `start`, and goes from the prefix to the end of the line.
    fn read(&mut self, document: &Document, start: usize, text: &str) {
        let range = TextRange::new(start, start + text.len());
        let mut complain = |message, respelling| {
            let mistake = Diagnostic::new(range, Severity::Warning, Code::Configuration, message);
            self.mistakes.push(Diagnostic { respelling, ..mistake });
        };
        let call = text[PREFIX.len()..].split_once(')').and_then(|(call, _)| call.split_once('('));
        let (line, names) = match call.map(|(verb, names)| (verb.trim(), names)) {
            Some(("allow", names)) => {
                let rope = document.rope();
                let is_code = |&line: &usize| {
                    let mut letters =
                        rope.line(line).chars().skip_while(|&letter| letter.is_whitespace() || letter == '\u{feff}');
                    letters.next().is_some_and(|first| first != '/')
                };
                (Some((rope.byte_to_line(start)..rope.len_lines()).find(is_code).unwrap_or(usize::MAX)), names)
            }
            Some(("allow-file", names)) => (None, names),
            _ => return complain("this comment does nothing; write 'allow(rule)' or 'allow-file(rule)'".into(), None),
        };
        for name in names.trim_end().trim_end_matches(',').split(',').map(str::trim) {
            match config::rule_named(name) {
                Ok(rule) => self.allowed.push((rule, line)),
                Err(message) => {
                    let at = start + (name.as_ptr().addr() - text.as_ptr().addr());
                    let similar = suggest::closest(name, rules::RULES.iter().map(|rule| rule.code));
                    let choices = similar.into_iter().map(String::from).collect();
                    complain(message, Some(Respelling { range: TextRange::new(at, at + name.len()), choices }))
                }
            }
        }
    }

    pub fn allows(&self, document: &Document, rule: &Rule, range: TextRange) -> bool {
        let lines = document.rope().byte_to_line(range.start)..=document.rope().byte_to_line(range.end);
        lines
            .map(Some)
            .chain([None])
            .any(|line| self.allowed.binary_search_by_key(&(rule.code, line), |own| (own.0.code, own.1)).is_ok())
    }
}
