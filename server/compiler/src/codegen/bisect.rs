//! Finds the op that makes LLVM's code generator give up, which it does without saying where.

use inkwell::llvm_sys::core as sys;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::{AsValueRef, InstructionOpcode};

use super::llvm::{self, instructions, origin, users};
use super::ptx;
use crate::isolate;
use crate::lower::Job;

pub fn culprit(job: &Job, module: &Module, machine: &TargetMachine, level: u32, complaint: &str) -> Option<usize> {
    // The optimiser may be what fails.
    isolate::run(|| {
        llvm::optimise(module, machine, level);
        let intrinsic = complaint.split_once("intrinsic %").and_then(|(_, rest)| rest.split_whitespace().next());
        let is_named = |name: &[u8]| intrinsic.is_some_and(|intrinsic| name.starts_with(intrinsic.as_bytes()));
        let named: Vec<_> = module
            .get_functions()
            .filter(|function| is_named(function.get_name().to_bytes()))
            .flat_map(users)
            .collect();
        let suspects = if named.is_empty() { module.get_functions().flat_map(instructions).collect() } else { named };
        let mut origins: Vec<_> = suspects.into_iter().filter_map(|instruction| origin(job, instruction)).collect();
        origins.sort_unstable();
        origins.dedup();
        // Ops are taken out from the top, so that the culprit keeps its users and is not dropped as dead.
        let fails_without = |&last: &usize| {
            let generate = || {
                remove_up_to(job, module, last);
                ptx::generate(job, module, machine);
            };
            isolate::run(generate).is_err_and(|death| !death.is_exhaustion())
        };
        origins.get(origins.partition_point(fails_without)).copied()
    })
    .ok()?
}

/// Replaces the instructions of the ops up to `last` by values that LLVM knows nothing of.
fn remove_up_to(job: &Job, module: &Module, last: usize) {
    let (context, all) = (module.get_context(), module.get_functions().flat_map(instructions).collect::<Vec<_>>());
    let (builder, nowhere) = (context.create_builder(), context.ptr_type(Default::default()).const_null());
    for instruction in all.into_iter().filter(|&instruction| origin(job, instruction).is_some_and(|at| at <= last)) {
        if instruction.is_terminator() || instruction.get_opcode() == InstructionOpcode::Phi {
            continue;
        }
        if instruction.get_first_use().is_some() {
            builder.position_before(&instruction);
            // SAFETY: the load has the type of the value that it replaces.
            unsafe {
                let old = instruction.as_value_ref();
                let load = sys::LLVMBuildLoad2(
                    builder.as_mut_ptr(),
                    sys::LLVMTypeOf(old),
                    nowhere.as_value_ref(),
                    c"".as_ptr(),
                );
                sys::LLVMSetVolatile(load, 1);
                sys::LLVMReplaceAllUsesWith(old, load);
            }
        }
        instruction.erase_from_basic_block();
    }
}
