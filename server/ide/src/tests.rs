//! Features without MLIR. In fixtures `‸` is the cursor and `«»` marks an expected range.

use analysis::{Document, Judge, Oracle, SourceLocation, Target, Worker};
use syntax::TextRange;

use crate::OutlineEntry;

struct Fixture {
    document: Document,
    cursor: usize,
    marked: Vec<TextRange>,
}

fn fixture(marked_up: &str) -> Fixture {
    let (mut text, mut cursor, mut marked) = (String::new(), 0, Vec::new());
    for letter in marked_up.chars() {
        match letter {
            '‸' => cursor = text.len(),
            '«' => marked.push(TextRange::empty(text.len())),
            '»' => marked.last_mut().unwrap().end = text.len(),
            _ => text.push(letter),
        }
    }
    Fixture { document: Document::new(text), cursor, marked }
}

#[track_caller]
fn check_definition(text: &str) {
    let Fixture { document, cursor, marked } = fixture(text);
    assert_eq!(
        crate::definition(&document, cursor).first().cloned(),
        marked.first().copied().map(Target::Here),
        "{text}"
    );
}

#[track_caller]
fn check_references(text: &str) {
    let Fixture { document, cursor, marked } = fixture(text);
    assert_eq!(crate::references(&document, cursor, true), marked, "{text}");
}

fn hover(text: &str) -> String {
    let Fixture { document, cursor, .. } = fixture(text);
    crate::hover(&document, cursor).unwrap().markdown(None)
}

#[track_caller]
fn check_hover(text: &str, parts: &[&str]) {
    let page = hover(text);
    for part in parts {
        assert!(page.contains(part), "no {part:?} in:\n{page}");
    }
}

#[test]
fn definitions_of_symbols() {
    check_definition("func.func private «@f»()\nfunc.func @g() { call @‸f() : () -> () }");
    check_definition("func.func private «@\"f\"»()\nfunc.func @g() { call @‸f() : () -> () }");
    check_definition("\"func.func\"() <{sym_name = «\"f\"»}> ({}) : () -> ()\na.use @‸f::@g");
    check_definition("func.func @k()\ngpu.module @m {\n gpu.func «@k»() }\nfunc.func @h() { gpu.launch_func @m::@‸k }");
    check_definition("gpu.module «@m» {\n gpu.func @k() }\nfunc.func @h() { gpu.launch_func @‸m::@k }");
    check_definition("func.func @f()\nmodule {\n func.func «@f»()\n func.func @g() { call @‸f() } }");
    check_definition("acme.unit @u {\n acme.func «@f»() {\n}\n}\nfunc.func @g() { acme.call @u::@‸f() }");
    check_definition("func.func @f()\n// -----\nfunc.func @g() { call @‸f() }");
}

#[test]
fn definitions_of_arguments() {
    check_definition("a.f @f(«%x»: i8) {\n  omp.task allocate(%x : i8 -> %‸x : i8) {\n  a.b }\n}");
    check_definition("a.f @f(%x: i8) {\n  omp.target map(%x -> «%x» : i8) {\n  a.b %‸x }\n}");
    check_definition("a.m {\n  spirv.func @declared(«%‸x» : i8)\n}");
}

#[test]
fn definitions_of_aliases_and_module_values() {
    check_definition("«!t» = i32\nfunc.func private @f(memref<4x‸!t>)");
    check_definition("func.func private @f() loc(#‸late)\n«#late» = loc(\"a.py\":1:2)");
    check_definition("«%top» = acme.make\nacme.region {\n  acme.use %‸top\n}");
    check_definition("a.f {\n  «%p»:2 = a.pair\n  a.use %p#‸1\n}");
}

