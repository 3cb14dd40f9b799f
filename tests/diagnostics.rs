//! What is reported, and where. In a fixture `«»` marks the range of each diagnostic, and there must be no others.

use crate::support::check;

/// Each of `expected` is a code, a colon, and part of the message.
#[track_caller]
fn check_marked(marked_up: &str, expected: &[&str]) {
    let text = marked_up.replace(['«', '»'], "");
    let found = check(&text);
    let mut lines: Vec<Vec<char>> = text.split('\n').map(|line| line.chars().collect()).collect();
    for diagnostic in found.iter().rev() {
        for (line, column, mark) in [("end_line", "end_column", '»'), ("line", "column", '«')] {
            let index = |field: &str| diagnostic[field].as_u64().unwrap() as usize - 1;
            lines[index(line)].insert(index(column), mark);
        }
    }
    assert_eq!(lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"), marked_up, "{found:#?}");
    assert_eq!(found.len(), expected.len());
    for (diagnostic, expected) in found.iter().zip(expected) {
        let (code, part) = expected.split_once(": ").unwrap();
        assert!(diagnostic["code"] == code && diagnostic["message"].as_str().unwrap().contains(part), "{diagnostic:#}");
    }
}

#[test]
fn independent_errors_in_one_function_are_all_reported() {
    check_marked(
        "func.func @f(%a: i32, %x: f32) -> i32 {
  %b = «arith.adi» %a, %a : i32
  %c = arith.addf «%b», %a : i32
  %total = arith.addi %c, «%x» : i32
  %e = arith.muli «%totl», %total : i32
  «return» %x : f32
}",
        &[
            "syntax: did you mean 'arith.addi'",
            "verifier: operand #0 (%b) must be floating-point-like",
            "syntax: use of value '%x' expects different type",
            "syntax: did you mean '%total'?",
            "verifier: doesn't match function result type",
        ],
    );
}

#[test]
fn a_half_typed_op_is_blamed_and_not_the_next() {
    check_marked(
        "func.func @f(%a: i32) {\n  %b = «arith.addi %a,»\n  %c = arith.muli %b, %b : i32\n  return\n}",
        &["syntax: expected"],
    );
    check_marked("func.func @f(%a: i32) {\n  %b = arith.addi %a, %a «:»\n  return\n}", &["syntax: expected"]);
    check_marked("func.func @f() {\n  «%b»\n  return\n}", &["syntax: expected '='"]);
}

#[test]
fn a_broken_op_causes_no_errors_in_its_body_or_its_users() {
    check_marked(
        "func.func @f(%n: index, %m: memref<4xf32>) -> f32 {
  %r = affine.for %i = 0 «too» 4 iter_args(%s = %n) -> f32 {
    %v = affine.load %m[%i] : memref<4xf32>
    %w = arith.addi «%v», %v : f32
    affine.yield %w : f32
  }
  return %r : f32
}",
        &["syntax: expected 'to'", "verifier: must be signless"],
    );
}

#[test]
fn a_broken_signature_alias_or_module_is_reported_once() {
    let caller = "func.func @g(%a: i32) {\n  call @f(%a) : (i32) -> ()\n  return\n}";
    check_marked(&format!("func.func @f(%a: «i3x») {{\n  return\n}}\n{caller}"), &["syntax: expected"]);
    check_marked("!t = memref<«f33»>\n!u = tuple<!t>\nfunc.func private @f(!u)", &["syntax: expected"]);
    check_marked("«gpu.module» @m [1] {\n  gpu.func @k() kernel {\n    gpu.return\n  }\n}", &["verifier: targets"]);
}

#[test]
fn a_stray_character_is_named() {
    check_marked(
        "func.func @f() {\n  %a = arith.constant 1 : i32\n«\u{a0}» return\n}",
        &["syntax: unexpected character U+00A0"],
    );
    check_marked("func.func @f() {\n  gpu.printf «\"open»\n  return\n}", &["syntax: in string literal"]);
}

