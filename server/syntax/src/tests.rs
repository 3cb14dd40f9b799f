use crate::*;

fn source(text: &str) -> Source {
    Source::new(text.into(), |name| matches!(name, "module" | "gpu.module" | "builtin.module"))
}

/// Each item's kind and first line.
fn items(text: &str) -> Vec<String> {
    let describe = |entry: &Entry| {
        format!("{:?} {}", entry.tree.kind, entry.tree.code().lines().next().unwrap_or("").trim()).trim().to_owned()
    };
    source(text).entries().iter().map(describe).collect()
}

/// The ops of the first item, as `name(child child)`.
fn shape(text: &str) -> String {
    fn describe(tree: &Tree, id: NodeId) -> String {
        let node = tree.node(id);
        let name = tree.token_text(node.name().unwrap_or(node.tokens().start)).to_owned();
        node.regions.iter().fold(name, |text, region| {
            let children: Vec<_> = region.children.iter().map(|&child| describe(tree, child)).collect();
            format!("{text}({}{}", children.join(" "), if region.closed { ")" } else { "" })
        })
    }
    describe(&source(text).entries()[0].tree, 0)
}

/// Checks that the name at `‸` is defined at `«`.
#[track_caller]
fn check_definition(fixture: &str) {
    let offset = |wanted, other| fixture.replace(other, "").find(wanted);
    let tree = Tree::parse(&fixture.replace(['«', '‸'], ""));
    let token = tree.token_at(offset('‸', '«').unwrap()).unwrap();
    let found = tree.definition(token).map(|definition| tree.range(definition).start);
    assert_eq!(found, offset('«', '‸'), "{fixture}");
}

