//! Takes out of a `.td` file what TableGen stops at, so that the rest loads.
//!
//! The usual cause is a name from another version of MLIR. Every line keeps its number.

use std::sync::LazyLock;

use regex::Regex;

static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"^\s*(?:(?:def|defm|class|multiclass)\s+[\w#"]*\s*(?:[:<{;#]|$)|defvar\s|include\s*"|assert\s|#[a-z]+)"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// Puts a constraint or a trait that says nothing in place of the undefined `name`. Returns false if it is not there.
pub fn stand_in(text: &mut String, line: usize, name: &str) -> bool {
    let lines: Vec<_> = text.lines().take(line).collect();
    let start = lines.iter().rposition(|own| STATEMENT.is_match(own)).unwrap_or(0);
    let statement = lines[start..].concat();
    let is_in_header = statement.rfind(name).is_some_and(|at| !statement[..at].contains('{'));
    let other = match () {
        _ if name.ends_with("Attr") || name.ends_with("Prop") => "AnyAttr",
        _ if is_in_header && !name.ends_with("Type") => "NativeOpTrait<\"Unknown\">",
        _ => "AnyType",
    };
    let Ok(word) = Regex::new(&format!(r"(^|[\s(\[<,]){}\b", regex::escape(name))) else { return false };
    let mut changed: Vec<_> = text.lines().map(String::from).collect();
    let Some(own) = changed.get_mut(line - 1).filter(|own| word.is_match(own)) else { return false };
    *own = word.replace_all(own, format!("${{1}}{other}")).into_owned();
    *text = changed.join("\n") + "\n";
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
