use serde_json::{Value, json};

use super::{each, open, slice};
use crate::support::{Client, apply, check, requests};

const AROUND: &str = "#map = affine_map<(d0) -> (d0)>
!row = memref<8xi32>
memref.global @table : memref<4xf32>
func.func private @helper(f32, index) -> i32
gpu.module @dev { gpu.func @kernel(%p: i32, %q: memref<4xf32>) kernel { gpu.return } }
func.func @f(%v: f32, %n: i32, %m: memref<4xf32>, %i: index, %d: f64, %ptr: !llvm.ptr<3>) -> f64 {
  %pair:2 = gpu.shuffle xor %v, %n, %n : f32
  %made = acme.make %n {size = 3} : (i32) -> !acme.thing
  scf.if %pair#1 { %hidden = arith.constant 1 : i32 }
  %broken = arith.mu
  LINE
  %later = arith.constant 1 : i32
  cf.br ^exit
^exit:
  return %d : f64
^other(%k: i32):
  return %d : f64
}
";

fn complete(client: &mut Client, line: &str) -> (String, Value) {
    let (text, cursor) = open(client, &AROUND.replace("LINE", line));
    (text, client.at("completion", cursor)["items"].take())
}

#[test]
fn the_best_completions_come_first() {
    let launch = "gpu.launch_func @dev::@kernel blocks in (%i, %i, %i) threads in (%i, %i, %i)";
    let mut client = Client::start();
    for (line, first) in [
        ("%x = arith.mu‸", "arith.mulf arith.muli"),
        ("%x = \"arith.mu‸", "arith.mulf"),
        ("%x = addf‸", "arith.addf"),
        ("%x = nvg‸", "nvgpu"),
        ("ret‸", "return"),
        ("%x = acme.‸", "acme.make"),
        ("%x = gpu.‸", "gpu.func gpu.module gpu.return gpu.shuffle"),
        ("scf.if %b { gpu.thr‸ }", "gpu.thread_id"),
        ("llvm.mlir.global int‸", "internal"),
        (&format!("{launch}\n  ar‸"), "args"),
        ("%x = arith.select %pair#1, %d, %d : i1, ‸", "f64"),
        ("%x = call @helper(%v, %i) : (f32, ‸", "index"),
        ("%x = call @helper(%v, %i) : (f32, index) -> ‸", "i32"),
        ("%x = scf.for %j = %i to %i step %i iter_args(%sum = %d) -> (‸", "f64"),
        ("%x = acme.use : !acme.ptr<bf‸>", "bf16"),
        ("%x = linalg.generic {indexing_maps = [‸]}", "#map affine_map"),
        ("%x = affine.apply affine_map<(row)[s0] -> (‸", "row s0 floordiv"),
        ("gpu.module @m [‸]", "#nvvm.target"),
        ("gpu.barrier loc(un‸)", "unknown"),
        ("%x = arith.addf ‸", "%pair#0 %v %d"),
        ("%x = arith.addf %d, %‸", "%d"),
        ("%x = arith.addf %‸, %d : f64", "%d"),
        ("%x = memref.load ‸", "%m"),
        ("%x = memref.load %m[%‸] : memref<4xf32>", "%i"),
        ("%x = llvm.load %‸", "%ptr"),
        ("%x = \"arith.select\"(%‸", "%pair#1"),
        ("%x = call @helper(%v, %‸", "%i"),
        (&format!("{launch} args(%n : i32, %‸"), "%m"),
        ("cf.br ^other(%‸", "%n"),
        ("return %‸", "%d"),
        ("scf.for %j = ‸", "%n %i"),
        ("scf.for %j = %i to %i step %i { %w = memref.load %m[%‸] }", "%j %i"),
        ("%x = arith.addi %pair#‸", "%pair#0 %pair#1"),
        ("%x = call @h‸", "@helper"),
        ("%x = memref.get_global @‸", "@table"),
        ("gpu.launch_func @‸", "@dev::@kernel"),
        ("gpu.launch_func @dev::@‸", "@kernel"),
        (&format!("{launch} a‸"), "args"),
        ("cf.br ^‸", "^exit ^other"),
        ("%x = affine.apply #‸", "#map"),
        ("%x = memref.alloc() : !‸", "!row"),
        ("%x = memref.alloc() : !gpu.as‸", "!gpu.async.token"),
        ("%x = acme.use %made : !acme.‸", "!acme.thing"),
        ("%x = memref.load %m[%i] : ‸", "memref<4xf32>"),
        ("%x = memref.alloc() : memref<?x4xb‸>", "bf16"),
        ("%x = memref.alloc() : memref<4xf32, #gpu.address_space<‸", "global workgroup private"),
        ("%x = memref.alloc() {‸", "alignment"),
        ("%x = linalg.generic {‸", "indexing_maps iterator_types"),
        ("%x = linalg.generic {iterator_types = [\"‸", "parallel reduction"),
        ("%x = acme.make %n {‸}", "size"),
        ("%x = arith.addf %v, %v fastmath<nnan, ni‸> : f32", "ninf"),
        ("%x = llvm.icmp ‸", "\"eq\""),
        ("%x = nvvm.clusterlaunchcontrol.query.cancel query = ‸", "is_canceled get_first_cta_id_x"),
        ("%x = \"gpu.thread_id\"() <{dimension = #gpu<dim ‸", "x y z"),
        ("gpu.module @m [#nvvm.target<chip = \"sm_9‸\">] {}", "sm_90 sm_90a"),
        ("gpu.module @m [#nvvm.target<chip = \"sm_90\", f‸", "features"),
    ] {
        let labels = each(&complete(&mut client, line).1, "label");
        assert_eq!(labels[..first.split(' ').count().min(labels.len())].join(" "), first, "{line}");
    }
}