#[test]
fn a_location_leads_to_its_source() {
    let aliases = "\n#a = loc(\"k.py\":3:4)\n#b = loc(callsite(#a at #c))\n#c = loc(\"main.py\":9:1)\n#d = loc(#d)";
    let source = |text: &str| {
        let Fixture { document, cursor, .. } = fixture(&format!("{text}{aliases}"));
        crate::definition(&document, cursor).first().cloned()
    };
    let expected = Some(Target::Elsewhere(SourceLocation { path: "k.py".into(), line: 3, column: 4 }));
    for text in ["a.b l‸oc(#b)", "a.b loc(\"k.‸py\":3:4)", "a.b loc(\"k.py\":3:‸4)", "a.b ‸loc(\"name\"(\"k.py\":3:4))"]
    {
        assert_eq!(source(text), expected, "{text}");
    }
    assert_eq!(source("a.b ‸loc(#d)"), None);
    assert_eq!(source("a.b ‸loc(unknown)"), None);
}

#[test]
fn references_respect_scopes() {
    check_references("func.func @a(«%x»: i32) { a.use «%‸x», «%x» }\nfunc.func @b(%x: i32) { a.use %x }");
    check_references("a.f {\n  cf.br «^‸b»\n«^b»:\n  cf.br «^b»\n}");
    check_references("gpu.module @m {\n gpu.func «@‸k»() }\nfunc.func @k() { gpu.launch_func @m::«@k» }");
    check_references("«#‸m» = 1\na.b {x = «#m»}\n// -----\n#m = 2\na.b {x = #m}");
}

#[test]
fn the_outline_nests_and_survives_broken_code() {
    fn describe(entries: &[OutlineEntry]) -> String {
        let one = |entry: &OutlineEntry| match &entry.children[..] {
            [] => entry.name.clone(),
            children => format!("{}[{}]", entry.name, describe(children)),
        };
        entries.iter().map(one).collect::<Vec<_>>().join(" ")
    }
    let text =
        "!t = i32\n#l = loc(unknown)\nmodule {\n  gpu.module @m {\n    gpu.func @k() {\n      scf.if %c {\n    }\n  }
  func.func @f() {\n    cf.br ^b\n  ^b:\n    %x = arith.mu\n  }\n  acme.func @g() {\n    acme.call @f()\n  }\n}
// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @h()";
    assert_eq!(describe(&crate::outline(&fixture(text).document)), "!t module[@m[@k] @f[^b] @g] After CSE (cse)[@h]");
}

#[test]
fn hover_on_ops_needs_no_worker() {
    check_hover("%m = nvvm.‸mapa %p,", &["sm_90", "Constraints", "address space 7", "rank in the cluster"]);
    check_hover("func.func @f() {\n  ‸return\n}", &["`func.return`"]);
    check_hover("nvvm.‸wgmma.fence.aligned", &["Needs sm_90a."]);
    check_hover("%r = nvvm.‸read.ptx.sreg.cluster.ctaid.y : i32", &["index in its cluster, along y", "sm_90"]);
    check_hover("acme.‸thing", &["not part of MLIR 22"]);
}

#[test]
fn hover_on_types_attributes_and_keywords() {
    check_hover("!e = f16\na.b : ‸memref<32x!e, 3>", &["memref<32xf16, 3>", "shared (3)", "64 bytes"]);
    check_hover("a.b : !llvm.ptr<‸7>", &["shared cluster (7)", "8 bytes"]);
    check_hover("a.b : tensor<4x8x‸f64>", &["8 bytes", "64-bit"]);
    check_hover("a.b : memref<4xf32, #gpu.address_space<‸private>>", &["local (5)", "`workgroup`"]);
    check_hover("a.b : !nvgpu.tensormap.descriptor<swizzle = ‸swizzle_64b>", &["`swizzle_128b`"]);
    check_hover("gpu.module @m [#nvvm.‸target<chip = \"sm_90\">] {\n}", &["`chip`", "NVIDIA"]);
    check_hover("%t = gpu.thread_id ‸y", &["`dimension`", "`x`, `y`, `z`"]);
    check_hover("nvvm.clusterlaunchcontrol.try.cancel ‸multicast, %a, %b", &["each CTA"]);
}

