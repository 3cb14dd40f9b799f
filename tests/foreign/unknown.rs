//! With no set-up.

use serde_json::json;

use super::{Project, assert_wanted, brief};
use crate::support::{Client, apply, check, files_in, json_lines, position_of, text_at};

#[track_caller]
fn check_wanted(text: &str) {
    for variant in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n").replace("  ", "\t"))] {
        assert_wanted(text, &brief(&check(&variant)));
    }
}

#[test]
fn upstream_ops_are_verified_inside_foreign_ones() {
    check_wanted(
        "#a = #ttg.blocked<{order = [0]}>
#b = #ttg.mma<{version = 2}>
tt.func public @f(%t: tensor<4xf32, #a> {tt.flag}, %p: !tt.ptr<f32>, %n: i32, %m: memref<4xf32, #hal.space>) {
  %0 = arith.addf %n, %n : f32 // WANT: '%n' expects different type than prior uses: 'f32' vs 'i32'
  %1 = arith.addf %n, %n : i32 // WANT: must be floating-point-like, but got 'i32'
  %2 = arith.addi %t, %t {note = #acme.x} : tensor<4xf32, #a> // WANT: but got 'tensor<4xf32, #ttg.blocked>'
  %3 = arith.addf %t, %t : tensor<4xf32, #b> // WANT: #ttg.mma>' vs
  %4 = memref.rank %m : memref<8xf32, #hal.space> // WANT: 'memref<8xf32, #hal.space>' vs
  %5 = arith.adf %t, %t : f32 // WANT: did you mean 'arith.addf'
  %6 = scf.for %i = %n to %n step %n iter_args(%x = %t) -> (tensor<4xf32, #a>) : i32 { // WANT: different type
    %d = tt.dot %x, %x : tensor<4xf32, #a>
    scf.yield %d : tensor<4xi32, #a>
  }
  acme.loop (%k: index) {
    %7 = arith.addi %k, %n : i32 // WANT: '%k' expects different type
  }
  %v = tt.load %p : !tt.ptr<f32>
  %8 = arith.negf %v : f32
  %9 = arith.negf %v : f64 // WANT: '%v' expects different type than prior uses: 'f64' vs 'f32'
  cf.br ^end(%v : f32) // WANT: type mismatch for bb argument
^end(%last: i8):
  tt.return
}",
    );
}

#[test]
fn foreign_types_and_surroundings_hide_no_plain_mistake() {
    check_wanted(
        "tt.func @f(%c: i1, %a: f32, %n: i32, %p: !tt.ptr<f32>) {
  %0 = scf.if %c -> f32 { // WANT: must have an else block
    scf.yield %a : f32
  }
  scf.if %c { // WANT: along control flow edge
    scf.yield %a : f32
  }
  %1 = arith.addf %p, %p : f32 // WANT: 'f32' vs '!tt.ptr'
  %2 = scf.for %i = %n to %n step %n iter_args(%q = %p) -> !tt.ptr<f32> : i32 { // WANT: 'scf.for' op
    scf.yield %q, %q : !tt.ptr<f32>, !tt.ptr<f32>
  }
  %3 = tt.splat %a : f32 -> tensor<4xf32, #blokced> // WANT: undefined symbol alias id 'blokced'
  %a = tt.make // WANT: redefinition of SSA value '%a'
  tt.use %3#1 : !tt.raw<#anything> // WANT: invalid result number
  tt.return
}
func.func @g(%p: !tt.ptr<f32>) {
  return %p : !tt.ptr<f32> // WANT: has 1 operands
}
hw.module @m(in %a : i1, out b : i1) {
  %0 = arith.negf %a : f32 // WANT: 'f32' vs 'i1'
}",
    );
}

#[test]
fn undefined_and_redefined_names_are_found_in_any_op() {
    check_wanted(
        "util.func @f(%value: f32) {
  %0 = arith.negf %missing : f32 // WANT: undeclared SSA value name '%missing'
  acme.store %valeu : f32 // WANT: '%valeu'; did you mean '%value'?
  %1 = acme.make : f32
  %1 = acme.make : f32 // WANT: redefinition of SSA value '%1'
  acme.region {
    %inner = acme.make : f32
  }
  acme.use(%inner : f32) // WANT: '%inner'
  acme.reduce ins(%gone : f32) { // WANT: '%gone'
  ^bb0(%x: f32):
    acme.yield %x : f32
  }
  acme.br ^nowhere // WANT: undefined block '^nowhere'
}",
    );
}

