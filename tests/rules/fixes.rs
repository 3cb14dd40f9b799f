//! Quick fixes, as an editor asks for them and applies them.

use serde_json::{Value, json};

use super::{CASES, case};
use crate::support::{Client, EXAMPLE, Machine, URI, apply, check, files_in, read};

/// The title of the fix for the first diagnostic, if it has one, and the text after it. The text must be ASCII.
fn fixed(client: &mut Client, text: &str) -> Option<(String, String)> {
    client.open(URI, text);
    let first = client.diagnostics(check(text).len()).remove(0);
    let cursor = json!({"line": first["range"]["start"]["line"], "character": 0});
    let params = json!({"textDocument": {"uri": URI}, "range": {"start": cursor, "end": cursor}, "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params);
    let action = actions.as_array().unwrap().first().filter(|action| action["isPreferred"] == true)?;
    assert_eq!((&action["kind"], &action["diagnostics"][0]), (&json!("quickfix"), &first));
    let result = apply(text, &action["edit"]["changes"][URI]);
    Some((action["title"].as_str().unwrap().into(), result))
}

#[track_caller]
fn assert_fixes(text: &str, title: &str, expected: &str) {
    assert_eq!(fixed(&mut Client::start(), text), Some((title.into(), expected.into())));
    assert_eq!(check(expected), [] as [Value; 0]);
}

#[test]
fn mapa_gets_its_result_type_and_so_do_its_uses() {
    let title = "Change the result and its uses to !llvm.ptr<7>";
    let example = read(EXAMPLE);
    assert_fixes(&example.replace("ptr<7>", "ptr<3>"), title, &example);
    assert_fixes(&example.replace("-> !llvm.ptr<7>", "-> !llvm.ptr<3>"), title, &example);
    let chain = "!shared = !llvm.ptr<3>
llvm.func @f(%p: !shared, %rank: i32) {
  %remote = nvvm.mapa %p, %rank : !shared -> REMOTE
  %next = llvm.getelementptr %remote[1] : (REMOTE) -> REMOTE, i64
  %pointer = llvm.load %next : REMOTE -> !llvm.ptr<3>
  llvm.store %p, %next : !shared, REMOTE
  \"llvm.intr.memcpy\"(%p, %remote, %rank) <{isVolatile = false}> : (!shared, REMOTE, i32) -> ()
  %marked = llvm.load %remote {note = !llvm.ptr<3>} : REMOTE -> i32
  %old = llvm.atomicrmw add %remote, %rank monotonic : REMOTE, i32
  %flat = llvm.addrspacecast %next : REMOTE to !llvm.ptr
  nvvm.mbarrier.arrive %remote : REMOTE
  llvm.store %rank, %pointer : i32, !llvm.ptr<3>
  llvm.return
}";
    assert_fixes(&chain.replace("REMOTE", "!shared"), title, &chain.replace("REMOTE", "!llvm.ptr<7>"));
}

#[test]
fn the_chip_and_the_version_are_raised_as_far_as_needed() {
    for (name, title) in [
        ("target-feature--tensormap-fence-needs-ptx83.bad", "Raise the PTX version to 8.3"),
        ("target-feature--setmaxregister-without-arch-suffix.bad", "Raise the chip to sm_90a"),
    ] {
        let expected = case(name).replace(
            "sm_90\", features = \"+ptx80",
            if title.contains("chip") { "sm_90a\", features = \"+ptx80" } else { "sm_90\", features = \"+ptx83" },
        );
        assert_fixes(&case(name), title, &expected);
    }
    let aliased = "#old = #nvvm.target<chip = \"sm_80\", features = \"+ptx70\">
gpu.module @m [#old, #nvvm.target<chip = \"sm_100\">] {
  llvm.func @f() { nvvm.cluster.wait
    llvm.return }
}";
    let expected = aliased.replace("sm_80", "sm_90").replace("ptx70", "ptx78");
    assert_fixes(aliased, "Raise the chip to sm_90 and the PTX version to 7.8", &expected);
}

#[test]
fn no_fix_gives_up_a_chips_own_ops() {
    assert_eq!(fixed(&mut Client::start(), &case("target-feature--warpgroup-mma-on-sm100a.bad")), None);
}

#[test]
fn a_host_buffer_is_registered_and_then_the_program_runs() {
    let text = "func.func @main() {
\t%one = arith.constant 1 : index
\t%0 = memref.alloc() : memref<1xindex> // The result.
REGISTER\tgpu.launch blocks(%a, %b, %c) in (%d = %one, %e = %one, %f = %one) threads(%g, %h, %i) in (%j = %one, %k = %one, %l = %one) {
\t\tmemref.store %one, %0[%g] : memref<1xindex>
\t\tgpu.terminator
\t}
\t%1 = memref.cast %0 : memref<1xindex> to memref<?xindex>
UNDO\t// It is done with.
\tmemref.dealloc %1 : memref<?xindex>
\treturn
}";
    let register = "\t%host_any = memref.cast %0 : memref<1xindex> to memref<*xindex>\n\tgpu.host_register %host_any : memref<*xindex>\n";
    let expected =
        text.replace("REGISTER", register).replace("UNDO", "\tgpu.host_unregister %host_any : memref<*xindex>\n");
    let text = text.replace("REGISTER", "").replace("UNDO", "");
    for ending in ["\n", "\r\n"] {
        assert_fixes(
            &text.replace('\n', ending),
            "Register %0 with gpu.host_register",
            &expected.replace('\n', ending),
        );
    }
    assert_eq!([&text, &expected].map(|text| Machine::bare().call(&["run", "--device=cpu"], text).status), [1, 0]);
}

#[test]
fn among_the_cases_fixes_lead_to_a_clean_file() {
    let (mut client, mut count) = (Client::start(), 0);
    for (path, text) in
        files_in(CASES).into_iter().filter(|(_, text)| text.contains("WANT: target-f") || text.contains("WANT: host-m"))
    {
        let mut mended = text.clone();
        for _ in 0..2 {
            mended =
                (!check(&mended).is_empty()).then(|| fixed(&mut client, &mended)).flatten().map_or(mended, |fix| fix.1);
        }
        if mended != text {
            assert_eq!(check(&mended), [] as [Value; 0], "{path}\n{mended}");
            count += 1;
        }
    }
    assert!(count >= 20, "{count}");
}
