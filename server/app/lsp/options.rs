//! The settings that an editor gives. Each is defined here once, for the server, VS Code's manifest and the manual.

use std::time::Duration;

use clap::ValueEnum;
use nvidia::Chip;
use serde_json::{Value, json};

use crate::run::Device;

pub const SECTION: &str = "mlir-analyzer";

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub chip: Option<Chip>,
    pub checks_on_save: bool,
    pub has_lenses: bool,
    pub has_hints: bool,
    pub device: Device,
    /// Not every client has a way to cancel a run.
    pub timeout: Duration,
    pub checks_runs: bool,
}

struct Setting {
    key: &'static str,
    /// Markdown.
    description: &'static str,
    /// Its JSON schema, with its value in these options as the default.
    schema: fn(&Options) -> Value,
    /// `None` for a value that it cannot have.
    set: fn(&mut Options, &Value) -> Option<()>,
}

fn flag(default: bool) -> Value {
    json!({"type": "boolean", "default": default})
}

fn name_of(device: &Device) -> Option<String> {
    Some(device.to_possible_value()?.get_name().into())
}

const SETTINGS: [Setting; 7] = [
    Setting {
        key: "chip",
        description: "The chip for code that names none, unless `mlir-analyzer.toml` does. Empty leaves it to this machine's GPU.",
        schema: |_| {
            let chips: Vec<_> = [String::new()].into_iter().chain(chips()).collect();
            json!({"type": "string", "default": "", "enum": chips})
        },
        set: |options, value| {
            let name = Some(value.as_str()?).filter(|name| !name.is_empty());
            name.map(str::parse).transpose().ok().map(|chip| options.chip = chip)
        },
    },
    Setting {
        key: "checkOnSave",
        description: "Lower and assemble the kernels on each save, and run the project's own tool.",
        schema: |options| flag(options.checks_on_save),
        set: |options, value| value.as_bool().map(|own| options.checks_on_save = own),
    },
    Setting {
        key: "lenses",
        description: "Show lenses that run a program, show its lowered code, and count a kernel's registers.",
        schema: |options| flag(options.has_lenses),
        set: |options, value| value.as_bool().map(|own| options.has_lenses = own),
    },
    Setting {
        key: "inlayHints",
        description: "Show inferred types and the names of address spaces.",
        schema: |options| flag(options.has_hints),
        set: |options, value| value.as_bool().map(|own| options.has_hints = own),
    },
    Setting {
        key: "run.device",
        description: "Where kernels run: on `cuda`, in the `cpu` simulator, or with `auto` on a GPU if there is one that can.",
        schema: |options| {
            let devices: Vec<_> = Device::value_variants().iter().map(name_of).collect();
            json!({"type": "string", "default": name_of(&options.device), "enum": devices})
        },
        set: |options, value| Device::from_str(value.as_str()?, false).ok().map(|own| options.device = own),
    },
    Setting {
        key: "run.timeout",
        description: "The seconds after which a run is ended.",
        schema: |options| json!({"type": "number", "default": options.timeout.as_secs(), "exclusiveMinimum": 0}),
        set: |options, value| {
            let time = Duration::try_from_secs_f64(value.as_f64()?).ok();
            time.filter(|time| !time.is_zero()).map(|time| options.timeout = time)
        },
    },
    Setting {
        key: "run.checks",
        description: "Have the simulator look for races, stray accesses and deadlocks.",
        schema: |options| flag(options.checks_runs),
        set: |options, value| value.as_bool().map(|own| options.checks_runs = own),
    },
];

impl Default for Options {
    fn default() -> Self {
        Self {
            chip: None,
            checks_on_save: true,
            has_lenses: true,
            has_hints: true,
            device: Device::Auto,
            timeout: Duration::from_secs(60),
            checks_runs: true,
        }
    }
}

impl Options {
    /// Takes the section, or an object that has it. A value that is wrong keeps its default, and gets a message.
    pub fn read(settings: &Value) -> (Self, Vec<String>) {
        let (section, mut options) = (settings.get(SECTION).unwrap_or(settings), Self::default());
        let complaint = |setting: &Setting| {
            let value = setting.key.split('.').fold(section, |table, key| &table[key]);
            let is_wrong = !value.is_null() && (setting.set)(&mut options, value).is_none();
            is_wrong
                .then(|| format!("The setting {SECTION}.{} cannot be {value}, so its default is used.", setting.key))
        };
        let complaints = SETTINGS.iter().filter_map(complaint).collect();
        (options, complaints)
    }
}

/// Those that NVIDIA's current tools take.
pub fn chips() -> impl Iterator<Item = String> {
    Chip::all().filter(|chip| chip.number() >= Chip::OLDEST_SUPPORTED.number()).map(|chip| chip.to_string())
}

/// As `contributes.configuration.properties` has them in a VS Code extension's manifest.
pub fn schema() -> Value {
    let property = |(order, setting): (usize, &Setting)| {
        let mut schema = (setting.schema)(&Options::default());
        (schema["markdownDescription"], schema["order"]) = (setting.description.into(), order.into());
        (format!("{SECTION}.{}", setting.key), schema)
    };
    Value::Object(SETTINGS.iter().enumerate().map(property).collect())
}