#[test]
fn only_what_is_in_scope_is_offered() {
    let mut client = Client::start();
    let (_, items) = complete(&mut client, "%own = acme.use %‸");
    assert_eq!(each(&items, "label").join(" "), "%broken %made %pair#0 %pair#1 %v %n %m %i %d %ptr");
    assert_eq!(each(&items, "detail")[..5], ["", "!acme.thing", "f32", "i1", "f32"]);
    for line in ["// arith.‸", "%ne‸w = arith.constant 1 : i32", "gpu.printf \"a‸\""] {
        assert_eq!(each(&complete(&mut client, line).1, "label"), [] as [&str; 0], "{line}");
    }
}

#[test]
fn a_far_value_is_found_and_the_reply_stays_small() {
    let body: String = (0..3000).map(|number| format!("  %v{number} = arith.constant {number} : i32\n")).collect();
    let mut client = Client::start();
    for (typed, wanted) in [("%", "%first"), ("%v1", "%v1")] {
        let (_, cursor) = open(&mut client, &format!("func.func @f(%first: i32) {{\n{body}  acme.use {typed}‸\n}}"));
        let labels = each(&client.at("completion", cursor)["items"], "label");
        assert!(labels.len() <= 250 && labels.contains(&wanted.into()), "{labels:?}");
    }
}

#[test]
fn the_middle_of_a_word_replaces_the_word_and_brings_no_snippet() {
    let mut client = Client::with_capabilities(
        json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}),
    );
    let (text, items) = complete(&mut client, "%x = arith.mu‸ddf %v, %v : f32");
    assert!(apply(&text, &json!([items[0]["textEdit"]])).contains("%x = arith.mulf %v, %v : f32"));
    let (text, items) =
        complete(&mut Client::with_capabilities(requests::of_editor()), "%x = arith.mu‸ddf %v, %v : f32");
    assert_eq!(["insert", "replace"].map(|own| slice(&text, &items[0]["textEdit"][own])), ["arith.mu", "arith.muddf"]);
}

