//! `mlir-analyzer.toml`.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use nvidia::Chip;
use rules::{RULES, Rule};
use syntax::TextRange;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Code, Diagnostic, Severity, suggest};

const KEYS: [&str; 4] = ["chip", "dialects", "rules", "tool"];
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_TIMEOUT_SECONDS: u64 = 3600;
const LEVELS: [(&str, Option<Severity>); 4] = [
    ("off", None),
    ("hint", Some(Severity::Hint)),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// For code that names none.
    pub chip: Option<Chip>,
    /// `None` turns a rule off.
    levels: Vec<(&'static Rule, Option<Severity>)>,
    pub dialects: DialectFiles,
    pub tool: Option<Tool>,
    /// The file that these come from. Paths in it start from its folder.
    pub path: Option<PathBuf>,
}

/// Where the project's own dialects are defined, as the file spells it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DialectFiles {
    pub tablegen: Vec<String>,
    pub include: Vec<String>,
    /// `None` leaves it to a search.
    pub compile_commands: Option<Vec<String>>,
    pub irdl: Vec<String>,
}

/// The project's own `mlir-opt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    /// The program and its arguments.
    pub command: Vec<String>,
    pub replaces_verifier: bool,
    pub timeout: Duration,
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let advice =
        Some(suggest::did_you_mean(&suggest::closest(name, known.clone()))).filter(|advice| !advice.is_empty());
    let advice = advice.unwrap_or_else(|| format!("; the {kind}s are {}", known.collect::<Vec<_>>().join(", ")));
    format!("unknown {kind} '{}'{advice}", name.escape_debug())
}

pub fn rule_named(name: &str) -> Result<&'static Rule, String> {
    Rule::named(name).ok_or_else(|| unknown("rule", name, RULES.iter().map(|rule| rule.code)))
}

impl Config {
    pub const FILE_NAME: &str = "mlir-analyzer.toml";

    /// Takes what is right in `text`, and says what is not.
    pub fn parse(text: &str) -> (Self, Vec<Diagnostic>) {
        // TOML has no lone carriage return, but a file that is saved so has one for each line.
        let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
        let text = &lines.join("\r\n");
        let mut reader = Reader { text, config: Self::default(), mistakes: Vec::new() };
        let (table, errors) = DeTable::parse_recoverable(text);
        if let Some(error) = errors.first() {
            reader.complain(error.span().unwrap_or_default(), format!("this is not valid TOML: {}", error.message()));
        }
        table.get_ref().iter().for_each(|(key, value)| reader.read(key, value));
        let Reader { config, mut mistakes, .. } = reader;
        mistakes.sort_by_key(|mistake| mistake.range.start);
        // A value that is not valid TOML is not a valid setting either.
        mistakes.dedup_by_key(|mistake| mistake.range.start);
        (config, mistakes)
    }

    pub fn at(self, path: PathBuf) -> Self {
        Self { path: Some(path), ..self }
    }

    /// How a finding that is `own` by itself is shown, if it is.
    pub(crate) fn severity(&self, rule: &Rule, own: Severity) -> Option<Severity> {
        self.levels.iter().find(|level| level.0 == rule).map_or(Some(own), |level| level.1)
    }
}

