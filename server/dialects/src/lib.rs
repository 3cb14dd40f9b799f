//! The catalogue of the dialects in MLIR 22, built from their `.td` files, and of those that a project adds.
//!
//! The manual text in it is the LLVM Project's, under Apache-2.0 WITH LLVM-exception; see `NOTICE`.

pub mod address_space;
mod catalogue;
pub mod features;
pub mod grammar;
mod notes;
pub mod type_text;

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

pub use catalogue::{Catalogue, Irdl};
pub use notes::note;
pub use ods::{Chips, Definition, Dialect, Enum, EnumCase, Field, Multiplicity, Op, Source};

/// A dialect that is decoded on first use, so that start-up pays for none of them.
struct Stored {
    name: &'static str,
    bytes: &'static [u8],
    decoded: OnceLock<Dialect>,
}

impl Stored {
    const fn new(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes, decoded: OnceLock::new() }
    }
}

include!(concat!(env!("OUT_DIR"), "/dialects.rs"));

fn stored(name: &str) -> Option<&'static Stored> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Stored>> =
        LazyLock::new(|| DIALECTS.iter().map(|own| (own.name, own)).collect());
    BY_NAME.get(name).copied()
}

/// MLIR's own `.td` files, each with the name that includes it.
pub fn upstream_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    static FILES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));
    FILES.iter().copied()
}

pub fn upstream_file(name: &str) -> Option<&'static str> {
    upstream_files().find(|file| file.0 == name).map(|file| file.1)
}

/// The dialects of MLIR 22. The functions below know only these; a [`Catalogue`] knows a project's too.
pub fn names() -> impl Iterator<Item = &'static str> {
    DIALECTS.iter().map(|stored| stored.name)
}

pub fn is_known(name: &str) -> bool {
    stored(name).is_some()
}

pub fn dialect(name: &str) -> Option<&'static Dialect> {
    let stored = stored(name)?;
    Some(stored.decoded.get_or_init(|| postcard::from_bytes(stored.bytes).expect("the build script encoded it")))
}

/// The `dialect` of `dialect.op`.
pub fn prefix_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(prefix, _)| prefix)
}

pub fn op(name: &str) -> Option<&'static Op> {
    Catalogue::upstream().op(name)
}

pub fn definition(written: &str) -> Option<(&'static Dialect, &'static Definition)> {
    Catalogue::upstream().definition(written)
}

/// The width of `i32`, `si8` or `ui64`.
pub fn integer_width(keyword: &str) -> Option<u64> {
    keyword.strip_prefix(['s', 'u']).unwrap_or(keyword).strip_prefix('i')?.parse().ok()
}

/// Whether a built-in type starts with this word.
pub fn is_builtin_type(keyword: &str) -> bool {
    matches!(keyword, "complex" | "index" | "memref" | "none" | "tensor" | "tuple" | "vector")
        || type_text::scalar_bits(keyword).is_some()
}

fn builtin_definition(keyword: &str) -> Option<(&'static Dialect, &'static Definition)> {
    let builtin = dialect("builtin")?;
    let definition = match keyword {
        "affine_map" => builtin.attributes.get("affine_map"),
        "affine_set" => builtin.attributes.get("integer_set"),
        "array" => builtin.attributes.get("dense_array"),
        "dense" => builtin.attributes.get("dense_int_or_fp_elements"),
        "dense_resource" => builtin.attributes.get("dense_resource_elements"),
        "sparse" => builtin.attributes.get("sparse_elements"),
        "strided" => builtin.attributes.get("strided_layout"),
        "unit" => builtin.attributes.get("unit"),
        "callsite" => builtin.attributes.get("call_site_loc"),
        "fused" => builtin.attributes.get("fused_loc"),
        "function" | "integer" | "opaque" => None,
        _ if integer_width(keyword).is_some() => builtin.types.get("integer"),
        _ => builtin.types.get(keyword),
    };
    Some((builtin, definition?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_operands_attributes_and_enums() {
        let shuffle = op("gpu.shuffle").unwrap();
        let names = |fields: &'static [Field]| fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>();
        assert_eq!(names(&shuffle.operands), ["value", "offset", "width"]);
        assert_eq!(names(&shuffle.results), ["shuffleResult", "valid"]);
        let modes = &dialect("gpu").unwrap().enums[shuffle.attributes[0].enumeration.as_ref().unwrap()];
        assert_eq!(modes.cases.iter().map(|case| &case.keyword).collect::<Vec<_>>(), ["xor", "up", "down", "idx"]);
        assert!(shuffle.description.starts_with("The \"shuffle\" op"));
    }

    #[test]
    fn reads_traits() {
        assert_eq!(op("nvvm.mapa").unwrap().chips, Some(Chips::From(90)));
        assert_eq!(op("nvvm.wgmma.fence.aligned").unwrap().chips, Some(Chips::ArchSpecific(vec![90])));
        for name in ["func.func", "gpu.func", "llvm.func", "memref.global", "llvm.mlir.global", "gpu.module"] {
            assert!(op(name).unwrap().defines_symbol, "{name}");
        }
        assert!(!op("gpu.launch_func").unwrap().defines_symbol);
        assert!(op("spirv.module").unwrap().is_symbol_table);
    }

    #[test]
    fn finds_types_and_attributes() {
        let keywords = "memref tensor vector index f32 bf16 f8E4M3FN ui8 complex affine_map affine_set array dense \
                        dense_resource sparse strided unit callsite fused !llvm.ptr #gpu.address_space #nvvm.target";
        for written in keywords.split_whitespace() {
            assert!(definition(written).is_some(), "{written}");
        }
        assert!(definition("iter_args").is_none());
    }
}