#[test]
fn snippets_follow_the_format_and_docs_come_on_demand() {
    let mut client = Client::with_capabilities(requests::of_editor());
    for (op, snippet, filled) in [
        ("arith.addf", "arith.addf ${1:%lhs}, ${2:%rhs} : ${3:type}", "%v %v f32"),
        (
            "llvm.extractvalue",
            "llvm.extractvalue ${1:%container}[${2:position}] : ${3:type}",
            "%s 0 !llvm.struct<(i8)>",
        ),
        (
            "nvvm.mbarrier.init",
            "nvvm.mbarrier.init ${1:%addr}, ${2:%count} : ${3:type}, ${4:type}",
            "%p %n !llvm.ptr i32",
        ),
        (
            "gpu.subgroup_mma_load_matrix",
            "gpu.subgroup_mma_load_matrix ${1:%srcMemref}[${2:%indices}] {leadDimension = ${3:value}\\} : ${4:type} -> ${5:type}",
            "%m %i 4:index memref<4xf32> !gpu.mma_matrix<16x16xf32,\"COp\">",
        ),
        ("gpu.thread_id", "gpu.thread_id ${1|x,y,z|}", "y"),
        ("memref.load", "memref.load ${1:%memref}[${2:%indices}] : ${3:type}", "%m %i memref<4xf32>"),
        (
            "llvm.icmp",
            "llvm.icmp \"${1|eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge|}\" ${2:%lhs}, ${3:%rhs} : ${4:type}",
            "ne %i %i i32",
        ),
        (
            "scf.for",
            "scf.for %${1:i} = ${2:%lowerBound} to ${3:%upperBound} step ${4:%step} {\n  $0\n\\}",
            "j %i %i %i",
        ),
    ] {
        let item = complete(&mut client, &format!("{op}‸")).1[0].take();
        assert_eq!((&item["textEdit"]["newText"], &item["insertTextFormat"]), (&json!(snippet), &json!(2)));
        let mut parts = snippet.split("${");
        let start = parts.next().unwrap().to_owned();
        let line = parts
            .zip(filled.split(' '))
            .fold(start, |line, (part, value)| line + value + part.split_once('}').unwrap().1);
        let index = if op == "llvm.icmp" { "i32" } else { "index" };
        let line = line.replace("$0", "").replace("\\}", "}");
        assert_eq!(
            check(&format!(
                "func.func @f(%v: f32, %m: memref<4xf32>, %i: {index}, %s: !llvm.struct<(i8)>, %p: !llvm.ptr, %n: i32) {{\n{line}\nreturn }}"
            )),
            [] as [Value; 0]
        );
        assert!(item["documentation"].is_null());
        assert!(
            client.request("completionItem/resolve", item)["documentation"]["value"].as_str().unwrap().contains(op)
        );
    }
    assert_eq!(complete(&mut Client::start(), "arith.addf‸").1[0]["textEdit"]["newText"], "arith.addf");
}

#[test]
fn signature_help_marks_the_part_at_the_cursor() {
    let mut client = Client::start();
    for (line, start, active) in [
        ("%x = arith.addf %v, ‸", "arith.addf %lhs, %rhs", "%rhs"),
        ("%x, %y = gpu.shuffle xor %v, %n‸, %n : f32", "gpu.shuffle mode %value", "%offset"),
        ("memref.store %v, %m[%i] : ‸", "memref.store %value, %memref[", "type(memref)"),
        ("scf.for %j = %i to ‸", "scf.for", "%upperBound"),
        ("%x = \"memref.load\"(%m, ‸", "\"memref.load\"(%memref, %indices…)", "%indices…"),
        ("%x = call @helper(%v, ‸", "@helper(f32, index) -> i32", "index"),
        ("%x = acme.call @helper(‸)", "@helper(f32, index) -> i32", "f32"),
        ("gpu.launch_func @dev::@kernel blocks in (%i, ‸", "gpu.launch_func", "%gridSizeY"),
        ("gpu.launch_func @dev::@kernel args(%n : tuple<i8, i8>, ‸", "@kernel(%p: i32, %q", "%q: memref<4xf32>"),
        ("cf.br ^other(‸", "^other(%k: i32)", "%k: i32"),
    ] {
        let (_, cursor) = open(&mut client, &AROUND.replace("LINE", line));
        let help = client.at("signatureHelp", cursor);
        let signature = &help["signatures"][0];
        assert!(signature["label"].as_str().unwrap().starts_with(start), "{help}");
        assert_eq!(
            signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"],
            active,
            "{line}"
        );
    }
}
