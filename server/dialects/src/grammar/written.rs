//! Formats for the common ops and directives whose parsers are written in C++.
//!
//! They serve snippets and help, not verdicts, so rare clauses are left out. Beyond ODS's directives, `list(...)`
//! repeats with commas, `new(x)` defines a value, `name` is the op's own symbol, `any(x)` is any text, and `(...)!` is an
//! optional group that a snippet includes.

use crate::Op;

macro_rules! parameters {
    () => {
        "`(` list((new(arg) `` `:`)! type(arg) attr-dict) `)`"
    };
}

macro_rules! attributions {
    () => {
        concat!("(`workgroup` ", parameters!(), ")? (`private` ", parameters!(), ")?")
    };
}

macro_rules! linkage {
    () => {
        "oilist(`private` | `internal` | `external` | `linkonce` | `linkonce_odr` | `weak` | `weak_odr` | `extern_weak` | \
        `common` | `appending` | `available_externally`)"
    };
}

macro_rules! inputs_and_outputs {
    () => {
        "(`ins` `(` $inputs `:` type($inputs) `)`)! (`outs` `(` $outputs `:` type($outputs) `)`)!"
    };
}

pub fn format(op: &Op) -> Option<&'static str> {
    Some(match op.name.as_str() {
        "func.func" => concat!(
            "oilist(`private` | `public` | `nested`) name ",
            parameters!(),
            " (`->` type(results))? attr-dict-with-keyword ($body)!"
        ),
        "llvm.func" => {
            concat!(linkage!(), " name ", parameters!(), " (`->` type(result))? attr-dict-with-keyword ($body)!")
        }
        "gpu.func" => concat!(
            "name ",
            parameters!(),
            " (`->` type(results))? ",
            attributions!(),
            " (`kernel`)! attr-dict-with-keyword $body"
        ),
        "gpu.launch" => concat!(
            "custom<AsyncDependencies>($token, $asyncDependencies) \
            (`clusters` `(` new(cx) `,` new(cy) `,` new(cz) `)` `in` ` ` `(` new(sx) `=` $clusterSizeX `,` \
            new(sy) `=` $clusterSizeY `,` new(sz) `=` $clusterSizeZ `)`)? \
            `blocks` `(` new(bx) `,` new(by) `,` new(bz) `)` `in` ` ` `(` new(grid_x) `=` $gridSizeX `,` \
            new(grid_y) `=` $gridSizeY `,` new(grid_z) `=` $gridSizeZ `)` \
            `threads` `(` new(tx) `,` new(ty) `,` new(tz) `)` `in` ` ` `(` new(block_x) `=` $blockSizeX `,` \
            new(block_y) `=` $blockSizeY `,` new(block_z) `=` $blockSizeZ `)` \
            (`dynamic_shared_memory_size` $dynamicSharedMemorySize)? ",
            attributions!(),
            " $body attr-dict"
        ),
        "scf.for" => {
            "(`unsigned`)? new(i) `=` $lowerBound `to` $upperBound `step` $step \
            (`iter_args` `(` list(new(carried) `=` $initArgs) `)` `->` type(results))? (`:` type($step))? $region attr-dict"
        }
        "scf.if" => "$condition (`->` type(results))? $thenRegion (`else` $elseRegion)? attr-dict",
        "scf.while" => {
            "(` ` `(` list(new(carried) `=` $inits) `)`)! `:` functional-type() $before `do` $after attr-dict-with-keyword"
        }
        "scf.parallel" => {
            "` ` `(` list(new(i)) `)` `=` `(` $lowerBound `)` `to` ` ` `(` $upperBound `)` `step` ` ` `(` $step `)` \
            (`init` ` ` `(` $initVals `)` `->` type(results))? $region attr-dict"
        }
        "scf.forall" => {
            "` ` `(` list(new(i)) `)` (`=` `(` $dynamicLowerBound `)` `to` `(` $dynamicUpperBound `)` \
            `step` `(` $dynamicStep `)`):(`in` ` ` `(` $dynamicUpperBound `)`)? \
            (`shared_outs` `(` list(new(out) `=` $outputs) `)` `->` type(results))? $region attr-dict"
        }
        "scf.forall.in_parallel" => "$region attr-dict",
        "scf.execute_region" => "(`->` type(results))? (`no_inline`)? $region attr-dict",
        "affine.for" => {
            "new(i) `=` any(lowerBound) `to` any(upperBound) (`step` $step)? \
            (`iter_args` `(` list(new(carried) `=` $inits) `)` `->` type(results))? $region attr-dict"
        }
        "affine.if" => {
            "$condition `(` $dimensions `)` (`[` $symbols `]`)? (`->` type(results))? $thenRegion (`else` $elseRegion)? attr-dict"
        }
        "affine.load" => "$memref `[` any(indices) `]` attr-dict `:` type($memref)",
        "affine.store" => "$value `,` $memref `[` any(indices) `]` attr-dict `:` type($memref)",
        "affine.apply" | "affine.min" | "affine.max" => "$map `(` $dimensions `)` (`[` $symbols `]`)? attr-dict",
        "arith.constant" => "attr-dict $value (`:` type($result))!",
        "arith.select" => {
            "$condition `,` $true_value `,` $false_value attr-dict `:` (type($condition) `,`)? type($true_value)"
        }
        "llvm.icmp" | "llvm.fcmp" => "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)",
        "llvm.alloca" => "$arraySize `x` $elem_type attr-dict `:` functional-type()",
        "llvm.call" => {
            "($CConv)? ($TailCallKind)? $callee `(` $callee_operands `)` (`vararg` `(` type(callee) `)`)? attr-dict \
            `:` functional-type()"
        }
        "llvm.mlir.global" => concat!(
            linkage!(),
            " ($unnamed_addr)? (`constant`)? name `(` ($value)? `)` attr-dict (`:` $global_type)! ($initializer)?"
        ),
        "memref.global" => {
            "oilist(`\"private\"` | `\"public\"` | `\"nested\"`) (`constant`)? name `:` type(memref) \
            (`=` (`uninitialized`):($initial_value)?)? attr-dict"
        }
        "memref.transpose" => "$in any(permutation) attr-dict `:` type($in) `to` type(result)",
        "scf.reduce" => "(`(` $operands `:` type($operands) `)`)! list($reductions) attr-dict",
        "affine.vector_load" => "$memref `[` any(indices) `]` attr-dict `:` type($memref) `,` type($result)",
        "affine.vector_store" => "$value `,` $memref `[` any(indices) `]` attr-dict `:` type($memref) `,` type($value)",
        "vector.mask" => "$mask (`,` $passthru)? $maskRegion attr-dict `:` type($mask) (`->` type(results))!",
        "nvvm.mma.sync" => {
            "`A` `[` $operandA `]` `B` `[` $operandB `]` `C` `[` $operandC `]` attr-dict `:` functional-type()"
        }
        "linalg.map" => concat!(
            "`ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $init `:` type($init) `)` ",
            parameters!(),
            " $mapper"
        ),
        "vector.transfer_read" => {
            "$base `[` $indices `]` `,` $padding (`,` $mask)? attr-dict `:` type($base) `,` type($vector)"
        }
        "vector.transfer_write" => {
            "$valueToStore `,` $base `[` $indices `]` (`,` $mask)? attr-dict `:` type($valueToStore) `,` type($base)"
        }
        "vector.contract" => {
            "any(maps) $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs) `,` type($rhs) `into` type($acc)"
        }
        "vector.outerproduct" => "$lhs `,` $rhs (`,` $acc)? attr-dict `:` type($lhs) `,` type($rhs)",
        "linalg.generic" => concat!(
            "(` ` `{` `indexing_maps` `=` `[` any(maps) `]` `,` `iterator_types` `=` `[` any(iterators) `]` `}`):(any(attributes))! ",
            inputs_and_outputs!(),
            " (`attrs` `=` attr-dict)? $region (`->` type(results))?"
        ),
        "linalg.yield" => "($values `:` type($values))!",
        "linalg.transpose" => {
            "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)` `permutation` `=` $permutation attr-dict"
        }
        "linalg.broadcast" => {
            "`ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)` `dimensions` `=` $dimensions attr-dict"
        }
        "linalg.reduce" => concat!(
            "`ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $inits `:` type($inits) `)` `dimensions` `=` $dimensions ",
            parameters!(),
            " $combiner"
        ),
        name if name.starts_with("linalg.")
            && op.operands.iter().map(|field| &field.name).eq(["inputs", "outputs"]) =>
        {
            concat!(
                "attr-dict (`indexing_maps` `=` any(maps))? ",
                inputs_and_outputs!(),
                " attr-dict (`->` type(results))?"
            )
        }
        _ => return None,
    })
}

/// The format that `custom<name>(arguments)` stands for.
pub fn directive(name: &str, arguments: &str) -> Option<&'static str> {
    Some(match name {
        "AsyncDependencies" => "(`async`)? (`[` $1 `]`)?",
        "DynamicIndexList" if arguments.contains("Paren") => "` ` `(` $0 `)`",
        "DynamicIndexList" => "`[` $0 `]`",
        "GEPIndices" => "$0",
        "AllReduceOperation" => "($0)!",
        "LaunchDimType" => "(`:` type($0))?",
        "LaunchFuncOperands" => "(`args` `(` list($0 `:` type($0)) `)`)!",
        "InsertExtractValueElementType" | "ShuffleType" | "InferType" => "",
        _ => return None,
    })
}
