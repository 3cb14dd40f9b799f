//! Takes out of a `.td` file what TableGen stops at, so that the rest loads.
//!
//! The usual cause is a name from another version of MLIR. Every line keeps its number.

use std::sync::LazyLock;

use regex::{Captures, Regex};

static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"^\s*(?:(?:def|defm|class|multiclass)\s+[\w#"]*\s*(?:[:<{;#]|$)|defvar\s|include\s*"|assert\s|#[a-z]+)"#;
    Regex::new(pattern).expect("a valid pattern")
});

static TYPE_NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new("^[BTSU]?[FI][0-9]|Type$").expect("a valid pattern"));
/// Brackets, and the code and strings in which they do not count.
static BRACKET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)\[\{.*?\}\]|"(?:[^"\\]|\\.)*"|[<>]"#).expect("a valid pattern"));

/// Puts a constraint or a trait that says nothing in place of the undefined `name`. Returns false if it is not there.
pub fn stand_in(text: &mut String, line: usize, name: &str) -> bool {
    let lines: Vec<_> = text.lines().take(line).collect();
    let start = lines.iter().rposition(|own| STATEMENT.is_match(own)).unwrap_or(0);
    let statement = lines[start..].concat();
    let before = &statement[..statement.rfind(name).unwrap_or(0)];
    let is_among_traits = !before.contains('{') && before.matches('[').count() > before.matches(']').count();
    let other = match () {
        _ if name.ends_with("Attr") || name.ends_with("Prop") => "AnyAttr",
        _ if is_among_traits && !TYPE_NAME.is_match(name) => "NativeOpTrait<\"Unknown\">",
        _ => "AnyType",
    };
    let Ok(word) = Regex::new(&format!(r"(^|[\s(\[<,]){}\b", regex::escape(name))) else { return false };
    let mut changed: Vec<_> = text.lines().map(String::from).collect();
    let Some(own) = changed.get_mut(line - 1).filter(|own| word.is_match(own)) else { return false };
    *own = word.replace_all(own, format!("${{1}}{other}")).into_owned();
    *text = changed.join("\n") + "\n";
    true
}

/// Makes a local variable of each `let` of a `field` that this MLIR's classes lack. Returns false if there is none.
pub fn ignore_field(text: &mut String, field: &str) -> bool {
    let Ok(assignment) = Regex::new(&format!(r"\blet(\s+{}\s*=.*)", regex::escape(field))) else { return false };
    // A `let ... in` stands outside a definition.
    let is_group = |rest: &str| !rest.contains(';') && rest.split_whitespace().any(|word| word == "in");
    let rewrite = |found: &Captures| format!("{}{}", if is_group(&found[1]) { "let" } else { "defvar" }, &found[1]);
    let changed = assignment.replace_all(text, rewrite).into_owned();
    std::mem::replace(text, changed) != *text
}

/// Takes out the template arguments from the one at `line` and `column` on. Returns false if none starts there.
pub fn drop_arguments(text: &mut String, line: usize, column: usize) -> bool {
    let start = text.split_inclusive('\n').take(line - 1).map(str::len).sum::<usize>() + column.saturating_sub(1);
    let Some((before, after)) = text.split_at_checked(start) else { return false };
    let mut depth = 0;
    let end = BRACKET.find_iter(after).find(|found| {
        depth += i32::from(found.as_str() == "<") - i32::from(found.as_str() == ">");
        depth < 0
    });
    let Some((kept, end)) = before.trim_end().strip_suffix(',').zip(end) else { return false };
    let dropped = kept.len()..start + end.start();
    let line_breaks = "\n".repeat(text[dropped.clone()].matches('\n').count());
    text.replace_range(dropped, &line_breaks);
    true
}

/// Empties the lines of the statement that has `line`. Returns false if there is none.
pub fn leave_out(text: &mut String, line: usize) -> bool {
    let mut lines: Vec<_> = text.lines().collect();
    let Some(start) = lines.iter().take(line).rposition(|own| STATEMENT.is_match(own)) else { return false };
    let indent = |own: &str| own.len() - own.trim_start().len();
    let is_past = |own: &&str| {
        let closes_outer = own.trim() == "}" && indent(own) < indent(lines[start]);
        let opens_group =
            indent(own) <= indent(lines[start]) && (own.trim_end().ends_with(" in {") || own.ends_with(" in"));
        STATEMENT.is_match(own) || closes_outer || opens_group
    };
    let end = lines[start + 1..].iter().position(is_past).map_or(lines.len(), |found| start + 1 + found);
    // A directive ends nothing, so the fault is in the statement before it.
    if lines[start].trim_start().starts_with('#') {
        return start > 0 && leave_out(text, start);
    }
    lines[start..end].fill("");
    *text = lines.join("\n") + "\n";
    true
}
