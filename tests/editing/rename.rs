use serde_json::json;

use super::{open, slice};
use crate::support::{Client, URI, apply, files_in, mlir_opt, position};

fn rename(client: &mut Client, fixture: &str, name: &str) -> Result<String, String> {
    let (text, cursor) = open(client, fixture);
    let id =
        client.ask("textDocument/rename", json!({"textDocument": {"uri": URI}, "position": cursor, "newName": name}));
    let reply = client.reply(id);
    reply["error"]["message"]
        .as_str()
        .map_or_else(|| Ok(apply(&text, &reply["result"]["changes"][URI])), |why| Err(why.into()))
}

#[test]
fn each_kind_of_name_is_renamed_where_it_means_the_same() {
    let mut client = Client::start();
    for (fixture, name, expected) in [
        ("a.f { %‸p:2 = a.b\n a.c %p#1, %pp // %p\n}", "q", "a.f { %q:2 = a.b\n a.c %q#1, %pp // %p\n}"),
        ("a.f { %p:2 = a.b\n a.c %p#‸1 }", "%q", "a.f { %q:2 = a.b\n a.c %q#1 }"),
        ("a.f @f(%0: index) { a.c %m[%‸0-1] }", "i", "a.f @f(%i: index) { a.c %m[%i -1] }"),
        ("a.f { a.r { %x = a.b }\n %‸y = a.c }", "x", "a.f { a.r { %x = a.b }\n %x = a.c }"),
        ("a.f { a.br ^‸b\n^b:\n a.r {\n ^b: a.c } }", "exit", "a.f { a.br ^exit\n^exit:\n a.r {\n ^b: a.c } }"),
        (
            "fsm.m @m() {\nfsm.state @‸a {\nfsm.transition @a {\n}}}",
            "z",
            "fsm.m @m() {\nfsm.state @z {\nfsm.transition @z {\n}}}",
        ),
        (
            "!‸t = i8\na.use : memref<4x!t>\n// -----\n!t = i1",
            "byte",
            "!byte = i8\na.use : memref<4x!byte>\n// -----\n!t = i1",
        ),
        (
            "func.func @k()\ngpu.module @m { gpu.func @‸k() }\nfunc.func @h() { a.launch @m::@\"k\"\n call @k() }",
            "h",
            "func.func @k()\ngpu.module @m { gpu.func @h() }\nfunc.func @h() { a.launch @m::@h\n call @k() }",
        ),
        (
            "\"func.func\"() <{sym_name = \"f\"}> ({}) : () -> ()\n\"a.use\"() {callee = @‸f}",
            "@\"a b\"",
            "\"func.func\"() <{sym_name = \"a b\"}> ({}) : () -> ()\n\"a.use\"() {callee = @\"a b\"}",
        ),
    ] {
        assert_eq!(rename(&mut client, fixture, name).as_deref(), Ok(expected));
    }
}

#[test]
fn collisions_and_illegal_names_are_refused() {
    let mut client = Client::start();
    for (fixture, name, reason) in [
        ("a.f { %‸a = a.b\n %b = a.b }", "b", "'%b' is already in use, on line 2"),
        ("a.f @f(%b: i8) { a.r { %‸a = a.b } }", "b", "already in use"),
        ("a.f { %‸a = a.b\n scf.for %i = %a { a.c } }", "i", "already in use"),
        ("a.f { %‸a = a.b\n a.use %undefined }", "undefined", "already in use"),
        ("a.f { a.r { %‸a = a.b\n a.use %late }\n %late = a.b }", "late", "already in use"),
        ("%top = a.b\na.f @f() { %‸a = a.b }", "top", "already in use"),
        ("a.f {\n^‸a: a.b\n^b: a.b }", "b", "already in use"),
        ("func.func @‸f()\nmemref.global @g", "g", "already in use"),
        ("#‸a = 1\n#b = 2", "b", "already in use"),
        ("a.executable @x {\n a.export public @e\n module {\n func.func @‸e()\n}}", "f", "foreign op on line 2"),
        ("a.f { %‸a = a.b }", "1st", "not a legal name"),
        ("a.f { %‸a = a.b }", "", "not a legal name"),
        ("a.f { %‸a = a.b }", "@a", "not a legal name"),
        ("a.f { %‸a = a.b }", "größe", "not a legal name"),
        ("func.func @‸f()", "two words", "not a legal name"),
        ("func.func @‸f()", "\"open", "not a legal name"),
        ("!‸t = i8", "my.t", "not a legal name"),
        ("a.f { a.use %‸a }", "b", "not defined"),
        ("a.f { a.u‸se }", "b", "only a value"),
    ] {
        let outcome = rename(&mut client, fixture, name);
        assert!(outcome.as_ref().is_err_and(|why| why.contains(reason)), "{fixture}: {outcome:?}");
    }
}

#[test]
fn prepare_rename_gives_the_name_or_nothing() {
    let mut client = Client::start();
    let (text, cursor) = open(&mut client, "func.func private @sc‸ale()");
    let prepared = client.at("prepareRename", cursor);
    assert_eq!((slice(&text, &prepared["range"]), &prepared["placeholder"]), ("@scale", &json!("@scale")));
    assert!(client.at("prepareRename", position(&text, 2)).is_null());
}

/// The new name is one that the file uses somewhere, so that it often collides.
#[test]
fn a_rename_that_is_not_refused_keeps_the_ir() {
    let (mut client, mut random, mut allowed) = (Client::start(), fastrand::Rng::with_seed(3), 0);
    for (path, original) in files_in("examples") {
        let mut text = original.clone();
        for _ in 0..40 {
            let values: Vec<_> = syntax::tokenize(&text)
                .filter(|token| token.kind == syntax::TokenKind::Value)
                .map(|token| token.range())
                .collect();
            let [old, new] = [(); 2].map(|()| *random.choice(&values).unwrap());
            let fixture = format!("{}‸{}", &text[..old.start], &text[old.start..]);
            if let Ok(renamed) = rename(&mut client, &fixture, &text[new.start..new.end]) {
                (text, allowed) = (renamed, allowed + 1);
            }
        }
        assert_eq!(mlir_opt(&text, &[]), Some(mlir_opt(&original, &[]).unwrap()), "{path}:\n{text}");
    }
    assert!(allowed > 50, "{allowed}");
}
