//! Semantic tokens and inlay hints.

use serde_json::{Value, json};

use super::{slice, whole};
use crate::support::requests::decode_tokens;
use crate::support::{Client, EXAMPLE, URI, apply, position, position_of, read};

#[test]
fn tokens_have_their_roles() {
    let text = "!t = memref<4xf32, #gpu.address_space<private>>\r\nacme.func @f(%a: !t) {\r  gpu.printf \"🚀\", %a\n  %x = gpu.thread_id x upper_bound 4 {note = @m::@g}\n^end:";
    let mut client = Client::opening(text);
    let (legend, full) = (
        client.capabilities["semanticTokensProvider"]["legend"].clone(),
        client.about("semanticTokens/full", json!({})),
    );
    let describe = |(range, kind, modifiers): (Value, u64, u64)| {
        format!(
            "{}={}{}",
            slice(text, &range),
            legend["tokenTypes"][kind as usize].as_str().unwrap(),
            if modifiers & 1 == 1 { "*" } else { "" }
        )
    };
    assert_eq!(
        decode_tokens(&full["data"]).into_iter().map(describe).collect::<Vec<_>>().join(" "),
        "!t=type* memref=type f32=type #gpu.address_space=macro private=enumMember acme.func=method @f=function* %a=parameter* !t=type \
         gpu.printf=method %a=parameter %x=variable* gpu.thread_id=method x=enumMember upper_bound=keyword note=property @m=namespace @g=function ^end=label*"
    );
    let all = json!({"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}});
    assert_eq!(client.about("semanticTokens/range", json!({"range": all}))["data"], full["data"]);
}

#[test]
fn deltas_add_up_to_the_tokens_of_a_fresh_open() {
    let (mut text, mut random) = (read(EXAMPLE), fastrand::Rng::with_seed(2));
    let (mut client, mut fresh) = (Client::opening(&text), Client::start());
    let mut reply = client.about("semanticTokens/full", json!({}));
    let mut numbers = reply["data"].as_array().unwrap().clone();
    for _ in 0..60 {
        let start = random.usize(..text.len());
        let range = json!({"start": position(&text, start), "end": position(&text, text.len().min(start + random.usize(..30)))});
        let new = *random.choice(&["", "\n", "}", "%v = a.b ", "// ", "func.func @g() {"]).unwrap();
        client.change(json!([{"range": range, "text": new}]));
        text = apply(&text, &json!([{"range": range, "newText": new}]));
        reply = client.about("semanticTokens/full/delta", json!({"previousResultId": reply["resultId"]}));
        for edit in reply["edits"].as_array().unwrap() {
            let [start, count] = ["start", "deleteCount"].map(|field| edit[field].as_u64().unwrap() as usize);
            numbers.splice(start..start + count, edit["data"].as_array().unwrap().clone());
        }
        fresh.open(URI, &text);
        assert_eq!(json!(numbers), fresh.about("semanticTokens/full", json!({}))["data"], "{text}");
    }
    assert!(client.about("semanticTokens/full/delta", json!({"previousResultId": "stale"}))["data"].is_array());
}

fn with_hints(client: &mut Client, text: &str, range: Value) -> String {
    client.open(URI, text);
    let insertion = |hint: &Value| json!({"range": {"start": hint["position"], "end": hint["position"]}, "newText": format!("«{}»", hint["label"].as_str().unwrap())});
    apply(text, &client.about("inlayHint", json!({"range": range})).as_array().unwrap().iter().map(insertion).collect())
}

#[test]
fn hints_give_the_types_that_a_line_lacks_and_name_address_spaces() {
    let hinted = "!row = memref<4xf32, 3«shared»>
acme.func @f(%m: !row, %p: !llvm.ptr<7«shared cluster»>, %v: vector<3xi32>) {
  %t«: index» = gpu.thread_id x
  %broken = arith.mu
  %x«: f32» = memref.load %m[%t] : !row
  %y = arith.addf %x, %x : f32
  %less«: vector<3xi1>» = arith.cmpi slt, %v, %v : vector<3xi32>
  %s, %valid«: i1» = gpu.shuffle xor %x, %n, %n : f32
  %both:2«: f32, i1» = gpu.shuffle xor %x, %n, %n : f32
  %same = memref.alloc() : !row
  %view = memref.subview %m[0] [2] [1] : !row to memref<2xf32, strided<[1], offset: 0>, 3«shared»>
  %yes«: i1» = arith.constant true
  %crash = \"gpu.launch_func\"() : () -> i32
  %far«: f32» = acme.reduce %x {
  } -> f32
}";
    let text: String = hinted.split('«').map(|part| part.rsplit('»').next().unwrap()).collect();
    let mut client = Client::start();
    assert_eq!(with_hints(&mut client, &text, whole(&text)), hinted);
    let one_line = json!({"start": position_of(&text, "  %x ="), "end": position_of(&text, "  %y =")});
    assert_eq!(with_hints(&mut client, &text, one_line).matches('«').count(), 1);
    let for_amd = "llvm.func @f(%p: !llvm.ptr<7>) {\n  rocdl.barrier\n}";
    assert_eq!(with_hints(&mut client, for_amd, whole(for_amd)), for_amd);
}
