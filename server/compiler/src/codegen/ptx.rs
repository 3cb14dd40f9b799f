//! Generates PTX, and turns its debug directives into the map from each line to its op.

use inkwell::OptimizationLevel;
use inkwell::llvm_sys::core as sys;
use inkwell::module::Module;
use inkwell::targets::{CodeModel, FileType, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple};
use inkwell::values::{AsValueRef, BasicValue, InstructionOpcode};
use ir::Listing;
use nvidia::{Chip, PtxVersion};

use super::llvm::instructions;
use crate::lower::Job;

const LARGE_LOAD_BYTES: u64 = 128;
const DEBUG_LINES: [&str; 5] = ["$L__func_begin", "$L__func_end", "$L__tmp", "\t.file\t", "\t.section\t.debug"];

pub fn machine(chip: Chip, version: PtxVersion, level: u32) -> TargetMachine {
    Target::initialize_nvptx(&InitializationConfig::default());
    let triple = TargetTriple::create("nvptx64-nvidia-cuda");
    let level = if level == 0 { OptimizationLevel::None } else { OptimizationLevel::Default };
    let (chip, features) = (chip.to_string(), format!("+ptx{}", version.0));
    let target = Target::from_triple(&triple).expect("the back end is linked in");
    let machine =
        target.create_target_machine(&triple, &chip, &features, level, RelocMode::Default, CodeModel::Default);
    machine.expect("the chip is known")
}

/// The back end turns a load of 128 bytes or more that only feeds a store into a byte-by-byte copy at the store, even
/// past barriers and other stores. It leaves alone a value that passes through `freeze`, which costs nothing.
fn keep_large_loads(module: &Module, machine: &TargetMachine) {
    let (builder, layout) = (module.get_context().create_builder(), machine.get_target_data());
    let all = module.get_functions().flat_map(instructions);
    for store in all.filter(|instruction| instruction.get_opcode() == InstructionOpcode::Store) {
        let Some(value) = store.get_operand(0).and_then(|operand| operand.value()) else { continue };
        let is_loaded =
            value.as_instruction_value().is_some_and(|source| source.get_opcode() == InstructionOpcode::Load);
        if is_loaded && layout.get_store_size(&value.get_type()) >= LARGE_LOAD_BYTES {
            builder.position_before(&store);
            // SAFETY: the frozen value has the type of the operand that it replaces.
            unsafe {
                let frozen = sys::LLVMBuildFreeze(builder.as_mut_ptr(), value.as_value_ref(), c"".as_ptr());
                sys::LLVMSetOperand(store.as_value_ref(), 0, frozen);
            }
        }
    }
}

pub fn generate(job: &Job, module: &Module, machine: &TargetMachine) -> Listing {
    keep_large_loads(module, machine);
    let buffer = machine.write_to_memory_buffer(module, FileType::Assembly).expect("the back end writes assembly");
    let text = String::from_utf8_lossy(buffer.as_slice());
    let (mut listing, mut origin, mut is_in_section) = (Listing::default(), None, false);
    for line in text.trim_end_matches('\0').lines() {
        if let Some(position) = line.strip_prefix("\t.loc\t") {
            let mut numbers = position.split([' ', ',']).skip(1).map(|number| number.parse().unwrap_or(0));
            origin = job.text.offset_at(numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        } else if is_in_section || DEBUG_LINES.iter().any(|start| line.starts_with(start)) {
            is_in_section = (is_in_section || line.starts_with("\t.section")) && !line.ends_with('}');
        } else {
            origin = origin.filter(|_| line != "}");
            listing.push(line, origin.filter(|_| !line.is_empty() && !line.starts_with("$L__BB")));
        }
    }
    listing
}

/// Raises the version that `listing` declares from `version` to what its instructions need, and returns that.
pub fn raise_version(listing: &mut Listing, version: PtxVersion) -> PtxVersion {
    let needed = PtxVersion::needed_by(&listing.text).unwrap_or(version).max(version);
    listing.text = listing.text.replacen(&format!("\n.version {version}\n"), &format!("\n.version {needed}\n"), 1);
    needed
}