#[test]
fn braces() {
    let next = "func.func @next() {\n  return\n}";
    check_marked(
        &format!("func.func @f(%c: i1) {{\n  scf.if %c «{{»\n  return\n}}\n{next}"),
        &["syntax: never closed"],
    );
    check_marked(&format!("func.func @f() {{\n  «return»\n{next}"), &["syntax: never closed"]);
    check_marked(&format!("{next}\n«}}»\n{}", next.replace("next", "last")), &["syntax: closes nothing"]);
    check_marked("module {\n  func.func private @f(«)»\n", &["syntax: never closed"]);
}

#[test]
fn misspelt_names_get_suggestions() {
    check_marked("%a = «arth.constant» 1 : i32", &["syntax: did you mean 'arith.constant'?"]);
    check_marked("func.func @f() {\n  «retrun»\n}", &["syntax: did you mean 'return'?"]);
    check_marked("func.func @f() {\n  cf.br «^exti»\n^exit:\n  return\n}", &["syntax: did you mean '^exit'?"]);
    check_marked("!tile = i32\nfunc.func private @f(«!tiel»)", &["syntax: did you mean '!tile'?"]);
    check_marked("func.func @main() {\n  call «@mian»() : () -> ()\n  return\n}", &["verifier: did you mean '@main'?"]);
    check_marked("«nvvm.mbarrier.inval.shared» %p", &["syntax: did you mean 'nvvm.mbarrier.inval'?"]);
}

#[test]
fn a_foreign_dialect_gets_one_hint_and_hides_no_other_error() {
    check_marked(
        r#"#layout = #«tpu».tiled<8>
func.func @f(%m: memref<8xf32, #layout>, %i: i32) -> f32 {
  %v = tpu.load %m {
    tpu.inner %i
  }
  "tpu.barrier"() : () -> ()
  call @g() : () -> ()
  return %v : f32
}
tpu.func @g() {
}
func.func @h(%i: i32) {
  %v = tpu.make
  %w = arith.addf «%v», %i : i32
  return
}"#,
        &["unknown-dialect: 'tpu'", "verifier: must be floating-point-like"],
    );
    check_marked("{-# dialect_resources: { «acme»: { flag: true } } #-}", &["unknown-dialect: 'acme'"]);
}

#[test]
fn errors_that_take_two_items() {
    check_marked("func.func private @f()\n«func.func» private @f()", &["verifier: redefinition of symbol"]);
    check_marked("#a = 1\n«#a» = 2", &["syntax: redefinition"]);
    check_marked("func.func private @f(«!late»)\n!late = i32", &["syntax: undefined symbol alias"]);
    check_marked(
        "%c = arith.constant 1 : i32\nfunc.func @f() -> i32 {\n  «return» %c : i32\n}",
        &["verifier: using value defined outside the region"],
    );
    let user = |name, body| {
        format!("llvm.func @{name}() {{\n  %0 = llvm.mlir.undef : !llvm.struct<\"s\", ({body})>\n  llvm.return\n}}\n")
    };
    check_marked(&(user("a", "i32") + &user("b", "«i64»")), &["syntax: different body"]);
    check_marked(&(user("a", "i32") + "// -----\n" + &user("b", "i64")), &[]);
}

#[test]
fn valid_code_that_is_easy_to_cut_wrongly() {
    for text in [
        "!t = memref<4xf32>\nmemref.global @g : !t = uninitialized",
        "func.func private @a() func.func @b() { call @a() : () -> () return }",
        "gpu.module @m {\ngpu.func @k()\nworkgroup(%w : memref<1xi8, 3>)\nkernel\n{\ngpu.return\n}\n}",
        "\"builtin.module\"() ({\n  func.func private @f()\n}) {sym_name = \"m\"} : () -> ()",
        "emitc.declare_func @f\nemitc.func @f() {\n  emitc.return\n}",
        "llvm.func @f() {\n  llvm.blocktag <id = 1>\n  llvm.return\n}\nllvm.func @g() {\n  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr\n  llvm.return\n}",
        "func.func @f() {\n// -----\n  return\n}",
        "",
    ] {
        check_marked(text, &[]);
    }
}

