//! Assembles PTX. Nothing of the user's text reaches the command line: the chip is one from our own table.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use ir::{Kernel, Listing, Problem, Stage};
use nvidia::{Chip, Resources};
use rustc_hash::FxHashMap;

use crate::isolate;

/// What is known of a kernel before it is assembled.
pub struct Entry {
    pub offset: Option<usize>,
    pub threads: Option<u32>,
}

pub struct Source<'a> {
    pub ptx: &'a Listing,
    /// Where the module stands.
    pub offset: Option<usize>,
    pub entries: &'a FxHashMap<String, Entry>,
}

#[derive(Default)]
pub struct Assembled {
    pub cubin: Option<Vec<u8>>,
    pub kernels: Vec<Kernel>,
    pub problems: Vec<Problem>,
}

/// A `is_relocatable` module may call functions that it does not define.
pub fn assemble(ptxas: &Path, source: &Source, chip: Chip, is_relocatable: bool) -> Assembled {
    let cannot = |why: String| Assembled {
        problems: vec![Problem::error(Stage::Setup, source.offset, format!("{} {why}", ptxas.display()))],
        ..Assembled::default()
    };
    let (log, cubin) = match execute(ptxas, &source.ptx.text, chip, is_relocatable) {
        Ok(output) => output,
        Err(error) => return cannot(format!("could not be run: {error}")),
    };
    if log.contains("not defined for option 'gpu-name'") {
        return cannot(format!("does not have {chip}; it takes another version of CUDA"));
    }
    if let Some((_, versions)) = log.split_once("Unsupported .version ") {
        return cannot(format!("is too old for PTX {}", versions.lines().next().unwrap_or_default()));
    }
    let mut assembled = read_log(&log, source, chip);
    if cubin.is_none() && !assembled.problems.iter().any(|problem| problem.is_error) {
        let last = log.lines().last().unwrap_or("it gave no reason");
        assembled.problems.push(Problem::error(Stage::Ptxas, source.offset, format!("ptxas failed: {last}")));
    }
    Assembled { cubin, ..assembled }
}

fn execute(ptxas: &Path, ptx: &str, chip: Chip, is_relocatable: bool) -> io::Result<(String, Option<Vec<u8>>)> {
    // Files without names leave nothing behind when a cancelled check is killed.
    let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
    io::Write::write_all(&mut input, ptx.as_bytes())?;
    let mut command = Command::new(ptxas);
    command.args(["--verbose", "--gpu-name", &chip.to_string(), "--output-file", "/dev/stdout", "/dev/stdin"]);
    command
        .args(is_relocatable.then_some("--compile-only"))
        .stdin(input)
        .stdout(output.try_clone()?)
        .stderr(Stdio::piped());
    let hook = || {
        isolate::die_with_parent();
        Ok(())
    };
    // SAFETY: the hook makes one system call.
    let done = unsafe { command.pre_exec(hook) }.spawn()?.wait_with_output()?;
    let mut cubin = Vec::new();
    io::Seek::rewind(&mut output).and_then(|()| io::Read::read_to_end(&mut output, &mut cubin))?;
    let log = String::from_utf8_lossy(&done.stderr).into_owned();
    Ok(if done.status.success() { (log, Some(cubin)) } else { (log + &String::from_utf8_lossy(&cubin), None) })
}

/// The number before `unit` in a list such as `Used 8 registers, 256 bytes smem`.
fn amount(list: &str, unit: &str) -> Option<u32> {
    list.split(',').find_map(|item| item.trim().strip_suffix(unit)?.split_whitespace().last()?.parse().ok())
}

fn read_log(log: &str, source: &Source, chip: Chip) -> Assembled {
    let mut assembled = Assembled::default();
    let (mut entry, mut described) = (None, "");
    let (mut stack_bytes, mut spilled_bytes) = (0, 0);
    for line in log.lines() {
        let (head, message) = line.split_once(" : ").unwrap_or(("", line));
        let quoted = message.split('\'').skip(1).step_by(2).find_map(|name| source.entries.get_key_value(name));
        let kind = head.split_whitespace().last().unwrap_or_default();
        let is_slow = message.contains("Potential Performance Loss");
        if (matches!(kind, "error" | "fatal" | "warning") || is_slow) && !message.contains("assembly aborted") {
            let number = head.split_once(", line ").and_then(|(_, rest)| rest.split(';').next()?.parse::<usize>().ok());
            let at_line = number.and_then(|number| *source.ptx.origins.get(number.checked_sub(1)?)?);
            let offset = at_line.or(quoted.and_then(|(_, entry)| entry.offset)).or(source.offset);
            let problem = Problem::error(Stage::Ptxas, offset, message.trim());
            let problem = Problem { is_error: matches!(kind, "error" | "fatal"), ..problem };
            // One bad instruction often gets several messages, and again wherever its loop was unrolled.
            match assembled
                .problems
                .iter_mut()
                .find(|known| (known.offset, known.is_error) == (offset, problem.is_error))
            {
                Some(known) if known.message.contains(&problem.message) => {}
                Some(known) => known.message += &format!("; {}", problem.message),
                None => assembled.problems.push(problem),
            }
        } else if message.starts_with("Compiling entry function") {
            entry = quoted;
        } else if let Some(name) = message.strip_prefix("Function properties for ") {
            described = name;
        } else if let Some(stack) = amount(message, "bytes stack frame") {
            if entry.is_some_and(|(name, _)| name == described) {
                (stack_bytes, spilled_bytes) = (stack, amount(message, "bytes spill stores").unwrap_or(0));
            }
        } else if let Some((registers, (_, Entry { offset, threads }))) = amount(message, "registers").zip(entry) {
            let resources = Resources { registers, shared_bytes: amount(message, "bytes smem").unwrap_or(0) };
            assembled.kernels.push(Kernel {
                offset: *offset,
                chip,
                resources,
                stack_bytes,
                spilled_bytes,
                threads: *threads,
            });
        }
    }
    assembled
}