#[test]
fn nothing_is_reported_that_could_be_right() {
    check_wanted(
        r#"#a = #ttg.blocked<{order = [0], width = 1}>
#b = #ttg.blocked<{ order=[0] }>
util.func private @tied(%x: tensor<4xf32>) -> %x
vm.import private @named(%x : i32)
hw.module.extern @ports<W: i32>(in %x : i1)
hw.module @graph(in %x : i8, inout %y : i8) {
  %early = arith.addi %late, %x : i8
  %late = comb.add %early, %x : i8
  builtin.unrealized_conversion_cast %y : !hw.inout<i8> to i8
}
cuda_tile.module @m {
  entry @e(%x: tile<f32>) {
    %0 = constant <f32: 1.0> : tile<f32>
    return
  }
}
tt.func @f(%t: tensor<4xf32, #a>, %p: !tt.ptr<f32>, %c: i1, %f: !acme.float, %w: !hw.int<8>, %e: memref<4x!acme.t>) {
  %0 = arith.addf %t, %t : tensor<4xf32, #b>
  %1 = arith.select %c, %p, %p : !tt.ptr<f32, 1>
  %2 = arith.addf %f, %f : !acme.float
  %3 = arith.addi %w, %w : i8
  %4 = acme.compare %t, %t : (f32, f32) -> f32
  %5 = arith.andi %4, %c : i1
  %6 = arith.constant #acme.one
  %7 = arith.negf %6 : f32
  %8 = memref.alloc() : memref<4xf32, #acme.layout, #acme.space>
  %9 = acme.reduce %t with arith.addf : f32
  acme.flagged %t {
    llvm.nounwind
  }
  acme.isolated(%c) = (%c: index) {
    %0 = arith.addi %c, %c : index
  }
  acme.shadow(%c : index) {
    %1 = arith.addi %c, %c : index
  }
  %s = stream.fill %t : f32 -> %ignored as !stream.resource<*>
  acme.objects({
    #acme.target if(%device: !acme.device) -> i1 {
      %ok, %other = acme.query %device : i1, i32
      acme.return %ok : i1
    }
  })
  vm.br_table %c {
    default: ^end(%c : i1)
  }
^end(%last: i1):
  tt.return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%root: !transform.any_op) {
    transform.acme.distribute %root : !transform.any_op
    transform.yield
  }
}"#,
    );
}

#[test]
fn valid_code_stays_valid_when_some_of_its_ops_are_made_foreign() {
    let (project, mut random) = (Project::new(""), fastrand::Rng::with_seed(7));
    let op = regex::Regex::new(r"(?m)^(\s*(?:%[^=\n(]*= *)?)([a-z]+\.[\w.]+)").unwrap();
    for (number, (_, text)) in files_in("examples").iter().cycle().take(150).enumerate() {
        let share = random.f32();
        let rename = |found: &regex::Captures| {
            format!("{}{}{}", &found[1], if random.f32() < share { "my_" } else { "" }, &found[2])
        };
        project.write(&format!("test/{number}.mlir"), &op.replace_all(text, rename));
    }
    let found = json_lines(&project.run(&["check", "--format", "json", "test"]));
    let (hints, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|own| own["severity"] == "hint");
    assert!(hints.len() > 150 && others.is_empty(), "{others:#?}");
}

#[test]
fn a_parameter_is_renamed_with_the_result_that_is_tied_to_it() {
    let text =
        "util.func @f(%x: tensor<4xf32>) -> %x {\n  util.return %x : tensor<4xf32>\n}\nutil.func @g(%x: i8) -> %x";
    let mut client = Client::opening(text);
    let found = client.at("definition", position_of(text, "%x :"));
    assert_eq!(
        (text_at(text, &found[0]["range"]), &found[0]["range"]["start"]),
        ("%x".into(), &position_of(text, "%x"))
    );
    let edit = client.about("rename", json!({"position": position_of(text, "%x {"), "newName": "y"}));
    assert_eq!(apply(text, &edit["changes"][crate::support::URI]), text.replacen("%x", "%y", 3));
}

#[test]
fn tritons_files_are_mlir() {
    let project = Project::new("");
    for name in ["test/a.ttir", "test/b.ttgir"] {
        project.write(name, "tt.func @f(%n: i32) {\n%0 = arith.negf %n : i32\n  tt.return\n}\n");
    }
    let found = json_lines(&project.run(&["check", "--format", "json", "test"]));
    assert_eq!(found.iter().filter(|own| own["code"] == "verifier").count(), 2);
    assert!(project.run(&["fmt", "test"]).status.success());
    assert!(std::fs::read_to_string(project.path("test/b.ttgir")).unwrap().contains("\n  %0 ="));
}