#[test]
fn every_catalogued_op_is_registered() {
    let ops = dialects::names().flat_map(|name| dialects::dialect(name).unwrap().ops.values());
    let text: String = ops.map(|op| format!("{} ?\n// -----\n", op.name)).collect();
    let found = check(&text);
    assert!(found.len() > 2000);
    let unknown: Vec<_> = found
        .iter()
        .map(|found| found["message"].as_str().unwrap())
        .filter(|message| message.contains("is unknown") || message.contains("not found"))
        .collect();
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn mapa_says_what_is_allowed_and_points_at_the_type() {
    let allowed = "it maps generic (0) to generic (0) and shared (3) to shared cluster (7), on sm_90";
    for (operand, types, advice) in [
        ("!llvm.ptr", "!llvm.ptr -> «!llvm.ptr<7>»", "result type to '!llvm.ptr',"),
        ("!llvm.ptr<3>", "!llvm.ptr<3> -> «!llvm.ptr<3>»", "result type to '!llvm.ptr<7>'"),
        ("!llvm.ptr<1>", "«!llvm.ptr<1>» -> !llvm.ptr<7>", "operand must be"),
    ] {
        let text =
            format!("llvm.func @f(%p: {operand}, %r: i32) {{\n  %m = nvvm.mapa %p, %r : {types}\n  llvm.return\n}}");
        check_marked(&text, &[&format!("address-space: {allowed}")]);
        check_marked(&text, &[&format!("address-space: {advice}")]);
    }
}

#[test]
fn a_use_of_a_mistyped_mapa_is_part_of_the_same_error() {
    check_marked(
        "llvm.func @f(%p: !llvm.ptr<3>, %r: i32) {
  %m = nvvm.mapa %p, %r : !llvm.ptr<3> -> «!llvm.ptr<3>»
  %v = llvm.load %m : !llvm.ptr<7> -> i32
  llvm.return
}",
        &["address-space: Change the result type"],
    );
}

#[test]
fn other_address_space_errors_name_the_spaces() {
    check_marked(
        "func.func @f(%g: !llvm.ptr<1>, %m: memref<4xf32, 3>, %n: i32) {
  %v = llvm.load «%g» : !llvm.ptr<4> -> i32
  nvvm.mbarrier.init «%g», %n : !llvm.ptr<1>, i32
  %c = «memref.cast» %m : memref<4xf32, 3> to memref<?xf32, 5>
  nvvm.mbarrier.init «%n», %n : i32, i32
  return
}",
        &[
            "address-space: constant (4), and '!llvm.ptr<1>' is in global (1)",
            "address-space: address space 3 (shared)",
            "address-space: local (5)",
            "verifier: but got 'i32'",
        ],
    );
    check_marked(
        "module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: memref<4xf32, 1>) kernel { gpu.return }
  }
  func.func @h(%a: memref<4xf32>, %n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(«%a» : memref<4xf32>)
    return
  }
}",
        &["address-space: @k takes 'memref<4xf32, 1>'"],
    );
}

#[test]
fn messages_use_the_users_names_and_notes_are_related() {
    let found = check(
        r#"func.func @f() {
  %slot = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  %half = arith.constant 0.5 : f32
  "emitc.assign"(%slot, %half) : (!emitc.lvalue<i32>, f32) -> () loc("a.py":1:1)
  return
}
func.func @g() {
  %early = arith.addi %pair#1, %pair#1 : i1
  %pair:2 = arith.addui_extended %early, %early : i1, i1
  return
}"#,
    );
    let message = |index: usize| found[index]["message"].as_str().unwrap();
    assert!(message(0).contains("%slot = ") && message(0).contains("%half = "), "{}", message(0));
    assert_eq!(message(1), "operand #0 (%pair#1) does not dominate this use");
    assert_eq!(found[1]["related"][0]["line"], 9);
    assert!(!serde_json::to_string(&found).unwrap().contains("see current operation"));
}

#[test]
fn checks_that_read_locations_still_apply() {
    check_marked("func.func private @f() loc(«#missing»)", &["syntax: alias was never defined"]);
    let found = check(
        r#"#file = #llvm.di_file<"a.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = None>
#sub = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#sub>["a.c":1:1])"#,
    );
    assert!(found.len() == 1 && found[0]["message"].as_str().unwrap().contains("debug location"), "{found:?}");
}
