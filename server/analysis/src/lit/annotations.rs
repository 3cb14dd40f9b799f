//! Reads `expected-error` and its kin, as `--verify-diagnostics` does.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use syntax::TextRange;

use crate::mentions::Mentions;
use crate::{Code, Contents, Diagnostic, Severity};

static ANNOTATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?mR)expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}[ \t]*$";
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Error,
    Warning,
    Remark,
    Note,
}

impl Kind {
    /// MLIR's remarks are shown as warnings.
    pub fn covers(self, severity: Severity) -> bool {
        matches!((self, severity), (Self::Error, Severity::Error) | (Self::Warning | Self::Remark, Severity::Warning))
    }
}

pub struct Annotation {
    pub range: TextRange,
    pub kind: Kind,
    /// From 0. `None` for `@unknown`.
    pub line: Option<usize>,
    /// Where the `+2` of `@+2` is.
    offset: Option<TextRange>,
    text: String,
    is_pattern: bool,
}

/// Most files have none, and need not pay for compiling the pattern.
pub fn has_annotation(text: &str) -> bool {
    text.contains("expected-") && ANNOTATION.is_match(text)
}

/// Where each `+N` and `-N` is, and the line that it means.
pub fn offsets(contents: &Contents) -> impl Iterator<Item = (TextRange, usize)> {
    of(contents).into_iter().filter_map(|annotation| annotation.offset.zip(annotation.line))
}

pub fn of(contents: &Contents) -> Vec<Annotation> {
    let mut found = Vec::new();
    for item in contents.index().items_with(Mentions::ANNOTATION) {
        for parts in ANNOTATION.captures_iter(contents.tree(item).text()) {
            let start = contents.start(item) + parts.get_match().start();
            found.push((contents.rope().byte_to_line(start), start, parts));
        }
    }
    let taken: BTreeSet<_> = found.iter().map(|(line, ..)| *line).collect();
    let read = |(own, start, parts): (usize, usize, regex::Captures)| Annotation {
        range: TextRange::new(start, start + parts[0].trim_end().len()),
        kind: match &parts[1] {
            "error" => Kind::Error,
            "warning" => Kind::Warning,
            "remark" => Kind::Remark,
            _ => Kind::Note,
        },
        line: match parts.get(3).map_or("+0", |place| place.as_str()) {
            "unknown" => None,
            "above" => (0..own).rfind(|line| !taken.contains(line)).or(Some(0)),
            "below" => (own..).find(|line| !taken.contains(line)),
            offset => offset.parse().ok().and_then(|offset| own.checked_add_signed(offset)).or(Some(usize::MAX)),
        },
        offset: parts
            .get(3)
            .filter(|place| place.as_str().starts_with(['+', '-']))
            .map(|place| TextRange::new(place.start(), place.end()).shifted(start - parts.get_match().start())),
        text: parts[4].into(),
        is_pattern: parts.get(2).is_some(),
    };
    found.into_iter().map(read).collect()
}

impl Annotation {
    pub fn matches(&self, message: &str) -> bool {
        if self.is_pattern {
            self.pattern().is_some_and(|pattern| pattern.is_match(message))
        } else {
            message.contains(&self.text)
        }
    }

    /// Only what stands in inner `{{ }}` is a regular expression.
    fn pattern(&self) -> Option<Regex> {
        let (mut pattern, mut rest) = (String::from("(?s)"), self.text.as_str());
        while let Some((plain, after)) = rest.split_once("{{") {
            let inner;
            (inner, rest) = after.split_once("}}")?;
            pattern += &format!("{}({inner})", regex::escape(plain));
        }
        Regex::new(&(pattern + &regex::escape(rest))).ok()
    }

    pub fn complaint(&self) -> Diagnostic {
        let what = match self.kind {
            Kind::Error => "error",
            Kind::Warning => "warning",
            Kind::Remark | Kind::Note => "remark",
        };
        let message = match self.line {
            _ if self.is_pattern && self.pattern().is_none() => "this is not a valid regular expression".into(),
            Some(usize::MAX) => format!("this expects the {what} on a line that does not exist"),
            Some(line) => format!("MLIR gives no such {what} on line {}, and no pass is run that could", line + 1),
            None => format!("MLIR gives no such {what}, and no pass is run that could"),
        };
        Diagnostic::new(self.range, Severity::Warning, Code::UnmetAnnotation, message)
    }
}