#[test]
fn hover_on_names() {
    check_hover("a.f {\n  cf.br ‸^b\n^b(%x: i8):\n}", &["^b(%x: i8):", "line 3", "1 branch."]);
    check_hover("!t = i8\na.f {\n^b(%x: !t):\n  a.use ‸%x\n}", &["%x : i8", "Argument of `^b`"]);
    check_hover("func.func @f(%a: i8) {\n  call ‸@f(%a)\n}", &["func.func @f(%a: i8)\n```"]);
}

#[test]
fn the_users_text_stays_code() {
    let page = hover("func.func ‸@\"```[x](command:evil)\"() {\n}");
    assert!(page.starts_with("````mlir\n"), "{page}");
    check_hover("a.b ‸loc(\"`[x](command:evil)\":1:1)", &["`` `[x](command:evil):1:1 ``"]);
}

#[test]
fn hovers_are_short() {
    let doubling: String = (1..60).map(|level| format!("!t{level} = tuple<!t{0}, !t{0}>\n", level - 1)).collect();
    assert!(hover(&format!("!t0 = i8\n{doubling}a.b : ‸tuple<!t59>")).len() < 10_000);
    assert!(hover(&format!("‸#w = dense<\"0x{}\">", "AB".repeat(100_000))).len() < 10_000);
    for op in dialects::names().flat_map(|name| dialects::dialect(name).unwrap().ops.values()) {
        let page = hover(&format!("‸{}", op.name));
        assert!(page.contains(&op.name) && page.len() < 10_000, "{}", op.name);
    }
}

struct NoWorker;

impl Worker for NoWorker {
    fn ask(&mut self, _: &ir::Request) -> Result<ir::Response, ir::Failure> {
        Err(ir::Failure::Cancelled)
    }

    fn is_cancelled(&self) -> bool {
        true
    }
}

#[test]
fn every_feature_stays_inside_any_prefix_of_a_file() {
    let text = include_str!("../../../examples/cluster_mapa_ring.mlir");
    let (mut random, judge) = (fastrand::Rng::with_seed(7), Judge::default());
    let oracle = &mut Oracle { judge: &judge, worker: &mut NoWorker };
    for _ in 0..30 {
        let end = random.usize(..=text.len());
        let document = Document::new(text[random.usize(..=end / 4)..end].into());
        let whole = TextRange::new(0, document.rope().len_bytes());
        let mut ranges: Vec<_> = crate::outline(&document).iter().map(|entry| entry.range).collect();
        ranges.extend(crate::folds(&document).iter().map(|fold| fold.range));
        ranges.extend(crate::hints(&document, whole, oracle).iter().map(|hint| TextRange::empty(hint.offset)));
        for offset in 0..=whole.end {
            let line = TextRange::empty(offset);
            ranges.extend(crate::references(&document, offset, true));
            ranges.extend(crate::hover(&document, offset).map(|hover| hover.range));
            ranges.extend(crate::completions(&document, offset, oracle).map(|found| found.replaces));
            ranges.extend(crate::selection_ranges(&document, offset));
            ranges.extend(crate::outgoing_calls(&document, offset).into_iter().flat_map(|(_, calls)| calls));
            let edits = crate::rename(&document, offset, "fresh").unwrap_or_default().into_iter();
            let edits =
                edits.chain(crate::format(&document, line).edits).chain(crate::format_on_type(&document, offset));
            ranges.extend(edits.map(|(range, _)| range));
            let help = crate::signature_help(&document, offset).unwrap_or_default();
            assert!(help.parameters.iter().all(|(range, _)| help.label.get(range.clone()).is_some()));
        }
        assert!(ranges.iter().all(|range| range.start <= range.end && range.end <= whole.end));
    }
}