type Key<'a> = Spanned<std::borrow::Cow<'a, str>>;
type Value<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    text: &'a str,
    config: Config,
    mistakes: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn complain(&mut self, span: Range<usize>, message: String) {
        self.mistakes.push(Diagnostic::new(
            TextRange::new(span.start, span.end),
            Severity::Error,
            Code::Configuration,
            message,
        ));
    }

    fn refuse(&mut self, subject: &str, value: &Value, wanted: &str) {
        let shown = self.text[value.span()].lines().next().unwrap_or_default();
        self.complain(value.span(), format!("{subject} must be {wanted}, not {shown}"));
    }

    fn read(&mut self, key: &Key, value: &Value) {
        match (&**key.get_ref(), value.get_ref()) {
            ("chip", DeValue::String(name)) => match name.parse() {
                Ok(chip) => self.config.chip = Some(chip),
                Err(reason) => self.complain(value.span(), format!("'chip': {reason}")),
            },
            ("chip", _) => self.refuse("'chip'", value, "a string such as \"sm_90\""),
            ("rules", DeValue::Table(rules)) => rules.iter().for_each(|(name, level)| self.read_level(name, level)),
            ("rules", _) => self.refuse("'rules'", value, "a table of levels"),
            ("dialects", DeValue::Table(table)) => table.iter().for_each(|(key, paths)| self.read_paths(key, paths)),
            ("dialects", _) => self.refuse("'dialects'", value, "a table with 'tablegen' or 'irdl'"),
            ("tool", DeValue::Table(table)) => self.read_tool(key, table),
            ("tool", _) => self.refuse("'tool'", value, "a table with a 'command'"),
            (name, _) if Rule::named(name).is_some() => {
                self.complain(key.span(), format!("'{name}' belongs under [rules]"))
            }
            (name, _) => self.complain(key.span(), unknown("key", name, KEYS.into_iter())),
        }
    }

    fn read_level(&mut self, name: &Key, level: &Value) {
        let known = LEVELS.iter().find(|own| Some(own.0) == level.get_ref().as_str());
        match (rule_named(name.get_ref()), known) {
            (Ok(rule), Some(known)) => self.config.levels.push((rule, known.1)),
            (Ok(rule), None) => {
                let levels = LEVELS.map(|own| format!("\"{}\"", own.0)).join(", ");
                self.refuse(&format!("the level of '{}'", rule.code), level, &format!("one of {levels}"));
            }
            (Err(reason), _) => self.complain(name.span(), reason),
        }
    }

    fn read_paths(&mut self, key: &Key, value: &Value) {
        let (files, paths) = (&mut self.config.dialects, strings(value, |path| Some(vec![path.into()])));
        let list = match &**key.get_ref() {
            "compile-commands" => files.compile_commands.insert(Vec::new()),
            "include" => &mut files.include,
            "irdl" => &mut files.irdl,
            "tablegen" => &mut files.tablegen,
            name => {
                let keys = ["compile-commands", "include", "irdl", "tablegen"];
                return self.complain(key.span(), unknown("key", name, keys.into_iter()));
            }
        };
        match paths {
            Some(paths) => *list = paths,
            None => self.refuse(&format!("'{}'", key.get_ref()), value, "a path or a list of paths"),
        }
    }

    fn read_tool(&mut self, header: &Key, table: &DeTable) {
        let mut tool = Tool { command: Vec::new(), replaces_verifier: false, timeout: DEFAULT_TIMEOUT };
        for (key, value) in table {
            let seconds =
                value.get_ref().as_integer().and_then(|own| u64::from_str_radix(own.as_str(), own.radix()).ok());
            match (&**key.get_ref(), value.get_ref().as_bool()) {
                ("command", _) => match strings(value, shlex::split)
                    .filter(|words| words.first().is_some_and(|own| !own.is_empty()))
                {
                    Some(words) => tool.command = words,
                    None => self.refuse("'command'", value, "a program, or a list of a program and its arguments"),
                },
                ("replaces-verifier", Some(replaces)) => tool.replaces_verifier = replaces,
                ("replaces-verifier", None) => self.refuse("'replaces-verifier'", value, "true or false"),
                ("timeout", _) => match seconds.filter(|seconds| (1..=MAX_TIMEOUT_SECONDS).contains(seconds)) {
                    Some(seconds) => tool.timeout = Duration::from_secs(seconds),
                    None => self.refuse("'timeout'", value, &format!("from 1 to {MAX_TIMEOUT_SECONDS} seconds")),
                },
                (name, _) => self.complain(
                    key.span(),
                    unknown("key", name, ["command", "replaces-verifier", "timeout"].into_iter()),
                ),
            }
        }
        if table.get("command").is_none() {
            self.complain(header.span(), "[tool] needs a 'command', such as \"triton-opt\"".into());
        }
        self.config.tool = Some(tool).filter(|tool| !tool.command.is_empty());
    }
}

/// A list of strings, or what `split` makes of one string.
fn strings(value: &Value, split: fn(&str) -> Option<Vec<String>>) -> Option<Vec<String>> {
    match value.get_ref() {
        DeValue::String(one) => split(one),
        list => list.as_array()?.iter().map(|own| Some(own.get_ref().as_str()?.into())).collect(),
    }
}