const SAMPLE: &str = r#"// RUN: mlir-opt %s -split-input-file
#map = affine_map<(d0) -> (d0)>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill(%out: memref<8xf32>) kernel {
      gpu.printf "温度 } \" {"
      scf.for %i = %a to %b step %c {
        "acme.op"(%i) ({
        ^bb0(%x: i32):
          acme.yield
        }) {flag} : (index) -> ()
      }
      gpu.return
    }
  }
  // A comment {
  func.func private @declared(i32)
  func.func @host() {
    return
  }
} loc(#end)
// -----
func.func @other() { return }
{-# dialect_resources: { builtin: { blob: "0x04" } } #-}
"#;

#[test]
fn cuts_containers_into_items() {
    assert_eq!(
        items(SAMPLE),
        [
            "Blank",
            "Alias #map = affine_map<(d0) -> (d0)>",
            "Open module attributes {gpu.container_module} {",
            "Open gpu.module @kernels {",
            "Op gpu.func @fill(%out: memref<8xf32>) kernel {",
            "Close }",
            "Op func.func private @declared(i32)",
            "Op func.func @host() {",
            "Close } loc(#end)",
            "Marker",
            "Op func.func @other() { return }",
            r#"Resources {-# dialect_resources: { builtin: { blob: "0x04" } } #-}"#,
        ]
    );
}

#[test]
fn finds_op_boundaries_in_custom_syntax() {
    let text = "func.func @f() attributes {a.b} {
  %0 = linalg.generic {maps = [#a]}
  ins(%a : f32) outs(%b : f32) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  } -> f32
  scf.if %c {
  }
  else { scf.yield }
  %a,
  %b = llvm.call_intrinsic \"llvm.x\"(%0) : (f32) -> f32
  affine.for %i = max #map() to 4 { %1 = a.b : i32 a.c %1 }
  llvm.invoke @g() to ^a unwind ^b : () -> ()
^a:
  print %a
  return
}";
    assert_eq!(
        shape(text),
        "func.func(linalg.generic(^bb0 linalg.yield) scf.if()(scf.yield) llvm.call_intrinsic \
         affine.for(a.b a.c) llvm.invoke ^a print return)"
    );
}

#[test]
fn a_half_typed_op_leaves_the_next_one_alone() {
    for broken in ["a.b %x,", "a.b(%x", "a.b : memref<4x", "a.b {x = ", "a.b \"text", "a.b [1, ("] {
        let text = format!("func.func @f() {{\n  %0 = {broken}\n  %1 = c.d\n  return\n}}");
        assert_eq!(shape(&text), "func.func(a.b c.d return)", "{broken}");
    }
}

#[test]
fn an_unclosed_brace_does_not_swallow_what_follows() {
    let text = "module {\n  func.func @a() {\n    scf.if %c {\n      a.b\n    return\n  }\n  func.func @b() {\n  }\n}";
    assert_eq!(items(text), ["Open module {", "Op func.func @a() {", "Op func.func @b() {", "Close }"]);
    assert_eq!(shape(&text[9..text.len() - 1]), "func.func(scf.if(a.b return)");
    let nested = "module {\n  gpu.module @k {\n    gpu.func @a() {\n    }\n  func.func @b() {\n  }\n}";
    assert_eq!(items(nested)[3..], ["Close", "Op func.func @b() {", "Close }"]);
}

#[test]
fn a_stray_brace_stays_in_its_function() {
    let text = "module {\n  func.func @a() {\n    }\n    return\n  }\n  func.func @b() {\n  }\n}";
    assert_eq!(items(text), ["Open module {", "Op func.func @a() {", "Op func.func @b() {", "Close }"]);
}

#[test]
fn odd_indentation_is_harmless_while_braces_add_up() {
    let text = "module {\n    func.func @a() {\n  return\n}\nfunc.func @b() {\nmodule {\n}\n}\n  }";
    assert_eq!(items(text), ["Open module {", "Op func.func @a() {", "Op func.func @b() {", "Close }"]);
}

#[test]
fn a_marker_splits_only_between_top_level_ops() {
    let markers = |text: &str| items(text).iter().filter(|item| *item == "Marker").count();
    assert_eq!(markers("func.func @f() {\n  // -----\n  return\n}"), 0);
    assert_eq!(markers("module {\n  a.b\n// -----\n  a.c\n}\n// -----\na.d"), 1);
    assert_eq!(markers("func.func @unclosed() {\n// -----\nfunc.func @g() {\n}"), 1);
    assert_eq!(markers("module {\na.b {\n}\n// -----\na.c\n}"), 1);
    assert_eq!(markers("// RUN: mlir-opt %s\nmodule {\na.b {\n}\n// -----\na.c\n}"), 0);
    assert_eq!(markers("// RUN: mlir-opt -split-input-file\nmodule {\n  a.b\n// -----\n  a.c\n}"), 1);
    assert_eq!(markers("!a = !b.c<{1,\n  2>\n// -----\n!a = !b.c<1}>"), 1);
    assert_eq!(markers("a.b\n// ----------\na.c // -----\n"), 0);
    assert_eq!(
        items("\u{feff}// -----// IR Dump After CSE (cse) //----- //\r\na.b"),
        ["Blank", "DumpHeader", "Op a.b"]
    );
}

#[test]
fn deep_nesting_is_flagged_and_skipped() {
    for (open, close) in [("a.b {\n", "}\n"), ("[", "]")] {
        let text = format!("a.b {{\n{}{}\n}}\nc.d", open.repeat(100_000), close.repeat(100_000));
        let source = source(&text);
        assert!(source.entries()[0].tree.too_deep.is_some());
        assert_eq!(source.entries().last().unwrap().tree.code(), "c.d");
    }
}

#[test]
fn resolves_values_bound_in_custom_syntax() {
    check_definition("func.func @f(«%x: i32) { return ‸%x : i32 }");
    check_definition("a.f { scf.for «%i = %a to %b step %c { a.use ‸%i } }");
    check_definition("a.f { %r = scf.for %i = %a to %b step %c iter_args(«%s = %z) -> i32 { a.use ‸%s } }");
    check_definition("a.f { «%z = a.z\n scf.for %i = %a to ‸%z step %c { a.use %z } }");
    check_definition("a.f { gpu.launch blocks(%x, «%y) in (%gx = %n) workgroup(%w : f32) { a.use ‸%y } }");
    check_definition("a.f { gpu.launch blocks(%x) in (%gx = %n) workgroup(«%w : f32) { a.use ‸%w } }");
    check_definition("a.f {\n scf.forall («%i) in (4) { a.use ‸%i }\n %i = a.later }");
    check_definition("a.f {\n %v = a.v\n async.execute (%v as «%u: f32) { a.use ‸%u } }");
    check_definition("a.f { «%p:2 = a.pair\n a.use ‸%p#1 }");
}

#[test]
fn resolves_values_as_real_foreign_dialects_bind_them() {
    check_definition("util.func @f(«%x: i8) -> %x { a.use ‸%x }");
    check_definition("util.func private @f(«%x: i8) -> (‸%x as i1)");
    check_definition("a.f { «%t = a.t\n flow.dispatch(%t) : (i8) -> ‸%t = (%c: i8) { a.use %c } }");
    check_definition("a.f { %t = a.t\n flow.dispatch(%t) = («%t: i8) { a.use ‸%t } }");
    check_definition("rtg.test @t(count = «%n: i8) { a.use ‸%n }");
    check_definition("a.m { stream.cmd.func @f(%a[«‸%b for %c]: i8) }");
    check_definition("hw.module.extern @m<W: i32>(in «‸%a : i1)");
    check_definition("a.f { a.objects({ #t if(«%d: i8) {\n %ok = a.query ‸%d\n } }) }");
    // Where the region has a label, nothing before it is an argument.
    check_definition("a.f { a.reduce ins(‸%gone : i8) { ^bb0(%x: i8): a.yield } }");
}

#[test]
fn follows_scope_rules() {
    check_definition("a.f {\n a.use ‸%later\n «%later = a.b }");
    check_definition("a.f {\n a.g { %x = a.b }\n a.g { «%x = a.b\n a.use ‸%x } }");
    check_definition("a.f {\n a.g { %inner = a.b }\n a.use ‸%inner }");
    check_definition("a.f {\n %x = a.b\n a.func @isolated(«%x: i32) { a.use ‸%x } }");
    check_definition("a.f {\n cf.br ‸^next\n«^next(%a: i32):\n return }");
    check_definition("a.f {\n^outer:\n a.g { cf.br ‸^outer } }");
}

#[test]
fn quoted_symbols_round_trip() {
    for name in ["plain", "with space", "1st", "q\"uo\\te\n", "温度"] {
        assert_eq!(unquote(&quote_symbol(name)), name);
    }
}

#[test]
fn random_edits_give_the_items_of_a_fresh_parse() {
    const PIECES: &[&str] = &[
        "{",
        "}",
        "(",
        ")",
        "<",
        "\"",
        "\n",
        "\r\n",
        "\r",
        " ",
        "  }\n",
        "//",
        "\n// -----\n",
        "module {\n",
        "%x = ",
        "func.func @g() {\n",
        "a.b",
        "#a = 1\n",
        "é",
        "\u{feff}",
        "^bb0:",
        "{-#",
        "",
        "",
        "",
    ];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = SAMPLE.repeat(if seed % 30 == 0 { 40 } else { 1 });
        let mut edited = source(&text);
        for _ in 0..30 {
            for _ in 0..random.usize(1..3) {
                let start = text.floor_char_boundary(random.usize(..=text.len()));
                let end = text.floor_char_boundary(start + random.usize(..12));
                let piece = PIECES[random.usize(..PIECES.len())];
                text.replace_range(start..end, piece);
                edited.replace(TextRange::new(start, end), piece);
            }
            edited.recut();
            let fresh = source(&text);
            for (edited, fresh) in edited.entries().iter().zip(fresh.entries()) {
                assert_eq!(edited, fresh, "seed {seed}:\n{text}");
            }
            assert_eq!(edited.entries().len(), fresh.entries().len());
            assert_eq!(edited.entries().iter().map(|entry| &entry.tree.text()[..]).collect::<String>(), text);
            for tree in edited.entries().iter().map(|entry| &entry.tree) {
                for (token, definition) in
                    (0..tree.tokens().len()).filter_map(|token| Some((token, tree.definition(token)?)))
                {
                    assert!(tree.occurrences(definition).any(|found| found == token), "{}", tree.code());
                }
            }
        }
    }
}

#[test]
fn an_edit_reparses_only_nearby_items() {
    let text = "func.func @f() {\n  return\n}\n".repeat(100);
    for typed in ["a.b\n  ", "scf.if %c {\n  ", "\"", "}\n  "] {
        let mut edited = source(&text);
        let before = edited.entries().to_vec();
        edited.replace(TextRange::empty(before[50].start + 19), typed);
        edited.recut();
        let is_new = |entry: &&Entry| !before.iter().any(|old| std::sync::Arc::ptr_eq(&old.tree, &entry.tree));
        assert_eq!(edited.entries().iter().filter(is_new).count(), 1, "{typed}");
    }
}

/// Lines of a body, some of which open or close a region, in an order that balances.
const BODY: &str = r#"  %a = a.b %x, %y {k = "v"} : (i8, i8) -> i8
  %p:2, %q = "a.pair"(%a) <{n = [1, 2]}> : (i8) -> (i8, i8, i8) // a comment
  a.store %a,
      %x : i8
  a.c a.d
  %r = scf.for %i = %a to %b step %c iter_args(%s = %z) -> i32 {
    a.use %i, %s, %s, %s : é
    a.use %i, %s, %s, %s
    a.use %i, %s, %s, %s
    a.use %i, %s, %s, %s
    scf.if %c {
      yield
    } else {
      call @g() : () -> ()
    }
    a.use %i, %s, %s, %s
    scf.yield %s : i32
  }
  cf.br ^next(%a : i8)
^next(%n: i8):
"#;

#[test]
fn a_spliced_item_equals_a_fresh_parse() {
    const PIECES: &[&str] = &[
        "", "", "x", " ", "\n", "(", ")", "<", "\"", "//", "%v", ",", " = ", "^b:", "{", "}", "{\n", "\n}", "a.b\n",
        BODY,
    ];
    let mut spliced = 0;
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = format!("func.func @f(%x: i8) {{\n{}  return\n}}\n#after = 1\n", BODY.repeat(3));
        let mut edited = source(&text);
        for _ in 0..4 {
            let before = edited.entries()[0].tree.clone();
            for _ in 0..random.usize(1..3) {
                let start = text.floor_char_boundary(random.usize(..=text.len()));
                let end = text.floor_char_boundary(start + random.usize(..4).pow(3));
                let piece = PIECES[random.usize(..PIECES.len())];
                text.replace_range(start..end, piece);
                edited.replace(TextRange::new(start, end), piece);
            }
            edited.recut();
            assert!(edited.entries() == source(&text).entries(), "seed {seed}:\n{text}");
            let parts = |tree: &Tree| {
                tree.text().parts_in(tree.code_range()).map(|(_, part)| part.as_ptr()).collect::<Vec<_>>()
            };
            let (before, after) = (parts(&before), parts(&edited.entries()[0].tree));
            spliced += usize::from(before != after && after.iter().any(|part| before.contains(part)));
        }
    }
    assert!(spliced > 3000, "{spliced}");
}
